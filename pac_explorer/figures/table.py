"""A table of examples. Only the cells on show are touched, so its size does not matter."""

import re
from bisect import bisect_left, bisect_right
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt

from pac_explorer.figures.glyphs import stamp
from pac_explorer.figures.ink import BODY, HAIRLINE, SMALL, Ink, MeasuredFont, font_of
from pac_explorer.figures.table_columns import columns_for
from pac_explorer.figures.theme import LOOKS, Look, Theme
from pac_explorer.model.core.notation import heading, rounded
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.views.graphics import ExampleTable

_OUTLINED = ("picked", "flipped", "newest", "mistake", "witness", "step", "spoken")
# A label is a disc. What h says is a bare sign in h's colour, so the two differ in grey too.
_PREDICTION = Look("green", radius=4.9)
_WRONG = Look("plum", 0, 0.25)  # behind a prediction that is not the label
_LARGE_HEADING = 15


class TableLayout:
    """Where the rows and columns of a table of examples lie in a rectangle, and which of them are in sight.

    Column n is the label and n + 1 is what h says. Those two and the row numbers stay put in a scroll.
    """

    def __init__(
        self,
        sample: Sample,
        rect: QRectF,
        theme: Theme,
        footers: int = 0,
        answers: bool = True,
        scrolls: bool = False,
        last_number: int = 0,
    ) -> None:
        """A table that scrolls keeps a line above its headings, to say how many columns are out of sight."""
        px = theme.px
        self.m, self.n, self.rect, self.answers = sample.m, sample.n, rect, answers
        self.number_width = font_of(theme, SMALL).width(str(max(sample.m, last_number, 10))) + px(18)
        columns = columns_for(sample, rect.width() - self.number_width, 1 + answers, theme)
        self.named, self.sign_width = columns.names > 0, columns.sign
        self.tight, self.upright = columns.tight, columns.upright > 0
        self.left = rect.left() + self.number_width + columns.names
        room = max(rect.right() - self.left - (1 + answers) * self.sign_width, px(30))
        widths = columns.values + min(max(room - columns.values.sum(), 0) / sample.n, px(60))
        self.whole = bool(widths.sum() <= room + 0.01)
        self.heading_top = rect.top() + (px(20) if scrolls and not self.whole else 0)
        turned = min(columns.upright + px(10), px(150), rect.height() / 3) if self.upright else 0
        height = rect.bottom() - self.heading_top
        spare_line = 0 if theme.stage else 1
        lines = max(1, sample.m + footers + spare_line)
        fair = min(height / (lines + 1), (height - turned) / lines)
        self.row_height = int(min(max(fair, px(20 if theme.stage else 24)), px(46)))
        tall_row = px(26 if theme.stage else 34)
        self.size = 17 if self.row_height >= tall_row and widths.min() >= px(24) else BODY
        self.top = self.heading_top + max(min(self.row_height, px(38)), turned)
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

    def edge_in_sight(self, column: int) -> bool:
        return -1 <= self.edges[column] - self.offset <= self.room + 1

    @property
    def hidden(self) -> tuple[int, int]:
        """How many columns are not wholly in sight, to the left and to the right."""
        to_the_left = bisect_left(self.edges, self.offset - 1)
        to_the_right = self.n + 1 - bisect_right(self.edges, self.offset + self.room + 1)
        return to_the_left, to_the_right

    @property
    def bottom(self) -> float:
        return self.top + len(self.rows) * self.row_height

    def band(self, row: int) -> QRectF:
        """The rectangle of a row. Rows m and up are the footers, which follow the last row on show."""
        place = row - self.first_row if row < self.m else len(self.rows) + row - self.m
        width = self.right + (1 + self.answers) * self.sign_width - self.rect.left()
        return QRectF(self.rect.left(), self.top + place * self.row_height, width, self.row_height)

    def span(self, column: int) -> tuple[float, float]:
        if column >= self.n:
            signs_before = column - self.n
            return self.right + signs_before * self.sign_width, self.right + (signs_before + 1) * self.sign_width
        return self.left + self.edges[column] - self.offset, self.left + self.edges[column + 1] - self.offset

    def middle(self, column: int) -> float:
        return float(sum(self.span(column)) / 2)

    def cell(self, row: int, column: int) -> QRectF:
        left, right = self.span(column)
        return QRectF(left, self.band(row).top(), right - left, self.row_height)

    def at(self, point: QPointF) -> tuple[int, int]:
        """The row and column at a point; −1 is the heading, or the row number."""
        return self._row_at(point.y()), self._column_at(point.x())

    def _row_at(self, y: float) -> int:
        place = int((y - self.top) // self.row_height)
        if place < 0:
            return -1
        if place < len(self.rows):
            return self.first_row + place
        return self.m + place - len(self.rows)

    def _column_at(self, x: float) -> int:
        if x >= self.right:
            return self.n + int((x - self.right) // self.sign_width)
        if x < self.left:
            return -1
        return bisect_right(self.edges, x - self.left + self.offset) - 1

    @property
    def scrolling(self) -> QRectF:
        return QRectF(self.left, self.rect.top(), self.room, self.rect.height())


def paint_table(ink: Ink, layout: TableLayout, table: ExampleTable) -> None:
    rows = layout.rows
    marked = {role: each[(each >= rows.start) & (each < rows.stop)].tolist() for role, each in table.rows.items()}
    if table.weights is not None:
        _weights(ink, layout, table.weights)
    ink.painter.save()
    ink.painter.setClipRect(layout.scrolling, Qt.ClipOperation.IntersectClip)
    _scrolling_columns(ink, layout, table, marked.get("step", []))
    ink.painter.restore()
    _fixed_columns(ink, layout, table)
    _row_marks(ink, layout, marked)
    if table.probe:
        paint_extra_row(ink, layout, table.sample.m, "?", table.probe[0], table.probe[1])


def _scrolling_columns(ink: Ink, layout: TableLayout, table: ExampleTable, stepped_rows: list[int]) -> None:
    """The variables: their headings, their values, and the marks on them."""
    sample, rows, top = table.sample, layout.rows, layout.heading_top
    for column in (table.lit | table.negated).intersection(layout.columns):
        left, right = layout.span(column)
        look = LOOKS["lit" if column in table.lit else "lit-negated"]
        ink.box(QRectF(left + 1, top + 1, right - left - 2, layout.bottom - top + 1), look, 6)
    for column in table.picked.intersection(layout.columns):
        left, right = layout.span(column)
        ink.box(QRectF(left + 2, top + 2, right - left - 4, layout.bottom - top - 2), Look("gold", 2), 6)
    key = layout.offset, layout.edges, layout.tight, layout.upright, layout.size, sample.names, table.lit, table.struck
    heading_area = QRectF(layout.left, top, layout.room, layout.top - top)
    ink.cached(key, heading_area, lambda ink: _headings(ink, layout, table))
    for row in stepped_rows:
        for column in table.cells.intersection(layout.columns):
            ink.box(layout.cell(row, column).adjusted(3, 4, -3, -4), Look("gold", 0, 0.35), 5)
    paint_values(ink, layout, sample.X[rows.start : rows.stop], rows.start)
    if table.dims_columns:
        for column in set(layout.columns) - table.lit - table.negated:
            left, right = layout.span(column)
            ink.box(QRectF(left, layout.top, right - left, layout.bottom - layout.top), Look("paper", 0, 0.6))


def _fixed_columns(ink: Ink, layout: TableLayout, table: ExampleTable) -> None:
    """The rows' numbers and names, their labels, and what h says."""
    sample, rows = table.sample, layout.rows
    px, small = ink.theme.px, font_of(ink.theme, SMALL)
    _heading(ink, layout, sample.n, "label", "muted", SMALL)
    if layout.answers:
        _heading(ink, layout, sample.n + 1, table.says_title, "green", SMALL)
        edge = round(layout.span(sample.n)[1]) - 0.5
        ink.line(edge, layout.top, edge, layout.bottom, HAIRLINE)
    ink.line(layout.rect.left(), layout.top - 0.5, layout.band(0).right(), layout.top - 0.5, HAIRLINE)
    start = layout.rect.left() + layout.number_width
    for row in rows:
        y = layout.top + (row - rows.start + 0.5) * layout.row_height
        number = str(1 + (row if table.numbers is None else table.numbers[row]))
        ink.text(start - px(8) - len(number) * small.width("0"), y, number, small, "muted")
        if layout.named and sample.row_names:
            ink.text(start, y, small.elided(sample.row_names[row], layout.left - start - px(4)), small, "muted")
    _labels(ink, layout, rows.start, sample.y[rows.start : rows.stop])
    if table.says and len(rows):
        said = table.says(np.array(rows))
        for place in np.flatnonzero(said != sample.y[rows.start : rows.stop]).tolist():
            ink.box(layout.cell(rows.start + place, sample.n + 1).adjusted(5, 6, -5, -6), _WRONG, 5)
        _predictions(ink, layout, rows.start, said)


def _row_marks(ink: Ink, layout: TableLayout, marked: dict[str, list[int]]) -> None:
    for row in marked.get("settled", ()):
        ink.box(layout.band(row), Look("paper", 0, 0.55))
        ink.box(layout.band(row).adjusted(1, 1, -1, -1), replace(LOOKS["settled"], fill=0.15), 5)
    usual_inset = 2.5 if layout.row_height > ink.theme.px(34) else 1.5
    for role in _OUTLINED:
        inset = usual_inset + 2.5 if role == "flipped" else usual_inset  # it can share a row with another outline
        for row in marked.get(role, ()):
            look = replace(LOOKS[role], width=min(LOOKS[role].width, 1.6))
            ink.box(layout.band(row).adjusted(1.5, inset, -1.5, -inset), look, 6)


def _weights(ink: Ink, layout: TableLayout, weights: Array) -> None:
    """A bar behind each row, on a scale that changes only once one would run over."""
    longest = max(weights.max(), min(0.5, 4 / len(weights)))
    for row in layout.rows:
        bar = layout.band(row).adjusted(0, 3, 0, -3)
        bar.setWidth(bar.width() * weights[row] / longest)
        ink.box(bar, LOOKS["weight"], 3)


def _heading_size(ink: Ink, layout: TableLayout, table: ExampleTable) -> float:
    """Larger where all have the room, since an index is small."""
    if layout.tight:
        return SMALL
    if layout.size == BODY or not layout.whole:
        return BODY
    face = font_of(ink.theme, _LARGE_HEADING, True)
    wanted = np.array([face.width(heading(name)[:60]) for name in table.sample.names])
    return _LARGE_HEADING if (wanted + ink.theme.px(12) <= np.diff(layout.edges)).all() else BODY


def _headings(ink: Ink, layout: TableLayout, table: ExampleTable) -> None:
    size = _heading_size(ink, layout, table)
    for column in layout.columns:
        if column in table.lit:
            colour = "green"
        elif column in table.struck:
            colour = "muted"
        else:
            colour = "ink"
        _heading(ink, layout, column, heading(table.sample.names[column]), colour, size, column in table.struck)


def _heading(
    ink: Ink, layout: TableLayout, column: int, name: str, colour: str, size: float, struck: bool = False
) -> None:
    px, face = ink.theme.px, font_of(ink.theme, size, True)
    left, right = layout.span(column)
    name = face.elided(name, layout.top - layout.heading_top - px(8) if layout.upright else right - left - 2)
    half = face.width(name) / 2
    ink.painter.save()
    if layout.upright:
        ink.painter.translate((left + right) / 2, layout.top - px(5) - half)
        ink.painter.rotate(-90)
    else:
        ink.painter.translate((left + right) / 2, (layout.heading_top + layout.top) / 2)
    if struck:  # pale, slanted and behind the name, so that it hides no index and is never taken for a ¬
        ink.line(-half - px(3), px(7), half + px(3), -px(7), Look("faint", 1.1))
    ink.text(0, 0, name, face, colour, 0.5)
    ink.painter.restore()


def paint_values(ink: Ink, layout: TableLayout, X: Array, first_row: int) -> None:
    columns = range(layout.columns.start, min(layout.columns.stop, X.shape[1]))
    middles = [layout.middle(column) for column in columns]
    top = layout.band(first_row).center().y()
    shown = X[:, columns.start : columns.stop]
    if X.dtype == bool:
        for bit, colour in enumerate(("muted", "ink")):
            look = Look(colour, glyph=str(bit), radius=layout.size / 2)
            rows, places = np.nonzero(shown == bit)
            stamp(ink, np.column_stack([np.array(middles)[places], top + rows * layout.row_height]), look)
        return
    face = font_of(ink.theme, SMALL if layout.tight else BODY)
    widths = np.diff(layout.edges)[columns].tolist()
    for row, values in enumerate(shown.tolist()):
        for x, width, value in zip(middles, widths, values, strict=True):
            ink.text(x, top + row * layout.row_height, _number(value, face, width - 4), face, "ink", 0.5)


def _number(value: float, face: MeasuredFont, width: float) -> str:
    """With fewer digits where four would run into the next cell."""
    for digits in (4, 3, 2):
        text = rounded(value, digits).replace("-", "−")
        if face.width(text) <= width:
            return text
    return min(text, re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.1e}").replace("-", "−"), key=len)


def _places(layout: TableLayout, column: int, first_row: int, count: int) -> Array:
    heights = layout.band(first_row).center().y() + np.arange(count) * layout.row_height
    return np.column_stack([np.full(count, layout.middle(column)), heights])


def _labels(ink: Ink, layout: TableLayout, first_row: int, labels: Array) -> None:
    places = _places(layout, layout.n, first_row, len(labels))
    for role, rows in (("plus", labels), ("minus", ~labels)):
        stamp(ink, places[rows], replace(LOOKS[role], radius=10 if layout.size > BODY else 8))


def _predictions(ink: Ink, layout: TableLayout, first_row: int, signs: Array) -> None:
    places = _places(layout, layout.n + 1, first_row, len(signs))
    for sign, rows in (("plus", signs), ("minus", ~signs)):
        stamp(ink, places[rows], replace(_PREDICTION, glyph=sign))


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
        _predictions(ink, layout, row, np.array([answer]))
