"""The search for points in thin sets."""

from random import Random

from sympy import symbols

from lrh_proofs.algebra import And, Eq
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.prover import descent
from lrh_proofs.prover.points import Constraints


def test_the_optimiser_never_gets_more_equations_than_unknowns(monkeypatch):
    x, y = symbols("x y")
    asked, minimize = [], descent.minimize
    monkeypatch.setattr(descent, "minimize", lambda *a, **k: asked.append(1) or minimize(*a, **k))
    for equations, calls in (9, 0), (2, 1):
        curves = And(*(Eq(x ** (n + 2) + y ** (n + 2), 1) for n in range(equations)))
        descent.descend(Constraints(to_term(curves)), Random(0))
        assert len(asked) == calls
