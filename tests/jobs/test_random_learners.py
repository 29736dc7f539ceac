"""A learner's random choices follow from the scene's seed and the trial, and from nothing else."""

import random

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.dummy import DummyClassifier
from sklearn.tree import ExtraTreeClassifier

import pac_explorer as pac
from pac_explorer.api.learners import code_of, running
from pac_explorer.jobs import learner_process
from pac_explorer.model.experiments.curve import curves
from pac_explorer.scene import setup_edits
from pac_explorer.views.runs import run_for
from tests.jobs.learners import doing, function, tossing

TARGET = "[0.2, 0.8] x [0.2, 0.8]"
GENERATORS = (
    "import numpy\nrng, legacy, plain = numpy.random.default_rng(), numpy.random.RandomState(1), random.Random()"
)
COINS = ["random.random()", "np.random.rand()", "np.random.default_rng().random()"]
COINS += ["rng.random()", "legacy.rand()", "plain.random()"]


def is_fair(heads):
    return binomtest(int(sum(heads)), len(heads)).pvalue > 1e-4


def trials(learner, count=40, seed=3):
    return pac.run_trials("rectangle", learner=learner, target=TARGET, m=200, trials=count, seed=seed)


def replayed(learner, trial):
    scene = setup_edits.for_trials(None, target=TARGET, m=200, seed=3)
    return run_for(setup_edits.replay(running(scene, code_of(learner)), trial))


@pytest.mark.parametrize("coin", COINS)
def test_half_of_the_trials_fail_and_each_can_be_replayed(coin):
    learner = function(tossing(coin, GENERATORS))
    errors = trials(learner).errors
    assert is_fair(errors > 0.1) and len(set(errors[errors > 0.1])) == 1
    for trial in (9, 4, 30, 4, 0, 17):
        assert replayed(learner, trial).true_error.value == errors[trial]
    assert ((trials(learner, seed=4).errors > 0.1) != (errors > 0.1)).any()


def test_a_file_makes_the_choices_of_the_same_function_on_the_same_draws(saved):
    source = tossing(f"({' + '.join(COINS)}) % 1", GENERATORS)
    path = saved(source)
    errors = trials(path).errors
    assert is_fair(errors > 0.1) and errors.tolist() == trials(function(source)).errors.tolist()
    assert [replayed(path, trial).true_error.value for trial in (7, 2, 5)] == errors[[7, 2, 5]].tolist()
    assert errors[errors < 0.1] == pytest.approx(trials(None).errors[errors < 0.1])


@pytest.mark.parametrize("classifier", [ExtraTreeClassifier(), DummyClassifier(strategy="uniform")])
def test_a_random_classifier_is_replayed(classifier):
    errors = trials(classifier, 2).errors
    assert errors[0] != errors[1] and replayed(classifier, 1).true_error.value == errors[1]


def test_a_random_h_does_not_depend_on_how_its_rows_are_cut(saved):
    path = saved(doing("import numpy as np", "return lambda Z: np.random.rand(len(Z)) < 0.5"))
    result, rows = pac.learn([[0, 0]], "+", "rectangle", learner=path), np.linspace([0, 0], [1, 1], 60)
    said = result.predict(rows)
    learner_process._hosts[0].rows_at_once = 7
    assert (result.predict(rows) == said).all()
    assert is_fair([result.predict([row])[0] for row in rows])


def test_the_curve_of_a_trial_ends_at_that_trials_error():
    learner = function(tossing("random.random()"))
    errors, run = trials(learner, 6).errors, replayed(learner, 0)
    for trial in (int(errors.argmin()), int(errors.argmax())):
        *_, curve = curves(run.oracle, run.spec, trial, 200)
        assert curve.true[-1] == errors[trial]


def test_a_loop_of_ones_own_is_fair_and_repeatable():
    learner = function(tossing("random.random()"))
    samples = [pac.draw(TARGET, 20, seed=seed) for seed in range(30)]
    answers = [pac.learn(X, y, learner=learner).hypothesis for X, y in samples]
    assert is_fair([each == "false" for each in answers])
    assert answers[:8] == [pac.learn(X, y, learner=learner).hypothesis for X, y in samples[:8]]
    assert is_fair([pac.learn(*samples[0], learner=learner, seed=seed).hypothesis == "false" for seed in range(30)])


def test_the_check_finds_a_rare_slip_and_shows_it_again():
    result = pac.check(function(tossing("10 * random.random()")), "rectangle")
    assert not result.passed and len(result.sample) == 1
    assert run_for(result._scene).fit.report.sentence == result.fault


def test_the_callers_generators_go_on_from_where_they_were():
    rng = np.random.default_rng(5)
    random.seed(5)
    np.random.seed(5)
    trials(lambda X, y: f"x > {rng.random() * random.random() * np.random.rand()}", 2)
    assert rng.random() == np.random.default_rng(5).random()
    assert (random.random(), np.random.rand()) == (random.Random(5).random(), np.random.RandomState(5).rand())
    random.seed(5)
    first = np.random.default_rng().random()
    random.seed(5)
    assert np.random.default_rng().random() != first
