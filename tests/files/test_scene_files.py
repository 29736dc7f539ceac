"""Scene and lesson files: what is saved reads back, old files still open, and damage gets a message."""

import copy
import json
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pac_explorer.files import lesson_file, scene_file
from pac_explorer.files.kinds import kind_of
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.files.preferences import Preferences, load_preferences
from pac_explorer.files.recovery import read_copy
from pac_explorer.files.scene_file import open_scenes, parse_scenes, save_scenes, stored_sides
from pac_explorer.files.stored import document
from pac_explorer.lessons.beats import beats_of
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.tasks import NAMED
from pac_explorer.model.classes import catalog
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.polygon import Polygon
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.distributions.gaussians import Bell, Gaussians
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.distributions.uniform import Uniform
from pac_explorer.model.experiments.fit import fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Game, Mode, Scene, View
from tests.lessons.made import filled, typed
from tests.model import strategies
from tests.model.scenes import concept

VERSIONS = Path(__file__).parent / "versions"
SCENE, LESSON = VERSIONS / "scene-1.pac", VERSIONS / "lesson-1.paclesson"


def content(scene):
    """Samples compare by identity, and formulas on bits by their form, so spell both out."""
    sample = scene.examples
    found = vars(scene) | {"examples": (sample.X.dtype, sample.X.tolist(), sample.y.tolist(), sample.row_names)}
    if scene.bits and scene.target:
        found["target"] = scene.target.predict(np.random.default_rng(0).random((60, scene.n)) < 0.5).tolist()
    return found, scene.names


@st.composite
def scenes(draw):
    bits, n = draw(st.booleans()), draw(st.sampled_from([2, 2, 1, 3]))
    rows = draw(st.lists(st.tuples(*[st.booleans() if bits else strategies.numbers] * n, st.booleans()), max_size=3))
    table = np.array(rows, bool if bits else float).reshape(-1, n + 1)
    row_names = draw(st.none() | st.tuples(*[st.text(max_size=3)] * len(rows))) or None
    specs = [LearnerSpec.of(c.id, learner.id, 3) for c in catalog.for_domain(bits, n) for learner in c.learners]
    on_reals = strategies.planar_distributions() if n == 2 else st.just(Uniform(n))
    distributions = (strategies.bit_distributions(n) if bits else on_reals) | (
        st.just(OwnExamples()) if rows else st.nothing()
    )
    fraction = st.floats(0, 1, exclude_min=True, exclude_max=True)
    return Scene(
        Sample.checked(table[:, :n], table[:, n].astype(bool), draw(strategies.names(n)), row_names),
        draw(st.sampled_from(specs)),
        draw(distributions),
        test_distribution=draw(st.none() | distributions),
        target=concept(draw(strategies.formulas(n)), n) if bits else draw(strategies.shapes(n)),
        mode=draw(st.sampled_from(Mode)),
        noise=draw(st.floats(0, 0.499)),
        seed=draw(st.integers(0, 2**63 - 1)),
        trial=draw(st.integers(0, 999_999)),
        m=draw(st.integers(0, 100_000)),
        epsilon=draw(fraction),
        delta=draw(fraction),
        view=View(hide_target=draw(st.booleans()), step=draw(st.sampled_from([None, 0, 5])), probe=(1.0,) * n),
    )


@given(scenes())
def test_any_scene_reads_back(scene):
    data = b"".join(document("scene", scene_file.VERSION, stored_sides(Scenes.of(scene))))
    assert content(parse_scenes(data, "a.pac").scene) == content(scene)


@pytest.mark.parametrize("bits", [False, True])
def test_many_examples_are_packed_and_read_back(bits, tmp_path):
    X = np.asfortranarray(np.random.default_rng(0).normal(size=(7_001, 3)))
    scene = Scene.of(Sample.checked(X > 0 if bits else X, X[:, 0] > X[:, 1]))
    save_scenes(tmp_path / "a.pac", Scenes.of(scene))
    assert content(open_scenes(tmp_path / "a.pac").scene) == content(scene)
    assert (tmp_path / "a.pac").stat().st_size < 1.4 * X.size * (1 / 8 if bits else 8) + 3_000


