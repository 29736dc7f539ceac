"""Names that are written in the picture."""

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures import labels
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.plane import paint_plane
from pac_explorer.figures.stage import stage_theme
from pac_explorer.scene.scene import Scene
from pac_explorer.views.plane import plane_picture
from pac_explorer.views.runs import run_for
from tests.model.brute_force import points


@pytest.mark.parametrize("palette", ["light", "dark"])
def test_no_stripe_runs_behind_a_name(qapp, monkeypatch, palette):
    examples = points((0.45, 0.45, "+"), (0.55, 0.55, "+"), (0.1, 0.5, "-"))
    plane = plane_picture(run_for(Scene.of(examples).showing(version_space=True)))
    boxes, paint = {}, labels._paint

    def noting(ink, placed):
        boxes[" ".join(placed.lines)] = placed.box.toRect()
        paint(ink, placed)

    monkeypatch.setattr(labels, "_paint", noting)
    monkeypatch.setattr(Ink, "text", lambda *_: None)
    theme, image = stage_theme(palette, 900, 700), QImage(700, 700, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_plane(Ink(painter, theme), QRectF(0, 0, 700, 700), plane)
    box = boxes["consistent h disagree"]
    ground = {image.pixelColor(x, box.center().y()).name() for x in range(box.left() + 4, box.right() - 4)}
    assert ground == {theme.hex("paper")}
