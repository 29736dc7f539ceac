"""The subcommands. Each yields lines for people, or one JSON object."""

import json
import os
import sys
import textwrap
from argparse import Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from pac_explorer.api import functions
from pac_explorer.api.learners import code_of, running
from pac_explorer.api.results import BoundValue, bound_values, learned, trials_of
from pac_explorer.files import grades
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.editions import changed_tasks
from pac_explorer.files.exports import trials_csv
from pac_explorer.files.lesson_file import COURSE_TITLE, course, is_built_in, lessons_at, open_lesson
from pac_explorer.files.opening import Opened, open_examples
from pac_explorer.files.scores import load_scores, scores_beside
from pac_explorer.files.tables import Choices, Dataset, read_table, to_dataset_like
from pac_explorer.jobs.pool import shared_tallies
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.editions import ruling_on
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, counted, fraction_text, percent, rounded, whole
from pac_explorer.model.core.words import Words
from pac_explorer.model.experiments.any_class import by_dimension, by_size
from pac_explorer.model.experiments.boosting import Round, rounds_of
from pac_explorer.model.experiments.growth import Points, sauer_bound
from pac_explorer.model.experiments.growth import growth as count_labellings
from pac_explorer.model.experiments.guarantee import EVENT_NAMES
from pac_explorer.model.experiments.judging import fit_or_refuse
from pac_explorer.model.experiments.method import Method, names_a_file
from pac_explorer.model.experiments.online.rounds import Match, learner_of, offered_ids, play, standing
from pac_explorer.model.experiments.rademacher import coin_fits, exact_rademacher
from pac_explorer.model.experiments.source import noise_rate
from pac_explorer.model.experiments.trace import frames
from pac_explorer.model.experiments.trials import Tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.runs import run_for
from pac_explorer.views.text import bound_text, error_text, formula, verdict_text

_MOST_PARTS_PRINTED = 40
_FLIPS, _MOST_FLIPPED = 40, 500


def _public(result: object, *left_out: str) -> dict[str, Any]:
    return {key: value for key, value in vars(result).items() if not key.startswith("_") and key not in left_out}


def _columns(flag: str | None) -> tuple[str, ...] | None:
    return None if flag is None else tuple(column.strip() for column in flag.split(","))


def _choices(options: Namespace) -> Choices:
    return Choices(
        options.label,
        options.positive,
        options.negative,
        _columns(options.columns),
        categorical=_columns(options.categorical) or (),
        row_names=() if options.row_names == "none" else _columns(options.row_names),
    )


def _read(options: Namespace) -> Opened:
    return open_examples(options.file, _choices(options), options.class_id, options.encoding)


def _opened(options: Namespace) -> Opened:
    opened = _read(options)
    scene = setup_edits.for_learning(opened.scene, options.class_id, options.learner, options.k, options.time_limit)
    return replace(opened, scene=running(scene, code_of(options.learner)))


def _test_file(options: Namespace, opened: Opened) -> tuple[Dataset | None, list[str]]:
    """Also the notices of both files."""
    notices = list(opened.dataset.notices)
    if options.test is None:
        return None, notices
    test = to_dataset_like(read_table(options.test, encoding=options.encoding), opened.dataset)
    return test, notices + [f"{options.test.name}: {notice}" for notice in test.notices]


def _require_writable(output: Path, *inputs: Path | None) -> None:
    """Checked before the work, so that none is wasted."""
    if not os.path.isdir(output.parent):
        raise InputError(f"Cannot write {output}: there is no such folder.")
    if os.path.isdir(output):
        raise InputError(f"Cannot write {output}: it is a folder.")
    if os.path.isfile(output) and any(each and output.samefile(each) for each in inputs):
        raise InputError(f"Cannot write {output}: it is the file being read. Choose another name.")


def _learner_path(options: Namespace) -> Path | None:
    return Path(options.learner) if options.learner and names_a_file(options.learner) else None


def _steps(scene: Scene) -> Iterator[dict[str, Any]]:
    for frame in frames(scene.attempt):
        yield {
            "line": frame.line + 1,
            "sentence": frame.sentence,
            "hypothesis": frame.hypothesis and frame.hypothesis.write(scene.names, TEXT, _MOST_PARTS_PRINTED),
        }


def _round(done: Round) -> dict[str, Any]:
    """JSON has no infinity, for the vote of a stump without error."""
    return {"error": done.error, "alpha": done.alpha if done.error else None, "training_errors": done.training_errors}


