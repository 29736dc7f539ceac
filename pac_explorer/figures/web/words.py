"""Paragraphs as HTML. Every text is escaped here, a teacher's Markdown and formulas too."""

from collections.abc import Sequence
from html import escape

from pac_explorer.figures.latex import FormulaError, mathml
from pac_explorer.figures.markup import Span, paragraphs_of
from pac_explorer.figures.prose import MATHS, SCRIPT
from pac_explorer.views.text import Paragraph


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


def _formula(latex: str, display: bool) -> str:
    """LaTeX that cannot be read is shown as it was typed."""
    try:
        return mathml(latex, inline=not display)
    except FormulaError:
        return escape(f"${latex}$")
