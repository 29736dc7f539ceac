"""The columns on both sides of the picture. What they hold, and how wide they are, follows what the window is doing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.panels.draws import DrawsPanel
from pac_explorer.ui.panels.learner import LearnerPanel
from pac_explorer.ui.panels.online import OnlinePanel
from pac_explorer.ui.panels.results import ResultsPanel
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import W, action_button, column, lay_out, row, scrolling, set_shown
from pac_explorer.views.run import Situation

if TYPE_CHECKING:
    from pac_explorer.ui.authoring.editor import LessonEditor
    from pac_explorer.ui.course.page import PageColumn
    from pac_explorer.ui.homework.marking import MarkingPanel


def _grey(widget: QWidget) -> QWidget:
    widget.setObjectName("side")
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    return widget


class Sides:
    """In a lesson the page has the left side, and the controls go below the results on the right."""

    def __init__(self, session: Session, files: FileCommands, notes: QWidget, results: ResultsPanel) -> None:
        self._session, self._files, self._document = session, files, session.document
        self._controls = lay_out(
            QWidget(), LearnerPanel(session), OnlinePanel(session), DrawsPanel(session), margins=(10, 0, 10, 8)
        )
        self._homes = [
            _grey(lay_out(QWidget(), first, None, gap=0, margins=(0, top, 0, 0)))
            for first, top in ((notes, 6), (results, 0))
        ]
        self._place: tuple[bool, int] | None = None  # of the controls: in which column, and where in it
        self._task = False, False, False  # a lesson, its editor, marking
        self.settings, self.results = scrolling(self._homes[0], "left"), scrolling(self._homes[1], "right")
        self._unlock = lay_out(
            QWidget(), action_button(session.actions["unlock"]), None, across=True, margins=(10, 6, 10, 10)
        )
        self.left, self.right = row(self.settings, gap=0), _grey(column(self.results, self._unlock, gap=0))
        # Each is made when it is first wanted, so that a start does not wait for it.
        self._page: PageColumn | None = None
        self._editor: LessonEditor | None = None
        self._marking: MarkingPanel | None = None

    @property
    def marking(self) -> MarkingPanel:
        from pac_explorer.ui.homework.marking import MarkingPanel

        self._marking = self._marking or self._added(MarkingPanel(self._session, self._files))
        return self._marking

    def _added(self, part: W) -> W:
        self.left.layout().insertWidget(0, part)  # type: ignore[union-attr]
        part.hide()
        return part

    def keys_to_page(self) -> None:
        if self._page and self._page.isVisible():
            self._page.take_keys()

    def display(self, now: Situation, width: int) -> int:
        """Returns the width that is left for the middle."""
        session, document, px = self._session, self._document, self._session.theme.px
        lesson, page = document.lesson, document.page
        in_lesson = lesson is not None and not session.presenting
        editing, marking = in_lesson and document.editing, in_lesson and document.reviewing
        if (task := (lesson is not None, editing, marking)) != self._task:
            self._task = task
            session.side_wanted |= any(task)  # or it would open unseen
        reading = in_lesson and not marking and not (editing and width < px(1_000))
        if reading and self._page is None:
            from pac_explorer.ui.course.page import PageColumn

            self._page = PageColumn(session, self._files.keeper)
            self.left.layout().addWidget(self._page)  # type: ignore[union-attr]
        if editing and self._editor is None:
            from pac_explorer.ui.authoring.editor import LessonEditor

            self._editor = self._added(LessonEditor(session))
        # Beside a long proof the controls come first, so that they stay in sight.
        place = in_lesson, int(not (in_lesson and (now.panel or now.view.chart)))
        if place != self._place:
            self._place = place
            self._homes[place[0]].layout().insertWidget(place[1], self._controls)  # type: ignore[union-attr]
        widths = {
            self.settings: 0
            if in_lesson
            else min(px(310), 0.27 * width)
            if session.presenting
            else min(px(228), 0.235 * width),
            self._page: reading * (min(px(340), 0.21 * width) if editing else min(px(440), 0.33 * width)),
            self._editor: editing * min(px(360), (0.265 if reading else 0.42) * width),
            self._marking: marking * min(px(560), 0.42 * width),
        }
        for part, wide in widths.items():
            if part and set_shown(part, wide):
                part.setFixedWidth(int(wide))
        self.left.setFixedWidth(left := sum(map(int, widths.values())))
        set_shown(self.left, session.side_wanted)
        set_shown(self._unlock, in_lesson and not document.is_sealed)
        wordy = not in_lesson or (not editing and not marking and (now.panel or now.view.chart))
        right = int(
            min(px(332), (0.24 if in_lesson else 0.27) * width)
            if wordy
            else min(px(300), (0.19 if editing else 0.225) * width)
        )
        self.right.setFixedWidth(right)
        if self._page and reading and lesson and page:
            self._page.display(now, lesson, page.holding(document.history.scenes) if editing else page)
        if self._editor and editing and lesson:
            self._editor.display(lesson)
        return width - right - session.side_wanted * left
