"""The dialog that writes a problem sheet."""

from random import randrange

from PySide6.QtWidgets import QCheckBox, QComboBox, QSpinBox, QWidget

from pac_explorer.figures.problem_sheet import write_sheet
from pac_explorer.lessons.problems.catalog import MOST_IN_A_SET, tickets_for
from pac_explorer.lessons.problems.exercise import TOPICS
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.file_commands import FileCommands
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, named, row, titled

_ABOUT = "The same seed gives the same problems, so you can write one sheet without solutions and one with them."


class SheetDialog(asking.Dialog):
    """A PDF is for printing. A lesson can be edited, and handed out as homework."""

    def __init__(self, parent: QWidget, session: Session, files: FileCommands) -> None:
        super().__init__(parent, "Problem sheet")
        self._session, self._files = session, files
        self._topic, self._format = named(QComboBox(), "Topic"), named(QComboBox(), "Format")
        for topic, name in {"": "All topics", **TOPICS}.items():
            self._topic.addItem(name, topic)
        self._format.addItem("A PDF, for printing", ".pdf")
        self._format.addItem("A lesson, for editing or handing out", ".md")
        self._count = named(QSpinBox(minimum=1, maximum=MOST_IN_A_SET, value=len(TOPICS)), "Problems")
        self._seed = named(QSpinBox(minimum=0, maximum=999_999_999), "Seed")
        self._seed.setValue(session.sheet_seed or randrange(1, 1_000))
        self._solutions = named(QCheckBox("Add the worked solutions at the end"), "Add the worked solutions at the end")
        numbers = row(titled(self._count), titled(self._seed))
        parts = titled(self._topic), numbers, label(_ABOUT, wrap=True), self._solutions, titled(self._format)
        buttons = [button("Cancel", "", self.reject), asking.main_button("Save…", self._save)]
        self.fill(*parts, buttons=buttons, width=session.theme.px(400))

    def _save(self) -> None:
        topic, with_solutions = self._topic.currentData(), self._solutions.isChecked()
        seed = self._session.sheet_seed = self._seed.value()
        name = f"Problems {seed}{' with solutions' * with_solutions}"
        path = asking.file_to_save(self, self._files.suggestion(name, self._format.currentData()), "problem sheet")
        if path is None:
            return
        with asking.refusals_shown(self):
            with with_progress(self, self._session, f"Writing {path.name}…"):
                tickets = tickets_for([topic] if topic else list(TOPICS), self._count.value(), seed)
                write_sheet(path, tickets, with_solutions, self._session.document.preferred_symbols)
            self._session.tell(f"Wrote {path.name}.")
            self.accept()
