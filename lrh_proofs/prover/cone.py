"""Exact nonnegative combinations of sparse vectors that cancel."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm

from ..checker.terms import Rational
from .clock import OPERATIONS, Clock

Column = Mapping[int, Rational]
EXACT_COLUMNS = 70  # beyond this, floating point picks the columns first


def cancellation(
    columns: Sequence[Column], wanted: Sequence[bool], clock: Clock
) -> dict[int, Rational] | None:
    """Weights ≥ 0 under which the columns sum to zero, with some wanted column used, if any are found."""
    clock.check(sum(map(len, columns)) // 2)
    chosen = _cancellable(columns)
    if not any(wanted[j] for j in chosen):
        return None
    if len(chosen) > EXACT_COLUMNS:
        support = _float_support([columns[j] for j in chosen], [wanted[j] for j in chosen], clock)
        chosen = [chosen[j] for j in support]
    weights = _simplex([columns[j] for j in chosen], [wanted[j] for j in chosen], clock)
    return weights and {chosen[j]: w for j, w in weights.items()}


def largest(column: Column) -> Rational:
    return max((c if c > 0 else -c for c in column.values()), default=1)


def _cancellable(columns: Sequence[Column]) -> list[int]:
    """Drop each column that has an entry which no other can cancel, until none is left."""
    chosen = list(range(len(columns)))
    while True:
        positive, negative = set[int](), set[int]()
        for j in chosen:
            for row, c in columns[j].items():
                (positive if c.numerator > 0 else negative).add(row)
        both = positive & negative
        kept = [j for j in chosen if both.issuperset(columns[j])]
        if len(kept) > 0.95 * len(chosen) or not kept:
            return kept
        chosen = kept


def _simplex(columns: Sequence[Column], wanted: Sequence[bool], clock: Clock) -> dict[int, Rational] | None:
    """The simplex method on a cone, in integers, with Bland's rule. A solution is an unbounded ray."""
    sparse: dict[int, dict[int, Rational]] = {}
    for j, column in enumerate(columns):
        for name, c in column.items():
            sparse.setdefault(name, {})[j] = c
    rows = [
        {j: int(c * scale) for j, c in row.items()}
        for row in sparse.values()
        for scale in [lcm(*(c.denominator for c in row.values()))]
    ]
    rows.sort(key=len)
    rows.append({j: 1 for j, w in enumerate(wanted) if w})  # the objective
    basis: dict[int, int] = {}

    def pivot(i: int, j: int) -> None:
        if rows[i][j] < 0:
            rows[i] = {k: -c for k, c in rows[i].items()}
        source, basis[i] = rows[i], j
        clock.check(len(rows) + sum(len(source) + len(row) for row in rows if j in row) // 2)
        for other, row in enumerate(rows):
            if other != i and j in row:
                scale, times = source[j], row[j]
                mixed = row if scale == 1 else {k: c * scale for k, c in row.items()}
                for k, c in source.items():
                    mixed[k] = mixed.get(k, 0) - c * times
                common = gcd(*mixed.values())
                rows[other] = {k: c // common for k, c in mixed.items() if c}

    for i in range(len(rows) - 1):
        if rows[i]:
            pivot(i, min(rows[i]))
    while improving := [j for j, c in rows[-1].items() if c > 0]:
        j = min(improving)
        blocking = [i for i in basis if rows[i].get(j, 0) > 0]
        if not blocking:
            return {j: 1} | {b: Fraction(-rows[i][j], rows[i][b]) for i, b in basis.items() if j in rows[i]}
        pivot(min(blocking, key=basis.__getitem__), j)
    return None


def _float_support(columns: Sequence[Column], wanted: Sequence[bool], clock: Clock) -> list[int]:
    import highspy  # slow to load, and most steps are small enough without it

    rows: dict[int | None, int] = {None: 0}  # row 0 sets the total weight of the wanted columns to 1
    starts, indices, values = [0], list[int](), list[float]()
    for column, is_wanted in zip(columns, wanted, strict=True):
        scale = largest(column)
        indices += [0] * is_wanted + [rows.setdefault(name, len(rows)) for name in column]
        values += [1.0] * is_wanted + [float(c / scale) for c in column.values()]
        starts.append(len(indices))
    lp = highspy.HighsLp()
    lp.num_col_, lp.num_row_ = len(columns), len(rows)
    lp.col_cost_ = [1.0 + j / len(columns) for j in range(len(columns))]  # earlier columns are simpler
    lp.col_lower_, lp.col_upper_ = [0.0] * len(columns), [highspy.kHighsInf] * len(columns)
    lp.row_lower_ = lp.row_upper_ = [1.0] + [0.0] * (len(rows) - 1)
    lp.a_matrix_.start_, lp.a_matrix_.index_, lp.a_matrix_.value_ = starts, indices, values
    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    iteration = 20 + len(values) // 400  # its cost in operations
    most = int(min(clock.left() * OPERATIONS / iteration + 1, highspy.kHighsIInf))
    for option, value in {"output_flag": False, "threads": 1, "simplex_iteration_limit": most}.items():
        solver.setOptionValue(option, value)
    solver.passModel(lp)
    # HiGHS keeps a pool of threads for each caller's thread, and refuses to run with another size.
    solver.resetGlobalScheduler(True)
    try:
        solver.run()
    finally:
        solver.resetGlobalScheduler(True)
    clock.check(1000 + len(values) // 2 + iteration * max(solver.getInfo().simplex_iteration_count, 0))
    if solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
        return []
    return [j for j, weight in enumerate(solver.getSolution().col_value) if weight != 0]
