"""Finds the table among the rows of a text file or a sheet: its titles, its header and its strings of bits."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain, dropwhile, islice, zip_longest
from typing import Any

import numpy as np

from pac_explorer.files.tables.table import JOINT, Cells, Column, Row, Table, build_table, joined, require_room
from pac_explorer.files.tables.words import (
    LABEL_NAMES,
    PADDING,
    T_F,
    folded,
    is_missing_number,
    is_number,
    is_surely_sign,
    names_label,
    on_lines,
    parse_label,
)
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted

_BITS = re.compile("[01?]+")
_BUS = re.compile(r"(.+)\[(\d{1,4})(?:\.\.|:)(\d{1,4})\]")
_SIGN_PAIRS = ({"y", "n"}, {"t", "f"}, {"positive", "negative"}, {"pos", "neg"})
_ORANGE_KINDS = dict.fromkeys(("c", "continuous", "n", "numeric"), "number") | dict.fromkeys(
    ("d", "discrete", "categorical"), "category"
)
_ORANGE_TEXTS = ("s", "string", "text", "t", "time")
# Of several flags, the first here counts.
_ORANGE_ROLES = {"ignore": "ignored", "meta": "meta", "weight": "ignored", "class": "label"}
_ORANGE_FLAGS = {spelling: role for flag, role in _ORANGE_ROLES.items() for spelling in (flag, flag[0])}
_ORANGE_PREFIX = re.compile(r"(?=[^#])([cimw]?)([CDNST]?)([cimw]?)#(.+)")


def table_of_rows(
    rows: Iterator[Row],
    name: str = "",
    spaced: bool = False,
    at_once: Callable[[list[Row]], Table | None] = lambda _: None,
) -> Table:
    """`at_once` may have a faster way from the first rows to the whole table."""
    head = [_stripped(row) for row in islice(rows, 100)]
    if not head:
        raise InputError("There is no data: the file is empty, or holds only comments.")
    titles = _count_titles(head, spaced)
    notices = [f"Skipped {on_lines([row.line for row in head[:titles]])} above the table."] if titles else []
    head, declared = _split_orange_header(head[titles:], name)
    completion = [] if declared else _complete_header(head)
    # Separators at the end of the first row need not be in the others, and an empty column may be filled further down.
    longest = max(_length(row.cells) for row in head)
    width = max(_length(head[0].cells), min(longest + 8, *(len(row.cells) for row in head)))
    head = list(_rectangular(iter(head), width, head[0].line))
    table = at_once(head) or build_table(chain(head, _rectangular(rows, width, head[0].line)), width)
    table = replace(
        table, header=bool(declared or completion) or None, notices=(*notices, *completion), unlabelled=longest < 2
    )
    if declared:
        return replace(table, columns=tuple(map(_as_orange_reads, table.columns, declared)))
    return _with_bits_apart(replace(table, columns=tuple(each for each in table.columns if each.joined.strip(JOINT))))


def _stripped(row: Row) -> Row:
    cells = [cell.strip(PADDING) for cell in row.cells]
    require_room(0, _length(cells))
    return Row(row.line, cells[: _length(cells) + limits.VARIABLES])  # Excel may write separators to the sheet's edge


def _length(cells: list[str]) -> int:
    return max((position + 1 for position, cell in enumerate(cells) if cell), default=0)


def _filled(row: Row) -> int:
    return sum(map(bool, row.cells))


def _rectangular(rows: Iterator[Row], width: int, first_line: int) -> Iterator[Row]:
    for row in rows:
        if len(row.cells) != width:
            if len(row.cells) < width or "".join(row.cells[width:]).strip(PADDING):
                hint = " A value that holds the separator needs quotes." if len(row.cells) > width else ""
                found = counted(len(row.cells), "cell")
                raise InputError(f"Line {row.line} has {found}, but line {first_line} has {width}.{hint}")
            del row.cells[width:]
        yield row


def _count_titles(head: list[Row], spaced: bool) -> int:
    """Titles are the first rows that are neither as wide as the table, nor its names, nor like its examples."""
    wide = [row for row in reversed(head) if _filled(row) > 1]
    examples = [row for row in reversed(wide) if parse_label(row.cells[-1]) is not None]
    if not wide:
        return 0
    usual = Counter(map(_filled, examples if len(examples) > 1 else wide)).most_common(1)[0][0]
    starts = (index for index, row in enumerate(head[:-1]) if _starts_table(row, head[index + 1 :], usual, spaced))
    return next(starts, len(head) - 1)


def _starts_table(row: Row, below: list[Row], usual: int, spaced: bool) -> bool:
    filled, first, is_caption = _filled(row), row.cells[0], row.cells[0].endswith(":")
    if filled == usual:
        return not (is_caption and names_label(below[0].cells))
    lacks_label = len(first) == len(below[0].cells[0]) > 1 and _BITS.fullmatch(first)
    if first.isdigit() and not lacks_label and (filled == 1 or (spaced and not _is_value(row.cells[-1]))):
        return False  # a count, as in `270` or `270 patients`
    if _is_example(row, below):
        return True
    # A header of the wrong length is kept, to be completed or reported. Between spaces, any sentence has many cells.
    may_be_header = filled == usual - 1 if spaced else filled >= usual - 2 or names_label(row.cells)
    # Rows of units or flags may come between the header and the examples.
    rest = list(dropwhile(lambda later: _filled(later) < min(filled, usual), below))
    above_examples = not rest or _is_example(rest[0], rest[1:]) or any(map(is_number, rest[0].cells))
    return filled > 1 and not is_caption and may_be_header and above_examples


def _is_example(row: Row, below: list[Row]) -> bool:
    first, last = next(filter(None, row.cells), ""), row.cells[-1]
    if is_number(first) or (_filled(row) > 1 and is_surely_sign(last) and not is_number(last)):
        return True
    return any(cell and cell == other for later in below for cell, other in zip(row.cells, later.cells, strict=False))


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_surely_sign(cell)


def _complete_header(head: list[Row]) -> list[str]:
    """Adds the one name that a header may lack: R gives row names none, and people forget the label's."""
    (line, names), below = head[0], head[1:]
    if not below or any(_length(row.cells) != len(names) + 1 for row in below) or _is_example(head[0], below):
        return []
    first = [row.cells[0] for row in below]
    is_index = first == [str(number + 1) for number in range(len(first))] or not any(map(is_number, first))
    if len(set(first)) == len(first) and (is_index or (names_label(names) and "".join(first).isdigit())):
        names.insert(0, "")
        return [f"Line {line} has one name too few, so the first column has none."]
    if names_label(names):
        return []
    names.append("")
    return [f"Line {line} has one name too few, so the last column has none."]


