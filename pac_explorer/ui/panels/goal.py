"""The sidebar's section Goal: ε and δ, or in words what else the learner aims at."""

import math
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.numbers import read_number
from pac_explorer.model.experiments.oracle import proper_fraction
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import label, lay_out, named, set_shown
from pac_explorer.ui.widgets.fields import TextField
from pac_explorer.ui.widgets.terms import TermLabel
from pac_explorer.views.run import Run

_STOPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5)


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the sidebar must not change the scene


class _Setting:
    """One of ε and δ: a slider with the usual values, and a field for any other."""

    def __init__(self, session: Session, field: str, symbol: str, name: str, tip: str) -> None:
        self._session, self._field, self._symbol = session, field, symbol
        self._drag: object = None
        self.text = TextField(session, name, tip, self._with_text)
        self.slider = named(_Slider(Qt.Orientation.Horizontal), name, tip)
        self.slider.setMaximum(len(_STOPS) - 1)
        self.slider.setPageStep(1)
        self.slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.slider.sliderPressed.connect(self._begin_drag)
        self.slider.valueChanged.connect(self._slide)

    def _with(self, scene: Scene, value: float) -> Scene:
        return replace(scene, epsilon=value) if self._field == "epsilon" else replace(scene, delta=value)

    def _with_text(self, scene: Scene, text: str) -> Scene:
        return self._with(scene, proper_fraction(read_number(text, self._symbol), self._symbol))

    def _begin_drag(self) -> None:
        self._drag = object()

    def _slide(self, stop: int) -> None:
        gesture = self._drag if self.slider.isSliderDown() else None
        self._session.edit(lambda scene: self._with(scene, _STOPS[stop]), gesture)

    def display(self, scene: Scene) -> None:
        value = getattr(scene, self._field)
        self.text.display(TEXT.number(value))
        self.slider.blockSignals(True)
        self.slider.setValue(min(range(len(_STOPS)), key=lambda stop: abs(math.log(_STOPS[stop]) - math.log(value))))
        self.slider.blockSignals(False)


class GoalPanel(QWidget):
    """The section Goal. It stays in sight while the rest of the sidebar scrolls."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._settings = (
            _Setting(session, "epsilon", "ε", "Error ε", "The largest true error that is still acceptable"),
            _Setting(
                session, "delta", "δ", "Failure probability δ", "The largest acceptable probability of a larger error"
            ),
        )
        self._numbers = QWidget()
        grid = QGridLayout(self._numbers)
        grid.setSpacing(7)
        grid.setContentsMargins(0, 0, 0, 0)
        for line, (name, setting) in enumerate(zip(("Error ε", "Failure prob. δ"), self._settings, strict=True)):
            for place, part in enumerate((TermLabel(session, name, centred=True), setting.slider, setting.text)):
                grid.addWidget(part, line, place)
        grid.setColumnStretch(1, 1)
        self._title = label("Goal", "section")
        self._in_words = TermLabel(session, wrap=True)
        lay_out(self, self._title, self._numbers, self._in_words, gap=5)
        self._restyle()
        session.restyled.connect(self._restyle)
        session.displays.append(self._display)

    def _restyle(self) -> None:
        for setting in self._settings:
            setting.text.setFixedWidth(self._session.theme.px(54))

    def _display(self, run: Run) -> None:
        scene, plain = run.scene, self._session.plain
        has_numbers = scene.draws_on or scene.view.chart == "sweep"
        if not set_shown(self, scene.shows("goal") and (has_numbers or not plain)):
            return
        set_shown(self._title, not plain)
        if set_shown(self._numbers, has_numbers):
            for setting in self._settings:
                setting.display(scene)
        if set_shown(self._in_words, not has_numbers):
            self._in_words.setText(_in_words(run))


def _in_words(run: Run) -> str:
    if run.offers_examples:
        return "Make as few mistakes as possible."
    if run.spec.learner.minimises_errors:
        return "Find the hypothesis with the least training error."
    return "Find a hypothesis that is consistent with every example."