def learn(options: Namespace) -> Iterator[str]:
    opened = _opened(options)
    scene, (test, notices) = opened.scene, _test_file(options, opened)
    result = fit_or_refuse(scene.attempt)
    summary, h = learned(scene, result), result.hypothesis
    if result.report:
        print(result.report.printed, end="", file=sys.stderr)
    answer = _public(summary, *(["optimal"] if result.optimal is None else [])) | {"notices": notices}
    if options.json and scene.method.learner.boosts:
        answer["rounds"] = [_round(each) for each in rounds_of(scene.attempt)]
    if test:
        said = None if h is None else h.predict(test.sample.X.astype(scene.sample.X.dtype))
        answer["test_errors"] = None if said is None or not test.labelled else int((said != test.sample.y).sum())
        answer["predictions"] = None if said is None else [TEXT.sign(label) for label in said]
    if options.json:
        yield json.dumps(answer | ({"steps": list(_steps(scene))} if options.steps else {}))
        return

    yield f"{counted(summary.examples, 'example')}, {summary.positives:,} positive, {counted(scene.n, 'variable')}"
    for notice in notices:
        yield f"Note: {notice}"
    if options.steps:
        yield from ["", *(f"{i:>3}  {line}" for i, line in enumerate(scene.method.learner.pseudocode, 1)), ""]
        for number, step in enumerate(_steps(scene), 1):
            yield f"Step {number}, line {step['line']}: {step['sentence']}"
            if step["hypothesis"]:
                yield f"    h = {step['hypothesis']}"
        yield ""
    yield verdict_text(result, scene.method, summary.examples)[2:] + "."
    if h is not None:
        parts, part = h.size()
        cut = f"  ({counted(parts, part)}; --json has them all)" if parts > _MOST_PARTS_PRINTED else ""
        yield f"h = {h.write(scene.names, TEXT, _MOST_PARTS_PRINTED if cut else None)}{cut}"
    if summary.training_errors:
        yield f"Training errors: {summary.training_errors:,}"
    if summary.witness:
        yield textwrap.fill(f"Witness: examples {', '.join(map(str, summary.witness))}", 100)
    if summary.explanation:
        yield textwrap.fill(summary.explanation, 100)
    if test and h is not None and test.labelled:
        yield f"Test errors: {answer['test_errors']:,} of {test.sample.m:,}"
    elif test and h is not None:
        yield "Predictions:"
        for name, sign in zip(test.sample.row_names or count(1), answer["predictions"], strict=False):
            yield f"  {name}  {sign}"


def _bounds_asked(options: Namespace, delta: float) -> tuple[str, list[BoundValue]]:
    """With words for what they are about."""
    if [options.class_id, options.size, options.vc].count(None) != 2:
        raise InputError("Give one of --class, --size and --vc.")
    if options.class_id is not None:
        given = {key: getattr(options, key) for key in ("k", "learner", "epsilon", "m")}
        values = functions.bounds(options.class_id, options.n, delta=delta, noise=options.noise or 0.0, **given)
        return f"{options.class_id}, n = {functions.variables_bounded(options.class_id, options.n)[0]}", values
    if (options.n, options.k, options.learner) != (None, None, None):
        raise InputError("-n, -k and --learner belong to --class.")
    noise = noise_rate(options.noise or 0.0)
    found = by_dimension(options.vc, noise) if options.size is None else by_size(options.size, noise)
    about = f"d = {options.vc}" if options.size is None else f"|H| = {options.size}"
    return about, bound_values(found, options.epsilon, options.m, delta)


def bound(options: Namespace) -> Iterator[str]:
    delta = 0.05 if options.delta is None else options.delta
    about, values = _bounds_asked(options, delta)
    if options.json:
        yield json.dumps({"bounds": [_public(value) for value in values]})
        return
    if not values:
        noisy = options.noise and options.learner != "fewest-errors"
        yield "No bound is offered for this learner" + (
            ": with noisy labels, use --learner fewest-errors." if noisy else "."
        )
        return
    given = f"ε = {values[0].epsilon:g}" if options.m is None else f"m = {whole(options.m)}"
    yield f"{about}, {given}, δ = {delta:g}"
    width = 2 + max(24, *(len(value.name) for value in values))
    for value in values:
        answer = f"m = {whole(value.m)}" if options.m is None else f"ε = {rounded(value.epsilon)}"
        event = "" if value.event == "error" else f"  (on the {value.event})"
        answer += " (vacuous)" if value.vacuous else ""
        yield f"  {value.name:<{width}}{answer:<22}{value.formula}{event}"
    yield from dict.fromkeys(value.condition for value in values if value.condition)


