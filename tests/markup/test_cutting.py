"""A long text in pieces that each fit a slide."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pac_explorer.markup.blocks import DisplayMath, Heading, Text, plain_text
from pac_explorer.markup.cutting import Column
from pac_explorer.markup.parsing import parse
from pac_explorer.markup.writing import escaped
from tests.markup.samples import TABLE

COLUMN = Column(44, 12)


def pieces(markdown):
    return COLUMN.cut(parse(markdown))


def words(blocks):
    return " ".join(plain_text(block, "<{}>".format) for block in blocks).split()


@given(
    st.text("$\\|*_`~-+>=<&;!#[]() 1.a", min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)
)
def test_plain_text_stays_plain_when_it_is_written_out(plain):
    assert parse(escaped(plain)) == (Text((plain,)),)


def test_a_text_that_fits_stays_whole():
    assert Column(70, 20).cut(parse(TABLE)) == [parse(TABLE)] and pieces(" \n") == []


def test_a_long_table_goes_on_under_its_heading_and_leaves_no_row_alone():
    tables = [table for (table,) in pieces("|a|b|\n|-|-:|\n" + "".join(f"|{row}|x|\n" for row in range(25)))]
    assert {(table.head, table.alignments) for table in tables} == {((("a",), ("b",)), ("", "right"))}
    assert [row[0] for table in tables for row in table.rows] == [(str(row),) for row in range(25)]
    assert [len(table.rows) for table in tables] == [7, 7, 7, 4]


def test_a_long_list_goes_on_counting():
    lists = [items for (items,) in pieces("".join(f"1. {'word ' * 60}\n" for _ in range(3)))]
    assert [items.start for items in lists] == [1, 2, 3]


@pytest.mark.parametrize(
    "typed",
    [
        r"It costs $a. b$ or **much. More** than `c. d` here. " * 30,
        "*" + "All of it in italics. " * 60 + "End.*",
        "word " * 300,
        "> " + "A quoted sentence. " * 60,
        "- " + "A long item. " * 90 + "\n- The next.",
        "```\n" + "x = 1\n\n" * 30 + "```",
    ],
    ids=["sentences", "emphasis", "no full stop", "quote", "item", "code"],
)
def test_each_piece_fits_and_no_word_or_formula_is_lost(typed):
    cut = pieces(typed)
    assert len(cut) > 1 and all(COLUMN.holds(piece) for piece in cut)
    assert [word for piece in cut for word in words(piece)] == words(parse(typed))


def test_a_paragraph_is_cut_between_sentences():
    assert {words(piece)[-1] for piece in pieces(r"It costs $a. b$ or **much. More** here. " * 30)} == {"here."}


def test_a_heading_stays_with_its_text_and_a_formula_with_the_words_before_it():
    long = "word " * 68
    kinds = [list(map(type, piece)) for piece in pieces(f"{long}\n\n# Title\n\n{long}\n\n$$x$$\n\n{long}")]
    assert kinds == [[Text], [Heading, Text, DisplayMath], [Text]]


def test_a_few_words_that_lead_up_to_a_full_table_share_its_slide():
    table = "| k | m |\n|---|---|\n" + "| 1 | 2 |\n" * 9
    assert len(pieces("The bounds are:\n\n" + table)) == 1
    assert len(pieces("These words are a paragraph of their own, and say enough to stand alone.\n\n" + table)) == 2
