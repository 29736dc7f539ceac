"""Numbers as people write them: decimal points or commas, grouped thousands, Unicode digits and minus signs."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias

import numpy as np

from pac_explorer.files.tables.messages import shown
from pac_explorer.files.tables.table import Cells
from pac_explorer.files.tables.words import folded
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array

Mark: TypeAlias = Literal[".", ","]

_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?"),
}
_THOUSANDS = {".": re.compile("[, '’]"), ",": re.compile("[. '’]")}
_EITHER_WAY = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")


def parse_number(text: str, mark: Mark = ".") -> float:
    """NaN for what is no number with this decimal mark."""
    text = folded(text)
    if _GROUPED[mark].fullmatch(text):
        text = _THOUSANDS[mark].sub("", text)
    if "_" in text or (mark == "," and "." in text):
        return math.nan
    try:
        return float(text.replace(mark, "."))
    except ValueError:
        return math.nan


def is_number(text: str) -> bool:
    return not (math.isnan(parse_number(text)) and math.isnan(parse_number(text, ",")))


def marks_in(texts: Iterable[str]) -> set[Mark]:
    """The decimal marks without which some of these texts would be no number."""
    marks: set[Mark] = set()
    for text in texts:
        if "." in text or "," in text:
            point, comma = (not math.isnan(parse_number(text, mark)) for mark in (".", ","))
            if point != comma:
                marks.add("." if point else ",")
    return marks


def parse_numbers(cells: Cells, table_marks: Callable[[], set[Mark]]) -> Array:
    """A number or NaN for each text. The other columns settle what `1,234` means where this one cannot."""
    texts = cells.texts
    joined = "".join(texts)
    mark: Mark = "."
    if "," in joined or ("." in joined and all("." not in text or _EITHER_WAY.fullmatch(text) for text in texts)):
        mark = _decimal_mark(cells, table_marks)
    if "_" not in joined and not (mark == "," and "." in joined):
        plain = texts if mark == "." else (text.replace(",", ".") for text in texts)
        try:
            return np.fromiter(map(float, plain), np.float64, len(texts))
        except ValueError:
            pass
    return np.array([parse_number(text, mark) for text in texts], dtype=np.float64)


def _decimal_mark(cells: Cells, table_marks: Callable[[], set[Mark]]) -> Mark:
    # The first text that decides is enough: any that contradicts it is then reported as no number.
    for text in cells.texts:
        if marks := marks_in([text]):
            return marks.pop()
    doubtful = [bool(_EITHER_WAY.fullmatch(folded(text))) for text in cells.texts]
    if not any(doubtful):
        return "."
    line, text = cells.first(doubtful)
    if "," not in text and table_marks() != {","}:
        return "."
    if "," in text and len(table_marks()) == 1:
        return next(iter(table_marks()))
    raise InputError(
        f"Line {line}: {shown(text)} in {cells.name} could have decimals or thousands. "
        "Write it without a thousands separator, or with a fourth decimal."
    )
