"""Cells that are typed, copied or pasted. Column n is the label."""

import math
import re
from collections.abc import Sequence

import numpy as np

from pac_explorer.files.tables import Choices, parse_label, parse_table, to_dataset
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, counted
from pac_explorer.model.core.numbers import could_be_thousands, read_number
from pac_explorer.model.core.sample import Array, Sample, default_names
from pac_explorer.scene import example_edits
from pac_explorer.scene.scene import Scene

_LONGEST_READ_AT_ONCE = 1_000_000
_MOST_CELLS_COPIED = 500_000


def _cell_number(text: str) -> float | None:
    try:
        value = read_number(text, "A cell")
    except InputError:
        return None
    return value if math.isfinite(value) else None


def typed_row(text: str, n: int) -> tuple[Array, str]:
    """n numbers, and the +, − or ? after them."""
    text = text.strip().replace("−", "-")
    words = re.findall(r"[^\s;()]+", re.sub(r",(?=\s)|,$", " ", text[:-1]))
    if len(words) == 1 < n and not could_be_thousands(words[0]):
        words = words[0].split(",")
    if text[-1:] not in ("+", "-", "?") or len(words) != n:
        raise InputError(f"Type {counted(n, 'number')} with spaces between them, and then +, − or ?.")
    return np.array([read_number(word, "Each value") for word in words]), text[-1]


def range_text(sample: Sample, rows: Sequence[int] | Array, columns: range) -> str:
    if (cells := len(rows) * len(columns)) > _MOST_CELLS_COPIED:
        raise InputError(
            f"That is {cells:,} cells, and the clipboard takes {_MOST_CELLS_COPIED:,}. Export them as CSV."
        )
    X = sample.X[np.asarray(rows, np.intp), columns.start : columns.stop]
    lines = [list(map(str if sample.bits else TEXT.number, row)) for row in (X + 0).tolist()]
    if sample.n in columns:
        lines = [[*line, TEXT.sign(sample.y[row])] for line, row in zip(lines, rows, strict=True)]
    return "".join("\t".join(line) + "\n" for line in lines)


def pasted_over(scene: Scene, text: str, row: int, column: int) -> Scene | None:
    """A block of cells with its corner at this one; None if the text is no block of values that fits there."""
    if len(text) > _LONGEST_READ_AT_ONCE:
        return None
    sample, block = scene.sample, [line.split("\t") for line in text.strip("\r\n").splitlines()]
    width = len(block[0]) if block else 0
    if not width or column + width > sample.n + 1 or any(len(line) != width for line in block):
        return None
    count = min(width, sample.n - column)
    read = parse_label if sample.bits else _cell_number
    values = [[read(cell.strip()) for cell in line[:count]] for line in block]
    labels = [parse_label(line[-1].strip()) for line in block] if count < width else []
    if None in labels or any(None in line for line in values):
        return None
    X, rows = np.array(values, sample.X.dtype), np.arange(row, row + len(block))
    if (extra := row + len(block) - sample.m) > 0:
        if width <= sample.n:
            raise InputError("That reaches below the table, and a new row needs all its values and a label.")
        scene = example_edits.add(scene, X[-extra:], np.array(labels[-extra:]))
    if count:
        scene = example_edits.set_values(scene, rows, X, slice(column, column + count))
    return example_edits.relabel(scene, rows, np.array(labels)) if labels else scene


def pasted_below(scene: Scene, text: str) -> Scene | None:
    """Whole examples in the scene's own variables; None if the text calls for any choice or notice."""
    if len(text) > _LONGEST_READ_AT_ONCE:
        return None
    if _whole_rows(text, scene.n) and (longer := pasted_over(scene, text, scene.sample.m, 0)):
        return longer
    try:
        dataset = to_dataset(parse_table(text), Choices())
    except InputError:
        return None
    return None if dataset.notices or dataset.sample.row_names else appended(scene, dataset.sample)


def appended(scene: Scene, new: Sample) -> Scene | None:
    """None unless the new examples have the scene's variables. Zeros and ones are real numbers too."""
    named_alike = new.names in (scene.names, default_names(new.n, new.bits))
    if new.n != scene.n or not named_alike or (scene.bits and not new.bits) or (new.row_names and not scene.sample.m):
        return None
    return example_edits.add(scene, new.X, new.y, new.row_names)


def _whole_rows(text: str, n: int) -> bool:
    return text.strip("\r\n").partition("\n")[0].count("\t") == n
