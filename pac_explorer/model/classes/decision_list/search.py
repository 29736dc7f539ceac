"""The fewest errors among decision lists."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.concepts.formulas import DecisionList
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import Term
from pac_explorer.model.core.packed import all_groups, clause_values, coverage, literal_table, unpack
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.covers import MOST_CELLS
from pac_explorer.model.solvers.listing import gains_on_cube, subcube_sums
from pac_explorer.model.solvers.problem import Members, Problem

MOST_VARIABLES = 12  # for the table of all 3ⁿ subcubes
_WIDEST_BEAM = 16_384


def few_subcubes(n: int, k: int) -> bool:
    return k == 1 and n <= MOST_VARIABLES


def best_list(problem: Problem) -> Members:
    sample = problem.sample
    yield DecisionList((), bool(problem.gains.sum() > 0))
    if few_subcubes(sample.n, problem.k):
        yield _by_subcubes(problem)
        return None
    tests, doubt = all_groups(sample.n, problem.k), None
    if len(tests) * sample.m > MOST_CELLS:
        positives, negatives = coverage(sample, tests, problem.budget)
        surprise = np.abs(positives - sample.y.mean() * (positives + negatives)) / np.sqrt(positives + negatives + 1)
        tests = tests[np.sort(np.argsort(-surprise, kind="stable")[: MOST_CELLS // sample.m])]
        doubt = f"the exact search takes at most {MOST_CELLS:,} tests × distinct rows"
    covers = ~unpack(np.vstack(list(clause_values(literal_table(sample.X), -tests, problem.budget))), sample.m)
    search = _Beam(problem, tests, covers, covers.T.astype(np.float32), width=1)
    while search.width <= _WIDEST_BEAM:
        yield from search.run()
        if not search.overflowed:
            return doubt
        search.width *= 4
    return f"the search keeps at most {_WIDEST_BEAM:,} partial lists"


def _by_subcubes(problem: Problem) -> Concept:
    """Rules on single literals leave a subcube, so work out the best list for each, from the smallest up."""
    n = problem.sample.n
    problem.budget.spend(200 + 3**n / 15)
    gains = subcube_sums(gains_on_cube(problem))
    alone = np.maximum(gains, 0)  # what one label saves on a subcube, against saying −
    listed = alone.copy()
    for subcubes, ones, zeros in _splits(n):
        listed[subcubes] = np.maximum(alone[ones] + listed[zeros], alone[zeros] + listed[ones]).max(axis=0)

    rules: list[tuple[Term, bool]] = []
    rest, free = 0, {j: 3 ** (n - j) for j in range(1, n + 1)}
    while listed[rest] > alone[rest]:
        splits = [(j, rest + place, rest + 2 * place) for j, place in free.items()]
        splits += [(-j, zero, one) for j, one, zero in splits]
        literal, covered, rest = max(splits, key=lambda split: alone[split[1]] + listed[split[2]])
        rules.append(((literal,), bool(gains[covered] > 0)))
        del free[abs(literal)]
    return DecisionList(tuple(rules), bool(gains[rest] > 0))


@lru_cache(maxsize=2)
def _splits(n: int) -> list[tuple[Array, Array, Array]]:
    """For each number of free variables: the subcubes, and their halves along each of those variables."""
    is_free = np.indices((3,) * n, np.int8).reshape(n, -1).T == 0
    places, counts, levels = 3 ** np.arange(n, dtype=np.int32)[::-1], is_free.sum(axis=1), []
    for count in range(1, n + 1):
        subcubes = np.flatnonzero(counts == count).astype(np.int32)
        steps = np.ascontiguousarray(places[np.nonzero(is_free[subcubes])[1]].reshape(-1, count).T)
        levels.append((subcubes, subcubes + steps, subcubes + 2 * steps))
    return levels


@dataclass(frozen=True, eq=False)
class _Start:
    """The first rules of a list, their cost, and the rows that they leave."""

    rules: tuple[tuple[int, bool], ...]
    lost: float
    left: Array


@dataclass
class _Beam:
    """Grows lists by a rule at a time, keeping the most promising. A beam that never overflows misses nothing."""

    problem: Problem
    tests: Array
    covers: Array
    counter: Array  # `covers` as numbers, rows × tests
    width: int
    overflowed: bool = False

    def run(self) -> Iterator[Concept]:
        problem, self.overflowed = self.problem, False
        weights = np.array([np.maximum(problem.gains, 0), np.maximum(-problem.gains, 0)], np.float32)
        beam, seen = [_Start((), 0, np.ones(problem.sample.m, bool))], dict[bytes, float]()
        while beam:
            options = []
            for place, start in enumerate(beam):
                beam[place], plus, minus = self._with_free_rules(start, weights)
                start, (all_plus, all_minus) = beam[place], weights @ beam[place].left
                if start.lost + min(all_plus, all_minus) < problem.to_beat:
                    yield self._list(start, bool(all_plus > all_minus))
                losses = np.minimum(plus, minus)
                tests = np.flatnonzero((losses > 0) & (start.lost + losses < problem.to_beat))
                # The cost so far, and the rows left at the error rate of the best list known.
                outlook = start.lost + losses + (all_plus + all_minus - plus - minus) * self._rate()
                tests = tests[np.argsort(outlook[tests], kind="stable")]
                self.overflowed |= len(tests) > 4 * self.width
                options += [(outlook[t], place, t, losses[t], plus[t] > minus[t]) for t in tests[: 4 * self.width]]
            beam = self._next(beam, sorted(options), seen)

    def _rate(self) -> float:
        return float(self.problem.to_beat / self.problem.weights.sum())

    def _with_free_rules(self, start: _Start, weights: Array) -> tuple[_Start, Array, Array]:
        """A rule without errors can only help. Also returns the weight of each label that each test then covers."""
        while True:
            self.problem.budget.spend(60 + len(self.tests) / 2 + self.covers.size / 2_000)
            plus, minus = (weights * start.left) @ self.counter
            free = np.flatnonzero((plus > 0) != (minus > 0))
            if not len(free):
                return start, plus, minus
            rules = tuple(zip(free.tolist(), (plus[free] > 0).tolist(), strict=True))
            start = _Start(start.rules + rules, start.lost, start.left & ~self.covers[free].any(axis=0))

    def _next(
        self, beam: list[_Start], options: list[tuple[float, int, int, float, bool]], seen: dict[bytes, float]
    ) -> list[_Start]:
        grown: dict[bytes, _Start] = {}
        for _, place, test, loss, label in options:
            self.problem.budget.spend(8 + self.problem.sample.m / 1_000)
            start = beam[place]
            left, lost = start.left & ~self.covers[test], start.lost + loss
            key = np.packbits(left).tobytes()
            if lost < min(seen.get(key, np.inf), self.problem.to_beat):
                if len(grown) == self.width:
                    self.overflowed = True
                    break
                grown[key], seen[key] = _Start((*start.rules, (test, bool(label))), lost, left), lost
        return list(grown.values())

    def _list(self, start: _Start, default: bool) -> Concept:
        left, rules = np.ones_like(start.left), []
        for test, label in start.rules:
            if (left & self.covers[test]).any():
                rules.append((tuple(filter(None, self.tests[test].tolist())), label))
                left &= ~self.covers[test]
        return DecisionList(tuple(rules), default)
