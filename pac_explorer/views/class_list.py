"""The hypothesis classes and their algorithms, as the chooser and the search list them."""

from dataclasses import dataclass

from pac_explorer.model.classes.lookup import class_of
from pac_explorer.model.classes.ready import READY
from pac_explorer.model.core.concept_class import OWN, ConceptClass
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.rounds import learners_of, offered_ids
from pac_explorer.scene import online_edits, setup_edits, sources
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import DOMAINS, Scene, Source
from pac_explorer.views.dimensions import dimension_text, may_tell_dimensions
from pac_explorer.views.search import Findable

ELSEWHERE = {"plane": "In the plane", "line": "On the line", "table": "In the table"}
_READY_HEADING = "Built from other classes"


@dataclass(frozen=True)
class ClassChoice:
    """A class, and perhaps one of its algorithms, with the scene in which it would be chosen."""

    concept_class: ConceptClass
    scene: Scene  # the one on show, or else that of a domain which has the class
    heading: str
    learner_id: str = ""
    learner_name: str = ""
    online: bool = False
    ready_about: str = ""  # what it is, if it is a ready example of a built class

    @property
    def about(self) -> str:
        if self.learner_name:
            return f"With the {'online ' if self.online else ''}algorithm “{self.learner_name}”."
        summary = self.ready_about or self.concept_class.summary.partition(";")[0]
        return summary if summary[1] in " ·(" and summary[0] != "a" else summary[0].upper() + summary[1:]

    @property
    def dimension(self) -> str:
        scene, own = self.scene, self.scene.spec
        if not may_tell_dimensions(scene):
            return ""
        spec = own if own.class_id == self.concept_class.id else self.default_spec
        text = dimension_text(spec, scene.n, scene.bits) or "unknown"
        return f"VC dimension {text}" + (f" (k = {spec.k})" if spec.k and text != "unknown" else "")

    @property
    def default_spec(self) -> LearnerSpec:
        return LearnerSpec.of(self.concept_class.id, variables=self.concept_class.variables)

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
    choices += _ready_choices(scene, _READY_HEADING, choices)
    if scene.shows("domain"):
        for other in (each for each in map(scenes.in_domain, DOMAINS) if each.shows("class")):
            listed = {choice.concept_class.id for choice in choices}
            choices += [ClassChoice(c, other, ELSEWHERE[other.domain]) for c in other.classes if c.id not in listed]
            choices += _ready_choices(other, ELSEWHERE[other.domain], choices)
    return choices


def _ready_choices(scene: Scene, heading: str, listed: list[ClassChoice]) -> list[ClassChoice]:
    ready = [each for each in READY if scene.on_canvas and each.variables == scene.n]
    classes = [(class_of(each.text, scene.examples.variables), each.about) for each in ready]
    ids = {choice.concept_class.id for choice in listed}
    return [ClassChoice(each, scene, heading, ready_about=about) for each, about in classes if each.id not in ids]


def algorithm_choices(choice: ClassChoice) -> list[ClassChoice]:
    scene, concept_class = choice.scene, choice.concept_class
    if not scene.shows("learner") or choice.ready_about:
        return []
    choices = [ClassChoice(concept_class, scene, choice.heading, each.id, each.name) for each in concept_class.learners]
    if sources.is_offered(Source.ONLINE, scene):
        spec = choice.default_spec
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
        if choice.ready_about:  # “rectangles” means the class itself, before those that are built from it
            weight -= 4
        keywords = f"{concept_class.noun} {concept_class.short_id} hypothesis class"
        candidates.append(
            Findable.of(choice, concept_class.name, keywords, choice.ready_about or concept_class.summary, weight + 4)
        )
        for each in algorithm_choices(choice):
            candidates.append(Findable.of(each, each.learner_name, each.learner_id, weight=weight + 3 - each.online))
    return candidates


def choice_of_text(text: str, scenes: Scenes) -> ClassChoice:
    """In the domain on show if the class suits it, and else in the first that it does."""
    own = scenes.scene
    others = [scenes.in_domain(domain) for domain in DOMAINS if domain != own.domain] if own.shows("domain") else []
    slips = []
    for scene in (own, *(each for each in others if each.shows("class"))):
        variables = scene.examples.variables
        try:
            return ClassChoice(LearnerSpec.of(text, variables=variables).on(variables).concept_class, scene, OWN)
        except InputError as slip:
            slips.append(slip)
    raise slips[0]
