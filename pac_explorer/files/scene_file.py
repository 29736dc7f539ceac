"""Scene files (*.pac). docs/scene-format.md describes them."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, field
from msgspec.structs import asdict

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.example_json import StoredExamples
from pac_explorer.files.stored import Number, Stored, document, reading
from pac_explorer.model.classes.syntax import concept_text, parse_concept
from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import DEFAULT_SECONDS
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Pick
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import LARGEST_SEED
from pac_explorer.model.core.sample import Sample, Variables
from pac_explorer.model.distributions.syntax import parse_distribution
from pac_explorer.model.experiments.learner_spec import LearnerSpec, whole_number
from pac_explorer.model.experiments.online.rounds import learner_of
from pac_explorer.model.experiments.oracle import noise_rate, proper_fraction
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.plane_window import can_show
from pac_explorer.scene.scene import (
    CONTROLS,
    FOCUSES,
    MOST_OWN_CLASSES,
    MOST_RIVALS,
    YOU,
    Aside,
    Game,
    Mode,
    Scene,
    View,
)
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.charts import chart_ids
from pac_explorer.views.proofs import proof_ids

SUFFIX = ".pac"
VERSION = 3
_PLAIN = ("noise", "seed", "trial", "m", "epsilon", "delta", "time_limit", "order", "own_classes", "own_bound")
_VIEW_COUNTS = {
    "step": (0, 10**9),
    "proof_stage": (0, 1_000),
    "test_size": (1, limits.POINTS),
    "trials": (1, limits.TRIALS),
}

ChartId = Annotated[str, Meta(extra={"among": chart_ids})]


class StoredSpec(Stored, kw_only=True):
    """A concept class, its k and its learner, as a scene file holds them."""

    class_id: str = field(name="class")
    learner: str | None = None
    k: int | None = None

    def spec(self, variables: Variables) -> LearnerSpec:
        return LearnerSpec.of(self.class_id, self.learner, self.k, variables).on(variables)


def _stored_spec(spec: LearnerSpec) -> StoredSpec:
    return StoredSpec(class_id=spec.class_id, learner=spec.learner_id, k=spec.k or None)


class StoredView(Stored, kw_only=True):
    """A `View` as a scene file holds it. The defaults belong to the format, and stay if the first screen changes."""

    panel: Annotated[str, Meta(extra={"among": lambda: ("algorithm", "proof")})] = ""
    chart: ChartId = ""
    focus: Annotated[str, Meta(extra={"among": lambda: FOCUSES})] = "picture"
    step: int | None = None
    moves_steps: bool = False
    proof: Annotated[str, Meta(extra={"among": proof_ids})] = ""
    proof_stage: int | None = None
    hide_target: bool = False
    veiled: bool = False
    hulls: bool = True
    version_space: bool = False
    flipped: bool = False
    test_size: int = 200
    trials: int = 1_000
    rivals: tuple[StoredSpec, ...] = ()
    probe: tuple[Number, ...] | None = None
    window: tuple[float, ...] | None = None
    equal_axes: bool | None = None
    hidden: tuple[Annotated[str, Meta(extra={"among": lambda: [*CONTROLS, Secret.ANSWER.value]})], ...] = ()

    @staticmethod
    def of(view: View) -> "StoredView":
        # msgspec leaves out a default only if it is the very same object.
        usual = asdict(StoredView())
        changed = {key: getattr(view, key) for key in usual if getattr(view, key) != usual[key]}
        stored = StoredView(**changed)
        stored.rivals, stored.hidden = tuple(map(_stored_spec, view.rivals)), tuple(sorted(view.hidden))
        stored.window = (*view.window.low, *view.window.high) if view.window else None
        return stored

    def restored(self, variables: Variables) -> View:
        for key, (low, high) in _VIEW_COUNTS.items():
            count = getattr(self, key)
            if count is not None:
                whole_number(count, f"“{key}”", low, high)
        return replace(
            View(**asdict(self)),
            rivals=tuple(rival.spec(variables) for rival in self.rivals[:MOST_RIVALS]),
            probe=self.probe if len(self.probe or ()) == len(variables.names) else None,
            window=_window(self.window) if self.window else None,
            hidden=frozenset(self.hidden),
        )


def _window(corners: tuple[float, ...]) -> Extent | None:
    """One that is too small or too far out to draw gives way to the usual view."""
    if len(corners) != 4 or not (corners[0] < corners[2] and corners[1] < corners[3]):
        raise InputError("“window” must be left, bottom, right and top.")
    return Extent(corners[:2], corners[2:]) if can_show(np.reshape(corners, (2, 2))) else None


def _pick(stored: tuple[int, ...] | str, scene: Scene) -> Pick:
    if isinstance(stored, str):
        return parse_concept(stored, scene.names, scene.bits)
    return tuple(whole_number(j, "A literal of “picks”", -scene.n, scene.n) for j in stored)


class StoredAside(Stored, kw_only=True):
    """An `Aside` as a scene file holds it."""

    by_hand: StoredExamples | None = None
    edited: StoredExamples | None = None
    rounds: StoredExamples | None = None
    online: str = ""
    drawing: bool = False
    target_labels: bool = False

    @staticmethod
    def of(aside: Aside) -> "StoredAside | None":
        if aside == Aside():
            return None
        samples = aside.by_hand, aside.edited, aside.rounds
        by_hand, edited, rounds = (StoredExamples.of(each) if each else None for each in samples)
        return StoredAside(
            by_hand=by_hand,
            edited=edited,
            rounds=rounds,
            online=aside.online_learner,
            drawing=aside.online_mode is Mode.DRAWS,
            target_labels=aside.online_mode is Mode.EDITED_DRAWS,
        )

    def restored(self, examples: Sample) -> Aside:
        by_hand, edited, rounds = (
            each.restored() if each else None for each in (self.by_hand, self.edited, self.rounds)
        )
        for sample in filter(None, (by_hand, edited, rounds)):
            if (sample.names, sample.bits) != (examples.names, examples.bits):
                raise InputError("The examples in “aside” must have the same variables as the scene's own.")
        mode = Mode.EDITED_DRAWS if self.target_labels else Mode.BY_HAND
        return Aside(by_hand, edited, rounds, self.online, Mode.DRAWS if self.drawing else mode)


@lru_cache(maxsize=32)
def _concept(text: str, names: tuple[str, ...], bits: bool) -> Concept:
    """The pages of a lesson mostly share a few targets."""
    return parse_concept(text, names, bits)


class StoredScene(StoredSpec, kw_only=True):
    """One scene as a file holds it, with its concepts and distributions written as text."""

    drawing: bool = False
    by_hand: bool = False
    noise: Number = 0.0
    seed: int = 0
    trial: int = 0
    m: int = 0
    epsilon: Number = 0.1
    delta: Number = 0.05
    time_limit: Number = DEFAULT_SECONDS
    order: int = 0
    target: str | None = None
    pinned: str | None = None
    guess: str | None = None
    distribution: str = "uniform"
    test_distribution: str | None = None
    picks: tuple[tuple[int, ...] | str, ...] = ()
    online: str | None = None
    own_classes: tuple[str, ...] = ()
    own_bound: str = ""
    aside: StoredAside | None = None
    view: StoredView = field(default_factory=StoredView)
    examples: StoredExamples

    @staticmethod
    def of(scene: Scene) -> "StoredScene":
        def text(concept: Concept | None) -> str | None:
            return concept_text(concept, scene.names) if concept else None

        return StoredScene(
            **asdict(_stored_spec(scene.spec)),
            **{key: getattr(scene, key) for key in _PLAIN},
            target=text(scene.target),
            pinned=text(scene.pinned),
            guess=text(scene.guess),
            picks=tuple(each if isinstance(each, tuple) else concept_text(each, scene.names) for each in scene.picks),
            online=scene.online_learner.id if scene.online_learner else scene.online,
            drawing=scene.draws_on,
            by_hand=scene.mode is Mode.EDITED_DRAWS,
            distribution=scene.distribution.write(),
            test_distribution=scene.test_distribution.write() if scene.test_distribution else None,
            aside=StoredAside.of(scene.aside),
            view=StoredView.of(scene.view),
            examples=StoredExamples.of(scene.examples),
        )

    def _own_classes(self, scene: Scene) -> tuple[str, ...]:
        limits.require_at_most(len(self.own_classes), MOST_OWN_CLASSES, "classes in “own_classes”")
        specs = (StoredSpec(class_id=text).spec(scene.examples.variables) for text in self.own_classes)
        texts = (spec.class_id for spec in specs if spec.concept_class.is_built)
        return tuple(text for text in dict.fromkeys(texts) if text != scene.spec.class_id)

    def _mode(self, guess: Concept | None) -> Mode | Game:
        if self.drawing:
            return Game(guess) if guess else Mode.DRAWS
        return Mode.EDITED_DRAWS if self.by_hand else Mode.BY_HAND

    def restored(self) -> Scene:
        examples = self.examples.restored()
        n, bits = examples.n, examples.bits
        scene = Scene.of(examples, self.spec(examples.variables))
        if self.aside:
            scene = replace(scene, aside=self.aside.restored(examples))
        scene = setup_edits.with_distribution(scene, parse_distribution(self.distribution, n, bits))
        if self.test_distribution is not None:
            scene = setup_edits.with_distribution(
                scene, parse_distribution(self.test_distribution, n, bits), testing=True
            )
        scene = setup_edits.with_m(scene, self.m)
        scene = setup_edits.with_seed(scene, self.seed)
        scene = setup_edits.with_time_limit(scene, self.time_limit)
        target, pinned, guess = (
            None if text is None else _concept(text, scene.names, bits)
            for text in (self.target, self.pinned, self.guess)
        )
        scene = replace(
            scene,
            target=target,
            pinned=pinned,
            mode=self._mode(guess),
            noise=noise_rate(self.noise),
            trial=whole_number(self.trial, "“trial”", 0, limits.TRIALS - 1),
            epsilon=proper_fraction(self.epsilon, "ε"),
            delta=proper_fraction(self.delta, "δ"),
            order=whole_number(self.order, "“order”", 0, LARGEST_SEED),
            picks=tuple(_pick(each, scene) for each in self.picks),
            view=self.view.restored(examples.variables),
            own_classes=self._own_classes(scene),
            own_bound=self.own_bound,
            online=self.online if self.online in (None, YOU) else learner_of(scene.spec, self.online).id,
        )
        if scene.online is not None and (scene.spec.own or scene.guess):
            raise InputError("“online” goes neither with a learner of your own nor with “guess”.")
        return replace(scene, target=scene.oracle.target) if scene.draws_on else scene


class StoredPair(Stored, kw_only=True):
    """The scene on show as a file holds it, with up to two more that were kept for the other domains."""

    scene: StoredScene
    other: StoredScene | None = None
    third: StoredScene | None = None

    def scenes(self) -> Scenes:
        found = [each.restored() for each in (self.scene, self.other, self.third) if each]
        if len({each.domain for each in found}) < len(found):
            raise InputError(
                "Of “scene”, “other” and “third”, only one may be in the plane, one on the line, and one a table."
            )
        return Scenes.of(*found)


def stored_sides(scenes: Scenes) -> dict[str, Any]:
    """The fields of a StoredPair. A side that was never used is left out."""
    return dict(zip(("scene", "other", "third"), map(StoredScene.of, (scenes.scene, *scenes.used)), strict=False))


def save_scenes(path: Path, scenes: Scenes) -> None:
    write_whole(path, document("scene", VERSION, StoredPair(**stored_sides(scenes))))


def open_scenes(path: Path) -> Scenes:
    return parse_scenes(read_whole(path), path.name)


def parse_scenes(data: bytes | bytearray, name: str) -> Scenes:
    with reading(data, "scene", VERSION, name, StoredPair) as stored:
        return stored.scenes()
