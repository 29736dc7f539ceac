"""Nothing in the students' copy of a homework, or in its exports, shows a number that a task asks for."""

import re
from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QComboBox

from pac_explorer.cli.main import main
from pac_explorer.files.chapters import built_in_homework
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.files.text_exports import TEXT_EXPORTS
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.conditions import Measured
from pac_explorer.lessons.handout import handed_out, showing_numbers, with_numbers_hidden
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import Task
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.views.captions import captioned_figure
from pac_explorer.views.table import table_picture
from tests.lessons.made import beat_of, lesson_of, page_of, with_pages
from tests.model.brute_force import FIVE_ROWS, bits
from tests.scene.online import played_online
from tests.ui.driver import controls_of, push, spoken_name

DRAWS = setup_edits.for_trials(None, m=10)
# The true error of these ten draws, and the 40 ln 80 of the strip proof.
ANSWERS = {"true-error": "0.162", "draws-by-proof": "176"}


def homework(quantity, **page):
    task = Task((Ask("number", quantity=quantity, id="a"),), id="task", free=())
    return lesson_of("Week 1", pages=(page_of("Work it out", DRAWS, "By hand.", task=task, **page),))


def all_on_show(app):
    """In the window, on the stage and in every export that is offered."""
    run, stage = app.session.run, app.window.presenter.stage
    controls = controls_of(app.window)
    texts = [app.text, *map(spoken_name, controls), *(each.toolTip() for each in controls)]
    texts += [stage.view.accessibleDescription()] if app.session.presenting else []
    if app.document.lesson.handout:  # the teacher's own exports are whole, and would be found before any key
        captioned = captioned_figure(run)
        texts += [captioned.description, *(each.aside.text for each in captioned.text if each.aside)]
        texts += [each.write(run) for each in TEXT_EXPORTS if each.possible(run) and "LaTeX" in each.name]
    return "\n".join([*texts, f"m = {app.scene.m}"])


def shows(app, number):
    return bool(re.search(rf"(?<![\d.]){re.escape(number)}(?!\d)", all_on_show(app)))


@pytest.mark.parametrize("quantity", ANSWERS)
@pytest.mark.parametrize("sealed", [False, True])
def test_no_key_or_command_brings_up_the_number_in_the_students_copy(app, tmp_path, quantity, sealed):
    """The teacher's copy shows that the search would find it."""
    lesson = with_numbers_hidden(homework(quantity))
    save_lesson(tmp_path / "week.paclesson", handed_out(lesson, "") if sealed else lesson)
    app.open_as(tmp_path / "week.paclesson", "Ann")
    assert not shows(app, ANSWERS[quantity])
    found = False
    for keys in ("Ctrl+U", "Ctrl+4", "Ctrl+B", "Ctrl+Z", "F5", "PgDown", "W", "O", "O", "O", "J", "J", "Esc", "Esc"):
        app.keys(keys)
        found = found or shows(app, ANSWERS[quantity])
    assert found != sealed
    ways_out = ("unlock", "controls", "save-as", "save-scene")
    assert all(app.session.actions[name].isEnabled() != sealed for name in ways_out)


def test_whatever_changes_a_sealed_scene_leaves_it_sealed(app):
    app.document.open_lesson(handed_out(with_numbers_hidden(homework("true-error")), ""))
    app.give_name("Ann")
    app.session.show(hidden=frozenset(), unlocked=True, panel="proof", chart="curve")
    assert app.scene.view == replace(app.document.page.scene.view, sealed=True)

    def offered(dialog):
        box = dialog.findChild(QComboBox)
        names.extend(box.itemText(index) for index in range(box.count()))
        push(dialog, "Cancel")

    names = []
    with app.dialogs(offered):
        app.keys("Ctrl+E")
    assert "The plane" in names and not {"The proof", "Trials as CSV"} & set(names)


def test_the_built_in_homework_shows_none_of_its_numbers():
    assert showing_numbers(open_lesson(built_in_homework())) == []


@pytest.mark.parametrize("suffix", [".pdf", ".html"])
def test_an_export_has_no_answer_or_beat_of_a_task_but_keeps_those_of_other_pages(tmp_path, suffix):
    spoken = beat_of(text="Subtract the areas"), beat_of(kind="answer", facts=("true-error",))
    lesson = homework("true-error", question="Is it small?", answer="Quite small", beats=spoken)
    worked = page_of("An example", setup_edits.with_m(DRAWS, 50), question="Why?", answer="For this reason")
    save_lesson(tmp_path / "week.paclesson", with_pages(lesson, *lesson.pages, worked))
    out = tmp_path / f"out{suffix}"
    assert main(["export", str(tmp_path / "week.paclesson"), "-o", str(out)]) == 0
    text = (
        out.read_text("utf-8") if suffix == ".html" else " ".join(page.extract_text() for page in PdfReader(out).pages)
    )
    text = " ".join(text.split())
    assert "By hand" in text and "For this reason" in text
    assert not any(secret in text for secret in ("0.162", "Subtract the areas", "Quite small"))


def test_the_mistakes_that_a_task_asks_for_cannot_be_counted_off_the_table(app):
    scene = played_online(Scene.of(bits(*FIVE_ROWS)))
    task = Task((Ask("number", quantity="mistakes", id="a"),), id="task", free=())
    lesson = with_numbers_hidden(lesson_of("Week 1", pages=(page_of("Count them", scene, task=task),)))
    for copy, marked in ((lesson, True), (handed_out(lesson, ""), False)):
        app.document.open_lesson(copy, student=Student("Ann"))
        app.settle()
        table = table_picture(app.session.run)
        assert ("mistake" in table.rows, table.says is not None) == (marked, marked)


TYPED = """## A bound

```scene
class: rectangle
m: 30
target: "[0.2, 0.6] x [0.3, 0.7]"
```

::: task
```yaml
free: []
conditions:
- {prompt: "What is the true error?", answer: "@true-error"}
```
:::
"""


def hand_out_hidden(app, browse, tmp_path):
    """From the lesson as it opens, so the editor has not written any id into it."""
    (tmp_path / "own.md").write_text(TYPED, "utf-8")
    app.window.files.open(tmp_path / "own.md")
    browse(tmp_path / "out.paclesson")
    with app.dialogs("Hide it"):
        app.command("hand-out")


def test_a_number_is_hidden_in_a_lesson_that_has_never_been_in_the_editor(app, browse, tmp_path):
    hand_out_hidden(app, browse, tmp_path)
    own, out = (open_lesson(tmp_path / name) for name in ("own.md", "out.paclesson"))
    assert showing_numbers(own) == [] and "true" in out.pages[0].scene.view.hidden


def test_the_students_copy_offers_no_resample_that_the_task_would_refuse(app, browse, tmp_path):
    hand_out_hidden(app, browse, tmp_path)
    app.open_as(tmp_path / "out.paclesson", "Ann")
    assert not app.scene.shows("seed") and app.scene.shows("transport")
    task = Task((Measured(), Ask("number", quantity="true-error", id="a")), id="task", free=("seed",))
    assert handed_out(lesson_of("Week 1", pages=(page_of("Try", DRAWS, task=task),)), "").pages[0].scene.shows("seed")
