"""What every class does from end to end: text, files, pictures and true error. One of them is as plain as can be."""

import ast
import re
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

import pac_explorer
from pac_explorer.figures.ink import Ink
from pac_explorer.figures.mapping import Mapping
from pac_explorer.figures.page import as_image
from pac_explorer.figures.shapes import paint_shapes
from pac_explorer.figures.theme import Theme
from pac_explorer.files.scene_file import open_scenes, save_scenes
from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.syntax import kinds
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.distribution import Measure
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Learner, LearnerOutput, Step
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.model.distributions.bits import Bits
from pac_explorer.model.distributions.uniform import Uniform
from pac_explorer.model.experiments.fit import Attempt, fit, hypothesis_of
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import Experiment, tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.views.captions import CaptionedFigure, picture
from pac_explorer.views.charts import charts_for, content_of
from pac_explorer.views.graphics import Region
from pac_explorer.views.proofs import proof_card
from pac_explorer.views.runs import run_for
from tests.model.brute_force import points
from tests.model.classes.plain_kind import STRIPES, Stripes
from tests.model.scenes import concept, oracle

EVERY = [
    pytest.param(each.id, bits, id=f"{each.id}-{'bits' if bits else 'reals'}")
    for each in (*catalog.CLASSES, STRIPES)
    for bits in (True, False)
    if each.takes(bits)
]

BUILT = [
    pytest.param(text, bits, id=text[:20])
    for text, bits in [
        ("complement(disc)", False),
        ("intersection(half-space, 3)", False),
        ("union(half-space, 2)", False),
        ("union(rectangle, 2)", False),
        ("features(intervals; x*y)", False),
        ("grid(disc(0.5, 0.5, r); r = 0.2:0.5:0.1)", False),
        ("table(0011; 0101; 1100)", False),
        ("either(parity, complement(conjunction))", True),
    ]
]
SLOW = ("sweep", "compare", "ladder", "contest", "coins", "dimension")  # the same for every class


@pytest.fixture(autouse=True)
def in_the_catalog(monkeypatch):
    monkeypatch.setattr(catalog, "CLASSES", (*catalog.CLASSES, STRIPES))


def drawn(class_id, bits, seed=0, m=12):
    distribution = "bits(0.3, 0.5, 0.6, 0.7, 0.8, 0.4)" if bits else "uniform"
    scene = setup_edits.for_trials(None, class_id=class_id, distribution=distribution, m=m, seed=seed)
    return setup_edits.with_random_target(scene, Random(seed))


def fresh(scene, count):
    """From numpy's generator, and not the product's."""
    X = np.random.default_rng(0).random((count, scene.n))
    return scene.distribution.ones > X if scene.bits else X


@pytest.mark.parametrize(("class_id", "bits"), EVERY)
def test_targets_and_hypotheses_come_back_from_text_and_from_a_file(class_id, bits, tmp_path):
    for seed in range(5):
        scene = drawn(class_id, bits, seed)
        scene = setup_edits.pin(scene, run_for(scene).answer)
        save_scenes(tmp_path / "a.pac", Scenes.of(scene))
        again, X = open_scenes(tmp_path / "a.pac").scene, fresh(scene, 500)
        for before, after in ((scene.target, again.target), (scene.pinned, again.pinned)):
            assert np.array_equal(before.predict(X), after.predict(X))
            assert scene.spec.concept_class.is_member(after, scene.spec.k)


@pytest.mark.parametrize(("class_id", "bits"), EVERY)
def test_true_error_agrees_with_sampling(class_id, bits):
    for seed in range(4):
        scene = drawn(class_id, bits, seed, m=3 * seed)
        run, X = run_for(scene), fresh(scene, 100_000)
        sampled, error = np.mean(run.answer.predict(X) != scene.target.predict(X)), run.true_error
        assert error.exact == (bits or class_id not in ("stripes", "polynomial"))
        assert error.value == pytest.approx(sampled, abs=0.006 if error.exact else 0.012)


@pytest.mark.parametrize(
    ("class_id", "bits"),
    [case for case in EVERY if not case.values[1] and case.values[0] not in ("threshold", "intervals")] + BUILT[:6],
)
def test_what_is_painted_as_h_is_where_h_says_plus(qapp, class_id, bits):
    for seed in range(3):
        h = run_for(drawn(class_id, bits, seed, m=30)).answer
        image = QImage(200, 200, QImage.Format.Format_Grayscale8)
        image.fill(255)
        with QPainter(image) as painter:
            mapping = Mapping(QRectF(0, 0, 200, 200), UNIT_SQUARE)
            paint_shapes(Ink(painter, Theme()), mapping, [Region(h, "accepted")])
        painted = np.frombuffer(image.constBits(), np.uint8) < 250
        says = h.predict(mapping.data(np.indices((200, 200))[::-1].reshape(2, -1).T + 0.5))
        assert says.any() and np.mean(painted != says) < 0.01


