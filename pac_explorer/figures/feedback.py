"""A zip with a PDF of feedback for each student."""

import io
import re
import zipfile
from pathlib import Path

from pac_explorer.figures.report import report_pdf
from pac_explorer.files.atomic import write_whole
from pac_explorer.files.grades import Grades
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.marking import Marked
from pac_explorer.lessons.report import feedback_of
from pac_explorer.lessons.scores import Scores
from pac_explorer.lessons.students import folded
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.symbols import USUAL


def _path_for(student: Marked, taken: set[str]) -> str:
    """A student chooses their name, which must not lead out of the folder that the zip is unpacked into."""
    name = re.sub(r"[^\w ()'-]", "", student.name)[:80].strip() or "student"
    wanted = re.sub(r'[\\:*?"<>|\x00-\x1f]', "-", student.feedback_path) or f"{name} - feedback.pdf"
    path, number = wanted, 1
    while folded(path) in taken:
        number += 1
        path = f"{wanted.removesuffix('.pdf')} {number}.pdf"
    taken.add(folded(path))
    return path


def write_feedback(path: Path, grades: Grades, scores: Scores, with_solutions: bool) -> None:
    content, lesson, taken = io.BytesIO(), grades.lesson, set[str]()
    with zipfile.ZipFile(content, "w") as archive:
        for count, student in enumerate(grades.students):
            heartbeat(count / len(grades.students))
            parts = feedback_of(lesson, student, scores, with_solutions, Work())
            pdf = report_pdf(parts, f"Feedback on {lesson.title}", (lesson.symbols or USUAL).labels)
            archive.writestr(_path_for(student, taken), pdf.data)
    write_whole(path, content.getvalue())
