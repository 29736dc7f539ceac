"""Every beat of the course, measured as it is painted."""

import itertools
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRectF

from pac_explorer.cli.main import main
from pac_explorer.figures import prose
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.paint import still_layout
from pac_explorer.figures.stage import lay_out, paint_slide, stage_theme
from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.lecture import slides_of
from pac_explorer.scene.scene import Scene
from pac_explorer.views.cards import Card
from pac_explorer.views.graphics import ExampleTable, Plane, Plot
from pac_explorer.views.text import Paragraph
from tests.figures.painted import FORMULA, written_by
from tests.lessons.made import lesson_of, page_of
from tests.markup.samples import EVERYTHING, TABLE

SIZES = [(1280, 720), (1024, 768), (1920, 1080)]
OLD_LESSON = Path(__file__).parents[1] / "files" / "versions" / "lesson-1.paclesson"
pytestmark = pytest.mark.usefixtures("qapp")


class WordsOnly(Ink):
    """Without the strokes that hold no text, each of which would cost the listener several calls."""

    def line(self, *_, **__):
        pass

    box = use = line


def painted(slide, size):
    theme = stage_theme("light", *size)
    layout = lay_out(slide, *size, theme)

    def paint(painter):
        paint_slide(WordsOnly(painter, theme, page=True), layout, slide)

    return layout, written_by(paint, layout.text_theme.scale)


def faults(slide, size):
    layout, written = painted(slide, size)
    screen, figure = QRectF(0, 0, *size), slide.figure
    for each in written:
        if not (each.clip or screen).adjusted(-1, -1, 1, 1).contains(each.box) or not screen.contains(each.box):
            yield f"clipped: {each.text}"
        if each.pixels < size[1] / 30:
            yield f"small: {each.text}"
        if "…" in each.text:
            yield f"cut: {each.text}"
    for one, other in itertools.combinations(written, 2):
        if one.box.adjusted(1, 1, -1, -1).intersects(other.box):
            yield f"overlap: {one.text} and {other.text}"
    if figure is not None and layout.figure.width() * layout.figure.height() < size[0] * size[1] / 3:
        yield "the focus is small"
    if any(
        layout.figure.intersects(each.box) and not layout.figure.adjusted(-2, -2, 2, 2).contains(each.box)
        for each in written
    ):
        yield "text crosses the figure's edge"
    if isinstance(figure, ExampleTable):
        yield from table_faults(still_layout(figure, layout.figure, layout.theme))


def table_faults(table):
    if len(table.columns) < table.n <= 12:
        yield "a column is out of sight"
    if len(table.rows) < table.m <= 8:
        yield "a row is out of sight"


@cache
def beats(path):
    """With few runs, since their number changes no layout."""
    lesson = open_lesson(path)
    pages = [replace(page, scene=page.scene.showing(trials=min(page.scene.view.trials, 200))) for page in lesson.pages]
    return list(slides_of(replace(lesson, pages=tuple(pages)), Work()))


@pytest.mark.parametrize("path", [*course(), OLD_LESSON], ids=lambda path: path.stem)
def test_the_back_row_can_read_every_beat(path):
    found = [
        (number, slide.title, size, fault)
        for size in SIZES
        for number, slide in enumerate(beats(path), 1)
        for fault in faults(slide, size)
    ]
    assert not found


def test_the_measures_notice_what_is_wrong(monkeypatch):
    slide = next(each for each in beats(course()[5]) if isinstance(each.figure, Plane))
    wordy = replace(slide, slide_texts=[[Card([Paragraph("many words " * 150)])]])
    assert any(fault.startswith("small") for fault in faults(wordy, SIZES[0]))
    assert any(fault.startswith("cut") for fault in faults(replace(slide, title="long " * 40), SIZES[0]))
    tall = replace(slide, slide_texts=[[Card([Paragraph("many words " * 20)] * 80)]])
    assert any(fault.startswith("clipped") for fault in faults(tall, SIZES[0]))
    wide = replace(slide, slide_texts=[[Card([Paragraph(r"$$\frac{1}{" + "x" * 90 + "}$$", "markdown")])]])
    assert f"small: {FORMULA}" in faults(wide, SIZES[0])
    monkeypatch.setattr(prose, "GAP", -12)
    stacked = replace(slide, slide_texts=[[Card([Paragraph("one"), Paragraph("two")])]])
    assert any(fault.startswith("overlap") for fault in faults(stacked, SIZES[0]))


