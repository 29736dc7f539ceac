"""Qt's text document, with formulas in its lines and the bars and shading that Qt lacks."""

import math
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct
from PySide6.QtCore import QCoreApplication, QPointF, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QPainter,
    QPainterPath,
    QPyTextObject,
    QRawFont,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextLayout,
    QTextOption,
)

from pac_explorer.figures.ink import HAIRLINE, Ink
from pac_explorer.figures.latex import TypesetFormula
from pac_explorer.figures.text.images import SizedImage
from pac_explorer.figures.text.style import SET_OFF, TextStyle, char_format
from pac_explorer.figures.theme import Look
from pac_explorer.markup.breaks import UNSEEN_MARKS, without_marks

OBJECT = "\ufffc"  # what stands in the text for a part of a formula
_FORMULA = QTextFormat.ObjectTypes.UserObject.value + 1
_INDEX, _DESCENT = SET_OFF + 1, SET_OFF + 2  # further properties of a format
_ABOVE, _BELOW = 0.85, 0.32  # of a line's height: how far a formula may reach before the lines make room for it
_BAR, _SHADE = Look("faint", 0, 0.6), Look("faint", 0, 0.14)


class FormulaPart(Struct, frozen=True):
    """A part of a formula in a line of text.

    Qt may break a line after any such object, so the punctuation that follows a formula is its `tail`.
    """

    formula: TypesetFormula | SizedImage
    style: TextStyle
    scale: float = 1.0
    tail: str = ""
    source: str = ""  # what copying it gives

    @property
    def width(self) -> float:
        return self.formula.width * self.scale + self.style.face.width(self.tail)

    @property
    def ascent(self) -> float:
        return self.formula.ascent * self.scale + self.style.theme.scale

    @property
    def descent(self) -> float:
        return self.formula.descent * self.scale + self.style.theme.scale

    @property
    def is_tall(self) -> bool:
        """Whether its line has to make room for it."""
        return self.ascent > _ABOVE * self.style.line_height or self.descent > _BELOW * self.style.line_height

    def paint(self, painter: QPainter, x: float, baseline: float) -> None:
        painter.save()
        painter.translate(x, baseline)
        if self.tail:
            ink, face = Ink(painter, self.style.theme), self.style.face
            ink.text(self.formula.width * self.scale, -face.rise, self.tail, face, self.style.colour)
        painter.scale(self.scale, self.scale)
        self.formula.paint(painter, 0, 0)
        painter.restore()


class Decoration(Struct, frozen=True):
    """What is painted behind Qt's blocks from `first` to `last`, between margins of `left` and `right` pixels."""

    kind: Literal["left bar", "right bar", "shade", "rule", "box"]
    first: int
    last: int
    left: float
    right: float
    padding: float = 0.0  # above and below
    colour: str = ""  # of a box


class TextDocument(QTextDocument):
    """Text that Qt lays out and paints. Its images are painted by us, so it never loads anything."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[FormulaPart] = []
        self.decorations: list[Decoration] = []
        self.setUndoRedoEnabled(False)
        self.setDocumentMargin(0)
        self.setDefaultTextOption(_options())

    def clear(self) -> None:
        super().clear()
        self.parts, self.decorations = [], []

    @contextmanager
    def as_one_change(self) -> Iterator[None]:
        """Since Qt lays the text out again after each."""
        cursor = QTextCursor(self)
        cursor.beginEditBlock()
        try:
            yield
        finally:
            cursor.endEditBlock()

    def insert_part(self, cursor: QTextCursor, part: FormulaPart) -> None:
        if not self.parts:
            self.documentLayout().registerHandler(_FORMULA, _handler())
        made = _object_format(part.style, math.ceil(part.descent), len(self.parts))
        self.parts.append(part)
        cursor.insertText(OBJECT, made)
        if part.is_tall:
            growing = cursor.blockFormat()
            growing.setLineHeight(growing.lineHeight(), QTextBlockFormat.LineHeightTypes.MinimumHeight.value)
            cursor.setBlockFormat(growing)

    def part_in(self, object_format: QTextFormat) -> FormulaPart:
        return self.parts[object_format.intProperty(_INDEX)]

    def make_room_for_decorations(self) -> None:
        """At the top and the bottom, where Qt ignores the margins of blocks."""
        above = [each.padding for each in self.decorations if each.first == 0]
        below = [each.padding for each in self.decorations if each.last == self.blockCount() - 1]
        frame = self.rootFrame().frameFormat()
        frame.setTopMargin(self.documentMargin() + max(above, default=0))
        frame.setBottomMargin(self.documentMargin() + max(below, default=0))
        self.rootFrame().setFrameFormat(frame)

    def paint(self, ink: Ink, left: float, top: float) -> None:
        ink.painter.save()
        ink.painter.translate(left, top)
        self.paint_decorations(ink)
        if ink.outlines:
            for number in range(self.blockCount()):
                self._paint_outlines(ink.painter, self.findBlockByNumber(number))
        else:
            self.drawContents(ink.painter)
        ink.painter.restore()

    def _paint_outlines(self, painter: QPainter, block: QTextBlock) -> None:
        """Its letters as shapes, for a figure's caption. That has no table, whose cells would need moving."""
        layout = block.layout()
        for run in block.textFormats():
            if run.format.objectType() == _FORMULA:
                line, (rect,) = layout.lineForTextPosition(run.start), rects_of(layout, run.start, run.start + 1)
                self.part_in(run.format).paint(painter, rect.left(), rect.top() + line.ascent())
                continue
            shapes = QPainterPath()
            shapes.setFillRule(Qt.FillRule.WindingFill)
            for glyphs in layout.glyphRuns(run.start, run.length):
                for glyph, place in zip(glyphs.glyphIndexes(), glyphs.positions(), strict=True):
                    shapes.addPath(_outline(glyphs.rawFont(), glyph).translated(place + layout.position()))
            painter.fillPath(shapes, run.format.foreground())

    def paint_decorations(self, ink: Ink) -> None:
        margin = self.documentMargin()
        for each in self.decorations:
            top = self._rect_of(each.first).top() - each.padding
            bottom = self._rect_of(each.last).bottom() + each.padding
            rect = QRectF(QPointF(margin + each.left, top), QPointF(self.textWidth() - margin - each.right, bottom))
            if each.kind == "rule":
                y = round(rect.center().y()) + 0.5
                ink.line(rect.left(), y, rect.right(), y, HAIRLINE)
            elif each.kind == "shade":
                ink.box(rect, _SHADE, ink.theme.px(4))
            elif each.kind == "box":
                ink.box(rect, Look(each.colour, 0, 0.08), ink.theme.px(3))
                ink.box(QRectF(rect.left(), rect.top(), ink.theme.px(2.5), rect.height()), Look(each.colour, 0, 1))
            else:
                thickness = ink.theme.px(3)
                x = rect.left() if each.kind == "left bar" else rect.right() - thickness
                ink.box(QRectF(x, rect.top(), thickness, rect.height()), _BAR)

    def _rect_of(self, number: int) -> QRectF:
        return self.documentLayout().blockBoundingRect(self.findBlockByNumber(number))

    def typed_between(self, start: int, end: int) -> str:
        """The text for the clipboard, with each formula as its LaTeX."""
        cursor = QTextCursor(self)
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        before = cursor.selectedText()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        first, *others = cursor.selection().toPlainText().split(OBJECT)
        parts = self.parts[before.count(OBJECT) :]
        return without_marks(first + "".join(part.source + text for part, text in zip(parts, others, strict=False)))

    def first_baseline(self) -> float:
        line = self.begin().layout().lineAt(0)
        return self.begin().layout().position().y() + line.y() + line.ascent()


