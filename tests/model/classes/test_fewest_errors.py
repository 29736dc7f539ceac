"""The searches behind `fewest-errors`, on samples too large for the contract suite."""

import itertools
from random import Random

import numpy as np
import pytest

import pac_explorer as pac
from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.decision_list import search as lists
from pac_explorer.model.classes.elimination import search as clauses
from pac_explorer.model.classes.half_space import turning_lines as half_planes
from pac_explorer.model.classes.k_term_dnf import search as terms
from pac_explorer.model.classes.rectangle import search as boxes
from pac_explorer.model.core.budget import Budget, watched
from pac_explorer.model.core.learner import LearnerInput, finish
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trace import frames
from pac_explorer.model.solvers import minimising as learner
from pac_explorer.model.solvers.minimising import fewest_errors
from tests.model import brute_force

# These prove a minimum only on small or nearly clean samples. How much worse than the target their guess may be:
GUESSED = {"convex-set": 1.15, "polynomial": 1.02, "decision-tree": 1.5}
MINIMISING = [c for c in catalog.CLASSES if c.learners[-1].minimises_errors]
every_class = pytest.mark.parametrize("concept_class", MINIMISING, ids=lambda c: c.id)


def best(class_id, sample, k=None):
    return fit(Attempt(sample, LearnerSpec.of(class_id, "fewest-errors", k), seconds=None))


def errors(h, sample):
    return int((h.predict(sample.X) != sample.y).sum())


def noisy(concept_class, n, m, noise=0.1, seed=0):
    """Draws labelled by a member of the class, and how many labels were flipped."""
    random, n = np.random.default_rng(seed), concept_class.dimension or n
    X, flipped = random.random((m, n)), random.random(m) < noise
    X = X if concept_class.takes(bits=False) else X < 0.5
    target = concept_class.random_target(n, concept_class.default_k, Random(seed))
    return Sample.checked(X, target.predict(X) ^ flipped), int(flipped.sum())


def random_tables(n, count):
    for seed in range(count):
        random = np.random.default_rng(seed)
        m = random.integers(10, 90)
        yield Sample.checked(random.random((m, n)) < 0.5, random.random(m) < random.uniform(0.3, 0.7))


def random_grids(n, count, most):
    """Whole coordinates on small grids, so that duplicates, ties and points in a line abound."""
    for seed in range(count):
        random = np.random.default_rng(seed)
        m = random.integers(5, most)
        yield random.integers(0, (3, 6, 40)[seed % (3 if n < 3 else 2)], (m, n)), random.random(m) < 0.5


def fewest_by_any_box(X, y):
    inside = np.ones((1, len(X)), bool)
    for column in X.T:
        ends = itertools.combinations_with_replacement(np.unique(column), 2)
        slabs = np.array([(low <= column) & (column <= high) for low, high in ends])
        inside = (inside[:, None] & slabs).reshape(-1, len(X))
    return min(y.sum(), (inside != y).sum(axis=1).min())


def fewest_by_any_line(X, y):
    """Try every threshold along the normals of all pairs of points, each tilted a little either way."""
    along = np.unique((X[:, None] - X).reshape(-1, 2), axis=0)
    across = 10**5 * along[:, ::-1] * [1, -1]
    scores = np.vstack([across + along, across - along]) @ X.T
    return min(y.sum(), (~y).sum(), ((scores[:, None, :] > scores[:, :, None]) != y).sum(axis=2).min())


@pytest.mark.parametrize("n", [1, 2, 3])
def test_boxes_match_trying_every_box(n):
    for X, y in random_grids(n, 45, 40):
        result = best("rectangle", Sample.checked(X / 10, y))
        assert result.optimal and len(result.mistakes) == fewest_by_any_box(X, y)


@pytest.mark.parametrize("placed", ["{}e0", "{}e-1", "{}e-10", "1000000000.{:02}"])
def test_half_planes_match_trying_every_line_wherever_the_decimals_lie(placed):
    for X, y in random_grids(2, 36, 30):
        result = best("half-space", Sample.checked(np.vectorize(lambda v: float(placed.format(v)))(X), y))
        assert result.optimal and len(result.mistakes) == fewest_by_any_line(X, y)


