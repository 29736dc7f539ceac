"""The Edit menu."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from pac_explorer.files.clipboard import range_text, typed_row
from pac_explorer.lessons.document import Document
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.numbers import read_whole
from pac_explorer.scene import example_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs.asking import ask_for_edit
from pac_explorer.ui.menus import lessons
from pac_explorer.ui.menus import run as run_menu
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.table.keyboard import with_numbers
from pac_explorer.ui.tools import TOOLS, tools_for


def _go_back(document: Document, redo: bool) -> None:
    """In the editor it is the lesson's source that goes back, with the scenes that it holds."""
    if document.editing:
        from pac_explorer.files.authoring import undo  # a start does not wait for what reads lessons

        undo(document, redo)
    elif redo:
        document.history.redo()
    else:
        document.history.undo()


def _can_go_back(document: Document, redo: bool) -> bool:
    if document.editing:
        return bool(document.later if redo else document.earlier)
    return document.history.can_redo if redo else document.history.can_undo


def _of_text_or(parts: Parts, of_the_picture: Callable[[], object], method: str) -> None:
    focused = parts.window.focusWidget()
    if parts.session.shows_editor and isinstance(focused, QPlainTextEdit):
        getattr(focused, method)()
    else:
        of_the_picture()


def entries(parts: Parts) -> list[Entry]:
    session, document = parts.session, parts.session.document

    def editing() -> bool:
        return session.scene.takes_edits

    def may_try() -> bool:
        """The table says why a random sample cannot be changed, and lets its variables be removed."""
        return editing() or (session.scene.editable and not session.scene.on_canvas)

    def copy() -> None:
        QGuiApplication.clipboard().setText(parts.pictures.current.copied())

    def cut() -> None:
        table = parts.pictures.table
        columns = table.columns if table.by_heading and not session.scene.on_canvas else range(session.scene.n + 1)
        QGuiApplication.clipboard().setText(range_text(session.run.sample, parts.pictures.current.chosen, columns))
        parts.pictures.current.delete()

    def paste() -> None:
        if session.scene.on_canvas:
            parts.files.paste(None)
            return
        table = parts.pictures.table
        corner = (table.rows[0], table.columns[0]) if table.corners else None
        with session.workspace.complaints_to(table.complain):
            parts.files.paste(corner)

    return [
        Command("undo", "&Undo", partial(_go_back, document, False), "Ctrl+Z", partial(_can_go_back, document, False)),
        Command(
            "redo",
            "&Redo",
            partial(_go_back, document, True),
            "Ctrl+Shift+Z | Ctrl+Y",
            partial(_can_go_back, document, True),
        ),
        None,
        Command(
            "cut", "Cu&t", partial(_of_text_or, parts, cut, "cut"), "Ctrl+X", lambda: session.shows_editor or may_try()
        ),
        Command("copy", "&Copy", partial(_of_text_or, parts, copy, "copy"), "Ctrl+C"),
        Command(
            "paste",
            "&Paste",
            partial(_of_text_or, parts, paste, "paste"),
            "Ctrl+V",
            lambda: session.shows_editor or session.scene.editable,
        ),
        Command(
            "select-all",
            "Select &all",
            partial(_of_text_or, parts, lambda: parts.pictures.current.select_all(), "selectAll"),
            "Ctrl+A",
        ),
        Command("flip", "&Flip labels", lambda: parts.pictures.current.flip(), "F", may_try),
        Command("delete", "&Delete", lambda: parts.pictures.current.delete(), "Del | Backspace", may_try),
        Command(
            "clear",
            "Delete all e&xamples",
            lambda: session.edit(lambda s: example_edits.remove(s, range(s.sample.m))),
            "",
            editing,
        ),
        None,
        ("&Data", run_menu.data_entries(parts)),
        ("&Learner", run_menu.learner_entries(parts)),
        ("P&oints", _point_entries(parts)),
        ("Ta&ble", _table_entries(parts)),
        None,
        *lessons.writing_entries(parts),
    ]


def _point_entries(parts: Parts) -> list[Entry]:
    session = parts.session
    tools = [
        Command(
            name,
            tool.name,
            partial(session.choose_tool, name),
            tool.key,
            partial(lambda name: name in tools_for(session.run), name),
            partial(lambda name: session.tool == name, name),
            tip=" ".join(f"{hint}." for hint in tool.hints),
        )
        for name, tool in TOOLS.items()
    ]
    return [
        *tools,
        None,
        Command(
            "coordinates",
            "Type coordi&nates…",
            partial(_type_coordinates, parts),
            "C",
            lambda: session.scene.takes_edits and session.scene.on_canvas,
        ),
        Command(
            "snap",
            "Snap to the &grid",
            lambda: session.prefer(snap=not session.preferences.snap),
            "Ctrl+G",
            lambda: session.scene.on_canvas,
            lambda: session.preferences.snap,
        ),
    ]


def _table_entries(parts: Parts) -> list[Entry]:
    session = parts.session

    def in_table() -> bool:
        return not session.scene.on_canvas

    def may_change() -> bool:
        return in_table() and session.scene.editable

    def set_variables() -> None:
        prompt = "How many variables? New ones are 0 in every row, and those past the number are removed."
        ask_for_edit(
            parts.window,
            session,
            prompt,
            str(session.scene.n),
            lambda scene, text: example_edits.resize(scene, read_whole(text, "n")),
        )

    return [
        Command(
            "add-row",
            "Add a row",
            lambda: parts.pictures.table.add_row(),
            "Ctrl+Return",
            may_change,
        ),
        Command("add-variable", "Add a variable", lambda: parts.pictures.table.add_variable(), "Ctrl+I", may_change),
        Command(
            "rename",
            "Rename the variable or row…",
            lambda: parts.pictures.table.rename_chosen(),
            "F2 | Ctrl+Shift+R",
            may_change,
        ),
        Command(
            "remove-variable",
            "Remove the variable",
            lambda: parts.pictures.table.remove_variables(),
            "Ctrl+Shift+I",
            may_change,
        ),
        Command("variables", "Number of variables…", set_variables, "", may_change),
        Command(
            "ask-row",
            "Ask about a row",
            lambda: parts.pictures.table.toggle_probe(),
            "Shift+A",
            lambda: in_table() and not session.scene.playing,
            lambda: session.run.probe is not None,
            tip="See what h says about a row, without adding it.",
        ),
        Command("next-marked", "Next marked row", lambda: parts.pictures.table.next_marked(), "F3 | Ctrl+J", in_table),
    ]


def _type_coordinates(parts: Parts) -> None:
    """Asks for the coordinates of the one selected point, or else of a new one."""
    session = parts.session
    rows = parts.pictures.canvas.selection
    sample = session.run.sample
    if len(rows) != 1:
        form = "x, y and then + or −, such as 0.25 0.5 +" if sample.planar else "x and then + or −, such as 0.25 +"
        prompt = f"{form}. With ? in place of the sign, h is asked."
        ask_for_edit(parts.window, session, prompt, "", lambda scene, text: with_numbers(text, scene))
        return

    def moved(scene: Scene, text: str) -> Scene:
        values, sign = typed_row(text, scene.n)
        labels = sample.y[rows] if sign == "?" else sign == "+"
        return example_edits.relabel(example_edits.set_values(scene, rows, values), rows, labels)

    old = " ".join([*map(TEXT.number, np.ravel(sample.X[rows])), TEXT.sign(sample.y[rows[0]])])
    ask_for_edit(parts.window, session, f"The place and the label of point {rows[0] + 1}", old, moved)
