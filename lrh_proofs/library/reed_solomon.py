"""Reed–Solomon codes modulo a prime. The digits of j are the coefficients of word j's polynomial."""

from ..algebra.prelude import *
from .polynomials import few_roots, integral, multiple, roots, value, vanishes, whole_value
from .primes import division, equally_whole, prime, residue, small_multiple, whole, whole_closure
from .sums import sum_cut

POLYNOMIALS = Power(q, r + 1)
POINTS = And(Nat(n, r), r < n, n <= q + 1)
BASE = {"base": And(Nat(q), q >= 1)}
agreements = define(
    (i, j, n),
    Sum(x, n, Ind(Eq(W(i, x), W(j, x)))),
    "agreements({i}, {j}, {n})",
    about="The number of the first n places at which words i and j have the same letter.",
)
few = define(m, All((i, j), m, Implies(Ne(i, j), agreements() <= r)))
code = define(
    m,
    And(All((j, x), (m, n), Index(W(j, x), q)), few(m)),
    "W is a code of {m} words",
    about="m words of n letters below q, of which any two agree in at most r places.",
)
digit = define(
    (j, l),
    Floor(j / Power(q, l)) - q * Floor(j / Power(q, l + 1)),
    "digit({j}, {l})",
    about="Digit l of j in base q.",
)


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
        small = p.have(
            "both are below q", And(Index(digit(i), q), Index(digit(j), q)), digit_range(j=i), digit_range
        )
        p.qed(p.use("their difference", small_multiple(y=digit(i) - digit(j)), small, p["digits"](l)))
    rest = Floor(i / Power(q, t)) - Floor(j / Power(q, t))
    start = p.have("no digit taken", And(Eq(Floor(i), i), Eq(Floor(j), j)))
    with p.induction(
        "digit by digit", t, Implies(t <= r + 1, Eq(i - j, Power(q, t) * rest)), base=[start]
    ) as every:
        shift = p.have("the same digit", Eq(rest, q * rest.subs(t, t + 1)), equal(t))
        p.calc("=", Power(q, t) * rest, every.hypothesis)
        p.calc("=", Power(q, t) * q * rest.subs(t, t + 1), shift)
    for number in i, j:
        share = p.have(f"{number} has r + 1 digits", And(0 <= number / POLYNOMIALS, number / POLYNOMIALS < 1))
        p.have(f"so nothing is left of {number}", Eq(Floor(number / POLYNOMIALS), 0), share)
    p.qed(every(r + 1))


reading = define(
    (f, x),
    Ind(x < q) * value(f, r, x) + Ind(x >= q) * at(f, 0),
    "reading({f}, {x})",
    about="The polynomial's value at x, or its leading coefficient at x = q, the point at infinity.",
)


@theorem("few-zeros", "A nonzero polynomial has at most r zeros among n points of the projective line")
@given(prime=prime(), points=POINTS, whole=integral(), nonzero=Not(vanishes()))
@shows(Sum(x, n, Ind(multiple(reading()))) <= r)
def few_zeros(p: Proof) -> None:
    """Further points can only add zeros, and the zeros among all q + 1 are the roots."""
    zero = Lambda(x, Ind(multiple(reading())))
    with p.show("the finite points", All(x, q, Eq(zero(x), Ind(multiple(value()))))) as finite:
        p.qed(
            p.have("the reading", Eq(reading() / q, value() / q)), equally_whole(reading() / q, value() / q)
        )
    with p.show("infinity", Eq(zero(q), Ind(multiple(f(0))))) as infinite:
        p.qed(
            p.have("the reading", Eq(reading(x=q) / q, f(0) / q)), equally_whole(reading(x=q) / q, f(0) / q)
        )
    p.calc("=", Sum(x, q + 1, Ind(x < n) * zero(x)), sum_cut(f=zero, d=n, e=q + 1))
    p.calc("≤", Sum(x, q + 1, zero(x)))
    p.calc("=", roots(), p.summed("add up the finite points", finite), infinite, start=Sum(x, q + 1, zero(x)))
    p.calc("≤", r, few_roots(f))


@theorem("reed-solomon-prime", "Reed–Solomon codes exist modulo a prime")
@given(prime=prime(), points=POINTS)
@shows(Exists(W, code(POLYNOMIALS)))
def reed_solomon_prime(p: Proof) -> None:
    """Where two words agree, the difference of their polynomials has a zero."""
    p.let(D, Lambda((j, l), digit()))
    p.exhibit({W: Lambda((j, x), residue(reading(D(j))))})
    with p.show("the digits are whole", All(j, POLYNOMIALS, integral(D(j)))) as digits:
        p.qed(digit_range)
    with p.show("so are the readings", All((j, x), (POLYNOMIALS, n), whole(reading(D(j))))) as readings:
        finite = p.have("a value", whole(value(D(j))), whole_value(f=D(j)), digits(j))
        for place, read in (x < q, value(D(j))), (x >= q, D(j, 0)):
            with p.case(place):
                p.qed(
                    p.have("the reading", Eq(reading(D(j)), read)),
                    finite,
                    digits(j, 0),
                    equally_whole(reading(D(j)), read),
                )
    with p.show("the letters are below q", All((j, x), (POLYNOMIALS, n), Index(W(j, x), q))):
        p.qed(division(x=reading(D(j)))["remainder"], readings(j, x))
    cancel = p.have("q cancels", ForAll((y, t), Implies(Eq(y, q * t), Eq(y / q, t))))
    with p.show("two words seldom agree", few(POLYNOMIALS)):
        p.let(f, D(i) - D(j))
        with p.show("the difference is whole", integral(f)):
            p.qed(whole_closure(a=D(i, l), x=1, y=D(j, l)), digits(i, l), digits(j, l))
        with p.suppose("and not 0 modulo q", vanishes(f)):
            p.have("or the words would be the same", Eq(i, j), digits_determine)
        with p.show(
            "an agreement is a zero", All(x, n, Ind(Eq(W(i, x), W(j, x))) <= Ind(multiple(reading(f))))
        ) as zeros:
            p.write(a, Floor(reading(D(i)) / q))
            p.write(b, Floor(reading(D(j)) / q))
            quotients = (division(x=reading(D(word)))["quotient"] for word in (i, j))
            p.have("the quotients", And(whole(a), whole(b)), *quotients, readings(i, x), readings(j, x))
            closed = p.have("their difference", whole(a - b), whole_closure(a=a, x=1, y=b))
            with p.case(Eq(W(i, x), W(j, x))):
                same = p.have("the remainders cancel", Eq(reading(f), q * (a - b)))
                divided = p.have("divide by q", Eq(reading(f) / q, a - b), same, cancel(reading(f), a - b))
                p.have("a zero", multiple(reading(f)), closed, divided, equally_whole(reading(f) / q, a - b))
            with p.otherwise():
                pass
        p.calc("≤", Sum(x, n, Ind(multiple(reading(f)))), zeros)
        p.calc("≤", r, few_zeros(f=f))
