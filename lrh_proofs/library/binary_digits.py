"""The binary digits of a natural number."""

from ..algebra.prelude import *
from .sums import sum_split

digits = define(n, Sum(j, n, z(j) * Power(2, j)))  # The number whose n binary digits are z.
in_range = define(n, And(Nat(digits(n)), digits(n) < Power(2, n)))
parity = define(x, Floor(x) - 2 * Floor(x / 2))  # ⌊x⌋ mod 2.


@theorem("binary-range", "n binary digits make a natural number below 2ⁿ")
@given(size=Nat(n), digits=Binary(z, n))
@shows(in_range(n))
def binary_range(p: Proof) -> None:
    """The digit in place s adds a whole number, of at most 2ˢ."""
    with p.induction("every length", s, Implies(s <= n, in_range(s))):
        p.have("the next digit", And(Nat(z(s)), z(s) <= 1), p["digits"](s))
        p.have("the longer number", Eq(digits(s + 1), digits(s) + z(s) * Power(2, s)))


@theorem("binary-digit", "One number holds any number of binary digits")
@given(sizes=And(Nat(m), Index(i, m)), digits=Binary(z, m))
@shows(Eq(parity(digits(m) / Power(2, i)), z(i)))
def binary_digit(p: Proof) -> None:
    """After division by 2ⁱ the lower digits make a fraction, and the higher ones an even number."""
    term, rest, place = Lambda(j, z(j) * Power(2, j)), m - i - 1, Power(2, i)
    p.let({w: Lambda(j, z(i + 1 + j)), a: digits(i), b: digits(rest, z=w), x: digits(m) / place})
    low = p.have("the low part", And(a >= 0, a < place), binary_range(n=i))
    p.have("the high part", Nat(rest, b), binary_range(z=w, n=rest))
    p.have("the digit", And(Nat(z(i)), z(i) <= 1), p["digits"](i))
    p.sum("shift the high part", j, rest, Eq(term(i + 1 + j), 2 * place * w(j) * Power(2, j)))
    split = p.have("in all", Eq(digits(m), a + place * (z(i) + 2 * b)), sum_split(f=term, m=i + 1, n=rest))
    point = p.have("shift the point", And(x >= 2 * b + z(i), x < 2 * b + z(i) + 1), split, low)
    p.have("round both down", And(Eq(Floor(x), 2 * b + z(i)), Eq(Floor(x / 2), b)), point)
