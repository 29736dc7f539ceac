"""What the program itself keeps at the end of a lesson's file: above all, the tasks as they were handed out."""

import json
import re
from dataclasses import replace

import msgspec
from msgspec import field

from pac_explorer.files.markdown.labels import referred_to
from pac_explorer.files.markdown.reading import ANY_NUMBER, read_lesson
from pac_explorer.files.markdown.writing import lesson_markdown
from pac_explorer.files.stored import Stored
from pac_explorer.lessons.lesson import Edition, Lesson, Origin, Page, Ruling
from pac_explorer.markup.outline import without
from pac_explorer.model.core.errors import InputError
from pac_explorer.views.live.context import Labelled

_NOTICE = (
    "<!-- PAC Explorer writes the block below, and needs it for marking and for references. Leave it as it is. -->"
)
_BLOCK = re.compile(rf"\n?(?:{re.escape(_NOTICE)}\s*)?^```record\n(.*?)\n```[ \t]*(?:\n|\Z)", re.MULTILINE | re.DOTALL)


class _Edition(Stored, kw_only=True):
    id: str
    time: str = ""
    tasks: str  # a lesson of their own, as Markdown


class _Ruling(Stored, kw_only=True):
    task: str
    page: str = ""


class _Record(Stored, kw_only=True):
    handout: bool = False
    edition: str = ""
    editions: list[_Edition] = field(default_factory=list)
    rulings: list[_Ruling] = field(default_factory=list)
    references: dict[str, Labelled] = field(default_factory=dict)


def tasks_markdown(lesson: Lesson, pages: tuple[Page, ...]) -> str:
    """Only what marking needs."""
    tasks = tuple(replace(page, parts=without(page.parts, "notes", "slides", "solution")) for page in pages)
    return lesson_markdown(replace(lesson, pages=tasks, settings={}, summary="")) if tasks else ""


def tasks_in(markdown: str, origin: Origin) -> tuple[Page, ...]:
    pages = read_lesson(markdown, Lesson("", origin=origin), ANY_NUMBER).pages if markdown else ()
    if not all(page.task for page in pages):
        raise InputError("A page that was handed out has no task.")
    return pages


def with_record(lesson: Lesson) -> str:
    """The text of its file."""
    references = {key: label for key, label in lesson.origin.borrowed.items() if key in referred_to(lesson.source)}
    record = _Record(
        handout=lesson.handout,
        edition=lesson.edition,
        editions=[
            _Edition(id=each.id, time=each.time, tasks=tasks_markdown(lesson, each.pages)) for each in lesson.editions
        ],
        rulings=[
            _Ruling(task=each.task, page=tasks_markdown(lesson, (each.page,) if each.page else ()))
            for each in lesson.rulings
        ],
        references=references,
    )
    if record == _Record():
        return lesson.source
    return f"{lesson.source}\n{_NOTICE}\n```record\n{json.dumps(msgspec.to_builtins(record))}\n```\n"


def read_with_record(text: str, like: Lesson, most_pages: int) -> Lesson:
    found = _BLOCK.search(text) if "```record" in text else None
    if found is None:
        return read_lesson(text, like, most_pages)
    rest = text[found.end() :]
    source = text[: found.start()] + (
        "\n" * found[0].count("\n") + rest if rest.strip() else ""
    )  # the lines keep their numbers
    try:
        record = msgspec.json.decode(found[1], type=_Record)
        origin = replace(like.origin, borrowed=record.references)
        editions = tuple(Edition(each.id, each.time, tasks_in(each.tasks, origin)) for each in record.editions)
        rulings = tuple(Ruling(each.task, next(iter(tasks_in(each.page, origin)), None)) for each in record.rulings)
    except (msgspec.DecodeError, RecursionError, InputError):
        line = text.count("\n", 0, found.start(1))
        message = "The record of what was handed out is damaged. Restore it from a copy, or delete the block."
        raise InputError(f"Line {line}: {message}") from None
    like = replace(
        like, handout=record.handout, edition=record.edition, editions=editions, rulings=rulings, origin=origin
    )
    return read_lesson(source, like, most_pages)
