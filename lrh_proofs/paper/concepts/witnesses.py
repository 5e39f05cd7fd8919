"""For each claim, values that meet its hypotheses; and for each hypothesis, a counterexample without it.

The model is `royals()`: king, queen, roi and reine in the plane, with the two concepts at 45°.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence

import sympy

from ...algebra.notation import Values  # here a vector is a list, and a matrix a list of its columns
from ...algebra.translate import to_term
from ...checker.printer import show
from ...concepts.softmax import Softmax, royals
from .evaluation import holds, name_odds
from .gauge import gauge, gauge_angles, weight
from .inner_product import covariance_form, unification
from .notation import *
from .softmax import MEASURED, MOVED, STEERED, embedding_direction, intervention, measurement

S, T, beta = Matrix("S"), Matrix("T"), Vector("beta")
EXAMPLES: dict[str, Values] = {}
# By the hypothesis that is dropped: the refutation, and its changes to the example.
COUNTEREXAMPLES: dict[str, dict[str, tuple[Claim, Values]]] = defaultdict(dict)


def vocabulary(model: Softmax) -> Values:
    return {d: model.dimension, n: len(model.vectors), gamma: list(map(list, model.vectors.values()))}


def with_inverse_covariance(model: Softmax) -> Values:
    return {**vocabulary(model), K: model.covariance().inv().tolist()}


def exact(values: Values) -> Values:
    return {name: Table(x) if isinstance(x, list) else sympy.S(x) for name, x in values.items()}


def witness(claim: Claim, values: Values, parts: Sequence[Expression] = ()) -> Callable[..., None]:
    """States the example. The result refutes the claim without a hypothesis, by changing some values."""
    EXAMPLES[claim.id], needed = values, And(*claim.given.values())

    @example(claim, at=exact({name: values[name] for name in values if name in needed.free_symbols}))
    def met(p: Proof) -> None:
        """Two concepts in the plane meet every hypothesis."""
        name_odds(p, needed, met.at)

    def without(dropped: str, story: str, changes: Values) -> None:
        id, at = f"{claim.id}-without-{dropped.lower().replace(' ', '-')}", exact({**values, **changes})
        title = f"Without its hypothesis '{dropped}', {claim.id} is false"
        others = {name: formula for name, formula in claim.given.items() if name != dropped}

        def proof(p: Proof) -> None:
            if parts:  # of a conclusion about odds. Any other is evaluated whole
                false = next(part for part in parts if not holds(part, at))
                name_odds(p, And(*others.values(), false), at)
                rest = p.have("the other hypotheses hold", others)
                p.qed(rest, p.have("the conclusion fails", Not(false)))

        proof.__doc__ = story
        refuted = refutation(id, title, given=others, shows=claim.shows, at=at)(proof)
        COUNTEREXAMPLES[claim.id][dropped] = refuted, changes

    return without


def what_fails(id: str) -> str:
    """For each hypothesis of a claim: the checker's verdict without it, and the values that show why."""
    lines = []
    for dropped, (refuted, changes) in COUNTEREXAMPLES[id].items():
        new = (f"{show(to_term(name))} = {x}" for name, x in changes.items() if x != EXAMPLES[id][name])
        lines += [f"without '{dropped}': {refuted.status}", f"    {refuted.about}", f"    {', '.join(new)}"]
    return "\n".join(lines)


ROYALS = vocabulary(royals())
QUADRUPLE = {**ROYALS, y_00: 0, y_10: 1, y_01: 2, y_11: 3, gamma_W: [1, 0], gamma_Z: [1, 1]}
QUADRUPLE |= {alpha_0: 1, alpha_1: 1, beta_0: 1, beta_1: 1}
BACKWARDS = {gamma_W: [-1, 0], alpha_0: -1, alpha_1: -1}
BASIS = {d: 2, m: 2, G: [[1, 0], [1, 1]], H: [[1, 0], [-1, 1]], M: [[1, -1], [-1, 2]]}
EUCLIDEAN, SHEAR = [[1, 0], [0, 1]], [[1, 0], [-1, 1]]

