"""One generated problem, and what is said about an answer to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, TypeAlias, TypeVar

from pac_explorer.model.core.sample import Sample
from pac_explorer.scene.scene import Scene

T = TypeVar("T")
Answer: TypeAlias = str | Sample  # a reply as a page holds it; or the examples, where those are the answer
CoursePage: TypeAlias = tuple[str, str]  # the file name of a lesson of the course, and a page's title
Entry: TypeAlias = Literal["number", "choice", "words", "columns", "points", "box", "line", "examples"]

TOPICS = {
    "consistency": "Consistent hypotheses",
    "true-error": "True error",
    "sample-size": "Sample size",
    "counting": "Counting hypotheses",
    "shattering": "Shattering",
    "growth": "Growth function",
    "mistakes": "Mistake bounds",
    "boosting": "Boosting",
}
LEVELS = (1, 2, 3)


@dataclass(frozen=True)
class Feedback:
    """What is right or wrong with an answer. It is plain text, since it also stands beside marks."""

    right: bool
    headline: str
    reason: str = ""
    shown: Scene | None = None  # a picture of the reason

    @property
    def text(self) -> str:
        return f"{self.headline} {self.reason}".strip()

    @property
    def in_the_end(self) -> str:
        """For an answer that can no longer be changed."""
        text = self.text.removeprefix("Not yet: ")
        return text if text.startswith("z") else text[:1].upper() + text[1:]  # z₁ keeps its small letter


RIGHT = Feedback(True, "That is right.")


@dataclass(frozen=True, eq=False)
class Exercise:
    """A problem in its own numbers. Its prompt, hints, options and solution are Markdown."""

    title: str
    prompt: str
    entry: Entry
    judge: Callable[[Any], Feedback]  # raises InputError if the answer cannot be read
    answer: Answer  # one that is right
    hints: tuple[str, str]
    solution: str
    scene: Scene | None = None
    options: tuple[str, ...] = ()
    page: CoursePage | None = None  # in the place of its kind's
    slips: tuple[Answer, ...] = ()  # usual wrong answers, each of which has feedback of its own


class Luck:
    """Random choices from a seed. Only `Random.random` stays the same in every Python, so all come from that."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed)

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability

    def whole(self, least: int, most: int) -> int:
        return least + int(self._random.random() * (most - least + 1))

    def pick(self, things: Sequence[T]) -> T:
        return things[self.whole(0, len(things) - 1)]

    def shuffled(self, things: Sequence[T]) -> list[T]:
        return sorted(things, key=lambda _: self._random.random())

    def some(self, things: Sequence[T], count: int) -> list[T]:
        return self.shuffled(things)[:count]


@dataclass(frozen=True)
class Kind:
    """A way to make problems. Students' homework follows from it, so what it makes of a seed must not change."""

    id: str
    name: str
    topic: str
    pages: tuple[CoursePage, ...]  # that teach it: one for all levels, or one for each
    pose: Callable[[int, Luck], Exercise | None]  # by level. After None, it is asked again
