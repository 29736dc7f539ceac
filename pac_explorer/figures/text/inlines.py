"""Putting words, code and formulas into the lines of a document."""

import math
import re
import time
from collections import deque
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QTextCursor

from pac_explorer.figures.latex import FormulaError, TypesetFormula, typeset_parts
from pac_explorer.figures.text.document import FormulaPart, TextDocument
from pac_explorer.figures.text.style import TextStyle, char_format, unseen_format
from pac_explorer.markup.blocks import (
    Code,
    Emphasised,
    Inline,
    Inlines,
    LineBreak,
    Link,
    Math,
    as_typed,
    holds_right_to_left,
)
from pac_explorer.markup.breaks import (
    END_OF_THAT,
    FROM_THE_LEFT,
    NUMBER,
    UNSEEN_MARKS,
    WORD_JOINER,
    with_fixed_spaces,
    with_whole_words,
)
from pac_explorer.markup.operators import with_breaks_at_operators

_CODE_SIZE = 0.92  # of the text's, since a monospaced face looks larger
_TALLEST_FORMULA = 2_000
_LONGEST_PARAGRAPH = 3_000
_RUN = re.compile(r".{1,3000}(?: |\Z)|.{3000}", re.DOTALL)
_LINE_BREAK, _STAND_IN = "\u2028", "…"
_TAIL = re.compile(r"[^\s]{1,4}(?=\s|$)|[.,;:!?)\]’”]{1,3}")
_UNSEEN = re.compile(f"([{UNSEEN_MARKS}])")
# To Qt these begin a paragraph, a frame or an object.
_UNSAFE = re.compile("[\0-\x1f\u2028\u2029\ufdd0\ufdd1\ufffc]")


class Setting(Struct, frozen=True):
    """How a formula is set. `size` is a multiple of the text's, since the face of formulas looks smaller."""

    inline: bool  # with small fractions, and limits beside their signs
    size: float
    least_scale: float = 1.0  # to which it shrinks in order to stay on one line


IN_A_SENTENCE, IN_A_PANEL, DISPLAYED = Setting(True, 1.15), Setting(False, 1.15), Setting(False, 1.25, 0.8)
IN_A_CHAIN = Setting(True, 1.2)


class _Waiting(Struct, frozen=True):
    """A formula that is yet to be typeset. One letter stands in its place."""

    position: int  # as if no formula before it had been typeset
    latex: str
    style: TextStyle
    room: float
    setting: Setting
    tail: str


