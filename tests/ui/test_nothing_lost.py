"""Work survives other windows, kills, odd names and slips of the hand."""

import json
import os
import re
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.files.recovery import read_copy
from pac_explorer.files.scene_file import open_scenes, save_scenes
from pac_explorer.files.text_exports import TextExport
from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.scene import example_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.application import offer_recovery
from tests.model.brute_force import points
from tests.ui.driver import LEFT, PLAIN, pick, push, wait_until

THEIRS = Scenes.of(Scene.of(points(*[(0, 0, "+")] * 7)))


@pytest.fixture
def saved(app, browse, tmp_path):
    app.click(0.5, 0.5)
    browse(tmp_path / "work.pac")
    app.keys("Ctrl+S")
    return tmp_path / "work.pac"


def count(path):
    return open_scenes(path).scene.examples.m


def test_saving_over_a_file_that_changed_asks_first(app, saved, browse):
    save_scenes(saved, THEIRS)
    with app.dialogs("Cancel") as said:
        app.keys("Ctrl+S")
    assert "changed on disk" in said[0] and count(saved) == 7
    with app.dialogs("Replace"):
        app.keys("Ctrl+S")
    app.keys("Ctrl+S")
    assert count(saved) == 1
    save_scenes(saved, THEIRS)
    browse(saved.with_name("mine.pac"))
    with app.dialogs("Save a copy…"):
        app.keys("Ctrl+S")
    assert (count(saved), count(saved.with_name("mine.pac"))) == (7, 1)


@pytest.mark.parametrize("change", ["none", "the file", "an older format"])
def test_a_recovered_scene_saves_unasked_only_over_the_file_that_it_knew(app, saved, change):
    app.click(0.7, 0.7)
    assert app.window.recovery.write()
    if change == "the file":
        save_scenes(saved, THEIRS)
    elif change == "an older format":
        copy = json.loads(app.window.recovery.path.read_bytes())
        del copy["stamps"]
        app.window.recovery.path.write_text(json.dumps(copy))
    read_copy(app.window.recovery.path).restore(app.document)
    with app.dialogs(*([] if change == "none" else ["Replace"])):
        app.keys("Ctrl+S")
    assert count(saved) == 2


def test_a_lesson_is_saved_with_what_is_on_screen(app, browse, tmp_path):
    app.push("Teach")
    app.window.files.open(course()[3])
    app.push("Show the solution")
    app.session.show(chart="compare", hidden=frozenset())
    app.push("Table")
    app.type("101+")
    app.push("Plane")
    browse(tmp_path / "mine")
    with app.dialogs("As it was"):
        app.session.actions["save"].trigger()
    assert "without the changes to page 1" in app.text
    with app.dialogs("As it is now"):
        app.session.actions["save"].trigger()
    page = open_lesson(tmp_path / "mine.md").pages[0]
    assert page.scene.view.chart == "compare" and page.others[0].examples.X.tolist() == [[True, False, True]]
    assert not app.document.lesson_unsaved


def test_a_page_keeps_its_arrangement_when_another_is_added(app):
    app.keys("Ctrl+Shift+A")
    app.place([(0.3, 0.3), (0.6, 0.6)])
    app.keys("Ctrl+Shift+A")
    app.click(0.9, 0.9)
    assert [history.scene.examples.m for history in app.document.pages] == [2, 3]


@pytest.mark.parametrize("hiding", [{"hidden": frozenset({"class"})}, {"hide_target": True}])
def test_what_a_teacher_has_hidden_is_work_to_keep(app, hiding):
    app.session.show(**hiding)
    with app.dialogs("Cancel"):
        app.keys("Ctrl+N")
    assert app.scene == app.scene.showing(**hiding)


def test_the_copy_follows_steady_typing(app):
    app.keys("Ctrl+Shift+A")
    text, copy = app.source, app.window.recovery.path
    app.append("")
    app.window.recovery.write()
    wait_until(lambda: QTest.keyClicks(text, "a") or read_copy(copy).lessons[0].lesson.pages[0].text, 10)


def test_a_copy_that_failed_is_tried_again(app, home):
    home.mkdir()
    (home / "recovery").touch()
    app.click(0.5, 0.5)
    wait_until(lambda: "No recovery copy can be kept" in app.text, 10)
    (home / "recovery").unlink()
    wait_until(app.window.recovery.path.exists, 10)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have Unicode names only")
def test_a_name_that_is_not_unicode_is_remembered_and_recovered(app, tmp_path):
    save_scenes(path := tmp_path / os.fsdecode(b"gr\xf6\xdfe.pac"), THEIRS)
    app.window.files.open(path)
    assert app.window.recovery.write() and app.window.files.recent == [path]
    assert read_copy(app.window.recovery.path).files[0] == path


def test_strays_among_the_copies_hide_nothing_and_enter_discards_nothing(app, home):
    app.click(0.5, 0.5)
    app.window.recovery.write()
    folder = home / "recovery"
    (folder / "real.json").write_bytes(app.window.recovery.path.read_bytes())
    os.utime(folder / "real.json", (1e9, 1e9))
    (folder / "damaged.json").write_text("{")
    (folder / "folder.json").mkdir()
    with app.dialogs(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Return), "Later") as said:
        offer_recovery(app.window)
    assert "cannot be read" in said[0] and "Recover “Untitled”" in said[1] and (folder / "damaged.json").exists()
    assert re.search(r"as it was on \d+ [A-Z][a-z]+ \d{4} at \d\d:\d\d\?", said[1])


def test_dropped_text_past_the_limit_gets_the_plain_message(app, monkeypatch):
    app.session.edit(lambda scene: example_edits.add(scene, [[0, 0]] * 3, [True] * 3))
    monkeypatch.setattr(limits, "POINTS", 4)
    data = QMimeData()
    data.setText("My points\nx,y,label\n1.5,2,+\n3.5,4,-\n")
    with app.dialogs("Open"):
        app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    assert "the limit is 4" in app.text and app.scene.examples.m == 3


def export(what, button):
    def answer(dialog):
        pick(dialog, "What", what)
        push(dialog, button)

    return answer


def test_examples_go_to_excel_with_a_mark_and_to_the_clipboard_without(app, browse, tmp_path):
    app.session.edit(lambda scene: example_edits.rename(scene, 0, "größe"))
    browse(tmp_path / "out.csv")
    for button in ("Save…", "Copy"):
        with app.dialogs(export("Examples as CSV", button)):
            app.keys("Ctrl+E")
    assert (tmp_path / "out.csv").read_bytes() == "\ufeffgröße,y,label\n".encode()
    assert QApplication.clipboard().text() == "größe,y,label\n"


def test_a_long_export_can_be_cancelled_and_leaves_the_old_file(app, browse, tmp_path, monkeypatch):
    def endless(*_):
        yield b"new"
        while True:
            heartbeat()

    monkeypatch.setattr(TextExport, "file", endless)
    (path := tmp_path / "out.csv").write_text("old")
    browse(path)
    with app.dialogs(lambda dialog: export("Examples as CSV", "Save…")(dialog) or dialog.reject(), "Cancel") as said:
        app.keys("Ctrl+E")
    assert "Writing out.csv" in said[1] and path.read_text() == "old" and list(tmp_path.iterdir()) == [path]
