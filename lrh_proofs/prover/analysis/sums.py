"""What is known of the sums in a statement before any search: their signs, and the classical inequalities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product

from ...checker.normal import normal
from ...checker.terms import ONE, ZERO, Term, bind, instantiate, make
from ..formulas import negated, numbers_in
from ..tactics.context import below, given
from ..tactics.signs import natural, sign
from ..theories import lemma
from .case import Case, Found, Prover
from .polynomials import add, atoms, div, divided, factors, mul, nested, numerator, sub, times
from .termwise import INDEX, for_all_terms, instances, of_nonnegative_terms

MOST_PAIRS = 10  # of vectors


def sum_facts(prover: Prover, case: Case, formulas: Sequence[Term]) -> Iterator[Found]:
    """The formulas are as they were written, since a normal form hides the vectors in them."""
    terms = list(dict.fromkeys(t for f in formulas for t in numbers_in(f)))
    indices = list(dict.fromkeys(t.args[1] for t in terms if t.op == "app"))
    yield from (known for index in indices for known in instances(case, index))
    totals = [t for t in terms if t.op in ("sum", "dot", "norm", "cos")]
    for limit in dict.fromkeys(map(_range, totals)):
        if size := natural(case.context, limit):
            sums = Sums(prover, case, limit, size, [t for t in totals if _range(t) is limit])
            yield given(lemma("sum-count", n=limit), size)
            yield from sums.signs()
            yield from sums.cauchy_schwarz()
            yield from sums.jensen([t for t in terms if t.op in ("exp", "ln")])
            yield from sums.geometric()
            yield from sums.single_terms(indices)


def _range(total: Term) -> Term:
    return total.args[0 if total.op == "sum" else -1]


def _function(entry: Term) -> Term:
    return bind("lam", INDEX, entry)


@dataclass(frozen=True)
class Sums:
    """Those over one range. A term of a sum, or an entry of a vector, is written with INDEX."""

    prover: Prover
    case: Case
    limit: Term
    size: Found  # that the limit is natural
    written: list[Term]

    @property
    def bodies(self) -> list[Term]:
        found = (
            a
            for t in self.written
            for a in nested(normal(t))
            if a.op == "sum" and a.args[0] is normal(self.limit)
        )
        return [normal(instantiate(total.args[1], INDEX)) for total in dict.fromkeys(found)]

    @property
    def vectors(self) -> list[Term]:
        """Those in a length or an inner product, and the two halves of a sum's term."""
        found = []
        for t in self.written:
            if t.op != "sum":
                found += [normal(make("app", vector, INDEX)) for vector in t.args[:-1]]
                continue
            parts = [
                f
                for f, n in factors(normal(instantiate(t.args[1], INDEX)))[1]
                if INDEX in f.free
                for _ in range(n)
            ]
            found += [normal(mul(*half)) for half in (parts[len(parts) // 2 :], parts[: len(parts) // 2])]
        return list(dict.fromkeys(found))

    def _nonnegative(self, body: Term, depth: int) -> Found:
        return of_nonnegative_terms(self.prover, self.case, self.limit, body, depth)

    def signs(self) -> Iterator[Found]:
        for total in (t for t in self.written if t.op == "sum"):
            found = sign(self.case.context, total)
            yield found.proof if found else self._nonnegative(instantiate(total.args[1], INDEX), 0)
        for entry in self.vectors:
            yield given(lemma("sum-squares", f=_function(entry), n=self.limit), self.size)
            for side in (1, -1) if entry.op == "max" else ():  # |x|² = x²
                yield self._nonnegative(times(side, sub(mul(entry, entry), mul(*entry.args[:1] * 2))), 0)

    def cauchy_schwarz(self) -> Iterator[Found]:
        """For pairs of vectors, and for three sums whose terms have f² = g·h."""
        for u, v in islice(combinations(self.vectors, 2), MOST_PAIRS):
            yield given(lemma("cauchy-schwarz", u=_function(u), v=_function(v), d=self.limit), self.size)
        bodies = list(dict.fromkeys([ONE, *self.bodies]))
        has_signs = any(fact.op == "forall" for fact in self.case.facts)
        for f, (g, h) in product(bodies, combinations(bodies, 2)) if has_signs else ():
            if numerator(sub(mul(f, f), mul(g, h))) is ZERO:
                needs = make(
                    "and", below(ZERO, g, False), below(ZERO, h, False), below(mul(f, f), mul(g, h), False)
                )
                law = lemma(
                    "cauchy-schwarz-terms", f=_function(f), u=_function(g), v=_function(h), n=self.limit
                )
                yield given(law, self.size, for_all_terms(self.prover, self.case, self.limit, needs, 0))

    def jensen(self, centres: list[Term]) -> Iterator[Found]:
        """exp, ln and x·ln x against their tangents, at the arguments of exp and ln outside the sum."""
        for body, centre in product(self.bodies, centres):
            for atom in (a for a in atoms(body) if a.op == centre.op and INDEX in a.free):
                (x,), (a,), weight = atom.args, centre.args, divided(body, atom)[1]
                if atom.op == "exp":
                    yield self._nonnegative(mul(weight, sub(atom, mul(centre, add(ONE, sub(x, a))))), 1)
                elif weight is x:
                    for point, log in (a, centre), (div(ONE, a), negated(centre)):
                        yield self._nonnegative(add(mul(x, sub(atom, log)), sub(point, x)), 1)
                else:
                    yield self._nonnegative(mul(weight, sub(add(centre, div(x, a)), add(ONE, atom))), 1)

    def geometric(self) -> Iterator[Found]:
        for power in (atom for body in self.bodies for atom in atoms(body) if atom.op == "pow"):
            x, first = power.args[0], normal(sub(power.args[1], INDEX))
            if INDEX not in x.free | first.free:
                yield given(
                    lemma("geometric-sum", x=x, m=first, n=self.limit),
                    self.size,
                    natural(self.case.context, first),
                )

    def single_terms(self, indices: list[Term]) -> Iterator[Found]:
        """One term is at most the sum, if none is negative."""
        context = self.case.context
        for index, body in product(indices, self.bodies):
            if (inside := context.linear(below(index, self.limit, True))) and (
                whole := natural(context, index)
            ):
                signs = for_all_terms(self.prover, self.case, self.limit, below(ZERO, body, False), 0)
                yield given(
                    lemma("sum-term", f=_function(body), n=self.limit, t=index),
                    self.size,
                    whole,
                    inside,
                    signs,
                )
