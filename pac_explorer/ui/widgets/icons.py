"""Buttons with an icon of Lucide's, in the colours of the theme."""

from functools import lru_cache

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication, QIcon, QImage, QPixmap
from PySide6.QtWidgets import QToolButton

from pac_explorer.figures.theme import Theme
from pac_explorer.resources import resource
from pac_explorer.ui.session import Session

_SIZE = 17


@lru_cache(maxsize=256)
def _image(name: str, colour: str, pixels: int) -> QImage:
    svg = (resource("icons") / "lucide" / f"{name}.svg").read_text("utf-8")
    svg = svg.replace('width="24" height="24"', f'width="{pixels}" height="{pixels}"', 1)
    return QImage.fromData(svg.replace("currentColor", colour).encode())


def _add(icon: QIcon, name: str, theme: Theme, colour: str, state: QIcon.State) -> None:
    for density in {screen.devicePixelRatio() for screen in QGuiApplication.screens()}:
        pixels = round(theme.px(_SIZE) * density)
        for mode, shade in ((QIcon.Mode.Normal, colour), (QIcon.Mode.Disabled, "faint")):
            icon.addPixmap(QPixmap.fromImage(_image(name, theme.hex(shade), pixels)), mode, state)


class IconButton(QToolButton):
    """The button of an action, with its icon. `when_on` is the icon while the action is checked.

    A button of the kind "tool" or "main" is dark when it is on, or always, and then has a pale icon.
    """

    def __init__(
        self, session: Session, action: QAction, name: str, when_on: str = "", kind: str = "icon", text: bool = False
    ) -> None:
        super().__init__()
        self._session, self._name, self._when_on, self._kind = session, name, when_on or name, kind
        self._drawn_for: Theme | None = None
        action.setIconVisibleInMenu(False)
        self.setDefaultAction(action)
        self.setAccessibleName(action.text().replace("&", "").removesuffix("…"))
        self.setProperty("kind", kind)
        self.show_text(text)
        session.restyled.connect(self._follow_theme)

    def show_text(self, shown: bool) -> None:
        styles = Qt.ToolButtonStyle
        self.setToolButtonStyle(styles.ToolButtonTextBesideIcon if shown else styles.ToolButtonIconOnly)
        self._size_icon()

    def _size_icon(self) -> None:
        """Qt sets the text hard against the icon, so the icon gets spare width."""
        px = self._session.theme.px
        has_text = self.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonTextBesideIcon and self._kind != "fold"
        self.setIconSize(QSize(px(_SIZE + 8 * has_text), px(_SIZE)))

    def showEvent(self, event: object) -> None:
        self._follow_theme()

    def _follow_theme(self) -> None:
        """Only once it is on show, so that the start draws no icon that it does not need."""
        theme = self._session.theme
        if theme == self._drawn_for or not self.isVisible():
            return
        self._drawn_for = theme
        icon, action = QIcon(), self.defaultAction()
        _add(icon, self._name, theme, "paper" if self._kind == "main" else "ink", QIcon.State.Off)
        if action.isCheckable():
            _add(icon, self._when_on, theme, "paper" if self._kind in ("tool", "main") else "ink", QIcon.State.On)
        self._size_icon()
        action.setIcon(icon)
