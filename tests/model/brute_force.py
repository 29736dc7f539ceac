"""What each class can express, worked out from its definition and not by its learners."""

import itertools
from functools import cache

import numpy as np
from scipy.optimize import linprog
from sklearn.preprocessing import PolynomialFeatures

from pac_explorer.model.core.sample import Sample


def cube(n):
    return np.array(list(itertools.product([False, True], repeat=n)))


def bits(*rows):
    X = np.array([[c == "1" for c in row[:-1]] for row in rows])
    return Sample.checked(X, np.array([row[-1] == "+" for row in rows]))


def points(*rows):
    return Sample.checked(np.array([row[:-1] for row in rows], float), np.array([row[-1] == "+" for row in rows]))


FIVE_ROWS = ("01101+", "11011+", "11001+", "00101-", "11000-")


def _closure(start, parts, combine, rounds=99):
    found = set(start)
    for _ in range(rounds):
        grown = found | {combine(f, part) for f in found for part in parts}
        if grown == found:
            break
        found = grown
    return found


@cache
def truth_tables(class_id, n, k):
    """Every member's truth table over cube(n), as rows of a bool array."""
    everything = 2 ** (2**n) - 1
    variables = [sum(1 << i for i, x in enumerate(cube(n)) if x[j]) for j in range(n)]
    literals = variables + [everything ^ v for v in variables]
    both, either = int.__and__, int.__or__

    def lists():
        rules = [(term, label) for term in _closure([everything], literals, both, k) for label in (0, 1)]
        return _closure([0, everything], rules, lambda f, rule: f | rule[0] if rule[1] else f & ~rule[0])

    def trees(depth):
        below = trees(depth - 1) if depth else ()
        return {0, everything} | {yes & v | no & ~v for v in variables for yes in below for no in below}

    def thresholds():
        weights = itertools.product(range(-n, n + 1), repeat=n)
        cuts = range(-n * n - 1, n * n + 1)
        return {sum(1 << int(i) for i in np.flatnonzero(cube(n) @ w > b)) for w in weights for b in cuts}

    def votes():
        weights = np.array([w for w in itertools.product(range(-n, n + 1), repeat=n + 1) if np.count_nonzero(w) <= k])
        tables = weights @ np.column_stack([2 * cube(n) - 1, np.ones(2**n, int)]).T >= 0
        return set((tables @ (1 << np.arange(2**n))).tolist())

    masks = {
        "boosted-stumps": votes,
        "monotone-conjunction": lambda: _closure([everything], variables, both),
        "sparse-conjunction": lambda: _closure([everything], variables, both),
        "conjunction": lambda: _closure([everything], literals, both),
        "monotone-disjunction": lambda: _closure([0], variables, either),
        "disjunction": lambda: _closure([0], literals, either),
        "k-cnf": lambda: _closure([everything], _closure([0], literals, either, k), both),
        "k-dnf": lambda: _closure([0], _closure([everything], literals, both, k), either),
        "k-term-dnf": lambda: _closure([0], _closure([everything], literals, both), either, k),
        "dnf": lambda: range(everything + 1),
        "decision-list": lists,
        "half-space": thresholds,
        "stump": lambda: trees(1),
        "decision-tree": lambda: trees(k),
        "parity": lambda: _closure([0], variables, int.__xor__),
    }[class_id]()
    return np.array([[mask >> i & 1 for i in range(2**n)] for mask in masks], bool)


def fewest_errors(class_id, sample, k):
    """The least training error in the class. Real samples must be small, with small whole coordinates."""
    if sample.bits:
        index = sample.X @ (1 << np.arange(sample.n)[::-1])
        return int((truth_tables(class_id, sample.n, k)[:, index] != sample.y).sum(axis=1).min())
    for errors in range(sample.m + 1):
        if any(
            fits(class_id, sample.take(rows), k) for rows in itertools.combinations(range(sample.m), sample.m - errors)
        ):
            return errors
    raise AssertionError("the empty sample always fits")


def fits(class_id, sample, k):
    if sample.bits:
        return fewest_errors(class_id, sample, k) == 0
    if class_id not in _ON_REALS:
        raise NotImplementedError(f"write an oracle for {class_id}")
    return not sample.y.any() or _ON_REALS[class_id](sample, k)


