"""The sheet of shortcuts. Those of the commands are read from the commands."""

import html

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QTextBrowser, QWidget

from pac_explorer.ui.dialogs.asking import Dialog, main_button, run_dialog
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
    "On the divider above a chart": [("Tab, Up, Down", "Reach it, and move it")],
    "With the pen": [
        ("Arrows", "Move its tip; with Shift, draw"),
        ("Enter", "Draw a ring around its tip"),
    ],
}


def _keys(actions: list[QAction]) -> list[tuple[str, str]]:
    return [
        (" or ".join(keys.toString() for keys in action.shortcuts()), action.text().replace("&", ""))
        for action in actions
        if action.shortcuts()
    ]


def show_shortcuts(window: QWidget, menus: dict[str, list[QAction]]) -> None:
    sections = _IN_THE_PICTURE | {title.replace("&", ""): _keys(actions) for title, actions in menus.items()}
    lines = []
    for title, entries in sections.items():
        lines.append(f"<tr><td colspan=2><br><b>{title}</b></td></tr>")
        lines += [
            f"<tr><td>{html.escape(in_own_words(keys))}&nbsp;&nbsp;</td><td>{html.escape(in_own_words(text))}</td></tr>"
            for keys, text in entries
        ]
    dialog = Dialog(window, "Shortcuts")
    sheet = named(QTextBrowser(), "Shortcuts")
    sheet.setHtml(f"<table cellspacing=3>{''.join(lines)}</table>")
    dialog.fill(sheet, buttons=[main_button("Close", dialog.accept)], width=640, height=620)
    run_dialog(dialog)
