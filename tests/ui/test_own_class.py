"""Building a class in the window, and what the window then does with it."""

import math

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from pac_explorer.model.classes.ready import READY
from pac_explorer.scene import setup_edits, starters
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.thumbnails import Thumbnails
from pac_explorer.views.captions import picture
from pac_explorer.views.constructions import CONSTRUCTIONS
from pac_explorer.views.pointing import each_shape
from tests.model.experiments.test_version_space import ATTRIBUTES, DAYS, one_hot
from tests.ui.driver import push, wait_until


def field(dialog, kind, name):
    return next(each for each in dialog.findChildren(kind) if each.accessibleName() == name)


def select(dialog, name, text):
    box = field(dialog, QComboBox, name)
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def said(dialog):
    return " ".join(paragraph.text for paragraph in dialog.findChild(Prose).paragraphs)


def build(app, *steps):
    def answer(dialog):
        for step in steps:
            step(dialog)
        push(dialog, "Use this class")

    with app.dialogs(answer):
        app.command("build-class")
    app.settle()


def test_what_about_triangles(app):
    app.load(starters.rectangles())
    app.pick("Hypothesis class H", "Triangles")
    assert "Consistent with all 50" in app.verdict and app.session.run.true_error.exact
    assert len(app.session.run.answer.parts) == 3
    app.analyse("VC dimension")
    assert "The VC dimension is 7" in app.text
    app.push("Put this shattered set on the canvas")
    assert app.scene.sample.m == 7 and "128 of 128 labellings" in app.text
    app.drag(tuple(app.scene.sample.X[0]), (0.5, 0.5))
    assert "128 of 128" not in app.text and "of 128 labellings" in app.text


def test_the_fields_write_the_text_and_a_class_nests_in_the_next(app):
    def two_discs(dialog):
        select(dialog, "From the class", "Discs")
        field(dialog, QSpinBox, "At most this many").setValue(3)
        QTest.keyClicks(field(dialog, QLineEdit, "Name"), "Blobs <b>")
        wait_until(lambda: "Blobs <b>" in said(dialog))
        assert len(dialog.findChild(Thumbnails).pictures) == 6

    build(app, two_discs)
    assert app.scene.spec.class_id == 'union(disc, 3) as "Blobs <b>"'

    def outside(dialog):
        select(dialog, "From the class", "Blobs <b>")
        select(dialog, "Build it as", "Complements")
        field(dialog, QLineEdit, "Name").clear()

    build(app, outside)
    assert app.scene.spec.class_id == "complement(union(disc, 3))"
    app.pick("Hypothesis class H", "Blobs <b>")
    assert app.scene.own_classes == ("complement(union(disc, 3))",)


@pytest.mark.parametrize("domain", ["plane", "line", "table"])
def test_every_construction_and_example_starts_with_a_class_that_works(app, domain):
    app.load(Scene.blank(domain))

    def try_all(dialog):
        choices = [("Build it as", each.name) for each in CONSTRUCTIONS.values()]
        for name, text in choices + [("Start from an example", each.name) for each in READY]:
            select(dialog, name, text)
            assert dialog._preview(), (text, said(dialog))

    build(app, try_all)
    assert app.scene.spec.class_id == READY[-1].text


def test_a_slip_stays_in_the_builder_with_its_cause_and_an_example_loses_its_name_when_it_changes(app):
    def mend(dialog):
        select(dialog, "Start from an example", "Triangles")
        text = field(dialog, QLineEdit, "As text")
        text.selectAll()
        QTest.keyClicks(text, "features(threshold; x*q)")
        push(dialog, "Use this class")
        assert dialog.isVisible() and "There is no variable 'q'" in said(dialog)
        field(dialog, QPlainTextEdit, "Features, one on each line").setPlainText("x*y")

    build(app, mend)
    assert app.scene.spec.class_id == "features(threshold; x*y)"


def test_a_pasted_table_is_learned_on_its_own_points(app):
    def paste(dialog):
        select(dialog, "Build it as", "A table of labels")
        field(dialog, QPlainTextEdit, "Hypotheses against points").setPlainText("\ta\tb\tc\nh1\t1\t0\t0\nh2\t0\t1\t1\n")

    build(app, paste)
    assert (app.scene.domain, app.scene.spec.class_id) == ("line", "table(100; 011)")
    app.click(2.2, 0)
    assert app.scene.sample.X.tolist() == [[2]] and "{2, 3}" in app.text
    app.analyse("VC dimension", "Mistake tree")
    assert "The Littlestone dimension is 1" in app.text
    app.load(setup_edits.with_m(setup_edits.start_draws(app.scene), 60))
    assert set(app.scene.sample.X[:, 0]) == {1, 2, 3} and app.session.run.true_error.value == 0


def test_a_class_can_be_typed_into_the_chooser(app):
    next(
        each for each in app.window.findChildren(QComboBox) if each.accessibleName() == "Hypothesis class H"
    ).showPopup()
    popup = QApplication.activePopupWidget()
    popup.field.setText("union(rectangle, 30)")
    assert "from 1 to 20" in popup.rows[0].detail
    popup.field.setText("union(rectangle, 3)")
    popup.choose(0)
    assert app.scene.spec.class_id == "union(rectangle, 3)"


def test_the_boundaries_are_stepped_example_by_example(app):
    app.load(Scene.of(one_hot([day.split() for day in DAYS], ATTRIBUTES)))
    app.analyse("Version space")
    assert "6 consistent hypotheses" in app.text
    assert [cell.text for cell in app.chart.figure.rows[0][0]][:5] == ["S", "sunny", "warm", "?", "strong"]
    app.push("From the start")
    for _ in range(3):
        app.push("Next example")
    assert "Example 3 is negative, so G becomes more specific." in app.text


def test_discs_have_a_version_space(app):
    app.pick("Hypothesis class H", "Discs")
    app.place(plus=[(0.4, 0.4), (0.6, 0.4), (0.5, 0.6)], minus=[(0.5, 0.9)])
    app.analyse("Version space")
    app.settle()
    (wash,) = (
        shape
        for shape, _ in each_shape(picture(app.session.run).shapes)
        if getattr(shape, "roles", ())[:1] == ("all-plus",)
    )
    spots = np.array([[0.5, 0.47], [0.2, 0.3], [0.5, 0.99]])
    assert np.array(wash.strengths(spots)).argmax(axis=0).tolist() == [0, 1, 2]


@pytest.mark.parametrize(
    ("formula", "size", "refuted"),
    [
        ("Notes: m >= 4/ε * ln(4/δ)", 176, False),
        ("4*exp(-m*epsilon/4)", 176, False),
        ("ln(1/delta)/eps", 30, True),
        ("(1 - epsilon)^m", 29, True),
        ("d/epsilon", 40, True),
        ("2*n*d/epsilon", 160, False),
    ],
)
def test_a_teachers_bound_is_labelled_as_theirs_and_held_against_the_trials(app, formula, size, refuted):
    app.load(starters.rectangles().showing(trials=300))

    def type_it(dialog):
        dialog.findChild(QLineEdit).setText(formula)
        push(dialog, "OK")

    with app.dialogs(type_it):
        app.command("own-bound")
    app.settle()
    title = "Notes (own bound)" if ":" in formula else "Your own bound"
    assert f"{title} {size}" in app.text and ("The trials refute it" in app.text) == refuted
    assert ("own-bound", title) in app.chart.figure.legend
    line = next(shape for shape in app.chart.figure.shapes if getattr(shape, "role", "") == "own-bound")
    assert math.isclose(np.interp(size, *line.points.T), 0.05, abs_tol=0.006)
