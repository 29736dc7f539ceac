"""Trials against exact distributions of the error, and against single runs of the learners."""

import math
from dataclasses import replace
from statistics import NormalDist

import numpy as np
import pytest

from pac_explorer.jobs import pool
from pac_explorer.jobs.pool import shared_tallies
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments import trials
from pac_explorer.model.experiments.fit import fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.sweep import _settled, sweeps
from pac_explorer.model.experiments.trials import Experiment, run_block, tallies, tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from tests.model.brute_force import points
from tests.model.scenes import PLANAR, SQUARE, experiment, oracle, population

Z = NormalDist().inv_cdf(0.8)
MASS_036 = {
    "uniform": (SQUARE, "uniform"),
    "gaussian": (f"[{3 - 2 * Z}, {3 + 2 * Z}] x [{-1 - Z / 2}, {-1 + Z / 2}]", "gaussian(3, -1, 2, 0.5, 0)"),
}


def assert_rate(result, chance):
    assert abs(result.failures - chance * result.count) <= 3.5 * math.sqrt(chance * (1 - chance) * result.count) + 1


def assert_mean(result, mean):
    assert abs(result.mean_error - mean) <= 3.5 * result.true_errors.std() / math.sqrt(result.count)


@pytest.mark.parametrize("name", MASS_036)
@pytest.mark.parametrize(
    ("m", "mean", "chance"),
    [
        (25, 0.136011, 0.694574),
        (50, 0.073995, 0.209466),
        (72, 0.052655, 0.049991),
        (100, 0.038495, 0.006128),
        (176, 0.022241, 9.58e-6),
    ],
)
def test_the_tightest_fit_has_its_exact_distribution(name, m, mean, chance):
    result = tally(experiment("rectangle", m, *MASS_036[name]), 10_000)
    assert_rate(result, chance)
    assert_mean(result, mean)


@pytest.mark.parametrize(("n", "target", "m", "chance"), [(3, "z2", 4, 1967 / 4096), (5, "z1 & z4", 20, 0.167639)])
def test_elimination_has_its_exact_distribution(n, target, m, chance):
    assert_rate(tally(experiment("monotone-conjunction", m, target, n=n), 20_000), chance)


def test_the_memoriser_has_its_exact_mean():
    assert_mean(tally(experiment("dnf", 30, "z1 | z2", n=6), 500), 0.75 * (1 - 2**-6) ** 30)


def test_the_razor_cuts():
    setup = experiment("monotone-conjunction", 100, "z1 & z2 & z3", "bits(0.8 * 3, 0.97 * 97)", 100)
    *_, (specific, sparse) = tallies(setup, 100, [LearnerSpec.of("sparse-conjunction")])
    assert specific.mean_error == pytest.approx(0.24, abs=0.02) and sparse.mean_error < 0.005


def test_an_error_equal_to_epsilon_is_no_failure():
    # With no draws h is z1 & z2, whose error 1 − 0.7 comes out above 0.3 in floats.
    setup = experiment("monotone-conjunction", 0, "z1", "bits(1, 0.7)", 2, epsilon=0.3)
    assert tally(setup, 1).mean_error > 0.3
    assert (tally(setup, 3).failures, tally(replace(setup, epsilon=0.2999), 3).failures) == (0, 3)


def replayed(setup, count):
    hypotheses = (fit(setup.attempt(trial)).hypothesis for trial in range(count))
    return [np.nan if h is None else setup.oracle.target_error(h).value for h in hypotheses]


@pytest.mark.parametrize("name", PLANAR)
@pytest.mark.parametrize("class_id", ["rectangle", "half-space"])
@pytest.mark.parametrize(("m", "noise", "in_class"), [(1, 0, True), (3, 0, True), (60, 0, True), (9, 0.1, False)])
def test_the_batched_twins_in_the_plane_equal_the_learners(name, class_id, m, noise, in_class):
    target = SQUARE if class_id == "rectangle" else "x - 2y > -0.6"
    setup = experiment(
        class_id, m, target if in_class else "polygon((0, 0), (1, 0), (0, 1))", PLANAR[name], noise=noise
    )
    assert setup.batched
    errors, _ = run_block(setup, trials.Realizability(in_class, noise, None), range(25))
    np.testing.assert_allclose(errors, replayed(setup, 25), atol=1e-9)


