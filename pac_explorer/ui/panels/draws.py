"""The target, the distribution and the goal of random draws."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.numbers import read_number, read_whole
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.distributions.syntax import parse_distribution, typed_chances
from pac_explorer.model.experiments.oracle import noise_rate, proper_fraction
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.panels.target import TargetField
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, label, lay_out, named, row, set_shown
from pac_explorer.ui.widgets.fields import ChoiceField, TextField, tick_box
from pac_explorer.ui.widgets.terms import TermLabel, explained
from pac_explorer.views import choices
from pac_explorer.views.run import Run


def _with_noise(scene: Scene, text: str) -> Scene:
    return replace(scene, noise=noise_rate(read_number(text, "η")))


def _with_epsilon(scene: Scene, text: str) -> Scene:
    return replace(scene, epsilon=proper_fraction(read_number(text, "ε"), "ε"))


def _with_delta(scene: Scene, text: str) -> Scene:
    return replace(scene, delta=proper_fraction(read_number(text, "δ"), "δ"))


class DistributionField(QWidget):
    """Chooses the distribution for training or for testing: its kind from a list, and its numbers as text."""

    def __init__(self, session: Session, testing: bool) -> None:
        super().__init__()
        self._session, self._testing = session, testing
        if testing:
            name, tip = "Tested on", "Where the true error is measured"
        else:
            name, tip = "Distribution D", "Where draws come from"
        self._kind = ChoiceField(session, name, tip, self._with_kind)
        self._text = TextField(session, f"{name}, as text", "", self._with_text)
        self._form = label(wrap=True)
        lay_out(self, explained(session, self._kind), self._text, self._form)

    def _with(self, scene: Scene, distribution: Distribution | OwnExamples) -> Scene:
        scene = setup_edits.with_distribution(scene, distribution, self._testing)
        return scene if self._testing else scene.showing(window=None)

    def _with_kind(self, scene: Scene, index: int) -> Scene:
        example = choices.distribution_kinds(scene)[index].example
        if isinstance(example, Painted):
            self._session.prefer_tool("paint")
        return self._with(scene, example)

    def _with_text(self, scene: Scene, text: str) -> Scene:
        return self._with(scene, parse_distribution(typed_chances(text) if scene.bits else text, scene.n, scene.bits))

    def display(self, scene: Scene, distribution: Distribution | OwnExamples) -> None:
        kinds = choices.distribution_kinds(scene)
        index = choices.kind_index(scene, distribution)
        self._kind.display([kind.name for kind in kinds], index)
        self._form.setText(kinds[index].form)
        set_shown(self._form, kinds[index].form and not self._testing)
        if set_shown(self._text, kinds[index].form):
            named(self._text, self._text.accessibleName(), kinds[index].form).display(distribution.write())


class _Fold(QWidget):
    """Settings that a newcomer meets one group at a time, each with a sentence on what it means."""

    def __init__(self, session: Session, title: str, about: str, *parts: QWidget) -> None:
        super().__init__()
        self._title = title
        self._open = self._set_apart = False
        self._switch = button(title, about, self._toggle, "fold")
        self._about = TermLabel(session, about, wrap=True)
        self._body = column(self._about, *parts)
        self._session = session
        lay_out(self, self._switch, self._body, gap=2)

    def _toggle(self) -> None:
        self._open = not self._open
        self._session.refresh()

    def display(self, whole: bool, set_apart: bool) -> None:
        """It opens by itself when something in it ceases to be as usual."""
        if set_apart and not self._set_apart:
            self._open = True
        self._set_apart = set_apart
        self._switch.setText(f"{'▾' if self._open else '▸'} {self._title}")
        set_shown(self._switch, not whole)
        set_shown(self._about, not whole)
        set_shown(self._body, whole or self._open)


class DrawsPanel(QWidget):
    """The settings of random draws: the target, the distribution, the noise, the seed, and ε and δ."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._target = TargetField(session)
        self._hide = tick_box(
            session, "Hide the target", "Hide all that would give it away", lambda s, on: s.showing(hide_target=on)
        )
        self._guess = button(
            "Let the room guess", "Hide h too, and place a guess", lambda: session.edit(setup_edits.start_guessing)
        )
        self._training, self._testing = DistributionField(session, False), DistributionField(session, True)
        self._shift = tick_box(
            session,
            "Test on another D",
            "Measure the true error on a distribution that the draws do not come from",
            lambda s, on: setup_edits.with_distribution(
                s, choices.another_distribution(s) if on else None, testing=True
            ),
        )
        self._noise = TextField(session, "Label noise η", "The chance that a draw's label is flipped", _with_noise)
        self._seed = TextField(
            session,
            "Seed",
            "One seed, one run of draws",
            lambda s, t: setup_edits.with_seed(s, read_whole(t, "The seed")),
        )
        self._flipped = tick_box(
            session, "Mark flipped labels", "Ring the draws that noise changed", lambda s, on: s.showing(flipped=on)
        )
        self._epsilon = TextField(session, "Error ε", "The true error that is still good enough", _with_epsilon)
        self._delta = TextField(session, "Failure δ", "The share of runs that may fail", _with_delta)
        self._start = column(
            label("Off: the examples are your own.", wrap=True),
            button("Draw from a distribution", "Let a target label random draws", session.actions["draws"].trigger),
        )
        stop = button("Back to my examples", "Turn random draws off", session.actions["draws"].trigger)
        fresh = button("New sample", "Take the next seed", session.actions["new-sample"].trigger)
        self._about = TermLabel(
            session, "A rule that the learner cannot see, the target c, labels points drawn at random.", wrap=True
        )
        hide = column(self._hide, self._guess)
        distribution = column(self._training, self._shift, self._testing)
        seed = explained(session, self._seed)
        # Each with the control that shows it.
        self._parts = [
            ("target", self._target),
            ("hide", hide),
            ("seed", fresh),
            ("draws", stop),
            ("distribution", distribution),
            ("seed", seed),
        ]
        self._folds = {
            "distribution": _Fold(
                session, "Where draws fall", "A distribution D says how likely each spot is.", distribution, seed
            ),
            "noise": _Fold(
                session,
                "Wrong labels",
                "Each label is flipped with chance η (eta).",
                explained(session, self._noise),
                self._flipped,
            ),
            "goal": _Fold(
                session,
                "What is good enough",
                "A true error of at most ε (epsilon), in all but a share δ (delta) of the runs.",
                row(explained(session, self._epsilon), explained(session, self._delta)),
            ),
        }
        self._session = session
        self._on = column(self._about, self._target, hide, fresh, stop, *self._folds.values())
        self._title = label("RANDOM DRAWS", "section")
        lay_out(self, self._title, self._start, self._on)
        session.displays.append(self._display)

    def _display(self, run: Run) -> None:
        scene = run.scene
        offered = set_shown(self._start, not scene.draws_on and scene.shows("draws"))
        controls = [*(control for control, _ in self._parts), *self._folds]
        set_shown(self._title, offered or (scene.draws_on and any(map(scene.shows, controls))))
        if not set_shown(self._on, scene.draws_on):
            return
        for control, part in self._parts:
            shown = scene.shows(control)
            if control == "target":  # in a game its field holds the guess
                shown = (shown and scene.uses_target) or scene.playing
            set_shown(part, shown)
        whole = self._session.presenting or self._session.document.page is not None
        set_shown(self._about, not whole and scene.uses_target and scene.shows("target"))
        usual = Scene.of(scene.examples)
        set_apart = {
            "distribution": (scene.distribution, scene.test_distribution) != (usual.distribution, None),
            "noise": scene.noise > 0,
            "goal": (scene.epsilon, scene.delta) != (usual.epsilon, usual.delta),
        }
        for control, fold in self._folds.items():
            holds_the_seed = control == "distribution" and scene.shows("seed") and not whole
            if set_shown(fold, scene.shows(control) or holds_the_seed):
                fold.display(whole, set_apart[control])
        self._target.display(run)
        set_shown(self._guess, not run.reveals(Secret.TARGET) and scene.uses_target and not scene.playing)
        self._hide.setChecked(not run.reveals(Secret.TARGET))
        self._training.display(scene, scene.distribution)
        set_shown(self._shift, not self._session.plain or scene.test_distribution)
        self._shift.setChecked(scene.test_distribution is not None)
        if set_shown(self._testing, scene.test_distribution) and scene.test_distribution:
            self._testing.display(scene, scene.test_distribution)
        set_shown(self._flipped, scene.noise and scene.shows("noise") and run.knows_truth)
        self._flipped.setChecked(run.view.flipped)
        self._seed.display(str(scene.seed))
        for field, value in ((self._noise, scene.noise), (self._epsilon, scene.epsilon), (self._delta, scene.delta)):
            field.display(TEXT.number(value))
