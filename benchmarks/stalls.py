"""The longest time for which each of the heaviest actions holds the window. It needs a display."""

import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog

from benchmarks.hands import Hands, wait_until
from benchmarks.measure import Row, duration
from pac_explorer.files.chapters import course
from pac_explorer.files.examples_csv import examples_csv
from pac_explorer.files.markdown.reading import read_lesson
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.students import Student
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.application import import_late
from pac_explorer.ui.dialogs.exporting import ExportDialog
from pac_explorer.views.charts import charts_for

USUAL, AT_THE_LIMITS = 0.1, 0.5
TEXTS = {
    "a 100 × 10 table": "|a" * 10 + "|\n" + "|-" * 10 + "|\n" + ("|1" * 10 + "|\n") * 100,
    "1,000 paragraphs": "A sentence of a lesson, with **bold** words in it, that runs over a few lines.\n\n" * 1_000,
    "ten nested fractions": "$$" + r"\frac{1}{1+" * 10 + "x" + "}" * 10 + "$$",
    "200 formulas": " and ".join(rf"$\frac{{m}}{{{i}}}$" for i in range(200)),
}


def longest_stall(hands: Hands, *actions: Callable[[], object], watch: float = 1.0) -> float:
    """The longest gap between turns of the event loop, from each action until its jobs end or `watch` seconds pass."""
    turns, timer = [time.perf_counter()], QTimer(interval=2)
    timer.timeout.connect(lambda: turns.append(time.perf_counter()))
    timer.start()
    for action in actions:
        action()
        end = time.perf_counter() + watch
        QTest.qWait(30)
        wait_until(lambda end=end: hands.session.jobs.idle or time.perf_counter() > end)
        QTest.qWait(30)
    timer.stop()
    return float(np.diff(turns).max())


def _row(work: str, stall: float, goal: float) -> Row:
    return Row(f"Longest stall: {work}", duration(stall), "", "", f"{goal} s", stall <= goal)


def rows() -> Iterator[Row]:
    hands = Hands()
    import_late()
    QTest.qWait(2_000)
    yield from lessons(hands)
    with tempfile.TemporaryDirectory() as folder:
        yield from limits(hands, Path(folder))
    hands.window.shut()


def lessons(hands: Hands) -> Iterator[Row]:
    document, turns = hands.session.document, []
    for path in course():
        turns.append(longest_stall(hands, partial(hands.window.files.open, path)))
        if document.needs_name:
            turns.append(
                longest_stall(hands, partial(hands.window.files.keeper.work_as, Student.beginning("A student")))
            )
        for index in range(len(document.pages)):
            reveal = hands.session.actions["reveal"].trigger
            turns.append(longest_stall(hands, partial(document.turn_to, index), reveal, watch=0.3))
    yield _row("every page of the course, and its answer", max(turns), USUAL)
    for name, text in TEXTS.items():
        lesson = read_lesson(f"## Page\n\n```scene\nclass: rectangle\n```\n\n{text}", Lesson("Long"))
        resizes = [partial(hands.window.resize, width, 720) for width in (1_000, 1_280)]
        stall = longest_stall(hands, partial(document.open_lesson, lesson), lambda: QTest.qWait(1_000), *resizes)
        yield _row(f"opening and resizing a page with {name}", stall, AT_THE_LIMITS)


def _export(hands: Hands, what: str, path: Path) -> None:
    QFileDialog.getSaveFileName = lambda *_: (str(path), "")
    dialog = ExportDialog(hands.window, hands.session, path.parent)
    dialog.show()
    QApplication.processEvents()
    next(box for box in dialog.findChildren(QComboBox) if box.accessibleName() == "What").setCurrentText(what)
    dialog._save()
    dialog.deleteLater()
    assert path.exists()


def largest_scenes() -> Iterator[tuple[str, Scene]]:
    random = np.random.default_rng(0)
    for name, m, n in (("1,000,000 points", 1_000_000, 2), ("100,000 × 200 reals", 100_000, 200)):
        X = random.random((m, n))
        yield name, Scene.of(Sample.checked(X, X[:, 0] > 0.5))
    X = random.random((100_000, 200)) < 0.5
    yield "100,000 × 200 bits", Scene.of(Sample.checked(X, X[:, 0] & X[:, 1]), LearnerSpec.of("dnf"))


def limits(hands: Hands, folder: Path) -> Iterator[Row]:
    session, files = hands.session, hands.window.files
    for name, scene in largest_scenes():
        for work, actions in _heavy_work(hands, scene, folder).items():
            hands.load(scene)
            yield _row(f"{work}, {name}", longest_stall(hands, *actions), AT_THE_LIMITS)
        if scene.planar:
            (path := folder / "points.csv").write_text("".join(examples_csv(scene.examples)), "utf-8")
            hands.load(Scene.blank("plane"))
            stall = longest_stall(hands, partial(files.open, path, preview=False))
            assert session.scene.examples.m == scene.examples.m
            yield _row(f"a CSV named on the command line, {name}", stall, AT_THE_LIMITS)


def _heavy_work(hands: Hands, scene: Scene, folder: Path) -> dict[str, list[Callable[[], object]]]:
    session, window = hands.session, hands.window

    def save() -> None:
        QFileDialog.getSaveFileName = lambda *_: (str(folder / "scene.pac"), "")
        assert window.files.save(anew=True)

    def keep_a_copy() -> None:
        window.recovery.path.unlink(missing_ok=True)
        session.edit(partial(example_edits.flip, rows=[0]))
        wait_until(window.recovery.path.exists)

    def view(**changes: object) -> Callable[[], object]:
        return partial(session.show, **changes)

    drawn = setup_edits.with_m(setup_edits.start_draws(scene), scene.examples.m)
    learners = [
        partial(session.edit, partial(setup_edits.with_spec, class_id=each.id, learner_id=learner.id))
        for each in catalog.for_domain(scene.bits)
        for learner in each.learners
    ]
    return {
        "editing and undoing": [
            partial(session.edit, partial(example_edits.remove, rows=[5])),
            partial(session.edit, partial(example_edits.set_values, rows=[7], values=1)),
            partial(session.edit, partial(example_edits.remove_variables, columns=[0])),
            *[lambda: session.document.history.undo()] * 3,
        ],
        "every learner": learners,
        "every view": [view(panel="algorithm"), view(step=1), view(panel="proof"), view(version_space=True)]
        + [view(chart=chart.id) for chart in charts_for(scene)],
        "as many draws, in every view": [
            partial(session.document.open_scenes, Scenes.of(drawn)),
            partial(session.edit, setup_edits.new_sample),
            partial(session.edit, lambda scene: replace(scene, noise=0.1)),
            view(panel="proof"),
            *(view(chart=chart.id) for chart in charts_for(drawn)),
        ],
        "saving, opening and the recovery copy": [save, partial(window.files.open, folder / "scene.pac"), keep_a_copy],
        "exporting": [
            partial(_export, hands, "Examples as CSV", folder / "examples.csv"),
            partial(_export, hands, "Hypothesis as text", folder / "h.txt"),
            partial(_export, hands, "The plane" if scene.planar else "The table", folder / "picture.png"),
        ],
    }
