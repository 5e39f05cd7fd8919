"""Gordan's alternative, the form of linear programming duality that strict inequalities need."""

from ..algebra.prelude import *
from .sums import sum_split, sum_term

ahead = define((v, n, V), All(j, n, dot(V(j), v, d) > 0))  # v points towards the first n columns.
cancels = define((u, n, V), All(r, d, Eq(Sum(j, n, u(j) * V(j, r)), 0)))
BALANCED = And(All(j, n, u(j) >= 0), Sum(j, n, u(j)) > 0, cancels())
balanced = define((u, n, V), BALANCED, "{u} balances the first {n} columns of {V}")
has_direction, has_weights = define((n, V), Exists(v, ahead())), define((n, V), Exists(u, balanced()))
alternative = define((n, V), Or(has_direction(), has_weights()))


@theorem("gordan-append", "A last vector that cancels a combination of the others")
@given(sizes=Nat(d, n), weights=And(All(j, n, w(j) >= 0), x >= 0, Sum(j, n, w(j)) + x > 0))
@given(cancels=All(r, d, Eq(Sum(j, n, w(j) * V(j, r)) + x * V(n, r), 0)))
@shows(has_weights(n + 1))
def gordan_append(p: Proof) -> None:
    """Put its weight after theirs."""
    p.exhibit({u: Lambda(j, Ind(j < n) * w(j) + Ind(j >= n) * x)})
    p.sum("the old weights stay", j, n, Eq(u(j), w(j)))
    with p.show("the vectors cancel", cancels(u, n + 1)):
        p.sum("the old terms stay", j, n, Eq(u(j) * V(j, r), w(j) * V(j, r)))


@theorem("gordan-tilt", "A direction that only misses the last vector by a tie can be tilted towards it")
@given(sizes=Nat(d, n), ahead=ahead(w, n), tie=dot(V(n), w, d) >= 0)
@shows(alternative(n + 1))
def gordan_tilt(p: Proof) -> None:
    """Add the last vector to a long multiple of the direction. If that vector is 0, it cancels alone."""
    with p.case(dot(V(n), V(n), d) <= 0):
        p.have("it is 0", All(r, d, Eq(V(n, r), 0)), sum_term(f=Lambda(l, V(n, l) ** 2), n=d, t=r))
        p.use("it cancels alone", gordan_append(w=Lambda(l, 0), x=1))
    with p.otherwise(), p.show("tilt w", has_direction(n + 1)):
        p.let({f: Lambda(l, Abs(dot(V(l), V(n), d)) / dot(V(l), w, d)), x: 1 + Sum(l, n, f(l))})
        p.sum("no ratio is negative", l, n, f(l) >= 0)
        p.exhibit(x * w + V(n))
        p.fix(j)
        with p.case(j < n):
            p.have("x exceeds its ratio", x > f(j), sum_term(t=j))
        with p.otherwise():
            p.have("it is the last vector", Eq(j, n))


@theorem("gordan", "Gordan's alternative: vectors lie in an open half-space, or some mean of them is 0")
@given(sizes=Nat(d, n))
@shows(alternative(n))
def gordan(p: Proof) -> None:
    """By induction. If w serves all but the last vector, slide the others along it to w's normal plane."""
    with p.show("no vectors", ForAll(V, alternative(0))) as start:
        p.have("any direction serves", has_direction(0), witness=[w])
    with p.induction("one more vector", s, ForAll(V, alternative(s)), base=[start]) as every:
        p.use("for the others", every.hypothesis(V))
        with p.case(has_weights(s)):
            p.obtain("their weights", [u], balanced(u, s))
            p.use("the last gets the weight 0", gordan_append(n=s, w=u, x=0))
        with p.case(has_direction(s)):
            p.obtain("their direction", [w], ahead(w, s))
            behind = -dot(V(s), w, d)
            p.let(N, Lambda(j, dot(V(j), w, d) * V(s) + behind * V(j)))
            p.use("for the slid vectors", every.hypothesis(N))
            p.have("if it is not behind, tilt w", Implies(behind <= 0, alternative(s + 1)), gordan_tilt(n=s))
            with p.case(has_weights(s, N)):
                p.obtain("their weights", [u], balanced(u, s, N))
                p.sum("the weight of the last vector", j, s, u(j) * dot(V(j), w, d) >= 0)
                weights = gordan_append(n=s, w=behind * u, x=Sum(j, s, u(j) * dot(V(j), w, d)))
                p.have("the vectors cancel too", Implies(behind > 0, has_weights(s + 1)), weights)
            with p.case(has_direction(s, N)):
                p.obtain("their direction", [v], ahead(v, s, N))
                p.use("tilt a mix of v and w", gordan_tilt(n=s, w=behind * v + dot(V(s), v, d) * w))


BOTH_CANCEL = All(r, d, Eq(Sum(j, m, f(j) * M(j, r) + g(j) * N(j, r)), 0))
BOTH_BALANCED = And(All(j, m, And(f(j) >= 0, g(j) >= 0)), Sum(j, m, f(j) + g(j)) > 0, BOTH_CANCEL)
cancelling = define((f, g, M, N, d), BOTH_BALANCED, "{f} and {g} balance {M} and {N} in {d} dimensions")
BOTH_AHEAD = All(j, m, And(dot(M(j), v, d) > 0, dot(N(j), v, d) > 0))
both_ahead = define(d, Exists(v, BOTH_AHEAD))


@theorem("gordan-pairs", "Gordan's alternative for two lists of vectors")
@given(sizes=Nat(d, m))
@shows(Or(both_ahead(), Exists((f, g), cancelling())))
def gordan_pairs(p: Proof) -> None:
    """Join the two lists."""
    p.let(C, Lambda((j, r), Ind(j < m) * M(j, r) + Ind(j >= m) * N(j - m, r)))
    p.use("Gordan's alternative", gordan(V=C, n=2 * m))
    with p.case(has_direction(2 * m, C)):
        found = p.obtain("the direction", [v], ahead(v, 2 * m, C))
        p.have("it serves both lists", BOTH_AHEAD, found(j), found(m + j))
        p.have("so there is one", both_ahead(), witness=[v])
    with p.case(has_weights(2 * m, C)), p.show("split the weights", Exists((f, g), cancelling())):
        p.obtain("the weights", [u], balanced(u, 2 * m, C))
        p.exhibit({f: u, g: Lambda(j, u(m + j))})
        p.have("not all are 0", Sum(j, m, f(j) + g(j)) > 0, sum_split(f=u, n=m))
        with p.show("the vectors cancel", BOTH_CANCEL):
            p.sum("the first list", j, m, Eq(f(j) * C(j, r), f(j) * M(j, r)))
            p.sum("the second", j, m, Eq(g(j) * C(m + j, r), g(j) * N(j, r)))
            p.qed(sum_split(f=Lambda(j, u(j) * C(j, r)), n=m), p[cancels(u, 2 * m, C)](r))
