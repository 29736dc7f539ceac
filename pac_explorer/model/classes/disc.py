"""Closed discs, and balls in other dimensions. Lifted to (x, |x|²), a disc is what lies under a plane."""

import cmath
import decimal
import itertools
import math
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER, Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.polynomial import ellipse
from pac_explorer.model.core import limits
from pac_explorer.model.core.arrangement import Edges
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.concept_class import Capacity, ConceptClass
from pac_explorer.model.core.decimals import EXACT, as_decimals, as_fraction, shifted, tidy
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree, first_mistake
from pac_explorer.model.core.notation import TEXT, Notation, agree, counted, digits_to_tell_apart
from pac_explorer.model.core.polygons import ROUNDING, Extent, areas, centred, clipped, corners_of, region
from pac_explorer.model.core.sample import Array, Names, Sample
from pac_explorer.model.core.tokens import Tokens, require_reals
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.exact_separation import more_rows, separate_exactly
from pac_explorer.model.solvers.hitting_sets import by_hitting_sets
from pac_explorer.model.solvers.labellings import by_discs
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem
from pac_explorer.model.solvers.separation import nearest_points

PSEUDOCODE = (
    "lift x to (x, |x|²), so a disc is a plane",
    "repeat",
    "    separate the lifted examples kept so far",
    "    if the + cannot be below: no consistent h",
    "    h ← the disc under that plane",
    "    keep the examples deepest in its margin",
    "until the margin is empty; return h",
)
_CORNERS_DRAWN = 240
_MOST_SWEPT, _QUICKLY_SWEPT = 2_000, 200


