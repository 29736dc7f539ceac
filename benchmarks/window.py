"""The real window under real events, each beside a bare Qt or pyqtgraph baseline. It needs a display."""

import compileall
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QAbstractTableModel, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QTableView, QToolButton

import pac_explorer
from benchmarks.hands import LEFT, Hands, painted, wait_until
from benchmarks.measure import Row, duration, in_new_process, median_of, peak_megabytes, seconds_of
from benchmarks.own_learners import own_learners
from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.application import import_late
from pac_explorer.ui.search import reading_steps
from pac_explorer.views.number_line import at_height

CLASSES = ("rectangle", "half-space")
FRAME = 1 / 60
SET_DATA = "`setData` and repaint"


def rows() -> Iterator[Row]:
    yield from start()
    hands = Hands()
    for count, times in ((1_000, 0), (100_000, 8), (1_000_000, 20)):
        yield from editing(hands, count, times)
    memory = in_new_process(memory_after_edits)
    yield Row("Peak memory, 1,000,000 points after 100 edits", f"{memory:.0f} MB", "", "", "under 600 MB", memory < 600)
    yield from searching(hands)
    yield from labellings(hands)
    yield boosting(hands)
    yield from stepping(hands)
    yield scrolling(hands)
    yield from beats(hands)
    yield from own_learners(hands)
    yield from background(hands)


def _within(work: str, ours: float, name: str, baseline: float, times: float, limit: float = np.inf) -> Row:
    goal = f"at most {times:g}×" + ", one frame" * (limit == FRAME)
    met = ours <= min(times * baseline, limit)
    return Row(work, duration(ours), f"{name}: {duration(baseline)}", f"{ours / baseline:.2f}×", goal, met)


def _faster(work: str, ours: float, name: str, baseline: float, times: float) -> Row:
    ratio = baseline / ours
    return Row(
        work,
        duration(ours),
        f"{name}: {duration(baseline)}",
        f"{ratio:.0f}× faster",
        f"{times}× faster",
        ratio >= times,
    )


def start() -> Iterator[Row]:
    def once(which: str) -> list[float]:
        began = time.time()
        command = [sys.executable, "-m", "benchmarks.starting", which]
        first, *rest = map(float, subprocess.run(command, capture_output=True, check=True).stdout.split())
        return [first - began, *rest]

    compileall.compile_dir(Path(pac_explorer.__file__).parent, quiet=1)  # as pip does when it installs
    runs = [(once("ours"), once("bare")) for _ in range(15)]
    _, memory, later, click, imports = np.median([ours for ours, _ in runs], axis=0)
    # The quickest of each, since whatever else the machine does can double a start.
    seconds, bare = np.min([(ours[0], bare[0]) for ours, bare in runs], axis=0)
    yield _within("Start to first paint", seconds, "bare pyqtgraph window", bare, 1.4)
    yield Row("Peak memory at first paint", f"{memory:.0f} MB", "", "", "under 200 MB", bool(memory < 200))
    yield Row("Peak memory once scipy has loaded", f"{later:.0f} MB", "", "", "", None)
    yield Row(
        "Slowest of the first half-space clicks",
        duration(click),
        "",
        f"{imports:.0f} imports",
        "no import",
        not imports,
    )


def _points(class_id: str, count: int) -> Scene:
    """A few short of the count, so that clicks can add to them."""
    target = "[0.2, 0.8] x [0.2, 0.8]" if class_id == "rectangle" else "x + 2y > 1.4"
    draws = setup_edits.for_trials(None, class_id=class_id, target=target, m=count - (200 if count > 1_000 else 25))
    return Scene.of(Sample.checked(np.array(draws.sample.X), draws.sample.y), draws.spec)


def _scatter(hands: Hands, sample: Sample) -> float:
    """The same update in plain pyqtgraph: new data for a scatter plot of the same size, and a repaint."""
    plot, item = pg.PlotWidget(), pg.ScatterPlotItem()
    plot.resize(hands.canvas.size())
    plot.addItem(item)
    plot.setRange(xRange=(0, 1), yRange=(0, 1))
    item.setData(pos=sample.X)
    plot.show()
    QTest.qWaitForWindowExposed(plot)
    QTest.qWait(100)

    def draw() -> None:
        item.setData(pos=sample.X)
        plot.viewport().repaint()

    seconds = median_of(draw, 3 if len(sample.X) > 10_000 else 41)
    plot.close()
    plot.deleteLater()
    return seconds


