"""Lists, arrays and data frames as examples."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from pac_explorer.files.tables import parse_label
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Array, require_coordinates


def column_names(X: Any) -> list[str] | None:
    """The names of a data frame's columns. None for anything else, and for columns that are only numbered."""
    columns = list(getattr(X, "columns", ()))
    return columns if columns and all(isinstance(name, str) for name in columns) else None


def split_label(X: Any, y: Any) -> tuple[Any, Any]:
    """X and y, with the labels taken out of X if y names a column of that data frame."""
    names = column_names(X) or []
    if isinstance(y, str) and y in names:
        return X[[name for name in names if name != y]], X[y]
    return X, y


def in_order(X: Any, variables: Sequence[str]) -> Any:
    """A data frame that has all these columns is read by their names."""
    return X[list(variables)] if set(variables) <= set(column_names(X) or ()) else X


def _from_frame(frame: Any) -> Array:
    """A data frame as numbers. It goes column by column, since booleans beside numbers come out as objects."""
    table, columns = np.asarray(frame), []
    for name, values in zip(frame.columns, table.T, strict=True):
        column = np.array(values.tolist()) if table.dtype == object else values
        try:
            columns.append(column if column.dtype.kind in "biuf" else column.astype(float))
        except (TypeError, ValueError):
            raise InputError(f"The column {name!r} holds something that is not a number.") from None
    return np.column_stack(columns) if columns else table


def rows_of(X: Any, bits: bool | None, n: int | None = None) -> Array:
    """With `bits` None, whole numbers that are all 0 or 1 are bits. A row may be a string such as "01101"."""
    if hasattr(X, "columns"):
        X = _from_frame(X)
    try:
        is_table = hasattr(X, "__array__") and np.ndim(X) != 1
        if not is_table:
            X = [[*map(int, x)] if isinstance(x, str) else x for x in X]
        rows = np.array(X)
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
    if bits is None:
        bits = rows.dtype.kind in "biu" and not odd.any()
    return numbers.astype(bool) if bits else numbers


def labels_of(y: Any) -> Array:
    try:
        given = np.array(np.asarray(y).tolist() if hasattr(y, "columns") else list(y))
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
