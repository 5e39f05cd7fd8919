"""Gordan's alternative, the form of linear programming duality that strict inequalities need."""

from ..algebra.prelude import *
from .sums import sum_split, sum_term

# The first n columns of V all have a positive inner product with v.
ahead = define((v, n, V), All(j, n, dot(V(j), v, d) > 0))
cancels = define((u, n, V), All(r, d, Eq(Sum(j, n, u(j) * V(j, r)), 0)))
balanced = define(
    (u, n, V),
    And(All(j, n, u(j) >= 0), Sum(j, n, u(j)) > 0, cancels(u, n, V)),
    "{u} balances the first {n} columns of {V}",
    about="The weights u, nonnegative and not all 0, make them cancel.",
)
alternative = define((n, V), Or(Exists(v, ahead(v, n, V)), Exists(u, balanced(u, n, V))))


@theorem("gordan-append", "A last vector that cancels a combination of the others")
@given(sizes=Nat(d, n), weights=And(All(j, n, w(j) >= 0), x >= 0, Sum(j, n, w(j)) + x > 0))
@given(cancels=All(r, d, Eq(Sum(j, n, w(j) * V(j, r)) + x * V(n, r), 0)))
@shows(Exists(u, balanced(u, n + 1)))
def gordan_append(p: Proof) -> None:
    """Put its weight after theirs."""
    p.let(u, Lambda(j, Ind(j < n) * w(j) + Ind(j >= n) * x))
    p.exhibit(u)
    p.have("no weight is negative", All(j, n + 1, u(j) >= 0))
    same = p.sum("the old weights stay", j, n, Eq(u(j), w(j)))
    p.have("not all are 0", Sum(j, n + 1, u(j)) > 0, same)
    with p.show("the vectors cancel", cancels(u, n + 1)):
        p.qed(p.sum("the old terms stay", j, n, Eq(u(j) * V(j, r), w(j) * V(j, r))), p["cancels"](r))


@theorem("gordan-tilt", "A direction that only misses the last vector by a tie can be tilted towards it")
@given(sizes=Nat(d, n), ahead=ahead(w, n), tie=dot(V(n), w, d) >= 0)
@shows(alternative(n + 1))
def gordan_tilt(p: Proof) -> None:
    """Add the last vector to a long multiple of the direction. If that vector is 0, it cancels alone."""
    with p.case(dot(V(n), V(n), d) <= 0):
        p.have(
            "the last vector is 0", All(r, d, Eq(V(n, r), 0)), sum_term(f=Lambda(l, V(n, l) ** 2), n=d, t=r)
        )
        p.use("it cancels alone", gordan_append(w=Lambda(l, 0), x=1))
    with p.otherwise(), p.show("tilt w", Exists(v, ahead(v, n + 1))):
        p.let(f, Lambda(l, Abs(dot(V(l), V(n), d)) / dot(V(l), w, d)))
        signs = p.have("no ratio is negative", All(l, n, f(l) >= 0), p["ahead"](l))
        p.let(x, 1 + Sum(l, n, f(l)))
        p.summed("nor is their sum", signs)
        p.exhibit(x * w + V(n))
        p.fix(j)
        with p.case(j < n):
            p.qed(p.have("x exceeds its ratio", x > f(j), sum_term(t=j), signs), p["ahead"](j))
        with p.otherwise():
            p.have("it is the last vector", Eq(j, n))


