"""LIBSVM: a label, then index:value for each feature that is not 0."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from pac_explorer.files.tables.building import build_table, require_room
from pac_explorer.files.tables.decoding import numbered_lines
from pac_explorer.files.tables.messages import shown
from pac_explorer.files.tables.numerals import is_number
from pac_explorer.files.tables.table import Declaration, Row, Table
from pac_explorer.model.core.errors import InputError

_START = re.compile(r'[^\s,;:"]+\s+(qid:\d+\s+)?\d+:[^\s:]+(\s+\d+:\S+|\s*$)')
_INDEX = re.compile(r"\s([0-9]{1,18}):")


def is_libsvm(data: bytes) -> bool:
    # A row whose features are all 0 is a bare label.
    lines = [line for _, line in islice(_lines(data), 200) if not is_number(line)]
    return sum(bool(_START.match(line)) for line in lines) > len(lines) / 2


def read_libsvm(data: bytes) -> Table:
    indices: set[str] = set()
    height = 0
    for _, line in _lines(data):
        indices.update(_INDEX.findall(line))
        height += 1
        require_room(height, len(indices))
    numbers = [int(index) for index in indices] or [1]
    first = min(1, *numbers)
    features = max(numbers) - first + 1
    require_room(height, features + 1)
    positions = {index: int(index) - first for index in indices}
    table = build_table(_rows(data, positions, features), features + 1)
    declarations = (Declaration("number"),) * features + (Declaration(role="label"),)
    return replace(table, declarations=declarations, header=False, first_index=first)


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    for number, line in numbered_lines(data):
        if (text := line.partition("#")[0].strip()) and not text.startswith("```"):
            yield number, text


def _rows(data: bytes, positions: dict[str, int], features: int) -> Iterator[Row]:
    """The label goes last, so that column k is feature k."""
    for number, line in _lines(data):
        label, *entries = line.split()
        if ":" in label:
            raise InputError(f"Line {number} has no label before {shown(label)}.")
        cells, given = ["0"] * features + [label], set()
        for entry in entries:
            index, _, value = entry.partition(":")
            if index not in positions or not value:
                raise InputError(f"Line {number}: expected index:value, not {shown(entry)}.")
            if positions[index] in given:
                raise InputError(f"Line {number} gives feature {index} twice.")
            given.add(positions[index])
            cells[positions[index]] = value
        yield Row(number, cells)
