"""The VC dimension, the growth function and the Littlestone dimension of a table of hypotheses against points.

The rows of the table are distinct. A set of them is a whole number, with bit i for row i.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from pac_explorer.model.core.bounds import sauer
from pac_explorer.model.core.budget import Budget, OutOfBudget
from pac_explorer.model.core.listing import as_masks
from pac_explorer.model.core.sample import Array

BY_SEARCH = "The class is finite, and a search of all its kinds of points shows that no larger set is shattered."
Column = tuple[int, int]  # its place in the table, and the rows that say + there


def _splitting(columns: list[Column], rows: int) -> list[Column]:
    """One column for each way in which these rows are split in two, the most even first."""
    found: dict[int, Column] = {}
    for place, plus in columns:
        found.setdefault(min(rows & plus, rows & ~plus), (place, plus))
    found.pop(0, None)
    size = rows.bit_count()
    return sorted(found.values(), key=lambda column: abs(2 * (rows & column[1]).bit_count() - size))


def _columns_of(table: Array) -> tuple[list[Column], int]:
    every_row = (1 << len(table)) - 1
    return _splitting(list(enumerate(as_masks(table))), every_row), every_row


def _cost(rows: int) -> float:
    """The work of splitting one set of these rows."""
    return 0.25 + rows.bit_length() / 5_000


def ever_larger_shattered(table: Array, budget: Budget) -> Iterator[list[int]]:
    """Shattered sets of columns, each larger than the last. If it ends, the last is a largest one."""
    columns, every_row = _columns_of(table)
    best: list[int] = []
    yield best

    def extend(chosen: list[int], cells: list[int], candidates: list[Column]) -> Iterator[list[int]]:
        """`cells` are the rows of each labelling of the chosen columns."""
        nonlocal best
        if len(chosen) > len(best):
            best = chosen
            yield sorted(best)
        # To beat the best, each half of each cell must be able to shatter the points that are still to come.
        least = 1 << (len(best) - len(chosen))
        budget.spend(2 + len(candidates) * len(cells) * _cost(every_row) / 2)
        sized = sorted((cell.bit_count(), cell) for cell in cells)
        able = [
            c for c in candidates if all(least <= (cell & c[1]).bit_count() <= size - least for size, cell in sized)
        ]
        for index, (place, plus) in enumerate(able):
            if len(chosen) + len(able) - index <= len(best) or sized[0][0] < 2 << (len(best) - len(chosen)):
                return
            halves = [half for cell in cells for half in (cell & plus, cell & ~plus)]
            yield from extend([*chosen, place], halves, able[index + 1 :])

    yield from extend([], [every_row], columns)


@dataclass(frozen=True)
class GrowthFunction:
    """Π(1), Π(2), and so on. Where one is not exact, it is a lower bound."""

    values: tuple[int, ...]
    exact: tuple[bool, ...]


def growth_function(table: Array, dimension: int, most_points: int, budget: Budget) -> GrowthFunction:
    """Up to the m at which every hypothesis has a labelling of its own."""
    columns, every_row = _columns_of(table)
    values, exact = [1], [True]
    cells = [every_row]
    while values[-1] < len(table) and len(values) <= most_points:
        m = len(values)
        cells = max((_split(cells, plus) for _, plus in columns), key=len)
        ceiling = min(len(table), sauer(dimension, m), 2 * values[-1] if exact[-1] else len(table))
        search = _MostLabellings(max(len(cells), values[-1]), ceiling, dimension, budget)
        try:
            if m > dimension:
                search.extend([every_row], 0, [plus for _, plus in columns], m)
            exact.append(True)
        except OutOfBudget:
            exact.append(search.best == ceiling)
        values.append(search.best if m > dimension else 2**m)
    return GrowthFunction(tuple(values[1:]), tuple(exact[1:]))


def _split(cells: list[int], plus: int) -> list[int]:
    return [half for cell in cells for half in (cell & plus, cell & ~plus) if half]


@dataclass
class _MostLabellings:
    """A branch and bound over the sets of m columns."""

    best: int
    ceiling: int
    dimension: int
    budget: Budget

    def extend(self, cells: list[int], single: int, candidates: list[int], more: int) -> None:
        """`cells` are the labellings so far that several rows share. There are `single` others."""
        self.best = max(self.best, single + len(cells))
        room = sauer(self.dimension, more)
        hope = min(self.ceiling, single + sum(min(cell.bit_count(), room) for cell in cells))
        for index, plus in enumerate(candidates[: len(candidates) - more + 1] if more else ()):
            if hope <= self.best:
                return
            self.budget.spend(3 + 2 * len(cells) * _cost(plus))
            halves = _split(cells, plus)
            shared = [half for half in halves if half & (half - 1)]
            self.extend(shared, single + len(halves) - len(shared), candidates[index + 1 :], more - 1)


class MistakeGame:
    """The game in which an adversary picks points, and contradicts the learner while some row allows it."""

    def __init__(self, table: Array, budget: Budget) -> None:
        self.plus = as_masks(table)
        self._columns, self.every_row = _columns_of(table)
        self.budget = budget
        self._at_least: dict[int, int] = {}
        self._below: dict[int, int] = {}

    def dimension(self, rows: int) -> int:
        """The Littlestone dimension of these rows: how many mistakes can be forced. It is −1 for no rows."""
        depth = 0
        while self.forces(rows, depth):
            depth += 1
        return depth - 1

    def forces(self, rows: int, depth: int, columns: list[Column] | None = None) -> bool:
        """Whether so many mistakes can be forced. `columns` need only hold those that split the rows."""
        if rows.bit_count() < 1 << depth or depth >= self._below.get(rows, depth + 1):
            return False
        if depth <= self._at_least.get(rows, 1):
            return True
        can = self.opening(rows, depth, columns) is not None
        (self._at_least if can else self._below)[rows] = depth
        return can

    def opening(self, rows: int, depth: int, columns: list[Column] | None = None) -> int | None:
        """A column after which, whatever its label is, one mistake fewer can be forced."""
        self.budget.spend(5 + 4 * len(columns or self._columns) * _cost(rows))
        columns = _splitting(columns or self._columns, rows)
        for place, plus in columns:
            smaller, larger = sorted((rows & plus, rows & ~plus), key=int.bit_count)
            if smaller.bit_count() < 1 << (depth - 1):
                break
            if self.forces(smaller, depth - 1, columns) and self.forces(larger, depth - 1, columns):
                return place
        return None
