"""The count of an online learner's mistakes, its last round, and the ways to play the next."""

import math
from functools import partial

import numpy as np

from pac_explorer.model.core.notation import UNICODE, counted, rounded
from pac_explorer.model.core.online import MistakeBound
from pac_explorer.model.experiments.online.adversary import challenge
from pac_explorer.model.experiments.online.voting import listing_for
from pac_explorer.scene import online_edits
from pac_explorer.views.cards import Card, Edit, Offer
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, figure_row, formula, hint, measure_text, note, spot_text

_MOST_BEADS, _MOST_CONTESTED = 16, 500


def bound_text(bound: MistakeBound) -> str:
    """Never rounded up to a whole number, which would allow one mistake more."""
    return f"{math.floor(bound.value):,}" if bound.value >= 100 else rounded(math.floor(100 * bound.value) / 100, 4)


def online_card(now: Situation) -> Card:
    """Its first paragraph stands where the verdict does."""
    if now.scene.against_adversary:
        return _your_game(now)
    if (record := now.record) is None:
        job = now.rounds
        return Card(
            [Paragraph("? No prediction", "strong"), Paragraph(job.refusal or "The learner is at work.")], job=job
        )
    count = f"{counted(len(record.mistakes), 'mistake')} in {counted(now.sample.m, 'round')}"
    paragraphs = [Paragraph(count, "strong"), *bound_lines(now), *last_round(now)]
    paragraphs.append(note(formula(record.belief.h, now.scene.names)))
    if now.scene.draws_on and now.scene.shows("true") and now.true_error:
        paragraphs.append(figure_row("True error", measure_text(now.true_error)))
    paragraphs += on_offer(now) or invitation(now)
    offers = label_offers(now) or [
        *adversary_offers(now),
        *[_again()] * (now.scene.editable and now.scene.sample.m > 0),
    ]
    return Card(paragraphs, offers, alarming=now.contradicted and now.mistake_bound is None)


def bound_lines(now: Situation) -> list[Paragraph]:
    bound = now.mistake_bound
    if now.contradicted and bound is None:
        return contradiction(now)
    if now.standing is None or not now.scene.shows("promise"):
        return []
    if bound is None:
        known = now.standing.fit.verdict == "consistent"
        return [note("No mistake bound is offered." if known else "Whether anything fits is undecided, so no bound.")]
    allowed, made = math.floor(bound.value), len(now.mistakes)
    beads = [Paragraph("● " * made + "○ " * (allowed - made))] if 0 < allowed <= _MOST_BEADS else []
    row = Paragraph(f"At most {bound.formula}", "body", Paragraph(bound_text(bound), "strong"))
    lines = [*beads, row, *([note(bound.remark)] if bound.remark else [])]
    if now.contradicted:
        lines.append(note(f"No {now.scene.method.noun} fits these labels, and this learner needs none to."))
    return lines


def contradiction(now: Situation, explained: bool = True) -> list[Paragraph]:
    """Where it costs the learner its bound, or it had none."""
    if not (now.standing and now.contradicted) or now.mistake_bound:
        return []
    effect = ", so the bound is withdrawn" * now.standing.withdrawn
    lines = [Paragraph(f"✗ No {now.scene.method.noun} fits these labels{effect}.", "bad")]
    return [*lines, note(now.standing.fit.reason)] if explained else lines


def last_round(now: Situation) -> list[Paragraph]:
    if not (now.sample.m and now.record):
        return []
    said, label = bool(now.record.said[-1]), bool(now.sample.y[-1])
    outcome = "rightly" if said == label else f"but it was {UNICODE.sign(label)}"
    lines = [Paragraph(f"Round {now.sample.m:,}: it said {UNICODE.sign(said)}, {outcome}. {now.record.news}".strip())]
    differs = now.target and not now.scene.draws_on and now.target.predict(now.sample.X[-1:])[0] != label
    return [*lines, note("The target would have given the other label.")] if differs else lines


def weighted_sum(now: Situation) -> float | None:
    """Of the example on offer. The perceptron's last weight is for a constant 1."""
    learner, weights = now.scene.online_learner, now.record.belief.weights if now.record else None
    if now.probe is None or weights is None or not (learner and learner.keeps == "weights"):
        return None
    return round(float(np.append(now.probe[0], 1.0)[: len(weights)] @ weights), 12) + 0.0


def on_offer(now: Situation) -> list[Paragraph]:
    if now.probe is None or now.probe_answer is None:
        return []
    total = weighted_sum(now)
    reason = "" if total is None else f", as w·x = {UNICODE.number(total)}"
    return [
        Paragraph(f"Next is {spot_text(now.probe[0])}. It says {UNICODE.sign(now.probe_answer)}{reason}.", "strong")
    ]


