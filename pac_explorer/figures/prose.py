"""Paragraphs, one below the other: their styles, heights and painting. A variable's name is never read as markup."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt

from pac_explorer.figures.ink import BODY, HAIRLINE, SMALL, Ink
from pac_explorer.figures.latex import FormulaError, typeset
from pac_explorer.figures.text.blocks import BlockWriter, Lines, block_format, hanging_indent
from pac_explorer.figures.text.document import FormulaPart, TextDocument, rects_of, words_in
from pac_explorer.figures.text.inlines import DISPLAYED, IN_A_PANEL, InlineWriter
from pac_explorer.figures.text.style import TextStyle
from pac_explorer.figures.theme import Look, Theme
from pac_explorer.markup.blocks import reads_right_to_left
from pac_explorer.markup.operators import is_equation
from pac_explorer.views.text import MATHS, Kind, Paragraph


@dataclass(frozen=True)
class ParagraphStyle:
    """How paragraphs of one kind look. A line of code may lie on a `band`, and wraps inside its own indentation."""

    size: float = BODY
    bold: bool = False
    colour: str = "ink"
    code: bool = False
    band: Look | None = None


STYLES: dict[Kind, ParagraphStyle] = {
    "headline": ParagraphStyle(15, True),
    "large": ParagraphStyle(23, True),
    "strong": ParagraphStyle(bold=True),
    "body": ParagraphStyle(),
    "note": ParagraphStyle(SMALL, colour="muted"),
    "hint": ParagraphStyle(SMALL, colour="muted"),
    "good": ParagraphStyle(bold=True, colour="green"),
    "bad": ParagraphStyle(bold=True, colour="orange"),
    "formula": ParagraphStyle(14),
    "math": ParagraphStyle(),
    "code": ParagraphStyle(12, code=True),
    "lit": ParagraphStyle(12, code=True, band=Look("green", 0, 0.14)),
    "failed": ParagraphStyle(12, code=True, band=Look("orange", 1.2, 0.14)),
    "rule": ParagraphStyle(),
    "banner": ParagraphStyle(19, True),
    "display": ParagraphStyle(14),
    "markdown": ParagraphStyle(14),
}
GAP = 3
_MOST_CHARACTERS = 3_000
_RULE_HEIGHT, _ASIDE_GAP, _LEAST_WIDTH = 7, 6, 20
_BASELINE = 0.8  # of a line's fixed height: where Qt puts the baseline
_WIDEST_ASIDE = 0.6  # of the line that it shares


@dataclass(frozen=True)
class _Laid:
    """A paragraph that is laid out: its text, and then its aside, each with its top left corner."""

    height: float
    documents: Sequence[tuple[TextDocument, QPointF]] = ()
    formula: FormulaPart | None = None  # in the place of a document, where there is no line to break


def prose_height(paragraphs: Sequence[Paragraph], width: float, theme: Theme) -> float:
    gaps = theme.px(GAP) * max(0, len(paragraphs) - 1)
    return sum(paragraph_height(each, width, theme) for each in paragraphs) + gaps


def paragraph_height(paragraph: Paragraph, width: float, theme: Theme) -> float:
    return _laid(paragraph, width, theme).height


def paint_prose(ink: Ink, left: float, top: float, width: float, paragraphs: Sequence[Paragraph]) -> None:
    for paragraph in paragraphs:
        laid, band = _laid(paragraph, width, ink.theme), STYLES[paragraph.kind].band
        if band:
            ink.box(QRectF(left - 4, top - 1, width + 8, laid.height + 2), band, 4)
        if paragraph.kind == "rule":
            y = round(top + laid.height / 2) + 0.5
            ink.line(left, y, left + width, y, HAIRLINE)
        if laid.formula:
            laid.formula.paint(ink.painter, left, top + _BASELINE * laid.height)
        for document, corner in laid.documents:
            document.paint(ink, left + corner.x(), top + corner.y())
        top += laid.height + ink.theme.px(GAP)


def spoken_text(paragraph: Paragraph) -> str:
    """For a screen reader: without markup, and with formulas in words."""
    text = paragraph.plain
    if paragraph.kind == "markdown" and not paragraph.blocks:
        text = Paragraph.of(paragraph.content).text
    return f"{text} {spoken_text(paragraph.aside)}" if paragraph.aside else text


@lru_cache(maxsize=256)
def places_of(paragraph: Paragraph, width: float, theme: Theme, phrase: str) -> list[QRectF]:
    """Where a phrase first stands, from the paragraph's top left: a rectangle for each line that it is on."""
    for document, corner in _laid(paragraph, width, theme).documents:
        words, positions = words_in(document.begin())
        found = re.search(rf"(?<![\w-]){re.escape(phrase)}(?![\w-])", words)
        if found:
            rects = rects_of(document.begin().layout(), positions[found.start()], positions[found.end()])
            return [rect.translated(corner) for rect in rects]
    return []


