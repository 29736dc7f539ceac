"""What a teacher can ask for, and what Hand out refuses."""

import math
from dataclasses import replace

import pytest

from pac_explorer.files.chapters import built_in_homework, course_lesson
from pac_explorer.files.editions import with_edition
from pac_explorer.files.fingerprints import wording_of
from pac_explorer.files.markdown.writing import lesson_markdown
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.handout import handed_out, showing_numbers
from pac_explorer.lessons.marking import HandIn, PartMark, Solution, marked
from pac_explorer.lessons.scores import Note, RubricItem, Scores, conflicts, merged
from pac_explorer.lessons.solving import search
from pac_explorer.lessons.tasks import scene_checks
from pac_explorer.lessons.trying import UnfairError, named, try_versions
from pac_explorer.lessons.versions import student_version
from pac_explorer.lessons.written import typeset
from pac_explorer.scene import example_edits
from tests.lessons.made import from_markdown, said

PLANE = "class: rectangle\nexamples: [0.3 0.3 +, 0.6 0.7 +]"
DRAWS = 'class: rectangle\ntarget: "[0.2, 0.8] x [0.2, 0.8]"\nm: 12'


def homework(scene, task):
    lesson = from_markdown(f"## One\n\n```scene\n{scene}\n```\n\n::: task\n```yaml\n{task}\n```\n:::\n")
    assert lesson.problems or from_markdown(lesson_markdown(lesson)).pages[0].task == lesson.pages[0].task
    return lesson


def mark(lesson, replies=(), added=(), name="Ann"):
    scene = student_version(lesson, named(name)).pages[0].scene
    for x, y, label in added:
        scene = example_edits.add(scene, scene.sample.X[:1] * 0 + [x, y], scene.sample.y[:1] & label)
    solution = Solution(scene, {str(place): each for place, each in enumerate(replies)})
    return marked("", HandIn(named(name), "", "", {"one": solution}), lesson, Work())


def test_the_answer_can_be_a_formula_in_the_students_numbers_and_is_not_in_their_copy():
    asks = '- answer: "ceil(ln(1/@delta)/@epsilon)"\n- answer: "1000*ln(1/@delta)"'
    lesson = homework(DRAWS, f"varies: [goal]\nconditions:\n{asks}")
    assert "ln(" not in lesson_markdown(handed_out(lesson, ""))
    for name in "ABCDEF":
        scene = student_version(lesson, named(name)).pages[0].scene
        size, real = math.ceil(-math.log(scene.delta) / scene.epsilon), -1000 * math.log(scene.delta)
        tried = [(size, real), (-math.log(scene.delta) / scene.epsilon, real), (size - 1, real), (size, 1.01 * real)]
        assert [mark(lesson, [str(a), f"{b:.3g}"], name=name).tasks[0].met for a, b in tried] == [
            True,
            True,
            False,
            False,
        ]


@pytest.mark.parametrize(("formula", "words"), [("1/@epsilom", "epsilon"), ("ln(@m", "cannot be read")])
def test_a_mistake_in_a_formula_is_named(formula, words):
    (problem,) = homework(DRAWS, f'conditions:\n- answer: "{formula}"').problems
    assert words in problem.message and problem.spoils_marks


def test_parts_earn_their_own_points_as_long_as_the_other_conditions_on_the_scene_hold():
    parts = "[{type: at-most, examples: 3}, {type: fits, fits: false, points: 2}, {answer: 4, points: 0.5}]"
    lesson, inside = homework(PLANE, f"conditions: {parts}"), (0.5, 0.5, False)
    assert lesson.pages[0].task.worth == 2.5
    tried = [(["4"], [inside]), (["4"], []), (["5"], [inside]), (["4"], [inside, inside]), ([], [])]
    assert [mark(lesson, *each).score(Scores()) for each in tried] == [2.5, 0.5, 2, 0.5, 0]
    assert homework(PLANE, f"points: 1\nconditions: {parts}").pages[0].task.worth == 3.5
    assert wording_of(homework(PLANE, f"conditions: {parts.replace(', points: 2', '')}").pages[0]) == wording_of(
        lesson.pages[0]
    )


@pytest.mark.parametrize(
    ("scene", "task", "words"),
    [
        (PLANE, "conditions: [kept, fits]", "before the student does anything"),
        (
            f"{DRAWS}\nnoise: 0.03",
            "varies: [draws]\nconditions: [kept, {type: fits, fits: false}]",
            "before the student",
        ),
        (f"{DRAWS}\nnoise: 0.03", "varies: [draws]\nconditions: [kept, fits, {answer: 1}]", "must be kept"),
        (DRAWS, 'varies: [m]\nconditions: [{answer: "1/(@m - 10)"}]', "cannot be worked out"),
        (PLANE, "conditions: [{type: shattered, examples: 5}]", "at most 4 examples"),
        (PLANE, "conditions: [fits, {type: fits, fits: false}]", "both"),
        (PLANE, "free: []\nconditions: [{type: fits, fits: false}]", "none meets it"),
        (
            "class: decision-list\nexamples: [101 +]",
            "conditions: [kept, fits, {type: fits, class: conjunction, fits: false}, {type: at-most, examples: 2}]",
            "none meets it",
        ),
    ],
)
def test_a_task_that_some_student_could_not_meet_or_has_met_already_is_refused(scene, task, words):
    with pytest.raises(UnfairError, match=words) as raised:
        try_versions(homework(scene, task))
    assert ("varies" in task) == (f"“{raised.value.name}”" in str(raised.value))


