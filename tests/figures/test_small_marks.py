from dataclasses import replace

import pytest
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures.glyphs import glyph
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.theme import LOOKS, Theme


def mark(role, labels):
    image = QImage(20, 20, QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        glyph(Ink(painter, Theme(labels=labels)), 10, 10, replace(LOOKS[role], radius=4))
    return image


@pytest.mark.parametrize("role", ["plus", "minus"])
def test_the_small_marks_of_a_crowd_follow_the_notation(qapp, role):
    assert mark(role, ("1", "0")) != mark(role, Theme.labels)