def texts(slide):
    return [each.text for each in painted(slide, SIZES[0])[1]]


def test_shapes_are_named_in_place():
    for slide in beats(course()[5]) + beats(course()[6]):
        if isinstance(slide.figure, Plane | Plot):
            names, said = dict(slide.figure.legend), " ".join(texts(slide))
            drawn = {
                getattr(shape, "role", "")
                for shape in slide.figure.shapes
                if len(getattr(shape, "points", "1")) and len(getattr(shape, "corners", "1"))
            }
            assert all(names[role] in said for role in drawn & names.keys() - {"hypothesis", "error"}), slide.title


@pytest.mark.parametrize(
    ("lesson", "title", "secret", "presses"),
    [
        (1, "Five rows, step by step", "z₂ ∧ z₅", 3),
        (5, "Rectangles are PAC learnable", "176", 1),
        (6, "Decision lists", "¬z₂ then", 5),
        (6, "Counting conjunctions", "140", 1),
        (10, "Four points", "14 ", 1),
    ],
)
def test_nothing_is_given_away_before_its_turn(lesson, title, secret, presses):
    said = [(slide, " ".join(texts(slide))) for slide in beats(course()[lesson])]
    first = next(
        index for index, (_, text) in enumerate(said) if secret in text.replace("\u00a0", " ") and " ∧ z₃" not in text
    )
    question = next(
        i
        for i, (slide, _) in enumerate(said)
        if slide.title == title and any(each.role == "question" for each in slide.slide_texts[0])
    )
    assert said[first][0].title == title and first >= question + presses


def test_a_long_page_of_version_1_is_cut_into_beats_and_loses_no_word():
    sentences = [f"Sentence number {i} says something about $x_{{{i}}}$ and goes on a little." for i in range(24)]
    text = " ".join(sentences) + "\n\n- one <b>item</b>\n- two\n\n|a|b|\n|-|-|\n|c|d|"
    slides = list(
        slides_of(lesson_of("Old", pages=(page_of("Page", Scene.blank("plane"), text, "Why?", "Because."),)), Work())
    )
    said = " ".join(word for slide in slides for word in texts(slide))
    assert all(f"number {i} " in said for i in range(24)) and "<b>item</b>" in said and "a b c d" in said
    assert said.index("Why?") < said.index("Because.") and not any(any(faults(slide, SIZES[1])) for slide in slides)


def test_the_back_row_can_read_every_kind_of_block_and_a_long_table_keeps_its_heading():
    longer = TABLE + "".join(f"| {n} | 0 | row {n} |\n" for n in range(13, 31))
    pages = tuple(
        replace(page_of("Page", Scene.blank("plane"), text), has_scene=False) for text in (EVERYTHING, longer)
    )
    slides = [slide for slide in slides_of(lesson_of("Blocks", pages=pages), Work()) if slide.figure is None]
    assert not [fault for slide in slides for size in SIZES for fault in faults(slide, size)]
    tables = [said for said in map(texts, slides) if any(each.startswith("row ") for each in said)]
    assert len(tables) == 6 and all("Examples" in said and "|" not in "".join(said) for said in tables)
    rows = [each for said in tables for each in said if each.startswith("row ")]
    assert rows == [f"row {n}" for n in (*range(1, 13), *range(1, 31))]


def test_the_deck_has_a_page_of_real_text_for_each_beat(tmp_path, capsys):
    assert main(["export", str(course()[1]), "-o", str(tmp_path / "deck.pdf"), "--json"]) == 0
    pages = PdfReader(tmp_path / "deck.pdf").pages
    assert len(pages) == json.loads(capsys.readouterr().out)["slides"] == len(beats(course()[1]))
    assert "Which features survive for the birds?" in " ".join(pages[4].extract_text().split())
    assert not any("Let the room" in page.extract_text() for page in pages)  # a note for the teacher
    assert main(["export", str(course()[1]), "-o", str(tmp_path / "deck.pptx")]) == 2
