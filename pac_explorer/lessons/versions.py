"""Homework as each student gets it, with their own numbers."""

import hashlib
from dataclasses import replace
from random import Random

import numpy as np

from pac_explorer.lessons.goals import Variation
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.students import Student
from pac_explorer.model.core import limits
from pac_explorer.model.core.decimals import shifted, tidy
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Scene


def own_version(lesson: Lesson, student: Student | None) -> Lesson:
    if student is None or not student.name or not lesson.varies:
        return lesson
    return replace(lesson, pages=tuple(_own_page(page, student) for page in lesson.pages))


def _own_page(page: Page, student: Student) -> Page:
    if page.goal is None or not page.goal.varies:
        return page
    scene = page.scene
    picks = page.question and page.ask.kind in ("columns", "points")  # those are known by their places
    for part in sorted(each for each in page.goal.varies if not (picks and each in ("examples", "draws", "m"))):
        digest = hashlib.sha256(f"{student.seed}\n{page.goal.id}\n{part}".encode()).digest()
        scene = _varied(scene, part, Random(int.from_bytes(digest)))
    return replace(page, scene=scene, beats=())


def _varied(scene: Scene, part: Variation, random: Random) -> Scene:
    def near(value: float, spread: float) -> float:
        return value * (1 + spread * (2 * random.random() - 1))

    if part == "draws":
        return setup_edits.with_seed(scene, int(10**6 * random.random()))
    if part == "target":
        return setup_edits.with_random_target(scene, random)
    if part == "goal":
        epsilon, delta = (min(float(f"{near(each, 0.4):.2g}"), 0.99) for each in (scene.epsilon, scene.delta))
        return replace(scene, epsilon=epsilon, delta=delta)
    if part == "m":
        return setup_edits.with_m(scene, min(round(near(scene.m, 0.3)), limits.most_examples(scene.n, scene.bits)))
    return replace(scene, examples=_rearranged(scene, random))


def _rearranged(scene: Scene, random: Random) -> Sample:
    """The rows are shuffled; and so are the columns, or the plane is mirrored and moved. What fitted still does."""

    def shuffled(count: int) -> list[int]:
        return sorted(range(count), key=lambda _: random.random())  # Python keeps only `random` the same for good

    sample = scene.examples.take(np.array(shuffled(scene.examples.m), int))
    if not scene.planar:
        return replace(sample, X=sample.X.take(shuffled(sample.n), axis=1))
    window, mirrored = window_of(scene), np.array([random.random() < 0.5 for _ in range(2)])
    steps = 10 ** np.floor(np.log10(window.sides) - 2)
    offset = mirrored * 2 * window.centre + window.sides * [0.1 * random.random() - 0.05 for _ in range(2)]
    return replace(sample, X=shifted(np.where(mirrored, -sample.X, sample.X), tidy(np.round(offset / steps) * steps)))
