"""A table of hypotheses, as people type and paste it."""

import pytest

from pac_explorer.files.hypothesis_table import table_rows
from pac_explorer.model.core.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "0011\n0101\n0000",
        "0 0 1 1\r\n\r\n0 1 0 1\r\n0 0 0 0\r\n",
        "--++\n-+-+\n----\n",
        "\ufeff\tx1\tx2\tx3\tx4\nh1\t0\t0\t1\t1\nh2\t0\t1\t0\t1\nh3\t0\t0\t0\t0\n\t\t\t\t\n",
        ",1,2,3,4\n1,0,0,1,1\n2,0,1,0,1\n3,0,0,0,0",
        "h;0;1;2;3\nf;−1;−1;+1;+1\ng;−1;+1;−1;+1\nh;−1;−1;−1;−1",
        "a b c d\nh1: no no yes yes\nh2: no yes no yes\nh3: no no no no",
        "| | a | b | c | d |\n|---|:-:|---|---|---|\n| h1 | - | - | + | + |\n| h2 | - | + | - | + |\n"
        "| h3 | - | - | - | - |",
        "& $x_1$ & $x_2$ & $x_3$ & $x_4$ \\\\ \\hline\n$h_1$ & 0 & 0 & 1 & 1 \\\\\n"
        "\\hline\n$h_2$ & 0 & 1 & 0 & 1 \\\\\n$h_3$ & 0 & 0 & 0 & 0",
        "h1 | 0 0 1 1\nh2 | 0 1 0 1\nh3 | 0 0 0 0",
        "h1 0011\nh2 0101\nh3 0000",
    ],
)
def test_every_way_of_writing_it_gives_the_same_rows(text):
    assert table_rows(text) == ["0011", "0101", "0000"]


def test_the_lines_may_be_the_points():
    assert table_rows("x h1 h2\n1 0 1\n2 0 0\n3 1 1", by_points=True) == ["001", "101"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "one line for each hypothesis"),
        ("0 1 2 1\n0 1 1 1", "Line 1 has “2”"),
        ("0 1 1\n\n0 1", "Line 3 has 2 labels, but line 1 has 3"),
        ("1\t\t0\n1\t1\t0", "Line 1 has an empty cell"),
        ("0 1\no 1", "Line 2 has “o”"),
        ("001l\n0101", "Line 1 has “001l”"),
    ],
)
def test_a_slip_is_named_and_never_taken_for_a_heading(text, cause):
    with pytest.raises(InputError, match=cause):
        table_rows(text)
