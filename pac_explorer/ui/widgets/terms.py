"""Terms of the glossary in the panels: dotted below, explained by a tooltip, and a link."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QToolTip, QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.theme import Look
from pac_explorer.files.glossary import Term, terms_in
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, plain_tip

Places = list[tuple[QRectF, Term]]
_DOTS = Look("faint", 1, 0, (1.0, 2.0))


class TermLinks(QObject):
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
    def __init__(self, session: Session, text: str = "", kind: str = "note", wrap: bool = False) -> None:
        super().__init__(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap, indent=0)
        self.setProperty("kind", kind)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._links = TermLinks(session, self, self._places)

    def _places(self) -> Places:
        """Line by line, broken where Qt breaks them."""
        metrics, places, lines = self.fontMetrics(), Places(), [""]
        for word in self.text().split(" "):
            if (
                self.wordWrap()
                and lines[-1]
                and metrics.horizontalAdvance(lines[-1] + word) > self.width() - self.indent()
            ):
                lines.append("")
            lines[-1] += f"{word} "
        for number, line in enumerate(lines):
            for start, end, term in terms_in(line):
                left, width = metrics.horizontalAdvance(line[:start]), metrics.horizontalAdvance(line[start:end])
                places.append((QRectF(self.indent() + left, number * metrics.height(), width, metrics.height()), term))
        return places

    def event(self, event: QEvent) -> bool:
        return (isinstance(event, QMouseEvent | QHelpEvent) and self._links.takes(event)) or super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            self._links.paint(painter)


def explained(session: Session, field: QWidget) -> QWidget:
    """A field under its name."""
    return column(TermLabel(session, field.accessibleName()), field, gap=2)
