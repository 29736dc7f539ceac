"""xlsx and ods."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from pac_explorer.files.tables.layout import table_of_rows
from pac_explorer.files.tables.messages import listed, shown
from pac_explorer.files.tables.table import JOINT, Row, Table
from pac_explorer.files.tables.words import PADDING
from pac_explorer.files.tables.workbook_size import require_modest_workbook
from pac_explorer.model.core.errors import InputError

if TYPE_CHECKING:
    from python_calamine import CalamineWorkbook


def read_workbook(data: bytes, sheet: str | None) -> Table:
    """The named sheet, or else the first visible one that holds a table."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with _reporting_damage():
        require_modest_workbook(data)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        worksheets = [each for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = tuple(each.name for each in worksheets)
    if sheet is not None and sheet not in names:
        raise InputError(f"There is no sheet {shown(sheet)}. The sheets are {listed(names)}.")
    visible = [each.name for each in worksheets if each.visible == SheetVisibleEnum.Visible]
    failures = []
    for name in (visible or names) if sheet is None else [sheet]:
        try:
            table = table_of_rows(_rows(workbook, name), "")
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
        cells = list(map(_text, values))
        text = "".join(cells).strip(PADDING)
        if text and not (text.startswith("# ") and sum(map(bool, cells)) == 1):
            yield Row(number, cells)


def _text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(value).replace(JOINT, " ")


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    # zipfile and the XML parser raise many kinds, and a panic in calamine's Rust code is no Exception.
    except BaseException as error:
        raise InputError("The workbook is damaged or has a password. Save it again as xlsx, ods or CSV.") from error
