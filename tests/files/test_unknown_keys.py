"""What a lesson or a scene says that nothing reads is reported, with its place."""

import json
from pathlib import Path

import pytest

from pac_explorer.cli.main import main
from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson, open_work

VERSIONS = Path(__file__).parent / "versions"


def notices_of(path):
    notices = []
    (open_work if path.suffix == ".pac" else open_lesson)(path, notices.append)
    return notices


@pytest.mark.parametrize(
    "path", [*course(), *VERSIONS.glob("*.pac"), *VERSIONS.glob("*.paclesson")], ids=lambda p: p.name
)
def test_the_course_and_the_files_of_every_release_are_wholly_understood(path):
    assert notices_of(path) == []


@pytest.mark.parametrize(
    ("old", "new", "notice"),
    [
        ('"summary"', '"sumary"', "The key “sumary” is unknown, and has no effect. Did you mean “summary”?"),
        (
            '"notes": "h lies',
            '"note": "h lies',
            "Page 3: The key “note” is unknown, and has no effect. Did you mean “notes”?",
        ),
        ('"m": 25', '"M": 25', "Page 3: The key “M” in “scene” is unknown, and has no effect. Did you mean “m”?"),
        (
            '"tolerance": 0.003',
            '"tolerence": 0.003',
            "Page 3: The key “tolerence” in “goal > conditions 1” is unknown, and has no effect. "
            "Did you mean “tolerance”?",
        ),
        (
            '"added": true',
            '"colour": true',
            "Page 1: The key “colour” in “goal > conditions 4” is unknown, and has no effect.",
        ),
        (
            '"best",',
            '"bset",',
            "Page 1: The name “bset” in “scene > view > hidden 1” is unknown, and has no effect. Did you mean “best”?",
        ),
        (
            '"chart": "trials"',
            '"chart": "trals"',
            "Page 5: The name “trals” in “scene > view > chart” is unknown, and has no effect. Did you mean “trials”?",
        ),
        ('"m": 25', '"m": 2, "m": 25', "The key “m” stands twice in one place, and only the last counts."),
    ],
)
def test_a_slip_in_a_lesson_is_named_with_its_place(tmp_path, old, new, notice):
    path = tmp_path / "mine.paclesson"
    path.write_text((VERSIONS / "homework-2.paclesson").read_text("utf-8").replace(old, new, 1), "utf-8")
    assert notices_of(path) == [notice]


def test_every_command_that_reads_a_scene_says_so(tmp_path, capsys):
    examples = {"type": "reals", "variables": ["x", "y"], "rows": ["0 0 +"]}
    scene = {"class": "rectangle", "epsilom": 0.3, "m": 5, "examples": examples}
    path = tmp_path / "mine.pac"
    path.write_text(json.dumps({"format": "pac-explorer scene", "version": 2, "scene": scene}))
    for words in (["learn"], ["growth"], ["online"], ["trials", "--trials", "5"], ["learn", "--json"]):
        assert main([words[0], str(path), *words[1:]]) == 0
        assert "epsilom" in "".join(capsys.readouterr())


def test_marking_and_exporting_say_so(tmp_path, capsys):
    examples = {"type": "reals", "variables": ["x", "y"], "rows": []}
    task = {"conditions": [{"type": "answer", "kind": "number", "value": 1, "tolerence": 2}]}
    page = {"scene": {"class": "rectangle", "examples": examples}, "goal": task}
    path = tmp_path / "mine.paclesson"
    path.write_text(json.dumps({"format": "pac-explorer lesson", "version": 2, "pages": [page]}))
    for words in (["mark", path, tmp_path], ["export", path, "-o", tmp_path / "out.pdf"]):
        assert main([*map(str, words), "--json"]) == 0
        assert "tolerence" in "".join(capsys.readouterr())
