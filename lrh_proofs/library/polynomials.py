"""Polynomials modulo a prime: one of degree r has at most r roots, the point at infinity included."""

from ..algebra.prelude import *
from .primes import equally_whole, euclid, prime, whole, whole_closure

# Its coefficients, from the leading one down, are f₀, …, fᵣ.
value = define((f, r, x), Sum(l, r + 1, at(f, l) * Power(x, r - l)), "poly({f}, {r})({x})")
multiple = define(y, whole(y / q))
integral = define(f, ForAll(l, Implies(Nat(l), whole(at(f, l)))), "{f} has whole entries")
vanishes = define((f, r), All(l, r + 1, multiple(at(f, l))), "q divides {f} up to entry {r}")
ROOTS = Sum(x, q, Ind(multiple(value(f, r)))) + Ind(multiple(at(f, 0)))
roots = define((f, r), ROOTS, "roots({f}, {r})", about="The last term counts the point at infinity.")


def constant(f: Expression, scale: Expression) -> Fact:
    """A polynomial of degree 0 is its coefficient."""
    return equally_whole(value(f, 0) * scale, at(f, 0) * scale)


@theorem("horner", "Horner's rule")
@given(degree=Nat(r))
@shows({"start": Eq(value(r=0), f(0)), "step": Eq(value(r=r + 1), x * value() + f(r + 1))})
def horner(p: Proof) -> None:
    """Every term but the last has a factor x."""
    raised = Eq(f(l) * Power(x, r + 1 - l), x * f(l) * Power(x, r - l))
    p.sum("the earlier terms", l, r + 1, raised, textbook("power_step")(n=r - l))
    p.qed(textbook("sum_step")(f=Lambda(l, f(l) * Power(x, r + 1 - l)), n=r + 1))


@theorem("whole-value", "A polynomial with whole coefficients has whole values")
@given(degree=Nat(r), coefficients=integral(), point=whole(x))
@shows(whole(value()))
def whole_value(p: Proof) -> None:
    """Horner's rule only adds and multiplies."""
    first = p.have("degree 0", whole(value(r=0)), p["coefficients"](0), constant(f, 1))
    with p.induction("every degree", s, whole(value(r=s)), base=[first]):
        following, closed = x * value(r=s) + f(s + 1), whole_closure(a=f(s + 1), y=value(r=s))
        p.have("the next step", whole(following), closed, p["coefficients"](s + 1))
        p.qed(horner(r=s)["step"], equally_whole(value(r=s + 1), following))


QUOTIENT = {g: Lambda(t, value(f, t, a))}


@theorem("synthetic-division", "Division by x − a")
@given(degree=Nat(r))
@shows(Eq(value(f, r + 1), (x - a) * value(g) + value(f, r + 1, a)), where=QUOTIENT)
def synthetic_division(p: Proof) -> None:
    """The steps of Horner's rule at a are the coefficients of the quotient."""
    divided = Eq(value(f, s + 1), (x - a) * value(g, s) + g(s + 1))
    with p.induction("every degree", s, divided) as every:
        p.calc("=", x * value(f, s + 1) + f(s + 2), horner(r=s + 1)["step"])
        p.calc("=", x * ((x - a) * value(g, s) + g(s + 1)) + f(s + 2), every.hypothesis)
        p.calc("=", (x - a) * (x * value(g, s) + g(s + 1)) + g(s + 2), horner(r=s + 1, x=a)["step"])
        p.calc("=", (x - a) * value(g, s + 1) + g(s + 2), horner(f=g, r=s)["step"])


