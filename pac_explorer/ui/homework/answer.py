"""One part of a student's work as the marker sees it: beside the expected answer, with its score and comments."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QSizePolicy, QWidget

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.attachments import attachment_in
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.marking import Answer, PartMark, TaskMark
from pac_explorer.lessons.numeric import number_in
from pac_explorer.lessons.reading import reply_in_blocks, solution_of, worded
from pac_explorer.lessons.scores import Note, RubricItem, Scores
from pac_explorer.lessons.status import verdict_line
from pac_explorer.lessons.written import typeset
from pac_explorer.markup.blocks import Blocks, CodeBlock, Text
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.course.attachment import AttachmentView
from pac_explorer.ui.dialogs.asking import run_dialog
from pac_explorer.ui.homework.rubric import RubricDialog
from pac_explorer.ui.platform import in_own_words
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, literal, named, plain_tip, row, set_shown
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.markdown import MarkdownView

Change = Callable[[Scores], Scores]


def _stretching(holder: QWidget, *places: int) -> QWidget:
    for place in places:
        holder.layout().setStretch(place, 1)  # type: ignore[union-attr]
    return holder


class _AnswerView(QWidget):
    """A question, with the student's answer and the expected one side by side."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._prompt, self._theirs, self._expected = (MarkdownView(session) for _ in range(3))
        self._as_typed = button("As typed", "Show it without typesetting.", self._write_theirs, "link")
        self._as_typed.setCheckable(True)
        self._left = column(row(label("The student's answer"), None, self._as_typed), self._theirs, None, gap=0)
        self._right = column(label("Expected"), self._expected, None, gap=0)
        for each in (self._left, self._right):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._verdict = Prose(session)
        self._file: QWidget | None = None
        lay_out(self, self._prompt, _stretching(row(self._left, self._right), 0, 1), self._verdict, gap=2)
        self._answer: Answer | None = None
        self._given: Blocks = ()
        self._room = 0

    def display(self, mark: TaskMark, answer: Answer, room: int, folder: Path) -> None:
        ask, page, work, symbols = answer.ask, mark.page, Work(), self._session.document.symbols
        if set_shown(self._prompt, ask.prompt):
            self._prompt.write(worded(page, ask.prompt, work, symbols), room, bold=True)
        expected: Blocks = reply_in_blocks(page, ask, answer.found.truth, work, symbols)
        if ask.by_hand and not page.has_generated_scene:
            expected = solution_of(page, work, symbols)
        if ask.by_hand and ask.kind == "words":
            self._given = typeset(answer.found.guess, page, symbols)
        else:
            self._given = reply_in_blocks(page, ask, answer.found.guess, work, symbols)
        self._answer, self._room = answer, room // 2 - 8 if expected else room
        if set_shown(self._right, expected):
            self._expected.write(expected, self._room)
        set_shown(self._as_typed, ask.by_hand and ask.kind == "words" and answer.reply.strip())
        self._write_theirs()
        self._verdict.write([verdict_line(answer.check)] if answer.check and answer.reply.strip() else [])
        if self._file:
            self._file.hide()
            self._file.deleteLater()
        file = attachment_in(answer.reply) if ask.kind == "file" else None
        self._file = AttachmentView(self._session, file, folder) if file else None
        if self._file:
            self.layout().addWidget(self._file)  # type: ignore[union-attr]

    def _write_theirs(self) -> None:
        assert self._answer
        text = self._answer.found.guess
        blocks = self._given or (Text(("No answer",)),)
        if not self._as_typed.isHidden() and self._as_typed.isChecked():
            blocks = (CodeBlock(tuple(text.splitlines())),)
        self._theirs.write(blocks, self._room)


