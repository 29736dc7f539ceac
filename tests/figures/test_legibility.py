"""Tables and long formulas, as they reach the paint device."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures import prose
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.paint import least_height, paint_figure, still_layout
from pac_explorer.figures.theme import Theme
from pac_explorer.markup.breaks import without_marks
from pac_explorer.scene.scene import Scene
from pac_explorer.views.graphics import ExampleTable
from pac_explorer.views.text import Paragraph
from tests.model.brute_force import FIVE_ROWS, bits, points
from tests.views.test_charts import content

pytestmark = pytest.mark.usefixtures("qapp")
ROOM = QRectF(0, 0, 640, 320)
FIVE = bits(*FIVE_ROWS)


class NotingInk(Ink):
    def __init__(self, painter, theme):
        super().__init__(painter, theme)
        self.texts = []

    def text(self, x, y, text, face, colour="ink", anchor=0.0):
        self.texts.append((text, QRectF(x - anchor * face.width(text), y - face.rise, face.width(text), 2 * face.rise)))
        super().text(x, y, text, face, colour, anchor)


def painted(figure, theme, room=ROOM):
    """The luminance of each pixel, as WCAG defines it; and the texts with their boxes."""
    image = QImage(room.size().toSize(), QImage.Format.Format_RGBA8888)
    image.fill(theme.colour("paper"))
    with QPainter(image) as painter:
        ink = NotingInk(painter, theme)
        paint_figure(ink, room, figure)
    rgb = np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3] / 255
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ [0.2126, 0.7152, 0.0722], ink.texts


def within(pixels, box):
    return pixels[round(box.top()) : round(box.bottom()), round(box.left()) : round(box.right())]


@pytest.mark.parametrize("name", ["light", "dark"])
def test_a_struck_heading_has_contrast_and_only_a_pale_stroke_behind_it(name):
    theme, table = Theme(name), ExampleTable(FIVE, struck=frozenset({0}))
    layout = still_layout(table, ROOM, theme)
    struck, plain = painted(table, theme)[0], painted(replace(table, struck=frozenset()), theme)[0]
    column = layout.cell(0, 0)
    letters = QRectF(column.left(), 0, column.width(), layout.top - 7)
    heading = within(struck, letters)
    assert (heading.max() + 0.05) / (heading.min() + 0.05) >= 4.5
    # The stroke can be seen beside the letters, and is paler than they are.
    ink, plain_ink = (abs(within(each, letters) - heading[0, 0]) for each in (struck, plain))
    stroke = ink[plain_ink < 0.01]
    assert (stroke > 0.05).sum() > 10 and stroke.max() < 0.8 * ink.max()


@pytest.mark.parametrize("name", ["light", "dark"])
@pytest.mark.parametrize("row", [0, 4])
def test_a_label_and_the_same_prediction_differ_in_grey(name, row):
    theme, table = Theme(name), ExampleTable(FIVE, says=lambda rows: FIVE.y[rows])
    layout, (pixels, _) = still_layout(table, ROOM, theme), painted(table, theme)
    label, prediction = (
        (abs(within(pixels, layout.cell(row, column).adjusted(4, 8, -4, -8)) - pixels[0, 0]) > 0.1).sum()
        for column in (5, 6)
    )
    assert label > 2 * prediction > 0


@pytest.mark.parametrize("sample", [FIVE, points((0.2, 0.2, "+"), (0.6, 0.6, "+"), (0.7, 0.1, "-"))])
@pytest.mark.parametrize("asks", [False, True])
def test_compare_shows_every_class_in_a_side_pane(sample, asks):
    scene = Scene.of(sample).showing(probe=(1.0,) * sample.n if asks else None)
    table, room = content(scene, "compare").figure, QRectF(0, 0, 360, 520)
    assert len(table.rows) == len(scene.classes) and least_height(table, room.width(), Theme()) <= room.height()
    _, texts = painted(table, Theme(), room)
    texts = [(text, box) for text, box in texts if text]
    assert all(room.contains(box) for _, box in texts)
    assert not any(box.intersects(other) for place, (_, box) in enumerate(texts) for _, other in texts[:place])
    shown = {text for text, _ in texts}
    for (name, verdict, h, *_), _ in table.rows:
        assert {name.text, verdict.text} <= shown
        assert h.text in shown or any(len(text) > 15 and h.text.startswith(text.rstrip("… ")) for text in shown)


def lines_of(paragraph, width):
    ((document, _),) = prose._laid(paragraph, width, Theme()).documents
    text, layout = document.begin().text(), document.begin().layout()
    lines = [layout.lineAt(index) for index in range(layout.lineCount())]
    assert max(line.naturalTextWidth() for line in lines) <= width
    return [without_marks(text[line.textStart() :][: line.textLength()]).strip() for line in lines]


@pytest.mark.parametrize("kind", ["formula", "good"])
@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("h = if z₁ ∧ ¬z₂ ∧ z₃ then + else if ¬z₄ ∧ z₅ ∧ z₆ then − else if z₂ ∧ z₇ then + else −", "else "),
        ("h = (z₁ ∧ ¬z₂ ∧ z₃ ∧ ¬z₄ ∧ z₅) ∨ (¬z₁ ∧ z₂ ∧ z₃ ∧ z₄ ∧ ¬z₅) ∨ (z₁ ∧ z₂ ∧ ¬z₃ ∧ z₄ ∧ z₅)", "∨ ("),
        ("h = (z₁ ∨ ¬z₂ ∨ z₃ ∨ ¬z₄ ∨ z₅) ∧ (¬z₁ ∨ z₂ ∨ z₃ ∨ z₄ ∨ ¬z₅) ∧ (z₁ ∨ z₂ ∨ ¬z₃ ∨ z₄ ∨ z₅)", "∧ ("),
        ('h = "lays eggs" ∧ ¬"cold-blooded or else not" ∧ "can fly (far)" ∧ ¬"has a beak" ∧ ¬z₁', "∧ "),
    ],
)
def test_a_long_formula_wraps_before_its_loosest_operator(text, starts, kind):
    for width in range(260, 420, 9):
        lines = lines_of(Paragraph(text, kind), width)
        assert " ".join(lines) == text and len(lines) > 1
        assert all(line.startswith(starts) for line in lines[1:]), lines


def test_a_term_wider_than_the_line_wraps_between_its_literals():
    term = " ∧ ".join(f"¬z{index}" for index in range(10, 22))
    lines = lines_of(Paragraph(f"h = ({term}) ∨ ({term})", "formula"), 150)
    assert len(lines) > 4 and all(line[0] in "∧∨" for line in lines[1:])


def test_a_prediction_that_is_not_the_label_has_a_ground_of_its_own():
    theme, table = Theme(), ExampleTable(FIVE, says=lambda rows: FIVE.y[rows] ^ (rows == 3))
    layout, pixels = still_layout(table, ROOM, theme), painted(table, theme)[0]
    grounds = [np.median(within(pixels, layout.cell(row, FIVE.n + 1).adjusted(8, 8, -8, -8))) for row in range(5)]
    assert [ground < 0.85 for ground in grounds] == [False, False, False, True, False]
