"""When a proof goes on from one page to the next."""

import pytest

from pac_explorer.lessons.beats import beats_of
from tests.lessons.made import from_markdown, read_out, said

OTHER = "## Other\n\n::: {.theorem #thm-other}\nAll is well.\n:::\n\n"
FIRST = "## First\n\n::: {.lemma #lem-mine}\nMine.\n:::\n\n:::: proof\n::: step\n$$a \\le b$$\n:::\n::::\n\n"
SECOND = ":::: proof\n::: step\n$$c \\le d$$\n:::\n::::\n"


@pytest.mark.parametrize(
    ("after", "before", "continues"),
    [
        ("", "", True),
        ("::: reading\nIt goes on.\n:::\n\n::: notes\nPause here.\n:::", "::: {.restate ref=lem-mine}\n:::", True),
        ("That was all.", "", False),
        ("", "::: {.restate ref=thm-other}\n:::", False),
        ("", "::: {.restate ref=thm-rectangles}\n:::", False),
    ],
)
def test_a_proof_goes_on_only_from_the_foot_of_a_page_and_under_the_same_statement(after, before, continues):
    _, first, second = from_markdown(f"{OTHER}{FIRST}{after}\n\n## Second\n\n{before}\n\n{SECOND}").pages
    assert ("Proof, continued" in read_out(second)) == continues
    assert ("square" not in read_out(first)) == continues
    assert ("a \\le b" in said(beats_of(second)[-1].blocks)) == continues
