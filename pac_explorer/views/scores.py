"""The errors of the hypothesis, what is promised about them, and the game against the learner."""

from dataclasses import replace

from pac_explorer.model.core.distribution import TOLERANCE, Measure
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Mode
from pac_explorer.views.cards import Card, Offer, showing
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, error_text, figure_row, formula, headline, hint, measure_text, note

GAME = "Beat the learner"


def error_cards(now: Situation) -> tuple[Card, Card] | None:
    """Training error and true error."""
    if not (now.scene.draws_on or now.target) or now.withheld or now.scene.online is not None:
        return None
    absent = "…" if now.fitting.running else "no h"
    training = absent if now.training_error is None else error_text(now.training_error)
    title, figure, interval = "True error", absent if now.hypothesis is None else "…", []
    if now.view.hide_target:
        figure = "hidden"
    elif error := now.true_error:
        title, figure = f"True error, {'exact' if error.exact else 'estimated'}", error_text(error.value)
        interval = [note(" to ".join(map(error_text, error.interval)))] if error.interval else []
    return (
        Card([note("Training error"), Paragraph(training, "figure")]),
        Card([note(title), Paragraph(figure, "figure"), *interval]),
    )


def comparison_card(now: Situation) -> Card | None:
    """The error beside those of the best in H and of the pinned hypothesis."""
    scene, paragraphs, offers = now.scene, [], []
    if scene.noise and scene.shows("best") and now.clean_error:
        paragraphs.append(figure_row("Error against the target", measure_text(now.clean_error)))
    if scene.waits("true"):
        return None
    if scene.shows("best") and (realizability := now.realizability) and realizability.agnostic and realizability.best:
        about = "" if realizability.best.exact else "about "
        paragraphs.append(figure_row("Least true error in H", about + error_text(realizability.least_error)))
        best = "The target attains it." if realizability.best.hypothesis == now.target else ""
        paragraphs.append(note(best or formula(realizability.best.hypothesis, scene.names, "Best h*", 4)))
        if now.true_error:
            excess = now.true_error.value - realizability.least_error
            about = "" if realizability.best.exact and now.true_error.exact else "about "
            paragraphs.append(figure_row("Excess of h", about + error_text(excess if excess > TOLERANCE else 0)))
    if scene.pinned is not None:
        paragraphs.append(note(formula(scene.pinned, scene.names, "Pinned", 4)))
        if error := now.target_error("pinned", scene.pinned):
            paragraphs.append(figure_row("Its true error", measure_text(error.with_noise(scene.noise))))
        offers.append(Offer("Unpin", "Remove the pinned hypothesis", lambda scene: setup_edits.pin(scene, None)))
    return Card(paragraphs, offers) if paragraphs else None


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
    scene = now.scene
    if scene.guess is None:
        return None
    end = Offer("End game", "Keep the scene, without the guess", lambda s: replace(s, mode=Mode.DRAWS))
    if now.scene.playing:
        how = "drag your guess into shape, or type it" if scene.on_canvas else "type your guess"
        guess = now.source.distribution.as_drawn(scene.guess)
        wrong = int((guess.predict(now.sample.X) != now.sample.y).sum())
        paragraphs = [
            headline(GAME),
            hint(f"The target is hidden. Ask for draws, then {how}. The learner sees the same draws."),
            note(f"The guess gets {wrong:,} of the {scene.m:,} draws wrong."),
        ]
        return Card(paragraphs, [Offer("Reveal", "Show the target and both errors", showing(hide_target=False)), end])
    again = Offer("Play again", "A new hidden target", lambda s: setup_edits.start_game(s, setup_edits.LUCK))
    yours = now.target_error("guess", scene.guess)
    if yours is None or now.fit is None or (now.hypothesis is not None and now.clean_error is None):
        return Card([headline(GAME)], [again, end])
    theirs = now.clean_error
    paragraphs = [
        headline(_winner(yours, theirs)),
        note(formula(now.source.target, scene.names, "Target c")),
        figure_row("True error of the guess", measure_text(yours.with_noise(scene.noise))),
        figure_row("Of the learner's h", measure_text(theirs.with_noise(scene.noise)) if theirs else "no hypothesis"),
    ]
    return Card(paragraphs, [again, end])


def _winner(yours: Measure, theirs: Measure | None) -> str:
    if theirs is None:
        return "You win"
    (your_low, your_high), (low, high) = (m.interval or (m.value, m.value) for m in (yours, theirs))
    if your_high < low - TOLERANCE:
        return "You win"
    if high < your_low - TOLERANCE:
        return "The learner wins"
    return "A draw" if yours.exact and theirs.exact else "Too close to call"