@dataclass(frozen=True)
class Disc(Concept):
    """A closed disc, or a ball in other dimensions. It may be a point.

    Numbers mean their decimals: (0.3, 0.4) is on the edge of disc(0, 0, 0.5).
    """

    centre: tuple[float, ...]
    radius: float
    takes_reals = True
    example = "disc(x, y, radius)"
    shape_name = "disc"

    @staticmethod
    def of(centre: Array, radius: float) -> "Disc":
        return Disc(tuple((centre + 0.0).tolist()), float(radius))

    def predict(self, X: Array) -> Array:
        gaps = _distances(X, np.array(self.centre)) - self.radius
        inside: Array = gaps <= 0
        slack = 4 * (len(self.centre) + 2) * ROUNDING * (max(map(abs, self.centre)) + self.radius)
        if len(close := np.flatnonzero(np.abs(gaps) <= slack)):
            with decimal.localcontext(EXACT):
                offsets = as_decimals(X[close]) - as_decimals(self.centre)
                inside[close] = (offsets * offsets).sum(axis=1) <= as_decimals(self.radius) ** 2
        return inside

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        digits = max(digits_to_tell_apart(value, value + self.radius) for value in self.centre)
        centre = joined(
            [notation.number(value, digits) for value in self.centre[:most]], len(self.centre), ", ", notation
        )
        return f"{notation.word('disc')}({centre}, {notation.number(self.radius, digits)})"

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if [token.text.lower() for token in tokens.all[:2]] != ["disc", "("] or not tokens.skip_word("disc"):
            return None
        *centre, radius = tokens.numbers("(", ")")
        require_reals("A disc", bits)
        if len(centre) != len(names) or radius < 0:
            raise InputError(f"A disc needs {counted(len(names), 'number')} for its centre, and a radius of 0 or more.")
        return Disc(tuple(centre), radius + 0.0)

    def reordered(self, order: Sequence[int]) -> "Disc":
        return Disc(tuple(self.centre[j] for j in order), self.radius)

    def size(self) -> tuple[int, str]:
        return len(self.centre) + 1, "number"

    def resembles(self, other: Concept) -> bool:
        return isinstance(other, Disc) and np.allclose(
            [*self.centre, self.radius], [*other.centre, other.radius], 1e-9, 0
        )

    def change_from(self, before: Concept, names: Names) -> str:
        return "moves the disc" if isinstance(before, Disc) else ""

    def scores(self, X: Array) -> tuple[str, Array]:
        return "radius − distance from the centre", self.radius - _distances(X, np.array(self.centre))

    def alike(self) -> list[Concept]:
        inside = ellipse(np.array(self.centre), np.full(len(self.centre), self.radius))
        return [inside] if inside else []

    def boxes(self, n: int) -> Array | None:
        return self.centre[0] + np.array([[[-self.radius], [self.radius]]]) if n == len(self.centre) == 1 else None

    def edges(self) -> Edges:
        return Edges(circles=np.array([[*self.centre, self.radius]]))

    def on_circle(self, centre: Array, radius: float) -> Concept:
        """Taking the circle's equation from the disc's leaves a half-plane: towards·(x − centre) ≥ level."""
        towards = [as_fraction(own) - as_fraction(other) for own, other in zip(self.centre, centre, strict=True)]
        apart_squared, radius_squared = sum(each**2 for each in towards), as_fraction(radius) ** 2
        level = (radius_squared + apart_squared - as_fraction(self.radius) ** 2) / 2
        if level**2 >= apart_squared * radius_squared:
            return Constant(level <= 0)
        longest = max(map(abs, towards))
        w = [each / longest for each in towards]
        b = level / longest + sum(weight * as_fraction(middle) for weight, middle in zip(w, centre, strict=True))
        return HalfSpace.of(np.array(w, float), float(b))

    def area_apart(self, other: Concept, frame: Extent) -> float | None:
        whole = corners_of(frame)[0]
        if isinstance(other, Disc):
            theirs, shared = _area(whole, [other]), _area(whole, list({self, other}))
        elif (pieces := other.pieces()) is not None:
            polygons = [region(sides, frame) for sides in pieces]
            theirs, shared = sum(areas(each)[0] for each in polygons), sum(_area(each[0], [self]) for each in polygons)
        else:
            return None
        area = float(_area(whole, [self]) + theirs - 2 * shared)
        # A far centre would leave few digits of a small area.
        reach = max(each.radius for each in (self, other) if isinstance(each, Disc))
        return area if reach < 1e3 * frame.sides.max() else None

    def nudges(self, bulk: Extent) -> tuple[int, Callable[[Array], Concept]]:
        size = bulk.sides.max()
        return 3, lambda by: Disc.of(self.centre + by[:2] * size, abs(self.radius + by[2] * size))

    def outline(self, frame: Extent) -> list[Array]:
        """With more corners on the arc that faces the frame, which is all that shows of a large disc."""
        towards, reach = frame.centre - self.centre, math.hypot(*frame.sides)
        facing, spread = math.atan2(towards[1], towards[0]), min(math.pi, reach / max(self.radius, 1e-300))
        angles = np.union1d(
            np.linspace(-math.pi, math.pi, _CORNERS_DRAWN), np.linspace(-spread, spread, _CORNERS_DRAWN)
        )
        ring = self.centre + self.radius * np.column_stack([np.cos(facing + angles), np.sin(facing + angles)])
        return [clipped(ring[None], Box(frame.low, frame.high).pieces()[0])[0]]

    def handles(self, window: Extent) -> Array:
        """The centre, and four points of the edge."""
        return np.asarray(self.centre + self.radius * np.array([[0, 0], [1, 0], [0, 1], [-1, 0], [0, -1]]))

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept:
        return Disc(self.centre, float(f"{math.dist(self.centre, to):.4g}")) if handle else Disc.of(to, self.radius)

    def moved(self, by: Array) -> Concept:
        return Disc.of(shifted(np.array([self.centre]), by)[0], self.radius)

    @classmethod
    def dragged(cls, start: Array, end: Array) -> Concept:
        return Disc.of(tidy((start + end) / 2), float(tidy(np.abs(end - start).max() / 2)))


def _distances(X: Array, centre: Array) -> Array:
    offsets = X - centre
    size = float(np.abs(offsets).max(initial=0)) or 1.0  # so that no square is lost to 0
    return np.asarray(size * np.sqrt(np.einsum("ij,ij->i", offsets / size, offsets / size)))


