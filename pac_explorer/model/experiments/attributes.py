"""Bits as the attributes that they stand for, and the candidate elimination algorithm on conjunctions of those.

A conjunction is the set of values that it allows for each attribute. None is the one that allows nothing.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.notation import heading
from pac_explorer.model.core.sample import Array, Sample

Allowed: TypeAlias = tuple[frozenset[int], ...]
MOST_GENERAL, _MOST_COUNTED = 1_000, 50_000


@dataclass(frozen=True)
class Attribute:
    """One bit, or the bits sky=sunny, sky=rainy, … that a column of categories was turned into."""

    name: str
    values: tuple[str, ...]
    columns: tuple[int, ...]

    @property
    def any_value(self) -> frozenset[int]:
        return frozenset(range(len(self.values)))

    def values_in(self, X: Array) -> list[int]:
        block = X[:, list(self.columns)]
        return [int(value) for value in (block.argmax(axis=1) if len(self.columns) > 1 else block[:, 0])]

    def write(self, allowed: frozenset[int]) -> str:
        if allowed == self.any_value:
            return "?"
        if len(allowed) == 1:
            return self.values[min(allowed)]
        return " or ".join(self.values[value] for value in sorted(allowed))


def attributes_of(sample: Sample) -> list[Attribute]:
    """Bits belong together if their names say so, and exactly one of them is 1 in every example."""
    groups: dict[str | int, list[int]] = {}
    for column, variable in enumerate(sample.names):
        groups.setdefault(variable.partition("=")[0] if "=" in variable[1:-1] else column, []).append(column)
    attributes = []
    for name, columns in groups.items():
        values = tuple(sample.names[column].partition("=")[2] for column in columns)
        if isinstance(name, str) and len(columns) == 1:
            attributes.append(Attribute(name, (f"not {values[0]}", values[0]), tuple(columns)))
        elif isinstance(name, str) and (sample.X[:, columns].sum(axis=1) == 1).all():
            attributes.append(Attribute(name, values, tuple(columns)))
        else:
            attributes += [Attribute(heading(sample.names[column]), ("0", "1"), (column,)) for column in columns]
    return attributes


@dataclass(frozen=True)
class Conjunctions:
    """Without negations, a conjunction asks for one value of an attribute or for none, and of a lone bit only for 1."""

    attributes: list[Attribute]
    negations: bool

    def _can_ask_for(self, attribute: Attribute, value: int) -> bool:
        return self.negations or len(attribute.columns) > 1 or value == 1

    def _least_with(self, attribute: Attribute, values: frozenset[int]) -> frozenset[int]:
        is_one = len(values) == 1 and self._can_ask_for(attribute, min(values))
        return values if self.negations or is_one else attribute.any_value

    def _narrower(self, attribute: Attribute, allowed: frozenset[int], unwanted: int) -> list[frozenset[int]]:
        """The least changes that leave out one value."""
        if self.negations:
            return [allowed - {unwanted}] if len(allowed) > 1 else []
        return [frozenset({value}) for value in sorted(allowed - {unwanted}) if self._can_ask_for(attribute, value)]

    def _rows(self, X: Array) -> list[tuple[int, ...]]:
        return list(dict.fromkeys(zip(*(attribute.values_in(X) for attribute in self.attributes), strict=True)))

    def most_specific(self, sample: Sample) -> Allowed | None:
        positives = self._rows(sample.X[sample.y])
        if not positives and (self.negations or any(len(each.columns) > 1 for each in self.attributes)):
            return None
        seen = zip(*(positives or [(1,) * len(self.attributes)]), strict=True)
        return tuple(
            self._least_with(each, frozenset(values)) for each, values in zip(self.attributes, seen, strict=True)
        )

    def most_general(self, sample: Sample, specific: Allowed | None) -> list[Allowed]:
        """Each negative makes those that accept it as little more specific as rejects it."""
        general = [tuple(attribute.any_value for attribute in self.attributes)]
        for x in self._rows(sample.X[~sample.y]):
            heartbeat()
            kept = [g for g in general if not _accepts(g, x)]
            narrowed = [h for g in general if _accepts(g, x) for h in self._rejecting(g, x) if _within(specific, h)]
            limits.require_at_most(len(kept) + len(narrowed), MOST_GENERAL, "candidates for the boundary G")
            others = list(dict.fromkeys(kept + narrowed))
            general = kept + [h for h in others[len(kept) :] if not any(h != g and _within(h, g) for g in others)]
        return general

    def _rejecting(self, g: Allowed, x: tuple[int, ...]) -> Iterator[Allowed]:
        for place, attribute in enumerate(self.attributes):
            for allowed in self._narrower(attribute, g[place], x[place]):
                yield (*g[:place], allowed, *g[place + 1 :])

    def between(self, specific: Allowed | None, general: list[Allowed]) -> list[Allowed] | None:
        """All that allow something and lie between the boundaries, or None if they are too many to go through."""
        options = []
        for place, attribute in enumerate(self.attributes):
            least = specific[place] if specific else frozenset[int]()
            free = sorted(attribute.any_value - least)
            if self.negations and 2 ** len(free) > _MOST_COUNTED:
                return None
            sizes = range(len(free) + 1) if self.negations else (0, 1, len(free))
            sets = (least | set(some) for size in sizes for some in itertools.combinations(free, size))
            options.append(list(dict.fromkeys(self._least_with(attribute, each) for each in sets if each)))
        if math.prod(map(len, options)) * max(1, len(general)) > 10 * _MOST_COUNTED:
            return None
        heartbeat()
        return [h for h in itertools.product(*options) if any(_within(h, g) for g in general)]


def _accepts(h: Allowed, x: tuple[int, ...]) -> bool:
    return all(map(frozenset.__contains__, h, x))


def _within(one: Allowed | None, other: Allowed) -> bool:
    return one is None or all(map(frozenset.issubset, one, other))
