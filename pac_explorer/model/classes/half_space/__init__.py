"""The class of half-spaces, on real vectors and on bits."""

import itertools
import math
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np

from pac_explorer.model.classes.half_space.linear_program import LINEAR_PROGRAM
from pac_explorer.model.classes.half_space.max_margin import MAX_MARGIN
from pac_explorer.model.classes.half_space.perceptron import ONLINE_PERCEPTRON, PERCEPTRON
from pac_explorer.model.classes.half_space.search import best_half_space
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.formulas import DecisionList, Junction
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, InThePlane
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.listing import CubeListing
from pac_explorer.model.core.polygons import convex_hull
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.labellings import by_half_planes
from pac_explorer.model.solvers.listing import by_listing, from_tables
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem


def _is_member(concept: Concept, k: int) -> bool:
    if isinstance(concept, DecisionList):
        return concept.width() <= 1
    return isinstance(concept, HalfSpace | Constant | Junction)


def _explain(witness: Sample, k: int, words: Words) -> str:
    sides = [(witness.positives, "positive"), (witness.negatives, "negative")]
    (few, label), (many, other) = sorted(sides, key=lambda side: len(side[0]))
    cut = "line" if witness.planar else "plane"
    if len(few) == 1:
        where = {2: "between", 3: "in the triangle of"}.get(len(many), "in the hull of")
        meeting = f"{words.capital_rows(few)} is {label} but lies {where} {words.rows(many)}, which are {other}."
    else:
        shape, meets = ("segment", "crosses") if len(many) == 2 else ("hull", "meets")
        meeting = f"The {shape} of {label} {words.rows(few)} {meets} that of {other} {words.rows(many)}."
    return f"{meeting} No {cut} can separate them."


def _random_target(n: int, k: int, random: Random) -> Concept:
    w = np.array([random.choice([-1, 1]) * random.randint(1, 5) for _ in range(n)], float)
    return HalfSpace.of(w, round(w.sum() / 2 + random.uniform(-0.12, 0.12) * math.hypot(*w), 1))


@cache
def _listing(n: int, k: int) -> CubeListing | None:
    if n > 4:
        return None
    # Up to four bits, weights from −3 to 3 give every threshold function.
    weights = sorted(itertools.product(range(-3, 4), repeat=n), key=lambda w: sum(map(abs, w)))
    scores = np.array(weights) @ all_rows(n).T
    cuts = np.arange(-3 * n - 1, 3 * n + 1) + 0.5

    def concept(index: int) -> Concept:
        w, b = np.array(weights[index // len(cuts)], float), cuts[index % len(cuts)]
        return HalfSpace.of(w, b) if w.any() else Constant(bool(b < 0))

    return from_tables((scores[:, None, :] > cuts[:, None]).reshape(-1, 2**n), concept)


def _search(problem: Problem) -> Members:
    listing = _listing(problem.sample.n, 0) if problem.sample.bits else None
    return by_listing(problem, listing) if listing else best_half_space(problem)


def _version_space(sample: Sample, points: Array) -> tuple[Array, Array]:
    """Every consistent (w, b) is a positive mix of lines through two hull corners, so those lines decide."""
    plus, minus = convex_hull(sample.X[sample.positives]), convex_hull(sample.X[sample.negatives])
    corners = np.vstack([plus, minus])
    signs = np.repeat([1, -1], [len(plus), len(minus)])
    all_plus = np.full(len(points), len(plus) > 0)
    all_minus = np.full(len(points), len(minus) > 0)
    found = 0
    for a, b in itertools.permutations(corners, 2):
        normal = np.array([a[1] - b[1], b[0] - a[0]])
        sides = signs * ((corners - a) @ normal)
        if normal.any() and sides.min() >= -1e-9 * np.abs(sides).max():
            scores = (points - a) @ normal
            all_plus &= scores > 0
            all_minus &= scores < 0
            found += 1
    # One point is the corner of no line, and forces no area.
    return all_plus & bool(found), ~(all_minus & bool(found))


_CAPACITY = Capacity(
    vc_dimension=lambda n, k: n + 1,
    why_no_more="By Radon's theorem, any n + 2 points with n variables split into two sets whose convex hulls meet. No "
    "half-space holds one of these sets and none of the other.",
    shattered=lambda n, k: shattered_sets.simplex(n),
    labellings=by_half_planes,
)

HALF_SPACE = ConceptClass(
    id="half-space",
    name="Half-spaces",
    noun="half-space",
    summary="w·x > b, on real numbers or bits; always + and always − included",
    learners=(MAX_MARGIN, LINEAR_PROGRAM, PERCEPTRON, fewest_errors(MAX_MARGIN, _search)),
    is_member=_is_member,
    random_target=_random_target,
    explain=_explain,
    domains=("bits", "reals"),
    online=(ONLINE_PERCEPTRON,),
    capacity=_CAPACITY,
    bits_capacity=replace(_CAPACITY, shattered=lambda n, k: shattered_sets.corner(n), listing=_listing),
    family="Shapes",
    plane=InThePlane(_version_space, hulls=True),
    also_called=("half-plane", "halfspace", "halfplane", "linear separator", "hyperplane", "linear classifier"),
)
