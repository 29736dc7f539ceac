"""Concepts from text and back, for every kind that the catalog brings. Text is parsed, never evaluated."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from pac_explorer.model.classes import catalog  # noqa: F401  (it defines the kinds)
from pac_explorer.model.concepts import point_set, polygon  # noqa: F401  (no class of the catalog does)
from pac_explorer.model.concepts.combined import Intersection, Union, negated
from pac_explorer.model.concepts.featured import Featured, Features, are_tests
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import FROM_SUBSCRIPTS
from pac_explorer.model.core.sample import Names, checked_names
from pac_explorer.model.core.terms import read_term
from pac_explorer.model.core.tokens import Tokens

_OF_TESTS = (">", "<", ">=", "<=", "&", "|", "!", "[", "{")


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
    return read_concept(Tokens(text), tuple(names), bits)


def read_concept(tokens: Tokens, names: Names, bits: bool, depth: int = 0) -> Concept:
    """A concept of one kind, or several that are combined by not, and, or, or one of new variables."""
    limits.require_at_most(depth, limits.NESTING, "levels of brackets")
    try:
        return _of_one_kind(tokens, names, bits)
    except InputError:
        is_plain_formula = bits and not (
            tokens.holds("^", ">", "<", "if", "=") or "vote" in (t.text for t in tokens.all)
        )
        combined = None if is_plain_formula else _combined(tokens, names, bits, depth + 1)
        if combined is None:
            raise
        return combined


def _of_one_kind(tokens: Tokens, names: Names, bits: bool) -> Concept:
    """Each kind has a try. If all fail, the one that read furthest knows best what is wrong."""
    slips = []
    for read in [*(kind.read for kind in kinds() if "read" in vars(kind)), _read_fields]:
        tokens.taken = 0
        try:
            if (concept := read(tokens, names, bits)) is not None:
                tokens.expect_end()
                return concept
        except InputError as slip:
            slips.append((tokens.taken, slip))
    if not slips:
        *others, last = (kind.example for kind in kinds() if kind.example)
        tokens.fail(f"{', '.join(others)}, or {last}")
    raise max(slips, key=lambda pair: pair[0])[1]


def _combined(tokens: Tokens, names: Names, bits: bool, depth: int) -> Concept | None:
    tokens.taken, end = 0, len(tokens.all) - 1
    if "where" not in names and (wheres := tokens.outermost("where")):
        return _featured(tokens.part(0, wheres[0]), tokens.part(wheres[0] + 1, end), names, bits, depth)
    # The tests of a list may hold an &, and books differ on whether XOR binds more tightly than AND.
    if tokens.at("if") or (bits and tokens.outermost("^")):
        return None
    for sign, kind in (("|", Union), ("&", Intersection)):
        if len(parts := tokens.split(sign)) > 1:
            return kind.of(read_concept(part, names, bits, depth) for part in parts)
    if tokens.at("!"):
        return negated(read_concept(tokens.part(1, end), names, bits, depth))
    if tokens.at("(") and tokens.outermost(")") == [end - 1]:
        return read_concept(tokens.part(1, end - 1), names, bits, depth)
    return None


def _featured(inner: Tokens, definitions: Tokens, names: Names, bits: bool, depth: int) -> Concept:
    new_names, formulas = [], []
    for definition in definitions.split(";"):
        if definition.next.kind != "word":
            definition.fail("the name of a new variable, as in u = x*y")
        new_names.append(definition.take().text.translate(FROM_SUBSCRIPTS))
        definition.expect("=")
        formulas.append(definition.part(2, len(definition.all) - 1))
    # A test is written in brackets, which tells the bit z1 from the number z1.
    tests = all(each.at("(") and each.outermost(")") == [len(each.all) - 2] for each in formulas)
    features = read_features(formulas, names, bits, tests, depth)
    if [token.text for token in inner.all[:2]] in ([*new_names, "in"], [*new_names, "∈"]):
        inner = inner.part(2, len(inner.all) - 1)
    known = checked_names(new_names, len(new_names))
    return Featured.of(read_concept(inner, known, are_tests(features), depth), features)


def read_features(formulas: list[Tokens], names: Names, bits: bool, tests_first: bool, depth: int = 0) -> Features:
    """All as tests, which give bits, or else all as formulas that give numbers; or in the other order."""

    def as_tests() -> Features:
        return tuple(read_concept(each, names, bits, depth) for each in formulas)

    def as_numbers() -> Features:
        return tuple(read_term(each.part(0, len(each.all) - 1), names) for each in formulas)

    looks_like_tests = any(each.holds(*_OF_TESTS) for each in formulas)
    if tests_first or looks_like_tests:
        try:
            return as_tests()
        except InputError:
            if looks_like_tests:
                raise
            return as_numbers()
    try:
        return as_numbers()
    except InputError:
        with suppress(InputError):
            return as_tests()
        raise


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