def invitation(now: Situation) -> list[Paragraph]:
    scene = now.scene
    if not scene.editable or scene.draws_on or now.probe is not None:
        return []
    how = "Click in the picture" if scene.on_canvas else f"Type a row and {'Enter' if scene.bits else '?'}"
    return [hint(f"{how} to offer an example.")]


def answering(now: Situation, sign: bool) -> Edit | None:
    """What the key + or − does to the example on offer: it is its label, or the user's own prediction."""
    scene = now.scene
    if scene.online is None or now.probe is None or now.replaying or now.withheld:
        return None
    if not (scene.editable or scene.against_adversary):
        return None
    x = tuple(now.probe[0].astype(float).tolist())
    return partial(online_edits.with_round, x=x, label=sign != scene.against_adversary)


def label_offers(now: Situation) -> list[Offer]:
    scene, offers = now.scene, []
    verb, tip = ("Say", "Your prediction") if scene.against_adversary else ("It is", "Give it this label")
    for sign in (True, False):
        if edit := answering(now, sign):
            offers.append(Offer(f"{verb} {UNICODE.sign(sign)}", f"{tip}. So does the key", edit))
    truth = asking_the_target(now)
    return [Offer("Ask the target", "It gives the label", truth), *offers] if truth else offers


def asking_the_target(now: Situation) -> Edit | None:
    if now.probe is None or not now.scene.uses_target:
        return None
    return answering(now, bool(now.source.target.predict(now.probe)[0]))


def adversary_offers(now: Situation) -> list[Offer]:
    scene, h = now.scene, now.shown
    free = scene.editable and not (scene.uses_target or scene.draws_on or now.replaying or now.contradicted)
    if h is None or not (free and scene.shows("adversary")) or now.sample.m > _MOST_CONTESTED:
        return []
    job = now.work.result("challenge", challenge, now.sample, scene.method.deciding(), h)
    if (x := job.value) is None:
        tip = "It finds no example on which it could force a mistake" if job.finished else "It is thinking"
        return [Offer("Adversary's move", tip, enabled=False)]
    label = not h.predict(np.array([x], now.sample.X.dtype))[0]
    tip = "It picks an example and a label that the learner gets wrong, and that some rule of the class allows"
    return [Offer("Adversary's move", tip, partial(online_edits.with_round, x=x, label=label))]


def _again() -> Offer:
    return Offer("Start again", "Remove every round. Undo brings them back", online_edits.restart)


def your_lines(now: Situation) -> list[Paragraph]:
    sample, method, job = now.sample, now.scene.method, now.challenging
    lines = []
    if sample.m:
        said, label = UNICODE.sign(not sample.y[-1]), UNICODE.sign(sample.y[-1])
        lines.append(Paragraph(f"You said {said}, so the adversary said {label}. Some {method.noun} still fits."))
    if now.probe is not None:
        return [*lines, Paragraph(f"It offers {spot_text(now.probe[0])}. What do you say?", "strong")]
    if job.finished:
        ending = "The adversary finds no more examples that could go either way"
        if listing_for(method, sample):
            ending = f"Only one {method.noun} is left"
        elif now.scene.domain == "line":
            ending = "The computer has run out of digits, as the real numbers never would"
        return [*lines, Paragraph(f"{ending}, so the game is over.", "good")]
    return [*lines, note(job.refusal or "The adversary is thinking.")]


def _your_game(now: Situation) -> Card:
    m, dimension = now.sample.m, now.scene.vc_dimension
    paragraphs = [Paragraph(f"You have made {counted(m, 'mistake')}", "strong"), *your_lines(now)]
    if not m:
        paragraphs.append(
            hint("It says the opposite for as long as the class allows. End the game as soon as you can.")
        )
    elif dimension and now.scene.bits and now.probe is None:
        paragraphs.append(note(f"No deterministic learner can promise fewer than the VC dimension, {dimension:,}."))
    return Card(paragraphs, [*label_offers(now), *[_again()] * bool(m)], job=now.challenging)


def online_code(now: Situation) -> list[Paragraph]:
    """The update is lit after a round that made one, until the user offers another example."""
    if (learner := now.scene.online_learner) is None:
        return [note("You are the learner.")]
    lit = range(2, 3) if now.sample.m or now.probe is not None else range(1)
    if now.record and now.record.news and (now.probe is None or now.replaying):
        lit = range(3, len(learner.pseudocode))
    return [Paragraph(line, "lit" if number in lit else "code") for number, line in enumerate(learner.pseudocode)]
