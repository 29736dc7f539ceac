"""A learner of one's own in the window."""

import base64
import json
import re
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog, QLabel, QTextEdit

from benchmarks.students import HOMEWORK
from pac_explorer.figures.contours import rings_of
from pac_explorer.files.chapters import course
from pac_explorer.files.hand_in import hand_in_of, parse_hand_in, save_hand_in
from pac_explorer.jobs import learner_process
from pac_explorer.lessons.attachments import Attachment, attachment_in
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.scene import setup_edits
from pac_explorer.views.captions import picture
from pac_explorer.views.charts import charts_for, content_of
from tests.jobs.learners import BOX, BOX_AS_TEXT, ELIMINATION, OPEN_BOX, doing
from tests.ui.driver import FIVE_ROWS, find, wait_until


@pytest.fixture
def use(app, browse, tmp_path):
    """Opens a learner; and after that saves it as many editors do, by swapping the file."""
    path = tmp_path / "mine.py"

    def save(source):
        (tmp_path / "draft").write_text(source)
        (tmp_path / "draft").replace(path)
        if app.session.run.spec.code is None:
            browse(path)
            with app.dialogs("Open a file…"):
                app.session.actions["own-learner"].trigger()
        wait_until(lambda: app.session.run.spec.code.source == source)
        app.settle()

    return save


def test_from_the_template_through_a_bug_to_a_race(app, browse, tmp_path, use):
    app.place(plus=[(0.3, 0.3), (0.7, 0.6)], minus=[(0.9, 0.9)])
    browse(tmp_path / "mine.py")
    with app.dialogs("New, from a template…"):
        app.pick("Algorithm", "Your own learner…")
    assert app.verdict == "✓ Some rectangle is consistent" and "Your learner gets points 1 and 2 wrong." in app.text
    use(OPEN_BOX)
    assert "Your learner gets point 2 wrong." in app.text
    app.push("Check it")
    assert "It fails on a sample of 1" in app.text
    app.push("Show that sample")
    assert app.scene.sample.m == 1 and "gets point 1 wrong" in app.text
    app.keys("Ctrl+Z")
    use(BOX)
    assert "gets every example right" in app.text and "Right on all" in app.text
    (ring,) = rings_of(app.session.run.drawn, UNIT_SQUARE)
    positives = app.scene.sample.X[:2]
    assert np.allclose([ring.min(axis=0), ring.max(axis=0)], positives, atol=1e-3)
    assert all(np.abs(ring - corner).max(axis=1).min() < 1e-3 for corner in positives)
    app.session.show(trials=100)
    app.push("Race")
    assert "mine.py: " in app.text and "Tightest fit: " in app.text and "True error, estimated" in app.text
    assert "No guarantee\nThe bounds assume" in app.text
    use(BOX_AS_TEXT)
    app.push("Close the analysis")
    assert "True error, estimated" not in app.text and "Not yet guaranteed" in app.text


def test_the_verdict_stays_while_the_learner_fails_loops_or_prints(app, use):
    app.place(plus=[(0.3, 0.3), (0.7, 0.6)], minus=[(0.9, 0.9)])
    use(doing("print('<b>m', len(X))", "return X[7]"))
    assert "raises IndexError" in app.text and "Line 3: return X[7]" in app.text and "<b>m 3" in app.text
    use(doing("return None"))
    assert "says that no hypothesis is consistent, but this one is" in app.text
    assert re.search(r"A consistent h = \[0\.(3|299)", app.text)
    use(doing("return lambda Z: Z[:, 0] < 0.8 if len(Z) < 1_000 else 1 / 0"))
    assert "ZeroDivisionError" in app.text
    app.session.edit(lambda scene: setup_edits.with_time_limit(scene, 1))
    use(doing("while y[-1]: pass"))
    app.click(0.5, 0.5)
    assert (
        app.session.run.job.running and "Some rectangle is consistent" in app.window.findChild(QLabel, "verdict").text()
    )
    assert "Is there an endless loop?" in app.text


