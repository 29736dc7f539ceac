"""The Lessons and Help menus."""

from functools import partial
from typing import TYPE_CHECKING

from pac_explorer.scene import settings
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.gallery import Gallery
from pac_explorer.ui.dialogs.glossary import show_glossary
from pac_explorer.ui.dialogs.lesson_editor import LessonEditor
from pac_explorer.ui.dialogs.shortcuts import show_shortcuts

if TYPE_CHECKING:
    from pac_explorer.ui.window import Window


def entries(window: "Window") -> list[Entry]:
    session, document, filing = window.session, window.session.document, window.filing

    def browse() -> None:
        if asking.run(gallery := Gallery(window, session)):
            filing.open(gallery.path)

    def turn(by: int) -> None:
        """A clicker has two buttons, so forward gives the answer first; without a lesson, they step."""
        if not document.lesson:
            window.player.move(by)
        elif by > 0 and session.presenting and session.scene.view.veiled:
            session.show(veiled=False)
        else:
            document.turn_to(document.index + by)

    def can_turn(by: int) -> bool:
        return session.presenting or 0 <= document.index + by < len(document.pages)

    def reset() -> None:
        window.pictures.pen.wipe()
        document.reset_page()

    def edit() -> None:
        (window.findChild(LessonEditor) or LessonEditor(window, session)).show()
        session.refresh()

    def add_page() -> None:
        document.add_page()
        edit()

    def play() -> None:
        session.edit(lambda scene: settings.start_game(scene, settings.LUCK).showing(window=None, veiled=False))

    def in_lesson() -> bool:
        return document.lesson is not None

    return [
        Command("gallery", "&Gallery…", browse, "Ctrl+L"),
        Command("game", "&Beat the learner", play, tip="Guess a hidden target from the same draws as the learner"),
        None,
        Command(
            "previous-page", "Previous page", partial(turn, -1), "PgUp | Alt+Left", partial(can_turn, -1), short="◀"
        ),
        Command("next-page", "Next page", partial(turn, 1), "PgDown | Alt+Right", partial(can_turn, 1), short="▶"),
        Command(
            "reveal", "Show the answer", lambda: session.show(veiled=False), "V", lambda: session.scene.view.veiled
        ),
        Command("reset-page", "Reset the page", reset, "R", in_lesson, short="Reset"),
        Command("close-lesson", "Close the lesson", filing.close_lesson, "", in_lesson, short="✕"),
        None,
        Command("add-page", "&Add this scene as a page", add_page, "Ctrl+Shift+A"),
        Command("edit-lesson", "&Edit the lesson…", edit, "", in_lesson),
        Command("save-lesson", "&Save the lesson", filing.save_lesson, "", in_lesson),
        Command("save-lesson-as", "Save the lesson as…", partial(filing.save_lesson, anew=True), "", in_lesson),
    ]


def help_entries(window: "Window") -> list[Entry]:
    def about() -> None:
        from importlib.metadata import version

        text = f"PAC Explorer {version('pac-explorer')}\n\nPAC learning that you can touch."
        asking.choose(window, "About", text, ["OK"])

    return [
        Command("shortcuts", "&Shortcuts", lambda: show_shortcuts(window, window.menus), "F1 | Ctrl+/"),
        Command("glossary", "&Glossary", partial(show_glossary, window, window.session)),
        Command("about", "&About", about),
    ]
