"""Reed–Solomon codes modulo a prime. The digits of j are the coefficients of word j's polynomial."""

from ..algebra.prelude import *
from .polynomials import few_roots, integral, multiple, roots, value, vanishes, whole_value
from .primes import division, equally_whole, prime, residue, small_multiple, whole, whole_closure
from .sums import sum_cut

POLYNOMIALS = Power(q, r + 1)
POINTS = And(Nat(n, r), r < n, n <= q + 1)
BASE = {"base": And(Nat(q), q >= 1)}
agreements = define((i, j, n), Sum(x, n, Ind(Eq(W(i, x), W(j, x)))), "agreements({i}, {j}, {n})")
few = define(m, All((i, j), m, Implies(Ne(i, j), agreements() <= r)))
code = define(m, And(All((j, x), (m, n), Index(W(j, x), q)), few(m)), "W is a code of {m} words")
digit = define((j, l), Floor(j / Power(q, l)) - q * Floor(j / Power(q, l + 1)), "digit({j}, {l})")


@theorem("digit-range", "A digit is below the base")
@given(BASE, sizes=Nat(j, l))
@shows(Index(digit(), q))
def digit_range(p: Proof) -> None:
    """The quotient by qˡ lies between two successive multiples of q, and so does its floor."""
    p.write(y, j / Power(q, l))
    p.write(a, Floor(y))
    p.write(b, Floor(j / Power(q, l + 1)))
    p.have("the quotients are natural", Nat(a, b, q * b, q * b + q))
    scaled = p.have("one more division", Eq(y, q * j / Power(q, l + 1)), textbook("power_step")(x=q, n=l))
    between = p.have("the two multiples", And(q * b <= y, y < q * b + q), scaled)
    p.have("the floor lies between them", And(q * b <= a, a < q * b + q), between)


@theorem("digits-determine", "Numbers whose digits agree modulo the base are equal")
@given(BASE, numbers=And(Nat(r), Index(i, POLYNOMIALS), Index(j, POLYNOMIALS)))
@given(digits=All(l, r + 1, multiple(digit(i) - digit(j))))
@shows(Eq(i, j))
def digits_determine(p: Proof) -> None:
    """Two digits differ by less than q, so they are equal. Take them off one at a time."""
    with p.show("the digits are equal", All(l, r + 1, Eq(digit(i), digit(j)))) as equal:
        p.have("both are below q", And(Index(digit(i), q), Index(digit(j), q)), digit_range(j=i), digit_range)
        p.use("their difference", small_multiple(y=digit(i) - digit(j)), p["digits"](l))
    rest = define(t, Floor(i / Power(q, t)) - Floor(j / Power(q, t)))
    start = p.have("no digit taken", And(Eq(Floor(i), i), Eq(Floor(j), j)))
    determined = Implies(And(t <= r + 1, Eq(rest(t), 0)), Eq(i, j))
    with p.induction("digit by digit", t, determined, base=[start]) as every:
        same = p.have("the same digit", Eq(rest(t), q * rest(t + 1)), equal(t))
        p.have("nothing was left before it", Eq(rest(t), 0), same)
    for number in i, j:
        share = p.have(f"{number} has r + 1 digits", And(0 <= number / POLYNOMIALS, number / POLYNOMIALS < 1))
        p.have(f"so nothing is left of {number}", Eq(Floor(number / POLYNOMIALS), 0), share)
    p.use("so they are equal", every(r + 1))


READING = Ind(x < q) * value(f, r, x) + Ind(x >= q) * at(f, 0)
reading = define((f, x), READING, "reading({f}, {x})", about="x = q stands for the point at infinity.")


@theorem("few-zeros", "A nonzero polynomial has at most r zeros among n points of the projective line")
@given(prime=prime(), points=POINTS, whole=integral(), nonzero=Not(vanishes()))
@shows(Sum(x, n, Ind(multiple(reading()))) <= r)
def few_zeros(p: Proof) -> None:
    """Further points can only add zeros, and the zeros among all q + 1 are the roots."""
    zero = Lambda(x, Ind(multiple(reading())))
    with p.show("the finite points", All(x, q, Eq(zero(x), Ind(multiple(value()))))) as finite:
        same = p.have("the reading", Eq(reading() / q, value() / q))
        p.qed(same, equally_whole(reading() / q, value() / q))
    infinite = p.have("infinity", Eq(zero(q), Ind(multiple(f(0)))), equally_whole(reading(x=q) / q, f(0) / q))
    finite = p.summed("add up the finite points", finite)
    p.calc("=", Sum(x, q + 1, Ind(x < n) * zero(x)), sum_cut(f=zero, d=n, e=q + 1))
    p.calc("≤", Sum(x, q + 1, zero(x)))
    p.calc("=", roots(), finite, infinite)
    p.calc("≤", r, few_roots(f))


CONGRUENT = Ind(Eq(residue(a), residue(b))) <= Ind(multiple(a - b))


@theorem("reed-solomon-prime", "Reed–Solomon codes exist modulo a prime")
@given(prime=prime(), points=POINTS)
@shows(Exists(W, code(POLYNOMIALS)))
def reed_solomon_prime(p: Proof) -> None:
    """Where two words agree, the difference of their polynomials has a zero."""
    with p.show("equal remainders", ForAll((a, b), Implies(And(whole(a), whole(b)), CONGRUENT))) as same:
        p.write(c, Floor(a / q) - Floor(b / q))
        p.have("the quotients", And(whole(Floor(a / q)), whole(Floor(b / q))), division(x=a), division(x=b))
        closed = p.have("their difference", whole(c), whole_closure(a=Floor(a / q), x=1, y=Floor(b / q)))
        divided = p.have("divide by q", Implies(Eq(residue(a), residue(b)), Eq((a - b) / q, c)))
        p.qed(closed, divided, equally_whole((a - b) / q, c))
    p.let(D, Lambda((j, l), digit()))
    p.exhibit({W: Lambda((j, x), residue(reading(D(j))))})
    digits = p.have("the digits are whole", All(j, POLYNOMIALS, integral(D(j))), digit_range)
    with p.show("so are the readings", All((j, x), (POLYNOMIALS, n), whole(reading(D(j))))) as readings:
        p.have("a value", whole(value(D(j))), whole_value(f=D(j)), digits(j))
        p.use("its part", whole_closure(a=0, x=Ind(x < q), y=value(D(j))))
        p.qed(whole_closure(a=Ind(x < q) * value(D(j)), x=Ind(x >= q), y=D(j, 0)), digits(j, 0))
    with p.show("the letters are below q", All((j, x), (POLYNOMIALS, n), Index(W(j, x), q))):
        p.qed(division(x=reading(D(j)))["remainder"], readings(j, x))
    with p.show("two words seldom agree", few(POLYNOMIALS)):
        p.let(f, D(i) - D(j))
        with p.show("the difference is whole", integral(f)):
            p.qed(whole_closure(a=D(i, l), x=1, y=D(j, l)), digits(i, l), digits(j, l))
        with p.suppose("and not 0 modulo q", vanishes(f)):
            p.have("or the words would be the same", Eq(i, j), digits_determine)
        agree, zero = Ind(Eq(W(i, x), W(j, x))), Ind(multiple(reading(f)))
        both = same(reading(D(i)), reading(D(j))), readings(i, x), readings(j, x)
        p.sum("an agreement is a zero", x, n, agree <= zero, *both)
        p.use("there are few zeros", few_zeros(f=f))
