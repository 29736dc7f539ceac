"""Presenting, with real key and mouse events."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QScrollBar, QTextBrowser, QWidget

from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.scene import example_edits
from pac_explorer.scene.scene import Game
from pac_explorer.ui.presenting.presenter import Presenter
from pac_explorer.ui.stage.view import StageView
from pac_explorer.views.graphics import Plot
from tests.course import lesson_path, place_of
from tests.ui.driver import LEFT, fill, push, wait_until


def present(app, name, title=None, presses=0, keys="F5"):
    """With a negative number of presses, it stops so many beats before the page's end."""
    app.window.files.open(lesson_path(name))
    app.document.turn_to(place_of(name, title) if title else 0)
    app.keys(keys)
    if presses < 0:
        app.document.script(len(app.document.beats) + presses)
        app.settle()
    for _ in range(presses):
        app.keys("PgDown")
        app.settle()
    return app.window.presenter.stage


def said(stage):
    return stage.view.accessibleDescription()


def forms(widget):
    kinds = QAbstractButton, QComboBox, QLineEdit, QScrollBar
    return [each for kind in kinds for each in widget.findChildren(kind) if each.isVisible()]


@pytest.mark.parametrize("lesson", ["conjunctions", "rectangles", "counting"])
def test_page_down_alone_gives_a_lesson_with_no_form_in_sight(app, lesson):
    stage, presses = present(app, lesson), 0
    assert app.window.isFullScreen()
    place = None
    while place != (place := (app.document.index, app.document.beat, app.scene)):
        assert not forms(app.window)
        view = stage.view
        assert view.holder is view or view.holder.geometry() == view.places.figure.toRect()
        app.keys("PgDown" if presses % 2 else "Space")
        app.settle()
        presses += 1
    assert app.document.index == len(app.document.pages) - 1 and presses > 30
    app.keys("Esc")
    assert not app.window.isFullScreen() and not app.document.changed_pages


def test_the_button_goes_on_to_the_next_lesson_after_a_warning(app):
    stage = present(app, "lower-bounds", "Summary of the chapter", presses=1)
    assert app.document.lesson.title.startswith("6.") and "last slide" in stage.view.pictures.banner.text()
    app.keys("PgDown")
    assert app.document.lesson.title.startswith("7.") and app.session.presenting and app.document.beat == 0


def test_the_count_of_labellings_stands_beside_the_points_as_they_change(app):
    stage = present(app, "growth", "Counting in the plane", presses=-1)
    assert stage.view.slide.own_picture and "labellings 32." in said(stage)
    app.session.edit(lambda scene: example_edits.remove(scene, [0]))
    app.settle()
    assert "labellings 22." in said(stage)  # m² − m + 2, for points in general position


def test_coins_are_flipped_again_with_the_points_in_sight(app):
    stage = present(app, "uniform", "Matching random labels", presses=-2)
    labels = app.scene.sample.y.tolist()
    app.keys("W")
    app.push("Relabel at random")
    assert stage.view.slide.own_picture and app.scene.sample.y.tolist() != labels


def test_many_tiles_stay_on_the_stage(app):
    stage = present(app, "growth", "Counting labellings", presses=-1)
    app.session.edit(lambda scene: example_edits.add(scene, np.array([[0.99]]), np.array([True])))
    app.settle()
    assert len(stage.view.slide.figure.tiles) == 64 and stage.view.rect().contains(stage.view.chart.geometry())


def test_typing_and_clicking_stay_live(app):
    stage = present(app, "conjunctions", "A column for each clause", presses=-1)
    assert "Consistent with all 6" in said(stage)
    app.type("01101 -")
    assert "No 2-CNF is consistent" in said(stage) and stage.view.slide.footnote
    assert said(stage).startswith("Before the change:")
    assert "No 2-CNF is consistent" in said(stage).partition("Now:")[2]
    app.keys("R")
    assert "Consistent with all 6" in said(stage) and not stage.view.slide.footnote
    present(app, "rectangles", "Rectangles", presses=-1, keys="")
    canvas = stage.view.pictures.canvas
    QTest.mouseClick(
        canvas.viewport(), LEFT, pos=QPoint(*canvas.mapping.pixels([[0.9, 0.5]])[0].round().astype(int).tolist())
    )
    assert app.session.run.answer.high[0] == pytest.approx(0.9, abs=0.01)


def test_the_room_picks_a_rule(app):
    stage = present(app, "counting", "Decision lists", presses=2)
    stage.view.repaint()
    place, action = stage.view.spots[-1]
    QTest.mouseClick(stage.view, LEFT, pos=place.center().toPoint())
    assert f"if {action.text.split()[0]} then" in said(stage) and not stage.view.slide.footnote


def test_a_failed_trial_is_replayed_from_its_bar(app):
    stage = present(app, "06-pac", "Why allow a failure?", presses=2)
    stage.view.chart.repaint()
    QTest.mouseClick(stage.view.chart, LEFT, pos=stage.view.chart.spots[-1][0].center().toPoint())
    app.keys("Tab", "Tab")
    assert stage.view.slide.own_picture and app.session.run.true_error.value > 0.1


