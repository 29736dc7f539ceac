"""The commands about lessons: reading them in View, writing them in Edit, and homework in File."""

from functools import partial
from pathlib import Path

from pac_explorer.files.chapters import course
from pac_explorer.lessons.document import Place
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.menus.parts import Parts

_PREVIEWS = {
    "slides": "See the page as the room will.",
    "reading": "See the page as a student reads it.",
    "scene": "Arrange the page's scene with every control.",
}


class _LessonCommands:
    """What the commands about lessons do, and when they apply."""

    def __init__(self, parts: Parts) -> None:
        self._window = parts.window
        self._session = parts.session
        self._document = parts.session.document
        self._files = parts.files
        self._find_workbench = parts.find_workbench

    def in_lesson(self) -> bool:
        return self._document.lesson is not None and self._document.place is not Place.PRACTICE

    def has_tasks(self) -> bool:
        return self.in_lesson() and bool(self._document.lesson and self._document.lesson.tasks)

    def is_own_lesson(self) -> bool:
        """Whether the teacher's copy of a lesson is open, off the stage."""
        lesson = self._document.lesson
        return lesson is not None and not lesson.handout and not self._session.presenting

    def show_course(self) -> None:
        self._files.go_to(Place.LEARN)
        self._files.close_lesson()

    def start_course(self) -> None:
        names = {path.stem: path for path in course()}
        self._files.open(names.get(Path(self._session.preferences.lesson).stem, course()[0]), place=Place.LEARN)

    def lesson_after(self) -> Path | None:
        """The next lesson of the course, if one of the course is being worked through."""
        document, current = self._document, self._files.course_lesson
        if document.lesson_path or not document.keeps_progress or document.place is not Place.LEARN:
            return None
        names = [path.name for path in course()]
        return course()[names.index(current) + 1] if current in names[:-1] else None

    def open_next_lesson(self) -> None:
        self._files.open(self.lesson_after() or course()[0])

    def can_turn(self, by: int) -> bool:
        document = self._document
        return 0 <= document.index + by < len(document.pages) and not document.reviewing

    def turn(self, by: int) -> None:
        self._document.turn_to(self._document.index + by)

    def reveal(self) -> None:
        asked = self._document.page_scene.asking
        if asked and not self._session.presenting:
            self._document.predict(asked.reply, final=True)
        else:
            self._session.show(veiled=False)

    def reset(self) -> None:
        self._session.actions["wipe"].trigger()
        self._document.reset_page()

    def lesson_to_add_to(self) -> Lesson | None:
        """The open lesson; or, from Explore, the one that is being edited in Teach."""
        document = self._document
        if document.place is not Place.EXPLORE:
            return document.lesson
        teach = document.seen_from(Place.TEACH)
        return teach.lesson if teach.editing else None

    def add_page(self) -> None:
        document, files = self._document, self._files
        if document.lesson:
            agreed = files.take_to_teach() and files.keeper.keep()
        else:
            agreed = self.lesson_to_add_to() is not None or self._cleared_teach()
        if agreed:
            from pac_explorer.files.authoring import add_page

            has_scene = document.page is None or document.page.has_scene
            add_page(
                document, document.off_stage(document.history).unveiled().scene.without_aside() if has_scene else None
            )

    def _cleared_teach(self) -> bool:
        """Closes what is open in Teach, to make room for a new lesson."""
        if not self._files.may_drop_lesson_in(Place.TEACH):
            return False
        with self._document.at_once():
            self._files.go_to(Place.TEACH)
            self._document.open_lesson(None)
        return True

    def mark(self, zipped: bool) -> None:
        if self._files.take_to_teach():
            self._find_workbench().marking.mark(zipped)

    def switch_editing(self) -> None:
        if not (self._files.take_to_teach() and self._files.keeper.keep()):
            return
        from pac_explorer.files.authoring import start_editing, stop_editing

        document = self._document
        with document.at_once():
            (stop_editing if document.editing else start_editing)(document)
            if document.keeps_progress and document.master:  # nothing was changed, so the work goes on
                index = document.index
                self._files.keeper.open(document.master, document.lesson_path)
                document.turn_to(index)

    def preview(self, mode: str) -> None:
        self._session.workspace.preview = mode
        self._session.refresh()

    def hand_out(self) -> None:
        from pac_explorer.ui.homework import handing

        handing.hand_out(self._window, self._session, self._files)

    def preview_version(self) -> None:
        from pac_explorer.files.authoring import keep_scenes
        from pac_explorer.ui.homework.preview import PreviewDialog

        document = self._document
        if document.editing:
            keep_scenes(document)
        assert document.master and document.page
        name = document.student.name if document.student else ""
        asking.run_dialog(
            PreviewDialog(self._window, self._session, document.master, document.page.id, name or "Student 1")
        )

    def may_hand_in(self) -> bool:
        document = self._document
        as_teacher = document.editing or document.reviewing or self._session.presenting
        return self.has_tasks() and not document.needs_name and not as_teacher

    def hand_in(self) -> None:
        from pac_explorer.ui.homework.handing import HandInDialog, offer_newer_files

        document = self._document
        if document.lesson and document.lesson.varies and not (document.student and document.student.name):
            raise InputError("Each student hands in their own version. Save the lesson, and open it again to try one.")
        offer_newer_files(self._window, self._session)
        self._files.keeper.keep()
        asking.run_dialog(HandInDialog(self._window, self._session, self._files))

    def write_problem_sheet(self) -> None:
        from pac_explorer.ui.homework.problem_sheet import SheetDialog

        asking.run_dialog(SheetDialog(self._window, self._session, self._files))

    def may_mark(self) -> bool:
        return self.is_own_lesson() and self.has_tasks()


