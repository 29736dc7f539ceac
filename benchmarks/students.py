"""Made-up students who solve the built-in homework by reasoning, and never by asking the checker."""

import math

import numpy as np

from pac_explorer.files.chapters import built_in_homework
from pac_explorer.lessons.attachments import Attachment
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.marking import HandIn, Solution
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.versions import student_version
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import hypothesis_of
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.scene import Scene

HOMEWORK = built_in_homework()
_WORDS = {"0": "Because of what the lesson says."}


def _adding(scene: Scene, rows: list[Array], labels: list[bool]) -> Scene:
    return example_edits.add(scene, np.array(rows), np.array(labels))


def _row_that_needs_not(scene: Scene) -> Solution:
    positives = scene.sample.X[scene.sample.y]
    return Solution(_adding(scene, [positives[0] | ~positives.any(0)], [False]), _WORDS)


def _line_but_no_box(scene: Scene) -> Solution:
    (one, other), negatives = scene.sample.X[scene.sample.y], scene.sample.X[~scene.sample.y]
    corners = [np.array([one[0], other[1]]), np.array([other[0], one[1]])]
    return Solution(_adding(scene, [min(corners, key=lambda at: math.dist(at, negatives.mean(0)))], [False]))


def _error_by_hand(scene: Scene) -> Solution:
    return Solution(scene, {"0": f"{0.6 * 0.65 - np.ptp(scene.sample.X[scene.sample.y], axis=0).prod():.3f}"})


def _how_many_draws(scene: Scene) -> Solution:
    return Solution(scene, {"0": str(math.ceil(math.log((3**scene.n + 1) / scene.delta) / scene.epsilon)), "1": "0"})


def _real_draws(scene: Scene) -> Solution:
    """ε times m is what matters, and about 7.2 gives 5%."""
    return Solution(setup_edits.with_m(scene, round(7.1 / scene.epsilon)), _WORDS)


def _kind_distribution(scene: Scene) -> Solution:
    return Solution(setup_edits.for_trials(scene, distribution="gaussian(0.1, 0.1, 0.1, 0.1, 0)"), _WORDS)


def _list_and_nothing_simpler(scene: Scene) -> Solution:
    """Each label gets a row that has all that the rows of the other label share."""
    plus, minus = scene.sample.X[scene.sample.y][0], scene.sample.X[~scene.sample.y][0]
    return Solution(_adding(scene, [plus ^ minus, plus & ~minus], [True, False]))


def _shatter_discs(scene: Scene) -> Solution:
    given = scene.sample.X[0]
    return Solution(_adding(scene, [given + np.array([0.2, 0]), given + np.array([0, 0.2])], [True, True]), _WORDS)


def _labellings_by_intervals(scene: Scene) -> Solution:
    return Solution(scene, {"0": str(sum(math.comb(scene.m, i) for i in range(5))), "1": _WORDS["0"]})


def _convex_but_no_disc(scene: Scene) -> Solution:
    middle = scene.sample.X.mean(axis=0)
    return Solution(_adding(scene, [middle + np.array([0, side]) for side in (-0.05, 0.05)], [False, False]))


def _choose_k(scene: Scene) -> Solution:
    held_out, answers = (
        scene.oracle.test_draws(200).sample,
        [setup_edits.with_lenient_k(scene, k) for k in range(1, 21)],
    )
    errors = [np.sum(hypothesis_of(each.attempt).predict(held_out.X) != held_out.y) for each in answers]
    return Solution(scene, {"0": str(1 + np.argmin(errors)), "1": _WORDS["0"]})


def _force_every_mistake(scene: Scene) -> Solution:
    """Each positive differs from the first in one new bit."""
    return Solution(_adding(scene, list(scene.sample.X[0] ^ np.eye(scene.n, dtype=bool)), [True] * scene.n), _WORDS)


def _two_rounds_by_hand(scene: Scene) -> Solution:
    """The first stump's two mistakes come to weigh 1/4 each. The second errs on three of the others, of 1/12 each."""
    return Solution(scene, {"0": "0.25", "1": f"{math.log(3) / 2:.3f}"})


def _write_a_learner(scene: Scene) -> Solution:
    return Solution(scene, {"0": Attachment("mine.py", b"def learn(X, y):\n    return None\n").reply})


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
    return HandIn(student, lesson.title, "2026-01-02", {task.id: solve(page.scene) for (page, task), solve in tasks})
