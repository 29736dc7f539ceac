"""Short ways to read a table, and workbooks made on the spot."""

import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl

from pac_explorer.files.tables import Choices, parse_table, to_dataset


def read(data, name="", **choices):
    return to_dataset(parse_table(data, name), Choices(**choices))


def contents(dataset):
    """Names, values and signs, in a form that is easy to compare."""
    sample = dataset.sample
    return sample.names, sample.X.tolist(), "".join("+" if sign else "-" for sign in sample.y)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def xlsx(**sheets):
    """Each sheet is a list of rows, or a dict from places such as B2 to values."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, content in sheets.items():
        sheet = workbook.create_sheet(name)
        if isinstance(content, dict):
            for place, value in content.items():
                sheet[place] = value
        else:
            for row in content:
                sheet.append(row)
    buffer = io.BytesIO()
    workbook.save(buffer)
    return buffer.getvalue()


def ods_row(values, repeats=1):
    cells = "".join(
        f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        if isinstance(value, str)
        else f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        for value in values
    )
    # LibreOffice fills every row to the edge of the sheet with one repeated empty cell.
    filler = '<table:table-cell table:number-columns-repeated="16000"/>'
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}{filler}</table:table-row>'


def ods(*rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    sheet = f'<table:table table:name="Data">{"".join(rows)}</table:table>'
    body = f"<office:body><office:spreadsheet>{sheet}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": '<manifest:manifest xmlns:manifest="urn:manifest"/>',
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
        }
    )
