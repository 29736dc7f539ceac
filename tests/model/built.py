"""Built classes, each with what it can express, worked out from the definition of its construction."""

import itertools

import numpy as np

from pac_explorer.model.core.sample import Sample
from tests.model import brute_force


def catalog(class_id, k=0):
    known = {}

    def fits(sample):
        key = sample.X.shape, sample.X.tobytes(), sample.y.tobytes()
        if key not in known:
            known[key] = brute_force.fits(class_id, sample, k)
        return known[key]

    return fits


def complement(inner):
    return lambda sample: inner(sample.relabelled(~sample.y))


def union(inner, count):
    def fits(sample):
        for groups in itertools.product(range(count), repeat=len(sample.positives)):
            parts = (sample.positives[np.equal(groups, group)] for group in set(groups))
            if all(inner(sample.take(sorted([*part, *sample.negatives]))) for part in parts):
                return True
        return False

    return fits


def intersection(inner, count):
    return complement(union(complement(inner), count))


def either(*inners):
    return lambda sample: any(inner(sample) for inner in inners)


def features(inner, *functions):
    def fits(sample):
        columns = np.array([[function(*x) for function in functions] for x in sample.X.tolist()])
        return not sample.m or inner(Sample.checked(columns, sample.y))

    return fits


def listed(*functions):
    return lambda sample: any([function(*x) for x in sample.X.tolist()] == sample.y.tolist() for function in functions)


def table(*rows):
    return listed(*(lambda x, row=row: x in range(1, len(row) + 1) and row[int(x) - 1] == "1" for row in rows))


RECTANGLE, HALF_SPACE, INTERVAL = catalog("rectangle"), catalog("half-space"), catalog("intervals", 1)
CONJUNCTION, THRESHOLD = catalog("conjunction"), catalog("threshold")
ROWS = ("0011010", "0101100", "1100001", "1111111", "0000000", "1010101", "0110011", "0001110")

# Each text with its number of variables, whether they are bits, and its oracle.
BUILT = {
    "complement(rectangle)": (2, False, complement(RECTANGLE)),
    "complement(intervals(2))": (1, False, complement(catalog("intervals", 2))),
    "complement(parity)": (3, True, complement(catalog("parity"))),
    "union(rectangle, 2)": (2, False, union(RECTANGLE, 2)),
    "union(monotone-conjunction, 2)": (3, True, union(catalog("monotone-conjunction"), 2)),
    "intersection(half-space, 2)": (2, False, intersection(HALF_SPACE, 2)),
    "intersection(half-space, 3)": (2, False, intersection(HALF_SPACE, 3)),
    "either(intervals, complement(intervals))": (1, False, either(INTERVAL, complement(INTERVAL))),
    "either(parity, conjunction)": (3, True, either(catalog("parity"), CONJUNCTION)),
    "features(threshold; -(x^2 + y^2))": (2, False, features(THRESHOLD, lambda x, y: -(x * x + y * y))),
    "features(half-space; x^2; abs(y - 1))": (
        2,
        False,
        features(HALF_SPACE, lambda x, y: x * x, lambda x, y: abs(y - 1)),
    ),
    "features(conjunction; x > 1; x + y > 2)": (
        2,
        False,
        features(CONJUNCTION, lambda x, y: x > 1, lambda x, y: x + y > 2),
    ),
    "features(intervals; z1 + z2 + z3)": (3, True, features(INTERVAL, lambda *z: float(sum(z)))),
    "listed(z1 & z2; z1 | z3; false; z1 ^ z2)": (
        3,
        True,
        listed(lambda a, b, c: a and b, lambda a, b, c: a or c, lambda *z: False, lambda a, b, c: a != b),
    ),
    "grid(disc(c, 1, r/2); c = 0:3; r = 0:6:1)": (
        2,
        False,
        listed(
            *(lambda x, y, c=c, r=r: 4 * ((x - c) ** 2 + (y - 1) ** 2) <= r * r for c in range(4) for r in range(7))
        ),
    ),
    f"table({'; '.join(ROWS)})": (1, False, table(*ROWS)),
    f"complement(union(table({'; '.join(ROWS)}), 2))": (1, False, complement(union(table(*ROWS), 2))),
    "union(features(either(threshold, complement(threshold)); x - y), 2)": (
        2,
        False,
        union(features(either(THRESHOLD, complement(THRESHOLD)), lambda x, y: x - y), 2),
    ),
}
