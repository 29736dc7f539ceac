"""The Run menu: the draws, a user's own learner, and the transport bar."""

from functools import partial

from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.numbers import read_number
from pac_explorer.scene import online_edits, setup_edits
from pac_explorer.scene.scene import RunKind
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.actions import Command, Entry, When, keys_only
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.own_learner import OwnLearnerDialog, edit_learner
from pac_explorer.ui.menus.parts import Parts
from pac_explorer.views.choices import ONE_AT_A_TIME
from pac_explorer.views.runs.own_learner import printed_by


def entries(parts: Parts) -> list[Entry]:
    session, player = parts.session, parts.player

    def switch_draws() -> None:
        switch = setup_edits.stop_draws if session.scene.draws_on else setup_edits.start_draws
        session.edit(lambda scene: switch(scene).showing(window=None, moves_steps=False))

    def set_time_limit() -> None:
        prompt = "Seconds for a search on your own examples. Draws have a fixed budget of work, so that they replay."
        limit = TEXT.number(session.scene.time_limit)
        asking.ask_for_edit(
            parts.window,
            session,
            prompt,
            limit,
            lambda s, t: setup_edits.with_time_limit(s, read_number(t, "The limit")),
        )

    def calculate() -> None:
        from pac_explorer.ui.dialogs.calculator import Calculator

        asking.run_dialog(Calculator(parts.window, session))

    def back() -> bool:
        return player.can(lambda bar: bar.position)

    def ahead() -> bool:
        return player.can(lambda bar: bar.position < bar.most)

    def chosen() -> bool:
        return session.run.spec.code is not None

    def drawing(control: str) -> bool:
        return session.scene.draws_on and session.scene.shows(control)

    return [
        Command(
            "draws",
            "Random &draws",
            switch_draws,
            "Ctrl+D",
            lambda: session.scene.shows("draws"),
            lambda: session.scene.draws_on,
        ),
        When(
            lambda: session.scene.draws_on,
            [
                Command(
                    "new-sample",
                    "&New sample",
                    lambda: session.edit(setup_edits.new_sample),
                    "Ctrl+R",
                    partial(drawing, "seed"),
                ),
                Command(
                    "hide",
                    "&Hide the target",
                    lambda: session.show(hide_target=session.scene.reveals(Secret.TARGET)),
                    "H",
                    partial(drawing, "hide"),
                    lambda: not session.scene.reveals(Secret.TARGET),
                ),
            ],
        ),
        Command(
            "online",
            "&One at a time",
            lambda: session.edit(online_edits.start),
            enabled=lambda: session.scene.shows("look"),
            checked=lambda: session.run.offers_examples,
            tip=ONE_AT_A_TIME,
        ),
        None,
        When(
            player.can,
            [
                Command(
                    "rewind",
                    "Rewind",
                    partial(player.go, 0),
                    "<",
                    back,
                    short="|◀",
                    tip="Back to the start of the same run",
                ),
                Command("back", "One back", partial(player.move, -1), ",", back, short="◀"),
                Command(
                    "play",
                    "Play or pause",
                    player.toggle,
                    "K",
                    player.can,
                    short=lambda: "Stop" if player.playing else "Play",
                ),
                Command("forward", "One forward", partial(player.move, 1), ".", ahead, short="▶"),
                Command(
                    "to-bound",
                    "To the bound",
                    player.to_bound,
                    "Ctrl+B",
                    lambda: player.can(lambda bar: bar.next_milestone),
                    tip="Draw as many as the sharpest bound asks for; then as many as the learner's own proof does",
                ),
            ],
        ),
        keys_only(
            Command("ten", "10 forward", partial(player.move, 10), ">", ahead, short="+10"),
            Command("hundred", "100 forward", partial(player.move, 100), "", ahead, short="+100"),
        ),
        None,
        Command(
            "own-learner",
            "Your own &learner…",
            lambda: asking.run_dialog(OwnLearnerDialog(parts.window, session, parts.files.folder)),
            enabled=lambda: session.scene.shows("learner") or session.scene.run_kind is RunKind.OWN_LEARNER,
        ),
        When(
            chosen,
            [
                Command("edit-learner", "Edit its file", partial(edit_learner, session), enabled=chosen),
                Command(
                    "printed",
                    "What it prints…",
                    lambda: asking.show_text(parts.window, "What it prints", printed_by(session.run)),
                    enabled=chosen,
                ),
            ],
        ),
        Command("time-limit", "&Time limit…", set_time_limit),
        Command("calculator", "&Bounds from |H| or d…", calculate),
    ]
