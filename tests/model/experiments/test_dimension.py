"""The VC dimension, the growth function and the Littlestone dimension, against their definitions."""

import itertools
import math
from functools import cache

import numpy as np
import pytest

from pac_explorer.model.classes import catalog
from pac_explorer.model.core.bounds import hoeffding, ln, uniform_vc
from pac_explorer.model.core.sample import Sample, Variables, default_names
from pac_explorer.model.experiments.dimension import mistake_tree, searches
from pac_explorer.model.experiments.growth import Points, growth
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.adversary import challenge
from pac_explorer.model.experiments.online.rounds import Match, bound_status, play
from pac_explorer.scene.setup_edits import without_examples
from tests.model import brute_force
from tests.model.built import BUILT


def found_for(text, n=None, k=None, work=300_000):
    *_, found = searches(*without_examples(LearnerSpec.of(text, k=k), n), None, work)
    return found


def as_text(table):
    return f"table({'; '.join(''.join(map(str, row)) for row in table)})"


def most_labellings(table, m):
    return max(
        len({tuple(row[j] for j in some) for row in table}) for some in itertools.combinations(range(len(table[0])), m)
    )


@cache
def littlestone(rows):
    splits = ([frozenset(row for row in rows if row[j] == label) for label in (0, 1)] for j in range(len(min(rows))))
    return max((1 + min(map(littlestone, halves)) for halves in splits if all(halves)), default=0)


def random_tables(count):
    random = np.random.default_rng(0)
    for _ in range(count):
        shape = random.integers(1, 30), random.integers(1, 8)
        yield [tuple(row) for row in (random.random(shape) < random.choice([0.15, 0.5, 0.8])).astype(int).tolist()]


def test_a_table_gets_its_size_both_dimensions_and_its_growth_function():
    gaps = set()
    for table in random_tables(60):
        found, width = found_for(as_text(table)), len(table[0])
        counts = [most_labellings(table, m) for m in range(1, width + 1)]
        assert found.known == sum(count == 2**m for m, count in enumerate(counts, 1))
        assert (found.size, found.littlestone) == (len(set(table)), littlestone(frozenset(table)))
        assert all(found.growth.exact)
        assert [*found.growth.values, *[found.size] * width][:width] == counts
        assert len({tuple(row[int(x) - 1] for x in found.shattered[:, 0]) for row in table}) == 2**found.known
        gaps.add(found.littlestone - found.known)
    assert {0, 1} <= gaps


@pytest.mark.parametrize(
    ("text", "n", "size", "vc", "mistakes"),
    [
        ("grid(x >= a; a = 1:8)", None, 8, 1, 3),
        ("grid({a}; a = 1:8)", None, 8, 1, 1),
        ("grid([a, b]; a = 1:8; b = 1:8)", None, 37, 2, 4),
        ("conjunction", 3, 28, 3, 4),
        ("grid(disc(0.5, 0.5, r); r = 0:0.5:0.01)", None, 51, 1, 5),
        ("listed(x >= 0.5; x > 0.5; false)", None, 3, 1, 1),  # only the point 0.5 tells the first two apart
        ("listed(disc(0, 0, 1); disc(2, 0, 1); x > 5; [0, 3] x [5, 6])", None, 4, 1, 2),  # the discs share one point
        ("listed(z1 & z2; z2 & z1 | false; !(!z1 | !z2); z3)", 30, 2, 1, 1),
        ("union(conjunction, 2)", 3, 158, 5, 6),
    ],
)
def test_finite_classes_have_their_published_dimensions(text, n, size, vc, mistakes):
    found = found_for(text, n, work=3_000_000)
    assert (found.size, found.known, found.littlestone) == (size, vc, mistakes)


def test_shapes_whose_cells_are_not_known_get_no_false_upper_bound():
    found = found_for("grid(x^4 + y^4 < r; r = 0.1:0.8:0.1)")
    assert (found.size, found.at_least, found.at_most.value, found.known, found.growth) == (8, 1, 3, None, None)


