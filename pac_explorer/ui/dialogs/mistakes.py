"""Saying what will not show in a lesson, before it is presented, exported or handed out."""

from PySide6.QtWidgets import QWidget

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.checking import missing_numbers, problems_of, unchosen_learners
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.markup.problems import Problem
from pac_explorer.model.experiments.learner_spec import id_of
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.session import Session

_MOST_LISTED = 8

FLAWED = "Some of this lesson will not show as it should."


def agrees_despite(parent: QWidget, problems: list[Problem], opening: str, going_on: str) -> bool:
    """True without asking if there are none."""
    lines = [str(each) for each in problems[:_MOST_LISTED]]
    if len(problems) > _MOST_LISTED:
        lines.append(f"There are {len(problems) - _MOST_LISTED:,} more, which the editor shows.")
    return not problems or asking.confirm(parent, "PAC Explorer", "\n\n".join([opening, *lines]), going_on)


def checked(parent: QWidget, session: Session, lesson: Lesson) -> list[Problem]:
    with with_progress(parent, session, "Checking the lesson…"):
        return sorted([*problems_of(lesson), *missing_numbers(lesson, Work())])


def is_ready(parent: QWidget, session: Session, accepted: set[str]) -> bool:
    """What the teacher has once accepted is not brought up again, so that going back to the slides takes one key."""
    lesson, code = session.document.lesson, session.workspace.learner.file
    if lesson is None:
        return True
    problems = [*unchosen_learners(lesson, id_of(code) if code else ""), *checked(parent, session, lesson)]
    new = [each for each in problems if each.message not in accepted]
    if not agrees_despite(parent, new, FLAWED, "Present anyway"):
        return False
    accepted.update(each.message for each in new)
    return True
