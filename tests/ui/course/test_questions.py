"""A wrong answer is met with feedback, hints and another try."""

from functools import partial

import pytest

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.answering import Standing, standing_of
from pac_explorer.scene import setup_edits
from pac_explorer.views.graphics import Label
from pac_explorer.views.plane import plane_picture
from tests.course import go_to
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


@pytest.mark.parametrize("on_stage", [False, True])
def test_only_the_examples_that_a_question_offers_are_numbered_and_can_be_picked(app, on_stage):
    go_to(app, "06-pac", "Which examples matter?")
    if on_stage:
        app.command("present")
        app.document.script([beat.kind for beat in app.document.beats].index("question"))
    app.session.edit(lambda scene: setup_edits.with_m(scene, 150))
    for place in (13, 14):
        app.session.edit(partial(setup_edits.with_pick, place=place))
    assert app.scene.asking.picked == {13}
    for _ in range(2):  # and with the answer on show
        app.settle()
        numbers = [each.text for each in plane_picture(app.session.run).shapes if isinstance(each, Label)]
        assert sorted(map(int, numbers)) == list(range(1, 15))
        app.keys("PgDown" if on_stage else "V")
