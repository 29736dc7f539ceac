"""A folder of hand-ins marked, and the grades as JSON and CSV."""

import csv
import io
import math
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from pac_explorer.files.chapters import built_in_homework, course_lesson, homework_of_version_2
from pac_explorer.files.examples_csv import spreadsheet_text
from pac_explorer.files.fingerprints import wording_of
from pac_explorer.files.hand_in import edition_of, surely_answers
from pac_explorer.files.roll import Entry, call_roll
from pac_explorer.files.submissions import submissions
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.editions import edition_named, pages_by_task, tasks_to_mark
from pac_explorer.lessons.lesson import Edition, Lesson
from pac_explorer.lessons.marking import Marked, TaskMark, marked, require_markable
from pac_explorer.lessons.scores import Scores
from pac_explorer.lessons.tasks import Task
from pac_explorer.model.core.budget import time_limited
from pac_explorer.model.core.notation import listed

_SECONDS_FOR_A_STUDENT = 60


@dataclass
class Grades:
    """The marks of a whole class, and each file that has none, with the reason."""

    lesson: Lesson
    students: list[Marked] = field(default_factory=list)
    unreadable: list[tuple[str, str]] = field(default_factory=list)
    ignored: list[tuple[str, str]] = field(default_factory=list)  # files that are no student's work
    places: tuple[Path, ...] = ()  # where the hand-ins are
    platform: str = ""  # from which the hand-ins came

    @property
    def tasks(self) -> list[tuple[str, Task]]:
        """Each task that anybody was marked on, with its title, in the lesson's order."""
        used = {mark.task.id: (mark.page.title, mark.task) for each in self.students for mark in each.tasks}
        current = {task.id: (page.title, task) for page, task in self.lesson.tasks}
        return [task for key, task in (current | used).items() if key in used or not self.students]

    @property
    def worth(self) -> float:
        return max((each.worth for each in self.students), default=sum(task.worth for _, task in self.tasks))

    def unscored(self, scores: Scores) -> list[tuple[Marked, TaskMark]]:
        return [(each, mark) for each in self.students for mark in each.tasks if mark.unread(scores)]


def _tasks_given(lesson: Lesson, edition: Edition | None) -> Lesson:
    """An edition holds no solutions. A task that is still worded as it was takes that of the lesson."""
    tasks, now = tasks_to_mark(lesson, edition), pages_by_task(lesson.pages)
    pages = []
    for page, task in tasks.tasks:
        current = now.get(task.id)
        is_the_same = current and wording_of(current) == wording_of(page)
        pages.append(replace(page, parts=current.parts, around=current.around) if current and is_the_same else page)
    return replace(tasks, pages=tuple(pages))


def mark_folder(lesson: Lesson, *places: Path) -> Grades:
    """Each place is a folder, a zip or one hand-in."""
    require_markable(lesson)
    roll = call_roll(chain.from_iterable(map(submissions, places)), partial(surely_answers, lesson=lesson))
    grades, work = Grades(lesson, [], roll.unreadable, roll.ignored, places), Work()
    grades.platform = next((each.origin.account.platform for each in roll.entries if each.origin.account), "")
    current_edition, given = edition_of(lesson), dict[str, Lesson]()
    for count, entry in enumerate(roll.entries):
        edition = edition_named(lesson, entry.hand_in.edition)
        if not entry.hand_in.edition and lesson.source == course_lesson(built_in_homework()).source:
            edition = homework_of_version_2()
        if entry.hand_in.edition not in given:
            given[entry.hand_in.edition] = _tasks_given(lesson, edition)
        if edition is None and entry.hand_in.edition not in ("", current_edition):
            entry.flags.append(
                "This student was given a version of the tasks that your lesson file does not hold. "
                "The work is marked against the tasks as they are now."
            )
        if not entry.is_for_this_lesson:
            entry.flags.append(
                f"It was written for a lesson with the same tasks, called “{entry.hand_in.lesson[:80]}”."
            )
        try:
            with time_limited(_SECONDS_FOR_A_STUDENT, progress=count / len(roll.entries)):
                found = marked(entry.file, entry.hand_in, given[entry.hand_in.edition], work, _owner(entry))
            grades.students.append(
                replace(
                    found, platform_id=entry.platform_id, flags=tuple(entry.flags), feedback_path=entry.feedback_path
                )
            )
        except TimeoutError:
            grades.unreadable.append((entry.file, f"Checking it takes more than {_SECONDS_FOR_A_STUDENT} seconds."))
        except Exception as fault:  # one strange scene must not cost the whole class its marks
            reason = f"Checking it failed, through a fault in PAC Explorer: {fault!r:.200}"
            grades.unreadable.append((entry.file, reason))
    all_tasks = grades.tasks
    grades.students = [_with_missing_tasks_flagged(each, all_tasks) for each in grades.students]
    grades.unreadable.sort()
    return grades


def _owner(entry: Entry) -> str:
    return entry.origin.account.key if entry.origin.account else entry.hand_in.student.branch


def _with_missing_tasks_flagged(student: Marked, tasks: list[tuple[str, Task]]) -> Marked:
    missing = [f"“{title}”" for title, task in tasks if student.task(task.id) is None]
    if not missing:
        return student
    flag = f"This student was not given {listed(missing)}, so their score is out of {student.worth:g}."
    return replace(student, flags=(*student.flags, flag))


def grades_json(grades: Grades, scores: Scores) -> dict[str, Any]:
    def student(each: Marked) -> dict[str, Any]:
        tasks = [
            {
                "title": mark.page.title,
                "score": mark.score(scores),
                "points": mark.task.worth,
                "met": mark.met,
                "reasons": [check.reason for check in mark.checks],
                "unread": mark.unread(scores),
                "computed": math.fsum(part.computed or 0 for part in mark.parts),
                "comments": mark.comments(scores),
            }
            for mark in each.tasks
        ]
        return {
            "file": each.file,
            "name": each.name,
            "id": each.platform_id,
            "score": each.score(scores),
            "points": each.worth,
            "flags": list(each.flags),
            "tasks": tasks,
        }

    def files(pairs: list[tuple[str, str]]) -> list[dict[str, str]]:
        return [{"file": file, "reason": reason} for file, reason in pairs]

    return {
        "students": [student(each) for each in grades.students],
        "unreadable": files(grades.unreadable),
        "ignored": files(grades.ignored),
    }


def grades_csv(grades: Grades, scores: Scores) -> bytes:
    """One row for each student. It starts with a byte-order mark, without which Excel misreads every accent."""
    text = io.StringIO()
    writer = csv.writer(text)
    tasks = grades.tasks
    titles = [spreadsheet_text(f"{title} ({task.worth:g})") for title, task in tasks]
    writer.writerow(["name", *titles, "score", "unread", "file", "id", "out of", "flags"])
    for each in grades.students:
        marks = [each.task(task.id) for _, task in tasks]
        points = [f"{mark.score(scores):g}" if mark else "" for mark in marks]
        unread = each.unread(scores)
        name, file, flags = map(spreadsheet_text, (each.name, each.file, " ".join(each.flags)))
        platform_id = _id_cell(each.platform_id or "")
        writer.writerow([name, *points, f"{each.score(scores):g}", unread, file, platform_id, f"{each.worth:g}", flags])
    return text.getvalue().encode("utf-8-sig")


def _id_cell(platform_id: str) -> str:
    """A plain number survives a spreadsheet as it is, and has to match the platform's own sheet."""
    is_plain = platform_id.isascii() and platform_id.isdecimal() and platform_id[0] != "0" and len(platform_id) < 12
    return platform_id if is_plain else spreadsheet_text(platform_id)
