"""Every formula that the program itself writes is typeset, and breaks into pieces that fit a narrow panel."""

from dataclasses import replace

import pytest

from pac_explorer.figures.latex import typeset_parts
from pac_explorer.model.core import bounds
from pac_explorer.model.core.notation import latex_number, rounded, whole
from pac_explorer.model.experiments.any_class import by_dimension, by_size
from pac_explorer.scene import setup_edits
from pac_explorer.views.charts import charts_for, content_of
from pac_explorer.views.live.values import computed
from pac_explorer.views.proofs import proofs_for
from pac_explorer.views.proofs.catalog import PROOFS
from pac_explorer.views.runs import run_for

PANEL, PIXELS = 250, 15


def power_of_e(exponent):
    return computed(f"exp({exponent})", None).latex


def draws(class_id, online=None, m=8, **more):
    return replace(setup_edits.for_trials(None, class_id=class_id, m=m, **more), online=online)


def assert_fits(formulas, pixels=PIXELS):
    for latex in formulas:
        assert latex.isascii(), latex  # a sign that was left as text
        assert max(part.width for part in typeset_parts(latex, pixels, "black")) <= PANEL, latex


def formulas_in(paragraphs):
    return [each.text for each in paragraphs if each.kind == "math"]


def test_the_formulas_of_every_proof():
    scenes = [
        draws("rectangle"),
        draws("rectangle", m=2_000, epsilon=1e-9),
        draws("conjunction", n=4),
        draws("disjunction", n=4, m=2_000, epsilon=0.5),
        draws("sparse-conjunction", n=4),
        draws("dnf", n=20),
        draws("boosted-stumps", n=2, m=30),
        setup_edits.with_spec(draws("conjunction", n=3), learner_id="fewest-errors"),
        draws("half-space", "perceptron"),
        draws("conjunction", "elimination", n=4),
        draws("k-cnf", "elimination", n=3),
        *(
            draws("monotone-disjunction", each, n=4)
            for each in ("halving", "soa", "weighted-majority", "winnow", "refit")
        ),
    ]
    argued = set()
    for scene in scenes:
        run = run_for(scene)
        for proof in proofs_for(scene):
            assert_fits(formulas_in(proof.paragraphs(run)))
            argued.add(proof.id)
    assert argued == {proof.id for proofs in PROOFS.values() for proof in proofs}


@pytest.mark.parametrize(("name", "count"), [("bounds", 6), ("coins", 1), ("convergence", 2), ("hypotheses", 1)])
def test_the_formulas_of_a_chart(name, count):
    scene = draws("conjunction", n=3).showing(chart=name)
    chart = next(each for each in charts_for(scene) if each.id == name)
    formulas = formulas_in(content_of(chart, run_for(scene)).card.paragraphs)
    assert len(formulas) >= count
    assert_fits(formulas)


def test_the_formulas_of_the_bounds_and_the_calculator():
    for bound in (*by_size("2^100"), *by_dimension("1000000"), bounds.occam(20, 3), bounds.sharp(4)):
        assert_fits([bound.typeset()])
        assert_fits([bound.typeset(0.1, 0.05)], pixels=13)  # a bracket that holds a million has to shrink a little


def test_numbers_of_any_size():
    assert latex_number(whole(1_048_576)) == "1{,}048{,}576"
    assert latex_number(whole(2**1000)) == r"1.07 \cdot 10^{301}"
    assert latex_number(rounded(-1.5e-11)) == r"-1.5 \cdot 10^{-11}"
    assert_fits([power_of_e(-1e15), power_of_e(700), latex_number(rounded(float("inf")))])


def test_a_probability_beyond_floats_is_a_power_of_ten():
    assert (power_of_e(1344), power_of_e(-1344)) == (r"4.92 \cdot 10^{583}", r"2.03 \cdot 10^{-584}")
    assert power_of_e(-1e15) == "10^{-434000000000000}"
