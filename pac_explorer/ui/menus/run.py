"""The submenus that change the experiment: the examples' source, the learner, and the bar that plays them."""

from functools import partial

from PySide6.QtWidgets import QApplication

from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.numbers import read_number
from pac_explorer.scene import setup_edits, sources
from pac_explorer.scene.scene import Mode, RunKind, Scene, Source
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.actions import Command, Entry
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.own_learner import OwnLearnerDialog, edit_learner
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.ui.panels.data import SOURCE_COMMANDS
from pac_explorer.ui.session import Session
from pac_explorer.views.analyses import pages
from pac_explorer.views.runs.own_learner import printed_by

_ABOUT_SOURCES = {
    Source.BY_HAND: "You give the examples and their labels.",
    Source.RANDOM: "The examples are drawn from a distribution, and a target labels them.",
    Source.ONLINE: "The learner predicts each label before it is told, and its mistakes are counted.",
}


def _switch(session: Session, source: Source) -> None:
    session.edit(partial(sources.switch, source=source))


def _source_command(session: Session, source: Source) -> Command:
    return Command(
        SOURCE_COMMANDS[source],
        source.value,
        partial(_switch, session, source),
        enabled=lambda: session.scene.source is source or sources.is_offered(source, session.scene),
        checked=lambda: session.scene.source is source,
        tip=_ABOUT_SOURCES[source],
    )


def data_entries(parts: Parts) -> list[Entry]:
    session = parts.session

    def other_source() -> Source:
        return Source.BY_HAND if session.scene.source is Source.RANDOM else Source.RANDOM

    def is_edited() -> bool:
        scene = session.scene
        return scene.source is Source.RANDOM and scene.mode is Mode.EDITED_DRAWS and scene.editable

    def play() -> None:
        session.edit(lambda scene: setup_edits.start_game(scene, setup_edits.LUCK).showing(window=None, veiled=False))

    return [
        *(_source_command(session, source) for source in Source),
        Command(
            "draws",
            "Switch between By hand and Random",
            lambda: _switch(session, other_source()),
            "Ctrl+D",
            lambda: session.scene.shows("draws") and sources.is_offered(other_source(), session.scene),
        ),
        None,
        Command(
            "new-sample",
            "&Resample",
            lambda: session.edit(setup_edits.new_sample),
            "Ctrl+R",
            lambda: session.scene.draws_on and session.scene.shows("seed"),
            tip="Draw another random sample of the same size.",
        ),
        Command(
            "hide",
            "&Hide the target",
            lambda: session.show(hide_target=session.scene.reveals(Secret.TARGET)),
            "H",
            lambda: session.scene.mode is not Mode.BY_HAND and session.scene.shows("hide"),
            lambda: not session.scene.reveals(Secret.TARGET),
            short=lambda: "Hide the target" if session.scene.reveals(Secret.TARGET) else "Show the target",
            tip="Hide the target, and all that would give it away.",
        ),
        Command(
            "edit-sample",
            "&Edit this sample",
            lambda: session.edit(sources.edit_sample),
            enabled=lambda: session.scene.draws_on and session.scene.editable and not session.run.offers_examples,
            tip="Move, relabel, add and remove examples of this random sample. Those of By hand are kept.",
        ),
        Command(
            "as-drawn",
            "Back to the random sample",
            lambda: session.edit(sources.as_drawn),
            enabled=lambda: is_edited() and session.scene.shows("draws"),
            tip="Drop your changes to the sample.",
        ),
        Command(
            "keep-sample",
            "Copy to By hand",
            lambda: session.edit(sources.copy_to_by_hand),
            enabled=lambda: (
                session.scene.source is not Source.BY_HAND
                and session.scene.editable
                and sources.is_offered(Source.BY_HAND, session.scene)
            ),
            tip="These examples replace those of By hand, where there is no target.",
        ),
        None,
        Command("game", "&Beat the learner", play, tip="Guess a hidden target from the same examples as the learner."),
    ]


