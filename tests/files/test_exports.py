"""Results as CSV and LaTeX."""

import csv
import re

import numpy as np
import pytest

from pac_explorer.files.exports import bounds_latex, hypothesis_latex, table_latex, trials_csv
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import tally
from tests.model.scenes import concept, experiment

NAMES = ("a_b%", "<b>x</b>", r"\input{x}", "$#&^~")


def test_trials_read_back_to_the_last_digit():
    result = tally(experiment("rectangle", 30), 50)
    rows = list(csv.DictReader("".join(trials_csv(result)).splitlines()))
    assert list(rows[0]) == ["run", "true_error", "failed"] and [rows[0]["run"], rows[-1]["run"]] == ["1", "50"]
    assert [float(row["true_error"]) for row in rows] == result.true_errors.tolist()
    assert [row["failed"] == "yes" for row in rows] == [float(row["true_error"]) > 0.1 for row in rows]


def test_noisy_trials_show_what_was_scored_and_leave_blanks_without_a_hypothesis():
    rows = list(csv.DictReader("".join(trials_csv(tally(experiment("rectangle", 12, noise=0.1), 50))).splitlines()))
    blank = [row for row in rows if not row["true_error"]]
    assert 0 < len(blank) < 50 and {(row["target_error"], row["failed"]) for row in blank} == {("", "yes")}
    for row in (row for row in rows if row not in blank):
        assert float(row["true_error"]) == pytest.approx(0.1 + 0.8 * float(row["target_error"]))


@pytest.mark.parametrize(
    ("text", "n", "latex"),
    [
        ("z2 & !z5", 5, r"h = z_{2} \land \lnot z_{5}"),
        ("if z1 then + else -", 5, r"h = \text{if }z_{1}\text{ then }+\text{ else }-"),
        ("[0.2, 0.8] x [-1e-9, 0]", None, r"h = [0.2, 0.8] \times [-1 \cdot 10^{-9}, 0]"),
        ("x - 2y > 1", None, r"h\colon x - 2y > 1"),
    ],
)
def test_a_hypothesis_in_latex(text, n, latex):
    names = [f"z{j}" for j in range(1, 6)] if n else ["x", "y"]
    assert hypothesis_latex(concept(text, n), names) == rf"\[ {latex} \]"


def test_names_stay_text_in_latex():
    assert hypothesis_latex(concept("z1 & z2 & z3 & z4", 4), NAMES)[7:-3].split(r" \land ") == [
        r"\text{a\_b\%}",
        r"\text{\textless{}b\textgreater{}x\textless{}/b\textgreater{}}",
        r"\text{\textbackslash{}input\{x\}}",
        r"\text{\$\#\&\textasciicircum{}\textasciitilde{}}",
    ]


def test_a_table_in_latex_has_the_same_cells_in_every_row():
    sample = Sample(np.eye(2, 4, dtype=bool), np.array([True, True]), NAMES, ("[1] a&b", "50%\r\r"))
    opening, header, _, *rows, _ = table_latex(sample, lambda rows: sample.X[rows, 0]).splitlines()
    assert opening == r"\begin{tabular}{l|cccc|cc}" and len(re.split(r"(?<!\\)&", header)) == 7
    assert rows == [
        r"{[1] a\&b} & $1$ & $0$ & $0$ & $0$ & $+$ & $+$ \\",
        r"{50\%  } & $0$ & $1$ & $0$ & $0$ & $+$ & $-$ \\",
    ]


def test_a_table_too_large_for_a_page_is_refused():
    with pytest.raises(InputError, match="20,000"):
        table_latex(Sample.checked(np.zeros((10_001, 2)), np.zeros(10_001, bool)), None)


def test_a_bound_in_latex_has_symbols_numbers_and_the_answer():
    assert bounds_latex(bounds_for(LearnerSpec.of("rectangle"), 2)[:1], 0.1, 0.05).splitlines() == [
        "% Four strips",
        r"\[ m \ge \frac{4}{\varepsilon } \ln\frac{4}{\delta } \]",
        r"\[ m \ge \frac{4}{0.1} \ln\frac{4}{0.05}, \quad m = 176 \]",
    ]


def test_greek_names_are_written_as_mathematics():
    sample = Sample.checked(np.array([[True, False]]), np.array([True]), ["α", "Δt μέτρο"])
    text = table_latex(sample, None)
    assert text.isascii() and r"\text{$\alpha$}" in text and r"$\Delta$t $\mu$$\acute{\varepsilon}$" in text
