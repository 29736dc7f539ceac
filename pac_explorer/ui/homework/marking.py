"""Marking: one task at a time for all students, with each student's scene replayed beside it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QComboBox, QFileDialog, QSizePolicy, QTabWidget, QWidget

from pac_explorer.files.editions import changed_tasks
from pac_explorer.files.grades import Grades, mark_folder
from pac_explorer.files.scores import ScoreFile, load_scores
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.class_results import results_of
from pac_explorer.lessons.marking import TaskMark, require_markable
from pac_explorer.lessons.reading import filler_for, notes_of, reading_of
from pac_explorer.lessons.scores import conflicts, merged
from pac_explorer.lessons.status import points_text
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.home import scores_file
from pac_explorer.ui.homework.answer import Change, PartView
from pac_explorer.ui.homework.changes import ChangesDialog
from pac_explorer.ui.homework.class_table import ClassTable, heading_of
from pac_explorer.ui.homework.merging import MergeDialog
from pac_explorer.ui.homework.returning import ReturnDialog
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, named, row, scrolling, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note

_KEYS = (
    "Enter goes to the next answer to score. PgUp and PgDown change the student, and Alt+1 to Alt+9 tick the rubric."
)
_DEPARTED = "You have changed the scene, so it is no longer the hand-in. Undo brings that back, and no mark changes."
_SUMMARY_DELAY_MS = 300


def _in_the_table(count: int, noun: str, state: str, sign: str) -> str:
    is_, has = ("is", "has") if count == 1 else ("are", "have")
    return f"{counted(count, noun)} {is_} {state}, and {has} a {sign} in the table."


class MarkingPanel(QWidget):
    """One tab has a student's answers to one task, and the other the whole class."""

    def __init__(self, session: Session, files: FileCommands) -> None:
        super().__init__()
        self.setObjectName("side")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._session, self._files, self._document = session, files, session.document
        self._grades: Grades
        self._file: ScoreFile
        self._task_ids: list[str] = []
        self._summary = label(kind="strong", wrap=True)
        self._tasks, self._students = named(QComboBox(), "Task"), named(QComboBox(), "Student")
        for each in (self._tasks, self._students):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            each.activated.connect(lambda: self._go_to(self._students.currentIndex(), self._tasks.currentIndex()))
        self._tabs = QTabWidget(documentMode=True)
        self._tabs.tabBar().setDrawBase(False)
        named(self._tabs.tabBar(), "Answers or the class")
        self._tabs.addTab(self._answers_page(), "Answers")
        self._tabs.addTab(self._class_page(), "The class")
        self._tabs.currentChanged.connect(self._sum_up)
        self._left_out = button("Not marked", "The files that were left out, each with the reason", self._list_left_out)
        self._changed = button(
            "Changed tasks", "Choose the version against which each is marked", self._choose_versions
        )
        late = button("Add late work…", "Mark further files together with these.", self._add_late_work)
        merge = button("Merge scores…", "Take in the scores and comments of another marker.", self._merge)
        self._lists = Flow(self._changed, self._left_out, gap=6)
        give_back = button("Return…", "Write the gradebook and the feedback.", self._return, "main")
        ends = row(late, merge, None, button("Close", "Stop marking", files.close_lesson), give_back, gap=6)
        self._departed = label(_DEPARTED, wrap=True)
        self._departed.setProperty("state", "wrong")
        parts = self._summary, self._tasks, self._departed, self._tabs, self._lists, ends
        lay_out(self, *parts, gap=6, margins=(12, 10, 12, 10))
        self._departed.hide()
        session.displays.append(self._display)
        self.layout().setStretchFactor(self._tabs, 1)  # type: ignore[union-attr]
        self._later = QTimer(self, singleShot=True, interval=_SUMMARY_DELAY_MS)  # a large class takes a while to count
        self._later.timeout.connect(self._sum_up)

    def _display(self, run: Run) -> None:
        set_shown(self._departed, self._document.reviewing and self._document.history.can_undo)

    def _answers_page(self) -> QWidget:
        session = self._session
        self._flags, self._text, self._notes = Prose(session), MarkdownView(session), MarkdownView(session)
        self._notes_part = column(label("Your notes"), self._notes, gap=0)
        self._parts: list[PartView] = []
        self._part_place = column(gap=8)
        content = lay_out(QWidget(), self._flags, self._text, self._part_place, self._notes_part, None, gap=6)
        content.setObjectName("side")
        self._area = scrolling(content)
        self._area.verticalScrollBar().rangeChanged.connect(self._scroll_to_the_keys)
        steps = (
            button("Previous", "The student before", partial(self._step, -1)),
            button("Next", "The next student", partial(self._step, 1)),
        )
        who = row(self._students, *steps, gap=6)
        who.layout().setStretch(0, 1)  # type: ignore[union-attr]
        page = lay_out(QWidget(), who, self._area, label(in_own_words(_KEYS), wrap=True), gap=6, margins=(0, 8, 0, 0))
        keys = {"PgUp": partial(self._step, -1), "PgDown": partial(self._step, 1)}
        keys |= {f"Alt+{number}": partial(self._tick, number - 1) for number in range(1, 10)}
        for key, act in keys.items():
            QShortcut(QKeySequence(key), page, act, context=Qt.ShortcutContext.WidgetWithChildrenShortcut)
        return page

    def _class_page(self) -> QWidget:
        self._table, self._results = ClassTable(self._session), Prose(self._session)
        self._table.selectionModel().currentChanged.connect(self._follow_table)
        self._table.activated.connect(self._open_answer)
        results = lay_out(QWidget(), self._results, None)
        results.setObjectName("side")
        page = lay_out(QWidget(), self._table, scrolling(results), gap=8, margins=(0, 8, 0, 0))
        for place, share in enumerate((3, 2)):
            page.layout().setStretch(place, share)  # type: ignore[union-attr]
        return page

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
            if place and self._files.may_drop_lesson():
                self._mark(Path(place))

    def _mark(self, *places: Path, task: int = 0) -> None:
        assert self._document.master
        with with_progress(self.window(), self._session, "Marking…"):
            file = ScoreFile(scores_file(self._document.lesson_path))
            grades = mark_folder(self._document.master, *places)
        self._file, self._grades = file, grades
        self._task_ids = [task.id for _, task in grades.tasks]
        self._table.show_grades(grades, file.scores)
        self._tasks.clear()
        self._tasks.addItems([f"Task {number}: {title}" for number, (title, _) in enumerate(grades.tasks, 1)])
        self._students.clear()
        count = len(grades.students)
        self._students.addItems(
            [f"{heading_of(each)}   ({number} of {count})" for number, each in enumerate(grades.students, 1)]
        )
        left_out, changed = len(grades.unreadable) + len(grades.ignored), len(changed_tasks(grades.lesson))
        self._left_out.setText(f"{counted(left_out, 'file')} not marked…")
        self._changed.setText(f"{counted(changed, 'task')} changed since handing out…")
        set_shown(self._left_out, left_out)
        set_shown(self._changed, changed)
        set_shown(self._lists, left_out or changed)
        self._lists.arrange()
        with self._document.at_once():
            self._document.open_lesson(grades.lesson, self._document.lesson_path)
            self._document.reviewing = True
        self._go_to(0, min(task, len(self._task_ids) - 1))
        self._sum_up()

    def _mark_at(self, student: int, task: int) -> TaskMark | None:
        students = self._grades.students
        return students[student].task(self._task_ids[task]) if students else None

    def _go_to(self, student: int, task: int) -> None:
        self._students.setCurrentIndex(student)
        self._tasks.setCurrentIndex(task)
        mark = self._mark_at(student, task)
        flags = self._grades.students[student].flags if self._grades.students else ()
        why_absent = "This student was not given this task." if self._grades.students else "No hand-in was found."
        absent = [] if mark else [note(why_absent)]
        self._flags.write([*(Paragraph(f"! {flag}", "bad") for flag in flags), *absent])
        for each in (self._text, self._part_place, self._notes_part):
            set_shown(each, mark)
        if mark:
            self._document.review(self._grades.students[student], mark)
            self._show(mark)
        if self._tabs.currentIndex():
            self._sum_up()
        else:
            self._take_keys()

    def _show(self, mark: TaskMark) -> None:
        page, room = mark.page, self.maximumWidth() - 44
        filler = filler_for(page, page.scene, Work(), self._document.symbols)
        if set_shown(self._text, reading_of(page).before):
            self._text.write(filler.blocks(reading_of(page).before), room)
        notes = notes_of(page, with_solution=page.has_generated_scene or not mark.written)
        if set_shown(self._notes_part, notes):
            self._notes.write(filler.blocks(notes), room)
        while len(self._parts) < len(mark.parts):
            self._parts.append(PartView(self._session, self._change))
            self._parts[-1].finished.connect(self._go_on)
            self._part_place.layout().addWidget(self._parts[-1])  # type: ignore[union-attr]
        for place, view in enumerate(self._parts):
            if set_shown(view, place < len(mark.parts)):
                view.display(mark, mark.parts[place], self._file.scores, room, self._files.folder)

    @property
    def _views(self) -> list[PartView]:
        return [view for view in self._parts if not (view.isHidden() or self._part_place.isHidden())]

    def _take_keys(self) -> None:
        """To the first answer that waits for a score, or else the first that is written."""
        views = sorted(
            self._views,
            key=lambda view: (view.part.score(self._file.scores) is not None, view.part.computed is not None),
        )
        field = views[0].score if views else self._students
        field.setFocus()
        if views:
            views[0].score.selectAll()
            QTimer.singleShot(0, self, self._scroll_to_the_keys)

    def _scroll_to_the_keys(self) -> None:
        """Again whenever the answers above it have been laid out."""
        if self._focused:
            self._area.ensureWidgetVisible(self._focused.score, 0, self._session.theme.px(70))

    def _step(self, by: int) -> None:
        student = self._students.currentIndex() + by
        if 0 <= student < len(self._grades.students):
            self._go_to(student, self._tasks.currentIndex())

    def _go_on(self) -> None:
        """Task by task, which is how a marker stays fair. A task with nothing to score is read student by student."""
        student, task, count = self._students.currentIndex(), self._tasks.currentIndex(), len(self._grades.students)
        waiting = [view for view in self._views if view.part.score(self._file.scores) is None]
        if any(view is not self._focused for view in waiting) and self._focused not in waiting:
            self._take_keys()
            return
        here, cells = task * count + student, count * len(self._task_ids)
        for cell in range(here + 1, here + cells) if any(view.part.computed is None for view in self._views) else ():
            mark = self._mark_at(cell % count, cell % cells // count)
            if mark and mark.unread(self._file.scores):
                self._go_to(cell % count, cell % cells // count)
                return
        self._step(1)

    @property
    def _focused(self) -> PartView | None:
        focus = self.window().focusWidget()
        return next((view for view in self._views if focus and view.isAncestorOf(focus)), None)

    def _tick(self, place: int) -> None:
        view = self._focused or next(iter(self._views), None)
        if view:
            view.toggle(place)

    def _follow_table(self, index: QModelIndex) -> None:
        if index.isValid() and self._tabs.currentIndex():
            is_task = 1 <= index.column() <= len(self._task_ids)
            self._go_to(index.row(), index.column() - 1 if is_task else self._tasks.currentIndex())

    def _open_answer(self) -> None:
        self._tabs.setCurrentIndex(0)
        self._take_keys()

    def _change(self, change: Change) -> None:
        self._file.update(change)
        for view in self._views:
            view.show_scores(self._file.scores)
        self._table.show_scores(self._file.scores)
        self._later.start()

    def _sum_up(self) -> None:
        students, scores = self._grades.students, self._file.scores
        sentences = [f"{counted(len(students), 'student')}, out of {points_text(self._grades.worth)}."]
        unread = sum(student.unread(scores) for student in students)
        if unread:
            sentences.append(_in_the_table(unread, "written answer", "still to be scored", "?"))
        flagged = sum(bool(student.flags) for student in students)
        if flagged:
            sentences.append(_in_the_table(flagged, "hand-in", "to be looked into", "!"))
        self._summary.setText(" ".join(sentences))
        if self._tabs.currentIndex():
            marks = (self._mark_at(student, self._tasks.currentIndex()) for student in range(len(students)))
            heading = Paragraph(self._tasks.currentText(), "strong")
            self._results.write([heading, *results_of([mark for mark in marks if mark], scores)])

    def _list_left_out(self) -> None:
        files = [*self._grades.unreadable, *self._grades.ignored]
        asking.show_text(self.window(), "Not marked", "\n\n".join(f"{file}\n{reason}" for file, reason in files))

    def _mark_again(self, *more: Path) -> None:
        self._mark(*dict.fromkeys([*self._grades.places, *more]), task=self._tasks.currentIndex())

    def _choose_versions(self) -> None:
        lesson = self._grades.lesson
        dialog = ChangesDialog(self.window(), changed_tasks(lesson), self._session.theme.px(480))
        ruled = dialog.applied_to(lesson) if asking.run_dialog(dialog) else lesson
        if ruled is lesson:
            return
        self._document.adopt(ruled)
        with asking.refusals_shown(self.window()):
            if self._files.save_lesson():
                self._mark_again()

    def _add_late_work(self) -> None:
        kinds = "Hand-ins and zips (*.pacwork *.zip);;All files (*)"
        names, _ = QFileDialog.getOpenFileNames(self.window(), "Add late work", str(self._files.folder), kinds)
        if names:
            with asking.refusals_shown(self.window()):
                self._mark_again(*map(Path, names))

    def _merge(self) -> None:
        window = self.window()
        name, _ = QFileDialog.getOpenFileName(window, "Merge scores", str(self._files.folder), "Scores (*.pacscores)")
        if not name:
            return
        with asking.refusals_shown(window):
            mine, theirs, yielded = self._file.scores, load_scores(Path(name)), frozenset[str]()
            differing = conflicts(mine, theirs)
            if differing:
                dialog = MergeDialog(window, self._grades, mine, theirs, differing, self._session.theme.px(560))
                if not asking.run_dialog(dialog):
                    return
                yielded = dialog.yielded
            self._change(lambda scores: merged(scores, theirs, yielded))
            parts = (part for student in self._grades.students for mark in student.tasks for part in mark.parts)
            changed = sum(part.score(mine) != part.score(self._file.scores) for part in parts)
            self._go_to(self._students.currentIndex(), self._tasks.currentIndex())
            self._session.tell(f"{Path(name).name} is merged, which has given or changed {counted(changed, 'score')}.")

    def _return(self) -> None:
        asking.run_dialog(ReturnDialog(self.window(), self._session, self._files, self._grades, self._file.scores))
