"""What has been entered for a page's question. The picture shows it, and takes clicks for it."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from pac_explorer.model.classes.syntax import concept_text, parse_concept
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError

AskKind: TypeAlias = Literal["words", "choice", "number", "columns", "points", "box", "line", "file"]
POINTED = ("columns", "points", "box", "line")  # the kinds that can be entered in the picture
MOST_TO_PICK_FROM = 40
_AXES = ("x", "y")  # whatever the variables are called, so that renaming one loses no guess


@dataclass(frozen=True)
class Prediction:
    """The guess that has been entered for a page's question, and whether it can still be changed."""

    kind: AskKind = "words"
    reply: str = ""  # as typed; an option's id; the places, from 0, of the columns or examples; or a shape as text
    open: bool = True
    waits: frozenset[str] = frozenset()  # the controls that stay hidden while it is open
    misses: tuple[str, ...] = ()  # the wrong replies so far
    hints: int = 0  # how many have been asked for
    offered: int = MOST_TO_PICK_FROM  # the examples or columns to pick from; any that come later are no part of it

    @property
    def picked(self) -> frozenset[int]:
        words = self.reply.split() if self.kind in ("choice", "columns", "points") else []
        return frozenset(int(word) for word in words if word.isdecimal() and len(word) < 10)

    def toggling(self, place: int) -> "Prediction":
        picked = {place} if self.kind == "choice" else self.picked ^ {place}
        return replace(self, reply=" ".join(map(str, sorted(picked))))

    @property
    def shape(self) -> Concept | None:
        if self.kind not in ("box", "line"):
            return None
        try:
            return parse_concept(self.reply, _AXES, bits=False)
        except InputError:
            return None

    def shaped(self, concept: Concept) -> "Prediction":
        return replace(self, reply=concept_text(concept, _AXES))