@pytest.mark.parametrize(("class_id", "bits"), EVERY + BUILT)
def test_every_view_of_it_can_be_exported(qapp, class_id, bits):
    scene = drawn(class_id, bits, m=6).showing(trials=10, panel="proof")
    assert proof_card(run_for(scene)).paragraphs and "Consistent" in run_for(scene).verdict_card().paragraphs[0].text
    contents = {chart.id: content_of(chart, run_for(scene)) for chart in charts_for(scene) if chart.id not in SLOW}
    assert all(contents[name].figure for name in ("curve", "trials", "test"))
    for figure in [picture(run_for(scene)), *(content.figure for content in contents.values() if content.figure)]:
        image = as_image(CaptionedFigure(figure, ()), Theme(), (400, 225))
        assert len(np.unique(np.frombuffer(image.constBits(), np.uint32))) > 10


def test_a_plain_kind_has_an_estimate_with_an_interval_that_holds_the_truth():
    error = Uniform().disagreement(Stripes(2), Stripes(3))
    assert not error.exact and error.interval[0] < 1 / 2 < error.interval[1]


def test_a_plain_kind_sees_the_columns_under_their_own_numbers():
    last_bit = Bits((0.5, 0.5, 0.5, 0.5, 0.9))
    errors = [last_bit.disagreement(Stripes(2), concept(text, 5)) for text in ("z5", "z1", "false")]
    assert [(each.value, each.exact) for each in errors] == [
        (0, True),
        (pytest.approx(0.5), True),
        (pytest.approx(0.9), True),
    ]
    assert not Bits((0.5,) * 30).disagreement(Stripes(2), concept("z1", 30)).exact


@pytest.mark.parametrize("text", ['Stripes("{}", 2)', 'Stripes("{\\"bands\\": 2}", 3)', 'Stripes("[", 2)'])
def test_fields_that_are_not_its_own_are_refused(text):
    with pytest.raises(InputError, match="Stripes"):
        concept(text)


@dataclass(frozen=True)
class TwoBoxes(Concept):
    """Not connected, but it gives its pieces."""

    parts = (Box((0.1, 0.1), (0.3, 0.3)), Box((0.6, 0.5), (0.9, 0.9)))

    def predict(self, X):
        return self.parts[0].predict(X) | self.parts[1].predict(X)

    def write(self, names, notation=None, most=None):
        return "two boxes"

    def pieces(self):
        return [sides for part in self.parts for sides in part.pieces()]


def test_a_region_of_several_pieces_is_measured_exactly():
    half = concept("x > 0.7")
    for pair in ((TwoBoxes(), half), (half, TwoBoxes())):
        assert Uniform().disagreement(*pair) == Measure(pytest.approx(0.16 + 0.3 - 2 * 0.08))
    setup = Experiment(replace(oracle(), target=TwoBoxes()), LearnerSpec.of("half-space"), 2, 0.1)
    one_by_one = [setup.oracle.target_error(hypothesis_of(setup.attempt(trial))).value for trial in range(20)]
    assert setup.batched and tally(setup, 20).target_errors == pytest.approx(one_by_one)


def lying(monkeypatch, output):
    def run(given):
        yield Step(0, lambda w: "Trust me.")
        return output

    liar = replace(
        catalog.by_id("rectangle"), learners=(*catalog.by_id("rectangle").learners, Learner("liar", "", ("",), run))
    )
    monkeypatch.setattr(catalog, "CLASSES", (liar,))
    return fit(Attempt(points((0, 0, "+"), (2, 2, "+"), (5, 5, "-")), LearnerSpec.of("rectangle", "liar")))


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (LearnerOutput(concept("x + y < 7")), "is not a rectangle"),
        (LearnerOutput(witness=[0, 1, 2], irreducible=True), "witness is false"),
        (LearnerOutput(witness=[]), "witness is false"),
        (LearnerOutput(witness=[-1, 7]), "witness is false"),
        (LearnerOutput(concept("[0, 1] x [0, 1]")), ""),
    ],
)
def test_fit_takes_no_learners_word(monkeypatch, output, said):
    result = lying(monkeypatch, output)
    assert result.verdict == "undecided" and said in result.remark and not len(result.witness)


def test_only_a_class_and_a_concept_know_their_own_names_and_kinds():
    root, ids = Path(pac_explorer.__file__).parent, {each.id for each in catalog.CLASSES}
    names, found = {kind.__name__ for kind in kinds()}, []
    for path in root.rglob("*.py"):
        if path.relative_to(root).parts[:2] in (("model", "classes"), ("model", "concepts")):
            continue
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            asked = (
                node.args[1]
                if isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance"
                else getattr(node, "cls", None)
            )
            if asked and names & set(re.findall(r"\w+", ast.unparse(asked))):
                found.append((path.name, node.lineno))
            if isinstance(node, ast.Constant) and node.value in ids:
                found.append((path.name, node.lineno))
    assert not found
