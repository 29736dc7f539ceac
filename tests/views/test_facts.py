"""Each fact against its value worked out by hand, and in all its forms."""

import math

import numpy as np
import pytest

from pac_explorer.figures.latex import typeset
from pac_explorer.lessons.answers import computed
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import online_edits, setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts import read
from pac_explorer.views.facts.catalog import ASKABLE, FACTS
from pac_explorer.views.runs import run_for
from tests.model.brute_force import FIVE_ROWS, bits, points
from tests.scene.online import played_online

DRAWS = setup_edits.for_trials(None, m=10)
POSITIVES = DRAWS.sample.X[DRAWS.sample.y]
NOISY = setup_edits.for_trials(None, class_id="intervals", learner_id="fewest-errors", m=30, noise=0.2)
FIVE = Scene.of(bits(*FIVE_ROWS), LearnerSpec.of("monotone-conjunction"))
XOR = Scene.of(points((0, 0, "+"), (1, 1, "+"), (0, 1, "-"), (1, 0, "-")), LearnerSpec.of("half-space"))
LINE = Sample(np.arange(10.0).reshape(-1, 1), np.array([1, 1, 0, 1, 1, 0, 0, 0, 0, 0], bool), ("x",))
BOOSTED = Scene.of(LINE, LearnerSpec.of("boosted-stumps", k=1))
HALVING = online_edits.with_learner(played_online(FIVE), "halving")
LENIENT = setup_edits.with_spec(FIVE, learner_id="fewest-errors")
SCENES = DRAWS, NOISY, FIVE, LENIENT, XOR, BOOSTED, HALVING, online_edits.against_adversary(HALVING)


@pytest.mark.parametrize(
    ("scene", "fact", "value"),
    [
        (DRAWS, "true-error", 0.36 - np.ptp(POSITIVES, axis=0).prod()),
        (DRAWS, "training-error", 0),
        (DRAWS, "draws-by-proof", math.ceil(40 * math.log(80))),
        (DRAWS, "m", 10),
        (NOISY, "least-error", 0.2),
        (FIVE, "m", 5),
        (FIVE, "draws-finite", math.ceil(math.log(2**5 / 0.05) / 0.1)),
        (XOR, "labellings", 14),
        (XOR, "sauer", 1 + 4 + 6 + 4),
        (XOR, "vc-dimension", 3),
        (BOOSTED, "stump-error", 0.1),
        (BOOSTED, "stump-vote", math.log(9) / 2),
        (BOOSTED, "boosting-bound", 2 * math.sqrt(0.1 * 0.9)),
        (HALVING, "mistake-bound", 5),
        (HALVING, "survivors", 1),
    ],
)
def test_a_number_is_the_same_for_the_window_and_for_homework(scene, fact, value):
    assert read(run_for(scene), fact).number == pytest.approx(value) == computed(fact, scene)


@pytest.mark.parametrize("fact", FACTS)
def test_every_fact_has_a_value_somewhere_and_can_be_typeset(qapp, fact):
    readings = (read(run_for(scene), fact) for scene in SCENES)
    reading = next(each for each in readings if each and each.value is not None)
    assert reading.text and FACTS[fact].label and typeset(reading.latex, 15, "#000000").width > 0


def test_an_estimate_and_a_bound_say_so_in_every_form():
    rate = read(run_for(setup_edits.with_m(DRAWS, 50)), "failure-rate")
    assert rate.number == pytest.approx(0.2095, abs=0.02)
    assert rate.text.startswith("≈ ") and rate.in_words.startswith("about ") and rate.latex.startswith(r"\approx")


@pytest.mark.parametrize("fact", ASKABLE)
def test_a_number_that_a_scene_lacks_is_refused_with_the_cause(fact):
    try:
        assert math.isfinite(computed(fact, XOR))
    except InputError as error:
        assert str(error).endswith(".") and "no such number" not in str(error)
