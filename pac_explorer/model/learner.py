"""What a learner is: a generator of steps that returns an outcome."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

import numpy as np

from pac_explorer.model.budget import Budget
from pac_explorer.model.concept import Concept
from pac_explorer.model.sample import Array, Sample
from pac_explorer.model.words import Words

if TYPE_CHECKING:
    from pac_explorer.model.boolean.reduction import Reduction
    from pac_explorer.model.bounds import Bound
    from pac_explorer.model.concept_class import ConceptClass

# Up to this many examples a learner stops at each one, also where nothing happens.
FEW_EXAMPLES = 40

Sentence: TypeAlias = Callable[[Words], str]
Term: TypeAlias = tuple[int, ...]


@dataclass(frozen=True)
class Task:
    sample: Sample
    k: int = 0
    budget: Budget = field(default_factory=Budget)
    picks: tuple[Term, ...] = ()  # the user's choices, for a learner that offers some


@dataclass(frozen=True)
class Choice:
    """A rule that the learner could take next."""

    test: Term
    label: bool
    covers: int


@dataclass(slots=True)
class Step:
    """One moment of a run. Its callables cost nothing unless the step is shown.

    They are valid only until the learner goes on, since they may read its variables.
    """

    line: int
    say: Sentence
    hypothesis: Callable[[], Concept | None] = lambda: None
    rows: Sequence[int] | Array = ()
    columns: Callable[[], Sequence[int] | Array] = tuple
    settled: Callable[[], Sequence[int] | Array] = tuple  # rows that are out of play
    choices: Callable[[], Sequence[Choice]] = tuple


@dataclass(frozen=True, eq=False)
class Outcome:
    """How a run ended: with a hypothesis, a witness that nothing fits, both (fewest errors) or neither."""

    hypothesis: Concept | None = None
    witness: Sequence[int] | Array | None = None
    irreducible: bool = False  # the witness is known to need no shrinking
    optimal: bool | None = None  # set by learners that minimise something
    remark: Sentence | None = None
    support: Sequence[int] | Array = ()
    margin: float | None = None


Run: TypeAlias = Generator[Step, None, Outcome]


@dataclass(frozen=True, eq=False)
class Learner:
    id: str
    name: str
    pseudocode: tuple[str, ...]
    run: Callable[[Task], Run]
    outputs: "ConceptClass | None" = None  # the larger class of an improper learner
    gives_up: bool = False  # it may end without a fit although one exists
    minimises_errors: bool = False
    proves_minimum: Callable[[int, int], bool] = lambda n, k: False  # in every run, by n and k
    offers_choices: bool = False
    reduction: "Callable[[int, int], Reduction] | None" = None  # by n and k
    own_bounds: "Callable[[int, int], list[Bound]]" = lambda n, k: []
    deciding_draws: Callable[[int], int] | None = None  # so many of the examples fix h, by n
    proofs: tuple[str, ...] = ()


def stops(sample: Sample, rows: Array, eventful: Array) -> list[int]:
    """The rows at which to yield a step: all in a small sample, else those where something happens."""
    return [int(row) for row in (rows if sample.m <= FEW_EXAMPLES else np.unique(eventful))]


def finish(run: Run) -> Outcome:
    try:
        while True:
            next(run)
    except StopIteration as end:
        outcome: Outcome = end.value
        return outcome


def check_negatives(sample: Sample, h: Concept, line: int, accepts: str) -> Generator[Step, None, int | None]:
    """Step through the negatives, and return the first that h accepts."""
    wrong = np.flatnonzero(h.predict(sample.X) & ~sample.y)[:1]
    for row in stops(sample, sample.negatives, wrong):
        if row in wrong:
            yield Step(line, lambda w: f"{w.Rows(row)} {accepts} but is labelled −.", lambda: h, [row])
            return row
        yield Step(line - 1, lambda w: f"{w.Rows(row)} is negative, and h agrees.", lambda: h, [row])
    return None


def all_agree(line: int, h: Concept) -> Step:
    return Step(line, lambda w: "h agrees with every example.", lambda: h)
