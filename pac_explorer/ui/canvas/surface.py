"""The canvas as a picture. pyqtgraph's ViewBox owns its range, pan, zoom and aspect; the one painter draws it."""

import math
from collections.abc import Callable
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.mapping import Mapping, aim, new_view
from pac_explorer.figures.plane import grid_steps, out_of_view, paint_plane, room_in
from pac_explorer.model.core.polygons import UNIT_SQUARE, Extent
from pac_explorer.model.core.sample import Array
from pac_explorer.scene.plane_window import can_show, has_equal_axes, window_around, window_of
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, set_shown
from pac_explorer.views.graphics import Plane
from pac_explorer.views.number_line import at_height
from pac_explorer.views.plane import plane_picture
from pac_explorer.views.pointing import named_in_place, pointed
from pac_explorer.views.run import Run


class Surface(pg.GraphicsView):  # type: ignore[misc]
    """The picture of the plane or the line, which can be panned and zoomed but not edited."""

    picture: Plane | None = None

    def __init__(self, session: Session) -> None:
        super().__init__(background=None)
        self._view = new_view()
        self.addItem(self._view)
        self.session = session
        self.picture_of: Callable[[Run], Plane] = _picture
        self._layer: QPixmap | None = None
        self._painted: Plane | None = None
        self._aimed: object = None
        self.mapping = Mapping(QRectF(0, 0, 1, 1), UNIT_SQUARE)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._outside = 0
        self._bring_back = button("Show all points", "Fit the view to the points", self.fit, "chip")
        self._bring_back.setParent(self)
        self._bring_back.hide()
        # The painter does the counting, and widgets must not change while it paints.
        self._painted_timer = QTimer(self, singleShot=True)
        self._painted_timer.timeout.connect(self._offer_the_rest)

    def getViewBox(self) -> pg.ViewBox:
        return self._view

    def _offer_the_rest(self) -> None:
        note, px = self._bring_back, self.session.theme.px
        if not self._outside and note.hasFocus():
            self.setFocus()
        if set_shown(note, self._outside):
            note.setText(f"{out_of_view(self._outside)} · Show all")
            note.adjustSize()
            note.move(self.width() - px(16) - note.width(), self.height() - px(40) - note.height())

    def _paint_picture(self, ink: Ink, picture: Plane) -> None:
        self._outside = paint_plane(ink, self.mapping.rect, picture, self.mapping)
        self._painted_timer.start()

    def display(self, run: Run) -> None:
        self.picture = self.picture_of(run) if run.scene.on_canvas else None
        self._layer = None
        self._follow_picture()
        self.viewport().update()

    def _follow_picture(self) -> None:
        if self.picture is None:
            return
        rect = QRectF(self.viewport().rect())
        picture = self.picture
        wanted = (rect.getRect(), picture.window, picture.equal_axes, self.session.theme)
        if wanted != self._aimed:
            self._aimed = wanted
            room = room_in(rect, picture, self.session.theme)[0]
            self.getViewBox().setGeometry(room)
            aim(self.getViewBox(), picture.window, picture.equal_axes)
            self.mapping = Mapping.of(self.getViewBox(), room).widened(rect)

    @property
    def window_box(self) -> Extent:
        return self.picture.window if self.picture else window_of(self.session.scene)

    def spot(self, pixel: Array) -> Array:
        return self.tidy(self.mapping.data(pixel))

    def tidy(self, points: Array, snap: bool = True) -> Array:
        """On the grid if that is asked for, and with no more digits than a pixel has."""
        if snap and self.session.preferences.snap:
            points = np.round(points / self.snap_step) * self.snap_step
        digits = [math.ceil(-math.log10(unit)) for unit in self.mapping.unit]
        rounded = [list(map(round, point, digits)) for point in points.reshape(-1, 2).tolist()]
        return np.reshape(rounded, points.shape) + 0.0  # which turns −0 into 0

    @property
    def snap_step(self) -> Array:
        return grid_steps(self.mapping, self.session.theme) / 2

    def zoom(self, factor: float, pixel: Array | None = None) -> None:
        about = None if pixel is None else tuple(self.mapping.data(pixel))
        self.getViewBox().scaleBy((1 / factor, 1 / factor), about)
        self._keep_view()

    def pan(self, pixels: Array) -> None:
        """The picture moves by so much."""
        self.getViewBox().translateBy(tuple(pixels * self.mapping.unit * [-1, 1]))
        self._keep_view()

    def _keep_view(self) -> None:
        """The scene records where the view has gone, unless that is too far in to draw."""
        ends = np.transpose(self.getViewBox().targetRange())
        self._aimed = None
        if can_show(ends):
            self.session.show(window=Extent.around(ends))
        self._follow_picture()

    def fit(self) -> None:
        scene = self.session.scene.showing(window=None)
        usual = window_of(scene)
        X = scene.sample.X
        around = partial(window_around, at_height(X), apart=scene.view.equal_axes is False)
        self.session.show(window=None if usual.holds(X).all() else around())

    def switch_scales(self) -> None:
        self.session.show(equal_axes=not has_equal_axes(self.session.scene))
        self.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._layer = None
        self._follow_picture()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A picture that is painted a second time goes into a layer, so that what follows the pointer costs nothing."""
        if self.picture is None:
            return
        theme = self.session.theme
        density = self.devicePixelRatioF()
        viewport = self.viewport()
        if self._painted is self.picture and (self._layer is None or self._layer.devicePixelRatio() != density):
            self._layer = QPixmap(viewport.size() * density)
            self._layer.setDevicePixelRatio(density)
            with QPainter(self._layer) as painter:
                self._paint_picture(Ink(painter, theme), self.picture)
        self._painted = self.picture
        with QPainter(viewport) as painter:
            ink = Ink(painter, theme)
            if self._layer is None:
                self._paint_picture(ink, self.picture)
            else:
                painter.drawPixmap(0, 0, self._layer)
            self.paint_over(ink)

    def paint_over(self, ink: Ink) -> None:
        """What is on screen only, and never exported."""


def _picture(run: Run) -> Plane:
    return pointed(named_in_place(plane_picture(run)), run.view.lights, run)
