"""A formula's MathML as text. Formulas that differ only in their numbers share one conversion."""

import re
from contextlib import suppress
from functools import lru_cache

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.conversion import converted
from pac_explorer.views.mathml.elements import written

Pieces = tuple[tuple[str, ...], ...]
_LONG_NUMBER = re.compile(r"([0-9]+\.[0-9]+|[0-9]{3,})")
# A macro might use one number both as a number and as a length.
_MAY_DEFINE = re.compile(r"\\(g?def|let|[a-z]*command|Declare)")
_STAND_INS = range(900, 1_000)


@lru_cache(maxsize=1_024)
def pieces_of(latex: str, inline: bool) -> Pieces:
    """For each piece between which a line may break, the MathML of its atoms: what stands side by side in it."""
    parts = _LONG_NUMBER.split(latex)
    numbers = parts[1::2]
    if 0 < len(numbers) <= len(_STAND_INS) and not _MAY_DEFINE.search(latex):
        # Each is as long as its number, so that the formula breaks in the same places.
        stand_ins = [str(each).ljust(len(number), "0") for each, number in zip(_STAND_INS, numbers, strict=False)]
        parts[1::2] = stand_ins
        with suppress(FormulaError):
            pieces = _with_numbers(_written("".join(parts), inline), dict(zip(stand_ins, numbers, strict=True)))
            if pieces:
                return pieces
    return _written(latex, inline)


@lru_cache(maxsize=1_024)
def _written(latex: str, inline: bool) -> Pieces:
    return tuple(tuple(map(written, piece)) for piece in converted(latex, inline))


def _with_numbers(pieces: Pieces, numbers: dict[str, str]) -> Pieces | None:
    """None unless each stand-in has become one whole number, which that of x^123 or of a length has not."""
    used = []

    def replaced(found: re.Match[str]) -> str:
        used.append(found[1])
        return f"<mn>{numbers.get(found[1])}</mn>"

    result = tuple(tuple(re.sub(r"<mn>([0-9.]{3,})</mn>", replaced, atom) for atom in piece) for piece in pieces)
    return result if sorted(used) == sorted(numbers) else None
