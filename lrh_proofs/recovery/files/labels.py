"""Which cells of a table are labels. Where they could as well be data, ask."""

import re
from dataclasses import dataclass
from fractions import Fraction

from ...checker.errors import BadInput
from .numbers import NUMBER, parse_number, plain

LABELS = ("none", "header", "index", "both")
# A number, or a failed attempt at one. Any other cell is a name.
NUMERIC = re.compile(
    r"|[\s(\[{$+-]*(?:[.,]?\d.*|nan|inf|infinity|∞|n/?a|null|none|true|false)", re.IGNORECASE
)
ID_COLUMN = re.compile(
    r"(?:\w+[ _])?(?:id|idx|index)|feature|latent|token|neuron|row|unnamed: \d+", re.IGNORECASE
)


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]  # as written, since " the" and "the" are two tokens
    quoted: bool  # whether it starts with a quotation mark


def is_name(cell: str) -> bool:
    return not NUMERIC.fullmatch(plain(cell))


def counts(cells: list[str], start: int) -> bool:
    return all(cell.strip() == str(n) for n, cell in enumerate(cells, start))


def may_be_ids(edge: list[str], rest: list[list[str]], headed: bool = False) -> bool:
    """Whether the first row or column is distinct whole numbers that look unlike the rest of the table."""
    edge = list(map(plain, edge))
    if len(edge) < 2 or not all(map(NUMBER.fullmatch, edge)):
        return False
    ids = list(map(parse_number, edge))
    if len(set(ids)) < len(ids) or any(x < 0 or x.denominator > 1 for x in ids):
        return False
    others = [cell for cells in rest for cell in map(plain, cells) if NUMBER.fullmatch(cell)]
    if not others:
        return False
    pointed = ["." in cell for cell in others]
    counting = ids[0] <= 1 and ids == [ids[0] + n for n in range(len(ids))]
    if not all(map(str.isdigit, edge)):  # numpy.savetxt writes ids as it writes weights
        return counting and len(ids) > 3 and any(pointed)
    if counting and (ids[0] == 0 or headed):
        return True
    if (max(ids) > 1 + counting and all(pointed)) or (len(ids) > 2 and ids == sorted(ids) and any(pointed)):
        return True
    largest = max(Fraction(1), *(abs(parse_number(cell)) for cell in others))
    return max(ids) >= 10 * largest or (counting and len(ids) > 2 and max(ids) > largest)


def question(what: str, yes: tuple[bool, bool], no: tuple[bool, bool]) -> BadInput:
    first, second = (LABELS[header + 2 * index] for header, index in (yes, no))
    return BadInput(f"{what}; pass --labels {first} if so, or --labels {second} if it is data")


def find_labels(rows: list[Row]) -> tuple[bool, bool]:
    """Whether there is a header row, and whether there is an index column."""
    first, body, top = rows[0].cells, [row.cells for row in rows[1:]], rows[0].line
    if not body:
        return False, False
    side = [cells[0] for cells in body]
    names = [is_name(cell) for cell in first]
    labelled = all(map(is_name, side))
    if len(first) != len(body[0]):
        # R's write.table and a printed DataFrame leave out the corner.
        short = len(first) == len(body[0]) - 1
        numbered = len(first) > 1 and counts(first, 0) and (labelled or counts(side, 0))
        if short and (numbered or (any(names) and (rows[0].quoted or labelled))):
            return True, True
        if any(names[1:]) or (names[0] and not labelled):
            raise BadInput(
                f"line {top} is a title, or a header with {len(first)} names over {len(body[0])} values; "
                "delete it or start it with #"
                + ", or pass --labels both if the first column is labels"
                * short
            )
    if not first[0].strip():  # the empty corner of DataFrame.to_csv and write.csv
        whole = all(cell.strip().isdigit() for cell in first[1:])
        if not (any(names) or labelled or (whole and (counts(first[1:], 0) or counts(side, 0)))):
            raise BadInput(f"line {top}, value 1: a value is missing; pass --labels both if it is a header")
        if ID_COLUMN.fullmatch(first[1].strip()):
            raise BadInput(
                f"column 2, {first[1]!r}, may be a second index; delete one of the two, "
                "or pass --labels both if it is data"
            )
        return True, True
    header = all(names)
    if not header and any(names[1:]):
        return False, False  # a header or a damaged row: the first cell that is no number gets the question
    index = labelled and (header or names[0])
    data = body if header else [first, *body]
    column, beside = [cells[0] for cells in data], [cells[1:] for cells in data]
    by_name = header and bool(ID_COLUMN.fullmatch(first[0].strip()))
    ids = not index and (by_name or may_be_ids(column, beside, header))
    if not header and may_be_ids(first[index or ids :], [cells[index or ids :] for cells in body]):
        raise question(f"line {top} may be a header row of ids", (True, index or ids), (False, index))
    if ids:
        raise question("column 1 may be an index of ids", (header, True), (header, False))
    return header, index
