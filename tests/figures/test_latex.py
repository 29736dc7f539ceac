"""Which glyphs a formula places, and where. The expected places are those of pdfLaTeX."""

from collections import namedtuple

import numpy as np
import pytest
from PySide6.QtGui import QColor, QImage, QPainter

from pac_explorer.figures import formula_layout
from pac_explorer.figures.formula_font import FONT
from pac_explorer.figures.formula_layout import PlacedGlyph, PlacedLine
from pac_explorer.figures.latex import FormulaError, mathml, typeset, typeset_parts
from pac_explorer.model.core.notation import LATEX
from tests.figures.formulas import AS_LECTURERS_WRITE

Sign = namedtuple("Sign", "character index x baseline size left right top bottom colour")
THIN, MEDIUM, THICK = 3 / 18, 4 / 18, 5 / 18


def signs(latex, inline=False):
    """In ems, with y downwards. The parts of one large bracket are one sign, around all their ink."""
    found, start = [], 0.0
    for layout in typeset(latex, 1, "black", inline).layouts:
        for mark in layout.marks:
            if isinstance(mark, PlacedGlyph) and not mark.character.isspace():
                found.append(_sign(mark, start))
        start += layout.width
    whole = found[:1]
    for part in found[1:]:
        last = whole[-1]
        overlap = part.left < last.right and part.top < last.bottom and last.top < part.bottom
        if part.character == last.character and part.character in "{}[]|⏟→" and overlap:
            whole[-1] = last._replace(right=part.right, top=min(last.top, part.top))
        else:
            whole.append(part)
    return whole


def _sign(mark, start):
    box, scale, x = FONT.glyph_fromid(mark.index).bbox, mark.size / 1_000, start + mark.x
    ink = x + box.xmin * scale, x + box.xmax * scale, mark.y - box.ymax * scale, mark.y - box.ymin * scale
    return Sign(mark.character, mark.index, x, mark.y, mark.size, *ink, mark.colour)


def shown(latex):
    return "".join(sign.character for sign in signs(latex))


def lines(latex):
    [layout] = typeset(latex, 1, "black").layouts
    return [mark for mark in layout.marks if isinstance(mark, PlacedLine)]


def width(latex, inline=False):
    return typeset(latex, 1, "black", inline).width


def middle(first, last=None):
    return (first.left + (last or first).right) / 2


def near(value, within=1e-3):
    return pytest.approx(value, abs=within)


MORE = {
    r"\DeclareMathOperator*{\E}{\mathbb{E}} \E_x \operatorname{VC-dim}": "𝔼𝑥VC-dim",
    r"\boldsymbol{\mathcal H} \bm{\mathrm x} \pmb\theta \mathbbm 1": "𝓗𝐱𝜽𝟙",
    r"\Gamma \varepsilon \varphi \ell \mathrm{d} \mathsf{P} \mathtt{x}": "Γ𝜀𝜑ℓd𝖯𝚡",
    r"\text{\textbf{a} \emph{b} c--d 5\%}": "𝐚𝑏c–d5%",
    r"\not\in \not\subseteq \nleq": "∉⊈≰",
    r"\begin{aligned}[t] a \\[4pt] b \\ [0, 1] \end{aligned}": "𝑎𝑏[0,1]",
    r"\begin{equation} \begin{split} a &= b \nonumber \end{split} \label{x} \end{equation}": "𝑎=𝑏",
    r"\begin{alignat*}{2} a &= b &&\text{by $c$} \end{alignat*}": "𝑎=𝑏by𝑐",
    r"a \phantom{b} c % d": "𝑎𝑐",
    r"\newcommand{\R}{\mathbb R}": "",
    "ε ≤ δ": "𝜀≤𝛿",
}


@pytest.mark.parametrize(("latex", "expected"), [*AS_LECTURERS_WRITE.items(), *MORE.items()])
def test_a_formula_has_the_signs_that_latex_sets(latex, expected):
    assert shown(latex) == expected
    assert all(sign.index for sign in signs(latex))  # 0 is the box for a missing glyph


def test_calligraphic_and_script_letters_differ():
    calligraphic, script = signs(r"\mathcal{H} \mathscr{H}")
    assert calligraphic.index == FONT.glyphindex("ℋ") != script.index


@pytest.mark.parametrize("name", ["aligned", "align", "align*", "split", "flalign*"])
def test_aligned_lines_meet_at_the_ampersand(name):
    found = signs(rf"\begin{{{name}}} xyz &= b \\ c &= d + e \\ &+ f \end{{{name}}}")
    upper, lower = (sign for sign in found if sign.character == "=")
    z, c, plus = found[2], found[5], found[-2]
    assert upper.x == near(lower.x) and lower.baseline - upper.baseline == near(1.5, 0.15)
    assert z.right == near(c.right, 0.06) and plus.x == near(upper.x - THICK + MEDIUM)
    assert upper.x - z.right == near(THICK, 0.06)


