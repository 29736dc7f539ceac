"""Choosing, making and editing the file of a user's own learner."""

import sys
from functools import partial
from pathlib import Path

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QFileDialog, QWidget

from pac_explorer.files import learner_file
from pac_explorer.files.atomic import write_whole
from pac_explorer.jobs.learner_process import LearnerFile
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.learner_spec import id_of
from pac_explorer.scene import setup_edits, sources
from pac_explorer.scene.scene import RunKind, Scene, Source
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label

# Never the program that a double click starts: on Windows that would run the file.
_EDITORS = {"win32": ["notepad"], "darwin": ["open", "-t"]}
_EXAMPLES_FOR_REAL_NUMBERS = {"tightest_fit_with_a_bug.py"}


def _with_own_learner(file: LearnerFile, scene: Scene) -> Scene:
    if scene.source is Source.ONLINE:  # the user's function takes all the examples at once
        scene = sources.switch(scene, Source.BY_HAND)
    return setup_edits.with_spec(scene, learner_id=id_of(file))


def use_learner(session: Session, file: LearnerFile) -> None:
    session.workspace.learner.use(file)
    # A lesson's page stays as it is, whatever the student's file is called.
    if not (session.document.lesson and session.scene.run_kind is RunKind.OWN_LEARNER):
        session.edit(partial(_with_own_learner, file))
    session.jobs.warm_up()
    session.refresh()


def edit_learner(session: Session) -> None:
    file = session.workspace.learner.file
    if file is None or file.pickled:
        raise InputError("This learner has no file: it is a function from Python.")
    program, *arguments = _EDITORS.get(sys.platform, ["xdg-open"])
    QProcess.startDetached(program, [*arguments, file.path])
    session.tell(f"Edit {file.path} in any editor. Each save runs it again.")


class OwnLearnerDialog(asking.Dialog):
    """A dialog for opening the Python file of a user's own learner, or making one from a template or an example."""

    def __init__(self, parent: QWidget, session: Session, folder: Path) -> None:
        super().__init__(parent, "Your own learner")
        self._session, self._folder = session, folder
        scene = session.scene
        start = partial(self._start_from, "my_learner.py", learner_file.template(scene))
        examples = [
            button(f"{title}…", "Save a copy, and run it", partial(self._start_from, name, learner_file.example(name)))
            for name, title in learner_file.EXAMPLES.items()
            if not (scene.bits and name in _EXAMPLES_FOR_REAL_NUMBERS)
        ]
        self.fill(
            label("A learner is a Python file with a function learn(X, y). Each save runs it again.", "", wrap=True),
            asking.main_button("New, from a template…", start),
            button("Open a file…", "One that you have written", self._open),
            label("Or start from an example", "section"),
            *examples,
            button("A notebook for Jupyter…", "Save a copy", self._save_notebook),
            label("The code can do all that you can on this computer. Open only files that you trust.", wrap=True),
            buttons=[button("Cancel", "", self.reject)],
            width=session.theme.px(380),
        )

    def _open(self) -> None:
        name, _ = QFileDialog.getOpenFileName(self, "Open a learner", str(self._folder), "Python (*.py);;All (*)")
        if name:
            with asking.refusals_shown(self):
                self._use(Path(name))

    def _start_from(self, name: str, text: str) -> None:
        path = asking.file_to_save(self, self._folder / name, "learner")
        if path:
            with asking.refusals_shown(self):
                write_whole(path, text)
                self._use(path)

    def _save_notebook(self) -> None:
        path = asking.file_to_save(self, self._folder / learner_file.NOTEBOOK, "notebook")
        if path:
            with asking.refusals_shown(self):
                write_whole(path, learner_file.example(learner_file.NOTEBOOK))
                self._session.tell(f"Wrote {path.name}. Open it in Jupyter.")
                self.accept()

    def _use(self, path: Path) -> None:
        use_learner(self._session, learner_file.read_learner(path))
        self._session.tell(f"{path.name} is the learner now. Each save runs it again.")
        self.accept()