def _area(polygon: Array, discs: list[Disc]) -> float:
    """Of what lies in a convex polygon and in every disc, by Green's theorem along its edges and arcs."""
    corners = [complex(*corner) for corner in polygon.tolist()]
    edges = [(a, b - a) for a, b in zip(corners, corners[1:] + corners[:1], strict=True) if abs(b - a) > 1e-14]
    circles = [(complex(*disc.centre), disc.radius) for disc in discs]
    if areas(polygon[None])[0] < 1e-28 or not all(radius for _, radius in circles):
        return 0.0
    twice = 0.0
    for start, along in edges:
        enters, leaves = 0.0, 1.0
        for centre, radius in circles:
            seen = (centre - start) / along  # where the edge runs from 0 to 1
            half = math.sqrt(max(0, (radius / abs(along)) ** 2 - seen.imag**2))
            enters, leaves = max(enters, seen.real - half), min(leaves, seen.real + half)
        twice += max(0, leaves - enters) * (start.conjugate() * along).imag
    for centre, radius in circles:
        # Each edge or circle keeps the angles whose cosine, from some direction, is at least some number.
        arcs = [
            (cmath.phase(1j * along), ((start - centre) / along).imag * abs(along) / radius) for start, along in edges
        ]
        for other, its_radius in circles:
            if apart := abs(other - centre):
                cosine = (radius**2 + apart**2 - its_radius**2) / (2 * radius * apart)
                arcs.append((cmath.phase(other - centre), cosine))
            elif its_radius < radius:
                arcs.append((0, 2))
        cuts = [
            (middle + side * math.acos(cosine)) % math.tau
            for middle, cosine in arcs
            if abs(cosine) < 1
            for side in (-1, 1)
        ]
        for first, last in itertools.pairwise(sorted([0, *cuts, math.tau])):
            if all(cosine < 1 and math.cos((first + last) / 2 - middle) >= cosine for middle, cosine in arcs):
                chord = radius * (cmath.exp(1j * last) - cmath.exp(1j * first))
                twice += radius**2 * (last - first) + (centre.conjugate() * chord).imag
    return twice / 2


def lift_and_part(given: LearnerInput) -> Steps:
    sample = given.sample
    h: Concept | None = NEVER
    if not len(sample.positives):
        yield Step(6, lambda w: "No example is positive, so h is empty.", lambda: h)
        return LearnerOutput(h)
    lift = _Lift(sample)
    yield Step(0, lambda w: f"Lift {counted(sample.m, 'example')} onto the paraboloid of height |x|².")
    kept, h = sample.positives[:1], _disc_about(lift.origin, sample)
    if len(sample.negatives):
        for found in nearest_points(lift.sample.X, lift.sample, given.budget):
            kept = np.unique(lift.rows[found.support])
            if found.w is None:
                break
            h = _disc_about(lift.centre_under(found.w, found.support), sample.take(kept))
            yield Step(4, lambda w: f"h separates {w.rows(kept)}.", lambda: h, kept)
            if len(intruders := np.setdiff1d(lift.rows[found.intruders], kept)):
                yield Step(5, lambda w: f"Keep {w.rows(intruders)} too.", lambda: h, intruders)
    if h is None or len(first_mistake(sample, h)):
        output = _settle(sample, kept, given.budget.for_search())
        if output.hypothesis is None:
            rows = () if output.witness is None else output.witness
            yield Step(3, output.remark or (lambda w: f"No disc separates {w.rows(rows)}."), lambda: h, rows)
            return output
        h = output.hypothesis
    yield all_agree(6, h)
    return LearnerOutput(h)


