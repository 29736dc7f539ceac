"""Finding equal rows."""

import numpy as np

from pac_explorer.model.core.sample import Array, Sample


def row_keys(X: Array) -> Array:
    """One sortable value for each row; equal rows get equal keys."""
    # Adding zero turns −0.0 into 0.0.
    raw = np.ascontiguousarray(np.packbits(X, axis=1) if X.dtype == bool else X + 0.0)
    return raw.view(f"V{raw.shape[1] * raw.itemsize}").ravel()


def group_equal_rows(X: Array) -> tuple[Array, Array]:
    """The first row of each group of equal rows, and each row's group."""
    # Numbers sort much faster than raw bytes.
    if X.dtype == bool and X.shape[1] < 63:
        keys = X @ (1 << np.arange(X.shape[1]))
    elif X.dtype != bool and X.shape[1] == 2:
        keys = X[:, 0] + 1j * X[:, 1]
    else:
        keys = row_keys(X)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    return first, group


def first_conflict(sample: Sample) -> tuple[int, int] | None:
    """A positive and a negative that are the same example."""
    keys = row_keys(sample.X)
    clashing = sample.negatives[np.isin(keys[sample.negatives], keys[sample.positives])]
    if not len(clashing):
        return None
    negative = int(clashing[0])
    return int(np.argmax(sample.y & (keys == keys[negative]))), negative
