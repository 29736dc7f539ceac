"""Homework as each student gets it: their own numbers, and none of the answers."""

import hashlib
import os
import unicodedata
from dataclasses import replace
from random import Random

import numpy as np
from msgspec import structs

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.goals import Variation
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.model.core import limits
from pac_explorer.model.core.decimals import shifted, tidy
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Scene

_LONGEST_NAME = 100


def checked_name(text: str) -> str:
    name = " ".join(text.split())
    if not any(sign.isalnum() for sign in name) or len(name) > _LONGEST_NAME:
        raise InputError(f"Give a name or a student number, of at most {_LONGEST_NAME} characters.")
    return "".join(sign for sign in name if unicodedata.category(sign) != "Cc")


def name_key(name: str) -> str:
    """Capitals, spacing and the way an accent is encoded make no other student."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def own_version(lesson: Lesson, student: str) -> Lesson:
    if not student or not lesson.varies:
        return lesson
    return replace(lesson, pages=tuple(_own_page(page, student) for page in lesson.pages))


def _own_page(page: Page, student: str) -> Page:
    if page.goal is None or not page.goal.varies:
        return page
    scene = page.scene
    picks = page.question and page.ask.kind in ("columns", "points")  # those are known by their places
    for part in sorted(each for each in page.goal.varies if not (picks and each in ("examples", "draws", "m"))):
        digest = hashlib.sha256(f"{name_key(student)}\n{page.goal.id}\n{part}".encode()).digest()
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


def new_id() -> str:
    return os.urandom(6).hex()


def made_own(lesson: Lesson, public: Lesson) -> Lesson:
    """With new ids for the tasks that come from a lesson which every student has, with its answers."""
    known = {goal.id for _, goal in public.tasks}
    pages = (
        replace(page, goal=structs.replace(page.goal, id=new_id())) if page.goal and page.goal.id in known else page
        for page in lesson.pages
    )
    return replace(lesson, pages=tuple(pages))


def handed_out(lesson: Lesson) -> Lesson:
    """Beats go too, since they speak the answers."""

    def bare(page: Page) -> Page:
        goal = page.goal and structs.replace(
            page.goal,
            conditions=tuple(each.without_truth() if isinstance(each, Ask) else each for each in page.goal.conditions),
        )
        return replace(page, answer="", notes="", beats=(), ask=page.ask.without_truth(), goal=goal)

    return replace(lesson, pages=tuple(map(bare, lesson.pages)), handout=True)
