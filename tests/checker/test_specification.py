"""The reference page on certificates, held to the checker."""

import json
import re
from hashlib import sha256
from pathlib import Path

import pytest

from lrh_proofs.checker import audit, kernel, limits, proof
from lrh_proofs.checker.errors import Invalid
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.normal import normal
from lrh_proofs.checker.terms import FALSE, ONE, TRUE, ZERO, bind, make, number, variable

PAGE = (Path(__file__).parents[2] / "book" / "reference" / "certificates.md").read_text(encoding="utf-8")


def test_the_example_is_valid_and_hashes_as_described():
    def hashed(*parts):
        return sha256(" ".join(parts).encode()).hexdigest()

    verdict = audit.check(json.loads(re.search(r"```json(.*?)```", PAGE, re.DOTALL)[1]))
    x = hashed("var", "(x,0/1)")
    assert (verdict.status, verdict.proves) == ("proved", "0 ≤ x·x")
    assert verdict.statement.digest == hashed("le", "", hashed("num", "0/1"), hashed("mul", "", x, x))


def test_every_rule_and_limit_is_stated():
    assert all(f'`["{rule}"' in PAGE for rule in [*proof.RULES, "cite"])
    for value in (
        limits.ITEMS,
        limits.DIGITS,
        limits.BITS,
        limits.DEPTH,
        limits.SIZE,
        limits.DEGREE,
        limits.WORK,
    ):
        assert f"| {value:,} " in PAGE
    assert f"| {limits.BYTES >> 20} MiB |" in PAGE


def test_a_normal_form_is_written_as_described():
    def by_hash(*terms):
        return sorted(terms, key=lambda term: term.digest)

    x, y = variable("x"), variable("y")
    square = make("pow", make("add", x, y), number(2))
    monomials = make("mul", x, x), make("mul", y, y), make("mul", number(2), *by_hash(x, y))
    assert normal(make("lt", square, ZERO)) is make(
        "not", make("le", ZERO, make("add", *by_hash(*monomials)))
    )
    assert normal(bind("exists", x, FALSE)) is make("not", make("forall", TRUE, data=("i", 0)))
    assert number(-26).digest == sha256(b"num -1a/1").hexdigest()


def test_the_corners_of_the_rules_are_as_described():
    x = variable("x")
    assert kernel.substitute(kernel.Sequent(make("nat", x)), [x, x], [ONE, ZERO]).formula is make("nat", ZERO)
    false = make("lt", ONE, ZERO)
    assert kernel.arithmetic([false], []).formula is make("not", make("and", false))
    kernel.choice(bind("all", x, ONE, bind("exists", variable("f", 3), TRUE)))
    with pytest.raises(Invalid, match="bad sort"):
        kernel.choice(bind("all", x, ONE, bind("exists", variable("f", 4), TRUE)))


def test_a_definitions_arguments_are_evaluated_even_if_unread_and_a_lambdas_body_is_not():
    undefined = make("inv", ZERO)
    assert evaluate(make("norm", bind("lam", variable("r"), undefined), ZERO)) == 0
    with pytest.raises(Invalid, match="division by zero"):
        evaluate(make("norm", make("app", make("table", data=((1,),)), undefined), ZERO))


def test_the_manifest_has_the_shape_described():
    keys = re.findall(r'"(\w+)":', re.search(r"\{ID: .*", PAGE)[0])
    assert all(list(pin) in (keys, [*keys, "equations"]) for pin in audit.manifest().values())
