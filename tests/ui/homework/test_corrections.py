"""A teacher changes homework after handing it out. The students here are made up."""

import json
from dataclasses import replace

import msgspec
import pytest
from PySide6.QtWidgets import QFileDialog, QLabel, QLineEdit

from pac_explorer.cli.main import main
from pac_explorer.files.chapters import course
from pac_explorer.files.hand_in import hand_in_of, save_hand_in
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.files.scene_file import StoredScene
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.conditions import AtMost, Fits, Kept
from pac_explorer.lessons.editions import ruling_on
from pac_explorer.lessons.ids import ids_of_options
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import Task
from pac_explorer.lessons.versions import student_version
from pac_explorer.model.core.polygons import Extent
from pac_explorer.scene import example_edits, setup_edits
from pac_explorer.scene.scene import Scene
from tests.lessons.made import lesson_of, page_of, with_pages
from tests.model.brute_force import bits, points
from tests.ui.driver import RIGHT, find, marks_of, pick, push

BREAK = Task((Kept(), Fits(fits=False), AtMost(1, added=True)), id="break")
CHOOSE = Task((Ask("choice", "How many?", ("Three points", "Four points"), right=(1,), id="a"),), id="choose")
WEEK = lesson_of(
    "Week 1",
    pages=(
        page_of("Break it", Scene.of(points((0.2, 0.2, "+"), (0.6, 0.6, "+"))), "Add one point.", task=BREAK),
        page_of("Choose", Scene.blank("plane"), task=CHOOSE),
    ),
)


class Week:
    """A teacher's lesson, its copy for the students, and the folder of their hand-ins."""

    def __init__(self, app, browse, folder, capsys):
        self.app, self.browse, self.capsys = app, browse, capsys
        self.own, self.out, self.hand_ins = folder / "own.paclesson", folder / "out.paclesson", folder / "in"
        self.hand_ins.mkdir()

    def hand_out(self, *answers):
        self.browse(self.out)
        with self.app.dialogs(*answers):
            self.app.session.actions["hand-out"].trigger()

    def solve(self, name, option="Four points"):
        self.app.open_as(self.out, name)
        self.app.click(0.4, 0.4, RIGHT)
        self.app.document.turn_to(1)
        self.app.push(option)
        self.hand_in()

    def hand_in(self):
        document = self.app.document
        save_hand_in(self.hand_ins / f"{document.student.name}.pacwork", hand_in_of(document, document.student))

    def edit(self):
        self.app.window.files.open(self.own)
        self.app.keys("Ctrl+Shift+E")
        self.app.settle()

    def marks(self, *flags):
        assert main(["mark", str(self.own), str(self.hand_ins), "--json", *flags]) == 0
        return json.loads(self.capsys.readouterr().out)

    def scores(self, *flags):
        return {each["name"]: [task["score"] for task in each["tasks"]] for each in self.marks(*flags)["students"]}


@pytest.fixture
def week(app, browse, tmp_path, capsys):
    week = Week(app, browse, tmp_path, capsys)
    save_lesson(week.own, WEEK)
    app.window.files.open(week.own)
    week.hand_out()
    week.solve("Ann")
    return week


def correct_everything(week):
    app = week.app
    week.edit()
    app.session.edit(lambda scene: example_edits.add(scene, [[0.9, 0.9]], [True]))
    app.session.commanded.emit()
    app.retype("title: Week 1", "title: The first week")
    app.retype("- Three points\n  - Four points", "- Two points\n  - Five points\n  - Four points.\n  - Three points")
    app.retype("answer: Four points", "answer: Four points.")
    app.keys("Ctrl+S")


def test_a_stray_click_a_new_option_and_a_new_title_change_no_mark(week):
    correct_everything(week)
    found = week.marks()
    assert week.scores() == {"Ann": [1, 1]} and found["students"][0]["flags"] == []
    assert len(found["notices"]) == 2 and "--current" in found["notices"][0]
    assert week.scores("--current") == {"Ann": [0, 1]}  # her scene lacks the new point, and her option has only moved


def test_the_teacher_can_choose_to_mark_a_task_as_it_is_now(app, week, monkeypatch):
    def choose(text):
        def answer(dialog):
            pick(dialog, "Break it", text)
            push(dialog, "Mark again")

        with app.dialogs(answer):
            app.push("Changed tasks")
        return marks_of(app.window)[0][1:3]

    correct_everything(week)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(week.hand_ins))
    app.session.actions["mark"].trigger()
    assert app.scene.examples.m == 3 and app.document.page.scene.examples.m == 2  # the replay is of what she was given
    assert choose("Mark it as it is now, for everybody") == ["0", "1"] and week.scores() == {"Ann": [0, 1]}
    assert choose("Mark it as each student was given it") == ["1", "1"] and week.scores() == {"Ann": [1, 1]}
    app.keys("Ctrl+Shift+E")
    assert app.scene.examples.X.tolist()[-1] == [0.9, 0.9] and not app.document.lesson_unsaved


