import json

import pytest

from lrh_proofs.checker import audit
from lrh_proofs.cli.main import main


@pytest.fixture(scope="session")
def square():
    """The specification's example, 0 ≤ x·x."""
    return {
        "format": 1,
        "kind": "proof",
        "statement": 3,
        "terms": [["var", "x", 0], ["num", 0], ["mul", 0, 0], ["le", 1, 2], ["lt", 2, 1], ["num", 1]],
        "steps": [["arithmetic", [4], [["square", 0], ["plus", [5, 5], [0, 1]]]], ["logic", 3, [0]]],
    }


@pytest.fixture(scope="session")
def citing(square):
    """It proves ¬(x·x < 0) from `square`, which is not shipped."""
    steps = [["cite", audit.check(square).digest], ["logic", 6, [0]]]
    return square | {"terms": [*square["terms"], ["not", 4]], "statement": 6, "steps": steps}


@pytest.fixture
def coq(tmp_path, capsys):
    """Runs the command on named certificates. Gives its exit code, its theorems by name, and stderr."""

    def run(certificates, *more):
        (tmp_path / "in").mkdir(exist_ok=True)
        for name, content in certificates.items():
            (tmp_path / "in" / f"{name}.json").write_text(
                content if type(content) is str else json.dumps(content)
            )
        paths = [tmp_path / "in" / f"{name}.json" for name in certificates]
        code = main(["coq", *map(str, [*paths, *more]), "-o", str(tmp_path / "out"), "--json"])
        out, err = capsys.readouterr()
        return code, {t["name"]: t for t in json.loads(out)["theorems"]} if out else {}, err

    return run
