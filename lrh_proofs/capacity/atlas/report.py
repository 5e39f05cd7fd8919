"""A cell as plain data, for the command and the heat map."""

from ...checker.printer import show
from ...storage import Json
from .statements import statement
from .table import Cell


def record(cell: Cell) -> Json:
    return {
        "m": cell.m,
        "d": cell.d,
        "lower": str(cell.lower),
        "upper": str(cell.upper),
        "settled": cell.settled,
        "closed_form": cell.closed_form,
        "status": cell.status,
        "lower_reason": cell.lower_reason,
        "upper_reason": cell.upper_reason,
        "lower_certificate": str(cell.lower_certificate),
        "upper_certificate": str(cell.upper_certificate),
    }


def evidence(cell: Cell) -> dict[str, Json]:
    """For each side, what its certificate states, as the checker prints it."""
    return {
        side: {
            "path": str(bound.path),
            "proves": show(statement(side, cell.m, cell.d, bound.value)),
            "status": bound.status,
            "cites": list(bound.claims),
        }
        for side, bound in (("lower", cell.below), ("upper", cell.above))
    }