probe_without = witness(measurement, {**ROYALS, x: 0, y: 1, alpha: 1, gamma_W: [1, 0], lam: [1, 2]}, MEASURED)
probe_without("pair", "The pair is king and roi, which do not differ along male⇒female.", {y: 2})
probe_without("sign", "The direction points from female to male.", {gamma_W: [-1, 0], alpha: -1})

move_without = witness(embedding_direction, {**QUADRUPLE, lam_0: [0, 0], lam_1: [1, -1]}, MOVED)
move_without("W pairs", "W's pairs do not differ along the direction given for W.", {gamma_W: [0, 1]})
move_without("W signs", "W's direction points from female to male.", BACKWARDS)
move_without("Z pairs", "Z's pairs do not differ along the direction given for Z.", {gamma_Z: [0, 1]})
ALIKE = {**vocabulary(royals(roi=(0, 0), reine=(1, 0))), beta_0: 0, beta_1: 0, lam_1: [1, 0]}
move_without("Z signs", "Each French word has its English word's vector, so the odds of Z are fixed.", ALIKE)
move_without("W rises", "The move favours the male words.", {lam_1: [-1, 1]})
move_without("Z stays", "The move favours the female words, but the French ones too.", {lam_1: [1, 0]})

steer_without = witness(intervention, {**QUADRUPLE, lam: [0, 1], lam_W: [1, -1], a: 1, b: 2}, STEERED)
MIRRORED = vocabulary(royals(queen=(-1, 0), reine=(0, 1)))
steer_without("W pairs", "The female words lie the other way from the male ones.", MIRRORED)
steer_without("W signs", "Both of W's directions point from female to male.", {**BACKWARDS, lam_W: [-1, 1]})
FAR = {**vocabulary(royals(reine=(3, 1))), alpha_1: 2}
steer_without("Z pairs", "reine is so far out that queen⇒reine is not parallel to king⇒roi.", FAR)
steer_without("on target", "The steering vector is reversed.", {lam_W: [-1, 1]})
steer_without("off target", "Steering along γ_W itself also makes the output French.", {lam_W: [1, 0]})
steer_without("further", "The second strength is the smaller.", {a: 3})

map_without = witness(unification, {**BASIS, i: 0, lam_W: [1, -1]})
map_without("spanning", "With no second concept, nothing fixes the rest of λ_W.", {m: 1, lam_W: [1, 0]})
map_without("positive", "M is negative definite.", {M: [[-1, 1], [1, -2]]})
map_without("causal", "M is Euclidean, and so sees the concepts at 45°.", {M: EUCLIDEAN})
map_without("on target", "λ_W is reversed.", {lam_W: [-1, 1]})
map_without("off target", "λ_W also moves the second concept.", {lam_W: [1, 0]})

form_without = witness(covariance_form, {**BASIS, **with_inverse_covariance(royals())})
form_without("spanning", "With one concept in the plane, GGᵀ has no inverse.", {m: 1})
form_without("orthonormal", "The concepts are M-orthogonal, but not of length 1.", {M: [[2, -2], [-2, 4]]})
PRINCE = with_inverse_covariance(royals(prince=(0, 0)))
form_without("uncorrelated", "A fifth word, male and English, makes gender and language correlated.", PRINCE)
form_without("inverse", "K is Euclidean, and not the inverse covariance.", {K: EUCLIDEAN})

SHEARED = {**ROYALS, m: 2, T: SHEAR, S: [[1, 1], [0, 1]], A: EUCLIDEAN, B: EUCLIDEAN}
gauge_without = witness(gauge, {**SHEARED, z: [0, 1], k: 1, eps: 1, lam: [1, 2], beta: [3, 4]})
gauge_without("inverse", "The probes move by T, as the representations do.", {S: SHEAR})

SHORT = {C: EUCLIDEAN, A: [[1, 0, 3, 0], [0, 1, 3, 0]], B: [[1, 0, 0, 3], [0, 1, 0, 3]]}
SQUEEZE = {T: sympy.diag(1, 1, HALF, 2).tolist(), S: sympy.diag(1, 1, 2, HALF).tolist()}
witness(gauge_angles, {d: 2, m: 2, i: 0, j: 1, weight: 3, s: HALF, **SHORT, **SQUEEZE})
