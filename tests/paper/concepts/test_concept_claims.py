import numpy as np
import pytest
import sympy
from scipy.special import softmax as reference_softmax

from lrh_proofs.algebra import Table
from lrh_proofs.algebra.claims import CLAIMS
from lrh_proofs.algebra.translate import to_term
from lrh_proofs.checker.evaluate import evaluate
from lrh_proofs.checker.normal import normal
from lrh_proofs.checker.terms import instantiate, number, replace, subterms
from lrh_proofs.library import bases
from lrh_proofs.paper.concepts import notation
from lrh_proofs.paper.concepts.witnesses import COUNTEREXAMPLES, EXAMPLES, exact, what_fails

SIX = ["measurement", "embedding-direction", "intervention", "unification", "covariance-form", "gauge"]


@pytest.mark.parametrize("id", [*SIX, "gauge-angles"])
def test_proved_in_every_dimension_and_not_vacuous(id):
    claim = CLAIMS[id]
    assert "d" in {variable.name for variable in claim.statement.free}
    for shown in claim, CLAIMS[f"{id}-example"]:
        assert shown.status in ("proved", "proved-from-facts")
        assert set(shown.verdict.facts) <= {"exp_sum", "exp_tangent", "exp_log"}


@pytest.mark.parametrize("id", SIX)
def test_every_hypothesis_is_needed(id):
    assert set(COUNTEREXAMPLES[id]) == set(CLAIMS[id].given) - {"sizes"}
    assert what_fails(id).count(": refuted\n") == len(COUNTEREXAMPLES[id])


@pytest.mark.parametrize("id", ["unification", "covariance-form", "gauge-angles"])
def test_the_conclusion_evaluates_to_true_on_the_example(id):
    values = exact(EXAMPLES[id])
    # ‖aᵢ‖ must be rational for a cosine to have a value: sλ = 3/4.
    if id == "gauge-angles":
        quarter = sympy.Rational(1, 4)
        values[sympy.Symbol("s")] = quarter
        values[bases.T] = Table(sympy.diag(1, 1, quarter, 4).tolist())
        values[bases.S] = Table(sympy.diag(1, 1, 4, quarter).tolist())
    terms = {to_term(name): to_term(value) for name, value in values.items()}
    assert evaluate(replace(to_term(CLAIMS[id].shows), terms))


def value(expression):
    return evaluate(to_term(expression))


@pytest.mark.parametrize("seed", range(4))
def test_definitions_mean_what_numpy_means(seed):
    rng = np.random.default_rng(seed)
    M, (u, v) = rng.integers(-5, 6, size=(3, 3)), rng.integers(-5, 6, size=(2, 3))
    columns, tu, tv = Table(M.T.tolist()), Table(u.tolist()), Table(v.tolist())
    assert [value(bases.image(columns, tv, 3, r)) for r in range(3)] == (M @ v).tolist()
    assert value(bases.form(columns, tu, tv, 3)) == u @ M @ v
    assert float(value(notation.cov(tu, tv, 3))) == pytest.approx(np.cov(u, v, bias=True)[0, 1])
    step = Table((M[:, 2] - M[:, 0]).tolist())
    assert value(notation.Differ(columns, 3, 0, 2, 1, step))
    assert not value(notation.Differ(columns, 3, 2, 0, 1, step))


def test_identity_is_a_product_in_the_stated_order():
    wide, tall = Table([[1, 0], [0, 1], [1, 1]]), Table([[0, -1, 1], [0, 1, 0]])
    assert value(bases.Identity(wide, tall, 3, 2))
    assert not value(bases.Identity(tall, wide, 2, 3))


def approximately(term):
    """A normal form in floating point, since the checker does not evaluate exp."""
    if not any(part.op == "exp" for part in subterms(term)):
        return float(evaluate(term))
    if term.op == "sum":
        return sum(approximately(instantiate(term.args[1], number(i))) for i in range(evaluate(term.args[0])))
    parts = [approximately(part) for part in term.args]
    return {"add": sum, "mul": np.prod, "inv": lambda x: 1 / x[0], "exp": lambda x: np.exp(x[0])}[term.op](
        parts
    )


def test_softmax_and_odds_mean_what_scipy_means():
    table, context = [[0, 1], [2, -1], [1, 1]], [1, -2]
    expected, model = reference_softmax(np.array(table) @ context), (Table(table), Table(context), 2, 3)
    found = [approximately(normal(to_term(notation.softmax(*model, y)))) for y in range(3)]
    assert found == pytest.approx(expected)
    assert approximately(normal(to_term(notation.odds(*model, 0, 1)))) == pytest.approx(
        expected[1] / expected[0]
    )
