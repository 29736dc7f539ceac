"""Lessons as versions 1 to 3 of the format had them, in JSON, and their one migration to Markdown."""

from dataclasses import replace
from typing import Literal

from msgspec import structs

from pac_explorer.files.fingerprints import edition_id
from pac_explorer.files.markdown.edits import written
from pac_explorer.files.markdown.record import tasks_in, tasks_markdown
from pac_explorer.files.markdown.scene_block import are_alike, scene_text
from pac_explorer.files.old_text import migrated_text
from pac_explorer.files.scene_file import ChartId, StoredPair, StoredScene
from pac_explorer.files.stored import Stored, fingerprint
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.handout import as_division
from pac_explorer.lessons.lesson import WAITING, Edition, Lesson, Origin, Page, Question, Ruling, tasks_among
from pac_explorer.lessons.tasks import NAMED, Task
from pac_explorer.lessons.versions import with_layout_fixed
from pac_explorer.markup.outline import Division, Part, Parts, Prose, Settings
from pac_explorer.markup.writing import escaped
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.learner_spec import whole_number
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import FOCUSES, Scene
from pac_explorer.views.facts.catalog import FACTS

# What a beat's `numbers` call the facts whose ids differ from that.
_FACT_OF_NUMBER = {
    "variables": "n",
    "training": "training-error",
    "true": "true-error",
    "best": "least-error",
    "excess": "excess-error",
    "bound": "mistake-bound-formula",
    "promise": "guarantee",
}


def _prose(text: str, in_a_task: bool = False) -> Parts:
    return (Prose(migrated_text(text, in_a_task)),) if text.strip() else ()


def _with_escaped_options(ask: Ask) -> Ask:
    return structs.replace(ask, options=tuple(map(escaped, ask.options)))


class OldBeat(Stored, kw_only=True):
    """One slide of a page that had slides of its own."""

    focus: str = "picture"
    kind: Literal["say", "question", "answer"] = "say"
    text: str = ""
    numbers: tuple[str, ...] = ()
    veiled: bool = False
    m: int | None = None
    chart: ChartId = ""
    scene: StoredScene | None = None

    def migrated(self, page: "OldPage", page_scene: Scene) -> Division:
        facts = [_FACT_OF_NUMBER.get(number, number) for number in self.numbers]
        for what, values, known in (("focus", [self.focus], FOCUSES), ("number", facts, FACTS)):
            unknown = set(values) - set(known)
            if unknown:
                raise InputError(f"A slide in “beats” has the {what} {min(unknown)!r}. There are: {', '.join(known)}.")
        if self.m is not None:
            whole_number(self.m, "The sample size m", 0, limits.POINTS)
        given = {
            "focus": self.focus,
            "role": "" if self.kind == "say" else self.kind,
            "numbers": " ".join(facts),
            "m": "" if self.m is None else str(self.m),
            "chart": self.chart,
        }
        attributes = [(key, value) for key, value in given.items() if value] + [("veiled", "")] * self.veiled
        text = self.text or (page.answer if self.kind == "answer" and not page.question else "")
        return Division("slides", tuple(attributes), (*self._own_scene(page_scene), *_prose(text, bool(page.goal))))

    def _own_scene(self, page_scene: Scene) -> Parts:
        scene = self.scene.restored().showing(veiled=False) if self.scene else page_scene
        if scene.domain != page_scene.domain:
            raise InputError(
                "A slide in “beats” and its page must both be in the plane, both on the line, or both tables."
            )
        if are_alike(Scenes.of(scene), Scenes.of(page_scene)):
            return ()
        return (Settings("scene", scene_text(Scenes.of(scene), page_scene)),)


def _migrated_ask(ask: Ask, scene: Scene) -> Ask:
    """One interval had no bound of its own then, so the right answer to such a question was the VC bound."""
    bounds = [bound.id for bound in scene.spec.learner.own_bounds(scene.n, scene.spec.k)]
    if ask.quantity == "draws-by-proof" and scene.spec.k and bounds[:1] == ["strips"]:
        ask = structs.replace(ask, quantity="draws-vc")
    return _with_escaped_options(ask)