def test_a_file_of_every_version_is_kept():
    kept = {path.name for path in VERSIONS.iterdir()}
    assert kept >= {f"scene-{version + 1}.pac" for version in range(scene_file.VERSION)}
    assert kept >= {f"lesson-{version + 1}.paclesson" for version in range(lesson_file.VERSION)}


def test_a_scene_of_version_1(tmp_path):
    save_scenes(tmp_path / "again.pac", open_scenes(SCENE))
    for scenes in map(open_scenes, (SCENE, tmp_path / "again.pac")):
        plane, table = scenes.scene, scenes.in_domain("table")
        assert plane == Scene(
            plane.examples,
            LearnerSpec("half-space", "fewest-errors"),
            Gaussians((Bell(1, 0.5, 0.5, 0.2, 0.3, -0.4),)),
            test_distribution=Uniform(),
            target=HalfSpace((1, 2), 1.5),
            pinned=Box((0.2, 0.1), (0.8, 0.9)),
            view=plane.view,
            mode=Game(Polygon(((0, 0), (1, 0), (0, 1)))),
            noise=0.1,
            seed=7,
            trial=2,
            m=40,
            epsilon=0.2,
            delta=0.01,
            time_limit=5,
            order=3,
        )
        assert plane.view == View(
            panel="algorithm",
            step=2,
            hulls=False,
            trials=500,
            rivals=(LearnerSpec.of("rectangle"),),
            probe=(0.5, 0.25),
            window=Extent((-1, -1), (2, 2)),
            hidden=frozenset({"noise", "seed"}),
        )
        assert (plane.examples.X.tolist(), plane.examples.y.tolist()) == ([[0.5, -1], [2, 0]], [True, False])
        assert (table.names, table.examples.row_names) == (("wings", "sky=sunny", "größe"), ("owl", "cat"))
        assert fit(table.attempt).hypothesis.write(table.names) == 'if wings & !"sky=sunny" then + else -'


def test_a_lesson_of_version_1(tmp_path):
    save_lesson(tmp_path / "again", open_lesson(LESSON))
    for lesson in map(open_lesson, (LESSON, tmp_path / "again")):
        first, second = lesson.pages
        assert (lesson.title, lesson.summary, first.title) == ("Conjunctions", "Two pages.", "Five rows")
        assert (filled(first, first.question.prompt), typed(first, "solution")) == (
            "Which variables survive?",
            "z₂ and z₅.",
        )
        assert (
            first.task.conditions == NAMED["break-conjunction"].conditions
            and r"\land" in first.text
            and first.scene.view.hidden == {"class"}
        )
        assert fit(first.scene.attempt).hypothesis == concept("z2 & z5", 5)
        assert second.scene.sample.X.tolist() == [[0.1, -2], [1e-9, 3]] and not second.question


def test_a_renamed_file_is_known_by_its_content(tmp_path):
    for original, kind in ((SCENE, "scene"), (LESSON, "lesson")):
        (tmp_path / "download.txt").write_bytes(original.read_bytes())
        assert kind_of(tmp_path / "download.txt") == kind


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_scene_that_an_editor_saved_again_opens(encoding):
    assert parse_scenes(SCENE.read_text("utf-8").encode(encoding), "a.pac").in_domain("table").names[2] == "größe"


