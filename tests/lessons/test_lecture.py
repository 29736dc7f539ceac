"""One button, through the course and through scenes without a lesson."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.lessons.beats import beats_of
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lecture import advance, slide_for
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.views.graphics import Dimmed, Examples, Region
from pac_explorer.views.runs import run_for
from tests.course import lesson_path, page_called, place_of
from tests.lessons.made import typed


def staged(name, title=None):
    document = Document()
    document.open_lesson(open_lesson(lesson_path(name)))
    document.turn_to(place_of(name, title) if title else 0)
    document.script(0)
    return document


def press(document, by=1, times=1):
    return all(advance(document, run_for(document.scene), by) for _ in range(times))


def slide(document):
    return slide_for(document, run_for(document.scene))


@pytest.mark.parametrize("path", course(), ids=lambda path: path.stem)
def test_page_up_undoes_exactly_one_page_down(path):
    document, seen = staged(path.stem), []
    while not seen or press(document):
        seen.append((document.index, document.beat, document.scene))
    assert len(set(seen)) == len(seen) >= len(document.pages)
    for place in reversed(seen[:-1]):
        assert press(document, -1) and (document.index, document.beat, document.scene) == place
    assert not press(document, -1)
    document.leave_stage()
    assert not document.changed_pages and not document.unsaved_homework


@pytest.mark.parametrize("path", course(), ids=lambda path: path.stem)
def test_every_page_has_notes_and_asks_before_it_answers(path, tmp_path):
    lesson = open_lesson(path)
    for page in lesson.pages:
        kinds = [beat.kind for beat in beats_of(page)]
        assert typed(page, "notes") and [kind for kind in kinds if kind not in ("say", "title")] == [
            "question",
            "answer",
        ] * bool(page.question)
    save_lesson(tmp_path / "again.md", lesson)
    # What it takes from other lessons is recorded at its end.
    assert (tmp_path / "again.md").read_text("utf-8").partition("\n<!-- ")[0] == path.read_text("utf-8")


def test_every_step_of_the_five_rows_is_a_beat():
    document, shown = staged("conjunctions", "Five rows, step by step"), []
    press(document)
    while press(document) and document.scene.view.focus == "algorithm":
        shown.append(len(run_for(document.scene).shown.columns(5)))
    assert shown == [5, 3, 2, 2, 2, 2, 2]


def test_a_what_if_outlasts_the_beat_and_is_marked_until_the_reset():
    document = staged("06-pac", "Rectangles are PAC learnable")
    document.history.edit(replace(document.scene, epsilon=0.2))
    press(document, times=2)
    assert slide(document).footnote and "so 88 examples" in str(slide(document).slide_texts[0]).replace("\\xa0", " ")
    document.reset_page()
    assert not slide(document).footnote and document.scene.epsilon == 0.1 and document.beat == 2


def test_an_undone_edit_is_no_departure():
    document = staged("conjunctions", "Five rows, step by step")
    document.history.edit(example_edits.flip(document.scene, [0]))
    assert slide(document).footnote
    document.history.undo()
    assert not slide(document).footnote


def test_a_line_of_the_strip_proof_lights_what_it_speaks_of():
    document = staged("06-pac", "Proof: four strips")
    press(document, times=2)
    X, shapes = document.scene.sample.X, slide(document).figure.shapes
    # Each strip of the uniform target is 0.025 / 0.6 wide.
    margins = np.minimum(X - 0.2, 0.8 - X).min(axis=1)
    (examples,) = [shape for shape in shapes if isinstance(shape, Examples)]
    assert examples.lit.tolist() == np.flatnonzero((margins >= 0) & (margins <= 0.025 / 0.6)).tolist()
    assert any(isinstance(shape, Dimmed) and shape.shape.role == "error" for shape in shapes)
    inside = X[margins >= 0]
    assert (np.r_[inside.min(axis=0) - 0.2, 0.8 - inside.max(axis=0)] <= 0.025 / 0.6).all()  # as the step supposes
    press(document, times=4)
    X = document.scene.sample.X
    (strip,) = [s for s in slide(document).figure.shapes if isinstance(s, Region) and s.role == "strip-lit"]
    assert not strip.concept.predict(X).any()


def test_without_a_lesson_the_button_draws_or_steps_and_proves():
    document = Document()
    document.open_scenes(Scenes.of(setup_edits.for_trials(None, m=3)))
    assert press(document, times=2) and document.scene.m == 5 and press(document, -1, 5) and not press(document, -1)
    start, focuses = page_called("conjunctions", "Birds").scene, []
    document.open_scenes(Scenes.of(start))
    while press(document):
        focuses.append(document.scene.view.focus)
    assert focuses == ["algorithm"] * 10 + ["proof"] * 4
    assert press(document, -1, 14) and document.scene == start


def test_a_witness_far_apart_in_a_long_table_is_shown_together():
    scene = page_called("conjunctions", "Five rows, step by step").scene
    longer = example_edits.add(scene, np.array([[0] * 5] * 30 + [[0, 1, 0, 0, 1]]), np.zeros(31, bool))
    document = Document()
    document.open_scenes(Scenes.of(longer.showing(panel="")))
    assert slide(document).figure.numbers.tolist() == [0, 1, 35]


@pytest.mark.parametrize(("old", "new"), [('"focus": "text"', '"focus": "film"'), ('"verdict"', '"luck"')])
def test_a_faulty_beat_is_named_with_its_page(old, new, tmp_path):
    version_2 = Path(__file__).parents[1] / "files" / "versions" / "lesson-2.paclesson"
    (path := tmp_path / "a.paclesson").write_text(version_2.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=r"Page 1: A slide in “beats” has the (focus 'film'|number 'luck')"):
        open_lesson(path)


@pytest.mark.parametrize(
    ("page_id", "change", "answer"),
    [
        ("a1e462ba060428e0", lambda scene: setup_edits.with_spec(scene, "disc"), "so 176 examples suffice"),
        (None, lambda scene: replace(scene, epsilon=0.05), "at about 72"),
    ],
)
def test_an_answer_that_a_what_if_could_make_false_is_marked_as_from_before(page_id, change, answer):
    document = staged("06-pac")
    pages = document.lesson.pages
    document.turn_to(next(i for i, page in enumerate(pages) if page.id == page_id or answer in typed(page, "solution")))
    document.script(next(i for i, beat in enumerate(document.beats) if beat.kind == "answer"))
    document.history.edit(change(document.scene))
    said = " ".join(each.text for card in slide(document).script.cards for each in card.paragraphs)
    assert "Before the change" in said and answer in said.replace("\xa0", " ")
