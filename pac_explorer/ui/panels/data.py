"""The sidebar's section Data: the domain, where the examples come from, and the settings of that source."""

from dataclasses import replace

from PySide6.QtWidgets import QFrame, QWidget

from pac_explorer.model.core import limits
from pac_explorer.model.core.notation import TEXT, counted
from pac_explorer.model.core.numbers import read_number, read_whole
from pac_explorer.model.experiments.oracle import noise_rate
from pac_explorer.scene import example_edits, setup_edits, sources
from pac_explorer.scene.scene import DOMAINS, Mode, Scene, Source
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.panels.distribution import DistributionField
from pac_explorer.ui.panels.target import TargetField
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import action_button, button, column, label, lay_out, row, segmented, set_shown
from pac_explorer.ui.widgets.fields import ChoiceField, CountField, TextField, tick_box
from pac_explorer.ui.widgets.fold import Fold
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.ui.widgets.terms import TermLabel, explained
from pac_explorer.views import choices
from pac_explorer.views.run import Run

SOURCE_COMMANDS = {Source.BY_HAND: "by-hand", Source.RANDOM: "random", Source.ONLINE: "online"}
_RANDOM_CONTROLS = ("target", "hide", "distribution", "noise", "seed")


def _with_noise(scene: Scene, text: str) -> Scene:
    return replace(scene, noise=noise_rate(read_number(text, "η")))


def _with_seed(scene: Scene, text: str) -> Scene:
    return setup_edits.with_seed(scene, read_whole(text, "The seed"))


def _with_shift(scene: Scene, shifted: bool) -> Scene:
    return setup_edits.with_distribution(scene, choices.another_distribution(scene) if shifted else None, testing=True)


def _switch(session: Session, commands: list[str]) -> QFrame:
    return segmented(*(session.actions[name] for name in commands))


