"""A page's `scene` block. It has the keys of a scene file and of its view side by side, and says only what differs."""

import base64
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, TypeAlias

import msgspec
from msgspec import inspect

from pac_explorer.files.example_json import StoredExamples
from pac_explorer.files.markdown.settings import Loaded, SettingsError, dump, load, with_keys
from pac_explorer.files.scene_file import StoredScene, StoredView
from pac_explorer.files.stored import checked
from pac_explorer.markup.problems import Problem, quoted, unknown
from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.lookup import class_of
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import default_names
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import CONTROLS, Scene
from pac_explorer.views.analyses import pages
from pac_explorer.views.analyses.catalog import ANALYSES, PROOF, SHADING, STEPS
from pac_explorer.views.charts import chart_ids
from pac_explorer.views.dimensions import SEARCHES
from pac_explorer.views.proofs import proof_ids

Keys: TypeAlias = dict[str, Any]
# The names that `show` has for the controls, where they are not those of a scene file.
_SHOWN_AS = {
    "transport": "sample-size",
    "seed": "resample",
    "training": "training-error",
    "true": "true-error",
    "best": "least-error",
    "promise": "guarantee",
    "learner": "algorithm",
    "hide": "hide-target",
    "draws": "source",
    "look": "online",
    "panels": "steps",
}
SHOWN = {_SHOWN_AS.get(control, control): control for control in CONTROLS}
_EVERYTHING = "everything"
_USUALLY_SHOWN = {
    True: ["resample", "sample-size", "training-error", "true-error", "verdict"],
    False: ["editing", "sample-size", "verdict"],
}
_ANALYSES = ANALYSES | {"learning-curve": ANALYSES["curve"], "compare-classes": ANALYSES["compare"]}
_OF_EXAMPLES = ("type", "variables", "row_names", "rows", "count", "X", "y")
_OTHERS = ("other", "third")
_FOLLOWING = ("class", "learner", "k", "drawing", "type", "variables", "show")  # whose defaults depend on other keys
_AS_IN_A_FILE = ("view", "hidden", "chart", "panel")


def with_the_usual_controls(scene: Scene) -> Scene:
    """Those that a block without `show` has."""
    usual = _USUALLY_SHOWN[scene.draws_on]
    return scene.showing(hidden=frozenset(control for name, control in SHOWN.items() if name not in usual))


@cache
def _types() -> dict[str, inspect.Type]:
    fields = [each for shape in (StoredScene, StoredView, StoredExamples) for each in inspect.type_info(shape).fields]  # type: ignore[attr-defined]
    return {each.encode_name: each.type for each in fields if each.encode_name not in ("view", "examples")}


def _own_keys(stored: StoredScene | StoredView | StoredExamples) -> Keys:
    names = zip(stored.__struct_fields__, stored.__struct_encode_fields__, strict=True)
    keys: Keys = {key: getattr(stored, name) for name, key in names if key not in ("view", "examples")}
    plain: Keys = msgspec.json.decode(msgspec.json.encode(keys, enc_hook=_plain))
    return plain


def _plain(value: Any) -> object:
    return value.item() if value.ndim == 0 else base64.b64encode(value.tobytes()).decode()


@lru_cache(maxsize=64)
def _keys_of(scene: Scene) -> Keys:
    """Every key, with the value that it has in this scene. It is shared, so copy it before changing it."""
    stored = StoredScene.of(scene)
    keys = _own_keys(stored) | _own_keys(stored.examples) | _own_keys(stored.view)
    hidden, panel, chart = keys.pop("hidden"), keys.pop("panel"), keys.pop("chart")
    keys["analysis"] = [each for each in ({STEPS: "steps"}.get(panel, panel), chart) if each]
    return keys | {"show": sorted(name for name, control in SHOWN.items() if control not in hidden)}


@cache
def _defaults() -> Keys:
    blank = StoredScene(class_id="", examples=StoredExamples(type=""))
    keys = _own_keys(blank) | _own_keys(blank.examples) | _own_keys(blank.view)
    keys.update(rows=[], analysis=[])
    return {key: value for key, value in keys.items() if key not in _AS_IN_A_FILE}


