"""Switching between By hand, Random and Online. Each keeps its own examples, so a switch loses nothing."""

from dataclasses import replace

from pac_explorer.model.core.sample import default_names
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Mode, Scene, Source

DRAWN_AT_RANDOM = "This sample was drawn at random. Choose Edit this sample to change it."


def is_offered(source: Source, scene: Scene) -> bool:
    """Whether the scene's controls lead there. A page that fixes whether examples are random keeps that online too."""
    if Source.ONLINE in (source, scene.source) and not scene.shows("look"):
        return False
    is_random = scene.draws_on or scene.source is Source.RANDOM or scene.aside.edited is not None
    return source is Source.ONLINE or scene.shows("draws") or (source is Source.RANDOM) == is_random


def switch(scene: Scene, source: Source) -> Scene:
    """The scene as that source was left, with the learner and the goal as they are now."""
    if source is scene.source:
        return scene
    if source is Source.BY_HAND:
        changed = scene.in_mode(Mode.BY_HAND, online=None)
    elif source is Source.RANDOM:
        changed = _at_random(scene)
    else:
        changed = _online(scene)
    return _seen_afresh(changed, scene)


def _at_random(scene: Scene) -> Scene:
    if scene.aside.edited is not None:
        return scene.in_mode(Mode.EDITED_DRAWS, online=None)
    # Made-up rows under the names of real data would pass for that data.
    is_real_data = scene.examples.m and scene.names != default_names(scene.n, scene.bits)
    if is_real_data and scene.source is Source.BY_HAND and scene.target is None and scene.shows("distribution"):
        scene = setup_edits.with_distribution(scene, OwnExamples())
    return setup_edits.start_draws(scene.in_mode(Mode.DRAWS, online=None))


def _online(scene: Scene) -> Scene:
    spec = scene.spec.deciding() if scene.spec.own else scene.spec
    mode = scene.aside.online_mode
    if not scene.shows("draws") and scene.draws_on != (mode is Mode.DRAWS):
        mode = Mode.DRAWS if scene.draws_on else Mode.BY_HAND
    online = replace(scene.in_mode(mode, scene.aside.online_learner), spec=spec)
    return setup_edits.start_draws(online) if online.draws_on else online


def _seen_afresh(scene: Scene, before: Scene) -> Scene:
    """Without what the view held about the other examples."""
    changed = scene.showing(window=None, probe=None, step=None, moves_steps=False, proof="")
    if before.view.chart and before.view.chart == setup_edits.own_chart(before):
        return changed.showing(chart=setup_edits.own_chart(scene))
    return changed


def back_from_a_visit(scene: Scene, start: Scene) -> Scene:
    """The scene with the examples that `start` is about, if a switch to or from Online has only set them aside."""
    has_switched = (scene.source is Source.ONLINE) != (start.source is Source.ONLINE)
    if not has_switched or scene.holder == start.holder or start.holder not in scene.kept_examples:
        return scene
    back = switch(scene, start.source)
    return online_at_random(back, False) if back.source is Source.ONLINE and back.holder != start.holder else back


def edit_sample(scene: Scene) -> Scene:
    """The random sample becomes examples that can be moved, relabelled and removed."""
    return scene.with_examples(scene.sample)


def as_drawn(scene: Scene) -> Scene:
    """The random sample without the user's edits."""
    if scene.draws_on:
        return scene
    drawn = setup_edits.start_draws(scene.in_mode(Mode.DRAWS, online=None))
    return replace(drawn, aside=replace(drawn.aside, edited=None))


def online_at_random(scene: Scene, at_random: bool) -> Scene:
    """The online learner is fed the random sample, or else the examples that the user offers."""
    if at_random:
        return _seen_afresh(setup_edits.start_draws(scene.in_mode(Mode.DRAWS, scene.online)), scene)
    return _seen_afresh(scene.in_mode(Mode.BY_HAND, scene.online), scene)


def play_own_examples(scene: Scene) -> Scene:
    """The examples of By hand become the online learner's rounds, in their order."""
    offered = online_at_random(scene, False) if scene.draws_on else scene
    return replace(offered.off_the_adversary(), examples=scene.own_examples).showing(window=None, probe=None)


def copy_to_by_hand(scene: Scene) -> Scene:
    """The examples on show replace those of By hand, which is then on show."""
    return scene.in_mode(Mode.BY_HAND, online=None).with_examples(scene.sample)
