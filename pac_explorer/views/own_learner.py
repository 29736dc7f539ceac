"""How a user's own learner does: its answer, its code, what it prints, and the check."""

from dataclasses import replace
from functools import partial

from pac_explorer.model.experiments.checking import Failure, check
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Mode, Scene
from pac_explorer.views.cards import Card, Offer, showing
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import PARTS_SHOWN, RULE, Kind, Paragraph, formula, hint, note

_MOST_CODE_LINES, _MOST_PRINTED_LINES, _LONGEST_LINE = 60, 6, 160


def fault_lines(text: str, kind: Kind = "bad") -> list[Paragraph]:
    """A fault's second line is the user's own."""
    sentence, _, line = text.partition("\n")
    return [Paragraph(sentence, kind), *([Paragraph(line, "failed")] if line else [])]


def report_lines(now: Situation, most: int = PARTS_SHOWN) -> list[Paragraph]:
    job, fit = now.fitting, now.fit
    if fit is None or (report := fit.report) is None:
        return [note(job.refusal or ("Your learner was stopped." if job.cancelled else "Your learner is at work…"))]
    if now.method.code is None:
        return [Paragraph(report.sentence)]
    lines = fault_lines(report.sentence, "good" if report.right else "body" if report.right is None else "bad")
    if fit.shown and not fit.shown.foreign:
        lines.append(
            Paragraph(formula(fit.shown, now.scene.names, "h" if fit.hypothesis else "A fit", most), "formula")
        )
    lines += [note(fit.remark)] if fit.remark else []
    # Its h may fail only on points that are not among the examples.
    if now.tracing and now.tracing.refusal:
        return [*lines, *fault_lines(now.tracing.refusal)]
    if now.knows_truth and fit.hypothesis and not now.clean_error and (refusal := now.work.jobs["error"].refusal):
        return [*lines, *fault_lines(refusal)]
    return lines


def code_lines(now: Situation, most: int = _MOST_CODE_LINES) -> list[Paragraph]:
    """From the start, or around the line that failed."""
    code, failed = now.method.learner.pseudocode, now.fit.report.line if now.fit and now.fit.report else None
    first = max(0, min((failed or 0) - most // 2, len(code) - most))
    return [
        Paragraph(_shortened(text), "failed" if number == failed else "code")
        for number, text in enumerate(code[first : first + most], first + 1)
        if text.strip()
    ] or [note("There is no code to show.")]


def _shortened(line: str) -> str:
    return line.expandtabs(4)[:_LONGEST_LINE] + "…" * (len(line) > _LONGEST_LINE)


def printed_by(now: Situation) -> str:
    return now.fit.report.printed if now.fit and now.fit.report else ""


def own_card(now: Situation) -> Card | None:
    if not now.method.own or now.withheld:
        return None
    if now.method.code is None:
        return Card(offers=[Offer("Choose the file…", "Open your learner, or start a new one", command="own-learner")])
    offers = [
        Offer("Edit", "Open the file in a text editor. Each save runs it again", command="edit-learner"),
        Offer(
            "Check it",
            "Try it on many awkward samples, and again after each save",
            showing(checking=not now.view.checking),
            checked=now.view.checking,
        ),
    ]
    if now.scene.shows("charts"):
        offers.append(Offer("Race", "Run it many times, beside the built-in learner on the same draws", _racing))
    card = _check_card(now) if now.view.checking else Card()
    paragraphs = [Paragraph(now.method.learner.name, "strong"), *card.paragraphs]
    if printed := printed_by(now).splitlines():
        paragraphs += [
            RULE,
            note("It prints:"),
            *(Paragraph(_shortened(each), "code") for each in printed[:_MOST_PRINTED_LINES]),
        ]
        if len(printed) > _MOST_PRINTED_LINES or max(map(len, printed)) > _LONGEST_LINE:
            offers.append(Offer("All it prints…", command="printed"))
    return Card(paragraphs, [*card.offers, *offers], card.job)


def _check_card(now: Situation) -> Card:
    job = now.work.result("check", check, now.method, now.scene.n, now.scene.bits, now.scene.seed, patience=0)
    if job.value is None:
        return Card([note(job.refusal or "Checking…")], job=job)
    if (failure := job.value.failure) is None:
        passed = Paragraph(f"✓ Right on all {job.value.tried:,} samples", "good")
        return Card([passed, hint("That is a test, not a proof.")])
    tip = "It replaces the examples. Undo brings them back"
    show = Offer("Show that sample", tip, partial(_holding, failure), enabled=now.scene.editable)
    if failure.slow:
        return Card([Paragraph("? Too slow to finish the check", "strong"), note(failure.fault)], [show])
    count = failure.sample.m
    heading = Paragraph(f"✗ It fails on {f'a sample of {count:,}' if count else 'the empty sample'}", "bad")
    return Card([heading, *fault_lines(f"On that sample: {failure.fault}", "note")], [show])


def _holding(failure: Failure, scene: Scene) -> Scene:
    """With the trial too, so that a random learner makes the same choices."""
    examples = replace(failure.sample, names=scene.names)
    shown = replace(scene, examples=examples, mode=Mode.OWN, picks=(), order=0, trial=failure.seed.trial)
    return setup_edits.without_population(shown).showing(window=None, equal_axes=None, probe=None)


def _racing(scene: Scene) -> Scene:
    racing = scene if scene.draws_on else setup_edits.with_m(setup_edits.start_draws(scene), 50).showing(window=None)
    return racing.showing(chart="trials", rivals=(scene.method.deciding(),), checking=False)
