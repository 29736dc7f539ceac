"""Cells that are typed or copied. Column n is the label."""

import re
from collections.abc import Sequence

import numpy as np

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.expressions import outside_parentheses
from pac_explorer.model.core.notation import TEXT, counted
from pac_explorer.model.core.numbers import read_number
from pac_explorer.model.core.numerals import could_be_thousands, numeral
from pac_explorer.model.core.sample import Array, Sample

_MOST_CELLS_COPIED = 500_000


def typed_row(text: str, n: int) -> tuple[Array, str]:
    """n numbers or formulas, and the +, − or ? after them."""
    text = text.strip().replace("−", "-")
    words = _plain_words(text[:-1], n)
    if any(numeral(word, "Each value") is None for word in words):
        words = _formulas(text[:-1].strip(), n)
    if text[-1:] not in ("+", "-", "?") or len(words) != n:
        raise InputError(f"Type {counted(n, 'number')} with spaces between them, and then +, − or ?.")
    return np.array([read_number(word, "Each value") for word in words]), text[-1]


def _plain_words(text: str, n: int) -> list[str]:
    words: list[str] = re.findall(r"[^\s;()]+", re.sub(r",(?=\s)|,$", " ", text))
    if n > 1 and len(words) == 1 and not could_be_thousands(words[0]):
        return words[0].split(",")
    return words


def _formulas(text: str, n: int) -> list[str]:
    """A space ends a formula, except within its parentheses. So 1 -2 is two values, and (1 - 2) is one."""
    if n > 1 and re.fullmatch(r"\(_*\)", outside_parentheses(text)):
        text = text[1:-1]
    outline = outside_parentheses(text)
    if len(outline) < len(text):
        raise InputError("A ) has no ( before it.")
    outline = re.sub(r",(?=\s)|,$", " ", outline)
    words = list(re.finditer(r"[^\s;]+", outline))
    # Commas alone may part the values, unless one could belong to a number such as 1,000.
    if len(words) == 1 and outline.count(",") == n - 1 and not re.search(r"[0-9],[0-9]{3}(?![0-9])", outline):
        words = list(re.finditer(r"[^\s;,]+", outline))
    return [text[word.start() : word.end()] for word in words]


def range_text(sample: Sample, rows: Sequence[int] | Array, columns: range) -> str:
    cells = len(rows) * len(columns)
    if cells > _MOST_CELLS_COPIED:
        raise InputError(
            f"That is {cells:,} cells, and the clipboard takes {_MOST_CELLS_COPIED:,}. Export them as CSV."
        )
    X = sample.X[np.asarray(rows, np.intp), columns.start : columns.stop]
    lines = [list(map(str if sample.bits else TEXT.number, row)) for row in (X + 0).tolist()]
    if sample.n in columns:
        lines = [[*line, TEXT.sign(sample.y[row])] for line, row in zip(lines, rows, strict=True)]
    return "".join("\t".join(line) + "\n" for line in lines)
