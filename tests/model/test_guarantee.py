"""What is promised, and each way in which the promise is withdrawn."""

import re
from dataclasses import replace

import pytest

from pac_explorer.model.fit import Attempt, Fit, fit
from pac_explorer.model.guarantee import guarantee
from pac_explorer.model.method import Method
from tests.model.brute_force import points
from tests.model.scenes import PLANAR, population, source

TRIANGLE = "polygon((0, 0), (1, 0), (0, 1))"


def promise(drawn, method="rectangle", m=100, epsilon=0.1, delta=0.05, result=None):
    method = Method.of(*method.split())
    result = result or fit(Attempt(drawn.draws(min(m, 100)).sample, method))
    return guarantee(drawn, method, m, epsilon, delta, result)


def reasons(found):
    assert found.withdrawn and not found.holds and not found.milestones
    return " ".join(found.details)


def test_the_promise_starts_at_the_sharpest_bound_and_speaks_of_all_runs():
    early, enough = promise(source(), m=75), promise(source(), m=76)
    assert (early.holds, early.withdrawn, enough.holds) == (False, False, True)
    assert early.milestones == enough.milestones == (76, 176)
    assert "at least 95% of all runs of 76 draws, the true error is at most 0.1." in enough.details[0]


def test_before_the_bound_a_weaker_promise_is_rounded_up():
    # Pr[Binomial(20, ε) ≤ 3] = 0.05 at ε = 0.34366.
    assert "at most 0.344." in promise(source(), m=20).details[1]
    assert all("vacuous" in promise(source(), m=m).details[1] for m in (0, 3))


@pytest.mark.parametrize("delta", [0.5, 0.05, 0.0123456, 1e-7, 1e-20, 0.99999])
def test_the_share_of_runs_is_never_overstated(delta):
    share = float(re.search(r"at least ([\d.]+)%", promise(source(), m=10**5, delta=delta).details[0])[1])
    assert 100 * (1 - 1.002 * delta) - 1e-11 <= share <= 100 * (1 - delta) + 1e-13 and share < 100


def test_withdrawn_for_examples_placed_by_hand():
    assert "by hand" in reasons(guarantee(None, Method.of("rectangle"), 1000, 0.1, 0.05, Fit("consistent")))


@pytest.mark.parametrize(
    ("drawn", "method"),
    [
        (source(TRIANGLE), "rectangle"),
        (source(), "half-space"),
        (source("z1 & !z2", n=4), "monotone-conjunction"),
        (source("(z1 | z2) & (z1 | z3) & (z2 | z3)", n=3), "k-term-dnf"),
        (population(points((0, 0, "+"), (1, 1, "-"), (2, 2, "+"))), "rectangle"),
    ],
)
def test_withdrawn_for_a_target_outside_the_class_even_if_this_sample_fits(drawn, method):
    assert reasons(promise(drawn, method, m=1)) == "The target is not known to lie in H."


@pytest.mark.parametrize(
    ("drawn", "method"),
    [
        (source("(z1 & z2) | (z1 & !z2)", n=40), "monotone-conjunction"),
        (source("(z1 | z2) & (z1 | z3) & (z2 | z3)", n=3), "k-term-dnf via-k-cnf"),
        (source("z1 | !z3", n=3), "half-space"),
        (population(points((0, 0, "+"), (1, 1, "+"), (2, 2, "-"))), "rectangle"),
    ],
)
def test_kept_for_a_member_of_the_output_class_in_any_form(drawn, method):
    assert promise(drawn, method, m=10**5).holds


def test_withdrawn_for_noise_even_if_no_label_was_flipped():
    assert "noisy" in reasons(promise(source(noise=1e-9)))


def test_withdrawn_for_another_test_distribution_but_not_for_the_same():
    shifted = source(test_distribution=source(distribution=PLANAR["gaussian"]).distribution)
    assert "test distribution differs" in reasons(promise(shifted))
    assert "test distribution differs" in reasons(promise(shifted, "rectangle fewest-errors"))
    assert promise(replace(shifted, test_distribution=shifted.distribution)).holds


def test_withdrawn_without_a_consistent_hypothesis():
    found = promise(source("x > 0.5"), "half-space perceptron", result=Fit("undecided"))
    assert reasons(found) == "No consistent hypothesis was found."


def test_withdrawn_for_a_minimum_that_is_not_proved():
    found = promise(source(noise=0.1), "rectangle fewest-errors", result=Fit("impossible", optimal=False))
    assert "did not prove" in reasons(found)


@pytest.mark.parametrize(
    ("drawn", "method", "m", "event"),
    [
        (source(TRIANGLE), "rectangle", 12607, "excess over the best in H"),
        (source("z1 | z2", n=10, noise=0.1), "monotone-conjunction", 2125, "excess over the best in H"),
        (source("z1 & z2", n=10, noise=0.1), "monotone-conjunction", 3319, "error against the target"),
        (source("z1 & z2", n=10), "monotone-conjunction", 100, "true error"),
    ],
)
def test_fewest_errors_gets_the_bound_on_the_event_that_trials_score(drawn, method, m, event):
    found = promise(drawn, f"{method} fewest-errors", m)
    assert found.holds and found.milestones[0] == m and f"the {event} is at most 0.1" in found.details[0]
