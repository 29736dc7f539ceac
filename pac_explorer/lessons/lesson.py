"""A lesson: pages that are each a live scene with a short text."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.tasks import Task
from pac_explorer.model.core.notation import TEXT
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts import read
from pac_explorer.views.runs import run_for

WAITING = {
    "h": "All that the learner finds",
    "true": "The true error",
    "promise": "The guarantee",
    "panels": "The text of Steps and Proof",
    "charts": "The chart",
}
_PLACEHOLDER = re.compile(r"(?<!\w)@(epsilon|delta|noise|m|n)\b")


@dataclass(frozen=True)
class Beat:
    """One step of a page on the stage: what is in focus, and the words that go with it.

    It takes one press of the button; or, for the algorithm or a proof, one for each step or line.
    """

    focus: str = "picture"
    text: str = ""  # Markdown. Without it, a question or an answer is the page's own
    kind: Literal["say", "question", "answer"] = "say"
    facts: tuple[str, ...] = ()  # the ids of the results that it is about
    veiled: bool = False
    # Where it departs from the page's scene.
    m: int | None = None
    chart: str = ""
    scene: Scene | None = None


@dataclass(frozen=True)
class Page:
    """One page of a lesson: a live scene with a short text, and perhaps a question or a task."""

    title: str
    scene: Scene
    text: str = ""  # Markdown, with LaTeX between $ signs
    question: str = ""  # asks for a prediction
    answer: str = ""  # and why
    task: Task | None = None  # makes it a task of homework
    others: tuple[Scene, ...] = ()  # the other domains that have been used
    notes: str = ""  # for the teacher alone
    beats: tuple[Beat, ...] = ()  # without any, they follow from the rest
    ask: Ask = field(default_factory=Ask)  # how the prediction is entered
    waits: tuple[str, ...] = ("h",)  # those of WAITING that stay hidden until then
    id: str = field(default_factory=new_id)  # ties a student's progress to the page

    @property
    def veils(self) -> bool:
        return bool(self.question) and "h" in self.waits

    @property
    def opening_scene(self) -> Scene:
        waits = set(WAITING if self.veils else self.waits)
        if "charts" in waits:
            waits.add("look")
        prediction = Prediction(self.ask.kind, waits=frozenset(waits)) if self.question else None
        return self.scene.showing(veiled=self.veils, prediction=prediction)

    def worded(self, text: str) -> str:
        """In a task, @m and its like stand for the numbers of the student's own version."""

        def number(placeholder: re.Match[str]) -> str:
            reading = read(run_for(self.scene), placeholder[1])
            assert reading and reading.number is not None  # every scene has these
            return TEXT.number(reading.number)

        return _PLACEHOLDER.sub(number, text) if self.task else text

    @property
    def opening_scenes(self) -> Scenes:
        return Scenes.of(self.opening_scene, *self.others)

    def holding(self, scenes: Scenes) -> "Page":
        scenes = scenes.unveiled()
        if self.ask.kind in ("box", "line") or any(beat.scene for beat in self.beats):  # those need this domain
            scenes = scenes.showing(scenes.in_domain(self.scene.domain))
        return replace(self, scene=scenes.scene, others=scenes.used)


def tasks_among(pages: Iterable[Page]) -> list[tuple[Page, Task]]:
    return [(page, page.task) for page in pages if page.task]


@dataclass(frozen=True)
class Edition:
    """The tasks of a homework as they were once handed out, with their answers."""

    id: str
    time: str  # empty for the tasks as version 2.0 last saved them, which kept no record of handing out
    pages: tuple[Page, ...]


@dataclass(frozen=True)
class Ruling:
    """The teacher's decision to mark one task in the same form for all, whichever edition each student was given."""

    task: str  # its id
    page: Page | None  # None: the task counts for nobody


@dataclass(frozen=True)
class Lesson:
    """A sequence of pages under a title. If any of them is a task, it is homework."""

    title: str
    summary: str = ""
    pages: tuple[Page, ...] = ()
    handout: bool = False  # the students' copy, without answers
    id: str = field(default_factory=new_id)  # ties progress and hand-ins to the lesson
    edition: str = ""  # of the students' copy: the id of the teacher's edition that it is
    editions: tuple[Edition, ...] = ()  # of the teacher's copy, oldest first
    rulings: tuple[Ruling, ...] = ()

    @property
    def tasks(self) -> list[tuple[Page, Task]]:
        return tasks_among(self.pages)

    @property
    def varies(self) -> bool:
        return any(task.varies for _, task in self.tasks)

    def with_page(self, index: int, page: Page) -> "Lesson":
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index + 1 :]))

    def inserting(self, index: int, page: Page) -> "Lesson":
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index:]))

    def without(self, index: int) -> "Lesson":
        return replace(self, pages=self.pages[:index] + self.pages[index + 1 :])

    def moving(self, index: int, to: int) -> "Lesson":
        return self.without(index).inserting(to, self.pages[index])
