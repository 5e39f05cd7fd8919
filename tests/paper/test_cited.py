"""The Gaussian bound that stored certificates of Theorem 1.1 assume, checked numerically."""

from pathlib import Path

import numpy as np
import pytest
from scipy.stats import norm

from lrh_proofs.checker.audit import audit_file

STORED = Path(__file__).parents[1] / "checker" / "version-1" / "cited.json"


def gordon_suffices(d, m, k):
    """Whether some Gaussian matrix has no kernel vector with half its mass on k entries.

    Such unit vectors lie in 1 + √2 times the hull of the k-sparse ones. The squared Gaussian width of that
    hull is at most m·E[g²; |g| > q], where P(|g| > q) = k/m. Gordon's theorem asks d/√(d + 1) to exceed it.
    """
    q = norm.isf(k / (2 * m))
    width = (1 + np.sqrt(2)) * np.sqrt(k + 2 * m * q * norm.pdf(q))
    return d / np.sqrt(d + 1) > width


@pytest.mark.parametrize(("constant", "holds"), [(12, True), (8, False)])
def test_the_constant_assumed_for_theorem_1_1_holds_at_finite_sizes(constant, holds):
    (assumption,) = audit_file(STORED).assumed
    assert "d ≤ 12·k·(ln(m/k) + 2)" in assumption.statement
    k, ratio = np.meshgrid([1, 2, 3, 10, 1e3, 1e9], np.geomspace(2, 1e100, 400))
    m = np.ceil(k * ratio)
    d = np.floor(constant * k * (2 + np.log(m / k)))
    assert gordon_suffices(d, m, k).all() == holds
