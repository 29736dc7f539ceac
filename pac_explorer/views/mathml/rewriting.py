"""LaTeX as lecturers write it, rewritten into the LaTeX that math-core reads rightly."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.tokens import Reader, is_word, joined

FIRST_PLACEHOLDER = 0xE000  # of Unicode's private use area, which no formula may hold
_TEXT_COMMANDS = {
    *(r"\text", r"\textrm", r"\textbf", r"\textit", r"\textsf", r"\texttt", r"\textsc", r"\emph", r"\fbox"),
}
_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”"}
# A formula knows of no others, so it cannot number its lines: each is set as its unnumbered relative.
_ENVIRONMENTS = {
    "align": "aligned",
    "alignat": "aligned",
    "alignedat": "aligned",
    "flalign": "aligned",
    "split": "aligned",
    "gather": "gathered",
    "multline": "multline*",
    "eqnarray": "darray",
    "smallmatrix": "subarray",
}
_COLUMNS = {"eqnarray": "{rcl}", "smallmatrix": "{cccccccccc}"}
_WRAPPERS = ("equation", "displaymath", "math")
_POSITIONED = ("aligned", "alignedat", "gathered", "array")
_LENGTH = re.compile(r"\s*-?[0-9.]+\s*[a-z]{2}\s*")


@dataclass(frozen=True)
class Insert:
    """A part that is converted by itself, and then put where its placeholder stands in the MathML."""

    role: Literal["operator", "in text", "bold", "tag"]
    latex: str


class Rewriter:
    """Rewrites one formula, and collects its inserts. The n-th has the n-th placeholder."""

    def __init__(self) -> None:
        self.inserts: list[Insert] = []
        self._commands: dict[str, Callable[[Reader, str], str]] = {
            r"\begin": self._begin,
            r"\end": self._end,
            "\\\\": self._new_line,
            r"\operatorname": self._operator_name,
            r"\mathop": self._operator,
            r"\boldsymbol": self._bold,
            r"\tag": self._tag,
            r"\label": self._label,
            r"\ref": self._reference,
            r"\eqref": self._reference,
            r"\sideset": self._misplaced,
        }
        self._commands |= dict.fromkeys(_TEXT_COMMANDS, self._text_command)
        self._open_tables = 0
        self._has_loose_lines = False

    def formula(self, tokens: Sequence[str]) -> str:
        latex = self._mathematics(tokens)
        if self._has_loose_lines:  # which math-core would run together
            return rf"\begin{{gathered}}{latex}\end{{gathered}}"
        return latex

    def _mathematics(self, tokens: Sequence[str]) -> str:
        reader = Reader(tokens)
        parts = []
        while reader:
            token = reader.take()
            if token in self._commands:
                parts.append(self._commands[token](reader, token))
            else:
                parts.append(joined([token]))
        return "".join(parts)

    def _text(self, tokens: Sequence[str]) -> str:
        reader = Reader(tokens)
        parts = []
        while reader:
            token = reader.take()
            if token in ("$", r"\("):
                inner = reader.until("$" if token == "$" else r"\)")
                parts.append(self._placeholder(Insert("in text", self._mathematics(inner))))
            elif token in (r"\%", r"\&", r"\#", r"\$", r"\_", r"\{", r"\}"):
                parts.append(token + "{}")  # or math-core would drop the next space
            elif token in (r"\ref", r"\eqref"):
                self._reference(reader, token)
            else:
                parts.append(f"{token} " if is_word(token) else token)
        text = "".join(parts)
        for typed, sign in _LIGATURES.items():
            text = text.replace(typed, sign)
        return text

    def _placeholder(self, insert: Insert) -> str:
        self.inserts.append(insert)
        return chr(FIRST_PLACEHOLDER + len(self.inserts) - 1)

    def _text_command(self, reader: Reader, command: str) -> str:
        return f"{command}{{{self._text(reader.argument(command))}}}"

    def _operator_name(self, reader: Reader, command: str) -> str:
        star = "*" if reader.takes("*") else ""
        name = self._mathematics(reader.argument(command)).replace("-", r"\text{-}")
        placeholder = self._placeholder(Insert("operator", rf"\mathrm{{{name}}}"))
        return rf"\operatorname{star}{{{placeholder}}}"

    def _operator(self, reader: Reader, command: str) -> str:
        r"""math-core's own \mathop takes no limits."""
        placeholder = self._placeholder(Insert("operator", self._mathematics(reader.argument(command))))
        return rf"\operatorname*{{{placeholder}}}"

    def _bold(self, reader: Reader, command: str) -> str:
        r"""math-core's own \boldsymbol leaves \mathcal and \mathrm letters light."""
        inner = self._mathematics(reader.argument(command))
        placeholder = self._placeholder(Insert("bold", rf"\boldsymbol{{{inner}}}"))
        return f"{{{placeholder}}}"

    def _tag(self, reader: Reader, command: str) -> str:
        bare = reader.takes("*")
        text = self._text(reader.argument(command))
        if not bare:
            text = f"({text})"
        placeholder = self._placeholder(Insert("tag", rf"\text{{{text}}}"))
        return rf"\text{{{placeholder}}}"

    def _label(self, reader: Reader, command: str) -> str:
        reader.argument(command)
        return ""

    def _reference(self, reader: Reader, command: str) -> str:
        raise FormulaError(f"{command} cannot be used, since a formula knows no other formula's label.")

    def _misplaced(self, reader: Reader, command: str) -> str:
        """math-core takes it, but sets it otherwise than LaTeX does."""
        raise FormulaError(f"{command} cannot be typeset.")

    def _new_line(self, reader: Reader, command: str) -> str:
        if not self._open_tables:
            self._has_loose_lines = True
        reader.takes("*")
        if reader.takes("["):
            option = reader.until("]")
            if not _LENGTH.fullmatch(joined(option)):  # a line that starts with an interval
                reader.put_back(["[", *option, "]"])
        return command

    def _begin(self, reader: Reader, command: str) -> str:
        typed = joined(reader.argument(command))
        name = typed.removesuffix("*")
        if name in _WRAPPERS:
            return ""
        self._open_tables += 1
        if name in _POSITIONED:
            option = reader.option()
            if option is not None and option not in (["t"], ["b"], ["c"]):
                reader.put_back(["[", *option, "]"])
        if name in ("alignat", "alignedat"):
            reader.argument(typed)  # the number of columns
        return rf"\begin{{{_ENVIRONMENTS.get(name, typed)}}}{_COLUMNS.get(name, '')}"

    def _end(self, reader: Reader, command: str) -> str:
        typed = joined(reader.argument(command))
        name = typed.removesuffix("*")
        if name in _WRAPPERS:
            return ""
        self._open_tables -= 1
        return rf"\end{{{_ENVIRONMENTS.get(name, typed)}}}"
