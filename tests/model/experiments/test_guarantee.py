"""What is promised, and each way in which the promise is withdrawn."""

import re
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from scipy.stats import binom

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.half_space import perceptron
from pac_explorer.model.experiments import fit
from pac_explorer.model.experiments.guarantee import guarantee
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import Experiment, tally
from pac_explorer.scene import setup_edits, starters
from tests.model.brute_force import points
from tests.model.scenes import PLANAR, oracle, population

TRIANGLE = "polygon((0, 0), (1, 0), (0, 1))"


def promise(drawn, spec="rectangle", m=100, epsilon=0.1, delta=0.05):
    return guarantee(drawn, LearnerSpec.of(*spec.split()), m, epsilon, delta)


def reasons(found):
    assert found.withdrawn and not found.holds and not found.milestones
    return " ".join(found.details)


def test_the_promise_starts_at_the_sharpest_bound_and_speaks_of_all_runs():
    early, enough = promise(oracle(), m=75), promise(oracle(), m=76)
    assert (early.holds, early.withdrawn, enough.holds) == (False, False, True)
    assert early.milestones == enough.milestones == (76, 176)
    assert "at least 0.95 over a sample of 76 examples, the true error is at most 0.1." in enough.details[0]


def test_before_the_bound_a_weaker_promise_is_rounded_up():
    # Pr[Binomial(20, ε) ≤ 3] = 0.05 at ε = 0.34366.
    assert "at most 0.344." in promise(oracle(), m=20).details[1]
    assert all("vacuous" in promise(oracle(), m=m).details[1] for m in (0, 3))


@pytest.mark.parametrize("delta", [0.5, 0.05, 0.0123456, 1e-7, 1e-20, 0.99999])
def test_the_share_of_runs_is_never_overstated(delta):
    share = 100 * float(re.search(r"at least ([\d.]+) over", promise(oracle(), m=10**5, delta=delta).details[0])[1])
    assert 100 * (1 - 1.002 * delta) - 1e-11 <= share <= 100 * (1 - delta) + 1e-13 and share < 100


def test_withdrawn_for_examples_placed_by_hand():
    assert "by hand" in reasons(guarantee(None, LearnerSpec.of("rectangle"), 1000, 0.1, 0.05))


@pytest.mark.parametrize(
    ("drawn", "spec"),
    [
        (oracle(TRIANGLE), "rectangle"),
        (oracle(), "half-space"),
        (oracle("z1 & !z2", n=4), "monotone-conjunction"),
        (oracle(" & ".join(f"!z{each}" for each in range(1, 13)), n=40), "monotone-conjunction"),
        (oracle("(z1 | z2) & (z1 | z3) & (z2 | z3)", n=3), "k-term-dnf"),
    ],
)
def test_withdrawn_for_a_target_outside_the_class_even_if_this_sample_fits(drawn, spec):
    said = reasons(promise(drawn, spec, m=1))
    assert said == "The target is not in the hypothesis class, so the problem is not realizable."
    hidden = guarantee(drawn, LearnerSpec.of(spec), 10**5, 0.1, 0.05, knows_target=False)
    assert hidden.headline.endswith("if the hidden target is in the class") and "not in" not in str(hidden)


def test_a_doubt_stays_a_doubt_and_own_examples_have_no_target():
    nearly = oracle("polygon((0.2, 0.2), (0.8, 0.2), (0.8, 0.7), (0.2, 0.699))")
    doubt = "The target is not known to be in the hypothesis class, so the problem may not be realizable."
    assert reasons(promise(nearly, m=1)) == doubt
    assert reasons(promise(replace(nearly, noise=0.3))).endswith(doubt)
    assert (
        reasons(promise(population(points((0, 0, "+"), (1, 1, "-"), (2, 2, "+"))), m=1))
        == "No hypothesis in the class fits all the examples that can be drawn, so the problem is not realizable."
    )


@pytest.mark.parametrize(
    ("drawn", "spec"),
    [
        (oracle("(z1 & z2) | (z1 & !z2)", n=40), "monotone-conjunction"),
        (oracle("(z1 | z2) & (z1 | z3) & (z2 | z3)", n=3), "k-term-dnf via-k-cnf"),
        (oracle("z1 | !z3", n=3), "half-space"),
        (oracle("polygon((0.2, 0.2), (0.5, 0.2), (0.8, 0.2), (0.8, 0.7), (0.2, 0.7))"), "rectangle"),
        (oracle("polygon((0.2, 0.2), (0.8, 0.2), (0.8, 0.7), (0.2, 0.7))", PLANAR["gaussian"]), "rectangle"),
        (oracle("x > 0.4"), "rectangle"),
        (oracle("true"), "rectangle"),
        (oracle("polygon((0, 0), (1, 0), (0, 1))"), "half-space"),
        (oracle("[0, 0.3] x [-1, 2]"), "half-space"),
        (population(points((0, 0, "+"), (1, 1, "+"), (2, 2, "-"))), "rectangle"),
    ],
)
def test_kept_for_a_member_of_the_output_class_in_any_form(drawn, spec):
    assert promise(drawn, spec, m=10**5).holds


def test_withdrawn_for_noise_even_if_no_label_was_flipped():
    assert "noisy" in reasons(promise(oracle(noise=1e-9)))


