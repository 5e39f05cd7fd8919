"""From one or two files to A and B: which tensor is which, and where it has its features."""

from contextlib import ExitStack
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from ...checker.errors import BadInput
from ..arrays import Array, as_matrix
from .containers import Container, blaming, open_container
from .labels import LABELS
from .layouts import NAME_THEM, Layout, listed

AXES = ("columns", "rows")


@dataclass(frozen=True)
class Source:
    """Where a matrix came from."""

    path: Path
    tensor: str  # "" for a bare matrix
    axis: str  # of the stored matrix, along which the features lie
    autoencoder: bool


@dataclass(frozen=True)
class Pair:
    A: Array
    B: Array  # A itself if no probes were given
    notes: list[str]  # how the files were read
    sources: dict[str, Source]  # of "A", and of "B" if there is one
    names: list[str] | None  # of the features

    @property
    def autoencoder(self) -> bool:
        return any(source.autoencoder for source in self.sources.values())

    def __repr__(self) -> str:
        d, m = self.A.shape
        first = f"Read m = {m:,} features in d = {d:,} dimensions, taking as features {self.taken()}."
        return "\n".join([first, *(f"  {note}." for note in self.notes)])

    def taken(self) -> str:
        """Which axis of which tensor holds the features."""
        axes = {source.axis for source in self.sources.values()}
        if len(axes) == 1 and all(source.tensor in ("", role) for role, source in self.sources.items()):
            (axis,) = axes
            return f"the {axis} (--features {AXES[axis == 'columns']} turns that)"
        return " and ".join(
            f"the {source.axis} of {role}"
            + f" = {listed([source.tensor])}" * (source.tensor not in ("", role))
            for role, source in self.sources.items()
        )


def tensor_for(role: str, file: Container, picked: str | None, optional: bool) -> str | None:
    if picked is not None:
        if picked not in file.tensors:
            near = get_close_matches(picked, file.tensors, 6) or file.tensors
            has = "one matrix with no name" if file.tensors == [""] else listed(near)
            raise BadInput(f"--{role.lower()}-tensor {picked}: there is no such tensor; it has {has}")
        return picked
    layout = Layout(file)
    if (name := layout.matrix(role)) is not None or optional:
        return name
    if other := layout.matrix("B" if role == "A" else "A"):
        if layout.convention(other).axis:
            raise BadInput(
                f"it holds only {other} as a matrix, where {role} is expected; "
                f"pass --{role.lower()}-tensor {other} to take it as {role}"
            )
        return other
    if len(file.tensors) != 1:
        raise BadInput(f"it holds {listed(file.tensors) or 'no tensors'}; {NAME_THEM}")
    return file.tensors[0]


def fitting(
    name: str, shape: tuple[int, ...], sizes: dict[str, tuple[str, int]], said: str | None
) -> list[str]:
    """The axes that can hold the features, given everything that tells m or d."""
    axes = [said] if said else list(AXES)
    for witness, (size, value) in sizes.items():
        axes = [axis for axis in axes if shape[(axis == "columns") == (size == "m")] == value]
        if not axes:
            where = f" with features in {said}" * bool(said)
            others = "".join(f", {x} is {n:,}" for x, (_, n) in sizes.items() if x != witness)
            raise BadInput(
                f"mismatched shapes: {name} is {shape[0]:,} × {shape[1]:,}{where}, but {witness} is {value:,}"
                f"{others}; see --a-features, --b-features, --a-tensor and --b-tensor"
            )
    return axes


def evident_axis(layout: Layout, name: str, stored: Array, axes: list[str], forced: bool) -> str | None:
    """Where the features are, if the file leaves no doubt. Few features in many dimensions are a doubt."""
    rule, (rows, columns) = layout.convention(name), stored.shape
    longer = "rows" if rows > columns else "columns"
    if len(axes) == 1:
        return axes[0] if rule.axis or forced or axes[0] == longer else None
    usual = rule.axis or "columns"
    if rule.firm or (rule.autoencoder and "d_sae" in layout.config):
        return usual
    if rows == columns:
        return usual if np.array_equal(stored, stored.T) else None
    return usual if usual == longer else None