def test_one_key_brings_up_what_the_page_hides_and_escape_leaves_one_thing_at_a_time(app):
    stage = present(app, "counting", "Counting conjunctions", presses=-1)
    assert "Finite class" in said(stage)
    app.keys("W")

    def twenty(dialog):
        fill(dialog, dialog.findChild(QLineEdit).accessibleName(), "20")

    with app.dialogs(twenty):
        push(stage, "n = 10…")
    app.settle()
    assert any(
        each.aside and each.aside.text == "250" for card in stage.view.places.slide_text for each in card.paragraphs
    )
    app.keys("D", "B")
    states = []
    for _ in range(4):
        states.append((stage.blank, stage.view.pictures.pen.active, stage.controls_shown, app.session.presenting))
        app.session.actions["leave"].trigger()
    assert [sum(state) for state in states] == [4, 3, 2, 1] and not app.session.presenting
    assert not app.scene.view.unlocked


def test_a_blank_screen_is_black_and_the_next_press_only_ends_it(app):
    stage = present(app, "06-pac", "Random examples")
    app.keys("B")
    assert stage.grab().toImage().pixelColor(40, 30).name() == "#000000"
    app.keys("PgDown")
    assert not stage.blank and app.document.beat == 0


@pytest.mark.parametrize("moves", [True, False])
def test_beats_move_unless_motion_is_off(app, moves):
    app.session.prefer(motion=moves)
    stage = present(app, "06-pac", "Random examples")
    app.session.actions["next-beat"].trigger()
    assert stage.motion.isVisible() == moves
    wait_until(stage.motion.isHidden)


def test_trials_are_worked_out_before_their_beat(app):
    stage = present(app, "06-pac", "How tight is the bound?")
    wait_until(lambda: any(job.lane == "sweep" and job.finished for job in app.session.jobs._early))
    for _ in range(3):
        app.session.actions["next-beat"].trigger()
    assert isinstance(stage.view.slide.figure, Plot) and "examples suffice" in said(stage)


def test_with_a_projector_the_laptop_keeps_the_notes_and_a_pulled_cable_loses_nothing(app, monkeypatch):
    monkeypatch.setattr(Presenter, "_other_screen", lambda _: QGuiApplication.primaryScreen())
    stage = present(app, "06-pac", "Rectangles are PAC learnable", presses=1)
    assert stage.isWindow() and stage.isFullScreen() and not app.window.isFullScreen()
    notes = app.window.findChild(QTextBrowser, "notes")
    assert notes.isVisible() and "what is surprising" in notes.toPlainText() and "176" in notes.toPlainText()
    assert "gone" in app.window.findChild(QLabel, "clock").text() and "176" not in said(stage)
    following = next(each for each in app.window.findChildren(QLabel) if each.accessibleName() == "The next slide")
    wait_until(lambda: "176 examples" in following.accessibleDescription())
    before = app.scene, said(stage)
    monkeypatch.setattr(Presenter, "_other_screen", lambda _: None)
    QGuiApplication.instance().screenRemoved.emit(QGuiApplication.primaryScreen())
    wait_until(lambda: app.window.presenter.covers_window)
    assert app.scene == before[0] and "How many examples does the theorem require" in said(stage)


def test_closing_the_plain_window_ends_the_lecture(app):
    stage = present(app, "06-pac", "Random examples", keys="Shift+F5")
    assert stage.isWindow() and not stage.isFullScreen()
    stage.close()
    assert not app.session.presenting and not stage.isWindow()


def test_a_chart_or_a_proof_takes_the_middle_of_the_window(app):
    app.push("Random")
    app.analyse("Trials")
    app.settle()
    small = app.chart.size()
    app.push("Enlarge")
    app.settle()
    assert app.chart.width() * app.chart.height() > 2 * small.width() * small.height() and not app.canvas.isVisible()
    app.analyse("Proof")
    app.push("Enlarge")
    app.settle()
    proof = app.window.findChild(StageView)
    assert proof.isVisible() and proof.height() > 500 and not app.chart.isVisible()


def test_the_largest_text_leaves_a_chart_its_room(app):
    app.push("Random")
    app.analyse("Trials")
    app.session.prefer(text_size=2.0)
    for _ in range(5):
        app.settle()
    app.chart.repaint()
    assert app.chart.mapping.rect.height() > 80 and app.window.findChild(QWidget, "charts").geometry().bottom() < 720


def test_one_button_ends_a_game_with_its_winner(app):
    stage = present(app, "06-pac", "Beat the learner")
    place = app.document.index
    app.session.edit(lambda scene: replace(scene, mode=Game(parse_concept("y > 0.7", scene.names, False))))
    for key, revealed in (("PgDown", True), ("PgUp", False), ("PgDown", True)):
        app.keys(key)
        app.settle()
        assert app.document.index == place and ("True error of the guess" in said(stage)) == revealed
        assert "Changed from the script" not in said(stage)
    app.keys("PgDown")
    assert app.document.index == place + 1
