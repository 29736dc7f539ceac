"""Concepts and distributions as text: what it means, that it reads back, and what is refused."""

from contextlib import suppress

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.polygon import Polygon
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.syntax import parse_distribution
from tests.model import strategies
from tests.model.brute_force import cube
from tests.model.scenes import concept


@settings(max_examples=60)
@given(strategies.formulas(4), strategies.names(4))
def test_a_formula_means_what_python_makes_of_it_and_reads_back_under_any_names(text, names):
    python = text.replace("true", "True").replace("false", "False")
    expected = [bool(eval(python, {f"z{j + 1}": bit for j, bit in enumerate(row)})) for row in cube(4).tolist()]
    parsed = concept(text, 4)
    assert parsed.predict(cube(4)).tolist() == expected
    assert parse_concept(parsed.write(names), names, True).predict(cube(4)).tolist() == expected
    assert concept(parsed.write(["z1", "z2", "z3", "z4"], UNICODE), 4).predict(cube(4)).tolist() == expected


@given(strategies.decision_lists(4), strategies.names(4))
def test_a_decision_list_reads_back(rules, names):
    back = parse_concept(rules.write(names), names, True)
    assert back == (rules if rules.rules else Constant(rules.default))


@settings(max_examples=150)
@given(strategies.shapes(2), strategies.names(2))
@example(HalfSpace((0.0, 1e-308), 2.0), ("x", "y"))
@example(HalfSpace((2.0, 1e-7), 3.0), ("e5", "e"))
def test_a_shape_reads_back_to_the_last_digit(shape, names):
    assert parse_concept(shape.write(names), names, False) == shape


@given(strategies.planar_distributions())
def test_a_distribution_on_the_plane_reads_back(distribution):
    assert parse_distribution(distribution.write(), 2, False) == distribution


@given(strategies.bit_distributions(9))
def test_a_distribution_on_bits_reads_back(distribution):
    assert parse_distribution(distribution.write(), 9, True) == distribution


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("[0.2,0.8]x[−1, 1e3]", Box((0.2, -1), (0.8, 1000))),
        ("[0, 1] × [2, 2]", Box((0, 2), (1, 2))),
        ("x + 2y > 1", HalfSpace((1, 2), 1)),
        ("y < 0.1 + 0.2 - 3*x", HalfSpace((-3, -1), -0.3)),
        ("x > x - 1", Constant(True)),
        ("polygon((0, 0), (0, 1), (1, 0))", Polygon(((1, 0), (0, 1), (0, 0)))),
        ("FALSE", Constant(False)),
    ],
)
def test_ways_to_write_a_shape(text, meant):
    assert concept(text) == meant


def test_ways_to_write_a_formula_and_chances():
    assert len({concept(text, 5) for text in ("z2 & !z5", "z₂ ∧ ¬z₅", "z2 AND not z5", '!(!z2 | "z5")')}) == 1
    assert parse_distribution("bits(0.8 * 2, 1)", 3, True) == Bits((0.8, 0.8, 1))


@pytest.mark.parametrize(
    ("text", "n", "cause"),
    [
        ("", 3, "text ends"),
        ("z1 & z9", 3, "no variable 'z9'"),
        ("z1 z2", 3, "character 4"),
        ("(z1", 3, r"“\)”"),
        ("(" * 101 + "z1" + ")" * 101, 3, "limit is 100"),
        ("if z1 | z2 then + else -", 3, "AND of literals"),
        ("[0, 1] x [0, 1]", 2, "real variables"),
        ("[1, 0] x [0, 1]", None, "ends before"),
        ("[0, 1]", None, "1 interval for 2"),
        ("x + y >= 1", None, "boundary"),
        ("x > 1e999", None, "too large"),
        ("polygon((0, 0), (1, 1), (1, 0), (0, 1))", None, "convex"),
        ("polygon((0, 0), (1, 1), (2, 2))", None, "flat"),
        ("print(1)", None, "Expected"),
    ],
)
def test_a_bad_concept_gets_its_cause(text, n, cause):
    with pytest.raises(InputError, match=cause):
        concept(text, n)


@pytest.mark.parametrize(
    ("text", "bits", "cause"),
    [
        ("bits(1.5)", True, "from 0 to 1"),
        ("bits(0.5, 0.5, 0.5)", True, "more probabilities"),
        ("gaussian(0, 0, 1, 1, 0)", True, "on bits"),
        ("gaussian(0, 0, 0, 1, 0)", False, "above 0"),
        ("gaussian(0, 0, 1, 1, 1)", False, "correlation"),
        ("gaussian(0, 0)", False, "five numbers"),
        ("mixture(0 gaussian(0, 0, 1, 1, 0))", False, "weights"),
        ('painted("00")', False, "40 × 40"),
        (f'painted("{"00" * 1600}")', False, "no paint"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_distribution_gets_its_cause(text, bits, cause):
    with pytest.raises(InputError, match=cause):
        parse_distribution(text, 2, bits)


PIECES = 'x y z1 " \\ ( ) [ ] , & | ! + - * > < 0 1 .5 1e99 1e-320 if then else true polygon bits gaussian mixture é ²'


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=9).map(" ".join) | st.text(max_size=9), st.booleans())
def test_any_text_gives_a_result_or_a_message(text, bits):
    with suppress(InputError):
        assert parse_distribution(text, 2, bits).write()
    with suppress(InputError):
        assert parse_concept(text, ("x", "y"), bits).predict(np.ones((3, 2), bool if bits else float)).shape == (3,)


@pytest.mark.parametrize(
    "text, shown",
    [
        ("[1e-9, 2.5e-9] x [-1e-9, 3e-9]", "[10⁻⁹, 2.5 × 10⁻⁹] × [−10⁻⁹, 3 × 10⁻⁹]"),
        ("x + 2.5e-7y > 1e20", "x + 2.5 × 10⁻⁷y > 10²⁰"),
        ("disc(0, 0, 7.06e-10)", "disc(0, 0, 7.06 × 10⁻¹⁰)"),
        ("((x - 1)/5e-9)^2 + ((y - 1)/5e-9)^2 < 1", "((x − 1)/(5 × 10⁻⁹))² + ((y − 1)/(5 × 10⁻⁹))² < 1"),
    ],
)
def test_powers_of_ten_are_typeset_and_read_back(text, shown):
    names = ("x", "y")
    parsed = parse_concept(text, names, False)
    assert parsed.write(names, UNICODE) == shown and "10⁻" not in parsed.write(names)
    assert parse_concept(shown.replace("))²", "))^2"), names, False) == parsed
