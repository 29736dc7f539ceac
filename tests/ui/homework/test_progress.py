"""A student's work is theirs alone, and survives whatever happens to its file."""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from pac_explorer.files import progress
from pac_explorer.files.chapters import built_in_homework, course
from pac_explorer.files.recovery import read_copy
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.application import offer_recovery
from pac_explorer.ui.window import Window
from tests.ui.driver import Driver, access_faults, find

HOMEWORK = built_in_homework()
VERSIONS = Path(__file__).parents[2] / "files" / "versions"
WRITTEN = {0: "row-needs-not", 5: "kind-distribution", 7: "shatter-discs"}


def explain(app, text):
    find(app.window, QPlainTextEdit, "Your explanation").setPlainText(text)


def explanations(app):
    return [app.document.replies.get(task, {}).get("0", "") for task in WRITTEN.values()]


def answer(app, *pages):
    for index in pages:
        app.document.turn_to(index)
        explain(app, f"On page {index}")
    assert app.window.files.keeper.keep()


def second_window():
    other = Driver(Window())
    other.window.show()
    return other


def test_homework_asks_who_is_working_and_shows_nothing_of_the_last_student(app):
    app.open_as(HOMEWORK, "Ann")
    explain(app, "What Ann thinks")
    app.window.close()
    later = second_window()
    later.window.files.open(HOMEWORK)
    assert "Who is working?" in later.text and "Ann" not in later.text and not later.canvas.isVisible()
    later.give_name("Bob")
    assert explanations(later) == ["", "", ""] and "This is the work of Bob." in later.text
    later.push("Not you?")
    assert find(later.window, QLineEdit, "Your name or student number").text() == ""
    later.fill("Your name or student number", "ANN")
    later.push("Go on as Ann")
    assert explanations(later)[0] == "What Ann thinks"


def test_namesakes_on_one_computer_each_keep_their_own_work(app):
    app.open_as(HOMEWORK, "Alex Roe")
    explain(app, "The first")
    first = app.document.student
    app.push("Not you?")
    app.fill("Your name or student number", "Alex Roe")
    assert "Is it yours?" in app.text and access_faults(app.window) == []
    app.push("Begin my own")
    assert app.document.needs_name and "find yours again" in app.text
    app.fill("What tells you apart", "202")
    assert explanations(app)[0] == "" and app.document.student.id != first.id
    explain(app, "The second")
    for name, text in (("Alex Roe", "The first"), ("Alex Roe (202)", "The second")):
        app.window.files.open(HOMEWORK)
        app.fill("Your name or student number", "alex roe")
        app.push(f"Go on as {name}")
        assert explanations(app)[0] == text


def test_recovery_says_whose_work_it_offers(app, home):
    app.open_as(HOMEWORK, "Ann")
    app.window.recovery.write()
    shutil.copy(app.window.recovery.path, home / "recovery" / "killed.json")
    with app.dialogs("Later") as said:
        offer_recovery(app.window)
    assert "the work of Ann" in said[0]


def remove(path):
    path.unlink()


def cut_short(path):
    path.write_bytes(path.read_bytes()[:50])


def replace_by_an_emptier_one(path):
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"pages": {}}))


@pytest.mark.parametrize("mishap", [remove, cut_short, replace_by_an_emptier_one])
@pytest.mark.parametrize("later_pages", [(), (7,)])
def test_all_answers_are_written_again_after_a_mishap_to_the_file(app, home, mishap, later_pages):
    app.open_as(HOMEWORK, "Ann")
    app.type("000000-")
    answer(app, 0, 5)
    mishap(*(home / "progress").glob("*.json"))
    answer(app, *later_pages)
    assert ("cannot be read" in app.text) == (mishap is cut_short)
    again = second_window()
    again.open_as(HOMEWORK, "Ann")
    assert explanations(again) == ["On page 0", "On page 5", "On page 7" if later_pages else ""]
    assert again.document.pages[0].scene.examples.m == 6


def test_a_file_that_cannot_be_read_for_a_moment_is_left_alone_and_merged_later(app, home, monkeypatch):
    def refuse(path):
        raise InputError(f"Cannot read {path}: Permission denied.")

    app.open_as(HOMEWORK, "Ann")
    answer(app, 0, 5)
    student, keeper = app.document.student, app.window.files.keeper
    (path,) = (home / "progress").glob("*.json")
    before = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(progress, "read_whole", refuse)
        keeper.open(app.document.master, None, student)
        assert "cannot be read just now" in app.text
        app.document.turn_to(7)
        explain(app, "Meanwhile")
        assert not keeper.keep() and path.read_bytes() == before
    assert keeper.keep() and explanations(app) == ["On page 0", "On page 5", "Meanwhile"]
    app.open_as(HOMEWORK, "Ann")
    assert explanations(app) == ["On page 0", "On page 5", "Meanwhile"]


def test_the_progress_of_a_later_release_is_not_overwritten(app, home):
    app.window.files.open(course()[0])
    app.document.turn_to(1)
    app.window.files.keeper.keep()
    (path,) = (home / "progress").glob("*.json")
    path.write_text(newer := json.dumps({"format": "pac-explorer progress", "version": 99}))
    assert not app.window.files.keeper.keep() and "newer PAC Explorer" in app.text and path.read_text() == newer


