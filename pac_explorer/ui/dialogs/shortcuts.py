"""The sheet of shortcuts. Those of the commands are read from the commands."""

import html

from PySide6.QtWidgets import QTextBrowser, QWidget

from pac_explorer.ui.actions import Listed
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
    "With the pen": [
        ("Arrows", "Move its tip; with Shift, draw"),
        ("Enter", "Draw a ring around its tip"),
    ],
}


def _keys_by_menu(commands: list[Listed]) -> dict[str, list[tuple[str, str]]]:
    sections: dict[str, list[tuple[str, str]]] = {}
    for _, action, menus in commands:
        if action.shortcuts():
            keys = " or ".join(each.toString() for each in action.shortcuts())
            sections.setdefault(" > ".join(menus), []).append((keys, action.text().replace("&", "")))
    return sections


def show_shortcuts(window: QWidget, commands: list[Listed]) -> None:
    sections = _IN_THE_PICTURE | _keys_by_menu(commands)
    lines = []
    for title, entries in sections.items():
        lines.append(f"<tr><td colspan=2><br><b>{html.escape(title)}</b></td></tr>")
        lines += [
            f"<tr><td>{html.escape(in_own_words(keys))}&nbsp;&nbsp;</td><td>{html.escape(in_own_words(text))}</td></tr>"
            for keys, text in entries
        ]
    dialog = Dialog(window, "Shortcuts")
    sheet = named(QTextBrowser(), "Shortcuts")
    sheet.setHtml(f"<table cellspacing=3>{''.join(lines)}</table>")
    dialog.fill(sheet, buttons=[main_button("Close", dialog.accept)], width=640, height=620)
    run_dialog(dialog)
