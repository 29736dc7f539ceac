"""Rounding decides nothing: not on a concept's edge, not far from the origin, and not in a written number."""

import math
import re
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import pac_explorer as pac
from pac_explorer.figures.ticks import power_of_ten
from pac_explorer.model.classes.catalog import CLASSES
from pac_explorer.model.core.notation import UNICODE, percent, whole, whole_from_log
from pac_explorer.model.core.randomness import Purpose
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.views.text import error_text
from tests.model.scenes import concept, experiment, oracle

CIRCLE = "circle(0.5, 0.5, 0.4)"
RIM = "((x - 0.5)^2 + (y - 0.5)^2 - 0.16)"
# Each target, with a plain one that labels the circle alike, and the share of the circle that is +.
ON_THE_EDGE = [
    ("disc(0.5, 0.5, 0.4)", "true", 1),
    ("disc(0.5, 0.5, 0.4000000000000001)", "true", 1),
    ("disc(0.5, 0.5, 0.39999999999999997)", "false", 0),
    ("disc(0.5000000000000001, 0.5, 0.4)", "x > 0.5", 1 / 2),
    (f"{RIM} < 0", "false", 0),
    (f"{RIM} * (x - 0.3) > 0", "false", 0),
    (f"{RIM} * y^2 + x > 0.7", "x > 0.7", 1 / 3),
]


@pytest.mark.parametrize("target, plain, share", ON_THE_EDGE)
def test_draws_on_a_targets_edge_are_labelled_and_measured_as_points_of_the_circle(target, plain, share):
    drawn = oracle(target, CIRCLE)
    sample = drawn.draws(200).sample
    assert np.array_equal(sample.X, drawn.distribution.points(0, Purpose.TRAINING, 0, 200))
    assert np.array_equal(sample.y, concept(plain).predict(sample.X))
    for h, c in (("false", target), (target, "false")):
        error = pac.true_error(h, c, distribution=CIRCLE)
        assert error.exact and error.value == pytest.approx(share, abs=1e-12)


def test_on_its_own_edge_a_disc_is_learned_and_a_hull_is_wrong_everywhere():
    given = {"target": "disc(0.5, 0.5, 0.4)", "distribution": CIRCLE, "m": 30, "trials": 20}
    assert pac.run_trials("convex-set", **given).errors.tolist() == [1] * 20
    assert np.isfinite(pac.run_trials("disc", **given).errors).all()
    lines = pac.run_trials("half-space", **given)
    assert lines.event == "error" and not lines.errors.any()


@pytest.mark.parametrize("class_id, most_changes, trial", [("disc", 2, 156), ("polynomial", 4, 99)])
def test_a_witness_is_found_on_a_circle_though_rounding_parts_the_first_rows_tried(class_id, most_changes, trial):
    attempt = experiment(class_id, 30, "true", CIRCLE, noise=0.1).attempt(trial)
    found = fit(attempt)
    assert found.verdict == "impossible"
    witness = attempt.sample.take(found.witness)
    ring = witness.y[np.argsort(np.arctan2(witness.X[:, 1] - 0.5, witness.X[:, 0] - 0.5))]
    assert np.count_nonzero(ring != np.roll(ring, 1)) > most_changes


def test_a_polygon_holds_the_decimals_on_its_edge():
    steps = [(i, j) for i in range(31) for j in range(31)]
    said = concept("polygon((0, 0), (0.3, 0), (0, 0.3))").predict(np.array(steps) / 100)
    assert said.tolist() == [i + j <= 30 for i, j in steps]


GRID = np.array([[0, 3], [1, 7], [2, 2], [4, 4], [5, 8], [6, 1], [7, 5], [8, 6]])
LABELS = [np.array([sign == "+" for sign in signs]) for signs in ("---++---", "+-+-+--+")]
PLACES = [("1000", "0.1"), ("1.7e9", "1"), ("-5e7", "0.001"), ("1", "1e-12"), ("0", "1e-200"), ("0", "1e90")]
SPECS = [LearnerSpec.of(each.id) for each in CLASSES if "reals" in each.domains]
SPECS += [
    LearnerSpec.of("polynomial", k=4),
    LearnerSpec.of("polynomial", k=8),
    LearnerSpec.of("polynomial", "fewest-errors"),
]


