"""Thousands of seeded actions, of every kind that a user has, in the real window."""

import os
from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QSlider,
    QSpinBox,
    QWidget,
)

from pac_explorer.files.lesson_file import course
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.fit import fit
from pac_explorer.model.experiments.judging import class_attempt
from pac_explorer.model.experiments.online.rounds import learners_of
from pac_explorer.scene import online_edits, setup_edits
from pac_explorer.scene.scene import YOU, View
from pac_explorer.ui.widgets.fields import TextField
from pac_explorer.views.charts import CHARTS, charts_for
from pac_explorer.views.text import verdict_text
from tests.ui.driver import CONTROL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, wait_until

ACTIONS = int(os.environ.get("PAC_EXPLORER_ACTIONS", 2_000))
SEED = int(os.environ.get("PAC_EXPLORER_SEED", 0))
TEXTS = [
    "0",
    "0.05",
    "0.2",
    "0.45",
    "1",
    "7",
    "-1",
    "1e-9",
    "nan",
    "",
    "true",
    "false",
    "z1 & !z2",
    "z1 or z2",
    "if z1 then + else -",
    "x + 2y > 1",
    "[0.4, 0.4] x [0, 1]",
    "polygon((0, 0), (1, 0), (0, 1))",
    "bits(0.9)",
    "bits(1)",
    "gaussian(5, 5, 2, 1, 0.9)",
    "examples",
    "(((",
    "<b>",
]
KEYS = [
    "Left",
    "Right",
    "Up",
    "Down",
    "Shift+Down",
    "Ctrl+Left",
    "Space",
    "Return",
    "Esc",
    "Home",
    "End",
    "N",
    "Backspace",
]
# These end the run, leave the window, or only take long.
NEVER = {"quit", "close", "new-window", "new", "gallery", "glossary", "hundred", "to-bound", "larger", "stage-window"}
NEVER |= {"manual", "start-course", "next-lesson"}


class Monkey:
    def __init__(self, app, seed):
        self.app, self.random, self.seen = app, Random(seed), Counter()

    def one_of(self, kind):
        found = [each for each in self.app.window.findChildren(kind) if each.isVisible() and each.isEnabled()]
        found = [each for each in found if each.window() is self.app.window]
        return self.random.choice(found) if found else None

    def point_in(self, widget):
        return QPoint(self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1)))

    def mouse(self):
        view, choose = self.app.window.pictures.current.viewport(), self.random.choice
        start = self.point_in(view)
        end = choose([start, start, self.point_in(view)])
        self.app.drag_pixels(
            view, start, end, choose([LEFT, LEFT, RIGHT, MIDDLE]), choose([PLAIN, PLAIN, SHIFT, CONTROL])
        )

    def keys(self):
        if self.random.random() < 0.6:
            self.app.window.pictures.current.let_go()
            self.app.type("".join(self.random.choices("01", k=min(self.app.scene.n, 12))) + self.random.choice("++--?"))
        else:
            self.app.keys(self.random.choice(KEYS))

    def command(self):
        names = sorted(self.app.session.actions.keys() - NEVER)
        self.app.session.actions[self.random.choice(names)].trigger()

    def button(self):
        button = self.one_of(QAbstractButton)
        if button and button.text() not in ("+100", "To the bound"):
            QTest.mouseClick(button, LEFT, pos=QPoint(6, 6))
        while menu := QApplication.activePopupWidget():
            action = self.random.choice(menu.actions())
            while action.menu():
                action = self.random.choice(action.menu().actions())
            if "000" not in action.text():
                action.trigger()
            menu.close()

    def choice(self):
        if box := self.one_of(QComboBox):
            box.setCurrentIndex(self.random.randrange(box.count()))

    def field(self):
        if field := self.one_of(TextField):
            field.setText(self.random.choice(TEXTS))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def number(self):
        if control := self.one_of(self.random.choice([QSlider, QSpinBox])):
            control.setValue(self.random.randrange(4 if control.accessibleName() == "k" else 30))

    def chart(self):
        app = self.app
        if app.chart.isVisible() and self.random.random() < 0.4:
            QTest.mouseClick(app.chart, LEFT, pos=self.point_in(app.chart))
        else:
            rarest = min(CHARTS, key=lambda chart: (self.seen[chart.id], self.random.random()))
            scene = setup_edits.start_draws(app.scene) if rarest.needs_draws else app.scene
            scene = online_edits.start(scene) if rarest.online else replace(scene, online=None)
            near = [scene, *(setup_edits.with_method(scene, each.id) for each in scene.classes)]
            scene = next((each for each in near if rarest in charts_for(each)), scene)
            chart = rarest if rarest in charts_for(scene) else self.random.choice(charts_for(scene))
            app.session.edit(lambda _: scene.showing(chart=chart.id, trials=20, veiled=False))

    def method(self):
        pairs = [(c.id, each.id) for c in self.app.scene.classes for each in c.learners]
        rarest = min(pairs, key=lambda pair: self.seen[pair])
        self.app.session.edit(lambda scene: setup_edits.with_method(scene, *rarest))

    def online(self):
        def switch(scene):
            learners = [*learners_of(scene.method.deciding()), YOU]
            rarest, started = min(learners, key=lambda each: self.seen["online", each]), online_edits.start(scene)
            if rarest == YOU:
                return online_edits.against_adversary(started)
            return online_edits.with_learner(started, rarest)

        self.app.session.edit(switch)

    def beat(self):
        self.app.keys(self.random.choice(["PgDown", "PgDown", "PgUp", "O"]))

    def act(self):
        weights = {self.mouse: 6, self.keys: 5, self.command: 5, self.button: 6, self.choice: 2, self.field: 2}
        weights |= {self.beat: 4 * self.app.session.presenting, self.number: 2, self.chart: 3, self.method: 2}
        weights[self.online] = 0.5
        self.random.choices(list(weights), list(weights.values()))[0]()
        scene = self.app.scene
        self.seen.update([(scene.method.class_id, scene.method.learner_id), scene.view.chart, scene.view.panel])
        self.seen["online", scene.online] += 1
        self.seen["stage"] += self.app.session.presenting


