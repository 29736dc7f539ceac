"""The bounds for a class that is known only by its size or its VC dimension."""

from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from pac_explorer.api.results import bound_values
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted, rounded, whole
from pac_explorer.model.core.numbers import read_whole
from pac_explorer.model.experiments.any_class import by_dimension, by_size, uniform_by_dimension, uniform_by_size
from pac_explorer.model.experiments.guarantee import EVENT_NAMES
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import lay_out, named, row, titled
from pac_explorer.ui.widgets.card import Prose
from pac_explorer.views.charts.sweep import HOLDS_FOR
from pac_explorer.views.text import RULE, Paragraph, math, note


class Calculator(QWidget):
    """Works out the bounds from |H| or d, for the scene's ε and δ; and the ε that they give for any m."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._known = named(QComboBox(), "The class has")
        self._known.addItems(["Size |H|", "VC dimension d"])
        self._richness = named(QLineEdit(placeholderText="such as 3^10+1"), "Its value")
        self._size = named(QLineEdit(placeholderText="optional"), "For m examples", "Gives the ε for this sample size")
        self._answer = Prose(session)
        self._goal = session.scene.epsilon, session.scene.delta
        self._known.currentIndexChanged.connect(self._compute)
        for field in (self._richness, self._size):
            field.textChanged.connect(self._compute)
        lay_out(self, row(titled(self._known), titled(self._richness)), titled(self._size), self._answer)
        self.setFocusProxy(self._richness)

    def display(self, scene: Scene) -> None:
        if self._goal != (scene.epsilon, scene.delta):
            self._goal = scene.epsilon, scene.delta
            self._compute()

    def _compute(self) -> None:
        try:
            self._answer.write(self._lines() if self._richness.text().strip() else [])
        except InputError as error:
            self._answer.write([Paragraph(str(error), "bad")])

    def _lines(self) -> list[Paragraph]:
        epsilon, delta = self._goal
        ways = (by_dimension, uniform_by_dimension) if self._known.currentIndex() else (by_size, uniform_by_size)
        found = [bound for way in ways for bound in way(self._richness.text())]
        lines = []
        for bound, needed in zip(found, bound_values(found, epsilon, None, delta), strict=True):
            lines += [RULE, Paragraph(bound.name, "strong", Paragraph(whole(needed.m), "strong"))]
            lines += [math(bound.typeset()), note(HOLDS_FOR[bound.event])]
            if self._size.text().strip():
                (reached,) = bound_values([bound], None, read_whole(self._size.text(), "m", round_up=True), delta)
                outcome = f"the {EVENT_NAMES[bound.event]} is at most {rounded(reached.epsilon)}"
                if reached.vacuous:
                    outcome = f"it gives ε = {rounded(reached.epsilon)}, which is vacuous"
                lines.append(Paragraph(f"With {counted(reached.m, 'example')}, {outcome}."))
        return lines
