"""Where the course introduces each term of the glossary, and with what formal statement."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pac_explorer.files.chapters import course, course_lesson
from pac_explorer.files.glossary import Term, term_called
from pac_explorer.lessons.lesson import Page
from pac_explorer.markup.blocks import Blocks
from pac_explorer.markup.outline import STATEMENTS, Division, Parts, Prose, all_parts, divisions
from pac_explorer.views.live.composing import Composer

_NOT_READ = ("notes", "slides")


@dataclass(frozen=True)
class Introduction:
    """The page that introduces a term."""

    path: Path
    index: int
    block: Division | None  # the definition or theorem, if there is one

    @property
    def page(self) -> Page:
        return course_lesson(self.path).pages[self.index]

    @property
    def where(self) -> str:
        return f"“{self.page.title}” in “{course_lesson(self.path).title}”"

    @property
    def statement(self) -> Blocks:
        return Composer(self.page.around.context).part(self.block) if self.block else ()


def bold_in(parts: Parts) -> list[str]:
    text = " ".join(part.text for part in all_parts(parts, _NOT_READ) if isinstance(part, Prose))
    return [" ".join(words.split()) for words in re.findall(r"\*\*(.+?)\*\*", text, re.DOTALL)]


def _mentions() -> Iterator[tuple[str, Introduction]]:
    for path in course():
        for index, page in enumerate(course_lesson(path).pages):
            for block in divisions(page.parts, "definition", *STATEMENTS, outside=_NOT_READ):
                names = bold_in(block.parts) + [block.get("name")] * (block.kind != "definition")
                yield from ((name, Introduction(path, index, block)) for name in names)
            yield from ((name, Introduction(path, index, None)) for name in bold_in(page.parts))


@cache
def introductions() -> dict[Term, Introduction]:
    """The first formal statement of each term; or, if it has none, the first page on which it is bold."""
    found: dict[Term, Introduction] = {}
    for name, introduction in sorted(_mentions(), key=lambda mention: mention[1].block is None):
        term = term_called(name)
        if term:
            found.setdefault(term, introduction)
    return found
