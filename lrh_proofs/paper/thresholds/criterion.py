"""Binary features read through thresholds: when thresholds exist, and what they say of the kernel of A."""

from ...algebra.prelude import *
from ...library.conditions import subset
from ...library.selection import largest_terms, sparse_sum
from ...library.subsets import subset_part, subset_toggled, toggled
from ...library.sums import sum_term
from ..framework.closed_form import SIZES, closed_form, deviation
from ..lower.entry_bounds import entry
from ..probes.duality import alpha_below, reduction

CLASSIFIES = {"sizes": And(SIZES, k >= 1), "thresholds": Classifies(A, B, theta, d, m, k)}
SOME_THRESHOLDS = Exists(theta, Classifies(A, B, theta, d, m, k))
HALVES = Lambda(i, HALF)
reading = define((z, B), readout(A, B, d, m, z, i))
interference = define(T, Sum(j, m, T(j) * entry(i, j)))
GAIN = And(theta(i) >= 0, theta(i) < entry(i, i))
NOISE = Sum(j, m, T(j) * Abs(entry(i, j))) - entry(i, i)
ON_AND_OFF = And(subset(z), subset(w), Eq(z(i), 1), Eq(w(i), 0))
LOUDER = ForAll((z, w), All(i, m, Implies(ON_AND_OFF, reading(w) < reading(z))))
separates = define(B, LOUDER, "the probes {B} separate on from off")
OTHERS = And(subset(S), subset(T, k - 1), Eq(S(i), 0), Eq(T(i), 0))
MARGIN = ForAll((S, T), All(i, m, Implies(OTHERS, interference(S) - interference(T) < entry(i, i))))
criterion = define(B, MARGIN, "{B}ᵀA meets the criterion")


@theorem("thresholds-separate", "Thresholds exist if each probe reads more with its feature than without")
@given(sizes=SIZES)
@shows(Iff(SOME_THRESHOLDS, separates()))
def thresholds_separate(p: Proof) -> None:
    """The threshold is the largest reading without the feature, which the k loudest others give."""
    with p.show("necessary", Implies(SOME_THRESHOLDS, separates())):
        p.obtain("thresholds, which lie in between", [theta], p[SOME_THRESHOLDS])
    with p.show("sufficient", Implies(separates(), SOME_THRESHOLDS)):
        works = All(i, m, Exists(x, ForAll(z, Implies(subset(z), Iff(reading(z) > x, Eq(z(i), 1))))))
        with p.show("each probe has a threshold", works):
            p.let(f, Lambda(j, Ind(Ne(j, i)) * entry(i, j)))
            top = p.obtain("the loudest features", [T, t], largest_terms(f=f))
            p.let(w, Lambda(j, T(j) * Ind(Ne(j, i))))
            p.have("they form an input", subset(w), subset_part(S=w))
            p.exhibit(reading(w))
            p.fix(z)
            with p.case(Eq(z(i), 0)):
                same = p.sum("the reading", j, m, Eq(z(j) * entry(i, j), Ind(Ne(z(j), 0)) * f(j)))
                p.have("it is no louder", reading(z) <= reading(w), same, sparse_sum(f=f), top)
            with p.otherwise():
                p.have("it is louder", And(Eq(z(i), 1), reading(w) < reading(z)), p[separates()](z, w, i))
        p.obtain("all of them", [theta], choice(works))
        p.exhibit(theta)


@theorem("threshold-criterion", "When thresholds exist, in closed form", given={"sizes": SIZES})
@shows(Iff(SOME_THRESHOLDS, criterion()))
def threshold_criterion(p: Proof) -> None:
    """In each row of BᵀA, the k largest positive and k − 1 largest negative sizes stay below the diagonal."""
    with p.show("necessary", Implies(separates(), criterion())):
        p.let(u, toggled(T, 1))
        p.have("put feature i in", subset(u), subset_toggled(c=1, k=k - 1))
        p.have("compare", reading(S) < reading(u), p[separates()](u, S, i))
    with p.show("sufficient", Implies(criterion(), separates())):
        p.let(u, toggled(z, -1))
        p.have("take feature i out", subset(u, k - 1), subset_toggled(T=z, c=-1))
        p.use("compare", p[criterion()](w, u, i))
    p.use("separation", thresholds_separate)


@theorem("thresholds-gain", "A threshold lies between 0 and its probe's gain")
@given(CLASSIFIES, feature=Index(i, m))
@shows(GAIN)
def thresholds_gain(p: Proof) -> None:
    """The probe is silent when no feature is on, and fires on its own feature alone."""
    p.let({u: Lambda(j, 0), v: toggled(u, 1)})
    p.have("no feature", theta(i) >= 0, p["thresholds"](u, i))
    p.have("one feature is an input", subset(v), subset_toggled(T=u, c=1, k=k - 1))
    p.have("feature i alone", theta(i) < entry(i, i), p["thresholds"](v, i))


