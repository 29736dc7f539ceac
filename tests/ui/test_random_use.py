"""Thousands of seeded actions, of every kind that a user has, in the real window.

One seed gives one walk, however busy the machine is: the walk keeps the time, and chooses when each job ends.
"""

import os
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QMetaObject, QObject, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLabel, QTabWidget, QWidget
from shiboken6 import Shiboken

from pac_explorer.files.authoring import add_page
from pac_explorer.files.chapters import built_in_homework, course
from pac_explorer.files.hand_in import save_hand_in
from pac_explorer.files.learner_file import read_learner
from pac_explorer.lessons.document import Place
from pac_explorer.lessons.marking import HandIn, Solution
from pac_explorer.lessons.students import Student
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.fit import fit
from pac_explorer.model.experiments.judging import class_attempt
from pac_explorer.resources import resource
from pac_explorer.scene import online_edits, setup_edits
from pac_explorer.scene.history import History
from pac_explorer.scene.scene import YOU, View
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.dialogs.own_learner import use_learner
from pac_explorer.views.charts.catalog import CHARTS
from pac_explorer.views.text import verdict_text
from tests.scene.online import played_online
from tests.ui.driver import Driver, controls_of, spoken_name
from tests.ui.random_use.clock import Clock
from tests.ui.random_use.monkey import Monkey
from tests.ui.random_use.record import Record
from tests.ui.random_use.workers import Workers

ACTIONS = int(os.environ.get("PAC_EXPLORER_ACTIONS", 1_500))
SEED = int(os.environ.get("PAC_EXPLORER_SEED", 0))


class PacedDriver(Driver):
    def __init__(self, window, clock):
        super().__init__(window)
        self._clock = clock

    def settle(self):
        self._clock.wait_until(lambda: self.session.jobs.idle)
        self._clock.turn()


def shown_verdict(app):
    return app.window.findChild(QLabel, "verdict").text()


@lru_cache(maxsize=1)  # many actions leave the attempt as it was
def true_verdict(attempt, spec, m):
    try:
        return verdict_text(fit(attempt), spec, m)
    except InputError:
        return "? Undecided"


def check_verdict(app, clock):
    """Whether there was a verdict to check. While a search runs, that of an earlier scene must not stay on show."""
    clock.wait_until(lambda: not app.session.jobs._news.isActive())  # the window hears of a job one turn later
    run = app.session.run
    assert run.scene == app.scene
    if app.document.editing and app.session.workspace.preview != "scene":  # which has no place for the verdict
        return False
    if app.document.at_home or not run.reveals(Secret.ANSWER) or run.midway or run.scene.online is not None:
        return False
    if not (run.job.finished or run.job.refusal):
        assert run.spec.own or shown_verdict(app) == "? Undecided"
        return False
    attempt = class_attempt(run.attempt) if run.spec.own else run.attempt
    with clock.aside():
        assert shown_verdict(app) == true_verdict(attempt, app.scene.spec, run.sample.m)
    return True


def check_undo_leads_back(app, starts):
    history = app.document.history
    while history.can_undo:
        revision = history.revision
        if app.document.editing:  # there the command takes back changes to the source, of any page
            history.undo()
        else:
            app.session.actions["undo"].trigger()
        assert history.revision != revision, app.document.place
    start = starts[history]
    scene = history.scenes.in_domain(start.domain)
    assert replace(scene, examples=start.examples, view=View()) == replace(start, view=View())
    assert np.array_equal(scene.examples.X, start.examples.X) and np.array_equal(scene.examples.y, start.examples.y)
    assert scene.names == start.names


def borrowed_items():
    """Python never hears when Qt frees these. PySide 6.8 takes the next thing at that address for one, and crashes."""
    return {
        type(each).__name__
        for each in Shiboken.getAllValidWrappers()
        if not (Shiboken.createdByPython(each) or Shiboken.ownedByPython(each))
        and not isinstance(each, QObject | QMetaObject)
    }


@pytest.fixture
def starts(monkeypatch):
    """The scene with which each undo list began. One key can open the next lesson and play its first beat too."""
    scenes_by_history, reset = {}, History.reset

    def noting(history, scenes, saved=True):
        scenes_by_history[history] = scenes.scene
        reset(history, scenes, saved)

    monkeypatch.setattr(History, "reset", noting)
    return scenes_by_history


@pytest.fixture
def clock(monkeypatch):
    made = Clock()
    made.install(monkeypatch)
    return made


@pytest.fixture
def workers(clock, monkeypatch):
    made = Workers(clock, SEED)
    made.install(monkeypatch)
    return made


@pytest.fixture
def luck(monkeypatch):
    """New targets, and new ids, from which a student's numbers and the order of options follow."""
    setup_edits.LUCK.seed(SEED)
    monkeypatch.setattr(os, "urandom", Random(f"ids {SEED}").randbytes)


@pytest.fixture
def app(clock, workers, luck, app):
    """The usual window, made only once time and chance are in the walk's hands. Its dialogs are dismissed."""

    def dismiss():
        dialog = QApplication.activeModalWidget()
        if dialog:
            dialog.reject()

    dismisser = QTimer(app.window, interval=50)
    dismisser.timeout.connect(dismiss)
    dismisser.start()
    return PacedDriver(app.window, clock)


