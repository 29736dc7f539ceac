import numpy as np
import pytest

from pac_explorer.figures.theme import LOOKS, Theme
from tests.figures.test_greyscale import swatch


@pytest.mark.parametrize("role", [role for role, look in LOOKS.items() if look.glyph == "dot" and look.dashes])
def test_a_dashed_curve_with_dots_has_a_line_for_its_swatch(qapp, role):
    image = swatch(role, Theme("light", 2))
    assert np.ptp(np.flatnonzero((abs(image - image[0, 0]) > 24).any(axis=0))) > 28


def test_a_dashed_mark_keeps_its_shape(qapp):
    image = swatch("flipped", Theme("light", 2))
    assert np.ptp(np.flatnonzero((abs(image - image[0, 0]) > 24).any(axis=1))) > 16
