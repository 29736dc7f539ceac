"""A week for thirty made-up students, from each platform's download back to its gradebook."""

import csv
import io
import json
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from pypdf import PdfReader

from benchmarks import week
from benchmarks.week import CLASS, LATE, MISSING, RESUBMITTING
from pac_explorer.cli.main import main
from pac_explorer.files.gradebook import filled_in
from pac_explorer.files.grades import mark_folder
from pac_explorer.files.hand_in import save_hand_in
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.files.scores import ScoreFile
from pac_explorer.files.sheet_cells import read_sheet
from pac_explorer.lessons.class_results import commonest_mistakes
from pac_explorer.lessons.scores import Note, RubricItem, Scores
from pac_explorer.model.core.errors import InputError


class Week:
    def __init__(self, folder, capsys):
        self.folder, self.capsys, self.own = folder, capsys, folder / "own.md"
        self.own.write_text(week.LESSON, "utf-8")
        self.lesson = open_lesson(self.own)

    def download(self, platform, pupils, name="in.zip"):
        week.write_download(self.folder / name, self.lesson, platform, pupils)
        return self.folder / name

    def loose(self, *pupils):
        (self.folder / "loose").mkdir()
        for each in pupils:
            save_hand_in(self.folder / "loose" / f"{each.number}.pacwork", week.hand_in_of(self.lesson, each))
        return self.folder / "loose"

    def score(self, place, note):
        notes = {each.tasks[0].written[0].key: note for each in mark_folder(self.lesson, place).students}
        ScoreFile(self.own.with_suffix(".pacscores")).update(lambda scores: Scores(scores.notes | notes))

    def mark(self, *arguments):
        assert main(["mark", str(self.own), *map(str, arguments), "--json"]) == 0
        return json.loads(self.capsys.readouterr().out)

    def filled(self, place, content):
        """With a score of 2 for every proof."""
        (self.folder / "sheet.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        grades = mark_folder(self.lesson, place)
        scores = Scores({each.tasks[0].written[0].key: Note(2) for each in grades.students})
        return filled_in(read_sheet(self.folder / "sheet.csv"), grades, scores)


@pytest.fixture
def course(tmp_path, capsys):
    return Week(tmp_path, capsys)


def cells(data, platform):
    text = data.decode("utf-16" if platform == "Blackboard" else "utf-8-sig")
    return list(csv.reader(io.StringIO(text), delimiter="\t" if platform == "Blackboard" else ","))


def text_of(pdf):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages).split())


@pytest.mark.parametrize(
    ("platform", "grade", "also"), [("Moodle", 3, [6]), ("Canvas", 5, []), ("Blackboard", 3, [6, 7])]
)
def test_a_week_with_namesakes_a_late_file_a_resubmission_and_a_missing_student(course, platform, grade, also):
    download = course.download(platform, [each for each in CLASS if each not in (LATE, MISSING)])
    course.score(download, Note(2, comment="Say why m < n & so on."))
    late, sheet, out = course.download(platform, [LATE], "late.zip"), course.folder / "sheet", course.folder / "out"
    sheet.write_bytes(week.sheet_of(platform))
    found = course.mark(download, late, "--gradebook", sheet)
    assert [each["name"] for each in found["students"] if each["tasks"][0]["unread"]] == [LATE.name]
    assert len(found["gradebook"]["entered"]) == 28  # an unscored answer is not counted as 0

    course.score(late, Note(2, comment="Say why m < n & so on."))
    found = course.mark(download, late, "--gradebook", sheet, "--csv", out, "--feedback", course.folder / "back.zip")
    assert found["gradebook"]["platform"] == platform and not found["gradebook"]["unmatched"]
    assert [str(MISSING.id) in each for each in found["gradebook"]["missing"]] == [True]
    before, after = cells(sheet.read_bytes(), platform), cells(out.read_bytes(), platform)
    assert after[:-30] == before[:-30] and out.read_bytes()[:2] == sheet.read_bytes()[:2]
    for pupil, old, new in zip(CLASS, before[-30:], after[-30:], strict=True):
        points = (pupil.computed_points + 2) * 20 / 8
        text = {"Moodle": f"{points:.2f}".replace(".", ","), "Canvas": f"{points:.2f}", "Blackboard": f"{points:g}"}
        assert new[grade] == ("" if pupil is MISSING else text[platform])
        changed = [place for place, each in enumerate(zip(old, new, strict=True)) if len(set(each)) > 1]
        assert changed == ([] if pupil is MISSING else [grade, *also])
    assert not also or "m &lt; n &amp; so on" in after[-1][also[0]]

    with zipfile.ZipFile(course.folder / "back.zip") as archive:
        assert len(archive.namelist()) == 29
        for pupil in (*CLASS[:2], LATE, RESUBMITTING):
            text = text_of(archive.read(week.path_on(platform, pupil).rpartition("week")[0] + "feedback.pdf"))
            assert f"{pupil.name}: {pupil.computed_points + 2} of 8 points" in text and "Say why m < n" in text
            assert [each for each in CLASS if f"Proof number {each.number}." in text] == [pupil]
            assert "right answer is" not in text and "strip is missed" not in text and ".pacwork" not in text


