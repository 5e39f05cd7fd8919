"""The orthoplex bound and Levenshtein's, without A = B. Both come from the kernel of the squared entries."""

from ...algebra.prelude import *
from ...library.conditions import off_diagonal
from ...library.kernels import kernel_basis, orthonormal
from ...library.ranks import rank_of_power
from ...library.sorting import largest_entry
from ...library.sums import pigeonhole, sum_term
from ...library.trace import trace_bound, trace_weighted

QUADRATICS = Binom(d + 1, 2)
UNIT = {"sizes": And(Nat(d, m), d >= 1), "rank": RankAtMost(C, m, d), "diagonal": All(i, m, Eq(C(i, i), 1))}
SQUARES = off_diagonal(C(i, j) ** 2 <= x, m)
balances = define(w, All(i, m, Eq(Sum(j, m, w(j) * C(i, j) ** 2), 0)))  # w lies in the kernel of C∘C.
# An upper bound on the squared size of C∘C − bJ − tI, where J is all ones.
spread = define(x, m * (1 - b - t) ** 2 + m * (m - 1) * b**2 - (2 * b - x) * (m**2 / d - m))
SHIFTS = And(Nat(c), QUADRATICS + c <= m, t >= 0, b >= 0)


@theorem("largest-square", "Entries below μ have squares at most some number below μ²")
@given(sizes=And(Nat(m), m >= 2), small=off_diagonal(Abs(C(i, j)) < mu, m))
@shows(Exists(x, And(x >= 0, x < mu**2, SQUARES)))
def largest_square(p: Proof) -> None:
    """There are finitely many, so take the largest."""
    p.let(M, Lambda((i, j), Ind(Ne(i, j)) * C(i, j) ** 2))
    p.obtain("the largest", [s, t], largest_entry(C=M))
    p.exhibit({x: M(s, t)})
    positive = p.have("μ is positive", mu > 0, p["small"](0, 1))
    p.have("x is below μ²", And(x >= 0, x < mu**2), p["small"](s, t), positive)


@theorem("squares-basis", "The kernel of C∘C holds m − d(d + 1)/2 orthonormal vectors")
@given(sizes=And(Nat(d, m, c), d >= 1, QUADRATICS + c <= m), rank=RankAtMost(C, m, d))
@shows(Exists(X, And(orthonormal(X, c), All(s, c, balances(X(s))))))
def squares_basis(p: Proof) -> None:
    """C∘C factors through d(d + 1)/2 dimensions, and cannot see what its second factor does not."""
    p.write(n, QUADRATICS)
    p.obtain("C∘C factors", [U, A], rank_of_power(M=C, n=m, t=2))
    p.obtain("a basis in the kernel of A", [X], kernel_basis(d=n))
    p.exhibit(X)
    with p.show("C∘C does not see it", All(s, c, balances(X(s)))):
        p.sum("through the factors", j, m, Eq(X(s, j) * C(i, j) ** 2, X(s, j) * dot(U(i), A(j), n)))
        p.sum("each coordinate is 0", r, n, Eq(U(i, r) * Sum(j, m, X(s, j) * A(j, r)), 0))


@theorem("orthoplex", "The orthoplex bound holds without symmetry")
@given(UNIT, many=m > QUADRATICS, squares=And(x >= 0, SQUARES))
@shows(d * x >= 1)
def orthoplex(p: Proof) -> None:
    """C∘C has a kernel vector. Choose its sign so that its positive part is the heavier.

    By the trace bound, ΣΣ wᵢwⱼCᵢⱼ² is large on the positive part. The sum across the parts cancels it.
    """
    p.have("there is room", And(Nat(QUADRATICS), QUADRATICS + 1 <= m))
    p.obtain("a kernel vector", [X], squares_basis(c=1))
    heavy = Exists(w, And(balances(w), dot(w, w, m) > 0, Sum(j, m, w(j)) >= 0))
    with p.show("one of its signs serves", heavy) as signed:
        for sign in 1, -1:
            with p.case(sign * Sum(j, m, X(0, j)) >= 0):
                p.qed(p[All(s, 1, balances(X(s)))](0), witness=[Lambda(j, sign * X(0, j))])
    p.obtain("the kernel vector with that sign", [w], signed)
    split = Exists((u, v), All(j, m, And(u(j) >= 0, v(j) >= 0, Eq(u(j) - v(j), w(j)), Eq(u(j) * v(j), 0))))
    exist = p.have("w has two parts", split, witness=[Lambda(j, Max(e * w(j), 0)) for e in (1, -1)])
    parts = p.obtain("the positive and the negative", [u, v], exist)
    paired = define(f, u(i) * f(j) * C(i, j) ** 2)
    p.let({s: Sum(j, m, u(j)), t: Sum(j, m, v(j)), y: Sum((i, j), m, paired(u))})
    with p.show("the first is the heavier", And(t <= s, s > 0)) as heavier:
        p.sum("their difference", j, m, Eq(u(j) - v(j), w(j)), parts(j))
        p.obtain("an entry that is not 0", [l], pigeonhole(f=Lambda(j, w(j) ** 2), g=Lambda(j, 0), n=m))
        p.have("it counts", u(l) + v(l) <= s + t, sum_term(f=Lambda(j, u(j) + v(j)), n=m, t=l))
    trace = p.sum("the trace", i, m, Eq(u(i) * C(i, i), u(i)), p["diagonal"](i))
    large = p.have("y is large", s**2 <= d * y, trace, trace_weighted(M=C, f=u, q=d))
    with p.show("y is small", y <= x * s * t) as small:
        p.sum("w is u − v", (i, j), m, Eq(paired(w), paired(u) - paired(v)), parts(j))
        p.sum("it is in the kernel", i, m, Eq(Sum(j, m, paired(w)), 0), p[balances(w)](i))
        p.sum("across them", (i, j), m, paired(v) <= u(i) * v(j) * x, parts(i), parts(j), p[SQUARES](i, j))
    both = p.have("together", s**2 <= d * x * s * t, large, small)
    p.qed(p.have("divide by s", s <= d * x * t, both, heavier), heavier)


