"""Opening and saving, without ever losing work unasked."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from pac_explorer.files import lesson_file, ranges, scene_file
from pac_explorer.files.importing import could_be_categories, scene_for
from pac_explorer.files.opening import kind_of, open_examples
from pac_explorer.files.preferences import MOST_RECENT, load_preferences
from pac_explorer.files.tables import Choices, Dataset
from pac_explorer.model.errors import InputError
from pac_explorer.model.notation import listed
from pac_explorer.scene.history import Desk, History
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.importing import ImportDialog
from pac_explorer.ui.session import Session, settings_file

T = TypeVar("T")


def _read_around(path: Path, read: Callable[[Path], T], agreed: Callable[[], bool]) -> T | None:
    """Read before asking, so that a refusal leaves the open scene alone; and again if Save then wrote this file."""
    content, before = read(path), _identity(path)
    if not agreed():
        return None
    return content if _identity(path) == before else read(path)


def _identity(path: Path) -> tuple[int, int] | None:
    """A save swaps in a new file, so it changes this however coarse the clock is."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


class Filing:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session, self._document = window, session, session.document

    @property
    def recent(self) -> list[Path]:
        return [Path(name) for name in load_preferences(settings_file()).recent]

    @property
    def folder(self) -> Path:
        return next((path.parent for path in self.recent if path.parent.is_dir()), Path.cwd())

    def _remember(self, path: Path) -> None:
        others = [str(each) for each in self.recent if each != path.absolute()]
        self._session.prefer(recent=(str(path.absolute()), *others)[:MOST_RECENT])

    def new(self) -> None:
        if self.may_drop_all():
            self._document.open_desk(Desk.of(Scene.blank(self._session.scene.planar)))

    def browse(self) -> None:
        if path := asking.file_to_open(self._window, self.folder):
            self.open(path)

    def open(self, path: Path, preview: bool = True) -> None:
        with asking.refusals_shown(self._window):
            kind = kind_of(path)
            if kind == "lesson":
                shipped = path in lesson_file.course()
                if lesson := _read_around(path, lesson_file.open_lesson, self.may_drop_lesson):
                    self._document.open_lesson(lesson, None if shipped else path)
                if shipped:
                    return
            elif kind == "scene":
                if work := _read_around(path, lesson_file.open_work, self.may_drop_all):
                    self._document.open_work(*work, path)
            elif (dataset := self._read_data(path, preview)) is None:
                return
            elif self.may_drop_all():
                self._document.open_desk(Desk.of(scene_for(dataset.sample, self._session.scene.method)), name=path.stem)
                self._session.tell(" ".join(dataset.notices[:4]))
            self._remember(path)

    def _read_data(self, content: Path | str, preview: bool = True) -> Dataset | None:
        if isinstance(content, Path) and not preview:
            try:
                dataset = open_examples(content, Choices()).dataset
                if len(dataset.notices) <= 4 and (dataset.sample.planar or not could_be_categories(dataset.sample)):
                    return dataset
            except InputError:
                pass  # the preview names the cause, and offers the choices that may mend it
        dialog = ImportDialog(self._window, self._session, content)
        return dialog.dataset if asking.run(dialog) else None

    def paste(self, corner: tuple[int, int] | None, text: str | None = None) -> None:
        """Over the cells from `corner` on, or as more examples; anything else goes through the preview."""
        pasted = QGuiApplication.clipboard().text() if text is None else text
        if not pasted.strip():
            self._session.complain("The clipboard holds no text.")
            return
        try:
            scene = self._session.scene
            changed = (corner and ranges.pasted_over(scene, pasted, *corner)) or ranges.pasted_below(scene, pasted)
        except InputError as error:
            self._session.complain(str(error))
            return
        notices: tuple[str, ...] = ()
        if changed is None and (dataset := self._read_data(pasted)):
            changed, notices = ranges.appended(scene, dataset.sample), dataset.notices[:3]
            if changed is None:
                changed = scene_for(dataset.sample, scene.method)
                if self._document.history.desk.in_domain(changed.planar).examples.m:
                    notices += (
                        "These have other variables, so they replace the old examples. Undo brings those back.",
                    )
        if changed is not None:
            self._session.edit(lambda _: changed)
            self._session.tell(" ".join(notices))

    def save(self, anew: bool = False) -> bool:
        """A lesson that is being written is saved whole. Else a page is saved as a scene, as homework is."""
        if self._document.authoring and not anew:
            return self.save_lesson()
        return self._save_history(self._document.history, anew)

    def _save_history(self, history: History, anew: bool = False) -> bool:
        document, own = self._document, history is self._document.own
        path = document.path if own and not anew else None
        name = document.name if own or not document.page else document.page.title
        path = path or asking.file_to_save(self._window, self._suggestion(name, scene_file.SUFFIX), "scene")
        with asking.refusals_shown(self._window):
            if path:
                task = document.page if not own and document.page and document.page.goal else None
                lesson_file.save_work(path, history.desk, task)
                if own:
                    document.path, document.name = path, path.stem
                history.mark_saved()
                self._session.tell(f"Saved {path.name}.")
                self._remember(path)
                return True
        return False

    def save_lesson(self, anew: bool = False) -> bool:
        document = self._document
        assert document.lesson
        if changed := document.changed_pages:
            pages = listed([str(index + 1) for index in changed])
            question = f"The scene has changed on page{'s' * (len(changed) > 1)} {pages}. Save it as it is now?"
            answer = asking.choose(self._window, "Save the lesson", question, ["As it is now", "As it was", "Cancel"])
            if answer == "Cancel":
                return False
            for index in changed:
                document.keep_scene(index) if answer == "As it is now" else document.pages[index].mark_saved()
        suggestion = document.lesson_path or self._suggestion(document.lesson.title, lesson_file.SUFFIX)
        path = (not anew and document.lesson_path) or asking.file_to_save(self._window, suggestion, "lesson")
        with asking.refusals_shown(self._window):
            if path:
                lesson_file.save_lesson(path, document.lesson)
                document.lesson_path, document.lesson_modified = path, False
                self._session.tell(f"Saved {path.name}.")
                self._remember(path)
                return True
        return False

    def _suggestion(self, name: str, suffix: str) -> Path:
        safe = "".join(sign for sign in name if sign.isalnum() or sign in " -_")[:60].strip()
        return self.folder / f"{safe or 'Untitled'}{suffix}"

    def close_lesson(self) -> None:
        if self.may_drop_lesson():
            self._document.open_lesson(None)

    def may_drop_lesson(self) -> bool:
        document = self._document
        for index in document.unsaved_homework:
            document.turn_to(index)
            if not self._settled("your work on this page", lambda: self._save_history(document.history)):
                return False
        return not document.lesson_unsaved or self._settled("the changes to the lesson", self.save_lesson)

    def may_drop_all(self) -> bool:
        own = self._document.own
        what = f"the changes to “{self._document.name}”"
        return self.may_drop_lesson() and (not own.modified or self._settled(what, lambda: self._save_history(own)))

    def _settled(self, what: str, save: Callable[[], bool]) -> bool:
        answer = asking.choose(self._window, "Unsaved work", f"Save {what}?", ["Save", "Discard", "Cancel"])
        return save() if answer == "Save" else answer == "Discard"
