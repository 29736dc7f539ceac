"""What a teacher's Markdown means."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pac_explorer.markup.blocks import (
    Code,
    CodeBlock,
    DisplayMath,
    Emphasised,
    ItemList,
    Link,
    Math,
    Quote,
    TableBlock,
    Text,
    plain_text,
    reads_right_to_left,
)
from pac_explorer.markup.parsing import MOST_CHARACTERS, parse


def text(*inlines):
    return Text(inlines)


def words(markdown):
    return "\n".join(plain_text(block, str) for block in parse(markdown))


@pytest.mark.parametrize(
    "typed",
    ["$5 and $6", "$5-$6", "5$ or 6$", "$ alone", "530. That is all.", "0. None.", "176.", "<b>x</b> <!-- y -->"],
)
def test_this_is_plain_text(typed):
    assert parse(typed) == (text(typed),)


@pytest.mark.parametrize(
    ("typed", "blocks"),
    [
        ("10$^3$ and $a_1 * b_1 * c$", [text("10", Math("^3"), " and ", Math("a_1 * b_1 * c"))]),
        (r"\$x\$ `$y$`", [text("$x$ ", Code("$y$"))]),
        ("so $$ a $$ holds", [text("so"), DisplayMath("a"), text("holds")]),
        ("so\n$$\na\n- b\n=\n$$\nholds", [text("so"), DisplayMath("a\n- b\n="), text("holds")]),
        ("so $$\na\n$$\nand $$\nb\n$$", [text("so"), DisplayMath("a"), text("and"), DisplayMath("b")]),
        ("$$\na\n$$ holds\n\n$$b$$", [DisplayMath("a"), text("holds"), DisplayMath("b")]),
        ("> so\n> $$\n> a\n> $$", [Quote((text("so"), DisplayMath("a")))]),
        ("```\n$a|b$\n\tc\n```", [CodeBlock(("$a|b$", "    c"))]),
        ("3. a\n4. b", [ItemList(((text("a"),), (text("b"),)), 3)]),
        ("1. a\n\nb\n\n2. c", [ItemList(((text("a"),),), 1), text("b"), ItemList(((text("c"),),), 2)]),
        ("- [x] a\n  - b", [ItemList(((text("☑ a"), ItemList(((text("b"),),))),))]),
        ("**[a](b)** ![c](d.png)", [text(Emphasised("strong", (Link("b", ("a",)),)), " c")]),
        (
            "| $|H|$ | b |\n|--:|---|\n|$5|$6|",
            [TableBlock(((Math("|H|"),), ("b",)), ((("$5",), ("$6",)),), ("right", ""))],
        ),
    ],
)
def test_it_is_read_as_its_author_meant_it(typed, blocks):
    assert parse(typed) == tuple(blocks)


@pytest.mark.parametrize("opening", [">" * 500, "- " * 500, "*" * 2_000, "[" * 500, "$$a\n" * 500])
def test_no_depth_loses_a_word(opening):
    assert "deep" in words(f"{opening}deep{'*' * 2_000}\n\nafter") and words(f"{opening}deep\n\nafter").endswith(
        "after"
    )


def test_a_table_of_too_many_columns_is_text():
    kinds = [type(parse("|a" * count + "|\n" + "|-" * count + "|")[0]) for count in (100, 101)]
    assert kinds == [TableBlock, Text]


def test_a_huge_text_says_that_it_is_cut_short():
    assert words("a" * MOST_CHARACTERS + "b").endswith("a\nOnly the first 200,000 characters of this text are shown.")


@given(st.text("$\\|*`-> \n1.a[]()#\0", max_size=40))
def test_any_text_can_be_read(typed):
    assert "\0" not in words(typed)


def test_the_first_letter_outside_formulas_gives_the_direction():
    directions = [reads_right_to_left(parse(typed)[0]) for typed in ("$x$ 1 שלום a", "- مرحبا", "a שלום", "    שלום")]
    assert directions == [True, True, False, False]


def test_the_first_screen_does_not_wait_for_the_parser():
    script = (
        "import sys; from pac_explorer.ui.application import Window, prepare; prepare(); window = Window(); "
        "window.grab(); window.shut(); sys.exit('markdown_it' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