@pytest.mark.parametrize(
    ("path", "old", "new", "cause"),
    [
        (SCENE, '"version": 1', '"version": 999', "newer"),
        (SCENE, '"version": 1', '"version": true', "no format version"),
        (SCENE, "pac-explorer scene", "pac-explorer lesson", "not a PAC Explorer scene"),
        (SCENE, '"m": 40,', '"m": 40', r"not valid JSON \(line 12\)"),
        (SCENE, '"m": 40', '"m": 1000001', "1,000,000"),
        (SCENE, '"m": 40', '"m": ' + "[" * 100_000, "not valid JSON"),
        (SCENE, '"epsilon": 0.2', '"epsilon": NaN', "epsilon"),
        (SCENE, '"class": "half-space"', '"class": "circle"', "no class 'circle'"),
        (SCENE, '"class": "half-space"', '"class": "dnf"', "needs bits"),
        (SCENE, "x + 2y > 1.5", "open('a', 'w')", "Expected"),
        (SCENE, '"count": 2', '"count": 10000000000', "the limit is 1,000,000"),
        (SCENE, '"count": 2', '"count": 3', "holds 32 bytes"),
        (SCENE, "AAAAAAAA4D8", "AAAAAAAA+H8", "value nan"),
        (SCENE, "101 +", "102 +", "Example 1 should be 3 bits"),
        (SCENE, "owl", r"\ud800", "damaged"),
        (SCENE, '"wings"', '"größe"', "Two variables"),
        (LESSON, '"version": 1', '"version": 999', "newer"),
        (LESSON, "break-conjunction", "fly", "Page 1: There is no task"),
        (LESSON, "0.1 -2 +", "0.1 +", "Page 2: Example 1"),
    ],
    ids=lambda value: getattr(value, "name", value)[:24],
)
def test_damage_is_refused_with_the_file_and_the_cause(path, old, new, cause, tmp_path):
    (tmp_path / "bad").write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=f"^bad .*{cause}"):
        (open_scenes if path == SCENE else open_lesson)(tmp_path / "bad")


def places(value, path=()):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield (*path, key)
        yield from places(value[key], (*path, key))


@pytest.mark.parametrize("wrong", [None, True, -1, 0, 10**400, 0.5, "", [], [[0]], {}], ids=lambda v: repr(v)[:6])
def test_any_field_with_a_wrong_value_gives_a_usable_scene_or_a_message(wrong):
    whole = json.loads(SCENE.read_bytes())
    whole["scene"] |= {"learner": "max-margin", "m": 3}
    for *path, last in places(whole):
        part = changed = copy.deepcopy(whole)
        for key in path:
            part = part[key]
        part[last] = wrong
        try:
            scenes = parse_scenes(json.dumps(changed).encode(), "a.pac")
        except InputError:
            continue
        assert (
            fit(scenes.scene.attempt).verdict
            and all(fit(each.attempt).verdict for each in scenes.others)
            and stored_sides(scenes)
        )


@given(st.integers(0, 1_100), st.integers(0, 1_200), st.binary(max_size=6))
def test_any_bytes_give_a_scene_or_a_message(start, cut, junk):
    data = SCENE.read_bytes()
    for damaged in (junk, data[:start] + junk + data[start + cut :], data[:start] + junk + data[start + len(junk) :]):
        with suppress(InputError):
            assert parse_scenes(damaged, "a.pac").scene.sample


def test_what_could_not_be_opened_again_is_not_saved(tmp_path, monkeypatch):
    scenes = open_scenes(SCENE)
    with pytest.raises(InputError, match="Unicode"):
        save_scenes(tmp_path / "a.pac", Scenes.of(Scene.of(replace(scenes.scene.examples, names=("\ud800", "y")))))
    monkeypatch.setattr(limits, "SAVED_FILE_BYTES", 500)
    for attempt in (lambda: save_scenes(tmp_path / "a.pac", scenes), lambda: open_scenes(SCENE)):
        with pytest.raises(InputError, match="the limit is 500"):
            attempt()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("window", ["0, 0, 5e-324, 5e-324", "1e9, 0, 1000000000.0000001, 1", "-1e308, 0, 1e308, 1"])
def test_a_view_that_cannot_be_drawn_gives_way_to_the_usual_one(window):
    whole = json.loads(SCENE.read_bytes())
    whole["scene"]["view"]["window"] = json.loads(f"[{window}]")
    assert parse_scenes(json.dumps(whole).encode(), "a.pac").scene.view.window is None


