"""The list of topics, each with how far the student has got, and the ways to review."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.theme import Look
from pac_explorer.files.chapters import formula_sheet
from pac_explorer.lessons.practice.practising import Practising, Screen
from pac_explorer.lessons.practice.record import KINDS_TO_PASS
from pac_explorer.lessons.problems.exercise import LEVELS, TOPICS
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import EntryButton, label, lay_out, plain_tip, scrolling, set_state

_STEP, _DOT = 15, 11
_ABOUT_DOTS = (
    f"Each dot is a level. It is full once you have solved {KINDS_TO_PASS} kinds of problem there without the solution."
)


class _Dots(QWidget):
    """One for each level, filled from the left by the share of it that is done."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._shares: list[float] = []
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        session.restyled.connect(self.updateGeometry)

    def display(self, shares: list[float]) -> None:
        if shares != self._shares:
            self._shares = shares
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._session.theme.px(_STEP * len(LEVELS)), self._session.theme.px(_STEP))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink = Ink(painter, self._session.theme)
            step, size = ink.theme.px(_STEP), ink.theme.px(_DOT)
            for place, share in enumerate(self._shares):
                dot = QRectF(place * step + (step - size) / 2, (step - size) / 2, size, size)
                ink.box(dot, Look("green" if share else "faint", 1), size / 2)
                painter.setClipRect(QRectF(dot.left(), dot.top(), share * size, size))
                ink.box(dot, Look("green", 0, 1), size / 2)
                painter.setClipping(False)


class _Row(EntryButton):
    def __init__(self, name: str, clicked: Callable[[], object], end: QWidget | None = None) -> None:
        super().__init__(name, clicked)
        self.setProperty("kind", "topic")
        self._name = label(name, "", wrap=True)
        lay_out(self, self._name, *filter(None, [end]), across=True, margins=(9, 7, 9, 7))
        self.layout().setStretch(0, 1)  # type: ignore[union-attr]

    def display(self, is_open: bool) -> None:
        set_state(self, "open", is_open)
        set_state(self._name, "kind", "strong" if is_open else "")


class TopicList(QWidget):
    """The sidebar of Practice."""

    def __init__(self, session: Session, practising: Practising) -> None:
        super().__init__()
        self.setObjectName("topics")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._practising = practising
        self._dots = {topic: _Dots(session) for topic in TOPICS}
        self._topics = {
            topic: _Row(name, partial(practising.choose_topic, topic), self._dots[topic])
            for topic, name in TOPICS.items()
        }
        for each in self._topics.values():
            each.setToolTip(plain_tip(_ABOUT_DOTS))
        self._count = label(kind="")
        self._mistakes = _Row("My mistakes", partial(practising.show, Screen.MISTAKES), self._count)
        self._exam = _Row("Mock exam", partial(practising.show, Screen.EXAM))
        formulas = _Row("Formula sheet", lambda: session.course_page_wanted.emit(formula_sheet(), 0))
        sheet = _Row("Problem sheet…", session.actions["problem-sheet"].trigger)
        headings = [label(text, "section") for text in ("Topics", "Review")]
        for heading in headings:
            heading.setContentsMargins(3, 6, 0, 4)
        rows = headings[0], *self._topics.values(), headings[1], self._mistakes, self._exam, formulas, sheet
        content = lay_out(QWidget(), *rows, None, gap=0, margins=(12, 8, 12, 8))
        content.setObjectName("side")
        lay_out(self, scrolling(content), margins=(0, 0, 1, 0))

    def display(self) -> None:
        practising, record = self._practising, self._practising.record
        open_topic = practising.attempt.ticket.kind.topic if practising.screen is Screen.PROBLEM else ""
        for topic, each in self._topics.items():
            shares = [record.share_done(topic, level) for level in LEVELS]
            self._dots[topic].display(shares)
            each.setAccessibleDescription(f"{shares.count(1)} of {len(LEVELS)} levels are done.")
            each.display(topic == open_topic)
        self._count.setText(str(len(record.mistakes) or ""))
        self._mistakes.display(practising.screen is Screen.MISTAKES)
        self._exam.display(practising.screen in (Screen.EXAM, Screen.EXAM_PROBLEM))
