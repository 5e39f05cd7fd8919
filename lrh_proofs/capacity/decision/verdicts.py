"""The question with all four numbers, and the fewest neurons for which it can be answered yes."""

import time
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from ...checker.audit import Json
from ...checker.errors import BadInput
from ...quantities import Quantity, deadline_after, tolerance, whole
from ...storage import require_free, save_certificate
from .. import atlas
from ..bounds import Bracket, Side, best_error, neurons
from ..bounds.quantities import readable

if TYPE_CHECKING:  # a verdict that the bounds give needs neither numpy nor SymPy
    from ...recovery.arrays import Array

MOST_FEATURES = 500  # that are searched
TIME_LIMIT = 30.0


@dataclass(frozen=True)
class Decision:
    m: int
    d: int
    k: int
    eps: Fraction
    neurons: Bracket  # on the fewest that hold these m features
    found: "Array | None" = field(default=None, compare=False)  # A = B, if the search gave the upper side
    remark: str = ""  # why an open question stayed so

    @property
    def verdict(self) -> Literal["possible", "impossible", "open"]:
        return (
            "possible"
            if self.d >= self.neurons.upper
            else "impossible"
            if self.d < self.neurons.lower
            else "open"
        )

    @property
    def by(self) -> Side | None:
        return {"possible": self.neurons.above, "impossible": self.neurons.below}.get(self.verdict)

    def __bool__(self) -> bool:
        if self.verdict == "open":
            raise BadInput("the question is open, so it is neither true nor false; look at .verdict")
        return self.verdict == "possible"

    def __repr__(self) -> str:
        m, d, k = map(readable, (self.m, self.d, self.k))
        holds = {"possible": "can", "impossible": "cannot", "open": "may or may not"}[self.verdict]
        lines = [
            f"{self.verdict}: d = {d} neurons {holds} hold m = {m} features, {k} at a time, "
            f"with error below {self.eps}."
        ]
        if self.by:
            return "\n".join([*lines, f"  by {self.by}"])
        lower, upper = (float(x) for x in best_error(self.m, self.d, self.k))
        lines += [
            f"  {self.remark}",
            f"  The best error of this shape is between {lower:.6g} and {upper:.6g}.",
        ]
        return "\n".join([*lines, f"The fewest neurons: {self.neurons!r}"])

    def matrices(self) -> tuple["Array", "Array"]:
        """A and B, d×m, whose error has been computed exactly. They are floats where floats are enough."""
        from .evidence import matrices

        if self.verdict != "possible":
            raise BadInput(f"there are no matrices to give: the question is {self.verdict}")
        return matrices(self.m, self.d, self.k, self.eps, self.found)

    def certificate(self) -> Json:
        """A proof of Achievable(d, m, k, ε) or of its negation, already checked."""
        from .evidence import certificate

        if self.by is None:
            raise BadInput("an open question has no certificate")
        return certificate(self.m, self.d, self.k, self.eps, self.by, self.verdict == "possible", self.found)

    def save(self, path: str | Path, force: bool = False) -> None:
        """Write the certificate, for `lrh audit`."""
        require_free([path], force=force)
        save_certificate(path, self.certificate(), force)


def ruled_out(question: Decision, d: int) -> Decision | None:
    """The same question, knowing that d neurons are too few, if one of the atlas's lemmas says so."""
    from ..atlas.certificates import obstruction

    if not (found := obstruction(question.m, d, question.eps / question.k)):
        return None
    side = Side(d + 1, found[0].id, f"{atlas.reason([found[0].id])} at d = {d}")
    return replace(question, neurons=replace(question.neurons, below=side))


def searched(
    question: Decision, d: int, tries: int | None, seed: int, deadline: float, progress: bool
) -> Decision:
    """The same question, knowing that d neurons are enough if the search finds matrices."""
    from ...recovery.progress import progress_bar
    from .search import attempts

    count = 0
    with progress_bar(progress, None, f"starts at d = {d}") as advance:
        for A in islice(attempts(question.m, d, question.eps / question.k, seed, deadline), tries):
            if A is not None:
                side = Side(d, "atlas-matrices-equal", "matrices that the search found, checked exactly")
                return replace(question, neurons=replace(question.neurons, above=side), found=A)
            advance(1)
            count += 1
    return replace(
        question,
        remark=f"The search found no matrices in {count:,} start{'s' * (count != 1)}, which proves nothing.",
    )


def decide(
    m: Quantity,
    d: Quantity,
    k: Quantity,
    eps: Quantity,
    time_limit: float = TIME_LIMIT,
    *,
    seed: int = 0,
    progress: bool = False,
) -> Decision:
    """Whether some d×m matrices read every k-sparse input with error below ε.

    If the bounds do not tell, it searches past the atlas for up to `time_limit` seconds.

    >>> decide(28, 7, 2, "1/2").verdict, decide(28, 7, 2, "0.51").verdict
    ('impossible', 'possible')
    """
    deadline, seed = deadline_after(time_limit), whole("the seed", seed, 0)
    question = Decision(
        whole("m", m, 1), whole("d", d, 0), whole("k", k, 1), tolerance(eps), neurons(m, k, eps)
    )
    if question.verdict != "open":
        return question
    if question.m > MOST_FEATURES:
        return replace(question, remark=f"The search takes m ≤ {MOST_FEATURES}.")
    if atlas.cell(question.m, question.d):
        return replace(
            question, remark="The best matrices of the atlas's long search fall short, which proves nothing."
        )
    if (impossible := ruled_out(question, question.d)) is not None:
        return impossible
    return searched(question, question.d, None, seed, deadline, progress)


def narrowed(
    m: Quantity,
    k: Quantity,
    eps: Quantity,
    time_limit: float = TIME_LIMIT,
    *,
    seed: int = 0,
    progress: bool = False,
) -> Decision:
    """The decision at the fewest neurons for which matrices are found in time, with its bracket."""
    deadline, seed, bracket = deadline_after(time_limit), whole("the seed", seed, 0), neurons(m, k, eps)
    best = Decision(whole("m", m, 1), int(bracket.upper), whole("k", k, 1), tolerance(eps), bracket)
    if best.m > MOST_FEATURES:
        raise BadInput(f"the search takes m ≤ {MOST_FEATURES}, not {readable(best.m)}")
    if bracket.lower == bracket.upper or atlas.cell(best.m, 1):
        return best
    while best.neurons.lower < best.d and (raised := ruled_out(best, int(best.neurons.lower))) is not None:
        best = raised
    # One start at each step of a bisection, and then all the time left on one neuron fewer.
    failed = int(best.neurons.lower) - 1
    while best.neurons.lower < best.d and time.monotonic() < deadline:
        hard = failed >= best.d - 1
        d = best.d - 1 if hard else (failed + best.d) // 2
        best = searched(best, d, None if hard else 1, seed, deadline, progress)
        if best.neurons.upper == d:
            best = replace(best, d=d)
        elif hard:
            break
        else:
            failed = d
    return best