def test_the_twins_measure_under_the_test_distribution():
    for class_id, target in (("rectangle", "[-1, 0.6] x [0.5, 2]"), ("half-space", "x > y")):
        setup = experiment(class_id, 8, target, PLANAR["gaussian"], test_distribution=oracle().distribution)
        np.testing.assert_allclose(tally(setup, 40).target_errors, replayed(setup, 40), atol=1e-9)


@pytest.mark.parametrize(
    "spec",
    [
        LearnerSpec.of(c.id, learner.id)
        for c in catalog.for_domain(bits=True)
        for learner in c.learners
        if learner.fast_paths.on_bits
    ],
    ids=lambda spec: spec.class_id,
)
@pytest.mark.parametrize(("m", "noise"), [(1, 0), (6, 0.1), (64, 0), (70, 0.005)])
def test_the_batched_twin_of_elimination_equals_the_learner(spec, m, noise):
    target = "z1 | z3" if spec.learner.reduction(4, 2).flipped else "z1 & z3"
    setup = Experiment(oracle(target, "bits(0.6, 0.9, 0.5, 0.1)", 4, noise=noise), spec, m, 0.1)
    assert setup.bits_path
    np.testing.assert_array_equal(tally(setup, 20).target_errors, replayed(setup, 20))


@pytest.mark.parametrize("spec", [f"{c.id} {learner.id}" for c in catalog.CLASSES for learner in c.learners], ids=str)
def test_every_learner_replays_its_worst_run_with_the_recorded_error(spec):
    on_bits = LearnerSpec.of(*spec.split()).concept_class.takes(bits=True)
    target = "z1 | z2" if "disjunction" in spec else "z1 & z2"
    target = "z1 ^ z2" if "parity" in spec else target
    shape = ["disc(0.5, 0.5, 0.3)"] if "disc" in spec else []
    setup = experiment(spec, 12, target, n=4, seed=5) if on_bits else experiment(spec, 12, *shape, seed=5)
    if setup.spec.concept_class.dimension == 1 or "stump" in spec:
        setup = setup_edits.for_trials(
            None, class_id=setup.spec.class_id, learner_id=setup.spec.learner_id, m=12
        ).experiment
    result = tally(setup, 8)
    np.testing.assert_allclose(result.target_errors, replayed(setup, 8), atol=1e-12)
    assert result.target_errors[result.worst] == result.target_errors.max()


SETUPS = [
    experiment("rectangle", 30, distribution=PLANAR["mixture"]),
    experiment("rectangle", 30, distribution=PLANAR["painted"]),
    experiment("half-space", 30, "x > y", PLANAR["gaussian"], noise=0.01),
    experiment("conjunction", 10, "z1 & !z2", n=5),
    experiment("decision-list", 10, "z1 & !z2", n=5),
]


@pytest.mark.parametrize("setup", SETUPS)
def test_results_do_not_depend_on_the_batch_size_or_the_count(setup, monkeypatch):
    whole = tally(setup, 90).target_errors
    monkeypatch.setattr(trials, "_DRAWS_PER_BATCH", 100)
    monkeypatch.setattr(trials, "_BATCHES_PER_BLOCK", 2)
    monkeypatch.setattr(trials, "_CELLS_PER_BATCH", 150)
    np.testing.assert_array_equal(tally(setup, 61).target_errors, whole[:61])


def test_results_do_not_depend_on_the_number_of_workers():
    *_, shared = shared_tallies(SETUPS[-1], 110, workers=2, alone_for=0)
    np.testing.assert_array_equal(shared.target_errors, tally(SETUPS[-1], 110).target_errors)


def test_rivals_see_the_same_draws_and_the_memoriser_does_not_generalise():
    setup = experiment("conjunction", 60, "z1 & z2", n=14)
    *_, (own, rival) = tallies(setup, 30, [LearnerSpec.of("dnf")])
    np.testing.assert_array_equal(own.target_errors, replayed(setup, 30))
    np.testing.assert_array_equal(rival.target_errors, replayed(replace(setup, spec=LearnerSpec.of("dnf")), 30))
    assert own.failure_rate < 0.2 and rival.failure_rate == 1


