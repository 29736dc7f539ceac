"""How a run of text is set."""

from functools import lru_cache

from msgspec import Struct
from PySide6.QtGui import QPen, QTextCharFormat, QTextFormat

from pac_explorer.figures.ink import BODY, MeasuredFont, font_of
from pac_explorer.figures.theme import Theme

SET_OFF = QTextFormat.Property.UserProperty.value  # the property of a format that is emphasised in bold, or code


class TextStyle(Struct, frozen=True):
    """The type of a run of text. `size` is in pixels at a theme's scale of 1, and `colour` is a name in the theme."""

    theme: Theme
    size: float = BODY
    bold: bool = False
    colour: str = "ink"
    leading: float = 1.3  # the height of a line, in multiples of the size
    italic: bool = False
    struck: bool = False
    monospace: bool = False
    shaded: bool = False
    set_off: bool = False  # from the text around it, by being bold or code
    link: str = ""

    @property
    def face(self) -> MeasuredFont:
        return font_of(self.theme, self.size, self.bold, self.monospace, self.italic)

    @property
    def line_height(self) -> int:
        return round(self.theme.px(self.size) * self.leading)


@lru_cache(maxsize=256)
def char_format(style: TextStyle) -> QTextCharFormat:
    """It is shared, so copy it before changing it."""
    made = QTextCharFormat()
    made.setFont(style.face.font)
    made.setFontStrikeOut(style.struck)
    made.setForeground(style.theme.colour(style.colour))
    made.setProperty(SET_OFF, style.set_off)
    if style.shaded:
        made.setBackground(style.theme.colour("faint", 0.16))
    if style.link:
        made.merge(link_format(style.link, style.theme))
    return made


@lru_cache(maxsize=64)
def unseen_format(style: TextStyle) -> QTextCharFormat:
    """For a mark without a shape. Given an outline it is painted as that, and not as a space that a PDF would hold."""
    made = QTextCharFormat(char_format(style))
    made.setTextOutline(QPen(style.theme.colour(style.colour), 0.01))
    return made


def link_format(target: str, theme: Theme) -> QTextCharFormat:
    made = QTextCharFormat()
    made.setAnchor(True)
    made.setAnchorHref(target)
    made.setForeground(theme.colour("blue"))
    made.setFontUnderline(True)
    return made
