import pytest
from msgspec import structs

from pac_explorer.files.practice_file import load_record
from pac_explorer.lessons.document import Place
from pac_explorer.lessons.practice.record import Attempt
from pac_explorer.lessons.problems.catalog import Ticket, all_kinds
from pac_explorer.scene import setup_edits
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.course.entry import ReplyEntry
from pac_explorer.ui.home import practice_file
from pac_explorer.ui.practice.keeper import PracticeKeeper
from pac_explorer.ui.window import Window
from pac_explorer.views.captions import picture
from pac_explorer.views.graphics import Plane
from pac_explorer.views.pointing import named_in_place
from tests.ui.driver import Driver, access_faults


def practise(app, ticket=None):
    app.command("practice")
    practising = PracticeKeeper.of(app.session.workspace).practising
    if ticket:
        practising.open(Attempt(ticket))
    app.settle()
    return practising


def restarted(app):
    app.window.shut()
    window = Window()
    window.show()
    app.window.deleteLater()
    return Driver(window)


def give(app, exercise, answer):
    """With the mouse and the keys, as far as a student would."""
    if exercise.entry == "examples":
        app.command("reset-page")
        for x, label in list(zip(answer.X.tolist(), answer.y, strict=True))[exercise.scene.examples.m :]:
            if answer.bits:
                app.type("".join("01"[bit] for bit in x) + "-+"[int(label)])
            else:
                app.click(*x)
    elif exercise.entry in ("columns", "points"):
        app.command("reset-page")
        for place in map(int, answer.split()):
            if not exercise.scene.bits:
                app.click(*[*exercise.scene.examples.X[place], 0][:2])
            else:
                app.click_cell(*((0, place) if exercise.entry == "columns" else (place, 0)))
    elif exercise.entry == "choice":
        next(each for each in app.window.findChildren(ReplyEntry) if each.isVisible())._options[True][
            int(answer)
        ].click()
    else:
        app.fill("Your answer", answer)


@pytest.mark.parametrize("kind", all_kinds())
def test_each_kind_is_worked_once_wrongly_and_once_rightly(app, kind):
    ticket = Ticket(kind, 1 + len(kind) % 3, 7)
    practising, exercise = practise(app, ticket), ticket.exercise
    give(app, exercise, exercise.slips[0])
    app.push("Check")
    assert ticket.judged(exercise.slips[0]).headline[:8] in app.text
    assert [each.ticket for each in load_record(practice_file()).mistakes] == [ticket]
    give(app, exercise, exercise.answer)
    app.push("Check")
    assert "That is right." in app.text
    assert load_record(practice_file()).solved == {kind: (ticket.level,)}
    app.push("Another problem")
    assert practising.attempt.ticket.kind.topic == ticket.kind.topic and practising.attempt.ticket.kind_id != kind


def test_the_picture_shows_the_impossible_labelling_only_until_a_point_moves(app):
    practise(app, Ticket("shatter", 2, 5))
    app.place([(0.2, 0.2), (0.9, 0.3), (0.6, 0.9)])
    assert not app.session.run.reveals(Secret.ANSWER)
    app.push("Check")
    assert "14 of the 16 labellings" in app.text
    assert app.scene.examples.y.tolist() == [False, True, True, True] and 0 in app.session.run.witness
    app.drag((0.9, 0.3), (0.9, 0.5))
    assert not app.session.run.reveals(Secret.ANSWER)


def test_hints_come_one_at_a_time_a_seen_solution_earns_nothing_and_the_link_leads_to_the_course(app):
    ticket = Ticket("sauer", 1, 0)
    practising = practise(app, ticket)
    app.fill("Your answer", "many")
    assert not practising.record.mistakes
    app.push("Hint")
    assert "Hint 1 of 2" in app.text and "Hint 2" not in app.text
    app.push("Solution")
    app.fill("Your answer", ticket.exercise.answer)
    assert "That is right." in app.text and not practising.record.solved
    assert not access_faults(app.window)
    app.push("Read about this in the course")
    assert (app.document.place, app.document.page.title) == (Place.LEARN, "Sauer's lemma")


def test_a_mistake_and_the_work_in_hand_survive_a_restart_and_a_clean_retry_clears_it(app):
    ticket = Ticket("count-class", 1, 3)
    practise(app, ticket)
    app.fill("Your answer", "7")
    practise(app, Ticket("shatter", 2, 5))
    app.click(0.2, 0.2)
    app = restarted(app)
    practising = practise(app)
    assert app.scene.examples.m == 2
    app.push("My mistakes")
    assert "7 is not right" in app.text
    app.push("Retry")
    app.fill("Your answer", ticket.exercise.answer)
    assert not practising.record.mistakes and practising.record.share_done("counting", 1) == 0.5


def test_a_mock_exam_says_nothing_until_it_is_finished_even_after_a_restart(app):
    practising = practise(app)
    app.push("Mock exam")
    app.push("Start the exam")
    for place in range(3):
        exercise = practising.attempt.ticket.exercise
        practising.enter(exercise.answer if place or not exercise.slips else exercise.slips[0])
        assert not any(word in app.text for word in ("That is right", "Not yet", "Nearly"))
        app.push("Next")
    right = 3 - bool(practising.record.exam.attempts[0].ticket.exercise.slips)
    assert not practising.record.solved and not practising.record.mistakes
    app = restarted(app)
    practising = practise(app)
    with app.dialogs("Finish") as said:
        app.push("Finish the exam")
    assert "There is no answer" in said[0] and f"You solved {right} of the 8" in app.text
    assert len(practising.record.mistakes) == 8 - right
    app.push("Open problem 2")
    assert "That is right." in app.text


