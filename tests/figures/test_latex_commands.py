"""Commands that teachers use and that older releases of latex2mathml print as they were typed."""

import re
from html import unescape

import pytest

from pac_explorer.figures.web.words import paragraphs_html
from pac_explorer.views.text import Paragraph


@pytest.mark.parametrize(
    ("latex", "symbols"),
    [(r"\newcommand{\err}{L} \err_D", "LD"), (r"a \stackrel{?}{=} b", "a=?b"), (r"\bm{w}", "𝒘")],
)
def test_a_command_is_typeset(latex, symbols):
    html = paragraphs_html([Paragraph(text=latex, kind="latex")])
    assert unescape(re.sub("<[^>]*>", "", html)) == symbols
