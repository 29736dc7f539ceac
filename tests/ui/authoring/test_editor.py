"""Writing a lesson in the window."""

import math

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget

from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.lessons.checking import problems_of
from pac_explorer.scene import example_edits
from pac_explorer.ui.authoring import templates
from pac_explorer.ui.authoring.preview import Preview
from tests.lessons.made import MODEL
from tests.ui.driver import find, pick, push, wait_until


def edit_the_model(app, tmp_path):
    (path := tmp_path / "model.md").write_bytes(MODEL.read_bytes())
    app.window.files.open(path)
    app.keys("Ctrl+Shift+E")
    app.settle()
    return path


def new_lesson(app):
    app.push("Teach")
    app.push("New lesson")


def previewed(app):
    app.settle()
    return app.window.findChild(Preview).slide.accessibleDescription()


def ids(app):
    return [page.id for page in app.document.lesson.pages]


def test_a_page_with_a_question_is_written_from_the_insert_menu_alone(app, browse, tmp_path):
    new_lesson(app)
    app.menu("Insert", "Question", "A choice")
    for words in ("Is it?", "Yes", "No", "Look again.", "Maybe", "Decide.", "It is."):
        QTest.keyClicks(app.source, words)
        QTest.keyClick(app.source, Qt.Key.Key_Tab)
    browse(tmp_path / "mine")
    app.command("save")
    lesson = open_lesson(tmp_path / "mine.md")
    assert lesson.pages[0].ask.options == ("Yes", "No", "Maybe") and problems_of(lesson) == []
    app.push("Try it as a student")
    app.push("No")
    assert "Look again." in app.text and "It is." not in app.text
    app.push("Yes")
    assert "It is." in app.text


def test_all_that_can_be_inserted_is_sound_but_for_the_words_to_replace(app):
    new_lesson(app)
    entries = [(name,) for name in (*templates.TEXT, *templates.IN_A_LINE)]
    entries += [("Proof", "A proof in steps"), ("Proof", "One more step"), ("Live number", "A formula of them")]
    entries += [("Definition or theorem", "Lemma"), ("Reference", "To Lemma 1"), ("Homework task", "Shatter a set")]
    for path in entries:
        before = app.document.lesson.source
        app.menu("Insert", *path)
        assert app.document.lesson.source != before, path
        app.source.moveCursor(app.source.textCursor().MoveOperation.End)
    assert [each for each in problems_of(app.document.lesson) if not each.message.startswith("Replace")] == []


def test_the_preview_follows_the_text_and_a_mistake_is_shown_with_its_line(app, tmp_path):
    edit_the_model(app, tmp_path)
    app.retype("An unlucky sample", "A sample of @mm, or of @m,")
    assert app.document.page.id == "why-delta" and "or of 50," in previewed(app)
    line = app.source.line
    wait_until(lambda: f"Line {line}: The live number @mm is unknown" in app.text)
    app.command("undo")
    assert app.source.toPlainText() == MODEL.read_text("utf-8")


def test_a_new_goal_rewrites_its_block_and_leaves_no_stale_number(app, tmp_path):
    path = edit_the_model(app, tmp_path)
    app.push("Scene")
    app.fill("Error ε", "0.05")
    app.command("save")
    assert path.read_text("utf-8").replace("epsilon: 0.05\n", "") == MODEL.read_text("utf-8")
    app.push("Reading")
    app.document.turn_to(ids(app).index("tightness"))
    assert f"requires {math.ceil(80 * math.log(80))}" in app.text


def test_a_page_of_text_gets_a_scene_only_where_that_is_on_show(app, tmp_path):
    edit_the_model(app, tmp_path)
    app.document.turn_to(4)
    for preview in ("Slides", "Scene"):
        app.push(preview)
        app.session.edit(lambda scene: example_edits.add(scene, [[0.5, 0.5]], [True]))
        app.push("Reading")
        assert app.document.page.has_scene == (preview == "Scene")


def test_pages_are_dragged_copied_in_and_removed(app, tmp_path):
    def copy(dialog):
        pick(dialog, "Lesson", "1.2 Conjunctions and their relatives")
        find(dialog, QListWidget, "Its pages").item(2).setSelected(True)
        push(dialog, "Copy")

    edit_the_model(app, tmp_path)
    before = ids(app)
    find(app.window, QListWidget, "Pages").model().moveRow(QModelIndex(), 0, QModelIndex(), 3)  # as a drop does
    wait_until(lambda: ids(app) != before)
    assert ids(app) == [before[1], before[2], before[0], *before[3:]]
    with app.dialogs(copy):
        app.push("From another lesson…")
    assert (app.document.index, app.document.page.title, app.scene.domain) == (3, "Birds", "table")
    app.push("Remove the page")
    for _ in range(3):
        app.command("undo")
    assert app.source.toPlainText() == MODEL.read_text("utf-8")


def test_a_file_saved_elsewhere_is_read_again_but_never_over_unsaved_work(app, tmp_path):
    def save_elsewhere(old, new):
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
        for _ in range(2):
            app.window.watch.look()

    path = edit_the_model(app, tmp_path)
    app.document.turn_to(2)
    save_elsewhere("## Why allow an error?", "## New\n\n## Why allow an error?")
    assert app.document.page.id == "why-delta" and "## New" in app.source.toPlainText()
    app.retype("An unlucky sample", "My own words")
    save_elsewhere("## New", "## Newer")
    assert "My own words" in app.source.toPlainText() and "Your unsaved work here is kept" in app.text


def test_presenting_names_what_will_not_show_and_leads_back_to_the_editor(app, tmp_path):
    edit_the_model(app, tmp_path)
    app.retype("An unlucky sample", "![A](gone.png)")
    with app.dialogs("Present anyway") as said:
        app.command("present")
    assert "gone.png" in said[0] and app.session.presenting
    app.keys("Esc")
    assert "gone.png" in app.source.toPlainText() and app.document.editing
