"""What the names of tensors mean: which is A or B, what gives their shape, and what scales them.

The names and the scalings are those of SAELens 6.61, sparsify 1.3 and dictionary_learning 0.1.
"""

import json
import re
from dataclasses import dataclass

import numpy as np

from ...checker.errors import BadInput
from ..arrays import Array, as_matrix, rounded
from .containers import Container


@dataclass(frozen=True)
class Convention:
    role: str
    axis: str | None = None  # where the features usually are
    firm: bool = False  # whether they always are
    autoencoder: bool = False


# All names are in lower case.
MATRICES = {
    "a": Convention("A", "columns", firm=True),
    "b": Convention("B", "columns", firm=True),
    "w": Convention("A"),
    "w_dec": Convention("A", "rows", autoencoder=True),
    "w_enc": Convention("B", "columns", autoencoder=True),
    "decoder.weight": Convention("A", "columns", firm=True, autoencoder=True),
    "encoder.weight": Convention("B", "rows", firm=True, autoencoder=True),
}
DECODER_SCALES = ("scaling_factor", "finetuning_scaling_factor")
FEATURE_NAMES = ("names", "feature_names")
# Vectors with an entry for each feature or each dimension. They do not enter BᵀA unless `scaled` uses them.
VECTORS = {
    "m": {
        *("b", "b_enc", "b_gate", "b_mag", "encoder.bias", "gate_bias", "mag_bias", "latent_bias"),
        *("threshold", "log_threshold", "stats_last_nonzero", "r_mag", *DECODER_SCALES, *FEATURE_NAMES),
    },
    "d": {"b_dec", "b_pre", "decoder.bias", "decoder_bias", "pre_bias"},
}
SETTINGS = {"bias", "k", "m", "d", "eps", "topk_threshold", "group_sizes"}
SKIP_CONNECTIONS = ("w_skip", "affine_skip_connection")
CONFIG_SIZES = {"d_sae": "m", "num_latents": "m", "d_in": "d"}
LINEAR_ENCODERS = {"standard", "gated", "jumprelu", "topk", "abstopk", "batchtopk", "matryoshkabatchtopk"}
NAME_THEM = "name the matrices with --a-tensor and --b-tensor"


def listed(names: list[str]) -> str:
    shown = ", ".join(name if name.isprintable() else repr(name) for name in names[:6])
    return shown + f" and {len(names) - 6:,} more" * (len(names) > 6)


def is_vector(tensor: Array) -> bool:
    return tensor.size == max(tensor.shape, default=1)


