"""What is known of a class's VC dimension, in words."""

from pac_explorer.model.core.notation import counted, whole
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret

KEPT_BACK = "This page keeps the VC dimension back."
SEARCHES = ("dimension", "mistake-tree")  # the charts that find a dimension


def may_tell_dimensions(scene: Scene) -> bool:
    """A question or a task that asks for a VC dimension hides the guarantee."""
    return scene.shows("promise") and scene.reveals(Secret.GUARANTEE)


def may_search_dimensions(scene: Scene) -> bool:
    """A page that opens a search for good needs no guarantee on screen, unless that is a secret."""
    is_the_pages_own = scene.view.chart in SEARCHES and not (scene.shows("look") or scene.shows("charts"))
    is_wanted = scene.shows("promise") or is_the_pages_own
    return is_wanted and scene.reveals(Secret.GUARANTEE) and scene.reveals(Secret.SHATTERED_SET)


def dimension_text(spec: LearnerSpec, n: int, bits: bool) -> str:
    """Such as "4", "at most 12" or "infinite". It is empty if neither a value nor a bound is known without a search."""
    capacity = spec.concept_class.capacity_on(bits)
    dimension = capacity.vc_dimension(n, spec.k)
    if dimension is not None:
        return whole(dimension)
    if spec.concept_class.endless:
        return "infinite"
    limit = capacity.vc_limit(n, spec.k)
    return f"at most {whole(limit.value)}" if limit else ""


def subject_of(scene: Scene) -> str:
    """The class with its k and its domain."""
    spec = scene.spec
    places = {"plane": "in the plane", "line": "on the line"}
    where = places.get(scene.domain) or f"on {counted(scene.n, 'bit' if scene.bits else 'real variable')}"
    return f"“{spec.concept_class.name}”{f' with k = {spec.k}' if spec.k else ''} {where}"


def dimension_sentence(scene: Scene) -> str:
    text = dimension_text(scene.spec, scene.n, scene.bits) or "not known to this program"
    return f"The VC dimension of {subject_of(scene)} is {text}."
