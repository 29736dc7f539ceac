"""Where a polynomial is above 0."""

import decimal
import itertools
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

import numpy as np

from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.local_coordinates import LocalCoordinates
from pac_explorer.model.core import limits
from pac_explorer.model.core.arrangement import Edges, curve_of
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.decimals import EXACT, as_decimals, as_fraction, shifted, tidy
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import SUPERSCRIPTS, TEXT, Notation, rounded
from pac_explorer.model.core.polygons import ROUNDING
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens

Monomial: TypeAlias = tuple[int, ...]  # its variables in order, each as often as its power
Terms: TypeAlias = Mapping[Monomial, Fraction]

MOST_DEGREE, MOST_MONOMIALS = 12, 1_000
_CELLS_AT_ONCE = 200_000


def monomials(n: int, degree: int) -> list[Monomial]:
    """Without the constant, the low degrees first."""
    limits.require_at_most(math.comb(n + degree, degree) - 1, MOST_MONOMIALS, "monomials")
    return [each for size in range(1, degree + 1) for each in itertools.combinations_with_replacement(range(n), size)]


def values_of(wanted: Sequence[Monomial], X: Array) -> Array:
    """A column for each."""
    known: dict[Monomial, Array] = {(): np.ones(len(X), X.dtype)}

    def column(monomial: Monomial) -> Array:
        if monomial not in known:
            known[monomial] = column(monomial[:-1]) * X[:, monomial[-1]]
        return known[monomial]

    return np.array([column(each) for each in wanted]).T


def written(monomial: Monomial, names: Sequence[str], notation: Notation, bases: Sequence[str] = ()) -> str:
    """`bases` are written in place of the variables."""
    parts = []
    for j, same in itertools.groupby(monomial):
        parts.append(notation.power(bases[j] if bases else notation.name(names[j]), len(list(same))))
    return ("*" if notation is TEXT else "" if all(len(name) == 1 for name in names) else " ").join(parts)


