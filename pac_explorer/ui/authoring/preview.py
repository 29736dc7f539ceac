"""The page that is being written: as a live slide, as a reader has it, or with every control of its scene."""

from functools import partial

from PySide6.QtWidgets import QAbstractButton, QFrame, QSizePolicy

from pac_explorer.files.markdown.reading import has_faulty_scene
from pac_explorer.lessons.lecture import slide_for
from pac_explorer.ui.course.page import PageColumn
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.session import Session
from pac_explorer.ui.stage.view import StageView
from pac_explorer.ui.widgets.basics import (
    button,
    column,
    label,
    lay_out,
    named,
    row,
    segmented,
    set_shown,
)
from pac_explorer.views.run import Run

_MARGIN = 14
_ABOUT_THE_SCENE = "Arrange the scene here, and its block in the text is rewritten."


def preview_switch(session: Session) -> QFrame:
    switch = segmented(*(session.actions[f"preview-{name}"] for name in ("slides", "reading", "scene")))
    for each in switch.findChildren(QAbstractButton):
        each.setMinimumWidth(session.theme.px(72))
    return switch


class SceneBar(QFrame):
    """Above the window's own controls, while they arrange the scene of a page."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("top-bar")
        self._about = label()
        self._about.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        shown = button(
            "Controls for the reader…", "Choose which of them the page shows.", session.actions["controls"].trigger
        )
        lay_out(
            self, preview_switch(session), self._about, shown, across=True, gap=12, margins=(_MARGIN, 5, _MARGIN, 6)
        )
        self.layout().setStretch(1, 1)  # type: ignore[union-attr]

    def display(self, number: int, title: str) -> None:
        self._about.setText(f"Page {number}, “{title[:40]}”. {_ABOUT_THE_SCENE}")


class Preview(QFrame):
    """The slide is the one that the room would see, with its picture live."""

    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__()
        self.setObjectName("side")
        self._session, self._document = session, session.document
        self.slide = StageView(session, partial(slide_for, session.document))
        self._frame = lay_out(QFrame(), self.slide, margins=(3,))
        self._frame.setObjectName("card")
        self._back = named(button("‹", "", partial(self._step, -1)), "The step before")
        self._on = named(button("›", "", partial(self._step, 1)), "The next step")
        self._place, self._about = label(kind=""), label(kind="", wrap=True)
        self._about.setProperty("kind", "note")
        self._slides = column(self._frame, row(self._back, self._place, self._on, None), self._about, None, gap=10)
        self._page = PageColumn(session, files.keeper)
        self._reading = lay_out(QFrame(), self._page, margins=(3,))
        self._reading.setObjectName("card")
        lay_out(
            self,
            row(preview_switch(session), None),
            self._slides,
            self._reading,
            gap=10,
            margins=(_MARGIN, 10, _MARGIN, _MARGIN),
        )
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    def _step(self, by: int) -> None:
        self._session.commanded.emit()
        self._document.script((self._document.beat or 0) + by)

    def display(self, run: Run, width: int) -> None:
        document, mode = self._document, self._session.workspace.preview
        assert document.lesson and document.page
        inner = width - 2 * _MARGIN - 6
        if set_shown(self._reading, mode == "reading"):
            self._page.display(run, document.lesson, document.page, inner)
        if not set_shown(self._slides, mode == "slides") or document.beat is None:
            return
        self.slide.setFixedSize(inner, round(inner * 9 / 16))
        self.slide.display(run)
        count = len(document.beats)
        self._place.setText(f"Step {document.beat + 1} of {count}")
        self._back.setEnabled(document.beat > 0)
        self._on.setEnabled(document.beat + 1 < count)
        self._about.setText(self._advice())

    def _advice(self) -> str:
        document = self._document
        assert document.page and document.beat is not None
        if has_faulty_scene(document.page):
            return "This page's scene has a mistake. Mend it in the text, and the picture comes back."
        if document.page.has_generated_scene:
            return "This problem brings its own text and scene. Each student gets another, unless it has a seed."
        if not document.page.has_scene:
            return "This page is text only. To give it a live picture, insert a scene, or arrange one under Scene."
        if document.beats[document.beat].scene:
            return "This slide has a scene of its own, which is changed in the text."
        if not self.slide.slide.own_picture:
            return "Choose Scene to change the picture, the learner or the goal."
        return (
            "Drag the points or the target in the preview, and the scene block is rewritten. Scene has every control."
        )
