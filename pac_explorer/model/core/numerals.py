"""One number as people write it, with a decimal point or comma and with marks between its thousands. No arithmetic."""

import re
import unicodedata
from decimal import Decimal, InvalidOperation

from pac_explorer.model.core.errors import InputError

_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}((,[0-9]{3}){2,}(\.[0-9]*)?|,[0-9]{3}\.[0-9]*)")
_EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}")
_SPACED = re.compile(r"[+-]?[1-9][0-9]{0,2}([ '][0-9]{3})+([.,][0-9]*)?")
# Not NFKC, which would turn 10² into 102.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN_SIGNS = _FULL_WIDTH | str.maketrans("−‐‑‒–—’٫。٪⁄", "------'..%/")


def in_ascii(text: str) -> str:
    """A number as word processors and other keyboards write it, in the usual digits and signs."""
    signs = " ".join(text.translate(_PLAIN_SIGNS).split())
    return signs if signs.isascii() else "".join(str(unicodedata.decimal(sign, sign)) for sign in signs)


def could_be_thousands(text: str, marks: str = ",") -> bool:
    """1,000 is a thousand in London and one in Paris."""
    found = _EITHER_WAY.fullmatch(text)
    return found is not None and found[1] in marks


def two_readings(plain: str) -> tuple[str, str]:
    """Of what could be thousands, each written so that it cannot be taken for the other."""
    small = f"{Decimal(plain.replace(',', '.')).normalize():f}"
    return small + "0" if small == plain else small, re.sub("[.,]", "", plain)


def require_clear(plain: str, name: str, doubtful_marks: str) -> None:
    if could_be_thousands(plain, doubtful_marks):
        small, large = two_readings(plain)
        raise InputError(f"{name} is unclear: {plain} could mean {small} or {large}. Type one of those.")


def numeral(text: str, name: str, doubtful_marks: str = ",") -> Decimal | None:
    """None if the text is not one number."""
    plain = in_ascii(text)
    if _SPACED.fullmatch(plain):
        return Decimal(re.sub("[ ']", "", plain).replace(",", "."))
    require_clear(plain, name, doubtful_marks)
    try:
        exact = Decimal(plain.replace(",", "" if _GROUPED.fullmatch(plain) else "."))
    except InvalidOperation:
        return None
    return None if exact.is_snan() else exact
