"""A lesson: pages that are each a live scene with a short text."""

from dataclasses import dataclass, replace
from typing import Literal

from pac_explorer.scene.history import ScenePair
from pac_explorer.scene.scene import Scene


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
    question: str = ""  # asks for a prediction; the result is veiled until it is answered
    answer: str = ""
    goal: str = ""  # the id of a homework goal
    other: Scene | None = None  # the other domain, if it has been used
    notes: str = ""  # for the teacher alone
    beats: tuple[Beat, ...] = ()  # without any, they follow from the rest

    @property
    def opening_scene(self) -> Scene:
        return self.scene.showing(veiled=bool(self.question))

    @property
    def opening_scenes(self) -> ScenePair:
        return ScenePair.of(self.opening_scene, self.other)

    def holding(self, scenes: ScenePair) -> "Page":
        scenes = scenes.unveiled()
        return replace(self, scene=scenes.scene, other=None if scenes.other.unused else scenes.other)


@dataclass(frozen=True)
class Lesson:
    title: str
    summary: str = ""
    pages: tuple[Page, ...] = ()

    def with_page(self, index: int, page: Page) -> "Lesson":
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index + 1 :]))

    def inserting(self, index: int, page: Page) -> "Lesson":
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index:]))

    def without(self, index: int) -> "Lesson":
        return replace(self, pages=self.pages[:index] + self.pages[index + 1 :])

    def moving(self, index: int, to: int) -> "Lesson":
        return self.without(index).inserting(to, self.pages[index])
