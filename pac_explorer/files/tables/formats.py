"""Text formats with a syntax of their own: Weka's ARFF, LIBSVM and LaTeX's tabular."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

from pac_explorer.files.tables.layout import table_of_rows
from pac_explorer.files.tables.table import Row, Table, build_table
from pac_explorer.files.tables.words import PADDING, is_number, shown
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import LATEX_ESCAPES, counted

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_VALUE = re.compile(rf"\s*({_QUOTED}|[^,%\t]*)[ ]*([,\t]|%.*|$)")
_SPARSE_ENTRY = re.compile(rf"\s*(\d{{1,9}})\s+({_QUOTED}|[^,]+)\s*(?:,|$)")
_LIBSVM_ROW = re.compile(r'[^\s,;:"]+\s+(qid:\d+\s+)?\d+:[^\s:]+(\s+\d+:\S+|\s*$)')
_TABULAR = re.compile(r"\\begin\{(tabular|array)\}(?:\[\w\])?\s*\{(?:[^{}]|\{[^{}]*\})*\}")
_LATEX_SIGNS = {escape: chr(code) for code, escape in LATEX_ESCAPES.items() if escape != " "} | {
    r"\top": "T",
    r"\bot": "F",
}
_LATEX_TOKEN = re.compile(
    "".join(f"{re.escape(each)}|" for each in _LATEX_SIGNS if re.match(r"\$.[^$]", each))
    + r"\\(?:c(?:line|midrule)(?:\(\w*\))?\{.*?\}|[a-zA-Z]+(?:\{\})?|.)|[$_{}]"
)


class _Attribute(NamedTuple):
    name: str
    declared: dict[str, Any]
    values: list[str]


def is_arff(lines: list[str]) -> bool:
    marked = (line for line in lines[:20_000] if "@" in line)
    keywords = {match[1].lower() for line in marked if (match := re.match(r"[ \t]*@(\w+)", line))}
    return "attribute" in keywords and bool(keywords & {"relation", "data"})


def read_arff(lines: list[str]) -> Table:
    stripped = enumerate((line.strip(PADDING) for line in lines), 1)
    content = ((number, line) for number, line in stripped if line and not line.startswith(("%", "```")))
    attributes: list[_Attribute] = []
    for number, line in content:
        if line.lower().startswith("@data") and attributes:
            names = Row(number, [each.name for each in attributes])
            table = build_table(chain([names], _arff_rows(content, attributes)), len(attributes))
            columns = (replace(column, **each.declared) for column, each in zip(table.columns, attributes, strict=True))
            return replace(table, columns=tuple(columns), header=True)
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(number, line))
    raise InputError("This ARFF file has no @data line.")


def _attribute(number: int, line: str) -> _Attribute:
    if not (match := _ATTRIBUTE.fullmatch(line)):
        raise InputError(f"Line {number}: expected @attribute with a name and a type, or @data, not {shown(line)}.")
    name, kind = _unquoted(match[1]), match[2]
    if kind.startswith("{") and "}" in kind:
        by_commas, by_spaces = (split(kind[1 : kind.rindex("}")]) for split in (_values, _spaced_values))
        return _Attribute(name, {"kind": "category"}, by_commas + by_spaces if "," in kind else by_spaces + by_commas)
    for pattern, declared in (("numeric|real|integer", {"kind": "number"}), ("string", {}), ("date", {"role": "meta"})):
        if re.match(pattern, kind.lower()):
            return _Attribute(name, declared, [])
    raise InputError(f"Line {number}: attributes of type {shown(kind)} cannot be read.")


def _arff_rows(lines: Iterator[tuple[int, str]], attributes: list[_Attribute]) -> Iterator[Row]:
    nominal = [(position, {*each.values, "?"}) for position, each in enumerate(attributes) if each.values]
    # Sparse rows leave out zeros, and the zero of a nominal attribute is its first value.
    zeros = [each.values[0] if each.values else "0" for each in attributes]
    for number, line in lines:
        cells = _sparse_values(number, line, zeros) if line.startswith("{") else _values(line)
        if len(cells) < len(zeros) and len(spaced := _spaced_values(line)) == len(zeros):
            cells = spaced
        if cells[len(zeros) :] == [""]:
            cells.pop()
        if len(cells) != len(zeros):
            found, declared = counted(len(cells), "value"), counted(len(zeros), "attribute")
            raise InputError(f"Line {number} has {found}, but the file declares {declared}.")
        for position, values in nominal:
            if cells[position] not in values:
                name = shown(attributes[position].name)
                raise InputError(f"Line {number}: {shown(cells[position])} is not a declared value of {name}.")
        yield Row(number, cells)


def _values(text: str) -> list[str]:
    if not re.search("['\"%\t]", text):
        return [value.strip() for value in text.split(",")]
    matches = _VALUE.findall(re.sub(r"(?<!\t)\t++(?=[,%])", "", text))
    last = next(index for index, (_, end) in enumerate(matches) if end not in (",", "\t"))
    return [_unquoted(value) for value, _ in matches[: last + 1]]


def _spaced_values(text: str) -> list[str]:
    return [_unquoted(value) for value in re.findall(rf"({_QUOTED}|[^\s,%]+)|%.*", text) if value]


def _sparse_values(number: int, line: str, zeros: list[str]) -> list[str]:
    body, closed, rest = line[1:].rpartition("}")
    cells, start, body = zeros.copy(), 0, body.strip()
    while (entry := _SPARSE_ENTRY.match(body, start)) and int(entry[1]) < len(cells) and "}" not in entry[2]:
        cells[int(entry[1])], start = _unquoted(entry[2]), entry.end()
    if not closed or start < len(body) or rest.partition("%")[0].strip():
        raise InputError(f"Line {number}: expected {{index value, …}} with indices below {len(cells)}.")
    return cells


def _unquoted(text: str) -> str:
    if len(text := text.strip()) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda escape: {"n": "\n", "t": "\t", "r": "\r"}.get(escape[1], escape[1]), text[1:-1])
    return text


def is_libsvm(lines: list[str]) -> bool:
    # A row whose features are all 0 is a bare label.
    rows = [line for _, line in islice(_libsvm_lines(lines), 200) if not is_number(line)]
    return sum(bool(_LIBSVM_ROW.match(row)) for row in rows) > len(rows) / 2


def read_libsvm(lines: list[str]) -> Table:
    indices = {index for _, line in _libsvm_lines(lines) for index in re.findall(r"\s([0-9]{1,18}):", line)} or {"1"}
    first = min(1, *map(int, indices))
    positions = {index: int(index) - first for index in indices}
    width = max(positions.values()) + 2
    table = build_table((_libsvm_row(number, line, positions, width) for number, line in _libsvm_lines(lines)), width)
    columns = (*(replace(each, kind="number") for each in table.columns[:-1]), replace(table.columns[-1], role="label"))
    return replace(table, columns=columns, header=False, first_index=first)


def _libsvm_lines(lines: list[str]) -> Iterator[tuple[int, str]]:
    stripped = enumerate((line.partition("#")[0].strip(PADDING) for line in lines), 1)
    return ((number, line) for number, line in stripped if line.strip() and not line.startswith("```"))


def _libsvm_row(number: int, line: str, positions: dict[str, int], width: int) -> Row:
    """The label goes last, so that column k is feature k."""
    label, *entries = line.split()
    if ":" in label:
        raise InputError(f"Line {number} has no label before {shown(label)}.")
    cells, given = ["0"] * (width - 1) + [label], set()
    for entry in entries:
        index, _, value = entry.partition(":")
        if index not in positions or not value:
            raise InputError(f"Line {number}: expected index:value, not {shown(entry)}.")
        if positions[index] in given:
            raise InputError(f"Line {number} gives feature {index} twice.")
        given.add(positions[index])
        cells[positions[index]] = value
    return Row(number, cells)


def is_latex(lines: list[str]) -> bool:
    return any(_TABULAR.search(line[:2_000]) for line in lines[:500])


def read_latex(lines: list[str]) -> Table:
    """The first tabular. The last column of our own export holds answers, not examples."""
    text = "".join(re.sub(r"(?<!\\)%.*", "", line) + "\n" for line in lines)
    if not (begin := _TABULAR.search(text)):
        raise InputError("The LaTeX table is commented out.")
    line, rows = text.count("\n", 0, begin.end()) + 1, []
    for row in re.split(r"\\\\(?:\[\w[\w.]*\])?", text[begin.end() :].partition(rf"\end{{{begin[1]}}}")[0]):
        line += row.count("\n")
        if any(cells := [_from_latex(cell) for cell in re.split(r"(?<!\\)&", row)]):
            rows.append(Row(line, cells))
    table = table_of_rows(iter(rows))
    if table.head(1)[0][-1] != "h says":
        return table
    return replace(table, columns=table.columns[:-1], notices=(*table.notices, "Left out the column 'h says'."))


def _from_latex(cell: str) -> str:
    def plain(token: re.Match[str]) -> str:
        is_markup = re.fullmatch(r"[$_{}]|\\(text.*|math.*|bf|it|tt|emph|[hc]line.*|\w*rule.*|[ ,;!()])", token[0])
        return _LATEX_SIGNS.get(token[0], "" if is_markup else token[0])

    return " ".join(_LATEX_TOKEN.sub(plain, re.sub(r"\s*\\(?:cdot|times)\s*10\^", "e", cell)).split())
