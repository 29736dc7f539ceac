"""`learn`: fit a class to the examples of a file."""

import json
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator
from itertools import count
from typing import Any

from pac_explorer.api.results import Learned, learned
from pac_explorer.cli.commands.inputs import (
    open_for_learning,
    read_test_file,
)
from pac_explorer.cli.commands.outputs import MOST_PARTS_PRINTED, notes, public_fields
from pac_explorer.files.tables import Dataset
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import TEXT, counted
from pac_explorer.model.experiments.boosting import BoostingRound, rounds_of
from pac_explorer.model.experiments.fit import Fit
from pac_explorer.model.experiments.judging import fit_or_refuse
from pac_explorer.model.experiments.trace import frames
from pac_explorer.scene.scene import Scene
from pac_explorer.views.text import verdict_words


def learn(options: Namespace) -> Iterator[str]:
    opened = open_for_learning(options)
    scene = opened.scene
    test, notices = read_test_file(options, opened)
    fit = fit_or_refuse(scene.attempt)
    summary = learned(scene, fit)
    if fit.report:
        print(fit.report.printed, end="", file=sys.stderr)
    tested = _test_results(scene, fit.hypothesis, test) if test else {}
    if options.json:
        yield json.dumps(_as_json(scene, summary, notices, tested, options.steps))
        return
    yield f"{counted(summary.examples, 'example')}, {summary.positives:,} positive, {counted(scene.n, 'variable')}"
    yield from notes(notices)
    if options.steps:
        yield from _step_lines(scene)
    yield from _result_lines(scene, fit, summary)
    if test and fit.hypothesis is not None:
        yield from _test_lines(test, tested)


def _test_results(scene: Scene, h: Concept | None, test: Dataset) -> dict[str, Any]:
    if h is None:
        return {"test_errors": None, "predictions": None}
    said = h.predict(test.sample.X.astype(scene.sample.X.dtype))
    errors = int((said != test.sample.y).sum()) if test.labelled else None
    return {"test_errors": errors, "predictions": [TEXT.sign(label) for label in said]}


def _as_json(
    scene: Scene, summary: Learned, notices: list[str], tested: dict[str, Any], with_steps: bool
) -> dict[str, Any]:
    answer = public_fields(summary)
    if summary.optimal is None:
        del answer["optimal"]
    answer["notices"] = notices
    if scene.spec.learner.boosts:
        answer["rounds"] = [_round(each) for each in rounds_of(scene.attempt)]
    answer |= tested
    if with_steps:
        answer["steps"] = list(_steps(scene))
    return answer


def _step_lines(scene: Scene) -> Iterator[str]:
    yield ""
    for number, line in enumerate(scene.spec.learner.pseudocode, 1):
        yield f"{number:>3}  {line}"
    yield ""
    for number, step in enumerate(_steps(scene), 1):
        yield f"Step {number}, line {step['line']}: {step['sentence']}"
        if step["hypothesis"]:
            yield f"    h = {step['hypothesis']}"
    yield ""


def _result_lines(scene: Scene, fit: Fit, summary: Learned) -> Iterator[str]:
    yield f"{verdict_words(fit, scene.spec, summary.examples)}."
    if fit.hypothesis is not None:
        parts, part = fit.hypothesis.size()
        if parts > MOST_PARTS_PRINTED:
            start = fit.hypothesis.write(scene.names, TEXT, MOST_PARTS_PRINTED)
            yield f"h = {start}  ({counted(parts, part)}; --json has them all)"
        else:
            yield f"h = {summary.hypothesis}"
    if summary.training_errors:
        yield f"Training errors: {summary.training_errors:,}"
    if summary.witness:
        yield textwrap.fill(f"Witness: examples {', '.join(map(str, summary.witness))}", 100)
    if summary.explanation:
        yield textwrap.fill(summary.explanation, 100)


def _test_lines(test: Dataset, tested: dict[str, Any]) -> Iterator[str]:
    if test.labelled:
        yield f"Test errors: {tested['test_errors']:,} of {test.sample.m:,}"
        return
    yield "Predictions:"
    for name, sign in zip(test.sample.row_names or count(1), tested["predictions"], strict=False):
        yield f"  {name}  {sign}"


def _steps(scene: Scene) -> Iterator[dict[str, Any]]:
    for frame in frames(scene.attempt):
        yield {
            "line": frame.line + 1,
            "sentence": frame.sentence,
            "hypothesis": frame.hypothesis and frame.hypothesis.write(scene.names, TEXT, MOST_PARTS_PRINTED),
        }


def _round(done: BoostingRound) -> dict[str, Any]:
    """JSON has no infinity, for the vote of a stump without error."""
    return {"error": done.error, "alpha": done.alpha if done.error else None, "training_errors": done.training_errors}
