"""A certificate that can be audited anywhere carries every lemma that it cites and that is not shipped."""

from collections.abc import Callable
from graphlib import CycleError, TopologicalSorter

from ..checker import audit
from ..checker.errors import Invalid
from ..checker.proof import CIRCLE
from ..checker.reading import Json, items, typed


def citations(certificate: Json) -> list[str]:
    """The hashes that its steps cite."""
    return [typed(row[1], str) for row in map(items, items(certificate["steps"])) if row[0] == "cite"]


def self_contained(certificate: Json, find: Callable[[str], Json]) -> Json:
    """The certificate in format 2, with the lemmas that `find` gives; as it is, if it needs none.

    It is checked as a stranger's audit would check it, with only the shipped statements to hand.
    """

    def unshipped(citing: Json) -> list[str]:
        return [d for d in citations(citing) if not audit.claim_id(d) and d not in audit.archive()]

    lemmas: dict[str, Json] = {}
    waiting = unshipped(certificate)
    while waiting:
        if (digest := waiting.pop()) not in lemmas:
            lemmas[digest] = find(digest)
            waiting += unshipped(lemmas[digest])
    if lemmas:
        try:  # each after those that it cites, so that the checker never recurses
            order = list(TopologicalSorter({d: unshipped(one) for d, one in lemmas.items()}).static_order())
        except CycleError:
            raise Invalid(CIRCLE) from None
        certificate = {**certificate, "format": 2, "lemmas": {digest: lemmas[digest] for digest in order}}
    audit.check(certificate)
    return certificate
