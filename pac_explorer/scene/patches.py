"""The difference between two samples, so that undo need not keep a million points for each step."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np

from pac_explorer.model.core.sample import Array, Names, Sample

_SMALL_BYTES = 20_000
T = TypeVar("T")
Patch = Callable[[Array], Array]


def sample_patch(have: Sample, want: Sample) -> Callable[[Sample], Sample]:
    """A function that rebuilds `want` from `have`, and holds little more than what differs."""
    if want is have:
        return lambda sample: sample
    if want.X.nbytes <= _SMALL_BYTES:
        return _replacing(want)
    names = want.names
    patch_row_names = _row_names(have.row_names, want.row_names)
    patch_X = _patch(have.X, want.X)
    patch_y = _labels(have.y, want.y)
    return lambda sample: Sample(patch_X(sample.X), patch_y(sample.y), names, patch_row_names(sample.row_names))


def _row_names(have: Names | None, want: Names | None) -> Callable[[Names | None], Names | None]:
    if want is have:
        return lambda names: names
    if not have or not want:
        return _replacing(want)
    patch = _patch(_column(have), _column(want))
    return lambda names: tuple(patch(_column(names)).ravel().tolist())


def _column(names: Names | None) -> Array:
    return np.array(names, object).reshape(-1, 1)


def _labels(have: Array, want: Array) -> Patch:
    if want is have:
        return lambda y: y
    packed, count = np.packbits(want), len(want)
    return lambda _: np.unpackbits(packed, count=count).view(bool)


def _patch(have: Array, want: Array) -> Patch:
    if want is have:
        return lambda X: X
    both_sides_differ = have.shape[0] != want.shape[0] and have.shape[1] != want.shape[1]
    if have.dtype != want.dtype or both_sides_differ:
        return _replacing(want)
    if have.shape[1] != want.shape[1]:
        transposed = _patch(have.T, want.T)
        return lambda X: transposed(X.T).T
    if len(have) == len(want):
        rows = np.flatnonzero(_differ(have, want))
        return _overwriting(rows, want[rows])
    if len(want) < len(have):
        extra = _extra_rows(have, want)
        return _replacing(want) if extra is None else _deleting(extra)
    extra = _extra_rows(want, have)
    return _replacing(want) if extra is None else _inserting(extra - np.arange(len(extra)), want[extra])


def _differ(a: Array, b: Array) -> Array:
    unequal = a != b
    return np.asarray(unequal[:, 0] | unequal[:, 1] if a.shape[1] == 2 else unequal.any(axis=1))


def _extra_rows(long: Array, short: Array) -> Array | None:
    """The rows to take from `long` to leave `short`, if there are few enough to find one by one."""
    extra: list[int] = []
    at, stride = 0, 64
    while at < len(short):
        if len(extra) > min(len(long) - len(short), 50_000):
            return None
        ahead = short[at : at + stride]
        unequal = _differ(ahead, long[at + len(extra) :][: len(ahead)])
        if unequal.any():
            at += int(unequal.argmax())
            extra.append(at + len(extra))
            stride = 64
        else:
            at, stride = at + len(ahead), 4 * stride
    return np.array([*extra, *range(len(short) + len(extra), len(long))], np.intp)


# Each closure is made in a function of its own, so that it holds no whole array by accident.
def _replacing(whole: T) -> Callable[[T], T]:
    return lambda _: whole


def _deleting(rows: Array) -> Patch:
    return lambda X: np.delete(X, rows, axis=0)


def _inserting(before: Array, values: Array) -> Patch:
    return lambda X: np.insert(X, before, values, axis=0)


def _overwriting(rows: Array, values: Array) -> Patch:
    def overwrite(X: Array) -> Array:
        X = X.copy(order="K")
        X[rows] = values
        return X

    return overwrite
