"""The errors of the hypothesis, what is guaranteed about them, and the game against the learner."""

from dataclasses import replace

from pac_explorer.model.core.distribution import TOLERANCE, Measure
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Mode, default_target
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.facts import fact_row, read
from pac_explorer.views.facts.fact import Certainty
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import paragraphs_in_symbols
from pac_explorer.views.text import Paragraph, formula, headline, hint, measure_text, note, number_row

GAME = "Beat the learner"


def error_cards(run: Run) -> tuple[Card | None, Card | None]:
    """Training error and true error. Without a target there is only the verdict."""
    if run.offers_examples or not (run.scene.draws_on or run.target):
        return None, None
    training, true = read(run, "training-error"), read(run, "true-error")
    training_card = true_card = None
    if training and run.scene.shows("training"):
        training_card = Card([note("Training error"), Paragraph(training.shown, "large")])
    if true and run.scene.shows("true"):
        title = "True error"
        if true.number is not None and true.certainty is not Certainty.EXACT:
            title += ", estimated"
        interval = [note(true.interval_text)] if true.interval else []
        true_card = Card([note(title), Paragraph(true.shown, "large"), *interval])
    return training_card, true_card


def comparison_card(run: Run) -> Card | None:
    """The error beside those of the best in H and of the pinned hypothesis."""
    scene = run.scene
    paragraphs = _beside_the_best(run) if scene.shows("best") else []
    actions = []
    if scene.pinned is not None:
        paragraphs.append(note(formula(scene.pinned, scene.names, "Pinned", 4)))
        error = run.target_error("pinned", scene.pinned)
        if error:
            paragraphs.append(number_row("Its true error", measure_text(error.with_noise(scene.noise))))
        actions.append(ActionSpec("Unpin", "Remove the pinned hypothesis", lambda scene: setup_edits.pin(scene, None)))
    return Card(paragraphs, actions) if paragraphs else None


def _beside_the_best(run: Run) -> list[Paragraph]:
    paragraphs = []
    if run.scene.noise and run.clean_error:
        paragraphs.append(number_row("Error against the target", measure_text(run.clean_error)))
    found = run.realizability
    least = fact_row(run, "least-error", "Least true error in H") if found and found.agnostic else []
    if not (least and found and found.best):
        return paragraphs
    best = formula(found.best.hypothesis, run.scene.names, "Best h*" if found.best.exact else "Best found h*", 4)
    if found.best.hypothesis == run.target:
        best = "The target attains it."
    return [*paragraphs, *least, note(best), *fact_row(run, "excess-error", "Excess error of h")]


def promise_card(run: Run, brief: bool) -> Card | None:
    promise = run.guarantee
    if promise is None or not run.scene.shows("promise"):
        return None
    # The reasons for a withdrawal always stay.
    details = promise.details[:1] if brief and not promise.withdrawn else promise.details
    paragraphs = [
        Paragraph(promise.headline, "good" if promise.holds and not promise.partial else "strong"),
        *map(note, details),
    ]
    return Card(paragraphs_in_symbols(paragraphs, run.symbols, run.scene), make_realizable(run))


def make_realizable(run: Run) -> list[ActionSpec]:
    """The way to a guarantee, if it is withdrawn because the target lies outside the class."""
    scene, found = run.scene, run.realizability
    if not (run.unsound and found and not found.in_class and scene.uses_target and scene.shows("target")):
        return []
    inside = default_target(scene.spec, scene.n, scene.bits)
    tip = f"Replace the target by some {scene.spec.noun}, which makes the problem realizable."
    return [ActionSpec("Use a target from H", tip, lambda scene: setup_edits.with_shape(scene, inside))]


def game_card(run: Run) -> Card | None:
    if run.scene.guess is None:
        return None
    end = ActionSpec("End game", "Keep the scene, without the guess", lambda scene: replace(scene, mode=Mode.DRAWS))
    if run.scene.playing:
        reveal = ActionSpec("Reveal", "Show the target and both errors", showing(hide_target=False))
        return Card([headline(GAME), *game_lines(run)], [reveal, end])
    again = ActionSpec(
        "Play again", "A new hidden target", lambda scene: setup_edits.start_game(scene, setup_edits.LUCK)
    )
    return Card(game_lines(run) or [headline(GAME)], [again, end])


def game_lines(run: Run) -> list[Paragraph]:
    """How the game stands, or who has won."""
    scene = run.scene
    if scene.guess is None:
        return []
    if scene.playing:
        how = "drag your guess into shape, or type it" if scene.on_canvas else "type your guess"
        guess = run.oracle.distribution.as_drawn(scene.guess)
        wrong = int((guess.predict(run.sample.X) != run.sample.y).sum())
        return [
            hint(f"The target is hidden. Draw examples, then {how}. The learner sees the same examples."),
            note(f"The guess gets {wrong:,} of the {scene.m:,} examples wrong."),
        ]
    yours, theirs = run.target_error("guess", scene.guess), run.clean_error
    if yours is None or run.fit is None or (run.hypothesis is not None and theirs is None):
        return []
    return [
        headline(_winner(yours, theirs)),
        note(formula(run.oracle.target, scene.names, f"Target {run.symbols.plain('target')}")),
        number_row("True error of the guess", measure_text(yours.with_noise(scene.noise))),
        number_row("Of the learner's h", measure_text(theirs.with_noise(scene.noise)) if theirs else "no hypothesis"),
    ]


def _winner(yours: Measure, theirs: Measure | None) -> str:
    if theirs is None:
        return "You win"
    (your_low, your_high), (low, high) = (m.interval or (m.value, m.value) for m in (yours, theirs))
    if your_high < low - TOLERANCE:
        return "You win"
    if high < your_low - TOLERANCE:
        return "The learner wins"
    return "A tie" if yours.exact and theirs.exact else "Too close to call"
