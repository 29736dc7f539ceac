"""Using the window as a person does: by mouse and key events, and by reading what is on screen."""

import time
from contextlib import contextmanager

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QAccessible, QKeySequence, QMouseEvent, QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QProgressBar,
    QScrollArea,
    QScrollBar,
    QTabBar,
    QTextBrowser,
    QWidget,
)

from pac_explorer.markup.breaks import without_marks
from pac_explorer.scene.history import Scenes
from pac_explorer.ui.homework.class_table import ClassTable
from pac_explorer.ui.panels.chart_holder import ChartHolder
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.figure_view import FigureView
from pac_explorer.ui.widgets.fold import Fold
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.ui.widgets.popup_list import PopupField
from pac_explorer.views.charts import content_of, open_chart

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, SHIFT, CONTROL = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Shift", "Control"))
FIVE_ROWS = "01101+11011+11001+00101-11000-"


def find(parent, kind, name):
    found = [each for each in parent.findChildren(kind) if each.isVisible() and name in _names(each)]
    assert found, f"no {kind.__name__} named {name!r} is on show"
    return found[0]


def _names(widget):
    return widget.accessibleName(), widget.text() if isinstance(widget, QAbstractButton) else None


def controls_of(top):
    """All that takes a click, but for the parts of another control and what is only read or scrolled."""
    fields = (QAbstractButton, QComboBox, QLineEdit, QAbstractSlider, QAbstractSpinBox, QTabBar)
    kinds = (*fields, QAbstractScrollArea, FigureView)
    shown = [
        each for each in top.findChildren(QWidget) if each.isVisible() and each.isEnabled() and each.window() is top
    ]
    found = [
        each
        for each in shown
        if isinstance(each, kinds) and not isinstance(each, QScrollBar | QScrollArea | QHeaderView | MarkdownView)
    ]
    return [each for each in found if not isinstance(each.parent(), fields)]


def spoken_name(widget):
    return widget.accessibleName() or QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def access_faults(top):
    """Controls without a name, and those that Tab never comes to."""
    top.activateWindow()
    wait_until(top.isActiveWindow)
    controls, reached = controls_of(top), set()
    for _ in range(2 * len(controls) + 20):
        QTest.keyClick(top.focusWidget() or top, Qt.Key.Key_Tab)
        reached.add(top.focusWidget())
    missed = [each for each in controls if not any(each is one or each.isAncestorOf(one) for one in reached)]
    assert controls
    return [f"no name: {each}" for each in controls if not spoken_name(each)] + [
        f"out of reach: {spoken_name(each)}" for each in missed
    ]


def check_page(app, page):
    """Its formulas are typeset, its chart is on show, and nothing was refused."""
    assert "$" not in app.window.findChild(QTextBrowser, "lesson-text").toPlainText()
    if page.scene.view.chart:
        assert app.window.findChild(QWidget, "charts").isVisible()
        assert (
            app.window.findChild(ChartHolder).isVisible()
            or content_of(open_chart(app.scene), app.session.run).figure is None
        )
    refusals = [job.refusal for job in app.session.jobs.jobs.values() if job.refusal]
    assert not refusals, (page.title, refusals)
    app.window.repaint()


def push(parent, name):
    QTest.mouseClick(find(parent, QAbstractButton, name), LEFT, pos=QPoint(8, 8))


def fill(parent, name, text):
    field = find(parent, QLineEdit, name)
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def choose_row(title):
    """In the popup list that is open, with the mouse."""
    popup = QApplication.activePopupWidget()
    rows = popup.findChild(QListWidget)
    item = rows.item(next(index for index, row in enumerate(popup.rows) if row.title == title and row.choose))
    rows.scrollToItem(item)
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(item).center())


def pick(parent, name, text):
    box = find(parent, QComboBox, name)
    if isinstance(box, PopupField):
        box.showPopup()
        choose_row(text)
        return
    index = box.findText(text)
    assert index >= 0, text
    box.setCurrentIndex(index)
    box.activated.emit(index)


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)


