"""The picture of a scene in the plane, or on the line."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.notation import heading
from pac_explorer.model.core.polygons import convex_hull
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.distributions.circle import Circle
from pac_explorer.model.distributions.planar import Planar
from pac_explorer.model.distributions.population import Population
from pac_explorer.scene.plane_window import has_equal_axes, window_of
from pac_explorer.scene.visibility import Secret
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
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import in_symbols
from pac_explorer.views.version_space import AREAS, shading

_MOST_NUMBERED = 12
_MOST_TEST_POINTS = 20_000

# Each shape, with its line in the legend if it has one.
Layers = Iterator[tuple[Shape, str]]


def plane_picture(run: Run) -> Plane:
    sample = run.sample
    layers = [
        *_ground(run),
        *_hypothesis(run),
        *_geometry(run),
        *_other_concepts(run),
        *marks_of_proof(run),
        *_examples(run),
        *_predicted(run),
    ]
    legend = [("plus", "positive"), ("minus", "negative")] if sample.m else []
    for shape, meaning in layers:
        if isinstance(shape, Wash):
            legend += [(role, AREAS.get(role, meaning)) for role in shape.roles]
        elif meaning and not isinstance(shape, Backdrop | Dimmed):
            legend.append(
                ("test" if isinstance(shape, Examples) else shape.role, in_symbols(meaning, run.symbols, run.scene))
            )
    names = tuple(map(heading, sample.names))
    shapes = [
        as_band(each, run.scene.numbered) if sample.n == 1 and isinstance(each, Region) else each for each, _ in layers
    ]
    return Plane(window_of(run.scene), shapes, list(dict.fromkeys(legend)), names, has_equal_axes(run.scene))


def _ground(run: Run) -> Layers:
    scene = run.scene
    if scene.draws_on or (run.target and not run.offers_examples):
        oracle = run.oracle
        yield _heat(oracle.distribution, "density"), "distribution D"
        if oracle.shifted:
            yield _heat(oracle.tested_on, "test-density"), "test distribution"
    if run.view.version_space and not run.offers_examples:
        yield from ((wash, "") for wash in filter(None, [shading(run)]))
    if not scene.planar:
        yield Level("y", 0, "axis"), ""


def _heat(distribution: Distribution, role: str) -> Shape:
    if isinstance(distribution, Population):
        return Marks(at_height(distribution.members.X), f"{role}-atom")
    if distribution.atoms is not None:
        return Marks(at_height(distribution.atoms), f"{role}-atom")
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


def _hypothesis(run: Run) -> Layers:
    h = run.drawn
    if h is None:
        return
    if run.hypothesis is None:
        yield Region(h, "candidate"), run.candidate_name
        return
    role = "hypothesis-edge" if run.view.version_space else "hypothesis"
    yield Region(h, role), "hypothesis h" if run.sample.m else ""
    if run.target is not None:
        yield Region(h, "error", run.target), "h and c disagree"
        yield Region(h, "hypothesis-edge"), ""


def _geometry(run: Run) -> Layers:
    """The hulls, the normal and the margin of a half-plane, and the newest stump."""
    scene, fit = run.scene, run.fit
    with_hulls = scene.planar and scene.spec.concept_class.plane.hulls and run.view.hulls
    if with_hulls and run.reveals(Secret.ANSWER) and not run.offers_examples:
        for corners, role in zip(_hulls(run.sample), ("hull-plus", "hull-minus"), strict=True):
            if len(corners) > 1:
                yield Line(corners, role, closed=True), f"hull of the {run.symbols.labels[role == 'hull-minus']}"
    boundary = run.drawn.boundary() if scene.planar and run.drawn is not None else None
    if boundary:
        w, b = boundary
        yield Normal(w, b, "hypothesis-edge"), ""
        if fit and fit.margin and not run.midway:
            for side in (-1, 1):
                yield Region(HalfSpace.of(w, b + side * fit.margin), "margin"), "margin"
    if run.boost and run.boost.stump:
        yield Region(run.boost.stump, "weak-rule"), "new stump"
        pieces = run.boost.stump.pieces() if scene.planar else None
        for sides in pieces or ():
            yield from ((Normal(side[:2], side[2], "weak-rule-side", "+"), "") for side in sides)


def _other_concepts(run: Run) -> Layers:
    scene = run.scene
    if run.target is not None:
        yield Region(run.target, "target"), "target c"
    found = run.realizability if scene.shows("best") and run.reveals(Secret.BEST) else None
    if found and found.best and not found.in_class:
        yield Region(found.best.hypothesis, "best"), "best in H" if found.best.exact else "best found in H"
    if scene.pinned is not None:
        yield Region(scene.pinned, "pinned"), "pinned h"
    if scene.guess is not None:
        yield Region(scene.guess, "guess"), "your guess"


def _predicted(run: Run) -> Layers:
    prediction = run.view.prediction
    if prediction is None:
        return
    shape = prediction.shape
    if shape:
        yield Region(shape, "guess"), run.name_of_reply
    if prediction.kind == "points":  # the answer names them by their numbers too
        X = places_of(run.sample)
        rows = sorted(row for row in prediction.picked if row < len(X))
        if rows:
            yield Marks(X[rows], "picked"), run.name_of_reply
        named = {*run.witness, *(run.fit.support if run.fit else ())}  # those have their numbers already
        for row in set(range(min(len(X), prediction.offered))) - named:
            yield Label(X[row, 0], X[row, 1], str(row + 1), "probe"), ""


@lru_cache(maxsize=1)
def _hulls(sample: Sample) -> tuple[Array, Array]:
    return convex_hull(sample.X.take(sample.positives, axis=0)), convex_hull(sample.X.take(sample.negatives, axis=0))


def _examples(run: Run) -> Layers:
    scene, X = run.scene, places_of(run.sample)
    if run.view.chart == "test" and run.knows_truth and run.reveals(Secret.ANSWER):
        test = run.oracle.test_draws(min(run.view.test_size, _MOST_TEST_POINTS), scene.trial).sample
        yield Examples(places_of(test), test.y, 0.5), "test example"
    if run.test is not None:
        yield Examples(places_of(run.test), run.test.y, 0.5), "test example"
    yield Examples(X, run.sample.y, weights=run.boost.weights if run.boost else None), ""
    yield from _marked_examples(run, X)
    if run.probe is not None:
        spot = at_height(run.probe)
        answer = "?" if run.probe_answer is None else f"h says {run.symbols.labels[not run.probe_answer]}"
        yield Marks(spot, "probe"), ""
        yield Label(spot[0, 0], spot[0, 1], answer, "probe"), ""


def _marked_examples(run: Run, X: Array) -> Layers:
    stepped = run.frame.rows if run.frame and run.midway and not run.boost else ()  # boosting's examples swell instead
    supports = run.fit.support if run.fit and not run.midway else ()
    marked = [
        (run.flipped, "flipped", "flipped by noise"),
        (run.marked_mistakes if not run.midway else (), "mistake", run.mistake_name),
        (supports, "support", "support point"),
        (run.witness, "witness", "witness"),
        (stepped, "step", "this step"),
        ([len(X) - 1] if run.scene.draws_on and len(X) and not run.midway else (), "newest", "newest example"),
    ]
    numbered = {"witness", "step", "support"}
    if not (run.built_in or run.offers_examples or len(run.witness)):
        numbered.add("mistake")  # the report on a user's learner names them by number
    for rows, role, meaning in marked:
        if len(rows):
            yield Marks(X[rows], role), meaning
        if role in numbered and len(rows) <= _MOST_NUMBERED:
            numbers: dict[tuple[float, float], list[str]] = {}  # those on one spot share a label
            for row in rows:
                numbers.setdefault((X[row, 0], X[row, 1]), []).append(str(row + 1))
            for (x, y), texts in numbers.items():
                yield Label(x, y, ", ".join(texts), role), ""
