"""Homework, when a student or a teacher has switched between By hand, Random and Online."""

from dataclasses import replace

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.conditions import Fits
from pac_explorer.lessons.handout import for_students
from pac_explorer.lessons.tasks import Task, scene_checks
from pac_explorer.scene import sources, starters
from pac_explorer.scene.scene import Source
from tests.lessons.made import page_of

TASK = Task((Fits(fits=False),))


def test_a_solution_still_counts_after_a_look_at_online():
    solved = starters.xor()
    start = replace(solved, examples=solved.examples.first(2))
    for scene, is_met in ((solved, True), (start, False)):
        (check,) = scene_checks(TASK, sources.switch(scene, Source.ONLINE), start, Work())
        assert check.met == is_met


def test_what_the_teacher_has_set_aside_is_not_handed_out():
    page = page_of("Online", sources.switch(starters.xor(), Source.ONLINE), task=TASK)
    assert page.scene.kept_examples and not for_students(page, with_answers=False).scene.kept_examples
