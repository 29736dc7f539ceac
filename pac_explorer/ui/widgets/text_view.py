"""Blocks in a widget, where they can be selected and copied."""

from PySide6.QtCore import QMimeData, QRegularExpression, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from pac_explorer.figures.ink import BODY, Ink
from pac_explorer.figures.text.blocks import BlockWriter
from pac_explorer.figures.text.document import TextDocument
from pac_explorer.figures.text.style import TextStyle
from pac_explorer.markup.blocks import Blocks
from pac_explorer.markup.breaks import UNSEEN_MARKS
from pac_explorer.ui.session import Session

_SECONDS_AT_ONCE, _BLOCKS_AT_ONCE = 0.015, 100
_MARGIN, _LEADING = 3, 1.38


class TextView(QTextBrowser):
    """Shows blocks in the session's theme. It loads nothing; with `links`, a click on one emits `anchorClicked`."""

    def __init__(self, session: Session, size: float = BODY, links: bool = False) -> None:
        super().__init__(openLinks=False)
        self._session, self._size, self._links = session, size, links
        self._document = TextDocument()
        self._document.setParent(self)
        self._document.setDocumentMargin(_MARGIN)
        self.setDocument(self._document)
        self._writer = BlockWriter(self._document)
        self._written: tuple[Blocks, TextStyle] | None = None
        self._unwritten: Blocks = ()
        self._room = 0.0  # that it was written for
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._write_more)
        session.restyled.connect(self._follow)

    def show_blocks(self, blocks: Blocks, bold: bool = False) -> None:
        self._write(blocks, bold, self.room())
        self.verticalScrollBar().setValue(0)

    def room(self) -> float:
        """The width that the text has to fit."""
        return self.viewport().width() - 2 * _MARGIN

    def _write(self, blocks: Blocks, bold: bool, room: float) -> None:
        """Qt breaks the lines anew by itself. Only what was shrunk to fit, or now has to be, needs writing again."""
        style = TextStyle(self._session.theme, self._size, bold, leading=_LEADING)
        still_fits = room == self._room or self._writer.slack >= max(0, self._room - room)
        if self._written == (blocks, style) and still_fits:
            return
        self._written, self._room = (blocks, style), room
        self._document.clear()
        self._writer = BlockWriter(self._document, self._links, scrolls=True)
        with self._document.as_one_change():
            self._writer.write(blocks[:_BLOCKS_AT_ONCE], style, room)
            self.embellish()
            self._writer.typeset(_SECONDS_AT_ONCE)
        self._unwritten = blocks[_BLOCKS_AT_ONCE:]
        self._later.start()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def embellish(self) -> None:
        """For a subclass: the first blocks have been written, and are about to be laid out."""

    def _write_more(self) -> None:
        """A page of many formulas or paragraphs fills in while the window goes on."""
        with self._document.as_one_change():
            if not self._writer.typeset(_SECONDS_AT_ONCE):
                self._later.start()
            elif self._written and self._unwritten:
                self._writer.write(self._unwritten[:_BLOCKS_AT_ONCE], self._written[1], self._room)
                self._unwritten = self._unwritten[_BLOCKS_AT_ONCE:]
                self._later.start()

    def _follow(self) -> None:
        """Follows a change of theme or of width."""
        if self._written:
            blocks, style = self._written
            scrolled = self.verticalScrollBar().value()
            self._write(blocks, style.bold, self.room())
            self.verticalScrollBar().setValue(scrolled)

    def find_words(self, words: str) -> bool:
        """Selects their next occurrence, whatever marks for line breaking stand between their letters."""
        pattern = f"[{UNSEEN_MARKS}]*".join(map(QRegularExpression.escape, words))
        return self.find(QRegularExpression(pattern, QRegularExpression.PatternOption.CaseInsensitiveOption))

    def createMimeDataFromSelection(self) -> QMimeData:
        copied, selection = QMimeData(), self.textCursor()
        copied.setText(self._document.typed_between(selection.selectionStart(), selection.selectionEnd()))
        return copied

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.translate(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())
            self._document.paint_decorations(Ink(painter, self._session.theme))
        super().paintEvent(event)
