"""Measures a workbook before it is loaded.

A few bytes can describe a huge sheet: by compression, by one cell in the far corner, or by repeats.
The loader would try to hold it all, and running out of memory there ends the process.
"""

import io
import zipfile
from functools import lru_cache
from xml.parsers import expat

from pac_explorer.files.tables.building import require_room
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

_DIGITS = "0123456789"


def require_modest_workbook(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.infolist()
        limits.require_at_most(sum(member.file_size for member in members), limits.DATA_FILE_BYTES, "bytes unpacked")
        names = {member.filename.lower() for member in members}
        if not names & {"content.xml", "xl/workbook.xml"}:
            raise InputError("This is a zip archive, but no xlsx or ods workbook. Unpack it, or save the table as CSV.")
        meter = _OdsMeter() if "content.xml" in names and "xl/workbook.xml" not in names else _XlsxMeter()
        # The sheets refer to the shared strings, so those come first.
        for member in sorted(members, key=lambda member: "sharedstrings" not in member.filename.lower()):
            with archive.open(member) as stream:
                if member.filename.lower().endswith(".xml"):
                    meter.parser().ParseFile(stream)
                else:
                    # Reading to the end fails if the archive lied about the size.
                    while stream.read(1 << 20):
                        pass


class _Meter:
    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = self.characters = 0
        self.text: list[str] = []

    def parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, attributes: self.start(_local(tag), attributes)
        parser.EndElementHandler = lambda tag: self.end(_local(tag))
        parser.CharacterDataHandler = self.text.append
        parser.EntityDeclHandler = _refuse_entity
        return parser

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        raise NotImplementedError

    def end(self, tag: str) -> None:
        raise NotImplementedError

    def reach(self, row: int, column: int) -> None:
        if row > self.height or column > self.width:
            self.height, self.width = max(row, self.height), max(column, self.width)
            require_room(self.height, self.width)

    def add_characters(self, count: int) -> None:
        self.characters += count
        limits.require_at_most(self.characters, limits.DATA_FILE_BYTES, "bytes unpacked")


class _XlsxMeter(_Meter):
    def __init__(self) -> None:
        super().__init__()
        self.shared_lengths: list[int] = []
        self.is_shared = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "c":
            self.is_shared = attributes.get("t") == "s"
            if place := attributes.get("r"):
                letters = place.rstrip(_DIGITS)
                self.row, self.column = int(place[len(letters) :] or self.row), _column_number(letters)
            else:
                self.column += 1
        elif tag in ("v", "is"):
            self.reach(self.row, self.column)
            self.text.clear()
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag == "si":
            self.text.clear()
        elif tag == "sheetData":
            self.row = self.height = self.width = 0
        elif tag == "sst":
            limits.require_at_most(int(attributes.get("uniqueCount", 0)), limits.CELLS, "cells")

    def end(self, tag: str) -> None:
        if tag == "si":
            self.shared_lengths.append(sum(map(len, self.text)))
        elif tag == "v" and self.is_shared and self.text:
            self.add_characters(self.shared_lengths[int("".join(self.text))])
        elif tag == "sheetData":
            self.is_shared = False


class _OdsMeter(_Meter):
    def __init__(self) -> None:
        super().__init__()
        self.row_repeats = self.cell_repeats = 1
        self.earlier_cells = self.extra_characters = 0
        self.has_value = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        values = {_local(name): value for name, value in attributes.items()}
        if tag in ("table-cell", "covered-table-cell"):
            self.cell_repeats = max(1, int(values.get("number-columns-repeated", 1)))
            self.column += self.cell_repeats
            self.has_value = any("value" in name or name == "formula" for name in values)
            self.extra_characters = len(values.get("string-value", "")) + len(values.get("formula", ""))
            self.text.clear()
        elif tag == "table-row":
            self.row_repeats = max(1, int(values.get("number-rows-repeated", 1)))
            self.row, self.column = self.row + self.row_repeats, 0
        elif tag == "s":
            self.extra_characters += max(0, int(values.get("c", 1)))
        elif tag == "table":
            self.row = self.height = self.width = 0

    def end(self, tag: str) -> None:
        if tag in ("table-cell", "covered-table-cell") and self.has_value:
            self.reach(self.row, self.column)
            length = sum(map(len, self.text)) + self.extra_characters
            self.add_characters(length * self.cell_repeats * self.row_repeats)
        elif tag == "table":
            # All the sheets of an ods file are loaded together.
            self.earlier_cells += self.height * self.width
            limits.require_at_most(self.earlier_cells, 2 * limits.CELLS, "cells in all sheets")


@lru_cache(maxsize=256)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


@lru_cache(maxsize=2048)
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper()[:8]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number


def _refuse_entity(*_: object) -> None:
    raise ValueError("Spreadsheets define no XML entities, and these can expand without bound.")
