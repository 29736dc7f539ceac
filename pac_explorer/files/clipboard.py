"""Cells that are typed or copied. Column n is the label."""

import re
from collections.abc import Sequence

import numpy as np

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, counted
from pac_explorer.model.core.numbers import could_be_thousands, read_number
from pac_explorer.model.core.sample import Array, Sample

_MOST_CELLS_COPIED = 500_000


def typed_row(text: str, n: int) -> tuple[Array, str]:
    """n numbers, and the +, − or ? after them."""
    text = text.strip().replace("−", "-")
    words = re.findall(r"[^\s;()]+", re.sub(r",(?=\s)|,$", " ", text[:-1]))
    if n > 1 and len(words) == 1 and not could_be_thousands(words[0]):
        words = words[0].split(",")
    if text[-1:] not in ("+", "-", "?") or len(words) != n:
        raise InputError(f"Type {counted(n, 'number')} with spaces between them, and then +, − or ?.")
    return np.array([read_number(word, "Each value") for word in words]), text[-1]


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
