"""The editor's list of pages, with the ways to add, move and remove one."""

from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QFrame, QListWidget

from pac_explorer.files import authoring
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.ui.authoring.source import SourceView
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, lay_out, literal, named, row
from pac_explorer.ui.widgets.icons import IconButton


class PageList(QFrame):
    """Pages are reordered by dragging, or with Alt and an arrow."""

    def __init__(self, session: Session, files: FileCommands, source: SourceView) -> None:
        super().__init__()
        self.setObjectName("side")
        self._session, self._document, self._files, self._source = session, session.document, files, source
        self._titles: list[str] = []
        self._name = button("", "Go to the lesson's title and settings.", self._go_to_the_settings, "link")
        self._name.setObjectName("file-name")
        self._name.setAccessibleName("Title and settings")
        self._list = named(QListWidget(), "Pages", "Drag a page to move it. A right-click offers more.")
        self._list.setObjectName("pages")
        self._list.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setUniformItemSizes(True)
        self._list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._list.currentRowChanged.connect(self._turn_to)
        self._list.model().rowsMoved.connect(self._dropped)
        for text, keys, run in (
            ("Move up", "Alt+Up", partial(self._move, -1)),
            ("Move down", "Alt+Down", partial(self._move, 1)),
            ("Remove the page", "Ctrl+Backspace", self._remove),
        ):
            action = QAction(
                text, self._list, shortcut=QKeySequence(keys), shortcutContext=Qt.ShortcutContext.WidgetShortcut
            )
            action.triggered.connect(lambda _=False, run=run: run())
            self._list.addAction(action)
        lay_out(
            self,
            row(IconButton(session, session.actions["close-lesson"], "list"), self._name, None),
            self._list,
            button("New page", "Add a page after this one.", self._add),
            button("From another lesson…", "Copy pages in, with all that they need.", self._copy),
            button("Remove the page", "Undo brings it back.", self._remove),
            button("Try it as a student", "Close the editor.", session.actions["edit-lesson"].trigger),
            gap=6,
            margins=(8, 10, 8, 10),
        )

    def display(self, lesson: Lesson) -> None:
        path = self._document.lesson_path
        name = self._name.fontMetrics().elidedText(
            path.name if path else lesson.title, Qt.TextElideMode.ElideMiddle, self.maximumWidth() - 70
        )
        self._name.setText(literal(name))
        titles = [f"{number}  {page.title}" for number, page in enumerate(lesson.pages, 1)]
        self._list.blockSignals(True)
        if len(titles) != len(self._titles):
            self._list.clear()
            self._list.addItems(titles)
        for place, (old, new) in enumerate(zip(self._titles, titles, strict=False)):
            if old != new:
                self._list.item(place).setText(new)
        self._titles = titles
        if self._list.currentRow() != self._document.index:
            self._list.setCurrentRow(self._document.index)
            self._list.scrollToItem(self._list.currentItem())
        self._list.blockSignals(False)

    def _turn_to(self, row: int) -> None:
        self._session.commanded.emit()
        self._document.turn_to(row)

    def _go_to_the_settings(self) -> None:
        self._source.moveCursor(self._source.textCursor().MoveOperation.Start)
        self._source.setFocus()

    def _dropped(self, parent: object, start: int, end: int, destination: object, row: int) -> None:
        """Later, since Qt is still in the middle of the move."""
        self._titles = []
        QTimer.singleShot(0, self, lambda: self._move_page(start, row - (row > start)))

    def _move_page(self, index: int, to: int) -> None:
        self._session.commanded.emit()
        if self._document.editing:
            authoring.move_page(self._document, index, to)

    def _move(self, by: int) -> None:
        self._move_page(self._document.index, self._document.index + by)

    def _remove(self) -> None:
        self._session.commanded.emit()
        if len(self._document.pages) == 1:
            self._session.complain("A lesson needs at least one page.")
        else:
            authoring.remove_page(self._document)
            self._session.tell("The page is removed. Undo brings it back.")

    def _add(self) -> None:
        with asking.refusals_shown(self.window()):
            authoring.add_page(self._document, None)
            self._source.select("New page")

    def _copy(self) -> None:
        from pac_explorer.ui.authoring.copying import CopyDialog

        self._session.commanded.emit()
        asking.run_dialog(CopyDialog(self.window(), self._session, self._files))
