"""A page on the stage: the scene of each beat, and the way from one to another."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from pac_explorer.lessons.lesson import Page
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene import setup_edits
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene
from pac_explorer.views.focus import focusing
from pac_explorer.views.runs import run_for

if TYPE_CHECKING:
    from pac_explorer.lessons.beats import Beat

_SET_BY_EVERY_BEAT = (
    "focus",
    "panel",
    "step",
    "moves_steps",
    "proof_stage",
    "chart",
    "veiled",
    "unlocked",
    "prediction",
)


def scene_of(page: Page, beat: Beat, at_end: bool = False) -> Scene:
    scene = beat.scene or page.scene
    if beat.m is not None:
        scene = _with_draws(scene, beat.m)
    return focusing(scene, beat.focus, at_end).showing(
        chart=beat.chart or scene.view.chart,
        veiled=beat.veiled,
        unlocked=True,
        prediction=_prediction_at(page, beat),
    )


def _prediction_at(page: Page, beat: Beat) -> Prediction | None:
    if page.prediction is None:
        return None
    if beat.waits:  # until the question is on the slide, a click is no guess
        return replace(page.prediction, kind=page.ask.kind if beat.kind == "question" else "words")
    return Prediction(page.ask.kind, open=beat.kind == "question", offered=page.prediction.offered)


def _with_draws(scene: Scene, m: int) -> Scene:
    with suppress(InputError):  # the scene has been given more variables than so many draws can have
        return setup_edits.with_m(scene, m)
    return scene


def carried(live: Scene, old: Scene, new: Scene) -> Scene:
    """What the script changes from `old` to `new`, done to the scene on show, so that a "what if" outlasts the beat."""
    if new.view.prediction and live.view.prediction:
        new = new.showing(prediction=replace(new.view.prediction, reply=live.view.prediction.reply))
    is_another_scene = replace(new, m=old.m, view=old.view) != old
    variables_changed = (live.n, live.bits) != (old.n, old.bits)
    if is_another_scene or (variables_changed and old.view.rivals != new.view.rivals):
        return new
    changes = {
        key: value
        for key, value in vars(new.view).items()
        if key in _SET_BY_EVERY_BEAT or value != getattr(old.view, key)
    }
    if new.m != old.m:
        live = _with_draws(live, new.m)
    return live.showing(**changes)


def departs(live: Scene, scripted: Scene) -> bool:
    """Whether the script's words may no longer be true. A shuffle, or the room's rules or guess, are part of it."""
    if live.guess and scripted.guess:
        live = replace(live, mode=scripted.mode)
    if not scripted.examples.m and run_for(scripted).offers_examples:  # the page is there to be played
        live = replace(live, examples=scripted.examples)
    one, other = live.examples, scripted.examples
    if one is not other and not (np.array_equal(one.X, other.X) and np.array_equal(one.y, other.y)):
        return True
    live = replace(live, examples=other, aside=scripted.aside, view=scripted.view)
    return replace(live, order=scripted.order, picks=scripted.picks) != scripted
