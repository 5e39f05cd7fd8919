"""One certificate as one Coq file: its terms and steps as data, the check, and the theorem to be read."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from textwrap import indent

from ..checker.errors import Invalid, printable, require, within_part
from ..checker.reading import Json, items, typed
from .readable import arranged, free_variables, proposition
from .trees import Tree, listed, position, read_rows, row_data, tree_at, tree_data

# Rule of the format: its name in Rules.v, and which of its arguments are lists of positions.
RULES = {
    "assume": ("assume", [False]),
    "discharge": ("discharge", [False, False]),
    "logic": ("logic", [False, True]),
    "specialise": ("specialise", [False, False]),
    "witness": ("witness", [False, False, False]),
    "substitute": ("substitute", [False, True, True]),
    "induction": ("induction", [False, False]),
    "choice": ("choice", [False]),
    "indicator": ("indicates", [False]),
    "compute": ("compute", [False]),
}
LINES = {
    "square": ("square", [False]),
    "times": ("product_of", [False, False]),
    "plus": ("combination", [True, True]),
}


@dataclass(frozen=True)
class Hypothesis:
    """Something that a theorem rests on, and that Coq does not prove."""

    source: str
    constant: str  # its name in Coq
    text: str  # as the theorem shows it


VOLUME = Hypothesis("the textbook fact packing_volume", "packing_volume", "packing_volume")


@dataclass
class Theorem:
    name: str  # of the theorem, and of its file
    origin: str
    digest: str = ""
    statement: str = ""
    hypotheses: dict[str, Hypothesis] = field(default_factory=dict)  # by the hash of each
    needs: dict[str, "Theorem"] = field(default_factory=dict)  # by name
    code: str = ""  # what its file holds between the imports and the theorem
    proof: str = "exact_no_check Certificate.readable."  # Qed has the kernel check it
    result: str = ""  # its statement's name in Statements.v, if it has one
    fault: str = ""  # why it cannot be written in Coq

    def file(self, print_axioms: bool) -> str:
        statement = f"LRH.Statements.{self.result}" if self.result else self.statement
        return "\n".join(
            [
                f"{comment(f'From {self.origin}. The theorem is at the end.')}\n",
                "From LRH Require Import Vocabulary.",
                "From LRH Require Readable.",
                *(f"Require Proofs.{name}." for name in self.needs),
                f"\n{self.code}\n",
                f"Theorem {self.name} :\n{indent(statement, '  ')}.",
                f"Proof. {self.proof} Qed.\n",
                *[f"Print Assumptions {self.name}.\n"] * print_axioms,
            ]
        )


def comment(text: str) -> str:
    """A stranger's text must not close the comment, or open a string in it."""
    return "(* " + printable(text).replace("*", "∗").replace('"', "'") + " *)"


def _positions(value: object) -> str:
    return listed(map(position, items(value)))


def _applied(row: object, table: dict[str, tuple[str, list[bool]]]) -> str:
    match row:
        case [str(word), *args] if word in table and len(args) == len(table[word][1]):
            name, lists = table[word]
            texts = (_positions(a) if many else position(a) for a, many in zip(args, lists, strict=True))
            return " ".join([name, *map(str, texts)])
    raise Invalid("it has the wrong form")


def _defined(name: str, type: str, entries: Iterable[str]) -> str:
    separator = ";\n  "
    return f"Definition {name} : list {type} :=\n  {listed(entries, separator)}."


