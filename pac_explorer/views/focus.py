"""What takes the stage, and how one button moves through the steps of a run or the lines of a proof."""

import numpy as np

from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import FOCUSES, Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.charts import charts_for, open_chart
from pac_explorer.views.proofs import chosen_proof, next_line
from pac_explorer.views.run import Run
from pac_explorer.views.stepping import transport

# A room can follow so many steps of a long run one by one, and then so many leaps to its end.
_SINGLE_STEPS, _SINGLE_ROUNDS, _LEAPS = 16, 4, 8


def focus_of(run: Run) -> str:
    """What takes the stage: the view's focus, or the picture if that cannot be shown."""
    focus = run.view.focus
    match focus:
        case "algorithm":
            can_show = run.panel == focus
        case "proof":
            can_show = run.panel == focus and chosen_proof(run.scene) is not None
        case "chart":
            can_show = open_chart(run.scene) is not None and run.reveals(Secret.ANSWER)
        case _:
            can_show = focus == "text"
    return focus if can_show else "picture"


def focusing(scene: Scene, focus: str, at_end: bool = False) -> Scene:
    """The scene with another focus. The steps and the proof open at their start, unless `at_end` is set."""
    return scene.showing(
        focus=focus,
        panel=focus if focus in ("algorithm", "proof") else "",
        step=0 if focus == "algorithm" and not at_end else None,
        moves_steps=focus == "algorithm",
        proof_stage=1 if focus == "proof" and not at_end else None,
    )


def next_focus(run: Run, by: int, has_text: bool) -> Scene:
    scene = run.scene
    possible = {"picture": True, "text": has_text}
    if run.reveals(Secret.ANSWER):
        possible["algorithm"] = scene.offers_panel("algorithm")
        possible["proof"] = scene.offers_panel("proof") and chosen_proof(scene) is not None
        possible["chart"] = scene.shows("look") or open_chart(scene) is not None
    choices = [focus for focus in FOCUSES if possible.get(focus) or focus == focus_of(run)]
    focus = choices[(choices.index(focus_of(run)) + by) % len(choices)]
    return next_chart(scene, 1) if focus == "chart" and not open_chart(scene) else focusing(scene, focus)


def next_chart(scene: Scene, by: int) -> Scene:
    charts, current = charts_for(scene), open_chart(scene)
    if not charts:
        return focusing(scene, "picture")
    if current is None:
        index = 0
    elif scene.view.focus == "chart":
        index = charts.index(current) + by
    else:  # the open chart takes the stage before any other does
        index = charts.index(current)
    return focusing(scene, "chart").showing(chart=charts[index % len(charts)].id)


def _stops(run: Run) -> list[int]:
    """The steps at which the stage stops: each of the first few, and then leaps to the last."""
    total = run.step_count or 1
    single = min(_SINGLE_ROUNDS if run.spec.learner.boosts else _SINGLE_STEPS, total - 1)
    return sorted({*range(single), *np.linspace(single, total - 1, _LEAPS).round().astype(int).tolist()})


def place_in_run(run: Run) -> tuple[int, int]:
    """The stop on show, from 0, and how many there are."""
    focus, view = focus_of(run), run.view
    proof = chosen_proof(run.scene) if focus == "proof" else None
    if proof:
        total = len(proof.steps)
        return min(view.proof_stage or total, total) - 1, total
    if focus == "algorithm" and run.step_count:
        stops = _stops(run)
        reached = [stop for stop in stops if view.step is None or stop <= view.step]
        return len(reached) - 1, len(stops)
    return 0, 1


def within_run(run: Run, by: int) -> Scene | None:
    """The scene one stop on or back in the steps or the proof; None past either end."""
    focus = focus_of(run)
    if focus == "chart" and run.examples_seen is not None:
        seen = run.examples_seen + by
        return run.scene.showing(step=seen) if 0 <= seen <= run.sample.m else None
    if focus == "algorithm" and run.stepping.running:
        return run.scene  # its length is not yet known, and no step is to be skipped
    place, total = place_in_run(run)
    if not 0 <= place + by < total:
        return None
    if focus == "proof":
        return next_line(run, by)
    return run.scene.showing(step=None if place + by == total - 1 else _stops(run)[place + by])


def unscripted(run: Run, by: int) -> Scene | None:
    """The next or last beat of a scene without a lesson: its draws; or its picture, its steps and its proof."""
    scene, focus = run.scene, focus_of(run)
    if run.visibility.awaits_prediction:
        return scene.showing(veiled=False) if by > 0 else None
    inside = within_run(run, by)
    if inside:
        return inside
    if focus in ("algorithm", "proof") or not scene.draws_on:
        order = ["picture", "algorithm"]
        if chosen_proof(scene):
            order.append("proof")
        place = (order.index(focus) if focus in order else 0) + by
        return focusing(scene, order[place], at_end=by < 0) if 0 <= place < len(order) else None
    bar = transport(run)
    if bar and bar.moves == "k":
        return bar.moved(scene, bar.position + by) if 0 <= bar.position + by <= bar.most else None
    return setup_edits.with_m(scene, scene.m + by) if scene.m + by >= 0 else None
