"""Whole numbers, remainders, and Euclid's lemma."""

from ..algebra.prelude import *

whole = define(x, Or(Nat(x), Nat(-x)), "{x} ∈ ℤ", r"{x} \in \mathbb{{Z}}")


def equally_whole(left: Expression, right: Expression) -> Fact:
    """Of two equal numbers, both are whole or neither."""
    return congruent(x, whole(x), left, right)


no_divisor = define(q, All(a, h, Implies(a >= 2, Not(Nat(q / a)))))
# Evaluating this takes about 2√q steps.
prime = define(q, And(Nat(q), q >= 2, Some(h, q + 1, And(q < h**2, no_divisor(q)))), "{q} is prime")
residue = define(x, x - q * Floor(x / q), "({x} mod q)")


@theorem("whole-closure", "Whole numbers are closed under the ring's operations")
@given(whole=And(whole(a), whole(x), whole(y)))
@shows(And(whole(a + x * y), whole(a - x * y)))
def whole_closure(p: Proof) -> None:
    """Go through the signs. The difference of two natural numbers is natural in one order or the other."""
    closure = textbook("natural_closure")
    with p.show("differences", ForAll((m, n), Implies(Nat(m, n), whole(m - n)))) as difference:
        for low, high in (m, n), (n, m):
            with p.case(low <= high):
                p.have("take the smaller from the larger", Nat(high - low))
    with p.show("sums", ForAll((b, c), Implies(And(whole(b), whole(c)), whole(b + c)))) as total:
        p.qed(closure(m=b, n=c), closure(m=-b, n=-c), difference(b, -c), difference(c, -b))
    products = (closure(m=left, n=right) for left in (x, -x) for right in (y, -y))
    product = p.have("the product", whole(x * y), *products)
    p.qed(product, total(a, x * y), total(a, -x * y))


@theorem("small-multiple", "The only multiple of q that is smaller than q is 0")
@given(small=And(-q < y, y < q), multiple=whole(y / q))
@shows(Eq(y, 0))
def small_multiple(p: Proof) -> None:
    """There is no natural number between 0 and 1."""
    near = p.have("the quotient is small", And(q > 0, -1 < y / q, y / q < 1))
    gaps = (textbook("natural_gap")(m=0, n=side) for side in (y / q, -y / q))
    p.have("so it is 0", Eq(y / q, 0), near, *gaps)


@theorem("division", "Division with remainder")
@given(divisor=And(Nat(q), q >= 1), whole=whole(x))
@shows({"quotient": whole(Floor(x / q)), "remainder": Index(residue(), q)})
def division(p: Proof) -> None:
    """The floor of x/q is whole, and falls short of it by less than 1."""
    p.have("the quotient", whole(Floor(x / q)))
    p.have("the remainder's range", And(0 <= residue(), residue() < q))
    p.have("it is whole", whole(residue()), whole_closure(a=x, x=q, y=Floor(x / q)))


@theorem("trial-division", "A prime has no proper divisor")
@given(prime=prime(), proper=And(Index(b, q), b >= 2))
@shows(Not(Nat(q / b)))
def trial_division(p: Proof) -> None:
    """One of two factors would be at most the root."""
    p.obtain("past the root", [h], And(Index(h, q + 1), q < h**2, no_divisor()), p["prime"])
    p.suppose_not()
    p.write(c, q / b)
    p.have("the other factor", And(c > 1, Eq(b * c, q)))
    p.have("it is proper", c >= 2, textbook("natural_gap")(m=1, n=c))
    same = p.have("their product", Eq(q / c, b))
    divides = p.use("so it divides q too", congruent(x, Nat(x), q / c, b), same)
    untried = p.have("both are untried", And(b >= h, c >= h), p[no_divisor()](b), p[no_divisor()](c), divides)
    p.have("so their product is too large", b * c >= h**2, untried)


@theorem("euclid", "Euclid's lemma")
@given(prime=prime(), factor=And(Index(c, q), c >= 1), whole=whole(y), product=whole(c * y / q))
@shows(whole(y / q))
def euclid(p: Proof) -> None:
    """If q divides b·y with 1 < b < q, then it divides (q mod b)·y, and 0 < q mod b < b."""
    below = All(b, n, Implies(And(b >= 1, b < q, whole(b * y / q)), whole(y / q)))
    with p.induction("every factor", n, below) as every:
        with p.case(Eq(b, 1)):
            p.qed(p.have("the factor is 1", Eq(b * y / q, y / q)), equally_whole(b * y / q, y / q))
        with p.otherwise():
            p.write(x, Floor(q / b))
            rest = q - b * x
            p.have("divide q by b", And(whole(x), Index(rest, b)), division(x=q, q=b))
            proper = p.have("b does not divide q", Not(Nat(q / b)), trial_division)
            with p.suppose("so something remains", rest <= 0):
                p.qed(proper, p.have("the quotient is exact", Eq(q / b, x)), congruent(a, Nat(a), q / b, x))
            left = y - x * b * y / q
            same = p.have("the remainder's multiple", Eq(rest * y / q, left))
            closed = whole_closure(a=y, y=b * y / q), equally_whole(rest * y / q, left)
            smaller = p.have("q divides it", whole(rest * y / q), same, *closed)
            p.use("a smaller factor", every.hypothesis(rest), smaller)
    p.qed(every(q, c))
