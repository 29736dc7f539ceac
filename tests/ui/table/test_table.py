import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSpinBox

from pac_explorer.files.clipboard import range_text, typed_row
from pac_explorer.files.pasting import pasted_below, pasted_over
from pac_explorer.model.core.errors import InputError
from tests.ui.canvas.test_plane import typing
from tests.ui.driver import FIVE_ROWS, LEFT, SHIFT, find, wait_until


@pytest.fixture
def five(app):
    app.push("Table")
    app.type(FIVE_ROWS)
    return app


def rows(app):
    sample = app.scene.examples
    return ["".join(map(str, x + 0)) + "-+"[int(y)] for x, y in zip(sample.X, sample.y, strict=True)]


def test_typing_the_five_rows_and_a_sixth(five):
    assert five.verdict == "✓ Consistent with all 5 examples" and "h = z₂ ∧ z₅" in five.text
    assert five.table.table.lit == {1, 4}
    five.type("01001-")
    assert five.verdict == "✗ No monotone conjunction is consistent"
    assert 5 in five.table.table.rows["witness"]
    five.keys("Ctrl+Z")
    assert five.verdict.startswith("✓ Consistent")


def test_the_first_row_sets_the_width_and_a_later_misfit_is_kept_to_mend(app):
    app.push("Table")
    app.type("101+10-")
    assert "A row needs 3 bits, and this one has 2." in app.text
    app.type("0-")
    assert rows(app) == ["101+", "100-"]


def test_cells_flip_by_click_and_by_key(five):
    five.click_cell(0, 0)
    five.click_cell(3, 5)
    assert rows(five)[0] == "11101+" and rows(five)[3] == "00101+"
    five.keys("Down", "Home", "Space")
    assert rows(five)[4] == "01000-"
    five.type("10101+")
    assert rows(five)[4:] == ["10101+"]


def test_variables_are_added_renamed_and_removed(five):
    five.push("Add a variable")
    with five.dialogs(typing("<b>x</b>")):
        QTest.mouseDClick(five.table.viewport(), LEFT, pos=QPoint(five.cell(0, 1).x(), 25))
    assert five.scene.names == ("z1", "<b>x</b>", "z3", "z4", "z5", "z6")
    assert '"<b>x</b>" ∧ z₅' in five.text
    five.keys("Ctrl+Shift+I")
    assert five.scene.n == 5


def test_a_range_goes_to_a_spreadsheet_and_back(five):
    five.drag_pixels(five.table.viewport(), five.cell(0, 3), five.cell(1, 5))
    five.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "0\t1\t+\n1\t1\t+\n"
    five.drag_pixels(five.table.viewport(), five.cell(3, 3), five.cell(4, 4))
    five.keys("Ctrl+V")
    assert rows(five)[3:] == ["00101+", "11011+"]
    QApplication.clipboard().setText("0\t0\t0\t0\t0\tno\r\n")
    five.keys("Esc", "Ctrl+V")
    assert rows(five)[5:] == ["00000-"]


def test_ranges_read_what_people_type_and_refuse_half_a_row(five):
    scene = five.scene
    assert pasted_below(scene, range_text(scene.examples, range(5), range(6))).examples.m == 10
    assert pasted_below(scene, "11111 +\n00000 -\n").examples.m == 7
    assert pasted_over(scene, "sunny\trainy", 0, 0) is None
    with pytest.raises(InputError, match="below the table"):
        pasted_over(scene, "1\n1\n", 4, 0)
    for text in ("0.5 -2 +", "0.5, -2, +", "(0,5; −2) +", "0.5,-2+"):
        assert (typed_row(text, 2)[0].tolist(), typed_row(text, 2)[1]) == ([0.5, -2], "+")


def test_rows_are_deleted_by_their_numbers(five):
    QTest.mouseClick(five.table.viewport(), LEFT, pos=QPoint(20, five.cell(0, 0).y()))
    QTest.mouseClick(five.table.viewport(), LEFT, SHIFT, QPoint(20, five.cell(2, 0).y()))
    five.keys("Del")
    assert rows(five) == ["00101-", "11000-"]


