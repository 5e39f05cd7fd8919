"""Where things stand in the built book."""

import re

from ..checker.audit import manifest
from ..checker.language import THEORY

PACKAGE = re.compile(r"^lrh_proofs\.(paper\.)?")


def page_of(module: str) -> str:
    """The generated page that lists a module's claims."""
    return PACKAGE.sub("", module).replace(".", "-").replace("_", "-")


def address(id: str) -> str:
    """Where a claim stands, from the book's root."""
    return f"audit/claims/{page_of(manifest()[id]['module'])}.html#claim-{id.replace('.', '-')}"


def anchor(name: str) -> str:
    """Where a definition or a fact stands on the page on trust."""
    return f"{THEORY[name].kind}-{name.replace('_', '-').lower()}"