def guess_header(table: Table, notices: list[str]) -> bool:
    """The first row holds names when its cells are unlike the rest of their columns."""
    first, *below = table.head(200)
    if not below:
        return names_label(first) or not any(map(_is_value, first))
    if names_label(first):  # files that were joined repeat their header
        below = [row for row in below if row != first]
    evidence = [_evidence(cell, [row[position] for row in below]) for position, cell in enumerate(first)]
    if any(folded(cell) in LABEL_NAMES and vote != "alike" for cell, vote in zip(first, evidence, strict=True)):
        return True
    numbers, votes = first if first[0] else first[1:], Counter(evidence)
    by_pandas = len(numbers) > 2 and numbers == [str(number) for number in range(len(numbers))]
    if by_pandas and all(parse_label(row[-1]) is not None for row in below):
        return True
    if votes["unlike"]:
        header, sure = votes["unlike"] + votes["new"] > votes["alike"], not votes["alike"]
    elif votes["alike"]:
        header, sure = False, votes["alike"] >= votes["new"]
    else:
        header, sure = True, not first[0] or (votes["new"] > 1 and len(table.lines) > 10)
    if not sure:
        meaning = "column names, but it could be an example" if header else "an example, but it could be column names"
        notices.append(f"Line {table.lines[0]} was read as {meaning}.")
    return header


def _evidence(first: str, below: list[str]) -> str | None:
    """`unlike` is a word above numbers or signs. `new` is only a word that its column does not repeat."""
    rest = [cell for cell in below if not is_missing_number(cell)]
    distinct = set(map(folded, rest))
    if is_missing_number(first) or not rest:
        return None
    if first in rest or (folded(first) in distinct and folded(first) not in T_F):
        return "alike"
    if sum(map(is_number, rest)) > len(rest) / 2:
        return "alike" if is_number(first) else "unlike"
    if sum(parse_label(cell) is not None for cell in rest) > len(rest) / 2:
        paired = folded(first) not in distinct and {folded(first), *distinct} in _SIGN_PAIRS
        return "alike" if _is_value(first) or paired else "unlike"
    return "new" if len(distinct) < len(rest) else None


def _split_orange_header(head: list[Row], name: str) -> tuple[list[Row], list[tuple[str, str]]]:
    """The other rows, and each column's type and flags. Those fill two lines, or prefix the names."""
    line, names = head[0]
    second, third = ([cell.lower() for cell in head[index].cells] if index < len(head) else [] for index in (1, 2))
    # A line that is all blank has been skipped by now.
    for types, flags, skipped in ((second, third, 2), (second, [], 1), ([], second, 1)):
        if len(head) > skipped and _are_oranges(types, flags, name.lower().endswith(".tab")):
            return [head[0], *head[skipped + 1 :]], [
                each[1:] for each in zip_longest(names, types, flags, fillvalue="")
            ]
    if not any(matches := [_ORANGE_PREFIX.fullmatch(cell) for cell in names]):
        return head, []
    names = [match[4] if match else cell for match, cell in zip(matches, names, strict=True)]
    declared = [(match[2].lower(), f"{match[1]} {match[3]}") if match else ("", "") for match in matches]
    return [Row(line, names), *head[1:]], declared


