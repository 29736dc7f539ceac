"""The least that a new class can be: one file, whose concept has `predict` and `write` and nothing more."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.learner import Learner, LearnerOutput, Step, all_agree


@dataclass(frozen=True)
class Stripes(Concept):
    """Neither convex nor connected: the last variable is 1, or lies in every second of some bands."""

    bands: int

    def predict(self, X):
        return X[:, -1].copy() if X.dtype == bool else np.floor(X[:, -1] * self.bands) % 2 == 1

    def write(self, names, notation=None, most=None):
        return f"{self.bands} stripes"


def try_each(given):
    for h in map(Stripes, range(2, 7)):
        yield Step(0, lambda w, h=h: f"Try {w.concept(h)}.", lambda h=h: h)
        if np.array_equal(h.predict(given.sample.X), given.sample.y):
            yield all_agree(1, h)
            return LearnerOutput(h)
    return LearnerOutput(witness=range(given.sample.m))


STRIPES = ConceptClass(
    id="stripes",
    name="Stripes",
    noun="set of stripes",
    summary="every second band",
    learners=(Learner("each", "Try each", ("try each", "return the first that fits"), try_each),),
    is_member=lambda concept, k: isinstance(concept, Stripes),
    random_target=lambda n, k, random: Stripes(4),
    domains=("bits", "reals"),
)
