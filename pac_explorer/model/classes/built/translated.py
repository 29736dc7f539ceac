"""Learners that change their input, hand it to the learner of another class, and change its answer back."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.learner import FastPaths, Learner, LearnerInput, LearnerOutput, Sentence, Step, Steps
from pac_explorer.model.core.sample import Array, Sample


def _all_of(sample: Sample) -> tuple[Sample, Array]:
    return sample, np.arange(sample.m)


@dataclass(frozen=True)
class Translation:
    """How a class's problem becomes that of the class inside it."""

    # The inner sample, and which row each of its own comes from. A row that is left out can only be labelled −.
    inward: Callable[[Sample], tuple[Sample, Array]] = _all_of
    outward: Callable[[Concept], Concept] = lambda h: h
    sizes: Callable[[int, int], tuple[int, int]] = lambda n, k: (n, k)  # the inner n and k
    lines: tuple[str, ...] = ()  # of pseudocode, before the inner learner's and after them
    sentences: tuple[str, ...] = ()  # for those two lines
    aside: str = ""  # before each sentence of the inner learner


def carried_over(part: ConceptClass, translation: Translation) -> tuple[Learner, ...]:
    """Each learner that answers within its own class, with its bounds."""
    made: dict[Learner, Learner] = {}
    for learner in part.learners:
        if not learner.outputs:
            made[learner] = _Carrier(learner, translation).as_learner(learner.asks and made[learner.asks])
    return tuple(made.values())


@dataclass(frozen=True)
class _Carrier:
    inner: Learner
    translation: Translation

    def as_learner(self, asks: Learner | None) -> Learner:
        inner, translation = self.inner, self.translation
        fast = inner.fast_paths
        return Learner(
            inner.id,
            inner.name,
            (*translation.lines[:1], *inner.pseudocode, *translation.lines[1:]),
            self.run,
            FastPaths(self.at_once if fast.output else None, self.eventful if fast.eventful else None),
            gives_up=inner.gives_up or inner.heuristic,
            heuristic=inner.heuristic,
            asks=asks,
            proves_minimum=lambda n, k: inner.proves_minimum(*translation.sizes(n, k)),
            own_bounds=lambda n, k: inner.own_bounds(*translation.sizes(n, k)),
        )

    def _inward(self, given: LearnerInput) -> tuple[LearnerInput, Array]:
        sample, rows = self.translation.inward(given.sample)
        return replace(given, sample=sample, k=self.translation.sizes(given.sample.n, given.k)[1], picks=()), rows

    def _outward(self, h: Concept | None) -> Concept | None:
        return None if h is None else self.translation.outward(h)

    def _saying(self, say: Sentence, inner: Sample, rows: Array) -> Sentence:
        return lambda words: say(replace(words, names=inner.names).within(rows))

    def run(self, given: LearnerInput) -> Steps:
        (inner, rows), translation = self._inward(given), self.translation
        if translation.lines:
            yield Step(0, lambda w: translation.sentences[0])
        steps = self.inner.run(inner)
        try:
            while True:
                step = next(steps)
                yield Step(
                    step.line + bool(translation.lines),
                    lambda w: translation.aside + self._saying(step.say, inner.sample, rows)(w),
                    lambda: self._outward(step.hypothesis()),
                    rows[np.asarray(step.rows, np.intp)],
                )
        except StopIteration as end:
            output = self._output(end.value, given.sample, inner.sample, rows)
        finally:
            steps.close()
        if translation.lines and output.hypothesis is not None:
            yield Step(len(self.inner.pseudocode) + 1, lambda w: translation.sentences[1], lambda: output.hypothesis)
        elif len(lost := _lost_positive(given.sample, rows)):
            yield Step(0, lambda w: f"{w.capital_rows(lost)} is positive, but a feature has no value there.", rows=lost)
        return output

    def at_once(self, given: LearnerInput) -> LearnerOutput:
        inner, rows = self._inward(given)
        return self._output(self.inner.output(inner), given.sample, inner.sample, rows)

    def eventful(self, given: LearnerInput) -> Array:
        assert self.inner.fast_paths.eventful
        inner, rows = self._inward(given)
        return np.union1d(rows[self.inner.fast_paths.eventful(inner)], _lost_positive(given.sample, rows))

    def _output(self, found: LearnerOutput, sample: Sample, inner: Sample, rows: Array) -> LearnerOutput:
        output = LearnerOutput(
            self._outward(found.hypothesis),
            None if found.witness is None else rows[np.asarray(found.witness, np.intp)],
            found.irreducible,
            found.optimal,
            found.remark and self._saying(found.remark, inner, rows),
            rows[np.asarray(found.support, np.intp)],
            candidate=self._outward(found.candidate),
        )
        if not len(lost := _lost_positive(sample, rows)):
            return output
        if self.inner.minimises_errors or self.inner.heuristic:
            return replace(output, witness=lost, irreducible=True, remark=None)
        return LearnerOutput(witness=lost, irreducible=True, candidate=output.hypothesis)


def _lost_positive(sample: Sample, rows: Array) -> Array:
    """One row, or none."""
    return np.setdiff1d(sample.positives, rows)[:1] if len(rows) < sample.m else rows[:0]
