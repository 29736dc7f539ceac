"""From a lesson's Markdown to its pages. A mistake is noted with its line, and all else is read as it stands."""

import re
import unicodedata
import zlib
from collections.abc import Iterable
from dataclasses import replace
from itertools import takewhile
from urllib.parse import unquote

from msgspec import structs

from pac_explorer.files.markdown.front_matter import BELOW_THE_TITLE, FrontMatter, front_matter_of
from pac_explorer.files.markdown.images import images_of
from pac_explorer.files.markdown.labels import Numbering, borrowed, referred_to
from pac_explorer.files.markdown.questions import question_of
from pac_explorer.files.markdown.scene_block import page_started_from, read_scenes
from pac_explorer.files.markdown.task_block import read_task
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.ids import ids_of_options
from pac_explorer.lessons.lesson import Lesson, Origin, Page, Surroundings, TitleSlide, tasks_among
from pac_explorer.lessons.tasks import Task
from pac_explorer.markup.nesting import outline_of
from pac_explorer.markup.outline import (
    STATEMENTS,
    Division,
    Outline,
    Parts,
    Prose,
    Section,
    Settings,
    all_parts,
    divisions,
)
from pac_explorer.markup.parsing import mentions_in
from pac_explorer.markup.problems import Problem, quoted, unknown
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.views.live.context import Context, Labelled
from pac_explorer.views.live.derivation import steps_in
from pac_explorer.views.live.included import with_included
from pac_explorer.views.text import words_of

MOST_PAGES = 2_000
ANY_NUMBER = 10**9  # of pages, for a lesson that may have been migrated from a format without that limit
_LONGEST_FROM_CHAIN = 50  # of pages that each start from a later one
_MOST_EARLIER_STEPS = 40
_NO_SCENE = Scenes.of(Scene.blank("plane"))
_NOT_SHOWN = ("notes", "question", "solution")


def read_lesson(source: str, like: Lesson, most_pages: int = MOST_PAGES) -> Lesson:
    """`like` has all that is no part of the source: its origin, its editions, and a title in case it names none."""
    if len(re.findall(r"(?m)^## ", source)) > 2 * most_pages:
        raise InputError(f"A lesson can have {most_pages:,} pages at most.")
    outline = outline_of(source)
    if len(outline.sections) > most_pages:
        raise InputError(f"A lesson can have {most_pages:,} pages at most, and this one has {len(outline.sections):,}.")
    problems = outline.problems
    front = front_matter_of(outline, problems)
    title = words_of(front.text("title") or outline.first_heading) or like.title
    if not outline.sections:
        problems.append(Problem(1, "The lesson has no page yet. A page begins with a line such as “## Its title”."))
        outline.sections.append(Section("", "", (), source.count("\n") + 1, source.count("\n") + 1, has_heading=False))
    reader = _PageReader(outline, title, like)
    lesson_id = front.text("id") or title
    context = _context(source, outline, front, reader.ids, like.origin, lesson_id)
    pages = tuple(map(reader.page, range(len(outline.sections)), _surroundings(outline.sections, front, context)))
    if not any(divisions(section.parts, "task") for section in outline.sections):
        problems = [replace(each, spoils_marks=False) for each in problems]
    summary = words_of(front.text("summary"))
    read = replace(like, title=title, summary=summary, id=lesson_id, pages=pages, symbols=front.symbols, source=source)
    return replace(read, settings=front.values, problems=tuple(sorted(problems)))


def slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", title).casefold()))[:60] or "page"


def free_id(wanted: str, taken: Iterable[str]) -> str:
    taken = taken if isinstance(taken, set | dict) else set(taken)
    candidates = (f"{wanted}-{number}" if number > 1 else wanted for number in range(1, len(taken) + 2))
    return next(each for each in candidates if each not in taken)


