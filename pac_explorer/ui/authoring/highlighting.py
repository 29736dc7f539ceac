"""Colours for a lesson's source."""

import re
from enum import IntEnum

from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from pac_explorer.lessons.checking import PLACEHOLDER
from pac_explorer.ui.session import Session

_LONGEST_COLOURED = 2_000
_STRUCTURE = re.compile(r"\s*(?::::|\. \. \.\s*$|\\(?:begin|end)\{(?!align|equation|gather|cases|[bp]?matrix))")
_IN_A_LINE = (
    (re.compile(r"\*\*[^*]+\*\*"), "bold"),
    (re.compile(r"^\s*[-*+] \[[ xX]\]|\[\]\(#[^()\s]*\)|!\[[^\]]*\]\([^()]*\)|\[\^[^\]\s]+\]"), "blue"),
    (re.compile(r"\$\$.*?\$\$|\$[^$]+\$|\\\(.*?\\\)|\\\[.*?\\\]|^\s*\\(?:newcommand|def|Declare).*"), "green"),
    (re.compile(r"(?<![\w\\])@(?:\{[^{}]*\}|[a-z][a-z0-9]*(?:-[a-z0-9]+)*)"), "plum"),
    (re.compile(r"`[^`]+`|<!--.*?-->|^\s*%.*"), "muted"),
    (PLACEHOLDER, "placeholder"),
)


class _Inside(IntEnum):
    """What a line leaves open."""

    NOTHING = -1
    SETTINGS = 0
    FENCE = 1
    FORMULA = 2
    COMMENT = 3


class Highlighter(QSyntaxHighlighter):
    """Headings are bold, blocks blue, formulas green, live numbers plum, and settings and comments grey."""

    def __init__(self, document: QTextDocument, session: Session) -> None:
        super().__init__(document)
        self._session = session
        self._formats: dict[str, QTextCharFormat] = {}

    def restyle(self) -> None:
        theme = self._session.theme
        self._formats = {name: QTextCharFormat() for name in ("bold", "placeholder", "blue", "green", "plum", "muted")}
        self._formats["bold"].setFontWeight(QFont.Weight.Bold)
        self._formats["placeholder"].setBackground(theme.colour("gold", 0.2))
        for colour in ("blue", "green", "plum", "muted"):
            self._formats[colour].setForeground(theme.colour(colour))
        self.rehighlight()

    def _set(self, text: str, start: int, end: int, name: str) -> None:
        if not text.isascii():  # Qt counts in UTF-16
            start, end = (len(text[:each].encode("utf-16-le", "surrogatepass")) // 2 for each in (start, end))
        self.setFormat(start, end - start, self._formats[name])

    def highlightBlock(self, text: str) -> None:
        inside, text = self.previousBlockState(), text[:_LONGEST_COLOURED]
        if inside == _Inside.FORMULA and (not text.strip() or text.startswith((":::", "## "))):
            inside = _Inside.NOTHING  # so that one that is being typed does not colour the rest of the lesson
        whole, left_open = self._whole_line(text, inside)
        self.setCurrentBlockState(left_open)
        if whole:
            self._set(text, 0, len(text), whole)
        if text.startswith("#") and whole == "bold" and "{" in text:
            self._set(text, text.rindex("{"), len(text), "muted")
        for pattern, name in _IN_A_LINE if not whole else _IN_A_LINE[-1:]:
            for found in pattern.finditer(text):
                self._set(text, *found.span(), name)

    def _whole_line(self, text: str, inside: int) -> tuple[str, int]:
        """The format of the line, if it has only one, and what it leaves open."""
        is_fence, is_rule = text.lstrip().startswith(("```", "~~~")), text.rstrip() == "---"
        if inside != _Inside.NOTHING:
            ends = [is_rule, is_fence, "$$" in text or r"\]" in text, "-->" in text][inside]
            return "green" if inside == _Inside.FORMULA else "muted", _Inside.NOTHING if ends else inside
        if is_fence or (is_rule and self.currentBlock().blockNumber() == 0):
            return "muted", _Inside.FENCE if is_fence else _Inside.SETTINGS
        if text.count("$$") % 2 or text.strip() == r"\[":
            return "green", _Inside.FORMULA
        if text.rfind("<!--") > text.rfind("-->"):
            return "muted", _Inside.COMMENT
        if re.match("#{1,6} ", text):
            return "bold", inside
        return "blue" if _STRUCTURE.match(text) else "", inside