def test_plane_and_table_each_keep_their_scene(five):
    five.push("Plane")
    five.click(0.5, 0.5)
    five.push("Table")
    assert five.scene.examples.m == 5 and five.document.history.scenes.used[0].examples.m == 1


def test_stepping_lights_the_row_and_its_cells(five):
    five.analyse("Steps")
    five.push("Rewind")
    assert "h = z₁ ∧ z₂ ∧ z₃ ∧ z₄ ∧ z₅" in five.text
    five.push("One forward")
    picture = five.table.table
    assert picture.rows["step"].tolist() == [0] and picture.cells == picture.struck == {0, 3}
    five.push("One forward")
    five.push("One back")
    assert five.table.table.cells == {0, 3}
    five.push("Shuffle")
    assert five.scene.order and five.session.run.midway and five.verdict == "… Step 1 of 7"


def test_play_runs_the_steps_to_their_end(five):
    five.analyse("Steps")
    five.push("Play or pause")
    five.window.player.set_speed(200)
    assert five.scene.view.step == 0
    wait_until(lambda: not five.window.player.playing)
    assert five.scene.view.step is None


def test_the_user_picks_the_rules_of_a_list(five):
    five.pick("Hypothesis class H", "Decision lists")
    five.analyse("Steps")
    five.push("Pick the rules")
    five.push("z₄ → + (1)")
    assert "h = if z₄ then +" in five.text
    assert five.table.table.rows["settled"].tolist() == [1]


def test_compare_answers_about_a_row_and_a_click_selects(five):
    five.type("01111?")
    five.analyse("Compare classes")
    five.settle()
    answers = {cells[0].text: cells[-1].text for cells, _ in five.chart.figure.rows}
    assert (answers["Monotone conjunctions"], answers["Any DNF"], answers["Monotone disjunctions"]) == ("+", "−", "")
    five.click_spot(4)
    assert five.scene.spec.class_id == "k-cnf" and "50 derived columns, and k = 3 gives 130" in five.text


def test_too_many_derived_columns_are_refused_by_name(app):
    app.push("Table")
    app.type("1" * 400 + "+")
    app.pick("Hypothesis class H", "k-CNF")
    find(app.window, QSpinBox, "k").setValue(3)
    assert app.verdict == "? Undecided" and "the limit is 2,000,000" in app.text


def test_a_row_typed_over_a_selected_column_is_a_new_row(five):
    QTest.mouseClick(five.table.viewport(), LEFT, pos=QPoint(five.cell(0, 1).x(), 25))
    five.type("01001-")
    assert "".join(rows(five)) == FIVE_ROWS + "01001-"


def test_ask_takes_what_is_typed(five):
    five.push("Ask about a row")
    five.type("01111")
    assert "At 01111, h says +." in five.text and five.scene.examples.m == 5


def test_the_rows_of_a_witness_are_found_in_a_long_table(app):
    app.push("Table")
    app.type("101+" + "000-" * 60 + "101-")
    for row in (0, 61, 0):
        app.push("Find the rows")
        assert app.table.chosen.tolist() == [row] and row in app.table.cells.rows


@pytest.mark.parametrize("key", ["Del", "Backspace", "Ctrl+X"])
def test_deleting_under_a_heading_removes_the_variable_and_keeps_the_rows(five, key):
    QTest.mouseClick(five.table.viewport(), LEFT, pos=QPoint(five.cell(0, 5).x(), 25))
    five.keys(key)
    assert "that column stays" in five.text and "".join(rows(five)) == FIVE_ROWS
    QTest.mouseClick(five.table.viewport(), LEFT, pos=QPoint(five.cell(0, 1).x(), 25))
    five.keys(key)
    assert five.scene.names == ("z1", "z3", "z4", "z5") and five.scene.examples.m == 5


def test_backspace_mends_the_row_being_typed(five):
    five.type("011")
    five.keys("Backspace")
    five.type("001-")
    assert "".join(rows(five)) == FIVE_ROWS + "01001-"