def test_thresholds_match_trying_every_one():
    for X, y in random_grids(1, 30, 40):
        result = best("half-space", Sample.checked(X / 10, y))
        assert result.optimal and len(result.mistakes) == fewest_by_any_line(np.column_stack([X, X]), y)


def test_half_spaces_on_a_plane_in_space_match_half_planes():
    for X, y in random_grids(2, 9, 22):
        result = best("half-space", Sample.checked(np.column_stack([X, X @ [1, 2]]) / 10, y))
        assert result.optimal and len(result.mistakes) == fewest_by_any_line(X, y)


@pytest.mark.parametrize("shortcuts", [True, False])
@pytest.mark.parametrize(
    ("class_id", "k"),
    [
        ("conjunction", 0),
        ("monotone-disjunction", 0),
        ("k-cnf", 2),
        ("k-dnf", 2),
        ("k-term-dnf", 2),
        ("decision-list", 1),
    ],
)
def test_searches_on_bits_match_trying_every_member(class_id, k, shortcuts, monkeypatch):
    if not shortcuts:
        monkeypatch.setattr(clauses, "of_junctions", lambda *_: None)
        monkeypatch.setattr(lists, "MOST_VARIABLES", 0)
        monkeypatch.setattr(terms, "MOST_VARIABLES", 0)
    for sample in random_tables(4, 12):
        result = best(class_id, sample, k)
        assert result.optimal and len(result.mistakes) == brute_force.fewest_errors(class_id, sample, k)


@pytest.mark.parametrize(
    ("class_id", "k", "n"), [("k-cnf", 2, 5), ("k-term-dnf", 3, 5), ("decision-list", 1, 5), ("decision-list", 2, 6)]
)
def test_searches_on_more_bits_match_hitting_sets(class_id, k, n):
    generic = fewest_errors(catalog.by_id(class_id).learners[0])
    for sample in random_tables(n, 3):
        result, other = best(class_id, sample, k), finish(generic.run(LearnerInput(sample, k)))
        assert result.optimal and other.optimal and len(result.mistakes) == errors(other.hypothesis, sample)


def test_the_beam_of_lists_matches_the_table_of_subcubes(monkeypatch):
    samples = list(random_tables(8, 12))
    expected = [len(best("decision-list", sample).mistakes) for sample in samples]
    monkeypatch.setattr(lists, "MOST_VARIABLES", 0)
    assert [len(best("decision-list", sample).mistakes) for sample in samples] == expected


@pytest.mark.parametrize("concept_class", catalog.for_domain(bits=True), ids=lambda c: c.id)
def test_a_class_needs_no_search_of_its_own(concept_class):
    generic, k = fewest_errors(concept_class.decider), concept_class.default_k
    for sample in random_tables(3, 10):
        output = finish(generic.run(LearnerInput(sample, k)))
        assert output.optimal and concept_class.is_member(output.hypothesis, k)
        assert errors(output.hypothesis, sample) == brute_force.fewest_errors(concept_class.id, sample, k)


@every_class
@pytest.mark.parametrize("m", [100, 2_000])
def test_samples_of_trials_are_proved_within_the_replay_budget(concept_class, m):
    m = min(m, 400) if concept_class.id == "disc" else m  # its sweep is cubic
    sample, flipped = noisy(concept_class, 2 if concept_class.takes(bits=False) else 10, m)
    result = best(concept_class.id, sample)
    if concept_class.id in GUESSED:
        assert len(result.mistakes) <= GUESSED[concept_class.id] * flipped
    else:
        assert result.optimal and len(result.mistakes) <= flipped


@every_class
def test_a_search_cut_short_does_about_as_well_as_the_target(concept_class):
    sample, flipped = noisy(concept_class, *((2, 10_000) if concept_class.takes(bits=False) else (30, 1_000)))
    given = LearnerInput(sample, concept_class.default_k, Budget(work=250_000))
    assert (
        errors(finish(concept_class.learners[-1].run(given)).hypothesis, sample)
        <= GUESSED.get(concept_class.id, 1.02) * flipped
    )


@every_class
@pytest.mark.parametrize("work", [1, 700, 3_000])
def test_any_budget_gives_the_same_member_every_time(concept_class, work):
    sample, k = noisy(concept_class, 14, 150, noise=0.3)[0], concept_class.default_k
    first, second = (
        finish(concept_class.learners[-1].run(LearnerInput(sample, k, Budget(work=work)))) for _ in range(2)
    )
    assert concept_class.is_member(first.hypothesis, k)
    assert first.hypothesis.write(sample.names) == second.hypothesis.write(sample.names)
    assert first.optimal or "not a proved minimum" in first.remark(None)


