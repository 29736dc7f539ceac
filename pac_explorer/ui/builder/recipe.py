"""The fields of one construction, which together say what the text of a class says."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from pac_explorer.files.hypothesis_table import table_rows
from pac_explorer.model.classes.built.form import MOST_JOINED, Form, read_class
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, label, lay_out, named, row, set_shown, titled
from pac_explorer.views.constructions import CONSTRUCTIONS, first_try

_LINES_SHOWN = 5


def _choice(name: str) -> QComboBox:
    box = named(QComboBox(maxVisibleItems=24), name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return box


class Recipe(QWidget):
    """Only the fields that the chosen construction needs are on show."""

    edited = Signal()

    def __init__(self, session: Session, classes: Sequence[ConceptClass]) -> None:
        super().__init__()
        self._scene = session.scene
        self._kind = _choice("Build it as")
        for head, construction in CONSTRUCTIONS.items():
            self._kind.addItem(construction.name, head)
        self._parts = _choice("From the class"), _choice("And the class")
        for box in self._parts:
            for each in classes:
                box.addItem(each.name, read_class(each.id)[0].write())
        self._count = named(QSpinBox(maximum=MOST_JOINED), "At most this many")
        self._count.setSpecialValueText("k")
        self._concept = named(QLineEdit(), "Concept, with its parameters")
        self._lines = QPlainTextEdit(tabChangesFocus=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self._lines.setFixedHeight(_LINES_SHOWN * self._lines.fontMetrics().lineSpacing() + session.theme.px(16))
        self._by_points = named(
            QCheckBox("Each line is a point"), "Each line is a point", "And each column a hypothesis"
        )
        self._lines_title, self._about = label(), label(wrap=True)
        self._fields = {
            "part": titled(self._parts[0]),
            "second": titled(self._parts[1]),
            "count": titled(self._count),
            "concept": titled(self._concept),
            "lines": column(self._lines_title, self._lines, gap=2),
            "by_points": self._by_points,
        }
        choices = row(titled(self._kind), *(self._fields[name] for name in ("part", "second", "count")))
        lay_out(self, choices, self._about, *(self._fields[name] for name in ("concept", "lines", "by_points")), gap=6)
        self._kind.activated.connect(self._start_over)
        self._is_filling = False
        for signal in (
            *(box.currentIndexChanged for box in self._parts),
            self._count.valueChanged,
            self._concept.textChanged,
            self._lines.textChanged,
            self._by_points.toggled,
        ):
            signal.connect(self._tell)

    @property
    def has_typed_lines(self) -> bool:
        return self._lines.document().isModified()

    def _tell(self) -> None:
        if not self._is_filling:
            self.edited.emit()

    def _start_over(self) -> None:
        self.display(first_try(self._kind.currentData(), read_class(self._parts[0].currentData())[0], self._scene))
        self.edited.emit()

    def display(self, form: Form) -> None:
        """A form that these fields cannot hold leaves them as they are."""
        construction = CONSTRUCTIONS.get(form.head)
        if construction is None or len(form.parts) > len(self._parts):
            return
        self._is_filling = True
        self._kind.setCurrentIndex(self._kind.findData(form.head))
        for box, part in zip(self._parts, form.parts, strict=False):
            if box.findData(part.write()) < 0:
                box.addItem(part.write()[:80], part.write())
            box.setCurrentIndex(box.findData(part.write()))
        self._count.setValue(form.count or 0)
        self._concept.setText(form.formulas[0] if form.ranges else "")
        self._lines.setPlainText("\n".join(form.ranges or form.formulas))
        self._by_points.setChecked(False)
        self._is_filling = False
        self._about.setText(construction.about)
        self._lines_title.setText(construction.lines)
        named(self._lines, construction.lines or "Formulas")
        for name, field in self._fields.items():
            set_shown(field, name in construction.fields)

    def form(self) -> Form:
        head = self._kind.currentData()
        fields = CONSTRUCTIONS[head].fields
        boxes = self._parts[: ("part" in fields) + ("second" in fields)]
        parts = tuple(read_class(box.currentData())[0] for box in boxes)
        if "lines" not in fields:
            return Form(head, parts, self._count.value() or None if "count" in fields else None)
        text = self._lines.toPlainText()
        if "by_points" in fields:
            return Form(head, formulas=tuple(table_rows(text, self._by_points.isChecked())))
        lines = tuple(filter(None, (line.strip(" \t;") for line in text.splitlines())))
        if not lines or ("concept" in fields and not self._concept.text().strip()):
            raise InputError(f"Something is still missing. {CONSTRUCTIONS[head].about}")
        if "concept" in fields:
            return Form(head, formulas=(self._concept.text().strip(),), ranges=lines)
        return Form(head, parts, formulas=lines)