class InlineWriter:
    """Writes at the end of a document. Formulas are slow, so they are put in afterwards, by `typeset`."""

    def __init__(self, document: TextDocument, links: bool = False) -> None:
        self.cursor = QTextCursor(document)
        self.slack = math.inf  # how much narrower it could be with nothing shrunk or cut; below 0 if something is
        self._document, self._links = document, links
        self._waiting: deque[_Waiting] = deque()
        self._shift = 0  # how far the formulas typeset so far have moved the text after them

    def fits(self, width: float, room: float) -> bool:
        self.slack = min(self.slack, room - width)
        return width <= room

    def fitted(self, text: str, style: TextStyle, room: float) -> TextStyle:
        """Small enough for its widest number, since a number that is broken over two lines reads as two."""
        widest = max(map(style.face.width, NUMBER.findall(text)), default=0)
        if self.fits(widest, room):
            return style
        return replace(style, size=0.95 * style.size * room / widest)

    def verbatim(self, text: str, style: TextStyle) -> None:
        for index, run in enumerate(_UNSEEN.split(_UNSAFE.sub(" ", text))):
            self.cursor.insertText(run, unseen_format(style) if index % 2 else char_format(style))

    def words(self, text: str, style: TextStyle, room: float, phrases: bool = False) -> None:
        width = style.face.width

        def fits(word: str) -> bool:
            return self.fits(width(word), room)

        self.verbatim(with_whole_words(with_fixed_spaces(text, fits, phrases), fits), style)

    def equation(self, text: str, style: TextStyle, room: float) -> None:
        """A concept's formula in plain letters, which wraps at its operators."""

        def fits(piece: str) -> bool:
            return style.face.width(piece) <= room - 1

        self.verbatim(with_whole_words(with_breaks_at_operators(text, fits), fits), style)

    def code(self, text: str, style: TextStyle) -> None:
        for run in self._runs(text):
            self.verbatim(run, style)

    def _runs(self, text: str) -> Iterator[str]:
        """The time that Qt takes grows with the square of a paragraph's length, so a huge one is set as several."""
        for run in _RUN.findall(text):
            if self.cursor.positionInBlock() > _LONGEST_PARAGRAPH:
                self.cursor.insertBlock()
            yield run

    def inlines(self, inlines: Inlines, style: TextStyle, room: float, right_to_left: bool) -> None:
        """Among letters that read from the right, code and the parts of a formula are kept in their own order."""
        right_to_left = right_to_left or holds_right_to_left(inlines)
        for inline in inlines:
            if isinstance(inline, str) and not right_to_left:
                inline = self._without_tail(inline)
            self._inline(inline, style, room, right_to_left)

    def _inline(self, inline: Inline, style: TextStyle, room: float, right_to_left: bool) -> None:
        match inline:
            case str():
                for run in self._runs(inline):
                    self.words(run, self.fitted(run, style, room), room, phrases=True)
            case LineBreak():
                self.cursor.insertText(_LINE_BREAK, char_format(style))
            case Emphasised():
                self.inlines(inline.inlines, _emphasised(style, inline), room, right_to_left)
            case Link():
                linked = replace(style, link=inline.target) if self._links else style
                self.inlines(inline.inlines, linked, room, right_to_left)
            case Code() | Math() if right_to_left:
                self.verbatim(FROM_THE_LEFT, style)
                self._inline(inline, style, room, False)
                self.verbatim(END_OF_THAT, style)
            case Code():
                self.code(inline.text, replace(as_code(style), shaded=True))
            case Math():
                self.formula(inline.latex, style, room)

    def _without_tail(self, text: str) -> str:
        """What clings to the formula just before it, such as a comma, goes with that formula."""
        follows_formula = self._waiting and self._waiting[-1].position + 1 == self._unshifted_position()
        tail = _TAIL.match(text) if follows_formula else None
        if tail is None:
            return text
        self._waiting[-1] = replace(self._waiting[-1], tail=self._waiting[-1].tail + tail[0])
        return text[tail.end() :]

    def formula(self, latex: str, style: TextStyle, room: float, setting: Setting = IN_A_SENTENCE) -> None:
        if self._document.characterAt(self.cursor.position() - 1) in "([‘“":
            self.verbatim(WORD_JOINER, style)
        self._waiting.append(_Waiting(self._unshifted_position(), latex, style, room, setting, ""))
        self.verbatim(_STAND_IN, style)

    def _unshifted_position(self) -> int:
        return self.cursor.position() - self._shift

    def typeset(self, seconds: float = math.inf) -> bool:
        """For about so long, between two blocks or after the last. Returns whether all formulas are in."""
        end = time.perf_counter() + seconds
        while self._waiting and time.perf_counter() < end:
            waiting = self._waiting.popleft()
            start = waiting.position + self._shift
            self.cursor.setPosition(start)
            self._put(waiting)
            self._shift += self.cursor.position() - start - 1
            self.cursor.deleteChar()
        return not self._waiting

    def _put(self, waiting: _Waiting) -> None:
        style, source = waiting.style, as_typed(waiting.latex, waiting.setting.inline)
        pixels = style.theme.px(style.size * waiting.setting.size)
        try:
            formulas = typeset_parts(waiting.latex, pixels, style.theme.hex(style.colour), waiting.setting.inline)
        except FormulaError as error:
            self.verbatim(source[:_LONGEST_PARAGRAPH], replace(as_code(style), shaded=True))
            self.verbatim(f" ({error})", replace(style, colour="orange", bold=False))
            self.verbatim(waiting.tail, style)
            return
        room = max(waiting.room - style.face.width(waiting.tail) - 1, 1)
        scale = self._scale(formulas, room, waiting.setting)
        for index, formula in enumerate(formulas, 1):
            part = FormulaPart(formula, style, scale)
            if index == len(formulas):
                part = replace(part, tail=waiting.tail, source=source + waiting.tail)
            self._document.insert_part(self.cursor, part)
        if not formulas:
            self.verbatim(waiting.tail, style)

    def _scale(self, formulas: Sequence[TypesetFormula], room: float, setting: Setting) -> float:
        """It may shrink a little to stay on one line, and must until its widest part fits."""
        whole = sum(formula.width for formula in formulas)
        widest = max((formula.width for formula in formulas), default=0)
        tallest = max((formula.ascent + formula.descent for formula in formulas), default=0)
        scale = 1.0
        if setting.least_scale < 1 and not self.fits(whole, room):
            scale = max(room / whole, setting.least_scale)
        if not self.fits(widest, room):
            scale = min(scale, room / widest)
        return min(scale, _TALLEST_FORMULA / max(tallest, 1))


def formula_width(latex: str, style: TextStyle, setting: Setting) -> float:
    try:
        pixels = style.theme.px(style.size * setting.size)
        parts = typeset_parts(latex, pixels, style.theme.hex(style.colour), setting.inline) if latex else ()
    except FormulaError:
        return 0.0
    return sum(part.width for part in parts)


def _emphasised(style: TextStyle, inline: Emphasised) -> TextStyle:
    if inline.emphasis == "strong":
        return replace(style, bold=True, set_off=True)
    if inline.emphasis == "em":
        return replace(style, italic=True)
    return replace(style, struck=True)


def as_code(style: TextStyle) -> TextStyle:
    return replace(style, size=_CODE_SIZE * style.size, monospace=True, set_off=True)
