"""The Lessons and Help menus."""

from functools import partial

from pac_explorer.scene import setup_edits
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.gallery import Gallery
from pac_explorer.ui.dialogs.glossary import show_glossary
from pac_explorer.ui.dialogs.lesson_editor import LessonEditor
from pac_explorer.ui.dialogs.shortcuts import show_shortcuts
from pac_explorer.ui.menus.parts import Parts


def entries(parts: Parts) -> list[Entry]:
    session, document, files = parts.session, parts.session.document, parts.files

    def browse() -> None:
        if asking.run(gallery := Gallery(parts.window, session)):
            files.open(gallery.path)

    def turn(by: int) -> None:
        document.turn_to(document.index + by)

    def can_turn(by: int) -> bool:
        return 0 <= document.index + by < len(document.pages)

    def reset() -> None:
        session.actions["wipe"].trigger()
        document.reset_page()

    def edit() -> None:
        (parts.window.findChild(LessonEditor) or LessonEditor(parts.window, session)).show()
        session.refresh()

    def add_page() -> None:
        document.add_page()
        edit()

    def play() -> None:
        session.edit(lambda scene: setup_edits.start_game(scene, setup_edits.LUCK).showing(window=None, veiled=False))

    def in_lesson() -> bool:
        return document.lesson is not None

    return [
        Command("gallery", "&Gallery…", browse, "Ctrl+L"),
        Command("game", "&Beat the learner", play, tip="Guess a hidden target from the same draws as the learner"),
        None,
        Command(
            "previous-page",
            "Previous page",
            partial(turn, -1),
            "Alt+Left | Ctrl+PgUp",
            partial(can_turn, -1),
            short="◀",
        ),
        Command("next-page", "Next page", partial(turn, 1), "Alt+Right | Ctrl+PgDown", partial(can_turn, 1), short="▶"),
        Command(
            "reveal", "Show the answer", lambda: session.show(veiled=False), "V", lambda: session.scene.view.veiled
        ),
        Command("reset-page", "Reset the page", reset, "R", in_lesson, short="Reset"),
        Command("close-lesson", "Close the lesson", files.close_lesson, "", in_lesson, short="✕"),
        None,
        Command("add-page", "&Add this scene as a page", add_page, "Ctrl+Shift+A"),
        Command("edit-lesson", "&Edit the lesson…", edit, "", in_lesson),
        Command("save-lesson", "&Save the lesson", files.save_lesson, "", in_lesson),
        Command("save-lesson-as", "Save the lesson as…", partial(files.save_lesson, anew=True), "", in_lesson),
    ]


def help_entries(parts: Parts) -> list[Entry]:
    def about() -> None:
        from importlib.metadata import version

        text = f"PAC Explorer {version('pac-explorer')}\n\nPAC learning that you can touch."
        asking.choose(parts.window, "About", text, ["OK"])

    return [
        Command("shortcuts", "&Shortcuts", lambda: show_shortcuts(parts.window), "F1 | Ctrl+/"),
        Command("glossary", "&Glossary", partial(show_glossary, parts.window, parts.session)),
        Command("about", "&About", about),
    ]
