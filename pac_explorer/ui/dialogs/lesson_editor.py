"""Writing a lesson. The window stays live behind it, and shows the page as it is typed."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QListWidget, QPlainTextEdit, QWidget

from pac_explorer.lessons.goals import GOALS
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.dialogs.controls import ControlList
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, named, row, set_shown, titled
from pac_explorer.views.situation import Situation


class LessonEditor(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Edit the lesson")
        self._session, self._document = session, session.document
        self._shown: object = None
        self._lesson_title, self._pages = named(QLineEdit(), "Lesson title"), named(QListWidget(), "Pages")
        self._title, self._answer = named(QLineEdit(), "Page title"), named(QLineEdit(), "Answer")
        self._question = named(QLineEdit(), "Question", "With a question, the result waits for a prediction")
        self._text = named(QPlainTextEdit(tabChangesFocus=True), "Text", "Markdown, with LaTeX between $ or $$ signs")
        self._text.setPlaceholderText("Markdown, with LaTeX between $ or $$ signs")
        self._notes = named(QLineEdit(), "Notes", "For the teacher alone, on the laptop while presenting")
        self._goal, self._controls = named(QComboBox(), "Goal to check"), ControlList()
        self._goal.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._goal.addItems(["None", *(goal.name for goal in GOALS.values())])

        document = self._document
        self._keep = button(
            "Use scene on show", "Make the window's scene this page's", lambda: document.keep_scene(document.index)
        )
        self._remove = button("Remove", "Remove this page", self._remove_page)
        order = row(
            button("↑", "Move the page up", lambda: document.move_page(-1)),
            button("↓", "Move the page down", lambda: document.move_page(1)),
            self._remove,
            gap=4,
        )
        add = button("Add scene as a page", "A new page after this one, with the window's scene", document.add_page)
        tip = "This page has beats of its own, which do not follow changes to its text. This drops them"
        self._automatic = button("Let the stage follow this text", tip, lambda: self._revise(beats=()))
        pages = column(titled(self._lesson_title), titled(self._pages), order, add, self._keep)
        words = column(
            *map(titled, (self._title, self._text, self._question, self._answer, self._notes, self._goal)),
            self._automatic,
        )
        ends = [button("Save lesson", "", session.actions["save-lesson"].trigger), button("Close", "", self.close)]
        controls = titled(self._controls)
        for side in (pages, controls):
            side.setFixedWidth(session.theme.px(190))
        self.fill(row(pages, words, controls, gap=12), buttons=ends, width=740, height=470)

        # Typesetting takes a moment, so the window follows when the typing pauses.
        self._pause = QTimer(self, singleShot=True, interval=350)
        self._pause.timeout.connect(document.announce)
        self._lesson_title.textEdited.connect(self._rename_lesson)
        for key, field in (
            ("title", self._title),
            ("question", self._question),
            ("answer", self._answer),
            ("notes", self._notes),
        ):
            field.textEdited.connect(lambda text, key=key: self._revise(**{key: text}))
        self._text.textChanged.connect(lambda: self._revise(text=self._text.toPlainText()))
        self._goal.activated.connect(lambda index: self._revise(goal=["", *GOALS][index]))
        self._controls.itemChanged.connect(self._choose_controls)
        self._pages.currentRowChanged.connect(document.turn_to)
        session.views.append(self._display)

    def _rename_lesson(self, title: str) -> None:
        if self._document.lesson:
            self._document.revise(replace(self._document.lesson, title=title), quietly=True)
            self._pause.start()

    def _revise(self, **changes: Any) -> None:
        document = self._document
        if document.lesson and document.page and (page := replace(document.page, **changes)) != document.page:
            document.revise(document.lesson.with_page(document.index, page), quietly=True)
            self._pause.start()

    def _choose_controls(self) -> None:
        if page := self._document.page:
            self._revise(scene=page.scene.showing(hidden=self._controls.unticked))
            self._session.show(hidden=self._controls.unticked)

    def _remove_page(self) -> None:
        if asking.choose(self, "Remove the page?", "Remove this page and its text?", ["Remove", "Cancel"]) == "Remove":
            self._document.remove_page()

    def hideEvent(self, event: QHideEvent) -> None:
        self._shown = None

    def _display(self, now: Situation) -> None:
        lesson, page, index = self._document.lesson, self._document.page, self._document.index
        if lesson is None or page is None or self.isHidden():
            self.hide()
            return
        self._keep.setEnabled(index in self._document.changed_pages)
        if self._shown == (lesson, index):
            return
        self._shown = lesson, index
        self._pages.blockSignals(True)
        if (titles := [each.title for each in lesson.pages]) != [
            self._pages.item(i).text() for i in range(self._pages.count())
        ]:
            self._pages.clear()
            self._pages.addItems(titles)
        self._pages.setCurrentRow(index)
        self._pages.blockSignals(False)
        texts = {
            self._lesson_title: lesson.title,
            self._title: page.title,
            self._question: page.question,
            self._answer: page.answer,
            self._notes: page.notes,
        }
        for field, text in texts.items():
            if field.text() != text:
                field.setText(text)
        if self._text.toPlainText() != page.text:
            self._text.blockSignals(True)
            self._text.setPlainText(page.text)
            self._text.blockSignals(False)
        self._goal.setCurrentIndex(["", *GOALS].index(page.goal))
        self._controls.display(page.scene.view.hidden)
        set_shown(self._automatic, page.beats)
        self._remove.setEnabled(len(lesson.pages) > 1)
