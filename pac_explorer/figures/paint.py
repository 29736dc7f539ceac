"""One painter for every figure, on the screen and on a page."""

from PySide6.QtCore import QRectF

from pac_explorer.figures.grids import paint_text_table, paint_tiles, text_table_height, tiles_height
from pac_explorer.figures.ink import SMALL, Ink, font_of
from pac_explorer.figures.legend import legend_height, legend_lines
from pac_explorer.figures.plane import paint_plane
from pac_explorer.figures.plot import Spots, paint_plot
from pac_explorer.figures.table import TableLayout, paint_table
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
    return text_table_height(theme, figure) if isinstance(figure, TextTable) else 0


def _still_table(ink: Ink, rect: QRectF, table: ExampleTable) -> None:
    """A page cannot scroll, so it shows the rows in question, and says what it leaves out."""
    sample, px = table.sample, ink.theme.px
    below = legend_height(ink.theme, rect.width(), table.legend) + px(24)
    layout = TableLayout(sample, rect.adjusted(0, 0, 0, -below), ink.theme, bool(table.probe), table.says is not None)
    layout.end_at_a_whole_column()
    if (row := table.focus) is not None:
        layout.first_row = max(0, row + 1 - layout.page)
    paint_table(ink, layout, table)
    top = layout.bottom + (layout.row_height if table.probe else 0) + px(6)
    rows, columns = layout.rows, layout.columns
    cuts = [f"rows {rows.start + 1:,} to {rows.stop:,} of {sample.m:,}"] if len(rows) < sample.m else []
    cuts += [f"the first {len(columns):,} of {sample.n:,} variables"] if len(columns) < sample.n else []
    if cuts:
        ink.text(rect.left(), top + px(9), f"Showing {' and '.join(cuts)}.", font_of(ink.theme, SMALL), "muted")
    legend_lines(ink, rect.left(), top + (px(18) if cuts else 0), rect.width(), table.legend)
