"""What the table offers and explains, and what it leaves alone in a random sample."""

import itertools

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.lesson import Page
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import fit
from pac_explorer.scene import example_edits, setup_edits, sources
from pac_explorer.scene.scene import Scene, Source
from pac_explorer.ui.course.entry import ReplyEntry
from pac_explorer.ui.table import starters
from pac_explorer.ui.widgets.fields import CountField
from tests.ui.canvas.test_plane import typing
from tests.ui.driver import FIVE_ROWS, LEFT, find
from tests.ui.table.test_table import rows

RANDOM = "This sample was drawn at random. Choose Edit this sample to change it."
BLANK = Scene.blank("table")
REALS = Scene.of(Sample.empty(3, bits=False))


def complaint(app):
    label = app.table.findChild(QLabel, "complaint")
    return label.text() if label.isVisible() else ""


def offers(app):
    return [each.text() for each in app.table.findChildren(QPushButton) if each.isVisible()]


@pytest.fixture
def empty(app):
    app.load(BLANK)
    app.table.setFocus()
    return app


@pytest.fixture
def drawn(app):
    app.load(setup_edits.start_draws(BLANK))
    app.table.setFocus()
    return app


def test_the_example_is_loaded_by_keys_alone(empty):
    assert "such as 01101+" in empty.text
    empty.keys("Tab")
    assert empty.window.focusWidget().text() == "Load an example"
    QTest.keyClick(empty.window.focusWidget(), Qt.Key.Key_Return)
    assert "".join(rows(empty)) == FIVE_ROWS and empty.table.hasFocus() and not offers(empty)
    empty.keys("Ctrl+Z")
    assert offers(empty) == ["Load an example", "Add random rows"]


def test_typing_goes_to_the_table_from_a_button_too(empty):
    find(empty.table, QPushButton, "Add random rows").setFocus()
    for key in "1 01+":
        QTest.keyClick(empty.window.focusWidget(), key)
    assert rows(empty) == ["101+"]


def test_random_rows_differ_from_press_to_press(empty):
    empty.push("Add random rows")
    first = rows(empty)
    empty.keys("Ctrl+Z")
    empty.push("Add random rows")
    assert len(set(first)) == len(first) >= 5 and rows(empty) != first


@pytest.mark.parametrize("n", [1, 2, 3, 6, 40])
def test_the_example_teaches_elimination_the_first_and_last_variable(n):
    scene = starters.with_example(example_edits.resize(BLANK, n))
    X, y = scene.sample.X, scene.sample.y
    assert set(np.flatnonzero(X[y].all(axis=0))) == {0, n - 1} and not y.all()


@pytest.mark.parametrize("blank", [BLANK, example_edits.resize(BLANK, 1), REALS], ids=["bits", "one bit", "reals"])
def test_random_rows_suit_every_class(blank):
    assert set(starters.with_example(blank).sample.y) == {True, False}
    for each, seed in itertools.product(blank.classes, range(2)):
        scene = starters.with_random_rows(setup_edits.with_spec(blank, each.id), seed)
        assert scene.sample.m and fit(scene.attempt).verdict != "impossible", each.id


def test_a_key_that_is_ignored_says_why(empty):
    empty.type("01x")
    assert "“x” is not a bit" in complaint(empty)
    empty.type("101+")
    assert rows(empty) == ["01101+"] and not complaint(empty)
    empty.keys("Ctrl+U", "Space")
    assert not complaint(empty)


def test_a_shortcut_is_no_bad_key(empty):
    empty.type(FIVE_ROWS)
    empty.keys("Up", "F")
    assert rows(empty)[4] == "11000+" and not complaint(empty)


def test_real_cells_take_formulas(app):
    app.load(REALS)
    app.type("1/4 floor(7/2) 2^y3 +")
    app.keys("Return")
    assert app.scene.sample.X.tolist() == [[0.25, 3, 8]]
    app.click_cell(0, 0)
    app.type("5")
    assert "Press Enter" in complaint(app).replace("Return", "Enter")
    with app.dialogs(typing("sqrt(2) * sqrt(8)")):
        app.keys("Return")
    assert app.scene.sample.X[0, 0] == 4


@pytest.mark.parametrize(("round_up", "value"), [(True, 176), (False, 7)])
def test_a_count_field_takes_a_formula(app, round_up, value):
    field = CountField(app.session, "m", "", round_up)
    field.setParent(app.window)
    field.setRange(0, 1_000)
    for text in ("2^3-1", "40*ln(80)"):
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)
    assert field.value() == value and ("comes to 175.28" in app.text) != round_up


def test_an_answer_shows_what_its_formula_comes_to(app):
    entry = ReplyEntry(app.session)
    entry.setParent(app.window)
    entry.show()
    entry.display(Ask("number"), Page("", app.scene), "3^4+1", open=True)
    assert "= 82" in app.text
    entry.display(Ask("number"), Page("", app.scene), "82", open=True)
    assert "= 82" not in app.text


def test_a_click_on_a_random_sample_asks_about_the_row(drawn):
    sample = drawn.scene.sample
    for row, column in ((2, 1), (4, 5)):
        drawn.click_cell(row, column)
        assert drawn.scene.view.probe == tuple(sample.X[row]) and drawn.table.chosen.tolist() == [row]
    drawn.type("01001?")
    assert "At 01001, h says" in drawn.text and drawn.scene.draws_on and not complaint(drawn)


@pytest.mark.parametrize("key", ["Space", "Return", "-", "F", "Del", "Ctrl+X", "Ctrl+V", "Ctrl+Return", "Alt+Down"])
def test_a_key_that_would_edit_a_random_sample_says_how_to(drawn, key):
    QApplication.clipboard().setText("1\t1")
    drawn.click_cell(2, 1)
    drawn.keys(key)
    assert complaint(drawn) == RANDOM and drawn.scene.draws_on


@pytest.mark.parametrize("online", [False, True])
def test_a_typed_row_does_not_join_a_random_sample(drawn, online):
    if online:
        drawn.session.edit(lambda scene: sources.online_at_random(sources.switch(scene, Source.ONLINE), True))
        drawn.type("01001")
        drawn.keys("Return")
    drawn.type("+" if online else "01001+")
    assert complaint(drawn) == RANDOM and drawn.scene.draws_on


def test_the_rows_of_a_random_sample_stay_put_until_it_is_edited(drawn):
    viewport = drawn.table.viewport()
    drawn.drag_pixels(viewport, QPoint(20, drawn.cell(0, 0).y()), QPoint(20, drawn.cell(4, 0).y()))
    QTest.mouseDClick(viewport, LEFT, pos=QPoint(20, drawn.cell(0, 0).y()))
    drawn.keys("Ctrl+I")
    assert drawn.scene.draws_on and drawn.scene.n == 6
    before = drawn.scene.sample.X[0, 0]
    drawn.session.edit(sources.edit_sample)
    drawn.click_cell(0, 0)
    assert drawn.scene.sample.X[0, 0] != before
