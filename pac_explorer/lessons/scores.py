"""What a marker adds to the computed marks: scores, comments and a rubric."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct, field, structs

from pac_explorer.lessons.asks import Size
from pac_explorer.model.core import limits


class RubricItem(Struct, frozen=True, omit_defaults=True):
    """A comment that can be given to many answers to one part of a task, and may add or take off points."""

    task: str
    part: str
    text: str
    points: Annotated[float, Meta(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)] = 0.0

    @property
    def with_its_points(self) -> str:
        return f"{self.text} ({self.points:+g})".replace("(-", "(−") if self.points else self.text


class Note(Struct, frozen=True, omit_defaults=True):
    """What the marker has said about one answer."""

    score: Size | None = None  # as typed. It overrules the rubric and the computed mark
    items: tuple[str, ...] = ()  # the ids of the rubric's items that apply
    comment: str = ""
    out_of: Size = 0.0  # what the part was worth when the score was typed, so that the score follows a change of that
    is_emptied: bool = False  # the marker has taken a score or an item away, which a merge must not bring back unasked

    def score_out_of(self, points: float) -> float | None:
        if self.score is None:
            return None
        return min(self.score * points / self.out_of if self.out_of else self.score, points)


class Scores(Struct, frozen=True, omit_defaults=True):
    """All of one marker's work on one homework. An answer is known by a key that follows from its words."""

    notes: dict[str, Note] = field(default_factory=dict)
    rubric: dict[str, RubricItem] = field(default_factory=dict)
    deleted: tuple[str, ...] = ()  # the ids of items, which a merge does not bring back

    def with_note(self, key: str, note: Note) -> "Scores":
        return structs.replace(self, notes=self.notes | {key: note})

    def with_item(self, item_id: str, item: RubricItem | None) -> "Scores":
        """None takes it out of the rubric, and so off every answer."""
        rubric = {key: each for key, each in (self.rubric | {item_id: item}).items() if each}
        return Scores(self.notes, rubric, self.deleted if item else (*self.deleted, item_id))

    def items_for(self, task: str, part: str) -> dict[str, RubricItem]:
        return {key: item for key, item in self.rubric.items() if (item.task, item.part) == (task, part)}

    def items_in(self, note: Note) -> list[RubricItem]:
        return [item for key, item in self.rubric.items() if key in note.items]


@dataclass(frozen=True)
class Conflict:
    """An answer, or an item of the rubric, on which two markers differ."""

    key: str
    mine: Note | RubricItem
    theirs: Note | RubricItem


def _joined(mine: Note, theirs: Note) -> Note:
    """One marker may have scored it and the other commented. Where both did the same, mine counts."""
    scored = mine if mine.score is not None or mine.items or mine.is_emptied else theirs
    return structs.replace(scored, comment=mine.comment or theirs.comment)


def _said(note: Note) -> object:
    return note.score, sorted(note.items), note.comment


def conflicts(mine: Scores, theirs: Scores) -> list[Conflict]:
    found = [
        Conflict(key, item, theirs.rubric[key])
        for key, item in mine.rubric.items()
        if theirs.rubric.get(key, item) != item
    ]
    for key, note in mine.notes.items():
        other = theirs.notes.get(key, note)
        if _said(_joined(note, other)) != _said(_joined(other, note)):
            found.append(Conflict(key, note, other))
    return found


def merged(mine: Scores, theirs: Scores, yielded: frozenset[str] = frozenset()) -> Scores:
    """In a conflict mine counts, unless its key is among those yielded."""
    notes = dict(mine.notes)
    for key, other in theirs.notes.items():
        own = notes.get(key, other)
        notes[key] = _joined(other, own) if key in yielded else _joined(own, other)
    taken = {
        key: item for key, item in theirs.rubric.items() if key in yielded or key not in (*mine.rubric, *mine.deleted)
    }
    return Scores(notes, mine.rubric | taken, mine.deleted)
