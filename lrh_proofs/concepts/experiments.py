"""The four experiments of Park, Choe and Veitch, with controls. Results are plain data, ready for JSON."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..storage import Json
from . import DATA
from .geometry import (
    Floats,
    Tokens,
    auc,
    cosines,
    covariance,
    disjoint,
    held_out_directions,
    inverse_root,
    unit,
)
from .model import LanguageModel
from .pairs import Concept, read_concepts

MIN_PAIRS = 5
RANDOM_PAIRS = 10_000
RANDOM_CONCEPTS = 100
RANDOM_CONCEPT_PAIRS = 20
STRENGTH = 0.4  # the c of λ + cλ̄
LANGUAGE, GENDER, CASE = "French⇒Spanish", "male⇒female", "lower⇒Capital"
ROYALS = ("king", "queen", "King")

Results = Json


@dataclass(frozen=True)
class Tokenised:
    """The pairs of a concept in which each word is a single token, and the two tokens differ."""

    concept: Concept
    pairs: Tokens
    dropped: list[list[str]]

    @cached_property
    def scored(self) -> bool:
        """Only a pair that some other pair, with neither of its words, can predict is counted."""
        return int(disjoint(self.pairs).any(axis=1).sum()) >= MIN_PAIRS


class Space:
    """A model's unembedding vectors under the causal inner product."""

    def __init__(self, model: LanguageModel, seed: int) -> None:
        self.model = model
        self.whitener = inverse_root(covariance(model.unembedding))
        self.random = np.random.default_rng(seed)
        self.background = self.whitened(self.random_pairs(RANDOM_PAIRS))
        self.token = cache(model.token)

    def tokenise(self, concept: Concept) -> Tokenised:
        kept, dropped = [], []
        for words in concept.pairs:
            pair = [self.token(word) for word in words]
            if None in pair or pair[0] == pair[1] or pair in kept:
                dropped.append(list(words))
            else:
                kept.append(pair)
        return Tokenised(concept, np.array(kept, dtype=np.int64).reshape(-1, 2), dropped)

    def random_pairs(self, count: int) -> Tokens:
        size = len(self.model.unembedding)
        first = self.random.integers(size, size=count)
        return np.stack([first, (first + self.random.integers(1, size, size=count)) % size], axis=1)

    def differences(self, pairs: Tokens) -> Floats:
        return self.model.unembedding[pairs[:, 1]] - self.model.unembedding[pairs[:, 0]]

    def whitened(self, pairs: Tokens) -> Floats:
        """The differences, in coordinates where the causal inner product is the dot product."""
        return self.differences(pairs) @ self.whitener

    def direction(self, pairs: Tokens) -> Floats:
        """γ̄: the mean difference, at causal length 1."""
        mean: Floats = self.differences(pairs).mean(axis=0)
        return mean / (float(np.linalg.norm(mean @ self.whitener)) or 1)

    def steering_vector(self, pairs: Tokens) -> Floats:
        """λ̄ = Cov⁻¹γ̄."""
        return self.direction(pairs) @ self.whitener @ self.whitener

    def held_out(self, pairs: Tokens) -> tuple[Floats, float]:
        """Each pair's projection on the others' direction, and their AUC against random pairs."""
        differences = self.whitened(pairs)
        testable = disjoint(pairs).any(axis=1)
        directions = held_out_directions(differences, pairs)[testable]
        projections = np.einsum("ij,ij->i", differences[testable], directions)
        return projections, auc(projections, directions @ self.background.T)


def run(model: LanguageModel, concepts: Sequence[Concept] | None = None, seed: int = 0) -> Results:
    """All four experiments. The probe and king/queen steering need contexts, so they use our own pairs."""
    space = Space(model, seed)
    built_in = [space.tokenise(concept) for concept in read_concepts()]
    chosen = built_in if concepts is None else [space.tokenise(concept) for concept in concepts]
    scored = [item for item in chosen if item.scored]
    contexts = json.loads((DATA / "contexts.json").read_text(encoding="utf-8"))
    rows = [_pair_differences(space, item, scored) for item in chosen]
    results = {
        "model": model.name,
        "revision": model.revision,
        "vocabulary": len(model.unembedding),
        "dimension": model.unembedding.shape[1],
        "seed": seed,
        "pairs": sum(row["pairs"] for row in rows),
        "dropped": sum(row["dropped"] for row in rows),
        "median_auc": _median(row["auc"] for row in rows),
        "median_steering_ratio": _median(row["steering_ratio"] for row in rows),
        "median_pair_cosine": _median(row["pair_cosine"] for row in rows),
        "concepts": rows,
        "controls": _controls(space, scored),
        **_inner_products(space, scored),
        "probe": _probe(space, built_in, contexts),
        "steering": _steering(space, built_in, contexts["royal"]),
    }
    return {key: _plain(value) for key, value in results.items()}


def _pair_differences(space: Space, item: Tokenised, scored: list[Tokenised]) -> Results:
    concept = item.concept
    row: Results = {
        "name": concept.name,
        "family": concept.family,
        "pairs": len(item.pairs),
        "dropped": len(item.dropped),
        "dropped_pairs": item.dropped,
        **dict.fromkeys(("auc", "pair_cosine", "steering_ratio", "projections")),
    }
    if not item.scored:
        return row
    row["projections"], row["auc"] = space.held_out(item.pairs)
    row["pair_cosine"] = cosines(space.whitened(item.pairs))[disjoint(item.pairs)].mean()
    # Adding cλ̄ to any context moves a pair's log-odds by c times its projection, so c cancels in the ratio.
    unrelated = [other.pairs for other in scored if other.concept.family != concept.family]
    if unrelated:
        logits = space.model.unembedding @ space.steering_vector(item.pairs)
        side_effects = [np.abs(logits[pairs[:, 1]] - logits[pairs[:, 0]]).mean() for pairs in unrelated]
        row["steering_ratio"] = _ratio(row["projections"].mean(), np.mean(side_effects))
    return row


