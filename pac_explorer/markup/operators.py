"""Where a concept's formula may break: before an operator, and before the loosest one that will do."""

import re
from collections.abc import Callable
from itertools import pairwise

from pac_explorer.markup.breaks import NO_BREAK_SPACE, WORD_JOINER

# From the loosest to the tightest. The first is the remark after a formula, such as (12 clauses).
_OPERATORS = (
    r"(?<= ) (?=\()",
    " (?=else )",
    " (?=then )",
    " (?=[∨∪] )",
    " (?=⊕ )",
    " (?=∧ )",
    "(?<=,) ",
    " (?=[×≥≤<>] )",
    " (?=[+−] )",
)
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_PARTS = re.compile("|".join([*(f"({each})" for each in _OPERATORS), _QUOTED, r"[()\[\]]"]))
_EQUATION = re.compile(r"(?:[^=]{1,24} )?\S{1,2} = .*(?: [∧∨⊕∪] | else ).*[^.]")
_DASH_IN_A_NAME = re.compile(r"(?<=\w)[-/](?=\w)")


def is_equation(text: str) -> bool:
    """Whether it is like h = z₁ ∧ z₂, and not a sentence that quotes a formula."""
    return _EQUATION.fullmatch(text) is not None


def lines_apart(text: str, fits: Callable[[str], bool]) -> list[str]:
    """The pieces between which a line may break. A rule, a clause or a term is divided only if it fits no line."""
    if fits(text):
        return [text]
    places = _loosest_spaces(text)
    if not places:
        return [text]
    pieces = (text[start + 1 : end] for start, end in pairwise([-1, *places, len(text)]))
    return [part for piece in pieces for part in lines_apart(piece, fits)]


def with_breaks_at_operators(text: str, fits: Callable[[str], bool]) -> str:
    """All other spaces become ones that do not break."""

    def unbroken(piece: str) -> str:
        return _DASH_IN_A_NAME.sub(rf"\g<0>{WORD_JOINER}", piece.replace(" ", NO_BREAK_SPACE))

    return " ".join(unbroken(piece) if fits(piece) else piece for piece in lines_apart(text, fits))


def cut_at_an_operator(text: str, fits: Callable[[str], bool]) -> str:
    """As much as fits on one line, and dots for the rest. The first piece is kept even if it is too long."""
    if fits(text):
        return text
    kept, *others = lines_apart(text, lambda piece: fits(f"{piece} …"))
    for piece in others:
        if not fits(f"{kept} {piece} …"):
            return f"{kept} …"
        kept = f"{kept} {piece}"
    return kept


def _loosest_spaces(text: str) -> list[int]:
    """The places of the spaces at the loosest operator among those within the fewest brackets."""
    depth = 0
    places: dict[tuple[int, int], list[int]] = {}
    for found in _PARTS.finditer(text):
        if found.lastindex:
            places.setdefault((depth, found.lastindex), []).append(found.start())
        elif found[0] in ("(", "["):
            depth += 1
        elif found[0] in (")", "]"):
            depth -= 1
    return places[min(places)] if places else []
