"""The one conversion of LaTeX to MathML."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element, ParseError, fromstring

from math_core import LatexError, LatexToMathML

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.breaking import in_pieces
from pac_explorer.views.mathml.cleaning import cleaned
from pac_explorer.views.mathml.elements import TOKENS, element, space
from pac_explorer.views.mathml.macros import expanded, standard_macros
from pac_explorer.views.mathml.operators import spell_out
from pac_explorer.views.mathml.rewriting import FIRST_PLACEHOLDER, Insert, Rewriter
from pac_explorer.views.mathml.tables import add_tag_column
from pac_explorer.views.mathml.tokens import TOO_DEEP, check_nesting, tokens_of

_MOST_LEVELS = 60
_PLACEHOLDER = re.compile("([\ue000-\uf8ff])")
_TAG_GAP = 2
# \widetilde is among what math-core calls unreliable.
_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)


@lru_cache(maxsize=1_024)
def converted(latex: str, inline: bool) -> Element:
    """A <math> element, which must not be changed. A line may break between any two of its children."""
    tokens = tokens_of(latex)
    check_nesting(tokens)
    tokens = expanded(tokens, dict(standard_macros()))
    check_nesting(tokens)
    rewriter = Rewriter()
    math = _from_math_core(rewriter.formula(tokens), not inline, rewriter.inserts)
    _check_depth(math)
    _move_tags(math)
    spell_out(math, display=not inline)
    return element("math", *in_pieces(list(math), inline), display="inline" if inline else "block")


def _from_math_core(latex: str, display: bool, inserts: Sequence[Insert]) -> Element:
    try:
        text = _CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise FormulaError(_cause(error, latex)) from error
    try:
        math = fromstring(text.replace("&ApplyFunction;", "\u2061"))
    except ParseError as error:
        raise FormulaError("The formula combines commands in a way that cannot be typeset.") from error
    _check_depth(math)
    math = cleaned(math)
    if inserts:
        _put_inserts(math, display, inserts)
    return math


def _cause(error: LatexError, latex: str) -> str:
    """math-core gives a position in the rewritten text, which would mean nothing to the writer."""
    position, _, cause = str(error).partition(": ")
    culprit = re.match(r"\\[a-zA-Z]+|\\?[!-~]", latex[int(position) :])
    if '"' in cause or not culprit:
        return cause
    return f'At "{culprit[0]}": {cause[0].lower()}{cause[1:]}'


def _check_depth(math: Element) -> None:
    level = [math]
    for _ in range(_MOST_LEVELS):
        level = [child for node in level for child in node]
        if not level:
            return
    raise FormulaError(TOO_DEEP)


def _put_inserts(node: Element, display: bool, inserts: Sequence[Insert]) -> None:
    for index, child in enumerate(node):
        if child.tag not in TOKENS:
            _put_inserts(child, display, inserts)
        elif _PLACEHOLDER.search(child.text or ""):
            parts = []
            for text in filter(None, _PLACEHOLDER.split(child.text or "")):
                if _PLACEHOLDER.match(text):
                    parts.append(_inserted(inserts[ord(text) - FIRST_PLACEHOLDER], display, inserts))
                else:
                    parts.append(element(child.tag, text=text, **child.attrib))
            node[index] = parts[0] if len(parts) == 1 else element("mrow", *parts)


def _inserted(insert: Insert, display: bool, inserts: Sequence[Insert]) -> Element:
    row = _from_math_core(insert.latex, display and insert.role != "in text", inserts)
    row.tag, row.attrib = "mrow", {}
    if insert.role == "tag":
        row.set("class", "tag")
    if insert.role == "in text" and any(node.tag in ("mfrac", "mo") for node in row.iter()):
        row.set("displaystyle", "false")
    if insert.role == "bold":
        for node in row.iter():
            node.text = node.text and "".join(map(_bold, node.text))
    if len(row) == 1 and not row.attrib and row[0].tag != "mo":
        return row[0]
    return row


def _bold(character: str) -> str:
    """Unicode's bold form, where it has one."""
    name = re.sub("MATHEMATICAL |LATIN |GREEK |LETTER ", "", unicodedata.name(character, ""))
    with suppress(KeyError):
        return unicodedata.lookup(f"MATHEMATICAL BOLD {name.replace('BLACK-', 'FRAKTUR ')}")
    return character


def _move_tags(math: Element) -> None:
    """To the end of their line."""
    content = [child for child in math if child.get("class") != "tag"]
    if len(content) == 1 and content[0].tag == "mtable":
        tags = {}
        for row in content[0]:
            for tag in _taken_tags(row):
                tags[row] = tag
        if tags:
            add_tag_column(content[0], tags)
    for tag in _taken_tags(math):
        math.extend([space(_TAG_GAP), tag])


def _taken_tags(node: Element) -> list[Element]:
    tags = []
    for parent in node.iter():
        for index, child in enumerate(parent):
            if child.get("class") == "tag":
                tags.append(element("mrow", *child))
                parent[index] = element("mrow")
    if len(tags) > 1:
        raise FormulaError(r"A line has more than one \tag.")
    return tags
