import itertools
import math
import re
from collections import Counter

import pytest

from pac_explorer.files.chapters import course_page
from pac_explorer.files.scene_file import StoredScene
from pac_explorer.files.stored import fingerprint
from pac_explorer.lessons.checking import problems_on
from pac_explorer.lessons.posing import lesson_of
from pac_explorer.lessons.problems.catalog import Ticket, all_kinds, kinds_in, tickets_for
from pac_explorer.lessons.problems.exercise import LEVELS, TOPICS
from pac_explorer.lessons.problems.proofs import PROOFS
from pac_explorer.model.core.errors import InputError
from tests.lessons.made import filled
from tests.lessons.problems.solvers import SOLVERS

ABOUT_PROOFS = {"order-proof", "wrong-step"}
each_level = pytest.mark.parametrize("level", LEVELS)


def tickets(kind, level, count):
    return [Ticket(kind, level, seed) for seed in range(count)]


def test_every_topic_has_kinds_and_every_kind_a_second_solution():
    assert all(len(kinds_in(topic)) >= 2 for topic in TOPICS)
    assert set(all_kinds()) == {*SOLVERS, *ABOUT_PROOFS}


@each_level
@pytest.mark.parametrize("kind", SOLVERS)
def test_just_the_answers_that_another_solution_finds_right_are_accepted(kind, level):
    for ticket in tickets(kind, level, 4 if kind in ("witness", "shatter") else 15):
        tried = SOLVERS[kind](ticket.exercise)
        if isinstance(tried, int):
            tried = [(str(tried + off), off == 0) for off in (-1, 0, 1)]
        elif not isinstance(tried, list):
            tried = [(f"{tried:.3g}", True), (f"{tried * 1.02:.6f}", False), (f"{tried * 0.98:.6f}", False)]
        assert {right for _, right in tried} == {True, False}, ticket
        assert [answer for answer, right in tried if ticket.judged(answer).right != right] == [], ticket


@each_level
@pytest.mark.parametrize("kind", all_kinds())
def test_the_solution_is_accepted_each_slip_has_its_own_feedback_and_no_answer_serves_most_seeds(kind, level):
    problems = tickets(kind, level, 24)
    for ticket in problems:
        exercise = ticket.exercise
        assert exercise.judge(exercise.answer).right, ticket
        said = [
            exercise.judge(slip) if isinstance(slip, str) and slip else ticket.judged(slip) for slip in exercise.slips
        ]
        assert not any(each.right for each in said), ticket
        assert len({each.text for each in said if each.reason}) == len(said), ticket
        assert not any(each.reason.startswith("It is too") for each in said), ticket
        if exercise.entry == "number":
            assert f"{float(exercise.answer):g}" in exercise.solution.replace(",", ""), ticket
        if exercise.entry == "examples":
            assert not ticket.judged(exercise.scene.examples).right, ticket
        assert exercise.scene is None or exercise.scene.examples.m <= 16
    assert any(ticket.exercise.slips for ticket in problems)
    commonest = Counter(ticket.exercise.answer for ticket in problems).most_common(1)[0][0]
    assert sum(ticket.judged(commonest).right for ticket in problems) <= len(problems) / 2


@pytest.mark.parametrize("kind", all_kinds())
def test_every_text_is_typeset_and_the_link_leads_to_a_page_of_the_course(kind):
    for ticket in (Ticket(kind, level, seed) for level in LEVELS for seed in range(3)):
        page, exercise = lesson_of(ticket).pages[0], ticket.exercise
        assert not problems_on(page), ticket
        assert all(filled(page, text) for text in (*exercise.hints, *exercise.options))
        assert course_page(*ticket.page)[1] >= 0


@pytest.mark.parametrize("kind", all_kinds())
def test_nonsense_is_refused_with_a_reason(kind):
    for level, reply in itertools.product(LEVELS, ("99999 x", "((", "²", "1e999", "-1e300", "1e300")):
        ticket = Ticket(kind, level, 0)
        if ticket.exercise.entry != "examples":
            feedback = ticket.judged(reply)
            assert feedback.text and not feedback.right


