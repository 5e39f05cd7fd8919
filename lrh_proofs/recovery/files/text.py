"""Matrices as text: from lines to tables of exact numbers."""

import csv
import re
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

import numpy as np

from ...checker.errors import BadInput
from ..arrays import Array
from .labels import Row, counts, find_labels, is_name
from .numbers import NUMBER, complaint, parse_number, plain

TITLE = re.compile(r'[#"\s]*([AB])\s*[:=]?[\s",;]*')
OCTAVE = re.compile(r"[#%] (name|type|rows|columns|ndims): (.*?)\s*")
COMMENT = re.compile(r'\s*(?:"?#|```|sep=)')  # also a Markdown fence, and Excel's hint
# A remark follows a number, or has a space on each side. So C# and #include are names.
REMARK = re.compile(r'"[^"]*"|(?:^|[\s,;])[−+\d.eE/-]*[\d.](?: *|[,;]? +)(#)|\s(#) ')
QUOTED = re.compile(r'"[^"]*"')
SPREADSHEET_ERROR = re.compile(r"#(?:N/A|DIV/0!|VALUE!|REF!|NUM!|NAME\?|NULL!)")

Line = tuple[int, str]  # its number in the file, and its text


@dataclass(frozen=True)
class Table:
    entries: Array
    names: dict[str, list[str]]  # the labels of its "rows" and "columns", where they say more than 0, 1, …


@dataclass
class Section:
    lines: list[Line] = field(default_factory=list)
    comments: list[Line] = field(default_factory=list)
    octave: dict[str, str] = field(default_factory=dict)


def sections(text: str) -> dict[str, Section]:
    """The lines under each title, or all under "" if there is no title."""
    found, name = {"": Section()}, ""
    lines = enumerate(text.split("\n"), 1)
    for number, line in lines:
        if broken := SPREADSHEET_ERROR.search(line):
            raise BadInput(f"line {number} holds the spreadsheet error {broken[0]}")
        title, octave = TITLE.fullmatch(line), OCTAVE.fullmatch(line)
        if opened := title[1] if title else octave[2] if octave and octave[1] == "name" else "":
            if opened in found:
                raise BadInput(f"line {number} starts a second matrix {opened[:30]}")
            found[name := opened] = Section()
        elif octave and name:
            found[name].octave[octave[1]] = octave[2]
        elif COMMENT.match(line):
            found[name].comments.append((number, line))
        elif line.strip():
            starts = (match.start(match.lastindex) for match in REMARK.finditer(line) if match.lastindex)
            if "#" in line and (start := next(starts, None)) is not None:
                found[name].comments.append((number, "# " + re.sub("[,;\t]", " ", line[start:])))
                line = line[:start]
            parts, unclosed = [line], line.count('"') % 2
            while unclosed:  # a quoted name may hold a line break
                if (following := next(lines, None)) is None:
                    raise BadInput(f"line {number} opens a quotation mark that is never closed")
                parts.append(following[1])
                unclosed ^= following[1].count('"') % 2
            found[name].lines.append((number, "\n".join(parts)))
    if len(found) > 1:
        untitled = found.pop("")
        if untitled.lines:
            raise BadInput(f"line {untitled.lines[0][0]} stands before the line that names its matrix")
        next(iter(found.values())).comments += untitled.comments
    return found


def separator(lines: list[Line]) -> str:
    """The mark that most lines have, or else a space."""
    texts = [QUOTED.sub("x", text) for _, text in lines]
    # Tabs may only align, unless every row has as many. Commas beside them still separate.
    tabbed = len({text.count("\t") for text in texts[1:]}) < 2 and not re.search(r"\d,\s", texts[-1])
    seen = {mark: sum(mark in text for text in texts) for mark in (";\t," if tabbed else ";,")}
    mark = max(seen, key=seen.__getitem__)
    aligned = mark == "\t" and re.search(r"(?:^|\s)[^\sa-zA-Z]*\d +[−+.\d-]", texts[-1] + "\t" + texts[0])
    return mark if (mark in texts[-1] or 2 * seen[mark] > len(texts)) and not aligned else " "


def cut(line: Line, mark: str, spaced: bool) -> Row:
    number, text = line
    if mark == " ":
        text = re.sub(r'("[^"]*")|\s', lambda match: match[1] or " ", text.strip())
    try:
        cells = next(csv.reader([text], delimiter=mark, skipinitialspace=spaced))
    except csv.Error as error:
        raise BadInput(f"line {number}: {error}") from None
    return Row(number, cells, text.lstrip().startswith('"'))


def trimmed(rows: list[Row], notes: list[str]) -> list[Row]:
    """Without blank rows and blank outer columns."""
    rows = [row for row in rows if any(map(str.strip, row.cells))]
    if rows and not any(row.cells[0].strip() and row.cells[-1].strip() for row in rows):
        notes.append("skipped an empty column at the edge")
    for row in rows:
        while not row.cells[-1].strip():
            row.cells.pop()
    while rows and not any(row.cells[0].strip() for row in rows):
        for row in rows:
            del row.cells[0]
    return rows


