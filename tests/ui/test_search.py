"""The search box, and the search in the class chooser."""

import pytest
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QListWidget, QTextBrowser
from shiboken6 import isValid

from pac_explorer.lessons.document import Place
from pac_explorer.scene.scene import Source
from pac_explorer.ui.dialogs.manual import Manual
from pac_explorer.ui.widgets.popup_list import PopupList, Row
from tests.ui.driver import access_faults, find

FIRST_RESULTS = {
    "how many examples do I need?": ("Sample complexity", "Analysis"),
    "Sweep m": ("Sample complexity", "Analysis"),
    "VC": ("VC dimension", "Analysis"),
    "half-planes": ("Half-spaces", "Hypothesis class"),
    "two rectangles": ("Two rectangles", "Hypothesis class"),
    "adaboost": ("AdaBoost", "Algorithm"),
    "svm": ("Maximum margin", "Algorithm"),
    "winnow": ("Winnow", "Online algorithm"),
    "realisable": ("Realizable", "Glossary"),
    "generalisation error": ("True error", "Glossary"),
    "dark mode": ("Dark", "Command"),
    "land animals": ("Land animals", "Lesson"),
    "typing numbers": ("Typing numbers", "Manual"),
}


def enter(popup):
    QTest.keyClick(popup.field, Qt.Key.Key_Return)


def test_the_first_result_is_what_was_meant(app):
    popup = app.search("")
    firsts = {}
    for words in FIRST_RESULTS:
        popup.field.setText(words)
        firsts[words] = popup.rows[0].title, popup.rows[0].aside
    assert firsts == FIRST_RESULTS
    assert access_faults(popup) == []
    for odd in ("((( <b>", "?", "x" * 5_000):
        popup.field.setText(odd)
        assert popup.rows


def test_a_list_outlives_a_choice_that_shows_progress_or_asks_something(app, qtbot):
    """Qt goes on using a list after it has reported a click, and crashes if the list is gone by then."""
    alive = []

    def long_work():
        QApplication.processEvents()
        alive.append(isValid(popup))

    popup = PopupList(app.session, app.window, lambda _: [Row("Open", choose=long_work)], 300)
    rows = popup.findChild(QListWidget)
    middle = rows.visualItemRect(rows.item(0)).center()
    loop = QEventLoop()  # Qt deletes nothing late unless a loop runs
    QTimer.singleShot(0, lambda: QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=middle))
    QTimer.singleShot(0, loop.quit)
    loop.exec()
    assert alive == [True]
    qtbot.waitUntil(lambda: not isValid(popup))


def test_each_kind_of_result_leads_to_its_thing(app):
    enter(app.search("adaboost"))
    assert (app.scene.spec.class_id, app.scene.spec.learner_id) == ("boosted-stumps", "adaboost")
    enter(app.search("winnow"))
    assert (app.scene.domain, app.scene.source, app.scene.online) == ("table", Source.ONLINE, "winnow")
    enter(app.search("land animals"))
    assert (app.document.place, app.document.page.title) == (Place.LEARN, "Land animals")
    app.keys("Ctrl+L")
    enter(app.search("mistakes"))
    assert (app.document.place, app.scene.view.chart) == (Place.EXPLORE, "mistakes")
    enter(app.search("realizable"))
    assert QApplication.activePopupWidget().accessibleName().startswith("Realizable. ")
    QApplication.activePopupWidget().close()
    enter(app.search("typing numbers"))
    assert app.window.findChild(Manual).findChild(QTextBrowser).verticalScrollBar().value() > 0


def test_a_command_that_does_not_apply_is_listed_but_cannot_be_chosen(app):
    popup = app.search("resample")
    row = next(row for row in popup.rows if row.title == "Resample")
    assert row.choose is None and "does not apply" in row.detail
    popup.close()


def test_a_search_on_a_page_offers_nothing_that_the_page_hides(app):
    app.session.show(hidden=frozenset({"class", "learner", "look", "charts", "panels"}))
    popup = app.search("")
    for words in ("trials", "half-spaces", "perceptron", "proof"):
        popup.field.setText(words)
        assert {row.aside for row in popup.rows if row.choose} <= {
            "Glossary",
            "Lesson",
            "Manual",
            "Command",
            "O",
            "Shift+O",
        }
    popup.close()


@pytest.mark.parametrize(
    ("typed", "class_id", "learner_id"),
    [("AdaBoost", "boosted-stumps", "adaboost"), ("percep", "half-space", "perceptron"), ("xor", "parity", "gauss")],
)
def test_the_class_chooser_is_searched_by_typing_into_it(app, typed, class_id, learner_id):
    chooser = find(app.window, QComboBox, "Hypothesis class H")
    QTest.keyClicks(chooser, typed[0])
    popup = QApplication.activePopupWidget()
    QTest.keyClicks(popup.field, typed[1:])
    enter(popup)
    assert (app.scene.spec.class_id, app.scene.spec.learner_id) == (class_id, learner_id)


def test_a_class_comes_before_those_that_are_built_from_it(app):
    enter(app.search("half-planes"))
    find(app.window, QComboBox, "Hypothesis class H").showPopup()
    popup = QApplication.activePopupWidget()
    popup.field.setText("rectangles")
    assert [row.title for row in popup.rows[:2]] == ["Axis-parallel rectangles", "Two rectangles"]
