"""What most of some hypotheses on a few bits say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import row_numbers
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.sample import Array


@dataclass(frozen=True)
class Majority(Concept):
    """The vote of many hypotheses on a few bits, kept as its truth table. `of` is how it is written."""

    table: bytes  # a label for each row of the cube
    of: str

    def predict(self, X: Array) -> Array:
        return np.asarray(np.frombuffer(self.table, bool)[row_numbers(X)])

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return notation.word(self.of)
