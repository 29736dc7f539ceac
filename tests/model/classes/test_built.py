"""Every construction under the contract of the catalog's classes, and the text in which it is written."""

import itertools
import math
import re
from random import Random

import numpy as np
import pytest

from pac_explorer.model.classes.ready import READY
from pac_explorer.model.classes.syntax import concept_text, parse_concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import LATEX, UNICODE
from pac_explorer.model.core.sample import Sample, Variables, default_names
from pac_explorer.model.distributions.syntax import parse_distribution
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.growth import Points, growth
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.realizability import perfect_member
from pac_explorer.model.experiments.trace import frames
from pac_explorer.scene import setup_edits
from tests.model.brute_force import cube, points
from tests.model.built import BUILT

EVERY = [pytest.param(text, id=text[:45]) for text in BUILT]
PLANE = Variables(("x", "y"), False)


def spec_of(text, learner=None):
    n, bits, _ = BUILT[text]
    return LearnerSpec.of(text, learner, None, Variables(default_names(n, bits), bits))


def samples(text, count):
    n, bits, _ = BUILT[text]
    random = np.random.default_rng(0)
    domain = cube(n) if bits else np.array(list(itertools.product(range(8 if n == 1 else 4), repeat=n)), float)
    for number in range(count):
        m = number % 9
        X = domain[random.choice(len(domain), m, replace=number % 4 == 3)]
        yield Sample.checked(X, random.random(m) < 0.5)


@pytest.mark.parametrize("text", EVERY)
def test_verdicts_witnesses_and_steps_agree_with_brute_force(text):
    spec, fits, verdicts = spec_of(text), BUILT[text][2], set()
    for number, sample in enumerate(samples(text, 36)):
        attempt = Attempt(sample, spec, order=number % 3)
        result = fit(attempt)
        verdicts.add(result.verdict)
        assert result.verdict == ("consistent" if fits(sample) else "impossible")
        if result.verdict == "impossible":
            assert result.irreducible and result.reason.endswith(".") and not fits(sample.take(result.witness))
            assert all(fits(sample.take(np.setdiff1d(result.witness, row))) for row in result.witness)
        steps = list(frames(attempt))
        assert all(0 <= step.line < len(spec.learner.pseudocode) and step.sentence.endswith(".") for step in steps)
        assert all(set(step.rows) <= set(range(sample.m)) for step in steps)
        if result.hypothesis:
            assert steps[-1].hypothesis.resembles(result.hypothesis)
    assert verdicts == {"consistent", "impossible"}


@pytest.mark.parametrize("text", EVERY)
def test_erm_makes_the_fewest_errors(text):
    spec, fits, minima = spec_of(text, "fewest-errors"), BUILT[text][2], []
    for sample in samples(text, 18):
        kept = (rows for size in range(sample.m, -1, -1) for rows in itertools.combinations(range(sample.m), size))
        minima.append(sample.m - len(next(rows for rows in kept if fits(sample.take(rows)))))
        result = fit(Attempt(sample, spec))
        assert result.optimal and len(result.mistakes) == minima[-1]
        assert spec.concept_class.is_member(result.hypothesis, spec.k)
    assert any(minima)


@pytest.mark.parametrize("text", EVERY)
def test_growth_counts_the_labellings_that_fit(text):
    spec, fits = spec_of(text), BUILT[text][2]
    sample = next(each for each in samples(text, 9) if each.m == 5)
    found = growth(Points.of(sample), spec.deciding())
    assert found.exact and found.count == sum(fits(sample.relabelled(labels)) for labels in cube(5))


