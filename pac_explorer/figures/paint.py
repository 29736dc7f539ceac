"""One painter for every figure, on the screen and on a page."""

import math

from PySide6.QtCore import QRectF, QSizeF

from pac_explorer.figures.grids import paint_tiles, tile_grid, tiles_height
from pac_explorer.figures.ink import SMALL, Ink, font_of
from pac_explorer.figures.legend import legend_height, legend_lines
from pac_explorer.figures.plane import needed_width, paint_plane
from pac_explorer.figures.plot import Spots, paint_plot
from pac_explorer.figures.table import TableLayout, paint_table
from pac_explorer.figures.text_table import paint_text_table, text_table_height
from pac_explorer.figures.theme import Theme
from pac_explorer.views.graphics import ExampleTable, Figure, Plane, Plot, TextTable, Tiles


def paint_figure(ink: Ink, rect: QRectF, figure: Figure) -> Spots:
    match figure:
        case Plot():
            return paint_plot(ink, rect, figure)[0]
        case Tiles():
            return paint_tiles(ink, rect, figure)
        case TextTable():
            return paint_text_table(ink, rect, figure)
        case Plane():
            paint_plane(ink, rect, figure)
        case ExampleTable():
            _still_table(ink, rect, figure)
    return []


def least_height(figure: Figure | None, width: float, theme: Theme) -> float:
    if isinstance(figure, Tiles):
        return tiles_height(theme, width, figure)
    return text_table_height(theme, width, figure) if isinstance(figure, TextTable) else 0


def needed_size(figure: Figure, rect: QRectF, theme: Theme) -> QSizeF:
    """What the figure fills of this room."""
    match figure:
        case Plane():
            return QSizeF(needed_width(rect, figure, theme), rect.height())
        case ExampleTable():
            layout = still_layout(figure, rect, theme)
            last = layout.band(layout.m + bool(figure.probe))
            all_in_sight = layout.whole and layout.page >= layout.m
            below = legend_height(theme, last.width(), figure.legend) + theme.px(4 if all_in_sight else 22)
            return QSizeF(last.width(), last.top() + below - rect.top())
        case Tiles():
            columns, side = tile_grid(theme, rect.width(), rect.height(), len(figure.tiles))
            return QSizeF(columns * side, math.ceil(len(figure.tiles) / columns) * side)
        case TextTable():
            return QSizeF(rect.width(), text_table_height(theme, rect.width(), figure))
    return rect.size()


def still_layout(table: ExampleTable, rect: QRectF, theme: Theme, entry_rows: int = 0) -> TableLayout:
    """For a table that does not scroll. Below it there is room for its legend, and to say what it leaves out."""
    footers = bool(table.probe) + entry_rows
    last = 0 if table.numbers is None else int(table.numbers[-1]) + 1
    for note in (0, theme.px(22)):
        room = rect.adjusted(0, 0, 0, -legend_height(theme, rect.width(), table.legend) - note)
        layout = TableLayout(
            table.sample, room, theme, footers, table.says is not None or table.awaits_answers, last_number=last
        )
        if layout.whole and layout.page >= layout.m and table.numbers is None:
            break
    layout.end_at_a_whole_column()
    if table.focus is not None:
        layout.first_row = max(0, table.focus + 1 - layout.page)
    return layout


def paint_cuts(ink: Ink, layout: TableLayout, table: ExampleTable, top: float) -> float:
    """Says what is left out, and returns the height that this took."""
    rows, columns = layout.rows, layout.columns
    cuts = []
    if table.numbers is not None:
        cuts.append(f"{len(rows):,} rows of the witness")
    elif len(rows) < layout.m:
        cuts.append(f"rows {rows.start + 1:,}–{rows.stop:,} of {layout.m:,}")
    if len(columns) < layout.n:
        cuts.append(f"{len(columns):,} of {layout.n:,} columns")
    ink.text(layout.rect.left(), top + ink.theme.px(12), ", ".join(cuts), font_of(ink.theme, SMALL), "muted")
    return ink.theme.px(22 if cuts else 4)


def _still_table(ink: Ink, rect: QRectF, table: ExampleTable) -> None:
    layout = still_layout(table, rect, ink.theme)
    paint_table(ink, layout, table)
    top = layout.bottom + (layout.row_height if table.probe else 0)
    legend_lines(ink, rect.left(), top + paint_cuts(ink, layout, table, top), layout.band(0).width(), table.legend)
