"""Classes that a user builds: clicks in the real window, and the searches for their dimensions."""

import statistics
from collections.abc import Iterator
from random import Random

import numpy as np
from PySide6.QtCore import QEvent

from benchmarks.hands import LEFT, RIGHT, Hands
from benchmarks.measure import Row, duration, seconds_of
from pac_explorer.model.classes.ready import READY, ReadyClass
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.dimension import searches
from pac_explorer.model.experiments.growth import Points, growth
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.setup_edits import without_examples

_CLICKS = 30


def rows() -> Iterator[Row]:
    hands = Hands()
    for ready in (READY[0], READY[2]):
        yield _clicks(hands, ready)
    yield _seven_points()
    yield from map(_table, (0.5, 0.2))


def _clicks(hands: Hands, ready: ReadyClass) -> Row:
    """Each on another sample from another target. Every third click has the wrong label."""
    spec, random, times, refuted = LearnerSpec.of(ready.text), np.random.default_rng(0), [], 0
    for click in range(_CLICKS + 1):
        X = random.uniform(0.03, 0.97, (50, 2)).round(3)
        y = spec.concept_class.random_member(2, spec.k, Random(click), bits=False).predict(X)
        hands.load(Scene.of(Sample.checked(X[:-1], y[:-1]), spec))
        button = LEFT if y[-1] != (click % 3 == 2) else RIGHT
        kinds = QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease
        times.append(sum(hands.mouse(kind, *X[-1], button) for kind in kinds))
        fit = hands.session.run.fit
        refuted += fit is not None and fit.verdict == "impossible"
    del times[0]  # which loads the solver
    spread = f"{duration(statistics.median(times))} (slowest {duration(max(times))})"
    work = f"A click with “{ready.name}” on 50 points"
    return Row(work, spread, "", f"{refuted} of {_CLICKS} end in a witness", "100 ms", max(times) <= 0.1)


def _seven_points() -> Row:
    spec, variables = without_examples(LearnerSpec.of(READY[0].text), None)
    counts = []

    def find_and_check() -> None:
        *_, found = searches(spec, variables, 5, None)
        counts.append(growth(Points(found.shattered.tobytes(), *variables), spec).count)

    seconds = seconds_of(find_and_check)
    met = seconds <= 5 and counts == [128]
    return Row(
        "Seven points that triangles shatter, checked", duration(seconds), "", f"{counts[0]} labellings", "5 s", met
    )


def _table(ones: float) -> Row:
    labels = np.unique(np.random.default_rng(0).random((1_500, 20)) < ones, axis=0)
    labels = np.random.default_rng(1).permutation(labels)[:1_000].astype(int)
    text, found = f"table({'; '.join(''.join(map(str, row)) for row in labels)})", []
    seconds = seconds_of(lambda: found.extend(searches(*without_examples(LearnerSpec.of(text), None), 10, None, False)))
    vc, littlestone = found[-1].known, found[-1].littlestone
    work = f"Both dimensions of 1,000 hypotheses on 20 points, {ones:.0%} of the labels +"
    met = seconds <= 5 and None not in (vc, littlestone)
    return Row(work, duration(seconds), "", f"VC {vc}, Littlestone {littlestone}", "5 s", met)
