from pathlib import Path

from pac_explorer.files.lesson_file import open_work
from pac_explorer.files.scene_file import open_scenes
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.tasks import scene_checks
from pac_explorer.scene.scene import Mode

HOMEWORK = Path(__file__).parent / "versions" / "homework-1.pac"


def test_homework_of_version_1_opens_with_its_task_and_as_a_plain_scene():
    scenes, page = open_work(HOMEWORK)
    assert (page.scene.examples.m, scenes.scene.examples.m, open_scenes(HOMEWORK).scene.examples.m) == (5, 6, 6)
    assert [check.met for check in scene_checks(page.task, scenes.scene, page.scene, Work())] == [True] * 3
    assert scenes.used[0].mode is Mode.EDITED_DRAWS and scenes.used[0].examples.m == 3
