import sys

import numpy as np
import pytest
from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit

from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.method import Method
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.application import FaultReporter
from tests.ui.driver import push, wait_until


def start_endless_search(app, seconds=3_600):
    random = np.random.default_rng(0)
    sample = Sample.checked(random.random((160, 30)) < 0.5, random.random(160) < 0.5)
    app.document.open_scenes(
        Scenes.of(setup_edits.with_time_limit(Scene.of(sample, Method.of("k-term-dnf", k=8)), seconds))
    )
    wait_until(lambda: app.session.now.fitting.progress or not app.session.now.fitting.running)


def test_a_search_runs_in_the_background_and_can_be_cancelled(app):
    start_endless_search(app)
    assert app.window.findChild(QLabel, "verdict").text() == "? Undecided"
    push(app.window, "Cancel")
    assert "The search was cancelled." in app.text
    push(app.window, "Run again")
    wait_until(lambda: app.session.now.fitting.running)


def test_an_edit_supersedes_a_search(app):
    start_endless_search(app)
    app.pick("Concept class", "Any DNF")
    assert app.verdict == "✓ Consistent with all 160 examples"
    wait_until(lambda: app.session.jobs.at_rest)
    assert app.verdict == "✓ Consistent with all 160 examples"


def test_a_search_out_of_time_is_undecided(app):
    start_endless_search(app, 0.3)
    assert app.verdict == "? Undecided" and "the time limit of 0.3 s" in app.text


def test_a_worker_that_dies_is_reported_and_replaced(app):
    start_endless_search(app)
    for process in app.window.findChildren(QProcess):
        process.kill()
    assert "The background process ended" in app.text
    start_endless_search(app, 0.3)
    assert "the time limit" in app.text


def test_cancelled_trials_keep_their_count_so_far(app):
    app.document.open_scenes(Scenes.of(setup_edits.for_trials(None, m=60).showing(chart="trials", trials=1_000_000)))
    job = app.session.jobs.jobs["trials"]
    wait_until(lambda: job.value and job.value[0].count > 30_000)
    push(app.window, "Cancel")
    count = job.value[0].count
    assert count < 1_000_000 and f"{tally(app.scene.experiment, count).failures:,} of {count:,}" in app.text


@pytest.mark.qt_no_exception_capture
def test_a_fault_gets_one_dialog_and_the_scene_stays(app, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", FaultReporter())
    app.session.views.insert(0, lambda now: 1 / 0)
    app.place([(0.3, 0.3), (0.6, 0.6)])
    assert app.verdict == "✓ Consistent with all 2 examples"
    (dialog,) = app.window.findChildren(QDialog)
    assert "ZeroDivisionError" in dialog.findChild(QPlainTextEdit).toPlainText()
