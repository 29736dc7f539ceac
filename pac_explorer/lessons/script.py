"""A page on the stage: its beats, the scene of each, and the way from one to another."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from pac_explorer.lessons.lesson import Beat, Page
from pac_explorer.markup.blocks import DisplayMath, TableBlock
from pac_explorer.markup.cutting import pieces_of, room_for
from pac_explorer.markup.parsing import parse
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene import setup_edits
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts import on_show
from pac_explorer.views.focus import focusing
from pac_explorer.views.runs import run_for

_MOST_ON_A_SLIDE, _MOST_BESIDE_A_PICTURE = 380, 170  # characters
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


def beats_of(page: Page) -> tuple[Beat, ...]:
    """The page's own beats; or else beats made of its text, its question, its steps or proof, and its answer."""
    if page.beats:
        return page.beats
    view = page.scene.view
    asks = bool(page.question)
    pieces = pieces_of(page.text, _MOST_ON_A_SLIDE)
    facts = run_for(page.scene).usual_facts
    result = Beat("chart" if view.chart else "picture", facts=on_show(page.scene, facts) if page.task else facts)
    in_panel = [Beat(view.panel)] if view.panel in ("algorithm", "proof") and not page.task else []
    beside = len(pieces) == 1 and _fits_beside_a_picture(pieces[0])
    if not asks and beside:
        return (replace(result, text=pieces[0]), *in_panel)
    opening = [Beat("picture" if beside else "text", piece, veiled=page.veils) for piece in pieces]
    if not asks:
        return (*opening, result, *in_panel)
    return (*opening, Beat(kind="question", veiled=page.veils), *in_panel, replace(result, kind="answer"))


def _fits_beside_a_picture(text: str) -> bool:
    blocks = parse(text)
    needs_the_width = any(isinstance(block, DisplayMath | TableBlock) for block in blocks)
    return room_for(blocks) <= _MOST_BESIDE_A_PICTURE and not needs_the_width


def words_of(page: Page, beat: Beat) -> str:
    return page.worded(beat.text or {"question": page.question, "answer": page.answer}.get(beat.kind, ""))


def scene_of(page: Page, beat: Beat, at_end: bool = False) -> Scene:
    scene = beat.scene or page.scene
    if beat.m is not None:
        scene = _with_draws(scene, beat.m)
    return focusing(scene, beat.focus, at_end).showing(
        chart=beat.chart or scene.view.chart,
        veiled=beat.veiled,
        unlocked=True,
        prediction=Prediction(page.ask.kind, open=beat.kind == "question") if page.question else None,
    )


def beat_showing(page: Page, scene: Scene) -> Beat:
    """A beat that shows this scene. It keeps only where the scene departs from the page's."""
    view, usual = scene.view, page.scene
    focus = "chart" if view.chart else "picture"
    beat = Beat(view.panel or focus, facts=run_for(scene).usual_facts, chart=view.chart)
    plain = replace(scene, m=usual.m).showing(**{key: getattr(usual.view, key) for key in _SET_BY_EVERY_BEAT})
    if plain == usual:
        return replace(beat, m=None if scene.m == usual.m else scene.m)
    return replace(beat, scene=scene.showing(unlocked=False, prediction=None))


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
