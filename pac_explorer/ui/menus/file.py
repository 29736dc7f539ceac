"""The File menu."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from pac_explorer.lessons.document import Place
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.starters import STARTERS, Starter
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.menus import lessons
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.widgets.basics import literal


def entries(parts: Parts) -> list[Entry]:
    files, session = parts.files, parts.session

    def recent(menu: QMenu) -> None:
        for path in files.recent:
            menu.addAction(literal(f"{path.name}   ({path.parent})"), partial(files.open, path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    def export() -> None:
        from pac_explorer.ui.dialogs.exporting import ExportDialog

        asking.run_dialog(ExportDialog(parts.window, session, files.folder))

    def copy_picture() -> None:
        from pac_explorer.ui.dialogs.exporting import copy_figure

        copy_figure(parts.window, session)

    def in_lesson() -> bool:
        document = session.document
        return document.lesson is not None and not document.reviewing and document.place is not Place.PRACTICE

    def may_save_scene() -> bool:
        """In a scene of its own, every hidden control could be brought up."""
        return not session.document.is_sealed

    from_the_lesson = [
        Command(
            "save-scene",
            "Save this page's &scene…",
            partial(files.save_scene, anew=True),
            enabled=lambda: in_lesson() and may_save_scene(),
        ),
        Command("save-lesson-as", "Save the &whole lesson…", partial(files.save_lesson, anew=True), "", in_lesson),
        Command(
            "save-package",
            "Save as one &file…",
            files.save_package,
            "",
            in_lesson,
            tip="Write a copy of the whole lesson that holds its images, to send to a colleague.",
        ),
    ]
    examples = [
        Command(f"example-{each.id}", each.name, partial(_open_example, parts, each), tip=each.about, anywhere=True)
        for each in STARTERS
    ]
    return [
        Command("new", "&New scene", files.new, "Ctrl+N", anywhere=True),
        Command("new-window", "New &window", parts.new_window, "Ctrl+Shift+N", anywhere=True),
        Command("open", "&Open…", files.browse, "Ctrl+O", tip="Open a scene, a lesson or a data file.", anywhere=True),
        ("Open &recent", recent),
        ("Open an e&xample", examples),
        None,
        Command("save", "&Save", files.save, "Ctrl+S"),
        Command(
            "save-as",
            lambda: "Save lesson &as…" if files.works_on_lesson else "Save scene &as…",
            partial(files.save, anew=True),
            "Ctrl+Shift+S",
            lambda: files.works_on_lesson or may_save_scene(),
        ),
        ("More ways &to save", from_the_lesson),
        None,
        Command(
            "export",
            "&Export…",
            export,
            "Ctrl+E",
            short="Export",
            tip="Write a figure, a web page, slides, LaTeX or CSV.",
        ),
        Command("copy-figure", "Copy the &picture", copy_picture, "Ctrl+Shift+C"),
        None,
        *lessons.homework_entries(parts),
        None,
        Command("close", "&Close window", parts.window.close, "Ctrl+W", anywhere=True),
        Command("quit", "&Quit", QApplication.closeAllWindows, "Ctrl+Q", anywhere=True),
    ]


def _open_example(parts: Parts, starter: Starter) -> None:
    """Nothing is asked: in a scene that holds work, it is one edit, which Undo takes back."""
    session, document = parts.session, parts.session.document
    scene = starter.scene()
    with document.at_once():
        parts.files.go_to(Place.EXPLORE)
        is_example = session.example_opening == document.openings
        if not (document.path or document.scratch.modified) and (is_example or not document.scene.examples.m):
            document.open_scenes(Scenes.of(scene), name=starter.name)
            session.example_opening = document.openings
            return
        document.history.switch(scene.domain)
        replaces = "" if document.scene.unused else "The example replaces your scene. Undo brings it back."
        session.edit(lambda _: scene, notice=replaces)
