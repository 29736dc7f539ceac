"""Any class's own learner, run again after each mistake."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.online import Belief, Beliefs, MistakeBound, OnlineLearner
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.voting import listing_for

PSEUDOCODE = (
    "h ← any member of H",
    "for each example x",
    "    say h(x)",
    "    if wrong: h ← one consistent so far",
)


def refit(spec: LearnerSpec, seen: Sample) -> Beliefs:
    h, news, possible = hypothesis_of(Attempt(seen, spec, None)), "", True
    assert h is not None, "every member is consistent with the empty sample"
    X, y = [], []
    while True:
        x, label = yield Belief(h, news=lambda w: news)
        X.append(x)
        y.append(label)
        news = ""
        if possible and h.predict(x[None])[0] != label:
            found = hypothesis_of(Attempt(replace(seen, X=np.array(X), y=np.array(y)), spec, None))
            h, possible = found or h, found is not None
            news = (
                "It takes an h that is consistent with all examples so far."
                if possible
                else "It finds no consistent h, and keeps the old one."
            )


def refitter(spec: LearnerSpec) -> OnlineLearner:
    def bound(sample: Sample, k: int, fitting: Concept | None) -> MistakeBound | None:
        listing = listing_for(spec, sample)
        return MistakeBound(listing.count - 1, "|H| − 1") if listing else None

    return OnlineLearner(
        "refit",
        "Relearn on a mistake",
        PSEUDOCODE,
        lambda sample, k: refit(spec.deciding(), Sample(sample.X[:0], sample.y[:0], sample.names)),
        bound,
        remembers=True,
        for_target=bound,
    )
