"""What every learner of the catalog must do, checked against brute force."""

import itertools
from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import numpy as np
import pytest

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.half_space import perceptron
from pac_explorer.model.core.learner import LearnerInput, finish
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trace import frames
from tests.model import brute_force

SIMPLE = ("threshold", "stump")
ORACLE = {}  # the learners of a class meet the same samples
CASES = [
    pytest.param(
        LearnerSpec.of(c.id, learner.id, k), on_bits, id=f"{c.id}-{learner.id}-k{k}-{'bits' if on_bits else 'reals'}"
    )
    for c in catalog.CLASSES
    for learner in c.learners
    for k in ((1, 2) if c.default_k else (0,))
    for on_bits in (True, False)
    if c.takes(on_bits)
]


@pytest.fixture(autouse=True)
def short_perceptron(monkeypatch):
    monkeypatch.setattr(perceptron, "MOST_UPDATES", 400)


def samples(on_bits, distinct, dimension=None):
    """Distinct rows are many and evenly labelled, so that often nothing fits. The others are few, and repeat."""
    random = np.random.default_rng(0)
    for _ in range(5 if distinct and on_bits else 0):  # on three bits, only parity refutes a 2-decision list
        X = random.permutation(brute_force.cube(3))
        yield Sample.checked(X, X.sum(axis=1) % 2 == random.integers(2))
    for _ in range(30 if distinct else 15):
        n = random.choice([2, 3, 3, 3] if on_bits else [1, 2, 2, 3]) if distinct else random.integers(1, 4)
        n = dimension or n
        values = range(8 if n == 1 and distinct else 4)
        domain = brute_force.cube(n) if on_bits else np.array(list(itertools.product(values, repeat=n)), float)
        m = min(len(domain), random.integers(6, 11 if on_bits else 8)) if distinct else random.integers(8)
        X = domain[random.choice(len(domain), m, replace=not distinct)]
        yield Sample.checked(X, random.permutation(m) % 2 == 0 if distinct else random.random(m) < 0.5)


@pytest.mark.parametrize(("spec", "on_bits"), CASES)
def test_distinct_rows_with_a_good_share_of_real_refutations(spec, on_bits):
    tried = samples(on_bits, True, spec.concept_class.dimension)
    refuted = [not check(Attempt(sample, spec, order=i % 3)) for i, sample in enumerate(tried)]
    fits_everything = spec.class_id == "dnf"
    # Evenly mixed labels on six points or more are past a threshold, a stump or a single test.
    assert (
        not any(refuted)
        if fits_everything
        else 5 <= sum(refuted) <= len(refuted) - (spec.k != 1 and spec.class_id not in SIMPLE)
    )


@pytest.mark.parametrize(("spec", "on_bits"), CASES)
def test_few_and_repeated_rows(spec, on_bits):
    tried = samples(on_bits, False, spec.concept_class.dimension)
    fitted = [check(Attempt(sample, spec, order=i % 3)) for i, sample in enumerate(tried)]
    assert any(fitted) and not all(fitted)


@pytest.mark.parametrize("on_bits", [True, False])
def test_a_class_without_an_oracle_cannot_pass(on_bits):
    with pytest.raises((KeyError, NotImplementedError)):
        brute_force.fits("unheard-of", next(samples(on_bits, True)), 0)


def check(attempt):
    """The verdict, the witness and the steps. Returns whether anything fits."""
    sample, spec, on_bits = attempt.sample, attempt.spec, attempt.sample.bits
    result = fit(attempt)

    def fits(rows):
        part = sample.take(rows)
        key = spec.class_id, spec.k, part.X.shape, part.X.tobytes(), part.y.tobytes()
        if key not in ORACLE:
            ORACLE[key] = brute_force.fits(spec.class_id, part, spec.k)
        return ORACLE[key]

    if result.verdict == "undecided":
        assert spec.learner_id in ("perceptron", "via-k-cnf") or spec.learner.heuristic
    else:
        assert (result.verdict == "consistent") == fits(range(sample.m))
    if result.verdict == "impossible":
        assert result.irreducible and result.reason.endswith(".")
        assert not fits(result.witness)
        assert all(fits(np.setdiff1d(result.witness, row)) for row in result.witness)
    if spec.learner.minimises_errors:
        assert result.optimal
        assert len(result.mistakes) == brute_force.fewest_errors(spec.class_id, sample, spec.k)
    elif result.hypothesis is not None and not spec.learner.heuristic:
        assert np.array_equal(result.hypothesis.predict(sample.X), sample.y)
    if result.hypothesis is not None:
        assert spec.output_class.is_member(result.hypothesis, spec.k)
        if on_bits:
            members = brute_force.truth_tables(spec.output_class.id, sample.n, spec.k)
            assert (members == result.hypothesis.predict(brute_force.cube(sample.n))).all(axis=1).any()

    steps = list(frames(attempt))
    for step in steps:
        assert 0 <= step.line < len(spec.learner.pseudocode) and step.sentence.endswith(".")
        assert set(step.rows) <= set(range(sample.m)) and step.columns <= set(range(sample.n))
    if result.hypothesis is not None:
        assert steps[-1].hypothesis.write(sample.names) == result.hypothesis.write(sample.names)
    return fits(range(sample.m))


