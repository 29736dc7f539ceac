"""The picture of a scene in the plane, or on the line."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.notation import UNICODE, heading
from pac_explorer.model.core.polygons import convex_hull
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.distributions.circle import Circle
from pac_explorer.model.distributions.planar import Planar
from pac_explorer.model.distributions.population import Population
from pac_explorer.scene.plane_window import has_equal_axes, window_of
from pac_explorer.scene.prediction import MOST_TO_PICK_FROM
from pac_explorer.views.graphics import (
    Backdrop,
    Dimmed,
    Examples,
    Label,
    Level,
    Line,
    Marks,
    Normal,
    Plane,
    Region,
    Shape,
    Wash,
)
from pac_explorer.views.number_line import as_band, at_height, places_of
from pac_explorer.views.proofs import marks_of_proof
from pac_explorer.views.situation import Situation

_MOST_NUMBERED = 12
_MOST_TEST_POINTS = 20_000
# Each shape, with its line in the legend if it has one.
Layers = Iterator[tuple[Shape, str]]


def plane_picture(now: Situation) -> Plane:
    sample, layers = (
        now.sample,
        [*_ground(now), *_concepts(now), *marks_of_proof(now), *_examples(now), *_predicted(now)],
    )
    legend = [("plus", "positive"), ("minus", "negative")] if sample.m else []
    for shape, meaning in layers:
        if isinstance(shape, Wash):
            legend += zip(shape.roles, meaning.split("|"), strict=True)
        elif meaning and not isinstance(shape, Backdrop | Dimmed):
            legend.append(("test" if isinstance(shape, Examples) else shape.role, meaning))
    names = tuple(map(heading, sample.names))
    shapes = [as_band(each) if sample.n == 1 and isinstance(each, Region) else each for each, _ in layers]
    return Plane(window_of(now.scene), shapes, list(dict.fromkeys(legend)), names, has_equal_axes(now.scene))


def _ground(now: Situation) -> Layers:
    scene = now.scene
    if scene.draws_on or (now.target and scene.online is None):
        source = now.source
        yield _heat(source.distribution, "density"), "distribution D"
        if source.shifted:
            yield _heat(source.tested_on, "test-density"), "test distribution"
    if not scene.planar:
        yield Level("y", 0, "axis"), ""
        return
    space = scene.method.concept_class.plane.version_space
    if now.view.version_space and space and now.fit and now.fit.verdict == "consistent":
        sample = now.sample

        def strengths(points: Array) -> list[Array]:
            every, some = space(sample, points)
            return [every, some & ~every, ~some]

        wash = Wash((sample, space), ("all-plus", "split", "all-minus"), strengths)
        yield wash, "every fit says +|the fits disagree|every fit says −"


def _heat(distribution: Distribution, role: str) -> Shape:
    if isinstance(distribution, Population):
        return Marks(at_height(distribution.members.X), f"{role}-atom")
    if isinstance(distribution, Circle):
        return Line(distribution.at(np.linspace(0, 2 * np.pi, 361)), f"edge-{role}")

    def strengths(points: Array) -> list[Array]:
        assert isinstance(distribution, Planar)
        x, y = points.T
        density = distribution.density(x, y if distribution.n == 2 else np.abs(y) / 0.8)
        if not density.any():
            return [density]
        # An even density says little, so it is kept fainter.
        even = density[density > 0].min() == density.max()
        return [np.sqrt(density / density.max()) * (0.22 if even else 1)]

    return Wash(distribution, (role,), strengths)


def _concepts(now: Situation) -> Layers:
    scene, h, fit, target, batch = now.scene, now.drawn, now.fit, now.target, now.scene.online is None
    if h is not None:
        failed = now.hypothesis is None
        role = "candidate" if failed else "hypothesis-edge" if now.view.version_space else "hypothesis"
        tried = "a fit that it missed" if now.method.own else "last h tried"
        yield Region(h, role), tried if failed else "hypothesis h" if now.sample.m else ""
    if target is not None and h is not None and now.hypothesis is not None:
        yield Region(h, "error", target), "h and c disagree"
        yield Region(h, "hypothesis-edge"), ""
    if scene.planar and scene.method.concept_class.plane.hulls and now.view.hulls and not now.withheld and batch:
        for corners, role in zip(_hulls(now.sample), ("hull-plus", "hull-minus"), strict=True):
            if len(corners) > 1:
                yield Line(corners, role, closed=True), f"hull of the {UNICODE.sign(role == 'hull-plus')}"
    if scene.planar and h is not None and (boundary := h.boundary()):
        w, b = boundary
        yield Normal(w, b, "hypothesis-edge"), ""
        if fit and fit.margin and not now.midway:
            for side in (-1, 1):
                yield Region(HalfSpace.of(w, b + side * fit.margin), "margin"), "margin"
    if now.boost and now.boost.stump:
        yield Region(now.boost.stump, "weak-rule"), "new stump"
        for sides in (now.boost.stump.pieces() or ()) if scene.planar else ():
            yield from ((Normal(side[:2], side[2], "weak-rule-side", "+"), "") for side in sides)
    if target is not None:
        yield Region(target, "target"), "target c"
    if scene.shows("best") and now.realizability and not now.realizability.in_class and now.realizability.best:
        yield Region(now.realizability.best.hypothesis, "best"), "best in H"
    if scene.pinned is not None:
        yield Region(scene.pinned, "pinned"), "pinned h"
    if scene.guess is not None:
        yield Region(scene.guess, "guess"), "your guess"


def _predicted(now: Situation) -> Layers:
    prediction, X = now.view.prediction, places_of(now.sample)
    if prediction and (shape := prediction.shape):
        yield Region(shape, "guess"), "your guess"
    if prediction and prediction.kind == "points" and (prediction.open or prediction.reply):
        if rows := sorted(row for row in prediction.picked if row < len(X)):
            yield Marks(X[rows], "picked"), "your guess"
        named = {*now.witness, *(now.fit.support if now.fit else ())}  # those have their numbers already
        for row in set(range(min(len(X), MOST_TO_PICK_FROM))) - named:
            yield Label(X[row, 0], X[row, 1], str(row + 1), "probe"), ""


@lru_cache(maxsize=1)
def _hulls(sample: Sample) -> tuple[Array, Array]:
    return convex_hull(sample.X.take(sample.positives, axis=0)), convex_hull(sample.X.take(sample.negatives, axis=0))


def _examples(now: Situation) -> Layers:
    scene, X, fit = now.scene, places_of(now.sample), now.fit
    if now.view.chart == "test" and now.knows_truth and not now.withheld:
        test = now.source.test_draws(min(now.view.test_size, _MOST_TEST_POINTS), scene.trial).sample
        yield Examples(places_of(test), test.y, 0.5), "test draw"
    if now.test is not None:
        yield Examples(places_of(now.test), now.test.y, 0.5), "test example"
    yield Examples(X, now.sample.y, weights=now.boost.weights if now.boost else None), ""
    stepped = now.frame.rows if now.frame and now.midway and not now.boost else ()  # those swell
    supports = fit.support if fit and not now.midway else ()
    marked = [
        (now.flipped, "flipped", "flipped by noise"),
        (now.mistakes if not now.midway else (), "mistake", "h gets it wrong" if scene.online is None else "a mistake"),
        (supports, "support", "support point"),
        (now.witness, "witness", "witness"),
        (stepped, "step", "this step"),
        ([len(X) - 1] if scene.draws_on and len(X) and not now.midway else (), "newest", "newest draw"),
    ]
    for rows, role, meaning in marked:
        if len(rows):
            yield Marks(X[rows], role), meaning
        named = role in ("witness", "step", "support") or (
            role == "mistake" and now.method.own and not len(now.witness)
        )
        if named and len(rows) <= _MOST_NUMBERED:
            numbers: dict[tuple[float, float], list[str]] = {}  # those on one spot share a label
            for row in rows:
                numbers.setdefault((X[row, 0], X[row, 1]), []).append(str(row + 1))
            yield from ((Label(x, y, ", ".join(texts), role), "") for (x, y), texts in numbers.items())
    if now.probe is not None:
        answer = "?" if now.probe_answer is None else f"h says {UNICODE.sign(now.probe_answer)}"
        yield Marks(spot := at_height(now.probe), "probe"), ""
        yield Label(spot[0, 0], spot[0, 1], answer, "probe"), ""
