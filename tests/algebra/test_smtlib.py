import re

import pytest
import z3
from sympy import Rational, symbols

from lrh_proofs import BadInput, prove
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.audit import claim_path, manifest, read
from lrh_proofs.checker.normal import polynomial
from lrh_proofs.checker.proof import Arguments, read_terms
from lrh_proofs.prover.smtlib import queries, query, smtlib

x, y = symbols("x y")
MOST_LITERALS = 30  # Z3 does not return from larger steps, whatever its time limit


def answers(script):
    context = z3.Context()
    return z3.Z3_eval_smtlib2_string(context.ref(), script).split()


def decided(text):
    """On a few steps Z3's time depends wildly on the order of the variables, so restart it with others."""
    for seed in range(3):
        options = {"seed": seed, "shuffle_vars": seed > 0}
        solver = z3.Then("simplify", z3.With("qfnra-nlsat", **options)).solver()
        solver.set(timeout=500 * (1 + seed))
        solver.from_string(text)
        if (answer := solver.check()) != z3.unknown:
            break
    return answer


def replayed(literals, lines):
    """Whether the step's working, multiplied out by Z3, ends in a false relation between numbers."""

    def value(term):
        monomials = polynomial(term).items()
        return z3.Sum(
            [
                z3.RealVal(0),
                *(z3.Product([z3.RealVal(str(c)), *(z3.Real(a.digest) for a in m)]) for m, c in monomials),
            ]
        )

    known = [(f.op, value(f.args[1]) - value(f.args[0])) for f in literals]
    for rule, *args in lines:
        if rule == "square":
            kind, p = "le", value(args[0]) * value(args[0])
        elif rule == "times":
            kind, p = min(known[i][0] for i in args), known[args[0]][1] * known[args[1]][1]
        else:
            assert all(known[i][0] == "eq" or z3.is_true(z3.simplify(value(w) > 0)) for w, i in args[0])
            kind, p = (
                max(known[i][0] for _, i in args[0]),
                z3.Sum([value(w) * known[i][1] for w, i in args[0]]),
            )
        known.append((kind, z3.simplify(p, som=True, som_blowup=10**6)))
    kind, p = known[-1]
    return z3.is_false(z3.simplify({"eq": p == 0, "le": p >= 0, "lt": p > 0}[kind]))


def test_z3_agrees_with_every_arithmetic_step_of_every_claim():
    """Where Z3 gives up on a step, it multiplies out the step's working instead."""
    verdicts = {}
    for id in manifest():
        certificate = read(claim_path(id))
        rows = [row for row in certificate["steps"] if row[0] == "arithmetic"]
        for row, text in zip(rows, queries(certificate), strict=True):
            if (commands := re.sub(";.*", "", text)) in verdicts:
                continue
            verdicts[commands] = decided(commands) if len(row[1]) <= MOST_LITERALS else z3.unknown
            assert verdicts[commands] != z3.sat, (id, text)
            if verdicts[commands] == z3.unknown:
                literals, lines = Arguments(row, read_terms(certificate["terms"])).literals_and_lines()
                assert replayed(literals, lines) and not replayed(literals, []), id
    assert sum(verdict == z3.unsat for verdict in verdicts.values()) > max(500, 0.9 * len(verdicts))


def test_the_export_is_one_script_with_a_query_for_each_step():
    certificate = prove(x / 3 + 3 / x >= 2, given=[x > 0], time_limit=300).certificate
    steps = sum(row[0] == "arithmetic" for row in certificate["steps"])
    assert steps > 1 and answers(smtlib(certificate)) == ["unsat"] * steps


@pytest.mark.parametrize(
    ("bound", "answer"), [(x * y <= Rational(-1, 3), z3.sat), (x * y < Rational(-1, 3), z3.unsat)]
)
def test_a_query_keeps_signs_fractions_and_strictness(bound, answer):
    solver = z3.Solver()
    text = query([to_term(bound), to_term(-3 * x * y <= 1)])
    solver.from_string(text)
    assert solver.check() == answer


def test_other_kinds_have_no_export():
    with pytest.raises(BadInput, match="kind 'proof'"):
        smtlib({"format": 1, "kind": "turan-plain"})
