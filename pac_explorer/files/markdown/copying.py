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
from pac_explorer.files.markdown.reading import free_id, has_faulty_scene, task_block_of
from pac_explorer.files.markdown.writing import footnote_line, footnotes_for, id_text, page_markdown
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.markup.blocks import ImageFile
from pac_explorer.markup.outline import NUMBERED, divisions
from pac_explorer.model.core.errors import InputError
from pac_explorer.views.live.composing import macro_table
from pac_explorer.views.live.context import Context
from pac_explorer.views.symbols import MACROS

_COMMAND = re.compile(r"\\[a-zA-Z]+")


def with_pages_of(lesson: Lesson, index: int, other: Lesson, places: Sequence[int]) -> Lesson:
    """A name that means something else in this lesson is changed in the copy, so both keep their meaning."""
    theirs, taken = other.context, set(lesson.context.labels)
    pages = [_as_a_copy(other.pages[place]) for place in places]
    text = _with_footnotes("\n".join(map(page_markdown, pages)), theirs, lesson.context)
    own = _labels_on(pages, text)
    names: dict[str, str] = {}
    for label in sorted(own | (referred_to(text) & theirs.labels.keys())):
        is_the_same = label not in own and lesson.context.labels.get(label) == theirs.labels[label]
        is_free = label not in taken or is_the_same
        names[label] = label if is_free else free_id(label, {*taken, *theirs.labels, *names.values()})
        text = _renamed(text, id_text(label), id_text(names[label]))
    text = _with_macros(text, theirs, lesson)
    text, images = _with_images(text, theirs, lesson)
    labels = {name: theirs.labels[label] for label, name in names.items() if label not in own and name not in taken}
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


def _as_a_copy(page: Page) -> Page:
    if has_faulty_scene(page) or (task_block_of(page.parts) and not page.task):
        raise InputError(f"The page “{page.title}” has a mistake in its scene or its task. Mend that first.")
    return replace(page, task=page.task and structs.replace(page.task, id=new_id(), layout=None))


def _labels_on(pages: list[Page], text: str) -> set[str]:
    blocks = {each.get("id") for page in pages for each in divisions(page.parts, *NUMBERED, "include")}
    return {*blocks, *(page.id for page in pages), *re.findall(r"\\label\{([^{}]*)\}", text)} - {""}


def _renamed(text: str, label: str, name: str) -> str:
    places = r"""(?<=#)|(?<=ref[={])|(?<=ref=")|(?<=label\{)|(?<=@)(?=[a-z]{2,3}-)"""
    return re.sub(rf"(?:{places}){re.escape(label)}(?![\w:-])", lambda _: name, text)


def _with_macros(text: str, theirs: Context, lesson: Lesson) -> str:
    their_table, our_table = macro_table(theirs.macros), macro_table(lesson.context.macros)
    needed, waiting = set(), set(_COMMAND.findall(text)) & their_table.keys()
    names_by_definition = {each: macro_table((each,)).keys() for each in theirs.macros}
    while waiting:
        name = waiting.pop()
        needed.add(name)
        beside = (names for names in names_by_definition.values() if name in names)
        waiting |= (set(their_table[name].body).union(*beside) & their_table.keys()) - needed
    in_use = {*our_table, *_COMMAND.findall(lesson.source), *(f"\\{each}" for each in MACROS)}
    clashing = {name for name in needed & in_use if our_table.get(name) != their_table[name]}
    for _ in needed:  # a macro that uses one of those differs too
        clashing |= {name for name in needed & in_use if clashing & set(their_table[name].body)}
    lacking = needed - our_table.keys() | clashing
    definitions = "".join(f"{each}\n" for each in theirs.macros if lacking & names_by_definition[each])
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
