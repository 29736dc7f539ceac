"""What the teacher sees on the laptop while the room sees the stage."""

import time

from PySide6.QtCore import QTime, QTimer
from PySide6.QtGui import QHideEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel

from pac_explorer.figures.deck import SIZE, slide_image
from pac_explorer.figures.prose import spoken_text
from pac_explorer.lessons.reading import filler_for, notes_of
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import action_button, label, lay_out, named, row, set_shown
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.run import Run
from pac_explorer.views.slide import Slide


class NotesPanel(QFrame):
    """What the teacher sees while the room sees the stage: the time, the page's notes, and the next beat."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session = session
        self.began = time.monotonic()
        self._clock = label(kind="strong")
        self._place = label()
        self._notes = MarkdownView(session)
        self._clock.setObjectName("clock")
        self._notes.setObjectName("notes")
        self._next_title, self._next = label("Next"), named(QLabel(), "The next slide")
        self._next.setMinimumWidth(1)
        buttons = [
            action_button(session.actions[name])
            for name in ("previous-beat", "next-beat", "overview", "blank", "swap", "reset-page")
        ]
        lay_out(
            self,
            row(self._clock, None, self._place),
            Flow(*buttons, gap=3),
            self._notes,
            self._next_title,
            self._next,
            margins=(8,),
        )
        self._ticks = QTimer(self, interval=1_000)
        self._ticks.timeout.connect(self._tell_time)
        session.displays.append(self._display)

    def showEvent(self, event: QShowEvent) -> None:
        self._tell_time()
        self._ticks.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticks.stop()

    def _tell_time(self) -> None:
        minutes, seconds = divmod(int(time.monotonic() - self.began), 60)
        self._clock.setText(f"{QTime.currentTime().toString('HH:mm')}  ·  {minutes}:{seconds:02d} gone")

    def _display(self, run: Run) -> None:
        if not self.isVisibleTo(self.window()):
            return
        document, page = self._session.document, self._session.document.page
        self._place.setText(f"Page {document.index + 1}/{len(document.pages)}" if page else "")
        # The teacher sees the numbers that the question still keeps from the room.
        text = filler_for(page, page.scene, run.work, run.symbols).blocks(notes_of(page)) if page else ()
        if set_shown(self._notes, text):
            self._notes.write(text, self.width() - 30)

    def show_next(self, slide: Slide | None) -> None:
        self._next_title.setText("Next" if slide else "That was the last slide.")
        if set_shown(self._next, slide) and slide:
            density = self.devicePixelRatioF()
            image = slide_image(slide, self._session.theme.name, scale=density * (self.width() - 18) / SIZE[0])
            image.setDevicePixelRatio(density)
            self._next.setPixmap(QPixmap.fromImage(image))
            self._next.setAccessibleDescription(
                " ".join(spoken_text(each) for card in slide.slide_texts[0] for each in card.paragraphs)
            )
