"""Cells with a fixed meaning: signs, yes and no, and missing values."""

import unicodedata

MINUS_SIGNS = "−–—‐‑‒﹣－➖"
PADDING = " \t\r\n\v\f\u00a0\u2002\u2003\u2007\u2009\u200b\u202f\u3000\ufeff"
LABEL_NAMES = ("label", "class", "target")
YES_NO = {"yes": True, "no": False, "y": True, "n": False, "true": True, "false": False}
SPREADSHEET_ERRORS = ("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!")

_SIGNS = YES_NO | {"+": True, "-": False, "positive": True, "negative": False, "pos": True, "neg": False}
_NUMBER_SIGNS = {1.0: True, 0.0: False, -1.0: False}
_MISSING = frozenset(("", "?", "na", "n/a", "nan", "<na>", *SPREADSHEET_ERRORS))
_PLAIN_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))


def folded(text: str) -> str:
    """Text without the differences that people do not mean: case, width, padding and the kind of dash."""
    if text.isascii():
        return text.strip().lower()
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_MINUS).strip(PADDING).casefold()


def composed(text: str) -> str:
    """macOS stores accents as separate characters."""
    return unicodedata.normalize("NFC", text)


def parse_label(text: str) -> bool | None:
    """True for +, False for −, and None for anything else.

    >>> [parse_label(text) for text in ("Yes", "−1", "2")]
    [True, False, None]
    """
    word = folded(text)
    if word in _SIGNS:
        return _SIGNS[word]
    try:
        return None if "_" in word else _NUMBER_SIGNS.get(float(word.replace(",0", ".0") if len(word) < 5 else word))
    except ValueError:
        return None


def is_surely_sign(text: str) -> bool:
    """In a first row, `y` and `positive` are names more often than they are labels."""
    return parse_label(text) is not None and folded(text) not in ("y", "n", "positive", "pos")


def names_label(cells: list[str]) -> bool:
    return any(folded(cell) in LABEL_NAMES for cell in cells)


def is_missing(text: str) -> bool:
    return text.lower() in _MISSING


def is_missing_number(text: str) -> bool:
    """Among numbers, None and null are gaps. Among words they may well be values."""
    return is_missing(text) or text.lower() in ("none", "null")