def test_the_largest_table_that_opens_can_be_saved_and_opened_again(tmp_path):
    X = np.random.default_rng(0).random((limits.TABLE_ROWS, limits.CELLS // limits.TABLE_ROWS))
    save_scenes(tmp_path / "a.pac", Scenes.of(Scene.of(Sample.checked(X, X[:, 0] > 0.5))))
    assert np.array_equal(open_scenes(tmp_path / "a.pac").scene.examples.X, X)
    (tmp_path / "a.pac").unlink()


@pytest.mark.parametrize(
    ("path", "old", "new", "sentence"),
    [
        (SCENE, '"m": 40', '"m": "40"', "“m” must be a whole number."),
        (SCENE, '"class": "half-space",', "", "“class” is missing."),
        (SCENE, '"wings"', "7", "Each of “variables” must be text."),
        (SCENE, '"epsilon": 0.2', '"epsilon": 1e200', "“epsilon” must lie within ±10¹⁰⁰."),
        (LESSON, '"Five rows"', "[]", "Page 1: “title” must be text."),
    ],
    ids=lambda value: getattr(value, "name", value)[:24],
)
def test_a_field_of_the_wrong_kind_is_named_in_plain_words(path, old, new, sentence, tmp_path):
    (tmp_path / "bad").write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError) as refusal:
        (open_scenes if path == SCENE else open_lesson)(tmp_path / "bad")
    assert str(refusal.value) == f"bad cannot be opened. {sentence}"


def test_version_2_adds_the_focus_the_notes_and_the_beats():
    old, new = (open_scenes(VERSIONS / f"scene-{version}.pac").scene for version in (1, 2))
    assert (old.view.focus, new.view.focus) == ("picture", "chart") and content(
        new.showing(focus="picture")
    ) == content(old)
    before, page = (lesson_file.open_lesson(VERSIONS / f"lesson-{version}.paclesson").pages[0] for version in (1, 2))
    assert (typed(before, "notes"), typed(before, "slides"), typed(page, "notes")) == ("", "", "A note.")
    *_, words, answer = beats_of(page)
    assert (words.focus, typed(page, "slides"), words.veiled) == ("text", "Some *words*.", True)
    assert (answer.focus, answer.kind, answer.facts, answer.m, answer.chart) == (
        "chart",
        "answer",
        ("verdict",),
        7,
        "compare",
    )
    assert content(answer.scene) == content(replace(page.scene, epsilon=0.25))


def test_settings_and_a_recovery_copy_of_version_1():
    assert load_preferences(VERSIONS / "settings-1.json") == Preferences("dark", 1.35, True, recent=("/a/b.pac",))
    read_copy(VERSIONS / "recovery-1.json").restore(document := Document())
    lesson = lesson_file.open_lesson(VERSIONS / "lesson-1.paclesson")
    assert (
        content(document.scratch.scene) == content(open_scenes(VERSIONS / "scene-1.pac").scene)
        and document.scratch.modified
    )
    assert [page.text for page in document.lesson.pages] == [page.text for page in lesson.pages]
    assert (document.name, document.index, document.scene.seed) == ("Mine", 1, 77)


def test_a_scene_of_version_3_opens_with_the_examples_of_all_three_sources():
    scene = scene_file.open_scenes(VERSIONS / "scene-3.pac").scene
    assert {name: sample.m for name, sample in scene.kept_examples.items()} == {"by_hand": 5, "edited": 11, "rounds": 1}


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode(),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("/", "\\/").encode(),
        lambda text: json.dumps(json.loads(text), sort_keys=True).encode(),
    ],
)
def test_large_samples_open_whole_however_an_editor_has_saved_them(resave, tmp_path):
    random = np.random.default_rng(0)
    plane = Sample.checked(random.random((11_000, 2)), random.random(11_000) < 0.5)
    table = Sample.checked(random.random((3_000, 8)) < 0.5, random.random(3_000) < 0.5)
    save_scenes(tmp_path / "large.pac", Scenes(Scene.of(plane), (Scene.of(table),)))
    opened = parse_scenes(resave((tmp_path / "large.pac").read_text("utf-8")), "large.pac")
    for domain, sample in (("plane", plane), ("table", table)):
        assert np.array_equal(opened.in_domain(domain).examples.X, sample.X)
        assert np.array_equal(opened.in_domain(domain).examples.y, sample.y)
