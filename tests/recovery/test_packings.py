import math

import numpy as np
import pytest

from lrh_proofs.capacity.atlas import packings
from lrh_proofs.capacity.atlas.packings import search_cell, search_lines, search_pairs, welch_alpha
from lrh_proofs.capacity.atlas.packings_descent import alpha_of, coherence, polish, unit_rows
from lrh_proofs.capacity.atlas.packings_known import optimal_lines
from lrh_proofs.capacity.atlas.packings_starts import signed_permutation, symmetric_starts

# Squared sines from the table of Sloane and Cohn.
RECORDS = {
    (7, 3): 2 / 3,
    (8, 3): 0.5806285146,
    (9, 3): 0.5519540855,
    (12, 3): 0.4456887214,
    (8, 6): 0.941946418,
}


@pytest.mark.parametrize("shape", RECORDS)
def test_search_reaches_the_record(shape):
    lines = search_lines(*shape, {}, 8, np.random.default_rng(0))
    assert lines.shape == shape
    assert coherence(lines) == pytest.approx(math.sqrt(1 - RECORDS[shape]), abs=1e-9)


def test_search_is_seeded_and_never_loses_ground():
    first, again = (search_cell(15, 4, {}, 2, seed=5)[0] for _ in range(2))
    assert np.array_equal(first, again)
    assert alpha_of(search_cell(15, 4, {(15, 4): first}, 2, seed=6)[0]) <= alpha_of(first)


def test_polish_recovers_full_precision():
    shaken = optimal_lines(14, 7) + 0.01 * np.random.default_rng(0).standard_normal((14, 7))
    assert coherence(polish(shaken)) == pytest.approx(13**-0.5, abs=1e-12)


@pytest.mark.parametrize(
    "shape",
    [(5, 1), (9, 8), (6, 3), (10, 5), (16, 6), (16, 10), (26, 13), (28, 7), (28, 21), (38, 19), (50, 25)],
)
def test_equiangular_frames_meet_welch(shape):
    assert alpha_of(optimal_lines(*shape)) == pytest.approx(welch_alpha(*shape), abs=1e-13)


@pytest.mark.parametrize(("m", "c"), [(9, 2), (33, 2), (12, 3), (56, 7)])
def test_repeated_kernels_meet_bukh_cox(m, c):
    a = ((c - 1) * math.sqrt(c + 2) + 2) / (c * (c + 1))
    assert alpha_of(optimal_lines(m, m - c)) == pytest.approx(1 / (a * m), abs=1e-13)


def test_no_construction_is_claimed_elsewhere():
    assert all(optimal_lines(*shape) is None for shape in [(5, 3), (22, 11), (16, 8), (9, 6)])


@pytest.mark.parametrize("order", [1, 2, 3, 4, 6, 8, 11])
def test_symmetric_starts_have_their_symmetry(order):
    rng = np.random.default_rng(order)
    power = np.linalg.matrix_power(signed_permutation(11, order, rng), order)
    assert np.array_equal(power * power[0, 0], np.eye(11))
    starts, project = symmetric_starts(11, 4, order, 30, rng)
    assert np.allclose(project(starts), starts, atol=1e-3)
    noise = rng.standard_normal(starts.shape)
    assert np.allclose(project(project(noise)), project(noise), atol=1e-2)
    assert (np.linalg.norm(project(noise)) < 0.9 * np.linalg.norm(noise)) == (order > 1)


def test_pairs_beat_a_poor_packing_but_not_the_best():
    rng = np.random.default_rng(0)
    best = search_lines(8, 3, {}, 8, rng)
    error, (a, b) = search_pairs(unit_rows(best + 0.03 * rng.standard_normal(best.shape)), 16, rng)
    assert error == np.abs(b @ a.T - np.eye(8)).max()
    assert alpha_of(best) - 1e-9 < error < alpha_of(best) + 1e-4


def test_a_win_over_a_weak_search_is_not_credited_to_unequal_sides(monkeypatch):
    def weak(m, d, known, rounds, rng):
        return unit_rows(optimal_lines(6, 3)[:5] + 0.03 * rng.standard_normal((m, d)))

    monkeypatch.setattr(packings, "search_lines", weak)
    lines, pair = search_cell(5, 3, {}, 16, seed=0)
    assert pair is None
    assert coherence(lines) == pytest.approx(5**-0.5, abs=1e-10)