def test_with_noise_the_consistent_learner_fails_and_fewest_errors_meets_its_bound():
    m = math.ceil(2 * math.log(2 * 2**5 / 0.05) / (0.1 * 0.8) ** 2)
    strict, lenient = (
        tally(experiment(f"monotone-conjunction {learner}", m, "z1 & z2", n=5, noise=0.1), 40)
        for learner in ("elimination", "fewest-errors")
    )
    assert (strict.failures, len(strict.unanswered), strict.mean_error) == (40, 40, None)
    assert (lenient.failures, lenient.realizability.event, lenient.mean_error) == (
        0,
        "target error",
        pytest.approx(0.1),
    )


def test_with_noise_the_best_box_comes_close_to_the_target():
    strict, lenient = (tally(experiment(m, 300, noise=0.15), 25) for m in ("rectangle", "rectangle fewest-errors"))
    assert (strict.failures, lenient.failures) == (25, 0)
    np.testing.assert_allclose(lenient.true_errors, 0.15 + 0.7 * np.array(replayed(lenient.experiment, 25)))


def test_outside_the_class_a_run_fails_by_its_excess():
    # The best monotone conjunction for z1 | z2 is wrong a quarter of the time.
    result = tally(experiment("monotone-conjunction fewest-errors", 6, "z1 | z2", n=3, noise=0.2), 80)
    least = 0.2 + 0.6 * 0.25
    assert (result.realizability.event, result.realizability.least_error) == ("excess", pytest.approx(least))
    np.testing.assert_allclose(result.scores, result.true_errors - least, atol=1e-12)
    assert result.failed.tolist() == (result.true_errors > least + 0.1).tolist() and 0 < result.failures < 80


def test_own_examples_are_drawn_with_replacement():
    # The box is right once both positives are drawn, which three draws miss with chance 2 (3/4)³ − (1/2)³.
    members = points((0, 0, "+"), (1, 1, "+"), (2, 2, "-"), (3, 0, "-"))
    assert_rate(
        tally(Experiment(population(members), LearnerSpec.of("rectangle"), 3, 0.1), 1_000), 2 * 0.75**3 - 0.5**3
    )


def test_an_estimate_whose_interval_holds_epsilon_is_too_close_to_call():
    target = " | ".join(f"z{2 * i + 1} & z{2 * i + 2}" for i in range(11))
    setup = experiment("dnf", 0, target, n=22, epsilon=1 - 0.75**11)
    assert tally(setup, 2).unsure.all() and not tally(replace(setup, epsilon=0.5), 2).unsure.any()


@pytest.mark.parametrize("count", [0, -1, 1_000_001, 2.5, True])
def test_a_bad_number_of_trials_is_refused(count):
    with pytest.raises(InputError, match="from 1 to 1,000,000"):
        tally(SETUPS[0], count)


def test_the_sweep_finds_that_about_72_draws_suffice():
    *_, sweep = sweeps(experiment("rectangle", 10), 0.05, 10_000)
    rates = {rate.m: rate.value for rate in sweep.rates}
    # The rate at 72 is 0.049991, which no number of runs here can tell from δ.
    assert sweep.finished and sweep.suffices in (72, 73) and sweep.judgement.close
    assert list(rates.values()) == sorted(rates.values(), reverse=True)


@pytest.mark.parametrize("estimate", [27, 28, 30, 31])
def test_the_sweep_settles_where_the_measured_rate_falls_to_delta(estimate):
    """The least positive fails with probability 0.9^m, which is 0.052 at 28 and 0.047 at 29."""
    scene = setup_edits.for_trials(Scene.blank("line"), class_id="threshold", target="x1 >= 0.67", m=10)
    m, judgement = _settled(scene.experiment, 0.05, estimate, 1_000)
    assert m in (28, 29) and judgement.rate.value <= 0.05


def test_the_sweep_ends_when_no_m_suffices():
    *_, sweep = sweeps(experiment("conjunction", 10, "z1", n=8, noise=0.4, epsilon=0.01), 0.05, 5)
    assert sweep.finished and sweep.suffices is None


def test_the_blocks_of_a_worker_that_dies_are_done_by_its_owner(monkeypatch):
    started, start = [], pool._start
    monkeypatch.setattr(pool, "_start", lambda running: started.append(start(running)) or started[-1])
    for shared in shared_tallies(SETUPS[0], 60_000, workers=2, alone_for=0):
        if shared.count > 5_000:
            started[0].kill()
    assert len(started) == 2 and np.array_equal(shared.target_errors, tally(SETUPS[0], 60_000).target_errors)
