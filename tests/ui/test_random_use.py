"""Thousands of seeded actions, of every kind that a user has, in the real window."""

import os
from collections import Counter
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QMetaObject, QObject, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLabel,
    QPlainTextEdit,
    QSlider,
    QSpinBox,
    QSplitterHandle,
    QTabBar,
    QTableWidget,
    QWidget,
)
from shiboken6 import Shiboken

from pac_explorer.figures.web.document import web_page
from pac_explorer.files.hand_in import save_hand_in
from pac_explorer.files.learner_file import read_learner
from pac_explorer.files.lesson_file import built_in_homework, course
from pac_explorer.files.resources import resource
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.marking import HandIn, Solution
from pac_explorer.lessons.students import Student
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.fit import fit
from pac_explorer.model.experiments.judging import class_attempt
from pac_explorer.model.experiments.online.rounds import learners_of
from pac_explorer.scene import online_edits, setup_edits
from pac_explorer.scene.history import History
from pac_explorer.scene.scene import YOU, RunKind, View
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.dialogs.own_learner import use_learner
from pac_explorer.ui.widgets.fields import TextField
from pac_explorer.views.charts import charts_for
from pac_explorer.views.charts.catalog import CHARTS
from pac_explorer.views.text import verdict_text
from tests.ui.driver import CONTROL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, controls_of, spoken_name, wait_until

ACTIONS = int(os.environ.get("PAC_EXPLORER_ACTIONS", 1_500))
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
        self.favours = {}  # weights for one outing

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
            scene = online_edits.start(scene) if RunKind.ONLINE in rarest.runs else replace(scene, online=None)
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

    def anywhere(self):
        """Keys for whatever has them, such as the divider, the pen or a chart."""
        for keys in ("Tab", self.random.choice([*KEYS, "Shift+Up", "Shift+Right"])):
            focused = self.app.window.focusWidget()
            if focused and not isinstance(focused, QAbstractButton | QComboBox | QSpinBox | QSlider):
                self.seen[spoken_name(focused)] += 1
                QTest.keySequence(focused, QKeySequence(keys))

    def pen_or_divider(self):
        divider = self.one_of(QSplitterHandle)
        if divider is None:
            self.app.session.actions["pen"].trigger()
        part = divider or self.app.window.pictures.pen
        self.seen[spoken_name(part)] += 1
        self.app.drag_pixels(part, self.point_in(part), self.point_in(self.app.window))
        QTest.keySequence(part, QKeySequence(self.random.choice(["Up", "Shift+Down", "Return", "Esc"])))

    def menu(self):
        menu = self.random.choice(self.app.window.menuBar().actions()).menu()
        menu.aboutToShow.emit()
        assert any(each.text() for each in menu.actions())

    def writing(self):
        """In the lesson's editor, a student's answer, or the table of marks."""
        if tabs := self.one_of(QTabBar):
            tabs.setCurrentIndex(self.random.randrange(tabs.count()))
            self.seen["editor"] += 1
        if (field := self.one_of(QPlainTextEdit)) and not field.isReadOnly():
            field.setPlainText(self.random.choice([*TEXTS, "$x^2$ and $$\\frac{1}{$$", "* a\nb"]))
        if marks := self.one_of(QTableWidget):
            marks.setCurrentCell(self.random.randrange(marks.rowCount()), self.random.randrange(marks.columnCount()))
            self.seen["marks"] += 1

    def web_page(self):
        """Of one page that shows the scene as it now is."""
        scene = self.app.scene
        if scene.m <= 30 and not (scene.view.chart or scene.method.own or self.seen["web"] >= ACTIONS / 200):
            lesson = Lesson("Any", pages=(Page("Now", scene.showing(veiled=False, prediction=None)),))
            assert web_page([lesson], "Any", Work(), "dark")[1] >= 1
            self.seen["web"] += 1

    def act(self):
        weights = {self.mouse: 6, self.keys: 5, self.command: 5, self.button: 6, self.choice: 2, self.field: 2}
        weights |= {self.beat: 4 * self.app.session.presenting, self.number: 2, self.chart: 4, self.method: 3}
        weights |= {self.online: 1, self.anywhere: 2, self.pen_or_divider: 1, self.menu: 1, self.writing: 2}
        weights |= {self.web_page: 0.5} | self.favours
        self.random.choices(list(weights), list(weights.values()))[0]()
        self.look()

    def look(self):
        scene = self.app.scene
        self.seen.update([(scene.method.class_id, scene.method.learner_id), scene.view.chart, scene.view.panel])
        self.seen["online", scene.online] += 1
        self.seen["stage"] += self.app.session.presenting
        self.seen["own"] += self.app.session.now.method.code is not None


