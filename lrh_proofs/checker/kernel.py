"""The rules of inference. Each returns a sequent that is true if those it was given are.

A sequent says: for all values of the free variables, if the hypotheses hold then so does the formula.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .errors import Invalid, require
from .evaluate import evaluate
from .language import THEORY
from .limits import spend
from .normal import Polynomial, conjuncts, constant, minus, negation, normal, plus, polynomial, times
from .printer import show_assumption
from .terms import FORMULA, ONE, ZERO, Term, bind, bound, instantiate, make, replace
from .verdict import Assumption

# A line of arithmetic: the square of a term, the product of two earlier lines, or a weighted sum of some.
Line = (
    tuple[Literal["square"], Term]
    | tuple[Literal["times"], int, int]
    | tuple[Literal["plus"], Sequence[tuple[Term, int]]]
)
Clause = list[Term]  # options, of which at least one holds


@dataclass(frozen=True)
class Sequent:
    formula: Term
    hypotheses: frozenset[Term] = frozenset()
    rests_on: frozenset[str | Assumption | Term] = frozenset()  # facts by name; cited statements as terms

    def __post_init__(self) -> None:
        spend(100 + 10 * len(self.hypotheses) + 10 * len(self.rests_on))
        require(self.formula.sort == FORMULA, "expected a formula, found a term")


def implies(premise: Term, conclusion: Term) -> Term:
    return make("implies", premise, conclusion)


def assume(formula: Term) -> Sequent:
    return Sequent(formula, frozenset([formula]))


def discharge(known: Sequent, hypothesis: Term) -> Sequent:
    return Sequent(implies(hypothesis, known.formula), known.hypotheses - {hypothesis}, known.rests_on)


def axiom(name: str) -> Sequent:
    require(name in THEORY and THEORY[name].kind != "definition", f"there is no axiom or fact {name[:40]!a}")
    return Sequent(THEORY[name].body, rests_on=frozenset([name] if THEORY[name].kind == "fact" else []))


def borrow(kind: str, source: str, formula: Term) -> Sequent:
    """Take a formula on trust, for all values of its free variables. The status will say so."""
    require(kind in ("argued", "cited"), "an assumption is either 'argued' or 'cited'")
    require(source.isprintable() and len(source) <= 300, "a source must be one short printable line")
    assumption = Assumption(kind, source, show_assumption(formula), formula.digest)
    return Sequent(formula, rests_on=frozenset([assumption]))


def substitute(known: Sequent, variables: Sequence[Term], values: Sequence[Term]) -> Sequent:
    require([v.sort for v in variables] == [t.sort for t in values], "a value has the wrong sort")
    _require_arbitrary(variables, known.hypotheses)
    formula = replace(known.formula, dict(zip(variables, values, strict=True)))
    return Sequent(formula, known.hypotheses, known.rests_on)


def _require_arbitrary(variables: Sequence[Term], formulas: frozenset[Term]) -> None:
    spend(len(variables) * (10 + len(formulas)))
    for v in variables:
        require(v.op == "var", "expected a variable")
        require(all(v not in f.free for f in formulas), f"{v.name} is not arbitrary: it occurs elsewhere")


def instance(universal: Term, value: Term) -> Term:
    quantified = normal(universal)
    require(quantified.op == "forall", "expected a universal formula")
    require(quantified.over == value.sort, "a value has the wrong sort")
    return instantiate(quantified.args[0], value)


def specialise(universal: Term, value: Term) -> Sequent:
    """(∀x φ) → φ(value)."""
    return Sequent(implies(universal, instance(universal, value)))


def witness(known: Sequent, universal: Term, name: Term) -> Sequent:
    """Drop the hypothesis φ(c) → ∀x φ. Some c satisfies it: a counterexample to ∀x φ, if there is one."""
    hypothesis = normal(implies(instance(universal, name), universal))
    spend(3 * len(known.hypotheses))
    others = frozenset(h for h in known.hypotheses if normal(h) is not hypothesis)
    _require_arbitrary([name], others | {known.formula, universal})
    return Sequent(known.formula, others, known.rests_on)


def induction(formula: Term, n: Term) -> Sequent:
    """φ(0) and ∀n (n natural and φ(n) → φ(n + 1)) give φ(n) for natural n."""
    require(n.op == "var" and n.sort == 0, "induction needs a real variable")
    natural, following = make("nat", n), replace(formula, {n: make("add", n, ONE)})
    step = bind("forall", n, implies(make("and", natural, formula), following))
    return Sequent(implies(make("and", replace(formula, {n: ZERO}), step, natural), formula))


def choice(formula: Term) -> Sequent:
    """(∀i < n ∃x φ(i, x)) → ∃f ∀i < n φ(i, f(i))."""
    require(formula.op == "all" and formula.args[1].op == "exists", "expected ∀i < n ∃x φ")
    limit, exists = formula.args
    name, sort = exists.name, exists.over
    # Under the new binders i is still variable 0, and f is variable 1.
    chosen = instantiate(exists.args[0], bound(0), make("app", bound(1, sort + 1), bound(0)))
    each = make("all", limit, chosen, data=formula.data)
    return Sequent(implies(formula, make("exists", each, data=(name, sort + 1))))


def indicator(formula: Term) -> Sequent:
    """[φ] is 1 if φ holds and 0 if not."""
    one, zero = (make("eq", make("ind", formula), value) for value in (ONE, ZERO))
    return Sequent(make("and", implies(formula, one), implies(make("not", formula), zero)))


def compute(formula: Term) -> Sequent:
    require(evaluate(formula) is True, "the formula evaluates to false")
    return Sequent(formula)


def logic(goal: Term, premises: Sequence[Sequent]) -> Sequent:
    """The goal follows from the premises by propositional logic, on normal forms."""
    formulas = [normal(make("not", goal)), *(normal(p.formula) for p in premises)]
    require(_contradictory(formulas), "the formula does not follow from its premises by propositional logic")
    spend(sum(len(p.hypotheses) + len(p.rests_on) for p in premises))
    hypotheses = frozenset().union(*(p.hypotheses for p in premises))
    return Sequent(goal, hypotheses, frozenset().union(*(p.rests_on for p in premises)))


def _contradictory(formulas: list[Term]) -> bool:
    """Whether no assignment of truth values makes all these formulas true. This is DPLL, on normal forms.

    A normal form is built by `and` and `not` from letters, so each formula is one of three things:
    a letter or its negation; a conjunction, which gives its parts; or a negated conjunction, which is the
    clause of its parts' negations.

    A case is what is still to be taken as true, what has been, and the clauses that are still open. At every
    moment, an assignment that satisfies the formulas satisfies some case on the stack. A case leaves only
    when it is contradictory, or for the two cases in which some option holds and fails. So an empty stack
    shows that there is no such assignment. An answer of False only rejects a step, and needs no argument.
    """
    cases: list[tuple[list[Term], set[Term], list[Clause]]] = [(formulas, set(), [])]
    while cases:
        new, true, clauses = cases.pop()
        remaining = _propagate(new, true, clauses)
        if remaining is None:
            continue
        if not remaining:  # nothing is left to refute
            return False
        option = min(remaining, key=len)[0]
        spend(10 * len(true))
        without = [[f for f in clause if f is not option] for clause in remaining]
        cases += [([negation(option)], set(true), without), ([option], true, remaining)]
    return True


def _propagate(new: list[Term], true: set[Term], clauses: list[Clause]) -> list[Clause] | None:
    """Add to `true` the new formulas and what they force. Gives the open clauses; None on a conflict."""
    while new:
        while new:
            spend(12)
            formula = new.pop()
            if negation(formula) in true:
                return None
            if formula not in true:
                true.add(formula)
                if formula.op == "and":
                    new += formula.args
                elif formula.op == "not" and formula.args[0].op == "and":
                    clauses.append([negation(part) for part in conjuncts(formula.args[0])])
        spend(10 + 10 * len(clauses))
        # A clause is met if all parts of one option are true. An option is out if one of its parts is false.
        unmet = (c for c in clauses if not any(true.issuperset(conjuncts(f)) for f in c))
        clauses = [[f for f in c if true.isdisjoint(map(negation, conjuncts(f)))] for c in unmet]
        if [] in clauses:
            return None
        new = [clause[0] for clause in clauses if len(clause) == 1]  # a last option must hold
    return clauses


def arithmetic(literals: Sequence[Term], lines: Sequence[Line]) -> Sequent:
    """The literals cannot all hold, since the lines derive a false relation between numbers from them.

    The literals, and then the lines, each say 0 = p, 0 ≤ p or 0 < p of a polynomial p.
    """
    require(all(f.op in ("eq", "le", "lt") for f in literals), "a literal is not =, ≤ or <")
    known = [(f.op, minus(polynomial(f.args[1]), polynomial(f.args[0]))) for f in literals]
    for line in lines:
        known.append(_line(line, known))
    relation, p = known[-1]
    c = constant(p)
    false = c is not None and {"eq": c != 0, "le": c < 0, "lt": c <= 0}[relation]
    require(false, "the arithmetic does not end in a contradiction")
    return Sequent(make("not", make("and", *literals)))


def _line(line: Line, known: list[tuple[str, Polynomial]]) -> tuple[str, Polynomial]:
    match line:
        case ("square", term):
            return "le", times(polynomial(term), polynomial(term))
        case ("times", i, j):
            relations = {known[i][0], known[j][0]}
            relation = "eq" if "eq" in relations else "le" if "le" in relations else "lt"
            return relation, times(known[i][1], known[j][1])
        case ("plus", summands):
            for weight, i in summands:
                positive = (constant(polynomial(weight)) or 0) > 0
                require(positive or known[i][0] == "eq", "an inequality's weight is not a positive number")
            relations = {known[i][0] for _, i in summands}
            relation = "lt" if "lt" in relations else "le" if "le" in relations else "eq"
            return relation, plus(*(times(polynomial(weight), known[i][1]) for weight, i in summands))
    raise Invalid("a line is not a square, a product or a sum")
