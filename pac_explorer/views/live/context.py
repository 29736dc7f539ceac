"""What a text takes from the lesson around it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec import Struct

from pac_explorer.markup.blocks import ImageFile
from pac_explorer.markup.outline import Prose


class Labelled(Struct, frozen=True, omit_defaults=True):
    """What an id stands for: a numbered block, an equation or a page."""

    kind: str
    number: str = ""
    name: str = ""  # Markdown; of a page, its heading
    text: str = ""  # Markdown, for `restate`
    macros: tuple[str, ...] = ()  # of its lesson, if that is another one
    lesson: str = ""  # the title of that


@dataclass(frozen=True, eq=False)
class Context:
    """All in a lesson that holds for each of its pages."""

    macros: tuple[str, ...] = ()  # their definitions
    labels: Mapping[str, Labelled] = field(default_factory=dict)
    numbers: Mapping[int, str] = field(default_factory=dict)  # of the numbered blocks, by their lines
    footnotes: Mapping[str, Prose] = field(default_factory=dict)
    images: Mapping[str, ImageFile | str] = field(default_factory=dict)  # by their sources; or why there is none
    definitions: tuple[Labelled, ...] = ()  # with an id or without
