"""A lesson's text: Markdown with typeset formulas. It loads nothing, and links only to the glossary."""

import math
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QSizeF, Qt, QTimer, QUrl
from PySide6.QtGui import (
    QFont,
    QImage,
    QPainter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
    QTextOption,
    QWheelEvent,
)
from PySide6.QtWidgets import QTextBrowser

from pac_explorer.figures.latex import FormulaError, typeset
from pac_explorer.figures.markup import PLACE, read_into
from pac_explorer.files.glossary import Term, terms_in
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import plain_tip

_SECONDS_AT_ONCE = 0.03
_MOST_LINKED_PARAGRAPHS = 50
_EXTRA_PIXELS = QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value


class _SealedDocument(QTextDocument):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(Qt.GlobalColor.transparent)
        return blank


class MarkdownView(QTextBrowser):
    def __init__(self, session: Session, kind: str = "") -> None:
        super().__init__(openLinks=False)
        self.setProperty("kind", kind)
        self.anchorClicked.connect(lambda url: session.term_wanted.emit(url.path()) if url.scheme() == "term" else None)
        self._session, self._large = session, bool(kind)
        self._written: object = None
        self._document = _SealedDocument(self)
        self.setDocument(self._document)
        self._document.setDocumentMargin(3)
        self._document.setIndentWidth(session.theme.px(26))
        self._document.setUndoRedoEnabled(False)
        self._document.documentLayout().documentSizeChanged.connect(self._fit)
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # never inside a number
        self._room = self._widest = 0.0
        self._unset: deque[tuple[int, re.Match[str]]] = deque()  # the formulas still to be typeset, numbered
        self._at = 0  # where the last one went
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._typeset_some)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def write(self, text: str, room: int, bold: bool = False) -> None:
        """A formula wider than `room` is scaled down."""
        wanted = text, self._session.theme, self.devicePixelRatioF()
        rescaled, self._room = room != self._room and self._widest > min(room, self._room), room
        if self._written == wanted and not rescaled:
            return
        self._written, self._widest, text = wanted, 0, in_own_words(text)
        with self._changing():
            formulas = read_into(self._document, text)
            block, linked = self._document.begin(), set[Term]()
            while block.isValid():
                spaced = block.blockFormat()
                in_code = spaced.nonBreakableLines() and block.previous().blockFormat().nonBreakableLines()
                gap = 0 if in_code else 2 if block.textList() else 7
                spaced.setTopMargin(self._session.theme.px(gap) * bool(block.position()))
                spaced.setLineHeight(self._session.theme.px(3 * self._large), _EXTRA_PIXELS)
                QTextCursor(block).setBlockFormat(spaced)
                if block.blockNumber() < _MOST_LINKED_PARAGRAPHS:
                    self._link_terms(block, linked)
                block = block.next()
            if bold:
                everything, heavy = QTextCursor(self._document), QTextCharFormat()
                everything.select(QTextCursor.SelectionType.Document)
                heavy.setFontWeight(QFont.Weight.DemiBold)
                everything.mergeCharFormat(heavy)
        self._unset, self._at = deque(enumerate(formulas)), 0
        self.setAccessibleName(text)
        self._typeset_some()

    def _link_terms(self, block: QTextBlock, linked: set[Term]) -> None:
        """Not one in bold, which is being explained right here."""
        text, cursor = block.text(), QTextCursor(block)
        for start, end, term in terms_in(text):
            first, last = (
                block.position() + len(text[:at].encode("utf-16-le", "surrogatepass")) // 2 for at in (start, end)
            )
            cursor.setPosition(first)
            cursor.setPosition(last, QTextCursor.MoveMode.KeepAnchor)
            if term not in linked and cursor.charFormat().fontWeight() <= QFont.Weight.Normal:
                link = QTextCharFormat()
                link.setAnchor(True)
                link.setAnchorHref(f"term:{term.name}")
                link.setToolTip(plain_tip(term.meaning))
                link.setForeground(self._session.theme.colour("blue"))
                link.setFontUnderline(True)
                cursor.mergeCharFormat(link)
            linked.add(term)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """As one change, since Qt lays the text out again after each."""
        cursor = QTextCursor(self._document)
        cursor.beginEditBlock()
        try:
            yield
        finally:
            cursor.endEditBlock()
        self._fit()

    def _typeset_some(self) -> None:
        """A page of many formulas fills in while the window goes on."""
        start = time.perf_counter()
        with self._changing():
            while self._unset and time.perf_counter() < start + _SECONDS_AT_ONCE:
                number, match = self._unset.popleft()
                if not (cursor := self._document.find(PLACE, self._at)).isNull():
                    self._insert(cursor, match, number)
                    self._at = cursor.position()
        if self._unset:
            self._later.start()

    def _insert(self, cursor: QTextCursor, match: re.Match[str], number: int) -> None:
        theme, inline = self._session.theme, match[1] is None
        pixels = theme.px((15 if inline else 17) + 2 * self._large)
        try:
            formula = typeset(match[1] or match[2], pixels, theme.hex("ink"), inline)
        except FormulaError:
            cursor.insertText(match[0])
            return
        size, density = QSizeF(formula.width, formula.ascent + formula.descent), self.devicePixelRatioF()
        self._widest = max(self._widest, size.width())
        size *= min(1, self._room / size.width(), 2_000 / size.height())
        width, height = math.ceil(size.width()), math.ceil(size.height())
        image = QImage(round(width * density), round(height * density), QImage.Format.Format_ARGB32_Premultiplied)
        image.setDevicePixelRatio(density)
        image.fill(Qt.GlobalColor.transparent)
        with QPainter(image) as painter:
            painter.scale(size.width() / formula.width, size.width() / formula.width)
            formula.paint(painter, 0, formula.ascent)
        self._document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"formula:{number}"), image)
        picture = QTextImageFormat()
        picture.setName(f"formula:{number}")
        picture.setWidth(width)
        picture.setHeight(height)
        picture.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
        cursor.insertImage(picture)

    def _fit(self) -> None:
        self.setFixedHeight(math.ceil(self._document.size().height()))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