def check_verdict(app):
    """Unless its search is still running, which the next action will supersede."""
    now = app.session.now
    assert now.scene == app.scene
    if (
        not now.reveals(Secret.ANSWER)
        or now.midway
        or now.scene.online is not None
        or not (now.job.finished or now.job.refusal)
    ):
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


@pytest.mark.usefixtures("browse")
def test_random_use_breaks_nothing(app, starts, monkeypatch, tmp_path):
    monkey, checked = Monkey(app, SEED), 0
    setup_edits.LUCK.seed(SEED)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    dismisser = QTimer(interval=1)
    dismisser.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    dismisser.start()
    app.keys("F5", "W", "F5", "Ctrl+4")  # the stage, its controls and the enlarged proof are made once
    app.push("Enlarge")
    app.keys("Ctrl+Shift+A")  # and so are the page's column and the editor
    app.session.actions["glossary"].trigger()
    widgets = len(app.window.findChildren(QWidget))

    def authoring():
        app.document.add_page()
        QApplication.processEvents()
        monkey.writing()
        monkey.favours = {monkey.writing: 12}

    def own_learner():
        use_learner(app.session, read_learner(resource("learners") / "tightest_fit_with_a_bug.py"))
        monkey.favours = {monkey.method: 0, monkey.online: 0, monkey.chart: 0, monkey.choice: 0}

    def marking():
        tasks = app.document.lesson.tasks
        work = {goal.id: Solution(page.scene, {"0": "1"}) for page, goal in tasks}
        save_hand_in(tmp_path / "Ann.pacwork", HandIn(Student("Ann"), app.document.lesson.title, "2026-01-02", work))
        with monkeypatch.context() as patch:
            patch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
            app.session.actions["mark"].trigger()
        QApplication.processEvents()
        monkey.writing()
        monkey.favours = {monkey.writing: 8}

    def divided():
        app.session.edit(lambda scene: setup_edits.start_draws(scene).showing(chart="curve"))
        QApplication.processEvents()
        monkey.pen_or_divider()

    def perceptron():
        app.session.edit(lambda scene: setup_edits.start_draws(setup_edits.with_method(scene, "half-space")))
        monkey.web_page()
        app.session.edit(lambda scene: online_edits.with_learner(online_edits.start(scene), "perceptron"))

    def learners_on_bits():
        app.keys("Ctrl+2")
        monkey.favours = {monkey.method: 60, monkey.online: 20}

    ways_in = ("", "Ctrl+D", "Ctrl+2", "Ctrl+2|Ctrl+D", "Ctrl+8", "Ctrl+8|Ctrl+D") * 2
    outings = [(path, app.keys) for path in course()]
    outings += [(None, partial(app.keys, *filter(None, keys.split("|")))) for keys in ways_in]
    # Jobs end when they will, so even a seeded walk varies. What it could miss has an outing that begins there.
    outings += [(None, begin) for begin in (authoring, own_learner, divided, perceptron, learners_on_bits)]
    outings += [(built_in_homework(), marking)]
    try:
        for path, begin in outings:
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
                monkey.act()
                QApplication.processEvents()
                checked += check_verdict(app)
                for dialog in app.window.findChildren(QDialog):
                    dialog.close()
            assert all(map(spoken_name, controls_of(app.window)))
            assert not borrowed_items()
            app.window.player.stop()
            app.window.presenter.present(False)
            if begin is not marking:  # which puts a student's work in the pages' place
                check_undo_leads_back(app, starts[app.document.history])
    finally:
        dismisser.stop()
    assert checked > ACTIONS / 2
    wanted = [
        *((c.id, learner.id) for c in catalog.CLASSES for learner in c.learners),
        *(chart.id for chart in CHARTS),
        *(("online", name) for name in (YOU, "elimination", "halving", "perceptron", "refit")),
        *("algorithm", "proof", "stage", "Pen", "Divider", "editor", "marks", "own", "web"),
    ]
    assert [each for each in wanted if not monkey.seen[each]] == []
    # Pools of buttons and some panels are made once; anything made for each action would be thousands.
    wait_until(lambda: len(app.window.findChildren(QWidget)) < widgets + 300, 5)
