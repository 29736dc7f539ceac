"""The slides and the printed notes that follow from a page's text."""

import math

import pytest
from pypdf import PdfReader

from pac_explorer.cli.main import main
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.lessons.beats import beats_of
from pac_explorer.markup.blocks import Boxed, Chain
from tests.lessons.made import MODEL, from_markdown, said

PAGES = {page.id: page for page in open_lesson(MODEL).pages}


def test_a_lesson_opens_with_its_title_and_a_pause_adds_to_the_slide():
    title, first, second = beats_of(PAGES["random-examples"])
    assert (title.kind, said(title.asked)) == ("title", "The PAC model")
    assert second.blocks[:-1] == first.blocks and "Definition 1" in said(second.blocks[-1:])
    assert "consistency model" not in said(second.blocks)


def test_the_theorem_stays_in_view_while_its_chain_grows():
    beats = beats_of(PAGES["union-bound"])
    assert [isinstance(beat.blocks[0], Boxed) and beat.blocks[0].kind for beat in beats] == ["theorem"] * 4
    assert [sum(len(each.shown) for each in beat.blocks if isinstance(each, Chain)) for beat in beats] == [1, 2, 3, 4]
    assert ["union bound" in said(beat.blocks) for beat in beats] == [False, True, False, False]
    assert beats[2].lights == ("empty-strips",)


@pytest.mark.parametrize("count", [15, 16, 31])
def test_a_long_page_goes_on_and_strands_no_line(count):
    (page,) = from_markdown("## A\n" + "".join(f"- Point {each}\n" for each in range(count))).pages
    lengths = [len(items.items) for beat in beats_of(page) for items in beat.blocks]
    assert sum(lengths) == count and len(lengths) > 1 and min(lengths) > 3


def test_lecture_notes_have_the_reading_text_with_its_numbers_and_not_the_teachers_notes(tmp_path, qapp):
    assert main(["export", str(MODEL), "--notes", "-o", str(tmp_path / "notes.pdf")]) == 0
    text = " ".join(" ".join(page.extract_text() for page in PdfReader(tmp_path / "notes.pdf").pages).split())
    assert "The order of the quantifiers matters" in text.replace("ﬁ", "fi") and "A common mistake" not in text
    assert f"requires {math.ceil(40 * math.log(80))}" in text
