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


def entries(parts: Parts) -> list[Entry]:
    session, document, files = parts.session, parts.session.document, parts.files

    def browse() -> None:
        from pac_explorer.ui.dialogs.gallery import Gallery

        if asking.run(gallery := Gallery(parts.window, session)):
            files.open(gallery.path)

    def start_course() -> None:
        names = {path.name: path for path in course()}
        files.open(names.get(session.preferences.lesson, course()[0]))

    def lesson_after() -> Path | None:
        names = [path.name for path in course()]
        if document.lesson_path or not document.keeps_progress or session.preferences.lesson not in names[:-1]:
            return None
        return course()[names.index(session.preferences.lesson) + 1]

    def reveal() -> None:
        if (asked := document.page_scene.asking) and not session.presenting:
            document.predict(asked.reply, final=True)
        else:
            session.show(veiled=False)

    def has_tasks() -> bool:
        return bool(document.lesson and document.lesson.tasks)

    def own_lesson() -> bool:
        return bool(document.lesson and not document.lesson.handout and not session.presenting)

    def may_hand_in() -> bool:
        return has_tasks() and not (document.needs_name or document.editing or document.reviewing or session.presenting)

    def hand_out() -> None:
        from pac_explorer.ui.homework import handing

        handing.hand_out(parts.window, session, files)

    def hand_in() -> None:
        from pac_explorer.ui.homework.handing import HandInDialog, offer_newer_files

        if document.lesson and document.lesson.varies and not (document.student and document.student.name):
            raise InputError("Each student hands in their own version. Save the lesson, and open it again to try one.")
        offer_newer_files(parts.window, session)
        files.keeper.keep()
        asking.run(HandInDialog(parts.window, session, files))

    def turn(by: int) -> None:
        document.turn_to(document.index + by)

    def can_turn(by: int) -> bool:
        return 0 <= document.index + by < len(document.pages) and not document.reviewing

    def reset() -> None:
        session.actions["wipe"].trigger()
        document.reset_page()

    def edit() -> None:
        if files.keeper.keep():
            with document.at_once():
                document.edit_lesson(not document.editing)
                if document.keeps_progress and document.master:  # nothing was changed, so the work goes on
                    index = document.index
                    files.keeper.open(document.master, document.lesson_path)
                    document.turn_to(index)

    def add_page() -> None:
        if files.keeper.keep():
            document.add_page()

    def play() -> None:
        session.edit(lambda scene: setup_edits.start_game(scene, setup_edits.LUCK).showing(window=None, veiled=False))

    def in_lesson() -> bool:
        return document.lesson is not None

    return [
        Command("gallery", "The &course…", browse, "Ctrl+L", short="‹ Course", tip="All lessons, and how far you are"),
        Command("game", "&Beat the learner", play, tip="Guess a hidden target from the same draws as the learner"),
        None,
        When(
            lambda: in_lesson() or session.scene.visibility.awaits_prediction,
            [
                Command(
                    "previous-page",
                    "Previous page",
                    partial(turn, -1),
                    "Alt+Left | Ctrl+PgUp",
                    partial(can_turn, -1),
                    short="◀",
                ),
                Command(
                    "next-page",
                    "Next page",
                    partial(turn, 1),
                    "Alt+Right | Ctrl+PgDown",
                    partial(can_turn, 1),
                    short="▶",
                ),
                Command(
                    "reveal",
                    "Show the answer",
                    reveal,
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
                    lambda: in_lesson() and not (session.presenting or document.is_sealed),
                    lambda: in_lesson() and session.scene.view.unlocked,
                ),
                Command("reset-page", "Reset the page", reset, "R", in_lesson, short="Reset"),
                Command(
                    "close-lesson",
                    "Close the lesson",
                    files.close_lesson,
                    "",
                    in_lesson,
                ),
            ],
        ),
        keys_only(
            Command(
                "start-course",
                "&Start or continue the course",
                start_course,
                short=lambda: "Continue the course" if session.preferences.lesson else "New here? Start the course",
            ),
            Command("next-lesson", "Next lesson", lambda: files.open(lesson_after() or course()[0]), "", lesson_after),
            Command(
                "to-page",
                "Keyboard to the page",
                lambda: parts.find_sides().keys_to_page(),
                "Shift+F6 | Ctrl+7",
                in_lesson,
            ),
        ),
        None,
        Command(
            "add-page",
            lambda: "&Add this scene as a page" if in_lesson() else "&New lesson from this scene",
            add_page,
            "Ctrl+Shift+A",
            lambda: own_lesson() or not (in_lesson() or session.presenting),
        ),
        When(
            own_lesson,
            [
                Command(
                    "edit-lesson",
                    "&Edit the lesson",
                    edit,
                    "Ctrl+Shift+E",
                    own_lesson,
                    lambda: document.editing,
                ),
                Command(
                    "hand-out",
                    "Hand &out…",
                    hand_out,
                    "",
                    own_lesson,
                    tip="A copy without answers or notes",
                ),
            ],
        ),
        When(
            has_tasks,
            [
                Command("hand-in", "Hand &in…", hand_in, "", may_hand_in),
                When(
                    own_lesson,
                    [
                        Command(
                            "mark",
                            "&Mark a folder…",
                            lambda: parts.find_sides().marking.mark(zipped=False),
                            "",
                            lambda: own_lesson() and has_tasks(),
                        ),
                        Command(
                            "mark-zip",
                            "Mark a &zip…",
                            lambda: parts.find_sides().marking.mark(zipped=True),
                            "",
                            lambda: own_lesson() and has_tasks(),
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