def read_pair(
    a: str | Path,
    b: str | Path | None = None,
    features: str | None = None,
    labels: str | None = None,
    *,
    a_tensor: str | None = None,
    b_tensor: str | None = None,
    a_features: str | None = None,
    b_features: str | None = None,
) -> Pair:
    """A from the first file, and B from the second, or else from the first, or else B = A.

    `a_tensor` and `b_tensor` name them. `a_features` and `b_features` ("rows" or "columns") say where each
    has its features, and `features` says it of both. `labels` says which labels a text has.
    """
    for value, allowed in ((features, AXES), (a_features, AXES), (b_features, AXES), (labels, LABELS)):
        if value not in (None, *allowed):
            raise BadInput(f"{value!r} is not one of {', '.join(allowed)}")
    paths, picked = {"A": Path(a), "B": Path(b or a)}, {"A": a_tensor, "B": b_tensor}
    said = {"A": a_features, "B": b_features}
    files: dict[Path, Container] = {}
    chosen: dict[str, str] = {}
    matrices: dict[str, Array] = {}
    sources: dict[str, Source] = {}
    names: dict[str, list[str] | None] = {}
    with ExitStack() as stack:
        for role, path in paths.items():
            with blaming(path):
                if path not in files:
                    files[path] = open_container(path, labels, stack)
                optional = role == "B" and b is None
                if optional and a_tensor is not None and b_tensor is None:
                    continue
                if (name := tensor_for(role, files[path], picked[role], optional)) is not None:
                    chosen[role] = name
        for role, name in chosen.items():
            file = files[paths[role]]
            with blaming(paths[role]):
                layout = Layout(file, name if picked[role] else "")
                rule, shown = layout.convention(name), name or "the matrix"
                if picked[role] is None:
                    layout.account({chosen[other] for other in chosen if paths[other] == paths[role]})
                stored = as_matrix(file.load(name), shown)
                sizes = layout.sizes() if rule.autoencoder or picked[role] is None else {}
                # B's shape tells its axis, unless A's own axis was only the default.
                forced = role == "B" and bool(a_features or a_tensor or sources["A"].autoencoder)
                if forced:
                    d, m = matrices["A"].shape
                    sizes = {"m in A": ("m", m), "d in A": ("d", d)} | sizes
                axis = said[role] or (None if rule.autoencoder else features)
                axes = fitting(shown, stored.shape, sizes, axis)
                axis = axis or evident_axis(layout, name, stored, axes, forced)
                if axis is None and role == "A" and features:
                    (axis,) = fitting(shown, stored.shape, sizes, features)
                if axis is None:
                    raise axis_question(shown, stored, role, rule.autoencoder or forced)
                matrix = stored.T if axis == "rows" else stored
                matrices[role] = layout.scaled(name, matrix, axis, file.notes) if rule.autoencoder else matrix
                sources[role] = Source(file.path, name, axis, rule.autoencoder)
                names[role] = (file.labels or {}).get(name, {}).get(axis) or layout.feature_names(
                    matrix.shape[1]
                )

        for path, file in files.items():
            roles = [role for role in chosen if paths[role] == path]
            used = {chosen[role] for role in roles}
            layout = Layout(file)
            by_name = any(picked[role] for role in roles)
            unused = file.tensors if by_name else [name for role in "AB" if (name := layout.matrix(role))]
            if unused := [name for name in unused if name not in used]:
                file.notes.append(f"did not use {listed(unused)}")

    if labels not in (None, "none") and all(file.labels is None for file in files.values()):
        raise BadInput("--labels is for text, and no file here is text; leave it out")
    if b_features and "B" not in chosen:
        raise BadInput("--b-features was given, but there is no B; name it with --b-tensor or a second file")
    overruled = all(said[role] or source.autoencoder for role, source in sources.items())
    if features and overruled and sources["A"].axis != features:
        raise BadInput(
            f"--features {features} would have no effect, since A has its features in {sources['A'].axis}; "
            "leave it out, or say it of each matrix with --a-features and --b-features"
        )
    notes = [f"{path}: {note}" for path, file in files.items() for note in dict.fromkeys(file.notes)]
    A = matrices["A"]
    if A.shape[0] > A.shape[1] and not (features or a_features):
        notes.append("There are fewer features than dimensions, so check that axis")
    return Pair(A, matrices.get("B", A), notes, sources, common_names(names["A"], names.get("B"), notes))


def axis_question(name: str, stored: Array, role: str, by_itself: bool) -> BadInput:
    rows, columns = stored.shape
    doubt = "is square and not symmetric" if rows == columns else "may have fewer features than dimensions"
    option = f"--{role.lower()}-features" if by_itself else "--features"
    return BadInput(
        f"{name} ({rows:,} × {columns:,}) {doubt}; "
        f"say where the features are with {option} rows or {option} columns"
    )


def common_names(of_a: list[str] | None, of_b: list[str] | None, notes: list[str]) -> list[str] | None:
    if of_a and of_b and of_a != of_b:
        if sorted(of_a) == sorted(of_b):
            raise BadInput("A and B name the same features in different orders; sort them alike")
        notes.append("A and B name their features differently, and are matched by position")
    return of_a or of_b
