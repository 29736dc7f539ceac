"""Typing in the table."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from pac_explorer.files.clipboard import typed_row
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.expressions import NAMES
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array, require_coordinates
from pac_explorer.scene import example_edits, online_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.sources import DRAWN_AT_RANDOM
from pac_explorer.ui.platform import SIGNS, in_own_words
from pac_explorer.ui.table.editing import EditableTable
from pac_explorer.views.actions import Edit
from pac_explorer.views.runs import run_for

_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
_IN_A_NUMBER = frozenset("0123456789.,;eE+-−?*/^×·!()√ ")
_STARTS_A_ROW = _IN_A_NUMBER | {name[0] for name in NAMES}
_CONTINUES_A_ROW = _IN_A_NUMBER | set("".join(NAMES))


def continues_a_row(event: QKeyEvent, bits: bool) -> bool:
    return _character(event) in ((" ",) if bits else _CONTINUES_A_ROW)


def _character(event: QKeyEvent) -> str:
    """What the key types; nothing if it is a command, such as Tab or Ctrl+U."""
    commanding = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    if event.modifiers() & (commanding | Qt.KeyboardModifier.MetaModifier) or not event.text().isprintable():
        return ""
    return event.text()


def handle(table: EditableTable, event: QKeyEvent) -> bool:
    key, text = Qt.Key(event.key()), event.text()
    m, n = table.sample.m, table.sample.n
    row, column = table.corners[1] if table.corners else (m, 0)
    far = m if event.modifiers() & Qt.KeyboardModifier.ControlModifier else 0
    moves = {
        Qt.Key.Key_Left: (0, -1),
        Qt.Key.Key_Right: (0, 1),
        Qt.Key.Key_Up: (-1, 0),
        Qt.Key.Key_Down: (1, 0),
        Qt.Key.Key_PageUp: (-table.cells.page, 0),
        Qt.Key.Key_PageDown: (table.cells.page, 0),
        Qt.Key.Key_Home: (-far, -n),
        Qt.Key.Key_End: (far, n),
    }
    if key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.AltModifier:
        table.nudge(*moves[key])
    elif key in moves:
        extend = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        table.move_to(row + moves[key][0], column + moves[key][1], extend)
    elif key == Qt.Key.Key_Escape:
        table.typed = ""
        table.move_to(m, 0)
    else:
        return _edit(table, key, text, row, column) or _explain(table, _character(event))
    return True


def _explain(table: EditableTable, character: str) -> bool:
    """Says why a character did nothing. The window's shortcuts never get here, unless they have nothing to do."""
    steps = character in (".", ",") and not table.typed  # held down until the last step
    if not character.strip() or steps or not table.editable:
        return False
    if table.corners and not table.takes_edits:
        table.complain(DRAWN_AT_RANDOM)
    elif table.corners and character == "?":
        table.complain("To ask about a row, press Esc, type the row, and then ?.")
    elif table.sample.bits:
        table.complain(f"“{character}” is not a bit or a label. Type 0 or 1 for a bit, and + or − for a label.")
    elif table.corners:
        table.complain(in_own_words("Press Enter, and then type the new value of this cell. Esc starts a new row."))
    else:
        table.complain(f"“{character}” is not part of a number, a formula or a label.")
    return True


def _edit(table: EditableTable, key: Qt.Key, text: str, row: int, column: int) -> bool:
    """Takes a key that does not move the cursor. Returns whether it means anything."""
    answer = _for_the_row_on_offer(table, key, text)
    if answer:
        if not table.editable or not table.refuses_edits():  # against an adversary, the rounds are the only edits
            table.edit(answer)
        return True
    if not table.editable and not (table.session.run.takes_new_examples and table.table.probe):
        return False
    if table.sample.bits and text.isdigit() and text not in "01":
        table.complain(f"A bit is 0 or 1, not {text}.")
        return True
    if table.corners and not table.takes_edits and _starts_a_question(table, text):
        table.corners, table.typed = None, ""
    if table.corners and table.editable:
        return _in_cells(table, key, text, row, column)
    return _in_new_row(table, key, text)


def _starts_a_question(table: EditableTable, text: str) -> bool:
    """A cell of a random sample cannot be typed over, so digits begin a row to ask about."""
    return table.editable and text.isascii() and text.isdigit()


def _for_the_row_on_offer(table: EditableTable, key: Qt.Key, text: str) -> Edit | None:
    if table.typed or (table.corners and table.editable):
        return None
    if key in _ENTER:
        return table.session.run.asking_the_target()
    return table.session.run.labelling(SIGNS[text]) if text in SIGNS else None


