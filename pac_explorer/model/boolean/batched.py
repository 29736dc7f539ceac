"""A twin of elimination that fits many trials at once."""

import numpy as np

from pac_explorer.model.boolean.packed import pack
from pac_explorer.model.boolean.reduction import Reduction
from pac_explorer.model.sample import Array


def eliminations(X: Array, y: Array, reduction: Reduction) -> tuple[Array, Array]:
    """For X (trials × n × m) and y (trials × m): the columns that each trial keeps, and whether they fit it."""
    if reduction.flipped:
        X, y = ~X, ~y
    variables, positives, negatives = pack(X), pack(y)[:, None], pack(~y)
    literals = np.concatenate([np.zeros_like(variables[:, :1]), variables, ~variables[:, ::-1]], axis=1)
    false = ~np.bitwise_or.reduce(literals[:, reduction.groups().T], axis=1)
    kept = ~(false & positives).any(axis=2)
    rejected = np.bitwise_or.reduce(false * kept[..., None], axis=1)
    return kept, ~(negatives & ~rejected).any(axis=1)
