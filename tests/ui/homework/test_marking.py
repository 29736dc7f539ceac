import io
import zipfile

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPlainTextEdit, QTabWidget, QTextBrowser

from benchmarks import week
from benchmarks.week import CLASS
from pac_explorer.figures.feedback import write_feedback
from pac_explorer.files.chapters import built_in_homework
from pac_explorer.files.gradebook import filled_in, things_to_know
from pac_explorer.files.grades import mark_folder
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.files.preferences import load_preferences
from pac_explorer.files.scores import ScoreFile, load_scores
from pac_explorer.files.sheet_cells import read_sheet
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask, compared
from pac_explorer.lessons.document import Place
from pac_explorer.lessons.handout import handed_out
from pac_explorer.lessons.marking import HandIn, Solution, marked
from pac_explorer.lessons.report import feedback_of
from pac_explorer.lessons.scores import Note, Scores
from pac_explorer.lessons.solving import search
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import check_of
from pac_explorer.ui.home import settings_file
from pac_explorer.ui.window import Window
from pac_explorer.views.graphics import Plane
from tests.lessons.made import from_markdown
from tests.ui.driver import Driver, access_faults, find, marks_of, pick, push, wait_until
from tests.ui.homework.test_homework import score, write
from tests.ui.homework.test_sealed import TYPED


@pytest.fixture
def own(tmp_path):
    (tmp_path / "own.md").write_text(week.LESSON, "utf-8")
    return tmp_path / "own.md"


@pytest.fixture
def marking(app, own, browse, tmp_path):
    week.write_download(tmp_path / "in.zip", open_lesson(own), "Canvas", CLASS[2:5])
    app.window.files.open(own)
    browse(tmp_path / "in.zip")
    app.command("mark-zip")
    app.settle()
    return own.with_suffix(".pacscores")


def press(app, key, modifier=Qt.KeyboardModifier.NoModifier):
    app.window.activateWindow()
    wait_until(app.window.isActiveWindow)
    QTest.keyClick(app.window.focusWidget(), key, modifier)
    app.settle()


def test_one_task_is_marked_by_keyboard_with_a_rubric_and_everything_is_saved_at_once(app, marking):
    assert all(words in app.text for words in ("Proof number 2", "Expected", "strip is missed")) and "$" not in app.text

    def add_item(dialog):
        find(dialog, QLineEdit, "Points, such as 1 or -0.5").setText("-1")
        push(dialog, "OK")

    press(app, Qt.Key.Key_Tab)
    QTest.keyClicks(app.window.focusWidget(), "No independence")
    assert [note.comment for note in load_scores(marking).notes.values()] == ["No independence"]
    press(app, Qt.Key.Key_Tab)
    with app.dialogs(add_item):
        press(app, Qt.Key.Key_Space)
    press(app, Qt.Key.Key_PageDown)
    press(app, Qt.Key.Key_1, Qt.KeyboardModifier.AltModifier)
    press(app, Qt.Key.Key_Return)
    assert "Proof number 4" in app.text
    score(app, "3")
    assert [row[1] for row in marks_of(app.window)] == ["5", "3", "5"]
    assert access_faults(app.window) == []

    app.pick("Task", "Task 2: No rectangle")
    score(app, "0.5")
    assert "The computed mark is 2." in app.text and marks_of(app.window)[2][2] == "0.5"
    app.window.findChild(QTabWidget).setCurrentIndex(1)
    assert "The mean of 3 students is 1.5 of 2 points" in app.text


def test_late_work_and_a_second_marker_join_what_has_been_marked(app, marking, own, browse, tmp_path, monkeypatch):
    score(app, "1")
    week.write_download(tmp_path / "late.zip", open_lesson(own), "Canvas", [week.LATE])
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(tmp_path / "late.zip")], ""))
    app.push("Add late work…")
    assert [row[1] for row in marks_of(app.window)] == ["4", "1 ?", "2 ?", "3 ?"]
    (key,) = load_scores(marking).notes
    ScoreFile(tmp_path / "other.pacscores").update(lambda _: Scores({key: Note(3), "other": Note(1)}))
    browse(tmp_path / "other.pacscores")
    with app.dialogs(
        lambda dialog: (pick(dialog, "Ada Müller, 102: Thresholds", "Take theirs"), push(dialog, "Merge"))
    ) as said:
        app.push("Merge scores…")
    assert "Yours: score 1\nTheirs: score 3" in said[0]
    assert marks_of(app.window)[0][1] == "6" and "other" in load_scores(marking).notes


