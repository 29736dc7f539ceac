"""Rows or columns on their way to another place."""

from bisect import bisect_left
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.table import TableLayout
from pac_explorer.figures.theme import Look

_START = 6  # pixels; a click that slips less is still a click


@dataclass
class Drag:
    """A block of rows or columns that the mouse is dragging to another place in the table."""

    block: range
    of_rows: bool
    start: QPointF
    pointer: QPointF
    moving: bool = False

    def follow(self, pointer: QPointF) -> None:
        self.pointer = pointer
        self.moving = self.moving or (pointer - self.start).manhattanLength() > _START

    def gap(self, cells: TableLayout) -> int:
        """The row or column before which the block would land. It is always in sight."""
        if self.of_rows:
            place = round((self.pointer.y() - cells.top) / cells.row_height)
            return cells.first_row + max(0, min(place, len(cells.rows)))
        seen = [j for j in range(cells.columns.start, cells.columns.stop + 1) if cells.edge_in_sight(j)]
        middles = [cells.middle(j) for j in seen[:-1]]
        return seen[bisect_left(middles, self.pointer.x())] if seen else cells.columns.start

    def destination(self, cells: TableLayout) -> int:
        """Where the first of the block would then be."""
        gap = self.gap(cells)
        return gap if gap < self.block.start else max(self.block.start, gap - len(self.block))

    def overshoot(self, cells: TableLayout) -> float:
        """How far the pointer is past the cells on show, in pixels; below 0 before them."""
        if self.of_rows:
            at, low, high = self.pointer.y(), cells.top, cells.bottom
        else:
            at, low, high = self.pointer.x(), cells.left, cells.right
        return at - min(max(at, low), high)

    def paint(self, ink: Ink, cells: TableLayout) -> None:
        if not self.moving or self.destination(cells) == self.block.start:
            return
        gap = self.gap(cells)
        half = ink.theme.px(1.5)
        if self.of_rows:
            y = cells.top + (gap - cells.first_row) * cells.row_height
            line = QRectF(cells.rect.left(), y - half, cells.band(0).width(), 2 * half)
        else:
            x = cells.left + cells.edges[gap] - cells.offset
            line = QRectF(x - half, cells.heading_top, 2 * half, cells.bottom - cells.heading_top)
        ink.box(line, Look("blue", 0, 1), half)
