"""Whose hand-in each file is. All the students here are made up."""

import csv
import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

from pac_explorer.cli.main import main
from pac_explorer.files.chapters import built_in_homework
from pac_explorer.files.grades import mark_folder
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.files.scores import ScoreFile, load_scores
from pac_explorer.lessons.scores import Note

VERSIONS = Path(__file__).parent / "versions"
SCENE = {"class": "rectangle", "examples": {"type": "reals", "variables": ["x", "y"], "rows": []}}
HALF = {"type": "answer", "kind": "number", "id": "a", "value": 0.5}
WHY = {"type": "answer", "id": "b", "points": 2}
MOODLE = "Alex Roe_{}_assignsubmission_file/week-1.pacwork"
PLATFORMS = {
    "Moodle": (MOODLE, "{}"),
    "Moodle, with a last underscore": ("Alex Roe_{}_assignsubmission_file_/week-1.pacwork", "{}"),
    "Moodle, without folders": ("Alex Roe_{}_assignsubmission_file_week-1.pacwork", "{}"),
    "Canvas": ("roealex_{0}_9{0}_week-1.pacwork", "{}"),
    "Canvas, late": ("roealex_LATE_{0}_9{0}_week-1.pacwork", "{}"),
    "Canvas, anonymous": ("anon_{0}_9{0}_week-1.pacwork", "{}"),
    "Blackboard": ("Week_1_roe{}_attempt_2026-12-01-10-00-00_week-1.pacwork", "roe{}"),
}


@pytest.fixture
def lesson(tmp_path):
    page = {"title": "One half", "scene": SCENE, "goal": {"id": "half", "conditions": [HALF, WHY]}}
    path = tmp_path / "week-1.paclesson"
    path.write_text(json.dumps({"format": "pac-explorer lesson", "version": 2, "title": "Week 1", "pages": [page]}))
    return path


@pytest.fixture
def hand_in(tmp_path):
    """Writes a hand-in below the folder `in`. Without the id of a work, it is one of version 2.0."""

    def write(file, answer, name="Alex Roe", hour=10, work=None):
        content = {"format": "pac-explorer hand-in", "version": 2 if work else 1, "student": name, "work": work}
        tasks = [{"id": "half", "scene": SCENE, "replies": {"a": answer, "b": "Because."}}]
        content |= {"lesson": "Week 1", "time": f"2026-12-01 {hour}:00:00+00:00", "tasks": tasks}
        path = tmp_path / "in" / file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(content))
        return path

    return write


@pytest.fixture
def mark(lesson, tmp_path, capsys):
    def run(*flags, place=tmp_path / "in", lesson=lesson):
        assert main(["mark", str(lesson), str(place), "--json", *map(str, flags)]) == 0
        return json.loads(capsys.readouterr().out)

    return run


def rows(found, *keys):
    return [tuple(student[key] for key in keys) for student in found["students"]]


@pytest.mark.parametrize(("path", "shown"), PLATFORMS.values(), ids=PLATFORMS)
def test_namesakes_are_told_apart_by_the_platforms_id(hand_in, mark, path, shown):
    hand_in(path.format(101), "0.5", hour=10)
    hand_in(path.format(202), "0.7", hour=11)
    found = mark()
    assert rows(found, "id", "score", "flags") == [(shown.format(101), 1, []), (shown.format(202), 0, [])]
    assert found["unreadable"] == []


def test_the_name_of_the_downloaded_zip_is_nobodys_id(hand_in, mark, tmp_path):
    with zipfile.ZipFile(tmp_path / "course_7_12_all.zip", "w") as archive:
        archive.write(hand_in("a", "0.5"), "roealex_101_9101_week-1.pacwork")
    assert rows(mark(place=tmp_path / "course_7_12_all.zip"), "id") == [("101",)]


def test_namesakes_without_a_platform_are_told_apart_by_their_work(hand_in, mark):
    hand_in("one.pacwork", "0.7", hour=10, work="first")
    hand_in("one again.pacwork", "0.5", hour=12, work="first")
    hand_in("other.pacwork", "0.7", hour=11, work="second")
    found = mark()
    assert rows(found, "file", "id", "score") == [("one again.pacwork", None, 1), ("other.pacwork", None, 0)]
    assert all("namesake" in student["flags"][-1] for student in found["students"])
    assert "earlier attempt" in found["students"][0]["flags"][0]
    assert [each["file"] for each in found["unreadable"]] == ["one.pacwork"]