_OUTLINES: dict[Hashable, QPainterPath] = {}


def _outline(font: QRawFont, glyph: int) -> QPainterPath:
    """Made once, for the same reason as `MeasuredFont.outline`."""
    key = font.familyName(), font.styleName(), font.style(), font.pixelSize(), font.weight(), glyph
    if key not in _OUTLINES:
        _OUTLINES[key] = font.pathForGlyph(glyph)
    return _OUTLINES[key]


def words_in(block: QTextBlock) -> tuple[str, list[int]]:
    """Its text without the marks for line breaking, and Qt's position in the block of each letter and of the end."""
    letters, positions, position = [], [], 0
    for letter in block.text().replace("\u00a0", " "):
        if letter not in UNSEEN_MARKS:
            letters.append(letter)
            positions.append(position)
        position += 2 if ord(letter) > 0xFFFF else 1  # Qt counts in UTF-16
    return "".join(letters), [*positions, position]


def rects_of(layout: QTextLayout, start: int, end: int) -> list[QRectF]:
    """Around the letters between two positions: a rectangle for each line that they are on."""
    rects = []
    for line in map(layout.lineAt, range(layout.lineCount())):
        first, last = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
        if first < last:
            rect = line.naturalTextRect()
            left, right = (line.cursorToX(position)[0] for position in (first, last))  # type: ignore[index]
            rects.append(QRectF(left, rect.top(), right - left, rect.height()).normalized())
    return [rect.translated(layout.position()) for rect in rects]


@lru_cache(maxsize=1_024)
def _object_format(style: TextStyle, descent: int, index: int) -> QTextCharFormat:
    made = QTextCharFormat(char_format(style))
    made.setObjectType(_FORMULA)
    made.setProperty(_INDEX, index)
    made.setFontStrikeOut(False)
    # Qt lets an object reach as far below the baseline as its font does, so the font is chosen for that.
    made.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignBaseline)
    made.setProperty(QTextFormat.Property.FontPixelSize, style.face.pixels_for_descent(descent))
    made.setProperty(_DESCENT, QFontMetrics(made.font()).descent())
    return made


class _FormulaHandler(QPyTextObject):
    def intrinsicSize(self, document: QTextDocument, at: int, object_format: QTextFormat) -> QSizeF:
        assert isinstance(document, TextDocument)
        part = document.part_in(object_format)
        return QSizeF(part.width, part.ascent + object_format.intProperty(_DESCENT))

    def drawObject(
        self,
        painter: QPainter,
        rect: QRectF | QRect,
        document: QTextDocument,
        position: int,
        object_format: QTextFormat,
    ) -> None:
        assert isinstance(document, TextDocument)
        part = document.part_in(object_format)
        part.paint(painter, rect.left(), rect.top() + part.ascent)


@cache
def _handler() -> _FormulaHandler:
    """One for all documents. The application owns it, so that it outlives each of them."""
    return _FormulaHandler(QCoreApplication.instance())


@cache
def _options() -> QTextOption:
    options = QTextOption()
    options.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    return options
