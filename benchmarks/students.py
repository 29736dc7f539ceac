"""Made-up students who solve the built-in homework by reasoning, and never by asking the checker."""

import math
import re

import numpy as np

from pac_explorer.files.chapters import built_in_homework
from pac_explorer.files.hand_in import edition_of
from pac_explorer.lessons.attachments import Attachment
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.marking import HandIn, Solution
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.versions import student_version
from pac_explorer.model.core.sample import Array
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.scene import Scene

HOMEWORK = built_in_homework()
_WORDS = {"0": "Because of what the lesson says."}


def _adding(scene: Scene, rows: list[Array], labels: list[bool]) -> Scene:
    return example_edits.add(scene, np.array(rows), np.array(labels))


def _row_that_needs_not(page: Page) -> Solution:
    positives = page.scene.sample.X[page.scene.sample.y]
    return Solution(_adding(page.scene, [positives[0] | ~positives.any(0)], [False]), _WORDS)


def _line_but_no_box(page: Page) -> Solution:
    (one, other), negatives = page.scene.sample.X[page.scene.sample.y], page.scene.sample.X[~page.scene.sample.y]
    corners = [np.array([one[0], other[1]]), np.array([other[0], one[1]])]
    return Solution(_adding(page.scene, [min(corners, key=lambda at: math.dist(at, negatives.mean(0)))], [False]))


def _error_by_hand(page: Page) -> Solution:
    return Solution(
        page.scene, {"0": f"{0.6 * 0.65 - np.ptp(page.scene.sample.X[page.scene.sample.y], axis=0).prod():.3f}"}
    )


def _how_many_draws(page: Page) -> Solution:
    return Solution(
        page.scene,
        {"0": str(math.ceil(math.log((3**page.scene.n + 1) / page.scene.delta) / page.scene.epsilon)), "1": "0"},
    )


def _real_draws(page: Page) -> Solution:
    """ε times m is what matters, and about 7.2 gives 5%."""
    return Solution(setup_edits.with_m(page.scene, round(7.1 / page.scene.epsilon)), _WORDS)


def _kind_distribution(page: Page) -> Solution:
    positive, epsilon = map(float, re.findall(r"0\.\d+", page.text))
    return Solution(page.scene, {"problem": f"sqrt(1 - {epsilon}/{positive})", **_WORDS})


def _list_and_nothing_simpler(page: Page) -> Solution:
    """Each label gets a row that has all that the rows of the other label share."""
    plus, minus = page.scene.sample.X[page.scene.sample.y][0], page.scene.sample.X[~page.scene.sample.y][0]
    return Solution(_adding(page.scene, [plus ^ minus, plus & ~minus], [True, False]))


def _shatter_discs(page: Page) -> Solution:
    given = page.scene.sample.X[0]
    return Solution(_adding(page.scene, [given + np.array([0.2, 0]), given + np.array([0, 0.2])], [True, True]), _WORDS)


def _labellings_by_intervals(page: Page) -> Solution:
    return Solution(page.scene, {"0": str(sum(math.comb(page.scene.m, i) for i in range(5))), "1": _WORDS["0"]})


def _convex_but_no_disc(page: Page) -> Solution:
    middle = page.scene.sample.X.mean(axis=0)
    return Solution(_adding(page.scene, [middle + np.array([0, side]) for side in (-0.05, 0.05)], [False, False]))


def _choose_k(page: Page) -> Solution:
    m, errors = int(re.findall(r"m = (\d+)", page.text)[0]), map(float, re.findall(r"0\.\d+", page.text))
    sums = [error + 3 * math.sqrt(k / m) for k, error in enumerate(errors, 1)]
    return Solution(page.scene, {"problem": str(1 + np.argmin(sums)), "1": _WORDS["0"]})


def _force_every_mistake(page: Page) -> Solution:
    """Each positive differs from the first in one new bit."""
    return Solution(
        _adding(page.scene, list(page.scene.sample.X[0] ^ np.eye(page.scene.n, dtype=bool)), [True] * page.scene.n),
        _WORDS,
    )


def _two_rounds_by_hand(page: Page) -> Solution:
    """The first stump's mistakes come to have half of the weight."""
    y = page.scene.sample.y
    left = np.arange(len(y)) < np.arange(len(y))[:, None]
    wrong = np.vstack([left, ~left]) != y
    first = wrong[wrong.sum(axis=1).argmin()]
    weights = np.where(first, 0.5 / first.sum(), 0.5 / (~first).sum())
    return Solution(page.scene, {"problem": f"{(wrong @ weights).min():.3g}"})


def _write_a_learner(page: Page) -> Solution:
    return Solution(page.scene, {"0": Attachment("mine.py", b"def learn(X, y):\n    return None\n").reply})


_SOLVERS = (
    _row_that_needs_not,
    _line_but_no_box,
    _error_by_hand,
    _how_many_draws,
    _real_draws,
    _kind_distribution,
    _list_and_nothing_simpler,
    _shatter_discs,
    _labellings_by_intervals,
    _convex_but_no_disc,
    _choose_k,
    _force_every_mistake,
    _two_rounds_by_hand,
    _write_a_learner,
)


def solved(lesson: Lesson, name: str) -> HandIn:
    student = Student(name, id=f"work of {name}")
    tasks = zip(student_version(lesson, student).tasks, _SOLVERS, strict=True)
    solutions = {task.id: solve(page) for (page, task), solve in tasks}
    return HandIn(student, lesson.title, "2026-01-02", solutions, lesson.id, edition_of(lesson))