class Driver:
    def __init__(self, window):
        self.window, self.session, self.document = window, window.session, window.session.document
        self.canvas, self.table = (window.findChild(QWidget, name) for name in ("canvas", "table"))

    @property
    def chart(self):
        return self.window.findChild(ChartHolder).findChild(FigureView)

    @property
    def scene(self):
        return self.session.scene

    @property
    def verdict(self):
        self.settle()
        return self.window.findChild(QLabel, "verdict").text()

    @property
    def text(self):
        """All that can be read in the window, the picture aside."""
        self.settle()
        readable = [
            each for kind in (QLabel, Prose, QLineEdit, MarkdownView) for each in self.window.findChildren(kind)
        ]
        texts = (
            each.toPlainText() if isinstance(each, MarkdownView) else each.text()
            for each in readable
            if each.isVisible()
        )
        return without_marks("\n".join(texts))

    def settle(self):
        wait_until(lambda: self.session.jobs.idle)
        QApplication.processEvents()

    def load(self, scene):
        self.document.open_scenes(Scenes.of(scene))
        self.settle()

    def open_as(self, path, name):
        """Homework, with the work that this computer holds under that name if there is any."""
        self.window.files.open(path)
        self.give_name(name)

    def give_name(self, name):
        find(self.window, QLineEdit, "Your name or student number").setText(name)
        self.push("Start")
        if self.document.needs_name:
            self.push(f"Go on as {name}")

    def pixel(self, x, y):
        """Through pyqtgraph's own mapping, which the picture must agree with."""
        QApplication.processEvents()
        return self.canvas.mapFromScene(self.canvas.getViewBox().mapViewToScene(QPointF(x, y)))

    def click(self, x, y, button=LEFT, keys=PLAIN):
        QTest.mouseClick(self.canvas.viewport(), button, keys, self.pixel(x, y))

    def place(self, plus=(), minus=()):
        for points, button in ((plus, LEFT), (minus, RIGHT)):
            for point in points:
                self.click(*point, button)

    def drag(self, start, end, button=LEFT, keys=PLAIN):
        self.drag_pixels(self.canvas.viewport(), self.pixel(*start), self.pixel(*end), button, keys)

    def drag_pixels(self, widget, start, end, button=LEFT, keys=PLAIN):
        QTest.mousePress(widget, button, keys, start)
        for share in np.linspace(0, 1, 4)[1:]:
            at = QPointF(start) + QPointF(end - start) * share
            move = QMouseEvent(QEvent.Type.MouseMove, at, widget.mapToGlobal(at), Qt.MouseButton.NoButton, button, keys)
            QApplication.sendEvent(widget, move)
        QTest.mouseRelease(widget, button, keys, end)

    def cell(self, row, column):
        QApplication.processEvents()
        return self.table.cells.cell(row, column).center().toPoint()

    def click_cell(self, row, column, keys=PLAIN):
        QTest.mouseClick(self.table.viewport(), LEFT, keys, self.cell(row, column))

    def click_spot(self, index):
        self.settle()
        self.chart.repaint()
        QTest.mouseClick(self.chart, LEFT, pos=self.chart.spots[index][0].center().toPoint())

    def keys(self, *sequences):
        for sequence in sequences:
            QTest.keySequence(self._focused(), QKeySequence(sequence))

    def type(self, text):
        QTest.keyClicks(self._focused(), text)

    def _focused(self):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            wait_until(self.window.isActiveWindow)
        if self.window.presenter.covers_window or not self.window.pictures.isVisible():
            return self.window.focusWidget() or self.window
        return self.window.pictures.current

    def push(self, name):
        self.settle()
        push(self.window, name)

    @property
    def source(self):
        self.settle()
        return find(self.window, QPlainTextEdit, "The lesson's text")

    def retype(self, old, new):
        """In the editor, selects the first place where these words stand and types others over them."""
        source = self.source
        start, cursor = source.toPlainText().index(old), source.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(start + len(old), QTextCursor.MoveMode.KeepAnchor)
        source.setTextCursor(cursor)
        source.insertPlainText(new)

    def append(self, text):
        """To the end of the lesson in the editor."""
        self.source.moveCursor(QTextCursor.MoveOperation.End)
        self.source.insertPlainText(f"\n{text}\n")

    def unfold(self):
        for each in self.window.findChildren(Fold):
            if each.isVisible():
                each.open()

    def analyse(self, name, tab=None):
        pick(self.window, "Analysis", name)
        if tab:
            self.push(tab)

    def search(self, words):
        """Returns the list that is open."""
        self.keys("Ctrl+K")
        popup = QApplication.activePopupWidget()
        QTest.keyClicks(popup.field, words)
        return popup

    def command(self, name):
        assert self.session.actions[name].isEnabled(), name
        self.session.actions[name].trigger()

    def fill(self, name, text):
        self.unfold()
        fill(self.window, name, text)

    def pick(self, name, text):
        self.unfold()
        pick(self.window, name, text)

    def menu(self, button, *path):
        self.push(button)
        menu = top = QApplication.activePopupWidget()
        for text in path:
            action = next(each for each in menu.actions() if each.text() == text)
            menu = action.menu()
        action.trigger()
        top.close()

    @contextmanager
    def dialogs(self, *answers):
        """Answer each modal dialog in turn: with the name of a button, or a function. Yields what they said."""
        waiting, said, faults = list(answers), [], []

        def answer():
            if (dialog := QApplication.activeModalWidget()) is None or dialog.property("answered"):
                return
            if not waiting and dialog.findChild(QProgressBar):
                return
            dialog.setProperty("answered", True)
            said.append("\n".join(each.text() for each in dialog.findChildren(QLabel)))
            # From a timer of its own, since an answer may open the next dialog.
            QTimer.singleShot(0, dialog, lambda: respond(dialog))

        def respond(dialog):
            try:
                reply = waiting.pop(0)
                push(dialog, reply) if isinstance(reply, str) else reply(dialog)
            except Exception as fault:
                faults.append(fault)
                dialog.reject()

        timer = QTimer(interval=5)
        timer.timeout.connect(answer)
        timer.start()
        try:
            yield said
            wait_until(lambda: not waiting or faults, 10)
        finally:
            timer.stop()
        if faults:
            raise faults[0]


def marks_of(window):
    """The cells of the table of students against tasks."""
    model = window.findChild(ClassTable).model()
    return [
        [model.index(row, column).data() for column in range(model.columnCount())] for row in range(model.rowCount())
    ]
