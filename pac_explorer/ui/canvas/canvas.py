"""The canvas: what is selected in it, and the mouse. It takes presses itself, so that no click is lost."""

from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QSinglePointEvent, QWheelEvent

from pac_explorer.figures.ink import Ink
from pac_explorer.files.ranges import range_text
from pac_explorer.model.concept import Concept
from pac_explorer.model.fit import no_rows
from pac_explorer.model.sample import Array, Sample
from pac_explorer.scene import edits, handles
from pac_explorer.scene.cards import Edit
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.situation import Situation
from pac_explorer.ui.canvas import gestures, keyboard, overlay
from pac_explorer.ui.canvas.gestures import Gesture, Press
from pac_explorer.ui.canvas.surface import Surface
from pac_explorer.ui.platform import from_trackpad
from pac_explorer.ui.session import Session
from pac_explorer.ui.tools import tools_for


def _pixel(event: QSinglePointEvent) -> Array:
    return np.array([event.position().x(), event.position().y()])


class Canvas(Surface):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.setObjectName("canvas")
        self.setAccessibleName("The plane")
        self.setAccessibleDescription("Arrow keys move a cursor; + and − place a point at it.")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAcceptDrops(False)  # they are for the window
        self.selection = no_rows()
        self.band: Array | None = None
        self.pointer: Array | None = None
        self.by_keys = False  # the pointer is the keyboard's cursor
        self._gesture: Gesture | None = None
        self._editing = False
        self._known: tuple[Sample | None, str] = None, ""
        self._repeat = QTimer(self, interval=45)
        self._repeat.timeout.connect(lambda: self._advance(self.pointer))
        session.views.append(self.display)

    @property
    def sample(self) -> Sample:
        return self.session.now.sample

    @property
    def shape(self) -> Concept | None:
        """The concept whose handles are on show."""
        now = self.session.now
        if self.session.tool not in ("place", "target", "guess"):
            return None
        return now.scene.guess if now.scene.playing else now.target if "target" in tools_for(now) else None

    def display(self, now: Situation) -> None:
        sample, tool = self._known
        if not self._editing and (sample is not now.sample or tool != self.session.tool):
            # An undo or a new draw has pulled the rows from under the hand.
            self._drop_gesture()
            if self.by_keys and sample is not now.sample:
                self.pointer, self.by_keys = None, False
            if sample is None or sample.m != now.sample.m or tool != self.session.tool:
                self.selection = no_rows()
        if len(self.selection) and self.selection[-1] >= now.sample.m:
            self.selection = no_rows()
        self._known = now.sample, self.session.tool
        super().display(now)

    def edit(self, change: Edit, gesture: object = None) -> bool:
        """The view stays where it is, whatever the edit does to the examples."""
        window = self.window_box

        def steady(scene: Scene) -> Scene:
            changed = change(scene)
            return changed if changed is scene else changed.showing(window=window)

        self._editing = True
        try:
            return self.session.edit(steady, gesture)
        finally:
            self._editing = False

    def within(self, pixel: Array, reach: float) -> Array:
        X, spot, reach = self.sample.X, self.mapping.data(pixel), reach * self.mapping.unit
        rows = np.flatnonzero(np.abs(X[:, 0] - spot[0]) <= reach)
        distances = np.hypot(*(X[rows] - spot).T)
        return rows.take(np.argsort(distances, kind="stable")[: np.count_nonzero(distances <= reach)])

    def nearest(self, pixel: Array, reach: float) -> Array:
        """One row, or none."""
        return self.within(pixel, reach * self.session.theme.marks)[:1]

    def handle_at(self, pixel: Array) -> int | None:
        if self.shape is None:
            return None
        distances = np.hypot(*(self.mapping.pixels(handles.handles(self.shape, self.window_box)) - pixel).T)
        return int(distances.argmin()) if len(distances) and distances.min() <= gestures.REACH else None

    def select(self, rows: Array) -> None:
        if len(rows) or len(self.selection) or self.band is not None:
            self.viewport().update()
        self.selection = rows

    @property
    def chosen(self) -> Array:
        """The selection, or else the point under the pointer."""
        if len(self.selection) or self.pointer is None:
            return self.selection
        return self.nearest(self.pointer, gestures.REACH)

    def select_all(self) -> None:
        self.select(np.arange(self.sample.m))

    def flip(self) -> None:
        self._change_chosen(partial(edits.flip, rows=self.chosen))

    def delete(self) -> None:
        self._change_chosen(partial(edits.remove, rows=self.chosen))
        self.select(no_rows())

    def _change_chosen(self, change: Edit) -> None:
        if len(self.chosen):
            self.edit(change)
        else:
            self.session.tell("Point at an example, or select some, first.")

    def copied(self) -> str:
        return range_text(self.sample, self.selection if len(self.selection) else range(self.sample.m), range(3))

    def press(self, press: Press, panning: bool = False) -> None:
        self.release()
        if self.picture:
            self._gesture = (gestures.pan if panning else gestures.GESTURES[self.session.tool])(self, press)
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
        if self.by_keys or self.session.tool in gestures.BRUSHES:
            self.viewport().update()
        self.pointer, self.by_keys = _pixel(event), False
        return self.pointer

    def mousePressEvent(self, event: QMouseEvent) -> None:
        keys, held = Qt.KeyboardModifier, event.modifiers()
        pixel = self._point(event)
        second = event.button() == Qt.MouseButton.RightButton or bool(held & keys.ShiftModifier)
        panning = event.button() == Qt.MouseButton.MiddleButton or bool(held & keys.AltModifier)
        if panning or event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            # A Mac's own Control key is Qt's Meta, and makes a right-click. On a point it flips, as ⌘ does.
            flipping = held & keys.ControlModifier or (
                held & keys.MetaModifier and len(self.nearest(pixel, gestures.REACH))
            )
            self.press(Press(pixel, second, bool(flipping)), panning)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.session.tool == "select" and len(self.selection) == 1:
            self.session.actions["coordinates"].trigger()
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._advance(pixel := self._point(event))
        if self.picture and not self._gesture:
            on_point = (
                self.sample.m < 5_000
                and self.session.tool in ("place", "select")
                and self.nearest(pixel, gestures.REACH).size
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
        if self.picture and from_trackpad(event) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            by = np.array([-event.pixelDelta().x(), event.pixelDelta().y()]) * self.mapping.unit
            self.look_at(np.array([self.window_box.low, self.window_box.high]) + by)
        elif self.picture:
            self.zoom(1.0015 ** max(-600, min(event.angleDelta().y(), 600)), _pixel(event))

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            if self.picture:
                self.zoom(max(0.2, 1 + event.value()), _pixel(event))
            return True
        return bool(super().viewportEvent(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.picture is not None and keyboard.handle(self, event))

    def paint_over(self, ink: Ink) -> None:
        overlay.paint(ink, self)
