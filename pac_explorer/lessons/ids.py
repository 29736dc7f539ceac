"""Ids that last, whatever is reworded or moved."""

import os
import unicodedata
import zlib
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

_OPTION_IDS, _MOST_PLACES = 10**9, 1_000
_ALIKE = 0.8  # the share of its letters that a reworded option keeps


def new_id() -> str:
    return os.urandom(6).hex()


def _numbers_in(text: str) -> list[str]:
    """Its digits and mathematical signs, of which one is enough to make another option."""
    return [sign for sign in text if sign in "-/%^" or unicodedata.category(sign) in ("Nd", "No", "Sm")]


def ids_of_options(options: Sequence[str], earlier: Mapping[int, str]) -> tuple[int, ...]:
    """An option keeps its id when it is moved or slightly reworded. Any other gets an id that no reply can hold."""
    pairs = [
        (SequenceMatcher(None, option, text).ratio(), place, key)
        for place, option in enumerate(options)
        for key, text in earlier.items()
        if _numbers_in(option) == _numbers_in(text)
    ]
    found: dict[int, int] = {}
    for likeness, place, key in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _ALIKE and place not in found and key not in found.values():
            found[place] = key
    return tuple(found.get(place, _id_of(f"{place} {option}")) for place, option in enumerate(options))


def _id_of(text: str) -> int:
    return _MOST_PLACES + zlib.crc32(text.encode()) % (_OPTION_IDS - _MOST_PLACES)
