"""Handing out leaves the editor's undo list, and Undo never parts the students from their work."""

import pytest

from pac_explorer.files.chapters import built_in_homework
from pac_explorer.files.editions import is_correction
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.lessons.handout import shares_tasks
from pac_explorer.ui.authoring.inserting import InsertButton
from pac_explorer.ui.authoring.templates import TASKS

TASK = """
## First title

::: task
Explain.

```yaml
points: 1
free: []
conditions:
- prompt: Why?
  points: 1
```
:::"""


def ids(lesson):
    return lesson.id, [(page.id, task.id, task.ask_keys) for page, task in lesson.tasks]


def hand_out(app, monkeypatch, folder, *answers):
    paths = [folder / "out.paclesson", *[folder / "own.md"] * (app.document.lesson_path is None)]
    monkeypatch.setattr("pac_explorer.ui.dialogs.asking.file_to_save", lambda *_: paths.pop())
    with app.dialogs(*answers):
        app.command("hand-out")
    assert not paths
    return ids(open_lesson(folder / "out.paclesson"))


def test_typing_is_undone_and_redone_under_the_ids_that_went_out(app, monkeypatch, tmp_path):
    app.push("Teach")
    app.push("New lesson")
    app.append(TASK)
    app.retype("First title", "Second title")
    app.retype("Explain.", "Explain it.")
    given = hand_out(app, monkeypatch, tmp_path, "Save my copy…")
    handed_out = app.source.toPlainText()
    for words in ("Explain.", "First title"):
        app.command("undo")
        assert words in app.source.toPlainText() and ids(app.document.master) == given
    app.command("save")
    assert ids(open_lesson(tmp_path / "own.md")) == given and app.document.master.editions
    for _ in range(2):
        app.command("redo")
    assert app.source.toPlainText() == handed_out and not is_correction(app.document.master)


def test_undo_does_not_bring_back_the_ids_of_the_built_in_homework(app, monkeypatch, tmp_path):
    app.push("Teach")
    app.window.files.open(built_in_homework())
    app.command("edit-lesson")
    before = ids(app.document.master)
    app.append("Good luck.")
    app.retype("title:", "[title:")  # for one step, the settings and the id in them cannot be read
    app.source.moveCursor(app.source.textCursor().MoveOperation.End)  # or both would be one step
    app.retype("[title:", "title:")
    given = hand_out(app, monkeypatch, tmp_path, "Save my copy…")
    for _ in range(3):
        app.command("undo")
    assert "Good luck." not in app.source.toPlainText() and ids(app.document.master) == given != before


@pytest.mark.parametrize(
    "conditions",
    [
        '\n- {prompt: "Why?", points: 1}  # the usual one\n# - {prompt: A spare one}\n- {prompt: How, points: 1}',
        "\n  - prompt: Why?  # the usual one\n    points: 1\n  # A spare one\n  - {prompt: How, points: 1}",
        " [{prompt: Why, points: 1}, {prompt: How, points: 1}]  # the usual one\n# A spare one",
    ],
)
def test_handing_out_keeps_the_comments_in_a_task(app, monkeypatch, tmp_path, conditions):
    own = tmp_path / "own.md"
    own.write_text(f"## One\n\n::: task\n```yaml\n# From last year\nconditions:{conditions}\n```\n:::\n", "utf-8")
    app.window.files.open(own)
    given = hand_out(app, monkeypatch, tmp_path)
    saved = open_lesson(own)
    assert all(words in saved.source for words in ("# From last year", "# the usual one", "A spare one"))
    assert ids(saved) == given and saved.source.count("id: '") == 2
    assert "[" in conditions or "prompt: How, points: 1}" in saved.source
    assert "spare" not in (tmp_path / "out.paclesson").read_text("utf-8")


def test_a_task_about_a_scene_is_offered_only_on_a_page_that_has_one(app):
    def offered():
        menu = app.window.findChild(InsertButton).entries()
        tasks = next(each for each in menu.actions() if each.text() == "Homework task").menu()
        return [each.text() for each in tasks.actions() if each.isEnabled()]

    app.push("Teach")
    app.push("New lesson")
    assert offered() == list(TASKS)
    app.append("\n## Only text\n\nNo scene.")
    assert offered() == ["Choose an option", "Write an answer", "Attach a file"]


def test_a_copy_saved_as_a_new_lesson_is_new_even_if_a_page_has_just_been_typed(app, browse, tmp_path):
    (tmp_path / "own.md").write_text(TASK, "utf-8")
    app.window.files.open(tmp_path / "own.md")
    app.command("edit-lesson")
    old = app.document.master
    app.append("\n## One more\n\nIt has no id yet.")
    browse(tmp_path / "next.md")
    with app.dialogs("A new lesson"):
        app.command("save-as")
    new = open_lesson(tmp_path / "next.md")
    assert new.id != old.id and not shares_tasks(new, old)
