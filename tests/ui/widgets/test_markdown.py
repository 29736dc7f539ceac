"""A teacher's text in the window."""

from PySide6.QtWidgets import QApplication, QTextBrowser

from pac_explorer.ui.dialogs.manual import Manual
from tests.lessons.made import lesson_of, page_of
from tests.ui.driver import wait_until


def shown(app, text):
    app.document.open_lesson(lesson_of("Text", pages=(page_of("Page", app.scene, text),)))
    app.settle()
    return app.window.findChild(QTextBrowser, "lesson-text")


def links(view):
    blocks = map(view.document().findBlockByNumber, range(view.document().blockCount()))
    return {part.format.anchorHref() for block in blocks for part in block.textFormats() if part.format.isAnchor()}


def test_only_terms_are_links_and_a_copy_has_the_text_as_it_was_typed(app):
    typed = r"A k-CNF with $a + b \le c$, and x = 0.1"
    view = shown(app, f"`training error` [true](term:Hull) <a href=x>\n\n{typed}")
    assert links(view) == {"term:k-CNF"}
    wait_until(lambda: "\ufffc" in view.toPlainText())
    view.selectAll()
    view.copy()
    assert QApplication.clipboard().text() == f"training error true <a href=x>\n{typed}"
    QApplication.clipboard().clear()


def test_a_long_page_fills_in_to_its_end_and_a_wide_table_scrolls(app):
    table = "|a" * 10 + "|\n" + "|-" * 10 + "|\n" + "|0.123456" * 10 + "|"
    view = shown(app, "".join(f"Line {number} $x$\n\n" for number in range(200)) + table)
    wait_until(lambda: view.toPlainText().count("\ufffc") == 200 and view.horizontalScrollBar().maximum() > 0)
    assert view.toPlainText().splitlines()[:200] == [f"Line {number} \ufffc" for number in range(200)]
    wait_until(lambda: view.viewport().height() >= view.document().size().height())


def test_the_manual_finds_words_that_are_kept_on_one_line(app):
    app.session.actions["manual"].trigger()
    view = app.window.findChild(Manual).findChild(QTextBrowser)
    view.anchorClicked.emit("lectures.md")
    assert view.find_words("; 3-TERM DNF is") and not view.find_words("no such words")
