import math
import sys

import numpy as np
import pytest
from PySide6.QtCore import QProcess, QTimer
from PySide6.QtWidgets import QDialog, QLabel, QPlainTextEdit

from pac_explorer.jobs.background import Jobs
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.application import FaultReporter
from pac_explorer.ui.dialogs.waiting import completed
from pac_explorer.views.proofs import chosen_proof
from tests.course import go_to
from tests.ui.driver import pick, push, wait_until


def start_endless_search(app, seconds=3_600):
    random = np.random.default_rng(0)
    sample = Sample.checked(random.random((160, 30)) < 0.5, random.random(160) < 0.5)
    app.document.open_scenes(
        Scenes.of(setup_edits.with_time_limit(Scene.of(sample, LearnerSpec.of("k-term-dnf", k=8)), seconds))
    )
    wait_until(lambda: app.session.run.job.progress or not app.session.run.job.running)


def test_a_search_runs_in_the_background_and_can_be_cancelled(app):
    start_endless_search(app)
    assert app.window.findChild(QLabel, "verdict").text() == "? Undecided"
    push(app.window, "Cancel")
    assert "The search was cancelled." in app.text
    push(app.window, "Run again")
    wait_until(lambda: app.session.run.job.running)


def test_an_edit_supersedes_a_search(app):
    start_endless_search(app)
    app.pick("Hypothesis class H", "Any DNF")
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
    app.session.displays.insert(0, lambda run: 1 / 0)
    app.place([(0.3, 0.3), (0.6, 0.6)])
    assert app.verdict == "✓ Consistent with all 2 examples"
    (dialog,) = app.window.findChildren(QDialog)
    assert "ZeroDivisionError" in dialog.findChild(QPlainTextEdit).toPlainText()


def test_a_job_is_run_wherever_it_is_asked_for(app):
    jobs = Jobs(app.window, lambda: None)
    try:
        outside = jobs.result("a", math.factorial, 5, patience=0)
        with jobs.ahead() as work:
            pass
        late = work.result("b", math.factorial, 6, patience=0)
        wait_until(lambda: not (outside.running or late.running))
    finally:
        jobs.close()
    assert (outside.value, late.value) == (120, 720)


def test_a_job_that_is_dropped_no_longer_says_that_it_runs(app):
    job = app.session.jobs.result("a", math.factorial, 5, patience=0)
    app.session.refresh()
    assert not job.running and job.cancelled


def test_two_views_that_share_a_lane_both_get_their_answers(app):
    seen = {}

    def view(run):
        for n in (5, 6):
            seen[n] = run.work.result("shared", math.factorial, n, patience=0).value

    app.session.displays.append(view)
    app.session.refresh()
    app.settle()
    assert seen == {5: 120, 6: 720}


def test_a_job_that_cannot_be_sent_to_a_worker_ends(app):
    with pytest.raises(RuntimeError, match="pickle"), app.session.jobs.round():
        job = app.session.jobs.result("a", lambda: 1, patience=0)
    assert not job.running and "a fault in PAC Explorer" in job.refusal


@pytest.fixture
def give_up(app):
    """Presses Cancel in the end, so that a wait for ever fails its test."""
    timer = QTimer(interval=60_000)
    timer.timeout.connect(app.session.workspace.stop_waiting)
    timer.start()
    yield
    timer.stop()


def test_a_job_that_the_window_drops_is_done_for_whoever_waits(app, give_up):
    app.session.jobs.result("a", math.factorial, 5, patience=0)
    QTimer.singleShot(0, app.session.refresh)
    found = None
    with completed(app.window, app.session, "Waiting…") as run:
        found = run.work.result("a", math.factorial, 5).value
    assert found == 120


def test_a_proof_that_is_not_on_show_is_previewed_and_saved(app, browse, tmp_path, monkeypatch, give_up):
    go_to(app, "uniform", "Every hypothesis at once")
    monkeypatch.setattr(Jobs, "_start", lambda *_: None)  # as on a slow computer, every job needs a worker
    views = list(app.session.displays)

    def answer(dialog):
        pick(dialog, "What", "The proof")
        preview = dialog.findChild(QLabel, "card")
        pending = preview.pixmap().toImage()
        app.settle()
        assert preview.pixmap().toImage() != pending
        push(dialog, "Save…")

    browse(tmp_path / "proof.svg")
    with app.dialogs(answer):
        app.session.actions["export"].trigger()
    assert chosen_proof(app.scene).title in (tmp_path / "proof.svg").read_text("utf-8")
    assert app.session.displays == views