def reading_entries(parts: Parts) -> list[Entry]:
    session, document, files = parts.session, parts.session.document, parts.files
    lesson = _LessonCommands(parts)

    def off_stage() -> bool:
        return not session.presenting

    def revealing() -> str:
        """The students' copy of a lesson may have nothing to show."""
        question = document.page.question if document.page else None
        return "Go on" if question and not (question.solution or question.ask.has_an_answer) else "Show the solution"

    def awaits_an_answer() -> bool:
        has_question = document.page and document.page.question and document.page_scene.asking
        return session.scene.visibility.awaits_prediction or bool(has_question and off_stage())

    return [
        Command("gallery", "All lessons of the &course", lesson.show_course, "Ctrl+L", off_stage, anywhere=True),
        Command(
            "start-course",
            "&Start or continue the course",
            lesson.start_course,
            short=lambda: "Continue the course" if session.preferences.lesson else "Start the course",
            anywhere=True,
        ),
        Command("next-lesson", "Next lesson", lesson.open_next_lesson, "", lesson.lesson_after),
        Command(
            "close-lesson", "Close the lesson", files.close_lesson, "", lesson.in_lesson, tip="Go back to the list."
        ),
        None,
        Command(
            "previous-page",
            "Previous page",
            partial(lesson.turn, -1),
            "Alt+Left | Ctrl+PgUp",
            partial(lesson.can_turn, -1),
        ),
        Command(
            "next-page", "Next page", partial(lesson.turn, 1), "Alt+Right | Ctrl+PgDown", partial(lesson.can_turn, 1)
        ),
        Command("reveal", revealing, lesson.reveal, "V", awaits_an_answer),
        Command("reset-page", "Reset the page", lesson.reset, "R", lambda: document.lesson, short="Reset"),
        Command(
            "unlock",
            "Show all controls",
            lambda: session.show(unlocked=not session.scene.view.unlocked),
            "Ctrl+U",
            lambda: lesson.in_lesson() and off_stage() and not (document.is_sealed or document.editing),
            lambda: lesson.in_lesson() and session.scene.view.unlocked,
        ),
        Command(
            "to-page",
            "Keyboard to the page",
            lambda: parts.find_workbench().keys_to_page(),
            "Shift+F6 | Ctrl+7",
            lambda: document.lesson,
        ),
    ]


def writing_entries(parts: Parts) -> list[Entry]:
    session, document = parts.session, parts.session.document
    lesson = _LessonCommands(parts)

    def preview(mode: str, text: str) -> Command:
        return Command(
            f"preview-{mode}",
            text,
            partial(lesson.preview, mode),
            enabled=lambda: (
                document.editing and not (mode == "scene" and document.page and document.page.has_generated_scene)
            ),
            checked=lambda: document.editing and session.workspace.preview == mode,
            tip=_PREVIEWS[mode],
        )

    return [
        Command(
            "add-page",
            lambda: "Add this scene as a pa&ge" if lesson.lesson_to_add_to() else "&New lesson from this scene",
            lesson.add_page,
            "Ctrl+Shift+A",
            lambda: lesson.is_own_lesson() or not (document.lesson or session.presenting),
            anywhere=True,
        ),
        Command(
            "edit-lesson",
            "&Edit the lesson",
            lesson.switch_editing,
            "Ctrl+Shift+E",
            lesson.is_own_lesson,
            lambda: document.editing,
        ),
        (
            "Pre&view of the page",
            [preview("slides", "Slides"), preview("reading", "Reading"), preview("scene", "Scene")],
        ),
    ]


def homework_entries(parts: Parts) -> list[Entry]:
    lesson = _LessonCommands(parts)
    return [
        Command("hand-in", "Hand &in…", lesson.hand_in, "", lesson.may_hand_in, tip="Write your homework to one file."),
        Command(
            "hand-out",
            "&Hand out…",
            lesson.hand_out,
            "",
            lesson.is_own_lesson,
            tip="Write one file for students, without your notes or the answers to tasks.",
        ),
        Command(
            "student-version",
            "A student's &version…",
            lesson.preview_version,
            "",
            lesson.may_mark,
            tip="See the tasks as any one student gets them, with their solutions.",
        ),
        Command("mark", "&Mark a folder…", partial(lesson.mark, False), "", lesson.may_mark, short="Mark a folder…"),
        Command("mark-zip", "Mark a &zip…", partial(lesson.mark, True), "", lesson.may_mark, short="Mark a zip…"),
        Command(
            "problem-sheet",
            "Pro&blem sheet…",
            lesson.write_problem_sheet,
            tip="Write generated problems to a PDF or a lesson, with or without solutions.",
            anywhere=True,
        ),
    ]
