"""Macros, refusals, line breaks and the plain text of a formula."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pac_explorer.figures.latex import typeset
from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.conversion import converted
from pac_explorer.views.mathml.elements import written
from pac_explorer.views.mathml.pieces import pieces_of
from pac_explorer.views.mathml.speech import spoken


@pytest.mark.parametrize(
    ("latex", "same"),
    [
        (r"\newcommand{\norm}[1]{\lVert #1 \rVert} \norm{w} \norm x", r"\lVert w \rVert \lVert x \rVert"),
        (r"\newcommand*\risk[2][D]{L_{#1}(#2)} \risk{h} \risk[S]{h}", "L_D(h) L_S(h)"),
        (r"\def\pair#1#2{(#1, #2)} \pair a{bc}", "(a, bc)"),
        (r"\newcommand{\argmin}{a} \renewcommand{\epsilon}{\varepsilon} \argmin\epsilon", r"a \varepsilon"),
        (r"\let\eps\varepsilon \gdef\a{1} \eps\a", r"\varepsilon 1"),
        (r"\DeclarePairedDelimiter\abs{|}{|} \abs{x} \abs*{y} \abs[\big]{z}", r"|x| \left|y\right| \big|z\big|"),
        (r"\def\a{1} \providecommand{\a}{2} \a", "1"),
        (r"\def\s#1{\substack{#1}} \sum_{\s{a \\ b}}", r"\sum_{\substack{a \\ b}}"),
    ],
)
def test_a_macro_stands_for_its_body(latex, same):
    assert pieces_of(latex, False) == pieces_of(same, False)


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\epsilom", r'Unknown command "\epsilom"'),
        (r"\operatorname{\epsilom}", r'Unknown command "\epsilom"'),
        (r"\begin{tikzcd} a \end{tikzcd}", 'Unknown environment "tikzcd"'),
        (r"\frac{1}{2", "a { is never closed"),
        ("a}", "a } has no { before it"),
        (r"\left( a", r"\right"),
        (r"\text{for $h}", "closing $ is missing"),
        (r"\mathop", r"\mathop lacks an argument"),
        (r"\eqref{a}", "no other formula's label"),
        (r"\sideset{}{'}\sum_i", r"\sideset cannot"),
        (r"a \tag{1} \tag{2}", "more than one"),
        (r"\def\a#1{#2} \a x", "no argument #2"),
        (r"\def\a{\a} \a", "without end"),
        (r"\def\a#1{\a{#1#1}} \a x", "without end"),
        (r"\let\d\gdef \d\a#1{\a{#1#1}} \a x", "without end"),
        (r"\text{é \alpha}", r'At "\alpha": not valid in text mode'),
        (r"\mathopen \middle|", "cannot be typeset"),
        ("a\0", "U+0000"),
        pytest.param("x" * 2_001, "more than 2,000 characters", id="long"),
        pytest.param("{" * 100 + "}" * 100, "nested too deeply", id="braces"),
        pytest.param(r"\sqrt" * 200 + " x", "nested too deeply", id="roots"),
        pytest.param(r"\mathop{\sqrt\sqrt\sqrt" * 30 + " x" + "}" * 30, "nested too deeply", id="inserts"),
        pytest.param(r"\def\a{" + r"\sqrt" * 40 + "}" + r"\a" * 45 + " x", "300 commands", id="stack"),
    ],
)
def test_a_refusal_names_its_cause(latex, cause):
    with pytest.raises(FormulaError) as refusal:
        converted(latex, False)
    assert cause in str(refusal.value) and str(refusal.value).endswith(".")
    assert spoken(latex) == latex


@pytest.mark.parametrize(
    "latex",
    [
        r"(1 - 0.025)^{1000} = 1.01 \cdot 10^{-11}",
        r"x^{901}_{900} + \sqrt[123]{4.5} + 1{,}000",
        r"x^123 + \frac456",
        r"1.2.3 + 12 34 + .123 + 456. + 9 00",
        r"\hspace{1.5em} \text{page 123} \mathbf{456} 7.5 % 900",
        r"\def\a{1.5} \a \hspace{\a em}",
    ],
)
def test_sharing_a_conversion_changes_no_number(latex):
    assert pieces_of(latex, False) == tuple(tuple(map(written, piece)) for piece in converted(latex, False))


def test_formulas_that_differ_only_in_their_numbers_are_converted_once():
    pieces_of("e^{-500} = 7.12", False)
    before = converted.cache_info().misses
    assert "<mn>2.62</mn>" in pieces_of("e^{-501} = 2.62", False)[-1]
    assert converted.cache_info().misses == before


def test_a_macro_is_forgotten_after_its_formula():
    converted(r"\def\mine{1} \mine", False)
    with pytest.raises(FormulaError):
        converted(r"\mine", False)


@pytest.mark.parametrize(
    ("latex", "inline", "pieces"),
    [
        (r"a + b \le (1 - c)^m = -1", False, ["a+b", "≤(1−c)m", "=−1"]),
        (r"a + b \le c", True, ["a+b≤", "c"]),
        (r"\Pr[X > 1] := 1{,}000 \quad b", False, ["Pr[X>1]:=1,000", "b"]),
        (r"(11111 + 22222) + 33333 \cdot 44444 = 5", False, ["(11111+22222)", "+33333", "⋅44444", "=5"]),
        (r"(1111111111 + 2222222222)", False, ["(1111111111", "+2222222222)"]),
        (r"\text{every hypothesis in the class}", False, ["every", "hypothesis", "in", "the", "class"]),
        (r"\left( 1111111111 = 2222222222 \right)", False, ["(1111111111=2222222222)"]),
    ],
)
def test_a_line_breaks_at_relations_and_at_operators_only_if_it_must(latex, inline, pieces):
    assert ["".join(piece.itertext()).strip() for piece in converted(latex, inline)] == pieces


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"(1 - \varepsilon/4)^m \le e^{-m\varepsilon/4}", "(1 − ε/4)^m ≤ e^(−mε/4)"),
        (r"m \ge \frac{1}{\varepsilon} \ln\frac{|\mathcal H| + 1}{\delta}", "m ≥ (1/ε) ln ((|H| + 1)/δ)"),
        (r"\sum_{i=0}^{d} \binom{m}{i}", "∑_(i=0)^d (m choose i)"),
        (r"\sqrt{\frac{1}{2m}} + Z_1 Z_2 \cdots", "√(1/(2m)) + Z_1 Z_2 ⋯"),
        (r"\hat R_S(h') \in \mathbb R^d, \mathbf w", "R-hat_S(h′) ∈ ℝ^d, w"),
        (r"\begin{aligned} a &= b \\ &\le c \end{aligned}", "a = b; ≤ c"),
    ],
)
def test_a_screen_reader_gets_one_plain_line(latex, text):
    assert spoken(latex) == text


_WORDS = r"""x 1 + = ( ) | ' , ^ _ { } {} & \\ $ # [ ] ~ - \frac \sqrt \left( \right) \right. \middle| \big \text
\hat \not \sum \limits \mathop \operatorname \tag \bm \substack \underbrace \overset \xrightarrow \boxed \phantom
\color{red} \! \begin{aligned} \end{aligned} \begin{array}{c|c} \end{array} \hline \over \displaystyle \prescript
\def\a \a \log"""


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(_WORDS.split()), max_size=8).map(" ".join), st.booleans())
def test_any_text_is_typeset_or_refused(latex, inline):
    spoken(latex)
    with suppress(FormulaError):
        typeset(latex, 15, "black", inline)
