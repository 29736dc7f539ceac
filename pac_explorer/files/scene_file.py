"""Scene files (*.pac). docs/scene-format.md describes them."""

from dataclasses import fields as dataclass_fields
from dataclasses import replace
from pathlib import Path
from typing import Any

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.example_json import examples_from_json, examples_to_json
from pac_explorer.files.fields import Fields, document, reading
from pac_explorer.model import limits
from pac_explorer.model.concept import Concept
from pac_explorer.model.errors import InputError
from pac_explorer.model.geometry.shapes import Box
from pac_explorer.model.method import Method, whole_number
from pac_explorer.model.randomness import LARGEST_SEED
from pac_explorer.model.source import noise_rate, proper_fraction
from pac_explorer.model.text.concepts import parse_concept
from pac_explorer.model.text.distributions import parse_distribution
from pac_explorer.scene import settings
from pac_explorer.scene.history import Desk
from pac_explorer.scene.scene import MOST_RIVALS, Scene, View

SUFFIX = ".pac"
VERSION = 1
_CONCEPTS = ("target", "pinned", "guess")
_NUMBERS = ("drawing", "by_hand", "noise", "seed", "trial", "m", "epsilon", "delta", "time_limit", "order")


def save_desk(path: Path, desk: Desk, extras: dict[str, Any] | None = None) -> None:
    write_whole(path, document("scene", VERSION, desk_to_json(desk) | (extras or {})))


def open_desk(path: Path) -> Desk:
    return parse_desk(read_whole(path), path.name)


def parse_desk(data: bytes, name: str) -> Desk:
    with reading(data, "scene", VERSION, name) as fields:
        return desk_from_json(fields)


def desk_to_json(desk: Desk) -> dict[str, Any]:
    return {"scene": scene_to_json(desk.scene), "other": scene_to_json(desk.other)}


def desk_from_json(fields: Fields) -> Desk:
    scene = scene_from_json(Fields(fields.get("scene", dict), "scene"))
    other = scene_from_json(fields.part("other")) if fields.maybe("other", dict) else None
    if other and other.planar == scene.planar:
        raise InputError("One of “scene” and “other” must be in the plane, and one a table.")
    return Desk.of(scene, other)


def _method_to_json(method: Method) -> dict[str, Any]:
    return {"class": method.class_id, "learner": method.learner_id} | ({"k": method.k} if method.k else {})


def _method_from_json(fields: Fields, bits: bool) -> Method:
    method = Method.of(fields.get("class", str), fields.maybe("learner", str), fields.maybe("k", int))
    method.require_domain(bits)
    return method


def scene_to_json(scene: Scene) -> dict[str, Any]:
    content = _method_to_json(scene.method) | {key: getattr(scene, key) for key in _NUMBERS}
    content |= {key: concept.write(scene.names) for key in _CONCEPTS if (concept := getattr(scene, key))}
    content["distribution"] = scene.distribution.write()
    if scene.test_distribution:
        content["test_distribution"] = scene.test_distribution.write()
    if scene.picks:
        content["picks"] = [list(test) for test in scene.picks]
    return content | {"view": _view_to_json(scene.view), "examples": examples_to_json(scene.examples)}


def scene_from_json(fields: Fields) -> Scene:
    examples = examples_from_json(fields.part("examples"))
    scene = Scene.of(examples, _method_from_json(fields, examples.bits))

    def concept(key: str) -> Concept | None:
        text = fields.maybe(key, str)
        return None if text is None else parse_concept(text, scene.names, scene.bits)

    for key in ("distribution", "test_distribution"):
        if (text := fields.maybe(key, str)) is not None:
            distribution = parse_distribution(text, scene.n, scene.bits)
            scene = settings.with_distribution(scene, distribution, testing=key != "distribution")
    scene = settings.with_m(scene, fields.get("m", int, 0))
    scene = settings.with_seed(scene, fields.get("seed", int, 0))
    scene = settings.with_time_limit(scene, fields.get("time_limit", float, scene.time_limit))
    scene = replace(
        scene,
        target=concept("target"),
        pinned=concept("pinned"),
        guess=concept("guess"),
        drawing=fields.get("drawing", bool, False),
        by_hand=fields.get("by_hand", bool, False) and not fields.get("drawing", bool, False),
        noise=noise_rate(fields.get("noise", float, 0.0)),
        trial=whole_number(fields.get("trial", int, 0), "“trial”", 0, limits.TRIALS - 1),
        epsilon=proper_fraction(fields.get("epsilon", float, scene.epsilon), "ε"),
        delta=proper_fraction(fields.get("delta", float, scene.delta), "δ"),
        order=whole_number(fields.get("order", int, 0), "“order”", 0, LARGEST_SEED),
        picks=tuple(
            tuple(whole_number(literal, "A literal of “picks”", -scene.n, scene.n) for literal in test)
            for test in fields.items("picks", list)
        ),
        view=_view_from_json(fields.part("view"), examples.n, examples.bits),
    )
    return replace(scene, target=scene.source.target) if scene.drawing else scene


def _view_to_json(view: View) -> dict[str, Any]:
    """Only what differs from the first screen."""
    content = {field.name: getattr(view, field.name) for field in dataclass_fields(view)}
    content = {key: value for key, value in content.items() if value != getattr(View(), key)}
    written = {
        "rivals": [_method_to_json(rival) for rival in view.rivals],
        "window": view.window and [*view.window.low, *view.window.high],
        "hidden": sorted(view.hidden),
    }
    return {key: written.get(key, value) for key, value in content.items()}


def _view_from_json(fields: Fields, n: int, bits: bool) -> View:
    def count(key: str, low: int, high: int) -> int | None:
        value = fields.maybe(key, int)
        return None if value is None else whole_number(value, f"“{key}”", low, high)

    default = View()
    plain: dict[str, Any] = {
        key: fields.get(key, type(value), value)
        for key, value in vars(default).items()
        if isinstance(value, str | bool)
    }
    probe, corners = tuple(fields.items("probe", float)), fields.items("window", float)
    if corners and (len(corners) != 4 or corners[0] >= corners[2] or corners[1] >= corners[3]):
        raise InputError("“window” must be left, bottom, right and top.")
    return View(
        **plain,
        step=count("step", 0, 10**9),
        proof_stage=count("proof_stage", 0, 1_000),
        test_size=count("test_size", 1, limits.POINTS) or default.test_size,
        trials=count("trials", 1, limits.TRIALS) or default.trials,
        rivals=tuple(
            _method_from_json(Fields(rival, "rivals"), bits) for rival in fields.get("rivals", list, [])[:MOST_RIVALS]
        ),
        probe=probe if len(probe) == n else None,
        window=Box(tuple(corners[:2]), tuple(corners[2:])) if corners else None,
        hidden=frozenset(fields.items("hidden", str)),
    )
