"""CSV, TSV and text with spaces: finds the separator, and splits the lines into cells."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, count, islice

import numpy as np

from pac_explorer.files.tables.layout import table_of_rows
from pac_explorer.files.tables.table import Column, Row, Table, joined, require_room
from pac_explorer.files.tables.words import (
    CLOSING_QUOTES,
    MINUS_SIGNS,
    OPENING_QUOTES,
    PADDING,
    SPREADSHEET_ERRORS,
    is_number,
    marks_in,
    names_label,
    on_lines,
    parse_label,
    parse_number,
    shown,
    unquoted,
)
from pac_explorer.model.core.errors import InputError

# On a tie the rarer character wins: commas and spaces also occur inside cells.
_SEPARATORS = ("\t", ";", "|", ",", " ")
_COMMENT = re.compile(r" *(?:[#%]+(?![,;\t|])|//|```|~~~)")
_TIGHT_MARK = re.compile(r" *(?:[#%]|//)[^\s#%]")
_RULE = re.compile(r"(?=.*([-~=─]{3}|--.*\||\|.*--))([-~=─┼:|\s]|(?<=[-=])\+|\+(?=[-=]))+")
_SHORT_RULE = re.compile(r"(?=.*\|)[\s|]*(:?-:?[\s|]*){2,}")
_BIT_ROW = re.compile(r"[\s|]*[01TF][01TF|\s]*[-01TFxX*?+][\s|]*")
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*\s*', re.IGNORECASE)
_GLUED_SIGN = re.compile(rf"(?<!\S)([01?]+)([-+＋{MINUS_SIGNS}])\s*$|^\s*([-+＋{MINUS_SIGNS}])([01?]+)\s*$")
_SPACED_CELL = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
_LEFT_TO_SPLIT = re.compile(rf'\0[#%/`~"]|\0[{OPENING_QUOTES}][^\0]*[{CLOSING_QUOTES}](?![^\0])')  # comments and quotes
_PROBE = 100


def read_delimited(lines: list[str], name: str) -> Table:
    hint = _EXCEL_HINT.fullmatch(lines[0])
    if hint:
        lines[0] = ""
    notices = _tidy_truth_table(lines)
    separator = max(_SEPARATORS, key=partial(_fitness, lines))
    if hint:
        separator = hint[1] if hint[1] in _SEPARATORS else ","
    comments: list[Row] = []
    rows = _with_commented_header(_split(lines, separator, comments), comments, separator)
    table = table_of_rows(rows, name, separator == " ", partial(_by_numpy, lines, separator))
    notices += table.notices
    if lookalikes := [row.line for row in comments if _looks_like_example(row.cells, table.width)]:
        notices.append(f"Skipped what looks like data but starts like a comment: {on_lines(lookalikes)}.")
    pairs = [cell for cell in table.columns[0].head(2) if "," in cell and is_number(cell)]
    if pairs and separator == " " and table.width == 2:  # `1,2 +` could also be a point
        notices.append(f"Read {shown(pairs[0])} as one number with a decimal comma, not as two.")
    return replace(table, notices=tuple(notices))


def _tidy_truth_table(lines: list[str]) -> list[str]:
    """Blanks what only people need: Markdown's `|-|-|`, the prose above a truth table, and the bar in `p q | r`."""
    top = {i: line[:2_000] for i, line in enumerate(lines[:_PROBE]) if line.strip() and not _COMMENT.match(line)}
    if not any(line.lstrip("| ").startswith("+") for line in top.values()):  # else these may be signs
        for i in [i for i, line in top.items() if _SHORT_RULE.fullmatch(line)][:1]:
            lines[i] = top[i] = "---"
    first = next((i for i, line in top.items() if _BIT_ROW.fullmatch(line)), 0)
    above, notices = [i for i, line in top.items() if i < first and not _RULE.fullmatch(line)], []
    if "|" in lines[first]:
        prose = [i for i in above if "|" not in lines[i]]
        if re.search(r"[01TF] +[01TF]", lines[first]):
            prose = [
                i for i in prose if i != above[-1] or len(lines[i].split()) != len(re.findall(r"\w+", lines[first]))
            ]
            if len(lines[first].strip("| ").rpartition("|")[2].split()) > 1:
                notices.append("Several columns stand right of the bar. All but the label were read as variables.")
            lines[:] = [line.replace("|", " ") for line in lines]
    else:
        prose = above[:-1] if first and _RULE.fullmatch(lines[first - 1]) else []
    for i in prose:
        lines[i] = ""
    return [f"Skipped {on_lines([i + 1 for i in prose])} above the table.", *notices] if prose else notices


