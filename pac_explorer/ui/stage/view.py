"""A slide on screen. Its figure is a live canvas, table or chart."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.plane import paint_plane
from pac_explorer.figures.plot import Spots
from pac_explorer.figures.prose import spoken_text
from pac_explorer.figures.stage import SlideLayout, lay_out, paint_surroundings, stage_theme
from pac_explorer.figures.theme import Theme
from pac_explorer.ui.pictures import Pictures
from pac_explorer.ui.session import Session
from pac_explorer.ui.stage.tables import StageTable, StillTable
from pac_explorer.ui.widgets.basics import set_shown
from pac_explorer.ui.widgets.figure_view import FigureView
from pac_explorer.views.graphics import ExampleTable, Plane
from pac_explorer.views.plane import plane_picture
from pac_explorer.views.run import Run
from pac_explorer.views.slide import Slide
from pac_explorer.views.table import table_picture


class _StageSession(Session):
    """The window's tool and commands, with the stage's size of type."""

    def __init__(self, stage: QWidget, window: Session) -> None:
        super().__init__(stage, window.workspace)
        self._stage, self._window, self.actions = stage, window, window.actions

    @property
    def theme(self) -> Theme:
        theme = self._window.theme
        return replace(stage_theme(theme.name, self._stage.width(), self._stage.height()), labels=theme.labels)

    @property
    def tool(self) -> str:
        return self._window.tool


class StageView(QWidget):
    """Shows a `Slide`, with its figure as a live canvas, table or chart in the place that its layout gives it."""

    def __init__(self, session: Session, slide_for: Callable[[Run], Slide]) -> None:
        super().__init__(focusPolicy=Qt.FocusPolicy.ClickFocus)
        self.setObjectName("stage")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._window, self._slide_for = session, slide_for
        self.session = _StageSession(self, session)
        self.slide = Slide("", None, [[]])
        self.places: SlideLayout | None = None
        self.spots: Spots = []
        self.chart, self._chart_table = FigureView(self.session), StillTable(self.session)
        self._chart_table.setAccessibleName("The chart's table")
        for each in (self.chart, self._chart_table):
            each.setParent(self)
        self.pictures = Pictures(self.session, StageTable(self.session), self)
        self.pictures.canvas.picture_of, self.pictures.table.picture_of = self._plane, self._table

    def _plane(self, run: Run) -> Plane:
        figure = self.slide.figure
        return figure if self.slide.own_picture and isinstance(figure, Plane) else plane_picture(run)

    def _table(self, run: Run) -> ExampleTable:
        figure = self.slide.figure
        return figure if self.slide.own_picture and isinstance(figure, ExampleTable) else table_picture(run)

    @property
    def holder(self) -> QWidget:
        """Whatever shows the figure, and so takes the keys."""
        if self.slide.own_picture:
            return self.pictures
        if self.slide.figure is None:
            return self
        return self._chart_table if isinstance(self.slide.figure, ExampleTable) else self.chart

    def take_keys(self) -> None:
        if self.pictures.pen.active:
            self.pictures.pen.setFocus()
        elif self.holder is self.pictures:
            self.pictures.current.setFocus()
        else:
            self.holder.setFocus()

    def display(self, run: Run) -> None:
        focused = self.window().focusWidget()
        keys_here = focused is None or focused is self or self.isAncestorOf(focused)
        before, self.slide = self.slide, self._slide_for(run)
        self.session.preferences = self._window.preferences
        self.places = lay_out(self.slide, self.width(), self.height(), self.session.theme)
        figure, holder = self.slide.figure, self.holder
        for each in (self.pictures, self.chart, self._chart_table):
            if each is holder:
                each.setGeometry(self.places.figure.toRect())
            set_shown(each, each is holder)
        for view in self.session.displays:
            view(run)
        if self.chart.is_zoomed and (holder is not self.chart or before.title != self.slide.title):
            self.chart.zoom(0)
        self.chart.display(figure if holder is self.chart else None)
        if holder is self._chart_table and isinstance(figure, ExampleTable):
            self._chart_table.show_table(figure)
        if keys_here:
            self.take_keys()
        words = [spoken_text(each) for card in self.places.slide_text for each in card.paragraphs]
        self.setAccessibleName(self.slide.title)
        self.chart.setAccessibleName(self.slide.title)
        self.setAccessibleDescription(" ".join([*words, *(f"{name} {value}." for name, value in self.slide.numbers)]))
        self.update()

    def rehearse(self, slide: Slide) -> None:
        """Lays it out and paints its plane unseen, which fills the caches of all that is slow about it."""
        places = lay_out(slide, self.width(), self.height(), self.session.theme)
        if isinstance(slide.figure, Plane):
            size, density = places.figure.toRect().size(), self.devicePixelRatioF()
            sheet = QPixmap(size * density)
            sheet.setDevicePixelRatio(density)
            with QPainter(sheet) as painter:
                paint_plane(Ink(painter, places.theme), QRectF(QPointF(), size), slide.figure)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._window.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.places:
            with QPainter(self) as painter:
                self.spots = paint_surroundings(Ink(painter, self.places.theme), self.places, self.slide)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.take_keys()
        action = next((action for rect, action in self.spots if rect.contains(event.position())), None)
        if action:
            self._window.accept(action)
