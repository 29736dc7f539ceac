"""Terms of the glossary in the panels: dotted below, explained by a tooltip, and a link."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QTextLayout
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.text.document import rects_of
from pac_explorer.figures.theme import Look
from pac_explorer.files.glossary import Term, terms_in
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, plain_tip

Places = list[tuple[QRectF, Term]]
_DOTS = Look("faint", 1, 0, (1.0, 2.0))
_UNLIMITED = 100_000


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


class TermLinks(QObject):
    """Makes links of the terms in a widget. `places` says where each stands in it."""

    def __init__(self, session: Session, widget: QWidget, places: Callable[[], Places]) -> None:
        super().__init__(widget)
        self._session, self._widget, self._places = session, widget, places
        widget.setMouseTracking(True)

    def paint(self, painter: QPainter) -> None:
        ink = Ink(painter, self._session.theme)
        for place, _ in self._places():
            ink.line(place.left(), round(place.bottom()) - 0.5, place.right(), round(place.bottom()) - 0.5, _DOTS)

    def takes(self, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent | QHelpEvent):
            return False
        at = event.position() if isinstance(event, QMouseEvent) else event.pos().toPointF()
        term = next((term for place, term in self._places() if place.contains(at)), None)
        self._widget.setCursor(Qt.CursorShape.PointingHandCursor if term else Qt.CursorShape.ArrowCursor)
        if term and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), plain_tip(term.meaning), self._widget)
        elif term and event.type() == QEvent.Type.MouseButtonRelease:
            self._session.term_wanted.emit(term.name)
        return term is not None


class TermLabel(QLabel):
    """A label of plain text, in which the glossary's terms are links."""

    def __init__(
        self,
        session: Session,
        text: str = "",
        kind: str = "note",
        wrap: bool = False,
        centred: bool = False,
        apart_from: Term | None = None,
    ) -> None:
        """A `centred` label has one line, level with the field beside it."""
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, indent=0)
        self.setProperty("kind", kind)
        self.setAlignment(Qt.AlignmentFlag.AlignVCenter if centred else Qt.AlignmentFlag.AlignTop)
        self._centred, self._apart_from = centred, apart_from
        self._links = TermLinks(session, self, self._places)

    def _places(self) -> Places:
        text = self.text()
        places = Places()
        terms = [each for each in terms_in(text) if each[2] is not self._apart_from]
        if terms:
            layout = self._layout()
            for start, end, term in terms:
                rects = rects_of(layout, _utf16_length(text[:start]), _utf16_length(text[:end]))
                places += [(rect, term) for rect in rects]
        return places

    def _layout(self) -> QTextLayout:
        """The lines that the label paints, which it does not give out."""
        layout = QTextLayout(self.text(), self.font())
        top = (self.height() - self.fontMetrics().height()) / 2 if self._centred else 0.0
        layout.beginLayout()
        line = layout.createLine()
        while line.isValid():
            line.setLineWidth(self.width() - self.indent() if self.wordWrap() else _UNLIMITED)
            line.setPosition(QPointF(self.indent(), top))
            top += self.fontMetrics().lineSpacing()
            line = layout.createLine()
        layout.endLayout()
        return layout

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent | QHelpEvent) and self._links.takes(event):
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            self._links.paint(painter)


def explained(session: Session, field: QWidget) -> QWidget:
    """A field under its name."""
    return column(TermLabel(session, field.accessibleName()), field, gap=2)
