"""The number line, trees, the choice of k and the lower-bound game, as they are used in the window."""

import pytest
from PySide6.QtWidgets import QSpinBox

from pac_explorer.files.scene_file import open_scenes
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.panels.calculator import Calculator
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.graphics import Node
from tests.model.brute_force import points
from tests.ui.driver import find


def nodes(app):
    app.settle()
    return [
        each.text for each in content_of(open_chart(app.scene), app.session.run).figure.shapes if type(each) is Node
    ]


def test_points_are_clicked_and_dragged_along_the_line(app):
    app.push("Line")
    app.place(plus=[(0.6, 0.3), (0.8, -0.2)], minus=[(0.3, 0)])
    assert app.scene.sample.X[:, 0] == pytest.approx([0.6, 0.8, 0.3], abs=0.01) and "Consistent" in app.verdict
    app.drag((0.3, 0), (0.7, 0.4))
    assert app.scene.sample.X[2] == pytest.approx([0.7], abs=0.01) and app.verdict == "✗ No threshold is consistent"
    app.pick("Hypothesis class H", "Unions of intervals")
    assert app.verdict == "✗ No single interval is consistent"
    find(app.window, QSpinBox, "k").setValue(2)
    assert "Consistent" in app.verdict


def test_an_end_of_the_target_is_dragged(app):
    app.load(setup_edits.for_trials(None, class_id="intervals", target="[0.1, 0.3] | [0.6, 0.9]", m=0))
    app.drag(tuple(app.canvas.handles[1]), (0.45, app.canvas.handles[1, 1]))
    assert app.canvas.handles[:, 0] == pytest.approx([0.1, 0.45, 0.6, 0.9], abs=0.01)
    assert app.session.run.true_error.value == pytest.approx(0.65, abs=0.01)


def test_all_three_domains_are_saved_and_undone(app, browse, tmp_path):
    app.click(0.5, 0.5)
    app.push("Line")
    app.place(plus=[(0.2, 0), (0.4, 0)])
    app.push("Table")
    app.type("101+011-111+")
    browse(tmp_path / "three.pac")
    app.keys("Ctrl+S")
    app.settle()
    saved = open_scenes(tmp_path / "three.pac")
    assert [saved.in_domain(each).sample.m for each in ("plane", "line", "table")] == [1, 2, 3]
    app.keys(*["Ctrl+Z"] * 4)
    assert (app.scene.domain, app.scene.sample.m) == ("line", 1)


def test_a_tree_grows_as_it_is_stepped(app):
    app.load(Scene.of(points((0, 0, "-"), (1, 0, "-"), (0, 1, "-"), (1, 1, "+"))))
    app.pick("Hypothesis class H", "Decision trees")
    app.analyse("Steps")
    assert len(nodes(app)) == 5
    app.keys("<")
    assert len(nodes(app)) == 1


def test_the_labellings_follow_a_drag(app):
    diamond = points((0.5, 0.1, "+"), (0.1, 0.5, "+"), (0.9, 0.5, "+"), (0.5, 0.9, "+"))
    app.load(Scene.of(diamond, LearnerSpec.of("rectangle")).showing(chart="growth"))
    assert "16 labellings" in app.text and "shatters" in app.text
    app.drag((0.5, 0.9), (0.5, 0.3))
    assert "13 labellings" in app.text


def test_the_bar_moves_k_beside_its_chart(app):
    scene = setup_edits.for_trials(None, class_id="intervals", k=1, target="[0.1, 0.3] | [0.6, 0.9]", m=40)
    app.load(scene.showing(chart="selection"))
    app.keys(".")
    app.settle()
    assert (app.scene.spec.k, app.scene.m, app.session.run.training_error) == (2, 40, 0)


def test_no_free_lunch_is_played_by_clicks(app):
    app.analyse("VC dimension", "No free lunch")
    app.push("Play on 20 points")
    unseen = nodes(app).count("−?")
    app.click_spot(0)
    assert nodes(app).count("+?") == 1
    app.push("Reveal")
    wrong = sum("✗" in each for each in nodes(app))
    assert f"{wrong} of {unseen} guesses wrong" in app.text


def test_the_calculator_gives_mitchells_99(app):
    app.command("calculator")
    app.fill("Its value", "3^6*4/3+1")
    assert "Finite class 99\n" in app.text
    app.fill("For m examples", "99")
    assert "With 99 examples, the true error is at most 0.0998." in app.text  # (ln 973 + ln 20)/99
    app.fill("Its value", "many")
    assert "many" in app.window.findChild(Calculator).findChild(Prose).text()