class OldPage(StoredPair, kw_only=True):
    """One page: its scenes, texts, question, task and beats."""

    id: str = ""
    title: str = ""
    text: str = ""
    question: str = ""
    answer: str = ""
    ask: Ask = Ask()
    waits: tuple[str, ...] = ("h",)
    goal: str | Task = ""  # the page's task
    notes: str = ""
    beats: tuple[OldBeat, ...] = ()

    def _fingerprint(self, scene: StoredScene) -> str:
        return fingerprint((self.title, self.question, self.ask.kind, self.ask.options, scene))

    def _task(self, number: int, scene: Scene) -> Task | None:
        if isinstance(self.goal, str) and self.goal not in ("", *NAMED):
            raise InputError(f"There is no task {self.goal!r}.")
        task = NAMED.get(self.goal) if isinstance(self.goal, str) else self.goal
        if task is None:
            return None
        task.require_sense(scene)
        keys, conditions = iter(task.ask_keys), []
        for part in task.conditions:
            if isinstance(part, Ask):
                part = structs.replace(
                    _migrated_ask(part, scene), id=next(keys), prompt=migrated_text(part.prompt, True)
                )
                if not part.by_hand:  # its points had no effect
                    part = structs.replace(part, points=0.0)
            conditions.append(part)
        # Hand-ins go by this default, and each student's numbers follow from it.
        task_id = task.id or f"{number}-{self._fingerprint(self.scene)}"
        return structs.replace(task, conditions=tuple(conditions), id=task_id)

    def _require_sense(self, scene: Scene) -> None:
        self.ask.require_sense()
        unknown = set(self.waits) - set(WAITING.values())
        if unknown:
            raise InputError(f"“waits” has {min(unknown)!r}. There are: {', '.join(WAITING.values())}.")
        if self.ask.kind == "file":
            raise InputError("A file can be asked for only in a task.")
        if self.ask.kind in ("box", "line") and not scene.planar:
            raise InputError(f"A guess of the kind “{self.ask.kind}” can only be drawn in the plane.")

    def _parts(self, scene: Scene) -> Parts:
        in_a_task = bool(self.goal)
        parts: list[Part] = [*_prose(self.text, in_a_task)]
        answer, notes = _prose(self.answer, in_a_task), _prose(self.notes)
        if self.question:
            prompt = _prose(self.question, in_a_task)
            parts.append(as_division(Question(prompt, _migrated_ask(self.ask, scene), self.waits, solution=answer)))
        elif answer:  # only the teacher ever saw it
            notes += (Prose("**Answer.**"), *answer)
        if self.beats:
            slides = [beat.migrated(self, scene) for beat in self.beats]
            parts = [*([Division("reading", (), tuple(parts))] if parts else []), *slides]
        return (*parts, Division("notes", (), notes)) if notes else tuple(parts)

    def migrated(self, number: int) -> Page:
        """A page that is fit only to be written as Markdown."""
        try:
            scenes = self.scenes().unveiled()
            self._require_sense(scenes.scene)
            parts, task = self._parts(scenes.scene), self._task(number, scenes.scene)
        except InputError as error:
            raise InputError(f"Page {number}: {error}") from None
        # Without an id it gets the key under which version 2.0 kept its progress.
        page_id = self.id or (task.id if task else self._fingerprint(StoredScene.of(scenes.scene)))
        return Page(self.title, scenes.scene, parts, task=task, others=scenes.used, id=page_id)


def _tasks(pages: list[OldPage]) -> tuple[Page, ...]:
    migrated = tuple(page.migrated(1) for page in pages)
    if not all(page.task for page in migrated):
        raise InputError("A page of “editions” or “rulings” has no task.")
    return tasks_in(tasks_markdown(Lesson(""), migrated), Origin())


class _OldEdition(Stored, kw_only=True):
    id: str
    time: str = ""
    tasks: list[OldPage]


class _OldRuling(Stored, kw_only=True):
    task: str
    page: OldPage | None = None


class OldLesson(Stored, kw_only=True):
    """A lesson's pages, and for homework the editions that were handed out."""

    id: str = ""
    title: str = ""
    summary: str = ""
    handout: bool = False
    edition: str = ""
    pages: list[OldPage]
    editions: tuple[_OldEdition, ...] = ()
    rulings: tuple[_OldRuling, ...] = ()

    def migrated(self) -> Lesson:
        if not self.pages:
            raise InputError("It has no pages.")
        editions = tuple(Edition(each.id, each.time, _tasks(each.tasks)) for each in self.editions)
        rulings = tuple(Ruling(each.task, _tasks([each.page])[0] if each.page else None) for each in self.rulings)
        lesson_id = self.id or self.title or "Untitled"
        lesson = written(
            Lesson(self.title, self.summary, self._pages(), self.handout, lesson_id, self.edition, editions, rulings)
        )
        if not lesson.tasks or self.id or self.handout or editions:
            return lesson
        # It was saved before lessons had ids or editions, and students may have these very tasks.
        tasks = tuple(with_layout_fixed(page) for page, _ in lesson.tasks)
        return written(replace(lesson, editions=(Edition(edition_id(tasks), "", tasks),)))

    def _pages(self) -> tuple[Page, ...]:
        pages: dict[str, Page] = {}
        tasks: set[str] = set()
        for number, stored in enumerate(self.pages, 1):
            page = stored.migrated(number)
            if page.task and page.task.id in tasks:
                raise InputError(f"Two tasks have the id {page.task.id!r}.")
            if stored.id in pages:
                raise InputError(f"Two pages have the id {stored.id!r}.")
            while page.id in pages:  # a page that is just like an earlier one
                page = replace(page, id=f"{page.id}+")
            pages[page.id] = page
            tasks.update(task.id for _, task in tasks_among([page]))
        return tuple(pages.values())
