"""The one file that a student hands in (*.pacwork). It holds inputs only: no verdict and no score."""

from pathlib import Path

from msgspec import field

from pac_explorer.files.atomic import write_whole
from pac_explorer.files.scene_file import StoredScene
from pac_explorer.files.stored import Stored, document, reading
from pac_explorer.lessons.marking import HandIn, Solution
from pac_explorer.lessons.versions import checked_name

SUFFIX = ".pacwork"
VERSION = 1
MOST_BYTES = 20_000_000


class _StoredSolution(Stored, kw_only=True):
    id: str
    replies: dict[str, str] = field(default_factory=dict)
    scene: StoredScene


class _StoredHandIn(Stored, kw_only=True):
    student: str
    lesson: str
    time: str = ""
    tasks: list[_StoredSolution]


def save_hand_in(path: Path, hand_in: HandIn) -> None:
    tasks = [
        _StoredSolution(id=key, replies=dict(each.replies), scene=StoredScene.of(each.scene))
        for key, each in hand_in.solutions.items()
    ]
    stored = _StoredHandIn(student=hand_in.student, lesson=hand_in.lesson, time=hand_in.time, tasks=tasks)
    write_whole(path, document("hand-in", VERSION, stored, MOST_BYTES))


def parse_hand_in(data: bytes | bytearray, name: str) -> HandIn:
    with reading(data, "hand-in", VERSION, name, _StoredHandIn) as stored:
        solutions = {task.id: Solution(task.scene.restored(), task.replies) for task in stored.tasks}
        return HandIn(checked_name(stored.student), stored.lesson, stored.time, solutions)