def test_what_another_window_does_leaves_the_undo_list_whole(app):
    other = second_window()
    app.open_as(HOMEWORK, "Ann")
    app.type("000000-")
    app.window.files.keeper.keep()
    other.open_as(HOMEWORK, "Ann")
    other.session.show(hulls=False)
    answer(other, 5)
    app.window.files.keeper.keep()
    assert app.document.index == 0 and explanations(app)[1] == "On page 5"
    app.keys("Ctrl+Z")
    assert app.scene.examples.m == 5


def test_presenting_from_the_editor_wipes_no_progress(app):
    app.window.files.open(course()[0])
    app.document.turn_to(3)
    app.push("Yes")
    app.keys("Ctrl+Shift+E", "F5", "Esc")
    app.window.files.open(course()[0])
    assert app.document.index == 3 and "✗" in app.text


def test_progress_of_release_2_opens_whole_and_keeps_its_numbers(app, home):
    shutil.copytree(VERSIONS / "progress-1", home / "progress", copy_function=shutil.copy)
    for _ in ("from the old files", "and from the new"):
        app.window.files.open(course()[0])
        assert app.document.page.title == "Hypothesis classes" and app.scene.sample.m == 8 and "✗" in app.text
        app.open_as(HOMEWORK, "Işık Yılmaz")
        assert (app.document.index, app.scene.epsilon, app.scene.delta) == (3, 0.05, 0.026)
        assert app.document.replies["how-many-draws"] == {"0": "321", "1": "1"}
        assert explanations(app)[0] == "Begun before the upgrade" and app.document.pages[0].scene.examples.m == 6
        assert not app.document.corrected


@pytest.mark.parametrize("change", ["a label", "one more row"])
def test_work_of_release_2_is_carried_over_to_a_corrected_task(app, home, tmp_path, change):
    shutil.copytree(VERSIONS / "progress-1", home / "progress", copy_function=shutil.copy)
    lesson = json.loads((VERSIONS / "homework-2.paclesson").read_bytes())
    rows = lesson["pages"][0]["scene"]["examples"]["rows"]
    rows[-1:] = ["100010 +"] if change == "a label" else [rows[-1], "111111 +"]
    (tmp_path / "anew.paclesson").write_text(json.dumps(lesson))
    app.open_as(tmp_path / "anew.paclesson", "Işık Yılmaz")
    app.document.turn_to(0)
    given, own = app.document.page.scene.examples, app.scene.examples
    assert own.first(given.m).equals(given) and own.X[given.m :].tolist() == [[False] * 6]
    assert "has changed this task" in app.text and explanations(app)[0] == "Begun before the upgrade"


def test_work_of_release_2_is_found_under_another_spelling_of_the_name_last_given(app, home):
    shutil.copytree(VERSIONS / "progress-1", home / "progress", copy_function=shutil.copy)
    app.session.prefer(student="Işık Yılmaz")
    app.window.files.open(HOMEWORK)
    find(app.window, QLineEdit, "Your name or student number").setText("IŞIK YILMAZ")
    app.push("Start")
    app.push("Go on as Işık Yılmaz")
    assert explanations(app)[0] == "Begun before the upgrade"


def test_progress_in_its_second_format_opens(app, home):
    shutil.copytree(VERSIONS / "progress-2", home / "progress", copy_function=shutil.copy)
    app.open_as(VERSIONS / "lesson-3.paclesson", "Ann")
    assert app.document.replies["choose"] == {"a": "1"} and len(app.document.corrected) == 2
    assert app.document.pages[0].scene.examples.y.tolist() == [True, True, True, False]


def test_a_recovery_copy_of_version_2_goes_on_under_its_name(app):
    read_copy(VERSIONS / "recovery-2.json").restore(app.document)
    assert app.window.files.keeper.keep()
    app.push("Not you?")
    app.give_name("Ann")
    assert app.scene.examples.m == 6 and app.document.student.id == ""


def test_settings_that_have_gone_are_written_whole_again(app, home):
    app.session.prefer(theme="dark")
    (home / "settings.json").unlink()
    app.session.prefer(snap=True)
    assert json.loads((home / "settings.json").read_bytes())["theme"] == "dark"


def test_an_unknown_key_is_named_on_opening_and_is_not_deleted_unasked(app, browse, tmp_path):
    path = tmp_path / "mine.pac"
    path.write_text(
        (VERSIONS / "scene-2.pac").read_text("utf-8").replace('"class"', '"epsilom": 0.3, "class"', 1), "utf-8"
    )
    browse(tmp_path / "copy.pac")
    with app.dialogs("OK", "Save a copy…") as said:
        app.window.files.open(path)
        app.window.recovery.write()
        app.document.unread_parts.clear()
        read_copy(app.window.recovery.path).restore(app.document)  # as after a kill
        app.keys("Ctrl+S")
    assert all("“epsilom” in “scene”" in each for each in said)
    assert "epsilom" in path.read_text("utf-8") and (tmp_path / "copy.pac").exists()
