"""An analysis that a page opens, but that its own settings keep back."""

import pytest

from pac_explorer.files.markdown.reading import read_lesson
from pac_explorer.files.markdown.scene_block import read_scenes, rewritten
from pac_explorer.lessons.checking import problems_of
from pac_explorer.lessons.handout import for_export, sealed
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.views.charts import open_chart


def lesson_with(keys, text="Text."):
    return read_lesson(f"## Page\n\n```scene\nclass: rectangle\n{keys}\n```\n\n{text}\n", Lesson("Lesson"))


def complaints(shown):
    return [each.message for each in problems_of(lesson_with(f"analysis: dimension\nshow: [{shown}]"))]


def test_the_search_for_the_dimension_names_what_the_page_must_show():
    assert complaints("charts") == ["The analysis “dimension” needs “guarantee” among what this page shows."]
    assert complaints("charts, guarantee") == []


@pytest.mark.parametrize("name", ["dimension", "vc-dimension"])
def test_a_page_opens_the_search_by_either_name_but_not_in_homework(name):
    lesson = lesson_with(f"analysis: {name}")
    scene = lesson.pages[0].scene
    assert problems_of(lesson) == [] and open_chart(scene).id == "dimension"
    assert open_chart(sealed(scene, scene)) is None


@pytest.mark.parametrize("asked", ["vc-dimension", "mistake-bound"])
def test_an_exported_task_has_no_search_that_would_answer_it(asked):
    task = f'::: task\n```yaml\nconditions:\n- {{prompt: "What is it?", answer: "@{asked}"}}\n```\n:::'
    lesson = lesson_with("analysis: dimension", task)
    assert lesson.pages[0].task.quantities and open_chart(for_export(lesson).pages[0].scene) is None


@pytest.mark.parametrize("shown", ["", "show: [verdict]", "show: [charts]"])
def test_the_search_as_the_editor_writes_it_is_no_mistake(shown):
    text = f"class: rectangle\n{shown}\n"
    scenes = read_scenes(text).scenes
    block = read_scenes(rewritten(text, None, scenes.showing(scenes.scene.showing(chart="dimension"))))
    assert not block.problems and open_chart(block.scenes.scene).id == "dimension"


def test_no_other_edit_shows_a_hidden_guarantee():
    text = "class: rectangle\nanalysis: dimension\nshow: [charts]\n"
    assert "guarantee" not in rewritten(text, None, read_scenes(f"{text}seed: 5\n").scenes)
