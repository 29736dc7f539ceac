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
from pac_explorer.files.editions import changed_tasks
from pac_explorer.files.grades import Grades, grades_csv, mark_folder
from pac_explorer.files.scores import load_scores, save_score
from pac_explorer.lessons.attachments import attachment_in
from pac_explorer.lessons.marking import Marked, TaskMark, Written, require_markable
from pac_explorer.lessons.numeric import number_in
from pac_explorer.lessons.status import check_line
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.course.attachment import AttachmentView
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.home import scores_file
from pac_explorer.ui.homework.changes import ChangesDialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, named, plain_tip, row, scrolling, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.views.text import Paragraph


def _heading(student: Marked) -> str:
    name = f"{student.name}, {student.platform_id}" if student.platform_id else student.name
    return f"! {name}" if student.flags else name


class MarkingPanel(QWidget):
    """The teacher's table of students against tasks, with the chosen student's checks and answers to score."""

    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._session, self._files, self._document = session, files, session.document
        self._grades: Grades | None = None
        self._columns: list[str] = []  # the id of each task
        self._scores: dict[str, float] = {}
        self._scores_file, self._place = Path(), Path()
        self._summary = label(kind="strong", wrap=True)
        self._table = named(QTableWidget(), "Students against tasks", "")
        self._table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self._table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self._table.setTabKeyNavigation(False)
        self._table.verticalHeader().hide()
        self._table.horizontalHeader().setMinimumSectionSize(session.theme.px(30))
        self._table.currentCellChanged.connect(self._replay)
        self._checks = Prose(session)
        self._answers = column()
        self._left_out = button("Not marked", "The files that were left out, each with the reason", self._list_left_out)
        self._changed = button(
            "Changed tasks", "Choose the version against which each is marked", self._choose_versions
        )
        self._lists = Flow(self._changed, self._left_out)
        ends = row(
            None,
            button("Grades as CSV…", "", self._export),
            button("Close", "Stop marking", self._close),
        )
        detail = lay_out(QWidget(), self._checks, self._answers, None)
        detail.setObjectName("side")
        area = scrolling(detail)
        lay_out(self, self._summary, self._table, area, self._lists, ends, gap=8, margins=(12, 10, 12, 10))
        for part in (self._table, area):
            self.layout().setStretchFactor(part, 1)  # type: ignore[union-attr]

    def mark(self, zipped: bool) -> None:
        window = self.window()
        lesson = self._document.master
        start = str(self._files.folder)
        assert lesson
        with asking.refusals_shown(window):
            require_markable(lesson)
            if self._document.lesson_unsaved and not self._files.save_lesson():
                return
            if zipped:
                place = QFileDialog.getOpenFileName(window, "Mark a zip", start, "Zips (*.zip)")[0]
            else:
                place = QFileDialog.getExistingDirectory(window, "Mark a folder", start)
            if place and self._files.may_drop_lesson():
                self._place = Path(place)
                self._mark_place()

    def _mark_place(self) -> None:
        assert self._document.master
        self._scores_file = scores_file(self._document.lesson_path)
        with with_progress(self.window(), self._session, "Marking…"):
            scores = load_scores(self._scores_file)
            grades = mark_folder(self._document.master, self._place)
        self._scores = scores
        self._show(grades)

    def _show(self, grades: Grades) -> None:
        self._grades = grades
        table = self._table
        tasks = grades.tasks
        self._columns = [task.id for _, task in tasks]
        table.clear()
        table.setRowCount(len(grades.students))
        table.setColumnCount(len(tasks) + 2)
        table.setHorizontalHeaderLabels(["Student", *map(str, range(1, len(tasks) + 1)), "Sum"])
        for place, (title, _) in enumerate(tasks, 1):
            table.horizontalHeaderItem(place).setToolTip(plain_tip(title))  # type: ignore[union-attr]
        self._fill()
        table.resizeColumnsToContents()
        table.setColumnWidth(
            0, min(max(table.columnWidth(0), self._session.theme.px(110)), self._session.theme.px(220))
        )
        left_out = len(grades.unreadable) + len(grades.ignored)
        changed = len(changed_tasks(grades.lesson))
        self._left_out.setText(f"{counted(left_out, 'file')} not marked…")
        self._changed.setText(f"{counted(changed, 'task')} changed since handing out…")
        set_shown(self._left_out, left_out)
        set_shown(self._changed, changed)
        set_shown(self._lists, left_out or changed)
        self._lists.arrange()
        self._show_task(None, None)
        with self._document.at_once():
            self._document.open_lesson(grades.lesson, self._document.lesson_path)
            self._document.reviewing = True
            table.setCurrentCell(0, 1)
        table.setFocus()

    def _in_columns(self, student: Marked) -> list[TaskMark | None]:
        return [student.task(task_id) for task_id in self._columns]

    def _cell(self, mark: TaskMark | None) -> str:
        if mark is None:
            return "–"
        return f"{mark.score(self._scores):g}{' ?' if mark.unread(self._scores) else ''}"

    def _fill(self) -> None:
        assert self._grades
        students, scores = self._grades.students, self._scores
        for line, student in enumerate(students):
            cells = [self._cell(mark) for mark in self._in_columns(student)]
            for place, text in enumerate([_heading(student), *cells, f"{student.score(scores):g}"]):
                item = QTableWidgetItem(text)
                item.setToolTip(plain_tip(student.file))
                if place:
                    item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self._table.setItem(line, place, item)
        sentences = [f"{counted(len(students), 'student')}, out of {self._grades.worth:g} points."]
        unread = sum(mark.unread(scores) for student in students for mark in student.tasks)
        if unread:
            sentences.append(f"{counted(unread, 'written answer')} to score (?).")
        flagged = sum(bool(student.flags) for student in students)
        if flagged:
            sentences.append(f"{counted(flagged, 'hand-in')} to look into (!).")
        self._summary.setText(" ".join(sentences))

    def _replay(self, line: int, place: int) -> None:
        if self._grades is None or line < 0:
            return
        document, student = self._document, self._grades.students[line]
        mark = self._in_columns(student)[min(max(place - 1, 0), len(self._columns) - 1)]
        with document.at_once():
            document.review(student)
            document.turn_to(next((index for index, each in enumerate(student.tasks) if each is mark), 0))
        self._show_task(student, mark)
        self._table.setFocus()

    def _show_task(self, student: Marked | None, mark: TaskMark | None) -> None:
        lines = [Paragraph(f"! {flag}", "bad") for flag in student.flags] if student else []
        if student and mark:
            lines += [Paragraph(f"{student.name}: {mark.page.title}", "strong"), *map(check_line, mark.checks)]
        self._checks.write(lines)
        for old in self._answers.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            old.hide()
            old.deleteLater()
        if mark:
            for written in mark.written:
                self._add_answer(written)

    def _add_answer(self, written: Written) -> None:
        text = self._reading(written)
        given = written.score(self._scores)
        score = named(
            QLineEdit("" if given is None else f"{given:g}"), "Score", "Enter goes to the next answer to score"
        )
        score.setFixedWidth(self._session.theme.px(60))
        score.setEnabled(bool(written.text.strip()))
        problem = label(wrap=True)
        score.textEdited.connect(partial(self._score, written, problem))
        score.returnPressed.connect(partial(self._go_to_unread, problem))
        scoring = row(score, label(f"of {written.points:g}", ""), problem)
        scoring.layout().setStretch(2, 1)  # type: ignore[union-attr]
        part = column(label(written.prompt, wrap=True), scoring, text)
        self._answers.layout().addWidget(part)  # type: ignore[union-attr]
        part.show()
        QWidget.setTabOrder(self._table, score)

    def _reading(self, written: Written) -> QWidget:
        file = attachment_in(written.text) if written.attached else None
        if file:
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
            self._scores = save_score(self._scores_file, self._scores, written.key, score)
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
            for place, mark in enumerate(self._in_columns(student), 1)
            if mark and mark.unread(self._scores)
        ]
        here = self._table.currentColumn(), self._table.currentRow()
        if unread:
            place, line = min(unread, key=lambda cell: (cell < here, cell))
            self._table.setCurrentCell(line, place)
        empty = [each for each in self._answers.findChildren(QLineEdit) if each.isVisibleTo(self) and not each.text()]
        if empty:
            empty[0].setFocus()
        else:
            self._table.setFocus()

    def _list_left_out(self) -> None:
        assert self._grades
        files = [*self._grades.unreadable, *self._grades.ignored]
        asking.show_text(self.window(), "Not marked", "\n\n".join(f"{file}\n{reason}" for file, reason in files))

    def _choose_versions(self) -> None:
        assert self._grades
        lesson = self._grades.lesson
        dialog = ChangesDialog(self.window(), changed_tasks(lesson), self._session.theme.px(480))
        ruled = dialog.applied_to(lesson) if asking.run_dialog(dialog) else lesson
        if ruled is lesson:
            return
        self._document.adopt(ruled)
        with asking.refusals_shown(self.window()):
            if self._files.save_lesson():
                self._mark_place()

    def _export(self) -> None:
        assert self._grades
        content = grades_csv(self._grades, self._scores)
        suggestion = self._files.suggestion(f"{self._grades.lesson.title} grades", ".csv")
        path = asking.file_to_save(self.window(), suggestion, "CSV")
        if path:
            with asking.refusals_shown(self.window()):
                write_whole(path, content)
                self._session.tell(f"Wrote {path.name}.")

    def _close(self) -> None:
        assert self._grades
        self._files.keeper.open(self._grades.lesson, self._document.lesson_path)
