"""Trying a user's learner on many small samples, and shrinking one on which it fails."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.own import LearnerFault, Overdue
from pac_explorer.model.core.randomness import LearnerSeed
from pac_explorer.model.core.sample import Array, Sample, default_names
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.judging import fit_or_refuse
from pac_explorer.model.experiments.learner_spec import LearnerSpec

SECONDS_FOR_A_SAMPLE = 5.0
SECONDS_FOR_A_SECOND_TRY = 15.0
_SIZES, _OF_EACH_SIZE = (1, 2, 3, 4, 5, 6, 8, 12, 20, 40), 24
_MOST_SHRUNK, _MOST_ROWS_SEARCHED = 12, 8
_FEW_ROWS = 8  # on so few even a search by brute force ends soon


@dataclass(frozen=True)
class Failure:
    """A sample on which a user's learner is wrong, or is too slow for the check to go on."""

    sample: Sample
    seed: LearnerSeed  # with which a random learner does the same again
    fault: str
    fatal: bool = False
    overdue: bool = False  # it gave no answer in time
    slow: bool = False  # nothing says that it is wrong


@dataclass(frozen=True)
class Checked:
    """How many samples a user's learner was tried on, and what kept it from passing, if anything."""

    tried: int
    failure: Failure | None


def check(spec: LearnerSpec, n: int, bits: bool, seed: int = 0) -> Checked:
    """The smallest of the first few failures, once each is shrunk. For a random learner each sample is a trial."""
    samples, failures, tried = list(awkward_samples(spec, n, bits)), list[Failure](), 0
    for trial, sample in enumerate(samples):
        heartbeat(trial / len(samples))
        tried += 1
        failure = _failure(sample, spec, LearnerSeed(seed, trial), SECONDS_FOR_A_SAMPLE)
        if failure is None:
            continue
        if failure.overdue:
            if not failures:  # a wrong answer says more than a late one
                failures.append(_after_more_time(failure, spec, samples[:trial], len(samples)))
            break
        failures.append(_shrunk(failure, spec))
        if failures[-1].fatal or failures[-1].sample.m <= 1 or len(failures) == _MOST_SHRUNK:
            break
    return Checked(tried, min(failures, key=lambda each: each.sample.m, default=None))


def _failure(sample: Sample, spec: LearnerSpec, seed: LearnerSeed, seconds: float) -> Failure | None:
    try:
        found = fit_or_refuse(Attempt(sample, spec, seconds, seed=seed))
    except LearnerFault as fault:
        return Failure(sample, seed, str(fault), fault.fatal, isinstance(fault, Overdue))
    if found.report is None or found.report.right is not False:
        return None
    if found.candidate is not None:
        fitting = found.candidate.write(sample.names, UNICODE, 6)
        return Failure(sample, seed, f"{found.report.sentence[:-1]}: {fitting}.")
    return Failure(sample, seed, found.report.sentence)


def _after_more_time(late: Failure, spec: LearnerSpec, passed: list[Sample], total: int) -> Failure:
    """A second try tells a slow learner from one that is wrong, and from most that never end."""
    again = _failure(late.sample, spec, late.seed, SECONDS_FOR_A_SECOND_TRY)
    size = counted(late.sample.m, "example")
    if again is None:
        passed = [*passed, late.sample]
        what = f"Your learner is slow: it needs more than {SECONDS_FOR_A_SAMPLE:g} s for a sample of {size}."
    elif again.overdue and late.sample.m > _FEW_ROWS:
        what = f"Your learner is slow, or never ends: after {SECONDS_FOR_A_SECOND_TRY:g} s it has no answer for {size}."
        if fit(Attempt(late.sample, spec.deciding())).verdict == "impossible":
            what += f" No {spec.noun} is consistent with that sample."
    else:
        return again
    largest = counted(max(each.m for each in passed), "example")
    verified = f"It is right on {counted(len(passed), 'sample')} of up to {largest}."
    if len(passed) < total:
        verified += f" The check stopped there, so the other {total - len(passed):,} are not verified."
    return Failure(late.sample, late.seed, f"{what} {verified}", slow=True)


def _shrunk(failure: Failure, spec: LearnerSpec) -> Failure:
    """Drop one row at a time. Of a few rows try every subset, since dropping two may work where one does not."""
    while not failure.fatal:
        sample = failure.sample
        sizes = range(sample.m) if sample.m <= _MOST_ROWS_SEARCHED else [sample.m - 1]
        subsets = (rows for size in sizes for rows in itertools.combinations(range(sample.m), size))
        tries = (_failure(sample.take(rows), spec, failure.seed, SECONDS_FOR_A_SAMPLE) for rows in subsets)
        smaller = next(filter(None, tries), None)
        if smaller is None or smaller.overdue:
            break
        failure = smaller
    return failure


def awkward_samples(spec: LearnerSpec, n: int, bits: bool) -> Iterator[Sample]:
    """The same ones every time, the small first."""
    random, names = Random(0), spec.variables.names if spec.variables else default_names(n, bits)
    numbered, placed = spec.concept_class.numbered, spec.concept_class.variables is not None
    yield replace(Sample.empty(n, bits), names=names)
    for m, number in itertools.product(_SIZES, range(_OF_EACH_SIZE)):
        target = spec.concept_class.random_member(n, spec.k, random, bits)
        # Many more points than are needed, so that both labels can be picked where the target is small.
        pool = _bits(20 * m, n, random) if bits else _points(20 * m, n, random)
        if numbered:
            pool = np.array([[float(random.randint(1, numbered))] for _ in pool])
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
        yield sample if bits or placed else replace(sample, X=_moved(sample.X, random))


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
