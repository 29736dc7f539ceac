"""The Lessons and Help menus."""

from functools import partial
from pathlib import Path

from pac_explorer.files.lesson_file import course
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene import setup_edits
from pac_explorer.ui.actions import Command, Entry, When, keys_only
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.glossary import show_glossary
from pac_explorer.ui.dialogs.manual import Manual
from pac_explorer.ui.dialogs.shortcuts import show_shortcuts
from pac_explorer.ui.menus.parts import Parts


class _LessonCommands:
    """What the commands of the Lessons menu do, and when they apply."""

    def __init__(self, parts: Parts) -> None:
        self._window = parts.window
        self._session = parts.session
        self._document = parts.session.document
        self._files = parts.files

    def in_lesson(self) -> bool:
        return self._document.lesson is not None

    def has_tasks(self) -> bool:
        return bool(self._document.lesson and self._document.lesson.tasks)

    def is_own_lesson(self) -> bool:
        """Whether the teacher's copy of a lesson is open, off the stage."""
        lesson = self._document.lesson
        return lesson is not None and not lesson.handout and not self._session.presenting

    def browse(self) -> None:
        from pac_explorer.ui.dialogs.gallery import Gallery

        gallery = Gallery(self._window, self._session)
        if asking.run_dialog(gallery):
            self._files.open(gallery.path)

    def start_course(self) -> None:
        names = {path.name: path for path in course()}
        self._files.open(names.get(self._session.preferences.lesson, course()[0]))

    def lesson_after(self) -> Path | None:
        """The next lesson of the course, if one of the course is being worked through."""
        names = [path.name for path in course()]
        current = self._session.preferences.lesson
        if self._document.lesson_path or not self._document.keeps_progress or current not in names[:-1]:
            return None
        return course()[names.index(current) + 1]

    def open_next_lesson(self) -> None:
        self._files.open(self.lesson_after() or course()[0])

    def play(self) -> None:
        self._session.edit(
            lambda scene: setup_edits.start_game(scene, setup_edits.LUCK).showing(window=None, veiled=False)
        )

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

    def add_page(self) -> None:
        if self._files.keeper.keep():
            self._document.add_page()

    def switch_editing(self) -> None:
        if not self._files.keeper.keep():
            return
        document = self._document
        with document.at_once():
            document.edit_lesson(not document.editing)
            if document.keeps_progress and document.master:  # nothing was changed, so the work goes on
                index = document.index
                self._files.keeper.open(document.master, document.lesson_path)
                document.turn_to(index)

    def hand_out(self) -> None:
        from pac_explorer.ui.homework import handing

        handing.hand_out(self._window, self._session, self._files)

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

    def may_mark(self) -> bool:
        return self.is_own_lesson() and self.has_tasks()


def entries(parts: Parts) -> list[Entry]:
    session, document, files = parts.session, parts.session.document, parts.files
    lesson = _LessonCommands(parts)

    return [
        Command(
            "gallery", "The &course…", lesson.browse, "Ctrl+L", short="‹ Course", tip="All lessons, and how far you are"
        ),
        Command(
            "game", "&Beat the learner", lesson.play, tip="Guess a hidden target from the same draws as the learner"
        ),
        None,
        When(
            lambda: lesson.in_lesson() or session.scene.visibility.awaits_prediction,
            [
                Command(
                    "previous-page",
                    "Previous page",
                    partial(lesson.turn, -1),
                    "Alt+Left | Ctrl+PgUp",
                    partial(lesson.can_turn, -1),
                    short="◀",
                ),
                Command(
                    "next-page",
                    "Next page",
                    partial(lesson.turn, 1),
                    "Alt+Right | Ctrl+PgDown",
                    partial(lesson.can_turn, 1),
                    short="▶",
                ),
                Command(
                    "reveal",
                    "Show the answer",
                    lesson.reveal,
                    "V",
                    lambda: (
                        session.scene.visibility.awaits_prediction
                        or (document.page_scene.asking and not session.presenting)
                    ),
                ),
                Command(
                    "unlock",
                    "Show all controls",
                    lambda: session.show(unlocked=not session.scene.view.unlocked),
                    "Ctrl+U",
                    lambda: lesson.in_lesson() and not (session.presenting or document.is_sealed),
                    lambda: lesson.in_lesson() and session.scene.view.unlocked,
                ),
                Command("reset-page", "Reset the page", lesson.reset, "R", lesson.in_lesson, short="Reset"),
                Command(
                    "close-lesson",
                    "Close the lesson",
                    files.close_lesson,
                    "",
                    lesson.in_lesson,
                ),
            ],
        ),
        keys_only(
            Command(
                "start-course",
                "&Start or continue the course",
                lesson.start_course,
                short=lambda: "Continue the course" if session.preferences.lesson else "New here? Start the course",
            ),
            Command("next-lesson", "Next lesson", lesson.open_next_lesson, "", lesson.lesson_after),
            Command(
                "to-page",
                "Keyboard to the page",
                lambda: parts.find_sides().keys_to_page(),
                "Shift+F6 | Ctrl+7",
                lesson.in_lesson,
            ),
        ),
        None,
        Command(
            "add-page",
            lambda: "&Add this scene as a page" if lesson.in_lesson() else "&New lesson from this scene",
            lesson.add_page,
            "Ctrl+Shift+A",
            lambda: lesson.is_own_lesson() or not (lesson.in_lesson() or session.presenting),
        ),
        When(
            lesson.is_own_lesson,
            [
                Command(
                    "edit-lesson",
                    "&Edit the lesson",
                    lesson.switch_editing,
                    "Ctrl+Shift+E",
                    lesson.is_own_lesson,
                    lambda: document.editing,
                ),
                Command(
                    "hand-out",
                    "Hand &out…",
                    lesson.hand_out,
                    "",
                    lesson.is_own_lesson,
                    tip="A copy without answers or notes",
                ),
            ],
        ),
        When(
            lesson.has_tasks,
            [
                Command("hand-in", "Hand &in…", lesson.hand_in, "", lesson.may_hand_in),
                When(
                    lesson.is_own_lesson,
                    [
                        Command(
                            "mark",
                            "&Mark a folder…",
                            lambda: parts.find_sides().marking.mark(zipped=False),
                            "",
                            lesson.may_mark,
                        ),
                        Command(
                            "mark-zip",
                            "Mark a &zip…",
                            lambda: parts.find_sides().marking.mark(zipped=True),
                            "",
                            lesson.may_mark,
                        ),
                    ],
                ),
            ],
        ),
    ]


def help_entries(parts: Parts) -> list[Entry]:
    def about() -> None:
        from importlib.metadata import version

        text = f"PAC Explorer {version('pac-explorer')}\n\nPAC learning that you can touch."
        asking.inform(parts.window, "About", text)

    return [
        Command(
            "manual", "&Manual", lambda: (parts.window.findChild(Manual) or Manual(parts.window, parts.session)).show()
        ),
        Command("shortcuts", "&Shortcuts", lambda: show_shortcuts(parts.window, parts.menus), "F1 | Ctrl+/"),
        Command("glossary", "&Glossary", partial(show_glossary, parts.window, parts.session), "Ctrl+Shift+K"),
        Command("about", "&About", about),
    ]
