"""Counts of labellings, Sauer's lemma and Rademacher complexity, against closed forms and brute force."""

import json
import math

import numpy as np
import pytest

from pac_explorer.cli.main import main
from pac_explorer.model.classes import catalog
from pac_explorer.model.core import bounds
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments import growth as counting
from pac_explorer.model.experiments.growth import Points, growth
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.rademacher import coin_fits, exact_rademacher
from tests.model import brute_force


def places(X):
    return Points.of(Sample.checked(np.asarray(X), np.zeros(len(X), bool)))


def scattered(m, n=2):
    return places(np.random.default_rng(m).random((m, n)))


def below(m, d):
    return sum(math.comb(m, i) for i in range(d + 1))


@pytest.mark.parametrize(
    "class_id, k, n, m, count",
    [
        ("threshold", None, 1, 300, 301),
        ("intervals", 1, 1, 10, 56),
        ("intervals", 3, 1, 200, below(200, 6)),
        ("half-space", None, 2, 6, 32),
        ("half-space", None, 2, 60, 2 * below(59, 2)),
        ("half-space", None, 3, 7, 2 * below(6, 3)),
        ("disc", None, 2, 6, 42),
        ("disc", None, 2, 25, below(25, 3)),
        ("polynomial", 2, 2, 8, 240),
        ("stump", None, 1, 9, 18),
    ],
)
def test_points_in_general_position(class_id, k, n, m, count):
    found = growth(scattered(m, n), LearnerSpec.of(class_id, None, k))
    assert (found.count, found.exact, found.shattered) == (count, True, False)


@pytest.mark.parametrize(
    "entry, bits",
    [(c, bits) for c in catalog.CLASSES for bits in (True, False) if c.takes(bits)],
    ids=lambda v: getattr(v, "id", v),
)
def test_awkward_points_against_the_oracle(entry, bits):
    """On a small grid, points repeat, and lie in lines and on circles."""
    random, spec = np.random.default_rng(1), LearnerSpec.of(entry.id, None, 2)
    for m in (1, 4, 5, 5):
        X = random.random((m, 3)) < 0.5 if bits else random.integers(0, 3, (m, entry.dimension or 2)) / 10
        fitting = [
            y
            for y in brute_force.cube(m)
            if brute_force.fits(entry.id, Sample.checked(X * 10 if not bits else X, y), spec.k)
        ]
        found = growth(places(X), spec)
        assert found.exact and found.count == len(fitting) and found.shattered == (len(fitting) == 2**m)
        assert found.missing is None or not any(np.array_equal(found.missing, y) for y in fitting)
        signs = 2 * np.array(fitting) - 1
        complexity = ((2 * brute_force.cube(m) - 1) @ signs.T).max(axis=1).mean() / m
        assert exact_rademacher(places(X), spec, found) == pytest.approx(complexity)


