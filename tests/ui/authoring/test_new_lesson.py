"""The source that a new lesson begins with."""

from pac_explorer.lessons.checking import problems_of
from tests.lessons.made import from_markdown


def test_a_scene_from_explore_keeps_every_control_without_a_list_of_them(app):
    app.push("Random")
    for _ in range(2):  # the first page, and a further one
        app.keys("Ctrl+Shift+A")
    source = app.source.toPlainText()
    assert [line for line in source.split("\n") if line.startswith("show")] == ["show: everything"] * 2
    lesson = from_markdown(source)
    assert problems_of(lesson) == [] and not any(page.scene.view.hidden for page in lesson.pages)
    app.push("Scene")
    app.session.show(hidden=frozenset({"noise"}))
    app.push("Reading")
    assert from_markdown(app.source.toPlainText()).pages[1].scene.view.hidden == {"noise"}
