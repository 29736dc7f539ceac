"""What a learner is: a generator of steps that returns a hypothesis or a witness."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias

import numpy as np

from pac_explorer.model.core.bounds import Bound
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import LearnerSeed
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words

# Up to this many examples a learner stops at each one, also where nothing happens.
FEW_EXAMPLES = 40

Sentence: TypeAlias = Callable[[Words], str]
Term: TypeAlias = tuple[int, ...]
Pick: TypeAlias = Term | Concept  # the test of a rule, or a stump


@dataclass(frozen=True)
class LearnerInput:
    """What a learner is given: the sample, the class's k, and a budget for any search."""

    sample: Sample
    k: int = 0
    budget: Budget = field(default_factory=Budget)
    picks: tuple[Pick, ...] = ()  # the user's choices, for a learner that offers some
    seed: LearnerSeed = field(default_factory=LearnerSeed)


@dataclass(frozen=True)
class Choice:
    """What the learner could take next: a rule with its label and cover, or a stump with its error."""

    test: Concept
    picks: tuple[Pick, ...]  # the input's picks once it is taken
    label: bool = True
    covers: int = 0
    error: float | None = None


@dataclass(frozen=True, eq=False)
class Boost:
    """The examples' weights, and the round of boosting that led to them."""

    weights: Array
    stump: Concept | None = None
    error: float = 0.5
    alpha: float = 0.0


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
    boost: Boost | None = None


@dataclass(frozen=True, eq=False)
class LearnerOutput:
    """How a run ended: with a hypothesis, a witness that nothing fits, both (fewest errors) or neither."""

    hypothesis: Concept | None = None
    witness: Sequence[int] | Array | None = None
    irreducible: bool = False  # the witness is known to need no shrinking
    optimal: bool | None = None  # set by learners that minimise something
    remark: Sentence | None = None
    support: Sequence[int] | Array = ()
    margin: float | None = None
    candidate: Concept | None = None  # the last thing tried, where a fast path has no steps to show it


Steps: TypeAlias = Generator[Step, None, LearnerOutput]


class BitsPath(Protocol):
    """A fast form of a learner on bits, which fits the samples of many trials at once."""

    @property
    def count(self) -> int:
        """The work for each example."""

    def fit_many(self, X: Array, y: Array) -> tuple[Array, Array]:
        """For X (trials × n × m) and y (trials × m): a row that stands for each trial's h, and whether that fits."""

    def concept(self, row: Array, /) -> Concept: ...


@dataclass(frozen=True)
class FastPaths:
    """A learner's fast paths, which give what its step-by-step loop gives. Tests hold each equal to that loop."""

    output: Callable[[LearnerInput], LearnerOutput] | None = None
    eventful: Callable[[LearnerInput], Array] | None = None  # the only rows at which the loop changes h or ends
    # For X (trials × 2 × m), y (trials × m), a frame, and whether a fit is certain: each h as a polygon inside the
    # frame, and which of them it is sure of. The other trials go to the learner.
    in_the_plane: Callable[[Array, Array, Extent, bool], tuple[Array, Array]] | None = None
    on_bits: Callable[[int, int], BitsPath] | None = None  # by n and k


@dataclass(frozen=True)
class Razor:
    """Occam's razor for one learner: a bound by the length of the hypothesis that it found."""

    bound: Callable[[int, int], Bound]  # by n and the length
    rivals: dict[str, "Learner"]  # other ways to fit the same examples, by what they return


@dataclass(frozen=True, eq=False)
class Learner:
    """A learning algorithm that gets all its examples at once: its pseudocode, its code, and what is proved of it."""

    id: str
    name: str
    pseudocode: tuple[str, ...]
    run: Callable[[LearnerInput], Steps]
    fast_paths: FastPaths = FastPaths()
    outputs: str = ""  # the id of the larger class of an improper learner
    offers_choices: bool = False
    boosts: bool = False  # its step t is round t
    gives_up: bool = False  # it may end without a fit although one exists
    heuristic: bool = False  # it always returns an h, which may make errors, and never proves that nothing fits
    # For one that minimises errors: the learner that it asks whether anything fits, and where it always gets a proof.
    asks: "Learner | None" = None
    proves_minimum: Callable[[int, int], bool] = lambda n, k: False
    own_bounds: Callable[[int, int], list[Bound]] = lambda n, k: []
    razor: Razor | None = None
    deciding_draws: Callable[[int], int] | None = None  # so many of the examples fix h, by n
    proofs: tuple[str, ...] = ()
    # Given a witness as its sample: ever smaller ones, and whether the last is irreducible. Faster than asking anew.
    shrinks: Callable[[LearnerInput], Generator[Array, None, bool]] | None = None

    @property
    def minimises_errors(self) -> bool:
        return self.asks is not None

    def output(self, given: LearnerInput) -> LearnerOutput:
        """Where the steps are not wanted."""
        return self.fast_paths.output(given) if self.fast_paths.output else finish(self.run(given))


def finish(run: Steps) -> LearnerOutput:
    """A run without a hypothesis keeps the last one that it tried."""
    step = None
    try:
        while True:
            step = next(run)
    except StopIteration as end:
        output: LearnerOutput = end.value
    return replace(output, candidate=step.hypothesis()) if step and output.hypothesis is None else output


def check_negatives(sample: Sample, h: Concept, line: int, accepts: str) -> Generator[Step, None, int | None]:
    """Step through the negatives, and return the first that h accepts."""
    for row in sample.negatives.tolist():
        if h.predict(sample.X[[row]])[0]:
            yield Step(line, lambda w: f"{w.capital_rows(row)} {accepts} but is labelled −.", lambda: h, [row])
            return int(row)
        yield Step(line - 1, lambda w: f"{w.capital_rows(row)} is negative, and h agrees.", lambda: h, [row])
    return None


def first_mistake(sample: Sample, h: Concept) -> Array:
    """One row, or none."""
    return np.flatnonzero(h.predict(sample.X) != sample.y)[:1]


def all_agree(line: int, h: Concept) -> Step:
    return Step(line, lambda w: "h is consistent with every example.", lambda: h)
