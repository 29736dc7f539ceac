"""A glossary entry in a small box beside the term that was clicked."""

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QFrame, QWidget

from pac_explorer.files.glossary import Term
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, lay_out, row
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.terms import TermLabel
from pac_explorer.views.text import Paragraph

_WIDTH, _LEAST_WIDTH, _GAP = 320, 170, 6


class Popover(QFrame):
    """It closes at the next click elsewhere, or with Esc. The terms in its own text lead to their entries."""

    def __init__(self, window: QWidget, session: Session, term: Term, near: QPoint, picture: QWidget) -> None:
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("popover")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAccessibleName(f"{term.name}. {term.meaning}")
        px = session.theme.px
        room = _room_beside(window, picture, near, px(_LEAST_WIDTH))
        width = min(px(_WIDTH), room.width())
        parts = [label(term.name, "strong", wrap=True), _meaning(session, term, width - 26)]
        if not term.blocks:
            more = button("Show in the glossary", "See its formal statement, and its page in the course", self.close)
            more.clicked.connect(lambda: session.entry_wanted.emit(term.name))
            parts.append(row(more, None))
        lay_out(self, *parts, margins=(12, 10, 12, 10))
        self.ensurePolished()
        height = self.heightForWidth(width)
        x = max(room.left(), min(near.x() - width // 2, room.right() + 1 - width))
        y = near.y() + px(14)
        if y + height > room.bottom():
            y = max(room.top(), near.y() - px(14) - height)
        self.setGeometry(x, y, width, height)
        self.show()


def _meaning(session: Session, term: Term, width: int) -> QWidget:
    if not term.blocks:
        return TermLabel(session, term.meaning, "", wrap=True, apart_from=term)
    from pac_explorer.views.live.filling import filled  # the first screen has no lesson

    prose = Prose(session)
    prose.setFixedWidth(width)
    prose.write([Paragraph.of(filled(term.blocks, session.run), "markdown")])
    return prose


def _on_screen(widget: QWidget) -> QRect:
    return QRect(widget.mapToGlobal(QPoint(0, 0)), widget.size())


def _room_beside(window: QWidget, picture: QWidget, near: QPoint, least_width: int) -> QRect:
    """The nearer of the window's strips to the left and to the right of the picture, if one is wide enough."""
    whole = _on_screen(window).adjusted(_GAP, _GAP, -_GAP, -_GAP)
    if not picture.isVisible():
        return whole
    left, right = QRect(whole), QRect(whole)
    left.setRight(_on_screen(picture).left() - 1)
    right.setLeft(_on_screen(picture).right() + 1)
    strips = [strip for strip in (left, right) if strip.width() >= least_width]
    return min(strips, key=lambda strip: max(strip.left() - near.x(), near.x() - strip.right()), default=whole)
