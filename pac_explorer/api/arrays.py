"""Plain lists and arrays as examples."""

from typing import Any

import numpy as np

from pac_explorer.files.tables import parse_label
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array, require_coordinates


def rows_of(X: Any, bits: bool | None, n: int | None = None) -> Array:
    """With `bits` None, whole numbers that are all 0 or 1 are bits. A row may be a string such as "01101"."""
    try:
        is_table = hasattr(X, "__array__") and np.ndim(X) != 1
        rows = np.array(X if is_table else [[*map(int, x)] if isinstance(x, str) else x for x in X])
        if rows.dtype.kind not in "biufO":
            raise TypeError
        numbers = rows.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError):
        raise InputError("X must be rows of numbers, all of the same length.") from None
    if numbers.shape == (0,):
        numbers = numbers.reshape(0, n or 2)
    if numbers.ndim != 2:
        raise InputError(f"X must be a list of rows, but it has the shape {numbers.shape}.")
    if n not in (None, numbers.shape[1]):
        raise InputError(f"Each row needs {n} values, not {numbers.shape[1]}.")
    require_coordinates(numbers)
    odd = (numbers != 0) & (numbers != 1)
    if bits and odd.any():
        row, column = np.unravel_index(odd.argmax(), odd.shape)
        raise InputError(f"This class needs bits, but example {row + 1} has the value {numbers[row, column]:g}.")
    return numbers.astype(bool) if bits or (bits is None and rows.dtype.kind in "biu" and not odd.any()) else numbers


def labels_of(y: Any) -> Array:
    try:
        given = np.array(list(y))
        if given.size != len(given):
            raise ValueError
        values, which = np.unique(given.ravel(), return_inverse=True)
    except (TypeError, ValueError):
        raise InputError("y must be a list of labels, one for each example.") from None
    labels = [parse_label(str(value).removesuffix(".0")) for value in values.tolist()]
    if None in labels or labels.count(False) > 1:
        found = ", ".join(map(repr, values[:6].tolist()))
        raise InputError(f"Labels must be True/False, 1/0, +1/-1 or '+'/'-', but y holds {found}.")
    return np.array(labels, bool)[which]