def test_what_is_amiss_is_listed_before_the_sheet_and_the_feedback_are_written(app, marking, browse, tmp_path):
    score(app, "1")
    (tmp_path / "sheet.csv").write_bytes(week.sheet_of("Canvas").replace(b"Week 3", b"Third").replace(b",104,", b",9,"))

    def give_back(dialog):
        browse(tmp_path / "sheet.csv")
        push(dialog, "Choose the sheet…")
        pick(dialog, "Assignment", "Third (72)")
        listed = dialog.findChild(QPlainTextEdit).toPlainText()
        assert "Ada O'Neil, 103: Thresholds" in listed and "no student with the id 104" in listed
        assert access_faults(dialog) == []
        for name, button in (("out.csv", "Write the grades…"), ("out.zip", "Write the feedback…")):
            browse(tmp_path / name)
            push(dialog, button)
        dialog.reject()

    with app.dialogs(give_back):
        app.push("Return…")
    assert "102,00102,A,7.50,15.00,75.00" in (tmp_path / "out.csv").read_text("utf-8")
    assert len(zipfile.ZipFile(tmp_path / "out.zip").namelist()) == 3


def test_the_teacher_sees_the_version_that_a_student_gets_with_its_answer(app, own):
    app.window.files.open(own)
    expected = week.hand_in_of(open_lesson(own), CLASS[2]).solutions["size"].replies["0"]

    def look(dialog):
        find(dialog, QLineEdit, "The student's name").setText(CLASS[2].name)
        push(dialog, "Show")
        assert f"question 1: {expected}" in dialog.findChild(QTextBrowser).toPlainText().replace("\u00a0", " ")
        pick(dialog, "Task", "No rectangle")
        assert "found a scene that meets it" in dialog.findChild(QTextBrowser).toPlainText()
        dialog.reject()

    with app.dialogs(look):
        app.command("student-version")


def test_a_student_sees_their_proof_typeset_and_what_is_left_and_is_offered_it_after_a_restart(
    app, own, browse, tmp_path
):
    app.open_as(own, "Ann")
    write(app, "Your explanation", r"Since $x \le 1$, it holds.")
    assert "Your teacher will see this" in app.text and "$" not in app.text
    with app.dialogs("No rectangle") as said:
        app.command("hand-in")
    assert "“What is the VC dimension of thresholds?” has no answer" in said[0] and "Prove" not in said[0]
    assert "still consistent" in said[0] and app.document.index == 1

    def restarted(app):
        app.window.files.keeper.keep()
        app.window.shut()
        app.window.deleteLater()
        app = Driver(Window())
        app.window.show()
        return app

    app = restarted(app)
    assert "“Week 3” has not been handed in" in app.text and "Ann" not in app.text
    app.push("Go on with it")
    app.give_name("Ann")
    browse(tmp_path / "Ann.pacwork")
    with app.dialogs("Save…"):
        app.command("hand-in")
    assert "handed in" not in restarted(app).text


def test_undo_never_changes_the_replayed_hand_in_and_a_changed_picture_says_so(app, marking):
    app.pick("Task", "Task 2: No rectangle")
    app.settle()
    handed_in = app.scene.examples
    assert not app.session.actions["undo"].isEnabled() and "no longer the hand-in" not in app.text
    app.command("reset-page")
    assert "no longer the hand-in" in app.text
    app.command("undo")
    assert app.scene.examples.equals(handed_in) and "no longer the hand-in" not in app.text
    assert not app.session.actions["undo"].isEnabled()


def test_the_lessons_notation_and_macros_hold_in_answers_and_comments(app, own, browse, tmp_path):
    source = week.LESSON.replace(
        "id: week-3\n---\n", "id: week-3\nnotation: mohri\n---\n\n\\newcommand{\\eps}{\\varepsilon}\n"
    )
    own.write_text(source, "utf-8")
    typed = r"So $\trueerr(h) \le \eps$."
    app.open_as(own, "Ann")
    write(app, "Your explanation", typed)
    assert "Your teacher will see this" in app.text and "Unknown" not in app.text
    (tmp_path / "in").mkdir()
    browse(tmp_path / "in" / "Ann.pacwork")
    with app.dialogs("Save…"):
        app.command("hand-in")
    grades = mark_folder(open_lesson(own), tmp_path / "in")
    (student,) = grades.students
    scores = Scores({student.tasks[0].written[0].key: Note(1, comment=typed)})
    write_feedback(tmp_path / "out.zip", grades, scores, False)
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        pages = PdfReader(io.BytesIO(archive.read(archive.namelist()[0]))).pages
    text = " ".join(page.extract_text() for page in pages)
    assert "Comment" in text and "Unknown" not in text
    sheet = "ID,Full name,Status,Grade,Maximum Grade,Last modified,Feedback comments\nParticipant 1,Ann,,,20.00,-,\n"
    (tmp_path / "sheet.csv").write_text(sheet, "utf-8")
    filled = filled_in(read_sheet(tmp_path / "sheet.csv"), grades, scores).content.decode()
    assert r"\(R(h)\le\varepsilon\)" in filled.replace(" ", "")


def test_the_students_copy_opens_in_learn_where_unfinished_work_is_noted(app, own, tmp_path):
    save_lesson(tmp_path / "out.paclesson", handed_out(open_lesson(own), ""))
    app.push("Teach")
    app.open_as(tmp_path / "out.paclesson", "Ann")
    write(app, "Your explanation", "It holds.")
    app.window.files.keeper.keep()
    assert app.document.place is Place.LEARN
    assert list(load_preferences(settings_file()).unfinished.values()) == ["Week 3"]


