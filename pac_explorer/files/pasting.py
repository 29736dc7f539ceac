"""Pasted text as cells or as more examples. Column n is the label."""

import math

import numpy as np

from pac_explorer.files.tables import Choices, parse_label, parse_table, to_dataset
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_plain_number
from pac_explorer.model.core.sample import Sample, default_names
from pac_explorer.scene import example_edits
from pac_explorer.scene.scene import Scene

_LONGEST_READ_AT_ONCE = 1_000_000


def _cell_number(text: str) -> float | None:
    try:
        value = read_plain_number(text, "A cell")
    except InputError:
        return None
    return value if math.isfinite(value) else None


def pasted_over(scene: Scene, text: str, row: int, column: int) -> Scene | None:
    """A block of cells with its corner at this one; None if the text is no block of values that fits there."""
    if len(text) > _LONGEST_READ_AT_ONCE:
        return None
    sample = scene.sample
    block = [line.split("\t") for line in text.strip("\r\n").splitlines()]
    width = len(block[0]) if block else 0
    if not width or column + width > sample.n + 1 or any(len(line) != width for line in block):
        return None
    count = min(width, sample.n - column)
    read = parse_label if sample.bits else _cell_number
    values = [[read(cell.strip()) for cell in line[:count]] for line in block]
    labels = [parse_label(line[-1].strip()) for line in block] if count < width else []
    if None in labels or any(None in line for line in values):
        return None
    X = np.array(values, sample.X.dtype)
    rows = np.arange(row, row + len(block))
    extra = row + len(block) - sample.m
    if extra > 0:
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
    longer = pasted_over(scene, text, scene.sample.m, 0) if _whole_rows(text, scene.n) else None
    if longer:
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
