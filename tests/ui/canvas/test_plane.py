import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton

from pac_explorer.figures.ink import Ink
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from tests.ui.driver import CONTROL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, push, wait_until


def near(actual, expected):
    return np.allclose(actual, expected, atol=0.005)


def typing(text):
    def answer(dialog):
        dialog.findChild(QLineEdit).setText(text)
        push(dialog, "OK")

    return answer


def test_clicks_add_both_labels_and_the_box_follows(app):
    app.place([(0.3, 0.3), (0.6, 0.7)], [(0.1, 0.9)])
    app.click(0.9, 0.1, keys=SHIFT)
    assert app.scene.examples.y.tolist() == [True, True, False, False]
    assert near(app.scene.examples.X, [(0.3, 0.3), (0.6, 0.7), (0.1, 0.9), (0.9, 0.1)])
    assert app.verdict == "✓ Consistent with all 4 examples"
    assert near(app.session.run.shown.low + app.session.run.shown.high, (0.3, 0.3, 0.6, 0.7))


def test_a_negative_inside_is_impossible_and_errors_can_be_allowed(app):
    app.place([(0.3, 0.3), (0.7, 0.7), (0.75, 0.2)], [(0.5, 0.5)])
    assert app.verdict == "✗ No rectangle is consistent"
    assert "also contains point 4" in app.text
    app.push("Use ERM")
    assert "1 error on 4 examples" in app.text
    assert len(app.session.run.mistakes) == 1


def test_no_click_is_lost_to_a_slip_a_double_click_or_a_point_beneath(app):
    view, at = app.canvas.viewport(), app.pixel(0.5, 0.5)
    app.drag_pixels(view, at, at + QPoint(8, 6))
    assert near(app.scene.examples.X, [(0.5, 0.5)])
    QTest.mouseClick(view, LEFT, pos=at + QPoint(3, 0))
    QTest.mouseDClick(view, LEFT, pos=at + QPoint(60, 0))
    QTest.mouseRelease(view, LEFT, pos=at + QPoint(60, 0))
    assert app.scene.examples.m == 3


def test_the_other_button_on_a_point_gives_it_both_labels(app):
    app.place([(0.5, 0.5)], [(0.5, 0.5)])
    assert np.array_equal(*app.scene.examples.X)
    assert app.verdict.startswith("✗ No")


def test_a_drag_moves_the_hypothesis_and_is_one_undo_step(app):
    app.place([(0.3, 0.3), (0.6, 0.6)])
    app.drag((0.6, 0.6), (0.9, 0.8))
    assert near(app.session.run.shown.high, (0.9, 0.8))
    app.keys("Ctrl+Z")
    assert near(app.scene.examples.X, [(0.3, 0.3), (0.6, 0.6)])
    app.keys("Ctrl+Shift+Z")
    assert near(app.scene.examples.X[1], (0.9, 0.8))


def test_a_click_outside_the_square_does_not_move_the_view(app):
    before = app.pixel(0.5, 0.5)
    app.click(1.15, 0.5)
    assert app.pixel(0.5, 0.5) == before


def test_select_move_flip_and_delete_several(app):
    app.place([(0.2, 0.2), (0.3, 0.3), (0.8, 0.8)])
    app.push("Select")
    app.drag((0.1, 0.1), (0.4, 0.4))
    app.drag((0.2, 0.2), (0.3, 0.2))
    assert near(app.scene.examples.X, [(0.3, 0.2), (0.4, 0.3), (0.8, 0.8)])
    app.keys("F")
    assert app.scene.examples.y.tolist() == [False, False, True]
    app.keys("Del")
    assert near(app.scene.examples.X, [(0.8, 0.8)])


def test_control_click_flips(app):
    app.place([(0.4, 0.4)])
    app.click(0.4, 0.4, keys=CONTROL)
    assert app.scene.examples.y.tolist() == [False]


def test_spray_and_erase_are_one_step_each(app):
    app.push("Spray")
    app.drag((0.2, 0.5), (0.8, 0.5), RIGHT)
    sprayed = app.scene.examples
    assert sprayed.m > 10 and not sprayed.y.any() and np.abs(sprayed.X[:, 1] - 0.5).max() < 0.07
    app.push("Erase")
    for y in (0.46, 0.5, 0.54):
        app.drag((0.1, y), (0.9, y))
    assert app.scene.examples.m == 0
    while app.scene.examples.m < sprayed.m:
        app.keys("Ctrl+Z")
    app.keys("Ctrl+Z")
    assert app.scene.examples.m == 0 and not app.document.history.can_undo


def test_snapping_puts_points_on_round_numbers(app):
    app.keys("Ctrl+G")
    app.click(0.31, 0.68)
    assert app.scene.examples.X.tolist() == [[0.3, 0.7]]


def test_typed_coordinates_are_exact_and_a_bad_one_is_named(app):
    def mistyped(dialog):
        typing("0.1 x +")(dialog)
        assert dialog.isVisible() and app.scene.examples.m == 0
        typing("0.1, 1e9 -")(dialog)

    with app.dialogs(mistyped):
        app.keys("C")
    assert app.scene.examples.X.tolist() == [[0.1, 1e9]]
    app.keys("N")
    with app.dialogs(typing("0.25 0.5 +")):
        app.keys("C")
    assert app.scene.examples.X.tolist() == [[0.25, 0.5]] and app.scene.examples.y.all()


