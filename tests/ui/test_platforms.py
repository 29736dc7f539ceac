"""A Mac's keys and trackpad as synthetic events, and small screens."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QFileOpenEvent, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea, QTextBrowser

from pac_explorer.files.chapters import course
from pac_explorer.ui import platform
from pac_explorer.ui.application import prepare
from pac_explorer.ui.dialogs.glossary import Glossary
from pac_explorer.ui.dialogs.manual import Manual
from pac_explorer.ui.window import Window
from tests.lessons.made import lesson_of, page_of
from tests.ui.driver import CONTROL, LEFT, PLAIN, RIGHT, wait_until


@pytest.fixture
def mac(monkeypatch, request):
    monkeypatch.setattr(platform, "on_mac", lambda: True)
    return request.getfixturevalue("app")


def test_a_mac_is_told_of_its_own_keys(mac):
    assert "⌘-click flips" in mac.text and "Ctrl" not in mac.text
    assert not any("Ctrl" in action.toolTip() for action in mac.session.actions.values())
    mac.document.open_lesson(lesson_of("Keys", pages=(page_of("Keys", mac.scene, "Ctrl+Z undoes. Enter the lab."),)))
    assert mac.window.findChild(QTextBrowser, "lesson-text").toPlainText() == "⌘+Z undoes. Enter the lab."

    def read(dialog):
        text = dialog.findChild(QTextBrowser).toPlainText()
        assert "⌘+Shift+P or F5" in text and "Option" in text and "Ctrl" not in text and "Alt" not in text
        dialog.accept()

    with mac.dialogs(read):
        mac.keys("Ctrl+/")


@pytest.mark.parametrize(("button", "keys"), [(LEFT, CONTROL), (RIGHT, Qt.KeyboardModifier.MetaModifier)])
def test_command_click_and_control_click_both_flip_a_point(mac, button, keys):
    mac.click(0.5, 0.5)
    mac.click(0.5, 0.5, button, keys)
    assert mac.scene.examples.y.tolist() == [False]


def test_backspace_deletes_the_selected_points(app):
    app.place([(0.3, 0.3), (0.6, 0.6)])
    app.keys("Ctrl+A", "Backspace")
    assert app.scene.examples.m == 0


def test_every_command_has_a_key_that_a_laptop_reaches_without_fn(mac):
    needing_fn = {f"F{i}" for i in range(1, 13)} | {"Del", "PgUp", "PgDown", "Home", "End"}
    assert not {action.shortcut().toString() for action in mac.session.actions.values()} & needing_fn


def ends(app):
    return np.array([app.canvas.window_box.low, app.canvas.window_box.high])


def scroll(app, pixels, turn, phase=Qt.ScrollPhase.NoScrollPhase):
    at = QPointF(app.pixel(0.5, 0.5))
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*turn), Qt.MouseButton.NoButton, PLAIN, phase, False)
    QApplication.sendEvent(app.canvas.viewport(), event)


def test_two_fingers_pan_and_the_points_follow_them(app):
    before = app.pixel(0.5, 0.5)
    scroll(app, (30, 60), (60, 120), Qt.ScrollPhase.ScrollUpdate)
    assert (app.pixel(0.5, 0.5) - before - QPoint(30, 60)).manhattanLength() <= 2
    assert np.ptp(ends(app), axis=0) == pytest.approx([1, 1])


@pytest.mark.parametrize("pixels", [(0, 0), (0, 20)])
def test_a_wheel_zooms_although_a_mac_reports_pixels_for_it(app, pixels):
    scroll(app, pixels, (0, 120))
    assert 0.8 < np.ptp(ends(app), axis=0)[0] < 0.9


def test_a_pinch_zooms_about_the_fingers(app):
    at, kind = QPointF(app.pixel(0.25, 0.25)), Qt.NativeGestureType.ZoomNativeGesture
    event = QNativeGestureEvent(kind, QPointingDevice.primaryPointingDevice(), 2, at, at, at, 0.25, QPointF())
    QApplication.sendEvent(app.canvas.viewport(), event)
    assert ends(app) == pytest.approx(np.array([[0.05, 0.05], [0.85, 0.85]]), abs=0.005)


def test_a_double_clicked_file_opens_and_takes_no_window_that_is_in_use(app, mac):
    prepare()
    for count, path in enumerate(course()[:2], 1):
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(str(path)))
        wait_until(lambda count=count: sum(bool(each.session.document.lesson) for each in Window.open_windows) == count)
    assert app.document.lesson.title.startswith("1") and len(Window.open_windows) == 2


def on_screen(window):
    return window.screen().availableGeometry().contains(window.frameGeometry())


def test_a_window_opens_where_the_last_one_was_and_never_off_the_screen(app):
    app.window.setMinimumSize(100, 100)
    app.window.setGeometry(QRect(10, 100, 784, 500))
    app.window.close()
    (again := Window()).show()
    assert again.height() == 500 and abs(again.geometry().top() - 100) <= 4 and on_screen(again)
    again.setGeometry(QRect(5_000, 5_000, 3_000, 2_000))
    again.close()
    (third := Window()).show()
    assert on_screen(third)


def test_every_dialog_keeps_its_buttons_on_the_screen_at_the_largest_text(app):
    app.session.prefer(text_size=2.0)

    def check(dialog):
        QApplication.processEvents()
        area = dialog.findChild(QScrollArea)
        buttons = [each for each in dialog.findChildren(QAbstractButton) if not area.isAncestorOf(each)]
        assert on_screen(dialog) and buttons
        assert all(each.visibleRegion().boundingRect().size() == each.size() for each in buttons)
        dialog.reject()

    QApplication.clipboard().setText("a,b,c,label\n1.5,2,3,yes\n")
    for name in ("export", "shortcuts", "controls", "time-limit", "about", "paste"):
        with app.dialogs(check):
            app.session.actions[name].trigger()
    for name, kind in (("manual", Manual), ("glossary", Glossary)):
        app.session.actions[name].trigger()
        check(app.window.findChild(kind))
