"""The lesson's mistakes, below its source."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame

from pac_explorer.lessons.checking import problems_of, problems_on
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.markup.problems import Problem
from pac_explorer.ui.authoring.source import SourceView
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, lay_out, set_shown

_PAUSE_MS, _SECONDS_AT_ONCE = 350, 0.01


class ProblemBar(QFrame):
    """It shows the problem that is nearest to the cursor. The pages are checked a few at a time, once typing pauses."""

    def __init__(self, session: Session, source: SourceView) -> None:
        super().__init__()
        self.setObjectName("problems")
        self._source = source
        self._lesson: Lesson | None = None
        self._unchecked: Iterator[Page] = iter(())
        self.problems: list[Problem] = []
        self._message = label(kind="", wrap=True)
        self._message.setMinimumWidth(1)
        self._next = button("Show", "Go to the next problem.", self._go_to_the_next, "link")
        lay_out(self, self._message, self._next, across=True, gap=10, margins=(12, 7, 12, 7))
        self.layout().setStretch(0, 1)  # type: ignore[union-attr]
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._check_some)
        source.moved.connect(self._show_nearest)
        self.hide()

    def display(self, lesson: Lesson) -> None:
        if lesson is not self._lesson:
            self._lesson, self._unchecked = lesson, iter(lesson.pages)
            self._timer.start(_PAUSE_MS)

    def _check_some(self) -> None:
        end = time.perf_counter() + _SECONDS_AT_ONCE
        for page in self._unchecked:
            problems_on(page)
            if time.perf_counter() > end:
                self._timer.start(0)
                return
        self.problems = problems_of(self._lesson) if self._lesson else []
        self._source.underline(self.problems)
        self._show_nearest()

    def _nearest(self) -> Problem:
        return min(self.problems, key=lambda problem: abs(problem.line - self._source.line))

    def _show_nearest(self) -> None:
        if set_shown(self, self.problems):
            nearest = self._nearest()
            self._message.setText(str(nearest))
            is_there = nearest.line == self._source.line
            others = len({each.line for each in self.problems}) - 1
            self._next.setText(f"Next ({others:,} more)" if is_there and others else "Show")

    def _go_to_the_next(self) -> None:
        problem = self._nearest()
        if problem.line == self._source.line:
            problem = next((each for each in self.problems if each.line > problem.line), self.problems[0])
        self._source.point_at(problem)
