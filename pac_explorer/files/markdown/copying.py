"""Copying pages from another lesson, with the scenes, macros, footnotes and images that they need."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote

from msgspec import structs

from pac_explorer.files.markdown.edits import inserting
from pac_explorer.files.markdown.images import images_of
from pac_explorer.files.markdown.labels import referred_to
from pac_explorer.files.markdown.reading import free_id
from pac_explorer.files.markdown.writing import footnote_line, footnotes_for, page_markdown
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.markup.blocks import ImageFile
from pac_explorer.markup.nesting import outline_of
from pac_explorer.markup.outline import NUMBERED, divisions
from pac_explorer.views.live.composing import macro_table
from pac_explorer.views.live.context import Context
from pac_explorer.views.symbols import MACROS

_COMMAND = re.compile(r"\\[a-zA-Z]+")


def with_pages_of(lesson: Lesson, index: int, other: Lesson, places: Sequence[int]) -> Lesson:
    """A name that means something else in this lesson is changed in the copy, so both keep their meaning."""
    theirs, taken = other.context, set(lesson.context.labels)
    pages = []
    for page in (other.pages[place] for place in places):
        page = replace(
            page, id=free_id(page.id, taken), task=page.task and structs.replace(page.task, id=new_id(), layout=None)
        )
        taken.add(page.id)
        pages.append(page)
    text = "\n".join(map(page_markdown, pages))
    text = _with_footnotes(text, theirs, lesson.context)
    text = _with_own_labels(text, pages, taken)
    text = _with_macros(text, theirs, lesson)
    text, images = _with_images(text, theirs, lesson)
    own = {each.get("id") for section in outline_of(text).sections for each in divisions(section.parts, *NUMBERED)}
    wanted = (referred_to(text) & theirs.labels.keys()) - own - taken
    labels = {key: theirs.labels[key] for key in wanted}
    borrowed = {
        key: each if each.lesson else structs.replace(each, lesson=other.title, macros=theirs.macros)
        for key, each in labels.items()
    }
    origin = replace(
        lesson.origin, images={**lesson.origin.images, **images}, borrowed={**lesson.origin.borrowed, **borrowed}
    )
    return inserting(replace(lesson, origin=origin), index, text)


def _with_footnotes(text: str, theirs: Context, ours: Context) -> str:
    notes = footnotes_for(text, theirs.footnotes)
    text += "".join(f"\n{footnote_line(*each)}" for each in notes.items())
    for label in notes.keys() & ours.footnotes.keys():
        text = text.replace(f"[^{label}]", f"[^{free_id(label, [*notes, *ours.footnotes])}]")
    return text


def _with_own_labels(text: str, pages: list[Page], taken: set[str]) -> str:
    defined = {each.get("id") for page in pages for each in divisions(page.parts, *NUMBERED, "include")}
    for label in (defined | set(re.findall(r"\\label\{([^{}]*)\}", text))) & taken:
        pattern = rf"(?:(?<=#)|(?<=ref[={{])|(?<=label\{{)|(?<=@)){re.escape(label)}(?![\w:-])"
        text = re.sub(pattern, free_id(label, taken).replace("\\", r"\\"), text)
    return text


def _with_macros(text: str, theirs: Context, lesson: Lesson) -> str:
    their_table, our_table = macro_table(theirs.macros), macro_table(lesson.context.macros)
    needed, waiting = set(), set(_COMMAND.findall(text)) & their_table.keys()
    while waiting:
        name = waiting.pop()
        needed.add(name)
        waiting |= (set(their_table[name].body) & their_table.keys()) - needed
    in_use = {*our_table, *_COMMAND.findall(lesson.source), *(f"\\{each}" for each in MACROS)}
    clashing = {name for name in needed & in_use if our_table.get(name) != their_table[name]}
    for _ in needed:  # a macro that uses one of those differs too
        clashing |= {name for name in needed & in_use if clashing & set(their_table[name].body)}
    lacking = needed - our_table.keys() | clashing
    definitions = "".join(f"{each}\n" for each in theirs.macros if lacking & macro_table((each,)).keys())
    heading, _, rest = text.partition("\n\n")
    text = "\n".join(filter(None, [f"{heading.rstrip()}\n", definitions, rest]))
    renamed = {name: _free_command(name, {*in_use, *their_table}) for name in clashing}
    return _COMMAND.sub(lambda found: renamed.get(found[0], found[0]), text)


def _free_command(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "B"
    return name


def _with_images(text: str, theirs: Context, lesson: Lesson) -> tuple[str, Mapping[str, bytes]]:
    images = {}
    for source, image in theirs.images.items():
        spelling = next(
            (each for each in (f"({source}", f"(<{source}>", f"({quote(source)}") if f"]{each}" in text), ""
        )
        if isinstance(image, ImageFile) and spelling:
            name = free_image_name(source, image.data, lesson)
            text, images[name] = text.replace(f"]{spelling}", f"]({quote(name)}"), image.data
    return text, images


def free_image_name(source: str, data: bytes, lesson: Lesson) -> str:
    """One under which the lesson has this very image, or none."""
    path, number = PurePosixPath(source), 1
    while True:
        name = str(path.with_stem(f"{path.stem}-{number}")) if number > 1 else source
        present = images_of([name], lesson.origin)[name]
        if isinstance(present, str) or present.data == data:
            return name
        number += 1
