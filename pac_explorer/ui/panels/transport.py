"""One bar that moves the sample size, k or the learner's steps, and says which."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractSpinBox, QFrame, QSizePolicy, QSlider

from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import drop_down, new_menu
from pac_explorer.ui.widgets.basics import action_button, button, label, lay_out, named, row, set_shown
from pac_explorer.ui.widgets.fields import CountField
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.views.run import Run
from pac_explorer.views.stepping import mode_actions, transport
from pac_explorer.views.transport import Transport

SPEEDS = (0.5, 1, 2, 4, 10, 25)  # moves a second


class _Words(NamedTuple):
    """What the bar calls the thing that it moves."""

    name: str
    suffix: str  # of the number
    subject: str  # of the sentence that refuses a number


def _words(bar: Transport) -> _Words:
    if bar.moves == "draws":
        return _Words("Sample size m", "", "The sample size m")
    if bar.moves == "k":
        return _Words("Parameter k", "", "k")
    unit = "step" if bar.moves == "steps" else "round"
    return _Words(unit.capitalize(), f" of {bar.most + bar.first}", f"The {unit}")


class _Play(NamedTuple):
    """One spell of Play."""

    gesture: object  # makes it one undo step
    of_steps: bool
    end: int


class Player:
    """Moves the transport bar for its commands: to a position, by some steps, or by itself on a timer."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.bar: Transport | None = None
        self.speeds = {True: 1.0, False: 4.0}  # for steps, and for draws
        self._timer = QTimer(session)
        self._timer.timeout.connect(self._tick)
        self._playback: _Play | None = None
        self._expected = 0
        session.displays.append(self._follow)

    @property
    def playing(self) -> bool:
        return self._playback is not None

    def can(self, test: Callable[[Transport], object] = bool) -> bool:
        return self.bar is not None and bool(test(self.bar))

    def go(self, position: int, gesture: object = None) -> None:
        bar = self.bar
        if bar:
            self._session.edit(lambda scene: bar.moved(scene, position), gesture)

    def move(self, by: int) -> None:
        if self.bar:
            self.go(self.bar.position + by)

    def to_bound(self) -> None:
        if self.bar and self.bar.next_milestone:
            self.go(self.bar.next_milestone)

    def toggle(self) -> None:
        if self.bar and not self.playing:
            if self.bar.steps and self.bar.position == self.bar.most:
                self.go(0)
            end = self.bar.end if self.bar.position < self.bar.end else min(2 * self.bar.end, self.bar.most)
            self._playback = _Play(object(), self.bar.steps, end)
            self._expected = self.bar.position
            self.set_speed(self.speeds[self.bar.steps])
        else:
            self.stop()
        self._session.refresh()

    def set_speed(self, speed: float) -> None:
        if self.bar:
            self.speeds[self.bar.steps] = speed
        if self.playing:
            self._timer.start(round(1_000 / speed))

    def stop(self) -> None:
        self._playback = None
        self._timer.stop()

    def _tick(self) -> None:
        run = self._session.run
        pending = self._session.workspace.waiting or run.job.running or (run.midway and run.frame is None)
        if self._playback and self.bar and not pending:
            self._expected = self.bar.position + 1
            self.go(self._expected, self._playback.gesture)

    def _follow(self, run: Run) -> None:
        self.bar = bar = transport(run) if run.scene.shows("transport") else None
        if self._playback is None:
            return
        # Anything else that moves the bar, such as Undo, ends the play.
        undisturbed = bar is not None and bar.steps == self._playback.of_steps and bar.position == self._expected
        if not undisturbed or self._expected >= self._playback.end:
            self.stop()