def _completed(given: Keys, base: Keys | None) -> Keys:
    """What the keys that are not given come to."""
    keys = (base or _defaults()) | given
    if "rows" in given or "count" in given:
        keys |= {key: given.get(key, _defaults()[key]) for key in ("row_names", "count", "X", "y")}
        keys["rows"] = None if keys["count"] is not None else keys["rows"]
    if "drawing" not in given and given.get("target") and not keys["by_hand"]:
        keys["drawing"] = True
    if base is None:
        keys["type"] = keys["type"] or _type_of(keys)
        keys["class"] = keys["class"] or catalog.default_id(keys["type"] == "bits")
        keys["variables"] = keys["variables"] or _variables_of(keys)
        keys.setdefault("show", _USUALLY_SHOWN[keys["drawing"]])
    if base is None or keys["class"] != base["class"]:
        concept_class = class_of(keys["class"])
        keys |= {
            "learner": given.get("learner") or concept_class.learners[0].id,
            "k": given.get("k", concept_class.default_k or None),
        }
    return keys


def _type_of(keys: Keys) -> str:
    domains = class_of(keys["class"]).domains if keys["class"] else ("reals", "bits")
    if len(domains) == 1:
        return str(next(iter(domains)))
    has_bits = keys["rows"] and all(re.fullmatch("[01]{2,} ?.", row) for row in keys["rows"])
    return "bits" if has_bits or re.search(r"\bz[0-9]", keys["target"] or "") else "reals"


def _variables_of(keys: Keys) -> list[str]:
    bits = keys["type"] == "bits"
    if keys["rows"]:
        cells = keys["rows"][0][:-1]
        n = len(cells.strip() if bits else cells.split())
    elif bits:
        n = max(
            [
                5,
                class_of(keys["class"]).dimension or 0,
                *map(int, re.findall(r"\bz([0-9]{1,4})\b", keys["target"] or "")),
            ]
        )
    else:
        n = class_of(keys["class"]).dimension or 2
    return list(default_names(min(n, limits.VARIABLES + 1), bits))


def _given(values: Keys, loaded: Loaded, *place: str) -> Keys:
    """The keys of a block, typed, and under the names that `_keys_of` has for them."""
    values = dict(values)
    for nested in ("view", "examples"):
        if isinstance(values.get(nested), dict):
            loaded.lines |= {(*place, key): loaded.line_of(*place, nested, key) for key in values[nested]}
            values |= values.pop(nested)
    if "examples" in values:
        rows = values.pop("examples")
        values["rows"] = rows.replace(";", "\n").splitlines() if isinstance(rows, str) else rows
        loaded.lines[*place, "rows"] = loaded.line_of(*place, "examples")
    words = inspect.ListType(inspect.StrType())
    types = _types() | {"show": words, "analysis": words, "from": inspect.StrType(), "examples": words}
    given = {
        key: loaded.typed(value, types[key], *place, key) for key, value in loaded.known(values, types, *place).items()
    }
    given.pop("from", None)
    if given.get("rows"):
        given["rows"] = [
            re.sub(r"[()]|,(?= )", "", row).replace("−", "-").replace("–", "-").strip() for row in given["rows"]
        ]
    if "hidden" in given:
        given.setdefault("show", [name for name, control in SHOWN.items() if control not in given["hidden"]])
    if "chart" in given or "panel" in given:
        given.setdefault("analysis", [each for each in (given.get("panel"), given.get("chart")) if each])
    if "show" in given:
        given["show"] = _known_names(given["show"], loaded, *place)
    return {key: value for key, value in given.items() if key not in _AS_IN_A_FILE}


def _known_names(names: list[str], loaded: Loaded, *place: str) -> list[str]:
    everything = list(SHOWN) if _EVERYTHING in names else []
    names = everything + [_SHOWN_AS.get(name, name) for name in names if name not in ("nothing", _EVERYTHING)]
    loaded.problems += [
        unknown(loaded.line_of(*place, "show"), "control", name, SHOWN) for name in names if name not in SHOWN
    ]
    return sorted(SHOWN.keys() & names)


