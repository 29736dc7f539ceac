"""Practice and marking in the real window."""

import gc
import statistics
from collections.abc import Iterator
from functools import partial

from PySide6.QtTest import QTest

from benchmarks.hands import Hands
from benchmarks.measure import Row, duration
from pac_explorer.lessons.practice.record import Attempt
from pac_explorer.lessons.problems.catalog import Ticket, all_kinds
from pac_explorer.lessons.problems.exercise import LEVELS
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


def rows() -> Iterator[Row]:
    hands = Hands()
    import_late()
    gc.freeze()
    QTest.qWait(2_000)
    yield from _practice(hands)
    hands.window.shut()
