"""A teacher writes a homework, students hand it in, and the teacher marks it."""

import csv
from dataclasses import replace

from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QFileDialog, QLineEdit, QPlainTextEdit

from benchmarks import week
from benchmarks.students import HOMEWORK
from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.files.markdown.writing import page_markdown
from pac_explorer.files.recovery import read_copy
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.conditions import AtMost, Fits
from pac_explorer.lessons.students import Student
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.ui.window import Window
from tests.lessons.made import from_markdown
from tests.ui.driver import RIGHT, Driver, access_faults, controls_of, find, marks_of, push, spoken_name

TASK = """
::: notes
A secret note
:::

::: task
```yaml
points: 2
conditions:
- {type: fits, fits: false}
- {type: at-most, examples: 3}
- {kind: words, points: 1}
- answer: 4711
```
:::"""


def write(app, name, text):
    app.settle()
    find(app.window, QPlainTextEdit, name).setPlainText(text)


def score(app, text):
    """In the field that has the keyboard."""
    app.settle()
    field = app.window.focusWidget()
    assert field.accessibleName() == "Score"
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def write_homework(app, browse, path):
    app.place(plus=[(0.3, 0.3), (0.6, 0.6)])
    app.keys("Ctrl+Shift+A")
    app.retype("New page", "Break it")
    app.append(TASK)
    browse(path)
    app.keys("Ctrl+S")


def test_a_week_of_homework(app, browse, tmp_path, monkeypatch):
    write_homework(app, browse, own := tmp_path / "own.paclesson")
    ((_, task),) = open_lesson(own).tasks
    assert task.conditions == (
        Fits(fits=False),
        AtMost(3),
        Ask("words", points=1, id=task.asks[0].id),
        Ask("number", value=4711, id=task.asks[1].id),
    )
    with app.dialogs("OK") as said:
        app.session.actions["hand-out"].trigger()
    assert "your own lesson" in said[0] and not open_lesson(own).handout
    browse(out := tmp_path / "out.paclesson")
    app.session.actions["hand-out"].trigger()
    assert "4711" not in out.read_text() and "secret" not in out.read_text()

    def hand_in(dialog):
        assert access_faults(dialog) == []
        dialog.findChild(QCheckBox).setChecked(True)
        push(dialog, "Save…")

    (tmp_path / "in").mkdir()
    with app.dialogs("Discard"):
        app.window.files.new()
    for name, number in (("Ann", "4711"), ("Bob", "1"), ("Ann", None)):
        app.open_as(out, name)
        if number:
            app.click(*app.scene.sample.X.mean(0), button=RIGHT)
            write(app, "Your explanation", f"<b>{name}</b> thinks so")
            app.fill("Your answer", number)
        assert "The scene meets the task." in app.text and "right" not in app.text.replace("right-click", "")
        browse(tmp_path / "in" / name)
        with app.dialogs(hand_in, *["Replace"] * 2 * (not number)):
            app.push("Hand in…")
    assert "<b>Ann</b> thinks so" in " ".join(PdfReader(tmp_path / "in" / "Ann.pdf").pages[0].extract_text().split())

    app.window.files.open(own)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path / "in"))
    app.session.actions["mark"].trigger()
    assert marks_of(app.window) == [["Ann", "2 ?", "2"], ["Bob", "0 ?", "0"]]
    assert "No rectangle is consistent" in app.verdict and "2 written answers" in app.text
    score(app, "7")
    score(app, "15")
    assert "between 0 and 1" in app.text and marks_of(app.window)[0][1] == "2 ?"
    score(app, "1")
    assert "<b>Bob</b> thinks so" in app.text
    score(app, "0,5")
    browse(tmp_path / "grades")
    with app.dialogs(lambda dialog: (push(dialog, "Write the grades…"), dialog.reject())):
        app.push("Return…")
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [(row["name"], row["score"]) for row in csv.DictReader(file)] == [("Ann", "3"), ("Bob", "0.5")]
    app.push("Close")
    assert not app.document.reviewing and not app.document.lesson_unsaved

    app.window.files.open(out)
    with app.dialogs("Go on from it"):
        app.window.files.open(tmp_path / "in" / "Bob.pacwork")
    assert app.document.student.name == "Bob" and find(app.window, QLineEdit, "Your answer").text() == "1"


def test_handing_out_writes_down_the_ids_so_that_a_new_title_changes_nothing(app, browse, tmp_path):
    own = tmp_path / "own.md"
    own.write_text(week.LESSON.replace("id: week-3\n", "").replace(" {#size}", ""), "utf-8")
    app.window.files.open(own)
    browse(tmp_path / "out.paclesson")
    app.command("hand-out")
    own.write_text(
        own.read_text("utf-8").replace("title: Week 3", "title: New", 1).replace("## Thr", "## Th", 1), "utf-8"
    )
    mine, theirs = open_lesson(own), open_lesson(tmp_path / "out.paclesson")
    assert (mine.title, mine.id, mine.pages[0].task.id) == ("New", theirs.id, theirs.pages[0].task.id)


