"""Concepts on bits."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from pac_explorer.model.boolean.packed import clause_values, literal_table, unpack
from pac_explorer.model.budget import heartbeat
from pac_explorer.model.concept import Concept, Constant, joined
from pac_explorer.model.duplicates import row_keys
from pac_explorer.model.learner import Term
from pac_explorer.model.notation import TEXT, Style
from pac_explorer.model.sample import Array


class Formula(Concept):
    @abstractmethod
    def evaluate(self, table: Array) -> Array:
        """The packed values on the examples of a literal table."""

    @abstractmethod
    def mentioned(self) -> frozenset[int]:
        """Its literals."""

    def predict(self, X: Array) -> Array:
        return unpack(self.evaluate(literal_table(X)), len(X))

    def variables(self) -> frozenset[int]:
        return frozenset(abs(literal) - 1 for literal in self.mentioned())

    def negated_variables(self) -> frozenset[int]:
        literals = self.mentioned()
        return frozenset(-literal - 1 for literal in literals if literal < 0 and -literal not in literals)


def _glue(is_and: bool, style: Style) -> str:
    return style.and_ if is_and else style.or_


def _combine(values: Array, is_and: bool) -> Array:
    combined: Array = (np.bitwise_and if is_and else np.bitwise_or).reduce(values, axis=0)
    return combined


@dataclass(frozen=True)
class Junction(Formula):
    """An AND, or an OR, of literals."""

    literals: Term
    is_and: bool = True

    @staticmethod
    def of(literals: Iterable[int], is_and: bool = True) -> "Junction":
        distinct = {int(literal) for literal in literals} - {0}
        return Junction(tuple(sorted(distinct, key=lambda literal: (abs(literal), literal < 0))), is_and)

    def clashes(self) -> bool:
        """A variable and its negation make an AND always false, and an OR always true."""
        return len(self.variables()) < len(self.literals)

    def evaluate(self, table: Array) -> Array:
        return _combine(table[list(self.literals)], self.is_and)

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        if not self.literals:
            return Constant(self.is_and).write(names, style)
        if style is TEXT and self.clashes():
            return Constant(not self.is_and).write(names, style)
        parts = [style.literal(literal, names) for literal in self.literals[:most]]
        return joined(parts, len(self.literals), _glue(self.is_and, style), style)

    def size(self) -> tuple[int, str]:
        return len(self.literals), "literal"

    def mentioned(self) -> frozenset[int]:
        return frozenset(self.literals)


def _write_groups(
    groups: Iterable[Array], total: int, is_cnf: bool, names: Sequence[str], style: Style, most: int | None
) -> str:
    if not total:
        return Constant(is_cnf).write(names, style)
    parts: list[str] = []
    room = np.inf if most is None else 3 * most
    for group in groups:
        if len(parts) % 64 == 63:
            heartbeat(len(parts) / total)
        inner = Junction(tuple(filter(None, group.tolist())), not is_cnf)
        text = inner.write(names, style, most)
        parts.append(f"({text})" if len(inner.literals) > 1 and total > 1 else text)
        if (room := room - len(inner.literals)) <= 0:
            break
    return joined(parts, total, _glue(is_cnf, style), style)


@dataclass(frozen=True, eq=False)
class NormalForm(Formula):
    """A CNF of clauses or a DNF of terms, as padded rows of literals."""

    groups: Array
    is_cnf: bool

    @staticmethod
    def of(groups: Array | Sequence[Term], is_cnf: bool) -> "NormalForm | Junction":
        """The simplest kind of formula that has these groups."""
        if not isinstance(groups, np.ndarray):
            width = max([1, *map(len, groups)])
            groups = np.array([(*group, *[0] * (width - len(group))) for group in groups], np.int16).reshape(-1, width)
        if not groups[:, 0].all():
            return Junction((), not is_cnf)
        if not groups[:, 1:].any():
            return Junction.of(groups[:, 0].tolist(), is_cnf)
        return Junction.of(groups[0], not is_cnf) if len(groups) == 1 else NormalForm(groups, is_cnf)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, NormalForm) and self.is_cnf == other.is_cnf and np.array_equal(self.groups, other.groups)
        )

    def __hash__(self) -> int:
        return hash((self.is_cnf, self.groups.shape))

    def evaluate(self, table: Array) -> Array:
        # A DNF is false where the CNF of its negated terms is true.
        cnf = _combine(table[:0], True)
        for values in clause_values(table, self.groups if self.is_cnf else -self.groups):
            cnf &= _combine(values, True)
        return cnf if self.is_cnf else ~cnf

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        return _write_groups(self.groups[:most], len(self.groups), self.is_cnf, names, style, most)

    def size(self) -> tuple[int, str]:
        return len(self.groups), "clause" if self.is_cnf else "term"

    def mentioned(self) -> frozenset[int]:
        least = int(self.groups.min())
        return frozenset((np.flatnonzero(np.bincount(self.groups.ravel() - least)) + least).tolist()) - {0}


@dataclass(frozen=True, eq=False)
class Memory(Concept):
    """A DNF with one full term for each of some distinct rows."""

    rows: Array

    def predict(self, X: Array) -> Array:
        return np.isin(row_keys(X), row_keys(self.rows))

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        variables = np.arange(1, self.rows.shape[1] + 1)
        if most is None and min(self.rows.shape) > 1:
            return self._write_all(names, style)
        terms = (np.where(row, variables, -variables) for row in self.rows[:most])
        return _write_groups(terms, len(self.rows), False, names, style, most)

    def _write_all(self, names: Sequence[str], style: Style) -> str:
        """Ten times as fast, for what can be twenty million literals."""
        places = range(1, len(names) + 1)
        plain, negated = (np.array([style.literal(sign * j, names) for j in places], object) for sign in (1, -1))
        terms = []
        for start in range(0, len(self.rows), 500):
            heartbeat(start / len(self.rows))
            rows = np.where(self.rows[start : start + 500], plain, negated).tolist()
            terms += [f"({style.and_.join(row)})" for row in rows]
        return style.or_.join(terms)

    def size(self) -> tuple[int, str]:
        return len(self.rows), "term"

    def variables(self) -> frozenset[int]:
        return frozenset(range(self.rows.shape[1] if len(self.rows) else 0))


@dataclass(frozen=True)
class DecisionList(Formula):
    rules: tuple[tuple[Term, bool], ...]
    default: bool

    def width(self) -> int:
        return max((len(test) for test, _ in self.rules), default=0)

    def evaluate(self, table: Array) -> Array:
        values = _combine(table[:0], self.default)
        for test, label in reversed(self.rules):
            fires = Junction(test).evaluate(table)
            values = values | fires if label else values & ~fires
        return values

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        if not self.rules:
            return Constant(self.default).write(names, style)
        parts = [
            f"{style.word('if ')}{Junction(test).write(names, style)}{style.word(' then ')}{style.sign(label)}"
            for test, label in self.rules[:most]
        ]
        glue = style.word(" else ")
        return joined(parts, len(self.rules), glue, style) + glue + style.sign(self.default)

    def size(self) -> tuple[int, str]:
        return len(self.rules), "rule"

    def mentioned(self) -> frozenset[int]:
        return frozenset(literal for test, _ in self.rules for literal in test)


@dataclass(frozen=True)
class Nested(Formula):
    """Any deeper AND or OR, with its negations pushed down to the variables."""

    parts: tuple[Formula, ...]
    is_and: bool

    def evaluate(self, table: Array) -> Array:
        return _combine(np.array([part.evaluate(table) for part in self.parts]), self.is_and)

    def write(self, names: Sequence[str], style: Style = TEXT, most: int | None = None) -> str:
        texts = [(part.write(names, style, most), part.size()[0] > 1) for part in self.parts[:most]]
        parts = [f"({text})" if compound else text for text, compound in texts]
        return joined(parts, len(self.parts), _glue(self.is_and, style), style)

    def size(self) -> tuple[int, str]:
        return len(self.parts), "part"

    def mentioned(self) -> frozenset[int]:
        return frozenset().union(*(part.mentioned() for part in self.parts))


def groups_of(concept: Concept, is_cnf: bool) -> list[Term] | None:
    """The clauses, or the terms, of a concept that is written as a CNF, or as a DNF."""
    if isinstance(concept, Constant):
        concept = Junction((), concept.value)
    if isinstance(concept, Junction):
        return [(literal,) for literal in concept.literals] if concept.is_and == is_cnf else [concept.literals]
    if isinstance(concept, NormalForm) and concept.is_cnf == is_cnf:
        return [tuple(filter(None, group)) for group in concept.groups.tolist()]
    return None
