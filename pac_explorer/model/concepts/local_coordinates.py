"""Coordinates that keep a polynomial's digits far from the origin, and at very large or small scales."""

import decimal
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.decimals import EXACT, as_decimals
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import Notation, digits_to_tell_apart
from pac_explorer.model.core.polygons import ROUNDING, Extent
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens

# What multiplying out may cost: digits of the weights, and powers of ten of their range.
_MOST_DIGITS_LOST, _MOST_POWERS_OF_TEN = 6, 50


@dataclass(frozen=True)
class LocalCoordinates:
    """Coordinates that measure each variable x as (x − origin)/unit, so that a polynomial in them keeps its digits.

    The numbers mean the decimals that they print as.
    """

    origin: tuple[float, ...]
    unit: tuple[float, ...]

    @staticmethod
    def plain(n: int) -> "LocalCoordinates":
        return LocalCoordinates((0.0,) * n, (1.0,) * n)

    @staticmethod
    def at(centre: Array, reach: float) -> "LocalCoordinates":
        return LocalCoordinates(tuple((centre + 0.0).tolist()), (_round_unit(reach),) * len(centre))

    @staticmethod
    def around(box: Extent) -> "LocalCoordinates":
        """Short numbers that put the box into about [−1, 1]."""
        origin, units = [], []
        for middle, side in zip(box.centre.tolist(), box.sides.tolist(), strict=True):
            unit = _round_unit(side / 2)
            units.append(unit)
            origin.append(round(middle, 1 - math.floor(math.log10(unit))) + 0.0)
        return LocalCoordinates(tuple(origin), tuple(units))

    @staticmethod
    def named_in(tokens: Tokens, names: Names) -> "LocalCoordinates":
        """By the first (x − a), (x − a)/s or (x/s) that a polynomial's text has for each variable."""
        found: dict[int, tuple[float, float]] = {}
        end = tokens.taken
        shape = [token.text if token.kind == "sign" else token.kind for token in tokens.all]
        for place in range(1, len(shape)):
            is_shifted = shape[place + 1 : place + 4] in (["-", "number", ")"], ["+", "number", ")"])
            is_divided = shape[place + 1 : place + 4] == ["/", "number", ")"]
            if shape[place - 1] != "(" or not (is_shifted or is_divided):
                continue
            tokens.taken = place
            try:
                column, origin = tokens.variable(names), 0.0
            except InputError:  # a number, or a product such as xy
                continue
            if is_shifted:
                origin = 0.0 - tokens.number()
                tokens.expect(")")
            unit = _round_unit(tokens.number()) if tokens.skip("/") else 1.0
            found.setdefault(column, (origin, unit))
        tokens.taken = end
        origins, units = zip(*(found.get(column, (0.0, 1.0)) for column in range(len(names))), strict=True)
        return LocalCoordinates(origins, units)

    def only(self, columns: Collection[int]) -> "LocalCoordinates":
        """With every other variable as it stands."""
        origin = tuple(value if j in columns else 0.0 for j, value in enumerate(self.origin))
        unit = tuple(value if j in columns else 1.0 for j, value in enumerate(self.unit))
        return LocalCoordinates(origin, unit)

    def are_needed_for(self, monomials: Collection[tuple[int, ...]]) -> bool:
        """Whether floats could not hold the weights of such a polynomial once it is multiplied out."""
        if all(len(monomial) < 2 for monomial in monomials):
            return False
        lost = [math.log10(1 + abs(origin) / unit) for origin, unit in zip(self.origin, self.unit, strict=True)]
        powers = [abs(math.log10(unit)) for unit in self.unit]
        return any(
            sum(lost[j] for j in monomial) > _MOST_DIGITS_LOST or sum(powers[j] for j in monomial) > _MOST_POWERS_OF_TEN
            for monomial in monomials
        )

    def of(self, X: Array) -> Array:
        return np.asarray((X - self.origin) / self.unit)

    def doubt(self, X: Array) -> Array:
        """How far `of` may be from `exactly`."""
        return np.asarray(4 * ROUNDING * (np.abs(X) + np.abs(self.origin)) / self.unit)

    def exactly(self, X: Array) -> Array:
        """As decimals. A unit has no prime factors but 2 and 5, so its reciprocal is a decimal too."""
        with decimal.localcontext(decimal.DefaultContext):
            reciprocals = 1 / as_decimals(self.unit)
        with decimal.localcontext(EXACT):
            return np.asarray((as_decimals(X) - as_decimals(self.origin)) * reciprocals)

    def written(self, names: Sequence[str], notation: Notation) -> list[str]:
        """Each coordinate, in brackets unless it is the variable itself."""
        texts = []
        for name, origin, unit in zip(names, self.origin, self.unit, strict=True):
            text = notation.name(name)
            if origin:
                digits = digits_to_tell_apart(origin, origin + unit)
                text = f"({text} {notation.sign(origin < 0)} {notation.number(abs(origin), digits)})"
            if unit != 1:
                divisor = notation.number(unit)
                text = f"({text}/({divisor}))" if " " in divisor else f"({text}/{divisor})"
            texts.append(text)
        return texts


def _round_unit(length: float) -> float:
    """The least of 1, 2 and 5 times a power of ten that is no shorter; 1 for a length that floats cannot divide by."""
    if length < 1e-300:
        return 1.0
    power = decimal.Decimal(repr(float(length))).adjusted()
    return next(unit for unit in (float(f"{digit}e{power}") for digit in (1, 2, 5, 10)) if unit >= length)
