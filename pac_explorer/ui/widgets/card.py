"""A card on screen: its text, the progress of its job, and its buttons."""

import math
import time
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QAccessible, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.prose import GAP, paint_prose, paragraph_height, places_of, spoken_text
from pac_explorer.files.glossary import Term, terms_in
from pac_explorer.jobs.work import Job
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import ActionRow
from pac_explorer.ui.widgets.basics import button, lay_out, named, row, set_shown, set_state
from pac_explorer.ui.widgets.terms import Places, TermLinks
from pac_explorer.views.cards import Card
from pac_explorer.views.text import MATHS, Paragraph

BLEED = 4  # for the band behind a lit line
_SECONDS_AT_ONCE = 0.01
_SENTENCES = ("headline", "strong", "body", "note", "hint", "good", "bad")


def _mentions(paragraph: Paragraph) -> list[tuple[str, Term]]:
    if paragraph.kind not in _SENTENCES:
        return []
    texts = [paragraph.text, paragraph.aside.text] if paragraph.aside else [paragraph.text]
    return [(text[start:end], term) for text in texts for start, end, term in terms_in(text)]


class _Row(NamedTuple):
    """A paragraph in its place."""

    paragraph: Paragraph
    top: float
    height: float


class Prose(QWidget):
    """Paragraphs in a panel, with the glossary's terms as links. It is as tall as they are."""

    def __init__(self, session: Session, gap: int = GAP) -> None:
        super().__init__()
        self._session, self._gap = session, gap
        self.paragraphs: Sequence[Paragraph] = ()
        self._rows: list[_Row] = []  # those laid out so far
        self._terms = Places()
        self._later = QTimer(self, singleShot=True, interval=1)
        self._later.timeout.connect(self._measure)
        self._links = TermLinks(session, self, self.term_places)
        session.restyled.connect(self._measure)
        session.restyled.connect(self.update)

    def term_places(self) -> Places:
        return self._terms

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent | QHelpEvent) and self._links.takes(event):
            return True
        return super().event(event)

    def text(self) -> str:
        return "\n".join(map(spoken_text, self.paragraphs))

    def write(self, paragraphs: Sequence[Paragraph]) -> None:
        if set_shown(self, paragraphs) and paragraphs != self.paragraphs:
            self.paragraphs = paragraphs
            # Formulas are put into words only while a screen reader listens, since it would slow every click.
            said = [each for each in paragraphs if each.kind not in MATHS or QAccessible.isActive()]
            self.setAccessibleName("\n".join(map(spoken_text, said)))
            self._measure()

    def _measure(self) -> None:
        """Formulas take a while to typeset, so a card of many fills in while the window goes on."""
        width = self.width() - 2 * BLEED
        theme = self._session.theme
        end = time.perf_counter() + _SECONDS_AT_ONCE
        rows: list[_Row] = []
        top = 1.0
        for index, paragraph in enumerate(self.paragraphs):
            if paragraph.kind in MATHS and index >= len(self._rows) and time.perf_counter() > end:
                self._later.start()
                break
            rows.append(_Row(paragraph, top, paragraph_height(paragraph, width, theme)))
            top += rows[-1].height + theme.px(self._gap)
        self._show(rows)

    def _show(self, rows: list[_Row]) -> None:
        """Only what has changed is painted again: of a proof, that is mostly a number or two."""
        for old, new in zip_longest(self._rows, rows):
            if old != new:
                for each in filter(None, (old, new)):
                    self.update(self._rect_of(each))
        self._rows, terms = rows, self._find_terms(rows)
        if terms != self._terms:
            self._terms = terms
            self.update()
        height = math.ceil(rows[-1].top + rows[-1].height) + 1 if rows else 2
        if height != self.minimumHeight():
            self.setFixedHeight(height)

    def _rect_of(self, placed: _Row) -> QRect:
        """With room for a band, and for a formula that reaches beyond its line."""
        spare = self._session.theme.px(BLEED)
        return QRectF(0, placed.top - spare, self.width(), placed.height + 2 * spare).toAlignedRect()

    def _find_terms(self, rows: list[_Row]) -> Places:
        """The first mention of each in the program's own sentences. Formulas hold the user's names."""
        width, theme = self.width() - 2 * BLEED, self._session.theme
        places, seen = Places(), set[str]()
        for paragraph, top, _ in rows:
            for phrase, term in _mentions(paragraph):
                if term.name not in seen:
                    rects = places_of(paragraph, width, theme, phrase)
                    places += [(rect.translated(BLEED, top), term) for rect in rects]
                seen.add(term.name)
        return places

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink, region = Ink(painter, self._session.theme), event.region()
            for each in self._rows:
                if region.intersects(self._rect_of(each)):
                    paint_prose(ink, BLEED, each.top, self.width() - 2 * BLEED, [each.paragraph])
            self._links.paint(painter)


class CardView(QFrame):
    """Shows a `Card`: its paragraphs, the progress of its job, and its actions as buttons."""

    def __init__(self, session: Session, title: QWidget | None = None, framed: bool = True) -> None:
        super().__init__()
        self.setObjectName("card" if framed else "")
        self._session = session
        self._job: Job[Any] | None = None
        self.prose = Prose(session)
        self._above = ActionRow(session)
        self._actions = ActionRow(session)
        self._bar = named(QProgressBar(textVisible=False), "Progress")
        self._switch = button("Cancel", "Stop this job, or start it again", self._toggle)
        self._progress = row(self._bar, self._switch)
        self._progress.setContentsMargins(BLEED, 0, BLEED, 0)
        parts = ([title] if title is not None else []) + [self._above, self.prose, self._progress, self._actions]
        lay_out(self, *parts, gap=5, margins=(8, 6, 8, 6) if framed else (0,))
        self.layout().setAlignment(Qt.AlignmentFlag.AlignTop)  # type: ignore[union-attr]

    def display(self, card: Card | None) -> None:
        if not set_shown(self, card) or card is None:
            return
        set_state(self, "alarming", card.alarming)
        set_state(self, "bare", not card.paragraphs)
        self.prose.write(card.paragraphs)
        self._above.display(card.actions if card.actions_first else ())
        self._actions.display(() if card.actions_first else card.actions)
        self._job = job = card.job
        if set_shown(self._progress, job and (job.running or job.cancelled)) and job:
            self._switch.setText("Run again" if job.cancelled else "Cancel")
            self._switch.setAccessibleName(self._switch.text())
            progress = job.progress if card.progress is None else card.progress
            self._bar.setMaximum(0 if progress is None and job.running else 1_000)
            self._bar.setValue(round(1_000 * min(progress or 0, 1)))

    def _toggle(self) -> None:
        if self._job is None:
            return
        if self._job.running:
            self._session.jobs.cancel(self._job)
        else:
            self._session.jobs.restart(self._job)
