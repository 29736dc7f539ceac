"""Scales, zoom and read-outs, and two windows on one document."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QSpinBox

from pac_explorer.figures.plot import read_out
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.scene import setup_edits, starters
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.panels.chart_holder import ChartHolder
from pac_explorer.ui.table.view import ChartTable
from pac_explorer.ui.window import Window
from pac_explorer.views.charts.catalog import CHARTS
from pac_explorer.views.graphics import Line, Marks
from tests.model.brute_force import points
from tests.ui.driver import CONTROL, PLAIN, Driver, find, wait_until
from tests.views.charted import scene_with

PEOPLE = points((22, 21_000, "-"), (47, 88_000, "+"), (35, 140_000, "+"), (29, 43_000, "-"))


def test_variables_in_different_units_are_scaled_apart_and_clicks_land_where_they_are_made(app):
    app.load(Scene.of(PEOPLE))
    assert app.pixel(47, 0).x() - app.pixel(35, 0).x() > 150
    app.click(40, 100_000)
    assert app.scene.examples.X[-1] == pytest.approx([40, 100_000], rel=0.01)
    app.drag((40, 100_000), (44, 60_000))
    assert app.scene.examples.m == 5 and app.scene.examples.X[-1] == pytest.approx([44, 60_000], rel=0.02)
    app.keys("E")
    assert app.pixel(47, 0).x() - app.pixel(35, 0).x() <= 1 and app.session.actions["equal-axes"].isChecked()


def test_like_units_keep_equal_scales_until_they_are_switched(app):
    app.load(Scene.of(points((1, 1, "+"), (9, 3, "-"))))
    assert app.canvas.mapping.unit[0] == pytest.approx(app.canvas.mapping.unit[1])
    app.keys("E")
    assert app.pixel(0, 1).y() - app.pixel(0, 3).y() > 400


def test_a_disc_target_is_dragged_by_its_handles(app):
    app.load(setup_edits.for_trials(None, class_id="disc", target="disc(0.5, 0.5, 0.3)", m=0))
    assert "0.283" in app.text and "estimated" not in app.text
    app.drag((0.8, 0.5), (0.9, 0.5))
    app.drag((0.5, 0.5), (0.4, 0.45))
    assert [*app.scene.target.centre, app.scene.target.radius] == pytest.approx([0.4, 0.45, 0.4], abs=0.005)


def wheel(widget, at, notches, keys=PLAIN):
    turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(widget, QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, keys, phase, False))
    widget.repaint()


def hover(widget, at):
    none = Qt.MouseButton.NoButton
    QApplication.sendEvent(widget, QMouseEvent(QEvent.Type.MouseMove, at, at, none, none, PLAIN))
    widget.repaint()


def test_a_chart_zooms_about_the_pointer_pans_and_comes_back(app):
    app.load(setup_edits.for_trials(None, m=50).showing(chart="curve"))
    app.chart.repaint()
    whole, at = app.chart.mapping.visible, QPointF(*app.chart.mapping.pixels(np.array([[50, 0.1]]))[0])
    wheel(app.chart, at, 4)
    part = app.chart.mapping.visible
    assert part.sides == pytest.approx(whole.sides / 1.0015**480) and part.low[0] == pytest.approx(
        50 - 50 / 1.0015**480
    )
    app.drag_pixels(app.chart, at.toPoint(), at.toPoint() - QPoint(60, 0))
    app.chart.repaint()
    assert app.chart.mapping.visible.low[0] > part.low[0] + 5 and app.scene.m == 50
    app.push("Zoom out")
    app.chart.repaint()
    assert app.chart.mapping.visible == whole


def test_bars_without_a_scale_keep_their_whole_height(app):
    app.load(setup_edits.for_trials(None, m=50).showing(chart="trials", trials=100))
    app.chart.repaint()
    whole = app.chart.mapping.visible
    wheel(app.chart, QPointF(app.chart.rect().center()), 4)
    part = app.chart.mapping.visible
    assert part.sides[0] < whole.sides[0] and part.sides[1] == pytest.approx(whole.sides[1])
    assert app.chart.height() > 0.75 * app.window.findChild(ChartHolder).height()


def test_the_read_out_gives_the_value_of_the_nearest_point(app):
    app.load(setup_edits.for_trials(None, m=50).showing(chart="bounds"))
    app.chart.repaint()
    x, y = app.chart.mapping.pixels(np.log10([[0.1, 176]]))[0]
    hover(app.chart, QPointF(x + 1, y + 1))
    assert app.chart.reading == "ε: 0.1,  Sample size m: 176"


def test_a_curve_is_read_from_anywhere_above_it(app):
    app.load(starters.rectangles().showing(chart="growth"))
    app.chart.repaint()
    curves = np.vstack([shape.points for shape in app.chart.figure.shapes if isinstance(shape, Line | Marks)])
    x = app.chart.mapping.pixels(curves[3:4])[0, 0]
    place, _ = read_out(app.chart.figure, app.chart.mapping, np.array([x + 1, app.chart.mapping.rect.top() + 1]))
    assert np.isclose(app.chart.mapping.pixels(curves), place).all(axis=1).any()


def test_the_tabs_of_an_analysis_stay_under_the_pointer(app):
    app.load(starters.rectangles())
    places = []
    for tab in ("Find it", "Growth function"):
        app.analyse("VC dimension", tab)
        app.settle()
        QApplication.processEvents()
        places.append(find(app.window, QAbstractButton, "Find it").mapTo(app.window, QPoint(0, 0)))
    assert places[0] == places[1]


def test_a_game_that_replaces_the_examples_by_hand_out_of_sight_says_so(app):
    app.place(plus=[(0.3, 0.3), (0.6, 0.5)], minus=[(0.9, 0.9)])
    app.push("Random")
    app.analyse("VC dimension", "No free lunch")
    said = []
    app.session.workspace.said.connect(lambda text, _: said.append(text))
    app.push("Play on 20 points")
    assert "That replaced your examples by hand. Undo brings everything back." in said
    assert find(app.window, QAbstractButton, "Hide the target").text() == "Show the target"
    app.push("Reveal")
    said.clear()
    app.push("Play again")
    assert not any(said)


@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart.id)
def test_every_chart_zooms(app, chart):
    app.load(scene_with(chart))
    view = app.chart if app.chart.isVisible() else app.window.findChild(ChartTable).viewport()
    before = view.grab().toImage()
    wheel(view, QPointF(120, 60), 5, CONTROL)
    assert view.grab().toImage() != before
    app.push("Zoom out")


def test_two_windows_share_a_document_and_keep_their_own_look(app):
    other = Driver(Window(app.session.workspace))
    other.window.show()
    other.session.prefer(text_size=1.5)
    other.session.choose_tool("ask")
    app.place([(0.3, 0.3), (0.6, 0.6)])
    assert other.verdict == "✓ Consistent with all 2 examples"
    assert (app.session.tool, app.session.theme.scale, other.session.tool) == ("place", 1, "ask")
    assert app.window.close()
    wait_until(lambda: True)
    other.session.actions["undo"].trigger()
    assert other.verdict == "✓ Consistent with the one example" and other.window.recovery.write()


def test_a_painting_that_gives_way_to_another_distribution_is_not_lost_in_silence(app):
    painting = Painted(bytes([9]) + Painted.wash().levels[1:])
    app.load(setup_edits.with_distribution(starters.rectangles(), painting))
    said = []
    app.session.workspace.said.connect(lambda text, _: said.append(text))
    app.pick("Distribution D", "Uniform on the square")
    assert "That replaced your painting. Undo brings it back." in said


def test_undo_works_while_a_field_that_is_not_being_typed_in_has_the_keys(app):
    app.load(starters.five_rows())
    before = app.scene
    box = find(app.window, QSpinBox, "Variables n")
    box.setFocus()
    box.stepDown()
    assert app.scene.n == before.n - 1 and box.hasFocus()
    app.keys("Ctrl+Z")
    assert app.scene == before


def test_a_click_offers_an_example_online_whichever_tool_was_in_use_by_hand(app):
    app.session.choose_tool("select")
    app.push("Online")
    app.click(0.5, 0.5)
    assert app.session.run.probe is not None


def test_a_half_typed_row_does_not_outlast_its_scene(app):
    app.load(Scene.blank("table"))
    app.type("11")
    app.load(Scene.blank("table"))
    app.type("010-")
    assert app.scene.examples.X.tolist() == [[False, True, False]]