@pytest.mark.parametrize("concept_class", catalog.CLASSES, ids=lambda each: each.id)
def test_what_the_catalog_claims_is_so(concept_class):
    for bits, n, k in itertools.product(
        (True, False), (1, 2, 3), {min(concept_class.default_k, each) for each in (1, 2)}
    ):
        if not concept_class.takes(bits, n) or concept_class.endless:
            continue
        capacity, spec = concept_class.capacity_on(bits), LearnerSpec.of(concept_class.id, k=k or None).deciding()
        X, d, limit = capacity.shattered(n, k), capacity.vc_dimension(n, k), capacity.vc_limit(n, k)
        assert limit.reason.endswith(".") and (d is None or len(X) == d == limit.value)
        if X is not None and len(X) <= 6:
            assert growth(Points(X.tobytes(), default_names(n, bits), bits), spec).shattered
        if bits:
            table = brute_force.truth_tables(concept_class.id, n, k).astype(int).tolist()
            vc = sum(most_labellings(table, m) == 2**m for m in range(1, 2**n + 1))
            assert d in (None, vc) and vc <= limit.value and capacity.size(n, k) in (None, len(table))
            assert capacity.littlestone(n, k) is None or capacity.littlestone(n, k) == littlestone(
                frozenset(map(tuple, table))
            )


@pytest.mark.parametrize(("n", "d"), [(1, 2), (2, 3), (3, 4), (4, 4), (5, 5), (10, 6), (17, 6), (18, 7), (63, 9)])
def test_stumps_shatter_as_many_points_as_geys_formula_says(n, d):
    found = found_for("stump", n)
    cuts = {
        tuple(side * column >= side * value) for column in found.shattered.T for value in column for side in (1, -1)
    }
    assert found.known == d and len(cuts | {(False,) * d}) == 2**d


@pytest.mark.parametrize("text", list(BUILT), ids=lambda text: text[:45])
def test_the_set_that_is_found_for_a_construction_is_shattered(text):
    n, _, fits = BUILT[text]
    found = found_for(text, n, work=30_000)
    X = found.shattered[:5]
    assert 1 <= found.at_least <= found.at_most.value
    assert all(fits(Sample.checked(X, labels)) for labels in brute_force.cube(len(X)))


@pytest.mark.parametrize(
    ("text", "d"),
    [
        ("intersection(half-space, 2)", 5),
        ("union(half-space, 3)", 7),
        ("features(threshold; -(x^2 + y^2))", 1),
        ("features(half-space; x; abs(x))", 3),
        ("either(intervals, complement(intervals))", 3),
        ("either(threshold, complement(threshold))", 2),
        ("union(intervals(2), 2)", 8),
        ("union(threshold, 3)", 1),
        ("complement(disc)", 3),
    ],
)
def test_the_two_bounds_meet(text, d):
    assert found_for(text).known == d


@pytest.mark.parametrize(("k", "m", "count"), [(3, 7, 128), (3, 8, 254), (2, 5, 32), (2, 6, 62)])
def test_polygons_give_points_on_a_circle_their_published_labellings(k, m, count):
    X = catalog.by_id("convex-set").endless(m)
    assert (
        growth(Points(X.tobytes(), ("x", "y"), False), LearnerSpec.of("intersection(half-space, k)", k=k)).count
        == count
    )


def test_a_search_that_runs_out_leaves_the_dimension_open_within_the_textbooks_bound():
    found = found_for("union(rectangle, 2)")
    assert found.finished and found.known is None and 8 <= found.at_least < found.at_most.value <= 16 * math.log2(6)
    assert found_for("complement(convex-set)").infinite


def paths(tree):
    if tree.point is None:
        yield [], [], tree.hypothesis
    for label, branch in enumerate(tree.branches):
        yield from (([tree.point, *X], [bool(label), *y], h) for X, y, h in paths(branch))


