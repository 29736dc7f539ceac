"""The table of students against tasks."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QAbstractItemView, QTableView

from pac_explorer.files.grades import Grades
from pac_explorer.lessons.marking import Marked
from pac_explorer.lessons.scores import Scores
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import named, plain_tip

Index = QModelIndex | QPersistentModelIndex
_ROLE = Qt.ItemDataRole


def heading_of(student: Marked) -> str:
    return f"! {student.name_and_id}" if student.flags else student.name_and_id


class _Marks(QAbstractTableModel):
    """A cell is worked out only when it is on show, so a class of a thousand costs no more than one of thirty."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self.students: list[Marked] = []
        self.tasks: list[tuple[str, str]] = []  # the title and the id of each
        self.scores = Scores()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.students)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.tasks) + 2

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Horizontal and role == _ROLE.DisplayRole:
            return ["Student", *map(str, range(1, len(self.tasks) + 1)), "Sum"][section]
        is_task = role == _ROLE.ToolTipRole and 1 <= section <= len(self.tasks)
        return plain_tip(self.tasks[section - 1][0]) if is_task else None

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        student, column = self.students[index.row()], index.column()
        if role == _ROLE.TextAlignmentRole and column:
            return Qt.AlignmentFlag.AlignCenter
        if role == _ROLE.ToolTipRole:
            return plain_tip(student.file)
        return self._text(student, column) if role == _ROLE.DisplayRole else None

    def _text(self, student: Marked, column: int) -> str:
        if column == 0:
            return heading_of(student)
        if column > len(self.tasks):
            return f"{student.score(self.scores):g}"
        mark = student.task(self.tasks[column - 1][1])
        return f"{mark.score(self.scores):g}{' ?' * bool(mark.unread(self.scores))}" if mark else "–"


class ClassTable(QTableView):
    """A ? is an answer that is still to be scored, and a ! a hand-in to look into."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        named(self, "Students against tasks", "Enter or a double click opens the answer.")
        self._session, self._marks = session, _Marks(self)
        self.setModel(self._marks)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setMinimumSectionSize(session.theme.px(30))
        self.horizontalHeader().setResizeContentsPrecision(40)

    def show_grades(self, grades: Grades, scores: Scores) -> None:
        marks, px = self._marks, self._session.theme.px
        marks.beginResetModel()
        marks.students, marks.scores = grades.students, scores
        marks.tasks = [(title, task.id) for title, task in grades.tasks]
        marks.endResetModel()
        self.resizeColumnsToContents()
        self.setColumnWidth(0, min(max(self.columnWidth(0), px(110)), px(220)))

    def show_scores(self, scores: Scores) -> None:
        self._marks.scores = scores
        self.viewport().update()