class TransportBar(QFrame):
    """The buttons, slider and number that move through the draws, k or the learner's steps."""

    def __init__(self, session: Session, player: Player) -> None:
        super().__init__()
        self.setObjectName("transport")
        self._session, self._player = session, player
        self._drag: object = None
        actions = session.actions
        self._rewind = IconButton(session, actions["rewind"], "skip-back")
        buttons = [
            IconButton(session, actions["back"], "step-back"),
            IconButton(session, actions["play"], "play", "pause", "main"),
            IconButton(session, actions["forward"], "step-forward"),
        ]
        self._ten = action_button(actions["ten"], "icon")
        more = QAction("More ways to play", self, toolTip="Go further, or change the speed of Play.")
        more.triggered.connect(self._offer_more)
        self._more = IconButton(session, more, "ellipsis")
        self._name = label()
        self._name.setContentsMargins(8, 0, 0, 0)
        self._slider = named(QSlider(Qt.Orientation.Horizontal), "Position", "Drag it to move back and forth.")
        self._slider.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._slider.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._slider.sliderPressed.connect(lambda: setattr(self, "_drag", object()))
        self._slider.valueChanged.connect(lambda at: player.go(at, self._drag if self._slider.isSliderDown() else None))
        self._slider.sliderReleased.connect(session.refresh)
        self._count = CountField(session, "Number", "Type a number or a formula to go there.")
        self._count.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        self._count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._count.valueChanged.connect(self._go_to_number)
        self._mode = button("", "Choose what the bar moves.", self._offer_modes, "tab")
        scrubber = row(self._name, self._mode, self._slider, self._count, gap=8)
        scrubber.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._flow = Flow(self._rewind, *buttons, self._ten, self._more, scrubber, gap=2)
        lay_out(self, self._flow, margins=(12, 6, 16, 8))
        session.displays.append(self._display)

    def _go_to_number(self, number: int) -> None:
        if self._player.bar:
            self._player.go(number - self._player.bar.first)

    def _offer_modes(self) -> None:
        if self._player.bar:
            drop_down(self._mode, mode_actions(self._session.run, self._player.bar), self._session)

    def _offer_more(self) -> None:
        menu, bar = new_menu(self), self._player.bar
        menu.addActions([self._session.actions[name] for name in ("hundred", "to-bound")])
        menu.addSeparator()
        for speed in SPEEDS:
            action = menu.addAction(f"Play {speed:g} a second", partial(self._player.set_speed, speed))
            action.setCheckable(True)
            action.setChecked(bar is not None and self._player.speeds[bar.steps] == speed)
        menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    def _display(self, run: Run) -> None:
        bar = self._player.bar
        if not set_shown(self, bar) or bar is None:
            return
        name = _words(bar).name.replace(" m", f" {self._session.document.symbols.plain('m')}")
        has_modes = set_shown(self._mode, mode_actions(run, bar))
        set_shown(self._name, not has_modes)
        if name != self._name.text():
            self._name.setText(name)
            self._mode.setText(f"{name} ▾")
            self._mode.setAccessibleName(f"The bar moves: {name}")
            self._count.setAccessibleName(name)
        set_shown(self._ten, not bar.steps)
        set_shown(self._more, not self._session.plain)
        self._slider.blockSignals(True)
        if not self._slider.isSliderDown():
            self._slider.setRange(0, bar.end)
            self._slider.setPageStep(max(1, bar.end // 20))
            self._slider.setValue(bar.position)
        self._slider.blockSignals(False)
        self._show_count(bar)

    def _show_count(self, bar: Transport) -> None:
        count = self._count
        _, suffix, subject = _words(bar)
        count.blockSignals(True)
        if (count.subject, count.suffix(), count.maximum()) != (subject, suffix, bar.most + bar.first):
            count.subject, count.round_up = subject, bar.moves == "draws"
            count.setSuffix(suffix)
            count.setRange(bar.first, bar.most + bar.first)
        if count.value() != bar.position + bar.first:
            count.setValue(bar.position + bar.first)
        count.blockSignals(False)
        width = count.fontMetrics().horizontalAdvance(f"{bar.end + 1}{suffix}") + 30
        if width != count.maximumWidth():
            count.setFixedWidth(width)
