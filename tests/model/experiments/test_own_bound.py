"""A typed bound, against the same formula in Python."""

import itertools
import math

import pytest

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.own_bound import OwnBound


def needed(text, class_id="rectangle", n=2, bits=False):
    return OwnBound.of(text, LearnerSpec.of(class_id), n, bits, 0.1, 0.05).sample_size(0.05)


def test_a_formula_that_first_rises_gives_the_size_from_which_it_stays_low():
    d = 11
    expected = next(m for m in itertools.count(d) if 2 * (2 * math.e * m / d) ** d * 2 ** (-0.05 * m) <= 0.05)
    assert needed("2*(2*e*m/d)^d*2^(-epsilon*m/2)", "half-space", 10) == expected > 1000


@pytest.mark.parametrize(
    ("text", "size"), [("m ≥ (4/ε) ln(4/δ)", 176), ("4(1-ε/4)^m", 174), ("4*exp(-εm/4)", 176), ("4e^(-mε/4)", 176)]
)
def test_products_need_no_sign(text, size):
    assert needed(text) == size


def test_the_size_of_the_class_can_be_a_factor():
    assert needed("|H|e^(-εm)", "monotone-conjunction", 10, True) == 100
    assert needed("(ln|H| + ln(1/δ))/ε", "monotone-conjunction", 10, True) == 100


def test_a_product_after_a_division_is_ambiguous():
    with pytest.raises(InputError, match="operator"):
        needed("ln(1/δ)/2ε")
