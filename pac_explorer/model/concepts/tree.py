"""Decision trees, on real numbers and on bits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from pac_explorer.model.concepts.constant import ALWAYS, NEVER, Constant
from pac_explorer.model.concepts.cut import Cut
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import TEXT, UNICODE, Notation
from pac_explorer.model.core.polygons import Extent, outline_of_boxes
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens

_MOST_CELLS_IN_BOXES = 200_000


@dataclass(frozen=True)
class Tree(Concept):
    """A decision tree. Its root tests x ≥ at, or a bit if `at` is None, and each branch is a tree or a constant."""

    column: int
    at: float | None
    yes: Concept
    no: Concept

    relation = ":"

    @property
    def test(self) -> Concept:
        return Junction((self.column + 1,)) if self.at is None else Cut(self.column, self.at)

    @property
    def depth(self) -> int:
        return 1 + max(each.depth if isinstance(each, Tree) else 0 for each in (self.yes, self.no))

    def tests(self) -> Iterator["Tree"]:
        yield self
        for branch in (self.yes, self.no):
            yield from branch.tests() if isinstance(branch, Tree) else ()

    def passes(self, values: Array) -> Array:
        return np.asarray(values >= (1 if self.at is None else self.at))

    def predict(self, X: Array) -> Array:
        said, waiting = np.zeros(len(X), bool), list[tuple[Concept, Array]]([(self, np.arange(len(X)))])
        while waiting:
            node, rows = waiting.pop()
            if isinstance(node, Tree) and len(rows):
                passed = node.passes(X[rows, node.column])
                waiting += [(node.yes, rows[passed]), (node.no, rows[~passed])]
            else:
                said[rows] = node == ALWAYS
        return said

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        room = [np.inf if most is None else most]

        def text(node: Concept, brackets: bool = True) -> str:
            if not isinstance(node, Tree):
                return notation.sign(node == ALWAYS)
            if room[0] <= 0:
                return notation.dots
            room[0] -= 1
            test, yes, no = node.test.write(names, notation), text(node.yes), text(node.no)
            whole = f"{notation.word('if ')}{test}{notation.word(' then ')}{yes}{notation.word(' else ')}{no}"
            return f"({whole})" if brackets else whole

        return text(self, brackets=False)

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        return _read(tokens, names, bits, 0) if tokens.at("if") else None

    def size(self) -> tuple[int, str]:
        return sum(1 for _ in self.tests()), "test"

    def variables(self) -> frozenset[int]:
        return frozenset(each.column for each in self.tests())

    def branches(self, names: Names) -> tuple[str, Concept, Concept]:
        return self.test.write(names, UNICODE), self.yes, self.no

    def _cells(self, box: Array) -> Iterator[tuple[Concept, Array]]:
        """Each node that some point reaches, with its box. A parent comes before its branches."""
        yield self, box
        for branch, end in ((self.yes, 0), (self.no, 1)):
            part = box.copy()
            part[end, self.column] = np.clip(self.at or 0, *box[:, self.column])
            if part[0, self.column] < part[1, self.column]:
                yield from branch._cells(part) if isinstance(branch, Tree) else [(branch, part)]

    def boxes(self, n: int) -> Array | None:
        if self.at is None or self.size()[0] * n > _MOST_CELLS_IN_BOXES:
            return None
        return np.reshape([box for node, box in self._cells(ALWAYS.as_box(n).ends) if node == ALWAYS], (-1, 2, n))

    def outline(self, frame: Extent) -> list[Array] | None:
        return None if (boxes := self.boxes(2)) is None else outline_of_boxes(boxes, frame)

    def _cuts(self, window: Extent) -> list[tuple["Tree", Array]]:
        """Each test that cuts the window, and the middle of its cut."""
        found = []
        for node, box in self._cells(window.ends):
            if isinstance(node, Tree) and box[0, node.column] < (node.at or 0) < box[1, node.column]:
                found.append((node, middle := box.mean(axis=0)))
                middle[node.column] = node.at
        return found

    def handles(self, window: Extent) -> Array:
        return np.reshape([middle for _, middle in self._cuts(window)], (-1, len(window.low)))

    def pulled(self, window: Extent, handle: int, to: Array) -> Concept:
        held = self._cuts(window)[handle][0]

        def changed(node: Concept) -> Concept:
            if node is held:
                return replace(held, at=float(to[held.column]))
            return replace(node, yes=changed(node.yes), no=changed(node.no)) if isinstance(node, Tree) else node

        return changed(self)


def _read(tokens: Tokens, names: Names, bits: bool, depth: int) -> Concept:
    limits.require_at_most(depth, limits.NESTING, "levels of brackets")
    if tokens.skip("("):
        inner = _read(tokens, names, bits, depth + 1)
        tokens.expect(")")
        return inner
    if tokens.at("+", "-", "true", "false"):
        return Constant(tokens.take().text in ("+", "true"))
    tokens.expect("if")
    column, at, negated = _read_test(tokens, names, bits)
    tokens.expect("then")
    yes = _read(tokens, names, bits, depth + 1)
    tokens.expect("else")
    no = _read(tokens, names, bits, depth + 1)
    return Tree(column, at, no, yes) if negated else Tree(column, at, yes, no)


def _read_test(tokens: Tokens, names: Names, bits: bool) -> tuple[int, float | None, bool]:
    if bits:
        negated = tokens.skip("!")
        return tokens.variable(names), None, negated
    column = tokens.variable(names)
    if not tokens.at(">=", "<"):
        tokens.fail("“>=” or “<”, which are the tests of a tree,")
    negated = tokens.take().text == "<"
    return column, tokens.number() + 0.0, negated


def branching(column: int, at: float | None, yes: Concept, no: Concept) -> Concept:
    """Without a test that makes no difference."""
    return yes if yes == no and yes in (ALWAYS, NEVER) else Tree(column, at, yes, no)
