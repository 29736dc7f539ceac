"""While something is secret, changing it changes no pixel, no export and no word for a screen reader."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QWidget

from pac_explorer.figures import page
from pac_explorer.figures.theme import Theme
from pac_explorer.files.text_exports import TEXT_EXPORTS
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.polygon import Polygon
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.oracle import ExampleOracle
from pac_explorer.scene import setup_edits
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene
from pac_explorer.views.captions import captioned_figure
from pac_explorer.views.charts import charts_for
from pac_explorer.views.description import described
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.focus import focusing
from pac_explorer.views.proofs import proofs_for
from pac_explorer.views.runs import run_for
from pac_explorer.views.slide import SlideScript, slide_of
from tests.model.brute_force import bits, points
from tests.scene.online import played_online

# Every fact that the run has at hand. The others would each start work of their own, and share the one gate.
AT_HAND = tuple(fact for fact in FACTS if not fact.startswith(("draws-", "k-", "failure", "rade")))


def drawn(target, **settings):
    return setup_edits.for_trials(None, target=target, **settings).showing(trials=20, flipped=True)


def other_target(scene, target):
    other = setup_edits.for_trials(scene, target=target)
    assert other.sample.equals(scene.sample)
    return scene, other


def targets():
    """Pairs that label the draws alike. The second of each is not even in the class."""
    box = drawn("[0.2, 0.8] x [0.2, 0.8]", m=4)
    yield other_target(box, "disc(0.5, 0.5, 0.33)")
    promised = replace(box, m=30, epsilon=0.5, delta=0.5)
    yield promised, replace(promised, target=Polygon(((0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.801))))
    lenient = drawn("[0.2, 0.8]", class_id="intervals", learner_id="fewest-errors", m=6, noise=0.2)
    yield other_target(lenient, "[0.2, 0.8] | [0.99, 0.9901]")  # alike on the validation examples too
    rows = drawn("z1 & z2", class_id="conjunction", n=4, m=3)
    pair = other_target(rows, "z1 & z2 | z1 & !z2 & z3 & z4")
    yield pair
    yield tuple(map(played_online, pair))


def answers():
    """Pairs in which the learner sees the same examples in another order, and so returns another h."""
    plane = points((0.1, 0.2, "+"), (0.3, 0.6, "+"), (0.8, 0.3, "-"), (0.7, 0.9, "-"), (0.45, 0.1, "+"))
    scene = setup_edits.with_spec(Scene.of(plane), "half-space", "perceptron")
    yield scene, replace(scene, order=3)
    table = setup_edits.with_spec(Scene.of(bits("110+", "011+", "000-")), "decision-list")
    yield table, replace(table, picks=((3,),))


def hiding_the_target(scene):
    return scene.showing(hide_target=True)


def veiling(scene):
    return scene.showing(veiled=True)


CASES = [
    *((pair, hiding_the_target) for pair in targets()),
    *((pair, veiling) for pair in answers()),
]


def views_of(scene):
    """With each chart, each proof and the steps open."""
    yield scene
    yield scene.showing(panel="algorithm")
    yield from (scene.showing(panel="proof", proof=proof.id) for proof in proofs_for(scene))
    yield from (scene.showing(chart=chart.id) for chart in charts_for(scene) if chart.id != "race")


def words_and_exports(scene):
    run = run_for(scene)
    found = [each.write(run) for each in TEXT_EXPORTS if each.possible(run) and each.suffix != ".csv"]
    found.append([each.name for each in TEXT_EXPORTS if each.possible(run)])
    for subject in ("picture", "chart" if scene.view.chart else "proof"):
        try:
            captioned = captioned_figure(run, subject)
            found += [captioned.description, *page.as_bytes(captioned, Theme(), (400, 300), ".svg").splitlines()]
        except InputError as refusal:
            found.append(str(refusal))
    focus = scene.view.panel or ("chart" if scene.view.chart else "picture")
    slide = slide_of(run_for(focusing(scene, focus, at_end=True)), SlideScript(facts=AT_HAND))
    texts = [paragraph for slide_text in slide.slide_texts for card in slide_text for paragraph in card.paragraphs]
    return [*found, slide.title, slide.numbers, texts, slide.figure and described(slide.figure)]


def in_the_window(app, scene):
    app.load(scene)
    app.window.setFocus()
    app.settle()
    widgets = [each for each in app.window.findChildren(QWidget) if each.isVisible()]
    spoken = [(each.accessibleName(), each.accessibleDescription(), each.toolTip()) for each in widgets]
    enabled = {name: action.isEnabled() for name, action in app.session.actions.items()}
    return app.text, sorted(spoken), enabled, app.window.grab().toImage()


@pytest.mark.parametrize(("pair", "hide"), CASES)
def test_a_secret_leaves_no_trace_on_any_slide_or_export(qapp, pair, hide):
    one, other = pair
    assert words_and_exports(one) != words_and_exports(other)
    for first, second in zip(views_of(hide(one)), views_of(hide(other)), strict=True):
        assert words_and_exports(first) == words_and_exports(second), first.view


@pytest.mark.parametrize(("pair", "hide"), CASES)
def test_nor_in_the_window(app, pair, hide):
    one, other = (scene.showing(panel="proof", chart="curve") for scene in pair)
    assert in_the_window(app, one) != in_the_window(app, other)
    assert in_the_window(app, hide(one)) == in_the_window(app, hide(other))


def awaiting_the_true_error(scene):
    return scene.showing(prediction=Prediction("number", waits=frozenset({"true"})))


def sealing_the_true_error(scene):
    return scene.showing(hidden=frozenset({"true"}), sealed=True)


@pytest.mark.parametrize("hide", [awaiting_the_true_error, sealing_the_true_error])
def test_a_single_secret_number_leaves_none_either(app, monkeypatch, hide):
    """The same scene, with the routine that measures the error made to give another."""
    scene = drawn("[0.2, 0.8] x [0.2, 0.8]", m=10)

    def seen(scene):
        views = scene, scene.showing(panel="algorithm"), scene.showing(panel="proof")
        app.session.jobs.jobs.pop("error", None)
        return [*map(words_and_exports, views), in_the_window(app, scene)]

    before = seen(scene), seen(hide(scene))
    measure = ExampleOracle.target_error

    def doubled(oracle, h):
        found = measure(oracle, h)
        return found if h is NEVER else replace(found, value=2 * found.value)

    monkeypatch.setattr(ExampleOracle, "target_error", doubled)
    assert seen(scene) != before[0] and seen(hide(scene)) == before[1]