def test_solutions_are_in_the_feedback_on_request_and_names_lead_nowhere(course):
    place = course.loose(CLASS[0], CLASS[1], week.Pupil(3, "../..", "=x<b>"))
    course.mark(place, "--feedback", course.folder / "back.zip", "--solutions")
    with zipfile.ZipFile(course.folder / "back.zip") as archive:
        assert sorted(archive.namelist()) == [
            "Alex Roe - feedback 2.pdf",
            "Alex Roe - feedback.pdf",
            "xb - feedback.pdf",
        ]
        text = text_of(archive.read("xb - feedback.pdf"))
    assert (
        "../.. =x<b>" in text and "A right answer is" in text and "strip is missed" in text and "not scored yet" in text
    )


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Name\r\nAda Müller\r\nBo Sato\r\n", "Name,Week 3 (out of 8)\r\nAda Müller,7\r\nBo Sato\r\n"),
        ("ADA MÜLLER\nBo Sato", "ADA MÜLLER,7\nBo Sato"),
        ('No.;Name\n007;"Müller, Ada"\n', 'No.;Name;Week 3 (out of 8)\n007;"Müller, Ada";7\n'),
        (
            "Class A\n\nLast\tFirst\tNote\nMüller\tAda\n=1+1\tx\ty\n",
            "Class A\n\nLast\tFirst\tNote\tWeek 3 (out of 8)\nMüller\tAda\t\t7\n=1+1\tx\ty\n",
        ),
        ("Student,ID,週（7）\nPoints Possible,,4\nx,102.0,\n", "Student,ID,週（7）\nPoints Possible,,4\nx,102.0,3.5\n"),
        ("Name,Total\nAda X Müller,1\nZoe Park,102\n", "Name,Total,Week 3 (out of 8)\nAda X Müller,1\nZoe Park,102\n"),
        (
            "Name,Partner\nAda Muller,Bo\nBo,Ada Müller\n",
            "Name,Partner,Week 3 (out of 8)\nAda Muller,Bo,7\nBo,Ada Müller\n",
        ),
        ("No,Name,W,Max\ns102,Ada Müller,7.5,10.0\n", "No,Name,W,Max,Week 3 (out of 8)\ns102,Ada Müller,7.5,10.0,7\n"),
        (
            "Student,ID,Week 3 (1)\nPoints Possible,,4\nx,102,EX\n",
            "Student,ID,Week 3 (1)\nPoints Possible,,4\nx,102,EX\n",
        ),
        ("Name,Week 3 (out of 8),Week 4\nAda Müller,1,2\n", "Name,Week 3 (out of 8),Week 4\nAda Müller,7,2\n"),
        (
            "Identifier;Grade;Maximum Grade\nParticipant 102;;3,00\n",
            "Identifier;Grade;Maximum Grade\nParticipant 102;2,63;3,00\n",
        ),
    ],
)
def test_every_other_character_of_a_roster_or_a_sheet_stays(course, before, after):
    assert course.filled(course.download("Moodle", [CLASS[2]]), before).content.decode() == after


def test_a_hand_in_is_never_given_to_a_row_that_may_be_somebody_elses(course):
    loose = course.loose(
        CLASS[0], CLASS[2], CLASS[3], week.Pupil(40, "Not", "Enrolled"), week.Pupil(41, "Ada", "O'Neil")
    )
    filled = course.filled(loose, week.sheet_of("Canvas"))
    assert [each.name for each in filled.entered] == ["Ada Müller"] and len(filled.by_name) == 1
    reasons = dict(filled.unmatched)
    assert "2 students called" in reasons["0.pacwork"] and "no student" in reasons["40.pacwork"]
    assert "same row" in reasons["3.pacwork"] and "same row" in reasons["41.pacwork"]
    crossed = course.filled(course.download("Moodle", [CLASS[2]]), "Id,Name\n102,Bo Sato\n7,Ada Müller\n")
    assert not crossed.entered and "different rows" in crossed.unmatched[0][1]