@each_level
def test_a_proof_may_be_put_in_any_order_in_which_each_step_follows_those_that_it_uses(level):
    for ticket in tickets("order-proof", level, 6):
        proof = next(each for each in PROOFS[level] if each.claim in ticket.exercise.prompt)
        letters = {text: letter for letter, text in re.findall(r"\*\*(.)\.\*\* (.*)", ticket.exercise.prompt)}
        for order in itertools.permutations(range(5)):
            is_sound = all(order.index(need) < order.index(step) for step in order for need in proof.steps[step].needs)
            assert ticket.judged(", ".join(letters[proof.steps[step].text] for step in order).lower()).right == is_sound


@each_level
def test_the_wrong_step_is_the_one_that_differs_from_the_proof(level):
    for ticket in tickets("wrong-step", level, 15):
        proof = next(each for each in PROOFS[level] if each.claim in ticket.exercise.prompt)
        changed = [
            not option.endswith(step.text) for option, step in zip(ticket.exercise.options, proof.steps, strict=True)
        ]
        assert [ticket.judged(str(place)).right for place in range(5)] == changed
        assert sum(changed) == 1


def test_the_usual_mistakes_in_a_sample_size_are_named():
    ticket = next(each for each in tickets("sample-size", 1, 20) if "monotone" not in each.exercise.prompt)
    n, epsilon, delta = map(float, re.findall(r"\d[\d.]*", ticket.exercise.prompt))
    size = 3**n + 1
    for value, words in [
        (math.log10(size / delta) / epsilon, "base 10"),
        (math.log2(size / delta) / epsilon, "base 2"),
        (math.log(size) / epsilon, "left out δ"),
        (math.log(2**n / delta) / epsilon, "three possibilities"),
        (math.log(size / delta) / epsilon - 1, "rounded down"),
    ]:
        assert words in ticket.judged(str(math.ceil(value))).reason


def test_a_set_goes_round_the_topics_and_rises_through_the_levels():
    chosen = tickets_for(list(TOPICS), 16, 3)
    assert Counter(each.kind.topic for each in chosen) == dict.fromkeys(TOPICS, 2)
    assert len({each.kind_id for each in chosen}) == 16
    assert [each.level for each in chosen] == [1] * 6 + [2] * 5 + [3] * 5
    with pytest.raises(InputError, match=r"no topic “vc”.*shattering"):
        tickets_for(["vc"], 1, 0)


def test_the_same_seed_keeps_giving_the_same_problem():
    """Homework that is out depends on it. A kind whose numbers must change needs a new id."""

    def essence(exercise):
        examples = exercise.scene and StoredScene.of(exercise.scene).examples
        return re.findall(r"\d+|[₀-₉]", exercise.prompt), examples, len(exercise.options)

    found = {
        kind: fingerprint([essence(Ticket(kind, level, seed).exercise) for level in LEVELS for seed in range(4)])[:4]
        for kind in all_kinds()
    }
    assert " ".join(found[kind] for kind in sorted(found)) == (
        "c0e5 ab63 25c8 375f 0e73 23af 10e7 ac67 ac0d a489 afa2 fd2d 4d21 fa42 "
        "b8c4 5459 dd76 6ae1 1313 916a e83c 89f7 1678 ebbe 3581 212c 8d1c"
    )


def test_boosting_has_the_words_of_its_chapter():
    exercise = Ticket("boosting-round", 1, 0).exercise
    texts = [exercise.prompt, *exercise.hints, *(exercise.judge(slip).text for slip in exercise.slips)]
    assert "the vote" in exercise.prompt and not re.search(r"\bsay\b", " ".join(texts))
    assert "combined hypothesis" in Ticket("boosting-bound", 1, 0).exercise.prompt


@pytest.mark.parametrize("kind", ["boosting-bound", "sample-size"])
def test_a_size_that_is_not_yet_rounded_is_right_and_is_told_the_whole_number(kind):
    ticket = Ticket(kind, 3, 0)
    size = int(ticket.exercise.answer)
    unrounded = ticket.judged(f"{size - 0.25}")
    assert unrounded.right and f"rounded up to {size:,}." in unrounded.text
    assert ticket.judged(str(size)).text == "That is right."