def _counted_variables(given: Keys, base: Keys | None) -> Keys:
    """`variables: 10` stands for so many with the usual names."""
    names = given.get("variables", [])
    if len(names) != 1 or not re.fullmatch("[0-9]{1,6}", names[0]) or "type" in given:
        return given
    limits.require_at_most(int(names[0]), limits.VARIABLES, "variables")
    bits = _completed(given, base)["type"] == "bits"
    return given | {"variables": list(default_names(int(names[0]), bits))}


def _scene_of(given: Keys, base: Scene | None) -> Scene:
    base_keys = _keys_of(base) if base else None
    keys = _completed(_counted_variables(given, base_keys), base_keys)
    view = {key: keys[key] for key in StoredView.__struct_encode_fields__ if key in keys}
    view["hidden"] = [control for name, control in SHOWN.items() if name not in keys["show"]]
    stored = {key: keys[key] for key in StoredScene.__struct_encode_fields__ if key in keys}
    stored |= {"view": view, "examples": {key: keys[key] for key in _OF_EXAMPLES}}
    scene = checked(stored, StoredScene).restored()
    if base and scene.examples.equals(base.examples):
        scene = replace(scene, examples=base.examples)  # samples compare by identity
    for name in keys["analysis"]:
        scene = _with_analysis(name, scene)
    return scene


def _with_analysis(name: str, scene: Scene) -> Scene:
    page = name
    if name in _ANALYSES and name not in chart_ids():
        choices = pages.pages_of(_ANALYSES[name])
        page = next((each for each in choices if pages.applies(each, scene.showing(chart=each))), choices[0])
    if page in (STEPS, PROOF):
        return scene.showing(panel=page)
    if page == SHADING:
        return scene.showing(version_space=True)
    return scene.showing(chart=page) if page in chart_ids() else scene


def _with_its_search(scene: Scene) -> Scene:
    """Where students choose the charts, a search for a dimension is open only beside the guarantee."""
    hidden = scene.view.hidden
    is_kept_back = scene.view.chart in SEARCHES and "promise" in hidden and not {"look", "charts"} <= hidden
    return scene.showing(hidden=hidden - {"promise"}) if is_kept_back else scene


def _checked_scene(values: Keys, loaded: Loaded, base: Scene | None, *place: str) -> Scene:
    given = _given(values, loaded, *place)
    try:
        scene = _scene_of(given, base)
    except InputError as error:
        raise SettingsError(loaded.line_of(*place, *_culprit(given, base, str(error))), str(error)) from None
    line, known = loaded.line_of(*place, "analysis"), [*_ANALYSES, *chart_ids(), STEPS, SHADING]
    for name in given.get("analysis", ()):
        opened = _with_analysis(name, scene.showing(panel="", chart=""))
        if name not in known:
            loaded.problems.append(unknown(line, "analysis", name, known))
        elif not pages.applies(opened.view.panel or opened.view.chart or SHADING, opened):
            is_kept_back = _with_its_search(opened) is not opened
            why = "needs “guarantee” among what this page shows" if is_kept_back else "does not apply to this scene"
            loaded.problems.append(Problem(line, f"The analysis {quoted(name)} {why}.", name))
    if given.get("proof") and given["proof"] not in proof_ids():
        loaded.problems.append(unknown(loaded.line_of(*place, "proof"), "proof", given["proof"], proof_ids()))
    return scene


def _culprit(given: Keys, base: Scene | None, complaint: str) -> tuple[str, ...]:
    """The last key without which the complaint goes away."""
    for key in reversed(given):
        try:
            _scene_of({each: value for each, value in given.items() if each != key}, base)
        except InputError as error:
            if str(error) == complaint:
                continue
        return (key,)
    return ()


@dataclass(frozen=True)
class SceneBlock:
    """What a block comes to. The lines of its problems count from its fence."""

    scenes: Scenes | None
    problems: tuple[Problem, ...] = ()


