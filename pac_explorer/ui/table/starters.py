"""First rows for an empty table: a worked example, or random rows."""

from random import Random

import numpy as np

from pac_explorer.model.core.sample import Array
from pac_explorer.scene import example_edits
from pac_explorer.scene.scene import Scene

_FIVE_ROWS = ("01101", "11011", "11001", "00101", "11000")
_OF_EACH_LABEL, _POOL, _MOST_TARGETS = 4, 256, 20


def with_example(scene: Scene) -> Scene:
    """Bits are labelled by a conjunction of two variables, and real numbers by whether all lie near the middle."""
    n = scene.n
    if not scene.bits:
        X = np.array([np.resize(row, n) for row in ((3, 4, 6), (6, 7, 3), (5, 3, 5), (1, 5, 4), (4, 9, 8))]) / 10
        return example_edits.add(scene, X, (abs(X - 0.5) < 0.25).all(axis=1))
    if n == len(_FIVE_ROWS[0]):
        X = np.array([[bit == "1" for bit in row] for row in _FIVE_ROWS])
        return example_edits.add(scene, X, X[:, 1] & X[:, 4])
    X = _around_the_ends(n)
    return example_edits.add(scene, X, X[:, 0] & X[:, -1])


def _around_the_ends(n: int) -> Array:
    """Rows from which elimination learns that the first and the last variable matter, and no other."""
    place = np.arange(n)
    ends, odd = (place == 0) | (place == n - 1), place % 2 == 1
    rows = [ends | odd, ends | ~odd, place != 0, place != n - 1]
    return np.array(list(dict.fromkeys(tuple(row) for row in rows)))


def with_random_rows(scene: Scene, seed: int) -> Scene:
    """A random member of the class labels them, so some hypothesis is consistent. Both labels come up if they can."""
    random = Random(seed)
    X = _distinct_rows(scene.n, scene.bits, random)
    for _ in range(_MOST_TARGETS):
        y = scene.spec.concept_class.random_member(scene.n, scene.spec.k, random, scene.bits).predict(X)
        if min(y.sum(), (~y).sum()) >= min(_OF_EACH_LABEL, len(X) // 4) and y.any() and not y.all():
            break
    rows = [*np.flatnonzero(y)[:_OF_EACH_LABEL], *np.flatnonzero(~y)[:_OF_EACH_LABEL]]
    random.shuffle(rows)
    return example_edits.add(scene, X[rows], y[rows])


def _distinct_rows(n: int, bits: bool, random: Random) -> Array:
    generator = np.random.default_rng(random.getrandbits(64))
    uniform = generator.random((_POOL, n))
    return generator.permutation(np.unique(uniform < 0.5 if bits else uniform.round(2), axis=0))
