"""The one reader of a typed number, for every field of the window and every flag of the command line."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation

from pac_explorer.model.core.errors import InputError

_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}((,[0-9]{3}){2,}(\.[0-9]*)?|,[0-9]{3}\.[0-9]*)")
_EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_SPACED = re.compile(r"[+-]?[1-9][0-9]{0,2}([ '][0-9]{3})+([.,][0-9]*)?")
_MOST_DIGITS = 400
# Not NFKC, which would turn 10² into 102.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN_SIGNS = _FULL_WIDTH | str.maketrans("−‐‑‒–—’٫。٪⁄", "------'..%/")


def in_ascii(text: str) -> str:
    """A number as word processors and other keyboards write it, in the usual digits and signs."""
    signs = " ".join(text.translate(_PLAIN_SIGNS).split())
    return "".join(str(unicodedata.decimal(sign, sign)) for sign in signs)


def read_number(text: str, name: str) -> float:
    """With a decimal point or a decimal comma. The caller checks the range, which NaN is never in."""
    exact = _decimal(text, name, "a number", doubtful_marks=",")
    if exact and not float(exact):
        raise InputError(f"{name} is too close to 0 to be told from it: {text.strip()[:30]}.")
    return float(exact)


def read_whole(text: str, name: str) -> int:
    exact = _decimal(text, name, "a whole number", doubtful_marks=",.")
    if not exact.is_finite() or exact != exact.to_integral_value():
        raise InputError(f"{name} must be a whole number, not {text[:30]!r}.")
    if exact.adjusted() > _MOST_DIGITS:
        raise InputError(f"{name} is far too large: {text.strip()[:30]}.")
    return int(exact)


def could_be_thousands(text: str, marks: str = ",") -> bool:
    """1,000 is a thousand in London and one in Paris."""
    found = _EITHER_WAY.fullmatch(text)
    return found is not None and found[1] in marks


def require_clear(plain: str, name: str, doubtful_marks: str) -> None:
    if could_be_thousands(plain, doubtful_marks):
        small, large = Decimal(plain.replace(",", ".")).normalize(), re.sub("[.,]", "", plain)
        raise InputError(f"{name} is unclear: {plain} could mean {small:f} or {large}. Type one of those.")


def _decimal(text: str, name: str, kind: str, doubtful_marks: str) -> Decimal:
    plain = in_ascii(text)
    if _SPACED.fullmatch(plain):
        return Decimal(re.sub("[ ']", "", plain).replace(",", "."))
    require_clear(plain, name, doubtful_marks)
    try:
        exact = Decimal(plain.replace(",", "" if _GROUPED.fullmatch(plain) else "."))
    except InvalidOperation:
        exact = None
    if exact is None or exact.is_snan():
        raise InputError(f"{name} must be {kind}, not {text[:30]!r}.")
    return exact
