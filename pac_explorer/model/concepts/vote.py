"""Weighted votes of stumps."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.concepts.constant import ALWAYS, Constant
from pac_explorer.model.concepts.cut import Cut, read_cut
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.notation import TEXT, UNICODE, Notation
from pac_explorer.model.core.polygons import Extent, outline_of_boxes
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens

# Votes that cancel need not do so exactly in floats. A margin this near 0 is a tie.
TIE = 1e-11
_MOST_CELLS = 300_000


@dataclass(frozen=True)
class Vote(Concept):
    """A weighted vote of stumps. Each adds its vote where it says +, and takes it away elsewhere. A tie is +."""

    stumps: tuple[Concept, ...]
    votes: tuple[float, ...]
    takes_reals = True

    @staticmethod
    def of(voters: Iterable[tuple[Concept, float]]) -> Concept:
        """A stump that comes again adds to its vote."""
        votes: dict[Concept, float] = {}
        for stump, vote in voters:
            votes[stump] = votes.get(stump, 0.0) + vote
        votes = {stump: vote for stump, vote in votes.items() if vote}
        return Vote(tuple(votes), tuple(votes.values())) if votes else ALWAYS

    def shares(self, X: Array) -> Array:
        """From −1, where all say −, to 1."""
        total, X = np.zeros(len(X)), np.asfortranarray(X)
        for stump, vote in zip(self.stumps, self.votes, strict=True):
            total += vote * says(stump, X)
        return 2 * total / math.fsum(self.votes) - 1

    def predict(self, X: Array) -> Array:
        return self.shares(X) >= -TIE

    def scores(self, X: Array) -> tuple[str, Array]:
        return "the vote", self.shares(X)

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        voters = zip(self.stumps[: most and (most + 1) // 2], self.votes, strict=False)
        parts = [f"{notation.number(vote)}: {written(stump, names, notation)}" for stump, vote in voters]
        return f"{notation.word('vote')}({joined(parts, len(self.stumps), ', ', notation)})"

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not (tokens.skip_word("vote") and tokens.skip("(")):
            return None
        voters = [_read_voter(tokens, names, bits)]
        while tokens.skip(","):
            voters.append(_read_voter(tokens, names, bits))
        tokens.expect(")")
        return Vote.of(voters)

    def size(self) -> tuple[int, str]:
        return len(self.stumps), "stump"

    def variables(self) -> frozenset[int]:
        return frozenset().union(*(stump.variables() or () for stump in self.stumps))

    def boxes(self, n: int) -> Array | None:
        """The cells of the grid of all cuts, joined along its last variable."""
        cuts = [stump for stump in self.stumps if isinstance(stump, Cut)]
        columns = sorted(self.variables()) or [0]
        edges = [np.unique([-np.inf, np.inf, *(cut.at for cut in cuts if cut.column == j)]) for j in columns]
        shape = [len(each) - 1 for each in edges]
        if any(isinstance(stump, Junction) for stump in self.stumps) or math.prod(shape) * n > _MOST_CELLS:
            return None
        total = np.zeros(shape)
        for stump, vote in zip(self.stumps, self.votes, strict=True):
            if isinstance(stump, Cut):
                axis = columns.index(stump.column)
                inside = (edges[axis][:-1] >= stump.at) == stump.above
                total += vote * inside.reshape([-1 if each == axis else 1 for each in range(len(shape))])
            else:
                total += vote * (stump == ALWAYS)
        changes = np.diff(2 * total / math.fsum(self.votes) - 1 >= -TIE, prepend=False, append=False)
        found = np.argwhere(changes)
        low, high = found[0::2], found[1::2] + np.append(np.ones(len(shape) - 1, int), 0)
        boxes = np.tile(ALWAYS.as_box(n).ends, (len(low), 1, 1))
        for axis, column in enumerate(columns):
            boxes[:, 0, column], boxes[:, 1, column] = edges[axis][low[:, axis]], edges[axis][high[:, axis]]
        return boxes

    def outline(self, frame: Extent) -> list[Array] | None:
        return None if (boxes := self.boxes(2)) is None else outline_of_boxes(boxes, frame)


def says(stump: Concept, X: Array) -> Array:
    """As `predict`, without packing every column of a table of bits."""
    if isinstance(stump, Junction):
        return np.asarray(X[:, abs(stump.literals[0]) - 1] == (stump.literals[0] > 0))
    return stump.predict(X)


def written(stump: Concept, names: Sequence[str], notation: Notation) -> str:
    """To a reader, "false" would seem to judge the stump."""
    if isinstance(stump, Constant) and notation is UNICODE:
        return f"always {UNICODE.sign(stump == ALWAYS)}"
    return stump.write(names, notation)


def _read_voter(tokens: Tokens, names: Names, bits: bool) -> tuple[Concept, float]:
    if tokens.at("-"):
        tokens.fail("a vote of 0 or more (turn the stump round for a negative one)")
    vote = tokens.number()
    tokens.expect(":")
    if tokens.at("true", "false"):
        return Constant(tokens.take().text == "true"), vote
    if bits:
        return Junction(((-1 if tokens.skip("!") else 1) * (tokens.variable(names) + 1),)), vote
    return read_cut(tokens, names), vote
