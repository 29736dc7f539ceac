"""A week of homework without the window: versions, hand-ins, and their marking."""

import csv
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from benchmarks.students import HOMEWORK, solved
from pac_explorer.cli.main import main
from pac_explorer.files import grades, scores
from pac_explorer.files.chapters import course
from pac_explorer.files.hand_in import save_hand_in
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.handout import handed_out
from pac_explorer.lessons.marking import HandIn, Solution, marked
from pac_explorer.lessons.scores import Note, Scores
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.versions import student_version
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene import setup_edits

LESSON = open_lesson(HOMEWORK)
COMPUTED = sum(task.joint_points for _, task in LESSON.tasks)


def blank(name):
    student = Student(name, id=f"work of {name}")
    tasks = student_version(LESSON, student).tasks
    return HandIn(student, LESSON.title, "2026-01-01", {task.id: Solution(page.scene) for page, task in tasks})


def mark(capsys, place, *flags, lesson=HOMEWORK):
    assert main(["mark", str(lesson), str(place), "--json", *map(str, flags)]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("student", ["Zoë", "00123", "李", *(f"student {number}" for number in range(9))])
def test_every_task_can_be_met_in_every_version_and_none_is_met_at_the_start(student):
    assert [task.page.title for task in marked("", solved(LESSON, student), LESSON, Work()).tasks if not task.met] == []
    assert not any(task.checks and task.met for task in marked("", blank(student), LESSON, Work()).tasks)


def numbers(name):
    scenes = [page.scene for page, task in student_version(LESSON, Student.beginning(name)).tasks if task.varies]
    return [(scene.sample.X.tolist(), scene.epsilon) for scene in scenes]


def test_a_name_seeds_each_task_however_it_is_typed():
    assert numbers("Zoë  Müller") == numbers(" zoe\u0308 MÜLLER")
    assert all(one != other for one, other in zip(numbers("Zoë Müller"), numbers("00123"), strict=True))
    for student in (Student("Zoë Müller"), Student.beginning("Zoë Müller")):
        scene = student_version(LESSON, student).pages[3].scene  # a later release must mark what this one set
        assert (scene.epsilon, scene.delta) == (0.063, 0.026)


@pytest.mark.parametrize(
    "spellings",
    [
        ("Işık", "IŞIK", "ışık"),
        ("İpek Çelik", "İPEK ÇELİK", "ipek çelik"),
        ("O'Neil", "O’Neil", "O´NEIL", "O' Neil"),
        ("山田 太郎", "山田太郎", "山田\u3000太郎"),
        ("김 민수", "김민수"),
        ("ジョン・スミス", "ジョン スミス", "ｼﾞｮﾝ･ｽﾐｽ"),
        ("Νίκος Παπαϊωάννου", "ΝΙΚΟΣ ΠΑΠΑΪΩΑΝΝΟΥ", "ΝΙΚΟΣ ΠΑΠΑΙΩΑΝΝΟΥ"),
        ("Anne-Marie Weiß", "ANNE‑MARIE WEISS", "Anne – Marie Weiß"),
        ("Ștefan", "ŞTEFAN"),
        ("12345", "１２３４５", "\u200e12345"),
    ],
    ids=range(10),
)
def test_one_name_gives_the_same_numbers_in_any_capitals_spacing_or_keyboard(spellings):
    first, *others = map(numbers, spellings)
    assert all(each == first for each in others) and first != numbers("Somebody else")


def test_work_that_began_in_version_2_keeps_the_numbers_that_it_had():
    scene = student_version(LESSON, Student("Işık Yılmaz")).pages[3].scene
    assert (scene.epsilon, scene.delta) == (0.05, 0.026)  # as that version gave them


def test_copied_work_is_marked_against_the_copier_s_own_version():
    copy = replace(solved(LESSON, "Ann"), student=Student.beginning("Bob"))
    assert marked("", copy, LESSON, Work()).score(Scores()) < COMPUTED / 2


def test_the_handout_holds_no_answer_and_gives_the_same_versions(tmp_path):
    for path in (HOMEWORK, course()[5]):
        lesson = open_lesson(path)
        save_lesson(tmp_path / "out.paclesson", handed_out(lesson, ""))
        text = (tmp_path / "out.paclesson").read_text("utf-8")
        assert not any(key in text for key in ('"right"', '"tolerance"', '"notes"', '"answer":', '"beats"', "draws-"))
    save_lesson(tmp_path / "out.paclesson", handed_out(LESSON, ""))
    copy = open_lesson(tmp_path / "out.paclesson")
    assert marked("", solved(copy, "Ann"), LESSON, Work()).score(Scores()) == COMPUTED
    with pytest.raises(InputError, match="handed out"):
        grades.mark_folder(copy, tmp_path)


def test_nothing_in_a_hand_in_is_trusted(tmp_path, capsys):
    work = blank("Eve")
    eased = {
        key: Solution(replace(each.scene, epsilon=0.99, delta=0.99), {"0": "nan", "1": "0 1 2"})
        for key, each in work.solutions.items()
    }
    save_hand_in(path := tmp_path / "eve.pacwork", replace(work, solutions=eased))
    forged = json.loads(path.read_text("utf-8")) | {"score": 25}
    for task in forged["tasks"]:
        task |= {"met": True, "points": 99, "goal": {"conditions": []}}
    path.write_text(json.dumps(forged))
    (tmp_path / "22-homework.pacscores").write_text("{}")
    assert [each["score"] for each in mark(capsys, tmp_path)["students"]] == [0]


def test_a_huge_scene_costs_its_task_and_no_time():
    work = blank("Eve")
    huge = Solution(setup_edits.with_m(work.solutions["real-draws"].scene, 1_000_000))
    task = marked("", replace(work, solutions={"real-draws": huge}), LESSON, Work()).tasks[4]
    assert not task.met and "limit" in task.checks[0].reason


@pytest.fixture
def folder(tmp_path):
    """As a course platform gives it, with all that students do get wrong."""
    place = tmp_path / "in"
    (place / "Ann Lee_17_assignsubmission_file").mkdir(parents=True)
    save_hand_in(
        place / "Ann Lee_17_assignsubmission_file" / "hw.pacwork", replace(solved(LESSON, "Ann Lee"), time="2026-02")
    )
    save_hand_in(place / "Ann Lee_17_assignsubmission_file" / "zz-earlier.pacwork", blank("ann lee"))
    save_hand_in(place / "renamed.txt", blank("=HYPERLINK(1)"))
    save_hand_in(place / "other.pacwork", replace(blank("Cy"), lesson="Week 2", lesson_id="2", edition="2"))
    save_hand_in(place / "same-title.pacwork", replace(blank("Di"), solutions={}))
    save_hand_in(inner := tmp_path / "bo.pacwork", solved(LESSON, "00123"))
    with zipfile.ZipFile(place / "bo.zip", "w") as archive:
        archive.write(inner, "../work/bo.pacwork")
        archive.writestr("__MACOSX/work/._bo.pacwork", "x")
    junk = {
        "cut.pacwork": inner.read_bytes()[:200],
        "empty.pacwork": b"",
        "bad.zip": b"PK",
        "ann.pdf": b"%PDF",
        ".DS_Store": b"",
    }
    for name, content in (junk | {"run.py": b"raise SystemExit"}).items():
        (place / name).write_bytes(content)
    save_lesson(place / "lesson.paclesson", LESSON)
    return place


@pytest.mark.parametrize("zipped", [False, True])
def test_bad_files_are_listed_with_the_reason_and_stop_nothing(folder, tmp_path, capsys, zipped):
    if zipped:
        with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for path in folder.rglob("*"):
                archive.write(path, path.relative_to(folder))
    found = mark(capsys, tmp_path / "all.zip" if zipped else folder, "--csv", tmp_path / "grades.csv")
    assert {each["name"]: each["score"] for each in found["students"]} == {
        "00123": COMPUTED,
        "=HYPERLINK(1)": 0,
        "Ann Lee": COMPUTED,
    }
    reasons = {each["file"].removeprefix("all.zip/"): each["reason"] for each in found["unreadable"]}
    causes = {
        "Ann Lee_17_assignsubmission_file/zz-earlier.pacwork": "duplicate",
        "other.pacwork": "Week 2",
        "same-title.pacwork": "another lesson",
        "cut.pacwork": "damaged",
        "empty.pacwork": "damaged",
        "bad.zip": "zip",
        "ann.pdf": "PDF",
        "run.py": "no hand-in",
        "lesson.paclesson": "not a PAC Explorer hand-in",
    }
    assert reasons.keys() == causes.keys() and all(causes[file] in reasons[file] for file in causes)
    assert len(found["ignored"]) == 2
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = [(row["name"], float(row["score"])) for row in csv.DictReader(file)]
    assert rows == [("'00123", COMPUTED), ("'=HYPERLINK(1)", 0), ("Ann Lee", COMPUTED)]


def test_a_zip_that_unpacks_to_too_much_is_refused_unread(tmp_path, capsys):
    with zipfile.ZipFile(tmp_path / "big.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("big.pacwork", bytes(21_000_000))
    assert "limit" in mark(capsys, tmp_path)["unreadable"][0]["reason"]


def test_a_score_for_words_counts_until_the_words_change(tmp_path, capsys):
    (tmp_path / "in").mkdir()
    save_lesson(own := tmp_path / "own.paclesson", LESSON)
    save_hand_in(tmp_path / "in" / "a.pacwork", work := solved(LESSON, "Ann"))
    (written,) = marked("", work, LESSON, Work()).tasks[7].written
    scores.ScoreFile(scores.scores_beside(own)).update(lambda known: known.with_note(written.key, Note(2.5)))
    assert mark(capsys, tmp_path / "in", lesson=own)["students"][0]["score"] == COMPUTED + 2.5
    other = replace(work.solutions["shatter-discs"], replies={"0": "Other words"})
    save_hand_in(tmp_path / "in" / "a.pacwork", replace(work, solutions=work.solutions | {"shatter-discs": other}))
    (student,) = mark(capsys, tmp_path / "in", lesson=own)["students"]
    assert student["score"] == COMPUTED and student["tasks"][7]["unread"] == 1


def test_what_cannot_be_marked_at_all_ends_with_2(tmp_path, capsys):
    for words in (
        [HOMEWORK, tmp_path / "none"],
        [course()[0], tmp_path],
        [HOMEWORK, tmp_path, "--csv", HOMEWORK],
    ):
        assert main(["mark", *map(str, words)]) == 2


def test_a_reply_stays_with_its_question_when_another_is_removed():
    page, work = LESSON.pages[3], solved(LESSON, "Ann")
    shorter = replace(page, task=structs.replace(page.task, conditions=page.task.conditions[1:]))
    assert marked("", work, LESSON.with_page(3, shorter), Work()).tasks[3].met


def test_a_zip_of_very_many_files_stops_nothing(tmp_path, capsys):
    save_hand_in(tmp_path / "ann.pacwork", blank("Ann"))
    with zipfile.ZipFile(tmp_path / "bob.zip", "w") as archive:
        for number in range(5_001):
            archive.writestr(str(number), "")
    found = mark(capsys, tmp_path)
    assert len(found["students"]) == len(found["unreadable"]) == 1


def test_a_hand_in_of_version_1_gets_the_marks_that_it_got(capsys):
    versions = Path(__file__).parent / "versions"
    (student,) = mark(capsys, versions / "hand-in-1.pacwork", lesson=versions / "homework-2.paclesson")["students"]
    assert [task["score"] for task in student["tasks"]] == [2, 2, 2, 3, 2, 2, 3, 1]


def test_a_hand_in_of_version_2_is_marked_against_its_edition_in_a_lesson_of_version_3(capsys):
    versions = Path(__file__).parent / "versions"
    for flags, wanted in (((), [1, 1]), (("--current",), [0, 1])):
        found = mark(capsys, versions / "hand-in-2.pacwork", *flags, lesson=versions / "lesson-3.paclesson")
        assert [task["score"] for task in found["students"][0]["tasks"]] == wanted
