"""What every hypothesis and target can do."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.notation import TEXT, Style
from pac_explorer.model.sample import Array


class Concept(ABC):
    """An immutable rule that labels points."""

    @abstractmethod
    def predict(self, X: Array) -> Array:
        """True for each row of X that the concept calls +."""

    @abstractmethod
    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        """The formula, cut short after `most` parts if that is given."""

    @abstractmethod
    def size(self) -> tuple[int, str]:
        """How many parts the concept has, and what a part is called."""

    @abstractmethod
    def variables(self) -> frozenset[int]:
        """The columns that the formula mentions."""

    def negated_variables(self) -> frozenset[int]:
        """Those of them that it mentions only under a negation."""
        return frozenset()


@dataclass(frozen=True)
class Constant(Concept):
    """Always + or always −. The empty box is Constant(False)."""

    value: bool

    def predict(self, X: Array) -> Array:
        return np.full(len(X), self.value)

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        return style.word("true" if self.value else "false")

    def size(self) -> tuple[int, str]:
        return 0, "variable"

    def variables(self) -> frozenset[int]:
        return frozenset()


def joined(parts: Sequence[str], total: int, glue: str, style: Style) -> str:
    """Join the first parts of a formula that has `total` of them."""
    return glue.join([*parts, style.dots] if len(parts) < total else parts)
