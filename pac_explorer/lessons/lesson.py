"""A lesson: pages of text, most of them with a live scene, as they are read from one Markdown source."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.tasks import Task
from pac_explorer.markup.outline import Division, Parts, Prose, all_parts
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.scene import Scene
from pac_explorer.views.live.context import Context, Labelled
from pac_explorer.views.symbols import Symbols

if TYPE_CHECKING:
    from pac_explorer.markup.problems import Problem

# What a question can keep hidden until it is answered, by the names that a lesson has for it.
WAITING = {"learner": "h", "true-error": "true", "guarantee": "promise", "steps": "panels", "chart": "charts"}
_NOT_READ = ("notes", "slides", "question", "solution", "feedback")


@dataclass(frozen=True)
class Question:
    """What a page asks, with all that helps a student to the answer."""

    prompt: Parts
    ask: Ask = field(default_factory=Ask)
    waits: tuple[str, ...] = ("h",)  # those of WAITING that stay hidden until it is answered
    option_feedback: tuple[str, ...] = ()  # Markdown, for each option
    feedback: tuple[Division, ...] = ()  # each for the reply that its `if` names, or else for any wrong one
    hints: tuple[Parts, ...] = ()
    solution: Parts = ()

    @property
    def follows_the_scene(self) -> bool:
        """Whether its words have live numbers, and so stay true of a scene that has been changed."""
        asked, solved = (
            " ".join(part.text for part in all_parts(parts) if isinstance(part, Prose))
            for parts in (self.prompt, self.solution)
        )
        has_a_fixed_answer = "@" not in solved and any(map(str.isdigit, solved))
        return "@" in asked and not has_a_fixed_answer


@dataclass(frozen=True)
class TitleSlide:
    """What a presentation opens with. Both are Markdown."""

    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True)
class Surroundings:
    """What a page takes from the rest of its lesson."""

    context: Context = field(default_factory=Context)
    title_slide: TitleSlide | None = None
    statement: Division | None = None  # the last theorem before the page
    earlier_steps: tuple[Division, ...] = ()  # of a proof that the page continues
    proof_goes_on: bool = False  # on the next page


@dataclass(frozen=True)
class Page:
    """One page of a lesson: its text, and perhaps a live scene, a question or a task."""

    title: str
    scene: Scene
    parts: Parts = ()
    question: Question | None = None  # as read from the parts
    task: Task | None = None  # makes it a task of homework
    others: tuple[Scene, ...] = ()  # the other domains that have been used
    id: str = field(default_factory=new_id)  # ties a student's progress to the page
    has_scene: bool = True  # without one it is text only, and its scene is blank
    heading: str = ""  # the title as Markdown, if it has any markup
    slide_scenes: tuple[tuple[int, Scene], ...] = ()  # of the slides that have their own, by their lines
    lines: tuple[int, int] = field(default=(0, 0), compare=False)  # its first and last in the source
    around: Surroundings = field(default=Surroundings(), compare=False, repr=False)
    derived: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)  # a cache

    @property
    def text(self) -> str:
        """The Markdown that a reader is shown at first, without the question."""
        return "\n\n".join(part.text for part in all_parts(self.parts, _NOT_READ) if isinstance(part, Prose))

    @property
    def ask(self) -> Ask:
        return self.question.ask if self.question else Ask()

    @property
    def has_generated_scene(self) -> bool:
        return bool(self.task and self.task.problem)

    @property
    def veils(self) -> bool:
        return self.question is not None and "h" in self.question.waits

    @property
    def prediction(self) -> Prediction | None:
        """Before anything is entered."""
        if self.question is None:
            pointed = self.task.pointed_ask if self.task else None
            return Prediction(pointed.kind) if pointed else None
        waits = set(WAITING.values() if self.veils else self.question.waits)
        if "charts" in waits:
            waits.add("look")
        prediction = Prediction(self.ask.kind, waits=frozenset(waits))
        if self.ask.kind == "points":
            return replace(prediction, offered=len(self.ask.choices(self.scene)))
        return prediction

    @property
    def opening_scene(self) -> Scene:
        return self.scene.showing(veiled=self.veils, prediction=self.prediction)

    @property
    def opening_scenes(self) -> Scenes:
        return Scenes.of(self.opening_scene, *self.others)

    def holding(self, scenes: Scenes) -> Page:
        if self.has_generated_scene:
            return self
        scenes = scenes.unveiled()
        if self.ask.kind in ("box", "line") or self.slide_scenes:  # those need this domain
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


@dataclass(frozen=True, eq=False)
class Origin:
    """Where a lesson's images and references are looked for, and how its file was written."""

    folder: Path | None = None
    images: Mapping[str, bytes] = field(default_factory=dict)  # that it carries with it, by their sources
    borrowed: Mapping[str, Labelled] = field(default_factory=dict)  # likewise, what it refers to in other lessons
    encoding: str = "utf-8"
    as_read: str = ""  # the file's text, with the line ends that it had


@dataclass(frozen=True)
class Lesson:
    """A sequence of pages under a title. If any of them is a task, it is homework."""

    title: str
    summary: str = ""
    pages: tuple[Page, ...] = ()
    handout: bool = False  # the students' copy
    id: str = field(default_factory=new_id)  # ties progress and hand-ins to the lesson
    edition: str = ""  # of the students' copy: the id of the teacher's edition that it is
    editions: tuple[Edition, ...] = ()  # of the teacher's copy, oldest first
    rulings: tuple[Ruling, ...] = ()
    symbols: Symbols | None = None  # None leaves the notation to the reader
    source: str = ""  # the Markdown. A lesson that is made of pages has none until it is written
    settings: Mapping[str, object] = field(default_factory=dict, compare=False)  # its front matter
    problems: tuple[Problem, ...] = field(default=(), compare=False)  # those that reading it has shown
    origin: Origin = field(default=Origin(), compare=False, repr=False)

    @property
    def tasks(self) -> list[tuple[Page, Task]]:
        return tasks_among(self.pages)

    @property
    def varies(self) -> bool:
        return any(task.differs_by_student for _, task in self.tasks)

    @property
    def context(self) -> Context:
        return self.pages[0].around.context

    def with_page(self, index: int, page: Page) -> Lesson:
        return replace(self, pages=(*self.pages[:index], page, *self.pages[index + 1 :]))

    def index_of(self, page_id: str) -> int | None:
        return next((index for index, page in enumerate(self.pages) if page.id == page_id), None)

    def index_at(self, line: int) -> int:
        """Of the page that a line of the source belongs to, or that follows it."""
        return next((index for index, page in enumerate(self.pages) if line <= page.lines[1]), len(self.pages) - 1)