class _Lift:
    """The examples on the bowl. A negative gets a second copy, level with the highest positive, since a plane with the
    + above it would mean the outside of a disc.
    """

    def __init__(self, sample: Sample, exact: bool = False) -> None:
        around = Extent.around(sample.X[sample.positives])
        self.origin, self.unit = around.centre, around.sides.max() / 2 or np.ptp(sample.X, axis=0).max() or 1.0
        with decimal.localcontext(EXACT):
            if exact:
                self.unit, X = 1.0, as_decimals(sample.X) - as_decimals(self.origin)
            else:
                X = np.clip((sample.X - self.origin) / self.unit, -1e50, 1e50)
            heights = (X * X).sum(axis=1)
        top = heights[sample.positives].max()
        low = sample.negatives[heights[sample.negatives] < top]
        self.rows = np.concatenate([np.arange(sample.m), low])
        lifted = np.column_stack([X[self.rows], np.concatenate([heights, np.full(len(low), top)])])
        self.sample = Sample(lifted, sample.y[self.rows], (*sample.names, "height"))

    def centre_under(self, w: Array, rows: Array) -> Array:
        """Of the disc under a plane that parts these lifted rows. An upright one, a half-plane, is tilted a little."""
        part = self.sample.take(rows)
        X = part.X.astype(float)
        scores = X[:, :-1] @ w[:-1] + X[:, -1] * min(w[-1], 0)
        gap = scores[part.positives].min() - scores[part.negatives].max()
        tilt = max(-w[-1], gap / (2 * X[part.positives, -1].max() or 1))
        return np.asarray(self.origin + self.unit * w[:-1] / (2 * tilt)) if tilt > 1e-50 else self.origin


def _disc_about(centre: Array, sample: Sample) -> Disc | None:
    """Its edge runs halfway from the furthest positive to the nearest negative, or just past the positives."""
    if np.abs(centre).max() > limits.MAGNITUDE:
        return None
    distances = _distances(sample.X, centre)
    inner = distances[sample.positives].max()
    outer = (
        distances[sample.negatives].min()
        if len(sample.negatives)
        else inner + 1e-13 * (inner and inner + np.abs(centre).max())
    )
    return Disc.of(centre, min((inner + outer) / 2, limits.MAGNITUDE))


def _settle(sample: Sample, kept: Array, budget: Budget) -> LearnerOutput:
    """The same loop in exact arithmetic, for when floats have found no disc."""
    while True:
        part = sample.take(kept)
        h = _disc_about(Extent.around(part.X).centre, part)
        if len(part.negatives):
            lift = _Lift(part, exact=True)
            answer = separate_exactly(lift.sample.X, lift.sample.y, budget)
            if answer.meeting is not None:
                return LearnerOutput(witness=kept[np.unique(lift.rows[answer.meeting])])
            assert answer.normal is not None
            h = _disc_about(lift.centre_under(answer.normal, np.arange(lift.sample.m)), part)
        budget.spend(100 + sample.cells / 50)
        wrong = kept if h is None else np.flatnonzero(h.predict(sample.X) != sample.y)
        if not len(wrong):
            return LearnerOutput(h)
        wrong = np.setdiff1d(wrong, kept)
        if h is not None and len(wrong):
            kept = np.append(kept, wrong[np.abs(_distances(sample.X[wrong], np.array(h.centre)) - h.radius).argmax()])
        elif len(kept) < sample.m:
            kept = np.append(kept, more_rows(kept, sample.m))
        else:
            return LearnerOutput(
                remark=lambda w: "A disc may be consistent, but by a margin too small for floating-point numbers."
            )


def _search(problem: Problem) -> Members:
    yield NEVER
    sample = problem.sample
    if len(sample.positives):
        yield Disc.of(sample.X[problem.gains.argmax()], 0)
    if sample.planar and sample.m > _QUICKLY_SWEPT:
        yield from _through_pairs(problem.thinned(_QUICKLY_SWEPT))
    if not sample.planar or sample.m > _QUICKLY_SWEPT:
        yield from _walk(problem)
    if sample.planar and sample.m > _MOST_SWEPT:
        return f"the exact sweep takes at most {_MOST_SWEPT:,} distinct points"
    if sample.planar and (yield from _through_pairs(problem)):
        return None
    return (yield from by_hitting_sets(problem))


def _walk(problem: Problem) -> Iterator[Concept]:
    """A guess: try seeded centres ever nearer the best so far, each with the radius that suits it best."""
    sample, random = problem.sample, Random(0)
    if not len(sample.positives):
        return
    inside = sample.X[sample.positives]
    centre = np.array(problem.best.centre) if isinstance(problem.best, Disc) and sample.planar else inside.mean(axis=0)
    most = -np.inf
    for reach in [0, *np.geomspace(0.3, 0.003, 50 * sample.n)]:
        problem.budget.spend(60 + sample.m / 15 + sample.cells / 100)
        tried = centre + reach * np.ptp(inside, axis=0) * [random.random() - 0.5 for _ in centre]
        distances = _distances(sample.X, tried)
        order = np.argsort(distances, kind="stable")
        totals = problem.gains[order].cumsum()
        if totals.max() > most and np.abs(tried).max() <= limits.MAGNITUDE:
            most, centre, last = totals.max(), tried, totals.argmax()
            yield Disc.of(centre, min(distances[order[last : last + 2]].mean(), limits.MAGNITUDE))


