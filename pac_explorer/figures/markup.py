"""A teacher's Markdown as lines of words and formulas, for the one painter. Qt reads it, and loads nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtGui import QFont, QTextBlock, QTextCursor, QTextDocument, QTextListFormat

# As in Pandoc, "$5 and $6" is no formula.
FORMULA = re.compile(r"\$\$(.+?)\$\$|(?<!\\)\$(?=\S)([^$\n]*?[^\s\\$])\$(?![0-9])", re.DOTALL)
PLACE = "\u2063"  # invisible, while it stands for a formula
_FEATURES = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    formula: re.Match[str] | None = None


def read_into(document: QTextDocument, text: str) -> list[re.Match[str]]:
    """Returns the formulas, for each of which the document holds a PLACE."""
    text = text.replace(PLACE, "")
    words = FORMULA.sub(lambda match: f"\n\n{PLACE}\n\n" if match[1] else PLACE, text)
    if not re.search(r"(?m)^ *1[.)] ", words):  # "530. That is…" begins with a number, and is no list
        words = re.sub(r"(?m)^( *[0-9]+)([.)])(?=\s|$)", r"\1\\\2", words)
    # No line is to break inside ε = 0.1, or inside a short formula.
    document.setMarkdown(re.sub(r" (=|(?<!\) )[∧∨]) ", "\u00a0\\1\u00a0", words), _FEATURES)
    return list(FORMULA.finditer(text))


@lru_cache(maxsize=64)
def paragraphs_of(text: str) -> list[list[Span]]:
    """A row of a table is one paragraph."""
    document, paragraphs = QTextDocument(), list[list[Span]]()
    formulas, block = iter(read_into(document, text)), document.begin()
    while block.isValid():
        spans, table = list(_spans(block, formulas)), QTextCursor(block).currentTable()
        if table and table.cellAt(block.position()).column() and paragraphs:
            paragraphs[-1] += [Span("  ·  "), *spans]
        elif items := block.textList():
            numbered = items.format().style() == QTextListFormat.Style.ListDecimal
            paragraphs.append([Span(f"{items.itemText(block)} " if numbered else "• "), *spans])
        elif spans or table:
            paragraphs.append(spans)
        block = block.next()
    return paragraphs


def _spans(block: QTextBlock, formulas: Iterator[re.Match[str]]) -> Iterator[Span]:
    units = block.text().encode("utf-16-le", "surrogatepass")  # Qt counts in these
    for part in block.textFormats():
        text = units[2 * part.start : 2 * (part.start + part.length)].decode("utf-16-le", "replace")
        for piece in filter(None, re.split(f"({PLACE})", text.replace("\ufffc", ""))):
            formula = next(formulas, None) if piece == PLACE else None
            yield Span(
                formula[0] if formula else piece,
                part.format.fontWeight() > QFont.Weight.Normal,
                part.format.fontItalic(),
                formula,
            )