def placed(steps, origin, unit):
    return np.array([[float(Decimal(origin) + step * Decimal(unit)) for step in row] for row in steps.tolist()])


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: f"{spec.class_id}-{spec.learner_id}-{spec.k}")
def test_moving_and_scaling_the_examples_changes_no_verdict(spec):
    steps = GRID[:, :1] if spec.class_id in ("threshold", "intervals") else GRID
    for y in LABELS:
        usual = fit(Attempt(Sample.checked(steps.astype(float), y), spec, None))
        for origin, unit in PLACES:
            found = fit(Attempt(Sample.checked(placed(steps, origin, unit), y), spec, None))
            assert (found.verdict, len(found.mistakes)) == (usual.verdict, len(usual.mistakes)), (origin, unit)


@pytest.mark.parametrize("origin, unit", PLACES)
def test_a_far_polynomial_reads_back_and_its_text_fits_in_exact_fractions(origin, unit):
    X, y = placed(GRID, origin, unit), LABELS[1]
    h = fit(Attempt(Sample.checked(X, y), LearnerSpec.of("polynomial", k=4), None)).hypothesis
    text = h.write(("x", "y"))
    assert concept(text) == h
    formula = re.sub(r"(?<![\^\d])[0-9][0-9.]*(e[-+]?[0-9]+)?", r"Fraction('\g<0>')", text)
    formula = formula.replace(") (", ") * (").replace("^", "**")
    for (x1, x2), label in zip(X.tolist(), y, strict=True):
        assert eval(formula, {"Fraction": Fraction, "x": Fraction(repr(x1)), "y": Fraction(repr(x2))}) == label


def test_a_typed_moved_or_dragged_polynomial_keeps_its_shape_far_from_the_origin():
    steps = np.array([(i, j) for i in range(-6, 7) for j in range(-6, 7)])
    typed = concept("(x - 1.7e9)^2 + (y - 1.7e9)^2 < 0.25")
    moved = concept("x^2 + y^2 < 0.25").moved(np.full(2, 1.7e9))
    dragged = typed.dragged(np.full(2, 1.7e9 - 0.5), np.full(2, 1.7e9 + 0.5))
    for h in (typed, moved, dragged):
        assert np.array_equal(h.predict(placed(steps, "1.7e9", "0.1")), (steps**2).sum(axis=1) < 25)
    assert typed.write(("x", "y"), UNICODE) == "(x − 1700000000)² + (y − 1700000000)² < 0.25"


@pytest.mark.parametrize("text, message", [("x^2/0 > 1", "divided by 0"), ("1/2x^2 > 1", "write [*] before")])
def test_a_division_that_is_undefined_or_ambiguous_is_refused(text, message):
    with pytest.raises(pac.InputError, match=message):
        concept(text)


@pytest.mark.parametrize("count", [9_999_999_999_999, 9_996 * 10**20, 9_994 * 10**20, 10**15 - 1, 10**15, 10**400 - 1])
def test_a_mantissa_stays_below_ten(count):
    mantissa, exponent = f"{Decimal(count):.2e}".split("e+")
    assert whole(count) == whole_from_log(math.log(count)) == f"{mantissa} × {UNICODE.power('10', int(exponent))}"


def test_a_number_just_short_of_a_boundary_is_not_written_as_beyond_it():
    assert power_of_ten(math.log10(9.9999e7)) == "10⁸"
    assert [error_text(each) for each in (0.9994, 0.9996, 0.999996, 1 - 1e-15)] == [
        "0.999",
        "0.9996",
        "0.999996",
        "1.000",
    ]
    assert [percent(each) for each in (0.9996, 0.9999996, 1)] == ["99.96%", "99.99996%", "100%"]
