"""Entering a reply of any kind, and seeing it beside the truth."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QPushButton, QSizePolicy, QWidget

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.numeric import is_formula, number_in, require_one_reading
from pac_explorer.lessons.reading import worded
from pac_explorer.lessons.written import typeset
from pac_explorer.markup.blocks import Text
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import value_text
from pac_explorer.scene.prediction import Prediction
from pac_explorer.ui.course.attachment import AttachmentEntry
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, label, lay_out, named, set_shown, set_state
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.ui.widgets.markdown import MarkdownView
from pac_explorer.views.text import Paragraph

_EXAMPLES = {
    "words": "Your answer",
    "number": "A number or a formula: 0.25, 25%, 3^4+1",
    "box": "or type it: [0.1, 0.5] x [0.2, 0.6]",
    "line": "or type it: y - 2x > 0.1",
}


def _value_of(reply: str) -> str:
    """What a formula comes to, so that the student sees it before it is marked."""
    try:
        return f"= {value_text(number_in(reply))}" if is_formula(reply) else ""
    except InputError:
        return ""


class _Option(QPushButton):
    """A button for one thing that can be picked. Its text wraps, and a tag says whether it was picked or right."""

    def __init__(self, session: Session, wide: bool, clicked: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("kind", "option")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._words, self._tag = label(kind="", wrap=wide), label(kind="")
        self._words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._words.setMinimumWidth(1)
        self._typeset = Prose(session)  # in the place of the words, if they hold a formula
        self._typeset.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._typeset.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        lay_out(
            self, self._words, self._typeset, self._tag, across=True, margins=(10, 7, 10, 7) if wide else (8, 5, 8, 5)
        )
        self.clicked.connect(lambda: clicked())

    def sizeHint(self) -> QSize:
        """The size with one line of text. The layout adds the height of any more."""
        layout = self.layout()
        assert layout
        if self._words.wordWrap() and not self._words.isHidden():
            return QSize(layout.sizeHint().width(), layout.heightForWidth(10_000))
        return layout.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.sizeHint().height())

    def display(self, words: Paragraph, state: str, tag: str) -> None:
        text = words.text
        is_plain = set_shown(self._words, words.blocks in ((), (Text((text,)),)))
        self._words.setText(text)
        self._typeset.write([] if is_plain else [words])
        self._tag.setText(tag)
        set_shown(self._tag, tag)
        self.setAccessibleName(text)
        self.setAccessibleDescription(tag or state)
        for each in (self, self._tag):
            set_state(each, "state", state)


class ReplyEntry(QWidget):
    """Where a reply to an `Ask` is entered: options to pick, a line, a longer text or a file, as its kind needs."""

    changed = Signal(str)
    confirmed = Signal()  # by Enter, or by the click on a choice

    def __init__(self, session: Session, long_words: bool = False) -> None:
        super().__init__()
        self._session, self._long_words = session, long_words
        self._ask = Ask()
        self._reply = Prediction()
        self._options: dict[bool, list[_Option]] = {True: [], False: []}
        self._list, self._chips = column(gap=5), Flow()
        self._line = named(QLineEdit(), "Your answer")
        self._value, self._problem = label(wrap=True), label(wrap=True)
        self._text = named(
            QPlainTextEdit(
                tabChangesFocus=True,
                placeholderText="In your own words. Put formulas between dollar signs, as in $m \\ge 1/\\epsilon$.",
            ),
            "Your explanation",
        )
        self._text.setFixedHeight(session.theme.px(100))
        self._problem.setProperty("state", "wrong")
        self._preview = MarkdownView(session, "question")
        self._as_marked = column(label("Your teacher will see this:"), self._preview, gap=0)
        self._file = AttachmentEntry(session)
        self._file.changed.connect(self.changed)
        lay_out(
            self,
            self._list,
            self._chips,
            self._line,
            self._value,
            self._text,
            self._as_marked,
            self._file,
            self._problem,
        )
        self._line.textEdited.connect(self._typed)
        self._line.returnPressed.connect(self.confirmed)
        self._line.editingFinished.connect(self.is_readable)
        self._text.textChanged.connect(lambda: self.changed.emit(self._text.toPlainText()))

    def _typed(self, text: str) -> None:
        self._problem.hide()
        self.changed.emit(text)

    def is_readable(self) -> bool:
        """Whether what is typed can be read. If not, the reason is shown."""
        text, kind = self._reply.reply, self._reply.kind
        try:
            if text.strip() and kind == "number":
                number_in(text)
                require_one_reading(text)
            elif text.strip() and kind in ("box", "line"):
                parse_concept(text, ("x", "y"), bits=False)
        except InputError as error:
            self._problem.setText(str(error))
            set_shown(self._problem, True)
            return False
        set_shown(self._problem, False)
        return True

    def display(
        self, ask: Ask, page: Page, reply: str, open: bool, shows_truth: bool = False, misses: tuple[str, ...] = ()
    ) -> None:
        moved_on = self._reply.reply != reply
        self._reply = Prediction(ask.kind, reply, open)
        self._ask = ask
        long = ask.kind == "words" and ask.by_hand and self._long_words
        if set_shown(self._line, ask.kind in _EXAMPLES and open and not long) and self._line.text() != reply:
            self._line.setText(reply)
        self._value.setText(_value_of(reply) if ask.kind == "number" and open else "")
        set_shown(self._value, self._value.text())
        self._line.setPlaceholderText(_EXAMPLES.get(ask.kind, ""))
        if set_shown(self._text, long) and self._text.toPlainText() != reply:
            self._text.blockSignals(True)
            self._text.setPlainText(reply)
            self._text.blockSignals(False)
        self._text.setReadOnly(not open)
        if set_shown(self._as_marked, long and re.search(r"[$\\*_`#|>&\[~]|^\s*([-+]|\d+[.)]) ", reply, re.MULTILINE)):
            self._preview.write(typeset(reply, page, self._session.document.symbols), max(self.width() - 10, 200))
        if set_shown(self._file, ask.kind == "file"):
            self._file.display(reply, open)
        if not self._line.hasFocus() and (moved_on or not reply):
            self.is_readable()
        right = set(ask.right or ()) if shows_truth and ask.right is not None else None
        for wide, holder in ((True, self._list), (False, self._chips)):
            names = self._names(ask, page) if wide == (ask.kind == "choice") else []
            set_shown(holder, names)
            self._show_options(wide, names, right, {place for miss in misses if wide for place in ask.places_in(miss)})

    def _names(self, ask: Ask, page: Page) -> list[Paragraph]:
        if ask.kind != "choice":
            return list(map(Paragraph, ask.choices(page.scene)))
        run = self._session.run
        return [Paragraph.of(worded(page, option, run.work, run.symbols), "markdown") for option in ask.options]

    def _show_options(self, wide: bool, names: list[Paragraph], right: set[int] | None, missed: set[int]) -> None:
        options = self._options[wide]
        picked = self._ask.places_in(self._reply.reply)
        while len(options) < len(names):
            self._add_option(wide)
        for place, option in enumerate(options):
            if not set_shown(option, place < len(names)):
                continue
            mine = "your answer" if wide and place in picked else ""
            if right is not None and place in right:
                option.display(names[place], "right", f"{mine} ✓".strip())
            elif place in missed or (right is not None and place in picked):
                option.display(names[place], "wrong", "✗")
            elif place in picked:
                option.display(names[place], "picked", "●" if wide else "")
            else:
                option.display(names[place], "", "")
            option.setFocusPolicy(Qt.FocusPolicy.TabFocus if self._reply.open else Qt.FocusPolicy.NoFocus)
        self._chips.arrange()

    def _add_option(self, wide: bool) -> None:
        options = self._options[wide]
        option = _Option(self._session, wide, partial(self._pick, len(options)))
        options.append(option)
        if wide:
            self._list.layout().addWidget(option)  # type: ignore[union-attr]
        else:
            self._chips.add(option)

    def _pick(self, place: int) -> None:
        if self._reply.open:
            self.changed.emit(self._reply.toggling(self._ask.key_at(place)).reply)
            if self._reply.kind == "choice":
                self.confirmed.emit()

    @property
    def _in_use(self) -> list[QWidget]:
        parts: list[QWidget] = [*self._options[True], *self._options[False], self._line, self._text, self._file.attach]
        return [each for each in parts if each.isVisibleTo(self)]

    def take_keys(self) -> None:
        if self._in_use:
            self._in_use[0].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter picks a choice. Columns and examples are picked with Space, and Enter confirms them."""
        focused = self.focusWidget()
        if not isinstance(focused, _Option) or event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._reply.kind == "choice":
            focused.click()
        else:
            self.confirmed.emit()
