"""Text as it is painted, in the geometry that a reader expects."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from PIL.ImageFilter import GaussianBlur
from pypdf import PdfReader
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.latex import FormulaError, typeset
from pac_explorer.figures.prose import paint_prose, places_of, prose_height, spoken_text
from pac_explorer.figures.report import report_pdf
from pac_explorer.figures.text.blocks import BlockWriter
from pac_explorer.figures.text.document import TextDocument
from pac_explorer.figures.text.style import TextStyle
from pac_explorer.figures.theme import Theme
from pac_explorer.markup.parsing import parse
from pac_explorer.views.text import Paragraph
from tests.figures.painted import FORMULA, written_by
from tests.markup.samples import CODE, EVERYTHING, LISTS, QUOTE, RIGHT_TO_LEFT, TABLE

pytestmark = pytest.mark.usefixtures("qapp")
THEME = Theme(scale=1.5)


def painted(text, width=600, kind="markdown", aside=None):
    return written_by(lambda painter: paint_prose(Ink(painter, THEME), 0, 0, width, [Paragraph(text, kind, aside)]))


def lines(written):
    rows = []
    for each in sorted(written, key=lambda each: each.baseline):
        if not rows or each.baseline > rows[-1][0].baseline + 1:
            rows.append([])
        rows[-1].append(each)
    return [" ".join(each.text for each in sorted(row, key=lambda each: each.box.left())) for row in rows]


def find(written, words):
    return next(each for each in written if words in each.text)


@pytest.mark.parametrize("width", [330, 900])
def test_everything_stays_inside_its_width_and_height_and_nothing_overlaps(width):
    written, height = painted(EVERYTHING, width), prose_height([Paragraph(EVERYTHING, "markdown")], width, THEME)
    assert all(-1 <= each.box.left() <= each.box.right() <= width + 1 for each in written)
    assert all(0 <= each.box.top() <= each.box.bottom() <= height for each in written)
    for index, one in enumerate(written):
        assert not [other.text for other in written[:index] if one.box.adjusted(1, 1, -1, -1).intersects(other.box)]


def test_a_table_has_rows_and_columns_aligned_as_asked():
    written = painted(TABLE)
    assert lines(written)[1:] == [f"{n} {3**n + 1} row {n}" for n in range(1, 13)]
    first, last = (
        [each.box for each in written if each.baseline == find(written, row).baseline] for row in ("row 1", "row 12")
    )
    assert first[0].right() == pytest.approx(last[0].right(), abs=1)
    assert first[1].center().x() == pytest.approx(last[1].center().x(), abs=1)
    assert first[2].left() == pytest.approx(last[2].left(), abs=1)


def test_a_wide_table_shrinks_and_breaks_no_number():
    written = painted("|a" * 8 + "|\n" + "|-" * 8 + "|\n" + "|0.123456" * 8 + "|")
    assert lines(written)[1] == " ".join(["0.123456"] * 8) and max(each.box.right() for each in written) < 600


def test_lists_are_numbered_and_each_level_stands_further_in():
    written = painted(LISTS)
    starts = [find(written, words).box.left() for words in ("1.", "◦", "▪")]
    assert starts[0] + 15 < starts[1] < starts[2] - 15 and find(written, "3.").box.left() == pytest.approx(
        starts[0], abs=1
    )
    assert find(written, "wrap").box.left() > starts[0] + 15


def test_code_keeps_its_indentation_in_letters_of_one_width():
    outer, inner, innermost = painted(CODE)
    letter = outer.box.width() / len("for x, y in sample:")
    assert [(each.box.left() - outer.box.left()) / letter for each in (inner, innermost)] == pytest.approx(
        [4, 8], abs=0.1
    )


def test_a_quote_is_indented_and_its_formula_is_typeset_in_the_middle():
    written = painted(QUOTE)
    formula = [each.box for each in written if each.text == FORMULA and each.baseline < find(written, "for").box.top()]
    left = find(written, "Recall").box.left()
    assert left > 10 and (formula[0].left() + formula[-1].right()) / 2 == pytest.approx((left + 600) / 2, abs=2)


def test_right_to_left_text_starts_at_the_right_and_its_formulas_read_from_the_left():
    written = painted(RIGHT_TO_LEFT, 900)
    assert find(written, "שלום").box.right() == pytest.approx(900, abs=2)
    assert find(written, "שם").box.left() > find(written, "ערך").box.right() > 600
    alone = [each.box.width() for each in painted(r"$a + b \le c$")]
    for mixed in (written, painted(r"In English: שלום $a + b \le c$ עולם")):
        parts = sorted((each.box for each in mixed if each.text == FORMULA), key=lambda box: box.left())
        assert [box.width() for box in parts] == pytest.approx(alone) and alone != pytest.approx(alone[::-1])


@pytest.mark.parametrize("latex", ["x", "y_j", r"\dfrac{1}{\dfrac{2}{3}}"])
def test_a_formula_stands_on_the_baseline_of_its_line(latex):
    written = painted(f"above  \n1 ${latex}$ 2  \nbelow")
    formula = find(written, FORMULA)
    assert formula.baseline == pytest.approx(find(written, "1").baseline, abs=0.3)
    assert find(written, "above").baseline < formula.box.top() < formula.box.bottom() < find(written, "below").box.top()


@pytest.mark.parametrize("kind", ["body", "markdown"])
@pytest.mark.parametrize("whole", ["ε = 0.1", "[0.2, 0.8]", "ln|H|/δ", "7.06e−10", "k-CNF", "1 − δ"])
def test_what_belongs_together_stays_on_one_line(kind, whole):
    for width in range(125, 200, 8):
        assert any(whole in line for line in lines(painted(f"so take {whole} now", width, kind)))


def test_no_line_starts_with_the_comma_after_a_formula():
    for width in range(60, 130, 3):
        assert all(re.fullmatch(r"[^,(]*|.*\( \ufffc \),.*", line) for line in lines(painted("take ($x$), so", width)))


@pytest.mark.parametrize(("typed", "kind"), [(r"$\frac{$", "markdown"), (r"\frac{", "math"), (r"\frac{", "display")])
def test_a_formula_that_cannot_be_typeset_is_shown_with_the_cause(typed, kind):
    with pytest.raises(FormulaError) as cause:
        typeset(r"\frac{", 15, "#000000")
    said = " ".join(each.text for each in painted(typed, 2_000, kind))
    assert r"$\frac{$" in said and str(cause.value) in said and FORMULA not in said


@pytest.mark.parametrize("name", ["<b>x</b>", "*a* $b$ `c`", "1. a_{b}", "&amp;"])
def test_a_name_in_the_programs_own_text_is_never_markup(name):
    assert lines(painted(name, kind="formula", aside=Paragraph(name, "strong"))) == [f"{name} {name}"]


def test_a_huge_paragraph_is_set_as_several_and_loses_nothing():
    document = TextDocument()
    BlockWriter(document).write(parse("word `code` " * 1_000 + "x" * 9_000), TextStyle(THEME), 300)
    paragraphs = document.toPlainText().split("\n")
    assert max(map(len, paragraphs)) <= 6_001 and "".join(paragraphs) == "word code " * 1_000 + "x" * 9_000


def test_signs_that_mean_something_to_qt_are_only_spaces():
    assert lines(painted("a\ufffcb\ufdd0c\u2029d\ne", kind="body")) == ["a b c d e"]


def test_a_term_is_found_where_it_is_painted_even_over_two_lines():
    text = "𝒟|H| has a true error"
    width = painted("𝒟|H| has a true", kind="body")[-1].box.right() + 5
    first, second = places_of(Paragraph(text), width, THEME, "true error")
    error = find(painted(text, width, "body"), "error").box
    assert first.right() == pytest.approx(width - 5, abs=8) and second.adjusted(-1, 0, 1, 0).contains(error)


def test_a_screen_reader_gets_words_without_markup():
    said = spoken_text(Paragraph(EVERYTHING, "markdown"))
    assert "Count the hypotheses" in said and "12, 531442, row 12" in said
    assert not any(sign in said for sign in ("**", "```", "|--", r"\le "))


def test_text_as_outlines_looks_like_text():
    paragraphs = [Paragraph("True ✓ error ε, " * 3, "good", Paragraph("0.5")), Paragraph(r"m \ge \frac{4}{x}", "math")]

    def picture(outlines):
        image = QImage(300, 160, QImage.Format.Format_RGBX8888)
        image.fill("white")
        with QPainter(image) as painter:
            paint_prose(Ink(painter, THEME, outlines=outlines), 5, 5, 290, paragraphs)
        blurred = Image.frombytes("RGBX", (300, 160), bytes(image.bits())).convert("L").filter(GaussianBlur(2))
        return np.asarray(blurred, int)

    assert np.abs(picture(True) - picture(False)).max() < 35 and picture(True).min() < 190


def test_a_pdf_has_its_words_as_text_and_its_formulas_as_vectors():
    pdf = report_pdf([Paragraph(LISTS + "\n" + TABLE, "markdown"), Paragraph("k-CNF has 1/δ")], "Report").data
    # pypdf starts a line for each of Qt's runs, so only the spaces that are in the file count.
    words = re.sub(r"\s", " ", PdfReader(io.BytesIO(pdf)).pages[0].extract_text().replace("\n", ""))
    assert all(each in words for each in ("Stop at ε = 0.1, for $5 and $6.", "531442", "k-CNF has 1/δ"))
    assert b"/Subtype /Image" not in pdf


@pytest.mark.parametrize("latex", [r"x_1 \le 0.25", r"(1 - \varepsilon)^{100} = 3 \cdot 10^{-5}", r"\text{error} > y"])
def test_a_formula_on_one_line_stands_where_qt_would_put_it(latex):
    """With an aside, a formula always goes through Qt's layout."""
    aside = Paragraph("1", "note")
    (alone,), by_qt = painted(latex, kind="math"), painted(latex, kind="math", aside=aside)
    parts = [each for each in by_qt if each.text == FORMULA]
    assert alone.baseline == pytest.approx(parts[0].baseline, abs=0.25)  # Qt rounds the height of an object
    assert (alone.box.left(), alone.box.right()) == pytest.approx((parts[0].box.left(), parts[-1].box.right()), abs=0.1)
    heights = [prose_height([Paragraph(latex, "math", each)], 600, THEME) for each in (None, aside)]
    assert heights[0] == heights[1]
