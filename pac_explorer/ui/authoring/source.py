"""The text of a lesson, as it is typed."""

import re
import sys
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFontDatabase,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit

from pac_explorer.lessons.checking import PLACEHOLDER
from pac_explorer.markup.problems import Problem
from pac_explorer.ui.authoring.highlighting import Highlighter
from pac_explorer.ui.platform import offers_undo_keys
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import named

_MOST_UNDERLINED = 200
_FAMILIES = {"win32": "Consolas", "darwin": "Menlo"}


def _units(text: str) -> int:
    """Its length as Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _common_start(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


class SourceView(QPlainTextEdit):
    """Undo is the window's, so that it also takes back a moved page or an arranged scene."""

    typed = Signal(object)  # with a gesture, which stays the same while one word is being typed
    moved = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(tabChangesFocus=True, undoRedoEnabled=False, centerOnScroll=True)
        named(self, "The lesson's text").setToolTip("")
        self.setObjectName("source")
        self.setAccessibleDescription("Markdown. Tab goes to the next words in angle brackets, if there are any.")
        self._session = session
        self.text = ""
        self._is_mirroring = False
        self._gesture = object()
        self._highlighter = Highlighter(self.document(), session)
        self.document().setDocumentMargin(12)
        self.textChanged.connect(self._changed)
        self.cursorPositionChanged.connect(self._cursor_moved)
        session.restyled.connect(self._restyle)
        self._restyle()

    def _restyle(self) -> None:
        family = _FAMILIES.get(sys.platform) or QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.setStyleSheet(f"#source {{ font-family: '{family}', monospace; }}")
        self._highlighter.restyle()

    def _as_typed(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n")  # toPlainText would change a no-break space

    @property
    def line(self) -> int:
        return self.textCursor().blockNumber() + 1

    def _changed(self) -> None:
        text = self._as_typed()
        if not self._is_mirroring and text != self.text:
            self.text = text
            self.typed.emit(self._gesture)

    def _cursor_moved(self) -> None:
        if not self._is_mirroring and self._as_typed() == self.text:
            self._gesture = object()
            self.moved.emit()

    def take(self, text: str) -> None:
        """Only what differs is replaced, so the cursor and the scroll bar stay where they are."""
        old, self.text = self.text, text
        start = _common_start(old, text)
        kept = _common_start(old[start:][::-1], text[start:][::-1])
        cursor = QTextCursor(self.document())
        cursor.setPosition(_units(old[:start]))
        cursor.setPosition(_units(old[: len(old) - kept]), QTextCursor.MoveMode.KeepAnchor)
        self._is_mirroring = True
        cursor.insertText(text[start : len(text) - kept])
        if not old:
            self.moveCursor(QTextCursor.MoveOperation.Start)
        self._is_mirroring = False

    def _cursor_at(self, line: int) -> QTextCursor:
        return QTextCursor(self.document().findBlockByNumber(max(0, min(line, self.blockCount()) - 1)))

    def go_to_line(self, line: int, to_the_top: bool = False) -> None:
        """The page on show stays the same."""
        self._is_mirroring = True
        self.setTextCursor(self._cursor_at(line))
        if to_the_top:
            self.verticalScrollBar().setValue(self.textCursor().block().firstLineNumber())
        self._is_mirroring = False

    def show_line(self, line: int) -> None:
        if not self.viewport().rect().contains(self.cursorRect(self._cursor_at(line)).center()) or self.hasFocus():
            self.go_to_line(line)

    def point_at(self, problem: Problem) -> None:
        self.setTextCursor(self._selection_of(problem))
        self.setFocus()

    def _selection_of(self, problem: Problem) -> QTextCursor:
        cursor = self._cursor_at(problem.line)
        text, start = cursor.block().text(), cursor.position()
        word = problem.word if len(problem.word) > 1 and problem.word in text else text.strip()
        cursor.setPosition(start + _units(text[: text.find(word)]))
        cursor.setPosition(cursor.position() + _units(word), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def underline(self, problems: Sequence[Problem]) -> None:
        wavy = QTextCharFormat()
        wavy.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        wavy.setUnderlineColor(self._session.theme.colour("orange"))
        selections = []
        for problem in problems[:_MOST_UNDERLINED]:
            selection = QTextEdit.ExtraSelection()
            selection.cursor, selection.format = self._selection_of(problem), wavy
            selections.append(selection)
        self.setExtraSelections(selections)

    def insert(self, text: str, after_line: int | None = None) -> None:
        """At the cursor, or as a block of its own after a line. Its first words to be replaced are selected."""
        cursor = self.textCursor()
        if after_line is not None:
            cursor = self._cursor_at(after_line)
            following = cursor.block().next()
            gap_before = "\n\n" if cursor.block().text().strip() else "\n"
            text = gap_before + text + "\n" * (not following.isValid() or bool(following.text().strip()))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock)
        start = cursor.selectionStart()
        self._is_mirroring = True
        cursor.insertText(text)
        placeholder = PLACEHOLDER.search(text)
        if placeholder:
            cursor.setPosition(start + _units(text[: placeholder.start()]))
            cursor.setPosition(start + _units(text[: placeholder.end()]), QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)
        self._is_mirroring, self._gesture = False, object()
        self._changed()
        self._gesture = object()
        self.setFocus()

    def select(self, words: str) -> None:
        """Their next occurrence."""
        self.find(words)
        self.setFocus()

    def _select_placeholder(self, around_the_cursor: bool) -> bool:
        cursor = self.textCursor()
        block, position = cursor.block(), cursor.position()
        while block.isValid() and (
            block == cursor.block() or not (around_the_cursor or block.text().startswith("## "))
        ):
            text = block.text()
            for found in PLACEHOLDER.finditer(text):
                start, end = (block.position() + _units(text[:each]) for each in found.span())
                if start < position < end if around_the_cursor else position <= start:
                    cursor.setPosition(start)
                    cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
                    self.setTextCursor(cursor)
                    return True
            block = block.next()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The list of problems opens below, and must not cover the line that is being typed."""
        super().resizeEvent(event)
        if event.size().height() <= self.cursorRect().bottom() <= event.oldSize().height():
            self.ensureCursorVisible()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection():
            self._select_placeholder(around_the_cursor=True)

    def event(self, event: QEvent) -> bool:
        if offers_undo_keys(event):
            return False
        if isinstance(event, QKeyEvent):
            is_paging = event.key() in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown) and not event.modifiers()
            if event.type() == QEvent.Type.ShortcutOverride and is_paging:
                event.accept()
                return True
            is_tab = event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Tab and not event.modifiers()
            if is_tab and self._select_placeholder(around_the_cursor=False):
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().isspace():
            self._gesture = object()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):  # with Shift, Qt would put a separator of its own
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() and not source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._gesture = object()
        self.insertPlainText(re.sub("\r\n?|[\u2028\u2029]", "\n", source.text()))
        self._gesture = object()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = self.createStandardContextMenu()
        for action in menu.actions()[:2]:  # Qt's own Undo and Redo
            menu.removeAction(action)
        menu.insertActions(menu.actions()[0], [self._session.actions[name] for name in ("undo", "redo")])
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(event.globalPos())
