"""A chart on screen. It zooms, reads out what is under the pointer, and can be used by keys alone."""

import math
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from pac_explorer.figures.glyphs import glyph
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.legend import paint_tag
from pac_explorer.figures.mapping import Mapping, aim, new_view
from pac_explorer.figures.paint import least_height, paint_figure
from pac_explorer.figures.plot import Spots, paint_plot, read_out, whole_of
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array
from pac_explorer.ui.platform import MOST_ENLARGED, ZOOM_KEYS, pans, pixel_of, zoom_of
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import describe
from pac_explorer.views.graphics import Figure, Plot

_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
_MOST_ZOOM = 1_000
_SLIP = 5  # pixels


class FigureView(QWidget):
    """Shows a chart's figure. It zooms, reads out what is under the pointer, and can be used by keys alone."""

    zoomed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.setObjectName("chart")
        self._session = session
        self.figure: Figure | None = None
        self.spots: Spots = []
        self.mapping: Mapping | None = None
        self.reading = ""
        self._view = new_view()
        self._close_up = False  # the view shows a part of a plot
        self._enlarged = 1.0  # tiles and text grow instead, and scroll
        self._current: int | None = None
        self._pointer: Array | None = None
        self._pressed: Array | None = None
        self._panning = self._stale = False

    def display(self, figure: Figure | None, stale: bool = False) -> None:
        """A stale figure is dimmed, and cannot be clicked."""
        self.figure, self._stale = figure, stale
        describe(self, figure)
        self._measure()

    @property
    def is_zoomed(self) -> bool:
        return self._close_up or self._enlarged > 1

    def zoom(self, factor: float, pixel: Array | None = None) -> None:
        """A factor of 0 zooms out to the whole figure."""
        if isinstance(self.figure, Plot) and self.mapping and factor:
            whole = self._limit_view(self.figure)
            about = None if pixel is None else tuple(self.mapping.data(pixel))
            # Without a scale beside them, bars that are cut off would mislead.
            self._view.scaleBy((1 / factor, 1 if self.figure.y.ticks == () else 1 / factor), about)
            self._close_up = bool((np.ptp(self._view.viewRange(), axis=1) < 0.999 * whole.sides).any())
        else:
            self._close_up = False
            self._enlarged = min(max(self._enlarged * factor, 1), MOST_ENLARGED)
        self._measure()
        self.zoomed.emit()

    def _limit_view(self, plot: Plot) -> Extent:
        whole = whole_of(plot)
        left, bottom = whole.low
        right, top = whole.high
        wide, tall = whole.sides / _MOST_ZOOM
        self._view.setLimits(xMin=left, xMax=right, yMin=bottom, yMax=top, minXRange=wide, minYRange=tall)
        if not self._close_up:
            aim(self._view, whole)
        return whole

    def _pan(self, pixels: Array) -> None:
        if self.mapping and self._close_up:
            self._view.translateBy(tuple(pixels * self.mapping.unit * [-1, 1]))
            self.update()

    @property
    def _theme(self) -> Theme:
        return replace(self._session.theme, scale=self._session.theme.scale * self._enlarged)

    def _measure(self) -> None:
        if isinstance(self.figure, Plot) and self._close_up:
            self._limit_view(self.figure)
        if not self._theme.stage:  # which cannot scroll
            self.setMinimumHeight(math.ceil(least_height(self.figure, self.width(), self._theme)))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            ink, rect = Ink(painter, self._theme), QRectF(self.rect())
            if isinstance(self.figure, Plot):
                part = Mapping.of(self._view, rect).visible if self._close_up else None
                self.spots, self.mapping = paint_plot(ink, rect, self.figure, part)
            else:
                self.spots = paint_figure(ink, rect, self.figure) if self.figure else []
                self.mapping = None
            if self._stale:
                self.spots = []
                ink.box(rect, Look("paper", 0, 0.45))
                return
            action = ""
            if self._current is not None and self._current < len(self.spots):
                ink.box(self.spots[self._current][0], Look("blue", 1 if self.hasFocus() else 0, 0.10), 2)
                action = self.spots[self._current][1].text
            self._paint_reading(Ink(painter, self._session.theme), action)

    def _paint_reading(self, ink: Ink, action: str) -> None:
        if self._pointer is None:
            self.reading = ""
            return
        place, text = self._pointer, ""
        plot = self.figure if isinstance(self.figure, Plot) and not self.figure.diagram else None
        if plot and self.mapping and self.mapping.holds(place[None])[0]:
            point, text = read_out(plot, self.mapping, place)
            if point is not None:
                place = point
                glyph(ink, place[0], place[1], LOOKS["found"])
        # A bar's count says more than the height of the pointer in it.
        of_bars = isinstance(self.figure, Plot) and self.figure.y.ticks == ()
        self.reading = action if action and (of_bars or not text) else text
        paint_tag(ink, QRectF(self.visibleRegion().boundingRect()), place[0], place[1], self.reading)

    def _point_at(self, index: int | None) -> None:
        if index != self._current:
            self._current = index
            self.setAccessibleDescription("" if index is None else self.spots[index][1].text)
            self.setCursor(Qt.CursorShape.ArrowCursor if index is None else Qt.CursorShape.PointingHandCursor)
        self.update()

    def _spot_at(self, point: QPointF) -> int | None:
        return next((index for index, (rect, _) in enumerate(self.spots) if rect.contains(point)), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = pixel_of(event)
        if (
            self._pressed is not None
            and self._close_up
            and (self._panning or math.dist(self._pointer, self._pressed) > _SLIP)
        ):
            self._pan(self._pointer - self._pressed)
            self._pressed, self._panning = self._pointer, True
        self._point_at(self._spot_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self._point_at(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed, self._panning = pixel_of(event), False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None or self._panning:
            return
        index = self._spot_at(QPointF(*pressed))
        if index is not None:
            self._session.accept(self.spots[index][1])

    def _scrolls(self, event: QWheelEvent) -> bool:
        """A plot leaves the wheel to its pane while it is partly out of sight, or has nothing to pan or zoom out of."""
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return False
        if not isinstance(self.figure, Plot):
            return True
        is_cut_off = self.visibleRegion().boundingRect().height() < self.height()
        return not self._close_up and (is_cut_off or pans(event) or zoom_of(event) < 1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._scrolls(event):
            event.ignore()
        elif pans(event):
            self._pan(np.array([event.pixelDelta().x(), event.pixelDelta().y()]))
        else:
            self.zoom(zoom_of(event), pixel_of(event))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            factor = zoom_of(event)
            if factor != 1:
                self.zoom(factor, pixel_of(event))
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        chosen = self.spots[self._current : self._current + 1] if self._current is not None else []
        if event.text() in ZOOM_KEYS:
            about = chosen[0][0].center() if chosen else None
            self.zoom(ZOOM_KEYS[event.text()], None if about is None else np.array([about.x(), about.y()]))
        elif key in _ARROWS and self._close_up and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._pan(-40 * _ARROWS[key] * np.array([1, 0] if key in (Qt.Key.Key_Left, Qt.Key.Key_Right) else [0, 1]))
        elif key in _ARROWS and self.spots:
            self._point_at(0 if self._current is None else (self._current + _ARROWS[key]) % len(self.spots))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and chosen:
            self._session.accept(chosen[0][1])
        else:
            super().keyPressEvent(event)