def test_a_student_is_told_of_a_correction_and_keeps_what_is_theirs(app, week):
    app.open_as(week.out, "Bob")
    app.session.show(window=Extent((0.0, 0.0), (0.5, 0.5)))
    correct_everything(week)
    week.hand_out("A correction")
    app.open_as(week.out, "Bob")
    assert app.scene.examples.X.tolist() == [[0.2, 0.2], [0.6, 0.6], [0.9, 0.9]]
    for _ in ("at once", "and until it is confirmed"):
        app.open_as(week.out, "Ann")
        assert "Your teacher has changed this task" in app.text
    assert app.document.page.task.asks[0].places_in(app.document.replies["choose"]["a"]) == {2}
    app.push("I have checked")
    app.document.turn_to(0)
    assert app.scene.examples.y.tolist() == [True, True, True, False] and "Task complete" in app.text
    app.open_as(week.out, "Ann")
    assert app.document.corrected == {WEEK.pages[0].id}
    week.solve("Cy", "Four points.")
    assert week.scores() == {"Ann": [1, 1], "Cy": [1, 1]}


def test_a_hand_in_is_carried_over_to_the_correction_on_another_computer(app, week, home):
    correct_everything(week)
    week.hand_out("A correction")
    for path in (home / "progress").glob("*.json"):
        path.unlink()
    app.window.files.open(week.out)
    with app.dialogs("Go on from it"):
        app.window.files.open(week.hand_ins / "Ann.pacwork")
    assert app.scene.examples.y.tolist() == [True, True, True, False] and "has changed this task" in app.text


def test_a_hand_in_that_is_opened_over_a_chapter_names_the_homework_to_open(app, week):
    app.window.files.open(course()[0])
    said = []
    with app.dialogs(
        lambda dialog: (said.extend(each.text() for each in dialog.findChildren(QLabel)), dialog.reject())
    ):
        app.window.files.open(week.hand_ins / "Ann.pacwork")
    assert "Ann.pacwork is a hand-in. Open its homework first" in " ".join(said)


def test_a_corrected_answer_that_is_handed_out_holds_for_all_who_had_that_question(app, week):
    week.edit()
    app.retype("answer: Four points", "answer: Three points")
    app.keys("Ctrl+S")
    assert week.scores() == {"Ann": [1, 1]}
    week.hand_out()
    assert week.scores() == {"Ann": [1, 0]} and week.marks()["notices"] == []


def test_points_follow_the_lesson_and_a_task_counts_only_for_those_who_were_given_it(week):
    lesson = open_lesson(week.own)
    dearer = replace(lesson.pages[0], task=Task(BREAK.conditions, points=5, id="break"))
    added = page_of("More", Scene.blank("plane"), task=Task((Ask("number", value=1, id="a"),), id="more"))
    save_lesson(week.own, with_pages(lesson, dearer, added))
    (ann,) = week.marks()["students"]
    assert [(task["title"], task["score"]) for task in ann["tasks"]] == [("Break it", 5), ("Choose", 1)]
    assert week.scores("--current") == {"Ann": [5, 0]}


def test_next_weeks_homework_shares_nothing_with_the_one_that_it_was_made_from(app, week, tmp_path, monkeypatch):
    first = week.own.read_bytes()
    week.edit()
    app.session.edit(lambda scene: example_edits.add(scene, [[0.9, 0.9]], [True]))
    paths = iter([tmp_path / "own 2", tmp_path / "out 2"])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(paths)), ""))
    with app.dialogs("New homework…"):
        app.session.actions["hand-out"].trigger()
    app.open_as(tmp_path / "out 2.paclesson", "Ann")
    assert app.scene.examples.m == 3 and not any(app.document.replies.values()) and week.own.read_bytes() == first
    week.own = tmp_path / "own 2.md"
    found = week.marks()
    assert found["students"] == [] and "another lesson" in found["unreadable"][0]["reason"]


def test_a_lesson_of_version_2_remembers_its_tasks_from_before_the_first_edit(app, week, tmp_path):
    pages = [{"title": page.title, "scene": StoredScene.of(page.scene), "goal": page.task} for page in WEEK.pages]
    old = msgspec.to_builtins(
        {"format": json.loads(week.own.read_bytes())["format"], "version": 2, "title": "Week 1", "pages": pages}
    )
    week.own.write_text(json.dumps(old))
    work = week.hand_ins / "Ann.pacwork"
    work.write_text(json.dumps(json.loads(work.read_bytes()) | {"version": 1, "lesson_id": None, "edition": None}))
    correct_everything(week)
    assert week.scores() == {"Ann": [1, 1]} and week.marks()["students"][0]["flags"] == []