def test_every_path_of_the_mistake_tree_is_consistent_and_forces_the_optimal_learner_to_its_bound():
    for table in random_tables(12):
        spec, depth = LearnerSpec.of(as_text(table)), littlestone(frozenset(table))
        every = list(paths(mistake_tree(spec, spec.variables, 9, 10))) if depth else []
        assert len(every) == 2**depth * bool(depth)
        assert all(len(y) == depth and h.predict(np.array(X)).tolist() == y for X, y, h in every)
        mistakes = [
            len(play(Match(Sample.checked(np.array(X), np.array(y)), spec, "soa")).mistakes) for X, y, _ in every
        ]
        assert max(mistakes, default=0) == depth


def worst_case(spec, table, learner):
    """The most mistakes over every target and every order of the points."""
    X, most = np.arange(1.0, len(table[0]) + 1)[:, None], 0
    for row, order in itertools.product(table, itertools.permutations(range(len(X)))):
        sample = Sample.checked(X, np.array(row, bool)).take(order)
        most = max(most, len(play(Match(sample, spec, learner)).mistakes))
    return most


def test_no_order_and_no_target_gets_more_from_the_optimal_learner():
    for table in itertools.islice((each for each in random_tables(60) if len(each[0]) == 4), 2):
        table = sorted(set(table))
        assert worst_case(LearnerSpec.of(as_text(table)), table, "soa") == littlestone(frozenset(table))


@pytest.mark.parametrize("learner", ["halving", "soa", "weighted-majority"])
@pytest.mark.parametrize("text", ["grid(disc(0.5, 0.5, r); r = 0:0.5:0.02)", "complement(monotone-conjunction)"])
def test_an_adversary_forces_no_more_than_the_bound_from_a_built_class(text, learner):
    spec, (names, bits) = without_examples(LearnerSpec.of(text), 2 if "disc" in text else 4)
    sample = Sample.empty(len(names), bits)
    while x := challenge(sample, spec, h := play(Match(sample, spec, learner)).belief.h):
        X = np.array([x], sample.X.dtype)
        sample = Sample.checked(np.vstack([sample.X, X]), np.append(sample.y, ~h.predict(X)))
    match = Match(sample, spec, learner)
    assert 4 <= sample.m == len(play(match).mistakes) <= bound_status(match).bound.value


def test_uniform_convergence_has_its_published_sample_sizes():
    assert [hoeffding(ln(size)).m_for(0.05, 0.03) for size in (1, 10, 100)] == [840, 1301, 1761]
    assert uniform_vc(10).m_for(0.05, 0.05) == 452_957
    assert uniform_vc(10).epsilon_for(452_957, 0.05) <= 0.05 < uniform_vc(10).epsilon_for(452_956, 0.05)


def test_variables_are_named_by_the_data_or_by_their_place():
    named = Variables(("mass", "petal width"), False)
    assert (
        LearnerSpec.of("features(threshold; 2x*y²)", variables=named).class_id
        == 'features(threshold; 2 mass*"petal width"²)'
    )


@pytest.mark.parametrize(
    "text", ["listed(x+2y<0; not x+2y>0; y>x-1; not y>x-1)", "listed(x+2y>-1; not x+2y<-1; y>x; not y<x)"]
)
def test_points_on_a_shared_edge_are_not_overlooked(text):
    found = found_for(text, 2)
    listing = LearnerSpec.of(text).concept_class.capacity.listing(2, 0)
    whole_numbers = np.array(list(itertools.product(range(-4, 5), repeat=2)), float)
    table = np.array([h.predict(whole_numbers) for h in listing.members])
    pairs = itertools.combinations(range(len(whole_numbers)), 2)
    assert len(np.unique(table, axis=0)) == 4 and found.size in (4, None)
    assert found.at_least == 1 + any(len(np.unique(table[:, pair], axis=0)) == 4 for pair in pairs)


def test_many_intervals_have_a_close_upper_bound():
    found = found_for("union(intervals, 6)", 1)
    assert found.at_least <= 12 <= found.at_most.value <= 13


def test_a_grid_may_use_features():
    assert found_for("grid(u>=0 where u=sin(a*x); a=1:50)", 1).at_least >= 4
