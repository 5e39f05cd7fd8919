"""A language model small enough to write down, with every quantity exact."""

from collections.abc import Collection, Mapping

import sympy

from ..checker.errors import BadInput
from .exact import Vector, column, inverse, square


class Softmax:
    """P(y | λ) proportional to exp(λᵀγ(y)), given each word's vector γ(y). Results are SymPy numbers.

    >>> royals().log_odds((2, 1), "king", "queen")
    2
    """

    def __init__(self, vectors: Mapping[str, Vector]) -> None:
        self.dimension = len(next(iter(vectors.values()), ()))
        if not self.dimension:
            raise BadInput("a model needs at least one word and one dimension")
        self.vectors = {word: column(vector, self.dimension) for word, vector in vectors.items()}

    def vector(self, word: str) -> sympy.Matrix:
        if word not in self.vectors:
            raise BadInput(f"{word!r} is not one of the model's words: {', '.join(self.vectors)}")
        return self.vectors[word]

    def probabilities(self, context: Vector) -> dict[str, sympy.Expr]:
        """Logits are relative to the first word's, so that equal distributions are equal expressions."""
        first = next(iter(self.vectors))
        weights = {word: sympy.exp(self.log_odds(context, first, word)) for word in self.vectors}
        total = sum(weights.values())
        return {word: weight / total for word, weight in weights.items()}

    def difference(self, source: str, target: str) -> sympy.Matrix:
        return self.vector(target) - self.vector(source)

    def log_odds(self, context: Vector, source: str, target: str) -> sympy.Rational:
        """ln P(target | λ) / P(source | λ)."""
        return column(context, self.dimension).dot(self.difference(source, target))

    def covariance(self) -> sympy.Matrix:
        """Cov(γ) for a word drawn uniformly from the vocabulary."""
        table = sympy.Matrix.hstack(*self.vectors.values())
        centred = table - table * sympy.ones(table.cols) / table.cols
        return centred * centred.T / table.cols

    def steering_vector(self, source: str, target: str) -> sympy.Matrix:
        """Cov⁻¹(γ(target) − γ(source)). Its dot product with a difference is their causal inner product."""
        return inverse(self.covariance(), "the covariance") * self.difference(source, target)

    def rebased(
        self, change: Collection[Vector], context: Vector, shift: Vector | None = None
    ) -> tuple["Softmax", sympy.Matrix]:
        """The model γ → Tγ + shift, and the context λ → T⁻ᵀλ that goes with it."""
        T = square(change, self.dimension)
        offset = column([0] * self.dimension if shift is None else shift, self.dimension)
        model = Softmax({word: T * vector + offset for word, vector in self.vectors.items()})
        return model, inverse(T, "the change of basis").T * column(context, self.dimension)


def royals(**changes: Vector) -> Softmax:
    """Four words and two concepts at 45°: male⇒female is (1, 0), and English⇒French is (1, 1).

    Keywords move a word or add one: `royals(reine=(3, 2))`.
    """
    return Softmax({"king": (0, 0), "queen": (1, 0), "roi": (1, 1), "reine": (2, 1), **changes})