@pytest.mark.parametrize("planar", [True, False])
def test_no_view_asks_the_function_outside_a_job(app, use, monkeypatch, planar):
    scene = setup_edits.for_trials(
        None, class_id="rectangle" if planar else "monotone-conjunction", n=None if planar else 5, m=30
    )
    app.load(scene.showing(trials=10, probe=(1.0,) * scene.n))
    use(BOX if planar else ELIMINATION)
    waits, reply = [], learner_process._Host._reply

    def spy(host, *arguments, **options):
        waits.append(learner_process.patience_left())
        return reply(host, *arguments, **options)

    monkeypatch.setattr(learner_process._Host, "_reply", spy)
    for chart in charts_for(app.scene):
        app.session.show(chart=chart.id, panel="algorithm")
        app.settle()
        assert content_of(chart, app.session.run).figure or chart.id in ("labellings", "lunch", "pairs"), chart.id
    app.keys("F5", "PgDown", "PgDown", "Esc")
    app.keys(".", ".")
    assert "h says" in app.text and waits and max(waits) < 0.1


def test_the_table_shows_what_it_says(app, use):
    app.push("Table")
    app.type(FIVE_ROWS)
    use(doing("return lambda Z: Z[:, 0]"))
    assert picture(app.session.run).says(np.arange(5)).tolist() == [False, True, True, False, True]
    assert "gets rows 1 and 5 wrong" in app.text


def test_opening_a_scene_or_a_lesson_asks_for_the_file(app, use, browse, tmp_path):
    use(BOX)
    browse(tmp_path / "a.pac")
    app.keys("Ctrl+S")
    assert "def learn" not in (stored := (tmp_path / "a.pac").read_text()) and tmp_path.name not in stored
    app.window.files.open(tmp_path / "a.pac")
    assert "mine.py. No code runs until you choose" in app.text and not learner_process._hosts
    use(BOX)
    app.window.files.open(next(path for path in course() if "own-learner" in path.name))
    assert "my_learner.py. No code runs" in app.text
    use(BOX)
    app.push("Next")
    app.push("No examples at all")
    assert "gets every example right" in app.text and "You have changed the scene" not in app.text


def test_an_attached_file_is_handed_in_shown_and_never_run(app, browse, tmp_path, monkeypatch):
    source = f"# <b>Zoë</b>\nopen({str(tmp_path / 'ran')!r}, 'w')\n"
    (tmp_path / "mine.py").write_text(source, "utf-8")
    (tmp_path / "in").mkdir()
    app.window.files.open(HOMEWORK)
    app.fill("Your name or student number", "Ann")
    app.document.turn_to(len(app.document.pages) - 1)
    browse(tmp_path / "mine.py")
    app.push("Attach a file…")
    assert "It is a copy" in app.text and app.document.is_done(app.document.index)
    save_hand_in(tmp_path / "in" / "a.pacwork", hand_in_of(app.document, app.document.student))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "in"))
    marking = app.window._workbench.marking
    marking.mark(zipped=False)
    app.pick("Task", "Task 14: Write a learner")
    app.settle()
    assert find(app.window, QTextEdit, "The student's file").toPlainText().strip() == source.strip()
    browse(tmp_path / "copy.py")
    app.push("Save a copy…")
    assert (tmp_path / "copy.py").read_text("utf-8") == source and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("choice, handed_in", [("The file as it is now", b"mended"), ("The older copy", b"broken")])
def test_a_file_that_was_mended_after_it_was_attached_is_asked_about(app, browse, tmp_path, choice, handed_in):
    (tmp_path / "mine.py").write_bytes(b"broken")
    app.window.files.open(HOMEWORK)
    app.fill("Your name or student number", "Ann")
    app.document.turn_to(len(app.document.pages) - 1)
    browse(tmp_path / "mine.py")
    app.push("Attach a file…")
    (tmp_path / "mine.py").write_bytes(b"mended")
    browse(tmp_path / "work")
    with app.dialogs(choice, "Save…"):
        app.session.actions["hand-in"].trigger()
    work = parse_hand_in((tmp_path / "work.pacwork").read_bytes(), "work")
    assert attachment_in(work.solutions["write-elimination"].replies["0"]).data == handed_in


def test_a_notebook_is_read_as_its_cells_and_plots():
    plot = {"data": {"image/png": base64.b64encode(b"\x89PNG plot").decode()}}
    notebook = Attachment("a.ipynb", json.dumps({"cells": [{"source": ["a\n", "b"], "outputs": [plot]}]}).encode())
    assert [(part.data, part.is_picture) for part in notebook.parts()] == [(b"a\nb", False), (b"\x89PNG plot", True)]
    damaged = replace(notebook, data=b"[1]")
    assert list(damaged.parts()) == [damaged]
    assert (
        attachment_in(replace(notebook, name="../..\\a.py").reply).name == "a.py" and attachment_in("no file") is None
    )
