"""Students against tasks. A click replays that student's scene beside the table, and shows what they wrote."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFileDialog,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pac_explorer.files.atomic import write_whole
from pac_explorer.files.grades import Grades, grades_csv, load_scores, mark_folder, save_score, scores_beside
from pac_explorer.lessons.asks import number_in
from pac_explorer.lessons.attachments import attachment_in
from pac_explorer.lessons.marking import TaskMark, Written, require_markable
from pac_explorer.lessons.status import check_line
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.course.attachment import AttachmentView
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.home import home
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, named, plain_tip, row, scrolling, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.views.text import Paragraph


class MarkingPanel(QWidget):
    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._session, self._files, self._document = session, files, session.document
        self._grades: Grades | None = None
        self._scores: dict[str, float] = {}
        self._scores_file = Path()
        self._summary, self._table = (
            label(kind="strong", wrap=True),
            named(QTableWidget(), "Students against tasks", ""),
        )
        self._table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._table.setTabKeyNavigation(False)
        self._table.verticalHeader().hide()
        self._table.horizontalHeader().setMinimumSectionSize(session.theme.px(30))
        self._table.currentCellChanged.connect(self._replay)
        self._checks, self._answers = Prose(session), column()
        self._left_out = button("Not marked", "The files that were left out, each with the reason", self._list_left_out)
        ends = row(
            self._left_out,
            None,
            button("Grades as CSV…", "", self._export),
            button("Close", "Stop marking", self._close),
        )
        detail = lay_out(QWidget(), self._checks, self._answers, None)
        detail.setObjectName("side")
        lay_out(self, self._summary, self._table, area := scrolling(detail), ends, gap=8, margins=(12, 10, 12, 10))
        for part in (self._table, area):
            self.layout().setStretchFactor(part, 1)  # type: ignore[union-attr]

    def mark(self, zipped: bool) -> None:
        window, lesson, start = self.window(), self._document.master, str(self._files.folder)
        assert lesson
        with asking.refusals_shown(window):
            require_markable(lesson)
            if self._document.lesson_unsaved and not self._files.save_lesson():
                return
            if zipped:
                place = QFileDialog.getOpenFileName(window, "Mark a zip", start, "Zips (*.zip)")[0]
            else:
                place = QFileDialog.getExistingDirectory(window, "Mark a folder", start)
            if place and self._files.may_drop_lesson() and (lesson := self._document.master):
                # The built-in homework has no folder that can be written to.
                self._scores_file = scores_beside(self._document.lesson_path or home() / "homework")
                with with_progress(window, self._session, "Marking…"):
                    scores, grades = load_scores(self._scores_file), mark_folder(lesson, Path(place))
                self._scores = scores
                self._show(grades)

    def _show(self, grades: Grades) -> None:
        self._grades, table, tasks = grades, self._table, grades.lesson.tasks
        table.clear()
        table.setRowCount(len(grades.students))
        table.setColumnCount(len(tasks) + 2)
        table.setHorizontalHeaderLabels(["Student", *map(str, range(1, len(tasks) + 1)), "Sum"])
        for place, (page, _) in enumerate(tasks, 1):
            table.horizontalHeaderItem(place).setToolTip(plain_tip(page.title))  # type: ignore[union-attr]
        self._fill()
        table.resizeColumnsToContents()
        table.setColumnWidth(
            0, min(max(table.columnWidth(0), self._session.theme.px(110)), self._session.theme.px(220))
        )
        self._left_out.setText(f"{counted(len(grades.unreadable), 'file')} not marked…")
        set_shown(self._left_out, grades.unreadable)
        self._show_task(None, "")
        with self._document.at_once():
            self._document.open_lesson(grades.lesson, self._document.lesson_path)
            self._document.reviewing = True
            table.setCurrentCell(0, 1)
        table.setFocus()

    def _fill(self) -> None:
        assert self._grades
        students, scores = self._grades.students, self._scores
        for line, student in enumerate(students):
            cells = [f"{task.score(scores):g}{' ?' * bool(task.unread(scores))}" for task in student.tasks]
            for place, text in enumerate([student.hand_in.student, *cells, f"{student.score(scores):g}"]):
                item = QTableWidgetItem(text)
                item.setToolTip(plain_tip(student.file))
                if place:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self._table.setItem(line, place, item)
        unread = sum(task.unread(scores) for student in students for task in student.tasks)
        waiting = f" {counted(unread, 'written answer')} to score, shown by ?" if unread else ""
        worth = sum(goal.worth for _, goal in self._grades.lesson.tasks)
        self._summary.setText(f"{counted(len(students), 'student')}, out of {worth:g} points.{waiting}")

    def _replay(self, line: int, place: int) -> None:
        if self._grades is None or line < 0:
            return
        document, student = self._document, self._grades.students[line]
        number = min(max(place - 1, 0), len(student.tasks) - 1)
        with document.at_once():
            document.take_up(student.hand_in)
            document.reviewing = True
            document.turn_to([index for index, page in enumerate(self._grades.lesson.pages) if page.goal][number])
        self._show_task(student.tasks[number], student.hand_in.student)
        self._table.setFocus()

    def _show_task(self, task: TaskMark | None, student: str) -> None:
        self._checks.write(
            [Paragraph(f"{student}: {task.page.title}", "strong"), *map(check_line, task.checks)] if task else []
        )
        for old in self._answers.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.hide()
            old.deleteLater()
        for written in task.written if task else ():
            text = self._reading(written)
            score = named(
                QLineEdit("" if (given := written.score(self._scores)) is None else f"{given:g}"),
                "Score",
                "Enter goes to the next answer to score",
            )
            score.setFixedWidth(self._session.theme.px(60))
            score.setEnabled(bool(written.text.strip()))
            problem = label(wrap=True)
            score.textEdited.connect(partial(self._score, written, problem))
            score.returnPressed.connect(partial(self._go_to_unread, problem))
            scoring = row(score, label(f"of {written.points:g}", ""), problem)
            scoring.layout().setStretch(2, 1)  # type: ignore[union-attr]
            self._answers.layout().addWidget(part := column(label(written.prompt, wrap=True), scoring, text))  # type: ignore[union-attr]
            part.show()
            QWidget.setTabOrder(self._table, score)

    def _reading(self, written: Written) -> QWidget:
        if written.attached and (file := attachment_in(written.text)):
            return AttachmentView(self._session, file, self._files.folder)
        words = "" if written.attached else written.text
        text = named(QPlainTextEdit(words, readOnly=True, placeholderText="No answer"), "The student's answer")
        text.setFixedHeight(self._session.theme.px(90))
        return text

    def _score(self, written: Written, problem: QLabel, text: str) -> None:
        """Text that is refused leaves the answer unscored, whatever its first digits were."""
        score, complaint = None, ""
        try:
            score = number_in(text) if text.strip() else None
        except InputError as error:
            complaint = str(error)
        if score is not None and not 0 <= score <= written.points:
            score, complaint = None, f"A score lies between 0 and {written.points:g}."
        try:
            self._scores = save_score(self._scores_file, written.key, score)
        except InputError as error:
            complaint = str(error)
        problem.setText(complaint)
        self._fill()

    def _go_to_unread(self, problem: QLabel) -> None:
        """Task by task, which is how a teacher stays fair."""
        if problem.text() or self._grades is None:
            return
        unread = [
            (place, line)
            for line, student in enumerate(self._grades.students)
            for place, task in enumerate(student.tasks, 1)
            if task.unread(self._scores)
        ]
        here = self._table.currentColumn(), self._table.currentRow()
        if unread:
            place, line = min(unread, key=lambda cell: (cell < here, cell))
            self._table.setCurrentCell(line, place)
        empty = [each for each in self._answers.findChildren(QLineEdit) if each.isVisibleTo(self) and not each.text()]
        (empty[0] if empty else self._table).setFocus()

    def _list_left_out(self) -> None:
        assert self._grades
        asking.show_text(
            self.window(), "Not marked", "\n\n".join(f"{file}\n{reason}" for file, reason in self._grades.unreadable)
        )

    def _export(self) -> None:
        assert self._grades
        content = grades_csv(self._grades, self._scores)
        if path := asking.file_to_save(
            self.window(), self._files.suggestion(f"{self._grades.lesson.title} grades", ".csv"), "CSV"
        ):
            with asking.refusals_shown(self.window()):
                write_whole(path, content)
                self._session.tell(f"Wrote {path.name}.")

    def _close(self) -> None:
        assert self._grades
        self._files.keeper.open(self._grades.lesson, self._document.lesson_path)