@pytest.mark.parametrize(
    ("class_id", "module", "limit"),
    [
        ("rectangle", boxes, "MOST_SIDES"),
        ("half-space", half_planes, "MOST_SWEPT"),
        ("rectangle", learner, "MOST_SEARCHED"),
        ("k-cnf", clauses, "MOST_CELLS"),
        ("decision-list", lists, "MOST_CELLS"),
    ],
)
def test_past_a_stated_size_nothing_is_claimed(class_id, module, limit, monkeypatch):
    monkeypatch.setattr(module, limit, 1_400)
    monkeypatch.setattr(boxes, "_BANDS", 1)  # so that nothing is pruned
    monkeypatch.setattr(half_planes, "_STRIPS", 1)
    concept_class = catalog.by_id(class_id)
    sample, flipped = noisy(concept_class, *((2, 1_500) if concept_class.takes(bits=False) else (14, 100)))
    result = best(class_id, sample)
    assert result.verdict == "impossible" and result.optimal is False and "1,400" in result.remark
    assert len(result.mistakes) <= 1.5 * flipped


def test_a_line_that_floats_cannot_express_is_not_claimed():
    x = np.arange(60) / 100
    result = best(
        "half-space", Sample.checked(np.column_stack([x, 2 * x + 0.1]), np.random.default_rng(0).random(60) < 0.5)
    )
    assert result.optimal is False and "floating-point" in result.remark


@every_class
def test_a_watcher_can_cancel_at_any_moment(concept_class):
    sample, beats = noisy(concept_class, 2 if concept_class.takes(bits=False) else 6, 200)[0], []
    with watched(beats.append):
        best(concept_class.id, sample)
    for patience in (0, len(beats) // 2, len(beats) - 1):
        calls = itertools.count()

        def cancel(progress, calls=calls, patience=patience):
            if next(calls) == patience:
                raise InterruptedError

        if beats:
            with watched(cancel), pytest.raises(InterruptedError):
                best(concept_class.id, sample)


def test_each_step_of_the_search_is_an_improvement():
    sample = noisy(catalog.by_id("rectangle"), 2, 1_500)[0]
    steps = list(frames(Attempt(sample, LearnerSpec.of("rectangle", "fewest-errors"), seconds=None)))
    counts = [errors(step.hypothesis, sample) for step in steps if step.line == 2]
    assert len(counts) > 1 and counts == sorted(set(counts), reverse=True)
    assert [len(step.rows) for step in steps[1:]] == [*counts, counts[-1]]


@pytest.mark.parametrize("n", [12, 40])
def test_a_sparse_conjunction_leaves_out_variables_that_change_nothing(n):
    random = np.random.default_rng(0)
    X = random.random((300, n)) < 0.7
    X[X[:, :2].all(axis=1), 2:8] = True
    result = best("sparse-conjunction", Sample.checked(X, X[:, :2].all(axis=1) & (random.random(300) > 0.1)))
    assert result.optimal and result.hypothesis.literals == (1, 2)


@pytest.mark.parametrize(("class_id", "module"), [("rectangle", boxes), ("half-space", half_planes)])
@pytest.mark.parametrize("target", ["disc(0.4, 0.45, 0.35)", "x + 2y > 1.2", "[0.2, 0.8] x [0.1, 0.7]", "false"])
def test_pruning_a_large_sample_loses_no_better_hypothesis(class_id, module, target, monkeypatch):
    for seed, (noise, digits) in enumerate([(0, 9), (0.3, 9), (0.1, 1), (0.45, 2)]):
        X, y = pac.draw(target, 400, noise=noise, seed=seed)
        sample = Sample.checked(X.round(digits), y)
        whole = best(class_id, sample)
        with monkeypatch.context() as patch:
            patch.setattr(module, "_QUICKLY_SWEPT", 10)
            patch.setattr(module, *(("_BANDS", 12) if module is boxes else ("_DIRECTIONS", 40)))
            pruned = best(class_id, sample)
        assert pruned.optimal and whole.optimal and len(pruned.mistakes) == len(whole.mistakes)
