"""xlsx and ods."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, reduce
from typing import TYPE_CHECKING
from xml.parsers import expat

from pac_explorer.files.tables.layout import table_of_rows
from pac_explorer.files.tables.table import ONE_CELL, Row, Table, require_room
from pac_explorer.files.tables.words import OPENING_QUOTES, PADDING, listed, shown, unquoted
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook


def read_workbook(data: bytes, sheet: str | None) -> Table:
    """The named sheet, or else the first visible one that holds a table."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _reporting_damage():
        _require_modest(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        worksheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = tuple(each.name for each in worksheets)
    if sheet is not None and sheet not in names:
        raise InputError(f"There is no sheet {shown(sheet)}. The sheets are {listed(names)}.")
    visible = [each.name for each in worksheets if each.visible == SheetVisibleEnum.Visible]
    failures = []
    for name in (visible or names) if sheet is None else [sheet]:
        try:
            table = table_of_rows(_rows(workbook, name))
            if table.unlabelled and len(names) > 1:
                raise InputError(ONE_CELL.format(table.lines[0]))
        except InputError as error:
            failures.append(f"Sheet {shown(name)}: {error}")
            continue
        notices = table.notices
        if sheet is None and len(names) > 1:
            notices = (f"Read sheet {shown(name)}, one of {listed(names)}.", *notices)
        return replace(table, sheets=names, sheet=name, notices=notices)
    raise InputError(failures[0] if failures else "The workbook has no sheets.")


def _rows(workbook: "CalamineWorkbook", name: str) -> Iterator[Row]:
    with _reporting_damage():
        sheet = workbook.get_sheet_by_name(name)
        rows = sheet.iter_rows() if sheet.start else iter(())
    for number, values in enumerate(rows, 1):
        cells = [repr(value).removesuffix(".0") if isinstance(value, float) else str(value) for value in values]
        text = "".join(cells).strip(PADDING)
        if any(quote in text for quote in OPENING_QUOTES):  # a spreadsheet keeps those of a CSV file
            cells = list(map(unquoted, cells))
        if text and not (text.startswith("# ") and sum(map(bool, cells)) == 1):
            yield Row(number, cells)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # zipfile and the XML parser raise many kinds, and a panic in calamine's Rust code is no Exception.
    except BaseException as error:
        raise InputError("The workbook is damaged or has a password. Save it again as xlsx, ods or CSV.") from error


def _require_modest(data: bytes) -> None:
    """A few bytes can describe a huge sheet: by compression, by one cell in the far corner, or by repeats.

    calamine would try to hold it all, and running out of memory there ends the process.
    """
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members, meter = archive.infolist(), _Meter()
        limits.require_at_most(sum(member.file_size for member in members), limits.DATA_FILE_BYTES, "bytes unpacked")
        if not {member.filename.lower() for member in members} & {"content.xml", "xl/workbook.xml"}:
            raise InputError("This is a zip archive, but no xlsx or ods workbook. Unpack it, or save the table as CSV.")
        # The sheets refer to the shared strings, so those come first.
        for member in sorted(members, key=lambda member: "sharedstrings" not in member.filename.lower()):
            with archive.open(member) as stream:
                if member.filename.lower().endswith(".xml"):
                    meter.parser().ParseFile(stream)
                while stream.read(1 << 20):  # this fails if the archive lied about the size
                    pass


class _Meter:
    """Follows the XML of either format, and refuses a sheet as soon as it outgrows a limit."""

    def __init__(self) -> None:
        self.row = self.column = self.height = self.width = self.characters = self.earlier_cells = self.length = 0
        self.rows_alike = self.cells_alike = 1
        self.shared_lengths: list[int] = []
        self.is_shared = self.has_value = False
        self.text: list[str] = []

    def parser(self) -> expat.XMLParserType:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.EntityDeclHandler = self.text.append, _refuse_entity
        return parser

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match _local(tag):
            case "c":
                self.is_shared, place = attributes.get("t") == "s", attributes.get("r", "")
                letters = place.rstrip("0123456789")
                self.row, self.column = int(place[len(letters) :] or self.row), _column(letters) or self.column + 1
            case "v" | "is":
                self.reach()
                self.text.clear()
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "si":
                self.text.clear()
            case "sst":
                limits.require_at_most(int(attributes.get("uniqueCount", 0)), limits.CELLS, "cells")
            case "sheetData" | "table":
                self.row = self.height = self.width = 0
            case "table-cell" | "covered-table-cell":
                self.cells_alike = _count(attributes, "number-columns-repeated")
                self.column += self.cells_alike
                values = [value for name, value in attributes.items() if "value" in name or "formula" in name]
                self.has_value, self.length = bool(values), max(map(len, values), default=0)
                self.text.clear()
            case "table-row":
                self.rows_alike = _count(attributes, "number-rows-repeated")
                self.row, self.column = self.row + self.rows_alike, 0
            case "s":
                self.length += _count(attributes, "c")

    def end(self, tag: str) -> None:
        match _local(tag):
            case "si":
                self.shared_lengths.append(sum(map(len, self.text)))
            case "v" if self.is_shared and self.text:
                self.add(self.shared_lengths[int("".join(self.text))])
            case "sheetData":
                self.is_shared = False
            case "table-cell" | "covered-table-cell" if self.has_value:
                self.reach()
                self.add((sum(map(len, self.text)) + self.length) * self.cells_alike * self.rows_alike)
            case "table":  # all the sheets of an ods file are loaded together
                self.earlier_cells += self.height * self.width
                limits.require_at_most(self.earlier_cells, 2 * limits.CELLS, "cells in all sheets")

    def reach(self) -> None:
        self.height, self.width = max(self.row, self.height), max(self.column, self.width)
        require_room(self.height, self.width)

    def add(self, characters: int) -> None:
        self.characters += characters
        limits.require_at_most(self.characters, limits.DATA_FILE_BYTES, "bytes unpacked")


@lru_cache(maxsize=256)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _count(attributes: dict[str, str], wanted: str) -> int:
    return max([1, *(int(value) for name, value in attributes.items() if _local(name) == wanted)])


@lru_cache(maxsize=2048)
def _column(letters: str) -> int:
    return reduce(lambda number, letter: 26 * number + ord(letter) - ord("A") + 1, letters.upper()[:8], 0)


def _refuse_entity(*_: object) -> None:
    raise ValueError("Spreadsheets define no XML entities, and these can expand without bound.")
