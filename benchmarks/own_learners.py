"""A user's own learner in the real window: a quick one in numpy, and a slow one in Python loops."""

import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest

from benchmarks.hands import Hands, painted, wait_until
from benchmarks.measure import Row, duration
from benchmarks.stalls import USUAL, longest_stall
from pac_explorer.files.learner_file import example, read_learner
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.dialogs.own_learner import use_learner

SLOW = """def learn(X, y):
    rows = list(zip(X.tolist(), y.tolist()))
    return lambda Z: [min(rows, key=lambda row: sum((a - b) ** 2 for a, b in zip(row[0], z)))[1] for z in Z.tolist()]
"""


def _start(hands: Hands, source: str, folder: Path) -> None:
    draws = setup_edits.for_trials(None, m=100).sample
    hands.load(Scene.of(Sample.checked(np.array(draws.X), draws.y)))
    (folder / "mine.py").write_text(source)
    use_learner(hands.session, read_learner(folder / "mine.py"))
    wait_until(lambda: hands.session.jobs.at_rest)
    QTest.qWait(2_000)


def _press(hands: Hands, number: int) -> None:
    x, y = hands.canvas.mapping.pixels(np.array([[0.3 + 0.02 * number, 0.47]]))[0]
    for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
        hands.send(kind, x, y)


def own_learners(hands: Hands) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for name, title in (("tightest_fit_with_a_bug.py", "a box"), ("nearest_neighbour.py", "nearest neighbour")):
            _start(hands, example(name), Path(folder))
            click = statistics.median(hands.answered(lambda i=i: _press(hands, i)) for i in range(15))
            yield Row(
                f"Click, own learner in numpy, 100 points: {title}", duration(click), "", "", "50 ms", click <= 0.05
            )

        _start(hands, SLOW, Path(folder))
        start = time.perf_counter()
        _press(hands, 0)
        painted(lambda: wait_until(lambda: hands.session.run.drawn))
        coarse = time.perf_counter() - start
        wait_until(lambda: hands.session.jobs.idle)
        fine = time.perf_counter() - start
        yield Row("Click, slow own learner: coarse picture", duration(coarse), f"fine: {duration(fine)}", "", "", None)
        stall = longest_stall(hands, *(lambda i=i: _press(hands, i) for i in range(1, 6)))
        yield Row("Longest stall: slow own learner", duration(stall), "", "", f"{USUAL} s", stall <= USUAL)
        hands.load(Scene.blank("plane"))
