import re

import pytest

from lrh_proofs.catalogue.results import RESULTS
from lrh_proofs.checker.audit import audit_file, claim_path
from lrh_proofs.checker.printer import show
from lrh_proofs.publish.wrapping import pieces


def bare(tex):
    return re.sub(r"\\(left|right|bigl|bigr)|\{\}", "", tex)


@pytest.mark.parametrize("id", RESULTS)
def test_the_pieces_of_a_statement_are_balanced_and_lose_nothing(id):
    tex = show(audit_file(claim_path(id)).statement, latex=True)
    cut = pieces(tex)
    assert len(cut) > 1 and bare("".join(cut)) == bare(tex)
    for piece in cut:
        assert piece.count("{") == piece.count("}") and piece.count(r"\left") == piece.count(r"\right")


def test_a_short_formula_stays_whole():
    assert pieces(r"a \le b \implies c") == [r"a \le b \implies c"]


def test_every_piece_keeps_the_style():
    cut = pieces(r"\displaystyle " + r"x < y \land " * 9 + "z")
    assert len(cut) == 9 and all(piece.startswith(r"\displaystyle ") for piece in cut)
