"""What one cell says: a sign, a gap or a number, as people write them. And how messages quote cells."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Array

MINUS_SIGNS = "−–—‐‑‒﹣－➖"
PADDING = " \t\r\n\v\f\0\x1a\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"
FEW_VALUES = 10  # up to this many different whole numbers may be categories
# Single quotes, and the curly ones that word processors put in. Straight double quotes are part of CSV itself.
OPENING_QUOTES, CLOSING_QUOTES = "'‘“", "'’”"
LABEL_NAMES = ("label", "class", "target")
YES_NO = {"yes": True, "no": False, "y": True, "n": False, "true": True, "false": False}
T_F = {"t": True, "f": False}
SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")
EITHER_MARK = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")  # 1,234 has decimals or thousands

_SIGNS = YES_NO | T_F | {"+": True, "-": False, "positive": True, "negative": False, "pos": True, "neg": False}
_MISSING = frozenset(("", "?", "na", "n/a", "nan", "<na>", *SPREADSHEET_ERRORS))
_PLAIN_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))
_GROUPED = {
    ".": re.compile(r"[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?"),
}


def folded(text: str) -> str:
    """Text without the differences that people do not mean: case, width, padding and the kind of dash."""
    if text.isascii():
        return text.strip().lower()
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_MINUS).strip(PADDING).casefold()


def composed(text: str) -> str:
    """macOS stores accents as separate characters."""
    return unicodedata.normalize("NFC", text)


def caseless(text: str) -> str:
    """Single letters keep their case, since codes such as A and a differ in nothing else."""
    return composed(text) if len(composed(text)) == 1 else composed(text).lower()


def unguarded(cell: str) -> str:
    """Without the apostrophes that keep a name from being a formula in a spreadsheet."""
    return cell[1:].removesuffix("'") if cell.startswith("'") else composed(cell)


def unquoted(cell: str) -> str:
    """Without the single or curly quotes around it.

    >>> print(unquoted("'it''s'"), unquoted("5'"), unquoted("'tis"))
    it's 5' 'tis
    """
    text = cell.strip(PADDING)
    if len(text) < 2 or text[0] not in OPENING_QUOTES or text[-1] not in CLOSING_QUOTES:
        return cell
    return text[1:-1].replace("''", "'").replace("\\'", "'")


def parse_label(text: str) -> bool | None:
    """True for +, False for −, and None for anything else.

    >>> [parse_label(text) for text in ("Yes", "−1", "2")]
    [True, False, None]
    """
    word = folded(text)
    if word in _SIGNS:
        return _SIGNS[word]
    return {1.0: True, 0.0: False, -1.0: False}.get(parse_number(word, "," if len(word) < 5 and "," in word else "."))


def is_surely_sign(text: str) -> bool:
    """In a first row, `y` and `positive` are names more often than they are labels."""
    return parse_label(text) is not None and folded(text) not in ("y", "n", "t", "f", "positive", "pos")


def names_label(cells: list[str]) -> bool:
    return any(folded(cell) in LABEL_NAMES for cell in cells)


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING


def is_missing_number(text: str) -> bool:
    """Among numbers, None and null are gaps. Among words they may well be values."""
    return is_missing(text) or text.lower() in ("none", "null")


def parse_number(text: str, mark: str = ".") -> float:
    """NaN for what is no number with this decimal mark."""
    text = folded(text)
    if _GROUPED[mark].fullmatch(text):
        text = re.sub("[, '’]" if mark == "." else "[. '’]", "", text)
    try:
        return math.nan if "_" in text or (mark == "," and "." in text) else float(text.replace(mark, "."))
    except ValueError:
        return math.nan


def is_number(text: str) -> bool:
    return not (math.isnan(parse_number(text)) and math.isnan(parse_number(text, ",")))


def marks_in(texts: Iterable[str]) -> set[str]:
    """The decimal marks without which some of these texts would be no number."""
    readings = ({mark for mark in ".," if not math.isnan(parse_number(text, mark))} for text in texts)
    return {marks.pop() for marks in readings if len(marks) == 1}


def shown(text: str) -> str:
    return repr(text if len(text) <= 40 else text[:37] + "…")


def listed(values: Sequence[str], most: int = 12) -> str:
    return ", ".join(map(shown, values[:most])) + _and_more(len(values) - most)


def on_lines(lines: Sequence[int] | Array) -> str:
    return ("line " if len(lines) == 1 else "lines ") + ", ".join(map(str, lines[:8])) + _and_more(len(lines) - 8)


def _and_more(count: int) -> str:
    return f" and {count:,} more" if count > 0 else ""


def left_out(lines: Array, reason: str) -> str:
    return f"Left out {counted(len(lines), 'row')} {reason}: {on_lines(lines)}."