def scene_block_of(parts: Parts) -> Settings | None:
    """The first, wherever it stands, unless it belongs to a slide of its own."""
    found = all_parts(parts, outside=("slides", "notes", "solution"))
    return next((part for part in found if isinstance(part, Settings) and part.language == "scene"), None)


def has_faulty_scene(page: Page) -> bool:
    return not page.has_scene and scene_block_of(page.parts) is not None


def task_block_of(parts: Parts) -> Settings | None:
    found = all_parts(parts, outside=("notes", "solution"))
    return next((part for part in found if isinstance(part, Settings) and part.language == "task"), None)


def _context(
    source: str, outline: Outline, front: FrontMatter, ids: list[str], origin: Origin, lesson_id: str
) -> Context:
    numbering = Numbering()
    for section in outline.sections:
        numbering.add(section)
    outline.problems += numbering.problems
    numbered = enumerate(zip(ids, outline.sections, strict=True), 1)
    labels = {page_id: Labelled("page", str(number), section.heading) for number, (page_id, section) in numbered}
    labels |= numbering.labels
    wanted = referred_to(source) - labels.keys()
    labels |= {key: label for key, label in origin.borrowed.items() if key in wanted}
    labels |= borrowed(wanted - origin.borrowed.keys(), origin.folder, lesson_id)
    texts = [*outline.footnotes.values(), *(part for each in outline.sections for part in all_parts(each.parts))]
    sources = []
    for part in texts:
        if isinstance(part, Prose | Settings) and "![" in part.text:
            sources += [each.text for each in mentions_in(re.sub(r"(?m)^ +", "", part.text)) if each.kind == "image"]
    images = images_of(sources, origin)
    return Context(front.macros, labels, numbering.numbers, outline.footnotes, images, tuple(numbering.definitions))


def _surroundings(sections: list[Section], front: FrontMatter, context: Context) -> list[Surroundings]:
    lines = tuple(filter(None, map(front.text, BELOW_THE_TITLE)))
    title_slide = TitleSlide(front.text("title"), lines) if front.text("title") else None
    around: list[Surroundings] = []
    statement: Division | None = None
    steps: tuple[Division, ...] = ()
    for section in sections:
        parts = with_included(section.parts)
        shown = _proofs_and_statements(parts, statement, context)
        continues = bool(steps and shown) and shown[0].kind == "proof" and not shown[0].get("name")
        if continues:
            around[-1] = replace(around[-1], proof_goes_on=True)
        around.append(Surroundings(context, None if around else title_slide, statement, steps if continues else ()))
        statement = next((each for each in reversed(shown) if each.kind != "proof"), statement)
        own = tuple(steps_in(shown[-1])) if shown and shown[-1].kind == "proof" and _ends(parts, shown[-1]) else ()
        steps = (around[-1].earlier_steps + own)[-_MOST_EARLIER_STEPS:] if own and len(shown) == 1 else own
    return around


def _proofs_and_statements(parts: Parts, current: Division | None, context: Context) -> list[Division]:
    """A restatement counts too, unless it only recalls the statement that is being proved."""
    recalled = (current.get("id") or current.get("ref").removeprefix("#")) if current else ""
    found = []
    for each in divisions(parts, "proof", "restate", *STATEMENTS, outside=(*_NOT_SHOWN, "proof")):
        ref = each.get("ref").removeprefix("#")
        is_stated = ref in context.labels and context.labels[ref].kind in STATEMENTS
        if each.kind != "restate" or (is_stated and ref != recalled):
            found.append(each)
            recalled = recalled if each.kind == "proof" else each.get("id") or ref
    return found


def _ends(parts: Parts, proof: Division) -> bool:
    """Whether no running text follows it. A remark for readers or a question may stand between two halves."""
    shown = list(all_parts(parts, outside=(*_NOT_SHOWN, "proof", "reading", "slides", "task")))
    after = takewhile(lambda part: part is not proof, reversed(shown)) if proof in shown else ()
    return not any(isinstance(part, Prose) and part.text.strip() for part in after)


