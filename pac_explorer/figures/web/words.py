"""Paragraphs as HTML. Every text is escaped here, a teacher's Markdown and formulas too."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from pac_explorer.figures.formula_layout import MOST_CHARACTERS
from pac_explorer.figures.markup import Span, paragraphs_of
from pac_explorer.figures.prose import MATHS, SCRIPT
from pac_explorer.views.text import Paragraph

# Those that only shape a formula. Others, such as href and style, could make it act.
_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness", "lspace", "mathvariant"),
    *("maxsize", "minsize", "movablelimits", "rspace", "scriptlevel", "stretchy", "width"),
}


def paragraphs_html(paragraphs: Sequence[Paragraph]) -> str:
    return "".join(map(_paragraph, paragraphs))


def _paragraph(paragraph: Paragraph) -> str:
    if paragraph.kind == "markdown":
        return "".join(f"<p>{''.join(map(_span, spans))}</p>" for spans in paragraphs_of(paragraph.text))
    if paragraph.kind == "rule":
        return "<hr>"
    text = _formula(paragraph.text, display=True) if paragraph.kind == "latex" else escape(paragraph.text)
    if paragraph.kind in MATHS:
        text = SCRIPT.sub(lambda found: f"<sub>{found[2]}</sub>" if found[1] == "_" else f"<sup>{found[2]}</sup>", text)
    if aside := paragraph.aside:
        text += f' <span class="aside {aside.kind}">{escape(aside.text)}</span>'
    return f'<p class="{paragraph.kind}">{text}</p>'


def _span(span: Span) -> str:
    if found := span.formula:
        return _formula(found[1] or found[2], display=found[1] is not None)
    text = f"<i>{escape(span.text)}</i>" if span.italic else escape(span.text)
    return f"<b>{text}</b>" if span.bold else text


@lru_cache(maxsize=1_024)
def _formula(latex: str, display: bool) -> str:
    """LaTeX that cannot be read is shown as it was typed."""
    if len(latex) <= MOST_CHARACTERS:
        with suppress(Exception):  # its parser raises whatever comes to hand
            return _mathml(convert_to_element(latex, display="block" if display else "inline"))
    return escape(f"${latex}$")


def _mathml(node: Element) -> str:
    tag = node.tag if re.fullmatch("m[a-z]+", node.tag) else "mrow"
    attributes = "".join(f' {key}="{escape(value)}"' for key, value in node.items() if key in _ATTRIBUTES)
    text = "".join(_styled(letter, node.get("mathvariant", "")) for letter in unescape(node.text or ""))
    return f"<{tag}{attributes}>{escape(text)}{''.join(map(_mathml, node))}</{tag}>"


def _styled(letter: str, variant: str) -> str:
    """Chromium knows no bold or double-struck variant, but Unicode has those letters."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for block in ("MATHEMATICAL ", "") if variant not in ("", "normal") else ():
        with suppress(KeyError):
            return unicodedata.lookup(f"{block}{variant.upper().replace('BOLD-', 'BOLD ')} {name}")
    return letter
