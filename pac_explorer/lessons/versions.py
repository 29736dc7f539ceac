"""Homework as each student gets it, with their own numbers."""

import hashlib
from dataclasses import replace
from random import Random

import numpy as np
from msgspec import structs

from pac_explorer.lessons.handout import without_own_slides
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import Arrangement, Variation
from pac_explorer.model.core import limits
from pac_explorer.model.core.decimals import shifted, tidy
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Scene


def student_version(lesson: Lesson, student: Student | None) -> Lesson:
    if student is None or not student.name or not lesson.varies:
        return lesson
    return replace(lesson, pages=tuple(_own_page(page, student, lesson.handout) for page in lesson.pages))


def variations_of(page: Page) -> list[Variation]:
    """Columns and examples that a question has the student pick are known by their places, and so stay."""
    varies = sorted(page.task.varies) if page.task else []
    if page.question and page.ask.kind in ("columns", "points"):
        return [part for part in varies if part not in ("examples", "draws", "m")]
    return varies


def with_layout_fixed(page: Page) -> Page:
    """From now on, neither a zoom nor one more example changes how each student's examples are rearranged."""
    if page.task is None or page.task.layout or "examples" not in page.task.varies:
        return page
    corners: tuple[float, ...] = ()
    if page.scene.planar:
        window = window_of(page.scene)
        corners = tuple(map(float, (*window.low, *window.high)))
    layout = Arrangement(page.scene.examples.m, corners)
    return replace(page, task=structs.replace(page.task, layout=layout))


def _own_page(page: Page, student: Student, is_handout: bool) -> Page:
    if page.has_generated_scene:
        from pac_explorer.lessons.posing import posed  # the first screen has no problem

        return posed(page, student.seed, with_answer=not is_handout)
    page = with_layout_fixed(page)
    if page.task is None or not page.task.varies:
        return page
    scene = page.scene
    for part in variations_of(page):
        digest = hashlib.sha256(f"{student.seed}\n{page.task.id}\n{part}".encode()).digest()
        random = Random(int.from_bytes(digest))
        if part == "examples" and page.task.layout:
            scene = replace(scene, examples=_rearranged(scene, page.task.layout, random))
        else:
            scene = _varied(scene, part, random)
    return replace(page, scene=scene, parts=without_own_slides(page.parts), slide_scenes=())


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
    return setup_edits.with_m(scene, min(round(near(scene.m, 0.3)), limits.most_examples(scene.n, scene.bits)))


def _rearranged(scene: Scene, layout: Arrangement, random: Random) -> Sample:
    """The rows are shuffled; and so are the columns, or the plane is mirrored and moved. What fitted still does."""

    def numbers(count: int) -> list[float]:
        return [random.random() for _ in range(count)]  # Python keeps only `random` the same for good

    sample = scene.examples
    row_keys = numbers(layout.rows)
    if scene.planar:
        window = Extent(layout.window[:2], layout.window[2:]) if layout.window else window_of(scene)
        mirrored = np.array(numbers(2)) < 0.5
        steps = 10 ** np.floor(np.log10(window.sides) - 2)
        offset = mirrored * 2 * window.centre + window.sides * (0.1 * np.array(numbers(2)) - 0.05)
        X = shifted(np.where(mirrored, -sample.X, sample.X), tidy(np.round(offset / steps) * steps))
    else:
        X = sample.X.take(np.argsort(numbers(sample.n), kind="stable"), axis=1)
    row_keys += numbers(sample.m - layout.rows)  # of the examples that a correction has added
    return replace(sample, X=X).take(np.argsort(row_keys[: sample.m], kind="stable"))