@lru_cache(maxsize=4_096)
def page_started_from(text: str) -> str:
    try:
        page_id = load(text).values.get("from", "") if "from" in text else ""
    except SettingsError:
        return ""
    return page_id.removeprefix("#") if isinstance(page_id, str) else "?"


@lru_cache(maxsize=4_096)
def read_scenes(text: str, base: Scenes | None = None) -> SceneBlock:
    try:
        loaded = load(text)
        nested = {key: loaded.values.pop(key) for key in _OTHERS if key in loaded.values}
        scene = _checked_scene(loaded.values, loaded, base.scene if base else None)
        others = [
            _checked_scene(values, loaded, None, key) for key, values in nested.items() if isinstance(values, dict)
        ]
    except SettingsError as error:
        return SceneBlock(None, (Problem(error.line, f"The scene cannot be shown. {error}", spoils_marks=True),))
    return SceneBlock(Scenes.of(scene, *others), tuple(loaded.problems))


def _needed(keys: Keys, base: Keys | None) -> Keys:
    """The fewest keys that come to these."""
    given = {key: value for key, value in keys.items() if key in _FOLLOWING or value != (base or _defaults())[key]}
    if given.keys() & {"rows", "count", "X", "y"}:
        given |= {key: keys[key] for key in ("rows", "row_names", "count", "X", "y") if keys[key] != _defaults()[key]}
        given = {key: value for key, value in given.items() if value is not None or key != "rows"}
    for key in _FOLLOWING[base is None :]:
        fewer = {each: value for each, value in given.items() if each != key}
        if _completed(fewer, base) == keys:
            given = fewer
    return given


def _as_written(given: Keys) -> Keys:
    written = {"examples" if key == "rows" else key: "" if value is None else value for key, value in given.items()}
    if len(written.get("analysis", ())) == 1:
        written["analysis"] = written["analysis"][0]
    if set(written.get("show", ())) == SHOWN.keys():
        written["show"] = _EVERYTHING
    names = tuple(written.get("variables", ()))
    if len(names) > 2 and "type" not in written and names == default_names(len(names), names[0] == "z1"):
        written["variables"] = len(names)
    return written


def scene_text(scenes: Scenes, base: Scene | None = None, base_id: str = "") -> str:
    if base and (base.n, base.bits) != (scenes.scene.n, scenes.scene.bits) and base_id:
        base, base_id = None, ""
    given = _as_written(_needed(_keys_of(scenes.scene), _keys_of(base) if base else None))
    others = {key: _as_written(_needed(_keys_of(each), None)) for key, each in zip(_OTHERS, scenes.used, strict=False)}
    return dump(({"from": base_id} if base_id else {}) | given | others)


def are_alike(one: Scenes, other: Scenes) -> bool:
    """In all that a block holds."""
    return [_keys_of(each) for each in (one.scene, *one.used)] == [
        _keys_of(each) for each in (other.scene, *other.used)
    ]


def rewritten(text: str, base: Scenes | None, new: Scenes) -> str:
    """The block for the new scenes. The lines of the keys that keep their values stay as they are."""
    old = read_scenes(text, base).scenes
    if old and old.scene.view.chart != new.scene.view.chart:  # no other edit brings a hidden guarantee back
        new = new.showing(_with_its_search(new.scene))
    whole = scene_text(new, base.scene if base else None, page_started_from(text) if base else "")
    if old is None or new.used or old.used or load(text).values.keys() & {*_AS_IN_A_FILE, "rows"}:
        return whole
    before, after = _keys_of(old.scene), _keys_of(new.scene)
    needed = _as_written(_needed(after, _keys_of(base.scene) if base else None))
    changed = _as_written({key: value for key, value in after.items() if value != before[key]})
    absent = {key: value for key, value in needed.items() if key not in load(text).values}
    for changes in (changed, changed | absent):
        is_inherited = [key for key in changes if key not in needed and key not in load(text).values]
        candidate = with_keys(text, {key: value for key, value in changes.items() if key not in is_inherited})
        read = read_scenes(candidate, base).scenes
        if read and are_alike(read, new):
            return candidate
    return whole
