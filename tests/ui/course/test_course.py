"""The course as a newcomer takes it."""

import re

from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QTextBrowser

from pac_explorer.files.chapters import course
from pac_explorer.files.course_terms import introductions
from pac_explorer.files.glossary import glossary, terms_in
from pac_explorer.scene import example_edits
from pac_explorer.ui.dialogs.glossary import Glossary
from pac_explorer.ui.dialogs.manual import Manual
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.window import Window
from pac_explorer.views.captions import picture
from pac_explorer.views.charts import content_of, open_chart
from tests.course import go_to
from tests.lessons.made import filled, typed
from tests.ui.driver import LEFT, Driver, check_page, find

FIRST = "1.1 Examples, hypotheses and errors"
TYPED = {"number": "50", "box": "[0.3, 0.7] x [0.3, 0.7]", "line": "y > 0.5"}


def press(app, *keys):
    for each in keys:
        QTest.keySequence(app.window.focusWidget(), QKeySequence(each))


def on_screen(app):
    """Every word, the legends included."""
    text, run = app.text, app.session.run
    widgets = [each for each in app.window.centralWidget().findChildren(QAbstractButton) if each.isVisible()]
    chosen = [each.currentText() for each in app.window.findChildren(QComboBox) if each.isVisible()]
    figures = picture(run), (chart := open_chart(run.scene)) and content_of(chart, run).figure
    legends = [name for figure in figures for _, name in getattr(figure, "legend", ())]
    return "\n".join([text, *(each.text() for each in widgets), *chosen, *legends])


def test_the_whole_course_by_keyboard_meets_no_word_before_it_is_explained(app):
    explained, early = set(), []

    def read(page, *texts):
        bold = " ".join(re.findall(r"\*\*(.+?)\*\*", " ".join(texts)))
        explained.update(term.name for *_, term in terms_in(bold.replace("ε-good", "ε")))
        # A title may name what its lesson will explain, and so may the aims of a chapter.
        announced = {term for *_, term in terms_in(f"{app.document.lesson.title} {page.title}")}
        met = () if page.id == "about" else {term for *_, term in terms_in(on_screen(app))} - announced
        early.extend((page.title, term.name) for term in met if term.name not in explained)

    app.push("Start or continue the course")
    with app.dialogs():  # any dialog at all fails the test
        while not app.document.lesson.tasks:
            page = app.document.page
            app.session.show(trials=min(app.scene.view.trials, 200))
            read(page, page.text, typed(page, "question").replace(typed(page, "solution"), ""))
            if page.question:
                assert filled(page, page.question.solution)[:45] not in app.text
                QTest.keyClicks(app.window.focusWidget(), TYPED.get(page.ask.kind, ""))
                press(app, *["Space"] * (page.ask.kind in ("columns", "points")), "Return")
                assert re.search("(?i)your (guess|answer)|the guess|Try again", app.text), page.title
                if app.scene.asking:
                    app.push("Show the solution")
                read(page, typed(page, "solution"))
            if not app.document.lesson.title.startswith("Lab"):  # which waits for its file
                check_page(app, page)
            press(app, "Return")
            assert app.document.page is not page
    assert not early, "\n".join(map(str, dict.fromkeys(early)))
    assert len(explained) > 40


def test_a_guess_is_made_in_the_picture_and_then_stands_beside_the_truth(app):
    go_to(app, "conjunctions", "Birds")
    for column in (0, 1, 2, 1):
        app.click_cell(3, column)
    app.push("Check")
    assert "Try again" in app.text and "eggs and walks" not in app.text
    app.push("Show the solution")
    assert "✗ Your answer: feathers and eggs" in app.text and "Answer: feathers, eggs and walks" in app.text
    assert not app.document.history.can_undo
    go_to(app, "rectangles", "Rectangles")
    app.drag((0.34, 0.32), (0.67, 0.67))
    app.push("Check")
    assert "✓ Close" in app.text and "consistent with every example" in app.text and app.scene.sample.m == 10
    app.click(0.9, 0.5)
    assert app.scene.sample.m == 11
    for ends in (((0.1, 0.37), (0.9, 0.68)), ((0.9, 0.68), (0.1, 0.37))):
        go_to(app, "rectangles", "Half-spaces")
        app.push("Reset")
        app.drag(*ends)
        app.push("Check")
        assert "✓ Close" in app.text
    go_to(app, "06-pac", "Which examples matter?")
    app.place(plus=[app.scene.sample.X[row] for row in app.document.page.ask.right])
    app.push("Check")
    assert "✓ Your answer" in app.text


def test_a_page_shows_what_its_text_speaks_of_and_keeps_back_the_answer(app):
    go_to(app, "06-pac", "Random examples")
    assert "hypothesis h" in on_screen(app)
    go_to(app, "06-pac", "Rectangles are PAC learnable")
    app.push("Show all controls")
    assert "176" not in on_screen(app)
    app.fill("Your answer", "1,760")
    assert "could mean" in app.text and app.scene.asking
    app.fill("Your answer", "176")
    assert "✓ Your answer: 176" in app.text
    go_to(app, "counting", "Conjunctions are PAC learnable")
    assert app.scene.sample.m and app.chart.isVisible()
    app.push("Show the solution")
    assert "It requires 530." in app.text


