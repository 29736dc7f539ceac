"""The sheet of shortcuts. Those of the menus are read from the menus."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow, QMenu, QTextBrowser

from pac_explorer.ui.dialogs.asking import Dialog, main_button, run
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.widgets.basics import named

_IN_THE_PICTURE = {
    "In the plane": [
        ("Arrows", "Move the cursor, or the selected points; with Shift, finely"),
        ("+  −", "Add a point at the cursor, or label the selected ones"),
        ("Enter, Shift+Enter", "Left-click or right-click at the cursor"),
        ("N, Shift+N", "Select the next or the previous point"),
        ("Ctrl+Arrows", "Pan; so do two fingers, and a drag with Alt or the middle button"),
        ("Esc", "Clear the selection and the spot asked about"),
    ],
    "In the table": [
        ("01001+", "Add a row; with ? in place of + or −, ask about it"),
        ("Arrows", "Move between cells; with Shift, select"),
        ("0  1  Space", "Set or flip the selected cells"),
        ("+  −", "Label the selected rows"),
        ("Alt+Shift+Arrows", "Move the selected rows or columns"),
        ("Esc", "Go to the new row"),
        ("Tab, Shift+Tab", "Leave the table"),
    ],
    "In a chart": [
        ("Tab, Arrows, Enter", "Reach it, pick a bar, row or thumbnail, and open that"),
        ("+  −  0", "Zoom in, zoom out, and show it whole"),
    ],
}


def _keys(menu: QMenu) -> list[tuple[str, str]]:
    found = []
    for action in menu.actions():
        if isinstance(inner := action.menu(), QMenu):
            found += _keys(inner)
        elif not action.shortcut().isEmpty():
            found.append((" or ".join(keys.toString() for keys in action.shortcuts()), action.text().replace("&", "")))
    return found


def show_shortcuts(window: QMainWindow) -> None:
    menus = window.menuBar().findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly)
    menus = [menu for menu in menus if menu.title()]
    sections = _IN_THE_PICTURE | {menu.title().replace("&", ""): _keys(menu) for menu in menus}
    lines = []
    for title, entries in sections.items():
        lines.append(f"<tr><td colspan=2><br><b>{title}</b></td></tr>")
        lines += [
            f"<tr><td>{html.escape(in_own_words(keys))}&nbsp;&nbsp;</td><td>{html.escape(in_own_words(text))}</td></tr>"
            for keys, text in entries
        ]
    dialog, sheet = Dialog(window, "Shortcuts"), named(QTextBrowser(), "Shortcuts")
    sheet.setHtml(f"<table cellspacing=3>{''.join(lines)}</table>")
    dialog.fill(sheet, buttons=[main_button("Close", dialog.accept)], width=640, height=620)
    run(dialog)
