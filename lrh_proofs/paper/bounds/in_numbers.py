"""The brackets that the README and the book's first page quote, as `lrh bounds --certificate` states them."""

from ...algebra.prelude import *
from ..lower.short_route import rank_lower_bound
from ..upper.codes import prime_code
from .brackets import neurons_at_least
from .evaluable import chebyshev_lower_bound, levenshtein_lower_bound

ACTIVE, ERROR = 10, Rational(1, 4)


def neurons_for(digits: int, lower: int, obstruction: Fact, upper: int, code: Fact) -> Claim:
    count = 10**digits
    task = {"m": count, "k": ACTIVE, "eps": ERROR}
    needed = ForAll(d, Implies(And(Nat(d), Achievable(d, count, ACTIVE, ERROR)), d >= lower))
    enough = Achievable(upper, count, ACTIVE, ERROR)
    title = f"{count:,} features, ten at a time, to within 1/4, take from {lower:,} to {upper:,} neurons"

    @theorem(f"neurons-for-1e{digits}", title, shows=And(needed, enough))
    def proof(p: Proof) -> None:
        """Put the numbers into a rank bound and into a polynomial code, and compute."""
        fewer = Achievable(lower - 1, count, ACTIVE, ERROR)
        p.have("one fewer fails", Not(fewer), obstruction(d=lower - 1, **task))
        p.have("so does any fewer", needed, neurons_at_least(L=lower, **task))
        p.have("a code", enough, code(d=upper, **task))

    return proof


neurons_for(4, 1321, rank_lower_bound(t=1), 1641, prime_code(q=41, n=41, r=2))
neurons_for(6, 1519, rank_lower_bound(t=1), 3661, prime_code(q=61, n=61, r=3))
neurons_for(9, 4281, levenshtein_lower_bound(b=Rational(1, 3042)), 6643, prime_code(q=83, n=81, r=4))
RHO = Rational("0.01282263")
neurons_for(12, 6835, chebyshev_lower_bound(t=3, rho=RHO), 10101, prime_code(q=101, n=101, r=5))
