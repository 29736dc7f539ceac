"""The dialog that writes the gradebook and the feedback, after it has listed what is amiss."""

from collections.abc import Callable
from pathlib import Path
from unicodedata import normalize

from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QPlainTextEdit, QWidget

from pac_explorer.figures.feedback import write_feedback
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.gradebook import Filled, filled_in, things_to_know
from pac_explorer.files.gradebook_layouts import ChoiceNeededError
from pac_explorer.files.grades import Grades, grades_csv
from pac_explorer.files.sheet_cells import Sheet, read_sheet
from pac_explorer.lessons.scores import Scores
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, named, row, set_shown, set_state

_ABOUT_THE_SHEET = (
    "Choose the sheet that Moodle, Canvas or Blackboard has exported, or a roster of your own, to get it back with "
    "this homework's grades filled in. Without one, you get a plain table with a column for each task."
)
_ABOUT_THE_FEEDBACK = "Each student gets a PDF with their answers, their marks and the reasons, and your comments."


class ReturnDialog(asking.Dialog):
    """It stays open, so that both files can be written."""

    def __init__(self, parent: QWidget, session: Session, files: FileCommands, grades: Grades, scores: Scores) -> None:
        super().__init__(parent, "Return the homework")
        self._session, self._files, self._grades, self._scores = session, files, grades, scores
        self._sheet: tuple[Path, Sheet] | None = None
        self._filled: Filled | None = None
        self._status, self._written = label(_ABOUT_THE_SHEET, "", wrap=True), label(" ", "strong", wrap=True)
        self._assignment = named(QComboBox(placeholderText="Choose the assignment"), "Assignment")
        self._assignment.activated.connect(self._fill_in)
        self._amiss = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "Before you return it")
        self._amiss.setMinimumHeight(session.theme.px(130))
        self._solutions = named(QCheckBox("Include the solutions"), "Include the solutions")
        self._write_grades = button("Write the grades…", "", self._save_grades, "main")
        choose = button("Choose the sheet…", "", self._choose_sheet)
        feedback = button(
            "Write the feedback…", "A zip, laid out as your platform takes it.", self._save_feedback, "main"
        )
        self.fill(
            label("Before you return it", "section"),
            self._amiss,
            label("Grades", "section"),
            self._status,
            self._assignment,
            row(choose, None, self._write_grades),
            label("Feedback", "section"),
            label(_ABOUT_THE_FEEDBACK, "", wrap=True),
            row(self._solutions, None, feedback),
            self._written,
            buttons=[button("Close", "", self.reject)],
            width=session.theme.px(600),
        )
        self._assignment.hide()
        self._list_what_is_amiss()

    def _list_what_is_amiss(self) -> None:
        grades = self._grades
        lists = things_to_know(grades, self._scores, self._filled)
        lists["Hand-ins to look into"] = [
            f"{each.name_and_id}: {flag}" for each in grades.students for flag in each.flags
        ]
        lists["Files that are not marked"] = [f"{file}: {reason}" for file, reason in grades.unreadable]
        texts = [
            "\n".join([f"{title} ({len(lines)}):", *(f"•  {each}" for each in lines)])
            for title, lines in lists.items()
            if lines
        ]
        self._amiss.setPlainText("\n\n".join(texts) or "Every file is marked, and every answer is scored.")

    def _choose_sheet(self) -> None:
        kinds = "Sheets (*.csv *.tsv *.txt *.xls *.xlsx *.ods);;All files (*)"
        name, _ = QFileDialog.getOpenFileName(self, "Choose the sheet", str(self._files.folder), kinds)
        if name:
            with asking.refusals_shown(self):
                self._sheet = Path(name), read_sheet(Path(name))
                self._assignment.clear()
                self._fill_in()

    def _fill_in(self) -> None:
        assert self._sheet
        self._filled, headings = None, []
        try:
            self._filled = filled_in(self._sheet[1], self._grades, self._scores, self._assignment.currentText())
            status, headings = self._filled.summary, list(self._filled.layout.assignments)
        except ChoiceNeededError as error:
            status, headings = "No assignment of the sheet is plainly this homework. Which is it?", error.headings
        except InputError as error:
            status = str(error)
        if not self._assignment.count():
            self._assignment.addItems(headings)
            self._assignment.setCurrentIndex(
                self._assignment.findText(normalize("NFKC", self._filled.heading)) if self._filled and headings else -1
            )
        set_shown(self._assignment, self._assignment.count())
        self._status.setText(status)
        set_state(self._status, "state", "" if self._filled else "wrong")
        self._write_grades.setEnabled(self._filled is not None)
        self._list_what_is_amiss()

    def _save_grades(self) -> None:
        content = self._filled.content if self._filled else grades_csv(self._grades, self._scores)
        suggestion = self._files.suggestion(f"{self._grades.lesson.title} grades", ".csv")
        if self._sheet:
            path, sheet = self._sheet
            suggestion = path.with_name(f"{path.stem} filled in{'.csv' if sheet.is_workbook else path.suffix.lower()}")
        self._save(suggestion, "sheet", lambda path: write_whole(path, content))

    def _save_feedback(self) -> None:
        suggestion = self._files.suggestion(f"{self._grades.lesson.title} feedback", ".zip")
        self._save(
            suggestion,
            "feedback",
            lambda path: write_feedback(path, self._grades, self._scores, self._solutions.isChecked()),
        )

    def _save(self, suggestion: Path, kind: str, write: Callable[[Path], None]) -> None:
        path = asking.file_to_save(self, suggestion, kind)
        if path:
            with asking.refusals_shown(self):
                if path.exists() and any(each.exists() and path.samefile(each) for each in self._grades.places):
                    raise InputError(f"{path.name} holds the students' work. Choose another name.")
                with with_progress(self, self._session, f"Writing {path.name}…"):
                    write(path)
                self._written.setText(f"Wrote {path.name}.")
