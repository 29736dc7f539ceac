"""The editor's column. The page beside it follows each change, and its scene is arranged in the window itself."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QTabBar, QWidget

from pac_explorer.lessons.lesson import Lesson
from pac_explorer.scene.scene import CONTROLS
from pac_explorer.ui.authoring import fields
from pac_explorer.ui.authoring.asks import question_form
from pac_explorer.ui.authoring.beats import BeatsForm
from pac_explorer.ui.authoring.form import Form
from pac_explorer.ui.authoring.task import task_form
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, label, lay_out, named, row, scrolling, set_shown
from pac_explorer.ui.widgets.flow import Flow


def _text_form(form: Form) -> Iterator[QWidget]:
    def rename_lesson(title: str) -> None:
        assert document.lesson
        document.revise(replace(document.lesson, title=title), quietly=True)
        form.typed()

    document, page = form.session.document, form.page
    assert document.lesson
    yield fields.line("Page title", page.title, lambda text: form.revise(title=text))
    yield fields.lines(
        "Text", page.text, lambda text: form.revise(text=text), 8, "Markdown, with LaTeX between $ or $$ signs"
    )
    yield fields.lines("Notes", page.notes, lambda text: form.revise(notes=text), 3, "For you alone, while presenting")
    yield fields.line("Lesson title", document.lesson.title, rename_lesson)


def _controls_form(form: Form) -> Iterator[QWidget]:
    shown = CONTROLS.keys() - form.scene.view.hidden
    yield fields.ticks(
        "Shown on this page", CONTROLS, shown, lambda on: form.session.show(hidden=frozenset(CONTROLS.keys() - on))
    )
    yield label("Show all controls brings the others back, except on a task in the copy that you hand out.", wrap=True)


def _fields_in(form: QWidget | None) -> dict[tuple[str, int], QWidget]:
    """What Tab stops at, by its name and its number among those of that name. Conditions repeat their fields."""
    found: dict[tuple[str, int], QWidget] = {}
    seen: Counter[str] = Counter()
    for each in form.findChildren(QWidget) if form else ():
        name = each.accessibleName()
        if name and each.focusPolicy() & Qt.FocusPolicy.TabFocus:
            found[name, seen[name]] = each
            seen[name] += 1
    return found


class LessonEditor(QWidget):
    """The column in which a teacher edits a lesson: its pages, and a tab with a form for each part of a page."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("editor")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        document = session.document
        self._session, self._document = session, document
        # Typesetting takes a moment, so the page follows when the typing pauses.
        self._pause = QTimer(self, singleShot=True, interval=350)
        self._pause.timeout.connect(document.announce)
        self._form = Form(session, self._pause.start, self._rebuild_now)
        self._beats = BeatsForm(self._form)
        self._forms: list[tuple[str, Callable[[Form], Iterable[QWidget]]]] = [
            ("Text", _text_form),
            ("Question", question_form),
            ("Task", task_form),
            ("Slides", self._beats),
            ("Controls", _controls_form),
        ]
        self._pages = named(QComboBox(maxVisibleItems=20), "Page")
        self._tabs = named(QTabBar(drawBase=False), "Parts of the page")
        self._pages.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._pages.activated.connect(document.turn_to)
        for title, _ in self._forms:
            self._tabs.addTab(title)
        self._tabs.currentChanged.connect(self._change_tab)
        self._remove = button("Remove", "Remove this page", self._remove_page)
        order = Flow(
            button("Add a page", "After this one, with a copy of its scene", document.add_page),
            named(button("↑", "", lambda: document.move_page(-1)), "Move the page up"),
            named(button("↓", "", lambda: document.move_page(1)), "Move the page down"),
            self._remove,
        )
        self._area = scrolling(QWidget())
        save = button("Save lesson", "Save it as it is on screen", session.actions["save-lesson"].trigger, "main")
        done = button(
            "Try it", "Close the editor, and see the lesson as a student does", session.actions["edit-lesson"].trigger
        )
        lay_out(
            self,
            self._pages,
            order,
            self._tabs,
            self._beats.preview,
            self._area,
            row(done, None, save),
            gap=6,
            margins=(10, 8, 10, 10),
        )
        self._built: object = None

    def _remove_page(self) -> None:
        if asking.confirm(self, "Remove the page?", "Remove this page and its text?", "Remove"):
            self._document.remove_page()

    def _change_tab(self) -> None:
        self._document.keep_scenes()  # a new beat is told from its page's scene
        self._document.announce()

    def _rebuild_now(self) -> None:
        self._built = None, self._document.history
        self._document.announce()

    def display(self, lesson: Lesson) -> None:
        document, scene = self._document, self._session.scene
        titles = [f"{number}. {page.title}" for number, page in enumerate(lesson.pages, 1)]
        if titles != [self._pages.itemText(index) for index in range(self._pages.count())]:
            self._pages.clear()
            self._pages.addItems(titles)
        self._pages.setCurrentIndex(document.index)
        self._remove.setEnabled(len(titles) > 1)
        _, form = self._forms[self._tabs.currentIndex()]
        choices = self._form.page.ask.choices(scene) if self._form.page.ask.kind != "choice" else ()
        wanted = (form, document.history, scene.domain, scene.bits, scene.draws_on, choices)
        if wanted != self._built:
            self._build(form, keep_place=self._built == (None, document.history))
            self._built = wanted
        if set_shown(self._beats.preview, form is self._beats):
            self._beats.show_preview(self.width() - 20)

    def hideEvent(self, event: QHideEvent) -> None:
        self._built = None

    def _build(self, form: Callable[[Form], Iterable[QWidget]], keep_place: bool) -> None:
        """The keyboard and the scroll bar stay where they were, if the form is the same one."""
        top = self._area.verticalScrollBar().value() if keep_place else 0
        focused = [key for key, field in _fields_in(self._area.widget()).items() if field.hasFocus()]
        old = self._area.takeWidget()
        if old:
            old.setParent(self)
            old.hide()
            old.deleteLater()
        content = lay_out(QWidget(), *form(self._form), None, gap=7, margins=(0, 2, 4, 2))
        content.setMinimumWidth(1)
        self._area.setWidget(content)
        previous: QWidget = self._tabs
        for key, field in _fields_in(content).items():
            QWidget.setTabOrder(previous, field)
            previous = field
            if key in focused:
                field.setFocus()
        QTimer.singleShot(0, self._area, lambda: self._area.verticalScrollBar().setValue(top))