@dataclass(frozen=True)
class Polynomial(Concept):
    """The region where a polynomial of degree 2 or more is above 0. Numbers mean the decimals they print as."""

    n: int
    terms: tuple[tuple[Monomial, float], ...]  # the high degrees first, and the constant last
    local: LocalCoordinates | None = None  # what the terms are in, where multiplying out would lose them

    relation = ":"
    takes_reals = True
    example = "x^2 + y^2 < 0.25"
    shape_name = "ellipse"

    @staticmethod
    def of(terms: Terms, n: int, local: LocalCoordinates | None = None) -> Concept:
        """The simplest kind that says + where this is above 0."""
        if local and not local.are_needed_for(present(terms)):
            terms, local = rescaled(terms, np.array(local.origin), np.array(local.unit)), None
        if any(abs(value) > limits.MAGNITUDE for value in terms.values()):
            raise InputError(f"The terms add up to too large a number; the limit is {rounded(limits.MAGNITUDE)}.")
        kept = {monomial: float(value) for monomial, value in terms.items() if float(value)}
        constant = kept.pop((), 0.0)
        if not kept:
            return Constant(constant > 0)
        if max(map(len, kept)) == 1:
            return HalfSpace(tuple(kept.get((j,), 0.0) for j in range(n)), 0.0 - constant)
        ordered = sorted(kept.items(), key=lambda term: (-len(term[0]), term[0]))
        used = {j for monomial in kept for j in monomial}
        return Polynomial(n, (*ordered, ((), constant)), local and local.only(used))

    @property
    def degree(self) -> int:
        return len(self.terms[0][0])

    @property
    def _coordinates(self) -> LocalCoordinates:
        return self.local or LocalCoordinates.plain(self.n)

    @property
    def _exact_terms(self) -> Terms:
        return {monomial: as_fraction(weight) for monomial, weight in self.terms}

    def predict(self, X: Array) -> Array:
        (wanted, weights), step = zip(*self.terms, strict=True), _CELLS_AT_ONCE // len(self.terms)
        above = np.zeros(len(X), bool)
        for start in range(0, len(X), step):
            if start:
                heartbeat()
            rows = X[start : start + step].astype(float)
            with np.errstate(over="ignore", invalid="ignore"):
                sums, slack = self._roughly(rows)
            said = sums > 0
            if len(close := np.flatnonzero(~(np.abs(sums) > slack))):
                exact = self.local.exactly(rows[close]) if self.local else as_decimals(rows[close])
                with decimal.localcontext(EXACT):
                    said[close] = values_of(wanted, exact) @ as_decimals(weights) > 0
            above[start : start + step] = said
        return above

    def _roughly(self, X: Array) -> tuple[Array, Array]:
        """Its values in floats, and how far rounding may have moved them."""
        wanted, weights = zip(*self.terms, strict=True)
        places = self.local.of(X) if self.local else X
        values = values_of(wanted, places)
        sizes = np.abs(values) @ np.abs(weights)
        slack = sizes * 2 * ROUNDING * (len(weights) + self.degree)
        if self.local:
            widened = values_of(wanted, np.abs(places) + self.local.doubt(X)) @ np.abs(weights)
            slack = 3 * slack + (widened - sizes)
        return values @ weights, slack

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        (*terms, (_, constant)), sign = self.terms, 1 if self.terms[0][1] > 0 else -1
        text, bases = "", self.local.written(names, notation) if self.local else ()
        for monomial, weight in terms[:most]:
            factor, variables = notation.number(abs(weight), 4), written(monomial, names, notation, bases)
            text += f" {notation.sign(sign * weight > 0)} " if text else ""
            text += variables if factor == "1" else f"{factor} {variables}"
        cut = f" + {notation.dots}" if most is not None and len(terms) > most else ""
        return f"{text}{cut} {'>' if sign > 0 else '<'} {notation.number(-sign * constant, 4)}"

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if bits or not tokens.holds(">", "<", ">=", "<=") or tokens.at("if"):
            return None
        left = _read_sum(tokens, names, 0)
        if tokens.skip(">=") or tokens.skip("<="):
            raise InputError("A half-space or a polynomial leaves out its boundary: write > or <.")
        if not tokens.at(">", "<"):
            tokens.fail("“>” or “<”")
        above, right = tokens.take().text == ">", _read_sum(tokens, names, 0)
        terms = _plus(left, right, -1) if above else _plus(right, left, -1)
        local = LocalCoordinates.named_in(tokens, names)
        if local.are_needed_for([monomial for monomial, weight in terms.items() if weight]):
            return Polynomial.of(_localised(terms, local), len(names), local)
        return Polynomial.of(terms, len(names))

    def size(self) -> tuple[int, str]:
        return len(self.terms) - 1, "monomial"

    def variables(self) -> frozenset[int]:
        return frozenset(j for monomial, _ in self.terms for j in monomial)

    def resembles(self, other: Concept) -> bool:
        if not isinstance(other, Polynomial) or dict(self.terms).keys() != dict(other.terms).keys():
            return False
        if self.local != other.local:
            return False
        return all(math.isclose(a, b, rel_tol=1e-7) for (_, a), (_, b) in zip(self.terms, other.terms, strict=True))

    def scores(self, X: Array) -> tuple[str, Array] | None:
        wanted, weights = zip(*self.terms, strict=True)
        if len(X) * len(wanted) > limits.CELLS:
            return None
        with np.errstate(over="ignore", invalid="ignore"):
            values = values_of(wanted, self.local.of(X) if self.local else X) @ weights
        return ("the polynomial", values) if np.isfinite(values).all() else None

    def edges(self) -> Edges | None:
        if self.degree > 2 or self.local:
            return None
        weights = dict(self.terms)
        return curve_of(np.array([weights.get(each, 0.0) for each in ((), (0,), (1,), (0, 0), (1, 1), (0, 1))]))

    def moved(self, by: Array) -> Concept | None:
        local = self._coordinates
        origin = shifted(np.array([local.origin]), by)[0]
        try:
            return Polynomial.of(self._exact_terms, self.n, replace(local, origin=tuple(origin.tolist())))
        except InputError:
            return None

    def on_circle(self, centre: Array, radius: float) -> Concept:
        """The remainder after dividing by the circle's equation, in which no power of y is above 1."""
        own, local = self._coordinates, LocalCoordinates.at(centre, radius)
        terms = _localised(rescaled(self._exact_terms, np.array(own.origin), np.array(own.unit)), local)
        y_squared = {(): (as_fraction(radius) / as_fraction(local.unit[0])) ** 2, (0, 0): Fraction(-1)}
        remainder: Terms = {}
        for monomial, weight in terms.items():
            pairs = monomial.count(1) // 2
            part: Terms = {monomial[: len(monomial) - 2 * pairs]: weight}
            for _ in range(pairs):
                part = _times(part, y_squared)
            remainder = _plus(remainder, part, 1)
        largest = max(map(abs, remainder.values())) or 1
        return Polynomial.of({monomial: weight / largest for monomial, weight in remainder.items()}, 2, local)

    @classmethod
    def dragged(cls, start: Array, end: Array) -> Concept | None:
        """The ellipse inside the box."""
        return ellipse(tidy((start + end) / 2), tidy(np.abs(end - start) / 2))


def ellipse(centre: Array, radii: Array) -> Concept | None:
    if radii.min() <= 1e-40 or max(radii.max(), np.abs(centre).max()) > 1e20:
        return None
    largest, local = as_fraction(radii.max()) ** 2, LocalCoordinates.at(centre, radii.max())
    terms: dict[Monomial, Fraction] = {(): largest}
    for j, radius in enumerate(radii):
        terms[j, j] = -Fraction(f"{float(largest) / radius**2:.3g}") * as_fraction(local.unit[j]) ** 2
    return Polynomial.of(terms, len(centre), local)


