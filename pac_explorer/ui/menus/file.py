"""The File menu."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QMenu

from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.exporting import ExportDialog, copy_figure
from pac_explorer.ui.widgets.basics import literal

if TYPE_CHECKING:
    from pac_explorer.ui.window import Window


def entries(window: "Window") -> list[Entry]:
    filing, session = window.filing, window.session

    def recent(menu: QMenu) -> None:
        for path in filing.recent:
            menu.addAction(literal(f"{path.name}   ({path.parent})"), partial(filing.open, path))
        if menu.isEmpty():
            menu.addAction("No files yet").setEnabled(False)

    return [
        Command("new", "&New", filing.new, "Ctrl+N"),
        Command("new-window", "New &window", lambda: type(window)().show(), "Ctrl+Shift+N"),
        Command("open", "&Open…", filing.browse, "Ctrl+O"),
        ("Open &recent", recent),
        None,
        Command("save", "&Save", filing.save, "Ctrl+S"),
        Command("save-as", "Save scene &as…", partial(filing.save, anew=True), "Ctrl+Shift+S"),
        None,
        Command(
            "export",
            "&Export…",
            lambda: asking.run(ExportDialog(window, session, filing.folder)),
            "Ctrl+E",
            short="Export",
            tip="A figure, an animation, LaTeX or CSV",
        ),
        Command("copy-figure", "Copy the &picture", partial(copy_figure, window, session), "Ctrl+Shift+C"),
        None,
        Command("close", "&Close window", window.close, "Ctrl+W"),
        Command("quit", "&Quit", QApplication.closeAllWindows, "Ctrl+Q"),
    ]
