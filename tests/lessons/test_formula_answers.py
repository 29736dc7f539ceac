"""A formula as an answer counts as its value does."""

import pytest

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask, compared
from pac_explorer.lessons.numeric import number_in
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene

RANDOM = setup_edits.start_draws(Scene.blank("plane"))


@pytest.mark.parametrize(
    ("reply", "shown", "right"),
    [
        ("40*ln(80)", "40*ln(80) = 175.28, rounded up to 176", True),
        ("175.28", "175.28, rounded up to 176", True),
        ("ceil(40*ln(80))", "ceil(40*ln(80)) = 176", True),
        ("floor(40*ln(80))", "floor(40*ln(80)) = 175", False),
        ("175", "175", False),
        ("176+1/2", "176+1/2 = 176.5", False),
        ("10*ln(20)", "10*ln(20) = 29.957", False),
    ],
)
def test_a_sample_size(reply, shown, right):
    found = compared(Ask("number", quantity="draws-by-proof"), reply, RANDOM, Work())
    assert (found.guess, found.right) == (shown, right)


def test_another_count_is_not_rounded_up():
    assert [compared(Ask("number", value=82), reply, RANDOM, Work()).right for reply in ("3^4+1", "3^4+0.5")] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("reply", "value"),
    [("1/3", 1 / 3), ("5%", 0.05), ("1/4%", 0.0025), ("0,5 / 10 000", 5e-5), ("1-5%", 0.95), ("10²", 100)],
)
def test_fractions_and_percentages(reply, value):
    assert number_in(reply) == value


def test_a_percentage_with_two_readings_is_refused():
    with pytest.raises(InputError, match="parentheses"):
        number_in("ln(20)/5%")