class PartView(QFrame):
    """`change` stores a change of the scores, or raises an InputError."""

    finished = Signal()  # by Enter

    def __init__(self, session: Session, change: Callable[[Change], None]) -> None:
        super().__init__()
        self.setObjectName("card")
        self._session, self._change = session, change
        self._on_scene = Prose(session)
        self._answers: list[_AnswerView] = []
        self._items: list[tuple[QWidget, QCheckBox]] = []
        self._answer_place, self._item_place = column(gap=6), column(gap=2)
        self.score = named(QLineEdit(), "Score", "It overrules the rubric and the computed mark. Enter goes on.")
        self.score.setFixedWidth(session.theme.px(56))
        self._out_of, self._problem = label(kind="", wrap=True), label(wrap=True)
        self._problem.setProperty("state", "wrong")
        self._comment = named(QLineEdit(placeholderText="A comment for this student"), "Comment")
        keep = button("Add to the rubric…", "Keep a comment for other answers, perhaps with points.", self._add_item)
        self.score.textEdited.connect(self._score_typed)
        self._comment.textEdited.connect(lambda text: self._note(comment=text))
        for field in (self.score, self._comment):
            field.returnPressed.connect(self._finish)
        scoring = _stretching(row(self.score, self._out_of), 1), self._problem, self._item_place
        parts = self._on_scene, self._answer_place, *scoring, _stretching(row(self._comment, keep), 0)
        lay_out(self, *parts, gap=6, margins=(10, 8, 10, 10))
        self._task_id, self._scores = "", Scores()
        self.part = PartMark("", 0, 0, "", "")

    def display(self, mark: TaskMark, part: PartMark, scores: Scores, room: int, folder: Path) -> None:
        self._task_id, self.part = mark.task.id, part
        self._on_scene.write(list(map(verdict_line, part.on_scene)))
        while len(self._answers) < len(part.answers):
            self._answers.append(_AnswerView(self._session))
            self._answer_place.layout().addWidget(self._answers[-1])  # type: ignore[union-attr]
        for place, view in enumerate(self._answers):
            if set_shown(view, place < len(part.answers)):
                view.display(mark, part.answers[place], room - 28, folder)
        set_shown(self._answer_place, part.answers)
        set_shown(self._problem, False)
        note = part.note(scores)
        self.score.setText("" if note.score is None else f"{note.score_out_of(part.points):g}")
        self._comment.setText(note.comment)
        self.show_scores(scores)

    def show_scores(self, scores: Scores) -> None:
        """The computed mark stays in sight, whatever overrules it."""
        self._scores, part = scores, self.part
        score, items = part.score(scores), scores.items_for(self._task_id, part.id)
        self.score.setPlaceholderText("?" if score is None else f"{score:g}")
        note, remarks = part.note(scores), []
        if part.computed is not None:
            remarks.append(f"The computed mark is {part.computed:g}.")
        if note.score is not None and any(item.points for item in scores.items_in(note)):
            remarks.append("Your score overrules the rubric.")
        self._out_of.setText(" ".join([f"of {part.points:g}{'.' * bool(remarks)}", *remarks]))
        while len(self._items) < len(items):
            self._add_row()
        for place, (holder, _) in enumerate(self._items):
            set_shown(holder, place < len(items))
        for number, ((_, box), (key, item)) in enumerate(zip(self._items, items.items(), strict=False), 1):
            box.setText(literal(f"{number}.  {item.with_its_points}"))
            box.setToolTip(plain_tip(item.text + in_own_words(f" (Alt+{number})") * (number < 10)))
            box.setChecked(key in note.items)
        set_shown(self._item_place, items)

    def _add_row(self) -> None:
        place, box = len(self._items), QCheckBox()
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        box.clicked.connect(lambda: self.toggle(place))
        edit = button("Edit", "Change or delete this item of the rubric.", partial(self._edit_item, place), "link")
        self._items.append((_stretching(row(box, edit), 0), box))
        self._item_place.layout().addWidget(self._items[-1][0])  # type: ignore[union-attr]

    def _store(self, change: Change, complaint: str = "") -> None:
        try:
            self._change(change)
        except InputError as error:
            complaint = str(error)
        self._problem.setText(complaint)
        set_shown(self._problem, complaint)

    def _noting(self, scores: Scores, **changes: object) -> Scores:
        before = self.part.note(scores)
        note: Note = structs.replace(before, **changes)
        if (note.score, note.items) != (before.score, before.items):
            note = structs.replace(note, is_emptied=note.score is None and not note.items)
        return scores.with_note(self.part.key, note)

    def _note(self, **changes: object) -> None:
        self._store(lambda scores: self._noting(scores, **changes))

    def _score_typed(self, text: str) -> None:
        """Text that is refused leaves the answer without a typed score, whatever its first digits were."""
        score, complaint = None, ""
        try:
            score = number_in(text) if text.strip() else None
        except InputError as error:
            complaint = str(error)
        if score is not None and not 0 <= score <= self.part.points:
            score, complaint = None, f"A score lies between 0 and {self.part.points:g}."
        self._store(partial(self._noting, score=score, out_of=self.part.points), complaint)

    def _finish(self) -> None:
        if self._problem.isHidden():
            self.finished.emit()

    def toggle(self, place: int) -> None:
        keys = list(self._scores.items_for(self._task_id, self.part.id))
        if place < len(keys):
            self._note(items=tuple(sorted(set(self.part.note(self._scores).items) ^ {keys[place]})))

    def _written(self, item: RubricItem, is_new: bool) -> RubricDialog | None:
        dialog = RubricDialog(self.window(), item, self.part.points, is_new, self._session.theme.px(440))
        return dialog if run_dialog(dialog) else None

    def _add_item(self) -> None:
        """The comment that has been typed becomes the item, and this answer gets it."""
        key, dialog = new_id(), self._written(RubricItem(self._task_id, self.part.id, self._comment.text()), True)
        if dialog:
            item, items = dialog.item, (*self.part.note(self._scores).items, key)
            self._store(lambda scores: self._noting(scores.with_item(key, item), items=items, comment=""))
            self._comment.setText(self.part.note(self._scores).comment)

    def _edit_item(self, place: int) -> None:
        key, before = list(self._scores.items_for(self._task_id, self.part.id).items())[place]
        dialog = self._written(before, False)
        if dialog:
            item = dialog.item
            self._store(lambda scores: scores.with_item(key, item))
