"""The command with Coq itself. Each run compiles the library, so each does several things."""

import random
import subprocess
from fractions import Fraction

import pytest
from sympy import sqrt, symbols

from lrh_proofs import BadInput, prove
from lrh_proofs.checker import audit
from lrh_proofs.checker.language import THEORY
from lrh_proofs.checker.terms import BINDERS, bind, make, number, subterms, variable
from lrh_proofs.coq.project import File
from lrh_proofs.coq.running import STANDARD_AXIOMS, compile_all


def certificate(statement, step):
    """One step, which is made from the position of the statement."""
    order = subterms(statement)

    def entries(data):
        return [*map(entries, data)] if isinstance(data, tuple) else str(data)

    def row(t):
        named = t.op in BINDERS or t.op in ("var", "bound")
        data = t.data if named else [entries(t.data)] if t.op in ("num", "table") else []
        return [t.op, *data, *map(order.index, t.args)]

    last = len(order) - 1
    return {"format": 1, "kind": "proof", "statement": last, "terms": [*map(row, order)], "steps": step(last)}


def random_formula(rng, depth):
    """Every operator, with names that Coq or our definitions have taken."""
    names = [*map(variable, ["x", "R", "fun", "index", "S", "power", "H0"])]

    def real(depth):
        if depth <= 0:
            return rng.choice([*names, *map(number, [0, 1, -1, 2, -3, Fraction(1, 2), Fraction(-2, 3)])])
        a, b, x = real(depth - 1), real(depth - 2), rng.choice(names)
        return rng.choice(
            [
                lambda: make(rng.choice(["add", "mul"]), *[a, b, real(0)][: rng.randint(0, 3)]),
                lambda: make("mul", rng.choice([b, number(-1)]), make("inv", a)),
                lambda: make("pow", rng.choice([a, make("inv", a)]), number(rng.choice([0, 1, 2, -1, 40]))),
                lambda: make(rng.choice(["inv", "sqrt", "floor", "exp", "ln", "abs", "ceil"]), a),
                lambda: make(rng.choice(["max", "min", "binom", "add"]), a, b),
                lambda: bind("sum", x, b, a),
                lambda: make("ind", formula(depth - 1)),
                lambda: make("dot", bind("lam", x, a), make("table", data=(1, Fraction(-1, 2))), b),
                lambda: make("app", make("app", make("table", data=((1,), (2, -3))), a), b),
                lambda: make("app", variable("x", 1), a),
            ]
        )()

    def formula(depth):
        if depth <= 1:
            return make(rng.choice(["eq", "le", "lt", "ge", "gt"]), real(depth + 2), real(depth))
        f, g, x = formula(depth - 1), formula(depth - 2), rng.choice(names)
        return rng.choice(
            [
                lambda: make(rng.choice(["and", "or"]), *[f, g, make("nat", x)][: rng.randint(0, 3)]),
                lambda: make(rng.choice(["implies", "iff"]), *rng.sample([f, g], 2)),
                lambda: make(rng.choice(["not", "refuted"]), f),
                lambda: bind(rng.choice(["all", "some"]), x, real(1), f),
                lambda: bind(rng.choice(["forall", "exists"]), rng.choice([x, variable("x", 1)]), f),
            ]
        )()

    return formula(depth)


def test_one_run_gives_each_certificate_its_own_verdict(coq, square, citing, tmp_path):
    x, y = symbols("x y")
    prove(sqrt(x * y) <= (x + y) / 2, given=[x >= 0, y >= 0]).save(tmp_path / "mine.json")
    digest, broken = citing["steps"][0][1], square | {"steps": [square["steps"][0], ["logic", 3, []]]}
    borrowing = square | {"steps": [["borrow", "cited", 'a "friend *) Axiom a : False. (*', 3]]}
    entries = [make("num", data=n) for n in range(450)]
    valid = {
        "square": square,
        "beside": citing,
        "carrying": citing | {"format": 2, "lemmas": {digest: square}},
        "borrowing": citing | {"format": 2, "lemmas": {digest: borrowing}},
        "long": certificate(make("le", entries[1], make("add", *entries)), lambda s: [["compute", s]]),
    }
    damaged = {
        "step": (broken, "step 1 does not follow"),
        "false": (square | {"statement": 4}, "something other than the statement"),
        "sort": (square | {"terms": [*square["terms"], ["not", 0]]}, "term 6 is not well formed"),
        "supposed": (square | {"steps": [["assume", 3]]}, "hypotheses left over"),
        "lemma": (citing | {"format": 2, "lemmas": {digest: broken}}, "it needs lemma_lemma_"),
        "law": (square | {"steps": [["axiom", "wishing"]]}, "step 0 does not follow"),
    }
    code, theorems, _ = coq(valid | {name: c for name, (c, _) in damaged.items()}, tmp_path / "mine.json")
    assert code == 1
    for name in *valid, "mine":
        assert theorems[name]["accepted"] and theorems[name]["axioms"] == STANDARD_AXIOMS, theorems[name]
        assert bool(theorems[name]["hypotheses"]) == (name == "borrowing")
    assert "0 <= x * x) ->" in theorems["borrowing"]["statement"]
    for name, (_, reason) in damaged.items():
        assert theorems[name]["accepted"] is False and reason in theorems[name]["reason"], theorems[name]


def test_the_theory_and_random_statements_convert_and_make_runs_the_project(coq, tmp_path, monkeypatch):
    """A borrowed formula is read in both directions: as a hypothesis, and as the theorem."""
    given = {}
    for name, entry in THEORY.items():
        if entry.kind != "definition":
            given[name] = certificate(entry.body, lambda s, name=name: [["axiom", name]])
    definitions = [(make(n, *e.parameters), e.body) for n, e in THEORY.items() if e.kind == "definition"]
    unfolded = make("and", *(make("eq" if a.sort == 0 else "iff", a, b) for a, b in definitions))
    given["definitions"] = certificate(unfolded, lambda s: [["logic", s, []]])
    rng = random.Random(0)
    for i in range(4):
        formula = make("and", *(random_formula(rng, 4) for _ in range(40)))
        given[f"random_{i}"] = certificate(formula, lambda s: [["borrow", "argued", "at random", s]])
    assert all(map(audit.check, given.values()))
    with monkeypatch.context() as patch:
        patch.setenv("PATH", "")
        assert coq(given)[0] == 0
    command = "coq_makefile -f _CoqProject -o Makefile && make"
    done = subprocess.run(command, shell=True, cwd=tmp_path / "out", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    assert done.stdout.count("Axioms:") == len(given)


def test_another_axiom_or_too_long_a_run_is_a_refusal(tmp_path):
    files = {
        "axiom.v": "Axiom wish : False. Print Assumptions wish.",
        "slow.v": "Goal True. do 1000000 do 1000000 idtac. Abort.",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    axiom, slow = (
        compile_all({name: File("", [])}, tmp_path, 1, seconds, lambda: None)[name]
        for name, seconds in zip(files, [600, 1], strict=True)
    )
    assert not axiom.accepted and axiom.reason == "it rests on wish"
    assert not slow.accepted and "limit of 1 s" in slow.reason


def test_a_library_that_does_not_compile_is_no_verdict(tmp_path):
    (tmp_path / "theories").mkdir()
    (tmp_path / "theories" / "Old.v").write_text("Check gone.")
    with pytest.raises(BadInput, match=r"written for Coq 8\.16"):
        compile_all({"theories/Old.v": File("", [])}, tmp_path, 1, 600, lambda: None)