def present(terms: Terms) -> list[Monomial]:
    """Those whose weight is not 0 as a float."""
    return [monomial for monomial, weight in terms.items() if abs(weight) >= 1 or float(weight)]


def rescaled(terms: Terms, centre: Array, scale: Array) -> Terms:
    """With (x − centre)/scale in place of each x, multiplied out."""
    factors = [1 / as_fraction(unit) for unit in scale]
    offsets = [-as_fraction(middle) * factor for middle, factor in zip(centre, factors, strict=True)]
    return _substituted(terms, factors, offsets)


def _localised(terms: Terms, local: LocalCoordinates) -> Terms:
    """The same function, in these coordinates."""
    return _substituted(terms, [*map(as_fraction, local.unit)], [*map(as_fraction, local.origin)])


def _substituted(terms: Terms, factors: Sequence[Fraction], offsets: Sequence[Fraction]) -> Terms:
    """With factor·x + offset in place of each x, multiplied out."""
    known: dict[Monomial, Terms] = {(): {(): Fraction(1)}}

    def expanded(monomial: Monomial) -> Terms:
        if monomial not in known:
            j = monomial[-1]
            known[monomial] = _times(expanded(monomial[:-1]), {(j,): factors[j], (): offsets[j]})
        return known[monomial]

    total: defaultdict[Monomial, Fraction] = defaultdict(Fraction)
    for monomial, weight in terms.items():
        for part, value in expanded(monomial).items():
            total[part] += weight * value
    return total


def _plus(one: Terms, other: Terms, sign: int) -> Terms:
    return {**one, **{monomial: one.get(monomial, 0) + sign * value for monomial, value in other.items()}}


def _times(one: Terms, other: Terms) -> Terms:
    limits.require_at_most(len(one) * len(other), 20 * MOST_MONOMIALS, "products of terms")
    product: defaultdict[Monomial, Fraction] = defaultdict(Fraction)
    for (first, a), (second, b) in itertools.product(one.items(), other.items()):
        if (
            len(first + second) > MOST_DEGREE
            or (a * b).denominator.bit_length() + (a * b).numerator.bit_length() > 40_000
        ):
            raise InputError(f"A polynomial has a degree of at most {MOST_DEGREE}, and numbers that a float can hold.")
        product[tuple(sorted(first + second))] += a * b
    return product


def _read_sum(tokens: Tokens, names: Names, depth: int) -> Terms:
    limits.require_at_most(depth, limits.NESTING, "levels of brackets")
    total: Terms = {}
    while True:
        sign = 1
        while tokens.at("+", "-"):
            sign *= -1 if tokens.take().text == "-" else 1
        term = _read_power(tokens, names, depth)
        while tokens.at("*", "/", "(") or tokens.next.kind in ("word", "quoted"):
            if tokens.skip("/"):
                term = _times(term, _read_divisor(tokens))
            else:
                tokens.skip("*")
                term = _times(term, _read_power(tokens, names, depth))
        total = _plus(total, term, sign)
        if not tokens.at("+", "-"):
            return total


def _read_divisor(tokens: Tokens) -> Terms:
    """Its reciprocal."""
    divisor = tokens.number()
    if not divisor:
        raise InputError("A polynomial cannot be divided by 0.")
    if tokens.at("(") or tokens.next.kind in ("word", "quoted"):
        raise InputError("After a divisor, write * before the next factor, as in x/2 * y.")
    return {(): 1 / as_fraction(divisor)}


def _read_power(tokens: Tokens, names: Names, depth: int) -> Terms:
    base: Terms
    if tokens.skip("("):
        base = _read_sum(tokens, names, depth + 1)
        tokens.expect(")")
    elif tokens.next.kind == "number":
        base = {(): as_fraction(tokens.number())}
    elif (run := _run_together(tokens.next.text, names)) is not None:
        base = {run: Fraction(1)}
        if tokens.take().kind == "word" and tokens.at("^") and len(run) > 1:
            raise InputError("Before ^, separate the variables with *, as in x*y^2.")
    else:
        base = {(tokens.variable(names),): Fraction(1)}
    if not tokens.skip("^"):
        return base
    if (exponent := tokens.number()) not in range(MOST_DEGREE + 1):
        raise InputError(f"A power is a whole number from 0 to {MOST_DEGREE}, not {exponent:g}.")
    power: Terms = {(): Fraction(1)}
    for _ in range(int(exponent)):
        power = _times(power, base)
    return power


def _run_together(word: str, names: Names) -> Monomial | None:
    """Such as xy or x²y, as it is written on paper."""
    letters = {"x": 0} if names == ("x1",) else {name: j for j, name in enumerate(names) if len(name) == 1}
    parts = re.findall("(.)([²³⁴⁵⁶⁷⁸⁹]?)", word)
    if word in names or not parts or not all(letter in letters for letter, _ in parts):
        return None
    powers = {str(digit).translate(SUPERSCRIPTS): digit for digit in range(2, 10)}
    return tuple(sorted(j for letter, power in parts for j in [letters[letter]] * powers.get(power, 1)))
