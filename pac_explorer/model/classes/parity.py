"""Parities: XORs of variables, learned by Gaussian elimination mod 2."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.formulas import Formula, Junction, groups_of
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.concept_class import BY_COUNTING, Capacity, ConceptClass
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import (
    FEW_EXAMPLES,
    FastPaths,
    Learner,
    LearnerInput,
    LearnerOutput,
    Step,
    Steps,
    all_agree,
    finish,
)
from pac_explorer.model.core.listing import CubeListing
from pac_explorer.model.core.notation import TEXT, Notation, agree, whole
from pac_explorer.model.core.packed import pack
from pac_explorer.model.core.sample import Array, Names, Sample
from pac_explorer.model.core.tokens import Tokens
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.hitting_sets import by_hitting_sets
from pac_explorer.model.solvers.listing import MOST_LISTED, by_listing
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem

PSEUDOCODE = (
    "each example is an equation mod 2; keep none",
    "for each example",
    "    XOR kept equations into it, to clear it",
    "    if 0 = 1 is left: no consistent h",
    "    if a variable is left: keep the equation",
    "return the XOR that solves those kept",
)
_GUESSES = 300


@dataclass(frozen=True)
class Parity(Formula):
    """The XOR of some variables: true where an odd number of these columns are 1."""

    members: tuple[int, ...]

    has_short_parts = True

    @staticmethod
    def of(columns: Iterable[int]) -> Concept:
        """With fewer than two, the plain formula that other classes know too."""
        members = tuple(sorted(columns))
        return Parity(members) if len(members) > 1 else Junction((members[0] + 1,)) if members else NEVER

    def evaluate(self, table: Array) -> Array:
        return np.asarray(np.bitwise_xor.reduce(table[[j + 1 for j in self.members]], axis=0))

    def mentioned(self) -> frozenset[int]:
        return frozenset(j + 1 for j in self.members)

    def size(self) -> tuple[int, str]:
        return len(self.members), "variable"

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return joined([notation.name(names[j]) for j in self.members[:most]], len(self.members), notation.xor, notation)

    @classmethod
    def read(cls, tokens: Tokens, names: Names, bits: bool) -> Concept | None:
        if not (bits and tokens.holds("^")):
            return None
        members = {tokens.variable(names)}
        while tokens.skip("^"):
            members ^= {tokens.variable(names)}
        if tokens.next.kind != "end" or tokens.holds("&", "|", "!", "("):
            raise InputError("A parity joins plain variables only, as in z1 ^ z3.")
        return Parity.of(members)

    def chance_apart(self, other: Concept, ones: Sequence[float]) -> float | None:
        """Two parities differ where the XOR of the variables that they do not share is 1."""
        if (theirs := _members(other)) is None:
            return None
        return (1 - math.prod(1 - 2 * ones[j] for j in theirs ^ set(self.members))) / 2


def _members(concept: Concept) -> set[int] | None:
    if isinstance(concept, Parity):
        return set(concept.members)
    terms = groups_of(concept, is_cnf=False)
    if terms is None or len(terms) > 1 or any(len(term) != 1 or term[0] < 0 for term in terms):
        return None
    return {term[0] - 1 for term in terms}


@dataclass(frozen=True)
class _Equation:
    """The XOR of some variables equals a label. Both sets are the bits of an integer."""

    variables: int
    label: bool
    sources: int  # the kept examples that it is the XOR of, in the order of their keeping

    def __xor__(self, other: "_Equation") -> "_Equation":
        return _Equation(self.variables ^ other.variables, self.label ^ other.label, self.sources ^ other.sources)


def gauss(given: LearnerInput) -> Steps:
    sample = given.sample
    kept: dict[int, _Equation] = {}  # by the last variable in each
    kept_rows: list[int] = []

    def h() -> Concept:
        return _solution(kept)

    yield Step(0, lambda w: "With no equation, the empty XOR will do, which is false.", h)
    for row in range(sample.m):
        given.budget.spend(2 + len(kept) / 2)
        equation = _Equation(_as_integer(sample.X[row]), bool(sample.y[row]), 1 << len(kept))
        while (last := equation.variables.bit_length() - 1) in kept:
            equation ^= kept[last]
        rows = [each for place, each in enumerate([*kept_rows, row]) if equation.sources >> place & 1]
        if equation.variables:
            kept[last] = equation
            kept_rows.append(row)
            yield Step(4, lambda w: _saying(w, rows, equation), h, rows, lambda: _columns(equation.variables))
        elif equation.label:
            yield Step(3, lambda w: _saying(w, rows, equation), h, rows)
            return LearnerOutput(witness=rows, irreducible=True)
        else:
            yield Step(2, lambda w: _saying(w, rows, equation), h, rows)
    yield all_agree(5, h())
    free = sample.n - len(kept)
    return LearnerOutput(
        h(), remark=lambda w: f"{whole(2**free)} parities are consistent." if free else "No other parity is consistent."
    )


def _as_integer(x: Array) -> int:
    return int.from_bytes(np.packbits(x, bitorder="little").tobytes(), "little")


def _columns(variables: int) -> list[int]:
    return [j for j in range(variables.bit_length()) if variables >> j & 1]


def _solution(kept: dict[int, _Equation]) -> Concept:
    """Each equation settles its last variable. The others stay out."""
    members = 0
    for last, equation in sorted(kept.items()):
        if (equation.variables & members).bit_count() % 2 != equation.label:
            members |= 1 << last
    return Parity.of(_columns(members))


def _saying(words: Words, rows: list[int], equation: _Equation) -> str:
    source = f"The XOR of {words.rows(rows)}" if len(rows) > 1 else words.capital_rows(rows)
    if not equation.variables:
        return (
            f"{source} says 0 = 1, which cannot be." if equation.label else f"{source} says 0 = 0, which adds nothing."
        )
    names = words.literals([j + 1 for j in _columns(equation.variables)])
    if equation.variables.bit_count() == 1:
        return f"{source} says that h {'uses' if equation.label else 'does not use'} {names}."
    return f"{source} says that h uses an {'odd' if equation.label else 'even'} number of {names}."


def _eventful(given: LearnerInput) -> Array:
    """The rows that are kept, and the first that contradicts them."""
    sample, rows = given.sample, []
    equations, unused = pack(np.column_stack([sample.y, sample.X])), np.ones(sample.m, bool)
    for bit in range(sample.n, -1, -1):
        given.budget.spend(10 + equations.size / 200)
        holding = np.flatnonzero(unused & (equations[:, bit // 64] >> np.uint64(bit % 64) & np.uint64(1) == 1))
        if len(holding):
            equations[holding[1:]] ^= equations[holding[0]]
            unused[holding[0]] = False
            rows.append(holding[0])
    return np.sort(np.array(rows, np.intp))


def _on_eventful_rows(given: LearnerInput) -> LearnerOutput:
    rows = _eventful(given) if given.sample.m > FEW_EXAMPLES else np.arange(given.sample.m)
    output = finish(gauss(replace(given, sample=given.sample.take(rows))))
    return output if output.witness is None else replace(output, witness=rows[output.witness])


def _listing(n: int, k: int) -> CubeListing | None:
    if not _can_list(n, k):
        return None

    def accepted(weights: Array) -> Array:
        """The Walsh–Hadamard transform gives, for each parity, the weight that it rejects less what it accepts."""
        signed = weights.reshape((2,) * n)
        for axis in range(n):
            zero, one = np.moveaxis(signed, axis, 0)
            signed = np.stack([zero + one, zero - one], axis)
        return np.asarray((weights.sum() - signed.ravel()) / 2)

    return CubeListing(
        n,
        2**n,
        lambda index: Parity.of(np.flatnonzero(all_rows(n)[index]).tolist()),
        accepted,
        lambda weights: accepted(1.0 * weights),
    )


def _can_list(n: int, k: int) -> bool:
    return bool(2**n <= MOST_LISTED)


def _search(problem: Problem) -> Members:
    sample, random = problem.sample, Random(0)
    if listing := _listing(sample.n, 0):
        return (yield from by_listing(problem, listing))
    # A guess first: n rows settle a parity, and some n of them may be free of noise.
    for _ in range(_GUESSES if sample.m > sample.n else 0):
        if h := problem.decide(sample.take(np.array(random.sample(range(sample.m), sample.n)))).hypothesis:
            yield h
    return (yield from by_hitting_sets(problem))


def _explain(witness: Sample, k: int, words: Words) -> str:
    if witness.m == 1:
        return f"{words.capital_rows(0)} is positive, but every XOR is false where all bits are 0."
    return (
        f"Each variable is 1 in an even number of {words.rows(range(witness.m))}, so every XOR says + to an even "
        f"number of them. But {len(witness.positives)} {agree(witness.positives, 'is', 'are')} positive."
    )


GAUSS = Learner("gauss", "Gaussian elimination", PSEUDOCODE, gauss, FastPaths(_on_eventful_rows, _eventful))

PARITY = ConceptClass(
    id="parity",
    name="Parities",
    noun="parity",
    summary="an XOR of variables; the empty XOR is false",
    learners=(GAUSS, fewest_errors(GAUSS, _search, _can_list)),
    is_member=lambda concept, k: _members(concept) is not None,
    random_target=lambda n, k, random: Parity.of(random.sample(range(n), min(n, random.randint(2, 3)))),
    capacity=Capacity(
        log_size=lambda n, k: n * ln(2),
        size=lambda n, k: 2**n,
        vc_dimension=lambda n, k: n,
        why_no_more=BY_COUNTING,
        shattered=lambda n, k: shattered_sets.single_bits(n, True),
        littlestone=lambda n, k: n,
        listing=_listing,
    ),
    explain=_explain,
    also_called=("xor",),
)
