"""Half-space verdicts where floating point is at its worst, and the margins and bounds that come with them."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from sklearn.svm import SVC

from pac_explorer.model.classes.half_space import perceptron
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.polygons import convex_hull
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trace import frames
from pac_explorer.model.solvers.exact_separation import separate_exactly
from tests.model import brute_force
from tests.model.brute_force import points

both_deciders = pytest.mark.parametrize("learner_id", ["max-margin", "linear-program"])


def learn(sample, learner_id=None):
    return fit(Attempt(sample, LearnerSpec.of("half-space", learner_id), seconds=None))


def planted(m, n, margin, seed=0):
    """Half the points lie at exactly this margin from a plane, and the rest beyond it."""
    random = np.random.default_rng(seed)
    w, X = random.normal(size=n), random.uniform(-1, 1, (m, n))
    w /= np.linalg.norm(w)
    y = X @ w > 0
    return X + np.outer(np.where(y, margin, -margin) - (X @ w) * (np.arange(m) < m // 2), w), y


def assert_refuted(result, sample):
    assert result.verdict == "impossible" and result.irreducible and len(result.witness) <= sample.n + 2
    assert not brute_force.fits("half-space", sample.as_reals().take(result.witness), 0)


PLACEMENTS = {
    "far away": lambda X: X + 1e9,
    "huge": lambda X: X * 1e9,
    "tiny": lambda X: X * 1e-9,
    "columns from 1e-9 to 1e9": lambda X: X * np.logspace(-9, 9, X.shape[1]),
    "columns from 1e-90 to 1e90": lambda X: X * np.logspace(-90, 90, X.shape[1]),
}


@both_deciders
@pytest.mark.parametrize("placement", PLACEMENTS)
@pytest.mark.parametrize("n", [2, 5, 30])
def test_verdicts_do_not_depend_on_place_or_scale(learner_id, placement, n):
    X, y = planted(200, n, 1e-2)
    moved = PLACEMENTS[placement](X)
    assert learn(Sample.checked(moved, y), learner_id).verdict == "consistent"
    scrambled = np.random.default_rng(1).random(200) < 0.5
    assert_refuted(learn(Sample.checked(moved, scrambled), learner_id), Sample.checked(X, scrambled))


@both_deciders
@pytest.mark.parametrize("margin", [1e-6, 1e-9, 1e-12])
@pytest.mark.parametrize("n", [2, 3, 8])
def test_thin_margins_are_found_and_thin_overlaps_refuted(learner_id, margin, n):
    result = learn(Sample.checked(*planted(200, n, margin)), learner_id)
    assert result.verdict == "consistent"
    assert result.margin is None or result.margin == pytest.approx(margin, rel=1e-2, abs=0)
    assert learn(Sample.checked(*planted(200, n, -margin)), learner_id).verdict == "impossible"


@both_deciders
@pytest.mark.parametrize("shift", [0, 7, 10**9])
def test_decimals_in_a_line_are_in_a_line(learner_id, shift):
    rows = [(float(f"{shift}.{x}"), float(f"{shift}.{x + 1}"), sign) for x, sign in ((1, "+"), (2, "-"), (4, "+"))]
    result = learn(points(*rows), learner_id)
    assert result.verdict == "impossible" and "lies between points 1 and 3" in result.reason


@both_deciders
def test_a_point_just_off_the_line_can_be_cut_off(learner_id):
    assert (
        learn(points((0.1, 0.2, "+"), (0.2, 0.300000000001, "-"), (0.4, 0.5, "+")), learner_id).verdict == "consistent"
    )


@both_deciders
def test_hulls_that_floats_cannot_part_are_not_called_impossible(learner_id):
    sample = points((0.1, 0.2, "+"), (0.2, 0.1 + 0.2, "-"), (0.4, 0.5, "+"))
    assert learn(sample, learner_id).verdict != "impossible"


@both_deciders
def test_duplicates(learner_id):
    X, y = planted(50, 2, 0.1)
    assert learn(Sample.checked(np.tile(X, (3, 1)), np.tile(y, 3)), learner_id).verdict == "consistent"
    result = learn(points((0.0, 1, "+"), (5, 5, "-"), (-0.0, 1, "-")), learner_id)
    assert result.reason == "Points 1 and 3 are the same example with opposite labels."


def table(kind, random):
    if kind == "one-hot":
        return np.eye(4, dtype=bool)[random.integers(0, 4, (1_000, 16))].reshape(1_000, 64)
    if kind == "a repeated real column":
        return random.random((300, 20))[:, [0, *range(20)]]
    if kind == "a rounded sum of columns":
        X = random.random((300, 10))
        return np.column_stack([X, X[:, 0] + X[:, 1]])
    X = random.random((1_000, 64)) < 0.5
    X[:, 5] |= kind == "a constant bit"
    return X


@pytest.mark.parametrize(
    "kind", ["random bits", "one-hot", "a constant bit", "a repeated real column", "a rounded sum of columns"]
)
def test_wide_tables_are_decided_even_with_dependent_columns(kind):
    random = np.random.default_rng(0)
    X = table(kind, random)
    scores = X @ random.normal(size=X.shape[1])
    assert learn(Sample.checked(X, scores > np.median(scores))).verdict == "consistent"
    scrambled = Sample.checked(X, random.random(len(X)) < 0.5)
    assert_refuted(learn(scrambled), scrambled)


def test_exact_separation_agrees_with_a_linear_programme_on_degenerate_grids():
    random = np.random.default_rng(0)
    for _ in range(150):
        X, y = random.integers(0, 3, (9, 4)).astype(float), np.arange(9) < random.integers(1, 9)
        answer = separate_exactly(X, y, Budget())
        if answer.meeting is None:
            scores = X.astype(int).astype(object) @ answer.whole_normal
            assert scores[y].min() > scores[~y].max()
        else:
            assert not brute_force.fits("half-space", Sample.checked(X, y).take(answer.meeting), 0)


def test_the_widest_margin_of_a_point_and_a_segment():
    result = learn(points((0, 0, "-"), (-5, -1, "-"), (7, -1, "+"), (-1, 5, "+"), (9, 9, "+")))
    assert result.hypothesis.w == pytest.approx((0.6, 0.8)) and result.hypothesis.b == pytest.approx(1.7)
    assert result.margin == pytest.approx(1.7) and result.support.tolist() == [0, 2, 3]


@pytest.mark.parametrize("n", [2, 3, 10])
@pytest.mark.parametrize("seed", range(3))
def test_the_widest_margin_is_that_of_scikit_learn(n, seed):
    X, y = (part[60:] for part in planted(120, n, 0.05, seed))
    machine = SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, y)
    result, length = learn(Sample.checked(X, y)), np.linalg.norm(machine.coef_)
    assert result.margin == pytest.approx(1 / length, rel=1e-4)
    assert result.hypothesis.w == pytest.approx(machine.coef_[0] / length, abs=1e-4)


@pytest.mark.parametrize("seed", range(6))
def test_the_perceptron_makes_the_textbook_updates_within_its_bound(seed):
    X, y = planted(40, 3, 0.05, seed)
    signed = np.column_stack([X, np.ones(40)]) * np.where(y, 1, -1)[:, None]
    w, updates = np.zeros(4), 0
    while (signed @ w <= 0).any():
        for x in signed:
            if x @ w <= 0:
                w, updates = w + x, updates + 1
    attempt = Attempt(Sample.checked(X, y), LearnerSpec.of("half-space", "perceptron"))
    assert sum(frame.line == 2 for frame in frames(attempt)) == updates
    assert fit(attempt).remark.startswith(f"{updates} update")
    # The planted plane has this margin, so the widest one gives a bound no larger.
    assert (
        updates
        <= perceptron.update_bound(signed, Budget())
        <= (np.linalg.norm(signed, axis=1).max() / 0.05) ** 2 * 1.000001
    )


def test_a_perceptron_that_does_not_converge_settles_nothing(monkeypatch):
    monkeypatch.setattr(perceptron, "MOST_UPDATES", 500)
    result = learn(brute_force.bits("00-", "01+", "10+", "11-"), "perceptron")
    assert result.verdict == "undecided" and result.hypothesis is None and "gives no bound" in result.remark


@pytest.mark.parametrize("shift, stretch", [(0, 1), (1e9, 1), (0, 0)])
def test_the_outline_of_many_points_is_their_whole_hull(shift, stretch):
    points = np.random.default_rng(0).normal(size=(30_000, 2)) * [1, stretch]
    rows = ConvexHull(points).vertices if stretch else [points[:, 0].argmin(), points[:, 0].argmax()]
    assert set(map(tuple, convex_hull(points + shift))) == set(map(tuple, points[rows] + shift))
