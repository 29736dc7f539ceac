"""A table of examples. Only the cells on show are touched, so its size does not matter."""

from bisect import bisect_left, bisect_right
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from pac_explorer.figures.glyphs import stamp
from pac_explorer.figures.ink import BODY, HAIRLINE, SMALL, Ink, font_of
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.model.core.notation import heading, rounded
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.graphics import ExampleTable

_OUTLINED = ("flipped", "newest", "mistake", "witness", "step")


class TableLayout:
    """Column n is the label and n + 1 is what h says. Those two and the row numbers stay put in a scroll."""

    def __init__(self, sample: Sample, rect: QRectF, theme: Theme, footers: int = 0, answers: bool = True) -> None:
        px, small = theme.px, font_of(theme, SMALL)
        self.m, self.n, self.rect, self.answers = sample.m, sample.n, rect, answers
        self.row_height = int(min(max(rect.height() / (sample.m + footers + 2), px(24)), px(46)))
        self.size = 17 if self.row_height >= px(34) else BODY
        self.top = rect.top() + min(self.row_height, px(38))
        self.number_width = small.width(str(max(sample.m, 10))) + px(18)
        names = (sample.row_names or ())[:200]
        self.named = any(name != str(row) for row, name in enumerate(names, 1))  # an index would repeat the numbers
        names_width = min(px(110), max(map(small.width, names))) + px(6) if self.named else 0
        self.left = rect.left() + self.number_width + names_width
        self.sign_width = px(56)
        room = max(rect.right() - self.left - (1 + answers) * self.sign_width, px(30))
        face = font_of(theme, BODY, True)
        least = px(26 if sample.bits else 70)
        widths = np.clip([face.width(heading(name)[:60]) + px(12) for name in sample.names], least, px(170))
        if widths.sum() < room:
            widths += min((room - widths.sum()) / sample.n, px(60))
        self.edges: tuple[float, ...] = (0.0, *np.cumsum(widths).tolist())
        self.room = min(room, self.edges[-1])
        self.right = self.left + self.room
        self.page = max(1, int((rect.bottom() - self.top) // self.row_height) - footers)
        self.first_row, self.offset = 0, 0.0

    def end_at_a_whole_column(self) -> None:
        self.room = self.edges[max(1, bisect_right(self.edges, self.room + 0.01) - 1)]
        self.right = self.left + self.room

    @property
    def rows(self) -> range:
        return range(self.first_row, min(self.m, self.first_row + self.page))

    @property
    def columns(self) -> range:
        first = bisect_right(self.edges, self.offset) - 1
        return range(max(first, 0), min(self.n, bisect_left(self.edges, self.offset + self.room)))

    @property
    def bottom(self) -> float:
        return self.top + len(self.rows) * self.row_height

    def band(self, row: int) -> QRectF:
        """Rows m and up are the footers, which follow the last row on show."""
        place = row - self.first_row if row < self.m else len(self.rows) + row - self.m
        width = self.right + (1 + self.answers) * self.sign_width - self.rect.left()
        return QRectF(self.rect.left(), self.top + place * self.row_height, width, self.row_height)

    def span(self, column: int) -> tuple[float, float]:
        if column >= self.n:
            return self.right + (column - self.n) * self.sign_width, self.right + (
                column - self.n + 1
            ) * self.sign_width
        return self.left + self.edges[column] - self.offset, self.left + self.edges[column + 1] - self.offset

    def middle(self, column: int) -> float:
        return float(sum(self.span(column)) / 2)

    def cell(self, row: int, column: int) -> QRectF:
        left, right = self.span(column)
        return QRectF(left, self.band(row).top(), right - left, self.row_height)

    def at(self, point: QPointF) -> tuple[int, int]:
        """The row and column; −1 is the heading, or the row number."""
        place = int((point.y() - self.top) // self.row_height)
        row = -1 if place < 0 else self.first_row + place if place < len(self.rows) else self.m + place - len(self.rows)
        if point.x() >= self.right:
            return row, self.n + int((point.x() - self.right) // self.sign_width)
        inside = point.x() - self.left
        return row, -1 if inside < 0 else bisect_right(self.edges, inside + self.offset) - 1

    @property
    def scrolling(self) -> QRectF:
        return QRectF(self.left, self.rect.top(), self.room, self.rect.height())


def paint_table(ink: Ink, layout: TableLayout, table: ExampleTable) -> None:
    sample, rows, px = table.sample, layout.rows, ink.theme.px
    marked = {role: each[(each >= rows.start) & (each < rows.stop)].tolist() for role, each in table.rows.items()}
    ink.painter.save()
    ink.painter.setClipRect(layout.scrolling, Qt.ClipOperation.IntersectClip)
    columns = layout.offset, layout.edges, sample.names, table.lit, table.struck
    heading_area = QRectF(layout.left, layout.rect.top(), layout.room, layout.top - layout.rect.top())
    for column in (table.lit | table.negated).intersection(layout.columns):
        (left, right), top = layout.span(column), layout.rect.top()
        look = LOOKS["lit" if column in table.lit else "lit-negated"]
        ink.box(QRectF(left + 1, top + 1, right - left - 2, layout.bottom - top + 1), look, 6)
    ink.cached(columns, heading_area, lambda ink: _headings(ink, layout, table))
    for row in marked.get("step", ()):
        for column in table.cells.intersection(layout.columns):
            ink.box(layout.cell(row, column).adjusted(3, 4, -3, -4), Look("gold", 0, 0.35), 5)
    paint_values(ink, layout, sample.X[rows.start : rows.stop], rows.start)
    ink.painter.restore()

    small, header = font_of(ink.theme, SMALL), (layout.rect.top() + layout.top) / 2
    for column, title in enumerate(["label", "h says"][: 1 + layout.answers], sample.n):
        ink.text(layout.middle(column), header, title, font_of(ink.theme, SMALL, True), "muted", 0.5)
    ink.line(layout.rect.left(), layout.top - 0.5, layout.band(0).right(), layout.top - 0.5, HAIRLINE)
    start = layout.rect.left() + layout.number_width
    for row in rows:
        y, number = layout.top + (row - rows.start + 0.5) * layout.row_height, str(row + 1)
        ink.text(start - px(8) - len(number) * small.width("0"), y, number, small, "muted")
        if layout.named and sample.row_names:
            ink.text(start, y, small.elided(sample.row_names[row], layout.left - start - px(4)), small, "muted")
    paint_signs(ink, layout, sample.n, rows.start, sample.y[rows.start : rows.stop])
    if table.says and len(rows):
        paint_signs(ink, layout, sample.n + 1, rows.start, table.says(np.array(rows)))
    for row in marked.get("settled", ()):
        ink.box(layout.band(row), Look("paper", 0, 0.55))
        ink.box(layout.band(row).adjusted(1, 1, -1, -1), replace(LOOKS["settled"], fill=0.15), 5)
    for role in _OUTLINED:
        for row in marked.get(role, ()):
            inset = 1.5 + (2.5 if role == "flipped" else 0) + (1 if layout.row_height > px(34) else 0)
            look = replace(LOOKS[role], width=min(LOOKS[role].width, 1.6))
            ink.box(layout.band(row).adjusted(1.5, inset, -1.5, -inset), look, 6)
    if table.probe:
        paint_extra_row(ink, layout, sample.m, "?", table.probe[0], table.probe[1])


def _headings(ink: Ink, layout: TableLayout, table: ExampleTable) -> None:
    face, y = font_of(ink.theme, BODY, True), (layout.rect.top() + layout.top) / 2
    for column in layout.columns:
        left, right = layout.span(column)
        name = face.elided(heading(table.sample.names[column]), right - left - 4)
        colour = "green" if column in table.lit else "muted" if column in table.struck else "ink"
        ink.text((left + right) / 2, y, name, face, colour, 0.5)
        if column in table.struck:
            reach = face.width(name) / 2 + 3
            slant = ink.theme.px(6)  # a level stroke would hide a ¬
            ink.line((left + right) / 2 - reach, y + slant, (left + right) / 2 + reach, y - slant, Look("faint", 1))


def paint_values(ink: Ink, layout: TableLayout, X: Array, first_row: int) -> None:
    columns = range(layout.columns.start, min(layout.columns.stop, X.shape[1]))
    middles, top = [layout.middle(column) for column in columns], layout.band(first_row).center().y()
    shown = X[:, columns.start : columns.stop]
    if X.dtype == bool:
        digits = [Look(colour, glyph=digit, radius=layout.size / 2) for digit, colour in (("0", "faint"), ("1", "ink"))]
        for bit, look in enumerate(digits):
            rows, places = np.nonzero(shown == bit)
            stamp(ink, np.column_stack([np.array(middles)[places], top + rows * layout.row_height]), look)
        return
    face = font_of(ink.theme)
    for row, values in enumerate(shown.tolist()):
        for x, value in zip(middles, values, strict=True):
            ink.text(x, top + row * layout.row_height, rounded(value, 4).replace("-", "−"), face, "ink", 0.5)


def paint_signs(ink: Ink, layout: TableLayout, column: int, first_row: int, labels: Array) -> None:
    heights = layout.band(first_row).center().y() + np.arange(len(labels)) * layout.row_height
    places = np.column_stack([np.full(len(labels), layout.middle(column)), heights])
    for role, rows in (("plus", labels), ("minus", ~labels)):
        stamp(ink, places[rows], replace(LOOKS[role], radius=10 if layout.size > BODY else 8))


def paint_extra_row(ink: Ink, layout: TableLayout, row: int, sign: str, values: Array, answer: bool | None) -> None:
    """A row that is no example: one asked about, or one being typed."""
    y, x = layout.band(row).center().y(), layout.rect.left() + layout.number_width - ink.theme.px(8)
    ink.text(x, y, sign, font_of(ink.theme, BODY, True), "muted", 1)
    if len(values):
        ink.painter.save()
        ink.painter.setClipRect(layout.scrolling, Qt.ClipOperation.IntersectClip)
        paint_values(ink, layout, values[None], row)
        ink.painter.restore()
    if answer is not None:
        paint_signs(ink, layout, layout.n + 1, row, np.array([answer]))
