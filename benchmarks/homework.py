"""Practice and marking in the real window."""

import gc
import statistics
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from benchmarks import week
from benchmarks.hands import Hands
from benchmarks.measure import Row, duration, seconds_of
from benchmarks.students import HOMEWORK, solved
from pac_explorer.figures.feedback import write_feedback
from pac_explorer.files.grades import mark_folder
from pac_explorer.files.hand_in import save_hand_in
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.files.scores import ScoreFile, scores_beside
from pac_explorer.lessons.practice.record import Attempt
from pac_explorer.lessons.problems.catalog import Ticket, all_kinds
from pac_explorer.lessons.problems.exercise import LEVELS
from pac_explorer.lessons.scores import Note, Scores
from pac_explorer.ui.application import import_late
from pac_explorer.ui.practice.keeper import PracticeKeeper


def _spread(work: str, times: list[float], goal: float) -> Iterator[Row]:
    for name, seconds in (("median", statistics.median(times)), ("slowest", max(times))):
        yield Row(f"{work}, {name} of {len(times)}", duration(seconds), "", "", duration(goal), seconds <= goal)


def _practice(hands: Hands) -> Iterator[Row]:
    hands.answered(hands.session.actions["practice"].trigger)
    practising = PracticeKeeper.of(hands.session.workspace).practising
    posing, checking = [], []
    for ticket in (Ticket(kind, level, seed) for seed in range(3) for kind in all_kinds() for level in LEVELS):
        posing.append(hands.answered(partial(practising.open, Attempt(ticket))))
        for answer in (*ticket.exercise.slips[:1], ticket.exercise.answer):
            hands.answered(partial(practising.enter, answer))
            checking.append(hands.answered(practising.check))
    yield from _spread("A new problem", posing, 0.2)
    yield from _spread("Checking an answer", checking, 0.2)


def _marking(hands: Hands, folder: Path) -> Iterator[Row]:
    lesson = open_lesson(HOMEWORK)
    for number in range(100):
        save_hand_in(folder / f"{number}.pacwork", solved(lesson, f"Student {number}"))
    start = time.perf_counter()
    grades = mark_folder(lesson, folder)
    seconds, met = time.perf_counter() - start, sum(all(task.met for task in each.tasks) for each in grades.students)
    work = "100 right hand-ins of the built-in homework"
    yield Row(f"Marking {work}", duration(seconds), "", f"{met} meet every task", "10 s", seconds <= 10 and met == 100)
    seconds = seconds_of(partial(write_feedback, folder / "feedback.zip", grades, Scores(), with_solutions=True))
    yield Row(f"Writing the feedback for {work}", duration(seconds), "", "", "30 s", seconds <= 30)


def _large_class(hands: Hands, folder: Path) -> Iterator[Row]:
    """All but the last hundred proofs have a score and a comment already."""
    own, download = folder / "own.md", folder / "in.zip"
    own.write_text(week.LESSON, "utf-8")
    lesson = open_lesson(own)
    week.write_download(
        download, lesson, "Moodle", [week.Pupil(each, "Student", f"{each:04}") for each in range(1_000)]
    )
    keys = [each.tasks[0].written[0].key for each in mark_folder(lesson, download).students[100:]]
    ScoreFile(scores_beside(own)).update(lambda _: Scores(dict.fromkeys(keys, Note(2, comment="Say why."))))
    hands.window.files.open(own)
    with patch.object(QFileDialog, "getOpenFileName", lambda *_: (str(download), "")):
        hands.answered(hands.session.actions["mark-zip"].trigger)
    QTest.qWait(1_000)
    typing, moving = [], []
    for _ in range(50):
        for times, key in ((typing, Qt.Key.Key_2), (moving, Qt.Key.Key_Return)):
            times.append(hands.answered(partial(QTest.keyClick, hands.window.focusWidget(), key)))
            QTest.qWait(50)
    yield from _spread("Typing a score, in a class of 1,000", typing, 0.05)
    yield from _spread("Moving to the next answer, in a class of 1,000", moving, 0.05)


def rows() -> Iterator[Row]:
    hands = Hands()
    import_late()
    gc.freeze()
    QTest.qWait(2_000)
    yield from _practice(hands)
    for part in (_marking, _large_class):
        with tempfile.TemporaryDirectory() as folder:
            yield from part(hands, Path(folder))
    hands.window.shut()
