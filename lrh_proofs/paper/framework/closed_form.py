"""The worst case over all sparse inputs, read off the entries of BᵀA − I."""

from ...algebra.prelude import *
from ...library.conditions import subset
from ...library.selection import active, sparse_count, sparse_sum, sparse_sum_strict
from ...library.sums import sum_triangle

level, bound = Vector("level"), symbols("bound")
SIZES, RECOVERS = Nat(d, m, k), Recovers(A, B, d, m, k, eps)
deviation = define(
    (i, j, A, B, d),
    dot(at(B, i), at(A, j), d) - Ind(Eq(i, j)),
    "({B}ᵀ{A} − I)_{i}{j}",
    r"\left({{{B}}}^{{\top}} {A} - I\right)_{i}{j}",
    about="What probe i reads on feature j, less what it should: ⟨bᵢ, aⱼ⟩ − 1 if i = j, and ⟨bᵢ, aⱼ⟩ if not.",
)
error = define((z, i, A, B), Abs(readout(A, B, d, m, z, i) - at(z, i)))  # in feature i, on the input z
error_at_most = define((bound, A, B), ForAll(z, Implies(Input(z, m, k), All(i, m, error() <= bound))))
SIZE = Abs(deviation(i, j))
ON_SUPPORT = Sum(j, m, active * SIZE)
EVERY_SUPPORT = ForAll(T, Implies(subset(T), All(i, m, Sum(j, m, T(j) * SIZE) < eps)))
# The deviation of a·A and b·B, with the scales outside, so that A and B can be integer tables.
scaled_deviation = define((i, j), a * b * dot(B(i), A(j), d) - Ind(Eq(i, j)))
BY_LEVEL = k * level(i) + Sum(j, m, Max(Abs(scaled_deviation(i, j)) - level(i), 0))


@theorem("error-expansion", "The error is linear in the input")
@given(sizes=Nat(d, m), feature=Index(i, m))
@shows(Eq(readout(A, B, d, m, z, i) - z(i), Sum(j, m, z(j) * deviation(i, j))))
def error_expansion(p: Proof) -> None:
    """A probe's reading is a sum over the features, and so is the value that it should read."""
    p.have("the reading", Eq(readout(A, B, d, m, z, i), Sum(j, m, z(j) * dot(B(i), A(j), d))), eq=(15, 17))


@theorem("error-on-support", "The error is at most the deviations on the support")
@given(sizes=Nat(d, m), feature=Index(i, m), bounded=All(j, m, Abs(z(j)) <= 1))
@shows(error(z, i) <= ON_SUPPORT)
def error_on_support(p: Proof) -> None:
    """By the triangle inequality, since no entry of z exceeds 1 in size."""
    term = z(j) * deviation(i, j)
    p.calc("≤", Sum(j, m, Abs(term)), error_expansion, sum_triangle(f=Lambda(j, term), n=m))
    p.sum("each term", j, m, Abs(term) <= active * SIZE, p["bounded"])


@theorem("closed-form", "The worst case in closed form", given={"sizes": SIZES})
@shows(Iff(RECOVERS, EVERY_SUPPORT))
def closed_form(p: Proof) -> None:
    """The worst error is the largest sum of k sizes within one row of BᵀA − I: match z's signs to the row."""
    with p.show("necessary", Implies(RECOVERS, EVERY_SUPPORT)):
        p.let(z, Lambda(l, T(l) * (2 * Ind(deviation(i, l) >= 0) - 1)))
        few = p.sum("z lies on T", j, m, active <= Ind(Ne(T(j), 0)))
        p.have("so it is an input", Input(z, m, k), few)
        aligned = p.sum("nothing cancels", j, m, Eq(z(j) * deviation(i, j), T(j) * SIZE))
        p.calc("≤", error(z, i), aligned, error_expansion(z=z))
        p.calc("<", eps, p[RECOVERS](z, i))
    with p.show("sufficient", Implies(EVERY_SUPPORT, RECOVERS)):
        p.let(T, Lambda(j, active))
        few = p.sum("T is the support of z", j, m, Ind(Ne(T(j), 0)) <= active)
        p.calc("≤", Sum(j, m, T(j) * SIZE), error_on_support)
        p.calc("<", eps, p[EVERY_SUPPORT](T, i), few)


@theorem("recovery-entries", "Recovery bounds every entry of BᵀA − I")
@given(sizes=SIZES, sparsity=k >= 1, recovers=RECOVERS)
@shows(All((i, j), m, SIZE < eps))
def recovery_entries(p: Proof) -> None:
    """Switch on one feature alone."""
    p.fix(i, j)
    p.let(z, Lambda(r, unit(j)(r)))
    one = p.sum("one feature is active", l, m, Eq(Ind(Ne(z(l), 0)), Ind(Eq(l, j))))
    p.have("so z is an input", Input(z, m, k), one)
    p.calc("<", eps, p["recovers"](z, i), why="its error", eq=21)


@theorem("recovery-pairs", "With two active features, a probe's deviations add")
@given(sizes=SIZES, sparsity=k >= 2, recovers=RECOVERS)
@shows(All((i, j), m, Implies(Ne(i, j), Abs(deviation(i, i)) + SIZE < eps)))
def recovery_pairs(p: Proof) -> None:
    """Read the closed form on the support {i, j}."""
    p.fix(i, j)
    every = p.have("the closed form", EVERY_SUPPORT, closed_form)
    p.let(T, Lambda(r, unit(i)(r) + unit(j)(r)))
    p.have("two features are active", subset(T), sparse_count(T=T))
    p.use("their deviations", every(T, i))


@theorem("error-by-levels", "A bound on the worst error that can be evaluated")
@given(sizes=SIZES, rows=All(i, m, And(level(i) >= 0, BY_LEVEL <= bound)))
@shows(error_at_most(bound, a * A, b * B))
def error_by_levels(p: Proof) -> None:
    """With each row's k-th largest size as its level, the bound is the worst error itself."""
    p.fix(z, i)
    size = Abs(scaled_deviation(i, j))
    p.calc("≤", Sum(j, m, active * size), error_on_support(A=a * A, B=b * B))
    p.calc("≤", BY_LEVEL, sparse_sum(f=Lambda(j, size), t=level(i)), p["rows"](i))


@theorem("error-by-entries", "If no entry of BᵀA − I exceeds α, no error exceeds kα")
@given(sizes=SIZES, entries=All((i, j), m, SIZE <= alpha))
@shows(error_at_most(k * alpha))
def error_by_entries(p: Proof) -> None:
    """Each of at most k active features adds at most α."""
    p.fix(z, i)
    sign = p.have("α is not negative", alpha >= 0, p["entries"](i, i))
    p.calc("≤", ON_SUPPORT, error_on_support)
    p.calc("≤", Sum(j, m, active * alpha), p["entries"])
    p.calc("≤", k * alpha, sign)


@theorem("recovers-by-entries", "Entries of BᵀA − I below ε/k give recovery")
@given(sizes=SIZES, sparsity=k >= 1, entries=All((i, j), m, SIZE < mu), small=k * mu <= eps)
@shows(RECOVERS)
def recovers_by_entries(p: Proof) -> None:
    """Each of at most k active features adds less than μ."""
    p.fix(z, i)
    p.calc("≤", ON_SUPPORT, error_on_support)
    p.calc("<", k * mu, sparse_sum_strict(f=Lambda(j, deviation(i, j))), p["entries"](i))