@pytest.mark.parametrize("text", [*EVERY, *(pytest.param(each.text, id=each.name) for each in READY)])
def test_members_read_back_and_their_error_agrees_with_sampling(text):
    scene = setup_edits.for_trials(None, class_id=text, n=BUILT.get(text, [None])[0], m=12)
    for seed in range(3):
        scene = setup_edits.with_seed(setup_edits.with_random_target(scene, Random(seed)), seed)
        h, X = fit(scene.attempt).hypothesis, scene.oracle.test_draws(20_000).sample.X
        for concept in (h, scene.target):
            assert scene.spec.concept_class.is_member(concept, scene.spec.k) and concept.write(scene.names, LATEX)
            again = parse_concept(concept_text(concept, scene.names), scene.names, scene.bits)
            assert np.array_equal(again.predict(X), concept.predict(X))
            assert perfect_member(setup_edits.with_shape(scene, again).oracle, scene.spec)
        error = scene.oracle.target_error(h)
        assert error.exact == ("abs" not in text)
        assert error.value == pytest.approx(np.mean(h.predict(X) != scene.target.predict(X)), abs=0.012)


@pytest.mark.parametrize(
    ("h", "c", "area"),
    [
        ("not [0.2, 0.8] x [0.2, 0.8]", "false", 0.64),
        ("[0, 0.5] x [0, 0.5] or [0.25, 1] x [0.25, 0.75]", "false", 0.25 + 0.375 - 0.0625),
        ("x + y > 0.5 and not x + y > 1", "false", 0.375),
        ("disc(0.5, 0.5, 0.4) & !disc(0.5, 0.5, 0.2)", "false", math.pi * 0.12),
        ("disc(0, 0, 1) and disc(1, 1, 1)", "false", math.pi / 2 - 1),
        ("not disc(0, 0, 1)", "x > 1", 1 - math.pi / 4),
        ("u <= 0.25 where u = x^2 + y^2", "disc(0, 0, 1)", math.pi * 0.75 / 4),
        ("(u1 & !u2) where u1 = (x > 0.5); u2 = (y > x)", "true", 1 - 0.375),
    ],
)
def test_errors_of_combined_shapes_are_exact(h, c, area):
    error = parse_distribution("uniform", 2, False).disagreement(*(parse_concept(each, *PLANE) for each in (h, c)))
    assert error.exact and error.value == pytest.approx(area, abs=1e-12)


@pytest.mark.parametrize("distribution", ["gaussian(0.5, 0.5, 0.2, 0.3, 0.4)", "circle(0.5, 0.5, 0.4)"])
def test_polygons_are_measured_exactly_under_other_distributions(distribution):
    D = parse_distribution(distribution, 2, False)
    h, c = (
        parse_concept(each, *PLANE) for each in ("!(x > 0.3 & x + y < 1.2) | [0.4, 0.6] x [0, 1]", "y > x | x > 0.8")
    )
    X, error = D.points(0, 1, 0, 100_000), D.disagreement(h, c)
    assert error.exact and error.value == pytest.approx(np.mean(h.predict(X) != c.predict(X)), abs=0.005)


@pytest.mark.parametrize(
    ("text", "target", "inside"),
    [
        ("intersection(half-space, 3)", "polygon((0.1, 0.1), (0.9, 0.2), (0.5, 0.9))", True),
        ("intersection(half-space, 3)", "[0.2, 0.8] x [0.2, 0.8]", False),
        ("intersection(half-space, 4)", "[0.2, 0.8] x [0.2, 0.8]", True),
        ("union(half-space, 4)", "not [0.2, 0.8] x [0.2, 0.8]", True),
        ("union(union(rectangle, 2), 2)", "[0, 0.1] x [0, 1] | [0.2, 0.3] x [0, 1] | [0.5, 0.6] x [0, 1]", True),
        ("union(rectangle, 2)", "[0, 0.1] x [0, 1] | [0.2, 0.3] x [0, 1] | [0.5, 0.6] x [0, 1]", False),
        ("union(intervals, 2)", "[0.1, 0.2] | [0.5, 0.9]", True),
        ("complement(threshold)", "x <= 0.4", True),
        ("complement(threshold)", "x >= 0.4", False),
        ("features(threshold; -(x^2 + y^2))", "disc(0, 0, 0.7)", True),
        ("features(threshold; -(x^2 + y^2))", "x^2 + y^2 > 0.5", False),
        ("features(threshold; -(x^2 + y^2))", "disc(0.1, 0, 0.7)", False),
        ("features(intervals; x^2 + y^2)", "disc(0, 0, 0.7) and not disc(0, 0, 0.3)", True),
        ("features(half-space; x^2; y^2)", "x^2 + 3y^2 < 0.6", True),
        ("listed(z1 & z2; z3)", "z2 & z1 & (z4 | !z4)", True),
        ("listed(z1 & z2; z3)", "z1", False),
        ("table(0011; 0101)", "x >= 3", True),
        ("table(0011; 0101)", "x >= 2", False),
    ],
)
def test_a_target_in_another_form_is_known_to_be_a_member(text, target, inside):
    scene = setup_edits.for_trials(None, class_id=text, target=target)
    assert (perfect_member(scene.oracle, scene.spec) is not None) == inside