def numbers(rows: list[Row], header: bool, index: bool) -> Array:
    table = [[plain(cell) for cell in row.cells[index:]] for row in rows]
    if not table or not table[0]:
        raise BadInput("it holds no numbers")
    for row, cells in zip(rows, table, strict=True):
        if not all(map(NUMBER.fullmatch, cells)):
            column = next(n for n, cell in enumerate(cells) if not NUMBER.fullmatch(cell))
            hint = ""
            if row is rows[0] and not header and any(map(is_name, cells[1:])):
                hint = f"; pass --labels {'both' if index else 'header'} if the line is a header"
            elif not (index or column) and any(is_name(other[0]) for other in table):
                hint = f"; pass --labels {'both' if header else 'index'} if column 1 is labels"
            hint += "; start a title or a remark with #" * bool(hint)
            raise BadInput(f"line {row.line}, value {column + 1}: {complaint(cells[column])}{hint}")
    top, width = rows[0].line, len(table[0])
    for row, cells in zip(rows, table, strict=True):
        if len(cells) != width:
            raise BadInput(f"ragged rows: line {row.line} has {len(cells)} values, line {top} has {width}")
    written = "".join(map("".join, table))
    read = parse_number if "/" in written else Decimal if re.search("[.eE]", written) else int
    return np.array([list(map(read, cells)) for cells in table], dtype=object)


def require_one_block(rows: list[Row]) -> None:
    """A and B under titles that mean nothing here would read as one matrix of twice the height."""
    gaps = [n for n, (above, below) in enumerate(pairwise(rows), 1) if below.line > above.line + 1]
    if len(rows) > 2 and gaps == [len(rows) / 2] and "\n" not in rows[gaps[0] - 1].cells[0]:
        raise BadInput(
            f"line {rows[gaps[0]].line} may start a second matrix; put the lines A and B above the two "
            "if so, or pass --labels (none, if it has no labels) to read one"
        )


def parse_table(section: Section, labels: str | None, notes: list[str]) -> Table:
    if not section.lines:
        raise BadInput("it holds no numbers")
    mark = separator(section.lines)
    spaced = mark == " " or mark + " " in QUOTED.sub("", section.lines[-1][1])
    rows = trimmed([cut(line, mark, spaced) for line in section.lines], notes)
    if labels is None and rows and not section.octave:
        header, index = find_labels(rows)
    else:
        header, index = labels in ("header", "both"), labels in ("index", "both")

    # Where rows have names, a line such as `#include,1,0` is one of them.
    skipped = []
    for line in section.comments:
        if re.search(r"\d", line[1]):
            row = cut(line, mark, spaced) if index and rows else None
            values = [plain(cell) for cell in row.cells[1:] if cell.strip()] if row else []
            if row and len(values) == len(rows[-1].cells) - 1 > 0 and all(map(NUMBER.fullmatch, values)):
                rows.append(Row(row.line, [row.cells[0], *values], row.quoted))
            else:
                skipped.append(line[0])
    if skipped:
        where = (
            f"line {skipped[0]}" if len(skipped) == 1 else f"{len(skipped)} lines, from line {min(skipped)}"
        )
        notes.append(f"skipped a comment with digits on {where}")

    body = sorted(rows[header:], key=lambda row: row.line)
    entries, names = numbers(body, header, index), {}
    if labels is None and not section.octave:
        require_one_block(body)
    if header:
        cells, width = rows[0].cells, entries.shape[1]
        if len(cells) not in (width, width + index):
            raise BadInput(f"line {rows[0].line} is a header with {len(cells)} names over {width} values")
        names["columns"] = cells[-width:]
    if index:
        names["rows"] = [row.cells[0] for row in body]
    if names:
        notes.append(f"took {' and '.join(['the header row'] * header + ['column 1'] * index)} as labels")
    return Table(entries, {axis: cells for axis, cells in names.items() if not counts(cells, 0)})


def parse_text(text: str, labels: str | None, notes: list[str]) -> dict[str, Table]:
    """Each matrix of a text under its title, or the only one under the name ""."""
    found = {}
    for name, section in sections(text).items():
        kind = section.octave.get("type", "matrix")
        if not re.fullmatch("(float |bool )?(matrix|scalar)", kind) or "ndims" in section.octave:
            raise BadInput(f"{name} is Octave's {kind[:30]!r}; save it as a full matrix of doubles")
        found[name] = parse_table(section, labels, notes)
        for axis, size in zip(("rows", "columns"), found[name].entries.shape, strict=True):
            if section.octave.get(axis, str(size)) != str(size):
                raise BadInput(f"{name} declares {section.octave[axis][:30]} {axis}, but has {size}")
    return found if len(found) > 1 else {"": found.popitem()[1]}
