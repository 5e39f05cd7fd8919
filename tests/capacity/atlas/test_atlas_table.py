import json
import math
import shutil
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest

from lrh_proofs.capacity.atlas import Atlas, cell, cells, confirm, least_dimension, records, table
from lrh_proofs.capacity.atlas.certificates import lower_certificate, upper_certificate
from lrh_proofs.capacity.atlas.forms import decimal
from lrh_proofs.capacity.atlas.matrices import Matrices, from_lines, rounded, stored
from lrh_proofs.capacity.atlas.packings_known import optimal_lines
from lrh_proofs.capacity.atlas.store import Folder
from lrh_proofs.checker import audit
from lrh_proofs.checker.errors import Invalid

SHAPES = [(m, d) for m in range(2, 33) for d in range(1, m)]


@pytest.fixture(scope="module")
def shipped():
    return {(c.m, c.d): c for c in cells()}


def test_the_index_says_exactly_what_the_checker_finds(shipped):
    assert set(SHAPES) <= set(shipped)
    afresh = Folder(table.SHIPPED)
    index, afresh.index = afresh.index, {}
    for (m, d), c in shipped.items():
        assert (afresh.bound("lower", m, d), afresh.bound("upper", m, d)) == (c.below, c.above)
    assert afresh.index == index


def test_the_files_are_small():
    assert sum(path.stat().st_size for path in table.SHIPPED.rglob("*.json")) < 4_000_000


def test_sides_are_ordered_and_monotone(shipped):
    for (m, d), c in shipped.items():
        assert 0 < c.lower <= c.upper <= Fraction(1, 2)
        for harder in (shipped.get(shape) for shape in [(m + 1, d), (m, d - 1), (m - 1, d - 1)]):
            if harder and harder.m <= 32 >= m:
                assert c.upper <= harder.upper + Fraction(1, 10**10)
                assert c.lower <= harder.lower + Fraction(1, 10**10)


def test_known_cells_are_settled_at_their_closed_forms(shipped):
    known = [shape for shape in SHAPES if optimal_lines(*shape) is not None]
    assert len(known) == 113
    assert all(shipped[shape].settled and shipped[shape].closed_form for shape in known)
    forms = {(9, 1): "1/2", (7, 2): "1/(1 + sec(π/7))", (9, 8): "1/9", (14, 7): "1/(1 + √13)"}
    forms |= {(12, 10): "1/8", (12, 9): "1/(2 + 2√5)", (28, 21): "1/10", (20, 10): None}
    forms |= {(7, 3): "1/(1 + √3)", (12, 4): "1/3", (22, 6): "1/(1 + √6)"}
    forms |= {(5, 3): "1/(1 + √5)", (7, 5): "sin(π/14)"}
    assert all(c.closed_form for c in shipped.values() if c.settled)
    assert {shape: shipped[shape].closed_form for shape in forms} == forms
    for m in range(3, 33):
        assert float(shipped[m, 2].lower) == pytest.approx(1 / (1 + 1 / math.cos(math.pi / m)), abs=1e-11)


def test_upper_sides_against_the_records():
    listed = records.compared()
    assert len(listed) == 315 and all(r.ours <= r.published + 1e-7 for r in listed)


def test_the_downloads_are_the_packings_that_beat_the_records():
    better = records.improvements()
    assert set(records.FOLDER.iterdir()) == {r.file for r in better} and len(better) >= 44
    for r in better:
        X = np.loadtxt(r.file)
        assert X.shape == (r.m, r.d) and abs(X @ X.T - np.eye(r.m)).max() == pytest.approx(r.ours, abs=1e-10)
        assert records.squared_coherence(r.file.read_text()) == pytest.approx(r.ours**2, abs=1e-10)


def test_a_cell_takes_text_and_prints_as_two_lines():
    found = cell(28, 7)
    assert (found.achievable(2, "1/2"), found.achievable("2", "0.51")) == (False, True)
    assert repr(found) == "0.250000000000 ≤ α(28, 7) ≤ 0.250000000000\nSettled at 1/4."


def test_ties_and_edges_of_the_least_dimension():
    row = [cell(28, d) for d in range(1, 28)]
    assert cell(28, 7).achievable(1, Fraction(1, 4)) is False
    assert cell(28, 7).achievable(1, Fraction(1, 4) + Fraction(1, 10**30)) is True
    assert least_dimension(row, 2, Fraction(51, 100)) == (7, 7)
    assert least_dimension(row, 2, Fraction(1, 2))[0] == 8
    assert least_dimension(row, 1, Fraction(1)) == (1, 1)
    assert least_dimension(row, 28, Fraction(1)) == least_dimension(row, 10**9, Fraction(1)) == (28, 28)
    assert least_dimension(row, 99, Fraction(101, 100)) == (0, 0)
    assert [cell(3, 3), cell(3, 0), cell(10**50, 2), cell(300, 2)] == [None] * 4