@theorem("levenshtein", "Levenshtein's bound without symmetry")
@given(UNIT, shifts=SHIFTS, squares=And(x <= 2 * b, SQUARES))
@shows(c * t**2 <= spread(x))
def levenshtein(p: Proof) -> None:
    """On c dimensions the form M = C∘C − bJ − tI is at most −t, so its entries cannot all be small."""
    square, same = C(i, j) ** 2, Ind(Eq(i, j))
    p.obtain("the kernel of C∘C", [X], squares_basis)
    p.let({P: Lambda((i, j), Sum(s, c, X(s, i) * X(s, j))), M: Lambda((i, j), square - b - t * same)})
    p.let({y: Sum((i, j), m, M(i, j) ** 2), r: Sum((i, j), m, square)})
    with p.show("the projection P has the trace c", Eq(Sum((i, j), m, same * P(i, j)), c)) as trace:
        p.sum("the diagonal", i, m, Eq(Sum(j, m, same * P(i, j)), P(i, i)))
        p.sum("each basis vector", s, c, Eq(dot(X(s), X(s), m), 1))
    with p.show("and the squared size c", Eq(Sum((i, j), m, P(i, j) ** 2), c)) as size:
        p.sum("the basis is orthonormal", (s, l), c, Eq(dot(X(s), X(l), m) ** 2, Ind(Eq(s, l))))
        p.sum("each vector meets only itself", s, c, Eq(Sum(l, c, Ind(Eq(s, l))), 1))
    with p.show("it is orthogonal to C∘C", Eq(Sum((i, j), m, P(i, j) * square), 0)) as orthogonal:
        p.sum("row by row", (s, i), (c, m), Eq(X(s, i) * Sum(j, m, X(s, j) * square), 0))
    ones = p.sum("and not negative on J", s, c, Sum(i, m, X(s, i)) ** 2 >= 0)
    squares = p.sum("squares", (i, j), m, (M(i, j) + t * P(i, j)) ** 2 >= 0)
    p.have("so M is large", c * t**2 <= y, squares, trace, size, orthogonal, ones)
    chord = b**2 - (2 * b - x) * square + same * ((1 - b - t) ** 2 - b**2 + 2 * b - x)
    with p.show("each square lies below a chord", All((i, j), m, M(i, j) ** 2 <= chord)) as chords:
        with p.case(Eq(i, j)):
            p.have("on the diagonal", Eq(C(i, j), 1), p["diagonal"](i))
        with p.otherwise():
            p.qed(p.have("off it", square**2 <= x * square, p[SQUARES](i, j)))
    trace = p.sum("the trace of C", i, m, Eq(C(i, i), 1), p["diagonal"](i))
    welch = p.have("the trace bound", m**2 / d <= r, trace, trace_bound(M=C, n=m))
    count = p.sum("the diagonal has m entries", i, m, Eq(Sum(j, m, same), 1))
    small = m * (1 - b - t) ** 2 + m * (m - 1) * b**2 - (2 * b - x) * (r - m)
    p.calc("≤", small, p.summed("all the chords", chords), count, start=y, why="so M is small")
    p.calc("≤", spread(x), welch, p["squares"])