@pytest.mark.parametrize("files", [("hw_2026_12_01.x", "hw_2026_12_02.x"), ("week_1_2_ann.x", "week_1_2_bob.x")])
def test_files_that_only_look_like_those_of_canvas_merge_nobody(hand_in, mark, files):
    hand_in(files[0], "0.5", "Ann", work="a")
    hand_in(files[1], "0.7", "Bob", work="b")
    assert rows(mark(), "name", "score") == [("Ann", 1), ("Bob", 0)]


@pytest.mark.parametrize("prefix", ["HW", "hw"])
def test_nor_do_they_merge_namesakes(hand_in, mark, prefix):
    hand_in(f"{prefix}_1_20231111_AlexRoe.pacwork", "0.5", work="a")
    hand_in(f"{prefix}_1_20232222_AlexRoe.pacwork", "0.7", work="b")
    assert rows(mark(), "id", "score") == [(None, 1), (None, 0)]


def test_on_canvas_a_second_upload_under_another_name_is_the_same_students(hand_in, mark):
    hand_in("roealex_101_9001_week.pacwork", "0.7", work="a")
    hand_in("roealex_101_9002_week.pacwork", "0.5", "20231111", work="b")
    assert rows(mark(), "id", "score") == [("101", 1)]


def test_a_later_attempt_replaces_only_that_students_work_whatever_their_clock_says(hand_in, mark, tmp_path):
    attempt = "Week_1_{}_attempt_2026-12-0{}-10-00-00"
    hand_in(attempt.format("a_roe", 1) + "_w.pacwork", "0.7", hour=18, work="first")
    hand_in(attempt.format("a_roe", 2) + "_w.pacwork", "0.5", hour=11, work="begun anew")
    hand_in(attempt.format("b_roe", 1) + "_w.pacwork", "0.7", hour=12, work="second")
    for username, day in (("a_roe", 1), ("a_roe", 2), ("b_roe", 1), ("cdoe", 1)):
        receipt = f"Name: Alex Roe ({username})\r\nAssignment: Week_1\r\n"
        (tmp_path / "in" / f"{attempt.format(username, day)}.txt").write_bytes(receipt.encode())
    found = mark()
    assert rows(found, "id", "score") == [("a_roe", 1), ("b_roe", 0)]
    assert len(found["ignored"]) == 3 and "damaged" not in json.dumps(found)
    earlier, missing = (each["reason"] for each in found["unreadable"])
    assert "duplicate" in earlier and "no hand-in" in missing


@pytest.mark.parametrize("work", [None, "the owner's"])
@pytest.mark.parametrize("name", ["Alex Roe", "Bo Doe"])
def test_a_copy_is_marked_and_flagged_and_its_owner_keeps_their_mark(hand_in, mark, work, name):
    hand_in(MOODLE.format(101), "0.5", work=work)
    hand_in("Bo Doe_303_assignsubmission_file/mine.pacwork", "0.5", name, work=work)
    hand_in(MOODLE.format(202), "0.5", hour=11, work=work and "a namesake's")
    found = {student["id"]: student for student in mark()["students"]}
    assert [found[each]["score"] for each in ("101", "202", "303")] == [1, 1, 1]
    assert "Bo Doe_303" in found["101"]["flags"][0] and "Alex Roe_101" in found["303"]["flags"][0]
    assert found["202"]["flags"] == []


def test_a_copy_under_another_name_displaces_nobody_without_a_platform_either(hand_in, mark):
    hand_in("alex.pacwork", "0.5", work="a")
    hand_in("bo.pacwork", "0.7", "Bo Doe", hour=15, work="a")
    found = mark()
    assert rows(found, "name", "score") == [("Alex Roe", 1), ("Bo Doe", 0)]
    assert all("copy" in student["flags"][0] for student in found["students"])


def test_a_student_cannot_take_anothers_place_by_the_names_inside_their_zip(hand_in, mark, tmp_path):
    hand_in(MOODLE.format(101), "0.5", work="a")
    forged = hand_in("Bo Doe_303_assignsubmission_file/forged", "0.7", hour=15, work="b")
    with zipfile.ZipFile(forged.with_name("work.zip"), "w") as archive:
        archive.write(forged, MOODLE.format(101))
    forged.unlink()
    assert rows(mark(), "id", "score") == [("101", 1), ("303", 0)]


def save_score(path, key, score):
    ScoreFile(path).update(lambda scores: scores.with_note(key, Note(score)))