@pytest.mark.parametrize("class_id", ["rectangle", "half-space", "disc", "stump"])
def test_the_fast_ways_agree_with_asking_the_learner(class_id):
    for X in (np.indices((3, 3)).reshape(2, -1).T / 10, np.arange(7)[:, None] * [0.1, 0.3] // 0.01 / 100):
        spec = LearnerSpec.of(class_id)
        assert growth(places(X), spec).masks == counting._point_by_point(places(X), spec).masks


def test_past_its_work_a_count_is_a_lower_bound_and_says_so(monkeypatch):
    monkeypatch.setattr(counting, "_WORK_PAST_THAT", 1)
    monkeypatch.setattr(counting, "ALWAYS_COUNTED", 5)
    found = growth(scattered(9, 3), LearnerSpec.of("half-space"))
    assert not found.exact and found.exact_up_to == 5 and found.counts[5] == 30 <= found.count < 2 * below(8, 3)


@pytest.mark.parametrize(
    "class_id, k, value", [("threshold", 0, 0.416796875), ("intervals", 1, 0.615234375), ("intervals", 2, 0.838671875)]
)
def test_rademacher_complexity_of_ten_points(class_id, k, value):
    points, spec = scattered(10, 1), LearnerSpec.of(class_id, None, k)
    assert exact_rademacher(points, spec, growth(points, spec)) == pytest.approx(value, abs=1e-12)
    *_, fits = coin_fits(points, spec, 300)
    assert fits.proved and abs(fits.complexity - value) < 1.5 * fits.margin < 0.05


def test_the_published_numbers():
    assert [bounds.growth_draws(d, 0.1, 0.05) for d in (3, 4)] == [680, 877]
    assert bounds.hoeffding_gap(10 * math.log(2), 1_000, 0.05) == pytest.approx(0.072871, abs=1e-6)
    assert bounds.hoeffding_gap(math.log(10), 200, 0.05) == pytest.approx(0.122387, abs=1e-6)
    assert [bounds.lower_bound(321, 0.1, delta) for delta in (0.01, 0.05)] == [100, None]


def test_the_lower_bound_grows_with_the_confidence():
    for delta, draws in ((0.01, 42), (1e-6, 125)):
        assert bounds.lower_bound(4, 0.1, delta) == draws == math.ceil(9 * math.log(1 / delta))
        assert 0.9 ** (draws - 1) > delta  # with one draw fewer, a point of probability ε stays unseen too often


@pytest.mark.parametrize("d", [0, 3, 100, 101, 102, 350])
def test_the_logarithm_of_sauers_bound_is_that_of_the_sum(d):
    for m in (0, d, d + 1, d + 150, 2 * d - 1, 2 * d, 2 * d + 1, 2 * d + 2, 5 * d, 10**6, 10**15):
        if m >= 0:
            exact = math.log(sum(math.comb(m, i) for i in range(d + 1)))
            assert float(bounds.log_sauer(d, m)) == pytest.approx(exact, rel=1e-13)


@pytest.mark.parametrize("d, epsilon", [(1, 0.9), (128, 0.125), (300, 0.5), (150, 1e-6)])
def test_the_growth_bound_first_reaches_delta_where_the_whole_sum_does(d, epsilon):
    def risk(m):
        return math.log(2 * sum(math.comb(2 * m, i) for i in range(d + 1))) - epsilon * m / 2 * math.log(2)

    m = bounds.growth_draws(d, epsilon, 0.05)
    assert risk(m) <= math.log(0.05) < risk(m - 1)


@pytest.mark.parametrize("n", [40, 1_024])
def test_the_growth_bound_for_the_dimension_of_dnf(n):
    """With so many terms, ln Π(2m) is 2m times the entropy of d/2m."""
    share = 2**n / (2 * bounds.growth_draws(2**n, 0.125, 0.05))
    assert -2 * (share * math.log2(share) + (1 - share) * math.log2(1 - share)) == pytest.approx(0.125 / 2, rel=1e-9)


def answer(capsys, *words):
    assert main([*map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_growth_command(tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text("".join(f"{x}.5 +\n" for x in range(10)))
    expected = {
        "examples": 10,
        "labellings": 56,
        "exact": True,
        "shattered": False,
        "sauer": 56,
        "rademacher": 0.615234375,
    }
    assert answer(capsys, "growth", path, "--class", "intervals") == expected | {"notices": []}
    path.write_text("x,y\n" + "".join(f"{math.cos(i):.5f},{math.sin(i):.5f}\n" for i in range(30)))
    found = answer(capsys, "growth", path, "--class", "convex-set")
    assert (found["labellings"], found["shattered"], found["sauer"], found["rademacher"]) == (2**30, True, None, 1)
    found = answer(capsys, "growth", path, "--class", "half-space")
    assert (
        found["labellings"] == 30 * 29 + 2 and found["rademacher"] is None and 0.3 < found["rademacher_estimate"] < 0.6
    )
    assert main(["growth", str(path), "--class", "threshold"]) == 2 and "exactly 1 real" in capsys.readouterr().err


def test_bounds_from_a_size_or_a_dimension(capsys):
    def asked(*words):
        return {each["id"]: each["m"] for each in answer(capsys, "bound", *words)["bounds"]}

    assert asked("--size", 973)["finite"] == 99 and asked("--size", "2^10") == {"finite": 100, "agnostic-finite": 2125}
    assert (
        asked("--vc", 4) == {"vc": 2248, "agnostic-vc": 12607}
        and asked("--size", 1024, "--noise", 0.1)["noise"] == 3319
    )
    assert asked("--class", "convex-set") == {} and asked("--class", "threshold")["sharp"] == 29
    log_size = (7 * (1 + math.log2(10)) + 1) * math.log(2)
    assert asked("--class", "decision-tree") == {"finite": math.ceil((log_size + math.log(20)) / 0.1)}
    for words in ([], ["--size", "0"], ["--vc", "2.5"], ["--size", "9", "--vc", "2"], ["--vc", "2", "-n", "3"]):
        assert main(["bound", *words]) == 2
