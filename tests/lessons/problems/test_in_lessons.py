import json
from dataclasses import replace

import pytest

from pac_explorer.cli.main import main
from pac_explorer.files.chapters import built_in_homework, course_lesson
from pac_explorer.files.editions import with_edition
from pac_explorer.files.fingerprints import edition_id
from pac_explorer.files.lesson_file import open_lesson, save_lesson
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.handout import handed_out
from pac_explorer.lessons.marking import HandIn, Solution, marked
from pac_explorer.lessons.posing import ticket_of
from pac_explorer.lessons.problems.catalog import all_kinds
from pac_explorer.lessons.students import Student
from pac_explorer.lessons.tasks import reply_checks
from pac_explorer.lessons.versions import student_version
from tests.lessons.made import from_markdown, read_out, typed


def page(settings, title="A problem", more=""):
    return f"## {title}\n\n{more}::: task\n```yaml\n{settings}\n```\n:::\n\n"


def solutions(lesson, student):
    found = {}
    for own, task in student_version(lesson, student).tasks:
        answer = ticket_of(task, student.seed).exercise.answer
        is_text = isinstance(answer, str)
        found[task.id] = (
            Solution(own.scene, {"problem": answer}) if is_text else Solution(replace(own.scene, examples=answer))
        )
    return found


def met(lesson, student, given):
    return [task.met for task in marked("", HandIn(student, "", "", given), lesson, Work()).tasks]


def test_one_line_sets_any_kind_and_the_students_copy_has_their_problem_without_its_answer(tmp_path):
    lesson = with_edition(from_markdown("".join(page(f"problem: {kind}", kind) for kind in all_kinds())))
    assert not lesson.problems
    save_lesson(tmp_path / "own.md", lesson)
    save_lesson(tmp_path / "out.paclesson", handed_out(lesson, edition_id(lesson.pages)))
    own, copy, ada = open_lesson(tmp_path / "own.md"), open_lesson(tmp_path / "out.paclesson"), Student("Ada")
    assert edition_id(copy.pages) == edition_id(own.pages) == edition_id(own.editions[0].pages)
    given = solutions(own, ada)
    for theirs, teachers in zip(student_version(copy, ada).pages, student_version(own, ada).pages, strict=True):
        assert read_out(theirs) == read_out(teachers)
        assert typed(teachers, "solution") and not typed(theirs, "solution")
        assert not any(reply_checks(theirs.task, given[theirs.task.id].replies, theirs.scene, Work()))
    assert all(met(own, ada, given))
    assert sum(met(own, Student("Bo"), given)) <= 5


def test_with_a_seed_everybody_gets_the_same_problem():
    lesson = from_markdown(page("problem: sample-size\nlevel: 2\nseed: 7"))
    assert not lesson.varies
    assert met(lesson, Student("Bo"), solutions(lesson, Student("Ada"))) == [True]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (page("problem: sour"), "no kind of problem “sour”"),
        (page("problem: sauer\nlevel: 4"), "1, 2 or 3"),
        (page("problem: sauer\nconditions: [kept]"), "further answers"),
        (page("problem: sauer", more="```scene\nclass: disc\n```\n\n"), "its own scene"),
        (page("conditions:\n- {prompt: Why, id: problem}"), "named above the conditions"),
    ],
)
def test_a_mistake_in_a_problems_line_is_named(source, words):
    (problem,) = from_markdown(source).problems
    assert words in problem.message and problem.spoils_marks


@pytest.mark.parametrize("task_id", ["kind-distribution", "choose-k", "boost-by-hand"])
def test_a_neighbours_answer_seldom_passes_the_built_in_homework(task_id):
    whole = course_lesson(built_in_homework())
    lesson = replace(whole, pages=tuple(each for each, task in whole.tasks if task.id == task_id))
    students = [Student(f"Student {number}") for number in range(100)]
    answers = [solutions(lesson, each) for each in students]
    assert all(met(lesson, *each) == [True] for each in zip(students, answers, strict=True))
    assert sum(met(lesson, *each)[0] for each in zip(students[1:], answers, strict=False)) <= 30


def test_a_sheet_is_a_lesson_whose_solutions_are_there_only_on_request(tmp_path, capsys):
    def sheet(name, *flags):
        assert (
            main(["problems", "--topic", "boosting", "--count", "4", "-o", str(tmp_path / name), "--json", *flags]) == 0
        )
        return json.loads(capsys.readouterr().out)["problems"], (tmp_path / name).read_bytes()

    listed, text = sheet("a.md")
    assert [(each["topic"], each["level"]) for each in listed] == [("boosting", level) for level in (1, 1, 2, 3)]
    assert sheet("b.md")[1] == text != sheet("c.md", "--seed", "1")[1]
    assert sheet("d.md", "--solutions")[1].startswith(text)
    plain, solved = open_lesson(tmp_path / "a.md"), open_lesson(tmp_path / "d.md")
    assert [task.problem for _, task in plain.tasks] == [each["kind"] for each in listed]
    assert [each.text for each in solved.pages[4:]] == [typed(each, "solution") for each in plain.pages]
    assert not solved.problems
    assert len(sheet("e.pdf", "--solutions")[1]) > len(sheet("f.pdf")[1])


@pytest.mark.parametrize("flags", [["--count", "0"], ["--topic", "vc"], ["-o", "sheet.docx"]])
def test_a_bad_flag_writes_nothing(flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["problems", "-o", "sheet.md", *flags]) == 2
    assert not list(tmp_path.glob("sheet*"))
