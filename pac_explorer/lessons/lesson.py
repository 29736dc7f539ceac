"""A lesson: pages that are each a live scene with a short text."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.goals import Goal
from pac_explorer.model.core.notation import TEXT
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene

WAITING = {
    "h": "All that the learner finds",
    "true": "The true error",
    "promise": "The guarantee",
    "panels": "The text of Algorithm and Proof",
    "charts": "The chart",
}
_PLACEHOLDER = re.compile(r"(?<!\w)@(epsilon|delta|noise|m|n)\b")


@dataclass(frozen=True)
class Beat:
    """One press of the button on the stage; or, for the algorithm or a proof, one for each step or line."""

    focus: str = "picture"
    text: str = ""  # Markdown. Without it, a question or an answer is the page's own
    kind: Literal["say", "question", "answer"] = "say"
    numbers: tuple[str, ...] = ()  # the results that it is about
    veiled: bool = False
    # Where it departs from the page's scene.
    m: int | None = None
    chart: str = ""
    scene: Scene | None = None


@dataclass(frozen=True)
class Page:
    title: str
    scene: Scene
    text: str = ""  # Markdown, with LaTeX between $ signs
    question: str = ""  # asks for a prediction
    answer: str = ""  # and why
    goal: Goal | None = None  # makes it a task of homework
    others: tuple[Scene, ...] = ()  # the other domains that have been used
    notes: str = ""  # for the teacher alone
    beats: tuple[Beat, ...] = ()  # without any, they follow from the rest
    ask: Ask = field(default_factory=Ask)  # how the prediction is entered
    waits: tuple[str, ...] = ("h",)  # those of WAITING that stay hidden until then

    @property
    def veils(self) -> bool:
        return bool(self.question) and "h" in self.waits

    @property
    def opening_scene(self) -> Scene:
        waits = {*(WAITING if self.veils else self.waits)}
        prediction = Prediction(self.ask.kind, waits=frozenset(waits | ({"look"} if "charts" in waits else set())))
        return self.scene.showing(veiled=self.veils, prediction=prediction if self.question else None)

    def worded(self, text: str) -> str:
        """In a task, @m and its like stand for the numbers of the student's own version."""
        scene = self.scene
        numbers = {"epsilon": scene.epsilon, "delta": scene.delta, "noise": scene.noise, "m": scene.m, "n": scene.n}
        return _PLACEHOLDER.sub(lambda found: TEXT.number(numbers[found[1]]), text) if self.goal else text

    @property
    def opening_scenes(self) -> Scenes:
        return Scenes.of(self.opening_scene, *self.others)

    def holding(self, scenes: Scenes) -> "Page":
        scenes = scenes.unveiled()
        if self.ask.kind in ("box", "line") or any(beat.scene for beat in self.beats):  # those need this domain
            scenes = scenes.showing(scenes.in_domain(self.scene.domain))
        return replace(self, scene=scenes.scene, others=scenes.used)


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str = ""
    pages: tuple[Page, ...] = ()
    handout: bool = False  # the students' copy, without answers

    @property
    def tasks(self) -> list[tuple[Page, Goal]]:
        return [(page, page.goal) for page in self.pages if page.goal]

    @property
    def varies(self) -> bool:
        return any(goal.varies for _, goal in self.tasks)

    @property
    def personal(self) -> bool:
        """It is worked on under a name."""
        return self.varies or (self.handout and bool(self.tasks))

    def with_page(self, index: int, page: Page) -> "Lesson":
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index + 1 :]))

    def inserting(self, index: int, page: Page) -> "Lesson":
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index:]))

    def without(self, index: int) -> "Lesson":
        return replace(self, pages=self.pages[:index] + self.pages[index + 1 :])

    def moving(self, index: int, to: int) -> "Lesson":
        return self.without(index).inserting(to, self.pages[index])