def _in_cells(table: EditableTable, key: Qt.Key, text: str, row: int, column: int) -> bool:
    """One cell at a time, the cursor moves on as a row is typed over."""
    single = len(table.chosen) == len(table.columns) == 1
    n = table.sample.n
    if text in SIGNS:
        if table.refuses_edits():
            return True
        table.edit(partial(example_edits.relabel, rows=table.chosen, labels=SIGNS[text]))
        if single and column == n:
            table.move_to(row + 1, 0)
    elif text in ("0", "1") and table.sample.bits and not single:
        table.corners = None  # a new row is being typed; it must not overwrite a whole range
        _in_new_row(table, key, text)
    elif text in ("0", "1") and table.sample.bits:
        table.set_cells(text == "1")
        if column < n:
            table.move_to(row, column + 1)
    elif key == Qt.Key.Key_Space or key in _ENTER:
        table.set_cells(None)
    else:
        return False
    return True


def _in_new_row(table: EditableTable, key: Qt.Key, text: str) -> bool:
    if key == Qt.Key.Key_Backspace:
        table.typed = table.typed[:-1]
        return True
    if table.sample.bits:
        return _typing_bits(table, key, text)
    return _typing_numbers(table, key, text)


def _typing_bits(table: EditableTable, key: Qt.Key, text: str) -> bool:
    if text in SIGNS:
        _finish_bits(table, "+" if SIGNS[text] else "-")
    elif text == "?":
        _finish_bits(table, "?")
    elif key in _ENTER and table.typed:
        # Enter only asks, and leaves the row to be given its label. Online, the row on offer takes it.
        _finish_bits(table, "?", keep_typed=not table.session.run.offers_examples)
    elif text == " ":
        return bool(table.typed)
    elif text and text in "01":
        _add_bit(table, text)
    else:
        return False
    return True


def _finish_bits(table: EditableTable, sign: str, keep_typed: bool = False) -> None:
    if sign != "?" and table.refuses_edits():
        if table.editable:
            table.typed = ""  # or the next row would run on from it
        return
    if table.edit(partial(_with_bits, table.typed, sign)):
        if not keep_typed:
            table.typed = ""
        table.move_to(table.sample.m, 0)


def _add_bit(table: EditableTable, bit: str) -> None:
    """While a row is being asked about, each full row takes its place, and the next bit starts another."""
    asking = table.table.probe is not None
    if asking and len(table.typed) == table.sample.n:
        table.typed = ""
    table.typed += bit
    if asking and len(table.typed) == table.sample.n:
        table.edit(partial(_with_bits, table.typed, "?"))
    table.reveal(table.sample.m - 1, len(table.typed) - 1)


def _typing_numbers(table: EditableTable, key: Qt.Key, text: str) -> bool:
    if key in _ENTER and table.typed:
        allowed = table.editable or table.typed.endswith("?")
        if allowed and table.edit(partial(with_numbers, table.typed)):
            table.typed = ""
            table.move_to(table.sample.m, 0)
    elif text in (_CONTINUES_A_ROW if table.typed else _STARTS_A_ROW):
        table.typed += text
        table.reveal(table.sample.m - 1)
    else:
        return False
    return True


def _with_bits(typed: str, sign: str, scene: Scene) -> Scene:
    """The first row of an empty table says how many variables there are."""
    if typed and (sign != "?" or run_for(scene).offers_examples) and not scene.sample.m and not scene.draws_on:
        scene = example_edits.resize(scene, len(typed))
    if len(typed) != scene.n:
        raise InputError(f"A row needs {counted(scene.n, 'bit')}, and this one has {len(typed)}.")
    values = np.array([float(bit) for bit in typed])
    return _with_row(scene, values, sign)


def with_numbers(typed: str, scene: Scene) -> Scene:
    values, sign = typed_row(typed, scene.n)
    require_coordinates(values[None])
    return _with_row(scene, values, sign)


def _with_row(scene: Scene, values: Array, sign: str) -> Scene:
    if sign == "?":
        return scene.showing(probe=tuple(values.tolist()))
    if scene.draws_on:
        raise InputError(DRAWN_AT_RANDOM)
    if run_for(scene).offers_examples:
        return online_edits.with_round(scene, tuple(values.tolist()), sign == "+")
    return example_edits.add(scene, values, np.array([sign == "+"]))
