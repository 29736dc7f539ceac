"""Matrices, cases and aligned lines, with the alignment and the padding of each cell written out."""

from xml.etree.ElementTree import Element

from pac_explorer.views.mathml.elements import element, set_style, style_of

_HALF_COLUMN_GAP = "0.5em"
_TAG_GAP = "2em"
_SIDES = {"left": "start", "right": "end", "center": "center"}


def tidy_table(table: Element) -> None:
    style = style_of(table)
    is_multline = style.pop("width", None) is not None
    for row in table:
        row[:] = [cell for cell in row if "width" not in style_of(cell)]  # margins of a page's width
    last = table[-1] if len(table) > 1 else None
    if last is not None and len(last) == 1 and len(last[0]) == 0:  # left by a final \\ or \hline
        table.remove(last)
        if "border-top" in style_of(last[0]):
            style["border-bottom"] = style_of(last[0])["border-top"]
    set_style(table, style)
    columns = max(map(len, table))
    for row in table:
        _fill(row, columns)
        for index, cell in enumerate(row):
            _tidy_cell(cell, table, is_first=index == 0, is_last=index == columns - 1)
    if table.get("displaystyle") == "true" and "border" not in "".join(node.get("style", "") for node in table.iter()):
        _trim(table)
    if is_multline and len(table) > 1:
        set_style(table[0][0], style_of(table[0][0]) | {"padding-right": _TAG_GAP})
        set_style(table[-1][0], style_of(table[-1][0]) | {"padding-left": _TAG_GAP})


def add_tag_column(table: Element, tags: dict[Element, Element]) -> None:
    """`tags` has a tag for some of the rows."""
    for row in table:
        cell = element("mtd")
        if row in tags:
            cell.append(tags[row])
        set_style(cell, {"text-align": "right", "padding-left": _TAG_GAP})
        _tidy_cell(cell, table, is_first=False, is_last=True)
        row.append(cell)
    _trim(table)


def _trim(table: Element) -> None:
    """The extra space of displayed lines is only between them."""
    for row, side in ((table[0], "top"), (table[-1], "bottom")):
        for cell in row:
            set_style(cell, style_of(cell) | {f"padding-{side}": "0"})


def _fill(row: Element, columns: int) -> None:
    """A rule above a short row still runs across the whole table."""
    rule = style_of(row[0]).get("border-top")
    while len(row) < columns:
        row.append(element("mtd", style=f"border-top:{rule}" if rule else ""))


def _tidy_cell(cell: Element, table: Element, is_first: bool, is_last: bool) -> None:
    given = style_of(cell)
    is_small = table.get("scriptlevel", "0") != "0"
    half_gap = "0.2em" if is_small else _HALF_COLUMN_GAP
    half_leading = "0.25em" if table.get("displaystyle") == "true" else "0.15em"
    style = {
        "padding-left": "0" if is_first and "border-left" not in style_of(table) else half_gap,
        "padding-right": "0" if is_last and "border-right" not in given else half_gap,
    }
    style |= given
    style["padding-top"] = style["padding-bottom"] = "0.08em" if is_small else half_leading
    side = style.pop("text-align", "center")
    # Chromium ignores text-align: right in a cell. Every browser knows the prefixed value, which it obeyed before
    # it had justify-items.
    style["text-align"] = f"-webkit-{side}"
    style["justify-items"] = _SIDES[side]
    set_style(cell, style)
