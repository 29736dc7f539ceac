"""Tells a column that only identifies the rows from a variable.

A learner would fit an identifier by listing its values, but a count of the rows looks just like years or a sorted x.
So each function gives its reason, for a notice, or "" if it has none. The first rows rule out most columns, and only
the others are read in full.
"""

import re
from collections.abc import Sequence

import numpy as np

from pac_explorer.files.tables.named import NamedTable
from pac_explorer.files.tables.words import (
    FEW_VALUES,
    caseless,
    folded,
    is_missing_number,
    is_number,
    parse_label,
)
from pac_explorer.model.core.sample import Array

# Headings are matched as lowercase words with one space between them.
_THINGS = "account|case|client|customer|employee|item|order|patient|record|row|sample|serial|student|subject|user"
_ID_HEADING = re.compile(
    rf"id .*|(.* )?(id|uid|uuid|guid|identifier)|(.* )?({_THINGS}) ?(id|no|nr|num|(code )?number|#)|.*(编号|序号|学号)"
)
_NAME_HEADING = re.compile(r"(.* )?(first|last|sur|user|row|file)?names?|example|index|idx|no|nr|#")
_QUANTITY_HEADING = re.compile(r"\b(age|year|time|hour|dose|size|length|height|weight|depth|temperature)s?\b")
_WHOLE = re.compile(r"[0-9]{1,18}(\.0?)?|[0-9]{1,3}([, '’][0-9]{3}){1,5}|[0-9]{1,3}(\.[0-9]{3}){2,5}")
_YEARS = range(1500, 2101)


def is_identifier_heading(heading: str) -> bool:
    words = _words_of(heading)
    return bool(_ID_HEADING.fullmatch(words) or _NAME_HEADING.fullmatch(words))


def why_row_names(source: NamedTable, position: int) -> str:
    """For a column anywhere in the table."""
    top, heading = _filled(source.tops[position]), source.headings[position]
    if is_identifier_heading(heading) and not _are_answers(top) and not _are_reals(top):
        distinct, rows = count_values(source, position)
        if distinct > max(1, rows / 2) or (distinct > FEW_VALUES and _ID_HEADING.fullmatch(_words_of(heading))):
            is_count = _are_whole(top) and _counts(_whole_numbers(top))
            return "it only counts them" if is_count else "it is named like an identifier"
    return _why_own_text(source, position) if len(top) > FEW_VALUES else ""


def why_leading_row_names(source: NamedTable, position: int, rest: Sequence[int], boolean: bool) -> str:
    """For the first variable, where less evidence is enough. `rest` are the variables without it."""
    top, column = _filled(source.tops[position]), source.table.columns[position]
    if not rest or len(top) < 2 or column.role:
        return ""
    if not any(map(is_number, top)):
        is_numbered = len(top) > 2 and len({re.sub(r"\d+$", "#", cell) for cell in top}) == 1  # D1, D2, D3
        before_numbers = all(source.holds_answers(_words(source, each)) for each in rest)
        is_suspect = (is_numbered or before_numbers) and not column.kind and not _are_answers(top)
        return _why_own_text(source, position) if is_suspect else ""
    if not _are_whole(top) or not _nearly_all(len(set(top)), len(top)):
        return ""
    if _stands_for_a_quantity(source, position, rest, boolean):
        return ""
    cells = source.cells(position)
    texts = _filled([cells.texts[code] for code in cells.codes.tolist()])
    if not _are_whole(texts):
        return ""
    numbers = _whole_numbers(texts)
    least = int(numbers.min())
    starts_like_a_count = least <= 1 + len(numbers) // 10 or (least >= 1_000 and least not in _YEARS)
    return "it only counts them" if starts_like_a_count and numbers.max() > 1 and _counts(numbers) else ""


def why_doubtful(source: NamedTable, position: int, variables: Sequence[int], boolean: bool) -> str:
    """For a column that stays a variable, though it may be an identifier."""
    top = _filled(source.tops[position])
    if _are_answers(top):
        return ""
    is_text = _is_text(top)
    if not is_text and is_identifier_heading(source.headings[position]):
        return "it is named like an identifier"
    if (is_text or boolean) and len(set(top)) > len(top) / 2:
        distinct, rows = count_values(source, position)
        if distinct == rows > 3 or distinct > max(4, rows / 2):
            return f"it has {distinct:,} values in {rows:,} rows, so a learner can be consistent just by listing them"
    others = [each for each in variables if each != position]
    if len(top) <= FEW_VALUES or not others or not _are_whole(top) or _named_like_a_neighbour(source, position, others):
        return ""
    numbers = _whole_numbers(top)
    if _counts(numbers):
        return "its numbers run on like a count of the rows"
    are_long = np.median(numbers) >= 100_000 and np.mean(numbers % 10 == 0) < 0.5  # prices tend to be round
    if position == variables[0] and are_long and _nearly_all(len(set(top)), len(top)):
        return "nearly every row has its own long number"
    return ""


