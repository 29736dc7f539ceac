"""Homework goals, each checked by computing it."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from pac_explorer.lessons.lesson import Page
from pac_explorer.model.classes.conjunctions import CONJUNCTION, MONOTONE_CONJUNCTION
from pac_explorer.model.classes.decision_list import DECISION_LIST
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.notation import counted, percent
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of
from pac_explorer.model.experiments.method import Method
from pac_explorer.model.experiments.realizability import perfect_member
from pac_explorer.model.experiments.shattering import MOST_EXAMPLES, labellings
from pac_explorer.model.experiments.sweep import judge
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene.scene import Scene, View
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, note

_TRIALS = 5_000
Progress = tuple[bool, str]


@dataclass(frozen=True)
class Goal:
    name: str
    bits: bool | None  # the domain that it needs; None for either
    check: Callable[[Scene, Scene], Progress]  # the student's scene, and the page's


def _fits(sample: Sample, concept_class: ConceptClass) -> bool:
    return hypothesis_of(Attempt(sample, Method.of(concept_class.id), None)) is not None


def _break_conjunction(scene: Scene, start: Scene) -> Progress:
    sample, given = scene.sample, start.sample
    if not (np.array_equal(sample.X[: given.m], given.X) and np.array_equal(sample.y[: given.m], given.y)):
        return False, "Keep the given rows as they are, and add yours below."
    if _fits(sample, MONOTONE_CONJUNCTION):
        return False, "A monotone conjunction still fits."
    if sample.m > given.m + 1:
        return False, f"Nothing fits, but it can be done with fewer than {sample.m - given.m} new rows."
    return True, "One new row is enough, and none is too few."


def _three_in_line(sample: Sample) -> bool:
    points = [[Fraction(repr(value)) for value in point] for point in sample.X.tolist()]
    return any(
        (bx - ax) * (cy - ay) == (by - ay) * (cx - ax)
        for (ax, ay), (bx, by), (cx, cy) in itertools.combinations(points, 3)
    )


def _break_half_plane(scene: Scene, start: Scene) -> Progress:
    sample = scene.sample
    if _fits(sample, HALF_SPACE):
        return False, "A half-plane still fits."
    if sample.m > 4:
        return False, f"Nothing fits, but it can be done with fewer than {sample.m} points."
    if len(np.unique(sample.X, axis=0)) < sample.m or _three_in_line(sample):
        return False, "The points must be distinct, with no three in a line."
    return True, "Four points do it, and three that are not in a line never can."


def _real_m(scene: Scene, start: Scene) -> Progress:
    if not scene.draws_on or not scene.m:
        return False, "Set m with the slider."
    judged = judge(replace(start.experiment, m=scene.m), start.delta)
    found = f"At m = {scene.m}, {percent(judged.rate.value)} of {judged.rate.runs:,} runs fail"
    if judged.verdict != "least":
        return False, f"{found}: {'too many' if judged.verdict == 'too few' else 'fewer draws would do'}."
    return True, f"{found}: δ, to within sampling error." if judged.close else f"{found}, and fewer draws would not do."


def _hard_distribution(scene: Scene, start: Scene) -> Progress:
    if not scene.draws_on or isinstance(scene.distribution, OwnExamples):
        return False, "Turn on random draws from a distribution."
    result = tally(replace(start.experiment, source=replace(scene.source.as_trained(), seed=start.seed)), _TRIALS)
    found = f"At m = {start.m}, {percent(result.failure_rate)} of {result.count:,} runs fail under this distribution"
    in_class = perfect_member(scene.source, start.method) is not None
    # Three standard errors, so that trying many distributions does not succeed by luck.
    if in_class and result.failure_rate > start.delta + 3 * math.sqrt(start.delta / result.count):
        return True, f"{found}: more than δ."
    outside = "" if in_class else " The target must stay in the class."
    return False, f"{found}; it takes clearly more than {percent(start.delta)}.{outside}"


def _list_not_conjunction(scene: Scene, start: Scene) -> Progress:
    if _fits(scene.sample, CONJUNCTION):
        return False, "A conjunction still fits."
    if not _fits(scene.sample, DECISION_LIST):
        return False, "No conjunction fits, but no decision list does either."
    return True, "A decision list fits, and no conjunction does."


def _shatter(scene: Scene, start: Scene) -> Progress:
    sample, method = scene.sample, start.method
    if sample.n != start.n:
        return False, f"Keep the {counted(start.n, 'variable')}."
    if sample.m > MOST_EXAMPLES:
        return False, f"Use at most {MOST_EXAMPLES} examples."
    realised = sum(labelling.hypothesis is not None for labelling in labellings(sample, method))
    if realised < 2**sample.m:
        return False, f"Only {realised} of the {2**sample.m} labellings can be realised."
    dimension = method.concept_class.capacity.vc_dimension(sample.n, method.k)
    if sample.m == dimension:
        return True, f"{counted(sample.m, 'example')} shattered, and no larger set can be."
    return False, f"{counted(sample.m, 'example')} shattered. Can you do more?"


GOALS = {
    "break-conjunction": Goal("Add the fewest rows that leave no monotone conjunction", True, _break_conjunction),
    "break-half-plane": Goal("Place the fewest points that no half-plane fits", False, _break_half_plane),
    "real-m": Goal("Find the m that really gives ε and δ", None, _real_m),
    "hard-distribution": Goal("Find a distribution on which this m is too few", None, _hard_distribution),
    "list-not-conjunction": Goal(
        "Make a table that a decision list fits and no conjunction", True, _list_not_conjunction
    ),
    "shatter": Goal("Shatter as many examples as the class can", None, _shatter),
}


def progress(goal_id: str, scene: Scene, start: Scene) -> Progress:
    bits = GOALS[goal_id].bits
    needed = (start.bits, start.planar) if bits is None else (bits, not bits)
    if (scene.bits, scene.planar) != needed:
        return False, f"This goal is met in the {'plane' if needed[1] else 'table'}."
    return GOALS[goal_id].check(scene, start)


def goal_status(now: Situation, page: Page) -> list[Paragraph]:
    job = now.work.result("goal", progress, page.goal, replace(now.scene, view=View()), page.scene)
    if job.value is None:
        return [note(job.refusal or "Checking…")]
    met, reason = job.value
    return [Paragraph("✓ Goal met", "good") if met else Paragraph("Goal not met", "strong"), Paragraph(reason)]
