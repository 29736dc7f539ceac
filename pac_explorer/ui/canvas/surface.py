"""The canvas as a picture. pyqtgraph holds its coordinates; the painter of the exports draws it."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.mapping import Mapping
from pac_explorer.figures.plane import grid_step, paint_plane, plane_mapping
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.sample import Array
from pac_explorer.scene.drawing import Plane
from pac_explorer.scene.plane import plane_picture
from pac_explorer.scene.plane_window import can_show, window_around, window_of
from pac_explorer.scene.situation import Situation
from pac_explorer.ui.session import Session


class Surface(pg.PlotWidget):  # type: ignore[misc]
    picture: Plane | None = None

    def __init__(self, session: Session) -> None:
        super().__init__(background=None, enableMenu=False)
        self.session = session
        self._layer: QPixmap | None = None
        self._painted: Plane | None = None
        plot = self.getPlotItem()
        for side in ("left", "bottom"):
            plot.hideAxis(side)
        plot.hideButtons()
        self.destroyed.connect(plot.ctrlMenu.deleteLater)  # pyqtgraph gives its unused menu no parent
        plot.layout.setContentsMargins(0, 0, 0, 0)
        self.getViewBox().disableAutoRange()
        self._ranged: Box | None = None
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def display(self, now: Situation) -> None:
        self.picture, self._layer = plane_picture(now) if now.scene.planar else None, None
        self._keep_range()
        self.viewport().update()

    @property
    def window_box(self) -> Box:
        return self.picture.window if self.picture else window_of(self.session.scene)

    @property
    def mapping(self) -> Mapping:
        return plane_mapping(QRectF(self.viewport().rect()), self.window_box, self.session.theme)

    def spot(self, pixel: Array) -> Array:
        return self.tidy(self.mapping.data(pixel))

    def tidy(self, points: Array, snap: bool = True) -> Array:
        """On the grid if that is asked for, and with no more digits than a pixel has."""
        mapping = self.mapping
        if snap and self.session.preferences.snap:
            points = np.round(points / self.snap_step) * self.snap_step
        digits = math.ceil(-math.log10(mapping.unit))
        return np.array([round(value, digits) + 0.0 for value in points.ravel().tolist()]).reshape(points.shape)

    @property
    def snap_step(self) -> float:
        return grid_step(self.mapping, self.session.theme) / 2

    def zoom(self, factor: float, pixel: Array | None = None) -> None:
        ends = np.array([self.window_box.low, self.window_box.high])
        about = ends.mean(axis=0) if pixel is None else self.mapping.data(pixel)
        self.look_at(about + (ends - about) / factor)

    def look_at(self, ends: Array) -> None:
        if can_show(ends):
            self.session.show(window=Box.around(ends))

    def fit(self) -> None:
        scene = self.session.scene.showing(window=None)
        usual, X = window_of(scene), scene.sample.X
        self.session.show(window=None if usual.predict(X).all() else window_around(X))

    def _keep_range(self) -> None:
        if self.picture and (visible := self.mapping.visible) != self._ranged:
            self._ranged = visible
            x, y = zip(visible.low, visible.high, strict=True)
            self.getViewBox().setRange(xRange=x, yRange=y, padding=0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._layer = None
        self._keep_range()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A picture that is painted a second time goes into a layer, so that what follows the pointer costs nothing."""
        if self.picture is None:
            return
        theme, density, viewport = self.session.theme, self.devicePixelRatioF(), self.viewport()
        if self._painted is self.picture and (self._layer is None or self._layer.devicePixelRatio() != density):
            self._layer = QPixmap(viewport.size() * density)
            self._layer.setDevicePixelRatio(density)
            with QPainter(self._layer) as painter:
                paint_plane(Ink(painter, theme), QRectF(viewport.rect()), self.picture)
        self._painted = self.picture
        with QPainter(viewport) as painter:
            ink = Ink(painter, theme)
            if self._layer is None:
                paint_plane(ink, QRectF(viewport.rect()), self.picture)
            else:
                painter.drawPixmap(0, 0, self._layer)
            self.paint_over(ink)

    def paint_over(self, ink: Ink) -> None:
        """What is on screen only, and never exported."""
