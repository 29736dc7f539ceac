"""What is typed in the editor goes into the text, and stays in sight."""

from PySide6.QtWidgets import QApplication

from tests.ui.authoring.test_editor import new_lesson


def test_letters_that_are_typed_after_a_tab_too_many_are_no_commands(app):
    new_lesson(app)
    app.settle()
    commands = []
    app.session.commanded.connect(lambda: commands.append(True))
    app.source.setFocus()
    while app.source.hasFocus():
        app.keys("Tab")
    app.keys("F", "H", "Del")
    assert commands == []


def test_the_list_of_problems_does_not_cover_the_line_that_is_being_typed(app):
    new_lesson(app)
    app.append("\n\nA line." * 60)
    app.settle()
    source = app.source
    source.verticalScrollBar().setValue(0)
    source.setTextCursor(source.cursorForPosition(source.viewport().rect().adjusted(0, 0, 0, -20).bottomLeft()))
    source.verticalScrollBar().setValue(0)
    height = source.viewport().height()
    source.setFixedHeight(source.height() - 60)
    QApplication.processEvents()
    assert source.cursorRect().bottom() < source.viewport().height() < height
