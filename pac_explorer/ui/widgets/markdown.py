"""A lesson's text in the window."""

import math
from collections.abc import Iterable

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextBlock, QTextCursor, QWheelEvent

from pac_explorer.figures.ink import BODY
from pac_explorer.figures.text.document import words_in
from pac_explorer.figures.text.style import SET_OFF, link_format
from pac_explorer.files.glossary import Term, terms_in
from pac_explorer.markup.blocks import Blocks, Inline
from pac_explorer.markup.rewriting import TextRewriter
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import plain_tip
from pac_explorer.ui.widgets.text_view import TextView
from pac_explorer.views.text import Paragraph

_SIZES = {"reading": 15, "question": 14}
_MOST_LINKED_PARAGRAPHS, _MOST_SPOKEN = 50, 100


class _KeyNames(TextRewriter):
    """Calls the keys what this system calls them."""

    def inline(self, inline: Inline) -> Iterable[Inline]:
        return [in_own_words(inline)] if isinstance(inline, str) else super().inline(inline)


class MarkdownView(TextView):
    """A lesson's text, as tall as it needs to be. It links to terms, theorems, pages and what a proof's step lights."""

    def __init__(self, session: Session, kind: str = "") -> None:
        super().__init__(session, _SIZES.get(kind, BODY), links=True)
        self._blocks: Blocks = ()
        self._given_room = 0
        self.anchorClicked.connect(self._look_up)
        self._document.documentLayout().documentSizeChanged.connect(self._fit)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().rangeChanged.connect(self._fit)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def _look_up(self, link: QUrl) -> None:
        session, name = self._session, link.path()
        if link.scheme() == "term":
            session.term_wanted.emit(name)
        elif link.scheme() == "label":
            session.label_wanted.emit(name)
        elif link.scheme() == "light":
            lights = tuple(name.split())
            session.show(lights=() if session.scene.view.lights == lights else lights)

    def write(self, blocks: Blocks, room: int, bold: bool = False) -> None:
        """A formula or a table that is wider than `room` is scaled down."""
        self._given_room = room
        blocks = _KeyNames().blocks(blocks)
        self.show_blocks(blocks, bold)
        if blocks != self._blocks:
            self._blocks = blocks
            self.setAccessibleName(Paragraph.of(blocks[:_MOST_SPOKEN]).text)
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
        for start, end, term in terms_in(text, self._session.own_terms):
            cursor.setPosition(block.position() + positions[start])
            cursor.setPosition(block.position() + positions[end], QTextCursor.MoveMode.KeepAnchor)
            if term not in linked and not (cursor.charFormat().boolProperty(SET_OFF) or cursor.charFormat().isAnchor()):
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
