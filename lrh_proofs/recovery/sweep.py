"""The largest sum of exactly k signed entries of a row, found by forming every such sum.

A choice of k entries splits into its leftmost and its rightmost ones. Both halves are tabulated, so that each
choice costs one vectorised addition. Nothing is skipped: all sums are formed in 8-bit fixed point, and those
within the rounding error of the best are formed again exactly. If they are too many, their rows are swept
again in 16 bits; if they still are, the tie is broken by comparing their halves exactly.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import comb

import numpy as np

from .arrays import Array
from .digits import Digits

BLOCK = 2**19  # bytes of sums formed at a time, which stay in a core's cache
TABLES = 2**21  # entries tabulated at a time
HITS = 2**18  # sums redone one by one, at most
LONG = 12_000  # a left table this long repays numpy's cost for each inner loop


class Half:
    """Choices of `size` of the first `spare + size` columns, with signs, ordered by their last column.

    The choices that end before a given column are then a prefix of the table.
    """

    def __init__(self, size: int, spare: int, signs: int, first_signs: int) -> None:
        self.signs = [first_signs, *[signs] * (size - 1)][:size]
        self.starts: list[list[int]] = []  # [t][s]: the choices of t + 1 columns among the first t + s
        patterns = 1
        for t, count in enumerate(self.signs):
            patterns *= count
            self.starts.append([comb(t + s, t + 1) * patterns for s in range(spare + 2)])
        self.length = self.starts[-1][-1] if size else 1

    def sums(self, rows: Array) -> Array:
        signed = np.stack([rows, -rows], axis=2)[..., None]
        table = np.zeros((len(rows), 1), rows.dtype)
        for t, (count, starts) in enumerate(zip(self.signs, self.starts, strict=True)):
            if t == 0:
                table = signed[:, : len(starts) - 1, :count].reshape(len(rows), -1)
                continue
            shorter, table = table[:, None], np.empty((len(rows), starts[-1]), rows.dtype)
            for s in range(len(starts) - 1):
                out = table[:, starts[s] : starts[s + 1]].reshape(len(rows), count, -1)
                np.add(shorter[:, :, : out.shape[2]], signed[:, t + s, :count], out=out)
        return np.ascontiguousarray(table)

    def choices(self, places: Array) -> Iterator[tuple[Array, Array]]:
        """The (columns, signs) at these places of the table, one chosen entry at a time."""
        for t in reversed(range(len(self.signs))):
            starts = np.array(self.starts[t])
            s = np.searchsorted(starts, places, side="right") - 1
            negated, places = np.divmod(places - starts[s], (starts[s + 1] - starts[s]) // self.signs[t])
            yield t + s, 1 - 2 * negated


@dataclass(frozen=True)
class Best:
    row: int
    total: int  # a numerator, over the unit of the entries
    support: tuple[int, ...]
    signs: tuple[int, ...]


class Sweep:
    """All choices of k of m columns, for 1 ≤ k ≤ m.

    With `signed`, the entries take every pattern of signs up to a common one and the size of the sum counts.
    Otherwise they are added as they are.
    """

    def __init__(self, m: int, k: int, signed: bool, balanced: bool = False) -> None:
        self.flips = (1, -1) if signed else (1,)
        self.m, self.k, self.signed, spare, signs = m, k, signed, m - k, 1 + signed
        right = k // 2 if balanced else min(1, k - 1)
        while right < k // 2 and comb(m - right - 1, spare) * signs ** (k - right - 2) >= LONG:
            right += 1
        self.left, self.right = Half(k - right, spare, signs, 1), Half(right, spare, signs, signs)
        # A right half, counted from the far end, goes with every left half that ends before it begins.
        ends, starts = self.left.starts[-1][:0:-1], self.right.starts[-1] if right else [0, 1]
        self.cells: list[tuple[slice, slice]] = []
        for end, low, high in zip(ends, starts, starts[1:], strict=False):
            step = max(1, BLOCK // end)
            self.cells += [
                (slice(l, min(l + BLOCK, end)), slice(r, min(r + step, high)))
                for l in range(0, end, BLOCK)
                for r in range(low, high, step)
            ]
        self.areas = [(l.stop - l.start) * (r.stop - r.start) for l, r in self.cells]
        self.count = sum(self.areas)

    def tables(self, rows: Array) -> tuple[Array, Array]:
        return self.left.sums(rows)[:, None, :], self.right.sums(rows[:, ::-1])[:, :, None]

    def peaks(self, rows: Array, advance: Callable[[int], None]) -> tuple[Array, tuple[Array, Array] | None]:
        """Form every sum. Returns each row's best in each cell, and the tables if they cover all rows."""
        buffer = np.empty(BLOCK, rows.dtype)
        highest, lowest = np.zeros((2, len(self.cells), len(rows)), rows.dtype)
        run = max(1, TABLES // (self.left.length + self.right.length))
        for first in range(0, len(rows), run):
            left, right = self.tables(rows[first : first + run])
            for c, ((l, r), area) in enumerate(zip(self.cells, self.areas, strict=True)):
                step = max(1, BLOCK // (area * rows.itemsize))
                for i in range(0, len(left), step):
                    some = left[i : i + step, :, l]
                    sums = buffer[: len(some) * area].reshape(len(some), area)
                    at = slice(first + i, first + i + len(some))
                    np.add(some, right[i : i + step, r], out=sums.reshape(len(some), -1, some.shape[2]))
                    np.maximum.reduce(sums, axis=1, out=highest[c, at])
                    if self.signed:
                        np.minimum.reduce(sums, axis=1, out=lowest[c, at])
                advance(area * len(left))
        best = np.maximum(highest, -lowest) if self.signed else highest
        return best.T.astype(np.int64), (left, right) if run >= len(rows) else None

    def best(self, entries: Digits, groups: Array, advance: Callable[[int], None]) -> list[Best]:
        """The best sum in each group of rows, in the order of the groups' labels 0, 1, ..."""
        parts = leading(entries)
        exact = len(parts) == 1
        top = parts[0] // max(1, np.gcd.reduce(parts[0], axis=None)) if exact else parts[0]
        rows, largest = np.arange(len(top)), max(1, int(abs(top).max()))
        budget = min(HITS, 2000 + 50 * int(groups.max()) + self.count * len(rows) // 20_000)
        for dtype in (np.int8, np.int16):
            room = np.iinfo(dtype).max // self.k
            # An entry is off by at most 1/2 + 2^-14, so a sum within k of the best may be better.
            slack = 0 if exact and largest <= room else self.k
            fixed = np.rint(top[rows] * min(1, room / largest)).astype(dtype)
            with np.errstate():  # on leaving, it restores the buffer size
                np.setbufsize(1024)  # buffering would only copy the halves
                peaks, tables = self.peaks(fixed, advance if dtype is np.int8 else lambda _: None)
            floor = group_maximum(peaks.max(axis=1), groups[rows]) - slack
            close = peaks >= floor[:, None]
            if not slack:  # the sums were exact, so one cell of each group will do
                at, cells = np.nonzero(close)
                firsts = np.unique(groups[rows[at]], return_index=True)[1]
                close = np.zeros_like(close)
                close[at[firsts], cells[firsts]] = True
            hits = self.hits(fixed, tables, close, floor, budget if slack else None)
            if hits is not None:
                return self.exactly(Digits(parts, entries.width, 1), groups, rows[hits[0]], *hits[1:])
            rows = rows[close.any(axis=1)]
        tied = Sweep(self.m, self.k, self.signed, balanced=True)
        finalists = np.array([[i, *x] for i in rows.tolist() for x in tied.finalists(entries.whole([i]))])
        return tied.exactly(Digits(parts, entries.width, 1), groups, *finalists.T)

    def hits(
        self, fixed: Array, tables: tuple[Array, Array] | None, close: Array, floor: Array, budget: int | None
    ) -> Array | None:
        """(row, left place, right place, common sign) of the sums that reach their row's floor.

        None if they outnumber the budget. With no budget, only the first of each cell.
        """
        found, count = [], 0
        for i in np.flatnonzero(close.any(axis=1)).tolist():
            left, right = (t[i] for t in tables) if tables else (t[0] for t in self.tables(fixed[i : i + 1]))
            for c in np.flatnonzero(close[i]).tolist():
                (l, r), least = self.cells[c], int(floor[i])
                sums = (left[:, l] + right[r]).ravel()
                for flip in self.flips:
                    near = np.flatnonzero(sums >= least if flip > 0 else sums <= -least)
                    near = near if budget is not None else near[:1]
                    count += len(near)
                    if budget is not None and count > budget:
                        return None
                    down, across = np.divmod(near, l.stop - l.start)
                    found.append([0 * near + i, across + l.start, down + r.start, 0 * near + flip])
        return np.concatenate(found, axis=1)

    def finalists(self, row: Array) -> Iterator[tuple[int, int, int]]:
        """Break ties in one row of Python integers: within a cell, the best sum has the best two halves."""
        left, right = (table.ravel() for table in self.tables(row))
        for flip, extreme, place in zip(
            self.flips, (np.maximum, np.minimum), (np.argmax, np.argmin), strict=False
        ):
            so_far = extreme.accumulate(left)
            l, r = self.cells[place([so_far[l.stop - 1] + extreme.reduce(right[r]) for l, r in self.cells])]
            yield int(place(left[: l.stop])), r.start + int(place(right[r])), flip

    def exactly(
        self, entries: Digits, groups: Array, rows: Array, lefts: Array, rights: Array, flips: Array
    ) -> list[Best]:
        """The best of these choices in each group, by dropping at each digit those that cannot catch up."""
        chosen = [*self.left.choices(lefts), *((self.m - 1 - j, s) for j, s in self.right.choices(rights))]
        columns, signs = np.array([j for j, _ in chosen]), np.array([s for _, s in chosen]) * flips
        behind = np.zeros(len(rows), np.int64)
        for part in entries.parts:
            sums = (behind << entries.width) + (part[rows, columns] * signs).sum(axis=0)
            behind = sums - group_maximum(sums, groups[rows])
            alive = behind >= (0 if part is entries.parts[-1] else -2 * self.k)
            rows, behind, columns, signs = rows[alive], behind[alive], columns[:, alive], signs[:, alive]
        winners = []
        for n in np.unique(groups[rows], return_index=True)[1]:
            order = np.argsort(columns[:, n])
            support, pattern = columns[order, n], signs[order, n]
            total = int(entries.whole((rows[n], support)) @ pattern.astype(object))
            winners.append(Best(int(rows[n]), total, tuple(support.tolist()), tuple(pattern.tolist())))
        return winners


def leading(entries: Digits) -> list[Array]:
    """The same numbers with a first part of 30 to 56 bits, or with only one part."""
    parts = list(entries.parts)
    if abs(parts[0]).max() >= 2**56:
        parts = entries.carried([np.zeros_like(parts[0]), parts[0].copy()]).parts + parts[1:]
    while len(parts) > 1 and abs(parts[0]).max() < 2**30:
        parts[:2] = [(parts[0] << entries.width) + parts[1]]
    return parts


def group_maximum(values: Array, groups: Array) -> Array:
    """For each value, the largest one in its group."""
    tops = np.full(groups.max() + 1, np.iinfo(np.int64).min)
    np.maximum.at(tops, groups, values)
    return np.asarray(tops[groups])
