"""Who is working on a homework, and which ways of typing a name count as the same name."""

import re
import unicodedata
from datetime import UTC, datetime

from msgspec import Struct

from pac_explorer.lessons.ids import new_id
from pac_explorer.model.core.errors import InputError

_LONGEST_NAME = 100
# One sign, as different keyboards and automatic corrections write it.
_SAME_SIGNS = {
    "'": "’‘‛`´ʼʻ′＇",
    "-": "‐‑‒–—―−",
    " ": "・･",
    "i": "ıİ",
    "ş": "șȘ",
    "ţ": "țȚ",
    "е": "ёЁ",
    "ي": "ی",
    "ك": "ک",
}
_ONE_SIGN = {ord(other): usual for usual, others in _SAME_SIGNS.items() for other in others}
_GREEK_ACCENTS = re.compile("(?<=[α-ω])[\u0300-\u036f]+")  # capitals are written without them
_DOT_ON_I = re.compile("(?<=i)\u0307")  # left by turning İ into a small letter
# Thai, Lao, Chinese, Japanese and Korean names are written with a space or without one.
_UNSPACED = "\u0e00-\u0eff\u2e80-\u9fff\uac00-\ud7af\U00020000-\U0003ffff"
_IDLE_SPACES = f"(?<=[{_UNSPACED}'-]) | (?=[{_UNSPACED}'-])"  # too slow to compile at the start


class Student(Struct, frozen=True, omit_defaults=True):
    """The person to whom one piece of work on one homework belongs."""

    name: str
    id: str = ""  # given when the work begins. Work that began in version 2.0 has none
    detail: str = ""  # what tells them from a namesake on the same computer
    begun: str = ""
    branch: str = ""  # given when the work is taken up from a hand-in, which anybody who has the file can do

    @staticmethod
    def beginning(name: str, detail: str = "") -> "Student":
        return Student(checked_name(name), new_id(), detail, timestamp())

    @property
    def seed(self) -> str:
        """The text from which the student's own numbers follow."""
        return name_key(self.name) if self.id else folded(self.name)

    @property
    def full_name(self) -> str:
        return f"{self.name} ({self.detail})" if self.detail else self.name


def timestamp() -> str:
    return datetime.now(UTC).isoformat(" ", "seconds")


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not any(sign.isalnum() for sign in name) or len(name) > _LONGEST_NAME:
        raise InputError(f"Give a name or a student number, of at most {_LONGEST_NAME} characters.")
    return "".join(sign for sign in name if unicodedata.category(sign) != "Cc")


def folded(text: str) -> str:
    """In small letters, with single spaces, and with accents encoded in one way."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def name_key(name: str) -> str:
    """The same for every way of typing one name. For most names it is `folded`, so their numbers are as ever."""
    name = unicodedata.normalize("NFC", name).translate(_ONE_SIGN)
    visible = "".join(sign for sign in name if unicodedata.category(sign) != "Cf")
    letters = unicodedata.normalize("NFD", unicodedata.normalize("NFKC", visible).lower())
    letters = _DOT_ON_I.sub("", _GREEK_ACCENTS.sub("", letters))
    return re.sub(_IDLE_SPACES, "", folded(letters))
