"""How a class did on one task."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from pac_explorer.lessons.marking import Answer, TaskMark
from pac_explorer.lessons.numeric import number_in
from pac_explorer.lessons.scores import Scores
from pac_explorer.lessons.status import points_text
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted, rounded
from pac_explorer.views.text import Paragraph, note, number_row

_MOST_LISTED = 5


def results_of(marks: list[TaskMark], scores: Scores) -> list[Paragraph]:
    """The marks are those of all students on the task."""
    finished = [mark for mark in marks if not mark.unread(scores)]
    lines = []
    if finished:
        mean = math.fsum(mark.score(scores) for mark in finished) / len(finished)
        full = sum(mark.score(scores) >= mark.task.worth for mark in finished)
        none = sum(not mark.score(scores) for mark in finished)
        worth = points_text(finished[0].task.worth)
        said = [f"The mean of {counted(len(finished), 'student')} is {rounded(mean)} of {worth}."]
        said.append(f"Full marks went to {counted(full, 'student')}." if full else "Nobody got full marks.")
        if none:
            said.append(f"{counted(none, 'student')} got no points.")
        lines.append(Paragraph(" ".join(said)))
    if len(finished) < len(marks):
        waiting = counted(len(marks) - len(finished), "student")
        lines.append(note(f"That leaves out {waiting} with an answer that is still to be scored."))
    mistakes = commonest_mistakes(marks, scores)[:_MOST_LISTED]
    if mistakes:
        lines.append(Paragraph("The commonest wrong answers", "strong"))
    return [*lines, *(number_row(text, f"{count}×") for text, count in mistakes)]


def commonest_mistakes(marks: list[TaskMark], scores: Scores) -> list[tuple[str, int]]:
    truths = {(answer.ask.id, answer.found.truth) for mark in marks for part in mark.parts for answer in part.answers}
    varying = {ask_id for ask_id, count in Counter(ask_id for ask_id, _ in truths).items() if count > 1}
    return Counter(text for mark in marks for text in dict.fromkeys(_mistakes(mark, scores, varying))).most_common()


def _mistakes(mark: TaskMark, scores: Scores, varying: set[str]) -> Iterator[str]:
    for part in mark.parts:
        yield from (_without_numbers(check.reason) for check in part.on_scene if not check.met)
        for answer in part.answers:
            number = f"Question {mark.task.asks.index(answer.ask) + 1}: " * (len(mark.task.asks) > 1)
            if not answer.reply.strip():
                yield f"{number}No answer"
            elif answer.check and not answer.check.met:
                yield number + _kind_of(answer, answer.ask.id in varying)
        yield from (item.text for item in scores.items_in(part.note(scores)) if item.points < 0)


def _without_numbers(text: str) -> str:
    """Each student has their own."""
    return re.sub(r"[\d₀-₉]+(?:[.,]\d+)*", "…", text)


def _kind_of(answer: Answer, varies: bool) -> str:
    """Where students have their own numbers, the same mistake shows in how a reply relates to the truth."""
    if answer.ask.problem:
        return "A wrong option" if answer.ask.kind == "choice" else _without_numbers(answer.found.remark)
    if answer.ask.kind == "number":
        with suppress(InputError):
            value, truth = number_in(answer.reply), number_in(answer.found.truth.removeprefix("about "))
            if not (varies and truth):
                return rounded(value, 6)
            if abs(value - truth) == 1:
                return f"1 {'more' if value > truth else 'less'} than the right number"
            return f"About {rounded(value / truth, 2)} times the right number"
    return answer.found.guess[:80]