@theorem("thresholds-interference", "Any k − 1 other features interfere by less than the gain")
@given(CLASSIFIES, support=subset(T), feature=And(Index(i, m), Eq(T(i), 1)))
@shows(NOISE < entry(i, i), eq=69)
def thresholds_interference(p: Proof) -> None:
    """Those that interfere positively must not fire the probe, and the rest must not silence it."""
    p.let(u, Lambda(j, T(j) * Ind(And(Ne(j, i), entry(i, j) > 0))))
    p.let(v, Lambda(j, T(j) - u(j)))
    p.have("both parts are inputs", And(subset(u), subset(v)), subset_part(S=u), subset_part(S=v))
    p.have("the positive part", interference(u) <= theta(i), p["thresholds"](u, i), eq=70)
    p.have("the rest, with feature i", interference(v) > theta(i), p["thresholds"](v, i))
    p.have("the gain", GAIN, thresholds_gain)
    p.sum("add the sizes", j, m, T(j) * Abs(entry(i, j)) <= (u(j) - v(j) + 2 * unit(i)(j)) * entry(i, j))


@theorem("thresholds-recover", "If some probes classify, others recover to within 1", given=CLASSIFIES)
@shows(Exists(P, Recovers(A, P, d, m, k, 1)))
def thresholds_recover(p: Proof) -> None:
    """Scale each probe far down. Without its feature it is faint, and with it the gain beats the noise."""
    p.let(f, Lambda(i, 1 / (1 + Sum(l, m, Abs(entry(i, l))))))
    p.exhibit({P: Lambda((i, r), f(i) * B(i, r))})
    size, error = Lambda(j, Abs(entry(i, j))), Abs(deviation(i, j, A, P))
    with p.show("each support", ForAll(T, Implies(subset(T), All(i, m, Sum(j, m, T(j) * error) < 1)))):
        p.let(c, f(i))
        faint = p.have("the probe is faint", And(c > 0, c * Sum(j, m, size(j)) < 1))
        gain = p.have("the gain", GAIN, thresholds_gain)
        short = p.have("it falls short of 1", c * size(i) < 1, faint, sum_term(f=size, n=m, t=i))
        scaled = c * size(j) + Ind(Eq(j, i)) * (1 - 2 * c * entry(i, i))
        each = p.have("each deviation", All(j, m, Eq(error, scaled)), short, gain)
        p.sum("the error", j, m, Eq(T(j) * error, T(j) * scaled), each(j))
        with p.case(Eq(T(i), 1)):
            p.have("the gain beats the noise", NOISE < entry(i, i), thresholds_interference)
        with p.case(Eq(T(i), 0)):
            p.sum("part of the row", j, m, T(j) * size(j) <= size(j))
    p.have("the worst case", Recovers(A, P, d, m, k, 1), closed_form(B=P, eps=1))


@theorem("thresholds-force", "Thresholds force α(A) < 1/k", given=CLASSIFIES, shows=alpha_below(1 / k))
def thresholds_force(p: Proof) -> None:
    """Thresholds give recovery with an error below 1, and the reduction says what that asks of the kernel."""
    p.qed(thresholds_recover, reduction(eps=1))


@theorem("recovery-classifies", "An error below 1/2 classifies, with every threshold at 1/2")
@given(sizes=SIZES, tolerance=eps <= HALF, recovers=Recovers(A, B, d, m, k, eps))
@shows(Classifies(A, B, HALVES, d, m, k))
def recovery_classifies(p: Proof) -> None:
    """Each reading is less than 1/2 away from the feature's value, which is 0 or 1."""
    p.fix(z, i)
    p.have("the error", Abs(reading(z) - z(i)) < eps, p["recovers"](z, i))


@theorem("thresholds-converse", "α(A) < 1/(2k) gives thresholds")
@given(sizes=And(SIZES, k >= 1), kernel=alpha_below(1 / k / 2))
@shows(Exists(B, Classifies(A, B, HALVES, d, m, k)))
def thresholds_converse(p: Proof) -> None:
    """By the reduction some probes err by less than 1/2, and those classify."""
    p.obtain("probes with an error below 1/2", [B], Recovers(A, B, d, m, k, HALF), reduction(eps=HALF))
    p.qed(recovery_classifies(eps=HALF), witness=[B])


@example(of=threshold_criterion, at={d: 20, m: 20, k: 3})
def threshold_criterion_example(p: Proof) -> None:
    """Any natural sizes will do."""