def test_decimals_round_outwards():
    assert (decimal(Fraction(1, 3), False, 3), decimal(Fraction(1, 3), True, 3)) == ("0.333", "0.334")
    assert decimal(Fraction(1, 32), True, 6) == "0.031250"


def test_enumeration_confirms_the_small_cells():
    assert confirm.confirm(deep=False) == sum(m * (m - 1) for m in range(2, 13))


@pytest.mark.parametrize(("side", "shift"), [("above", -1), ("below", 1)])
def test_enumeration_catches_a_wrong_side(side, shift):
    c = cell(6, 3)
    wrong = replace(getattr(c, side), value=getattr(c, side).value + Fraction(shift, 10**10))
    with pytest.raises(Invalid, match="m = 6, d = 3"):
        confirm.confirm_cell(replace(c, **{side: wrong}), range(1, 3))


def test_enumeration_needs_every_cell(monkeypatch):
    monkeypatch.setattr(confirm, "cells", lambda: cells()[1:])
    with pytest.raises(Invalid, match="lacks a cell"):
        confirm.confirm()


@pytest.fixture
def copy(tmp_path):
    for name in ("index.json", "lower/9-4.json", "upper/9-4.json"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(table.SHIPPED / name, tmp_path / name)
    return tmp_path


@pytest.mark.parametrize(("side", "shift"), [("upper", -1), ("lower", 1)])
def test_an_edited_certificate_is_refused_whatever_the_index_says(copy, side, shift):
    path, value = copy / side / "9-4.json", getattr(cell(9, 4), side)
    path.write_text(path.read_text().replace(str(value), str(value + Fraction(shift, 10**10))))
    with pytest.raises(Invalid, match="evaluates to false"):
        Atlas(copy).cell(9, 4)


@pytest.mark.parametrize("damage", [lambda text: text.replace(str(cell(9, 4).upper), "1/99"), lambda _: "[1"])
def test_a_damaged_index_changes_no_number(copy, damage):
    (copy / "index.json").write_text(damage((copy / "index.json").read_text()))
    assert Folder(copy).bound("upper", 9, 4).value == cell(9, 4).upper


@pytest.mark.parametrize("name", ["upper/9-3.json", "lower/9-4.json"])
def test_a_valid_certificate_in_the_wrong_place_is_refused(copy, name):
    shutil.copy(copy / "upper/9-4.json", copy / name)
    with pytest.raises(Invalid, match="does not state"):
        Atlas(copy).cells()


def test_only_a_checked_and_better_certificate_is_stored(tmp_path):
    atlas, best = Atlas(tmp_path), from_lines(optimal_lines(40, 2))
    worse = from_lines(optimal_lines(41, 2)[:40])
    assert atlas.offer("upper", 40, 2, upper_certificate(worse))
    before = (tmp_path / "upper/40-2.json").read_bytes()
    forged = json.loads(json.dumps(upper_certificate(best)).replace(str(best.bound), "1/3"))
    with pytest.raises(Invalid):
        atlas.offer("upper", 40, 2, forged)
    borrowed = upper_certificate(best)
    borrowed["steps"] = [["borrow", "cited", "a rumour", borrowed["statement"]]]
    with pytest.raises(Invalid, match="assumption"):
        atlas.offer("upper", 40, 2, borrowed)
    assert not atlas.offer("upper", 40, 2, upper_certificate(worse))
    assert (tmp_path / "upper/40-2.json").read_bytes() == before
    assert atlas.offer("upper", 40, 2, upper_certificate(best))
    assert atlas.offer("lower", 40, 2, lower_certificate(40, 2))
    assert Atlas(tmp_path).cell(40, 2).closed_form == "1/(1 + sec(π/40))"


def test_unequal_sides_make_a_certificate(tmp_path):
    lines, change = optimal_lines(6, 3), np.array([[1, 2, 0], [0, 1, 3], [0, 0, 1]])
    matrices = rounded(lines @ change, lines @ np.linalg.inv(change).T)
    assert audit.check(upper_certificate(matrices)).status == "proved"
    assert float(matrices.bound) == pytest.approx(1 / (1 + 5**0.5), abs=1e-10)
    assert np.allclose(matrices.lines() @ matrices.lines().T, lines @ lines.T)


def test_the_scale_is_the_best_for_unequal_gains():
    a = np.array([[10, 0], [0, 30]], dtype=object)
    assert Matrices(a, np.eye(2, dtype=int).astype(object)).bound == Fraction(1, 2)


def test_a_certificate_without_tables_gives_no_matrices():
    with pytest.raises(Invalid, match="no matrices"):
        stored(cell(9, 4).lower_certificate)