def test_a_score_for_a_copy_leaves_that_of_its_owner_alone(hand_in, mark, lesson, tmp_path):
    def written():
        return [each.tasks[0].written[0] for each in mark_folder(open_lesson(lesson), tmp_path / "in").students]

    scores = lesson.with_suffix(".pacscores")
    hand_in(MOODLE.format(101), "0.5", work="a")
    save_score(scores, written()[0].key, 2)
    hand_in(MOODLE.format(202), "0.5", work="a")
    save_score(scores, written()[1].key, 0)
    assert rows(mark(), "id", "score") == [("101", 3), ("202", 1)]
    save_score(scores, written()[0].key, 1)
    (tmp_path / "in" / MOODLE.format(202)).unlink()
    assert rows(mark(), "id", "score") == [("101", 2)]


def test_every_file_is_marked_or_listed(hand_in, mark, tmp_path):
    hand_in(".late/ann.pacwork", "0.5", "Ann", work="a")
    hand_in(".bob.pacwork", "0.5", "Bob", work="b")
    hand_in("._cy.pacwork", "0.5", "Cy", work="c")
    with zipfile.ZipFile(tmp_path / "in" / "di.zip", "w") as archive:
        archive.write(hand_in("../di", "0.5", "Di", work="d"), ".hidden/di.pacwork")
        archive.writestr("__MACOSX/._di.pacwork", "x")
    zipfile.ZipFile(tmp_path / "in" / "empty.zip", "w").close()
    for name in (".DS_Store", ".notes"):
        (tmp_path / "in" / name).write_text("x")
    if os.name == "posix":
        (tmp_path / "in" / "gone").symlink_to("nowhere")
    found = mark()
    assert rows(found, "name") == [("Ann",), ("Bob",), ("Cy",), ("Di",)]
    assert {each["file"] for each in found["ignored"]} == {".DS_Store", "di.zip/__MACOSX/._di.pacwork"}
    links = ["gone"] if os.name == "posix" else []
    assert [each["file"] for each in found["unreadable"]] == [".notes", "empty.zip", *links]


def test_the_csv_has_the_id_and_the_flags_after_its_old_columns(hand_in, mark, tmp_path):
    for number in (101, 202):
        hand_in(MOODLE.format(number), "0.5")
    mark("--csv", tmp_path / "grades.csv")
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        heading, first, _ = csv.reader(file)
    assert heading == ["name", "One half (3)", "score", "unread", "file", "id", "out of", "flags"]
    assert first[:7] == ["Alex Roe", "1", "1", "1", MOODLE.format(101), "101", "3"] and "copy" in first[7]


def test_a_lesson_that_was_retitled_without_an_id_still_marks_its_hand_ins(hand_in, mark, lesson):
    hand_in("a.pacwork", "0.5")
    lesson.write_text(lesson.read_text().replace("Week 1", "The first week"))
    ((score, flags),) = rows(mark(), "score", "flags")
    assert score == 1 and "“Week 1”" in flags[0]


def test_scores_that_version_2_stored_still_count(mark, tmp_path):
    shutil.copy(VERSIONS / "homework-2.paclesson", tmp_path / "own.paclesson")
    shutil.copy(VERSIONS / "scores-1.pacscores", tmp_path / "own.pacscores")
    found = mark(place=VERSIONS / "hand-in-1.pacwork", lesson=tmp_path / "own.paclesson")
    assert rows(found, "score", "flags") == [(17 + 4 * 0.5, [])]


def test_the_command_line_counts_the_scores_for_the_built_in_homework(mark, home):
    before = mark(place=VERSIONS / "hand-in-1.pacwork", lesson=built_in_homework())["students"][0]["score"]
    home.mkdir()
    shutil.copy(VERSIONS / "scores-1.pacscores", home / "homework.pacscores")
    after = mark(place=VERSIONS / "hand-in-1.pacwork", lesson=built_in_homework())["students"][0]["score"]
    assert (before, after) == (17, 17 + 4 * 0.5)


def test_a_score_that_is_given_while_the_file_is_missing_brings_back_the_others(tmp_path):
    file = ScoreFile(tmp_path / "a.pacscores")
    file.update(lambda scores: scores.with_note("first", Note(1)))
    file.path.unlink()
    file.update(lambda scores: scores.with_note("second", Note(2)))
    save_score(file.path, "from another window", 3)
    file.update(lambda scores: scores.with_note("last", Note(4)))
    assert [note.score for note in load_scores(file.path).notes.values()] == [1, 2, 3, 4]
