from pathlib import Path

from pac_explorer.files.lesson_file import open_work
from pac_explorer.files.scene_file import open_desk
from pac_explorer.scene.goals import progress

HOMEWORK = Path(__file__).parent / "versions" / "homework-1.pac"


def test_homework_of_version_1_opens_with_its_task_and_as_a_plain_scene():
    desk, task = open_work(HOMEWORK)
    assert (task.scene.examples.m, desk.scene.examples.m, open_desk(HOMEWORK).scene.examples.m) == (5, 6, 6)
    assert progress(task.goal, desk.scene, task.scene)[0]
    assert desk.other.by_hand and not desk.other.drawing and desk.other.examples.m == 3
