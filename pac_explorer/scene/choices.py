"""What the panel on the left offers: distributions, targets, and ways to look closer."""

from dataclasses import dataclass, replace
from functools import partial

from pac_explorer.model import catalog
from pac_explorer.model.boolean.product import Bits
from pac_explorer.model.concept import Concept
from pac_explorer.model.distribution import Distribution
from pac_explorer.model.geometry.gaussians import Bell, Gaussians
from pac_explorer.model.geometry.painted import Painted
from pac_explorer.model.population import OwnExamples
from pac_explorer.model.text.distributions import uniform
from pac_explorer.scene import handles, settings
from pac_explorer.scene.cards import Offer, showing
from pac_explorer.scene.charts import charts_for, open_chart
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.situation import Situation

_BELL = Gaussians((Bell(1, 0.5, 0.5, 0.17, 0.17, 0.5),))
_LUMPS = Gaussians((Bell(2, 0.3, 0.35, 0.1, 0.1), Bell(1, 0.72, 0.7, 0.08, 0.08)))


@dataclass(frozen=True)
class Kind:
    name: str
    example: Distribution | OwnExamples
    form: str = ""  # how its parameters are typed, if it has any


def distribution_kinds(scene: Scene) -> list[Kind]:
    even = Kind("Uniform on the square" if scene.planar else "Uniform", uniform(scene.n, scene.bits))
    own = Kind("My own examples", OwnExamples())
    if scene.bits:
        form = "One chance, or one for each bit; 0.9 * 5 repeats it"
        return [even, Kind("A chance for each bit", Bits((0.8,) * scene.n), form), own]
    planar = [
        Kind("Gaussian", _BELL, "Means, deviations, correlation"),
        Kind("Mixture of Gaussians", _LUMPS, "Each Gaussian after its weight"),
        Kind("Painted with a brush", Painted.wash()),
    ]
    return [even, *planar * scene.planar, own]


def kind_index(scene: Scene, distribution: Distribution | OwnExamples) -> int:
    def form(each: Distribution | OwnExamples) -> str:
        return "painted" if isinstance(each, Painted) else each.write().partition("(")[0]

    return [form(kind.example) for kind in distribution_kinds(scene)].index(form(distribution))


def another_distribution(scene: Scene) -> Distribution | OwnExamples:
    """One to test on, of another kind than the draws'."""
    return distribution_kinds(scene)[0 if kind_index(scene, scene.distribution) else 1].example


def target_offers(scene: Scene) -> list[Offer]:
    def shaped(shape: str, scene: Scene) -> Scene:
        return with_shape(scene, handles.first_shape(shape, window_of(scene)))

    shapes = [
        Offer(f"A {shape} to drag", edit=partial(shaped, shape), command="target")
        for shape in handles.SHAPES
        if scene.planar
    ]
    if scene.playing:
        return shapes
    randoms = [
        Offer(each.name, edit=partial(settings.with_random_target, random=settings.LUCK, class_id=each.id))
        for each in catalog.for_domain(scene.bits)
    ]
    own = Offer(f"A random {scene.method.noun}", edit=partial(settings.with_random_target, random=settings.LUCK))
    return [own, Offer("A random one of a class", menu=randoms), *shapes]


def with_shape(scene: Scene, concept: Concept | None) -> Scene:
    """During a game, what the user shapes is the guess. None leaves the scene as it is."""
    if concept is None:
        return scene
    return replace(scene, guess=concept) if scene.playing else replace(scene, target=concept)


def chart_offers(scene: Scene) -> list[Offer]:
    current = open_chart(scene)
    return [
        Offer(chart.name, chart.tip, showing(chart="" if chart is current else chart.id), checked=chart is current)
        for chart in charts_for(scene)
    ]


def closer_looks(now: Situation) -> list[Offer]:
    scene, view, concept_class = now.scene, now.view, now.scene.method.concept_class
    offers = chart_offers(scene)
    if scene.planar and concept_class.version_space:
        tip = "Shade where all consistent hypotheses agree, and where they do not"
        offers.append(
            Offer("What else fits", tip, showing(version_space=not view.version_space), checked=view.version_space)
        )
    if scene.planar and concept_class.shows_hulls:
        offers.append(Offer("Convex hulls", edit=showing(hulls=not view.hulls), checked=view.hulls))
    tip = "Keep this hypothesis as a ghost while the scene changes"
    pin = Offer("Pin h", tip, partial(settings.pin, hypothesis=now.shown), enabled=now.shown is not None)
    return [*offers, pin]
