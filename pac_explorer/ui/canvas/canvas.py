"""The canvas's mouse, trackpad and keys. It takes presses itself, so that no click is lost."""

from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent

from pac_explorer.model.core.decimals import shifted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import no_rows
from pac_explorer.scene import example_edits
from pac_explorer.scene.sources import DRAWN_AT_RANDOM
from pac_explorer.ui.canvas import gestures
from pac_explorer.ui.canvas.editing import BRUSHES, REACH, EditingSurface
from pac_explorer.ui.canvas.gestures import Gesture, Press
from pac_explorer.ui.platform import ARROWS, SIGNS, pans, pixel_of, zoom_of
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import PLACING
from pac_explorer.ui.widgets.basics import describe
from pac_explorer.views.run import Run


class Canvas(EditingSurface):
    """The plane or the line as the user edits it. It turns the mouse, the trackpad and keys into gestures."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setObjectName("canvas")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(False)  # they are for the window
        self._gesture: Gesture | None = None
        self._known: tuple[Sample | None, str] = None, ""
        self._repeat = QTimer(self, interval=45)
        self._repeat.timeout.connect(lambda: self._advance(self.pointer))
        session.displays.append(self.display)

    def display(self, run: Run) -> None:
        sample, tool = self._known
        if not self._editing and (sample is not run.sample or tool != self.session.tool):
            # An undo or a new draw has pulled the rows from under the hand.
            self._drop_gesture()
            if self.by_keys and sample is not run.sample:
                self.pointer, self.by_keys = None, False
            if sample is None or sample.m != run.sample.m or tool != self.session.tool:
                self.selection = no_rows()
        if len(self.selection) and self.selection[-1] >= run.sample.m:
            self.selection = no_rows()
        self._known = run.sample, self.session.tool
        self.setAccessibleName("The plane" if run.scene.planar else "The line")
        super().display(run)
        describe(self, self.picture, "Arrow keys move a cursor; + and − place a point at it.")

    def press(self, press: Press, panning: bool = False) -> None:
        self.release()
        if self.picture and (panning or self.session.tool):
            gesture = gestures.pan if panning else gestures.GESTURES[self.session.tool]
            self._gesture = gesture(self, press)
            self._advance(None)
            if self._gesture and self.session.tool in ("spray", "paint") and not panning:
                self._repeat.start()

    def release(self) -> None:
        self._advance(None)
        self._drop_gesture()

    def _advance(self, pixel: Array | None) -> None:
        if self._gesture:
            with suppress(StopIteration):
                self._gesture.send(pixel)

    def _drop_gesture(self) -> None:
        if self.band is not None:
            self.viewport().update()
        self._gesture = self.band = None
        self._repeat.stop()

    def _point(self, event: QMouseEvent) -> Array:
        if self.by_keys or self.pointer is None or self.session.tool in BRUSHES:
            self.viewport().update()
        self.pointer, self.by_keys = pixel_of(event), False
        return self.pointer

    def mousePressEvent(self, event: QMouseEvent) -> None:
        keys = Qt.KeyboardModifier
        held = event.modifiers()
        pixel = self._point(event)
        second = event.button() == Qt.MouseButton.RightButton or bool(held & keys.ShiftModifier)
        panning = event.button() == Qt.MouseButton.MiddleButton or bool(held & keys.AltModifier)
        if panning or event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            # A Mac's own Control key is Qt's Meta, and makes a right-click. On a point it flips, as ⌘ does.
            flipping = held & keys.ControlModifier or (held & keys.MetaModifier and len(self.nearest(pixel, REACH)))
            self.press(Press(pixel, second, bool(flipping)), panning)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.session.tool == "select" and len(self.selection) == 1:
            self.session.actions["coordinates"].trigger()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        pixel = self._point(event)
        self._advance(pixel)
        if self.picture and not self._gesture:
            on_point = (
                self.sample.m < 5_000 and self.session.tool in (*PLACING, "select") and self.nearest(pixel, REACH).size
            )
            grabs = on_point or self.handle_at(pixel) is not None
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.CrossCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.release()

    def leaveEvent(self, event: QEvent) -> None:
        if not self.by_keys and not self._gesture:
            self.pointer = None
            self.viewport().update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.picture and pans(event):
            self.pan(np.array([event.pixelDelta().x(), event.pixelDelta().y()]))
        elif self.picture:
            self.zoom(zoom_of(event), pixel_of(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and self.picture:
            factor = zoom_of(event)
            if factor != 1:
                self.zoom(factor, pixel_of(event))
                return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.picture is not None and self._take_key(event))

    def _take_key(self, event: QKeyEvent) -> bool:
        """Returns whether the key means anything here."""
        key = Qt.Key(event.key())
        shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        control = bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)
        if key in ARROWS:
            self._take_arrow(ARROWS[key], finely=shift, panning=control)
        elif event.text() in SIGNS:
            return self._take_sign(SIGNS[event.text()])
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.press(Press(self._put_cursor(self._cursor()), second=shift))
            self.release()
        elif key == Qt.Key.Key_N and self.sample.m:
            self._select_next(backwards=shift)
        elif key == Qt.Key.Key_Escape:
            self.let_go()
            self.session.show(probe=None)
        else:
            return False
        return True

    def _take_arrow(self, direction: tuple[int, int], finely: bool, panning: bool) -> None:
        step = np.array(direction) * self.snap_step * (0.1 if finely else 1)
        if panning:
            self.pan(2 * step / self.mapping.unit * [-1, 1])
        elif len(self.selection) and self.session.scene.takes_edits:
            values = shifted(self.sample.X[self.selection], self.values(self.tidy(step, snap=False)))
            self.edit(partial(example_edits.set_values, rows=self.selection, values=values))
        else:
            self._put_cursor(self._cursor() + step if self.by_keys else self._cursor())

    def _take_sign(self, sign: bool) -> bool:
        """Labels the example on offer, or the selection, or a new point at the cursor. Returns whether it may."""
        labelling = self.session.run.labelling(sign)
        if labelling:
            self.edit(labelling)
        elif not self.session.scene.takes_edits:
            if self.session.scene.editable:
                self.session.tell(DRAWN_AT_RANDOM)
            return False
        elif len(self.selection):
            self.edit(partial(example_edits.relabel, rows=self.selection, labels=sign))
        else:
            spot = self.tidy(self._cursor(), snap=not self.by_keys)
            self.edit(partial(example_edits.add, X=self.values(spot), y=np.array([sign])))
            self._put_cursor(spot)
        return True

    def _select_next(self, backwards: bool) -> None:
        if len(self.selection):
            step = -1 if backwards else 1
            row = (self.selection[0] + step) % self.sample.m
        else:
            row = self.sample.m - 1 if backwards else 0
        self.select(np.array([row]))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self.by_keys and event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.pointer, self.by_keys = None, False
        super().focusOutEvent(event)

    def let_go(self) -> bool:
        """Drops the selection and the cursor. Returns whether there was either."""
        held = self.by_keys or len(self.selection) > 0
        self.pointer, self.by_keys = None, False
        self.viewport().update()
        self.select(self.selection[:0])
        return held

    def _cursor(self) -> Array:
        if self.pointer is None:
            return self.tidy(self.window_box.centre)
        return self.mapping.data(self.pointer)

    def _put_cursor(self, spot: Array) -> Array:
        mapping = self.mapping
        pixel: Array = mapping.pixels(np.clip(spot, mapping.visible.low, mapping.visible.high)[None])[0]
        self.pointer, self.by_keys = pixel, True
        self.viewport().update()
        return pixel
