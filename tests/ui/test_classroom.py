import itertools
from pathlib import Path

import pytest
from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTextBrowser,
)

from pac_explorer.files.chapters import built_in_homework, course
from pac_explorer.files.learner_file import read_learner
from pac_explorer.files.recovery import read_copy
from pac_explorer.resources import resource
from pac_explorer.scene import setup_edits
from pac_explorer.ui.dialogs.own_learner import use_learner
from tests.course import lesson_path
from tests.lessons.made import lesson_of, page_of
from tests.ui.driver import check_page, find, wait_until


def controls(window):
    kinds = (QAbstractButton, QComboBox, QLineEdit, QAbstractSlider, QAbstractSpinBox)
    found = [each for kind in kinds for each in window.findChildren(kind) if each.isVisible()]
    return [each for each in found if not isinstance(each, QScrollBar) and not isinstance(each.parent(), kinds)]


def test_a_lesson_opens_from_learn_and_asks_before_it_tells(app):
    app.click(0.5, 0.5)
    app.keys("Ctrl+L")
    app.push("1.1 Examples, hypotheses and errors")
    app.keys("PgDown")
    assert "free ∧ click" not in app.text and app.table.table.says is None
    app.push("Show the solution")
    assert "h = free ∧ click" in app.text
    app.push("Explore")
    assert app.scene.planar and app.scene.examples.m == 1


def test_homework_that_version_1_saved_as_a_scene_goes_on_and_is_not_lost(app, browse, tmp_path):
    app.window.files.open(Path(__file__).parents[1] / "files" / "versions" / "homework-1.pac")
    assert "Task complete" in app.text
    app.type("00000-")
    assert "Task complete" not in app.text
    browse(tmp_path / "mine.pac")
    with app.dialogs("Save"):
        app.session.actions["close-lesson"].trigger()
    app.window.files.open(tmp_path / "mine.pac")
    assert "2 examples were added, but fewer will do" in app.text


def test_a_kill_in_the_middle_of_homework_loses_no_answer(app):
    app.window.files.open(lesson_path("homework"))
    app.fill("Your name or student number", "Ann")
    app.type("000000-")
    find(app.window, QPlainTextEdit, "Your explanation").setPlainText("So far")
    app.window.recovery.write()
    app.window.files.keeper.keep()
    copy = read_copy(app.window.recovery.path)
    app.document.open_lesson(None)
    copy.restore(app.document)
    app.window.files.keeper.keep()
    assert app.scene.examples.m == 6 and app.document.student.name == "Ann"
    assert find(app.window, QPlainTextEdit, "Your explanation").toPlainText() == "So far"


def test_the_sheet_of_shortcuts_lists_the_keys(app):
    def read(dialog):
        assert all(word in dialog.findChild(QTextBrowser).toPlainText() for word in ("Ctrl+Z", "F5", "PgDown"))
        dialog.accept()

    with app.dialogs(read):
        app.keys("F1")


def test_no_two_commands_share_a_key(app):
    keys = [key.toString() for action in app.session.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys)) > 40


@pytest.mark.parametrize(
    "size, scale", [((1280, 720), 1), ((1024, 768), 1.1), ((1280, 720), 1.2), ((800, 560), 1), ((1280, 720), 2)]
)
def test_every_control_is_named_whole_and_clear_of_the_others(app, size, scale):
    app.window.resize(*size)
    app.session.prefer(text_size=scale)
    busy = setup_edits.for_trials(None, distribution="gaussian(0.5, 0.5, 0.2, 0.2, 0)", noise=0.1)
    for scene in (busy, setup_edits.for_trials(None, class_id="k-cnf")):
        app.load(scene.showing(panel="algorithm", chart="trials", trials=100))
        for _ in range(5):
            QApplication.processEvents()
        assert app.window.size().toTuple() == size
        places = []
        for control in controls(app.window):
            name = control.accessibleName()
            assert name and control.toolTip() and control.focusPolicy() & Qt.FocusPolicy.TabFocus, control
            assert not isinstance(control, QAbstractButton) or control.width() >= control.sizeHint().width(), name
            seen = control.visibleRegion().boundingRect()
            assert seen.isEmpty() or seen.width() == control.width(), name
            places.append((name, QRect(control.mapTo(app.window, seen.topLeft()), seen.size())))
        for (first, one), (second, other) in itertools.combinations(places, 2):
            assert not one.intersects(other), (first, second)


@pytest.mark.parametrize("path", [lesson_path("own-learner"), built_in_homework()], ids=lambda path: path.stem)
def test_every_page_of_the_lab_and_the_homework_opens_and_paints(app, path):
    app.window.files.open(path)
    if app.document.needs_name:
        app.give_name("Ann")
    for index, page in enumerate(app.document.lesson.pages):
        app.document.turn_to(index)
        if app.scene.spec.own:
            use_learner(app.session, read_learner(resource("learners") / "tightest_fit_with_a_bug.py"))
        app.session.show(trials=100)
        app.session.actions["reveal"].trigger()
        assert page.title in app.text and not app.scene.asking
        check_page(app, page)


def test_a_long_page_is_laid_out_a_few_times_and_not_once_for_each_cell(app):
    app.window.files.open(course()[0])
    view, layouts = app.window.findChild(QTextBrowser, "lesson-text"), []
    view.document().documentLayout().update.connect(lambda *_: layouts.append(1))
    table = "|a" * 10 + "|\n" + "|-" * 10 + "|\n" + ("|1" * 10 + "|\n") * 30
    app.document.open_lesson(lesson_of("Long", pages=(page_of("Page", app.scene, table + "\nand $x^2$" * 40),)))
    wait_until(lambda: view.toPlainText().count("\ufffc") == 40)
    assert view.toPlainText().count("1") == 300 and 0 < len(layouts) < 100
