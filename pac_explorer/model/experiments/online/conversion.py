"""From a mistake bound to a PAC learner: keep the first h that is right on enough draws in a row."""

import math
from dataclasses import replace

import numpy as np

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.online.rounds import Match, play


def streak_needed(most_mistakes: int, epsilon: float, delta: float) -> int:
    return math.ceil((math.log(most_mistakes + 1) - math.log(delta)) / epsilon)


def streaks(mistakes: Array, m: int) -> Array:
    """How many draws each h in turn got right."""
    return np.asarray(np.diff(mistakes, prepend=-1, append=m) - 1)


def first_to_last(match: Match, needed: int) -> tuple[int, Concept] | None:
    """The number of draws at which some h completes its streak, and that h."""
    mistakes = play(match).mistakes
    lasting = np.flatnonzero(streaks(mistakes, match.sample.m) >= needed)
    if not len(lasting):
        return None
    start = int(mistakes[lasting[0] - 1]) + 1 if lasting[0] else 0
    return start + needed, play(replace(match, sample=match.sample.first(start))).belief.h