@theorem(
    "gordan",
    "Gordan's alternative: vectors lie in an open half-space, or a nonnegative combination of them is 0",
)
@given(sizes=Nat(d, n))
@shows(alternative(n))
def gordan(p: Proof) -> None:
    """By induction. If w serves all but the last vector, slide the others along it to w's normal plane."""
    with p.show("no vectors", ForAll(V, alternative(0))) as start:
        p.have("any direction serves", Exists(v, ahead(v, 0)), witness=[Lambda(r, 0)])
    with p.induction("one more vector", s, ForAll(V, alternative(s)), base=[start]) as every:
        p.fix(V)
        p.use("for the others", every.hypothesis(V))
        with p.case(Exists(u, balanced(u, s))):
            p.obtain("their weights", [u], p[Exists(u, balanced(u, s))])
            p.use("the last gets the weight 0", gordan_append(n=s, w=u, x=0))
        with p.case(Exists(v, ahead(v, s))):
            p.obtain("their direction", [w], p[Exists(v, ahead(v, s))])
            behind = -dot(V(s), w, d)
            p.let(N, Lambda(j, dot(V(j), w, d) * V(s) + behind * V(j)))
            p.use("for the slid vectors", every.hypothesis(N))
            with p.case(Exists(u, balanced(u, s, N))):
                p.obtain("their weights", [u], p[Exists(u, balanced(u, s, N))])
                with p.case(behind <= 0):
                    p.use("tilt w", gordan_tilt(n=s))
                with p.otherwise():
                    p.have("the others' new weights", All(j, s, behind * u(j) >= 0))
                    p.sum("the last one's", j, s, u(j) * dot(V(j), w, d) >= 0)
                    weights = gordan_append(n=s, w=behind * u, x=Sum(j, s, u(j) * dot(V(j), w, d)))
                    p.use("the vectors cancel too", weights)
            with p.case(Exists(v, ahead(v, s, N))):
                p.obtain("their direction", [v], p[Exists(v, ahead(v, s, N))])
                p.use("tilt a mix of v and w", gordan_tilt(n=s, w=behind * v + dot(V(s), v, d) * w))
    p.qed(every(n)(V))


cancelling = define(
    (f, g, M, N, d),
    And(
        All(j, m, And(f(j) >= 0, g(j) >= 0)),
        Sum(j, m, f(j) + g(j)) > 0,
        All(r, d, Eq(Sum(j, m, f(j) * M(j, r) + g(j) * N(j, r)), 0)),
    ),
    "{f} and {g} balance {M} and {N} in {d} dimensions",
    about="The weights f and g, nonnegative and not all 0, make the two lists of m vectors cancel.",
)

both_ahead = define(d, Exists(v, All(j, m, And(dot(M(j), v, d) > 0, dot(N(j), v, d) > 0))))


@theorem("gordan-pairs", "Gordan's alternative for two lists of vectors")
@given(sizes=Nat(d, m))
@shows(Or(both_ahead(), Exists((f, g), cancelling())))
def gordan_pairs(p: Proof) -> None:
    """Join the two lists."""
    p.let(C, Lambda((j, r), Ind(j < m) * M(j, r) + Ind(j >= m) * N(j - m, r)))
    p.have("Gordan's alternative", alternative(2 * m, C), gordan(V=C, n=2 * m))
    with p.case(Exists(v, ahead(v, 2 * m, C))):
        found = p.obtain("the direction", [v], p[Exists(v, ahead(v, 2 * m, C))])
        with p.show("it serves both lists", both_ahead()):
            p.exhibit(v)
            p.fix(j)
            p.qed(p.use("in the first", found(j)), p.use("in the second", found(m + j)))
    with p.case(Exists(u, balanced(u, 2 * m, C))), p.show("split the weights", Exists((f, g), cancelling())):
        p.obtain("the weights", [u], p[Exists(u, balanced(u, 2 * m, C))])
        p.let(g, Lambda(j, u(m + j)))
        p.exhibit(u, g)
        p.have("none is negative", All(j, m, And(u(j) >= 0, g(j) >= 0)))
        p.have("not all are 0", Sum(j, m, u(j) + g(j)) > 0, sum_split(f=u, n=m))
        with p.show("the vectors cancel", All(r, d, Eq(Sum(j, m, u(j) * M(j, r) + g(j) * N(j, r)), 0))):
            first = p.sum("the first list", j, m, Eq(u(j) * C(j, r), u(j) * M(j, r)))
            second = p.sum("the second", j, m, Eq(g(j) * C(m + j, r), g(j) * N(j, r)))
            p.qed(first, second, sum_split(f=Lambda(j, u(j) * C(j, r)), n=m), p[cancels(u, 2 * m, C)](r))
