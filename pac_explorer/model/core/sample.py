"""Labelled examples."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import rounded

Array: TypeAlias = NDArray[Any]
Names: TypeAlias = tuple[str, ...]


class Variables(NamedTuple):
    """The names of the variables, and whether they are bits."""

    names: Names
    bits: bool


def default_names(n: int, bits: bool) -> Names:
    if n == 2 and not bits:
        return ("x", "y")
    return tuple(f"{'z' if bits else 'x'}{j + 1}" for j in range(n))


@dataclass(frozen=True, eq=False)
class Sample:
    """m examples: X is m × n, bool for bits and float64 otherwise; y is True for +.

    A sample takes over its arrays and makes them read-only. Samples compare by identity, so that
    caches need not read a million points.
    """

    X: Array
    y: Array
    names: Names
    row_names: Names | None = None

    def __post_init__(self) -> None:
        self.X.flags.writeable = False
        self.y.flags.writeable = False

    @staticmethod
    def checked(X: Array, y: Array, names: Sequence[str] | None = None, row_names: Names | None = None) -> "Sample":
        """Build a sample from outside input, refusing what the learners cannot take."""
        (m, n), bits = X.shape, X.dtype == bool
        if n == 0:
            raise InputError("The examples need at least one variable.")
        limits.require_sample_size(m, n, bits)
        if y.shape != (m,):
            raise InputError(f"There are {m:,} examples but {y.size:,} labels.")
        if row_names is not None and len(row_names) != m:
            raise InputError(f"There are {m:,} examples but {len(row_names):,} row names.")
        if not bits:
            X = np.asarray(X, dtype=np.float64)
            require_coordinates(X)
        return Sample(X, y, checked_names(default_names(n, bits) if names is None else names, n), row_names)

    @staticmethod
    def empty(n: int, bits: bool) -> "Sample":
        return Sample(np.zeros((0, n), bool if bits else float), np.zeros(0, bool), default_names(n, bits))

    def equals(self, other: "Sample") -> bool:
        """By content, which takes a pass over the examples."""
        same_headings = (self.names, self.row_names, self.bits) == (other.names, other.row_names, other.bits)
        return same_headings and np.array_equal(self.X, other.X) and np.array_equal(self.y, other.y)

    @property
    def m(self) -> int:
        return int(self.X.shape[0])

    @property
    def n(self) -> int:
        return int(self.X.shape[1])

    @property
    def cells(self) -> int:
        return int(self.X.size)

    @property
    def bits(self) -> bool:
        return bool(self.X.dtype == bool)

    @property
    def variables(self) -> Variables:
        return Variables(self.names, self.bits)

    @property
    def planar(self) -> bool:
        return self.n == 2 and not self.bits

    @property
    def as_points(self) -> bool:
        """In the plane or on the line."""
        return self.n <= 2 and not self.bits

    @cached_property
    def positives(self) -> Array:
        return np.flatnonzero(self.y)

    @cached_property
    def negatives(self) -> Array:
        return np.flatnonzero(~self.y)

    def take(self, rows: Sequence[int] | Array) -> "Sample":
        index = np.asarray(rows, dtype=np.intp)
        row_names = None if self.row_names is None else tuple(self.row_names[i] for i in index)
        return Sample(self.X.take(index, axis=0), self.y[index], self.names, row_names)

    def first(self, m: int) -> "Sample":
        return Sample(self.X[:m], self.y[:m], self.names, self.row_names and self.row_names[:m])

    def relabelled(self, y: Array) -> "Sample":
        return replace(self, y=y)

    def as_reals(self) -> "Sample":
        return replace(self, X=self.X.astype(float)) if self.bits else self


def require_coordinates(X: Array) -> None:
    # Written so that NaN fails too.
    if X.size and not (X.max() <= limits.MAGNITUDE and X.min() >= -limits.MAGNITUDE):
        row, column = np.argwhere(~(np.abs(X) <= limits.MAGNITUDE))[0]
        raise InputError(
            f"Example {row + 1} has the value {X[row, column]}; numbers must lie within ±{rounded(limits.MAGNITUDE)}."
        )


def checked_names(names: Sequence[str], n: int) -> Names:
    if len(names) != n:
        raise InputError(f"There are {n} variables but {len(names)} names.")
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError("Every variable needs a name.")
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise InputError(f"Two variables are named {name!r}.")
    return tuple(names)
