"""Typed formulas, against Python's own arithmetic."""

import math
import random
import time
from fractions import Fraction

import pytest

from pac_explorer.figures.page import parse_size
from pac_explorer.files.clipboard import typed_row
from pac_explorer.files.pasting import pasted_below, pasted_over
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.expressions import evaluate
from pac_explorer.model.core.numbers import read_number, read_whole
from pac_explorer.model.experiments.any_class import read_log_size
from pac_explorer.scene.scene import Scene
from tests.model.brute_force import points


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("40*ln(80)", 40 * math.log(80)),
        ("2 × 3 · 4 − 1", 23),
        ("-2^2", -4),
        ("2**3**2", 512),
        ("2^-2", 0.25),
        ("10⁻³ + 2²", 4.001),
        ("8/4/2", 1),
        ("e² * π / PI", math.e**2),
        ("√2*3 + sqrt(9)", 3 * math.sqrt(2) + 3),
        ("log2(10) + log10(2) + exp(-1)", math.log2(10) + math.log10(2) + math.exp(-1)),
        ("floor(-2.5) * 10 + ceil(2.5) + abs(-100)", 73),
        ("min(3, 1, 2) + max(e, 2)", 1 + math.e),
        ("2^3!", 64),
        ("binomial(1000, 500)/2^1000", math.comb(1000, 500) / 2**1000),
        ("(1 - 1e-6)^1e6", math.exp(1e6 * math.log1p(-1e-6))),
        ("ln(2^(10^9))", 1e9 * math.log(2)),
        ("0,25*2", 0.5),
        ("ln(0,5)", math.log(0.5)),
        ("1,000,000/10 000", 100),
        ("binomial(10,3)", 120),
        ("max(0,5; 0,25)", 0.5),
        ("max(0.1,0.3,0.2)", 0.3),
        ("max((0,5), 0)", 0.5),
    ],
)
def test_values(text, value):
    assert read_number(text, "It") == pytest.approx(value, rel=1e-12)


def test_random_formulas_have_the_precedence_of_python():
    rng = random.Random(0)

    def formula(depth):
        if not depth:
            return f"<{rng.randint(1, 9)}>"
        left, right = formula(depth - 1), formula(rng.randrange(depth))
        return rng.choice([f"{left}{rng.choice('+-*/')}{right}", f"-{left}", f"({left})", f"({left})**-2"])

    for _ in range(500):
        text = formula(4)
        try:
            expected = eval(text.replace("<", "F(").replace(">", ")"), {"F": Fraction})
        except ZeroDivisionError:
            continue
        assert evaluate(text.replace("<", "").replace(">", "")) == expected, text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3^40+1", 3**40 + 1),
        ("30!/28!", 870),
        ("3/0.1", 30),
        ("ceil(ln(125)/ln(5))", 3),
        ("ceil(sqrt(2)^2 - 2)", 0),
        ("ceil(ln(6) - ln(2) - ln(3))", 0),
        ("ceil(exp(-200))", 1),
        ("log2(2^300)", 300),
    ],
)
def test_whole_numbers_are_exact(text, value):
    assert read_whole(text, "It") == value


def test_only_a_formula_for_a_sample_size_is_rounded_up():
    assert read_whole("40*ln(80)", "m", round_up=True) == 176
    assert read_whole("7*(1/0.07)", "m", round_up=True) == 100
    with pytest.raises(InputError, match=r"comes to 175\.28\."):
        read_whole("40*ln(80)", "k")
    with pytest.raises(InputError, match=r"comes to 2\.000001\."):
        read_whole("2+1e-6", "k")
    with pytest.raises(InputError, match="whole number"):
        read_whole("175.5", "m", round_up=True)
    with pytest.raises(InputError, match="could mean 10 or 10000"):
        read_whole("10.000/2", "m", round_up=True)