class Translation:
    """Fills in a theorem from a certificate. `cited` gives the theorem for a hash."""

    def __init__(self, theorem: Theorem, certificate: Json, cited: Callable[[str], Theorem]) -> None:
        self.theorem, self.cited, self.rows = theorem, cited, read_rows(certificate.get("terms"))
        self.givens: dict[str, str] = {}  # each statement that the proof takes from elsewhere, and its proof
        self.borrowed: list[str] = []
        self.steps = []
        for i, row in enumerate(items(certificate.get("steps"))):
            with within_part(f"step {i}"):
                self.steps.append(self.step(row))
        with within_part("the statement"):
            self.position = position(certificate.get("statement"))
            self.tree = tree_at(self.rows, self.position)
            self.shown = arranged(self.tree)
            premises = [f"{h.text} ->" for h in theorem.hypotheses.values()]
            theorem.statement = "\n".join([*premises, proposition(self.shown)])
        theorem.digest, theorem.code = self.tree.digest, self.module()

    def step(self, row: object) -> str:
        match row:
            case ["arithmetic", literals, lines]:
                working = listed(_applied(line, LINES) for line in items(lines))
                return f"arithmetic {_positions(literals)} {working}"
            case ["axiom", "packing_volume"]:
                return self.given("volume_fact", f"volume_fact_true {self.suppose('volume', VOLUME)}")
            case ["axiom", str(name)] if re.fullmatch("[a-z_0-9]{1,40}", name):
                return self.given(f'law "{name}"', f'law_true "{name}" eq_refl')
            case ["cite", str(digest)]:
                lemma = self.cited(digest)
                self.theorem.needs[lemma.name] = lemma
                module = f"Proofs.{lemma.name}.Certificate"
                passed = [self.suppose(*entry) for entry in lemma.hypotheses.items()]
                return self.given(f"{module}.statement", " ".join([f"{module}.proved", *passed]))
            case ["borrow", "argued" | "cited" as kind, str(source), formula]:
                require(
                    source.isprintable() and len(source) <= 300, "a source must be one short printable line"
                )
                return self.borrow(f"{kind}: {source}", typed(formula, int))
        return _applied(row, RULES)

    def given(self, statement: str, proof: str) -> str:
        self.givens[statement] = proof
        return f"given {[*self.givens].index(statement)}"

    def suppose(self, key: str, hypothesis: Hypothesis) -> str:
        self.theorem.hypotheses.setdefault(key, hypothesis)
        return f"H{[*self.theorem.hypotheses].index(key)}"

    def borrow(self, source: str, formula: int) -> str:
        tree, name = tree_at(self.rows, formula), f"borrowed_{len(self.steps)}"
        shown = arranged(tree)
        self.borrowed += [
            f"Definition {name} := Eval vm_compute in tree_at terms {formula}.",
            f"Definition {name}_shown := Eval vm_compute in meaning ({tree_data(shown)}).",
            f"Definition {name}_holds : Prop := reads {_variables(shown)} {name}_shown.",
        ]
        text = f"{comment(source)}\n({indent(proposition(shown), ' ').lstrip()})"
        held = self.suppose(
            tree.digest, Hypothesis(source, f"Proofs.{self.theorem.name}.Certificate.{name}_holds", text)
        )
        return self.given(
            name, f"read_hypothesis {_variables(shown)} {name} {name}_shown ltac:(run) (fun _ H => H) {held}"
        )

    def data(self) -> list[str]:
        """All that `check terms steps givens statement` needs."""
        return [
            "Import LRH.Readable.",
            "Local Open Scope N_scope.",
            _defined("terms", "row", map(row_data, self.rows)),
            _defined("steps", "step", self.steps),
            *self.borrowed,
            _defined("givens", "tree", self.givens),
            f"Definition statement := Eval vm_compute in tree_at terms {self.position}.",
        ]

    def module(self) -> str:
        hypotheses = [*self.theorem.hypotheses.values()]
        binders = "".join(f" (H{i} : {h.constant})" for i, h in enumerate(hypotheses))
        passed = "".join(f" H{i}" for i in range(len(hypotheses)))
        proofs = "".join(f"\n    (Forall_cons _ ({proof})" for proof in self.givens.values())
        return "\n".join(
            [
                "Module Certificate.",
                *self.data(),
                "Lemma checked : check terms steps givens statement = Accepted.",
                "Proof. run. Qed.",
                f"Lemma proved{binders} : true_tree statement.",
                f"Proof.\n  exact_no_check (check_sound terms steps givens statement checked{proofs}",
                f"    (Forall_nil true_tree){')' * len(self.givens)}).\nQed.",
                f"Definition shown := Eval vm_compute in meaning ({tree_data(self.shown)}).",
                f"Lemma readable{binders} : reads {_variables(self.shown)} shown.",
                f"Proof. refine (read_theorem _ statement _ _ (proved{passed})). run. Qed.",
                "End Certificate.",
            ]
        )


def _variables(tree: Tree) -> str:
    return listed(f'("{name}"%string, {sort}%nat)' for name, sort in free_variables(tree))