def trials(options: Namespace) -> Iterator[str]:
    given = {
        key: getattr(options, key) for key in ("n", "k", "target", "distribution", "noise", "m", "epsilon", "delta")
    }
    start, notices = None, []
    if options.scene:
        opened = open_examples(options.scene, _choices(options), options.class_id, options.encoding)
        start, notices = opened.scene, list(opened.dataset.notices)
    elif _choices(options) != Choices() or options.encoding:
        raise InputError("The options for reading a data file were given without a file.")
    scene = setup_edits.for_trials(
        start, class_id=options.class_id, learner_id=options.learner, seed=options.seed, **given
    )
    scene = running(scene, code_of(options.learner))
    if options.csv:
        _require_writable(options.csv, options.scene, _learner_path(options))
    for tally in shared_tallies(scene.experiment, options.trials, min(os.cpu_count() or 1, 8)):
        if sys.stderr.isatty():
            bar = f"[{'#' * (30 * tally.count // options.trials):<30}] {tally.count:,} of {options.trials:,}"
            print(
                f"\r{' ' * len(bar) if tally.count == options.trials else bar}\r", end="", file=sys.stderr, flush=True
            )
    if options.csv:
        write_whole(options.csv, "".join(trials_csv(tally)))
    if options.json:
        yield json.dumps(_public(trials_of(scene, tally), "errors") | {"notices": notices})
        return
    yield from (f"Note: {notice}" for notice in notices)
    yield "\n".join(_report(scene, tally))


def _report(scene: Scene, tally: Tally) -> Iterator[str]:
    (low, high), best = tally.interval, tally.realizability.best
    yield f"{scene.method.class_id} by {scene.method.learner_id}, n = {scene.n}, m = {scene.m:,}, seed {scene.seed}"
    if scene.uses_target and scene.reveals(Secret.TARGET):
        yield formula(scene.source.target, scene.names, "Target c", _MOST_PARTS_PRINTED)
    yield f"A run fails when its {EVENT_NAMES[tally.realizability.event]} is above ε = {scene.epsilon:g}."
    if tally.realizability.agnostic and best:
        least = error_text(tally.realizability.least_error)
        yield f"Least true error in H: {least} ({'exact' if best.exact else 'an estimate'})"
    yield (
        f"{tally.failures:,} of {counted(tally.count, 'run')} failed: {percent(tally.failure_rate)} "
        f"(95% interval {percent(low)} to {percent(high)}), beside δ = {percent(scene.delta)}"
    )
    if len(tally.unanswered):
        yield f"{len(tally.unanswered):,} of them ended without a hypothesis."
    if tally.unsure.any():
        yield f"{tally.unsure.sum():,} estimates are too close to ε to call, and count by their value."
    if tally.mean_error is not None:
        yield f"Mean true error: {rounded(tally.mean_error, 4)}"


def figure(options: Namespace) -> Iterator[str]:
    from pac_explorer.figures.system import require_qt

    opened = _opened(options)
    test, notices = _test_file(options, opened)
    _require_writable(options.output, options.file, options.test, _learner_path(options))
    require_qt(window=False)
    from pac_explorer.figures import export, page, theme
    from pac_explorer.views.slides import Subject, slide_of

    size, scene = None if options.size is None else page.parse_size(options.size), opened.scene
    if options.crop and size:
        raise InputError("Give --size or --crop, not both.")
    if options.output.suffix.lower() == ".png" and not options.crop:
        size = size or page.DEFAULT_SIZE  # scripts rely on an image's pixels
    if options.steps:
        scene = scene.showing(panel="algorithm", moves_steps=True)
    if options.chart:
        scene = scene.showing(chart=options.chart)
    export.start_without_display()
    now = run_for(
        scene.showing(veiled=False), test=test.sample if test else None, test_labelled=bool(test and test.labelled)
    )
    if now.fit and now.fit.report and now.fit.report.failed:
        raise InputError(now.fit.report.sentence)
    what: Subject = "chart" if options.chart else "proof" if options.proof else "picture"
    slide = partial(slide_of, what=what, caption=not options.no_caption, legend=not options.no_legend)
    export.write_figure(now, options.output, size, slide, theme.Theme())
    lines = [*(f"Note: {notice}" for notice in notices), f"Wrote {options.output}"]
    yield json.dumps({"output": str(options.output), "notices": notices}) if options.json else "\n".join(lines)


