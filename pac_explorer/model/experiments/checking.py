"""Trying a user's learner on many small samples, and shrinking one on which it fails."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.own import LearnerFault
from pac_explorer.model.core.sample import Array, Sample, default_names
from pac_explorer.model.experiments.fit import Attempt
from pac_explorer.model.experiments.judging import fit_or_refuse
from pac_explorer.model.experiments.method import Method

SECONDS_FOR_A_SAMPLE = 5.0
_SIZES, _OF_EACH_SIZE = (1, 2, 3, 4, 5, 6, 8, 12, 20, 40), 24
_MOST_SHRUNK, _MOST_ROWS_SEARCHED = 12, 8


@dataclass(frozen=True)
class Failure:
    sample: Sample
    fault: str
    fatal: bool = False


@dataclass(frozen=True)
class Checked:
    tried: int
    failure: Failure | None


def check(method: Method, n: int, bits: bool) -> Checked:
    """The smallest of the first few failures, once each is shrunk."""
    samples, failures, tried = list(awkward_samples(method, n, bits)), list[Failure](), 0
    for sample in samples:
        heartbeat(tried / len(samples))
        tried += 1
        if failure := _failure(sample, method):
            failures.append(failure if failure.fatal else _shrunk(failure, method))
            if failures[-1].fatal or failures[-1].sample.m <= 1 or len(failures) == _MOST_SHRUNK:
                break
    return Checked(tried, min(failures, key=lambda each: each.sample.m, default=None))


def _failure(sample: Sample, method: Method) -> Failure | None:
    try:
        found = fit_or_refuse(Attempt(sample, method, SECONDS_FOR_A_SAMPLE))
    except LearnerFault as fault:
        return Failure(sample, str(fault), fault.fatal)
    if found.report is None or found.report.right is not False:
        return None
    if found.candidate is not None:
        return Failure(sample, f"{found.report.sentence[:-1]}: {found.candidate.write(sample.names, UNICODE, 6)}.")
    return Failure(sample, found.report.sentence)


def _shrunk(failure: Failure, method: Method) -> Failure:
    """Drop one row at a time. Of a few rows try every subset, since dropping two may work where one does not."""
    while not failure.fatal:
        sample = failure.sample
        sizes = range(sample.m) if sample.m <= _MOST_ROWS_SEARCHED else [sample.m - 1]
        subsets = (rows for size in sizes for rows in itertools.combinations(range(sample.m), size))
        smaller = next(filter(None, (_failure(sample.take(rows), method) for rows in subsets)), None)
        if smaller is None:
            break
        failure = smaller
    return failure


def awkward_samples(method: Method, n: int, bits: bool) -> Iterator[Sample]:
    """The same ones every time, the small first."""
    random, names = Random(0), default_names(n, bits)
    yield Sample.empty(n, bits)
    for m, number in itertools.product(_SIZES, range(_OF_EACH_SIZE)):
        target = method.concept_class.random_member(n, method.k, random, bits)
        # Many more points than are needed, so that both labels can be picked where the target is small.
        pool = _bits(20 * m, n, random) if bits else _points(20 * m, n, random)
        order = np.argsort(~target.predict(pool), kind="stable")
        plus = [m, 0][number] if number < 2 else random.randint(m // 3, m - m // 3)
        X = pool[[*order[:plus], *order[len(order) - (m - plus) :]]]
        y = target.predict(X) if number >= 2 else np.full(m, not number)
        kind = number % 6 if number >= 2 and m > 1 else 0
        if kind == 2:  # any labels at all
            y = np.array([random.random() < 0.5 for _ in y])
        elif kind == 3:  # one wrong label
            y[random.randrange(m)] ^= True
        elif kind == 4:  # one example twice, at times with both labels
            X[-1], y[-1] = X[0], y[0] ^ (number % 12 == 4)
        rows = random.sample(range(m), m)
        sample = Sample(X[rows], y[rows], names)
        yield sample if bits else replace(sample, X=_moved(sample.X, random))


def _bits(m: int, n: int, random: Random) -> Array:
    chances = [random.choice([0.5, 0.5, 0.2, 0.8]) for _ in range(m)]
    return np.array([[random.random() < chance for _ in range(n)] for chance in chances])


def _points(m: int, n: int, random: Random) -> Array:
    """On a grid that floats hold exactly. A coarse one puts points on edges and in lines."""
    lines = random.choice([4, 4, 8, 16, 64, 1_024])
    return np.array([[random.randint(0, lines) / lines for _ in range(n)] for _ in range(m)])


def _moved(X: Array, random: Random) -> Array:
    """Out of the unit square, half of the time."""
    return np.asarray(X if random.random() < 0.5 else 8 * X + random.choice([-12, -4, 2]))