def test_two_windows_keep_each_others_progress_and_a_damaged_file_is_put_aside(app):
    practice_file().parent.mkdir(parents=True, exist_ok=True)
    practice_file().write_text("{")
    practise(app, Ticket("sauer", 1, 0))
    assert [each.read_text() for each in practice_file().parent.glob("*.unreadable")] == ["{"]
    other = Window()
    PracticeKeeper.of(other.session.workspace).update(lambda record: structs.replace(record, solved={"shatter": (1,)}))
    app.fill("Your answer", Ticket("sauer", 1, 0).exercise.answer)
    assert load_record(practice_file()).solved == {"shatter": (1,), "sauer": (1,)}


def test_in_homework_a_problem_is_answered_in_the_picture_and_kept(app, tmp_path):
    path = tmp_path / "week.md"
    path.write_text("## One\n\n::: task\n```yaml\nproblem: eliminate\n```\n:::\n")
    app.open_as(path, "Ada")
    app.click_cell(0, 1)
    app.push("z₄")
    assert app.document.solutions()["one"].replies == {"problem": "1 3"}
    app.command("close-lesson")
    app.open_as(path, "Ada")
    assert app.scene.asking.picked == {1, 3} and app.document.is_done(0)


def test_the_window_writes_a_problem_sheet(app, browse, tmp_path):
    browse(tmp_path / "sheet.pdf")
    with app.dialogs("Save…"):
        app.command("problem-sheet")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")


def test_work_stays_with_its_topic_feedback_with_its_answer_and_a_problem_with_its_scene(app):
    practising = practise(app, Ticket("impossible-labelling", 1, 1))
    start = app.scene.examples
    app.push("1")
    app.push("Check")
    app.push("2")
    assert "About your last answer" in app.text and app.scene.examples is start and not app.document.history.can_undo
    app.session.edit(setup_edits.start_draws)
    assert not app.scene.draws_on
    for topic in ("Boosting", "Shattering"):
        app.push(topic)
    assert practising.answer == "0 1"
    app.push("Solution")
    app.push("My mistakes")
    app.push("Retry")
    practising.enter(practising.attempt.ticket.exercise.answer)
    app.push("Check")
    assert "That is right." in app.text and not practising.record.solved


def test_a_click_in_a_picture_that_is_only_to_be_looked_at_does_nothing(app):
    practise(app, Ticket("count-labellings", 1, 0))
    before = app.scene
    app.click(0.5, 0.5)
    assert app.session.tool == "" and app.scene == before


def test_the_exam_does_not_move_on_from_an_answer_that_cannot_be_read(app):
    practising = practise(app)
    app.push("Mock exam")
    app.push("Start the exam")
    while practising.attempt.ticket.exercise.entry != "number":
        app.push("Next")
    place = practising.place_in_exam
    app.fill("Your answer", "53,824")
    app.push("Next")
    assert practising.place_in_exam == place and "could mean" in app.text
    app.push("All problems")
    assert "(the answer cannot be read)" in app.text


def test_a_look_at_the_formula_sheet_keeps_the_place_in_the_course(app):
    app.command("start-course")
    place = app.session.preferences.lesson
    practise(app)
    app.push("Formula sheet")
    assert "Formula sheet" in app.document.lesson.title and app.session.preferences.lesson == place


@pytest.mark.parametrize("ending", ["Check", "Solution"])
def test_a_topic_keeps_its_level_after_a_problem_is_finished(app, ending):
    ticket = Ticket("sauer", 3, 0)
    practising = practise(app, ticket)
    practising.enter(ticket.exercise.answer)
    for name in (ending, "Boosting", "Growth function"):
        app.push(name)
    assert practising.attempt.ticket != ticket and practising.attempt.ticket.level == 3


@pytest.mark.parametrize(("right", "words"), [(7, "The other one is"), (6, "The others are"), (0, "They are")])
def test_the_result_of_an_exam_agrees_with_the_number_of_mistakes(app, right, words):
    practising = practise(app)
    practising.start_exam()
    for place in range(right):
        practising.open_exam_problem(place)
        practising.enter(practising.attempt.ticket.exercise.answer)
    practising.finish_exam()
    assert f"You solved {right} of the 8 problems. {words} now in My mistakes." in app.text


def test_the_formula_sheet_names_no_heading_that_its_page_lacks(app):
    practise(app)
    app.push("Formula sheet")
    for _ in range(5):
        app.push("Next")
    assert "Choose the hypothesis class" in app.text and "Hypothesis class H" in app.text
    assert "Learner" not in app.text and "Goal" not in app.text


@pytest.mark.parametrize("kind", ["best-stump", "consistent-shape", "witness"])
def test_a_solution_in_the_picture_is_not_called_a_guess(app, kind):
    practise(app, Ticket(kind, 1, 0))
    app.push("Solution")
    figure = picture(app.session.run)
    names = [name for _, name in (named_in_place(figure) if isinstance(figure, Plane) else figure).legend]
    assert "answer" in names and not any("guess" in name for name in names)