def test_features_mean_the_decimals_that_were_typed():
    on_one_circle = points((0.3, 0.4, "+"), (0.5, 0, "-")), points((0.1, 0.7, "-"), (0.5, 0.5, "+"))
    for sample, sign in itertools.product(on_one_circle, "+-"):
        result = fit(Attempt(sample, LearnerSpec.of(f"features(threshold; {sign}(x^2 + y^2))")))
        assert result.reason == "Points 1 and 2 have the same features, but opposite labels."


def test_where_a_feature_has_no_value_every_hypothesis_says_minus():
    spec = LearnerSpec.of("features(threshold; ln(x))")
    assert fit(Attempt(points((-1, "-"), (2, "+"), (1, "-")), spec)).hypothesis.predict(
        np.array([[-5.0], [3]])
    ).tolist() == [False, True]
    sample = points((1, "-"), (-1, "+"), (2, "+"))
    assert fit(Attempt(sample, spec)).reason == "A feature has no value at point 2, so every hypothesis says − there."
    assert fit(Attempt(sample, spec.allowing_errors())).mistakes.tolist() == [1]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("-x^2", -9),
        ("(-x)^2 - (y - 1)", 8),
        ("x/(y*2)", 0.75),
        ("2x² + y**-1", 18.5),
        ("2^-(x - y)", 0.5),
        ("max(x, y, 1) - abs(-1) + cos(pi)", 1),
        ("x - -y", 5),
        ("(x + y)²/1e-7", 2.5e8),
    ],
)
def test_a_feature_is_written_as_it_is_worked_out(formula, value):
    concept = parse_concept(f"u in [{value}, {value}] where u = {formula}", *PLANE)
    for text in (concept.write(PLANE.names), concept.write(PLANE.names, UNICODE)):
        assert parse_concept(text, *PLANE).predict(np.array([[3.0, 2], [3.5, 2]])).tolist() == [True, False]