def test_named_values():
    values = {"delta": 0.05, "epsilon": 0.1, "true-error": 0.25, "true": 7}
    assert read_whole("ceil(ln(1/@delta)/@epsilon)", "It", values=values) == math.ceil(10 * math.log(20))
    assert read_number("@true-error-epsilon + @true-1", "It", values) == 6.15
    with pytest.raises(InputError, match="“@eta” is unknown"):
        read_number("@eta", "It", values)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("log(8)", "ln, log2 or log10"),
        ("2*1,000", "could mean 1 or 1000"),
        ("max(0,5, 2)", "one number or two"),
        ("max(1,000, 2)", "one number or two"),
        ("min(0,05)", "one number or two"),
        ("ln(8, 2)", "not one number"),
        ("1 1/2", "operator"),
        ("1/2π", "operator"),
        ("5!!", "cannot follow"),
        ("3–4", "range"),
        ("2*5%", "cannot follow"),
        ("(1+2", "never closed"),
        ("1+", "missing after"),
        ("1/(2-2)", "divides by 0"),
        ("ln(0)", "above 0"),
        ("(-8)^(1/3)", "whole powers"),
        ("2.5!", "whole numbers"),
        ("binomial(5, 2, 1)", "two numbers"),
        ("__import__('os')", "unknown"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_number(text, "It")


HOSTILE = {
    "9^9^9": "too large",
    "9^9^9^9": "too large",
    "10^6!": "too large",
    "(10^6)!": "too large",
    "(9^9^9)!": "too large",
    "exp(exp(exp(9)))": "too large",
    "ceil(9^9^9)": "too large",
    "binomial(10^9, 10^8)": "too large",
    "1e999999999999*2": "too large",
    "+".join(["3000!/2999!*3000!"] * 25): "too large",
    "max(" + ", ".join(["3000!", "e^21000"] * 25) + ")": "too large",
    "(" * 200 + "1" + ")" * 200: "nested",
    "-" * 400 + "1": "nested",
    "1+" * 500_000 + "1": "500 characters",
}


@pytest.mark.parametrize("read", [read_number, read_whole])
@pytest.mark.parametrize("text", HOSTILE, ids=lambda text: text[:20])
def test_what_would_take_for_ever_is_refused_at_once(text, read):
    start = time.process_time()
    with pytest.raises(InputError, match=HOSTILE[text]):
        read(text, "It")
    assert time.process_time() - start < 1


def test_any_text_gives_a_number_or_a_message():
    rng = random.Random(1)
    pieces = [
        *"0129+-*/^!(),;. e√²%",
        "ln(",
        "max(",
        "ceil(",
        "exp(",
        "binomial(",
        "9^9^9",
        "1e-99999",
        "9e" + "9" * 17,
    ]
    for _ in range(10_000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 7)))
        for read in (read_number, read_whole, lambda text, _: read_log_size(text)):
            try:
                read(text, "It")
            except InputError as error:
                assert len(str(error)) < 600, text


@pytest.mark.parametrize(
    ("text", "log"),
    [
        ("3^10+1", math.log(3**10 + 1)),
        ("3^100000+1", 100_000 * math.log(3)),
        ("2^2^30", 2**30 * math.log(2)),
        ("10^1e18", 1e18 * math.log(10)),
    ],
)
def test_the_size_of_a_class_may_be_too_long_to_write_out(text, log):
    assert float(read_log_size(text)) == pytest.approx(log, rel=1e-12)


@pytest.mark.parametrize("text", ["1-1", "7/2", "2^-1", "2^1,000"])
def test_the_size_of_a_class_is_a_count(text):
    with pytest.raises(InputError):
        read_log_size(text)


@pytest.mark.parametrize("text", ["1/2 -2 +", "(1/2, 1-3) +", "1/2,-2+", "sqrt(0,25); min(-2, 1) +", "(1 - 1/2) (-2)+"])
def test_coordinates(text):
    assert typed_row(text, 2)[0].tolist() == [0.5, -2]


@pytest.mark.parametrize("text", ["1 - 2 +", "1/2 3) 4 +", "ln(2) +", "1,000/2+", "1,,2+"])
def test_coordinates_that_are_not_two_values(text):
    with pytest.raises(InputError):
        typed_row(text, 2)


def test_the_size_of_an_export():
    assert parse_size("2*960 × 1920*9/16") == parse_size("max(1920, 5)x(1080)") == (1920, 1080)


@pytest.mark.parametrize("cell", ["1-2", "1/2/2020", "2^3", "e"])
def test_pasted_cells_are_never_arithmetic(cell):
    scene = Scene.of(points((0.2, 0.2, "+")))
    assert pasted_over(scene, "7", 0, 0).sample.X[0, 0] == 7
    assert pasted_over(scene, cell, 0, 0) is None
    assert pasted_below(scene, f"{cell}\t1\t+\n") is None
