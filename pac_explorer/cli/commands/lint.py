"""`lint`: the mistakes in a lesson, each with its line."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.model.core.notation import counted


def listed_problems(lesson: Lesson, path: Path, with_file: bool) -> list[dict[str, Any]]:
    from pac_explorer.lessons.checking import missing_numbers, problems_of  # the other commands need no typesetting

    problems = sorted([*problems_of(lesson), *missing_numbers(lesson, Work())])
    return [
        {"line": each.line, "message": each.message} | ({"file": str(path)} if with_file else {}) for each in problems
    ]


def problem_line(problem: dict[str, Any]) -> str:
    where = f"{problem['file']}, line" if "file" in problem else "Line"
    return f"{where} {problem['line']}: {problem['message']}"


def lint(options: Namespace) -> Iterator[str]:
    from pac_explorer.files.lesson_file import open_lesson

    notices: list[str] = []
    lesson = open_lesson(options.lesson, notices.append)
    problems = [*({"line": 1, "message": each} for each in notices), *listed_problems(lesson, options.lesson, False)]
    summary = f"{options.lesson.name} has {counted(len(problems), 'problem') if problems else 'no problems'}."
    yield json.dumps({"problems": problems}) if options.json else "\n".join([*map(problem_line, problems), summary])