def check_verdict(app):
    """Unless its search is still running, which the next action will supersede."""
    now = app.session.now
    assert now.scene == app.scene
    if now.withheld or now.midway or now.scene.online is not None or not (now.fitting.finished or now.fitting.refusal):
        return False
    QApplication.processEvents()  # the window hears of a finished job one turn later
    if app.scene != now.scene:
        return False
    try:
        expected = verdict_text(
            fit(class_attempt(now.attempt) if now.method.own else now.attempt), app.scene.method, now.sample.m
        )
    except InputError:
        expected = "? Undecided"
    assert app.window.findChild(QLabel, "verdict").text() == expected
    return True


def check_undo_leads_back(app, start):
    history = app.document.history
    while history.can_undo:
        app.session.actions["undo"].trigger()
    scene = history.scenes.in_domain(start.domain)
    assert replace(scene, examples=start.examples, view=View()) == replace(start, view=View())
    assert np.array_equal(scene.examples.X, start.examples.X) and np.array_equal(scene.examples.y, start.examples.y)
    assert scene.names == start.names


@pytest.mark.usefixtures("browse")
def test_random_use_breaks_nothing(app, monkeypatch):
    monkey, checked = Monkey(app, SEED), 0
    setup_edits.LUCK.seed(SEED)
    app.session.prefer(student="A monkey")
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    dismisser = QTimer(interval=1)
    dismisser.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    dismisser.start()
    app.keys("F5", "W", "F5", "Ctrl+4")  # the stage, its controls and the enlarged proof are made once
    app.push("Enlarge")
    app.keys("Ctrl+Shift+A")  # and so are the page's column and the editor
    app.session.actions["glossary"].trigger()
    widgets = len(app.window.findChildren(QWidget))
    outings = [(path, "") for path in course()] + [
        (None, keys) for keys in ("", "Ctrl+D", "Ctrl+2", "Ctrl+2|Ctrl+D", "Ctrl+8", "Ctrl+8|Ctrl+D") * 2
    ]
    try:
        for path, keys in outings:
            app.load(type(app.scene).blank("plane"))
            if path:
                app.window.files.open(path)
                app.document.turn_to(monkey.random.randrange(len(app.document.pages)))
            starts = {history: history.scene for history in (app.document.own, *app.document.pages)}
            app.keys(*filter(None, keys.split("|")))
            for _ in range(ACTIONS // len(outings)):
                monkey.act()
                starts.setdefault(app.document.history, app.scene)
                QApplication.processEvents()
                checked += check_verdict(app)
                for dialog in app.window.findChildren(QDialog):
                    dialog.close()
            app.window.player.stop()
            app.window.presenter.present(False)
            check_undo_leads_back(app, starts[app.document.history])
    finally:
        dismisser.stop()
    assert checked > ACTIONS / 2
    assert all(monkey.seen[c.id, learner.id] for c in catalog.CLASSES for learner in c.learners)
    assert all(monkey.seen[name] for name in ("algorithm", "proof", "stage", *(chart.id for chart in CHARTS)))
    assert all(monkey.seen["online", name] for name in (YOU, "elimination", "halving", "perceptron", "refit"))
    # Pools of buttons and some panels are made once; anything made for each action would be thousands.
    wait_until(lambda: len(app.window.findChildren(QWidget)) < widgets + 300, 5)
