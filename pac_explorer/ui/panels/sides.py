"""The columns on both sides of the picture. What they hold, and how wide they are, follows what the window is doing."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.panels.draws import DrawsPanel
from pac_explorer.ui.panels.learner import LearnerPanel
from pac_explorer.ui.panels.online import OnlinePanel
from pac_explorer.ui.panels.results import ResultsPanel
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import W, action_button, column, lay_out, row, scrolling, set_shown
from pac_explorer.views.run import Run

if TYPE_CHECKING:
    from pac_explorer.ui.authoring.editor import LessonEditor
    from pac_explorer.ui.course.page import PageColumn
    from pac_explorer.ui.homework.marking import MarkingPanel


class _Mode(NamedTuple):
    """What the window is doing, as far as its sides depend on that."""

    in_lesson: bool  # and not presenting
    editing: bool
    marking: bool
    reading: bool  # the page's own column is on show


def _grey(widget: QWidget) -> QWidget:
    widget.setObjectName("side")
    widget.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
    return widget


class Sides:
    """The columns on both sides of the picture, whose contents and widths follow what the window is doing.

    In a lesson the page has the left side, and the controls go below the results on the right.
    """

    def __init__(self, session: Session, files: FileCommands, notes: QWidget, results: ResultsPanel) -> None:
        self._session, self._files, self._document = session, files, session.document
        self._controls = lay_out(
            QWidget(), LearnerPanel(session), OnlinePanel(session), DrawsPanel(session), margins=(10, 0, 10, 8)
        )
        self._homes = [
            _grey(lay_out(QWidget(), first, None, gap=0, margins=(0, top, 0, 0)))
            for first, top in ((notes, 6), (results, 0))
        ]
        self._place: tuple[int, int] | None = None  # of the controls: in which column, and where in it
        self._activity = False, False, False  # a lesson, its editor, marking
        self.settings = scrolling(self._homes[0], "left")
        self.results = scrolling(self._homes[1], "right")
        self._unlock = lay_out(
            QWidget(), action_button(session.actions["unlock"]), None, across=True, margins=(10, 6, 10, 10)
        )
        self.left = row(self.settings, gap=0)
        self.right = _grey(column(self.results, self._unlock, gap=0))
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

    def display(self, run: Run, width: int) -> int:
        """Returns the width that is left for the middle."""
        session, document = self._session, self._document
        lesson, page = document.lesson, document.page
        in_lesson = lesson is not None and not session.presenting
        editing = in_lesson and document.editing
        marking = in_lesson and document.reviewing
        editor_needs_room = editing and width < session.theme.px(1_000)
        mode = _Mode(in_lesson, editing, marking, reading=in_lesson and not marking and not editor_needs_room)
        activity = (lesson is not None, editing, marking)
        if activity != self._activity:
            self._activity = activity
            session.side_wanted |= any(activity)  # or it would open unseen
        self._make_parts(mode)
        has_long_text = bool(run.panel or run.view.chart)
        self._place_controls(mode, has_long_text)
        left = self._size_left(mode, width)
        set_shown(self.left, session.side_wanted)
        set_shown(self._unlock, in_lesson and not document.is_sealed)
        right = int(self._right_width(mode, width, has_long_text))
        self.right.setFixedWidth(right)
        if self._page and mode.reading and lesson and page:
            self._page.display(run, lesson, page.holding(document.history.scenes) if editing else page)
        if self._editor and editing and lesson:
            self._editor.display(lesson)
        return width - right - (left if session.side_wanted else 0)

    def _make_parts(self, mode: _Mode) -> None:
        if mode.reading and self._page is None:
            from pac_explorer.ui.course.page import PageColumn

            self._page = PageColumn(self._session, self._files.keeper)
            self.left.layout().addWidget(self._page)  # type: ignore[union-attr]
        if mode.editing and self._editor is None:
            from pac_explorer.ui.authoring.editor import LessonEditor

            self._editor = self._added(LessonEditor(self._session))

    def _place_controls(self, mode: _Mode, has_long_text: bool) -> None:
        side = 1 if mode.in_lesson else 0
        # Beside a long proof the controls come first, so that they stay in sight.
        position = 0 if mode.in_lesson and has_long_text else 1
        if (side, position) != self._place:
            self._place = side, position
            self._homes[side].layout().insertWidget(position, self._controls)  # type: ignore[union-attr]

    def _size_left(self, mode: _Mode, width: int) -> int:
        """Shows the parts that belong on the left, and returns their width together."""
        settings = page = editor = marking = 0.0
        px = self._session.theme.px
        if self._session.presenting:
            settings = min(px(310), 0.27 * width)
        elif not mode.in_lesson:
            settings = min(px(228), 0.235 * width)
        if mode.reading:
            page = min(px(340), 0.21 * width) if mode.editing else min(px(440), 0.33 * width)
        if mode.editing:
            editor = min(px(360), (0.265 if mode.reading else 0.42) * width)
        if mode.marking:
            marking = min(px(560), 0.42 * width)
        widths = [(self.settings, settings), (self._page, page), (self._editor, editor), (self._marking, marking)]
        for part, wide in widths:
            if part and set_shown(part, wide):
                part.setFixedWidth(int(wide))
        total = sum(int(wide) for _, wide in widths)
        self.left.setFixedWidth(total)
        return total

    def _right_width(self, mode: _Mode, width: int, has_long_text: bool) -> float:
        px = self._session.theme.px
        if not mode.in_lesson:
            return min(px(332), 0.27 * width)
        if mode.editing:
            return min(px(300), 0.19 * width)
        if has_long_text and not mode.marking:
            return min(px(332), 0.24 * width)
        return min(px(300), 0.225 * width)