@pytest.mark.parametrize("latex", [r"\begin{gather*} 1 \\ 222 \end{gather*}", r"1 \\ 222"])
def test_gathered_lines_are_centred(latex):
    one, _, two, _ = signs(latex)
    assert one.x == near(two.x) and two.baseline > one.baseline + 1


def test_cases_are_flush_left_inside_a_brace():
    brace, one, a, minus, _, b, _ = signs(r"\begin{cases} 1 & a \\ -1 & bb \end{cases}")
    assert one.x == near(minus.x) and a.x == near(b.x)
    assert brace.top < one.top and brace.bottom > b.bottom and brace.right <= one.left


def test_an_array_has_its_columns_and_rules():
    latex = r"\begin{array}{l|r} 1 & 2 \\ \hline 33 & 44 \end{array}"
    one, two, three, last_three, _, four = signs(latex)
    assert one.x == near(three.x) and two.x == near(four.x)
    upright = [line for line in lines(latex) if line.x0 == line.x1]
    level = [line for line in lines(latex) if line.y0 == line.y1]
    assert upright and all(last_three.right < line.x0 < two.left for line in upright)
    assert level and all(one.bottom < line.y0 < three.top for line in level)


def test_tags_stand_at_the_end_of_their_lines():
    a, one, b, _, two = signs(r"\begin{align} a \tag*{1} \\ \tag*{2} bb \end{align}")
    assert (one.baseline, two.baseline, one.x) == (near(a.baseline), near(b.baseline), near(two.x))
    assert one.left > a.right + 1.5


@pytest.mark.parametrize("operator", [r"\mathop{\mathbb{E}}", r"\operatorname*{argmin}", r"\sup", r"\Pr", r"\sum"])
def test_limits_are_below_in_a_display_and_beside_in_a_sentence(operator):
    *name, limit = signs(operator + "_0")
    assert limit.top > max(sign.bottom for sign in name) and limit.size == near(0.7)
    assert middle(limit) == near(middle(name[0], name[-1]), 0.06)
    *name, limit = signs(operator + "_0", inline=True)
    assert limit.left > name[-1].right - 0.05
    *name, limit = signs(operator + r"\limits_0", inline=True)
    assert limit.top > name[-1].bottom


def test_a_substack_is_two_small_lines_below():
    total, upper, lower = signs(r"\sum_{\substack{0 \\ 1}}")
    assert total.bottom < upper.top < upper.bottom < lower.top and middle(upper) == near(middle(lower), 0.03)
    assert upper.size == lower.size == near(0.7)


def test_scripts_have_the_sizes_and_heights_of_tex():
    assert [sign.size for sign in signs("2^{2^{2^2}}")] == near([1, 0.7, 0.55, 0.55])
    assert signs("(a)^2")[-1].baseline == near(signs("a^2")[-1].baseline)
    assert signs(r"\hat R_S")[-1].baseline == near(signs("R_S")[-1].baseline)
    _, below, above = signs("x_j^j")
    assert above.bottom < below.top


def test_a_fraction_has_a_bar_and_a_binomial_has_none():
    top, bottom, _ = signs(r"\frac{1}{22}")
    [bar] = lines(r"\frac{1}{22}")
    assert top.bottom < bar.y0 < bottom.top and bar.x0 == near(width(r"\frac{1}{22}") - bar.x1)
    assert top.size == 1 and signs(r"\frac12", inline=True)[0].size == near(0.7)
    assert not lines(r"\binom{m}{d}") and not lines(r"{m \choose d}")


def test_only_the_brackets_that_are_asked_to_grow():
    heights = [signs(f"{size}(")[0] for size in ("", r"\big", r"\Big", r"\bigg", r"\Bigg")]
    assert [each.bottom - each.top for each in heights] == near([1, 1.2, 1.8, 2.4, 3], 0.16)
    assert signs(r"(\frac12)")[0].index == FONT.glyphindex("(")
    opening, _, bar, top, bottom, _ = signs(r"\left\{ h \middle| \frac12 \right\}")
    assert all(each.top < top.top + 0.2 and each.bottom > bottom.bottom - 0.2 for each in (opening, bar))


def test_accents_sit_over_their_base_and_wide_ones_span_it():
    for accent in ("hat", "bar", "tilde", "dot", "vec"):
        letter, mark = signs(rf"\{accent} h")
        assert 0 < letter.top - mark.bottom < 0.2 and letter.left < middle(mark) < letter.right
    first, *_, last, brace, label = signs(r"\underbrace{1 + 2 + 3}_0")
    assert (brace.left, brace.right) == near((first.left, last.right), 0.15) and label.top > brace.bottom
    arrow, first, *_, last = signs(r"\xrightarrow{12345}")
    assert arrow.left < first.left and arrow.right > last.right
    [line], (z, two) = lines(r"\overline{z_2}"), signs(r"\overline{z_2}")
    assert line.y0 < z.top and line.x0 <= z.left and line.x1 >= two.right


