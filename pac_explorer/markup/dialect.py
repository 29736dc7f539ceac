"""Our Markdown: CommonMark with tables, task lists, struck-out text and $ formulas, and without raw HTML."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar

_DEEPEST = 20  # a quote takes one level, and a list two
_MOST_FORMULA_LINES, _MOST_COLUMNS = 100, 100
_DOLLARS = re.compile(r"(?<!\\)\$(?=\S)[^$\n]*[^\s\\$]\$(?![0-9])|\$\$[^$\n]+\$\$")
_HIDDEN_BAR = "\0"  # no text holds it, since markdown-it has replaced it by then

_single_dollars = math_inline_dollar(allow_space=False, allow_digits=True, allow_double=False)
_double_dollars = math_inline_dollar(allow_space=True, allow_digits=True, allow_double=True)
_dollar_lines = math_block_dollar(allow_labels=False, allow_blank_lines=True)


@cache
def parser() -> MarkdownIt:
    return new_parser()


def new_parser() -> MarkdownIt:
    options = {"html": False, "tasklists": True, "maxNesting": 2 * _DEEPEST}
    markdown = MarkdownIt("commonmark", options).enable(["table", "strikethrough"])
    markdown.core.ruler.before("block", "hide_bars", _hide_bars)
    markdown.core.ruler.after("block", "restore_bars", _restore_bars)
    markdown.block.ruler.before("table", "too_large", _too_large)
    markdown.block.ruler.before("table", "math_block", _formula_block, {"alt": ["paragraph", "blockquote"]})
    markdown.inline.ruler.before("escape", "math_inline", _formula_in_line)
    return markdown


def _formula_in_line(state: StateInline, silent: bool) -> bool:
    """As in Pandoc: "$5 and $6" and "$5-$6" are no formulas, but 10$^3$ has one. The plugin alone refuses both."""
    start = state.pos
    if state.src.startswith("$$", start):
        return _double_dollars(state, silent)
    if not _single_dollars(state, True):
        return False
    before_a_digit = state.src[state.pos : state.pos + 1].isdigit()
    state.pos = start
    return not before_a_digit and _single_dollars(state, silent)


def _formula_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It may follow a line of text directly, or a line of the formula such as "- x" would begin a list."""
    line, count = state.line, len(state.tokens)
    if not _dollar_lines(state, start, min(end, start + _MOST_FORMULA_LINES), False):
        return False
    closes_earlier = "$$" in state.tokens[-1].content
    closes_another = silent and state.src.count("$$", state.bMarks[line], state.bMarks[start]) % 2 == 1
    found = not (closes_earlier or closes_another)
    if silent or not found:  # the plugin has no way to only look
        state.line = line
        del state.tokens[count:]
    return found


def _too_large(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Shown as it was typed: what is so deep that markdown-it would drop it, and a table too wide to lay out."""
    too_wide = state.src.count("|", state.bMarks[start], state.eMarks[start]) > _MOST_COLUMNS + 1
    is_table = too_wide and table(state, start, end, True)
    return (state.level >= _DEEPEST or is_table) and paragraph(state, start, end, silent)


def _hide_bars(state: StateCore) -> None:
    """The bars of $|H|$ are not to end a table's cell."""
    state.src = _DOLLARS.sub(lambda formula: formula[0].replace("|", _HIDDEN_BAR), state.src)


def _restore_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(_HIDDEN_BAR, "|")
