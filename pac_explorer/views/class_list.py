"""The hypothesis classes and their algorithms, as the chooser and the search list them."""

from dataclasses import dataclass
from functools import cache
from random import Random

import numpy as np

from pac_explorer.model.classes import catalog
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.rounds import learners_of, offered_ids
from pac_explorer.scene import online_edits, setup_edits, sources
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import DOMAINS, Scene, Source
from pac_explorer.views.dimensions import dimension_text, may_tell_dimensions
from pac_explorer.views.search import Findable

_ELSEWHERE = {"plane": "In the plane", "line": "On the line", "table": "In the table"}
_SIDE = 72  # of a small picture, in points
_TRIES = 12


@dataclass(frozen=True)
class ClassChoice:
    """A class, and perhaps one of its algorithms, with the scene in which it would be chosen."""

    concept_class: ConceptClass
    scene: Scene  # the one on show, or else that of a domain which has the class
    heading: str
    learner_id: str = ""
    learner_name: str = ""
    online: bool = False

    @property
    def about(self) -> str:
        if self.learner_name:
            return f"With the {'online ' if self.online else ''}algorithm “{self.learner_name}”."
        summary = self.concept_class.summary.partition(";")[0]
        return summary if summary[1] in " ·(" and summary[0] != "a" else summary[0].upper() + summary[1:]

    @property
    def dimension(self) -> str:
        scene, own = self.scene, self.scene.spec
        if not may_tell_dimensions(scene):
            return ""
        spec = own if own.class_id == self.concept_class.id else LearnerSpec.of(self.concept_class.id)
        text = dimension_text(spec, scene.n, scene.bits) or "unknown"
        return f"VC dimension {text}" + (f" (k = {spec.k})" if spec.k and text != "unknown" else "")

    def made(self) -> Scene:
        scene = setup_edits.with_class(self.scene, self.concept_class.id)
        if self.online:
            return online_edits.with_learner(sources.switch(scene, Source.ONLINE), self.learner_id)
        if not self.learner_id:
            return scene
        if scene.source is Source.ONLINE:
            scene = sources.switch(scene, Source.BY_HAND)
        return setup_edits.with_spec(scene, learner_id=self.learner_id)


def class_choices(scenes: Scenes) -> list[ClassChoice]:
    """Those of the domain on show by family, starting with its usual one; and then those of the other domains."""
    scene = scenes.scene
    if not scene.shows("class"):
        return [ClassChoice(scene.spec.concept_class, scene, "")]
    first = Scene.blank(scene.domain).spec.concept_class.family
    choices = []
    for family in dict.fromkeys([first, *(each.family for each in scene.classes)]):
        choices += [ClassChoice(each, scene, family) for each in scene.classes if each.family == family]
    if scene.shows("domain"):
        for other in (each for each in map(scenes.in_domain, DOMAINS) if each.shows("class")):
            listed = {choice.concept_class.id for choice in choices}
            choices += [ClassChoice(c, other, _ELSEWHERE[other.domain]) for c in other.classes if c.id not in listed]
    return choices


def algorithm_choices(choice: ClassChoice) -> list[ClassChoice]:
    scene, concept_class = choice.scene, choice.concept_class
    if not scene.shows("learner"):
        return []
    choices = [ClassChoice(concept_class, scene, choice.heading, each.id, each.name) for each in concept_class.learners]
    if sources.is_offered(Source.ONLINE, scene):
        spec = LearnerSpec.of(concept_class.id)
        online = learners_of(spec.deciding())
        for learner_id in offered_ids(spec, scene.bits):
            choices.append(ClassChoice(concept_class, scene, choice.heading, learner_id, online[learner_id].name, True))
    return choices


def findable_choices(scenes: Scenes) -> list[Findable[ClassChoice]]:
    """Each class by its name, and each of its algorithms by theirs. The class on show comes first."""
    candidates = []
    for choice in class_choices(scenes):
        concept_class = choice.concept_class
        weight = 2 * (choice.scene is scenes.scene) + (concept_class.id == scenes.scene.spec.class_id)
        keywords = f"{concept_class.noun} {concept_class.id} hypothesis class"
        candidates.append(Findable.of(choice, concept_class.name, keywords, concept_class.summary, weight + 4))
        for each in algorithm_choices(choice):
            candidates.append(Findable.of(each, each.learner_name, each.learner_id, weight=weight + 3 - each.online))
    return candidates


@cache
def small_picture(class_id: str, bits: bool) -> Array:
    """Where one typical member says +: over the unit square, along the line, or on the 16 strings of four bits."""
    concept_class = catalog.by_id(class_id)
    steps = (np.arange(_SIDE) + 0.5) / _SIDE
    if bits:
        gray_code = np.array([[0, 0], [0, 1], [1, 1], [1, 0]], bool)  # neighbours differ in one bit
        X, shape = np.hstack([np.repeat(gray_code, 4, axis=0), np.tile(gray_code, (4, 1))]), (4, 4)
    elif concept_class.dimension == 1:
        X, shape = steps[:, None], (1, _SIDE)
    else:
        X, shape = np.stack(np.meshgrid(steps, steps[::-1]), axis=-1).reshape(-1, 2), (_SIDE, _SIDE)
    k = max(concept_class.default_k, 2) if concept_class.parameter and not bits else concept_class.default_k
    members = (concept_class.random_member(X.shape[1], k, Random(seed), bits) for seed in range(_TRIES))
    pictures = [member.predict(X).reshape(shape) for member in members]
    return min(pictures, key=lambda picture: abs(picture.mean() - 0.35))
