"""A wrong answer is met with feedback, hints and another try."""

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.answering import Standing, standing_of
from tests.lessons.made import MODEL


def test_a_known_mistake_gets_its_feedback_and_another_gets_the_hint(app):
    app.window.files.open(MODEL)
    app.document.turn_to(4)
    for reply, said in (("175", "Round up."), ("77", "logarithm to base 10"), ("3", "Hint.")):
        assert said not in app.text
        app.fill("Your answer", reply)
        assert said in app.text and "Try again" in app.text and "176" not in app.text
    app.fill("Your answer", "176")
    assert "✓ Your answer: 176" in app.text and "176 examples suffice" in app.text


def test_progress_tells_right_from_wrong_from_skipped_also_when_it_is_opened_again(app):
    app.window.files.open(MODEL)
    app.document.turn_to(1)
    app.push("After a few hundred examples")
    assert "Drag the sample size to 500" in app.text
    app.document.turn_to(3)
    app.document.turn_to(4)
    app.fill("Your answer", "176")
    for _ in range(2):
        app.settle()
        found = [standing_of(app.document, index, Work()) for index in (0, 1, 3, 4, 5)]
        assert found == [Standing.DONE, Standing.WRONG, Standing.SKIPPED, Standing.RIGHT, Standing.UNSEEN]
        app.window.files.open(MODEL)