def test_a_solution_that_the_teacher_tries_never_becomes_the_task(app, browse, tmp_path):
    write_homework(app, browse, own := tmp_path / "own.paclesson")
    app.push("Try it as a student")
    app.click(0.45, 0.45, RIGHT)
    app.keys("Ctrl+Shift+E", "F5")
    app.document.history.edit(example_edits.flip(app.scene, [0]))
    app.keys("Esc", "Ctrl+S")
    assert open_lesson(own).pages[0].scene.examples.y.tolist() == [True, True]
    app.retype("- answer: 4711", "")
    app.push("Scene")
    app.click(0.45, 0.45, RIGHT)
    with app.dialogs("Cancel") as said:
        app.session.actions["hand-out"].trigger()
    assert "cannot be handed out" in said[0] and "before the student does anything" in said[0]


def test_the_built_in_homework_is_no_key_to_a_copy_that_is_handed_out(app, browse, tmp_path, monkeypatch):
    app.window.files.open(HOMEWORK)
    paths = iter([tmp_path / "own", tmp_path / "out"])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(paths)), ""))
    with app.dialogs("Save my copy…") as said:
        app.session.actions["hand-out"].trigger()
    assert "It holds the answers" in said[0]
    public, own, out = (
        {task.id for _, task in open_lesson(path).tasks}
        for path in (HOMEWORK, tmp_path / "own.md", tmp_path / "out.paclesson")
    )
    assert own == out and not own & public


def test_no_task_shows_its_own_answer(app):
    app.open_as(HOMEWORK, "Ann")
    titles = [page.title for page in app.document.lesson.pages]
    for title, words in (("A true error by hand", "True error\n"), ("Force every mistake", "Adversary's move")):
        app.document.turn_to(titles.index(title))
        for shown in (False, True):
            app.session.show(unlocked=shown)
            assert (words in "\n".join([app.text, *map(spoken_name, controls_of(app.window))])) == shown


def test_two_windows_on_one_homework_lose_nothing_of_each_other(app):
    other = Driver(Window())
    other.window.show()
    for each in (app, other):
        each.open_as(HOMEWORK, "Ann")
        each.window.files.keeper.keep()
    write(app, "Your explanation", "From the first")
    app.window.files.keeper.keep()
    other.type("000000-")
    for each in (other, app):
        each.window.files.keeper.keep()
        assert each.scene.examples.m == 6 and each.document.solutions()["row-needs-not"].replies == {
            "0": "From the first"
        }


def test_a_look_at_the_editor_and_an_old_recovery_copy_cost_a_student_nothing(app):
    app.open_as(HOMEWORK, "Ann")
    app.window.recovery.write()
    old = read_copy(app.window.recovery.path)
    app.type("000000-")
    app.keys("Ctrl+Shift+E", "Ctrl+Shift+E")
    app.give_name("Ann")
    assert app.scene.examples.m == 6 and app.document.keeps_progress
    old.restore(app.document)
    app.window.files.keeper.keep()
    assert app.scene.examples.m == 6


def test_a_task_that_is_sent_anew_shows_its_new_scene_with_the_student_s_own_changes(app, tmp_path):
    app.open_as(HOMEWORK, "Ann")
    app.document.turn_to(4)
    app.push("10 forward")
    lesson = app.document.master
    page = replace(lesson.pages[4], scene=setup_edits.for_trials(lesson.pages[4].scene, target="[0, 1] x [0, 1]"))
    save_lesson(tmp_path / "anew.paclesson", lesson.with_page(4, page))
    app.open_as(tmp_path / "anew.paclesson", "Ann")
    assert (app.scene.target, app.scene.m) == (page.scene.target, 30)


def test_a_glance_at_the_table_keeps_a_question_that_is_drawn(app):
    app.window.files.open(course()[3])
    app.keys("Ctrl+Shift+E")
    app.push("Scene")
    app.keys("Ctrl+2")
    app.session.commanded.emit()
    assert not app.scene.planar and app.document.page.ask.kind == "box" and app.document.page.scene.planar


def test_only_the_teachers_copy_offers_marking_before_a_name(app, tmp_path):
    lesson = open_lesson(HOMEWORK)
    for handout in (False, True):
        save_lesson(path := tmp_path / f"{handout}.paclesson", replace(lesson, handout=handout))
        app.window.files.open(path)
        assert app.document.needs_name and ("the teacher's copy" in app.text) != handout


def test_a_guess_beside_a_task_says_that_it_is_not_handed_in_and_is_not_given_away(app):
    lesson = open_lesson(HOMEWORK)
    question = "\n::: question\nDoes one fit?\n\n- [ ] Yes\n- [ ] No\n:::\n"
    (page,) = from_markdown(page_markdown(lesson.tasks[0][0]) + question).pages
    app.document.open_lesson(replace(lesson, pages=(page,)), student=Student("Ann"))
    assert "is not handed in" in app.text and "still consistent" not in app.text
    app.push("Yes")
    assert "still consistent, but the task is to rule them all out" in app.text
