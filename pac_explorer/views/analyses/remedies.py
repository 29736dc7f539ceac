"""Why a page does not apply to a scene, and the nearest scene to which it does."""

from collections.abc import Iterator
from functools import partial

from pac_explorer.model.experiments.online.rounds import learners_of, offered_ids
from pac_explorer.scene import online_edits, setup_edits, sources, starters
from pac_explorer.scene.scene import RunKind, Scene, Source
from pac_explorer.views.actions import ActionSpec, Edit
from pac_explorer.views.analyses.catalog import PROOF, SHADING
from pac_explorer.views.analyses.pages import applies, with_page
from pac_explorer.views.cards import Card
from pac_explorer.views.charts import chart_by_id
from pac_explorer.views.proofs import without_a_proof
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph

_NEEDS_ONLINE = "This is about online learning, in which the learner predicts each label before it is told."
_NEEDS_BATCH = "This is about learners that are given all the examples at once."
_NEEDS_BUILT_IN = "This is about the built-in learners."
_NEEDS_DRAWS = "This needs examples that are drawn at random from a distribution and labelled by a target."

_OTHER_SCENES = (
    ("in the plane", starters.rectangles),
    ("with bits", starters.five_rows),
    ("with three variables", starters.three_variables),
)


def why_not(page: str, run: Run) -> Card:
    remedy = remedy_for(page, run.scene)
    return Card([Paragraph(_reason(page, run))], [remedy] if remedy else [])


def _reason(page: str, run: Run) -> str:
    scene, chart = run.scene, chart_by_id(page)
    if page == PROOF:
        return without_a_proof(run)
    if page == SHADING or chart is None:
        return _NEEDS_BATCH
    if scene.run_kind not in chart.runs:
        if run.offers_examples == (RunKind.ONLINE in chart.runs):
            return _NEEDS_BUILT_IN
        return _NEEDS_BATCH if run.offers_examples else _NEEDS_ONLINE
    return _NEEDS_DRAWS if chart.suits(scene) else chart.needs


def remedy_for(page: str, scene: Scene) -> ActionSpec | None:
    """The least change that makes the page apply. Failing that, a ready scene of another kind."""
    for text, edit in _changes(scene):
        changed = edit(scene)
        proves_something_else = page == PROOF and changed.source is Source.ONLINE and scene.source is not Source.ONLINE
        if applies(page, changed) and not proves_something_else:
            return ActionSpec(text, "Your examples by hand are kept.", partial(_changed, edit, page))
    if not scene.shows("domain"):
        return None
    for where, ready in _OTHER_SCENES:
        start = ready()
        for example in (start, *(edit(start) for _, edit in _changes(start))):
            if applies(page, example):
                tip = "Undo brings back the scene that it replaces."
                replaces_this = example.domain == scene.domain and scene.examples.m
                notice = "The example replaces your scene. Undo brings it back." if replaces_this else ""
                edit = partial(_replaced, with_page(page, example))
                return ActionSpec(f"Open an example {where}", tip, edit, notice=notice)
    return None


def _changed(edit: Edit, page: str, scene: Scene) -> Scene:
    return with_page(page, edit(scene))


def _replaced(example: Scene, scene: Scene) -> Scene:
    return example


def _changes(scene: Scene) -> Iterator[tuple[str, Edit]]:
    """Changes that the scene's controls allow, each with the text of its button, the smallest first."""
    switches = list(_switches(scene))
    for name, switch in switches:
        yield f"Switch to {name}", switch
    for name, choose in _learners(scene):
        yield f"Use {name}", choose
    for source, switch in switches:
        for name, choose in _learners(switch(scene)):
            yield f"Switch to {source}, with {name}", partial(_in_turn, switch, choose)


def _in_turn(first: Edit, second: Edit, scene: Scene) -> Scene:
    return second(first(scene))


def _switches(scene: Scene) -> Iterator[tuple[str, Edit]]:
    for source in (Source.RANDOM, Source.BY_HAND, Source.ONLINE):
        if source is not scene.source and sources.is_offered(source, scene):
            yield source.value, partial(sources.switch, source=source)
    if sources.is_offered(Source.RANDOM, scene):
        yield "Random", partial(_in_turn, partial(sources.switch, source=Source.RANDOM), sources.as_drawn)
    if sources.is_offered(Source.ONLINE, scene) and sources.is_offered(Source.RANDOM, scene):
        at_random = partial(sources.online_at_random, at_random=True)
        yield "Online at random", partial(_in_turn, partial(sources.switch, source=Source.ONLINE), at_random)


def _learners(scene: Scene) -> Iterator[tuple[str, Edit]]:
    spec = scene.spec
    if scene.shows("learner") and scene.source is Source.ONLINE:
        for learner_id in offered_ids(spec, scene.bits):
            yield (
                learners_of(spec.deciding())[learner_id].name,
                partial(online_edits.with_learner, learner_id=learner_id),
            )
    elif scene.shows("learner"):
        for learner in spec.concept_class.learners:
            yield f"“{learner.name}”", partial(setup_edits.with_spec, learner_id=learner.id)
    if scene.shows("class"):
        for each in scene.classes:
            yield f"“{each.name}”", partial(setup_edits.with_spec, class_id=each.id)
