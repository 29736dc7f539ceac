"""The steps of a run, made ready to show. A long run is replayed for each range of frames, and never kept whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pac_explorer.model.core.budget import OutOfBudget, heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import FEW_EXAMPLES, Boost, Choice, Step
from pac_explorer.model.core.sample import Array
from pac_explorer.model.core.words import Words
from pac_explorer.model.experiments.fit import Attempt


@dataclass(frozen=True, eq=False)
class Frame:
    """One step of a learner, ready to show: its line of pseudocode, a sentence, the h so far, and what to mark."""

    line: int
    sentence: str
    hypothesis: Concept | None
    rows: Array
    columns: frozenset[int]
    settled: Array
    choices: tuple[Choice, ...]
    boost: Boost | None


@dataclass(frozen=True, eq=False)
class FrameRange:
    """Some consecutive frames of a run, and its last."""

    first: int
    frames: tuple[Frame, ...]
    total: int
    last: Frame

    def frame(self, index: int | None) -> Frame | None:
        """None as the index is the end of the run; None as the result is a frame outside this stretch."""
        if index is None or index >= self.total - 1:
            return self.last
        return self.frames[index - self.first] if 0 <= index - self.first < len(self.frames) else None


def _frame(step: Step, words: Words) -> Frame:
    boost = step.boost
    if boost and words.origin is not None:
        boost = replace(boost, weights=boost.weights[words.origin.argsort(kind="stable")])
    return Frame(
        step.line,
        step.say(words),
        step.hypothesis(),
        words.original(step.rows),
        frozenset(map(int, step.columns())),
        words.original(step.settled()),
        tuple(step.choices()),
        boost,
    )


def _steps(attempt: Attempt) -> Iterator[tuple[Step, Words]]:
    learner, (given, words) = attempt.spec.learner, attempt.learner_input()
    step = Step(0, lambda w: "")
    try:
        if given.sample.m > FEW_EXAMPLES and learner.fast_paths.eventful:
            rows = learner.fast_paths.eventful(given)
            given, words = replace(given, sample=given.sample.take(rows)), words.within(rows)
        for step in learner.run(given):
            yield step, words
    except OutOfBudget as limit:
        sentence = f"The search reached {limit} without an answer."
        yield Step(step.line, lambda w: sentence, step.hypothesis), words


def frames(attempt: Attempt) -> Iterator[Frame]:
    return (_frame(step, words) for step, words in _steps(attempt))


def frame_range(attempt: Attempt, first: int, count: int) -> FrameRange:
    kept, total = [], 0
    for step, words in _steps(attempt):
        if first <= total < first + count:
            heartbeat()
            kept.append(_frame(step, words))
        total += 1
    return FrameRange(first, tuple(kept), total, _frame(step, words))
