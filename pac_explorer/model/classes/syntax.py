"""Concepts from text and back, for every kind that the catalog brings. Text is parsed, never evaluated."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np

from pac_explorer.model.classes import catalog  # noqa: F401  (it defines the kinds)
from pac_explorer.model.concepts import polygon  # noqa: F401  (no class does)
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Names
from pac_explorer.model.core.tokens import Tokens


def kinds() -> list[type[Concept]]:
    """In the order of their names, which decides between two that can read one text. Rename a kind with care."""
    found = Concept.__subclasses__()
    for kind in found:
        found += kind.__subclasses__()
    return sorted((kind for kind in found if not kind.foreign), key=lambda kind: kind.__name__)


def shapes(n: int) -> list[type[Concept]]:
    """The kinds that the mouse can draw."""
    return [kind for kind in kinds() if kind.shape_name and n in kind.drawn_in]


def parse_concept(text: str, names: Sequence[str], bits: bool) -> Concept:
    """Each kind has a try. If all fail, the one that read furthest knows best what is wrong."""
    tokens, slips = Tokens(text), []
    for read in [*(kind.read for kind in kinds() if "read" in vars(kind)), _read_fields]:
        tokens.taken = 0
        try:
            if (concept := read(tokens, tuple(names), bits)) is not None:
                tokens.expect_end()
                return concept
        except InputError as slip:
            slips.append((tokens.taken, slip))
    if not slips:
        *others, last = (kind.example for kind in kinds() if kind.example)
        tokens.fail(f"{', '.join(others)}, or {last}")
    raise max(slips, key=lambda pair: pair[0])[1]


def concept_text(concept: Concept, names: Names) -> str:
    """Text that parses back, also for a kind that has no syntax: then its name and its fields."""
    if concept.readable:
        return concept.write(names)
    if concept.foreign:
        raise InputError("Your h is a function, which no scene can hold. Return it as text to keep it.")
    try:
        fields = json.dumps(
            vars(concept), default=lambda value: {"array": value.tolist()} if value.ndim else value.item()
        )
    except (AttributeError, TypeError):
        raise InputError(
            f"A {type(concept).__name__} holds more than numbers and text, and cannot be stored."
        ) from None
    return f"{type(concept).__name__}({json.dumps(fields)}, {len(names)})"


def _read_fields(tokens: Tokens, names: Names, bits: bool) -> Concept | None:
    kind = next((kind for kind in kinds() if not kind.readable and kind.__name__ == tokens.next.text), None)
    if kind is None:
        return None
    tokens.take()
    tokens.expect("(")
    if tokens.next.kind != "quoted":
        tokens.fail("its quoted fields")
    fields = tokens.take().text
    tokens.expect(",")
    n = tokens.number()
    tokens.expect(")")
    if n != len(names):
        raise InputError(f"That {kind.__name__} is for {n:g} variables, not {len(names)}.")
    try:
        concept = object.__new__(kind)
        vars(concept).update({key: _frozen(value) for key, value in json.loads(fields).items()})
        concept.predict(np.zeros((1, len(names)), bool if bits else float))
        concept.write(names), hash(concept)
    except Exception:  # whatever its methods make of the wrong fields
        raise InputError(f"Those are not the fields of a {kind.__name__}.") from None
    return concept


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return np.array(value["array"])
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