@pytest.mark.parametrize(
    ("text", "members"),
    [
        ("grid([a, a + 0.1]; a = 0.1:0.3:0.1)", ["[0.1, 0.2]", "[0.2, 0.3]", "[0.3, 0.4]"]),
        ("grid([a, b]; a = 1:2; b = 1:2)", ["[1, 1]", "[1, 2]", "false", "[2, 2]"]),
        ("grid(x >= 2*a; a = -1:0)", ["x1 >= -2", "x1 >= 0"]),
        ("grid(x*a + a^2*y > 1; a = -2:-2)", ["-2x + 4y > 1"]),
        ("grid(2a x - y > a; a = 1/2:1:1/2)", ["x - y > 0.5", "2x - y > 1"]),
        ("grid(z1 + w z2 > 0.5; w = -1:1:2)", ["z1 - z2 > 0.5", "z1 + z2 > 0.5"]),
    ],
)
def test_a_grid_holds_the_concept_for_each_value(text, members):
    found = LearnerSpec.of(text).concept_class
    listing = found.capacity.listing(found.dimension, 0)
    assert [listing.concept(i).write(found.variables.names) for i in range(listing.count)] == members


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("Union( Rectangles ;2 )", "union(rectangle, 2)"),
        ("intersection(half-plane,3) as Triangles", 'intersection(half-space, 3) as "Triangles"'),
        ("complement(half space) as “a (b”", 'complement(half-space) as "a (b"'),
        ("features(half-space, x^2, max(x, y))", "features(half-space; x^2; max(x, y))"),
        ("table(\n+-;\n-+;\n)", "table(+-; -+)"),
    ],
)
def test_a_class_may_be_typed_in_several_ways(typed, text):
    assert LearnerSpec.of(typed).class_id == text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("union(triangle, 2)", "There is no class 'triangle'"),
        ("union(rectangle)", "as in union(rectangle, 2)"),
        ("union(rectangle, 0)", "from 1 to 20"),
        ("union(rectangle, 2", "never closed"),
        ("union(rectangle, 2) + 1", "Expected the end"),
        ("rectangle(2)", "has no parameter"),
        ("either(disc, parity)", "no domain in common"),
        ("features(threshold; x; y)", "exactly 1 feature"),
        ("features(parity; x + y)", "must be a test"),
        ("features(threshold; __import__(x))", "There is no function '__import__'"),
        ("features(threshold; log(x))", "Books differ"),
        ("listed(z1; z2 &)", "In “z2 &”"),
        ("table(01; 011)", "Row 2 of the table has 3 labels"),
        ("table(01; 02)", "has “2”"),
        ("grid(x >= a; a = 0:1:0)", "by a step above 0"),
        ("grid(x >= a; a = 0:1:0.1; b = 0:1)", "does not use the parameter b"),
        ("grid([a, b]; a = 0:1:1e-9; b = 0:1:0.1)", "the limit is 10,000"),
        ("complement(" * 50 + "disc" + ")" * 50, "the limit is 8"),
        ("listed(" + "!(" * 400 + "x > 0" + ")" * 400 + ")", "the limit is 100"),
    ],
    ids=lambda each: each[:40],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        LearnerSpec.of(text)


def test_k_goes_to_the_part_that_has_one():
    alternating = points(*((x, "+-"[x % 2]) for x in range(5)))
    for text in ("complement(intervals)", "intersection(complement(intervals), k)"):
        verdicts = [fit(Attempt(alternating, LearnerSpec.of(text, k=k))).verdict for k in (1, 2)]
        assert verdicts == ["impossible", "consistent"]
    assert LearnerSpec.of("complement(intervals(2))", k=1).k == 0


@pytest.mark.parametrize(
    ("text", "n", "sizes"),
    [
        ("intervals", 1, {"strips": 74, "sharp": 46, "vc": 1124}),
        ("features(threshold; -(x^2 + y^2))", 2, {"sharp": 29, "strips": 30, "vc": 562}),
        ("features(half-space; x^2; y^2; x*y)", 2, {"sharp": 76, "vc": 2248}),
        ("complement(rectangle)", 2, {"strips": 176, "sharp": 76, "vc": 2248}),
        ("either(intervals, complement(intervals))", 1, {"vc": 1686}),
        ("grid(x >= a; a = 1:1000)", 1, {"finite": math.ceil(10 * math.log(1000 / 0.05))}),
        ("table(0011; 0101; 1100; 0011; 1111; 0000)", 1, {"finite": math.ceil(10 * math.log(5 / 0.05)), "vc": 1124}),
    ],
)
def test_a_class_gets_the_bounds_that_its_construction_allows(text, n, sizes):
    assert {bound.id: bound.m_for(0.1, 0.05) for bound in bounds_for(LearnerSpec.of(text), n)} == sizes
