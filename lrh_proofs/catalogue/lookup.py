"""Finds claims by id, or by either numbering of the paper."""

import difflib
import pkgutil
import re
from contextlib import suppress
from importlib import import_module

from ..algebra.claims import CLAIMS, Claim
from ..checker.audit import manifest
from ..checker.errors import BadInput
from .results import RESULTS

PACKAGES = ("lrh_proofs.library", "lrh_proofs.paper")  # where the shipped claims are proved
ABBREVIATIONS = {"theorem": "thm", "proposition": "prop", "corollary": "cor", "lem": "lemma", "e": "erratum"}


def all_claims() -> list[Claim]:
    for package in PACKAGES:
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            import_module(module.name)
    return [c for c in CLAIMS.values() if c.module.startswith(PACKAGES)]


def _spelled(name: str) -> str:
    """ "Proposition 4.1", "prop 4.1" and "Prop. 4.1" all become "prop-4.1"."""
    name = name.strip().lower()
    if numbered := re.fullmatch(r"([a-z]*?)[-. _]*((?:a\.)?\d+(?:\.\d+)?)", name):
        return f"{ABBREVIATIONS.get(numbered[1], numbered[1])}-{numbered[2]}".lstrip("-")
    return name


def resolve(name: str) -> str:
    """The id for a name as a reader might type it. The two numberings have no number in common."""
    aliases = {_spelled(result.arxiv): id for id, result in RESULTS.items()} | {id: id for id in RESULTS}
    aliases |= {alias.partition("-")[2]: id for alias, id in aliases.items()}
    return name if name in manifest() else aliases.get(_spelled(name), _spelled(name))


def claim(name: str) -> Claim:
    """The claim with this id, or this number in the manuscript or on arXiv.

    >>> claim("Proposition 11").id
    'prop-4.3'
    """
    id = resolve(name)
    if id in manifest():
        with suppress(ModuleNotFoundError):  # the claim has moved since it was pinned
            import_module(manifest()[id]["module"])
    if id not in CLAIMS:
        known = [c.id for c in all_claims()]
        if (id := name if name in known else id) not in known:
            near = ", ".join(difflib.get_close_matches(id, known))
            raise BadInput(
                f"there is no claim {name!r}; "
                + (f"the nearest are {near}" if near else "`lrh check` lists them")
            )
    return CLAIMS[id]