def test_withdrawn_for_another_test_distribution_but_not_for_the_same():
    shifted = oracle(test_distribution=oracle(distribution=PLANAR["gaussian"]).distribution)
    assert "test distribution differs" in reasons(promise(shifted))
    assert "test distribution differs" in reasons(promise(shifted, "rectangle fewest-errors"))
    assert promise(replace(shifted, test_distribution=shifted.distribution)).holds


@pytest.mark.parametrize(
    ("drawn", "spec", "m", "event"),
    [
        (oracle(TRIANGLE), "rectangle", 12607, "excess over the best in H"),
        (oracle("z1 | z2", n=10, noise=0.1), "monotone-conjunction", 2125, "excess over the best in H"),
        (oracle("z1 & z2", n=10, noise=0.1), "monotone-conjunction", 3319, "error against the target"),
        (oracle("z1 & z2", n=10), "monotone-conjunction", 100, "true error"),
        (oracle(), "rectangle", 76, "true error"),
        (oracle("x + y > 1"), "half-space", 61, "true error"),
    ],
)
def test_fewest_errors_gets_the_bound_on_the_event_that_trials_score(drawn, spec, m, event):
    found = promise(drawn, f"{spec} fewest-errors", m)
    assert found.holds and found.milestones[0] == m and event in found.details[0]


def test_a_learner_that_gives_up_is_promised_only_what_it_returns(monkeypatch):
    monkeypatch.setattr(perceptron, "MOST_UPDATES", 300)
    drawn = oracle("x + y > 20", "gaussian(10, 10, 1, 1, 0)")
    found = promise(drawn, "half-space perceptron", m=1686)
    result = tally(Experiment(drawn, LearnerSpec.of("half-space", "perceptron"), 1686, 0.1), 10)
    assert result.failure_rate > 0.2 and found.partial and "Promised" not in found.headline
    assert found.details[0].startswith(
        "With probability at most 0.05 over a sample of 1,686 examples, "
        "the learner returns a consistent h whose true error is above"
    )
    assert "can give up" in found.details[0]


def test_only_a_search_that_always_ends_is_promised_a_minimum_in_every_run():
    few, many = (promise(oracle("z1", n=n, noise=0.1), "conjunction fewest-errors", 10**5) for n in (10, 11))
    assert not few.partial and many.partial and "proves a minimum" in many.details[0]


def promises():
    for concept_class in catalog.CLASSES:
        for learner in concept_class.learners:
            for n in [4] * concept_class.takes(bits=True) + [None] * concept_class.takes(bits=False):
                for noise, outside in [(0, False)] + [(0.1, False), (0, True)] * learner.minimises_errors:
                    name = f"{concept_class.id}-{learner.id}-{n}-{noise}-{outside}"
                    yield pytest.param(LearnerSpec.of(concept_class.id, learner.id), n, noise, outside, id=name)


@pytest.mark.parametrize(("spec", "n", "noise", "outside"), list(promises()))
def test_every_promise_is_kept_in_trials(spec, n, noise, outside, monkeypatch):
    """With so little work allowed that every search is cut short now and then."""
    monkeypatch.setattr(fit, "REPLAY_WORK", 600)
    odd_one = (
        "(z1 & z2 & z3) | (!z1 & !z2 & z4) | (z1 & !z3 & !z4)" if n else "polygon((0.1, 0.1), (0.9, 0.2), (0.4, 0.9))"
    )
    drawn = oracle(odd_one, n=n, noise=noise)
    if spec.concept_class.dimension == 1:
        drawn = setup_edits.for_trials(None, target="[0.1, 0.3] | [0.6, 0.9]", noise=noise).oracle
    if not outside:
        drawn = replace(drawn, target=spec.concept_class.random_member(drawn.n, spec.k, Random(1), bool(n)))
    epsilon, delta, runs = 0.3 if noise or outside else 0.15, 0.1, 20
    asked = guarantee(drawn, spec, 0, epsilon, delta)
    capacity = spec.concept_class.capacity_on(bool(n))
    if not (capacity.log_size or capacity.vc_dimension(drawn.n, spec.k)):
        assert asked.withdrawn
        return
    if asked.withdrawn:  # a search too short to find the target in its class
        assert spec.learner.gives_up and "not known to lie in H" in reasons(asked)
        return
    experiment = Experiment(drawn, spec, asked.milestones[0], epsilon)
    found, result = guarantee(drawn, spec, experiment.m, epsilon, delta), tally(experiment, runs)
    broken = np.flatnonzero(result.failed)
    if found.partial:
        fits = [fit.fit(experiment.attempt(trial)) for trial in broken]
        broken = [each for each in fits if each.hypothesis is not None and each.optimal is not False]
        broken = [each for each in broken if not (spec.learner.heuristic and len(each.mistakes))]
    assert found.holds and binom.sf(len(broken) - 1, runs, delta) > 0.001


@pytest.mark.parametrize("m", [1, 200, 100_000])
def test_no_sample_size_is_said_to_suffice_for_a_greedy_learner(m):
    scene = setup_edits.for_trials(
        starters.five_rows(), class_id="decision-tree", learner_id="greedy", k=2, target="z1"
    )
    said = " ".join(guarantee(scene.oracle, scene.spec, m, 0.1, 0.05).details)
    assert "suffice" not in said and "can give up on a consistent h" in said