def export(options: Namespace) -> Iterator[str]:
    from pac_explorer.figures.system import require_qt

    if bool(options.lessons) == options.course:
        raise InputError("Name either the lessons to export, or --course.")
    paths = course() if options.course else [each for given in options.lessons for each in lessons_at(given)]
    lessons = [open_lesson(path, partial(print, f"Note: {path.name}:", file=sys.stderr)) for path in paths]
    _require_writable(options.output, *paths)
    require_qt(window=False)
    from pac_explorer.figures.export import start_without_display, write_lessons
    from pac_explorer.figures.page import parse_size

    size = None if options.size is None else parse_size(options.size)
    start_without_display()
    count = write_lessons(lessons, Work(), options.output, size, "light", COURSE_TITLE * options.course)
    answer = {"output": str(options.output), "slides": count}
    yield json.dumps(answer) if options.json else f"Wrote {options.output}: {counted(count, 'slide')}"


def mark(options: Namespace) -> Iterator[str]:
    notices: list[str] = []
    lesson = open_lesson(options.lesson, notices.append)
    scores = load_scores(_scores_file(options.lesson))
    if options.csv:
        _require_writable(options.csv, options.lesson, options.folder if options.folder.exists() else None)
    for task in changed_tasks(lesson):
        if options.current:
            lesson = ruling_on(lesson, task.id, as_it_is_now=True)
        elif task.marked_as == "given":
            notices.append(
                f"“{task.title}” has been {task.change} since the homework was handed out. Each student is marked "
                "on the tasks that they were given; --current marks all on the tasks as they are now."
            )
    marks = grades.mark_folder(lesson, options.folder)
    if options.csv:
        write_whole(options.csv, grades.grades_csv(marks, scores))
    if options.json:
        yield json.dumps(grades.grades_json(marks, scores) | {"notices": notices})
        return
    yield from (f"Note: {notice}" for notice in notices)
    yield f"{counted(len(marks.students), 'student')}, out of {marks.worth:g} points"
    for each in marks.students:
        unread = sum(task.unread(scores) for task in each.tasks)
        waiting = f"  ({counted(unread, 'written answer')} to score in the window)" if unread else ""
        platform_id = f", {each.platform_id}" if each.platform_id else ""
        yield _printable(f"{each.score(scores):6g}  {each.name}{platform_id}{waiting}")
        yield from (_printable(f"        ! {flag}") for flag in each.flags)
    yield from (_printable(f"Not marked: {file!r}. {reason}") for file, reason in marks.unreadable)
    yield from (f"No student's work: {file!r}. {reason}" for file, reason in marks.ignored)


def _printable(line: str) -> str:
    """A student chooses the name of their file, and must not steer the teacher's terminal with it."""
    return "".join(sign if sign.isprintable() else "\ufffd" for sign in line)


def _scores_file(lesson: Path) -> Path:
    if not is_built_in(lesson):
        return scores_beside(lesson)
    from pac_explorer.ui.home import scores_file  # only then is Qt needed, which knows the user's data folder

    return scores_file(lesson)


def check(options: Namespace) -> Iterator[str]:
    result = functions.check(options.learner, options.class_id, options.n, k=options.k)
    if options.json:
        yield json.dumps(_public(result))
    elif result.sample is None:
        yield f"Right on all {result.tried:,} samples. That is a test, not a proof."
    elif result.slow:
        yield str(result.fault)
    else:
        yield f"It fails on {'this sample:' if result.sample else 'the empty sample.'}"
        yield from (f"  {row}" for row in result.sample)
        yield str(result.fault)


