"""Formulas on bits. They turn into one another, and share one grammar."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random

import numpy as np

from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Term
from pac_explorer.model.core.notation import TEXT, UNICODE, Notation, listed
from pac_explorer.model.core.packed import clause_values, literal_table, unpack
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.tokens import Tokens


class Formula(Concept):
    """A concept that is a Boolean formula on bits. It is evaluated on 64 rows at once."""

    @abstractmethod
    def evaluate(self, table: Array) -> Array:
        """The packed values on the examples of a literal table."""

    @abstractmethod
    def mentioned(self) -> frozenset[int]:
        """Its literals."""

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not bits or (len(tokens.all) == 2 and tokens.at("true", "false")):
            return None
        formula = _read_list(tokens, names) if tokens.at("if") else _read_formula(tokens, names)
        # Written out, a | b & (…) gains a pair of brackets, and what is saved must read back.
        limits.require_at_most(_brackets(formula), limits.NESTING, "levels of brackets")
        return formula

    def predict(self, X: Array) -> Array:
        return unpack(self.evaluate(literal_table(X)), len(X))

    def variables(self) -> frozenset[int]:
        return frozenset(abs(literal) - 1 for literal in self.mentioned())

    def truth_table(self, variables: Sequence[int], n: int) -> Array:
        if not variables:
            return super().truth_table(variables, n)
        # Rows of variables that are not mentioned are never read, so their memory is never taken.
        literals = _literals_of_cube(len(variables))
        table = np.zeros((2 * variables[-1] + 3, literals.shape[1]), np.uint64)
        for place, variable in enumerate(variables, 1):
            table[[variable + 1, -variable - 1]] = literals[[place, -place]]
        return unpack(self.evaluate(table), 2 ** len(variables))

    def negated_variables(self) -> frozenset[int]:
        literals = self.mentioned()
        return frozenset(-literal - 1 for literal in literals if literal < 0 and -literal not in literals)


@lru_cache(maxsize=32)
def _literals_of_cube(n: int) -> Array:
    return literal_table(all_rows(n))


def _glue(is_and: bool, notation: Notation) -> str:
    return notation.and_ if is_and else notation.or_


def _combine(values: Array, is_and: bool) -> Array:
    combined: Array = (np.bitwise_and if is_and else np.bitwise_or).reduce(values, axis=0)
    return combined


@dataclass(frozen=True)
class Junction(Formula):
    """An AND, or an OR, of literals."""

    literals: Term
    is_and: bool = True

    has_short_parts = True

    @staticmethod
    def of(literals: Iterable[int], is_and: bool = True) -> "Junction":
        distinct = {int(literal) for literal in literals} - {0}
        return Junction(tuple(sorted(distinct, key=lambda literal: (abs(literal), literal < 0))), is_and)

    def clashes(self) -> bool:
        """A variable and its negation make an AND always false, and an OR always true."""
        return len(self.variables()) < len(self.literals)

    def evaluate(self, table: Array) -> Array:
        return _combine(table[list(self.literals)], self.is_and)

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        if not self.literals:
            return Constant(self.is_and).write(names, notation)
        if notation is TEXT and self.clashes():
            return Constant(not self.is_and).write(names, notation)
        parts = [notation.literal(literal, names) for literal in self.literals[:most]]
        return joined(parts, len(self.literals), _glue(self.is_and, notation), notation)

    def size(self) -> tuple[int, str]:
        return len(self.literals), "literal"

    def mentioned(self) -> frozenset[int]:
        return frozenset(self.literals)

    def change_from(self, before: Concept, names: Names) -> str:
        if not (isinstance(before, Junction) and self.mentioned() < before.mentioned()):
            return ""
        dropped = [UNICODE.literal(literal, names) for literal in before.literals if literal not in self.literals]
        return f"eliminates {listed(dropped)}"

    def chance_apart(self, other: Concept, ones: Sequence[float]) -> float | None:
        other = Junction((), other.value) if isinstance(other, Constant) else other
        if not isinstance(other, Junction):
            return None

        def all_true(literals: set[int]) -> float:
            if any(-literal in literals for literal in literals):
                return 0.0
            return math.prod(ones[j - 1] if j > 0 else 1 - ones[-j - 1] for j in literals)

        # An OR is the complement of the AND of its negated literals.
        a, b = ({literal if f.is_and else -literal for literal in f.literals} for f in (self, other))
        differ = all_true(a) + all_true(b) - 2 * all_true(a | b)
        return differ if self.is_and == other.is_and else 1 - differ


def write_groups(
    groups: Iterable[Array], total: int, is_cnf: bool, names: Sequence[str], notation: Notation, most: int | None
) -> str:
    if not total:
        return Constant(is_cnf).write(names, notation)
    parts: list[str] = []
    room = np.inf if most is None else 3 * most
    for group in groups:
        if len(parts) % 64 == 63:
            heartbeat(len(parts) / total)
        inner = Junction(tuple(filter(None, group.tolist())), not is_cnf)
        text = inner.write(names, notation, most)
        parts.append(f"({text})" if len(inner.literals) > 1 and total > 1 else text)
        if (room := room - len(inner.literals)) <= 0:
            break
    return joined(parts, total, _glue(is_cnf, notation), notation)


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

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return write_groups(self.groups[:most], len(self.groups), self.is_cnf, names, notation, most)

    def size(self) -> tuple[int, str]:
        return len(self.groups), "clause" if self.is_cnf else "term"

    def mentioned(self) -> frozenset[int]:
        least = int(self.groups.min())
        return frozenset((np.flatnonzero(np.bincount(self.groups.ravel() - least)) + least).tolist()) - {0}


@dataclass(frozen=True)
class DecisionList(Formula):
    """A list of rules, each a term and a label. The first term that holds gives the label, or else the default."""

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

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        if not self.rules:
            return Constant(self.default).write(names, notation)
        if_, then = notation.word("if "), notation.word(" then ")
        parts = [
            f"{if_}{Junction(test).write(names, notation)}{then}{notation.sign(label)}"
            for test, label in self.rules[:most]
        ]
        glue = notation.word(" else ")
        return joined(parts, len(self.rules), glue, notation) + glue + notation.sign(self.default)

    def size(self) -> tuple[int, str]:
        return len(self.rules), "rule"

    def mentioned(self) -> frozenset[int]:
        return frozenset(literal for test, _ in self.rules for literal in test)


@dataclass(frozen=True)
class Nested(Formula):
    """An AND or OR of formulas that is deeper than a CNF or DNF, with its negations pushed down to the variables."""

    parts: tuple[Formula, ...]
    is_and: bool

    def evaluate(self, table: Array) -> Array:
        return _combine(np.array([part.evaluate(table) for part in self.parts]), self.is_and)

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        texts = [(part.write(names, notation, most), part.size()[0] > 1) for part in self.parts[:most]]
        parts = [f"({text})" if compound else text for text, compound in texts]
        return joined(parts, len(self.parts), _glue(self.is_and, notation), notation)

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


def random_group(n: int, size: int, random: Random, negations: bool = True) -> Term:
    variables = random.sample(range(1, n + 1), min(size, n))
    return Junction.of(-j if negations and random.random() < 0.5 else j for j in variables).literals


def random_groups(n: int, size: int, count: int, random: Random) -> list[Term]:
    return list(dict.fromkeys(random_group(n, size, random) for _ in range(count)))


def is_narrow(concept: Concept, is_cnf: bool, k: int) -> bool:
    """Whether it is written as a CNF, or as a DNF, with at most k literals in each group."""
    if isinstance(concept, NormalForm) and concept.is_cnf == is_cnf:
        return not concept.groups[:, k:].any()
    groups = groups_of(concept, is_cnf)
    return groups is not None and all(len(group) <= k for group in groups)


def _read_list(tokens: Tokens, names: Names) -> DecisionList:
    def label() -> bool:
        if not tokens.at("+", "-", "true", "false"):
            tokens.fail("“+” or “-”")
        return tokens.take().text in ("+", "true")

    rules: list[tuple[Term, bool]] = []
    while tokens.skip("if"):
        terms = groups_of(_read_formula(tokens, names), is_cnf=False)
        if terms is None or len(terms) > 1:
            raise InputError("The test of a rule must be a literal, or an AND of literals.")
        tokens.expect("then")
        then = label()
        rules += [(term, then) for term in terms]  # `if false` has no term, and never fires
        tokens.skip(",")
        tokens.expect("else")
    return DecisionList(tuple(rules), label())


def _read_formula(tokens: Tokens, names: Names, negated: bool = False, depth: int = 0) -> Formula:
    """Negations are pushed down to the variables as they are read."""
    limits.require_at_most(depth, limits.NESTING, "levels of brackets")
    terms: list[Formula] = []
    while not terms or tokens.skip("|"):
        factors = [_read_factor(tokens, names, negated, depth)]
        while tokens.skip("&"):
            factors.append(_read_factor(tokens, names, negated, depth))
        terms.append(_joined(factors, is_and=not negated))
    return _joined(terms, is_and=negated)


def _read_factor(tokens: Tokens, names: Names, negated: bool, depth: int) -> Formula:
    while tokens.skip("!"):
        negated = not negated
    if tokens.skip("("):
        inner = _read_formula(tokens, names, negated, depth + 1)
        tokens.expect(")")
        return inner
    if tokens.at("true", "false"):
        return Junction((), (tokens.take().text == "true") != negated)
    return Junction(((tokens.variable(names) + 1) * (-1 if negated else 1),))


def _joined(parts: list[Formula], is_and: bool) -> Formula:
    if len(parts) == 1:
        return parts[0]
    groups = [groups_of(part, is_cnf=is_and) for part in parts]
    if None in groups:
        return Nested(tuple(parts), is_and)
    return NormalForm.of([group for some in groups for group in some or ()], is_cnf=is_and)


def _brackets(concept: Concept) -> int:
    return 1 + max(map(_brackets, concept.parts)) if isinstance(concept, Nested) else isinstance(concept, NormalForm)