def test_place_answers_and_work_come_back_after_a_restart_with_nothing_asked(app):
    go_to(app, "vocabulary", "Hypothesis classes")
    app.push("Yes")
    app.push("Show the solution")
    app.type("11111-")
    go_to(app, "homework", "A row that needs “not”")
    app.fill("Your name or student number", "Ann")
    go_to(app, "vocabulary", "Hypothesis classes")
    with app.dialogs():
        app.window.close()
    again = Driver(Window())
    again.window.show()
    assert find(again.window, QAbstractButton, "Continue the course")
    again.push("Start or continue the course")
    assert again.document.index == 3 and again.scene.sample.m == 8 and "✗" in again.text
    assert again.window.windowTitle().startswith(FIRST)

    again.keys("Ctrl+L")
    first, second = (
        find(again.window, QAbstractButton, name) for name in (FIRST, "1.2 Conjunctions and their relatives")
    )
    assert "2 of 9 pages done" in first.accessibleDescription() and "done" not in second.accessibleDescription()
    again.push(FIRST)
    assert again.document.index == 3


def test_damaged_progress_is_put_aside_and_said(app, home):
    go_to(app, "vocabulary", "Hypothesis classes")
    app.push("Yes")
    app.session.actions["close-lesson"].trigger()
    (kept,) = (home / "progress").glob("*.json")
    kept.write_bytes(damaged := kept.read_bytes()[:-30])
    app.window.files.open(course()[0])
    assert "cannot be read" in app.text and [each.read_bytes() for each in kept.parent.glob("*.unreadable")] == [
        damaged
    ]


def test_the_room_s_guess_is_entered_on_the_stage_and_is_not_the_student_s(app):
    go_to(app, "06-pac", "Why allow a failure?")
    app.fill("Your answer", "0.5")
    app.settle()  # until the guess is judged, the question is still open
    app.keys("F5", "PgDown")
    view = app.window.presenter.stage.view
    assert "0.5" not in view.accessibleDescription()

    def enter(dialog):
        QTest.keyClicks(dialog.focusWidget(), "20%\r")

    with app.dialogs(enter):
        app.keys("Q")
    assert "The room: 20%" in view.accessibleDescription() and "21" not in view.accessibleDescription()
    app.keys("PgDown")
    app.settle()
    assert "The room: 20% Answer: about 21%" in view.accessibleDescription()
    app.keys("Alt+Right", "Alt+Right", "PgDown")
    view.repaint()
    QTest.mouseClick(view, LEFT, pos=view.spots[0][0].center().toPoint())
    app.keys("PgDown")
    assert "✗ The room: Large" in view.accessibleDescription()
    app.keys("Esc", "Alt+Left", "Alt+Left")
    assert "Your guess: 0.5" in app.text


def test_terms_are_links_in_the_text_and_in_the_panels(app):
    app.push("Random")
    app.settle()
    prose = next(each for each in app.window.findChildren(Prose) if each.text().startswith("True error"))
    QTest.mouseClick(prose, LEFT, pos=prose.term_places()[0][0].center().toPoint())
    assert QApplication.activePopupWidget().accessibleName().startswith("True error. ")
    QApplication.activePopupWidget().close()
    go_to(app, "conjunctions", "Land animals")
    app.push("No")
    app.keys("PgDown", "PgDown")
    text = app.window.findChild(QTextBrowser, "lesson-text")
    QTest.mouseClick(text.viewport(), LEFT, pos=text.cursorRect(text.document().find("monoto")).center())
    assert QApplication.activePopupWidget().accessibleName().startswith("Monotone conjunction. ")
    QApplication.activePopupWidget().close()
    app.command("glossary")
    app.fill("Search the glossary", "rubber")
    entries = app.window.findChild(Glossary).findChild(QTextBrowser)
    assert entries.toPlainText().startswith("Hull") and len(glossary()) > 60


def test_help_opens_the_manual_and_its_links_stay_inside(app):
    app.session.actions["manual"].trigger()
    view = app.window.findChild(Manual).findChild(QTextBrowser)
    assert view.toPlainText().startswith("Your first five minutes")
    view.anchorClicked.emit("command-line-and-python.md#concepts-as-text")
    assert view.toPlainText().startswith("The command line") and view.verticalScrollBar().value() > 0


def test_an_answer_says_when_the_scene_is_no_longer_the_one_it_speaks_of(app):
    go_to(app, "vocabulary", "Hypothesis classes")
    app.push("No")
    assert "You have changed the scene" not in app.text
    app.session.edit(lambda scene: example_edits.flip(scene, [3, 6]))
    assert "You have changed the scene" in app.text


def test_the_glossary_has_the_formal_statement_the_other_names_and_the_way_to_the_page(app):
    app.command("glossary")
    app.fill("Search the glossary", "out-of-sample")
    entries = app.window.findChild(Glossary).findChild(QTextBrowser)
    text = entries.toPlainText().replace("\u00a0", " ")
    assert text.startswith("True error") and "Definition 3" in text and "Other names: generalization error" in text
    entries.anchorClicked.emit("page:True error")
    assert app.document.page.title == "Training error and true error"


def test_every_formal_statement_in_the_glossary_is_typeset(app):
    app.command("glossary")
    dialog = app.window.findChild(Glossary)
    for term, introduction in introductions().items():
        dialog.look_up(term.name)
        text = dialog.findChild(QTextBrowser).toPlainText()
        assert (
            text.replace("\u00a0", " ").replace("\u2060", "").startswith(term.name)
            and "$" not in text
            and "\\" not in text
        ), text
        assert "Live(" not in repr(introduction.statement)  # its number would come from whatever scene is open
    dialog.look_up("PAC")
    assert dialog.findChild(QTextBrowser).toPlainText().startswith("PAC")


def test_learn_offers_the_short_route(app):
    app.push("Learn")
    app.push("Revise for an exam")
    app.keys("PgDown")
    assert "PAC learnable" in app.text and "polynomial" in app.text
