"""What is known of a class's VC dimension, in words."""

import math

from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.notation import counted, whole
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret


def may_tell_dimensions(scene: Scene) -> bool:
    """A question or a task that asks for a VC dimension hides the guarantee."""
    return scene.shows("promise") and scene.reveals(Secret.GUARANTEE)


def dimension_text(spec: LearnerSpec, n: int, bits: bool) -> str:
    """Such as "4", "at most 12" or "infinite". It is empty if the catalog knows neither a value nor a bound."""
    capacity = spec.concept_class.capacity_on(bits)
    dimension = capacity.vc_dimension(n, spec.k)
    if dimension:
        return whole(dimension)
    if spec.concept_class.shattered:
        return "infinite"
    log_size = capacity.capped_log_size(n, spec.k)
    if log_size is None:
        return ""
    # To shatter d points takes 2^d hypotheses. The small addend undoes the rounding of the logarithms.
    return f"at most {whole(math.floor(log_size / ln(2) * (1 + ln(2) / 10**20)))}"


def dimension_sentence(scene: Scene) -> str:
    spec = scene.spec
    places = {"plane": "in the plane", "line": "on the line"}
    where = places.get(scene.domain) or f"on {counted(scene.n, 'bit' if scene.bits else 'real variable')}"
    subject = f"“{spec.concept_class.name}” with k = {spec.k}" if spec.k else f"“{spec.concept_class.name}”"
    text = dimension_text(spec, scene.n, scene.bits) or "not known to this program"
    return f"The VC dimension of {subject} {where} is {text}."