@pytest.mark.usefixtures("browse")
def test_random_use_breaks_nothing(app, clock, workers, starts, monkeypatch, tmp_path):
    monkey = Monkey(app, clock, SEED, most_web_pages=ACTIONS / 200)
    record, checked = Record(tmp_path / "walk.txt"), 0
    print(f"The walk of seed {SEED} is in {record.path}")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    app.keys("F5", "W", "F5", "Ctrl+4")  # the stage, its controls and the enlarged proof are made once
    app.push("Enlarge")
    app.keys("Ctrl+Shift+A")  # and so are the page's column and the editor
    app.document.open_lesson(None)
    for name in ("glossary", "learn", "practice", "explore"):  # and the first pages of the places
        app.session.actions[name].trigger()
    app.window._workbench.marking.hide()  # and the panel for marking
    app.window.files.open(built_in_homework())  # and the fields for the parts of a task
    app.window.files.keeper.work_as(Student("A visitor"))
    for index in range(len(app.document.pages)):
        app.document.turn_to(index)
    widgets = len(app.window.findChildren(QWidget))

    def authoring():
        add_page(app.document, app.scene)
        QApplication.processEvents()
        monkey.writing()
        monkey.favours = {monkey.writing: 12}

    def own_learner():
        use_learner(app.session, read_learner(resource("learners") / "tightest_fit_with_a_bug.py"))
        monkey.favours = {monkey.spec: 0, monkey.online: 0, monkey.chart: 0, monkey.choice: 0}

    def marking():
        tasks = app.document.lesson.tasks
        work = {task.id: Solution(page.scene, {"0": "1"}) for page, task in tasks}
        save_hand_in(tmp_path / "Ann.pacwork", HandIn(Student("Ann"), app.document.lesson.title, "2026-01-02", work))
        with monkeypatch.context() as patch:
            patch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
            app.session.actions["mark"].trigger()
        for tab in (1, 0):  # the class, and one answer
            app.window._workbench.marking.findChild(QTabWidget).setCurrentIndex(tab)
            QApplication.processEvents()
            monkey.writing()
        monkey.favours = {monkey.writing: 8}

    def with_the_pen():
        app.session.edit(lambda scene: setup_edits.start_draws(scene).showing(chart="curve"))
        QApplication.processEvents()
        monkey.pen()
        app.keys("Ctrl+4")

    def perceptron():
        app.session.edit(lambda scene: setup_edits.start_draws(setup_edits.with_spec(scene, "half-space")))
        monkey.web_page()
        app.session.edit(lambda scene: online_edits.with_learner(played_online(scene), "perceptron"))

    def learners_on_bits():
        app.keys("Ctrl+2")
        while not all(monkey.seen[c.id, learner.id] for c in app.scene.classes for learner in c.learners):
            monkey.spec()
            monkey.look()
        monkey.favours = {monkey.spec: 60, monkey.online: 20}

    ways_in = ("", "Ctrl+D", "Ctrl+2", "Ctrl+2|Ctrl+D", "Ctrl+8", "Ctrl+8|Ctrl+D") * 2
    outings = [(path, app.keys) for path in course()]
    outings += [(None, partial(app.keys, *filter(None, keys.split("|")))) for keys in ways_in]
    # What the walk of some seed could miss has an outing that begins there.
    outings += [(None, begin) for begin in (authoring, own_learner, with_the_pen, perceptron, learners_on_bits)]
    outings += [(built_in_homework(), marking)]
    for path, begin in outings:
        for place in (Place.LEARN, Place.TEACH):
            app.document.go_to(place)
            app.document.open_lesson(None)
        app.load(type(app.scene).blank("plane"))
        if path:
            app.window.files.open(path)
            if app.document.needs_name:
                app.window.files.keeper.work_as(Student("A monkey", id=f"on outing {checked}"))
            app.document.turn_to(monkey.random.randrange(len(app.document.pages)))
        monkey.favours = {}
        begin()
        monkey.look()
        for _ in range(ACTIONS // len(outings)):
            action = monkey.act()
            record.add(action, clock.now, app.scene, shown_verdict(app))
            checked += check_verdict(app, clock)
            for dialog in app.window.findChildren(QDialog):
                dialog.close()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert all(map(spoken_name, controls_of(app.window)))
        assert not borrowed_items()
        app.window.player.stop()
        app.window.presenter.present(False)
        if app.document.at_home:
            app.document.go_to(Place.EXPLORE)
        if begin is not marking:  # which puts a student's work in the pages' place
            check_undo_leads_back(app, starts)
    print(f"Its digest is {record.digest()}")
    assert checked > 0.6 * ACTIONS  # the rest are mostly hidden, online or stopped midway
    assert [each for each in ("done", "unfinished", "stopped", "stale") if not workers.seen[each]] == []
    wanted = [
        *((c.id, learner.id) for c in catalog.CLASSES for learner in c.learners),
        *(chart.id for chart in CHARTS),
        *(("online", name) for name in (YOU, "elimination", "halving", "perceptron", "refit")),
        *("algorithm", "proof", "stage", "Pen", "popup list", "editor", "marks", "own", "web"),
    ]
    assert [each for each in wanted if not monkey.seen[each]] == []
    # Pools of buttons and some panels are made once; anything made for each action would be thousands.
    assert len(app.window.findChildren(QWidget)) < widgets + 300
