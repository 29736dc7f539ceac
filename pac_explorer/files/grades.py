"""A folder of hand-ins marked, the teacher's scores for written answers, and the grades as CSV."""

import csv
import io
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any

from pac_explorer.files.atomic import read_whole, write_whole
from pac_explorer.files.examples_csv import spreadsheet_text
from pac_explorer.files.hand_in import parse_hand_in
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.files.submissions import Submission, submissions
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Size
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.marking import HandIn, Marked, Scores, marked, require_belonging, require_markable
from pac_explorer.lessons.versions import name_key
from pac_explorer.model.core.budget import heartbeat, time_limited
from pac_explorer.model.core.errors import InputError

VERSION = 1
_SECONDS_FOR_A_STUDENT = 60


@dataclass
class Grades:
    lesson: Lesson
    students: list[Marked] = field(default_factory=list)
    unreadable: list[tuple[str, str]] = field(default_factory=list)  # each file with the reason


def mark_folder(lesson: Lesson, place: Path) -> Grades:
    """Of several files with one name inside, the one handed in last counts."""
    require_markable(lesson)
    grades, by_student, work = Grades(lesson), dict[str, list[tuple[str, HandIn]]](), Work()
    for each in submissions(place):
        heartbeat()
        try:
            hand_in = _hand_in_of(each)
            require_belonging(hand_in, lesson)
            by_student.setdefault(name_key(hand_in.student), []).append((each.name, hand_in))
        except InputError as error:
            grades.unreadable.append((each.name, str(error)))
    for count, (_, found) in enumerate(sorted(by_student.items())):
        file, hand_in = max(found, key=lambda pair: (pair[1].time, -len(pair[0])))
        duplicate = f"A duplicate: of the files of {hand_in.student}, the last to be handed in is marked, {file}."
        grades.unreadable += [(name, duplicate) for name, other in found if other is not hand_in]
        try:
            with time_limited(_SECONDS_FOR_A_STUDENT, progress=count / len(by_student)):
                grades.students.append(marked(file, hand_in, lesson, work))
        except TimeoutError:
            grades.unreadable.append((file, f"Checking it takes more than {_SECONDS_FOR_A_STUDENT} seconds."))
        except Exception as fault:  # one strange scene must not cost the whole class its marks
            grades.unreadable.append((file, f"Checking it failed, through a fault in PAC Explorer: {fault!r:.200}"))
    grades.unreadable.sort()
    return grades


def _hand_in_of(found: Submission) -> HandIn:
    name = PurePosixPath(found.name).name
    if name.lower().endswith(".pdf"):
        raise InputError("A PDF is for reading. Only the file that Hand in writes can be marked.")
    return parse_hand_in(found.read(), name)


class _StoredScores(Stored, kw_only=True):
    scores: dict[str, Size]


def scores_beside(lesson_path: Path) -> Path:
    """Never among the hand-ins, where a student could put one."""
    return lesson_path.with_suffix(".pacscores")


def carry_scores(old_lesson: Path, new_lesson: Path) -> None:
    """For a lesson that is saved under another name."""
    if scores_beside(old_lesson).exists() and not scores_beside(new_lesson).exists():
        write_whole(scores_beside(new_lesson), bytes(read_whole(scores_beside(old_lesson))))


def load_scores(path: Path) -> dict[str, float]:
    if not path.exists():
        return {}
    with reading(read_whole(path), "scores", VERSION, path.name, _StoredScores) as stored:
        return stored.scores


def save_score(path: Path, key: str, score: float | None) -> dict[str, float]:
    """Returns them all, with those that another window has given meanwhile."""
    scores = {other: value for other, value in load_scores(path).items() if other != key}
    scores |= {} if score is None else {key: score}
    with suppress(OSError):  # the write will name the cause
        path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, document("scores", VERSION, _StoredScores(scores=scores)))
    return scores


def grades_json(grades: Grades, scores: Scores) -> dict[str, Any]:
    def student(each: Marked) -> dict[str, Any]:
        tasks = [
            {
                "title": task.page.title,
                "score": task.score(scores),
                "points": task.goal.worth,
                "met": task.met,
                "reasons": [check.reason for check in task.checks],
                "unread": task.unread(scores),
            }
            for task in each.tasks
        ]
        return {"file": each.file, "name": each.hand_in.student, "score": each.score(scores), "tasks": tasks}

    unreadable = [{"file": file, "reason": reason} for file, reason in grades.unreadable]
    return {"students": [*map(student, grades.students)], "unreadable": unreadable}


def grades_csv(grades: Grades, scores: Scores) -> bytes:
    """With a byte-order mark, without which Excel misreads every accent."""
    writer = csv.writer(text := io.StringIO())
    titles = [spreadsheet_text(f"{page.title} ({goal.worth:g})") for page, goal in grades.lesson.tasks]
    writer.writerow(["name", *titles, "score", "unread", "file"])
    for each in grades.students:
        points = [f"{value:g}" for value in (*(task.score(scores) for task in each.tasks), each.score(scores))]
        unread = sum(task.unread(scores) for task in each.tasks)
        writer.writerow([spreadsheet_text(each.hand_in.student), *points, unread, spreadsheet_text(each.file)])
    return text.getvalue().encode("utf-8-sig")
