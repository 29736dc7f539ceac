"""The numbers of a lesson's theorems and equations, and what its ids and those of other lessons stand for."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from msgspec import structs

from pac_explorer.files.atomic import Stamp, stamp_of
from pac_explorer.files.markdown.front_matter import front_matter_of
from pac_explorer.files.markdown.text_file import markdown_in, read_text
from pac_explorer.markup.nesting import outline_of
from pac_explorer.markup.outline import NUMBERED, Division, Prose, Section, all_parts
from pac_explorer.markup.parsing import mentions_in
from pac_explorer.markup.problems import Problem, quoted
from pac_explorer.model.core.errors import InputError
from pac_explorer.resources import resource
from pac_explorer.views.live.composing import LABEL_IN_A_FORMULA
from pac_explorer.views.live.context import Labelled
from pac_explorer.views.live.included import with_included
from pac_explorer.views.text import words_of

REFERENCE = re.compile(
    r"\]\([^()#\s]*#([^()\s]+)\)|ref\{([^{}]*)\}|\bref=[\"']?#?([^\s\"'{}]+)|@((?:thm|lem|cor|prp|def|exm|exr|rem|eq)-[\w-]+)"
)
_UNNUMBERED_IN = ("notes", "question", "solution")  # or the students' copy would count otherwise
_MOST_NEIGHBOURS, _LARGEST_NEIGHBOUR = 100, 2_000_000


@dataclass
class Numbering:
    """Each kind of block is counted by itself, through the whole lesson."""

    labels: dict[str, Labelled] = field(default_factory=dict)
    numbers: dict[int, str] = field(default_factory=dict)  # by the line
    definitions: list[Labelled] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _counts: Counter[str] = field(default_factory=Counter)

    def add(self, section: Section) -> None:
        for part in all_parts(with_included(section.parts), _UNNUMBERED_IN):
            if isinstance(part, Division) and part.kind in NUMBERED:
                number = self.numbers[part.line] = self._next(part.kind)
                texts = (each.text for each in all_parts(part.parts, _UNNUMBERED_IN) if isinstance(each, Prose))
                label = Labelled(part.kind, number, part.get("name"), "\n\n".join(texts))
                self._label(part.get("id"), label, part.line)
                self.definitions += [label] * (part.kind == "definition")
            elif isinstance(part, Prose) and r"\label" in part.text:
                for line, label_id, tag in _equations(part):
                    self._label(label_id, Labelled("equation", tag or self._next("equation")), line)

    def _next(self, kind: str) -> str:
        self._counts[kind] += 1
        return str(self._counts[kind])

    def _label(self, label_id: str, label: Labelled, line: int) -> None:
        if label_id in self.labels:
            self.problems.append(Problem(line, f"The id {quoted(label_id)} is taken already.", label_id))
        elif label_id:
            self.labels[label_id] = label


def _equations(prose: Prose) -> Iterator[tuple[int, str, str]]:
    """Each label with its line, and with the tag that its row has in the place of a number."""
    for line, kind, latex in mentions_in(prose.text):
        for row in latex.split(r"\\") if kind == "formula" else ():
            tag = re.search(r"\\tag\*?\{([^{}]*)\}", row)
            for command, label_id in LABEL_IN_A_FORMULA.findall(row):
                if command == "label":
                    yield prose.line + line, label_id.strip(), tag[1] if tag else ""


def referred_to(text: str) -> set[str]:
    """The ids that a text may refer to."""
    return {"".join(found).strip() for found in REFERENCE.findall(text)}


def borrowed(wanted: set[str], folder: Path | None, lesson_id: str) -> dict[str, Labelled]:
    """From the other lessons in its folder, or else from the built-in course."""
    found: dict[str, Labelled] = {}
    for place in filter(None, (folder, resource("lessons"))):
        for path in markdown_in(place)[:_MOST_NEIGHBOURS] if wanted - found.keys() else ():
            own_id, labels = _labels_in(path, stamp_of(path))
            if own_id != lesson_id:
                found = {key: label for key, label in labels.items() if key in wanted} | found
    return found


@lru_cache(maxsize=256)
def _labels_in(path: Path, stamp: Stamp | None) -> tuple[str, Mapping[str, Labelled]]:
    """With the id of that lesson."""
    with suppress(InputError):
        outline, numbering = outline_of(read_text(path, _LARGEST_NEIGHBOUR).source), Numbering()
        front = front_matter_of(outline, [])
        title = words_of(front.text("title") or outline.first_heading) or path.stem
        for section in outline.sections:
            numbering.add(section)
        labels = {
            key: structs.replace(each, macros=front.macros, lesson=title) for key, each in numbering.labels.items()
        }
        return front.text("id") or title, labels
    return "", {}