def _through_pairs(problem: Problem) -> Generator[Concept, None, bool]:
    """A disc can shrink until two positives lie on its edge, so sweep the discs through each pair of them.

    Points that rounding leaves in doubt count as right, so no disc beats the best found here. Returns whether one
    really does as well.
    """
    sample, gains = problem.sample, problem.gains
    if len(sample.positives) < 2:
        return True
    Z, scale = centred(sample.X)
    blur = 64 * ROUNDING * (1 + np.abs(sample.X).max() / scale[0])
    most, best = -np.inf, sample.y
    for place, p in enumerate(sample.positives[:-1], 1):
        others = Z[sample.positives[place:]]
        problem.budget.spend(100 + len(others) * sample.m / 10)
        # The disc whose centre is t along their bisector holds x if power ≤ t·side.
        power = (Z * (Z - Z[p])).sum(axis=1) - others @ (Z - Z[p]).T
        side = (others - Z[p])[:, ::-1] * [1, -1] @ (Z - Z[p]).T
        in_line = np.abs(side) <= 4 * blur
        side[in_line] = 1
        t = power / side
        t -= np.sign(side * gains) * 2 * blur * (1 + np.abs(t)) / np.abs(side)
        starts_inside = np.where(in_line, sample.y | (power < -4 * blur), side < 0)
        changes, order = np.where(in_line, 0, np.sign(side) * gains), np.argsort(t, axis=1, kind="stable")
        passed = np.pad(np.take_along_axis(changes, order, axis=1).cumsum(axis=1), ((0, 0), (1, 0)))
        totals = (starts_inside @ gains)[:, None] + passed
        pair, count = np.unravel_index(totals.argmax(), totals.shape)
        if totals[pair, count] > most:
            most, best = totals[pair, count], starts_inside[pair].copy()
            best[order[pair, :count]] ^= ~in_line[pair, order[pair, :count]]
    if h := problem.decide(sample.take(np.flatnonzero(best == sample.y))).hypothesis:
        yield h
    return h is not None


def _explain(witness: Sample, k: int, words: Words) -> str:
    positives, negatives = witness.positives, witness.negatives
    return (
        f"{words.capital_rows(positives)} are positive. Every disc that contains them also contains "
        f"{agree(negatives, '', 'one of ')}{words.rows(negatives)}, which {agree(negatives, 'is', 'are')} negative."
    )


def _random_target(n: int, k: int, random: Random) -> Concept:
    centre = np.round([random.uniform(0.4, 0.6) for _ in range(n)], 2)
    return Disc.of(centre, round(random.uniform(0.22, 0.36) * math.sqrt(n / 2), 2))


LIFT_AND_PART = Learner("lifting", "Lift and separate", PSEUDOCODE, lift_and_part)

DISC = ConceptClass(
    id="disc",
    name="Discs",
    noun="disc",
    summary="closed discs, or balls in other dimensions; a point and the empty set included",
    learners=(LIFT_AND_PART, fewest_errors(LIFT_AND_PART, _search)),
    is_member=lambda concept, k: isinstance(concept, Disc) or concept == NEVER,
    random_target=_random_target,
    domains=("reals",),
    capacity=Capacity(
        vc_dimension=lambda n, k: n + 1,
        why_no_more="If discs give some points a labelling and its opposite, then so does a half-space. By Radon's "
        "theorem, no n + 2 points with n variables are shattered by half-spaces.",
        shattered=lambda n, k: shattered_sets.simplex(n),
        labellings=by_discs,
    ),
    family="Shapes",
    explain=_explain,
    also_called=("disk", "circle", "ball"),
)