def _controls(space: Space, scored: list[Tokenised]) -> Results:
    """What the first two experiments say of lists that are not concepts."""
    held_out, in_sample, spread, directions = [], [], [], []
    for _ in range(RANDOM_CONCEPTS):
        pairs = space.random_pairs(RANDOM_CONCEPT_PAIRS)
        differences = space.whitened(pairs)
        direction = unit(differences.mean(axis=0))
        spread.append(space.background @ direction)
        in_sample.append(auc(differences @ direction, spread[-1]))
        held_out.append(space.held_out(pairs)[1])
        directions.append(space.direction(pairs))
    # Each `from` word goes with the next pair's `to` word: the two lists stay, and the pairing is lost.
    mismatched = [np.stack([item.pairs[:, 0], np.roll(item.pairs[:, 1], 1)], axis=1) for item in scored]
    return {
        "random_auc": np.mean(held_out),
        "random_auc_in_sample": np.mean(in_sample),
        "mismatched_auc": _median(space.held_out(pairs)[1] for pairs in mismatched if disjoint(pairs).any()),
        "random_range": np.quantile(spread, [0.01, 0.99]),
        "random_cosine": {
            kind: sizes[np.triu_indices(RANDOM_CONCEPTS, 1)].mean()
            for kind, sizes in _cosine_sizes(space, directions).items()
        },
    }


def _cosine_sizes(space: Space, directions: list[Floats]) -> dict[str, Floats]:
    rows = np.array(directions).reshape(-1, len(space.whitener))
    return {"euclidean": np.abs(cosines(rows)), "causal": np.abs(cosines(rows @ space.whitener))}


def _inner_products(space: Space, scored: list[Tokenised]) -> Results:
    """Sizes of the cosines between concepts, and their means over pairs from different families."""
    families = np.array([item.concept.family for item in scored])
    apart = families[:, None] != families
    maps = _cosine_sizes(space, [space.direction(item.pairs) for item in scored])
    return {
        "cosine": {kind: sizes[apart].mean() if apart.any() else None for kind, sizes in maps.items()},
        "heatmap": {"names": [item.concept.name for item in scored], **maps},
    }


def _probe(space: Space, built_in: list[Tokenised], contexts: dict[str, list[str]]) -> Results:
    """λ(x)ᵀγ̄ on French and Spanish contexts, for every concept's γ̄. Nothing is fitted to the contexts."""
    french, spanish = (space.model.embed(contexts[language]) for language in ("French", "Spanish"))
    directions = {item.concept.name: space.direction(item.pairs) for item in built_in if item.scored}
    aucs = {name: auc(spanish @ direction, french @ direction) for name, direction in directions.items()}
    unrelated = [item.concept.name for item in built_in if item.scored and item.concept.family != "language"]
    return {
        "auc": aucs.get(LANGUAGE),
        "off_target_auc": {name: aucs[name] for name in unrelated},
        "scores": {
            name: {"French": french @ directions[name], "Spanish": spanish @ directions[name]}
            for name in (LANGUAGE, GENDER)
            if name in directions
        },
    }


def _steering(space: Space, built_in: list[Tokenised], contexts: list[str]) -> Results | None:
    """Move contexts along λ̄ and watch log P(queen)/P(king) and log P(King)/P(king).

    No pair with one of these words takes part in estimating λ̄.
    """
    tokens = [token for word in ROYALS if (token := space.token(word)) is not None]
    unseen = {
        item.concept.name: pairs
        for item in built_in
        if item.concept.name in (GENDER, CASE, LANGUAGE)
        and len(pairs := item.pairs[~np.isin(item.pairs, tokens).any(axis=1)]) >= MIN_PAIRS
    }
    if len(set(tokens)) < len(ROYALS) or GENDER not in unseen:
        return None
    model, (king, *others) = space.model, tokens
    watched = model.unembedding[others] - model.unembedding[king]
    embedded = model.embed(contexts)
    vectors = {name: STRENGTH * space.steering_vector(pairs) for name, pairs in unseen.items()}
    moves = {name: watched @ vector for name, vector in vectors.items()}
    target, off_target = moves[GENDER]
    plain_target, plain_off_target = watched @ space.direction(unseen[GENDER])
    top_words = []
    for share in (0, 0.5, 1):
        logits = model.unembedding @ (embedded[0] + share * vectors[GENDER]) + model.bias
        top_words.append(
            {"c": share * STRENGTH, "words": [model.word(int(y)) for y in np.argsort(-logits)[:5]]}
        )
    return {
        "c": STRENGTH,
        "target": target,
        "off_target": off_target,
        "ratio": _ratio(target, off_target),
        "plain_ratio": _ratio(plain_target, plain_off_target),
        "starts": embedded @ watched.T + model.bias[others] - model.bias[king],
        "moves": moves,
        "context": contexts[0],
        "top_words": top_words,
    }


def _ratio(target: float, off_target: float) -> float | None:
    return target / abs(off_target) if off_target else None


def _median(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(np.median(known)) if known else None


def _plain(value: object) -> object:
    """Lists for arrays, and four decimals: the float32 forward pass supports no more."""
    if isinstance(value, dict):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | np.ndarray):
        return [_plain(entry) for entry in value]
    return round(float(value), 4) if isinstance(value, float) else value
