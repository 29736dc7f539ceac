"""The members of a finite class, from the text of a grid or a table."""

import itertools
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction

from pac_explorer.model.classes.built.form import words_in
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.point_set import PointSet
from pac_explorer.model.core import limits
from pac_explorer.model.core.arithmetic import as_decimal
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.decimals import as_fraction
from pac_explorer.model.core.errors import EmptyShapeError, InputError
from pac_explorer.model.core.notation import KEYWORDS, PLAIN_WORD, TEXT, counted
from pac_explorer.model.core.numbers import read_number
from pac_explorer.model.core.sample import Variables
from pac_explorer.model.core.terms import split_power
from pac_explorer.model.core.tokens import Token, Tokens

MOST_POINTS = 1_000
TO_BE_LISTED = "hypotheses to be listed"
_LABELS = str.maketrans("+-−–", "1000", " \t")
_COMPARISONS = (">", "<", ">=", "<=")


@contextmanager
def within(formula: str) -> Iterator[None]:
    """A message about one formula of a class says which."""
    try:
        yield
    except InputError as error:
        shown = formula if len(formula) <= 60 else f"{formula[:56]} …"
        raise InputError(f"In “{shown}”: {error}") from None


def of_a_list(formulas: Sequence[str], variables: Variables) -> list[Concept]:
    limits.require_at_most(len(formulas), limits.MEMBERS, TO_BE_LISTED)
    members = []
    for formula in formulas:
        with within(formula):
            members.append(parse_concept(formula, *variables))
    return members


def of_a_table(rows: Sequence[str]) -> tuple[list[Concept], int]:
    """Its hypotheses, and how many points it has."""
    limits.require_at_most(len(rows), limits.MEMBERS, TO_BE_LISTED)
    labels = [row.translate(_LABELS) for row in rows]
    limits.require_at_most(len(labels[0]), MOST_POINTS, "points in a table")
    for number, row in enumerate(labels, 1):
        if stray := re.search("[^01]", row):
            raise InputError(f"Row {number:,} of the table has “{stray[0]}”. A label is 1 or 0, or else + or -.")
        if len(row) != len(labels[0]):
            has = counted(len(row), "label")
            raise InputError(f"Row {number:,} of the table has {has}, but the first row has {len(labels[0]):,}.")
    members = [PointSet.of([point for point, label in enumerate(row, 1) if label == "1"]) for row in labels]
    return members, len(labels[0])


def of_a_grid(template: str, ranges: Sequence[str], variables: Variables) -> list[Concept]:
    """A shape that ends before it starts, such as [a, b] with a > b, is the empty set."""
    steps = dict(_range(each, variables) for each in ranges)
    if len(steps) < len(ranges):
        raise InputError("A parameter of the grid has two ranges.")
    limits.require_at_most(math.prod(count for _, _, count in steps.values()), limits.MEMBERS, TO_BE_LISTED)
    used = {split_power(token.text)[0] for token, _ in words_in(template)}
    if unused := [name for name in steps if name not in used]:
        raise InputError(f"The concept “{template[:60]}” does not use the parameter {unused[0]}.")
    pieces = _pieces(template, set(steps))
    values = [[first + place * step for place in range(count)] for first, step, count in steps.values()]
    members = []
    for chosen in itertools.product(*values):
        with within(template):
            text = _filled(pieces, dict(zip(steps, map(as_decimal, chosen), strict=True)), variables.bits)
        with within(text):
            try:
                members.append(parse_concept(text, *variables))
            except EmptyShapeError:
                if Tokens(text).holds("|", "&", "!") and len(variables.names) > 1:
                    raise
                members.append(_without_empty_intervals(text, variables))
    return members


def _without_empty_intervals(text: str, variables: Variables) -> Concept:
    def kept(interval: re.Match[str]) -> str:
        low, high = Tokens(interval[0]).numbers("[", "]", 2)
        return interval[0] if low <= high else "false"

    return parse_concept(re.sub(r"\[[^]]*\]", kept, text), *variables) if len(variables.names) == 1 else NEVER


def _range(text: str, variables: Variables) -> tuple[str, tuple[Fraction, Fraction, int]]:
    """A parameter, with its first value, its step and its number of values."""
    name, _, numbers = (each.strip() for each in text.partition("="))
    parts = numbers.split(":")
    if not re.fullmatch(PLAIN_WORD, name) or name.lower() in KEYWORDS or len(parts) not in (2, 3):
        raise InputError(f"A range is a name with first:last:step, such as r = 0:0.5:0.01, not “{text[:40]}”.")
    if name in variables.names or (name, variables.names) == ("x", ("x1",)):
        raise InputError(f"{name} is a variable, so the parameter needs another name.")
    subjects = (f"The {each} of {name}" for each in ("first value", "last value", "step"))
    first, last, step = (as_fraction(read_number(*pair)) for pair in zip([*parts, "1"], subjects, strict=False))
    if step <= 0 or last < first:
        raise InputError(f"The range of {name} must rise from its first value to its last, by a step above 0.")
    return name, (first, step, math.floor((last - first) / step * (1 + Fraction(1, 10**12))) + 1)


def _pieces(template: str, parameters: set[str]) -> list[tuple[str, bool]]:
    """The template, cut into what stays, and formulas in the parameters alone, which become numbers."""
    tokens = Tokens(template).all
    words = {token.place: split_power(token.text)[0] for token, _ in words_in(template)}
    pieces, start, index = [], 0, 0
    while index < len(tokens) - 1:
        stop = _end_of_a_number(tokens, index)
        named = {words[token.place] for token in tokens[index:stop] if token.place in words}
        if not (named and named <= parameters):
            stop = index + (words.get(tokens[index].place) in parameters)
        if stop > index:
            first, last = tokens[index].place - 1, tokens[stop].place - 1
            follows_a_factor = index > 0 and (tokens[index - 1].kind != "sign" or tokens[index - 1].text == ")")
            pieces += [(template[start:first] + "*" * follows_a_factor, False), (template[first:last], True)]
            start = last
        index = max(stop, index + 1)
    return [*pieces, (template[start:], False)]


def _end_of_a_number(tokens: list[Token], start: int) -> int:
    """If a place for one number starts here, as in [a, a + 1] or x >= a/2, the index after its last token."""
    if not start or tokens[start - 1].text not in ("[", "(", "{", ",", *_COMPARISONS):
        return start
    depth = 0
    for index, token in enumerate(tokens[start:], start):
        depth += (token.text == "(") - (token.text == ")")
        if (
            depth < 0
            or token.kind == "end"
            or (not depth and token.text in ("]", "}", ",", "&", "|", "then", *_COMPARISONS))
        ):
            return index
    return start


def _filled(pieces: list[tuple[str, bool]], values: dict[str, Decimal], bits: bool) -> str:
    text = ""
    for place, (piece, is_number) in enumerate(pieces):
        if is_number:
            typed = piece.strip()
            value = float(values[typed]) if typed in values else read_number(typed, "It", values)  # type: ignore[arg-type]
            # A sign would not survive a power, nor follow a *.
            is_factor = text.rstrip().endswith(("*", "/")) or pieces[place + 1][0].lstrip().startswith("^")
            piece = f" ({TEXT.number(value)}) " if value < 0 and is_factor and not bits else f" {TEXT.number(value)} "
        text += piece
    return " ".join(text.split()) if '"' not in text else text
