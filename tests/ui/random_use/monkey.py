"""A user who does anything at all."""

from collections import Counter
from random import Random

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QMenu,
    QPlainTextEdit,
    QSlider,
    QSpinBox,
)
from shiboken6 import isValid

from pac_explorer.figures.web.document import web_page
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.document import Place
from pac_explorer.model.experiments.online.rounds import learners_of
from pac_explorer.scene import online_edits, setup_edits, sources
from pac_explorer.scene.scene import YOU, RunKind, Source
from pac_explorer.ui.authoring.source import SourceView
from pac_explorer.ui.homework.class_table import ClassTable
from pac_explorer.ui.panels.chart_holder import ChartHolder
from pac_explorer.ui.widgets.fields import TextField
from pac_explorer.ui.widgets.popup_list import PopupField, PopupList
from pac_explorer.views.charts import charts_for
from pac_explorer.views.charts.catalog import CHARTS
from tests.lessons.made import lesson_of, page_of
from tests.ui.driver import CONTROL, LEFT, MIDDLE, PLAIN, RIGHT, SHIFT, spoken_name
from tests.ui.random_use.clock import MILLISECOND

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


# How long the user pauses after an action, in milliseconds, and how often. The longest lets every timer fire.
PAUSES = {0: 30, 5: 30, 30: 25, 120: 10, 400: 4, 3_000: 1}
# What a busy machine costs the window at each look at the clock. The largest sends every job to a worker.
LAGS = {0: 75, 4: 10, 60: 15}


