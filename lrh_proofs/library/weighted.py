"""The Cauchy–Schwarz inequality for sums with weights or quotients in them."""

from ..algebra.prelude import *


@theorem("cauchy-schwarz-terms", "The Cauchy–Schwarz inequality without roots")
@given(size=Nat(n), terms=All(i, n, And(u(i) >= 0, v(i) >= 0, f(i) ** 2 <= u(i) * v(i))))
@shows(Sum(i, n, f(i)) ** 2 <= Sum(i, n, u(i)) * Sum(i, n, v(i)))
def cauchy_schwarz_terms(p: Proof) -> None:
    """For each two indices, a geometric mean is at most the arithmetic one."""
    mixed, product = u(i) * v(j) + u(j) * v(i), f(i) * f(j)
    with p.show("each pair", All((i, j), n, 2 * product <= mixed)) as pairs:
        p.use("the first", p["terms"](i))
        p.use("the second", p["terms"](j))
        p.have("multiply", product**2 <= u(i) * v(i) * u(j) * v(j))
        p.have("the means", 4 * u(i) * v(i) * u(j) * v(j) <= mixed**2, hint=[u(i) * v(j) - u(j) * v(i)])
        p.have("the sign", mixed >= 0)
        p.have("the squares", (2 * product) ** 2 <= mixed**2)
    p.summed("add them up", pairs)
