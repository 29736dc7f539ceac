"""A typeset formula writes the hypothesis class as the chapters do."""

import re

from pac_explorer.files.chapters import course, formula_sheet
from pac_explorer.model.core import bounds
from pac_explorer.views.live.sheets import SHEETS


def test_no_formula_of_the_course_its_proofs_or_its_sheets_has_a_plain_h():
    proofs = list((formula_sheet().parents[1] / "proofs").glob("*.md"))
    texts = [path.read_text("utf-8") for path in (*course(), formula_sheet(), *proofs)]
    texts += [sheet() for sheet in SHEETS.values()]
    formulas = [each for text in texts for each in re.findall(r"(?s)\$\$.*?\$\$(?=\s|\Z)|\$[^$]+\$", text)]
    formulas.append(bounds.finite_class(bounds.ln(8)).typeset())
    assert proofs and any(r"\mathcal H" in each for each in formulas)
    assert [each for each in formulas if re.search(r"\bH(?![a-z])", re.sub(r"\\mathcal[ {]H", "", each))] == []
