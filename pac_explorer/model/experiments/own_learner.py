"""A user's learner in the form of any other."""

from dataclasses import replace
from functools import lru_cache

from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.core.budget import DEFAULT_SECONDS
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import FastPaths, Learner, LearnerInput, LearnerOutput, Step, Steps
from pac_explorer.model.core.own import LearnerFault, OwnLearner, OwnOutput
from pac_explorer.model.core.randomness import LearnerSeed
from pac_explorer.model.core.sample import Sample


def asked(
    code: OwnLearner, sample: Sample, seconds: float | None, seed: LearnerSeed
) -> tuple[Concept | None, OwnOutput]:
    """Its hypothesis, with text read as a concept."""
    answer = code.learn(sample, seconds or DEFAULT_SECONDS, seed.number)
    if not isinstance(text := answer.hypothesis, str):
        return text, answer
    try:
        return parse_concept(text, sample.names, sample.bits), replace(answer, hypothesis=None)
    except InputError as slip:
        message = f"Your learner returns “{text[:80]}”, which is not a concept. {slip}"
        raise LearnerFault(message, printed=answer.printed) from None


def not_chosen(learner_id: str) -> LearnerFault:
    return LearnerFault(
        f"This scene uses a learner of your own, {learner_id}. No code runs until you choose its file.", fatal=True
    )


@lru_cache(maxsize=8)
def as_learner(learner_id: str, code: OwnLearner | None) -> Learner:
    def output(given: LearnerInput) -> LearnerOutput:
        if code is None:
            raise not_chosen(learner_id)
        return LearnerOutput(asked(code, given.sample, given.budget.seconds, given.seed)[0])

    def run(given: LearnerInput) -> Steps:
        h = output(given).hypothesis
        yield Step(-1, lambda w: f"Your learner returns {'None' if h is None else 'its h'}.", lambda: h)
        return LearnerOutput(h)

    name, lines = (code.name, tuple(code.source.splitlines())) if code else (learner_id, ())
    return Learner(learner_id, name, lines, run, FastPaths(output), gives_up=True)