@lru_cache(maxsize=512)
def _laid(paragraph: Paragraph, width: float, theme: Theme) -> _Laid:
    if paragraph.kind == "rule":
        return _Laid(theme.px(_RULE_HEIGHT))
    if paragraph.aside:
        return _with_aside(replace(paragraph, aside=None), paragraph.aside, width, theme)
    formula = _short_formula(paragraph, width, theme)
    if formula:
        return _Laid(formula.style.line_height, formula=formula)
    return _in_a_document(paragraph, width, theme)


def _short_formula(paragraph: Paragraph, width: float, theme: Theme) -> FormulaPart | None:
    """A formula that fits in one line as it is. Its numbers may change with each click, and a document is slow."""
    if paragraph.kind != "math":
        return None
    style = _text_style(paragraph.kind, theme)
    try:
        formula = typeset(paragraph.text, theme.px(style.size * IN_A_PANEL.size), theme.hex(style.colour))
    except FormulaError:
        return None
    part = FormulaPart(formula, style)
    return None if part.is_tall or part.width > width - 1 else part


@lru_cache(maxsize=512)
def _in_a_document(paragraph: Paragraph, width: float, theme: Theme) -> _Laid:
    document = _document(paragraph, max(width, _LEAST_WIDTH), _text_style(paragraph.kind, theme))
    padding = theme.px(1) if STYLES[paragraph.kind].code else 0
    return _Laid(document.size().height() + 2 * padding, [(document, QPointF(0, padding))])


def _with_aside(paragraph: Paragraph, aside: Paragraph, width: float, theme: Theme) -> _Laid:
    """At the right end of the first line, or on a line of its own if it is long."""
    if aside.kind not in MATHS:
        aside = replace(aside, text=_text_style(aside.kind, theme).face.elided(aside.text, width - 1))
    its = _in_a_document(aside, width, theme)
    beside = its.documents[0][0]
    wide = beside.idealWidth()
    left = 0 if beside.begin().textDirection() == Qt.LayoutDirection.RightToLeft else width - wide
    if paragraph.text and wide > _WIDEST_ASIDE * width:
        own = _in_a_document(paragraph, width, theme)
        return _Laid(own.height + its.height, [*own.documents, (beside, QPointF(left, own.height))])
    own = _in_a_document(paragraph, width - theme.px(_ASIDE_GAP) - math.ceil(wide), theme)
    document, corner = own.documents[0]
    drop = corner.y() + document.first_baseline() - beside.first_baseline()
    return _Laid(own.height, [*own.documents, (beside, QPointF(left, drop))])


@lru_cache(maxsize=256)
def _text_style(kind: Kind, theme: Theme) -> TextStyle:
    style = STYLES[kind]
    return TextStyle(theme, style.size, style.bold, style.colour)


def _document(paragraph: Paragraph, width: float, style: TextStyle) -> TextDocument:
    document = TextDocument()
    document.setTextWidth(width)
    writer = BlockWriter(document)
    if paragraph.kind == "markdown" or paragraph.blocks:
        writer.write(paragraph.content, style, width)
    elif paragraph.kind in MATHS:
        writer.cursor.setBlockFormat(block_format(Lines(style.line_height)))
        writer.formula(paragraph.text, style, width, DISPLAYED if paragraph.kind == "display" else IN_A_PANEL)
    else:
        _write_plain(writer, paragraph, style, width)
    with document.as_one_change():
        writer.typeset()
    return document


def _write_plain(writer: InlineWriter, paragraph: Paragraph, style: TextStyle, width: float) -> None:
    text = paragraph.text[:_MOST_CHARACTERS]
    style = writer.fitted(text, style, width)
    hanging = min(hanging_indent(text, style), width / 2) if STYLES[paragraph.kind].code else 0
    if reads_right_to_left(text):
        lines = Lines(style.line_height, right_to_left=True)
    else:
        lines = Lines(style.line_height, left=hanging, hanging=hanging)
    writer.cursor.setBlockFormat(block_format(lines))
    if paragraph.kind == "formula" or (not STYLES[paragraph.kind].code and is_equation(text)):
        writer.equation(text or " ", style, width)
    else:
        writer.words(text or " ", style, width - hanging)
