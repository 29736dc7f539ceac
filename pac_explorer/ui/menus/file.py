"""The File menu."""

from functools import partial

from PySide6.QtWidgets import QApplication, QMenu

from pac_explorer.ui.actions import Command, Entry, When, keys_only
from pac_explorer.ui.dialogs import asking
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
        return session.document.lesson is not None and not session.document.reviewing

    def may_save_scene() -> bool:
        """In a scene of its own, every hidden control could be brought up."""
        return not session.document.is_sealed

    return [
        Command("new", "&New", files.new, "Ctrl+N"),
        Command("new-window", "New &window", parts.new_window, "Ctrl+Shift+N"),
        Command("open", "&Open…", files.browse, "Ctrl+O"),
        ("Open &recent", recent),
        None,
        Command("save", "&Save", files.save, "Ctrl+S"),
        Command("save-as", "Save scene &as…", partial(files.save, anew=True), "Ctrl+Shift+S", may_save_scene),
        When(
            in_lesson,
            [Command("save-lesson-as", "Save &lesson as…", partial(files.save_lesson, anew=True), "", in_lesson)],
        ),
        keys_only(Command("save-lesson", "Save the lesson", files.save_lesson, "", in_lesson)),
        None,
        Command(
            "export",
            "&Export…",
            export,
            "Ctrl+E",
            short="Export",
            tip="A figure, a web page, slides, LaTeX or CSV",
        ),
        Command("copy-figure", "Copy the &picture", copy_picture, "Ctrl+Shift+C"),
        None,
        Command("close", "&Close window", parts.window.close, "Ctrl+W"),
        Command("quit", "&Quit", QApplication.closeAllWindows, "Ctrl+Q"),
    ]