def test_the_m_that_an_answer_is_computed_from_cannot_be_rewound(app, week):
    task = Task((Ask("number", quantity="true-error", id="a"),), id="error", free=("m",))
    save_lesson(week.own, lesson_of("Errors", pages=(page_of("Error", setup_edits.for_trials(None, m=10), task=task),)))
    app.window.files.open(week.own)
    week.hand_out("Hide it")
    app.open_as(week.out, "Di")
    for action in ("rewind", "forward", "new-sample"):
        app.session.actions[action].trigger()
        assert (app.scene.m, app.scene.seed) == (10, 0) and "cannot be changed here" in app.text
    app.fill("Your answer", "10.000")
    assert "could mean 10 or 10000" in app.text
    app.fill("Your answer", "0.162")
    app.document.history.edit(setup_edits.with_m(app.scene, 3))  # as version 2.0 allowed
    week.hand_in()
    app.window.files.open(week.own)
    app.window._workbench.marking._mark(week.hand_ins)
    assert app.scene.m == 10 and "0.162" in app.text and "✓ That is right." in app.text


def test_a_task_that_needs_m_moved_says_which_m_its_number_is_about(app):
    task = Task((AtMost(5), Ask("number", quantity="true-error", id="a")), id="error", free=("m",))
    app.window.files.keeper.open(
        lesson_of("Both", pages=(page_of("Both", setup_edits.for_trials(None, m=10), task=task),)), None
    )
    app.give_name("Di")
    assert "as it was set" not in app.text
    app.push("Rewind")
    assert app.scene.m == 0 and "the scene as it was set, with 10 examples" in app.text
    assert find(app.window, QLineEdit, "Your answer")


@pytest.mark.parametrize("domain", ["plane", "table"])
def test_a_zoom_or_one_more_example_moves_nobodys_own_examples(app, week, domain):
    scene = WEEK.pages[0].scene if domain == "plane" else Scene.of(bits("11000+", "10100+", "00011-"))
    task = Task(BREAK.conditions, id="varied", varies=("examples",))
    save_lesson(week.own, lesson_of("Varied", pages=(page_of("Break it", scene, task=task),)))
    app.window.files.open(week.own)
    week.hand_out()
    students = [Student.beginning(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed", "Flo")]

    def given():
        samples = (student_version(open_lesson(week.out), student).pages[0].scene.examples for student in students)
        return [set(map(tuple, sample.X.tolist())) for sample in samples]

    before = given()
    week.edit()
    app.session.show(window=Extent((-1.0, 0.0), (3.0, 2.0)))
    week.hand_out()
    assert given() == before and len(set(map(frozenset, before))) > 3
    app.session.edit(lambda scene: example_edits.add(scene, [[0.9, 0.9] if scene.planar else [1] * 5], [True]))
    week.hand_out("A correction")
    assert all(old < new for old, new in zip(before, given(), strict=True))


def test_a_later_correction_leaves_the_marks_of_a_ruling_as_they_are(app, week):
    correct_everything(week)
    save_lesson(week.own, ruling_on(open_lesson(week.own), "break", as_it_is_now=True))
    week.edit()
    app.retype("Add one point.", "Add just one point.")
    week.hand_out("A correction")
    week.solve("Cy", "Four points.")
    assert week.scores() == {"Ann": [0, 1], "Cy": [1, 1]}


def test_an_option_with_another_number_in_it_is_another_option():
    first, second = ids_of_options(
        ["At most 4 points", "At most 5 points"], {0: "At most 3 points", 1: "At most 4 points"}
    )
    assert first == 1 and second not in (0, 1)


def test_going_on_from_a_classmates_file_does_not_displace_them(app, week, home):
    app.window.files.open(week.out)
    for path in (home / "progress").glob("*.json"):  # the classmate has another computer
        path.unlink()
    app.give_name("Ann")
    with app.dialogs("Go on from it"):
        app.window.files.open(week.hand_ins / "Ann.pacwork")
    app.document.turn_to(1)
    app.push("Three points")
    save_hand_in(week.hand_ins / "Bob.pacwork", hand_in_of(app.document, app.document.student))
    found = [(each["file"], each["score"], "copy" in each["flags"][0]) for each in week.marks()["students"]]
    assert found == [("Ann.pacwork", 2, True), ("Bob.pacwork", 1, True)]
    app.window.files.open(week.out)
    app.fill("Your name or student number", "Ann")
    assert app.text.count("Begun on") == 1  # the empty work that the name began is not offered
