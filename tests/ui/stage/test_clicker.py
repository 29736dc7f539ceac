"""A lecture with a clicker, the overview and the pen."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from tests.lessons.made import MODEL
from tests.ui.driver import find


def present(app):
    app.window.files.open(MODEL)
    app.keys("F5")
    app.settle()


def place(app):
    return app.document.index, app.document.beat


def test_arrows_advance_and_the_full_stop_blanks(app):
    present(app)
    app.keys("Right", "Down", "Right", "Left")
    assert place(app) == (0, 2)
    app.keys(".")
    assert app.session.actions["blank"].isChecked() and app.scene.m == 50
    app.keys(".", "Esc")
    assert not app.session.presenting


def test_arrows_go_on_past_a_page_without_a_picture(app):
    present(app)
    app.document.turn_to(3)
    for _ in range(12):
        QTest.keyClick(app.window.focusWidget() or app.window, Qt.Key.Key_Right)
        app.settle()
    assert app.document.index > 4


def test_the_overview_jumps_to_a_page_and_presenting_resumes_on_the_same_step(app):
    present(app)
    app.keys("L")
    tiles = find(app.window, QListWidget, "The pages")
    tiles.setCurrentRow(6)
    QTest.keyClick(tiles, Qt.Key.Key_Return)
    app.keys("PgDown", "PgDown", "Esc")
    assert not app.session.presenting
    app.keys("F5")
    assert place(app) == (6, 2)


def test_a_what_if_changes_the_numbers_in_the_words(app):
    present(app)
    app.document.turn_to(6)
    app.keys("PgDown", "PgDown", ";")
    app.settle()
    assert (
        f"With 51 examples the bound is {4 * 0.975**51:.3g}" in app.window.presenter.stage.view.accessibleDescription()
    )