class Layout:
    """The tensors of a file around one matrix: all of them, or those of one module of a larger model."""

    def __init__(self, file: Container, near: str = "") -> None:
        self.file = file
        prefix = re.sub(r"(?i)((de|en)coder\.weight|[^.]*)$", "", near, count=1)
        self.inside = {name: name[len(prefix) :].lower() for name in file.tensors if name.startswith(prefix)}
        self.autoencoder = any(self.convention(name).autoencoder for name in self.inside)
        self.config_name, self.config = self._config()

    def convention(self, name: str) -> Convention:
        return MATRICES.get(self.inside[name], Convention(""))

    def named(self, *names: str) -> list[str]:
        return [name for name, short in self.inside.items() if short in names]

    def matrix(self, role: str) -> str | None:
        """The tensor whose name gives it this role."""
        found = [
            name for name in self.inside if self.convention(name).role == role and not self._is_bias(name)
        ]
        if len(found) > 1:
            raise BadInput(f"both {found[0]} and {found[1]} could be {role}; {NAME_THEM}")
        return found[0] if found else None

    def _is_bias(self, name: str) -> bool:
        """A toy model has W and b."""
        if self.inside[name] != "b" or len(self.inside) == 1:
            return False
        tensor, partners = self.file.load(name), self.named("a")
        paired = name.endswith("B") or any(self.file.load(a).shape == tensor.shape for a in partners)
        return tensor.ndim < 2 or (is_vector(tensor) and not paired)

    def _config(self) -> tuple[str, dict[str, object]]:
        for name in ("cfg.json", "config.json") if self.autoencoder else ():
            if (path := self.file.path.with_name(name)).is_file():
                try:
                    return name, dict(json.loads(path.read_bytes()))
                except (ValueError, TypeError):
                    raise BadInput(f"the {name} beside it is not a JSON object; mend it or move it") from None
        return "", {}

    def account(self, chosen: set[str]) -> None:
        """Stop at whatever the file holds that is not understood."""
        get, decoder = self.config.get, self.matrix("A") or "NAME"
        way_on = f"to judge the decoder alone, pass --a-tensor {decoder}"
        signs = self.named(*SKIP_CONNECTIONS)
        if (
            get("transcode")
            or get("d_out")
            or get("hook_name_out")
            or get("hf_hook_point_in") != get("hf_hook_point_out")
            or "transcoder" in str(get("architecture"))
        ):
            signs.append(self.config_name)
        if signs:
            raise BadInput(
                f"{signs[0]} shows a transcoder: its encoder and decoder act on different spaces, "
                f"so BᵀA is not a recovery; {way_on}"
            )
        if re.sub("[_ -]", "", str(get("architecture", "standard")).lower()) not in LINEAR_ENCODERS:
            raise BadInput(
                f"{self.config_name} gives the architecture {get('architecture')!r}, "
                f"which is not known to read features by one matrix; {way_on}"
            )
        known = {*MATRICES, *VECTORS["m"], *VECTORS["d"], *SETTINGS}
        if unknown := [
            name for name, short in self.inside.items() if short not in known and name not in chosen
        ]:
            raise BadInput(f"it holds {listed(unknown)}, of unknown meaning; to do without, {NAME_THEM}")

    def sizes(self) -> dict[str, tuple[str, int]]:
        """For each vector or setting that gives m or d: which, and its value."""
        found = {}
        for size, names in VECTORS.items():
            for name in self.named(*names):
                if self.inside[name] == "b" and not self._is_bias(name):
                    continue
                if not is_vector(tensor := self.file.load(name)):
                    raise BadInput(f"{name} should be a vector, but its shape is {tensor.shape}")
                if tensor.size > 1:  # one threshold may serve all features
                    found[f"the length of {name}"] = size, tensor.size
        for key, size in CONFIG_SIZES.items():
            if isinstance(value := self.config.get(key), int) and value:
                found[f"{key} in {self.config_name}"] = size, value
        return found

    def feature_names(self, m: int) -> list[str] | None:
        found = (list(map(str, self.file.load(name).ravel().tolist())) for name in self.named(*FEATURE_NAMES))
        return next((names for names in found if len(names) == m), None)

    def scaled(self, name: str, matrix: Array, axis: str, notes: list[str]) -> Array:
        """An autoencoder's d×m matrix, with each feature's scaling folded in, as its library applies it."""
        role, factors = self.convention(name).role, {}
        with np.errstate(all="ignore"):
            for scale in self.named(*(DECODER_SCALES if role == "A" else ["r_mag"])):
                values = rounded(as_matrix(self.file.load(scale).reshape(1, -1), scale))
                factors[scale if role == "A" else f"exp({scale})"] = values if role == "A" else np.exp(values)
            if self.config.get("rescale_acts_by_decoder_norm"):
                norms = np.linalg.norm(rounded(matrix if role == "A" else self._decoder(name, axis)), axis=0)
                what = f"the decoder's norms, as {self.config_name} asks"
                if role == "A":
                    factors[f"one over {what}"] = 1 / np.where(norms == 0, 1, norms)
                else:
                    factors[what] = norms
            precision = np.float32 if matrix.dtype == np.float32 else np.float64
            for what, factor in factors.items():
                matrix = as_matrix((rounded(matrix) * factor).astype(precision), f"{name} times {what},")
                notes.append(f"{name} is scaled by {what}")
        if self.config.get("normalize_activations") == "layer_norm":
            notes.append("its layer norm is outside this linear model, and is ignored")
        if self.file.path.name == "sae_weights.safetensors" and not self.config_name:
            notes.append("no cfg.json lies beside it, so the decoder's norms are taken to scale nothing")
        return matrix

    def _decoder(self, encoder: str, axis: str) -> Array:
        """The d×m decoder beside an encoder that has its features on this axis."""
        if (name := self.matrix("A")) is None:
            raise BadInput(
                f"{self.config_name} scales {encoder} by the decoder's norms, but there is no decoder"
            )
        decoder, shape = as_matrix(self.file.load(name), name), self.file.load(encoder).shape
        d, m = shape if axis == "columns" else shape[::-1]
        if sorted(decoder.shape) != sorted(shape):
            raise BadInput(f"mismatched shapes: {name} is {decoder.shape} and {encoder} is {shape}")
        in_rows = decoder.shape == (m, d) and (m != d or self.convention(name).axis == "rows")
        return decoder.T if in_rows else decoder