def _with_own_bound(scene: Scene, text: str) -> Scene:
    changed = setup_edits.with_own_bound(scene, text)
    is_open = scene.view.chart == "sweep" or not changed.own_bound
    return changed if is_open else pages.with_page("sweep", changed)


def learner_entries(parts: Parts) -> list[Entry]:
    session = parts.session

    def set_time_limit() -> None:
        prompt = (
            "How many seconds may a search on your own examples take? "
            "On a random sample it has a fixed budget of work instead, so that it can be replayed."
        )
        asking.ask_for_edit(
            parts.window,
            session,
            prompt,
            TEXT.number(session.scene.time_limit),
            lambda scene, text: setup_edits.with_time_limit(scene, read_number(text, "The limit")),
        )

    def build_class() -> None:
        from pac_explorer.ui.builder.dialog import ClassBuilder  # the first screen does not need it

        asking.run_dialog(ClassBuilder(QApplication.activeWindow() or parts.window, session))

    def set_own_bound() -> None:
        prompt = (
            "Type the sample size that your bound asks for, such as 4/epsilon * ln(4/delta). Or type its probability "
            "of failure as a formula in m, such as 4*exp(-m*epsilon/4). It may use n, k, the VC dimension d and |H|. "
            "A name and a colon may come first. An empty line removes the bound."
        )
        asking.ask_for_edit(parts.window, session, prompt, session.scene.own_bound, _with_own_bound)

    def has_code() -> bool:
        return session.run.spec.code is not None

    def may_pin() -> bool:
        h = session.run.shown
        return h is not None and not h.foreign and session.scene.shows("look")

    return [
        Command(
            "build-class",
            "&Build your own class…",
            build_class,
            enabled=lambda: session.scene.shows("class"),
            tip="Make a hypothesis class from unions, intersections, complements, features, a list or a table.",
        ),
        Command(
            "own-bound",
            "Your own b&ound…",
            set_own_bound,
            enabled=lambda: session.scene.shows("look"),
            tip="Type a formula for the sample size, to be drawn against the measured failure rate.",
        ),
        Command(
            "own-learner",
            "Your own &learner…",
            lambda: asking.run_dialog(OwnLearnerDialog(parts.window, session, parts.files.folder)),
            enabled=lambda: session.scene.shows("learner") or session.scene.run_kind is RunKind.OWN_LEARNER,
            tip="Run an algorithm that you have written in Python.",
        ),
        Command("edit-learner", "Edit your learner's file", partial(edit_learner, session), enabled=has_code),
        Command(
            "printed",
            "What your learner prints…",
            lambda: asking.show_text(parts.window, "What your learner prints", printed_by(session.run)),
            enabled=has_code,
        ),
        None,
        Command(
            "pin",
            "&Pin h",
            lambda: session.edit(partial(setup_edits.pin, hypothesis=session.run.shown)),
            enabled=may_pin,
            tip="Keep this hypothesis in sight while the scene changes.",
        ),
        Command("time-limit", "&Time limit…", set_time_limit, tip="Give a search more or less time."),
    ]


def playing_entries(parts: Parts) -> list[Entry]:
    player = parts.player

    def back() -> bool:
        return player.can(lambda bar: bar.position)

    def ahead() -> bool:
        return player.can(lambda bar: bar.position < bar.most)

    return [
        Command("play", "Play or pause", player.toggle, "K", player.can, lambda: player.playing),
        Command("rewind", "Rewind", partial(player.go, 0), "<", back, tip="Go back to the start of the same sample."),
        Command("back", "One back", partial(player.move, -1), ",", back),
        Command("forward", "One forward", partial(player.move, 1), ". | ;", ahead),
        Command("ten", "10 forward", partial(player.move, 10), ">", ahead, short="+10"),
        Command("hundred", "100 forward", partial(player.move, 100), "", ahead),
        Command(
            "to-bound",
            "To the bound",
            player.to_bound,
            "Ctrl+B",
            lambda: player.can(lambda bar: bar.next_milestone),
            tip="Go to the sample size of the sharpest bound, and then to that of the algorithm's own proof.",
        ),
    ]
