"""Laying out and painting paragraphs. A variable's name is never read as markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF

from pac_explorer.figures.ink import BODY, HAIRLINE, SMALL, Ink, MeasuredFont, font_of
from pac_explorer.figures.latex import Formula, FormulaError, typeset
from pac_explorer.figures.markup import Span, paragraphs_of
from pac_explorer.figures.theme import Look, Theme
from pac_explorer.views.text import Kind, Paragraph


@dataclass(frozen=True)
class Style:
    size: float = BODY
    bold: bool = False
    colour: str = "ink"
    band: str = ""
    padding: float = 0


STYLES: dict[Kind, Style] = {
    "headline": Style(15, True),
    "figure": Style(23, True),
    "strong": Style(bold=True),
    "body": Style(),
    "note": Style(SMALL, colour="muted"),
    "hint": Style(SMALL, colour="muted"),
    "good": Style(bold=True, colour="green"),
    "bad": Style(bold=True, colour="orange"),
    "formula": Style(14),
    "math": Style(14),
    "latex": Style(15),
    "code": Style(12, padding=1),
    "lit": Style(12, band="green", padding=1),
    "failed": Style(12, band="orange", padding=1),
    "rule": Style(),
    "banner": Style(19, True),
    "display": Style(17),
    "markdown": Style(14),
}
SCRIPT = re.compile(r"([_^])\{([^}]*)\}")
# A line breaks at a space, but keeps an interval, a short clause, a short rule or ε = 0.1 whole.
_WORD = re.compile(
    r" *(?:[_^]\{[^{}]*\}|\[[^\[\]]{0,30}\]|\([^()]{0,18}\)"
    r"|(?:else )?if .{1,12}? then [+−]|(?<=[εδηkmn]) [=≤>] (?=[0-9])|[^ ])+"
)
_NUMBER = re.compile(r"[−-]?[0-9]+(?:[.,][0-9]+)*(?:e[−+-]?[0-9]+)?%?")
_LONGEST_NUMBER = 24  # more digits than that are a name or a row of bits
MATHS = ("math", "display")
GAP = 3


@dataclass(frozen=True)
class _Block:
    height: float
    runs: list[tuple[float, float, str, MeasuredFont, str]] = field(default_factory=list)  # x, y, text, type and colour
    formulas: list[tuple[Formula, QRectF]] = field(default_factory=list)


def _typeset(latex: str, pixels: float, colour: str, inline: bool = False) -> Formula | None:
    try:
        return typeset(latex, pixels, colour, inline)
    except FormulaError:
        return None


def _pieces(word: str, style: Style, serif: bool, theme: Theme) -> Iterator[tuple[str, MeasuredFont, float]]:
    """Each with how far it is lowered."""
    parts = SCRIPT.split(word) if serif else [word]
    for index in range(0, len(parts), 3):
        yield parts[index], font_of(theme, style.size, style.bold, serif), 0
        if parts[index + 1 :]:
            drop = theme.px(style.size) * (0.25 if parts[index + 1] == "_" else -0.33)
            yield parts[index + 2], font_of(theme, 0.72 * style.size, serif=True), drop


def _numbers(text: str) -> list[re.Match[str]]:
    return [number for number in _NUMBER.finditer(text[:3_000]) if len(number[0]) <= _LONGEST_NUMBER]


def _fitted(style: Style, text: str, width: float, theme: Theme) -> Style:
    """Small enough for its widest number, since a number that is broken over two lines reads as two."""
    face = font_of(theme, style.size, style.bold)
    if face.width(text[:3_000]) <= width:
        return style
    widest = max((face.width(number[0]) for number in _numbers(text)), default=0)
    return replace(style, size=0.95 * style.size * max(width, 20) / widest) if widest > max(width, 20) else style


def _words(paragraph: Paragraph, face: MeasuredFont, room: float) -> Iterator[str]:
    for word in _WORD.findall(paragraph.text.replace("\n", " ")[:3_000]):
        while paragraph.kind not in MATHS and len(word) > 1 and face.width(word) > room:
            cut = max(1, int(len(word) * room / face.width(word)) - 1)
            for number in _numbers(word):
                if number.start() < cut < number.end():
                    cut = number.start() if word[: number.start()].strip() else number.end()
            yield word[:cut]
            word = word[cut:]
        yield word


@lru_cache(maxsize=512)
def _block(paragraph: Paragraph, width: float, theme: Theme) -> _Block:
    style = STYLES[paragraph.kind]
    if paragraph.kind == "rule":
        return _Block(theme.px(7))
    if paragraph.kind == "latex" and (formula := _typeset(paragraph.text, theme.px(style.size), theme.hex("ink"))):
        size = QSizeF(formula.width, formula.ascent + formula.descent)
        shrink = min(1, width / size.width())
        return _Block(
            size.height() * shrink + 2,
            formulas=[(formula, QRectF(0, 1, size.width() * shrink, size.height() * shrink))],
        )
    if paragraph.kind == "markdown":
        return _markdown_block(paragraph.text, width, theme)
    if paragraph.kind == "display":  # large, as long as it stays on one line
        wide = sum(face.width(text) for text, face, _ in _pieces(paragraph.text, style, True, theme))
        style = replace(style, size=max(BODY, style.size * min(1, 0.96 * width / max(wide, 1))))
    style, serif = _fitted(style, paragraph.text, width, theme), paragraph.kind in MATHS
    face, pad = font_of(theme, style.size, style.bold), theme.px(style.padding)
    line = round(face.pixels * (1.35 if serif else 1.3))
    x, y, runs = 0.0, pad + line / 2, []
    if aside := paragraph.aside:
        its = STYLES[aside.kind]
        its_face = font_of(theme, its.size, its.bold)
        text = its_face.elided(aside.text, width)
        if paragraph.text and its_face.width(text) > 0.6 * width:  # too long to share the line
            own = _block(Paragraph(paragraph.text, paragraph.kind), width, theme)
            run = width - its_face.width(text), own.height + y, text, its_face, its.colour
            return _Block(own.height + line, [*own.runs, run])
        runs.append((width - its_face.width(text), y, text, its_face, its.colour))
        width -= its_face.width(text) + theme.px(6)
    # Code that wraps stays inside its own indentation.
    hanging = face.width(" " * (len(paragraph.text) - len(paragraph.text.lstrip()) + 2)) if style.padding else 0.0
    for word in _words(paragraph, face, max(width - hanging, 20)):
        pieces = list(_pieces(word, style, serif, theme))
        if x and x + sum(its.width(text) for text, its, _ in pieces) > width:
            x, y, pieces = hanging, y + line, list(_pieces(word.lstrip(), style, serif, theme))
        for text, its_type, drop in pieces:
            if runs and runs[-1][1:4:2] == (y + drop, its_type) and runs[-1][0] < x:
                runs[-1] = (*runs[-1][:2], runs[-1][2] + text, its_type, style.colour)
            else:
                runs.append((x, y + drop, text, its_type, style.colour))
            x += its_type.width(text)
    return _Block(y + line / 2 + pad, runs)


def _markdown_block(text: str, width: float, theme: Theme) -> _Block:
    size, top, laid = STYLES["markdown"].size, 0.0, _Block(0)
    for spans in paragraphs_of(text):
        for line in _markdown_lines(spans, size, width, theme):
            height = max(1.3 * theme.px(size), *(piece.height for _, piece in line))
            for x, piece in line:
                if piece.formula:
                    place = QRectF(x, top + (height - piece.height) / 2, piece.width, piece.height)
                    laid.formulas.append((piece.formula, place))
                elif laid.runs and laid.runs[-1][1:4:2] == (top + height / 2, piece.face) and piece.follows_text:
                    laid.runs[-1] = (*laid.runs[-1][:2], laid.runs[-1][2] + piece.text, piece.face, "ink")
                else:
                    laid.runs.append((x, top + height / 2, piece.text, piece.face, "ink"))
            top += height
        top += theme.px(7)
    return replace(laid, height=max(0, top - theme.px(7)))


@dataclass(frozen=True)
class _Piece:
    text: str
    face: MeasuredFont
    width: float
    height: float = 0
    formula: Formula | None = None
    follows_text: bool = True


def _markdown_lines(spans: list[Span], size: float, width: float, theme: Theme) -> Iterator[list[tuple[float, _Piece]]]:
    """Each piece with its x. A line breaks only at a space, or inside a word that is wider than a line."""
    words: list[list[_Piece]] = []
    for span in spans:
        face, match = font_of(theme, size, span.bold, italic=span.italic), span.formula
        pixels = theme.px(size * (1.35 if match and match[1] else 1.15))
        if match and (formula := _typeset(match[1] or match[2], pixels, theme.hex("ink"), match[1] is None)):
            box = QSizeF(formula.width, formula.ascent + formula.descent) * min(1, width / formula.width)
            pieces = [_Piece("", face, box.width(), box.height(), formula)]
        else:
            texts = [
                word
                for part in re.split("( +)", span.text)
                if part
                for word in ([part] if part.isspace() else _words(Paragraph(part), face, width))
            ]
            pieces = [_Piece(word, face, face.width(word)) for word in texts]
        for piece in pieces:
            before = words[-1][-1] if words else None
            piece = replace(piece, follows_text=not (before and before.formula))
            if (
                before
                and not (before.text.isspace() or piece.text.isspace())
                and sum(each.width for each in words[-1]) + piece.width <= width
            ):
                words[-1].append(piece)
            else:
                words.append([piece])
    x, line = 0.0, list[tuple[float, _Piece]]()
    for word in words:
        if line and x + sum(piece.width for piece in word) > width + 0.01:
            yield line
            x, line = 0.0, []
        for piece in word if line or not word[0].text.isspace() else ():
            line.append((x, piece))
            x += piece.width
    if line:
        yield line


def prose_height(paragraphs: Sequence[Paragraph], width: float, theme: Theme) -> float:
    return max(0, sum(_block(each, width, theme).height + theme.px(GAP) for each in paragraphs) - theme.px(GAP))


def paint_prose(ink: Ink, left: float, top: float, width: float, paragraphs: Sequence[Paragraph]) -> None:
    for paragraph in paragraphs:
        block = _block(paragraph, width, ink.theme)
        if band := STYLES[paragraph.kind].band:
            ink.box(
                QRectF(left - 4, top - 1, width + 8, block.height + 2),
                Look(band, 1.2 * (paragraph.kind == "failed"), 0.14),
                4,
            )
        if paragraph.kind == "rule":
            ink.line(
                left, round(top + block.height / 2) + 0.5, left + width, round(top + block.height / 2) + 0.5, HAIRLINE
            )
        for formula, place in block.formulas:
            ink.formula(formula, place.translated(left, top))
        for x, y, text, face, colour in block.runs:
            ink.text(left + x, top + y, text, face, colour)
        top += block.height + ink.theme.px(GAP)


def sentence_runs(
    paragraphs: Sequence[Paragraph], width: float, theme: Theme
) -> Iterator[tuple[float, float, str, MeasuredFont]]:
    """Where the program's own words are painted, from the top left: not formulas, which hold the user's names."""
    top = 0.0
    for paragraph in paragraphs:
        block = _block(paragraph, width, theme)
        if paragraph.kind in ("headline", "strong", "body", "note", "hint", "good", "bad"):
            yield from ((x, top + y, text, face) for x, y, text, face, _ in block.runs)
        top += block.height + theme.px(GAP)
