"""A claim in HTML: its statement, its proof, and the pieces that open inside other proofs."""

from functools import cache
from html import escape

from ..algebra import narrative
from ..algebra.claims import Claim
from ..algebra.definitions import Notion
from ..algebra.media import Word, capital, listing, stopped
from ..algebra.names import Names
from ..algebra.step import Step
from ..algebra.wording import Speaker, meaning
from ..catalogue.equations import EQUATIONS
from ..catalogue.report import MEANINGS
from ..catalogue.results import ERRATA
from ..checker.audit import audit_file, claim_path, manifest, read
from ..checker.language import THEORY
from ..checker.printer import show, show_statement
from ..checker.proof import read_terms
from ..checker.reading import items, typed
from ..checker.terms import Term, make
from ..checker.verdict import Assumption, label
from .addresses import address, anchor, defined, step_anchor
from .coq import acceptance
from .markup import Html, badge, equation_link, folded, link, prose, tag, unbroken


def is_numbered(claim: Claim) -> bool:
    """Whether its equation numbers are the first paper's."""
    return ".concepts." not in claim.module


def faithful(text: str) -> str:
    return folded("As the checker prints it", tag("pre", escape(text)))


def statement(claim: Claim) -> str:
    """In the writer's notation, with all that it takes on trust, and the checker's own printing."""
    html, pin = Html(claim.id), manifest()[claim.id]
    said = "".join(tag("div", sentence, "says") for sentence in claim.said(html))
    how = link(badge(pin["status"]), "audit/status.html", title=MEANINGS[label(pin["status"], pin["facts"])])
    if pin["status"] == "refuted":  # beside what is refuted, and not beside the title, which is true
        said, how = said.replace("This statement is false:", f"This statement is {how}:", 1), ""
    facts = listing([html.cite("fact", name, name) for name in pin["facts"]])
    footing = f"{how} " + f"Textbook facts: {facts}. " * bool(facts)
    footing += link(escape(accepted), "audit/coq.html") if (accepted := acceptance(pin["hash"])) else ""
    assumed = audit_file(claim_path(claim.id)).assumed if pin["status"] in ("argued", "cited") else ()
    parts = [said, *map(_borrowed, sorted(assumed)), tag("div", footing, "says footing")]
    return unbroken(tag("div", "".join(parts) + faithful(show_statement(claim.statement)), "statement"))


@cache
def _assumptions() -> dict[str, Term]:
    found: dict[str, Term] = {}
    for id in (id for id, pin in manifest().items() if pin["status"] in ("argued", "cited")):
        certificate = read(claim_path(id))
        terms = read_terms(items(certificate["terms"]))
        rows = (row for row in map(items, items(certificate["steps"])) if row[0] == "borrow")
        found |= {(term := terms[typed(row[-1], int)]).digest: term for row in rows}
    return found


def _borrowed(assumption: Assumption) -> str:
    formula = _assumptions()[assumption.hash]
    said = stopped(Speaker([formula], Names(), Html(), sizes=True)(formula))
    source = f"<strong>Taken on trust</strong> ({assumption.kind}: {escape(assumption.source.rstrip('.'))})."
    text = tag("div", f"{source} For all values of its variables, {said}", "says")
    return tag("div", text + faithful(assumption.statement), "borrowed")


def idea(claim: Claim) -> str:
    return tag("p", prose(claim.about, is_numbered(claim)), "idea") if claim.about else ""


