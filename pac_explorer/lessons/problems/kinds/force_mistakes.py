"""Play the adversary against the Halving algorithm."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import (
    require_same_variables,
)
from pac_explorer.lessons.problems.making import (
    labelled,
    scene_of,
    spot,
    unveiled,
)
from pac_explorer.model.classes.conjunctions import MONOTONE_CONJUNCTION, MONOTONE_DISJUNCTION
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import UNICODE, with_article
from pac_explorer.model.core.sample import Array, Sample

Round = tuple[int, bool]  # the number of a point, and its label


def _plan(labels: Array, alive: Array) -> list[Round]:
    """A longest run of mistakes that can be forced. `labels` has a row for each hypothesis."""

    @cache
    def longest(members: tuple[int, ...]) -> tuple[Round, ...]:
        best: tuple[Round, ...] = ()
        for point, column in enumerate(labels[list(members)].T):
            label = 2 * int(column.sum()) < len(members)
            left = tuple(member for member, says in zip(members, column, strict=True) if says == label)
            if left and len(longest(left)) >= len(best):
                best = ((point, label), *longest(left))
        return best

    return list(longest(tuple(np.flatnonzero(alive).tolist())))


def _votes(labels: Array, rounds: list[Round]) -> Iterator[tuple[int, int]]:
    """In each round, how many survivors give the wrong label, and how many the right one."""
    alive = np.ones(len(labels), bool)
    for point, label in rounds:
        right = alive & (labels[:, point] == label)
        yield int((alive & ~right).sum()), int(right.sum())
        alive = right


def pose(level: int, luck: Luck) -> Exercise | None:
    n, class_id = ((3, MONOTONE_CONJUNCTION.id), (4, MONOTONE_CONJUNCTION.id), (4, MONOTONE_DISJUNCTION.id))[level - 1]
    cube = np.array(list(itertools.product((False, True), repeat=n)))
    labels = (cube[:, None] & cube).any(axis=2) if level == 3 else (~cube[:, None] | cube).all(axis=2)
    opening = (luck.whole(0, len(cube) - 1), luck.chance(0.5))
    plan = _plan(labels, labels[:, opening[0]] == opening[1])
    if len(plan) < n - 1:
        return None

    def sample_of(rounds: list[Round]) -> Sample:
        return labelled(cube[[point for point, _ in rounds]], [label for _, label in rounds])

    given = sample_of([opening])
    scene = replace(unveiled(scene_of(given, class_id, "editing", "verdict")), online="halving")

    def judge(examples: Sample) -> Feedback:
        require_same_variables(examples, given)
        rounds = list(zip((examples.X @ (2 ** np.arange(n))[::-1]).tolist(), examples.y.tolist(), strict=True))
        if rounds[:1] != [opening]:
            raise InputError("Keep the first round as it is. Reset brings it back.")
        made, wasted = 0, ""
        for number, ((wrong, right), (_, label)) in enumerate(zip(_votes(labels, rounds), rounds, strict=True), 1):
            if not right:
                reason = (
                    f"No hypothesis that had survived gives the label of round {number}. An adversary may not do that."
                )
                return Feedback(False, f"Not yet: no {scene.spec.noun} is consistent.", reason)
            is_mistake = wrong > right or (wrong == right and not label)
            made += is_mistake and number > 1
            if number > 1 and not wasted and wrong > right + 1:
                wasted = (
                    f"Round {number} left only {right} of {wrong + right} hypotheses. A closer vote leaves you more."
                )
        if made >= len(plan):
            return RIGHT
        return Feedback(
            False,
            f"Not yet: you have forced {made} of {len(plan)}.",
            wasted or "Offer a row on which the survivors disagree, and give the label of the minority.",
        )

    moves = zip(plan, list(_votes(labels, [opening, *plan]))[1:], strict=True)
    steps = [
        f"- Offer {spot(cube[point])} with the label {UNICODE.sign(label)}. "
        f"Only {right} of the {wrong + right} survivors say so."
        for (point, label), (wrong, right) in moves
    ]
    return Exercise(
        "Force mistakes from Halving",
        f"Halving learns {with_article(scene.spec.noun)} of {n} variables, and says + on a tie. "
        "One round has been played. "
        f"Force {len(plan)} more mistakes, with labels that some hypothesis is consistent with.",
        "examples",
        judge,
        sample_of([opening, *plan]),
        (
            "Each mistake rules out at least half of the survivors. So make each vote as close as you can.",
            f"A row with a single {'1' if level == 3 else '0'} asks about just one variable.",
        ),
        "One way is the following.\n\n" + "\n".join(steps),
        scene,
        slips=(sample_of([opening, *plan[:-1]]), sample_of([opening, (opening[0], not opening[1])])),
    )


_PAGES = (("15-mistake-bounds", "The Halving algorithm"),)
KIND = Kind("force-mistakes", "Force mistakes from Halving", "mistakes", _PAGES, pose)