@pytest.mark.parametrize(
    ("latex", "space"),
    [
        *[("1=2", 2 * THICK), ("1+2", 2 * MEDIUM), (r"1\cdot2", 2 * MEDIUM), ("1,2", THIN), ("1{,}2", 0), ("-1", 0)],
        *[("(-1)", 0), ("|1|", 0), ("1/2", 0), (r"1\mid2", 2 * THICK), (r"1\colon2", 8 / 18), (r"1\quad2", 1)],
        *[(r"1\!2", -THIN), ("1:=2", 2 * THICK), (r"\forall1", 0)],
    ],
)
def test_spaces_are_those_of_tex(latex, space):
    glyphs = sum(FONT.glyph_fromid(sign.index).advance() for sign in signs(latex)) / 1_000
    assert width(latex) - glyphs == near(space)


def test_a_space_in_text_is_kept():
    assert width(r"\text{5\% a}") - width(r"\text{5\%a}") == near(0.25, 0.05)


@pytest.mark.parametrize("name", ["a_b & 5%", "größe", "α-wave", "x<y|z>#1", "$5 {a}", "back\\slash"])
def test_a_name_stays_text(name):
    assert shown(LATEX.name(name)) == name.replace(" ", "").replace("α", "𝛼")


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\text{日本}", "lacks “日”"),
        (r"\textit{größe}", "“ö” only in plain type"),
        (r"\hspace{999em}", "too large"),
        (r"\raisebox{999em}{a}", "too large"),
    ],
)
def test_what_cannot_be_drawn_is_refused_with_its_cause(latex, cause):
    with pytest.raises(FormulaError, match=cause):
        typeset(latex, 15, "black")


def test_deep_brackets_are_laid_out_once_each(monkeypatch):
    from pac_explorer.figures.formula_nodes import _Token

    tokens, arrange = [], _Token.arrange
    monkeypatch.setattr(_Token, "arrange", lambda self, **options: tokens.append(arrange(self, **options)))
    assert shown(r"\left(\frac{1}{1+" * 10 + "x" + r"}\right)^2" * 10).count("+") == 10
    assert len(tokens) == 10 * len("(11+)2") + 1


def test_a_number_that_changes_costs_only_itself():
    typeset_parts(r"\Pr[A] \le (1 - \epsilon)^m = 0.1234", 15, "black")
    before = formula_layout.laid_out.cache_info().misses
    typeset_parts(r"\Pr[A] \le (1 - \epsilon)^m = 0.4321", 28, "red")
    assert formula_layout.laid_out.cache_info().misses == before  # the same digits
    typeset_parts(r"\Pr[A] \le (1 - \epsilon)^{977123} = 0.4321", 28, "red")
    assert formula_layout.laid_out.cache_info().misses == before + 1


def painted(parts):
    image = QImage(700, 160, QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        x = 20.0
        for part in parts:
            part.paint(painter, x, 80)
            x += part.width
    return np.array(image.constBits()).reshape(160, 700, 4)[..., :3].astype(int)


@pytest.mark.parametrize("latex", AS_LECTURERS_WRITE)
def test_the_ink_is_inside_the_measures_and_the_parts_paint_the_whole(qapp, latex):
    whole = typeset(latex, 24, "black")
    pixels = painted([whole])
    assert np.abs(pixels - painted(typeset_parts(latex, 24, "black"))).max() < 16
    inked = np.argwhere(pixels.min(axis=2) < 200)
    (top, left), (bottom, right) = inked.min(axis=0), inked.max(axis=0)
    assert 0 <= top - (79 - whole.ascent) < 9 and 0 <= 81 + whole.descent - bottom < 9
    assert left >= 18 and right <= 22 + whole.width


def test_a_colour_of_its_own_outlasts_that_of_the_text(qapp):
    colours = {tuple(each) for each in painted([typeset(r"1 \textcolor{red}{1}", 60, "#0000ff")]).reshape(-1, 3)}
    assert {(255, 0, 0), (0, 0, 255)} <= colours and (0, 0, 0) not in colours


def test_the_mathml_holds_nothing_that_acts():
    html = mathml(r'\text{</math><script>"} \label{onclick} \begin{align} a \label{b} \end{align}')
    assert (
        "<script" not in html
        and "id=" not in html
        and "onclick" not in html
        and html.count("</math>") == html.count("<math")
    )
