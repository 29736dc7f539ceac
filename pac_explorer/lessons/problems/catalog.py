"""Finding the kinds of problem, and making the one problem that a kind, a level and a seed stand for."""

import importlib
import pkgutil
from functools import cache, lru_cache
from typing import NamedTuple

from pac_explorer.lessons.problems import kinds
from pac_explorer.lessons.problems.exercise import LEVELS, TOPICS, Answer, Exercise, Feedback, Kind, Luck
from pac_explorer.model.core.errors import InputError

MOST_IN_A_SET = 200


@cache
def all_kinds() -> dict[str, Kind]:
    """By their ids, in the order of the topics."""
    modules = (
        importlib.import_module(f"{kinds.__name__}.{each.name}") for each in pkgutil.iter_modules(kinds.__path__)
    )
    found: list[Kind] = sorted((each.KIND for each in modules), key=lambda kind: ([*TOPICS].index(kind.topic), kind.id))
    return {kind.id: kind for kind in found}


def kinds_in(topic: str) -> list[Kind]:
    return [kind for kind in all_kinds().values() if kind.topic == topic]


class Ticket(NamedTuple):
    """All that is needed to make a problem again."""

    kind_id: str
    level: int
    seed: int

    @staticmethod
    def read(text: str) -> "Ticket":
        kind_id, *numbers = text.split(":")
        if len(numbers) != 2 or not all(each.isdecimal() and len(each) < 20 for each in numbers):
            raise InputError(f"“{text[:40]}” names no problem.")
        return Ticket(kind_id, *map(int, numbers)).checked()

    def checked(self) -> "Ticket":
        if self.kind_id not in all_kinds():
            raise InputError(f"There is no kind of problem “{self.kind_id[:40]}”. There are: {', '.join(all_kinds())}.")
        if self.level not in LEVELS:
            raise InputError("The level of a problem is 1, 2 or 3.")
        return self

    @property
    def text(self) -> str:
        return f"{self.kind_id}:{self.level}:{self.seed}"

    @property
    def kind(self) -> Kind:
        return all_kinds()[self.kind_id]

    @property
    def page(self) -> tuple[str, str]:
        return self.exercise.page or self.kind.pages[(self.level - 1) % len(self.kind.pages)]

    @property
    def exercise(self) -> Exercise:
        return _exercise(self)

    def judged(self, answer: Answer) -> Feedback:
        """As in marking, where an answer that cannot be read is a wrong one."""
        try:
            return self.exercise.judge(answer)
        except InputError as error:
            return Feedback(False, str(error))


@lru_cache(maxsize=256)
def _exercise(ticket: Ticket) -> Exercise:
    luck = Luck(ticket.text)
    while True:
        exercise = ticket.kind.pose(ticket.level, luck)
        if exercise:
            return exercise


def tickets_for(topics: list[str], count: int, seed: int) -> list[Ticket]:
    """A set of problems that goes round the topics, repeats a kind as late as it can, and rises through the levels."""
    if not 1 <= count <= MOST_IN_A_SET:
        raise InputError(f"A set has from 1 to {MOST_IN_A_SET} problems.")
    for topic in topics:
        if topic not in TOPICS:
            raise InputError(f"There is no topic “{topic[:40]}”. There are: {', '.join(TOPICS)}.")
    luck = Luck(f"set:{seed}")
    topics = luck.shuffled(topics)
    waiting = {topic: luck.shuffled(kinds_in(topic)) for topic in topics}
    tickets = []
    for place in range(count):
        turn, index = divmod(place, len(topics))
        choice = waiting[topics[index]]
        level = 1 + len(LEVELS) * place // count if count > 2 else luck.pick(LEVELS)
        tickets.append(Ticket(choice[turn % len(choice)].id, level, luck.whole(0, 999_999)))
    return tickets
