"""Whole vectors of small ℓ1 norm, and a short list of them all."""

from ..algebra.prelude import *
from .primes import whole, whole_closure
from .sums import sum_term

K, N = symbols("K N")
size = define((z, m), Sum(j, m, Abs(at(z, j))), "‖{z}‖₁", r"\lVert {z} \rVert_1")
whole_entries = define(u, All(j, m, whole(at(u, j))), "{u} has whole entries")
short = define((u, K), And(whole_entries(u), size(u) <= K), "{u} is whole with norm at most {K}")
moved = define((u, x, l), Lambda(j, at(u, j) + x * Ind(Eq(j, l))))


@theorem("unit-step", "Changing one entry by a whole number")
@given(entry=And(Nat(m), Index(l, m)), whole=And(whole_entries(), whole(x)))
@shows(And(whole_entries(w), Eq(size(w), size(u) + Abs(u(l) + x) - Abs(u(l)))), where={w: moved(u, x)})
def unit_step(p: Proof) -> None:
    """The other entries stay as they are."""
    with p.show("whole entries", whole_entries(w)):
        p.qed(whole_closure(a=u(j), y=Ind(Eq(j, l))), p[whole_entries()](j))
    p.sum("the sizes", j, m, Eq(Abs(w(j)), Abs(u(j)) + Ind(Eq(j, l)) * (Abs(u(l) + x) - Abs(u(l)))))


AMONG = Some(i, N, All(j, m, Eq(at(U, i, j), at(u, j))))
among = define((u, U, N), AMONG, "{u} is among the first {N} columns of {U}")


@theorem("lists-joined", "One list after another")
@given(sizes=Nat(a, b))
@shows(Exists(C, ForAll(u, Implies(Or(among(u, A, a), among(u, B, b)), among(u, C, a + b)))))
def lists_joined(p: Proof) -> None:
    """The second list moves up by the length of the first."""
    p.exhibit({C: Lambda((i, j), Ind(i < a) * A(i, j) + Ind(i >= a) * B(i - a, j))})
    p.fix(u)
    for part, length, start in (A, a, 0), (B, b, a):
        with p.case(among(u, part, length)):
            found = p.obtain("its place", [l], p[among(u, part, length)])
            p.qed(found, witness=[start + l])


within = define((u, n), All(j, m, Implies(j >= n, Eq(at(u, j), 0))), "{u} is 0 from entry {n} on")
lists = define(
    (U, N, n, K),
    ForAll(u, Implies(And(short(u, K), within(u, n)), among(u, U, N))),
    "the first {N} columns of {U} list the whole vectors with {n} entries and norm at most {K}",
)
few = define(
    (n, K, x),
    Exists((N, U), And(Nat(N), N >= 1, N <= x, lists(U, N, n, K))),
    "there are at most {x} whole vectors with {n} entries and norm at most {K}",
)


@theorem("lattice-edge", "With no entries or no norm there is only the zero vector")
@given(size=Nat(m), edge=Or(n <= 0, K <= 0), bound=x >= 1)
@shows(few())
def lattice_edge(p: Proof) -> None:
    """No entry is larger than the norm."""
    p.exhibit({N: 1, U: Lambda((i, j), 0)})
    with p.show("the list", lists()):
        with p.show("u is 0", All(l, m, Eq(u(l), 0))) as zero:
            p.have("each entry", Abs(u(l)) <= size(u), sum_term(f=Lambda(j, Abs(u(j))), n=m, t=l))
        p.qed(zero, witness=[0])


@theorem("lattice-step", "A rule like Pascal's for whole vectors")
@given(entry=And(Nat(m), Index(n, m)), shorter=few(n, K + 1, x), smaller=few(n + 1, K, y))
@given(bound=x + 2 * y <= t)
@shows(few(n + 1, K + 1, t))
def lattice_step(p: Proof) -> None:
    """The last entry is 0, or a step towards 0 makes the norm smaller by 1."""
    p.obtain("those that end in 0", [a, A], p["shorter"])
    p.obtain("those of smaller norm", [b, B], p["smaller"])
    up, down = (Lambda(i, moved(B(i), sign, n)) for sign in (1, -1))
    stepped = p.obtain("the latter, a step up or down", [M], lists_joined(A=up, B=down, a=b))
    joined = p.obtain("all together", [C], lists_joined(B=M, b=2 * b))
    p.exhibit(a + 2 * b, C)
    with p.show("none is missing", lists(C, a + 2 * b, n + 1, K + 1)):
        last = p[whole_entries()](n)
        with p.case(Eq(u(n), 0)):
            p.have("it has fewer entries", within(), p[within(u, n + 1)])
            p.have("so it is listed", among(u, A, a), p[lists(A, a, n, K + 1)](u))
            p.qed(joined(u))
        for sign, others in (1, up), (-1, down):
            with p.case(sign * u(n) > 0):
                p.let(v, moved(u, -sign, n))
                p.have("a whole step", sign * u(n) >= 1, last, textbook("natural_gap")(m=0, n=sign * u(n)))
                p.have("it is shorter", short(v, K), unit_step(x=-sign, l=n))
                p.have("in the same entries", within(v, n + 1), p[within(u, n + 1)])
                found = p.obtain("so it is listed", [l], p[lists(B, b, n + 1, K)](v))
                p.have("and u is a step away", among(u, others, b), found, witness=[l])
                p.qed(joined(u), stepped(u))


@theorem("lattice-count", "The number of whole vectors of small norm")
@given(sizes=Nat(m, K), bases=And(x >= 1, y >= 1, y + 2 * x <= x * y))
@shows(few(m, K, Power(x, m) * Power(y, K)))
def lattice_count(p: Proof) -> None:
    """The bound obeys the same rule as the count. So each unit of norm costs a factor y, and each entry x."""
    bound = define((n, K), Power(x, n) * Power(y, K))
    every_norm = ForAll(s, Implies(Nat(s), few(n, s, bound(n, s))))
    with p.show("no entries", every_norm.subs(n, 0)) as none:
        p.qed(lattice_edge(n=0, K=s, x=bound(0, s)))
    with p.induction("entry by entry", n, Implies(n <= m, every_norm), base=[none]) as every:
        zero = p.use("no norm", lattice_edge(n=n + 1, K=0, x=bound(n + 1, 0)))
        with p.induction("norm by norm", t, few(n + 1, t, bound(n + 1, t)), base=[zero]) as norms:
            rule = p.have("the rule", bound(n, t) * (y + 2 * x) <= bound(n, t) * x * y, p["bases"])
            p.have("for the bound", bound(n, t + 1) + 2 * bound(n + 1, t) <= bound(n + 1, t + 1), rule)
            p.have("one entry fewer", few(n, t + 1, bound(n, t + 1)), every.hypothesis(t + 1))
            p.qed(lattice_step(K=t, x=bound(n, t + 1), y=bound(n + 1, t), t=bound(n + 1, t + 1)))
        p.qed(norms(s))
    p.qed(every(m, K))