def _split(lines: list[str], separator: str, comments: list[Row]) -> Iterator[Row]:
    """The rows that are not blank. Comments go to `comments`, split like rows."""
    # The rows themselves may start like comments, as #1 and #ff0000 do.
    marked = (
        all(_TIGHT_MARK.match(line) for line in lines[max(1, len(lines) - 1_000) :] if line.strip()) and len(lines) > 1
    )
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if line[:1] in "-~=─+|: " and _RULE.fullmatch(line):
            continue
        if line[:1] in "#%/`~ " and _is_comment(line, marked):
            if len(comments) < 1_000:
                comments.append(Row(number, line.lstrip("#%/ ").split(None if separator == " " else separator)))
            continue
        if "'" in line or not line.isascii():
            line = _quoted_cell(separator).sub(_in_double_quotes, line)
        if '"' not in line:
            cells = _split_at_spaces(line) if separator == " " else line.split(separator)
        elif separator == " ":
            cells = [bare or quoted.replace('""', '"') for quoted, bare in _SPACED_CELL.findall(line)]
        else:
            cells = _split_quoted(number, line, numbered, separator)
        if cells and (cells[0].strip(PADDING) or "".join(cells).strip(PADDING)):
            yield Row(number, cells)


@cache
def _quoted_cell(separator: str) -> re.Pattern[str]:
    """A whole cell in quotes, with the spaces before it. An apostrophe, as in O'Neil, 5' or '=A1, is no quote."""
    if separator == " ":
        gap, start, openers = r"\s", r"(?<!\S)", OPENING_QUOTES
    else:
        gap = re.escape(separator)
        start, openers = rf"(?<![^{gap}])[^\S\t]*+", OPENING_QUOTES + '"'
    end = rf"(?=[^\S\t]*(?:{gap}|$))"
    # Stopping where another cell opens keeps a lone apostrophe from reaching across the line.
    another = rf"{gap} *+[{openers}](?!{end})"
    single = rf"[{OPENING_QUOTES}](?:(?!{another}).)*?[{CLOSING_QUOTES}]{end}"
    return re.compile(rf'{start}(?:"(?:[^"]|"")*+"|({single}))')


def _in_double_quotes(cell: re.Match[str]) -> str:
    """The csv module reads only one kind of quote, and a line may have several."""
    return cell[0] if cell[1] is None else '"' + unquoted(cell[1]).replace('"', '""') + '"'


def _is_comment(line: str, marked: bool) -> bool:
    error = line.lstrip().lower().startswith(SPREADSHEET_ERRORS)
    return bool(_COMMENT.match(line)) and not error and not (marked and _TIGHT_MARK.match(line))


def _split_at_spaces(line: str) -> list[str]:
    return _GLUED_SIGN.sub(r"\1\3 \2\4", line).split()


