"""AdaBoost against a published example, and against a plain version that tries every stump."""

import math

import numpy as np
import pytest

from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.boosting import margins, product_bounds, rounds_of, vote_of
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import setup_edits
from tests.model.brute_force import bits, points

LI_HANG = points(*enumerate("+++---+++-"))
XOR = points((0, 0, "+"), (1, 1, "+"), (0, 1, "-"), (1, 0, "-"))


def boosting(sample, k, **more):
    return Attempt(sample, LearnerSpec.of("boosted-stumps", k=k), **more)


def test_li_hangs_example():
    rounds = rounds_of(boosting(LI_HANG, 3))
    assert [each.error for each in rounds] == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert [each.alpha for each in rounds] == pytest.approx([0.423649, 0.649641, 0.752039], abs=1e-6)
    assert [each.training_errors for each in rounds] == [3, 3, 0]
    assert fit(boosting(LI_HANG, 3)).verdict == "consistent" and fit(boosting(LI_HANG, 2)).verdict == "undecided"


@pytest.mark.parametrize("on_bits", [True, False])
@pytest.mark.parametrize("seed", range(6))
def test_each_round_takes_a_best_stump_and_weighs_as_the_rule_says(on_bits, seed):
    """Where stumps tie, the plain version follows ours."""
    random = np.random.default_rng(seed)
    X = random.random((40, 6)) < 0.5 if on_bits else random.integers(12, size=(40, 1 + seed % 3)) / 4
    sample = Sample.checked(X, (X.sum(axis=1) > np.median(X.sum(axis=1))) ^ (random.random(40) < 0.2))
    y, weights, total = np.where(sample.y, 1, -1), np.full(40, 1 / 40), np.zeros(40)
    every = np.array([side * np.where(column >= at, 1, -1) for column in X.T for at in column for side in (1, -1)])
    rounds = rounds_of(boosting(sample, 25))
    assert len(rounds) == 25
    for each, bound in zip(rounds, product_bounds(rounds), strict=True):
        said = np.where(each.stump.predict(X), 1, -1)
        error = ((every != y) @ weights).min()
        alpha = math.log((1 - error) / error) / 2
        assert (each.error, weights[said != y].sum(), each.alpha) == pytest.approx((error, error, alpha))
        weights, total = weights * np.exp(-alpha * y * said), total + alpha * said
        weights /= weights.sum()
        assert weights[said != y].sum() == pytest.approx(0.5)
        assert each.training_errors == np.sum((total >= 0) != sample.y) <= 40 * bound
        assert bound == pytest.approx(np.exp(-y * total).mean())
    assert margins(rounds, sample) == pytest.approx(y * total / sum(each.alpha for each in rounds))
    assert np.array_equal(fit(boosting(sample, 25)).hypothesis.predict(X), total >= 0)


@pytest.mark.parametrize("sample", [XOR, bits("00+", "11+", "01-", "10-")])
def test_xor_stops_it_at_once_and_no_vote_fits(sample):
    found = fit(boosting(sample, 20))
    assert not rounds_of(boosting(sample, 20)) and found.verdict == "undecided" and "weighted error ½" in found.remark
    refuted = fit(Attempt(sample, LearnerSpec.of("boosted-stumps").deciding()))
    assert refuted.witness.tolist() == [0, 1, 2, 3] and "however many stumps" in refuted.reason


def test_a_perfect_stump_is_the_answer_alone():
    attempt = boosting(points((1, 5, "-"), (2, 1, "-"), (4, 3, "+")), 20)
    assert [(each.error, each.alpha) for each in rounds_of(attempt)] == [(0, math.inf)]
    assert fit(attempt).hypothesis == Cut(0, 3, True) and "infinite" in fit(attempt).remark


def test_the_rooms_stump_is_taken_and_the_same_again_gets_no_vote():
    weak = Cut(0, 5.5, True)
    rounds = rounds_of(boosting(LI_HANG, 30, picks=(weak, weak)))
    assert [(each.stump, each.error) for each in rounds[:2]] == [(weak, pytest.approx(0.4)), (weak, pytest.approx(0.5))]
    assert rounds[1].alpha == 0 and rounds[-1].training_errors == 0


@pytest.mark.parametrize("target", ["[0.2, 0.7] x [0.3, 0.9]", "x + 2y > 1.4", "disc(0.5, 0.5, 0.3)"])
def test_the_true_error_of_a_vote_is_exact(target):
    scene = setup_edits.for_trials(None, class_id="boosted-stumps", k=60, target=target, m=80, noise=0.1)
    h, grid = vote_of(rounds_of(scene.attempt)), (np.indices((700, 700)).reshape(2, -1).T + 0.5) / 700
    error = scene.oracle.target_error(h)
    assert error.exact and error.value == pytest.approx(
        np.mean(h.predict(grid) != scene.target.predict(grid)), abs=2e-3
    )
