"""Changes to one part of a lesson's source. Every other line of it stays as it is."""

import re
from dataclasses import replace
from urllib.parse import unquote

from msgspec import structs

from pac_explorer.files.markdown.reading import (
    ANY_NUMBER,
    MOST_PAGES,
    has_faulty_scene,
    read_lesson,
    scene_block_of,
    task_block_of,
)
from pac_explorer.files.markdown.scene_block import are_alike, page_started_from, rewritten, scene_text
from pac_explorer.files.markdown.settings import dump, with_keys
from pac_explorer.files.markdown.task_block import read_task, with_ids_written
from pac_explorer.files.markdown.writing import footnote_line, footnotes_for, heading_line, id_text, lesson_markdown
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.markup.nesting import outline_of
from pac_explorer.markup.outline import Settings
from pac_explorer.markup.scanning import HEADING_ATTRIBUTES
from pac_explorer.markup.writing import escaped
from pac_explorer.scene.history import Scenes


def with_source(lesson: Lesson, source: str) -> Lesson:
    """A lesson that has come from an older file with more pages than the limit can still be edited."""
    return read_lesson(source, lesson, max(len(lesson.pages), MOST_PAGES))


def _with_lines(source: str, first: int, last: int, text: str) -> str:
    """The text takes the place of the lines from `first` to `last`. If `last` is less, it comes before `first`."""
    lines = source.split("\n")
    lines[first - 1 : last] = text.split("\n") if text else []
    return "\n".join(lines)


def _with_block(source: str, block: Settings, text: str) -> str:
    is_closed = (
        source.split("\n")[block.end - 1].lstrip().startswith(("```", "~~~", "---", "...")) and block.end > block.line
    )
    if is_closed:
        return _with_lines(source, block.line + 1, block.end - 1, text)
    return _with_lines(source, block.line + 1, block.end, f"{text}\n```")


def _scenes(page: Page) -> Scenes:
    return Scenes.of(page.scene, *page.others)


def _with_scenes(lesson: Lesson, index: int, scenes: Scenes, stands_alone: bool = False) -> Lesson:
    page = lesson.pages[index]
    block = scene_block_of(page.parts)
    if block is None:
        after = min(page.lines[1], _heading_end(lesson.source, page))
        return with_source(
            lesson, _with_lines(lesson.source, after + 1, after, f"\n```scene\n{scene_text(scenes)}\n```")
        )
    place = lesson.index_of(unquote(page_started_from(block.text)))
    base = _scenes(lesson.pages[place]) if place is not None else None
    text = scene_text(scenes) if stands_alone else rewritten(block.text, base, scenes)
    return with_source(lesson, _with_block(lesson.source, block, text))


def _heading_end(source: str, page: Page) -> int:
    following = "".join(source.split("\n")[page.lines[0] : page.lines[0] + 1])
    return page.lines[0] + bool(re.fullmatch(r"(={3,}|-{3,})\s*", following))


def with_setting(source: str, key: str, value: str) -> str:
    block = outline_of(source).front_matter
    if block is None:
        return f"---\n{dump({key: value})}\n---\n\n{source}"
    return _with_block(source, block, with_keys(block.text, {key: value}))


def with_ids(lesson: Lesson) -> Lesson:
    """The ids that the lesson and its pages go by are written down, so that a new title changes none of them."""
    outline, source = outline_of(lesson.source), lesson.source
    lines = source.split("\n")
    for section, page in reversed(list(zip(outline.sections, lesson.pages, strict=False))):
        line = lines[section.line - 1] if section.line <= len(lines) else ""
        if not section.has_heading:
            lines.insert(section.line - 1, f"{heading_line(escaped(page.title, False), page.id)}\n")
        elif section.id:
            continue
        elif line.lstrip().startswith("\\"):
            lines[section.line - 1] = rf"{line.rstrip()}\label{{{id_text(page.id)}}}"
        elif HEADING_ATTRIBUTES.search(line):
            lines[section.line - 1] = re.sub(r"\{(?=[^{}]*\}\s*$)", f"{{#{id_text(page.id)} ", line)
        else:
            lines[section.line - 1] = f"{line.rstrip()} {{#{id_text(page.id)}}}"
    source = "\n".join(lines)
    has_faulty_settings = not lesson.settings and source.lstrip().startswith("---")
    if not (lesson.settings.get("id") or has_faulty_settings):
        source = with_setting(source, "id", lesson.id)
    return lesson if source == lesson.source else with_source(lesson, source)


