"""Moving and naming rows and columns, keeping them in sight, and leaving the table."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QPushButton

from pac_explorer.model.core.sample import Sample
from pac_explorer.scene.scene import Scene
from tests.ui.canvas.test_plane import typing
from tests.ui.driver import FIVE_ROWS, LEFT, SHIFT, find, wait_until
from tests.ui.table.test_table import rows

BIRDS = "feathers", "flies", "eggs", "milk", "swims", "walks"


@pytest.fixture
def five(app):
    app.push("Table")
    app.type(FIVE_ROWS)
    return app


def number(app, row):
    return QPoint(20, app.cell(row, 0).y())


def title(app, column):
    return QPoint(app.cell(0, column).x(), int(app.table.cells.top) - 10)


def load(app, m, names, row_names=None, bits=True):
    X = np.random.default_rng(0).random((m, len(names)))
    app.load(Scene.of(Sample.checked(X < 0.5 if bits else X, np.zeros(m, bool), names, row_names)))


def from_menu(app, at, text):
    viewport = app.table.viewport()
    QApplication.sendEvent(viewport, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, viewport.mapToGlobal(at)))
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text() == text)
    enabled = action.isEnabled()
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center()) if enabled else menu.close()
    return enabled


def test_rows_are_dragged_by_their_numbers_in_one_undo_step(five):
    before, viewport = rows(five), five.table.viewport()
    five.drag_pixels(viewport, number(five, 0), number(five, 2) + QPoint(0, 15))
    assert rows(five) == [before[j] for j in (1, 2, 0, 3, 4)] and five.table.rows == range(2, 3)
    five.keys("Ctrl+Z")
    assert rows(five) == before
    QTest.mouseClick(viewport, LEFT, pos=number(five, 3))
    QTest.mouseClick(viewport, LEFT, SHIFT, number(five, 4))
    five.drag_pixels(viewport, number(five, 3), QPoint(20, 0))
    assert rows(five) == before[3:] + before[:3]


def test_a_line_shows_where_it_lands_and_escape_lets_go(five):
    viewport, cells = five.table.viewport(), five.table.cells

    def line_shows():
        return viewport.grab().toImage().pixelColor(40, int(cells.band(3).top())) == five.session.theme.colour("blue")

    QTest.mousePress(viewport, LEFT, pos=number(five, 0))
    assert not line_shows()
    QTest.mouseMove(viewport, number(five, 3) - QPoint(0, 15))
    assert line_shows()
    five.keys("Esc")
    assert not line_shows()
    QTest.mouseRelease(viewport, LEFT, pos=number(five, 3))
    assert "".join(rows(five)) == FIVE_ROWS


def test_a_drag_past_the_edge_scrolls(app):
    load(app, 80, BIRDS, ("first", *[""] * 79))
    viewport, below = app.table.viewport(), QPoint(20, app.table.height() + 60)
    QTest.mousePress(viewport, LEFT, pos=number(app, 0))
    QTest.mouseMove(viewport, below)
    wait_until(lambda: 79 in app.table.cells.rows, 10)
    QTest.mouseRelease(viewport, LEFT, pos=below)
    assert app.scene.examples.row_names[79] == "first"


def test_a_column_is_dragged_by_its_heading(five):
    five.drag_pixels(five.table.viewport(), title(five, 4), title(five, 0) - QPoint(15, 0))
    assert five.scene.names == ("z5", "z1", "z2", "z3", "z4") and rows(five)[0] == "10110+"
    assert "h = z₅ ∧ z₂" in five.text
    five.drag_pixels(five.table.viewport(), title(five, 0), title(five, 6))
    assert "".join(rows(five)) == FIVE_ROWS


def test_the_menu_and_the_keys_move_them_too(five):
    before = rows(five)
    assert not from_menu(five, number(five, 0), "Move up") and not from_menu(five, title(five, 4), "Move right")
    from_menu(five, number(five, 0), "Move down")
    five.keys("Alt+Down")
    assert rows(five) == [before[j] for j in (1, 2, 0, 3, 4)]
    from_menu(five, title(five, 2), "Move left")
    five.keys("Alt+Left", "Alt+Left")
    assert five.scene.names == ("z3", "z1", "z2", "z4", "z5")


def test_nothing_moves_while_editing_is_hidden(five):
    five.session.show(hidden=frozenset({"editing"}))
    five.drag_pixels(five.table.viewport(), number(five, 0), number(five, 3))
    five.keys("Alt+Down")
    assert "".join(rows(five)) == FIVE_ROWS


def test_rows_are_named_and_the_names_are_saved(five, browse, tmp_path):
    with five.dialogs(typing("owl")):
        QTest.mouseDClick(five.table.viewport(), LEFT, pos=number(five, 1))
    with five.dialogs(typing("bat")):
        from_menu(five, number(five, 3), "Name this row…")
    with five.dialogs(typing("cat")):
        five.keys("F2")
    browse(tmp_path / "named.pac")
    five.keys("Ctrl+S")
    five.load(Scene.blank("table"))
    five.keys("Ctrl+O")
    five.settle()
    assert five.scene.examples.row_names == ("", "owl", "", "cat", "") and five.table.cells.named


def test_a_name_far_down_is_shown(app):
    load(app, 500, BIRDS, (*[""] * 499, "last"))
    assert app.table.cells.named


@pytest.mark.parametrize("key", [Qt.Key.Key_Tab, Qt.Key.Key_Backtab])
def test_tab_leaves_the_table_and_goes_round_the_whole_window(five, key):
    visited = []
    while five.table not in visited:
        QTest.keyClick(five.window.windowHandle(), key)
        visited.append(QApplication.focusWidget())
        assert len(visited) < 100
    assert {"Hypothesis class H", "Analysis"} <= {each.accessibleName() for each in visited}


def test_a_click_on_the_background_still_gives_the_keys_to_the_table(five):
    find(five.window, QComboBox, "Analysis").setFocus()
    QTest.mouseClick(five.window.windowHandle(), LEFT, pos=QPoint(700, five.window.centralWidget().y() + 3))
    assert five.table.hasFocus()


def test_an_error_shows_beside_what_is_typed(five):
    complaint, banner = (five.window.findChild(QLabel, name) for name in ("complaint", "banner"))
    five.type("01+")
    assert complaint.isVisible() and "needs 5 bits" in complaint.text() and not banner.isVisible()
    assert 0 <= complaint.y() - five.table.cells.band(5).bottom() < 5
    five.type("1")
    assert not complaint.isVisible()
    five.click_cell(4, 2)
    QApplication.clipboard().setText("1\n1\n")
    five.keys("Ctrl+V")
    assert complaint.isVisible() and "below the table" in complaint.text() and not banner.isVisible()
    five.keys("Up")
    five.type("7")
    assert complaint.text() == "A bit is 0 or 1, not 7."
    assert (complaint.pos() - five.table.cells.cell(3, 2).bottomLeft().toPoint()).manhattanLength() < 5


@pytest.mark.parametrize(
    ("names", "scale", "bits"),
    [(BIRDS, 1.35, True), (BIRDS, 1.6, True), ([f"feature {j}" for j in range(24)], 1, True), ("abcdefghij", 1, False)],
)
def test_columns_narrow_before_any_is_hidden(app, names, scale, bits):
    app.session.prefer(text_size=scale)
    load(app, 8, tuple(names), ("crocodile",) * 8, bits)
    cells = app.table.cells
    assert cells.hidden == (0, 0) and cells.band(0).right() <= app.table.viewport().width()
    assert not [each for each in app.table.findChildren(QPushButton) if each.isVisible()]


def test_hidden_columns_are_counted_on_a_button_that_shows_them(app):
    load(app, 8, tuple(f"z{j}" for j in range(1, 71)))
    seen = set()
    for _ in range(10):
        cells = app.table.cells
        whole = [j for j in range(70) if cells.left - 1 <= cells.span(j)[0] and cells.span(j)[1] <= cells.right + 1]
        seen.update(whole)
        if 69 in seen:
            break
        assert find(app.table, QPushButton, "More columns to the right").text() == f"{69 - whole[-1]} more ›"
        app.push("More columns to the right")
    assert len(seen) == 70
    assert find(app.table, QPushButton, "More columns to the left").text() == f"‹ {whole[0]} more"
    app.push("More columns to the left")
    assert whole[0] - 1 in app.table.cells.columns
