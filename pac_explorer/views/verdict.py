"""The verdict with its evidence, and what the newest draw changed."""

from functools import partial

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, Fit, hypothesis_of
from pac_explorer.scene import setup_edits
from pac_explorer.views.cards import Card, Offer, showing
from pac_explorer.views.online import online_card
from pac_explorer.views.own_learner import report_lines
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, formula, hint, note, spot_text, verdict_line

_ROWS_IN_SIGHT = 12


def verdict_card(now: Situation, with_news: bool = True) -> Card:
    """Its first paragraph is the verdict. The news takes a second fit."""
    if now.withheld:
        waits = f"The learner's answer waits for your {'prediction' if now.view.veiled else 'guess'}."
        return Card([Paragraph("? Undecided", "strong"), Paragraph(waits)])
    if now.scene.online is not None:
        return online_card(now)
    if now.midway:
        return _so_far(now)
    job = now.deciding
    fit = job.value
    if fit is None:
        state = "The search was cancelled." if job.cancelled else "The learner is still at work."
        return Card([Paragraph("? Undecided", "strong"), Paragraph(job.refusal or state)], job=job)

    paragraphs = [verdict_line(fit, now.scene.method, now.sample.m)]
    if now.method.own:
        reason = [Paragraph(fit.reason)] if fit.reason else []
        lines = [*paragraphs, *reason, *report_lines(now), *asked(now, "h" if now.answer else "that fit")]
        return Card(lines, job=now.fitting)
    offers = []
    if fit.hypothesis is None:
        paragraphs.append(Paragraph(fit.reason or fit.remark))
        if fit.verdict == "impossible" and not fit.irreducible:
            paragraphs.append(note("A smaller witness may exist."))
    else:
        text = formula(fit.hypothesis, now.scene.names)
        paragraphs += [Paragraph(text, "formula"), *([note(fit.remark)] if fit.remark else [])]
        if UNICODE.dots in text:
            offers.append(Offer("Show all", "Show the whole formula", command="whole-formula"))
    if with_news and now.scene.draws_on and now.sample.m and (change := news(now, fit)):
        paragraphs.append(hint(change))
    paragraphs += asked(now, "h" if fit.hypothesis else "the last h tried")
    if not now.scene.on_canvas and now.sample.m > _ROWS_IN_SIGHT and (len(now.witness) or len(fit.mistakes)):
        offers.append(Offer("Find the rows", "Go to the next marked row", command="next-marked"))
    alarming = fit.verdict == "impossible" and fit.hypothesis is None
    return Card(paragraphs, [*offers, *_ways_on(now, fit)], alarming=alarming)


def _so_far(now: Situation) -> Card:
    """The verdict is about the run's last h, so it waits while the picture shows an earlier one."""
    assert now.running.value and now.view.step is not None
    paragraphs = [Paragraph(f"… Step {now.view.step + 1:,} of {now.running.value.total:,}", "strong")]
    wrong = f"This h gets {len(now.mistakes):,} of {counted(now.sample.m, 'example')} wrong. " if now.shown else ""
    paragraphs.append(Paragraph(f"{wrong}The verdict comes at the last step."))
    return Card([*paragraphs, *asked(now, "this h")])


def asked(now: Situation, who: str) -> list[Paragraph]:
    if now.probe is None or now.probe_answer is None:
        return []
    return [Paragraph(f"At {spot_text(now.probe[0])}, {who} says {UNICODE.sign(now.probe_answer)}.", "strong")]


def _ways_on(now: Situation, fit: Fit) -> list[Offer]:
    scene, method, offers = now.scene, now.scene.method, []
    lenient = method.allowing_errors()
    if fit.verdict == "impossible" and fit.hypothesis is None:
        if scene.shows("class"):
            offers.append(Offer("Try another class", "Run every class on these examples", showing(chart="compare")))
        if lenient and lenient != method and scene.shows("learner"):
            allow = partial(setup_edits.with_method, learner_id=lenient.learner_id)
            offers.append(Offer("Allow errors", "Find the hypothesis with the fewest training errors", allow))
    if fit.verdict == "undecided" and method != method.deciding():
        decide = partial(setup_edits.with_method, learner_id=method.deciding().learner_id)
        offers += [Offer("Decide it", f"Switch to {method.deciding().learner.name}", decide)] * scene.shows("learner")
    elif (fit.verdict == "undecided" or fit.optimal is False) and not scene.draws_on:
        offers.append(Offer("Time limit…", "Give the search more time", command="time-limit"))
    return offers


def news(now: Situation, fit: Fit) -> str:
    job = now.work.result("before", _before_newest, now.attempt)
    return what_changed(now.sample, job.value, fit.hypothesis) if job.finished else ""


def _before_newest(attempt: Attempt) -> Concept | None:
    return hypothesis_of(Attempt(attempt.sample.first(attempt.sample.m - 1), attempt.method, None, attempt.order))


def what_changed(sample: Sample, before: Concept | None, after: Concept | None) -> str:
    label = bool(sample.y[-1])
    draw = f"Draw {sample.m:,} is {'positive' if label else 'negative'}"
    if after is None:
        return f"{draw}. The learner {'still' if before is None else 'now'} has no hypothesis."
    if before is None:
        return f"{draw}, and the learner has a hypothesis again."
    agreed = before.predict(sample.X[-1:])[0] == label
    if after.resembles(before):
        return f"{draw}. h already agreed, so nothing changed." if agreed else f"{draw}. h gets it wrong, and stays."
    if agreed:
        return f"{draw}. The old h agreed, but the learner now prefers another."
    if change := after.change_from(before, sample.names):
        return f"{draw} and {change}."
    return f"{draw}. The old h had it wrong; the new one has {counted(*after.size())}."
