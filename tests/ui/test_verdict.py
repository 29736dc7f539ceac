"""The verdict can be read to its end, however little room an analysis leaves it."""

from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from pac_explorer.scene import setup_edits
from pac_explorer.ui.panels.results import Headline
from pac_explorer.ui.widgets.card import Prose
from tests.course import go_to
from tests.ui.driver import find
from tests.ui.test_workbench import is_whole


def assert_whole_at(app, widths):
    label = app.window.findChild(QLabel, "verdict")
    for width in widths:
        app.window.resize(width, 720)
        app.settle()
        app.settle()
        assert app.verdict in app.text.replace("\u00a0", " ")
        if label.isVisible():
            assert label.visibleRegion().boundingRect().height() >= label.heightForWidth(label.width()), width
            assert max(map(label.fontMetrics().horizontalAdvance, label.text().split())) <= label.width(), width


def test_it_is_wrapped_for_the_width_that_it_gets(app):
    app.load(setup_edits.for_trials(None, m=1_000).showing(chart="bounds"))
    assert_whole_at(app, range(1_000, 1_300, 13))
    centre = app.window.findChild(Headline).parent()
    columns = [app.window.findChild(QWidget, name).width() for name in ("left", "right")]
    assert centre.width() + sum(columns) == app.window.width()


def test_beside_a_lesson_it_grows_or_moves_to_the_remarks(app):
    go_to(app, "boosting", "Proof of the bound")
    assert_whole_at(app, range(1_000, 1_100, 9))
    headline = app.window.findChild(Headline)
    left_over = headline.display(app.session.run, 290)  # as when an estimate's interval takes the room
    assert left_over.paragraphs[0].text == "✓ Consistent with all 100 examples"
    assert not headline.findChild(QLabel, "verdict").isVisible()


def test_the_interval_of_an_estimate_is_whole(app):
    app.push("Random")
    app.pick("Hypothesis class H", "Decision trees")
    app.fill("Target concept c", "x^2+y^2<0.5")
    app.settle()
    app.settle()
    error = next(each for each in app.window.findChild(Headline).findChildren(Prose) if "estimated" in each.text())
    assert len(error.paragraphs) == 3 and error.visibleRegion().boundingRect().height() == error.height()


def test_a_long_hypothesis_leaves_the_headline_to_the_reason_and_hides_no_button(app):
    app.push("Random")
    app.pick("Hypothesis class H", "Decision trees")
    app.pick("Algorithm", "Greedy, by information gain")
    app.fill("Noise η", "0.15")
    app.session.edit(lambda scene: setup_edits.with_m(scene, 100))
    app.analyse("Overfitting")
    assert app.verdict == "? Undecided"
    app.settle()
    said = "".join(each.text() for each in app.window.findChild(Headline).findChildren(Prose) if each.isVisible())
    assert "The tree gets" in said and "h: if" not in said and "h: if" in app.text
    assert is_whole(find(app.window, QAbstractButton, "Decide it"))


def test_a_tiny_error_keeps_its_power_of_ten_on_its_line(app):
    heights = []
    for m in (100, 1_000_000):
        app.load(setup_edits.for_trials(None, m=m))
        app.settle()
        (error,) = [each for each in app.window.findChild(Headline).findChildren(Prose) if "True error" in each.text()]
        heights.append(error.height())
    assert "×" in error.text() and heights[1] < heights[0] + 10
