"""The changes of columns and labels that turn other classes into monotone conjunctions."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.formulas import Junction, NormalForm
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.packed import all_groups, group_count, pack, without_subsumed
from pac_explorer.model.core.sample import Array, Names, Sample


@dataclass(frozen=True)
class Reduction:
    """A change of columns and labels after which learning a class is learning a monotone conjunction.

    There is one column for each clause of up to `width` literals. With `flipped`, De Morgan's law comes first.
    """

    n: int
    width: int = 1
    negations: bool = True
    flipped: bool = False

    @property
    def count(self) -> int:
        return group_count(self.n, self.width) if self.negations else self.n

    @property
    def changes_table(self) -> bool:
        return self.negations or self.flipped

    @property
    def part(self) -> str:
        """What a column stands for in the hypothesis."""
        if self.width > 1:
            return "term" if self.flipped else "clause"
        return "literal" if self.negations else "variable"

    @property
    def labels(self) -> tuple[str, str]:
        """Which examples strike columns out, and which are checked."""
        return ("negative", "positive") if self.flipped else ("positive", "negative")

    def groups(self) -> Array:
        return all_groups(self.n, self.width) if self.negations else np.arange(1, self.n + 1, dtype=np.int16)[:, None]

    def inputs(self, sample: Sample) -> Sample:
        """The examples that the clauses are computed from."""
        return Sample(~sample.X, ~sample.y, sample.names) if self.flipped else sample

    def values(self, x: Array, columns: Array) -> Array:
        """Some columns of one row of the inputs."""
        literals = np.concatenate([[False], x, ~x[::-1]])
        return np.asarray(literals[self.groups()[columns]].any(axis=1))

    def variables(self, columns: Array) -> Array:
        """The user's columns that these are made of."""
        return np.setdiff1d(np.abs(self.groups()[columns]), 0) - 1

    def fit_many(self, X: Array, y: Array) -> tuple[Array, Array]:
        """Elimination for X (trials × n × m) and y (trials × m): the columns that each keeps, and whether they fit."""
        if self.flipped:
            X, y = ~X, ~y
        variables, positives, negatives = pack(X), pack(y)[:, None], pack(~y)
        literals = np.concatenate([np.zeros_like(variables[:, :1]), variables, ~variables[:, ::-1]], axis=1)
        false = ~np.bitwise_or.reduce(literals[:, self.groups().T], axis=1)
        kept = ~(false & positives).any(axis=2)
        rejected = np.bitwise_or.reduce(false * kept[..., None], axis=1)
        return kept, ~(negatives & ~rejected).any(axis=1)

    def concept(self, kept: Array) -> Concept:
        """Map the AND of some columns back: ¬⋀ᵢ⋁ⱼ¬ℓᵢⱼ = ⋁ᵢ⋀ⱼℓᵢⱼ, so a flip only swaps AND with OR."""
        return NormalForm.of(without_subsumed(self.groups()[kept]), is_cnf=not self.flipped)

    def write_part(self, column: int, names: Names) -> str:
        part = Junction.of(self.groups()[column], is_and=self.flipped)
        return ("({})" if len(part.literals) > 1 else "{}").format(part.write(names, UNICODE))

    def column_name(self, column: int, names: Names) -> str:
        """What the column holds, in terms of the user's variables."""
        group = self.groups()[column]
        return Junction.of(-group if self.flipped else group, is_and=False).write(names, UNICODE).replace(" ∨ ", "∨")

    def table(self, sample: Sample, columns: Array) -> Sample:
        """Some columns of the table that elimination sees."""
        inputs = self.inputs(sample)
        literals = np.hstack([np.zeros((sample.m, 1), bool), inputs.X, ~inputs.X[:, ::-1]])
        values = np.logical_or.reduce(literals[:, self.groups()[columns]], axis=2)
        return Sample(values, inputs.y, tuple(self.column_name(c, sample.names) for c in columns), sample.row_names)

    def description(self) -> str:
        steps = ["Every bit and label is flipped (De Morgan)."] if self.flipped else []
        if self.width > 1:
            steps.append(f"Each clause of up to {self.width} literals is a column.")
        elif self.negations:
            steps.append("Each column has a negated copy.")
        return " ".join(steps)
