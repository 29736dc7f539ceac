"""A lesson's text in the window."""

import math

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextBlock, QTextCursor, QWheelEvent

from pac_explorer.figures.ink import BODY
from pac_explorer.figures.prose import spoken_text
from pac_explorer.figures.text.document import words_in
from pac_explorer.figures.text.style import SET_OFF, link_format
from pac_explorer.files.glossary import Term, terms_in
from pac_explorer.markup.parsing import parse
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import plain_tip
from pac_explorer.ui.widgets.text_view import TextView
from pac_explorer.views.text import Paragraph

_SIZES = {"reading": 15, "question": 14}
_MOST_LINKED_PARAGRAPHS = 50


class MarkdownView(TextView):
    """A teacher's Markdown, as tall as it needs to be. Its only links are the glossary's terms."""

    def __init__(self, session: Session, kind: str = "") -> None:
        super().__init__(session, _SIZES.get(kind, BODY))
        self._text, self._given_room = "", 0
        self.anchorClicked.connect(self._look_up)
        self._document.documentLayout().documentSizeChanged.connect(self._fit)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().rangeChanged.connect(self._fit)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _look_up(self, link: QUrl) -> None:
        if link.scheme() == "term":
            self._session.term_wanted.emit(link.path())

    def write(self, text: str, room: int, bold: bool = False) -> None:
        """A formula or a table that is wider than `room` is scaled down."""
        self._given_room = room
        text = in_own_words(text)
        self.show_blocks(parse(text), bold)
        if text != self._text:
            self._text = text
            self.setAccessibleName(spoken_text(Paragraph(text, "markdown")))
        self._fit()

    def room(self) -> float:
        return self._given_room

    def embellish(self) -> None:
        linked = set[Term]()
        for number in range(min(self._document.blockCount(), _MOST_LINKED_PARAGRAPHS)):
            self._link_terms(self._document.findBlockByNumber(number), linked)

    def _link_terms(self, block: QTextBlock, linked: set[Term]) -> None:
        """Links each term's first mention, unless it is in code, or in bold and so being explained right here."""
        text, positions = words_in(block)
        cursor = QTextCursor(block)
        for start, end, term in terms_in(text):
            cursor.setPosition(block.position() + positions[start])
            cursor.setPosition(block.position() + positions[end], QTextCursor.MoveMode.KeepAnchor)
            if term not in linked and not cursor.charFormat().boolProperty(SET_OFF):
                link = link_format(f"term:{term.name}", self._session.theme)
                link.setToolTip(plain_tip(term.meaning))
                cursor.mergeCharFormat(link)
            linked.add(term)

    def _fit(self) -> None:
        bar = self.horizontalScrollBar()  # for a wide table
        below = bar.sizeHint().height() if bar.maximum() else 0
        self.setFixedHeight(math.ceil(self._document.size().height()) + below)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if abs(event.angleDelta().x()) > abs(event.angleDelta().y()):
            super().wheelEvent(event)
        else:
            event.ignore()  # the column around it scrolls
