"""The picture with all that stands around it. What the columns hold, and how wide they are, follows what is open."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from pac_explorer.lessons.document import Place
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.panels.analysis import AnalysisPane
from pac_explorer.ui.panels.centre import Centre
from pac_explorer.ui.panels.results import Remarks
from pac_explorer.ui.panels.sidebar import Sidebar
from pac_explorer.ui.panels.transport import Player
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import W, lay_out, row, set_shown, set_state
from pac_explorer.views.analyses.pages import open_page
from pac_explorer.views.focus import focus_of
from pac_explorer.views.run import Run

if TYPE_CHECKING:
    from pac_explorer.ui.course.page import PageColumn
    from pac_explorer.ui.homework.marking import MarkingPanel
    from pac_explorer.ui.practice.panel import PracticePanel

# Below the first width of the window, or the second beside the left column, the analysis pane becomes a tab.
_LEAST_WINDOW, _LEAST_ROOM = 1_000, 640
_WIDEST_TEXT = 760
_ABOVE_THE_COLUMNS = 70  # the menus and the top bar


class _Mode(NamedTuple):
    """What the window is doing, as far as its columns depend on that."""

    in_lesson: bool  # and neither presenting nor arranging a page's scene
    marking: bool
    reading: bool  # the page's own column is on show
    text_only: bool  # and nothing beside it


class _Column(QFrame):
    """A main part, with others docked below it that are only as tall as they need to be."""

    def __init__(self, name: str, main: QWidget) -> None:
        super().__init__()
        self.setObjectName(name)
        self._main, self._fills = main, False
        self._docked: list[QWidget] = []
        self._box = QBoxLayout(QBoxLayout.Direction.TopToBottom, self)
        self._box.setSpacing(0)
        self._box.setContentsMargins(1, 0, 0, 0)  # for its border
        self._box.addWidget(main)
        self._box.addStretch(1)

    def hold(self, docked: list[QWidget], main_fills: bool) -> None:
        if docked != self._docked:
            self._docked = docked
            for place, part in enumerate(docked, 1):
                self._box.insertWidget(place, part)
        if main_fills != self._fills:
            self._fills = main_fills
            self._box.setStretch(0, 1_000 * main_fills)
            self._keep_room()

    def _keep_room(self) -> None:
        self._main.setMinimumHeight(round(0.55 * self.height()) if self._fills else 0)

    def resizeEvent(self, event: object) -> None:
        self._keep_room()


class Workbench(QWidget):
    """The sidebar, the picture and the analysis pane. In a lesson the page has the left, and the sidebar moves."""

    def __init__(self, session: Session, files: FileCommands, player: Player, presenters_notes: QWidget) -> None:
        super().__init__()
        self._session, self._files, self._document = session, files, session.document
        self._sidebar = Sidebar(session, presenters_notes)
        self._lesson_parts = row(gap=0)
        self._left = _Column("left", self._lesson_parts)
        self.centre = Centre(session, player)
        self.analysis = AnalysisPane(session)
        self._remarks = Remarks(session)
        self._right = _Column("right", self.analysis)
        # As the first screen has them, since moving a part is slow once the window has its style.
        self._left.hold([self._sidebar], main_fills=False)
        self._right.hold([self._remarks], main_fills=False)
        self.centre.analysis_wanted.connect(self._offer_analyses)
        lay_out(self, self._left, self.centre, self._right, None, across=True, gap=0)
        # The stretch at the end must take no pixel from the centre, whose verdict is wrapped for the whole room.
        for place, stretch in ((1, 1), (3, 0)):
            self.layout().setStretch(place, stretch)  # type: ignore[union-attr]
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._activity = False, False, False  # a lesson, its editor, marking
        self._tabbed = False
        # Each is made when it is first wanted, so that a start does not wait for it.
        self._page: PageColumn | None = None
        self._marking: MarkingPanel | None = None
        self._practice: PracticePanel | None = None
        session.displays.append(self._display)

    @property
    def marking(self) -> MarkingPanel:
        from pac_explorer.ui.homework.marking import MarkingPanel

        self._marking = self._marking or self._added(MarkingPanel(self._session, self._files))
        return self._marking

    def _added(self, part: W) -> W:
        self._lesson_parts.layout().insertWidget(0, part)  # type: ignore[union-attr]
        part.hide()
        return part

    def keys_to_page(self) -> None:
        if self._page and self._page.isVisible():
            self._page.take_keys()
        elif self._practice and self._practice.isVisible():
            self._practice.take_keys()

    def scroll_to_the_top(self) -> None:
        for area in (self._sidebar.area, self._remarks):
            area.verticalScrollBar().setValue(0)

    def _offer_analyses(self) -> None:
        if not open_page(self._session.run) and self.analysis.isVisible():
            self.analysis.open_list()

    def _mode(self) -> _Mode:
        session, document = self._session, self._document
        in_lesson = document.lesson is not None and not (session.presenting or document.editing)
        marking = in_lesson and document.reviewing
        activity = (document.lesson is not None, document.editing, marking)
        if activity != self._activity:
            self._activity = activity
            session.side_wanted |= any(activity)  # or it would open unseen
        reading = in_lesson and not marking
        return _Mode(
            in_lesson,
            marking,
            reading,
            text_only=in_lesson and document.page is not None and not document.page.has_scene,
        )

    def _display(self, run: Run) -> None:
        session, px, width = self._session, self._session.theme.px, self.window().width()
        if self._document.place is Place.PRACTICE:
            self._display_practice(run, width)
            return
        if self._practice:
            set_shown(self._practice, False)
        mode = self._mode()
        self._make_parts(mode)
        left = self._size_left(mode, width)
        room = width - (left if set_shown(self._left, session.side_wanted or mode.text_only) else 0)
        tabbed = width < px(_LEAST_WINDOW) or room < px(_LEAST_ROOM)
        page = open_page(run)
        right = room if tabbed else int(self._right_width(mode, width, bool(page)))
        self._arrange(mode, tabbed, bool(page), right)
        # Until the name is given, the scene is nobody's, and work on it would be lost.
        ready = set_shown(self.centre, not (mode.text_only or self._document.needs_name) or session.presenting)
        focus = focus_of(run)
        self.analysis.display(
            run, right, not tabbed, self.centre.chart_place if focus == "chart" and not tabbed else None
        )
        has_tab = tabbed and (not self.analysis.isHidden() or mode.marking)
        verdict = self.centre.display(run, room if tabbed else room - right, tabbed, has_tab, page)
        self._remarks.display(run, verdict, beside_an_analysis=bool(page))
        set_shown(self._right, ready)
        for part in (self._remarks, self._sidebar) if not ready else ():
            part.hide()
        self._show_lesson(run, mode)

    def _display_practice(self, run: Run, width: int) -> None:
        """A problem has no analysis, no remarks and no controls but those of its picture."""
        from pac_explorer.ui.practice.panel import PracticePanel

        self._practice = practice = self._practice or self._added(PracticePanel(self._session))
        self._left.hold([], main_fills=True)
        for part in filter(None, [self._page, self._marking, self._right, self._remarks, self._sidebar]):
            set_shown(part, False)
        for each in (self._left, self._lesson_parts, practice):
            set_shown(each, True)
        set_state(self._left, "grey", False)
        left = practice.arrange(width) + 1
        self._left.setFixedWidth(left if practice.has_picture else width)
        set_shown(self.centre, practice.has_picture)
        self.centre.display(run, width - left, tabbed=False, has_tab=False, page="")
        practice.display(run)

    def _arrange(self, mode: _Mode, tabbed: bool, is_open: bool, right: int) -> None:
        if tabbed != self._tabbed:
            self._tabbed = tabbed
            if tabbed:
                self._right.setMinimumWidth(0)
                self._right.setMaximumWidth(self.maximumWidth())
                self.centre.tab_place.layout().addWidget(self._right)  # type: ignore[union-attr]
            else:
                self.layout().insertWidget(2, self._right)  # type: ignore[union-attr]
        if not tabbed and right != self._right.maximumWidth():
            self._right.setFixedWidth(right)
        # What is needed beside the picture stays out of the tab, if the left column has room for it.
        left_has_room = tabbed and self._session.side_wanted and not mode.marking
        docked: list[QWidget] = [self._remarks, self._sidebar] if mode.in_lesson else [self._remarks]
        own: list[QWidget] = [] if mode.in_lesson else [self._sidebar]
        self._left.hold(own + docked if left_has_room else own, main_fills=mode.in_lesson)
        self._right.hold([] if left_has_room else docked, main_fills=is_open)
        self._limit_remarks(
            shares_with_sidebar=left_has_room and not mode.in_lesson,
            below_an_analysis=is_open and not (left_has_room or mode.in_lesson),
        )
        set_state(self._remarks, "divided", is_open or left_has_room)
        set_state(self._left, "grey", not mode.reading)
        set_state(self._right, "framed", is_open and not tabbed)

    def _limit_remarks(self, shares_with_sidebar: bool, below_an_analysis: bool) -> None:
        """Below the sidebar they get what it leaves, but at least a little. An analysis keeps most of its column."""
        most = self.maximumHeight()
        height = self.window().height() - self._session.theme.px(_ABOVE_THE_COLUMNS)
        least = round(0.25 * height) if shares_with_sidebar else 0  # two rows of buttons, in the least window
        self._remarks.claim(least)
        if shares_with_sidebar:
            most = max(least, height - self._sidebar.sizeHint().height())
        elif below_an_analysis:
            most = round(0.25 * height)
        if most != self._remarks.maximumHeight():
            self._remarks.setMaximumHeight(most)

    def _show_lesson(self, run: Run, mode: _Mode) -> None:
        document = self._document
        lesson, page = document.lesson, document.page
        if self._page and mode.reading and lesson and page:
            self._page.display(run, lesson, page, self._page.maximumWidth())

    def _make_parts(self, mode: _Mode) -> None:
        if mode.reading and self._page is None:
            from pac_explorer.ui.course.page import PageColumn

            self._page = PageColumn(self._session, self._files.keeper)
            self._lesson_parts.layout().addWidget(self._page)  # type: ignore[union-attr]

    def _size_left(self, mode: _Mode, width: int) -> int:
        """Shows the parts that belong on the left, and returns their width together."""
        sidebar = page = marking = 0.0
        px = self._session.theme.px
        if self._session.presenting:
            sidebar = min(px(310), 0.36 * width)
        elif not mode.in_lesson:
            sidebar = min(px(264), 0.4 * width)
        if mode.reading:
            page = (
                min(px(_WIDEST_TEXT), width - 1)
                if mode.text_only
                else min(max(px(330), 0.36 * width), px(560), 0.45 * width)
            )
        if mode.marking:
            marking = min(px(_WIDEST_TEXT), width - 1) if mode.text_only else min(px(640), 0.46 * width)
        for part, wide in [(self._page, page), (self._marking, marking)]:
            if part and set_shown(part, wide):
                part.setFixedWidth(int(wide))
        set_shown(self._lesson_parts, mode.in_lesson)
        total = int(sidebar) + int(page) + int(marking) + mode.in_lesson  # and its border
        total = width if mode.text_only else total
        self._left.setFixedWidth(total)
        return total

    def _right_width(self, mode: _Mode, width: int, is_open: bool) -> float:
        px = self._session.theme.px
        if mode.marking:
            return min(px(320), 0.23 * width) if is_open else px(250)
        if not is_open:
            return px(264 if mode.in_lesson else 300)
        return min(px(520), (0.29 if mode.in_lesson else 0.325) * width)