class Monkey:
    def __init__(self, app, clock, seed, most_web_pages):
        self.app, self.clock, self.random, self.seen = app, clock, Random(seed), Counter()
        self.most_web_pages = most_web_pages
        self.favours = {}  # weights for one outing

    def one_of(self, kind):
        found = [each for each in self.app.window.findChildren(kind) if each.isVisible() and each.isEnabled()]
        found = [each for each in found if each.window() is self.app.window]
        return self.random.choice(found) if found else None

    def weighted(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    def point_in(self, widget):
        return QPoint(self.random.randrange(max(widget.width(), 1)), self.random.randrange(max(widget.height(), 1)))

    def mouse(self):
        view, choose = self.app.window.pictures.current.viewport(), self.random.choice
        if not view.isVisible():
            return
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
        self.close_popups()

    def button(self):
        button = self.one_of(QAbstractButton)
        if button and button.text() not in ("+100", "To the bound"):
            QTest.mouseClick(button, LEFT, pos=QPoint(6, 6))
        self.close_popups()

    def close_popups(self):
        while menu := QApplication.activePopupWidget():
            if isinstance(menu, PopupList):
                menu.field.setText(
                    self.random.choice(
                        ["", "", "tree", "vc", "bound", "built", "union(disc, 2)", "triangles", *TEXTS[-3:]]
                    )
                )
                safe = [index for index, row in enumerate(menu.rows) if row.aside not in ("Manual", "Command")]
                safe = [
                    index
                    for index in safe
                    if "Ctrl" not in menu.rows[index].aside and menu.rows[index].aside != "Lesson"
                ]
                self.seen["popup list"] += 1
                menu.choose(self.random.choice(safe or [-1]))
            if not isValid(menu):  # a dialog that it opened has come and gone
                continue
            if not isinstance(menu, QMenu):
                menu.close()
                continue
            action = self.random.choice(menu.actions())
            while action.menu():
                action = self.random.choice(action.menu().actions())
            if "000" not in action.text():
                action.trigger()
            if isValid(menu):
                menu.close()

    def choice(self):
        if box := self.one_of(QComboBox):
            if isinstance(box, PopupField):
                box.showPopup()
                self.close_popups()
            else:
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
        if app.window.findChild(ChartHolder) and app.chart.isVisible() and self.random.random() < 0.4:
            QTest.mouseClick(app.chart, LEFT, pos=self.point_in(app.chart))
        else:
            rarest = min(CHARTS, key=lambda chart: (self.seen[chart.id], self.random.random()))
            scene = app.scene.off_the_adversary()
            if RunKind.ONLINE in rarest.runs:
                scene = sources.online_at_random(
                    sources.switch(scene, Source.ONLINE).off_the_adversary(), rarest.needs_draws
                )
            elif rarest.needs_draws:
                scene = sources.as_drawn(sources.switch(scene, Source.RANDOM))
            elif scene.source is Source.ONLINE:
                scene = sources.switch(scene, Source.BY_HAND)
            near = [scene, *(setup_edits.with_spec(scene, each.id) for each in scene.classes)]
            scene = next((each for each in near if rarest in charts_for(each)), scene)
            chart = rarest if rarest in charts_for(scene) else self.random.choice(charts_for(scene))
            app.session.edit(lambda _: scene.showing(chart=chart.id, trials=20, veiled=False))

    def spec(self):
        pairs = [(c.id, each.id) for c in self.app.scene.classes for each in c.learners]
        rarest = min(pairs, key=lambda pair: self.seen[pair])
        self.app.session.edit(lambda scene: setup_edits.with_spec(scene, *rarest))

    def online(self):
        def switch(scene):
            learners = [*learners_of(scene.spec.deciding()), YOU]
            rarest, started = (
                min(learners, key=lambda each: self.seen["online", each]),
                sources.switch(scene, Source.ONLINE),
            )
            if rarest == YOU:
                return online_edits.against_adversary(started)
            return online_edits.with_learner(started, rarest)

        self.app.session.edit(switch)

    def offline(self):
        self.app.session.edit(lambda scene: sources.switch(scene, Source.BY_HAND))

    def go_back(self):
        self.app.session.actions["explore"].trigger()

    def beat(self):
        self.app.keys(self.random.choice(["PgDown", "PgDown", "PgUp", "O"]))

    def anywhere(self):
        """Keys for whatever has them, such as the pen or a chart."""
        for keys in ("Tab", self.random.choice([*KEYS, "Shift+Up", "Shift+Right"])):
            focused = self.app.window.focusWidget()
            if focused and not isinstance(focused, QAbstractButton | QComboBox | QSpinBox | QSlider):
                self.seen[spoken_name(focused)] += 1
                QTest.keySequence(focused, QKeySequence(keys))

    def pen(self):
        self.app.session.actions["pen"].trigger()
        part = self.app.window.pictures.pen
        self.seen[spoken_name(part)] += 1
        self.app.drag_pixels(part, self.point_in(part), self.point_in(self.app.window))
        QTest.keySequence(part, QKeySequence(self.random.choice(["Up", "Shift+Down", "Return", "Esc"])))

    def menu(self):
        menu = self.random.choice(self.app.window.menuBar().actions()).menu()
        menu.aboutToShow.emit()
        assert any(each.text() for each in menu.actions())

    def writing(self):
        """In the lesson's editor, a student's answer, or the table of marks."""
        if source := self.one_of(SourceView):
            cursor = source.textCursor()
            cursor.setPosition(self.random.randrange(source.document().characterCount()))
            cursor.movePosition(cursor.MoveOperation.Right, cursor.MoveMode.KeepAnchor, self.random.choice([0, 1, 20]))
            source.setTextCursor(cursor)
            source.insertPlainText(
                self.random.choice([*TEXTS, "\n## A page\n", "\n::: question\n", "@m", "$", "\n. . .\n"])
            )
            self.seen["editor"] += 1
        elif (field := self.one_of(QPlainTextEdit)) and not field.isReadOnly():
            field.setPlainText(self.random.choice([*TEXTS, "$x^2$ and $$\\frac{1}{$$", "* a\nb"]))
        if marks := self.one_of(ClassTable):
            model = marks.model()
            row, column = self.random.randrange(model.rowCount()), self.random.randrange(model.columnCount())
            marks.setCurrentIndex(model.index(row, column))
            self.seen["marks"] += 1

    def web_page(self):
        """Of one page that shows the scene as it now is."""
        scene = self.app.scene
        if scene.m <= 30 and not (scene.view.chart or scene.spec.own or self.seen["web"] >= self.most_web_pages):
            lesson = lesson_of("Any", pages=(page_of("Now", scene.showing(veiled=False, prediction=None)),))
            assert web_page([lesson], "Any", Work(), "dark")[1] >= 1
            self.seen["web"] += 1

    def act(self):
        """One action and the pause after it. Returns the action's name."""
        weights = {self.mouse: 6, self.keys: 5, self.command: 5, self.button: 6, self.choice: 2, self.field: 2}
        weights |= {self.beat: 4 * self.app.session.presenting, self.number: 2, self.chart: 4, self.spec: 3}
        weights |= {self.online: 1, self.anywhere: 2, self.pen: 1, self.menu: 1, self.writing: 2}
        # Online and in Practice there is often no verdict to check, so it does not stay long.
        weights |= {self.offline: 5 * (self.app.scene.online is not None)}
        weights |= {self.go_back: 4 * (self.app.document.place is Place.PRACTICE)}
        weights |= {self.web_page: 0.5} | self.favours
        action = self.weighted(weights)
        if self.app.document.at_home and action not in (self.button, self.command, self.menu):
            action = self.go_back
        self.clock.lag = self.weighted(LAGS) * MILLISECOND
        action()
        self.clock.lag = 0
        self.look()
        self.clock.wait(self.weighted(PAUSES) * MILLISECOND)
        return action.__name__

    def look(self):
        scene = self.app.scene
        self.seen.update([(scene.spec.class_id, scene.spec.learner_id), scene.view.chart, scene.view.panel])
        self.seen["online", scene.online] += 1
        self.seen["stage"] += self.app.session.presenting
        self.seen["own"] += self.app.session.run.spec.code is not None
