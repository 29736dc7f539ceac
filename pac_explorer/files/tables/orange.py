"""Orange's headers: names, types and flags on three lines, or a prefix such as `cD#` on each name."""

import re
from itertools import zip_longest
from typing import Literal

from pac_explorer.files.tables.table import Declaration, Row

_KINDS: dict[str, Literal["number", "category"]] = {
    "c": "number",
    "continuous": "number",
    "d": "category",
    "discrete": "category",
}
_TEXT_TYPES = ("s", "string", "text", "t", "time")
_ROLES: dict[str, Literal["label", "meta", "ignored"]] = {
    "c": "label",
    "class": "label",
    "m": "meta",
    "meta": "meta",
    "i": "ignored",
    "ignore": "ignored",
    "w": "ignored",
    "weight": "ignored",
}
_PREFIXED = re.compile(r"(?=[^#])([cmi]?)([CDST]?)#(.+)")


def split_orange_header(head: list[Row], name: str) -> tuple[list[Row], tuple[Declaration, ...]]:
    """The rows without the lines of types and flags, and what those declare: nothing, if this is not Orange's."""
    names = head[0].cells
    second, third = ([cell.lower() for cell in head[index].cells] if index < len(head) else [] for index in (1, 2))
    # A line of types or flags that is all blank has been skipped by now.
    for types, flags, skipped in ((second, third, 2), (second, [], 1), ([], second, 1)):
        if len(head) > skipped and _is_header(types, flags, name.lower().endswith(".tab")):
            declared = [_declaration(kind, flag) for _, kind, flag in zip_longest(names, types, flags, fillvalue="")]
            return [head[0], *head[skipped + 1 :]], tuple(declared)
    matches = [_PREFIXED.fullmatch(cell) for cell in names]
    if any(match and match[2] for match in matches):
        parts = [match.groups() if match else ("", "", cell) for match, cell in zip(matches, names, strict=True)]
        renamed = Row(head[0].line, [cell for _, _, cell in parts])
        return [renamed, *head[1:]], tuple(_declaration(kind.lower(), flag) for flag, kind, _ in parts)
    return head, ()


def _is_header(types: list[str], flags: list[str], named_tab: bool) -> bool:
    words = [word for cell in flags for word in cell.split()]
    if not all(word in _ROLES or "=" in word for word in words):
        return False
    # A discrete type may be written as the list of its values.
    if not all(not cell or cell in _KINDS or cell in _TEXT_TYPES or " " in cell for cell in types):
        return False
    # Single letters could also be data, so something more must point to Orange.
    if any(word in ("class", "meta") for word in words):
        return bool(types) or not all(flags)
    typed = [cell for cell in types if cell in _KINDS]
    if flags and not any(word in _ROLES for word in words):
        return False
    return bool(typed) and (named_tab or any(len(cell) > 1 for cell in typed) or not all(flags))


def _declaration(type_: str, flags: str) -> Declaration:
    role = next((_ROLES[word] for word in flags.split() if word in _ROLES), None)
    if type_ in _TEXT_TYPES:
        return Declaration("category", role or "meta")
    return Declaration("category" if " " in type_ else _KINDS.get(type_), role)