class RandomSettings(QWidget):
    """How the examples are drawn: the distribution, the noise and the seed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._training, self._testing = DistributionField(session, False), DistributionField(session, True)
        self._noise = TextField(session, "Noise η", "The probability that an example's label is flipped", _with_noise)
        self._noise_part = row(TermLabel(session, "Noise η", centred=True), self._noise, gap=6)
        self._resample = IconButton(session, session.actions["new-sample"], "dices", kind="framed", text=True)
        self._edit = action_button(session.actions["edit-sample"], "link")
        self._seed = TextField(session, "Seed", "The same seed always gives the same examples.", _with_seed)
        self._seed_part = row(TermLabel(session, "Seed", centred=True), self._seed, gap=6)
        self._shift = tick_box(
            session,
            "Test on another distribution",
            "Measure the true error on a distribution that the examples do not come from.",
            _with_shift,
        )
        self._flipped = tick_box(
            session,
            "Mark flipped labels",
            "Put a ring around each example whose label the noise has flipped.",
            lambda scene, on: scene.showing(flipped=on),
        )
        self._guess = button(
            "Guess the target", "Hide h too, and place a guess.", lambda: session.edit(setup_edits.start_guessing)
        )
        self._more = Fold(session, "More settings", self._seed_part, self._shift)
        parts = self._guess, self._training, self._testing, row(self._noise_part, self._resample), self._flipped
        lay_out(self, *parts, column(row(self._edit, None), self._more, gap=0), gap=7)

    def display(self, run: Run) -> None:
        scene = run.scene
        is_hidden = scene.uses_target and not run.reveals(Secret.TARGET)
        set_shown(self._guess, is_hidden and scene.shows("hide") and not scene.playing)
        if set_shown(self._training, scene.shows("distribution")):
            self._training.display(scene, scene.distribution)
        if (
            set_shown(self._testing, scene.shows("distribution") and scene.test_distribution)
            and scene.test_distribution
        ):
            self._testing.display(scene, scene.test_distribution)
        set_shown(self._noise_part, scene.shows("noise"))
        self._noise.display(TEXT.number(scene.noise))
        set_shown(self._resample, scene.shows("seed"))
        set_shown(self._flipped, scene.noise and scene.shows("noise") and run.knows_truth)
        self._flipped.setChecked(run.view.flipped)
        set_shown(self._edit, scene.editable and not run.offers_examples)
        set_shown(self._seed_part, scene.shows("seed"))
        self._seed.display(str(scene.seed))
        may_shift = scene.shows("distribution") and (scene.test_distribution or not self._session.plain)
        set_shown(self._shift, may_shift)
        self._shift.setChecked(scene.test_distribution is not None)
        set_shown(self._more, may_shift or (scene.shows("seed") and not self._session.plain))


class DataPanel(QWidget):
    """The section Data. A lesson's page shows only those of its parts that the page is about."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, actions = session, session.actions
        self._title = label("Data", "section")
        self._domains = _switch(session, list(DOMAINS))
        self._sources = _switch(session, list(SOURCE_COMMANDS.values()))
        self._about = TermLabel(session, wrap=True)
        self._variables = CountField(session, "Variables n", "The number of columns of the table")
        self._variables.setRange(1, limits.VARIABLES)
        self._variables.valueChanged.connect(lambda n: session.edit(lambda scene: example_edits.resize(scene, n)))
        self._variables_part = row(label("Variables n"), self._variables)
        self._feed = ChoiceField(
            session,
            "Next example",
            "Where the online learner's examples come from",
            lambda scene, index: sources.online_at_random(scene, bool(index)),
        )
        self._feed_part = explained(session, self._feed)
        self._replay = button("", "", lambda: session.edit(sources.play_own_examples))
        self._target = TargetField(session)
        self._random = RandomSettings(session)
        self._edited = column(*(action_button(actions[name], "framed") for name in ("as-drawn", "keep-sample")))
        switches = self._domains, self._sources
        parts = self._about, self._variables_part, self._feed_part, self._replay, self._target, self._random
        lay_out(self, self._title, *switches, *parts, self._edited, gap=7)
        session.displays.append(self._display)

    def _display(self, run: Run) -> None:
        scene, plain = run.scene, self._session.plain
        is_edited = scene.source is Source.RANDOM and scene.mode is Mode.EDITED_DRAWS
        about = "" if plain else _about(run, is_edited)
        self._about.setText(about)
        shown = [
            set_shown(self._domains, scene.shows("domain")),
            set_shown(self._sources, scene.shows("draws") or scene.shows("look")),
            set_shown(self._about, about),
            set_shown(self._edited, is_edited and scene.editable and scene.shows("draws")),
            self._show_variables(scene),
            self._show_online(run),
            self._show_target(run, is_edited),
        ]
        if set_shown(self._random, scene.draws_on):
            self._random.display(run)
            shown.append(scene.editable or any(map(scene.shows, _RANDOM_CONTROLS)))
        set_shown(self._title, not plain)
        set_shown(self, any(shown))

    def _show_variables(self, scene: Scene) -> bool:
        if not set_shown(self._variables_part, not scene.on_canvas and scene.editable and not self._session.plain):
            return False
        self._variables.blockSignals(True)
        if self._variables.value() != scene.n:
            self._variables.setValue(scene.n)
        self._variables.blockSignals(False)
        return True

    def _show_online(self, run: Run) -> bool:
        scene = run.scene
        is_fed = run.offers_examples and run.takes_new_examples
        may_replay = (
            is_fed and scene.takes_edits and scene.shows("look") and not scene.examples.m and scene.own_examples.m
        )
        if set_shown(self._replay, may_replay):
            text = f"Play my {counted(scene.own_examples.m, 'example')}"
            self._replay.setText(text)
            self._replay.setAccessibleName(text)
            self._replay.setToolTip("Give the learner the examples of By hand, one after the other.")
        if set_shown(self._feed_part, is_fed and scene.shows("draws")):
            self._feed.display(["I offer it", "It is drawn at random"], int(scene.draws_on))
            return True
        return bool(may_replay)

    def _show_target(self, run: Run, is_edited: bool) -> bool:
        scene = run.scene
        labels_rounds = run.offers_examples and run.takes_new_examples and not scene.draws_on
        has_target = (scene.uses_target and (scene.draws_on or is_edited)) or labels_rounds
        may_hide = scene.shows("hide") and (scene.draws_on or scene.uses_target)
        has_field = (has_target and scene.shows("target")) or scene.playing  # in a game it holds the guess
        if set_shown(self._target, has_field or may_hide):
            self._target.display(run, has_field, may_hide)
        return has_field or may_hide


def _about(run: Run, is_edited: bool) -> str:
    scene = run.scene
    if is_edited:
        return "You can change this sample now. It is no longer i.i.d., so no guarantee covers it."
    if run.offers_examples:
        return "The learner predicts each label before it is told."
    if scene.draws_on:
        return ""
    return "You place each example, and give it its label." if scene.on_canvas else "You type each example as a row."
