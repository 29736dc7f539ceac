"""The distributions and the targets that the sidebar offers."""

from dataclasses import dataclass
from functools import lru_cache, partial

from pac_explorer.model.classes.syntax import shapes
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.decimals import tidy
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.circle import Circle
from pac_explorer.model.distributions.gaussians import Bell, Gaussians
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.distributions.syntax import uniform
from pac_explorer.scene import setup_edits
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.setup_edits import with_shape
from pac_explorer.views.actions import ActionSpec

_BELL = Gaussians((Bell(1, 0.5, 0.5, 0.17, 0.17, 0.5),))
_CLUSTERS = Gaussians((Bell(2, 0.3, 0.35, 0.1, 0.1), Bell(1, 0.72, 0.7, 0.08, 0.08)))


@dataclass(frozen=True)
class Kind:
    """A family of distributions as the panel lists it, with the member that choosing it starts from."""

    name: str
    example: Distribution | OwnExamples
    form: str = ""  # how its parameters are typed, if it has any


def distribution_kinds(scene: Scene) -> list[Kind]:
    even = Kind("Uniform on the square" if scene.planar else "Uniform", uniform(scene.n, scene.bits))
    own = Kind("Drawn from my examples", OwnExamples())
    if scene.bits:
        form = "Give the probability of a 1, for all bits or for each. 0.9 * 5 repeats it."
        return [even, Kind("Independent bits", Bits((0.8,) * scene.n), form), own]
    planar = [
        Kind("Gaussian", _BELL, "Give the two means, the two standard deviations and the correlation."),
        Kind("Mixture of Gaussians", _CLUSTERS, "Give each Gaussian after its weight."),
        Kind("On a circle", Circle(0.5, 0.5, 0.4), "Give its centre and its radius."),
        Kind("Painted with a brush", Painted.wash()),
    ]
    return [even, *planar, own] if scene.planar else [even, own]


def kind_index(scene: Scene, distribution: Distribution | OwnExamples) -> int:
    return [_form(kind.example) for kind in distribution_kinds(scene)].index(_form(distribution))


@lru_cache(maxsize=16)
def _form(distribution: Distribution | OwnExamples) -> str:
    return "painted" if isinstance(distribution, Painted) else distribution.write().partition("(")[0]


def another_distribution(scene: Scene) -> Distribution | OwnExamples:
    """A distribution to test on, of another kind than the one that the draws come from."""
    return distribution_kinds(scene)[0 if kind_index(scene, scene.distribution) else 1].example


def target_actions(scene: Scene) -> list[ActionSpec]:
    def shaped(kind: type[Concept], scene: Scene) -> Scene:
        window = window_of(scene)
        corners = (tidy(window.low + share * window.sides)[: scene.n] for share in (0.2, 0.8))
        return with_shape(scene, kind.dragged(*corners))

    kinds = shapes(scene.n) if scene.on_canvas else []
    to_drag = [
        ActionSpec(
            f"{'An' if kind.shape_name[0] in 'aeiou' else 'A'} {kind.shape_name} to drag",
            "",
            partial(shaped, kind),
            "target",
        )
        for kind in kinds
    ]
    if scene.playing:
        return to_drag
    randoms = [
        ActionSpec(each.name, edit=partial(setup_edits.with_random_target, random=setup_edits.LUCK, class_id=each.id))
        for each in scene.classes
    ]
    own = ActionSpec(
        f"A random {scene.spec.noun}", edit=partial(setup_edits.with_random_target, random=setup_edits.LUCK)
    )
    return [own, ActionSpec("A random member of another class", menu=randoms), *to_drag]