def test_a_search_that_finds_nothing_is_a_doubt_and_no_refusal():
    lesson = homework(PLANE, "conditions: [{type: fits, fits: false}, {type: at-most, examples: 1}]")
    assert ["may be impossible" in str(each) for each in try_versions(lesson)] == [True]


@pytest.mark.parametrize(
    "place", [place for place, page in enumerate(course_lesson(built_in_homework()).pages) if page.task.on_scene]
)
def test_the_search_meets_each_task_of_the_built_in_homework(place):
    page = student_version(course_lesson(built_in_homework()), named("Ann")).pages[place]
    found = search(page.task, page.scene, seconds=60)
    assert all(check.met for check in scene_checks(page.task, found.scene, page.scene, Work()))


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("2*3*4 and $a*b*c$", "2*3*4 and $a*b*c$"),
        (r"so \( m \ge 1 \)", r"so $m \ge 1$"),
        (r"S\{x} has $ x \in A $", r"S\{x} has $x \in A$"),
        ("<b>x</b> @true-error ![y](/etc/hostname)", "<b>x</b> @true-error y"),
        ("[here](http://example.invalid)", "here (http://example.invalid)"),
        (r"\begin{align} a &= b \end{align}", r"$\begin{align} a &= b \end{align}$"),
    ],
)
def test_a_written_answer_is_typeset_and_reads_nothing(typed, shown):
    assert said(typeset(typed)) == shown


@pytest.mark.parametrize(
    ("computed", "items", "typed", "score"),
    [
        (None, "a", None, 2),
        (None, "ab", None, 1.5),
        (None, "b", None, 3.5),
        (0, "a", None, 2),
        (4, "a", None, 4),
        (4, "b", 1, 1),
    ],
)
def test_a_score_follows_from_the_rubric_unless_one_is_typed(computed, items, typed, score):
    rubric = {"a": RubricItem("", "", "Good idea", 2), "b": RubricItem("", "", "A slip", -0.5)}
    assert PartMark("", 4, computed, "key", "").score(Scores({"key": Note(typed, tuple(items))}, rubric)) == score


def test_merging_keeps_all_that_only_one_marker_said_and_shows_where_they_differ():
    item = RubricItem("", "", "A slip", -1)
    mine = Scores({"a": Note(1), "b": Note(2), "c": Note(3), "d": Note(0, comment="No")}, {"r": item})
    theirs = Scores({"b": Note(comment="Why?"), "c": Note(3), "d": Note(1), "e": Note(items=("s",))}, {"s": item})
    assert [each.key for each in conflicts(mine, theirs)] == [each.key for each in conflicts(theirs, mine)] == ["d"]
    both = merged(mine, theirs, frozenset("d"))
    assert both.notes == {
        "a": Note(1),
        "b": Note(2, (), "Why?"),
        "c": Note(3),
        "d": Note(1, (), "No"),
        "e": theirs.notes["e"],
    }
    assert both.rubric.keys() == {"r", "s"} and merged(mine, theirs).notes["d"].score == 0


def test_a_merge_brings_back_nothing_that_was_taken_away_and_a_score_follows_its_points():
    copy = Scores({"a": Note(2), "b": Note(items=("r",))}, {"r": RubricItem("", "", "A slip", -1)})
    mine = copy.with_note("a", Note(is_emptied=True)).with_item("r", None)
    assert [each.key for each in conflicts(mine, copy)] == ["a"] and merged(mine, copy) == mine
    assert PartMark("", 2, None, "a", "").score(Scores({"a": Note(3, out_of=4)})) == 1.5


@pytest.mark.parametrize(
    ("task", "words"),
    [
        ("points: 3\nconditions: [{prompt: Why, points: 2}]", "worth 2, and not 3"),
        ("conditions: [{answer: 1}, {answer: 2, points: 2}]", "worth no points"),
        ('conditions: [{prompt: "Is it @true-error?", answer: "@true-error"}]', "the very number"),
    ],
)
def test_a_likely_slip_is_asked_about(task, words):
    assert [words in str(each) for each in try_versions(homework(DRAWS, task))] == [True]


def test_a_number_that_a_formula_uses_is_hidden_and_a_corrected_answer_outlasts_a_reworded_neighbour():
    assert showing_numbers(homework(DRAWS, 'conditions: [{answer: "100*@true-error"}]')) == ["One"]
    first = with_edition(homework(DRAWS, "conditions: [{answer: 1, id: a}, {prompt: Why, points: 1, id: b}]"))
    second = homework(DRAWS, "conditions: [{answer: 2, id: a}, {prompt: How, points: 1, id: b}]")
    given = with_edition(replace(second, editions=first.editions)).editions[0].pages[0].task
    assert [(ask.value, ask.prompt) for ask in given.asks] == [(2, ""), (None, "Why")]


@pytest.mark.parametrize(
    ("show", "prompt", "answer", "doubted"),
    [
        ("[]", "For @epsilon?", "@draws-by-proof", ["δ"]),
        ("[]", "How many?", "ceil(1/@epsilon)", ["ε"]),
        ("[]", "For @epsilon and @delta?", "@draws-by-proof", []),
        ("[]", "How large?", "@true-error", []),
        ("everything", "How many?", "@draws-by-proof", []),
    ],
)
def test_an_answer_that_needs_a_goal_which_the_student_cannot_see_is_a_doubt(show, prompt, answer, doubted):
    task = f'varies: [goal]\nconditions: [{{prompt: "{prompt}", answer: "{answer}"}}]'
    doubts = try_versions(homework(f"{DRAWS}\nshow: {show}", task))
    assert [sign for sign in "εδ" for each in doubts if f"depends on {sign}" in str(each)] == doubted
