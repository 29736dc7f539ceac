"""What a step of a proof can light in the picture or the chart, by name."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from pac_explorer.model.classes.rectangle.tightest_fit import outermost
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import no_rows
from pac_explorer.views.charts.ghost import ghost_sample
from pac_explorer.views.graphics import Marks, Region, Shape
from pac_explorer.views.live.for_proofs import strips_with_hits
from pac_explorer.views.run import Run


@dataclass(frozen=True, eq=False)
class Light:
    """What stays in full colour in a figure, while the rest is dimmed."""

    roles: tuple[str, ...] = ()
    rows: Array = field(default_factory=no_rows)
    columns: bool = False  # those that h keeps
    shapes: Sequence[tuple[Shape, str]] = ()  # drawn for this light alone, each with its name


def _strips(run: Run) -> Light:
    return Light(shapes=[(Region(strip.box, "strip-lit"), "ε/4") for strip, _ in strips_with_hits(run)])


def _empty_strips(run: Run) -> Light:
    shapes = [
        (Region(strip.box, "strip"), "") if hits else (Region(strip.box, "strip-lit"), "empty")
        for strip, hits in sorted(strips_with_hits(run), key=lambda pair: not pair[1])
    ]
    return Light(shapes=shapes)


def _strip_hits(run: Run) -> Light:
    inside = [strip.box.predict(run.sample.X) for strip, _ in strips_with_hits(run)]
    return Light(rows=np.flatnonzero(np.any(inside, axis=0)) if inside else no_rows(), shapes=_empty_strips(run).shapes)


def _supporting_rows(run: Run) -> Array:
    if run.fit is None:
        return no_rows()
    if len(run.fit.support):
        return run.fit.support
    return outermost(run.sample) if run.shown and run.shown.as_box(run.scene.n) else no_rows()


def _support(run: Run) -> Light:
    rows = _supporting_rows(run)
    marks = [(Marks(run.sample.X[rows], "support"), "determines h")] if run.scene.planar and len(rows) else []
    return Light(rows=rows, shapes=marks)


def _ghost(run: Run) -> Light:
    if not (run.scene.draws_on and run.scene.planar and run.hypothesis and run.knows_truth):
        return Light()
    ghost = ghost_sample(run)
    said = run.said("ghost-light", run.hypothesis, ghost.X)
    wrong = ghost.X[:0] if said is None else ghost.X[said != ghost.y]
    shapes = [(Marks(ghost.X, "found"), "ghost"), (Marks(wrong, "mistake", 0.8), "h is wrong")]
    return Light(("error",), np.arange(run.sample.m), shapes=shapes)


def _by_elimination(eliminating: bool, run: Run) -> Light:
    flipped = bool(run.scene.reduction and run.scene.reduction.flipped)
    return Light(rows=np.flatnonzero((run.sample.y != flipped) == eliminating))


def _roles(*roles: str, columns: bool = False) -> Callable[[Run], Light]:
    return lambda run: Light(roles, columns=columns)


_BELIEF = ("node-left", "node-out", "good-survivor", "struck", "passed", "kept", "limit", "probe")
IN_THE_PICTURE: dict[str, Callable[[Run], Light]] = {
    "hypothesis": _roles("hypothesis", columns=True),
    "target": _roles("target"),
    "error": _roles("error"),
    "positives": lambda run: Light(rows=run.sample.positives),
    "negatives": lambda run: Light(rows=run.sample.negatives),
    "mistakes": lambda run: Light(("mistake",), run.mistakes),
    "witness": lambda run: Light(("witness",), run.witness),
    "support": _support,
    "others": lambda run: Light(rows=np.setdiff1d(np.arange(run.sample.m), _supporting_rows(run))),
    "ghost": _ghost,
    "hulls": lambda run: Light(("hull-plus", "hull-minus"), np.arange(run.sample.m)),
    "strips": _strips,
    "strip-hits": _strip_hits,
    "empty-strips": _empty_strips,
    "eliminating": partial(_by_elimination, True),
    "checking": partial(_by_elimination, False),
}
IN_A_CHART: dict[str, Callable[[Run], Light]] = {
    "epsilon": _roles("limit"),
    "kept": _roles("kept", "failed", columns=True),
    "bad": _roles("failed", "bad-survivor", columns=True),
    "eliminated": _roles("settled", "struck", "dead", "just-died", columns=True),
    "training-error": _roles("training"),
    "true-error": _roles("true"),
    "best": _roles("best"),
    "bound": _roles("bound"),
    "found": _roles("found"),
    "belief": _roles(*_BELIEF),
}
LIGHTS = IN_THE_PICTURE | IN_A_CHART


def light_of(names: Iterable[str], run: Run) -> Light:
    lights = [LIGHTS[name](run) for name in names if name in LIGHTS]
    return Light(
        tuple(role for light in lights for role in light.roles),
        np.unique(np.concatenate([no_rows(), *(light.rows for light in lights)])),
        any(light.columns for light in lights),
        [shape for light in lights for shape in light.shapes],
    )
