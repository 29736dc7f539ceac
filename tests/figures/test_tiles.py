import pytest
from PySide6.QtCore import QPointF, QRectF

from pac_explorer.figures import grids
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.theme import Theme
from pac_explorer.scene import starters
from pac_explorer.views.captions import captioned_figure
from pac_explorer.views.runs import run_for
from tests.figures.painted import written_by


@pytest.mark.parametrize("side", [190, 300, 520])
def test_no_mark_of_a_tile_lies_on_a_point(qapp, monkeypatch, side):
    scene = starters.xor().showing(chart="labellings")
    tiles, points = captioned_figure(run_for(scene), "chart").figure, []
    monkeypatch.setattr(grids, "paint_shapes", lambda _, mapping, __: points.extend(mapping.pixels(scene.examples.X)))
    marks = written_by(lambda painter: grids.paint_tiles(Ink(painter, Theme()), QRectF(0, 0, side, side), tiles))
    assert len(marks) == 16
    assert not any(mark.box.adjusted(-2, -2, 2, 2).contains(QPointF(*each)) for mark in marks for each in points)
