"""The numbers behind the two proofs on bits: each column's chance of being struck, and the bad hypotheses."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core.budget import Budget, heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import TOLERANCE, labelled_draws, noisy
from pac_explorer.model.core.packed import coverage
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.model.experiments.realizability import listing_of, true_errors

MOST_COLUMNS = 2_048


@lru_cache(maxsize=4)
def striking_chances(oracle: ExampleOracle, reduction: Reduction) -> tuple[Array, bool]:
    """qᵢ, the chance of a draw that drops column i; and whether all are exact."""
    oracle, never = oracle.as_trained(), NEVER
    # A clause goes when a positive makes it false; a term when a negative makes it true.
    tests = reduction.groups() if reduction.flipped else -reduction.groups()
    positive, chances = oracle.target_error(never), []
    for term in map(Junction.of, tests):
        heartbeat()
        mass, error = oracle.distribution.disagreement(term, never).value, oracle.target_error(term)
        if not (positive.exact and error.exact):
            # Counted, since a difference of estimates would give the target's own columns a chance above 0.
            draws = Sample(*labelled_draws(oracle.distribution, oracle.target), oracle.names)
            return coverage(draws, tests, Budget())[reduction.flipped] / draws.m, False
        on_positives = (mass + positive.value - error.value) / 2
        chances.append(mass - on_positives if reduction.flipped else on_positives)
    return np.where(np.array(chances) > 1e-15, chances, 0.0), True


@dataclass(frozen=True, eq=False)
class Census:
    """Every hypothesis of a small class after some draws: its error, and whether it is still consistent."""

    errors: Array
    alive: Array
    just_died: Array
    bad: Array
    expected_bad: float
    worst: Concept | None
    worst_error: float

    @property
    def bad_survivors(self) -> int:
        return int(np.count_nonzero(self.alive & self.bad))


def census(oracle: ExampleOracle, spec: LearnerSpec, sample: Sample, epsilon: float) -> Census | None:
    listing = listing_of(spec, oracle.n, oracle.bits)
    if listing is None:
        return None
    errors, _ = true_errors(listing, oracle)
    errors = np.where(errors > TOLERANCE, np.minimum(errors, 1), 0.0)
    alive, before = (listing.mistakes(sample.first(m)) == 0 for m in (sample.m, max(sample.m - 1, 0)))
    bad = errors > epsilon + TOLERANCE
    worst = int(np.where(alive, errors, -1).argmax())
    expected = float(((1 - noisy(errors[bad], oracle.noise)) ** sample.m).sum())
    survivor, its_error = (listing.concept(worst), float(errors[worst])) if alive.any() else (None, 0.0)
    return Census(errors, alive, before & ~alive, bad, expected, survivor, its_error)
