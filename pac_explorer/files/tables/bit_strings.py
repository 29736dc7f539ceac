"""Turns a column of strings such as 01001 into one column for each bit."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from pac_explorer.files.tables.building import require_room
from pac_explorer.files.tables.messages import shown
from pac_explorer.files.tables.numerals import is_number
from pac_explorer.files.tables.table import JOINT, Cells, Column, Declaration, Table
from pac_explorer.files.tables.words import is_surely_sign
from pac_explorer.model.core.errors import InputError

_BITS = re.compile("[01?]+")
_POWER_OF_TEN = re.compile(r"10*|0|\?")


def expand_bit_strings(table: Table) -> Table:
    for position in range(table.width):
        top = table.columns[position].head(50)
        if sum(len(cell) > 1 and bool(_BITS.fullmatch(cell)) for cell in top) < len(top) / 2:
            continue
        named = not _BITS.fullmatch(top[0]) and not is_number(top[0]) and not _ends_in_sign(table)
        cells = Cells.of(table, position, np.arange(named, table.height), "")
        if _holds_bit_strings(cells, alone=table.width == 2, named=named):
            return _expanded(table, position, cells, named)
    return table


def _ends_in_sign(table: Table) -> bool:
    return is_surely_sign(table.columns[-1].head(1)[0])


def _holds_bit_strings(cells: Cells, alone: bool, named: bool) -> bool:
    """10 and 11 may be numbers. A leading zero settles it, and so does being the only column beside the label."""
    is_bits = [bool(_BITS.fullmatch(text)) for text in cells.texts]
    strings = [text for text, bits in zip(cells.texts, is_bits, strict=True) if bits]
    lengths = Counter(map(len, strings))
    length = lengths.most_common(1)[0][0]
    if not any(text[0] == "0" and len(text) > 1 for text in strings):
        if not alone or (length < 4 and not all(is_bits)) or (length < 3 and named):
            return False
        if len(lengths) > 1 and (max(lengths) < 3 or all(map(_POWER_OF_TEN.fullmatch, strings))):
            return False
    if not all(is_bits):
        if not alone:
            return False
        line, text = cells.first([not bits for bits in is_bits])
        raise InputError(f"Line {line}: {shown(text)} is not a string of 0s and 1s, as the other rows are.")
    if len(lengths) > 1:
        line, text = cells.first([len(text) != length for text in cells.texts])
        raise InputError(
            f"Line {line}: {shown(text)} has {len(text)} bits, but other rows have {length}. "
            "A spreadsheet drops leading zeros unless the column is formatted as text."
        )
    return True


def _expanded(table: Table, position: int, cells: Cells, named: bool) -> Table:
    length = len(cells.texts[0])
    require_room(table.height, table.width + length - 1)
    characters = np.frombuffer("".join(cells.texts).encode(), np.uint8).reshape(-1, length)
    code_of = np.zeros(256, np.uint8)
    code_of[[ord("1"), ord("?")]] = 1, 2
    name_code = np.full(int(named), 3, np.uint8)
    bits = tuple(
        Column(JOINT.join(("0", "1", "?", f"z{j + 1}")), np.append(name_code, code_of[characters[:, j]][cells.codes]))
        for j in range(length)
    )
    other = Declaration(role="label" if table.width == 2 else None)
    return replace(
        table,
        columns=(*table.columns[:position], *bits, *table.columns[position + 1 :]),
        declarations=(other,) * position + (Declaration(),) * length + (other,) * (table.width - position - 1),
        header=named,
    )
