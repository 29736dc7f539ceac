"""The one file that a student hands in (*.pacwork). It holds inputs only: no verdict and no score."""

from dataclasses import replace
from pathlib import Path

from msgspec import field

from pac_explorer.files.atomic import write_whole
from pac_explorer.files.fingerprints import edition_id, wording_of
from pac_explorer.files.scene_file import StoredScene
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.lessons.carrying import carried_over
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.editions import edition_named
from pac_explorer.lessons.lesson import Lesson, tasks_among
from pac_explorer.lessons.marking import HandIn, Solution
from pac_explorer.lessons.students import Student, checked_name, folded, timestamp
from pac_explorer.model.core.errors import InputError

SUFFIX = ".pacwork"
VERSION = 2
MOST_BYTES = 20_000_000
_LONGEST_DETAIL = 100


class _StoredSolution(Stored, kw_only=True):
    id: str
    replies: dict[str, str] = field(default_factory=dict)
    wording: str = ""
    start: StoredScene | None = None
    scene: StoredScene

    @staticmethod
    def of(task: str, solution: Solution) -> "_StoredSolution":
        start = StoredScene.of(solution.start) if solution.start else None
        scene = StoredScene.of(solution.scene)
        return _StoredSolution(
            id=task, replies=dict(solution.replies), wording=solution.wording, start=start, scene=scene
        )

    def restored(self) -> Solution:
        return Solution(
            self.scene.restored(), self.replies, self.wording, self.start.restored() if self.start else None
        )


class _StoredHandIn(Stored, kw_only=True):
    student: str
    detail: str = ""
    work: str = ""
    begun: str = ""
    branch: str = ""
    lesson: str
    lesson_id: str = ""
    edition: str = ""
    time: str = ""
    tasks: list[_StoredSolution]


def hand_in_of(source: Document, student: Student) -> HandIn:
    assert source.master and source.lesson
    solutions = source.solutions()
    for page, task in source.lesson.tasks:
        solutions[task.id] = replace(
            solutions[task.id], wording=wording_of(page), start=page.scene if task.free else None
        )
    return HandIn(student, source.master.title, timestamp(), solutions, source.master.id, edition_of(source.master))


def take_up_corrected(hand_in: HandIn, into: Document) -> None:
    """The document holds this student's version of the homework, which may have been corrected since."""
    assert into.lesson
    solutions = dict(hand_in.solutions)
    for page, task in into.lesson.tasks:
        solution = solutions.get(task.id)
        if solution and solution.wording not in ("", wording_of(page)):
            into.corrected.add(page.id)
            scene = carried_over(task, solution.scene, solution.start or solution.scene, page.scene)
            solutions[task.id] = replace(solution, scene=scene)
    into.take_up(replace(hand_in, solutions=solutions))


def edition_of(lesson: Lesson) -> str:
    return lesson.edition or edition_id(lesson.pages)


def surely_answers(hand_in: HandIn, lesson: Lesson) -> bool:
    """Whether more than its tasks' ids says that a hand-in is for this lesson. One for another is refused."""
    title = hand_in.lesson[:80]
    pages = [*lesson.pages, *(page for edition in lesson.editions for page in edition.pages)]
    same_title = folded(hand_in.lesson) in (folded(lesson.title), folded(lesson.id))
    if not any(task.id in hand_in.solutions for _, task in tasks_among(pages)):
        other = "of the same title: none of its tasks is in this one" if same_title else f"“{title}”"
        raise InputError(f"It answers another lesson {other}.")
    if not hand_in.lesson_id or hand_in.lesson_id == lesson.id:
        return same_title or hand_in.lesson_id == lesson.id
    if not edition_named(lesson, hand_in.edition) and hand_in.edition != edition_of(lesson):
        raise InputError(f"It answers another lesson, “{title}”.")
    return same_title


def save_hand_in(path: Path, hand_in: HandIn) -> None:
    student = hand_in.student
    tasks = [_StoredSolution.of(task, solution) for task, solution in hand_in.solutions.items()]
    stored = _StoredHandIn(
        student=student.name,
        detail=student.detail,
        work=student.id,
        begun=student.begun,
        branch=student.branch,
        lesson=hand_in.lesson,
        lesson_id=hand_in.lesson_id,
        edition=hand_in.edition,
        time=hand_in.time,
        tasks=tasks,
    )
    write_whole(path, document("hand-in", VERSION, stored, MOST_BYTES))


def parse_hand_in(data: bytes | bytearray, name: str) -> HandIn:
    if data.startswith(b"%PDF"):  # Canvas gives feedback the name of the file that it answers
        raise InputError(f"{name} is a PDF, such as your teacher's feedback. To read it, change its ending to .pdf.")
    with reading(data, "hand-in", VERSION, name, _StoredHandIn) as stored:
        solutions = {task.id: task.restored() for task in stored.tasks}
        detail = "".join(filter(str.isprintable, stored.detail[:_LONGEST_DETAIL]))
        student = Student(checked_name(stored.student), stored.work, detail, stored.begun, stored.branch)
        return HandIn(student, stored.lesson, stored.time, solutions, stored.lesson_id, stored.edition)
