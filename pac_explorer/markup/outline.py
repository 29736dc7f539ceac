"""The parts of a lesson's source: its pages, and on each the prose, the pauses and the fenced divisions.

Prose stays as it was typed until it is shown, so a long lesson opens at once and any part can be written out again.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from msgspec import Struct

from pac_explorer.markup.problems import Problem

MATH_ENVIRONMENTS = ("equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath")
STATEMENTS = ("theorem", "lemma", "corollary", "proposition", "claim")  # what a proof can be about
NUMBERED = ("definition", *STATEMENTS, "example", "remark", "exercise")
# Each kind of division, with its attributes. Any may have an id.
ATTRIBUTES: dict[str, tuple[str, ...]] = dict.fromkeys(NUMBERED, ("name",)) | {
    "reading": (),
    "slides": ("focus", "role", "numbers", "veiled", "m", "chart"),
    "notes": (),
    "restate": ("ref",),
    "proof": ("name",),
    "step": ("light",),
    "include": ("proof",),
    "computed": ("table",),
    "live": ("if",),
    "conclusion": ("bound", "excess"),
    "question": ("answer", "tolerance", "hide", "number", "points", "box", "line", "columns", "words"),
    "hint": (),
    "feedback": ("if",),
    "solution": (),
    "task": (),
    "text": (),  # any other kind, which is shown as if it had no fences
}

GENERATED = (("generated", ""),)  # the attributes of a division that a task's problem has added to its page


class Prose(Struct, frozen=True):
    """Markdown, and the line on which it begins."""

    text: str
    line: int = 0


class Pause(Struct, frozen=True):
    """On a slide, what follows appears at the next key press."""

    line: int = 0


class Settings(Struct, frozen=True):
    """YAML between two fences, which stand on `line` and `end`."""

    language: str
    text: str
    line: int = 0
    end: int = 0


class Division(Struct, frozen=True):
    """Parts between two fences of colons, or in a LaTeX environment."""

    kind: str
    attributes: tuple[tuple[str, str], ...] = ()
    parts: "Parts" = ()
    line: int = 0
    end: int = 0

    def get(self, key: str) -> str:
        return dict(self.attributes).get(key, "")

    def has(self, key: str) -> bool:
        return key in dict(self.attributes)


Part: TypeAlias = Prose | Pause | Settings | Division
Parts: TypeAlias = tuple[Part, ...]


@dataclass(frozen=True)
class Section:
    """A page of the source, from its heading on `line` to the line `end`."""

    heading: str  # Markdown
    id: str  # empty if none is written
    parts: Parts
    line: int
    end: int
    has_heading: bool = True  # text may also come before the first heading


@dataclass
class Outline:
    """A lesson's source, taken apart."""

    front_matter: Settings | None = None
    first_heading: str = ""
    sections: list[Section] = field(default_factory=list)
    macros: list[Prose] = field(default_factory=list)  # definitions that stand in the text
    footnotes: Mapping[str, Prose] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)


def is_own_slide(part: Part) -> bool:
    """Whether it is a slide that the author has arranged, and not one that follows from the text."""
    return isinstance(part, Division) and part.has("focus")


def as_typed(parts: Parts) -> Parts:
    return tuple(part for part in parts if not (isinstance(part, Division) and part.attributes == GENERATED))


def all_parts(parts: Parts, outside: tuple[str, ...] = ()) -> Iterator[Part]:
    """In the order of the source, with those inside divisions, unless the division is of one of these kinds."""
    for part in parts:
        yield part
        if isinstance(part, Division) and part.kind not in outside:
            yield from all_parts(part.parts, outside)


def divisions(parts: Parts, *kinds: str, outside: tuple[str, ...] = ()) -> list[Division]:
    return [part for part in all_parts(parts, outside) if isinstance(part, Division) and part.kind in kinds]


def without(parts: Parts, *kinds: str) -> Parts:
    """Without the divisions of these kinds, however deep they lie."""
    kept: list[Part] = []
    for part in parts:
        if not isinstance(part, Division):
            kept.append(part)
        elif part.kind not in kinds:
            kept.append(Division(part.kind, part.attributes, without(part.parts, *kinds), part.line, part.end))
    return tuple(kept)
