"""The learners of unions and intersections.

A union must cover the positives with members that each reject every negative. An intersection must do the same with
the two labels swapped. `label` is the label that is covered.
"""

import itertools
from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from pac_explorer.model.classes.built.parts import least_witness
from pac_explorer.model.concepts.combined import Intersection, Union
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree, finish
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array
from pac_explorer.model.solvers.hitting_sets import within_reason
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem, evenly
from pac_explorer.model.solvers.sat import new_solver, solve

_MOST_ROWS_GUESSED_FROM, _WORK_ON_ONE_PART = 400, 60_000


@dataclass(frozen=True)
class Cover:
    """At most so many members of a class, joined by or if `label` is +, and else by and."""

    part: ConceptClass
    count: int | None  # None: k
    label: bool

    def most(self, k: int) -> int:
        return self.count or k

    @property
    def kind(self) -> type[Union | Intersection]:
        return Union if self.label else Intersection

    @property
    def words(self) -> tuple[str, str, str]:
        """What it is called, the label that is put into groups, and the other."""
        return ("union", "positive", "negative") if self.label else ("intersection", "negative", "positive")

    def learners(self) -> tuple[Learner, Learner]:
        whole, grouped, other = self.words
        pseudocode = (
            f"h ← always {'−' if self.label else '+'}, the empty {whole}",
            f"while h gets some {grouped} wrong",
            f"    split the {grouped}s met so far into groups",
            "    if every split is ruled out: no consistent h",
            f"    separate each group from the {other}s",
            "    if one fails: rule it out, and split anew",
            f"    h ← the {whole} of these members",
            "return h",
        )
        search = Learner(
            "groups", "Split into groups (SAT)", pseudocode, self.split_into_groups, gives_up=True, shrinks=self._shrink
        )
        return search, fewest_errors(search, self._search)

    def split_into_groups(self, given: LearnerInput) -> Steps:
        given = replace(given, budget=given.budget.for_search())
        return self._steps(given, _Separator(self, given))

    def _shrink(self, given: LearnerInput) -> Generator[Array, None, bool]:
        """Leave out one row at a time. All these searches share what the inner learner has said."""
        separator, witness = _Separator(self, given), np.arange(given.sample.m)
        for row in reversed(range(given.sample.m)):
            if row in witness:
                separator.in_play = np.isin(np.arange(given.sample.m), witness[witness != row])
                output = finish(self._steps(given, separator))
                if output.witness is not None:
                    yield (witness := np.asarray(output.witness))
                elif output.hypothesis is None:
                    return False
        return True

    def _steps(self, given: LearnerInput, separator: "_Separator") -> Steps:
        sample, (whole, grouped, other) = given.sample, self.words
        h = self.kind.of(())
        yield Step(0, lambda w: f"Start with the empty {whole}, which calls every example {other}.", lambda: h)
        with new_solver() as solver:
            splits = _Splits(solver, self.most(given.k), given.budget)
            while len(wrong := np.flatnonzero((h.predict(sample.X) != sample.y) & separator.in_play)):
                wrong = wrong[evenly(len(wrong), 1 + len(splits.rows) // 8)]
                yield Step(1, lambda w: f"h gets {grouped} {w.rows(wrong)} wrong.", lambda: h, wrong)
                splits.add(wrong)
                members: list[Concept] = []
                while not members:
                    groups = splits.find()
                    if groups is None:
                        witness, most = splits.witness(), counted(self.most(given.k), "group")
                        yield Step(3, lambda w: f"Every split into at most {most} is ruled out.", lambda: h, witness)
                        return LearnerOutput(witness=witness)
                    members, obstacle = separator.separate(groups)
                    if obstacle is not None:
                        splits.rule_out(together := obstacle[sample.y[obstacle] == self.label], obstacle)
                        noun = self.part.noun_at(given.k)
                        yield Step(5, lambda w: _obstacle_text(w.rows(together), noun, other), lambda: h, obstacle)
                    elif not members:
                        return LearnerOutput(remark=lambda w: "The learner of the inner class could not decide.")
                h = self.kind.of(members)
                yield Step(
                    6, lambda w: f"h now separates {w.rows(splits.rows)} from the {other}s.", lambda: h, splits.rows
                )
        yield all_agree(7, h)
        return LearnerOutput(h)

    def _search(self, problem: Problem) -> Members:
        yield self.kind.of(())
        yield from self._one_member_at_a_time(problem.thinned(_MOST_ROWS_GUESSED_FROM))
        return (yield from within_reason(problem))

    def _one_member_at_a_time(self, problem: Problem) -> Iterator[Concept]:
        """A guess: give each member in turn its best place, on the examples that the others leave to it."""
        lenient = next((each for each in self.part.learners if each.minimises_errors or each.heuristic), None)
        sample, members = problem.sample, [self.kind.of(())] * self.most(problem.k)
        if lenient is None:
            return
        # At first the other label counts for more, or one member would take nearly everything.
        for boost, place in itertools.product((4, 2, 1, 1), range(len(members))):
            others = self.kind.of(members[:place] + members[place + 1 :])
            left = np.flatnonzero(others.predict(sample.X) != self.label)
            copies = np.where(sample.y == self.label, 1, boost) * np.minimum(problem.weights, 20)
            problem.budget.spend(1_000 + 10 * len(left))
            given = LearnerInput(
                sample.take(np.repeat(left, copies[left])), problem.k, Budget(None, None, _WORK_ON_ONE_PART)
            )
            members[place] = lenient.output(given).hypothesis or members[place]
            yield self.kind.of(members)


def _obstacle_text(rows: str, noun: str, other: str) -> str:
    return (
        f"No {noun} separates {rows} from the {other}s, so no group may hold {'them all' if ' and ' in rows else 'it'}."
    )


class _Separator:
    """Asks the inner learner about groups, unless a member or a witness that it has found before will do."""

    def __init__(self, cover: Cover, given: LearnerInput) -> None:
        self._cover, self._given = cover, given
        self._is_other = given.sample.y != cover.label
        self.in_play = np.ones(given.sample.m, bool)
        self._members: list[tuple[Concept, Array]] = []  # each with the rows that it gets wrong
        self._witnesses: list[Array] = []

    def separate(self, groups: list[Array]) -> tuple[list[Concept], Array | None]:
        """A member for each group. Failing that there are none, and perhaps a witness."""
        members = []
        for group in groups:
            output = self._output(group)
            if output.hypothesis is None:
                return [], None if output.witness is None else np.asarray(output.witness)
            members.append(output.hypothesis)
        return members, None

    def _output(self, group: Array) -> LearnerOutput:
        asked = self._is_other & self.in_play
        asked[group] = True
        for member, wrong in self._members:
            if not asked[wrong].any():
                return LearnerOutput(member)
        for witness in self._witnesses:
            if asked[witness].all():
                return LearnerOutput(witness=witness)
        part, given, rows = self._cover.part, self._given, np.flatnonzero(asked)
        given.budget.spend(300 + given.sample.cells / 100)
        output = part.decider.output(replace(given, sample=given.sample.take(rows)))
        if output.hypothesis is not None:
            wrong = np.flatnonzero(output.hypothesis.predict(given.sample.X) != given.sample.y)
            self._members.append((output.hypothesis, wrong))
        if output.hypothesis is not None or output.witness is None:
            return output
        witness = rows[np.unique(output.witness)]
        if not output.irreducible and (given.sample.y[witness] == self._cover.label).sum() > 2:
            witness = least_witness(part, given.sample, witness, given.k, given.budget)
        if (given.sample.y[witness] != self._cover.label).all():  # with no group at all, no member would be needed
            witness = np.append(witness, group[0])
        self._witnesses.append(witness)
        return LearnerOutput(witness=witness)


class _Splits:
    """The ways to split some rows into groups, as SAT. Each row has a variable for each group that it may join."""

    def __init__(self, solver: Any, count: int, budget: Budget) -> None:
        self._solver, self._count, self._budget = solver, count, budget
        self._fresh = itertools.count(1)
        self._joins: dict[int, list[int]] = {}
        self._obstacles: dict[int, Array] = {}  # by the variable that switches each on

    @property
    def rows(self) -> list[int]:
        return list(self._joins)

    def add(self, rows: Array) -> None:
        for row in rows.tolist():
            self._joins[row] = [next(self._fresh) for _ in range(self._count)]
            self._solver.add_clause(self._joins[row])

    def rule_out(self, together: Array, obstacle: Array) -> None:
        switch = next(self._fresh)
        self._obstacles[switch] = obstacle
        for group in range(self._count):
            self._solver.add_clause([-switch, *(-self._joins[row][group] for row in together.tolist())])

    def find(self) -> list[Array] | None:
        model = solve(self._solver, self._budget, list(self._obstacles))
        if model is None:
            return None
        groups: dict[int, list[int]] = {}
        for row, joins in self._joins.items():
            group = next(place for place, variable in enumerate(joins) if model[variable - 1] > 0)
            groups.setdefault(group, []).append(row)
        return [np.array(rows) for rows in groups.values()]

    def witness(self) -> Array:
        """The rows of those obstacles that the solver needed to rule out every split."""
        return np.unique(np.concatenate([self._obstacles[switch] for switch in self._solver.get_core()]))