def _split_quoted(number: int, line: str, rest: Iterator[tuple[int, str]], separator: str) -> list[str]:
    def lines() -> Iterator[str]:
        yield line + "\n"
        yield from (more + "\n" for _, more in rest)  # csv asks for more only while it is inside quotes
        raise csv.Error

    try:
        return next(csv.reader(lines(), delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"Line {number} opens a quotation mark that is never closed.") from error


def _fitness(lines: list[str], separator: str) -> float:
    """High when the rows come out equally long, and their cells are whole numbers and signs rather than scraps."""
    rows: list[list[str]] = []
    with suppress(InputError):
        rows.extend(row.cells[:2_000] for row in islice(_split(lines, separator, []), 60))
    if not (widths := Counter(len(row) for row in rows if len(row) > 1)):
        return -10 if separator != "," else -9
    width = widths.most_common(1)[0][0]
    regular = sum(len(row) >= width and not "".join(row[width:]).strip() for row in rows) / len(rows)
    cells = [text for row in rows for cell in row[:20] if (text := cell.strip())]
    whole = sum(is_number(cell) or parse_label(cell) is not None for cell in cells)
    scraps = sum(_is_scrap(cell, separator) for cell in cells)
    # Words may have spaces between them, so spaces must do clearly better than a real separator.
    return regular + (whole - 2 * scraps) / max(len(cells), 1) - (0.1 if separator == " " else 0)


def _is_scrap(cell: str, separator: str) -> bool:
    if cell.count('"') % 2 or ',"' in cell or '",' in cell:
        return True
    return separator == " " and any(other in cell for other in ",;|") and not is_number(cell)


def _looks_like_example(cells: list[str], width: int) -> bool:
    return len(cells) == width and (parse_label(cells[-1]) is not None or sum(map(is_number, cells)) >= width / 2)


def _with_commented_header(rows: Iterator[Row], comments: list[Row], separator: str) -> Iterator[Row]:
    """numpy and gnuplot write the names as a comment just above the numbers."""
    first = list(islice(rows, 1))
    if first and comments and comments[-1].line == first[0].line - 1:
        names, cells = comments[-1].cells, first[0].cells
        is_prose = separator == " " or any(" " in name.strip() for name in names)
        fits = len(names) == len(cells) > 1 and any(map(is_number, cells)) and not any(map(is_number, names))
        if fits and (not is_prose or names_label(names)):
            first.insert(0, comments.pop())
    return chain(first, rows)


def _by_numpy(lines: list[str], separator: str, head: list[Row]) -> Table | None:
    """The fast way to the whole table, if it is mostly decimals and perfectly regular below its first rows."""
    tops, start = list(zip(*(row.cells for row in head), strict=True)), head[-1].line
    real = [marks_in(top[1:]) == {"."} and all(map(is_number, top[1:])) for top in tops]
    rest = lines[start : next((end for end in range(len(lines), start, -1) if lines[end - 1].strip()), start)]
    if not rest or sum(real) < len(real) / 2 or lines[start - 1].count('"') % 2:
        return None
    require_room(len(head) + len(rest), len(real))
    kinds = [("", float if is_real else np.int32) for is_real in real]
    # Each text gets the next code when it is first seen, so numpy keeps no string for a row.
    codes = {position: defaultdict[str, int](count().__next__) for position, is_real in enumerate(real) if not is_real}
    coders: dict[int | str, Callable[[str], int]] = {position: known.__getitem__ for position, known in codes.items()}
    starts = [
        [codes[position][cell] if position in codes else parse_number(cell) for cell in top]
        for position, top in enumerate(tops)
    ]
    try:
        read = np.loadtxt(rest, kinds, None, None if separator == " " else separator, coders, quotechar='"', ndmin=1)
    except ValueError:
        return None
    columns = []
    for position, name in enumerate(read.dtype.names or ()):
        values = np.append(starts[position], read[name])
        if real[position]:
            columns.append(Column(joined(tops[position]), np.arange(len(values), dtype=np.int32), reals=values))
        else:
            columns.append(Column(joined(codes[position]), values.astype(np.min_scalar_type(len(codes[position])))))
    if len(read) < len(rest) or any(_LEFT_TO_SPLIT.search(column.joined) for column in columns):
        return None
    return Table(tuple(columns), np.append([row.line for row in head], start + 1 + np.arange(len(rest))))
