import numpy as np
import pytest

from lrh_proofs.capacity.atlas import cell
from lrh_proofs.capacity.atlas.packings import welch_alpha
from lrh_proofs.capacity.atlas.packings_descent import alpha_of, unit_rows, wander
from lrh_proofs.capacity.atlas.packings_hunt import attempt, hunt, sources
from lrh_proofs.capacity.atlas.packings_known import optimal_lines
from lrh_proofs.capacity.atlas.packings_starts import complement
from lrh_proofs.capacity.atlas.regenerate import schedule


def test_memory_leads_out_of_the_minima_that_hold_plain_descent():
    starts = unit_rows(np.random.default_rng(0).standard_normal((24, 21, 12))) * 0.9
    plain, remembering = (wander(wander(starts, 0.15, gain, 300)[0], 0.15, 0, 100)[1] for gain in (0, 3))
    assert np.median(remembering) < np.quantile(plain, 0.25)


def test_the_complement_of_an_equiangular_frame_meets_welch():
    assert alpha_of(complement(optimal_lines(16, 6))) == pytest.approx(welch_alpha(16, 10), abs=1e-12)


@pytest.mark.parametrize(
    ("shape", "start"),
    [
        ((15, 6), ("from", 16, 6)),
        ((16, 10), ("complement", 16, 6)),
        ((13, 3), ("cyclic", 2)),
        ((12, 4), ("long", 1)),
    ],
)
def test_each_kind_of_start_reaches_a_record(shape, start):
    goal, known = float(cell(*shape).upper) + 1e-9, {(16, 6): optimal_lines(16, 6)}
    tries = (attempt(*shape, goal, start, known, np.random.default_rng(seed))[0] for seed in range(8))
    score, lines = next(best for best in tries if best[0] <= goal)
    assert lines.shape == shape and alpha_of(lines) == score


def test_the_hunt_is_seeded_and_goes_on_where_its_schedule_misses():
    goal = float(cell(12, 4).upper) + 1e-9
    first, again = (hunt(12, 4, goal, {}, [("from", 13, 4)], range(12), seed=3) for _ in range(2))
    assert np.array_equal(first, again) and alpha_of(first) <= goal


def test_a_goal_out_of_reach_gives_the_best_lines_and_then_nothing():
    goal = float(cell(7, 3).lower) - 0.002
    lines = hunt(7, 3, goal, {}, [], range(4), seed=0)
    assert alpha_of(lines) == pytest.approx(cell(7, 3).upper, abs=1e-10)
    assert hunt(7, 3, goal, {(7, 3): lines}, [], range(2), seed=1) is None


def test_the_schedule_names_only_starts_that_the_general_search_has():
    assert schedule()
    for (m, d), starts in schedule().items():
        assert cell(m, d) and 1 <= len(starts) <= 3
        fresh = {(kind, order) for kind in ("cyclic", "long") for order in range(1, min(m, 16) + 1)}
        assert set(starts) <= {*sources(m, d), *fresh}


def test_a_hunt_past_its_time_ends_after_one_attempt():
    late, once = hunt(9, 3, 0.35, {}, [], range(10**9), 0, until=0), hunt(9, 3, 0.35, {}, [], range(1), 0)
    assert np.array_equal(late, once)
