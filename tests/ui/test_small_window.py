"""The least window: what has no room shrinks, or shows that it scrolls."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from pac_explorer.scene import setup_edits
from tests.ui.driver import PLAIN, find
from tests.ui.test_workbench import is_whole


def shrink(app):
    app.window.resize(800, 480)
    for _ in range(4):
        app.settle()


def test_a_chart_is_whole_and_the_wheel_scrolls_to_its_results(app):
    app.load(setup_edits.for_trials(None, m=30).showing(trials=20))
    app.command("analysis-trials")
    shrink(app)
    assert is_whole(app.chart)
    middle = QPointF(app.chart.rect().center())
    assert not takes(app.chart, middle, -1)
    app.window.findChild(QWidget, "charts").verticalScrollBar().setValue(100)
    assert not takes(app.chart, middle, 1) and not app.chart.is_zoomed
    app.window.findChild(QWidget, "charts").verticalScrollBar().setValue(0)
    assert takes(app.chart, middle, 1) and app.chart.is_zoomed and takes(app.chart, middle, -1)


def takes(chart, at, notches):
    """Whether the chart keeps a turn of the wheel from its pane."""
    chart.repaint()
    turn, phase = QPoint(0, 120 * notches), Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(at, at, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, phase, False)
    chart.wheelEvent(event)
    return event.isAccepted()


def test_a_line_shows_where_the_sidebar_is_cut_off(app):
    def has_line():
        edge = app.window.findChild(QWidget, "edge")
        image, at = app.window.grab().toImage(), edge.mapTo(app.window, QPoint(4, 0))
        return image.pixel(at) != image.pixel(at + QPoint(0, 2))

    app.push("Random")
    app.settle()
    assert not has_line()
    shrink(app)
    assert has_line()


def test_the_buttons_of_a_verdict_are_whole(app):
    app.place(plus=[(0.2, 0.2), (0.8, 0.8)], minus=[(0.5, 0.5)])
    find(app.window, QAbstractButton, "Try another class").setMinimumWidth(170)  # as in a font that makes them wrap
    shrink(app)
    assert is_whole(find(app.window, QAbstractButton, "Use ERM"))
