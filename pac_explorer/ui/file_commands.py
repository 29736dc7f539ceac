"""Opening and saving, without ever losing work unasked."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from pac_explorer.files import scene_file
from pac_explorer.files.atomic import Stamp, read_whole, stamp_of
from pac_explorer.files.chapters import formula_sheet, is_built_in
from pac_explorer.files.hand_in import MOST_BYTES, parse_hand_in, surely_answers
from pac_explorer.files.kinds import LESSON_SUFFIX, MARKDOWN_SUFFIXES, kind_of
from pac_explorer.files.preferences import MOST_RECENT, load_preferences
from pac_explorer.files.scores import carry_scores
from pac_explorer.files.stored import Notify, path_from, path_text
from pac_explorer.lessons.document import Place, name_of
from pac_explorer.lessons.handout import as_new_lesson, shares_tasks
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import Lesson, tasks_among
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import listed
from pac_explorer.scene.history import History, Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.course.progress import ProgressKeeper
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.home import scores_file, settings_file
from pac_explorer.ui.session import Session

T = TypeVar("T")


class FileCommands:
    """New, Open and Save for one window's scenes and lessons, with the questions that guard unsaved work."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self._window, self._session, self._document = window, session, session.document
        self.keeper = session.workspace.findChild(ProgressKeeper) or ProgressKeeper(session.workspace)
        self.course_lesson = session.preferences.lesson  # the file's name of the last one opened in Learn

    @property
    def recent(self) -> list[Path]:
        return [path_from(name) for name in load_preferences(settings_file()).recent]

    @property
    def folder(self) -> Path:
        return next((path.parent for path in self.recent if path.parent.is_dir()), Path.cwd())

    def _remember(self, path: Path) -> None:
        others = [path_text(each) for each in self.recent if each != path]
        self._session.prefer(recent=(path_text(path), *others)[:MOST_RECENT])

    def go_to(self, place: Place) -> None:
        self.keeper.keep()
        if place is self._document.place:
            return
        with self._document.at_once():
            self._document.go_to(place)
            if place is Place.PRACTICE and self._document.lesson is None:
                from pac_explorer.ui.practice.keeper import PracticeKeeper  # a start does not wait for it

                PracticeKeeper.of(self._session.workspace).practising.resume()

    def new(self) -> None:
        if self.may_drop_scene():
            self._document.open_scenes(Scenes.of(Scene.blank(self._session.scene.domain)))

    def browse(self) -> None:
        path = asking.file_to_open(self._window, self.folder)
        if path:
            self.open(path)

    def open(self, path: Path, preview: bool = True, place: Place | None = None) -> None:
        """`place` is where a lesson opens, if not in the usual one."""
        path = path.absolute()
        with asking.refusals_shown(self._window):
            kind = kind_of(path)
            if kind == "lesson":
                shipped = is_built_in(path)
                self._open_lesson(path, shipped, place or self._lesson_place())
                if shipped:
                    return
            elif kind == "hand-in":
                self._take_up(path)
            elif kind == "scene":
                self._open_scene(path)
            else:
                from pac_explorer.ui import data_commands

                if not data_commands.open_data(self._window, self._session, path, preview, self.may_drop_scene):
                    return
            self._remember(path)

    def _open_lesson(self, path: Path, shipped: bool, place: Place) -> None:
        def open_it(lesson: Lesson) -> None:
            if shipped and place is Place.LEARN:
                self.course_lesson = path.name
                if path != formula_sheet():  # a look at it must not move the student's place in the course
                    self._session.prefer(lesson=path.name)
            self.keeper.open(lesson, None if shipped else path)

        from pac_explorer.files.lesson_file import open_lesson  # a start does not wait for what reads lessons

        # The students' copy is only for working on, and Learn is where unfinished work is noted.
        self._read_and_open(path, open_lesson, lambda lesson: Place.LEARN if lesson.handout else place, open_it)

    def _open_scene(self, path: Path) -> None:
        """A scene with a task opens as a lesson of one page."""
        from pac_explorer.files.lesson_file import open_work

        place = self._lesson_place()
        self._read_and_open(
            path,
            open_work,
            lambda work: place if work[1] else Place.EXPLORE,
            lambda work: self._document.open_work(*work, path),
        )

    def _take_up(self, path: Path) -> None:
        """Opens a hand-in, so that a student can go on with their work on another computer."""
        document = self._document
        work = parse_hand_in(read_whole(path, MOST_BYTES), path.name)
        if document.master is None or not (document.keeps_progress and tasks_among(document.master.pages)):
            raise InputError(f"{path.name} is a hand-in. Open its homework first: “{work.lesson[:80]}”.")
        surely_answers(work, document.master)
        text = (
            f"This is the work of {work.student.full_name}. Go on from it? "
            "It replaces what this computer holds of the same work."
        )
        if asking.confirm(self._window, "Hand-in", text, "Go on from it") and self.keeper.keep():
            self.keeper.go_on_from(work)

    def _read_and_open(
        self,
        path: Path,
        read: Callable[[Path, Notify], T],
        place_for: Callable[[T], Place],
        open_it: Callable[[T], None],
    ) -> None:
        """Read before asking, so that a refusal leaves the open scene alone; and again if Save then wrote this file."""
        notices: list[str] = []

        def stamped() -> tuple[Stamp | None, T]:
            notices.clear()
            with with_progress(self._window, self._session, f"Opening {path.name}…"):
                return stamp_of(path), read(path, notices.append)

        stamp, content = stamped()
        place = place_for(content)
        if not (self.may_drop_scene() if place is Place.EXPLORE else self.may_drop_lesson_in(place)):
            return
        if stamp_of(path) != stamp:
            stamp, content = stamped()
        with self._document.at_once():
            self.go_to(place)
            self._document.stamps[path] = stamp or ()
            self._document.unread_parts[path] = notices
            open_it(content)
        if notices:
            text = "\n\n".join([f"{path.name} opens, but not all of it is understood.", *notices])
            asking.inform(self._window, "Not understood", text)
        elif isinstance(content, Lesson) and content.problems:
            self._session.complain(f"{path.name} opens, but not all of it is understood. {content.problems[0]}")

    def paste(self, corner: tuple[int, int] | None, text: str | None = None) -> None:
        from pac_explorer.ui import data_commands

        if self._document.at_home or self._document.place is Place.PRACTICE:
            self.go_to(Place.EXPLORE)
        data_commands.paste(self._window, self._session, corner, text)

    @property
    def works_on_lesson(self) -> bool:
        """Whether the user's work is the lesson itself, and not a scene or what a student does on its pages."""
        document = self._document
        if document.reviewing:
            return document.lesson_modified
        is_own = document.master is not None and not (document.master.handout or document.from_scene_file)
        return document.authoring or document.editing or (is_own and document.place is Place.TEACH)

    def save(self, anew: bool = False) -> bool:
        return self.save_lesson(anew) if self.works_on_lesson else self.save_scene(anew)

    def save_scene(self, anew: bool = False) -> bool:
        document = self._document
        if document.place is Place.PRACTICE:
            self._session.tell("Your practice is kept by itself.")
            return True
        if document.keeps_progress and not anew:
            kept = self.keeper.keep()
            if kept:
                way = "Hand in writes it" if document.student else "File > Save scene as writes this page"
                self._session.tell(f"Your work on this lesson is kept by itself. {way} to a file.")
            return kept
        return self._save_history(self._document.history, anew)

    def _save_history(self, history: History, anew: bool = False) -> bool:
        from pac_explorer.files.lesson_file import save_work

        document = self._document
        is_scratch = history is document.scratch
        page = None if is_scratch else document.page
        name = page.title if page else document.name
        known = document.path if is_scratch and not anew else None
        path = self._destination(known, self.suggestion(name, scene_file.SUFFIX), "scene")
        if path is None or not self.written(path, partial(save_work, path, history.scenes, page)):
            return False
        if is_scratch:
            document.path, document.name = path, name_of(path)
        history.mark_saved()
        self._session.tell(f"Saved {path.name}.")
        return True

    def save_lesson(self, anew: bool = False, as_new: bool | None = None) -> bool:
        """`anew` asks for a file's name. `as_new` makes it a lesson of its own; with None, the user is asked."""
        from pac_explorer.files.lesson_file import save_lesson
        from pac_explorer.files.markdown.edits import with_ids, written

        document = self._document
        left_out = self._settle_changed_scenes()
        if left_out is None:
            return False
        lesson = self._lesson_to_save(anew, as_new)
        if lesson is None:
            return False
        suggestion = document.lesson_path or self.suggestion(lesson.title, MARKDOWN_SUFFIXES[0])
        if anew and not lesson.handout:
            suggestion = suggestion.with_suffix(MARKDOWN_SUFFIXES[0])
        path = self._destination(None if anew else document.lesson_path, suggestion, "lesson")
        before = document.master
        if path is None or not self._may_replace(path, lesson):
            return False
        if document.editing and lesson is not before:  # or its new ids would go when the source is read anew
            lesson = written(lesson)
        whole, saved = with_ids(lesson) if document.editing else lesson, []
        if not self.written(path, lambda: saved.append(save_lesson(path, whole))):
            return False
        lesson = saved[0]
        if before and shares_tasks(lesson, before) and (document.lesson_path or not document.authoring):
            with asking.refusals_shown(self._window):
                carry_scores(scores_file(document.lesson_path), path)
        edited_meanwhile = document.master is not before
        if before and before.tasks and not shares_tasks(lesson, before):
            self.keeper.keep()
            document.adopt(lesson)
        elif not edited_meanwhile:
            document.take_saved(lesson)
        document.lesson_path, document.lesson_modified = path, edited_meanwhile
        document.announce()
        self._session.tell(
            f"Saved {path.name}, without the changes to {left_out}." if left_out else f"Saved {path.name}."
        )
        return True

    def save_package(self) -> None:
        """A copy, so the open lesson stays the file that it was."""
        from pac_explorer.files.lesson_file import save_lesson

        lesson = self._document.master
        assert lesson
        path = asking.file_to_save(self._window, self.suggestion(lesson.title, LESSON_SUFFIX), "lesson")
        if path and self.written(path, lambda: save_lesson(path, lesson)):
            self._session.tell(f"Wrote {path.name}, with your notes and answers. Hand out writes a copy for students.")

    def _settle_changed_scenes(self) -> str | None:
        """Scenes that were played with may go in or not. Returns the pages that are left out; None cancels."""
        from pac_explorer.files.authoring import keep_scenes

        document = self._document
        if document.editing:
            keep_scenes(document)
        changed = document.changed_pages if document.lesson is document.master and not document.reviewing else []
        if not changed:
            return ""
        pages = f"page{'s' if len(changed) > 1 else ''} {listed([str(index + 1) for index in changed])}"
        question = f"The scene has changed on {pages}. Save it as it is now?"
        answers = {True: "As it is now", False: "As it was", None: "Cancel"}
        as_now = asking.choose(self._window, "Save the lesson", question, answers)
        if as_now is None:
            return None
        if not as_now:
            return pages
        keep_scenes(document)
        return ""

    def _lesson_to_save(self, anew: bool, as_new: bool | None) -> Lesson | None:
        """A copy either stays the lesson that the students have, or starts with no student's work tied to it."""
        document, lesson = self._document, self._document.master
        assert lesson
        if as_new is None and anew and document.lesson_path and not lesson.handout:
            text = (
                "Is the copy a new lesson, such as next week's, or the same lesson in another file? "
                "Students' progress and hand-ins belong only to the same lesson."
            )
            answers = {False: "The same lesson", True: "A new lesson", None: "Cancel"}
            as_new = asking.choose(self._window, "Save lesson as", text, answers)
            if as_new is None:
                return None
        if as_new:
            return as_new_lesson(lesson)
        if document.lesson_path is None and not lesson.handout:  # such as a copy of a built-in lesson
            return replace(lesson, id=new_id())
        return lesson

    def _may_replace(self, path: Path, lesson: Lesson) -> bool:
        """The file of a homework is needed to mark it, so a new lesson does not take its place."""
        document = self._document
        old = document.master
        if path != document.lesson_path or old is None or lesson.id == old.id or not old.editions:
            return True
        text = f"{path.name} is needed to mark the homework that was handed out from it. Choose another name."
        asking.inform(self._window, "Save lesson as", text)
        return False

    def _destination(self, known: Path | None, suggestion: Path, kind: str) -> Path | None:
        """The known file, unless something else has written to it since this window did, or read it."""
        if known and stamp_of(known) not in (None, self._document.stamps.get(known)):
            text = f"{known.name} has changed on disk since it was opened here. Replacing it loses those changes."
            return self._copy_or_replace(known, kind, "Changed on disk", text)
        if known and self._document.unread_parts.get(known):
            text = f"Saving over {known.name} deletes what was not understood in it."
            text = "\n\n".join([text, *self._document.unread_parts[known]])
            return self._copy_or_replace(known, kind, "Not understood", text)
        return known or asking.file_to_save(
            self._window, suggestion, kind, (LESSON_SUFFIX, *MARKDOWN_SUFFIXES) * (kind == "lesson")
        )

    def _copy_or_replace(self, known: Path, kind: str, title: str, text: str) -> Path | None:
        as_copy = asking.choose(self._window, title, text, {True: "Save a copy…", False: "Replace", None: "Cancel"})
        if as_copy is None:
            return None
        if not as_copy:
            return known
        return asking.file_to_save(self._window, known.with_stem(f"{known.stem} copy"), kind)

    def written(self, path: Path, write: Callable[[], object]) -> bool:
        with asking.refusals_shown(self._window):
            with with_progress(self._window, self._session, f"Saving {path.name}…"):
                write()
            self._document.stamps[path] = stamp_of(path) or ()
            self._document.unread_parts.pop(path, None)
            self._remember(path)
            return True
        return False

    def suggestion(self, name: str, suffix: str) -> Path:
        return self.folder / f"{asking.safe_name(name)}{suffix}"

    def close_lesson(self) -> None:
        if self.may_drop_lesson():
            self._document.open_lesson(None)

    def _lesson_place(self) -> Place:
        """Where a lesson opens."""
        return Place.TEACH if self._document.place is Place.TEACH else Place.LEARN

    def take_to_teach(self) -> bool:
        """Moves the open lesson to Teach, where lessons are written and marked. False if the user would rather not."""
        document = self._document
        if document.place is Place.TEACH:
            return True
        here = document.place
        if not self.keeper.keep():
            return False
        agreed = self.may_drop_lesson_in(Place.TEACH)
        with document.at_once():
            self.go_to(here)
            if agreed:
                document.carry_lesson_to(Place.TEACH)
        return agreed

    def _show_to_ask(self, place: Place) -> None:
        """The room is not to see what is open in another place."""
        if place is not self._document.place:
            self._session.stage_unwanted.emit()
            self.go_to(place)

    def may_drop_lesson_in(self, place: Place) -> bool:
        """Whatever is asked about is put on show first."""
        there = self._document.seen_from(place)
        may_hold_work = there.lesson_unsaved or there.unsaved_homework or self.keeper.has_failed
        if there.lesson is None or not (there is self._document or may_hold_work):
            return True
        self._show_to_ask(place)
        return self.may_drop_lesson()

    def may_drop_lesson(self) -> bool:
        document = self._document
        if not self.keeper.keep():
            text = "Your latest work on this lesson could not be kept. Hand in writes it to a file of your choice."
            if not asking.confirm(self._window, "Unsaved work", text, "Discard", risky=True):
                return False
        save_page = partial(self._save_history, document.history)
        if document.unsaved_homework and not self._settled("your work on this page", save_page):
            return False
        if document.lesson_unsaved:
            return self._settled("the changes to the lesson", self.save_lesson)
        return True

    def may_drop_scene(self) -> bool:
        """Whether the scenes of Explore may go. They are put on show before anything is asked about them."""
        self.keeper.keep()
        own = self._document.scratch
        if not own.modified:
            return True
        self._show_to_ask(Place.EXPLORE)
        return self._settled(
            f"the scene “{self._document.name}” that you made in Explore", partial(self._save_history, own)
        )

    def may_drop_all(self) -> bool:
        places = dict.fromkeys([self._document.place, *Place])
        return all(map(self.may_drop_lesson_in, places)) and self.may_drop_scene()

    def _settled(self, what: str, save: Callable[[], bool]) -> bool:
        """Asks whether to save some work, and returns whether it may now be dropped."""
        answers = {True: "Save", False: "Discard", None: "Cancel"}
        wanted = asking.choose(self._window, "Unsaved work", f"Save {what}?", answers)
        if wanted is None:
            return False
        return save() if wanted else True