def growth(options: Namespace) -> Iterator[str]:
    opened = _points_read(options)
    scene, notices = setup_edits.with_method(opened.scene, options.class_id, None, options.k), opened.dataset.notices
    points, method, m = Points.of(scene.sample), scene.method.deciding(), scene.sample.m
    found = count_labellings(points, method)
    exact = found.exact and m == len(points.X)
    complexity = exact_rademacher(points, method, found) if exact else None
    answer: dict[str, Any] = {"examples": m, "labellings": found.count, "exact": exact}
    answer |= {"shattered": found.shattered if m == len(points.X) or not found.shattered else None}
    answer |= {"sauer": sauer_bound(method, scene.sample), "rademacher": complexity}
    if complexity is None and m <= _MOST_FLIPPED:
        *_, fits = coin_fits(points, method, _FLIPS)
        answer["rademacher_estimate" if exact else "rademacher"] = fits.complexity
        answer["rademacher_is_lower_bound"] = not fits.proved
    if options.json:
        yield json.dumps(answer | {"notices": list(notices)})
        return
    yield from (f"Note: {notice}" for notice in notices)
    count = f"{'' if exact else 'at least '}{whole(found.count)} of {whole(2**m)} labellings"
    yield f"{method.title} on {counted(m, 'example')}: {count}"
    if answer["shattered"]:
        yield "The class shatters them."
    if answer["sauer"]:
        yield f"Sauer's bound: {whole(answer['sauer'])}"
    if complexity is not None:
        yield f"Rademacher complexity: {fraction_text(complexity, 6)}"
    elif m <= _MOST_FLIPPED:
        least = "" if fits.proved else "at least "
        yield f"Rademacher complexity: {least}about {rounded(fits.complexity, 2)}, from {_FLIPS} flips of the coins"
        if not fits.proved:
            yield "That is a lower bound, since not every fit to the coins is proved best."


def _points_read(options: Namespace) -> Opened:
    """A file of points needs no labels."""
    try:
        return _read(options)
    except InputError as refusal:
        try:
            choices = replace(_choices(options), same_label=True)
            return open_examples(options.file, choices, options.class_id, options.encoding)
        except InputError:
            raise refusal from None


def online(options: Namespace) -> Iterator[str]:
    opened = _read(options)
    scene = setup_edits.with_method(opened.scene, options.class_id, None, options.k)
    stored = scene.online_learner.id if scene.online_learner else None
    match = Match(scene.sample, scene.method.deciding(), learner_of(scene.method, options.learner or stored).id)
    record, found = play(match), standing(match)
    if options.json:
        answer = {"mistakes": len(record.mistakes), "predictions": [TEXT.sign(each) for each in record.said.tolist()]}
        rest = {"bound": found.bound and found.bound.value, "witness": (found.fit.witness + 1).tolist() or None}
        yield json.dumps(answer | rest | {"notices": list(opened.dataset.notices)})
        return
    yield from (f"Note: {notice}" for notice in opened.dataset.notices)
    yield f"{match.learner.name}: {counted(len(record.mistakes), 'mistake')} in {counted(scene.sample.m, 'round')}"
    if len(record.mistakes):
        yield f"Wrong on {Words.about(scene.sample).rows(record.mistakes)}"
    if found.contradicted:
        yield textwrap.fill(f"No {scene.method.noun} fits. {found.fit.reason}", 100)
    if found.bound:
        yield f"Bound: {found.bound.formula} = {bound_text(found.bound)}. {found.bound.remark}".strip()
    else:
        yield "The bound is withdrawn." if found.withdrawn else "No mistake bound is offered."


def classes(options: Namespace) -> Iterator[str]:
    entries: list[dict[str, Any]] = [
        {
            "id": c.id,
            "name": c.name,
            "summary": c.summary,
            "domains": list(c.domains),
            "k": c.default_k or None,
            "learners": [learner.id for learner in c.learners],
            "online_learners": offered_ids(Method.of(c.id), c.takes(bits=True)),
        }
        for c in catalog.CLASSES
    ]
    if options.json:
        yield json.dumps({"classes": entries})
        return
    for entry in entries:
        yield f"{entry['id']:<22}{entry['summary']}" + (f" (default k = {entry['k']})" if entry["k"] else "")
        yield f"{'':<22}learners: {', '.join(entry['learners'])}"
        yield f"{'':<22}online: {', '.join(entry['online_learners'])}"


def version(options: Namespace) -> Iterator[str]:
    from importlib.metadata import version as installed

    yield f"pac-explorer {installed('pac-explorer')}"


RUN: dict[str, Callable[[Namespace], Iterator[str]]] = {
    f.__name__: f for f in (learn, bound, trials, figure, export, mark, check, growth, online, classes, version)
}