def with_ids_of(lesson: Lesson, now: Lesson, lesson_id: str) -> Lesson:
    """A version that is one edit away from `now`, under the ids by which students' work belongs to that."""
    ids, ids_now = ({page.id for page in each.pages} for each in (lesson, now))
    for index, (page, other) in enumerate(zip(lesson.pages, now.pages, strict=False)):
        if page.id not in ids_now and other.id not in ids:  # its id came from another title
            lesson = lesson.with_page(index, replace(page, id=other.id))
    lesson = with_ids(lesson)
    known = [*(page for edition in now.editions for page in edition.pages), *now.pages]
    task_ids = {page.id: page.task.id for page in known if page.task}
    for index, page in enumerate(lesson.pages):
        if page.task and page.id in task_ids:
            lesson = lesson.with_page(index, replace(page, task=structs.replace(page.task, id=task_ids[page.id])))
    return written(replace(lesson, id=lesson_id, editions=now.editions, rulings=now.rulings))


def written(lesson: Lesson) -> Lesson:
    """The lesson, with all that has been changed in its pages' scenes and tasks, or in its id, put into its source."""
    if not lesson.source:
        return read_lesson(lesson_markdown(lesson), lesson, ANY_NUMBER)
    read = with_source(lesson, lesson.source)
    pairs = list(enumerate(zip(lesson.pages, read.pages, strict=True)))
    changed = [index for index, (new, old) in pairs if not (_have_alike_scenes(new, old) or has_faulty_scene(old))]
    for index in changed:
        read = _with_scenes(read, index, _scenes(lesson.pages[index]))
    for index, (new, _) in pairs:
        read = _with_task_ids(read, index, new) if new.task else read
    if read.id != lesson.id:
        read = with_source(read, with_setting(read.source, "id", lesson.id))
    for index in changed:  # what is on show then stays the very same
        read = read.with_page(
            index, replace(read.pages[index], scene=lesson.pages[index].scene, others=lesson.pages[index].others)
        )
    return read


def _have_alike_scenes(one: Page, other: Page) -> bool:
    if other.has_generated_scene:
        return True
    return (one.scene, one.others) == (other.scene, other.others) or are_alike(_scenes(one), _scenes(other))


def _with_task_ids(lesson: Lesson, index: int, wanted: Page) -> Lesson:
    """Once it is handed out, each of its answers has its id written down, so that it can be moved or reworded."""
    page, task = lesson.pages[index], wanted.task
    block = task_block_of(page.parts)
    typed = read_task(block.text)[0] if block else None
    if block is None or typed is None or task is None:
        return lesson
    text = block.text
    if lesson.editions and not all(ask.id for ask in typed.asks):
        ids = (each.id for each in task.typed_conditions if isinstance(each, Ask))
        conditions = (
            structs.replace(each, id=next(ids)) if isinstance(each, Ask) else each for each in typed.conditions
        )
        text = with_ids_written(text, structs.replace(typed, conditions=tuple(conditions), id=task.id))
    elif page.task is None or page.task.id != task.id:
        text = with_keys(text, {"id": task.id}, removed=("layout",))
    return lesson if text == block.text else with_source(lesson, _with_block(lesson.source, block, text))


def _page_texts(lesson: Lesson) -> tuple[str, list[str]]:
    """What comes before the first page, and the lines of each."""
    lines = lesson.source.split("\n")
    starts = [page.lines[0] - 1 for page in lesson.pages]
    texts = ["\n".join(lines[start:end]) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]
    return "".join(f"{line}\n" for line in lines[: starts[0]]), texts


def _of_pages(lesson: Lesson, opening: str, texts: list[str]) -> Lesson:
    """The title stays, even if it was that of the first page."""
    new = with_source(lesson, opening + "\n".join(text if text.endswith("\n") else f"{text}\n" for text in texts))
    if new.title == lesson.title:
        return new
    return with_source(new, with_setting(new.source, "title", escaped(lesson.title, begins_a_line=False)))


def inserting(lesson: Lesson, index: int, text: str) -> Lesson:
    opening, texts = _page_texts(lesson)
    return _of_pages(lesson, opening, [*texts[:index], text, *texts[index:]])


def moving(lesson: Lesson, index: int, to: int) -> Lesson:
    lesson = with_ids(lesson)
    opening, texts = _page_texts(lesson)
    texts.insert(to, texts.pop(index))
    return _of_pages(lesson, opening, texts)


def removing(lesson: Lesson, index: int) -> Lesson:
    """The other pages keep the scene, the macros and the footnotes that they had from it."""
    gone = lesson.pages[index]
    for place, page in enumerate(lesson.pages):
        block = scene_block_of(page.parts)
        if block and page.has_scene and unquote(page_started_from(block.text)) == gone.id:
            lesson = _with_scenes(lesson, place, _scenes(page), stands_alone=True)
    opening, texts = _page_texts(lesson)
    own = outline_of(texts.pop(index))
    notes = footnotes_for("\n".join(texts), own.footnotes)
    kept = [*(f"{each.text}\n" for each in own.macros), *(footnote_line(*each) for each in notes.items())]
    return _of_pages(lesson, opening + "".join(kept) + "\n" * bool(kept), texts)
