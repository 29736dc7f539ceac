"""The canvas or the table, whichever the scene needs, with the pen and the messages that lie over it."""

from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from pac_explorer.ui.canvas.canvas import Canvas
from pac_explorer.ui.session import Session
from pac_explorer.ui.table.editor import TableEditor
from pac_explorer.ui.widgets.banner import Banner
from pac_explorer.ui.widgets.pen import Pen
from pac_explorer.views.run import Run


class Pictures(QStackedWidget):
    """Shows the canvas or the table, whichever the scene needs, with the pen and the banner over it."""

    def __init__(self, session: Session, table: TableEditor, under_pen: QWidget | None = None) -> None:
        super().__init__(under_pen)
        self.setMinimumHeight(110)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.canvas = Canvas(session)
        self.table = table
        self._document = session.document
        self.addWidget(self.canvas)
        self.addWidget(self.table)
        self.pen = Pen(session, under_pen or self)
        self.banner = Banner(session, under_pen or self, on_a_slide=under_pen is not None)
        self._page: object = None
        session.displays.append(self._display)

    @property
    def current(self) -> Canvas | TableEditor:
        return self.table if self.currentIndex() else self.canvas

    def _display(self, run: Run) -> None:
        page = (self._document.history, self._document.openings, run.scene.domain)
        if page != self._page:
            self._page = page
            self.pen.wipe()
            self.table.typed = ""  # or the first row of a new scene would run on from it
        wanted: QWidget = self.canvas if run.scene.on_canvas else self.table
        if self.currentWidget() is not wanted:
            self.setCurrentWidget(wanted)
            if self._document.page is None or self.isAncestorOf(self.window().focusWidget() or self):
                self.current.setFocus()
            self.pen.raise_()
