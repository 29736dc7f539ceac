"""Edits of a scene whose examples come one at a time."""

from dataclasses import replace

import numpy as np

from pac_explorer.model.experiments.online.rounds import learner_of
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.scene import YOU, Mode, Scene
from pac_explorer.scene.setup_edits import own_chart


def with_learner(scene: Scene, learner_id: str) -> Scene:
    """Switches to another online learner. The chart of the old one's state gives way to the new one's."""
    changed = replace(scene, online=learner_of(scene.spec, learner_id).id)
    if not scene.view.chart or scene.view.chart != own_chart(scene):
        return changed
    return changed.showing(chart=own_chart(changed))


def with_round(scene: Scene, x: tuple[float, ...], label: bool) -> Scene:
    longer = example_edits.add(scene, np.array(x), np.array([label]))
    return replace(longer, online=scene.online).showing(probe=None)


def restart(scene: Scene) -> Scene:
    if scene.draws_on:
        return setup_edits.with_m(scene, 0)
    return replace(scene.with_examples(scene.examples.first(0)), online=scene.online).showing(probe=None)


def against_adversary(scene: Scene) -> Scene:
    return restart(scene.in_mode(Mode.BY_HAND, online=YOU)).showing(chart="", panel="")
