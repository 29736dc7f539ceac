"""The charts that take part in the proofs of the course, against the facts that they illustrate."""

import itertools
import math
from dataclasses import replace

import numpy as np
import pytest

from pac_explorer.model.experiments.tails import tails
from pac_explorer.scene import setup_edits
from pac_explorer.views.charts import content_of
from pac_explorer.views.charts.ghost import GHOST, ghost_sample, swapped
from pac_explorer.views.charts.pairs import PAIRS, split
from pac_explorer.views.runs import run_for


def said(chart, scene):
    return " ".join(each.text for each in content_of(chart, run_for(scene)).card.paragraphs)


def test_the_labellings_of_an_interval_split_as_pascals_rule_says():
    runs = {tuple(a <= i < b for i in range(4)) for a in range(5) for b in range(5)}
    starts, twice = split(sorted(runs))
    assert (len(runs), len(starts), len(twice)) == (1 + 4 + 6, 1 + 3 + 3, 1 + 3)
    assert "11 labellings = 7 + 4" in said(PAIRS, setup_edits.for_trials(None, class_id="intervals", n=1, m=4))


def test_of_all_swaps_one_in_two_to_the_r_leaves_the_first_half_clean():
    wrong = np.array([[0, 0, 0, 0, 0], [1, 0, 1, 1, 0]], bool)
    outcomes = [swapped(wrong, np.array(coins)) for coins in itertools.product([False, True], repeat=5)]
    assert all(each.sum() == 3 for each in outcomes) and sum(not each[0].any() for each in outcomes) == 2**5 / 2**3


def test_the_ghost_is_a_fresh_sample_on_which_h_errs_about_as_often_as_its_true_error():
    scene = replace(setup_edits.for_trials(None, m=20), seed=9)
    run = run_for(scene)
    ghost = ghost_sample(run)
    errors = int((run.hypothesis.predict(ghost.X) != ghost.y).sum())
    assert ghost.m == 20 and not np.isin(ghost.X, run.sample.X).any()
    assert f"0 in the sample, and on {errors} in its ghost" in said(GHOST, scene)
    turns = {said(GHOST, scene.showing(step=turn)) for turn in range(8)}
    assert len(turns) > 1 and all(f"on {errors} in its ghost" in each for each in turns)


@pytest.mark.parametrize("noise", [0, 0.2])
def test_each_inequality_lies_above_the_binomial_tail_which_the_samples_follow(noise):
    found = tails(replace(setup_edits.for_trials(None, m=30), noise=noise).oracle, 30)
    p = noise + (1 - 2 * noise) * 0.36
    chances = [math.comb(30, j) * p**j * (1 - p) ** (30 - j) for j in range(31)]
    exact = [sum(chances[round(30 * a) :]) for a in found.fractions]
    assert found.exact == pytest.approx(exact) and found.measured == pytest.approx(exact, abs=0.035)
    assert all((bound >= found.exact).all() for bound in (found.markov, found.hoeffding, found.chernoff))
