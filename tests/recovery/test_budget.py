"""With too little time, `best_probes` skips steps and its bracket stays true. The clock here is a count."""

from fractions import Fraction

import numpy as np
import pytest

from lrh_proofs import best_probes, exhaustive, explain, worst_case
from lrh_proofs.capacity.diagnosis import diagnose
from lrh_proofs.recovery import budget, chebyshev, probes
from lrh_proofs.recovery.lengths import probes_by_length, welch_floor
from lrh_proofs.recovery.thresholds import thresholds


def test_bounds_from_lengths_hold_at_any_scale():
    rng = np.random.default_rng(0)
    for _ in range(60):
        d, m = rng.integers(1, 9, 2)
        A = rng.normal(size=(d, m)) * 10.0 ** rng.choice([0, 0, -30, 30, -200, 200])
        A[:, 0] = A[:, -1] * rng.choice([0, 1, 1, 3])  # Cauchy–Schwarz is tight on a repeated column
        upper, B = probes_by_length(A)
        assert min(1, welch_floor(int(m), int(d))) <= worst_case(A, B, 1).upper <= upper <= 1
    assert probes_by_length(np.eye(3))[0] < 0.5001 and welch_floor(28, 7) == pytest.approx(1 / 4)


@pytest.mark.parametrize("steps", ["lengths", "whitening"])
def test_a_product_that_does_not_fit_is_never_formed(monkeypatch, steps):
    A = np.random.default_rng(1).normal(size=(40, 2600))
    monkeypatch.setattr(budget.Budget, "allows", lambda _, work: steps == "whitening" and work < 3e8)
    monkeypatch.setattr(budget, "TRIFLE", 0)
    monkeypatch.delattr(probes, "worst_case")
    found = best_probes(A, time_limit=0)
    assert found.seconds_needed and not found.converged and (found.kernel is None) == (steps == "lengths")
    assert welch_floor(2600, 40) <= found.lower <= worst_case(A, found.probes, 1).upper <= found.upper < 1


def test_the_first_pass_stops_when_it_is_late(monkeypatch):
    Q, blocks, scan = np.linalg.qr(np.random.default_rng(2).normal(size=(3000, 5)))[0], [], chebyshev.scan
    monkeypatch.setattr(chebyshev, "scan", lambda *a: (blocks.append(rows) or rows for rows in scan(*a)))
    search = chebyshev.Search(Q, False, until=0)
    assert (
        len(blocks) == 1 and (abs(search.Y @ Q.T - np.eye(3000)).max(axis=1) <= search.errors + 1e-12).all()
    )


def test_a_budget_refuses_only_real_work():
    assert budget.Budget(0).allows(budget.TRIFLE) and not budget.Budget(0).allows(2 * budget.TRIFLE)
    assert budget.Budget(float("inf")).allows(1e30)


def test_a_large_float32_dictionary_is_checked_on_the_probes_returned():
    A = np.random.default_rng(3).normal(size=(6, 4200)).astype(np.float32)
    found = best_probes(A, time_limit=0)
    assert found.probes.dtype == np.float64 and worst_case(A, found.probes, 1).lower <= found.upper < 1


def test_results_take_text_and_print_as_a_few_lines():
    A = [[1, 0, 1], [0, 1, 1]]
    assert diagnose(A, A, "1", "1/2").eps == Fraction(1, 2) and worst_case(A, A, 1, "1.01").holds
    results = [worst_case(A, A, 1, "1/2"), exhaustive(A, A, 1, "1/2"), thresholds(A, A, 1), diagnose(A, A, 1)]
    for result in (*results, best_probes(A, "1/1000")):
        assert 2 <= len(repr(result).splitlines()) <= 4 and "Fraction(" not in repr(result)
    assert repr(explain(A, A, 1, "1/2")).startswith("The lower-bound argument")
