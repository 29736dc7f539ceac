"""The bounds for a class that is known only by its size or its VC dimension."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from pac_explorer.api.results import bound_values
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, rounded, whole
from pac_explorer.model.core.numbers import read_number, read_whole
from pac_explorer.model.experiments.any_class import by_dimension, by_size
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, named, row, titled
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.views.text import RULE, Paragraph, note, number_row

_ASSUMES = {
    "error": "For a learner that returns a consistent member of H, and a target in H.",
    "excess": "For the fewest errors, and any target.",
}


class Calculator(Dialog):
    """A dialog that works out the bounds for a class that is known only by its size or its VC dimension."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Bounds from |H| or d")
        self._known = named(QComboBox(), "The class has")
        self._given = named(QComboBox(), "Given")
        self._known.addItems(["Size |H|", "VC dimension d"])
        self._given.addItems(["Error ε", "Draws m"])
        self._richness = named(QLineEdit(placeholderText="such as 973 or 2^100"), "Its value")
        self._amount = named(QLineEdit(TEXT.number(session.scene.epsilon)), "ε or m")
        self._delta = named(QLineEdit(TEXT.number(session.scene.delta)), "Failure δ")
        self._answer = Prose(session)
        self._scene = session.scene
        self._given.currentIndexChanged.connect(self._switch)
        self._known.currentIndexChanged.connect(self._compute)
        for field in (self._richness, self._amount, self._delta):
            field.textChanged.connect(self._compute)
        self.fill(
            row(titled(self._known), titled(self._richness)),
            row(titled(self._given), titled(self._amount), titled(self._delta)),
            column(self._answer, None),
            buttons=[main_button("Close", self.accept)],
            width=session.theme.px(440),
            height=session.theme.px(400),
        )
        self._richness.setFocus()

    def _switch(self, to_draws: int) -> None:
        self._amount.setText(str(self._scene.m or 100) if to_draws else TEXT.number(self._scene.epsilon))

    def _compute(self) -> None:
        try:
            self._answer.write(self._lines() if self._richness.text().strip() else [])
        except InputError as error:
            self._answer.write([Paragraph(str(error), "bad")])

    def _lines(self) -> list[Paragraph]:
        by_richness = by_dimension if self._known.currentIndex() else by_size
        found = by_richness(self._richness.text())
        of_draws = bool(self._given.currentIndex())
        epsilon = None if of_draws else read_number(self._amount.text(), "ε")
        m = read_whole(self._amount.text(), "m") if of_draws else None
        lines = []
        values = bound_values(found, epsilon, m, read_number(self._delta.text(), "δ"))
        for bound, value in zip(found, values, strict=True):
            if not of_draws:
                answer = f"m = {whole(value.m)}"
            elif value.vacuous:
                answer = f"ε = {rounded(value.epsilon)} (vacuous)"
            else:
                answer = f"ε = {rounded(value.epsilon)}"
            lines += [
                RULE,
                number_row(value.name, answer),
                Paragraph(bound.typeset(), "math"),
                note(_ASSUMES[value.event]),
            ]
        return lines
