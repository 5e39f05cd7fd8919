"""The binary digits of a natural number."""

from ..algebra.prelude import *
from .sums import sum_split


def digits(n: Expression, start: Expression = 0) -> Expression:
    """The number whose n binary digits are the entries of z from `start` on."""
    return Sum(j, n, z(start + j) * Power(2, j))


parity = define(x, Floor(x) - 2 * Floor(x / 2))  # ⌊x⌋ mod 2.


@theorem("binary-range", "n binary digits make a natural number below 2ⁿ")
@given(size=Nat(n), digits=Binary(z, n))
@shows(And(Nat(digits(n)), digits(n) < Power(2, n)))
def binary_range(p: Proof) -> None:
    """The digit in place s adds a whole number, of at most 2ˢ."""
    with p.induction(
        "every length", s, Implies(s <= n, And(Nat(digits(s)), digits(s) < Power(2, s)))
    ) as every:
        p.have("the next digit", And(Nat(z(s)), z(s) <= 1), p["digits"](s))
        p.have("its value", And(Nat(digits(s) + z(s) * Power(2, s)), z(s) * Power(2, s) <= Power(2, s)))
        p.have("the longer number", Eq(digits(s + 1), digits(s) + z(s) * Power(2, s)))
    p.qed(every(n))


@theorem("binary-digit", "One number holds any number of binary digits")
@given(sizes=And(Nat(m), Index(i, m)), digits=Binary(z, m))
@shows(Eq(parity(digits(m) / Power(2, i)), z(i)))
def binary_digit(p: Proof) -> None:
    """After division by 2ⁱ the lower digits make a fraction, and the higher ones an even number."""
    term, rest, place = Lambda(j, z(j) * Power(2, j)), m - i - 1, Power(2, i)
    p.let(a, digits(i))
    p.let(b, digits(rest, i + 1))
    p.have("the number of higher digits", Nat(rest))
    shifted = p.sum("shift them", j, rest, Eq(term(i + 1 + j), 2 * place * z(i + 1 + j) * Power(2, j)))
    split = p.have(
        "three parts", Eq(digits(m), a + place * (z(i) + 2 * b)), shifted, sum_split(f=term, m=i + 1, n=rest)
    )
    low = p.have("the low part", And(a >= 0, a < place), binary_range(n=i))
    p.have("the high part", Nat(b), binary_range(z=Lambda(j, z(i + 1 + j)), n=rest))
    p.write(x, digits(m) / place)
    p.have("shift the point", And(x >= 2 * b + z(i), x < 2 * b + z(i) + 1), split, low)
    p.have("the digit", And(Nat(z(i)), z(i) <= 1), p["digits"](i))
    p.have("round both down", And(Eq(Floor(x), 2 * b + z(i)), Eq(Floor(x / 2), b)))
