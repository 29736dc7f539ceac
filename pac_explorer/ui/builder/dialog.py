"""Building a class: a ready example or a construction, its text, and random members of it."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QSizePolicy, QWidget

from pac_explorer.model.classes.built.form import Form, checked_name, class_text, read_class
from pac_explorer.model.classes.ready import READY
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.builder.recipe import Recipe
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.panels.class_chooser import choose
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, named, row, set_shown, set_state, titled
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.ui.widgets.thumbnails import Thumbnails
from pac_explorer.views.class_list import ELSEWHERE, ClassChoice, choice_of_text, class_choices
from pac_explorer.views.class_preview import preview_of
from pac_explorer.views.constructions import first_try
from pac_explorer.views.text import Paragraph, note

_PAUSE = 200  # milliseconds without a key, after which the preview follows


class ClassBuilder(Dialog):
    """The fields and the text follow each other. The text decides."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Build a hypothesis class")
        self._session, self._scenes = session, session.document.history.scenes
        self._seed = 0
        self._ready = named(QComboBox(placeholderText="Choose one…"), "Start from an example")
        self._ready.addItems([each.name for each in READY])
        self._name = named(QLineEdit(placeholderText="optional"), "Name")
        classes = [choice.concept_class for choice in class_choices(self._scenes)]
        self._recipe = Recipe(session, classes)
        self._text = named(QLineEdit(maxLength=1_000_000), "As text", "The same text works in lessons and in Python")
        self._members, self._about = Thumbnails(session), Prose(session)
        self._use = main_button("Use this class", self._accept)
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self._timer.timeout.connect(self._preview)
        self._slip = ""  # in the fields, which then have no text

        self._ready.activated.connect(lambda index: self._start_from(READY[index].text))
        self._recipe.edited.connect(self._follow_the_fields)
        self._text.textEdited.connect(self._follow_the_text)
        self._name.textEdited.connect(lambda: self._timer.start())
        self._start()
        heading = row(label("Random members", "section"), None, button("Show others", "", self._show_others))
        px = session.theme.px
        parts = row(titled(self._ready), titled(self._name)), self._recipe, titled(self._text), heading, self._members
        buttons = [button("Cancel", "", self.reject), self._use]
        rest = column(self._about, None)
        rest.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Expanding)
        self.fill(*parts, rest, buttons=buttons, width=px(640), height=px(600))

    def _start(self) -> None:
        scene = self._session.scene
        form = read_class(scene.spec.class_id)[0]
        self._recipe.display(first_try("union", Form(form.head) if not form.parts + form.formulas else form, scene))
        self._start_from(scene.spec.class_id if scene.spec.concept_class.is_built else self._recipe.form().write())

    def _start_from(self, text: str) -> None:
        form, self._given_name = read_class(text)
        self._recipe.display(form)
        self._name.setText(self._given_name)
        self._show_text(form)
        self._preview()

    def _show_text(self, form: Form) -> None:
        self._slip = ""
        self._text.setText(form.write())
        self._text.setCursorPosition(0)

    def _leave_the_example(self) -> None:
        """Four half-planes must not keep the name Triangles."""
        self._ready.setCurrentIndex(-1)
        if self._name.text() == self._given_name and self._given_name in (each.name for each in READY):
            self._name.clear()
        self._timer.start()

    def _follow_the_fields(self) -> None:
        try:
            self._show_text(self._recipe.form())
        except InputError as slip:
            self._slip = str(slip)
        self._leave_the_example()

    def _follow_the_text(self) -> None:
        self._slip = ""
        self._leave_the_example()

    def _show_others(self) -> None:
        self._seed += 1
        self._preview()

    def _choice(self) -> ClassChoice:
        if self._slip:
            raise InputError(self._slip)
        form, name = read_class(self._text.text())
        if self._text.isModified():
            self._recipe.display(form)
        return choice_of_text(class_text(form, checked_name(self._name.text()) or name), self._scenes)

    def _preview(self) -> ClassChoice | None:
        self._timer.stop()
        try:
            choice = self._choice()
            preview = preview_of(choice.made(), self._seed)
        except InputError as slip:
            self._members.display(())
            self._about.write([Paragraph(str(slip), "bad")])
            set_state(self._text, "alarming", not self._slip)
            return None
        is_here = choice.scene is self._scenes.scene
        where = [] if is_here else [note(f"It will be used {ELSEWHERE[choice.scene.domain].lower()}.")]
        set_shown(self._members, preview.pictures)
        self._members.display(preview.pictures)
        self._about.write([*preview.paragraphs, *where])
        set_state(self._text, "alarming", False)
        return choice

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A stray Esc must not lose a table that was typed. Cancel still does."""
        if not (event.key() == Qt.Key.Key_Escape and self._recipe.has_typed_lines):
            super().keyPressEvent(event)

    def _accept(self) -> None:
        choice = self._preview()
        if choice is None:
            return
        old = self._session.scene.spec.concept_class
        choose(self._session, choice, replacing=old.id if old.name == choice.concept_class.name else "")
        self.accept()
