"""The results that a beat can be about: a figure under its name, or a few lines of text."""

from collections.abc import Callable

from pac_explorer.model.core.distribution import TOLERANCE
from pac_explorer.model.core.notation import percent, rounded, whole
from pac_explorer.model.experiments.growth import MOST_POINTS
from pac_explorer.scene.scene import Scene
from pac_explorer.views.charts.growth import growth_of
from pac_explorer.views.online import bound_text
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import error_text


def _true_error(now: Situation) -> str:
    if now.withheld or not now.scene.draws_on:
        return ""
    if now.view.hide_target or now.true_error is None:
        return "hidden" if now.view.hide_target else "no h" if now.fit and now.hypothesis is None else "…"
    return ("" if now.true_error.exact else "≈ ") + error_text(now.true_error.value)


def _least_error(now: Situation) -> str:
    if not (now.realizability and now.realizability.best):
        return ""
    return ("" if now.realizability.best.exact else "≈ ") + error_text(now.realizability.least_error)


def _excess(now: Situation) -> str:
    if not (now.realizability and now.realizability.best and now.true_error):
        return ""
    excess = now.true_error.value - now.realizability.least_error
    return ("" if now.realizability.best.exact and now.true_error.exact else "≈ ") + error_text(
        excess * (excess > TOLERANCE)
    )


def _labellings(now: Situation) -> str:
    if now.withheld or not now.sample.m:
        return ""
    found = growth_of(now).value
    return "…" if found is None else ("" if found.exact and now.sample.m <= MOST_POINTS else "≥ ") + whole(found.count)


def _mistakes(now: Situation) -> str:
    return f"{len(now.mistakes):,}" if now.record or now.scene.against_adversary else ""


def _survivors(now: Situation) -> str:
    learner, faults = now.scene.online_learner, now.record.belief.faults if now.record else None
    return f"{(faults == 0).sum():,}" if faults is not None and learner and learner.keeps == "survivors" else ""


def _mistake_bound(now: Situation) -> str:
    return bound_text(now.mistake_bound) if now.mistake_bound else "none" if now.standing else ""


# An empty text leaves the figure out.
FIGURES: dict[str, tuple[str, Callable[[Situation], str]]] = {
    "draws": ("draws", lambda now: f"{now.scene.m:,}" if now.scene.draws_on else ""),
    "rounds": ("rounds", lambda now: "" if now.scene.online is None else f"{now.sample.m:,}"),
    "mistakes": ("mistakes", _mistakes),
    "bound": ("bound", _mistake_bound),
    "survivors": ("survivors", _survivors),
    "variables": ("variables", lambda now: f"{now.scene.n:,}"),
    "labellings": ("labellings", _labellings),
    "k": ("k", lambda now: f"{now.scene.method.k:,}" if now.scene.method.k else ""),
    "training": ("training error", lambda now: "" if now.training_error is None else error_text(now.training_error)),
    "true": ("true error", _true_error),
    "best": ("best in H", _least_error),
    "excess": ("excess", _excess),
    "noise": ("noise η", lambda now: rounded(now.scene.noise)),
    "epsilon": ("goal ε", lambda now: rounded(now.scene.epsilon)),
    "delta": ("goal δ", lambda now: percent(now.scene.delta)),
}
NUMBERS = (*FIGURES, "verdict", "hypothesis", "target", "news", "promise")

# The control that has to be on show for each result that has one.
_CONTROLS = {
    "mistakes": "verdict",
    "bound": "promise",
    "survivors": "verdict",
    "training": "training",
    "true": "true",
    "best": "best",
    "excess": "best",
    "verdict": "verdict",
    "hypothesis": "verdict",
    "news": "verdict",
    "promise": "promise",
}


def on_show(scene: Scene, numbers: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(key for key in numbers if key not in _CONTROLS or scene.shows(_CONTROLS[key]))


def usual_numbers(scene: Scene) -> tuple[str, ...]:
    if scene.online is not None:
        return "news", "survivors", "mistakes", "bound"
    if scene.view.chart in ("growth", "labellings"):
        return "verdict", "labellings"
    if not scene.draws_on:
        return "verdict", "hypothesis"
    return *(() if scene.on_canvas else ("hypothesis",)), "news", "draws", "training", "true"


def figures_of(now: Situation, numbers: tuple[str, ...]) -> list[tuple[str, str]]:
    found = [(FIGURES[key][0], FIGURES[key][1](now)) for key in numbers if key in FIGURES]
    return [(name, value) for name, value in found if value]