@theorem("quotient-nonzero", "If the quotient and the remainder vanish modulo q, so does the polynomial")
@given(degree=Nat(r), point=whole(a), quotient=vanishes(g), remainder=multiple(value(f, r + 1, a)))
@shows(vanishes(f, r + 1), where=QUOTIENT)
def quotient_nonzero(p: Proof) -> None:
    """Undo Horner's rule: each coefficient is one step less a times the step before."""
    with p.show("every step", vanishes(g, r + 1)) as steps:
        with p.case(Eq(l, r + 1)):
            p.qed(congruent(t, multiple(g(t)), l, r + 1))
        with p.otherwise():
            p.qed(p["quotient"](l))
    p.fix(n)
    with p.case(Eq(n, 0)):
        lead = p.have("the leading coefficient", Eq(f(n) / q, g(0) / q))
        p.use("it is the first step", equally_whole(g(0) / q, f(n) / q), lead, steps(0))
    with p.otherwise():
        undone, closed = g(n) / q - a * g(n - 1) / q, whole_closure(a=g(n) / q, x=a, y=g(n - 1) / q)
        same = p.have("undo a step", Eq(f(n) / q, undone), horner(r=n - 1, x=a)["step"])
        p.have("both parts are multiples", whole(undone), closed, steps(n), steps(n - 1))
        p.qed(same, equally_whole(f(n) / q, undone))


@theorem("other-roots", "Any other root is a root of the quotient")
@given(prime=prime(), polynomial=And(Nat(r), integral()), points=And(Index(a, q), Index(x, q), Ne(x, a)))
@given(roots=And(multiple(value(f, r + 1, a)), multiple(value(f, r + 1))))
@shows(multiple(value(g)), where=QUOTIENT)
def other_roots(p: Proof) -> None:
    """q divides (x − a) times the quotient's value, and x − a is too small to be a multiple of q."""
    coefficients = p.have("the quotient's coefficients", integral(g), whole_value(r=l, x=a))
    p.write(y, value(g))
    p.have("its value", whole(y), whole_value(f=g), coefficients)
    at_x, at_a = value(f, r + 1) / q, value(f, r + 1, a) / q
    closed = p.have("subtract the two values", whole(at_x - at_a), whole_closure(a=at_x, x=1, y=at_a))
    same = p.have("divide by x − a", Eq(at_x - at_a, (x - a) * y / q), synthetic_division)
    p.have("q divides it", multiple((x - a) * y), closed, same, equally_whole(at_x - at_a, (x - a) * y / q))
    for low, high in (a, x), (x, a):
        with p.case(low < high):
            p.qed(euclid(c=high - low, y=y))


FEW = ForAll(f, Implies(And(integral(), Not(vanishes())), roots() <= r))


@theorem("few-roots", "A polynomial of degree r has at most r roots modulo a prime")
@given(prime=prime(), degree=Nat(r))
@shows(FEW)
def few_roots(p: Proof) -> None:
    """Divide out one root. The quotient has all the others, and the same leading coefficient."""
    with p.show("a constant", FEW.subs(r, 0)) as first:
        lead = p.have("it is no multiple", Not(multiple(f(0))))
        p.sum("so it has no root", x, q, Ind(multiple(value(f, 0))) <= 0, lead, constant(f, 1 / q))
    with p.induction("every degree", s, FEW.subs(r, s), base=[first]) as every:
        root = multiple(value(f, s + 1))
        with p.case(Some(x, q, root), "it has a root"):
            p.obtain("one root", [a], p[Some(x, q, root)])
            p.let(g, QUOTIENT[g])
            coefficients = p.have("the quotient is whole", integral(g), whole_value(r=l, x=a))
            with p.suppose("and does not vanish", vanishes(g, s)) as nonzero:
                p.have("or the polynomial would", vanishes(f, s + 1), quotient_nonzero(r=s))
            p.have("it has few roots", roots(g, s) <= s, every.hypothesis(g), coefficients, nonzero)
            each = Ind(root) <= Ind(Eq(x, a)) + Ind(multiple(value(g, s)))
            with p.show("every other root is one of them", All(x, q, each)) as others:
                with p.case(And(root, Ne(x, a))):
                    p.have("a root of the quotient", multiple(value(g, s)), other_roots(r=s))
                with p.otherwise():
                    pass
            total = p.summed("count them", others)
            p.calc("≤", 1 + Sum(x, q, Ind(multiple(value(g, s)))) + Ind(multiple(f(0))), total)
            p.calc("=", 1 + roots(g, s), equally_whole(g(0) / q, f(0) / q), why="the same at infinity")
        with p.otherwise("it has none"):
            with p.show("only infinity is left", All(x, q, Ind(root) <= 0)) as none:
                p.suppose_not()
                p.have("x would be a root", Some(t, q, root.subs(x, t)), witness=[x])
            p.summed("count them", none)