def proof(claim: Claim, anchors: bool = False) -> str:
    """With `anchors`, each step has an address on this page."""
    html = Html(claim.id)

    def reasons(step: Step, text: str) -> str:
        quiet = narrative.routine(step, html)
        more = tag(
            "button",
            "…",
            "more",
            type="button",
            title="The routine reasons",
            aria_label="The routine reasons",
        )
        return text + f" {more}{tag('span', quiet, 'routine', hidden='')}" * bool(quiet)

    def steps(block: Step) -> str:
        end = tag("span", "∎", "number") + tag(
            "div", reasons(block, narrative.justification(block, html)), "says why"
        )
        return tag(
            "ol", "".join(map(item, block.children)) + tag("li", tag("div", end, "line"), "end"), "steps"
        )

    def item(step: Step) -> str:
        numbers = tag("span", " ".join(map(equation_link, step.equations)), "numbers") * bool(step.equations)
        text = numbers + tag("div", narrative.headed(step, html), "sentence")
        if not step.children and (why := narrative.why(step, html)):
            text += tag("div", reasons(step, why), "why")
        text += "".join(
            map(_erratum, dict.fromkeys(n for eq in step.equations for n in EQUATIONS[eq].errata))
        )
        line = tag(
            "div",
            link(step.number, address(claim.id, step.number), "number") + tag("div", text, "says"),
            "line",
        )
        below = (
            tag("details", tag("summary", "Proof") + steps(step), "subproof", open="")
            if step.children
            else ""
        )
        place = {"id": step_anchor(step.number)} if anchors else {}
        return tag("li", line + below, data_of=claim.id, data_number=step.number, **place)

    given = claim.as_written[0]
    say = Speaker(list(given.values()), claim.names, html, sizes=True)
    hypotheses = "".join(
        tag("template", f"{html.name(name)}: {say(formula)}", data_of=claim.id, data_name=name)
        for name, formula in given.items()
    )
    worked = "".join(tag("div", sentence, "says") for sentence in narrative.worked(claim.steps.root, html))
    worked = tag("div", f"<strong>By hand.</strong>{worked}", "worked") * bool(worked)
    return unbroken(tag("div", hypotheses + steps(claim.steps.root) + worked, "proof", data_claim=claim.id))


def _erratum(number: str) -> str:
    erratum, name = ERRATA[number], f"erratum-{number}"
    opens = link(f"Erratum {number}", address(name), data_opens=name)
    return tag("div", f"{opens}, on {prose(f'{erratum.where}: {erratum.fault}')}.", "note")


def lemma(claim: Claim, with_proof: str = "") -> str:
    """What opens in place of a citation, or stands in a chapter."""
    title = link(escape(claim.title), address(claim.id)) + " " + tag("code", claim.id)
    opens = link("Open the proof", address(claim.id), "button", data_opens=claim.id, data_only="proof")
    rest = tag("div", idea(claim) + with_proof, "argument") if with_proof else tag("div", opens, "says")
    return tag("div", tag("div", title, "title") + statement(claim) + rest, "claim")


def equation_step(claim: Claim, number: int) -> str:
    """What the claim shows in place of one of the paper's equations."""
    html = Html(claim.id)
    if number in claim.equations:
        shows = claim.as_written[1]
        return unbroken(Speaker([shows], claim.names, html)(shows))
    step = claim.steps[f"({number})"]
    is_link = step.kind == "link"
    return unbroken(
        Speaker([step.written], step.names, html)(step.written) if is_link else narrative.sentence(step, html)
    )


def definition(word: Word, names: Names) -> str:
    """What a defined word means, or what an axiom or a fact says."""
    html = Html()
    if isinstance(word, Notion):
        (named, body), note, exact = meaning(word, names, html), word.about, show(word.meaning)
    elif (entry := THEORY[word]).kind == "definition":
        (named, body), note = meaning(word, names, html), entry.note
        exact = f"{show(make(word, *entry.parameters))}  means  {show(entry.body)}"
    else:
        name = link(f"The {entry.kind} {word}", defined(word))
        said = stopped(capital(Speaker([entry.body], names, html, sizes=True)(entry.body)))
        text = tag("div", f"{name}. {prose(entry.note)}", "says") + tag("div", said, "says")
        return unbroken(text + faithful(show(entry.body)))
    plain = named.replace(f' data-opens="{anchor(word)}"', "")
    text = tag("div", stopped(f"“{plain}” means {body}"), "says")
    return unbroken(text + tag("div", prose(note), "says why") * bool(note) + faithful(exact))