def _are_oranges(types: list[str], flags: list[str], named_tab: bool) -> bool:
    words = " ".join(flags).split()
    # A discrete type may be written as the list of its values.
    known_types = all(cell in ("", *_ORANGE_KINDS, *_ORANGE_TEXTS) or " " in cell for cell in types)
    if not known_types or not all(word in _ORANGE_FLAGS or "=" in word for word in words):
        return False
    # Single letters could also be data, so something more must point to Orange.
    if "class" in words or "meta" in words:
        return bool(types) or not all(flags)
    typed = [cell for cell in types if cell in _ORANGE_KINDS]
    if not typed or (flags and not _ORANGE_FLAGS.keys() & words):
        return False
    return named_tab or any(len(cell) > 1 for cell in typed) or not all(flags)


def _as_orange_reads(column: Column, declared: tuple[str, str]) -> Column:
    type_, flags = declared
    usual = "meta" if type_ in _ORANGE_TEXTS else None
    role: Any = next((role for flag, role in _ORANGE_FLAGS.items() if flag in flags.split()), usual)
    kind: Any = "category" if usual or " " in type_ else _ORANGE_KINDS.get(type_)
    return replace(column, joined=re.sub("(?<=\0)[~.](?=\0|$)", "?", column.joined), kind=kind, role=role)


def _with_bits_apart(table: Table) -> Table:
    """Each bus, such as `s[1..0]`, becomes a column for each bit. Without one, the first column of bit strings does."""
    first, height, alone = table.head(1)[0], len(table.lines), table.width <= 2
    for position in reversed(range(table.width)):
        if (bus := _BUS.fullmatch(first[position])) and height > 1:
            step = 1 if int(bus[2]) < int(bus[3]) else -1
            names = [f"{bus[1]}{number}" for number in range(int(bus[2]), int(bus[3]) + step, step)]
            cells = Cells(table, position, np.arange(1, height))
            if all(map(_BITS.fullmatch, cells.texts)):
                table = replace(_expanded(table, position, cells, names), header=True)
    for position in range(table.width if table.width == len(first) else 0):
        top = table.columns[position].head(50)
        if sum(len(cell) > 1 and bool(_BITS.fullmatch(cell)) for cell in top) < len(top) / 2:
            continue
        named = not _BITS.fullmatch(top[0]) and not is_number(top[0]) and not is_surely_sign(first[-1])
        cells = Cells(table, position, np.arange(named, height))
        if length := _length_of_bit_strings(cells, alone, named):
            columns = tuple(replace(each, role="label" if alone else None) for each in table.columns)
            names = [f"z{j + 1}" for j in range(length)]
            return _expanded(replace(table, columns=columns, header=named), position, cells, names)
    return table


def _length_of_bit_strings(cells: Cells, alone: bool, named: bool) -> int:
    """0 if they are none. 10 may be a number: a leading zero settles it, and so does standing alone by the label."""
    odd = [not _BITS.fullmatch(text) for text in cells.texts]
    strings = [text for text, is_odd in zip(cells.texts, odd, strict=True) if not is_odd]
    lengths = Counter(map(len, strings))
    length = lengths.most_common(1)[0][0]
    if not any(text[0] == "0" and len(text) > 1 for text in strings):
        if not alone or (length < 4 and any(odd)) or (length < 3 and named):
            return 0
        if len(lengths) > 1 and (max(lengths) < 3 or all(re.fullmatch(r"10*|0|\?", text) for text in strings)):
            return 0
    if any(odd) and alone:
        raise InputError("Line {}: {} is not a string of 0s and 1s, as the other rows are.".format(*cells.first(odd)))
    return 0 if any(odd) else length


def _expanded(table: Table, position: int, cells: Cells, names: list[str]) -> Table:
    if any(odd := [len(text) != len(names) for text in cells.texts]):
        line, text = cells.first(odd)
        raise InputError(
            f"Line {line}: {text} has {counted(len(cells.texts[cells.codes[cells.spread(odd)][0]]), 'bit')}, where "
            f"{len(names)} are due. A spreadsheet drops leading zeros unless the column is formatted as text."
        )
    require_room(len(table.lines), table.width + len(names) - 1)
    characters = np.frombuffer("".join(cells.texts).encode(), np.uint8).reshape(-1, len(names))
    codes, heading = np.minimum(characters - ord("0"), 2), np.full(len(table.lines) - len(cells.codes), 3, np.uint8)
    bits = [Column(joined([*"01?", name]), np.append(heading, codes[cells.codes, j])) for j, name in enumerate(names)]
    return replace(table, columns=(*table.columns[:position], *bits, *table.columns[position + 1 :]))