def _edit_times(hands: Hands, count: int) -> tuple[float, float]:
    """A drag of one positive deep in its region, and clicks there: each edit is learned from scratch."""
    x, y = hands.canvas.mapping.pixels(np.array([[0.6, 0.7]]))[0]
    clicks = [hands.click(x + 3 * (i % 5), y + 3 * (i // 5)) for i in range(count)]
    hands.mouse(QEvent.Type.MouseButtonPress, x, y)
    drags = [hands.mouse(QEvent.Type.MouseMove, x + 16 + i % 20, y - 10) for i in range(count)]
    hands.mouse(QEvent.Type.MouseButtonRelease, x, y)
    assert hands.session.run.fit and hands.session.run.fit.verdict == "consistent"
    return statistics.median(clicks), statistics.median(drags)


def editing(hands: Hands, count: int, times: int) -> Iterator[Row]:
    baseline = _scatter(hands, _points("rectangle", count).examples)
    for class_id in CLASSES:
        hands.load(_points(class_id, count))
        for kind, ours in zip(("Click", "Drag"), _edit_times(hands, 21), strict=True):
            work = f"{kind}, {class_id}, {count:,} points"
            if times:
                yield _faster(work, ours, SET_DATA, baseline, times)
            else:
                yield _within(work, ours, SET_DATA, baseline, 1.5, FRAME)


def memory_after_edits() -> float:
    hands = Hands()
    hands.load(_points("half-space", 1_000_000))
    _edit_times(hands, 100)
    hands.window.recovery.write()
    hands.window.shut()
    return peak_megabytes()


def searching(hands: Hands) -> Iterator[Row]:
    """As it is once the window has started, and so has read what ships with it."""
    hands.load(Scene.blank("plane"))
    for step in reading_steps():
        step()
    openings, keys = [], []
    for words in ("how many examples do I need", "generalisation error", "adaboost", "half-planes", "dark mode"):
        openings.append(painted(hands.session.actions["search"].trigger))
        popup = QApplication.activePopupWidget()
        keys += [painted(partial(QTest.keyClicks, popup.field, key)) for key in words]
        popup.close()
        QTest.qWait(100)
    for work, times in (("Opening the search", openings), ("A key in the search", keys)):
        yield Row(f"{work}, slowest of {len(times)}", duration(max(times)), "", "", "50 ms", max(times) <= 0.05)


def labellings(hands: Hands) -> Iterator[Row]:
    for class_id, k, n in (("rectangle", None, 2), ("half-space", None, 2), ("disc", None, 2), ("intervals", 2, 1)):
        X = np.random.default_rng(0).uniform(0.1, 0.9, (10, n))
        scene = Scene.of(Sample.checked(X, np.arange(10) < 3), LearnerSpec.of(class_id, None, k))
        hands.load(scene.showing(chart="growth"))
        x, y = hands.canvas.mapping.pixels(at_height(X))[0]
        hands.mouse(QEvent.Type.MouseButtonPress, x, y)
        slowest = max(hands.mouse(QEvent.Type.MouseMove, x + 5 * step, y + 2 * step) for step in range(3, 33))
        hands.mouse(QEvent.Type.MouseButtonRelease, x, y)
        work = f"Drag with the labellings of 10 points, {class_id}, slowest of 30"
        yield Row(work, duration(slowest), "", "", "100 ms", slowest <= 0.1)


def boosting(hands: Hands) -> Row:
    """On a disc with noise, so that no round ends the run early."""
    draws = setup_edits.for_trials(None, target="disc(0.5, 0.5, 0.35)", m=200, noise=0.1).sample
    hands.load(Scene.of(Sample.checked(np.array(draws.X), draws.y), LearnerSpec.of("boosted-stumps", k=50)))
    x, y = hands.canvas.mapping.pixels(draws.X[:1])[0]
    hands.mouse(QEvent.Type.MouseButtonPress, x, y)
    ours = statistics.median(hands.mouse(QEvent.Type.MouseMove, x + 3 * step, y + step) for step in range(3, 44))
    hands.mouse(QEvent.Type.MouseButtonRelease, x, y)
    return Row("Drag, AdaBoost with 50 rounds, 200 points", duration(ours), "", "", "33 ms", ours <= 0.033)


def stepping(hands: Hands) -> Iterator[Row]:
    plain = setup_edits.for_trials(None, m=1_000)
    baseline = _scatter(hands, plain.sample)
    back = next(each for each in hands.window.findChildren(QToolButton) if each.accessibleName() == "One back")
    for shown, scene in (("", plain), (" with proof and curve", plain.showing(panel="proof", chart="curve"))):
        hands.load(scene)
        ours = statistics.median(hands.answered(lambda: QTest.mouseClick(back, LEFT)) for _ in range(41))
        yield _within(f"One more example{shown}, m = 1,000", ours, SET_DATA, baseline, 1.5, FRAME)


def scrolling(hands: Hands) -> Row:
    X = np.random.default_rng(0).random((100_000, 64)) < 0.5

    class Plain(QAbstractTableModel):
        def rowCount(self, parent: Any = None) -> int:
            return X.shape[0]

        def columnCount(self, parent: Any = None) -> int:
            return X.shape[1]

        def data(self, index: Any, role: int = 0) -> str | None:
            return str(int(X[index.row(), index.column()])) if role == Qt.ItemDataRole.DisplayRole else None

    def page(view: Any) -> float:
        return statistics.median(painted(lambda: QTest.keyClick(view, Qt.Key.Key_PageDown)) for _ in range(21))

    hands.load(Scene.of(Sample.checked(X, X[:, 0] & X[:, 1])))
    table = hands.window.pictures.table
    table.move_to(0, 0)
    ours = page(table)
    plain, model = QTableView(), Plain()
    plain.setModel(model)
    # The same cells on show.
    plain.horizontalHeader().setMinimumSectionSize(1)
    plain.horizontalHeader().setDefaultSectionSize(int(table.cells.edges[-1] / 64))
    plain.verticalHeader().setDefaultSectionSize(table.cells.row_height)
    plain.resize(int(table.cells.room) + 60, table.height() - 20)
    plain.show()
    QTest.qWaitForWindowExposed(plain)
    plain.setCurrentIndex(model.index(0, 0))
    baseline = page(plain)
    plain.close()
    return _faster("A page of a 100,000 × 64 table", ours, "plain `QTableView`", baseline, 10)


def beats(hands: Hands) -> Iterator[Row]:
    """Every beat of the course, from the key until all of it is painted. The teacher speaks between two."""
    document, presenter, times = hands.session.document, hands.window.presenter, []
    import_late()
    for path in course():
        document.open_lesson(open_lesson(path))
        presenter.present(True)
        place = None
        while place != (place := (document.index, document.beat, document.scene)):
            QTest.qWait(400)
            wait_until(lambda: hands.session.jobs.at_rest)
            times.append(hands.answered(lambda: QTest.keyClick(hands.window.focusWidget(), Qt.Key.Key_PageDown)))
        assert document.index == len(document.pages) - 1, "No key arrived. Does the display have a window manager?"
        presenter.present(False)
    for name, seconds in (("median", np.median(times)), ("slowest", max(times))):
        late = f"{sum(each > 0.05 for each in times)} over 50 ms" if name == "slowest" else ""
        yield Row(
            f"Next step of a presentation, {name} of {len(times)}",
            duration(seconds),
            "",
            late,
            "50 ms",
            bool(seconds <= 0.05),
        )


def background(hands: Hands) -> Iterator[Row]:
    random = np.random.default_rng(0)
    hard = Scene.of(
        Sample.checked(random.random((160, 30)) < 0.5, random.random(160) < 0.5), LearnerSpec.of("k-term-dnf", k=8)
    )
    trials = setup_edits.for_trials(None, class_id="half-space", m=200).showing(chart="trials", trials=1_000_000)

    def repaint() -> float:
        times = []
        for _ in range(41):
            QTest.qWait(20)
            times.append(painted(hands.session.refresh))
        return statistics.median(times)

    def begin(scene: Scene, lane: str) -> None:
        hands.load(scene, wait=False)
        QTest.qWait(1_500)
        assert hands.session.jobs.jobs[lane].running

    def cancel() -> None:
        buttons = hands.window.findChildren(QPushButton)
        QTest.mouseClick(next(each for each in buttons if each.isVisible() and each.text() == "Cancel"), LEFT)
        wait_until(lambda: hands.session.jobs.at_rest)

    for name, scene, lane in (("trials", trials, "trials"), ("a search", replace(hard, time_limit=600), "fit")):
        begin(scene, lane)
        busy, stopping = repaint(), painted(cancel)
        yield _within(f"Repaint during {name}", busy, "when idle", repaint(), 2)
        yield Row(f"Cancel {name}, until the worker is free", duration(stopping), "", "", "0.2 s", stopping <= 0.2)
    begin(replace(hard, time_limit=601), "fit")
    quitting = seconds_of(hands.window.close)
    yield Row("Quit during a search, workers ended", duration(quitting), "", "", "0.2 s", quitting <= 0.2)