class _PageReader:
    def __init__(self, outline: Outline, title: str, like: Lesson) -> None:
        self._sections, self._problems, self._title = outline.sections, outline.problems, title
        self._handed_out = [task for edition in like.editions for _, task in tasks_among(edition.pages)]
        self._is_handout = like.handout
        self._task_ids: set[str] = set()
        self._scenes: dict[int, Scenes | None] = {}
        self.ids = self._ids()
        self._places = {page_id: index for index, page_id in enumerate(self.ids)}

    def _ids(self) -> list[str]:
        written = {unquote(section.id) for section in self._sections}
        ids: dict[str, None] = {}
        for section in self._sections:
            page_id = unquote(section.id)
            if page_id in ids:
                message = f"Two pages have the id {quoted(page_id)}."
                self._problems.append(Problem(section.line, message, page_id, bool(divisions(section.parts, "task"))))
            if page_id in ids or not page_id:
                page_id = free_id(page_id or slug(section.heading or "introduction"), written)
                written.add(page_id)
            ids[page_id] = None
        return list(ids)

    def page(self, index: int, around: Surroundings) -> Page:
        heartbeat()
        section = self._sections[index]
        scenes = self._scenes_of(index, ())
        scene = scenes.scene if scenes else None
        questions = divisions(section.parts, "question", outside=_NOT_SHOWN)
        self._report_further(questions, "question")
        blocks = [part for part in all_parts(section.parts, ("slides", *_NOT_SHOWN)) if isinstance(part, Settings)]
        for language in ("scene", "task"):
            self._report_further([each for each in blocks if each.language == language], language)
        shown = scenes or _NO_SCENE
        page = Page(
            words_of(section.heading) if section.has_heading else self._title,
            shown.scene,
            section.parts,
            question_of(questions[0], scene, self._problems) if questions else None,
            self._task(section, self.ids[index], scene),
            shown.used if scenes and "other" in (scene_block_of(section.parts) or Settings("", "")).text else (),
            self.ids[index],
            scenes is not None,
            section.heading,
            self._slide_scenes(section, scenes),
            (section.line, section.end),
            around,
        )
        if page.has_generated_scene:
            from pac_explorer.lessons.posing import posed  # most lessons have no problem

            return posed(page, with_answer=not self._is_handout)
        return page

    def _report_further(self, found: list[Division] | list[Settings], what: str) -> None:
        for each in found[1:]:
            message = f"A page can have one {what}, so this one is left out. Begin a new page for it."
            self._problems.append(Problem(each.line, message, spoils_marks=what == "task"))

    def _read(self, block: Settings, base: Scenes | None, is_of_a_task: bool) -> Scenes | None:
        read = read_scenes(block.text, base)
        self._problems += [
            replace(each, line=block.line + each.line, spoils_marks=is_of_a_task) for each in read.problems
        ]
        return read.scenes

    def _scenes_of(self, index: int, waiting: tuple[int, ...]) -> Scenes | None:
        """`waiting` are the pages that start from this one, and are not yet read."""
        if index not in self._scenes:
            block = scene_block_of(self._sections[index].parts)
            self._scenes[index] = self._scenes_in(block, index, waiting) if block else None
        return self._scenes[index]

    def _scenes_in(self, block: Settings, index: int, waiting: tuple[int, ...]) -> Scenes | None:
        base_id, is_of_a_task = page_started_from(block.text), bool(task_block_of(self._sections[index].parts))
        if not base_id:
            return self._read(block, None, is_of_a_task)
        line = block.line + 1 + re.split(r"(?m)^[^#\n]*from", block.text)[0].count("\n")
        place, waiting = self._places.get(unquote(base_id)), (*waiting, index)
        if place is None:
            problem = unknown(line, "page", base_id, self.ids)
        elif place in waiting or len(waiting) > _LONGEST_FROM_CHAIN:
            problem = Problem(line, "The scenes that start from one another here have no beginning.", base_id)
        elif self._scenes_of(place, waiting) is None:
            problem = Problem(line, f"The page {quoted(base_id)} has no scene to start from.", base_id)
        else:
            return self._read(block, self._scenes[place], is_of_a_task)
        self._problems.append(replace(problem, spoils_marks=is_of_a_task))
        return None

    def _slide_scenes(self, section: Section, scenes: Scenes | None) -> tuple[tuple[int, Scene], ...]:
        found = []
        for slide in divisions(section.parts, "slides"):
            block = scene_block_of(slide.parts)
            own = self._read(block, scenes, False) if block else None
            if block and not (scenes and slide.has("focus")):
                message = "A slide can have a scene of its own only with a “focus”, and if its page has a scene."
                self._problems.append(Problem(block.line, message))
            elif own and scenes and own.scene.domain != scenes.scene.domain:
                message = "A slide and its page must both be in the plane, both on the line, or both tables."
                self._problems.append(Problem(slide.line, message))
            elif own:
                found.append((slide.line, own.scene))
        return tuple(found)

    def _task(self, section: Section, page_id: str, scene: Scene | None) -> Task | None:
        block, fenced = task_block_of(section.parts), divisions(section.parts, "task", outside=_NOT_SHOWN)
        if block is None:
            message = "A task needs its conditions, in a block that begins with ```yaml."
            self._problems += [Problem(each.line, message, spoils_marks=True) for each in fenced[:1]]
            return None
        task, problems = read_task(block.text)
        self._problems += [replace(each, line=block.line + each.line) for each in problems]
        if task is None:
            return None
        task = structs.replace(task, id=task.id or (fenced[0].get("id") if fenced else "") or page_id)
        try:
            self._require_sense(task, scene, bool(divisions(section.parts, "question")))
        except InputError as error:
            self._problems.append(Problem(block.line, f"The task cannot be set. {error}", spoils_marks=True))
            return None
        self._task_ids.add(task.id)
        return _as_handed_out(task, [each for each in self._handed_out if each.id == task.id])

    def _require_sense(self, task: Task, scene: Scene | None, has_question: bool) -> None:
        task.require_sense(scene or _NO_SCENE.scene)
        if scene is None and (task.on_scene or task.quantities or any(ask.formula for ask in task.asks)):
            raise InputError("Its conditions are about a scene, and the page has none.")
        if task.problem:
            from pac_explorer.lessons.posing import ticket_of

            ticket_of(task)
            if scene or has_question:
                raise InputError("A problem brings its own scene and question, so its page can have no other.")
        if task.id in self._task_ids:
            raise InputError(f"Two tasks have the id {quoted(task.id)}.")
        ids = [ask.id for ask in task.asks if ask.id]
        if len(set(ids)) < len(ids):
            raise InputError("Two of its answers have the same id.")


def _as_handed_out(task: Task, earlier: list[Task]) -> Task:
    """With the ids that tie the students' replies to it. They follow from its earlier editions, if it has any."""
    earlier_asks = {ask.id: ask for each in earlier for ask in each.asks}
    counts_by_place = not earlier and not any(ask.id for ask in task.asks)
    conditions, place = [], 0
    for part in task.conditions:
        if isinstance(part, Ask):
            new_id = str(place) if counts_by_place else f"{zlib.crc32(f'{place} {part.prompt}'.encode()):08x}"
            part, place = structs.replace(part, id=part.id or new_id), place + 1
            before = earlier_asks.get(part.id)
            if before and before.options == part.options:
                part = structs.replace(part, option_ids=before.option_ids)
            elif before:
                known = dict(zip(before.option_keys, before.options, strict=True))
                part = structs.replace(part, option_ids=ids_of_options(part.options, known))
        conditions.append(part)
    layouts = [each.layout for each in earlier if each.layout and "examples" in task.varies]
    return structs.replace(task, conditions=tuple(conditions), layout=task.layout or next(reversed(layouts), None))
