"""Opening and saving, without ever losing work unasked."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from pac_explorer.files import lesson_file, scene_file
from pac_explorer.files.atomic import Stamp, read_whole, stamp_of
from pac_explorer.files.hand_in import MOST_BYTES, parse_hand_in
from pac_explorer.files.kinds import kind_of
from pac_explorer.files.preferences import MOST_RECENT, load_preferences
from pac_explorer.files.stored import path_from, path_text
from pac_explorer.lessons.document import name_of
from pac_explorer.lessons.marking import require_belonging
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import listed
from pac_explorer.scene.history import History, Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.course.progress import ProgressKeeper
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.home import settings_file
from pac_explorer.ui.session import Session

T = TypeVar("T")


class FileCommands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session, self._document = window, session, session.document
        self.keeper = ProgressKeeper(session)

    @property
    def recent(self) -> list[Path]:
        return [path_from(name) for name in load_preferences(settings_file()).recent]

    @property
    def folder(self) -> Path:
        return next((path.parent for path in self.recent if path.parent.is_dir()), Path.cwd())

    def _remember(self, path: Path) -> None:
        others = [path_text(each) for each in self.recent if each != path]
        self._session.prefer(recent=(path_text(path), *others)[:MOST_RECENT])

    def new(self) -> None:
        if self.may_drop_all():
            self._document.open_scenes(Scenes.of(Scene.blank(self._session.scene.domain)))

    def browse(self) -> None:
        if path := asking.file_to_open(self._window, self.folder):
            self.open(path)

    def open(self, path: Path, preview: bool = True) -> None:
        path = path.absolute()
        with asking.refusals_shown(self._window):
            kind = kind_of(path)
            if kind == "lesson":
                shipped = path in lesson_file.course()
                if lesson := self._read_around(path, lesson_file.open_lesson, self.may_drop_lesson):
                    if shipped:
                        self._session.prefer(lesson=path.name)
                    self.keeper.open(lesson, None if shipped else path)
                if shipped:
                    return
            elif kind == "hand-in":
                self._take_up(path)
            elif kind == "scene":
                if work := self._read_around(path, lesson_file.open_work, self.may_drop_all):
                    self._document.open_work(*work, path)
            else:
                from pac_explorer.ui import data_commands

                if not data_commands.open_data(self._window, self._session, path, preview, self.may_drop_all):
                    return
            self._remember(path)

    def _take_up(self, path: Path) -> None:
        """So that a student can go on with their work on another computer."""
        document, work = self._document, parse_hand_in(read_whole(path, MOST_BYTES), path.name)
        if document.master is None or not document.keeps_progress:
            raise InputError(f"{path.name} is a hand-in. Open its homework first: “{work.lesson[:80]}”.")
        require_belonging(work, document.master)
        whose = f"what {work.student} has done" if document.master.personal else "all that has been done"
        text = f"Go on from this hand-in? It replaces {whose} on this homework on this computer."
        if asking.choose(self._window, "Hand-in", text, ["Go on from it", "Cancel"]) != "Cancel" and self.keeper.keep():
            self._session.prefer(student=work.student)
            document.take_up(work)

    def _read_around(self, path: Path, read: Callable[[Path], T], agreed: Callable[[], bool]) -> T | None:
        """Read before asking, so that a refusal leaves the open scene alone; and again if Save then wrote this file."""

        def stamped() -> tuple[Stamp | None, T]:
            with with_progress(self._window, self._session, f"Opening {path.name}…"):
                return stamp_of(path), read(path)

        stamp, content = stamped()
        if not agreed():
            return None
        if stamp_of(path) != stamp:
            stamp, content = stamped()
        self._document.stamps[path] = stamp or ()
        return content

    def paste(self, corner: tuple[int, int] | None, text: str | None = None) -> None:
        from pac_explorer.ui import data_commands

        data_commands.paste(self._window, self._session, corner, text)

    def save(self, anew: bool = False) -> bool:
        """A lesson that is being written is saved whole."""
        document = self._document
        if (document.authoring or document.editing) and not anew:
            return self.save_lesson()
        if document.keeps_progress and not anew:
            if kept := self.keeper.keep():
                self._session.tell(
                    "Your work on this lesson is kept by itself. File > Save scene as writes this page to a file."
                )
            return kept
        return self._save_history(self._document.history, anew)

    def _save_history(self, history: History, anew: bool = False) -> bool:
        document, own = self._document, history is self._document.own
        name = document.name if own or not document.page else document.page.title
        task = document.page if not own and document.page and document.page.goal else None
        known = document.path if own and not anew else None
        path = self._destination(known, self.suggestion(name, scene_file.SUFFIX), "scene")
        if path is None or not self.written(path, partial(lesson_file.save_work, path, history.scenes, task)):
            return False
        if own:
            document.path, document.name = path, name_of(path)
        history.mark_saved()
        self._session.tell(f"Saved {path.name}.")
        return True

    def save_lesson(self, anew: bool = False) -> bool:
        document, left_out = self._document, ""
        if document.editing:
            document.keep_scenes()
        if changed := document.changed_pages if document.lesson is document.master and not document.reviewing else []:
            pages = f"page{'s' if len(changed) > 1 else ''} {listed([str(index + 1) for index in changed])}"
            question = f"The scene has changed on {pages}. Save it as it is now?"
            answer = asking.choose(self._window, "Save the lesson", question, ["As it is now", "As it was", "Cancel"])
            if answer == "Cancel":
                return False
            if answer == "As it was":
                left_out = f", without the changes to {pages}"
            else:
                for index in changed:
                    document.keep_scene(index)
        lesson = document.master
        assert lesson
        suggestion = document.lesson_path or self.suggestion(lesson.title, lesson_file.SUFFIX)
        path = self._destination(None if anew else document.lesson_path, suggestion, "lesson")
        if path is None or not self.written(path, partial(lesson_file.save_lesson, path, lesson)):
            return False
        if document.lesson_path:
            from pac_explorer.files.grades import carry_scores

            with asking.refusals_shown(self._window):
                carry_scores(document.lesson_path, path)
        document.lesson_path, document.lesson_modified = path, document.master is not lesson
        document.announce()
        self._session.tell(f"Saved {path.name}{left_out}.")
        return True

    def _destination(self, known: Path | None, suggestion: Path, kind: str) -> Path | None:
        """The known file, unless something else has written to it since this window did, or read it."""
        if known and stamp_of(known) not in (None, self._document.stamps.get(known)):
            text = f"{known.name} has changed on disk since it was opened here. Replacing it loses those changes."
            answer = asking.choose(self._window, "Changed on disk", text, ["Save a copy…", "Replace", "Cancel"])
            if answer != "Save a copy…":
                return known if answer == "Replace" else None
            return asking.file_to_save(self._window, known.with_stem(f"{known.stem} copy"), kind)
        return known or asking.file_to_save(self._window, suggestion, kind)

    def written(self, path: Path, write: Callable[[], None]) -> bool:
        with asking.refusals_shown(self._window):
            with with_progress(self._window, self._session, f"Saving {path.name}…"):
                write()
            self._document.stamps[path] = stamp_of(path) or ()
            self._remember(path)
            return True
        return False

    def suggestion(self, name: str, suffix: str) -> Path:
        safe = "".join(sign for sign in name if sign.isalnum() or sign in " -_")[:60].strip()
        return self.folder / f"{safe or 'Untitled'}{suffix}"

    def close_lesson(self) -> None:
        if self.may_drop_lesson():
            self._document.open_lesson(None)

    def may_drop_lesson(self) -> bool:
        document = self._document
        if not self.keeper.keep():
            text = "Your latest work on this lesson could not be kept. Hand in writes it to a file of your choice."
            if asking.choose(self._window, "Unsaved work", text, ["Cancel", "Discard"]) == "Cancel":
                return False
        if document.unsaved_homework and not self._settled(
            "your work on this page", lambda: self._save_history(document.history)
        ):
            return False
        return not document.lesson_unsaved or self._settled("the changes to the lesson", self.save_lesson)

    def may_drop_all(self) -> bool:
        own = self._document.own
        what = f"the changes to {'your scene ' if self._document.lesson else ''}“{self._document.name}”"
        return self.may_drop_lesson() and (not own.modified or self._settled(what, lambda: self._save_history(own)))

    def _settled(self, what: str, save: Callable[[], bool]) -> bool:
        answer = asking.choose(self._window, "Unsaved work", f"Save {what}?", ["Save", "Discard", "Cancel"])
        return save() if answer == "Save" else answer == "Discard"
