"""What a lesson's text adds to our Markdown: LaTeX as lecturers write it, live numbers, references and images."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from pac_explorer.markup.blocks import Footnote, Inline, Live, Reference
from pac_explorer.markup.dialect import new_parser
from pac_explorer.markup.outline import MATH_ENVIRONMENTS
from pac_explorer.markup.problems import Mention

_MOST_FORMULA_LINES = 100
_ENVIRONMENT = rf"\\begin\{{((?:{'|'.join(MATH_ENVIRONMENTS)})\*?)\}}"
_OPENS_DISPLAY = re.compile(rf"\\\[|{_ENVIRONMENT}")
_DISPLAY = re.compile(
    rf"\\\[(?P<inside>.{{1,4000}}?)\\\]|{_ENVIRONMENT.replace('((', '(?P<name>(')}.{{0,4000}}?\\end\{{(?P=name)\}}",
    re.S,
)
_PARENTHESES = re.compile(r"\\\((.{1,4000}?)\\\)", re.S)
# With spaces inside, only what cannot be two prices.
_SPACED_DOLLARS = re.compile(
    r"\$( [^$\n]+ | ?[^\s$]+ ?| [^$\n]*\\[^$\n]*|(?![0-9])[^$\n]*\\[^$\n]* )(?<!\\)\$(?! ?[0-9])"
)
_LIVE = re.compile(r"@(?:\{([^{}\n]+)\}|([a-zA-Z][a-zA-Z0-9]*(?:-[a-zA-Z][a-zA-Z0-9]*)*))")
_QUARTO_REFERENCE = re.compile(r"(?:thm|lem|cor|prp|def|exm|exr|rem|eq|sec)-")
_EMPTY_LINK = re.compile(r"\[\]\([^()#\s:]*#([^()\s]+)\)")
_FOOTNOTE = re.compile(r"\[\^([^\]\s]+)\]|\^\[([^\[\]]+)\]")
_COMMAND = re.compile(r"\\([a-zA-Z]+)")
_WIDTH = re.compile(r"\{\s*width\s*=\s*\"?([0-9]{1,3})%\"?\s*\}")
_HEADING_ID = re.compile(r"\s*\{[#.-][^{}]*\}$")
_EMPHASES = {"emph": "em", "textit": "em", "textsl": "em", "textbf": "strong", "underline": "em"}
_SIGNS = {"ldots": "…", "dots": "…", "LaTeX": "LaTeX", "TeX": "TeX", "S": "§", "quad": " ", "qquad": " "}
_SILENT = {"noindent", "smallskip", "medskip", "bigskip", "qed", "qedhere", "maketitle", "centering"}


@cache
def lesson_parser() -> MarkdownIt:
    markdown = new_parser()
    markdown.block.ruler.before("table", "latex_block", _latex_block, {"alt": ["paragraph", "blockquote"]})
    for rule in (_latex_formula, _spaced_dollars, _latex_command, _live_number, _reference, _footnote):
        markdown.inline.ruler.before("escape", rule.__name__, rule)
    markdown.core.ruler.after("inline", "lesson_images", _images)
    markdown.core.ruler.before("inline", "heading_ids", _without_heading_ids)
    markdown.validateLink = lambda url: True  # type: ignore[method-assign]  # no link is followed, and an image is checked
    return markdown


def _latex_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    r"""\[ or \begin{align} on lines of its own, one of which might otherwise begin a list."""
    if not _OPENS_DISPLAY.match(state.src, state.bMarks[start] + state.tShift[start]):
        return False
    text = state.getLines(start, min(end, start + _MOST_FORMULA_LINES), state.blkIndent, False).lstrip(" \t")
    found = _DISPLAY.match(text)
    if found is None or text[found.end() :].partition("\n")[0].strip():
        return False
    if not silent:
        state.line = start + found[0].count("\n") + 1
        token = state.push("math_block", "", 0)
        token.content, token.map = found["inside"] or found[0], [start, state.line]
    return True


def _take(state: StateInline, silent: bool, end: int, kind: str, content: str = "", inline: Inline = "") -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.content = content or state.src[state.pos : end]
        if inline:
            token.meta["inline"] = inline
    state.pos = end
    return True


def _latex_formula(state: StateInline, silent: bool) -> bool:
    found = _PARENTHESES.match(state.src, state.pos, state.posMax)
    if found:
        return _take(state, silent, found.end(), "math_inline", found[1])
    found = _DISPLAY.match(state.src, state.pos, state.posMax)
    return found is not None and _take(state, silent, found.end(), "math_inline_double", found["inside"] or found[0])


def _spaced_dollars(state: StateInline, silent: bool) -> bool:
    found = _SPACED_DOLLARS.match(state.src, state.pos, state.posMax)
    if found is None or re.fullmatch(r"[0-9].* |[0-9][^\\]*", found[1]):
        return False
    return _take(state, silent, found.end(), "math_inline", found[1])


def _argument_end(state: StateInline, start: int) -> int | None:
    """The place after the brace that closes the one at `start`."""
    depth = 0
    for place in range(start, min(state.posMax, start + 4_000)):
        depth += {"{": 1, "}": -1}.get(state.src[place], 0)
        if depth == 0:
            return place + 1 if place > start else None
    return None


def _latex_command(state: StateInline, silent: bool) -> bool:
    found = _COMMAND.match(state.src, state.pos, state.posMax)
    if found is None:
        return False
    name, end = found[1], _argument_end(state, found.end())
    if name in _SIGNS or name in _SILENT:
        empty_braces = 2 * state.src.startswith("{}", found.end())
        state.pending += "" if silent else _SIGNS.get(name, "")
        state.pos = found.end() + empty_braces
        return True
    if end is None:
        return _take(state, silent, found.end(), "unknown_command")
    argument = state.src[found.end() + 1 : end - 1]
    if name in _EMPHASES:
        return _emphasis(state, silent, _EMPHASES[name], found.end() + 1, end)
    if name in ("ref", "eqref", "cref", "Cref", "autoref"):
        if not silent and state.pending.endswith("~"):
            state.pending = state.pending[:-1] + "\u00a0"
        return _take(state, silent, end, "reference", inline=Reference(argument.strip(), bare=name == "ref"))
    if name == "footnote":
        return _take(state, silent, end, "footnote", inline=Footnote("", argument))
    if name in ("texttt", "url"):
        return _take(state, silent, end, "code_inline", argument)
    if name == "label":
        state.pos = end
        return True
    return _take(state, silent, end if name in ("begin", "end") else found.end(), "unknown_command")


def _emphasis(state: StateInline, silent: bool, tag: str, start: int, end: int) -> bool:
    if not silent:
        last = state.posMax
        state.push(f"{tag}_open", tag, 1)
        state.pos, state.posMax = start, end - 1
        state.md.inline.tokenize(state)
        state.push(f"{tag}_close", tag, -1)
        state.posMax = last
    state.pos = end
    return True


def _live_number(state: StateInline, silent: bool) -> bool:
    """The sign in an address follows a letter or a digit, and is no live number."""
    found = _LIVE.match(state.src, state.pos, state.posMax)
    before = state.src[state.pos - 1] if state.pos else " "
    if found is None or (before.isascii() and before.isalnum()):
        return False
    if found[2] and _QUARTO_REFERENCE.match(found[2]):
        return _take(state, silent, found.end(), "reference", inline=Reference(found[2]))
    return _take(state, silent, found.end(), "live", inline=Live(found[1] or found[0]))


def _reference(state: StateInline, silent: bool) -> bool:
    found = _EMPTY_LINK.match(state.src, state.pos, state.posMax)
    return found is not None and _take(state, silent, found.end(), "reference", inline=Reference(found[1]))


def _footnote(state: StateInline, silent: bool) -> bool:
    found = _FOOTNOTE.match(state.src, state.pos, state.posMax)
    return found is not None and _take(state, silent, found.end(), "footnote", inline=Footnote(*found.groups("")))


def _without_heading_ids(state: StateCore) -> None:
    for opening, token in zip(state.tokens, state.tokens[1:], strict=False):
        if opening.type == "heading_open":
            token.content = _HEADING_ID.sub("", token.content)


def _images(state: StateCore) -> None:
    """An image of a paragraph is shown. In a table, a heading or a link, its description is."""
    for opening, token in zip(state.tokens, state.tokens[1:], strict=False):
        children = token.children or [] if opening.type == "paragraph_open" else []
        for place, child in enumerate(children):
            if child.type == "image" and child.level == 0:
                child.type = "lesson_image"
                child.meta = {"source": unquote(str(child.attrs["src"])), "share": _taken_width(children[place + 1 :])}


def _taken_width(following: list[Token]) -> float | None:
    found = _WIDTH.match(following[0].content) if following and following[0].type == "text" else None
    if found is None:
        return None
    following[0].content = following[0].content[found.end() :]
    return min(max(int(found[1]), 5), 100) / 100


def mentions(tokens: Sequence[Token]) -> Iterator[Mention]:
    for token in tokens:
        line = token.map[0] if token.map else 0
        if token.type == "math_block":
            yield Mention(line, "formula", token.content)
        for child in token.children or ():
            yield from _mentioned(child, line)
            line += child.content.count("\n") + (child.type in ("softbreak", "hardbreak"))


def _mentioned(token: Token, line: int) -> Iterator[Mention]:
    match token.type, token.meta.get("inline"):
        case "math_inline" | "math_inline_double", _:
            yield Mention(line, "formula", token.content)
        case "lesson_image", _:
            yield Mention(line, "image", token.meta["source"])
        case "image", _:
            yield Mention(line, "misplaced image", unquote(str(token.attrs["src"])))
        case "unknown_command", _:
            yield Mention(line, "command", token.content)
        case "link_open", _ if str(token.attrs["href"]).startswith("#"):
            yield Mention(line, "reference", unquote(str(token.attrs["href"]))[1:])
        case _, Live(formula=formula):
            yield Mention(line, "live", formula)
        case _, Reference(target=target):
            yield Mention(line, "reference", target)
        case _, Footnote(label=label, text=text):
            inside = mentions(lesson_parser().parse(text))
            yield from [Mention(line, "footnote", label)] if label else (each._replace(line=line) for each in inside)