def count_values(source: NamedTable, position: int) -> tuple[int, int]:
    """How many different values the column has, and how many rows have one."""
    cells = source.cells(position)
    filled = [not is_missing_number(text) for text in cells.texts]
    distinct = {text for text, is_filled in zip(cells.texts, filled, strict=True) if is_filled}
    return len(distinct), int(cells.spread(filled).sum())


def _why_own_text(source: NamedTable, position: int) -> str:
    top = _filled(source.tops[position])
    if not _nearly_all(len({*map(caseless, top)}), len(top)) or not _is_text(top):
        return ""
    distinct, rows = count_values(source, position)
    if distinct == rows:
        return "it is text that never repeats"
    return "it is text that hardly ever repeats" if _nearly_all(distinct, rows) else ""


def _stands_for_a_quantity(source: NamedTable, position: int, rest: Sequence[int], boolean: bool) -> bool:
    """Whether 1, 2, 3 is meant as a value here, as in the typed points (1, 2), (2, 5), (3, 1)."""
    if source.tops[position][0].endswith(".0"):
        return True  # which is how real coordinates get written, in our own export too
    other = rest[0]
    is_bit = {*source.tops[other]} <= {"0", "1", "?", ""}
    is_category = bool(_words(source, other)) or source.table.columns[other].kind == "category"
    if len(rest) == 1 and not (boolean or is_bit or is_category):
        return True  # points in the plane
    if not source.header:
        return len(source.rows) <= FEW_VALUES or source.table.columns[position].kind == "number"
    is_quantity = bool(_QUANTITY_HEADING.search(_words_of(source.headings[position])))
    return is_quantity or _named_like_a_neighbour(source, position, rest)


def _named_like_a_neighbour(source: NamedTable, position: int, others: Sequence[int]) -> bool:
    """As x1 and x2 are, or x and y, or pos_x and pos_y."""
    if not source.named[position]:
        return False
    neighbour = next((each for each in others if each > position), others[-1])
    one, other = folded(source.names[position]), folded(source.names[neighbour])
    same_stem = re.sub(r"\d+", "", one) == re.sub(r"\d+", "", other)
    return same_stem or (one[:-1] == other[:-1] and abs(ord(one[-1:] or " ") - ord(other[-1:] or " ")) == 1)


def _counts(numbers: Array) -> bool:
    """Whether these could be row numbers, after some rows were deleted, copied or shuffled."""
    distinct, steps = len(np.unique(numbers)), np.diff(numbers)
    gaps = int(np.ptp(numbers)) + 1 - distinct
    if len(numbers) <= FEW_VALUES:
        return bool((steps > 0).all()) and gaps <= len(numbers) // 4
    is_sorted = (steps >= 0).all() or (steps <= 0).all()
    repeats_allowed = len(numbers) // 10 if is_sorted else 0
    return len(numbers) - distinct <= repeats_allowed and gaps <= len(numbers) // 2


def _nearly_all(distinct: int, rows: int) -> bool:
    """Red, green, yellow and red are still categories."""
    return distinct == rows or distinct >= max(5, 0.8 * rows)


def _words_of(heading: str) -> str:
    """CustomerID and customer_id both give `customer id`. A name that our own export guards says nothing."""
    if heading.startswith("'"):
        return ""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading)
    return " ".join(re.findall(r"[^\W_]+|#", folded(spaced)))


def _filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if not is_missing_number(cell)]


def _words(source: NamedTable, position: int) -> set[str]:
    return {folded(cell) for cell in _filled(source.tops[position]) if not is_number(cell)}


def _is_text(cells: Sequence[str]) -> bool:
    return sum(map(is_number, cells)) <= len(cells) / 2


def _are_answers(cells: Sequence[str]) -> bool:
    return all(parse_label(cell) is not None for cell in set(cells))


def _are_reals(cells: Sequence[str]) -> bool:
    return sum(is_number(cell) and not cell.isdigit() and not _WHOLE.fullmatch(cell) for cell in cells) > len(cells) / 2


def _are_whole(cells: Sequence[str]) -> bool:
    return all(map(_WHOLE.fullmatch, cells))


def _whole_numbers(cells: Sequence[str]) -> Array:
    digits = [cell if cell.isdigit() else re.sub(r"\.0$|\D", "", cell) for cell in cells]
    return np.array(list(map(int, digits)), np.int64)
