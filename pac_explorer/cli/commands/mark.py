"""`mark`: mark the hand-ins of a homework."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from pac_explorer.cli.commands.outputs import notes, require_writable, start_painting
from pac_explorer.files import grades
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.chapters import is_built_in
from pac_explorer.files.editions import changed_tasks
from pac_explorer.files.gradebook import Filled, filled_in, things_to_know
from pac_explorer.files.gradebook_layouts import ChoiceNeededError
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.files.scores import load_scores, scores_beside
from pac_explorer.files.sheet_cells import read_sheet
from pac_explorer.lessons.editions import ruling_on
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.scores import Scores
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted


def mark(options: Namespace) -> Iterator[str]:
    _require_sound_flags(options)
    notices: list[str] = []
    lesson = _as_ruled(open_lesson(options.lesson, notices.append), options.current, notices)
    scores = load_scores(_scores_file(options.lesson))
    sheet = read_sheet(options.gradebook) if options.gradebook else None
    marks = grades.mark_folder(lesson, options.folder, *options.late)
    try:
        filled = filled_in(sheet, marks, scores, options.column or "") if sheet else None
    except ChoiceNeededError as error:
        raise InputError(f"{error} Name one with --column.") from None
    if not options.json:
        yield from notes(notices)
        yield from map(_printable, _listing(marks, scores, filled))
    if options.feedback:
        start_painting()
        from pac_explorer.figures.feedback import write_feedback

        write_feedback(options.feedback, marks, scores, options.solutions)
    if options.csv:
        write_whole(options.csv, filled.content if filled else grades.grades_csv(marks, scores))
    if options.json:
        yield json.dumps(grades.grades_json(marks, scores) | _about_the_sheet(filled) | {"notices": notices})
    else:
        yield from (f"Wrote {path}" for path in (options.csv, options.feedback) if path)


def _require_sound_flags(options: Namespace) -> None:
    if options.solutions and not options.feedback:
        raise InputError("--solutions goes with --feedback.")
    if options.column and not options.gradebook:
        raise InputError("--column goes with --gradebook.")
    if options.feedback and options.feedback.suffix.lower() != ".zip":
        raise InputError(f"The feedback is a zip, so {options.feedback.name} must end in .zip.")
    inputs = [
        path for path in (options.lesson, options.folder, options.gradebook, *options.late) if path and path.exists()
    ]
    for output in filter(None, (options.csv, options.feedback)):
        require_writable(output, *inputs)


def _as_ruled(lesson: Lesson, as_now: bool, notices: list[str]) -> Lesson:
    for task in changed_tasks(lesson):
        if as_now:
            lesson = ruling_on(lesson, task.id, as_it_is_now=True)
        elif task.marked_as == "given":
            notices.append(
                f"“{task.title}” has been {task.change} since the homework was handed out. Each student is marked "
                "on the tasks that they were given; --current marks all on the tasks as they are now."
            )
    return lesson


def _listing(marks: grades.Grades, scores: Scores, filled: Filled | None) -> Iterator[str]:
    yield f"{counted(len(marks.students), 'student')}, out of {marks.worth:g} points"
    for each in marks.students:
        unread = each.unread(scores)
        waiting = f"  ({counted(unread, 'written answer')} to score in the window)" if unread else ""
        yield f"{each.score(scores):6g}  {each.name_and_id}{waiting}"
        yield from (f"        ! {flag}" for flag in each.flags)
    yield from (f"Not marked: {file!r}. {reason}" for file, reason in marks.unreadable)
    yield from (f"No student's work: {file!r}. {reason}" for file, reason in marks.ignored)
    if filled:
        yield filled.summary
        for heading, lines in things_to_know(marks, scores, filled).items():
            yield from (f"{heading}:", *(f"  {line}" for line in lines))


def _about_the_sheet(filled: Filled | None) -> dict[str, object]:
    if filled is None:
        return {}
    gradebook = {
        "platform": filled.layout.platform or None,
        "column": filled.heading,
        "maximum": filled.maximum,
        "entered": [each.file for each in filled.entered],
        "unmatched": [{"file": file, "reason": reason} for file, reason in filled.unmatched],
        "by_name": [file for file, _ in filled.by_name],
        "other_names": [file for file, _ in filled.other_names],
        "replaced": filled.replaced,
        "missing": filled.missing,
    }
    return {"gradebook": gradebook}


def _printable(line: str) -> str:
    """A student chooses the name of their file, and must not steer the teacher's terminal with it."""
    return "".join(sign if sign.isprintable() else "\ufffd" for sign in line)


def _scores_file(lesson: Path) -> Path:
    if not is_built_in(lesson):
        return scores_beside(lesson)
    from pac_explorer.ui.home import scores_file  # only then is Qt needed, which knows the user's data folder

    return scores_file(lesson)