def test_a_username_may_have_an_underscore_and_a_grade_that_is_replaced_is_listed(course):
    (course.folder / "in").mkdir()
    path = course.folder / "in" / "Week 3_a_lee_attempt_2026-12-01-10-00-00_x.pacwork"
    save_hand_in(path, week.hand_in_of(course.lesson, CLASS[2]))
    filled = course.filled(
        path.parent, "Last,First,Username,Week 3 [Total Pts: 8 Score] |1\nLee,Tom,lee,\nLee,Ann,a_lee,3\n"
    )
    assert filled.content.decode().endswith("lee,\nLee,Ann,a_lee,7\n")
    assert filled.replaced == ["Lee, Ann, a_lee: 3 becomes 7"] and len(filled.other_names) == 1


def test_a_roster_may_be_a_workbook(course):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for each in (["Id", "Name"], [102, "A. M."]):
        book.active.append(each)
    book.save(content)
    filled = course.filled(course.download("Canvas", [CLASS[2]]), content.getvalue())
    assert filled.content.decode("utf-8-sig").split() == ["Id,Name,Week", "3", "(out", "of", "8)", "102,A.", "M.,7"]


@pytest.mark.parametrize(
    ("sheet", "words"),
    [
        ("Student,ID,Week 2 (1)\nPoints Possible,,10\nx,102,9.5\n", "None of the sheet's assignments"),
        ("Student,ID,A (1),B (2)\nPoints Possible,,1,2\nx,102,,\n", "None of the sheet's assignments"),
        ("Student,ID,A (1)\nPoints Possible,,0.00\nx,102,\n", "0 points"),
        ("Identifier,Grade,Scale\nParticipant 102,,Pass\n", "on a scale"),
        ('Identifier,Grade,Maximum Grade\nParticipant 102,,"1,000"\n', "not plainly a number"),
        ("Username,Week 3 [Total Pts: 5 Letter] |1\nu102,\n", "does not hold points"),
        ("Bestwertung;Bewertung;ID\n5,00;;Teilnehmer/in102\n", "leave its columns"),
        ("\n\n", "empty"),
    ],
)
def test_a_sheet_that_cannot_be_filled_in_says_why(course, sheet, words):
    with pytest.raises(InputError, match=words):
        course.filled(course.download("Moodle", [CLASS[2]]), sheet)


def test_an_overruled_mark_and_a_rubric_survive_a_correction_and_lapse_with_new_work(course):
    download = course.download("Moodle", [CLASS[0]])
    size, plane = mark_folder(course.lesson, download).students[0].tasks
    notes = {size.parts[0].key: Note(1.5), plane.parts[0].key: Note(1), size.parts[2].key: Note(items=("a",))}
    scores = Scores(notes, {"a": RubricItem("size", "2", "No independence", -1)})
    ScoreFile(course.own.with_suffix(".pacscores")).update(lambda _: scores)
    course.own.write_text(week.LESSON.replace("answer: 1,", "answer: 2,").replace("## Thresholds", "## New"), "utf-8")
    tasks = course.mark(download)["students"][0]["tasks"]
    assert [(each["score"], each["computed"], each["comments"]) for each in tasks] == [
        (1.5 + 1 + 2, 1, ["No independence (−1)"]),
        (1, 0, []),
    ]
    first = week.hand_in_of(course.lesson, CLASS[0])
    other = week.hand_in_of(course.lesson, CLASS[1]).solutions["break"]
    save_hand_in(course.folder / "again", replace(first, time="2027", solutions=first.solutions | {"break": other}))
    with zipfile.ZipFile(download, "a") as archive:
        archive.write(course.folder / "again", week.path_on("Moodle", CLASS[0], 3))
    assert [each["score"] for each in course.mark(download)["students"][0]["tasks"]] == [4.5, 2]


def test_the_commonest_mistakes_are_found_although_each_student_has_other_numbers(course):
    students = mark_folder(course.lesson, course.download("Moodle", CLASS)).students
    assert commonest_mistakes([each.tasks[0] for each in students], Scores()) == [
        ("Question 1: 1 less than the right number", 10),
        ("Question 2: 2", 8),
    ]