def _some_box_fits(sample, k):
    intervals = [itertools.combinations_with_replacement(sorted(set(column)), 2) for column in sample.X.T]
    boxes = np.array(list(itertools.product(*intervals)))
    inside = ((boxes[:, None, :, 0] <= sample.X) & (boxes[:, None, :, 1] >= sample.X)).all(axis=2)
    return bool((inside == sample.y).all(axis=1).any())


def _some_half_space_fits(sample, k):
    signed = np.column_stack([sample.X, -np.ones(sample.m)]) * np.where(sample.y, 1, -1)[:, None]
    return linprog(np.zeros(sample.n + 1), A_ub=-signed, b_ub=-np.ones(sample.m), bounds=(None, None)).success


def _some_disc_fits(sample, k):
    """2a·x + c ≥ |x|² on the +, and less on the −. The slack s stands for "less"; it is 0 if nothing fits."""
    signs = np.where(sample.y, -1, 1)
    sides = np.column_stack([signs[:, None] * np.column_stack([2 * sample.X, np.ones(sample.m)]), ~sample.y])
    free = [(None, None)] * (sample.n + 1)
    found = linprog([0] * (sample.n + 1) + [-1], sides, signs * (sample.X**2).sum(axis=1), bounds=[*free, (None, 1)])
    return -found.fun > 1e-7


def _some_threshold_fits(sample, k):
    return any(np.array_equal(sample.X[:, 0] >= a, sample.y) for a in sample.X[:, 0])


def _some_intervals_fit(sample, k):
    x = sample.X[:, 0]
    spans = [(low <= x) & (x <= high) for low, high in itertools.combinations_with_replacement(sorted(set(x)), 2)]
    clean = [span for span in spans if not (span & ~sample.y).any()]
    return any(np.array_equal(np.any(some, 0), sample.y) for some in itertools.combinations_with_replacement(clean, k))


def _some_convex_set_fits(sample, k):
    """No negative is a mix of the positives."""
    mixes = np.vstack([sample.X[sample.y].T, np.ones(sample.y.sum())])
    return not any(linprog(0 * mixes[0], A_eq=mixes, b_eq=[*x, 1]).success for x in sample.X[~sample.y])


def _some_polynomial_fits(sample, k):
    lifted = PolynomialFeatures(k, include_bias=False).fit_transform(sample.X)
    return _some_half_space_fits(Sample.checked(lifted, sample.y), 0)


def _some_tree_fits(sample, k):
    if sample.y.all() or not sample.y.any():
        return True
    tests = [column >= value for column in sample.X.T for value in set(column)] if k else []
    return any(
        all(_some_tree_fits(sample.take(np.flatnonzero(side)), k - 1) for side in (test, ~test)) for test in tests
    )


def _some_vote_fits(sample, k):
    """A tie is +, and a constant is a stump too."""
    cuts = {tuple(side * np.where(x >= value, 1, -1)) for x in sample.X.T for value in x for side in (1, -1)}
    signs, least = np.where(sample.y, -1, 1)[:, None], np.where(sample.y, 0, -1)

    def with_these(stumps):
        return linprog(np.zeros(len(stumps)), signs * np.transpose(stumps), least).success

    def tell_the_labels_apart(stumps):
        rows = list(zip(*stumps, strict=True))
        return not set(itertools.compress(rows, sample.y)) & set(itertools.compress(rows, ~sample.y))

    return any(map(with_these, filter(tell_the_labels_apart, itertools.combinations(cuts, min(k, len(cuts))))))


_ON_REALS = {
    "boosted-stumps": _some_vote_fits,
    "disc": _some_disc_fits,
    "rectangle": _some_box_fits,
    "half-space": _some_half_space_fits,
    "threshold": _some_threshold_fits,
    "intervals": _some_intervals_fit,
    "convex-set": _some_convex_set_fits,
    "polynomial": _some_polynomial_fits,
    "stump": lambda sample, k: _some_tree_fits(sample, 1),
    "decision-tree": _some_tree_fits,
}