def feedback_on(lesson, student, scores):
    return list(feedback_of(lesson, student, scores, False, Work()))


def test_a_typed_score_overrules_the_rubric_in_the_words_too(app, marking, own, tmp_path):
    def add_item(dialog):
        find(dialog, QLineEdit, "Comment").setText("Say why.")
        find(dialog, QLineEdit, "Points, such as 1 or -0.5").setText("-1")
        push(dialog, "OK")

    def comments():
        return mark_folder(open_lesson(own), tmp_path / "in.zip").students[0].tasks[0].comments(load_scores(marking))

    field = app.window.focusWidget()
    with app.dialogs(add_item):
        push(field.parent().parent(), "Add to the rubric…")
    assert comments() == ["Say why. (−1)"] and "overrules" not in app.text
    QTest.keyClicks(field, "1")
    assert comments() == ["Say why."] and "Your score overrules the rubric." in app.text


def test_feedback_has_the_picture_that_a_number_is_about_and_each_question_with_its_answer():
    lesson = from_markdown(TYPED)
    ((page, task),) = lesson.tasks
    work = HandIn(Student("Ann"), lesson.title, "", {task.id: Solution(page.scene, {task.ask_keys[0]: "0.4711"})})
    parts = feedback_on(lesson, marked("", work, lesson, Work()), Scores())
    assert any(isinstance(each, Plane) for each in parts)
    (asked,) = (each.text for each in parts if "What is the true error?" in getattr(each, "text", ""))
    assert "0.4711" in asked  # no page ends within a paragraph


def test_a_right_answer_with_a_lower_typed_score_is_listed_before_returning(marking, own, tmp_path):
    """A corrected answer can leave partial credit on a reply that is now right."""
    grades = mark_folder(open_lesson(own), tmp_path / "in.zip")
    parts = [student.tasks[0].parts[0] for student in grades.students[:2]]
    assert [part.computed for part in parts] == [2, 0]
    lists = things_to_know(grades, Scores({part.key: Note(1) for part in parts}), None)
    assert lists["Right answers that you have given fewer points"] == ["Ada Müller, 102: Thresholds, 1 of 2"]


def test_teach_offers_only_homework_that_can_be_marked_and_stays_if_nothing_is(app, own, browse, tmp_path, monkeypatch):
    save_lesson(tmp_path / "out.paclesson", handed_out(open_lesson(own), ""))
    (tmp_path / "notes.md").write_text("## Notes\n\nNo task.", "utf-8")
    for name in ("own.md", "out.paclesson", "notes.md"):
        app.window.files.open(tmp_path / name)
    app.push("Teach")
    app.push("Mark a folder…")
    offered = QApplication.activePopupWidget().actions()
    assert [each.text() for each in offered] == ["own.md", "The built-in homework", "Another homework…"]
    browse(tmp_path / "out.paclesson")
    with app.dialogs("OK") as said:
        offered[-1].trigger()
    assert "Mark with your own lesson" in said[0] and app.document.at_home and app.document.place is Place.TEACH
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    app.push("Mark a folder…")
    QApplication.activePopupWidget().actions()[0].trigger()
    assert app.document.at_home and app.document.place is Place.TEACH


def test_closing_the_marking_leads_back_to_teach(app, marking):
    app.push("Close")
    assert app.document.at_home and app.document.place is Place.TEACH and "Who is working?" not in app.text


def test_a_verdict_has_one_wording_and_the_call_for_an_answer_ends_with_the_answer(app):
    app.open_as(built_in_homework(), "Ann")
    page = app.document.page
    app.session.edit(lambda _: search(page.task, page.scene, seconds=60).scene)
    assert "It also asks for an answer below." in app.text
    write(app, "Your explanation", "Because.")
    assert "The scene meets the task." in app.text and "also asks" not in app.text
    for ask, right, wrong in (
        (Ask("number", value=4), "4", "5"),
        (Ask("choice", options=("one", "two"), right=(0,)), "0", "1"),
        (Ask("choice", options=("$a$", "$b$"), right=(0,)), "0", "1"),
    ):
        said = [check_of(ask, each, compared(ask, each, page.scene, Work())).reason for each in (right, wrong)]
        assert said == ["That is right.", "That is not right."]
    ask = Ask("number", value=1124)
    reason = check_of(ask, "1.124", compared(ask, "1.124", page.scene, Work())).reason
    assert reason == "That is right (1.124, read as 1124)."


def test_the_class_is_summed_up_in_plain_sentences(app, marking):
    assert "3 written answers are still to be scored, and have a ? in the table." in app.text
    app.pick("Task", "Task 2: No rectangle")
    app.window.findChild(QTabWidget).setCurrentIndex(1)
    assert "Full marks went to 3 students." in app.text and "no points" not in app.text
