"""`figure` and `export`, which paint into a file and so need Qt."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from pac_explorer.cli.commands.inputs import (
    learner_path,
    open_for_learning,
    read_test_file,
)
from pac_explorer.cli.commands.lint import listed_problems, problem_line
from pac_explorer.cli.commands.outputs import notes, require_writable, start_painting
from pac_explorer.files.chapters import COURSE_TITLE, course
from pac_explorer.files.kinds import lessons_at
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.views.runs import run_for


def figure(options: Namespace) -> Iterator[str]:
    opened = open_for_learning(options)
    test, notices = read_test_file(options, opened)
    require_writable(options.output, options.file, options.test, learner_path(options))
    start_painting()
    from pac_explorer.figures import export, page, theme
    from pac_explorer.views.captions import Subject, captioned_figure

    scene = opened.scene
    size = None if options.size is None else page.parse_size(options.size)
    if options.crop and size:
        raise InputError("Give --size or --crop, not both.")
    if options.output.suffix.lower() == ".png" and not options.crop:
        size = size or page.DEFAULT_SIZE  # scripts rely on an image's pixels
    if options.steps:
        scene = scene.showing(panel="algorithm", moves_steps=True)
    if options.chart:
        scene = scene.showing(chart=options.chart)
    run = run_for(
        scene.showing(veiled=False), test=test.sample if test else None, test_labelled=bool(test and test.labelled)
    )
    if run.fit and run.fit.report and run.fit.report.failed:
        raise InputError(run.fit.report.sentence)
    what: Subject = "picture"
    if options.chart:
        what = "chart"
    elif options.proof:
        what = "proof"
    draw = partial(captioned_figure, what=what, caption=not options.no_caption, legend=not options.no_legend)
    export.write_figure(run, options.output, size, draw, theme.Theme())
    lines = [*notes(notices), f"Wrote {options.output}"]
    yield json.dumps({"output": str(options.output), "notices": notices}) if options.json else "\n".join(lines)


def export(options: Namespace) -> Iterator[str]:
    if bool(options.lessons) == options.course:
        raise InputError("Name either the lessons to export, or --course.")
    paths = course() if options.course else [each for given in options.lessons for each in lessons_at(given)]
    lessons = [open_lesson(path, partial(print, f"Note: {path.name}:", file=sys.stderr)) for path in paths]
    require_writable(options.output, *paths)
    start_painting()
    from pac_explorer.figures.export import write_lessons
    from pac_explorer.figures.page import parse_size

    size = None if options.size is None else parse_size(options.size)
    title = COURSE_TITLE if options.course else ""
    count = write_lessons(lessons, Work(), options.output, size, "light", title, options.notes)
    problems = [
        each
        for path, lesson in zip(paths, lessons, strict=True)
        for each in listed_problems(lesson, path, len(paths) > 1)
    ]
    what = "page" if options.notes else "slide"
    lines = [*map(problem_line, problems), f"Wrote {options.output}: {counted(count, what)}"]
    yield (
        json.dumps({"output": str(options.output), f"{what}s": count, "problems": problems})
        if options.json
        else "\n".join(lines)
    )
