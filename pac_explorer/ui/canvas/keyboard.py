"""The canvas without a mouse."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from pac_explorer.model.sample import Array
from pac_explorer.scene import edits
from pac_explorer.scene.handles import shifted
from pac_explorer.ui.canvas.gestures import Press

if TYPE_CHECKING:
    from pac_explorer.ui.canvas.canvas import Canvas

_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
SIGNS = {"+": True, "=": True, "-": False, "−": False}  # = is + without Shift on many keyboards


def handle(canvas: "Canvas", event: QKeyEvent) -> bool:
    key, held = Qt.Key(event.key()), event.modifiers()
    shift, control = bool(held & Qt.KeyboardModifier.ShiftModifier), bool(held & Qt.KeyboardModifier.ControlModifier)
    editing = canvas.session.scene.editable
    if key in _ARROWS:
        step = np.array(_ARROWS[key]) * canvas.snap_step * (0.1 if shift else 1)
        if control:
            canvas.look_at(np.array([canvas.window_box.low, canvas.window_box.high]) + 2 * step)
        elif len(canvas.selection) and editing:
            values = shifted(canvas.sample.X[canvas.selection], canvas.tidy(step, snap=False))
            canvas.edit(partial(edits.set_values, rows=canvas.selection, values=values))
        else:
            _put_cursor(canvas, _cursor(canvas) + step * canvas.by_keys)
    elif event.text() in SIGNS and editing and len(canvas.selection):
        canvas.edit(partial(edits.relabel, rows=canvas.selection, labels=SIGNS[event.text()]))
    elif event.text() in SIGNS and editing:
        spot = canvas.tidy(_cursor(canvas), snap=not canvas.by_keys)
        canvas.edit(partial(edits.add, X=spot, y=np.array([SIGNS[event.text()]])))
        _put_cursor(canvas, spot)
    elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
        canvas.press(Press(_put_cursor(canvas, _cursor(canvas)), second=shift))
        canvas.release()
    elif key == Qt.Key.Key_N and canvas.sample.m:
        last = canvas.selection[0] if len(canvas.selection) else 0 if shift else -1
        canvas.select(np.array([(last + (-1 if shift else 1)) % canvas.sample.m]))
    elif key == Qt.Key.Key_Escape:
        canvas.pointer, canvas.by_keys = None, False
        canvas.viewport().update()
        canvas.select(canvas.selection[:0])
        canvas.session.show(probe=None)
    else:
        return False
    return True


def _cursor(canvas: "Canvas") -> Array:
    if canvas.pointer is None:
        return canvas.tidy(np.add(canvas.window_box.low, canvas.window_box.high) / 2)
    return canvas.mapping.data(canvas.pointer)


def _put_cursor(canvas: "Canvas", spot: Array) -> Array:
    mapping = canvas.mapping
    pixel: Array = mapping.pixels(np.clip(spot, mapping.visible.low, mapping.visible.high)[None])[0]
    canvas.pointer, canvas.by_keys = pixel, True
    canvas.viewport().update()
    return pixel
