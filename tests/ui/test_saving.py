"""Save and Save as act on what the user is working on."""

import pytest
from PySide6.QtWidgets import QMenu

from pac_explorer.files.lesson_file import open_lesson
from tests.course import go_to


def written(folder):
    return sorted(path.name for path in folder.iterdir())


def test_the_file_menu_has_save_and_save_as_and_one_submenu_for_the_rest(app):
    menu = next(each for each in app.window.menuBar().findChildren(QMenu) if each.title() == "&File")
    texts = [each.text().replace("&", "") for each in menu.actions()]
    assert [each for each in texts if "save" in each.lower()] == ["Save", "Save scene as…", "More ways to save"]


@pytest.mark.parametrize("editing", [True, False])
def test_in_teach_save_as_writes_the_lesson_and_the_scene_stays_in_reach(app, browse, tmp_path, editing):
    app.push("Teach")
    go_to(app, "06-pac", "Which examples matter?")
    if editing:
        app.command("edit-lesson")
    assert app.session.actions["save-as"].text() == "Save lesson &as…"
    browse(tmp_path / "mine")
    app.keys("Ctrl+Shift+S")
    assert written(tmp_path) == ["mine.md"] and open_lesson(tmp_path / "mine.md").title == app.document.lesson.title
    app.command("save-scene")
    app.command("save-package")
    assert written(tmp_path) == ["mine.md", "mine.pac", "mine.paclesson"]


def test_in_learn_save_as_writes_the_scene_and_the_lesson_stays_in_reach(app, browse, tmp_path):
    go_to(app, "06-pac", "Which examples matter?")
    browse(tmp_path / "mine")
    app.keys("Ctrl+S", "Ctrl+Shift+S")
    assert written(tmp_path) == ["mine.pac"]
    app.command("save-lesson-as")
    assert written(tmp_path) == ["mine.md", "mine.pac"]
