"""Where things stand in the built book, from its root."""

from ..algebra.media import Word
from ..catalogue.results import RESULTS
from ..checker.language import THEORY

ROOT = "\ue000"  # in generated HTML, the way from the page to the book's root
CLAIMS = "audit/claims"
WORDS = f"{CLAIMS}/defined-words"


def rooted(html: str, page: str) -> str:
    return html.replace(ROOT, "../" * page.count("/"))


def step_anchor(number: str) -> str:
    return f"step-{number.replace('.', '-')}"


def address(id: str, step: str = "") -> str:
    return f"{CLAIMS}/{id}.html" + f"#{step_anchor(step)}" * bool(step)


def opening(id: str) -> str:
    """Where a result's chapter states it."""
    return f"{RESULTS[id].chapter}.html#{id.replace('.', '-')}"


def equation(number: int) -> str:
    return f"errata/equations.html#equation-{number}"


def erratum(number: str) -> str:
    return f"errata/errata.html#erratum-{number}"


def anchor(word: Word) -> str:
    """The name of the place of a definition, an axiom, a fact or a notion."""
    if isinstance(word, str):
        return f"{THEORY[word].kind}-{word.replace('_', '-').lower()}"
    module = str(word.home["__name__"]).split(".")[2:]
    return "-".join(["notion", *module, word.name]).replace("_", "-")


def defined(word: Word) -> str:
    return f"{'audit/trust' if isinstance(word, str) else WORDS}.html#{anchor(word)}"
