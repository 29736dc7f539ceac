"""Weka's ARFF, dense or sparse."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from pac_explorer.files.tables.building import build_table, require_room
from pac_explorer.files.tables.decoding import numbered_lines
from pac_explorer.files.tables.messages import counted, shown
from pac_explorer.files.tables.table import Declaration, Row, Table
from pac_explorer.model.core.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.IGNORECASE)
_VALUE = re.compile(rf"\s*({_QUOTED}|[^,%\t]*)[ ]*([,\t]|%.*|$)")
_SPARSE_ENTRY = re.compile(rf"\s*(\d{{1,9}})\s+({_QUOTED}|[^,]+)\s*(?:,|$)")
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}


@dataclass(frozen=True)
class _Attribute:
    name: str
    declaration: Declaration
    values: tuple[str, ...] = ()


def is_arff(data: bytes) -> bool:
    start = data[:1_000_000]
    return all(
        re.search(rb"(?:^|[\r\n])[ \t]*@" + keyword, start, re.IGNORECASE)
        for keyword in (rb"attribute[ \t]", rb"(?:relation|data)\b")
    )


def read_arff(data: bytes) -> Table:
    stripped = ((number, line.strip()) for number, line in numbered_lines(data))
    lines = ((number, line) for number, line in stripped if line and not line.startswith(("%", "```")))
    attributes: list[_Attribute] = []
    for number, line in lines:
        if line.lower().startswith("@data") and attributes:
            names = Row(number, [attribute.name for attribute in attributes])
            table = build_table(chain([names], _rows(lines, attributes)), len(attributes))
            return replace(table, declarations=tuple(each.declaration for each in attributes), header=True)
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(number, line))
            require_room(0, len(attributes))
    raise InputError("This ARFF file has no @data line.")


def _attribute(number: int, line: str) -> _Attribute:
    match = _ATTRIBUTE.fullmatch(line)
    if not match:
        raise InputError(f"Line {number}: expected @attribute with a name and a type, or @data, not {shown(line)}.")
    name, kind = _unquoted(match[1]), match[2]
    if kind.startswith("{") and "}" in kind:
        return _Attribute(name, Declaration("category"), tuple(_values(kind[1 : kind.rindex("}")])))
    if kind.lower().startswith(("numeric", "real", "integer")):
        return _Attribute(name, Declaration("number"))
    if kind.lower().startswith("string"):
        return _Attribute(name, Declaration())
    if kind.lower().startswith("date"):
        return _Attribute(name, Declaration(role="meta"))
    raise InputError(f"Line {number}: attributes of type {shown(kind)} cannot be read.")


def _rows(lines: Iterator[tuple[int, str]], attributes: list[_Attribute]) -> Iterator[Row]:
    nominal = [(position, {*each.values, "?"}) for position, each in enumerate(attributes) if each.values]
    # Sparse rows leave out zeros, and the zero of a nominal attribute is its first value.
    zeros = [attribute.values[0] if attribute.values else "0" for attribute in attributes]
    for number, line in lines:
        cells = _sparse_values(number, line, zeros) if line.startswith("{") else _values(line)
        if len(cells) == 1 and len(line.split()) == len(attributes):
            cells = [_unquoted(cell) for cell in line.split()]
        if len(cells) == len(attributes) + 1 and not cells[-1]:
            cells.pop()
        if len(cells) != len(attributes):
            found, declared = counted(len(cells), "value"), counted(len(attributes), "attribute")
            raise InputError(f"Line {number} has {found}, but the file declares {declared}.")
        for position, values in nominal:
            if cells[position] not in values:
                name = shown(attributes[position].name)
                raise InputError(f"Line {number}: {shown(cells[position])} is not a declared value of {name}.")
        yield Row(number, cells)


def _values(text: str) -> list[str]:
    if not any(character in text for character in "'\"%\t"):
        return [value.strip() for value in text.split(",")]
    values = []
    for match in _VALUE.finditer(re.sub(r"(?<!\t)\t++(?=[,%])", "", text)):
        values.append(_unquoted(match[1]))
        if match[2] not in (",", "\t"):
            break
    return values


def _sparse_values(number: int, line: str, zeros: list[str]) -> list[str]:
    body, closed, rest = line[1:].rpartition("}")
    cells, start, body = zeros.copy(), 0, body.strip()
    while (entry := _SPARSE_ENTRY.match(body, start)) and int(entry[1]) < len(cells) and "}" not in entry[2]:
        cells[int(entry[1])] = _unquoted(entry[2])
        start = entry.end()
    if not closed or start < len(body) or rest.partition("%")[0].strip():
        raise InputError(f"Line {number}: expected {{index value, …}} with indices below {len(cells)}.")
    return cells


def _unquoted(text: str) -> str:
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), text[1:-1])
    return text