DISTINCT_FUNCTIONS = {
    "monotone-conjunction": (4, 8, 16),
    "monotone-disjunction": (4, 8, 16),
    "sparse-conjunction": (4, 8, 16),
    "conjunction": (10, 28, 82),
    "disjunction": (10, 28, 82),
    "decision-list": (14, 96, 1050),
    "k-term-dnf": (16, 158, 1886),
    "k-cnf": (16, 166, 4170),
    "k-dnf": (16, 166, 4170),
    "dnf": (16, 256, 65536),
    "stump": (6, 8, 10),
    "decision-tree": (16, 256, None),
    "boosted-stumps": (14, 104, None),
    "parity": (4, 8, 16),
    "half-space": (14, 104, 1882),
}


@pytest.mark.parametrize(
    "spec",
    [LearnerSpec.of(c.id, learner.id) for c in catalog.for_domain(bits=True) for learner in c.learners],
    ids=lambda spec: f"{spec.class_id}-{spec.learner_id}",
)
def test_each_learner_fits_the_published_number_of_truth_tables(spec):
    """No class minds the order of the columns, so one table stands for all that differ only in that."""
    rows, fitted = brute_force.cube(3), 0
    orders = [np.lexsort(rows[:, list(columns)].T[::-1]) for columns in permutations(range(3))]
    tables = Counter(min(tuple(labels[order]) for order in orders) for labels in brute_force.cube(8))
    for labels, alike in tables.items():
        result = fit(Attempt(Sample.checked(rows, np.array(labels)), spec))
        fitted += alike * (result.hypothesis is not None and not len(result.mistakes))
    assert fitted == DISTINCT_FUNCTIONS[spec.output_class.id][1]


@pytest.mark.parametrize(
    "concept_class",
    [c for c in catalog.for_domain(bits=True) if DISTINCT_FUNCTIONS[c.id][2]],
    ids=lambda c: c.id,
)
def test_listings_hold_each_function_once_and_within_the_stated_size(concept_class):
    k, capacity = concept_class.default_k, concept_class.capacity_on(bits=True)
    for n, count in zip((2, 3, 4), DISTINCT_FUNCTIONS[concept_class.id], strict=True):
        assert capacity.listing(n, k).count == count
        assert capacity.log_size is None or np.log(count) <= float(capacity.log_size(n, k)) + 1e-12
    listing, weights = capacity.listing(3, k), np.random.default_rng(0).random(8)
    tables = np.array([listing.concept(i).truth_table(range(3), 3) for i in range(listing.count)])
    assert set(map(bytes, tables)) == set(map(bytes, brute_force.truth_tables(concept_class.id, 3, k)))
    assert listing.accepted(weights) == pytest.approx(tables @ weights)
    assert listing.accepting(np.arange(listing.count)) == pytest.approx(np.arange(listing.count) @ tables)


@pytest.mark.parametrize("concept_class", catalog.CLASSES, ids=lambda c: c.id)
@pytest.mark.parametrize("n", [1, 2, 12])
def test_random_targets_are_members(concept_class, n):
    k, n = concept_class.default_k, concept_class.dimension or n
    for bits, seed in itertools.product(filter(concept_class.takes, (True, False)), range(10)):
        assert concept_class.is_member(concept_class.random_member(n, k, Random(seed), bits), k)


WITH_FAST_PATHS = [case for case in CASES if case.values[0].learner.fast_paths.output]


@pytest.mark.parametrize(("spec", "on_bits"), WITH_FAST_PATHS)
def test_a_twin_ends_as_the_plain_loop_does_and_skips_only_idle_rows(spec, on_bits):
    random, learner, verdicts = np.random.default_rng(1), spec.learner, set()
    for seed in range(12):
        n = spec.concept_class.dimension or random.integers(2, 8)
        X = random.random((90, n)) < 0.7 if on_bits else random.random((90, n)).round(1)
        y = spec.concept_class.random_target(n, spec.k, Random(seed)).predict(X)
        given = LearnerInput(Sample.checked(X, y ^ (random.random(90) < seed % 2 / 10)), spec.k)
        rows = learner.fast_paths.eventful(given)
        plain, fast = finish(learner.run(given)), learner.fast_paths.output(given)
        short = finish(learner.run(replace(given, sample=given.sample.take(rows))))
        verdicts.add(plain.witness is None)
        if plain.witness is None:
            assert plain.hypothesis.resembles(fast.hypothesis) and plain.hypothesis.resembles(short.hypothesis)
        else:
            assert set(plain.witness) == set(fast.witness) == set(rows[short.witness])
            assert plain.candidate.resembles(fast.candidate)
    assert verdicts == {True, False}
