"""The errors of the hypothesis, what is promised about them, and the game against the learner."""

from dataclasses import replace

from pac_explorer.model.core.distribution import TOLERANCE, Measure
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Mode
from pac_explorer.views.cards import Card, Offer, showing
from pac_explorer.views.facts import fact_row, read
from pac_explorer.views.facts.fact import Certainty
from pac_explorer.views.run import Situation
from pac_explorer.views.text import Paragraph, figure_row, formula, headline, hint, measure_text, note

GAME = "Beat the learner"


def error_cards(now: Situation) -> tuple[Card | None, Card | None]:
    """Training error and true error. Without a target there is only the verdict."""
    if now.offers_examples or not (now.scene.draws_on or now.target):
        return None, None
    training, true = read(now, "training-error"), read(now, "true-error")
    training_card = true_card = None
    if training and now.scene.shows("training"):
        training_card = Card([note("Training error"), Paragraph(training.figure, "figure")])
    if true and now.scene.shows("true"):
        title = "True error"
        if true.number is not None:
            title += ", exact" if true.certainty is Certainty.EXACT else ", estimated"
        interval = [note(true.interval_text)] if true.interval else []
        true_card = Card([note(title), Paragraph(true.figure, "figure"), *interval])
    return training_card, true_card


def comparison_card(now: Situation) -> Card | None:
    """The error beside those of the best in H and of the pinned hypothesis."""
    scene = now.scene
    paragraphs = _beside_the_best(now) if scene.shows("best") else []
    offers = []
    if scene.pinned is not None:
        paragraphs.append(note(formula(scene.pinned, scene.names, "Pinned", 4)))
        error = now.target_error("pinned", scene.pinned)
        if error:
            paragraphs.append(figure_row("Its true error", measure_text(error.with_noise(scene.noise))))
        offers.append(Offer("Unpin", "Remove the pinned hypothesis", lambda scene: setup_edits.pin(scene, None)))
    return Card(paragraphs, offers) if paragraphs else None


def _beside_the_best(now: Situation) -> list[Paragraph]:
    paragraphs = []
    if now.scene.noise and now.clean_error:
        paragraphs.append(figure_row("Error against the target", measure_text(now.clean_error)))
    found = now.realizability
    least = fact_row(now, "least-error", "Least true error in H") if found and found.agnostic else []
    if not (least and found and found.best):
        return paragraphs
    best = formula(found.best.hypothesis, now.scene.names, "Best h*", 4)
    if found.best.hypothesis == now.target:
        best = "The target attains it."
    return [*paragraphs, *least, note(best), *fact_row(now, "excess-error", "Excess of h")]


def promise_card(now: Situation, brief: bool) -> Card | None:
    promise = now.guarantee
    if promise is None or not now.scene.shows("promise"):
        return None
    # The reasons for a withdrawal always stay.
    details = promise.details[:1] if brief and not promise.withdrawn else promise.details
    forget = Offer("Forget the target", "Keep these examples, without the target and D", setup_edits.stop_draws)
    paragraphs = [
        Paragraph(promise.headline, "good" if promise.holds and not promise.partial else "strong"),
        *map(note, details),
    ]
    return Card(paragraphs, [forget] if now.scene.mode is Mode.EDITED_DRAWS else [])


def game_card(now: Situation) -> Card | None:
    if now.scene.guess is None:
        return None
    end = Offer("End game", "Keep the scene, without the guess", lambda scene: replace(scene, mode=Mode.DRAWS))
    if now.scene.playing:
        reveal = Offer("Reveal", "Show the target and both errors", showing(hide_target=False))
        return Card([headline(GAME), *game_lines(now)], [reveal, end])
    again = Offer("Play again", "A new hidden target", lambda scene: setup_edits.start_game(scene, setup_edits.LUCK))
    return Card(game_lines(now) or [headline(GAME)], [again, end])


def game_lines(now: Situation) -> list[Paragraph]:
    """How the game stands, or who has won."""
    scene = now.scene
    if scene.guess is None:
        return []
    if scene.playing:
        how = "drag your guess into shape, or type it" if scene.on_canvas else "type your guess"
        guess = now.oracle.distribution.as_drawn(scene.guess)
        wrong = int((guess.predict(now.sample.X) != now.sample.y).sum())
        return [
            hint(f"The target is hidden. Ask for draws, then {how}. The learner sees the same draws."),
            note(f"The guess gets {wrong:,} of the {scene.m:,} draws wrong."),
        ]
    yours, theirs = now.target_error("guess", scene.guess), now.clean_error
    if yours is None or now.fit is None or (now.hypothesis is not None and theirs is None):
        return []
    return [
        headline(_winner(yours, theirs)),
        note(formula(now.oracle.target, scene.names, "Target c")),
        figure_row("True error of the guess", measure_text(yours.with_noise(scene.noise))),
        figure_row("Of the learner's h", measure_text(theirs.with_noise(scene.noise)) if theirs else "no hypothesis"),
    ]


def _winner(yours: Measure, theirs: Measure | None) -> str:
    if theirs is None:
        return "You win"
    (your_low, your_high), (low, high) = (m.interval or (m.value, m.value) for m in (yours, theirs))
    if your_high < low - TOLERANCE:
        return "You win"
    if high < your_low - TOLERANCE:
        return "The learner wins"
    return "A draw" if yours.exact and theirs.exact else "Too close to call"
