"""`trials`: draw, learn and score many times."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator

from pac_explorer.api.learners import code_of, running
from pac_explorer.api.results import trials_of
from pac_explorer.cli.commands.inputs import (
    learner_path,
    reading_choices,
)
from pac_explorer.cli.commands.outputs import MOST_PARTS_PRINTED, notes, public_fields, require_writable
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.exports import trials_csv
from pac_explorer.files.opening import open_examples
from pac_explorer.files.tables import Choices
from pac_explorer.jobs.pool import shared_tallies
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted, percent, rounded
from pac_explorer.model.experiments.guarantee import EVENT_NAMES
from pac_explorer.model.experiments.trials import Tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.text import error_text, formula


def trials(options: Namespace) -> Iterator[str]:
    given = {
        key: getattr(options, key) for key in ("n", "k", "target", "distribution", "noise", "m", "epsilon", "delta")
    }
    start, notices = None, []
    if options.scene:
        opened = open_examples(options.scene, reading_choices(options), options.class_id, options.encoding)
        start, notices = opened.scene, list(opened.dataset.notices)
    elif reading_choices(options) != Choices() or options.encoding:
        raise InputError("The options for reading a data file were given without a file.")
    scene = setup_edits.for_trials(
        start, class_id=options.class_id, learner_id=options.learner, seed=options.seed, **given
    )
    scene = running(scene, code_of(options.learner))
    if options.csv:
        require_writable(options.csv, options.scene, learner_path(options))
    for tally in shared_tallies(scene.experiment, options.trials, min(os.cpu_count() or 1, 8)):
        if sys.stderr.isatty():
            _show_progress(tally.count, options.trials)
    if options.csv:
        write_whole(options.csv, "".join(trials_csv(tally)))
    if options.json:
        yield json.dumps(public_fields(trials_of(scene, tally), "errors") | {"notices": notices})
        return
    yield from notes(notices)
    yield "\n".join(_report(scene, tally))


def _show_progress(done: int, total: int) -> None:
    bar = f"[{'#' * (30 * done // total):<30}] {done:,} of {total:,}"
    if done == total:
        bar = " " * len(bar)  # wipes it away
    print(f"\r{bar}\r", end="", file=sys.stderr, flush=True)


def _report(scene: Scene, tally: Tally) -> Iterator[str]:
    low, high = tally.interval
    best = tally.realizability.best
    learner = f"{scene.spec.concept_class.short_id} by {scene.spec.learner_id}"
    yield f"{learner}, n = {scene.n}, m = {scene.m:,}, seed {scene.seed}"
    if scene.uses_target and scene.reveals(Secret.TARGET):
        yield formula(scene.oracle.target, scene.names, "Target c", MOST_PARTS_PRINTED)
    yield f"A trial fails when its {EVENT_NAMES[tally.realizability.event]} is above ε = {rounded(scene.epsilon, 6)}."
    if tally.realizability.agnostic and best:
        least = error_text(tally.realizability.least_error)
        yield f"Least true error in H: {least} ({'exact' if best.exact else 'an estimate'})"
    yield (
        f"{tally.failures:,} of {counted(tally.count, 'trial')} failed: {percent(tally.failure_rate)} (95% interval "
        f"{percent(low)} to {percent(high)}); δ = {percent(scene.delta)}"
    )
    if len(tally.unanswered):
        yield f"{len(tally.unanswered):,} of them ended without a hypothesis."
    if tally.unsure.any():
        yield f"{tally.unsure.sum():,} estimated errors are too close to ε to call, and are counted by their estimates."
    if tally.mean_error is not None:
        yield f"Mean true error: {rounded(tally.mean_error, 4)}"
