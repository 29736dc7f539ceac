"""`mark`: mark the hand-ins of a homework."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from pac_explorer.cli.commands.outputs import notes, require_writable
from pac_explorer.files import grades
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.chapters import is_built_in
from pac_explorer.files.editions import changed_tasks
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.files.scores import load_scores, scores_beside
from pac_explorer.lessons.editions import ruling_on
from pac_explorer.model.core.notation import counted


def mark(options: Namespace) -> Iterator[str]:
    notices: list[str] = []
    lesson = open_lesson(options.lesson, notices.append)
    scores = load_scores(_scores_file(options.lesson))
    if options.csv:
        require_writable(options.csv, options.lesson, options.folder if options.folder.exists() else None)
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
    yield from notes(notices)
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