def test_ask_answers_without_adding(app):
    app.place([(0.3, 0.3), (0.6, 0.6)])
    app.push("Ask")
    app.click(0.5, 0.5)
    assert "h says +" in app.text
    app.click(0.9, 0.5)
    assert "h says −" in app.text and app.scene.examples.m == 2


def test_zoom_keeps_the_spot_under_the_pointer_and_fit_brings_all_back(app):
    app.place([(0.2, 0.2), (0.9, 0.9)])
    at, view = app.pixel(0.2, 0.2), app.canvas.viewport()
    turn = QPoint(), QPoint(0, 600), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(view, QWheelEvent(QPointF(at), QPointF(view.mapToGlobal(at)), *turn))
    assert (app.pixel(0.2, 0.2) - at).manhattanLength() <= 2
    assert not view.rect().contains(app.pixel(0.9, 0.9))
    app.drag_pixels(view, at, at + QPoint(40, -30), MIDDLE)
    assert (app.pixel(0.2, 0.2) - at - QPoint(40, -30)).manhattanLength() <= 2
    app.keys("Ctrl+0")
    assert view.rect().contains(app.pixel(0.9, 0.9)) and app.scene.examples.m == 2


@pytest.mark.parametrize("scale, offset", [(1, 1e9), (1e-9, 0)])
def test_extreme_coordinates_are_shown_and_can_be_clicked_among(app, scale, offset):
    app.load(Scene.of(Sample.checked(np.array([[0.0, 0], [4, 4]]) * scale + offset, np.array([True, True]))))
    app.click(2 * scale + offset, 2 * scale + offset, RIGHT)
    assert app.verdict == "✗ No rectangle is consistent"


def test_points_can_be_placed_and_moved_by_keyboard_alone(app):
    app.keys("Right", "Left")
    app.type("+")
    app.keys("Right", "Up")
    app.type("-")
    assert app.scene.examples.X.tolist() == [[0.4, 0.5], [0.5, 0.6]]
    app.keys("N", "Down")
    assert app.scene.examples.X[0].tolist() == [0.4, 0.4]


def test_half_spaces_show_the_margin_and_xor_has_a_witness(app):
    app.pick("Hypothesis class H", "Half-spaces")
    app.place([(0.2, 0.2)], [(0.8, 0.2)])
    assert app.session.run.fit.margin == pytest.approx(0.3, abs=0.005)
    assert {"margin", "support"} <= {getattr(shape, "role", "") for shape in app.canvas.picture.shapes}
    app.place([(0.8, 0.8)], [(0.2, 0.8)])
    assert app.verdict == "✗ No half-space is consistent" and len(app.session.run.witness) == 4


def test_a_thumbnail_loads_its_labelling(app):
    app.pick("Hypothesis class H", "Half-spaces")
    app.place([(0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8)])
    app.analyse("VC dimension")
    app.push("Shattering")
    assert "14 of 16 labellings realised" in app.text
    app.click_spot(0b1010)
    assert app.scene.examples.y.tolist() == [True, False, True, False]
    assert app.verdict == "✗ No half-space is consistent"


def test_an_arrow_key_moves_points_without_rounding_them(app):
    app.load(Scene.of(Sample.checked(np.array([[0.123456, 0.2], [0.123499, 0.2]]), np.array([True, False]))))
    app.keys("Ctrl+A", "Up")
    assert app.scene.examples.X.tolist() == [[0.123456, 0.3], [0.123499, 0.3]]


def test_the_note_on_points_out_of_view_brings_them_back(app):
    app.place([(0.1, 0.1), (0.9, 0.9), (0.5, 0.5)])
    note = app.canvas.findChild(QPushButton)
    assert not note.isVisible()
    app.canvas.zoom(6)
    wait_until(note.isVisible, 5)
    assert note.text().startswith("2 points out of view")
    QTest.mouseClick(app.window.windowHandle(), LEFT, pos=note.mapTo(app.window, note.rect().center()))
    wait_until(note.isHidden, 5)
    assert app.scene.examples.m == 3 and app.canvas.mapping.visible.holds(app.scene.examples.X).all()


@pytest.mark.parametrize("class_id", ["rectangle", "half-space"])
def test_kept_layers_never_show_an_old_hypothesis(app, monkeypatch, class_id):
    app.session.edit(lambda scene: setup_edits.with_spec(scene, class_id))
    app.place(plus=[(0.3, 0.3), (0.7, 0.6), (0.3, 0.6)], minus=[(0.9, 0.9)])
    for x, y in ((0.4, 0.5), (0.35, 0.55), (0.75, 0.2), (0.45, 0.45), (0.2, 0.7)):
        app.click(x, y)
        kept = app.canvas.grab().toImage()
        with monkeypatch.context() as patch:
            patch.setattr(Ink, "cached_if_repeated", lambda ink, key, rect, paint: paint(ink))
            app.session.refresh()
            assert app.canvas.grab().toImage() == kept
