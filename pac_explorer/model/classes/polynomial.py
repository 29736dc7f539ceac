"""Polynomials of degree at most k: half-spaces over the monomials."""

import decimal
import math
from fractions import Fraction
from random import Random

import numpy as np

from pac_explorer.model.classes.half_space.max_margin import one_label
from pac_explorer.model.classes.half_space.search import best_half_space, guesses
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.concepts.local_coordinates import LocalCoordinates
from pac_explorer.model.concepts.polynomial import (
    MOST_DEGREE,
    MOST_MONOMIALS,
    Polynomial,
    ellipse,
    monomials,
    present,
    rescaled,
    values_of,
    written,
)
from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import Budget
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Parameter
from pac_explorer.model.core.decimals import EXACT
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree, first_mistake
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.exact_separation import more_rows, separate_exactly
from pac_explorer.model.solvers.hitting_sets import within_reason
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem
from pac_explorer.model.solvers.separation import clear_meeting, halfway, nearest_points

PSEUDOCODE = (
    "make a column of each monomial",
    "repeat",
    "    separate those kept so far by a plane",
    "    if no plane does: no consistent h",
    "    h ← the polynomial with its weights",
    "    keep the examples deepest in its margin",
    "until the margin is empty; return h",
)


class _Lift:
    """The monomials of the variables, once those are moved into [−1, 1], where floats can tell their powers apart."""

    def __init__(self, sample: Sample, degree: int) -> None:
        self.n, self.monomials, box = sample.n, monomials(sample.n, degree), Extent.around(sample.X)
        limits.require_at_most(sample.m * len(self.monomials), 2 * limits.CELLS, "derived cells")
        # Both are short, so that multiplying out loses few digits.
        scale = np.exp2(np.ceil(np.log2(np.where(box.sides > 1e-300, box.sides / 2, 1))))
        centre = np.round(8 * box.centre / scale) / 8 * scale
        self.local = LocalCoordinates(tuple(centre.tolist()), tuple(scale.tolist()))
        if self.local.are_needed_for(self.monomials):
            self.local = LocalCoordinates.around(box)
        # Far from the origin, the decimals and their floats differ by too much of the spread.
        distance = (np.abs(self.local.origin) / self.local.unit).max()
        self.is_accurate = bool(distance <= 4)
        places = self.local.exactly(sample.X).astype(float) if distance > 1e6 else self.local.of(sample.X)
        self.sample = Sample(values_of(self.monomials, places), sample.y, ())

    def polynomial(self, plane: HalfSpace | None) -> Concept | None:
        if plane is None:
            return None
        terms = dict(zip([*self.monomials, ()], map(Fraction, [*plane.w, -plane.b]), strict=True))
        if self.local.are_needed_for(present(terms)):
            return Polynomial.of(terms, self.n, self.local)
        expanded = rescaled(terms, np.array(self.local.origin), np.array(self.local.unit))
        largest = max(abs(value) for monomial, value in expanded.items() if monomial)
        try:
            return Polynomial.of({monomial: value / largest for monomial, value in expanded.items()}, self.n)
        except InputError:
            return None


def lift_and_part(given: LearnerInput) -> Steps:
    sample = given.sample
    if not (len(sample.positives) and len(sample.negatives)):
        return (yield from one_label(sample, 6))
    given.budget.afford(500 + sample.m * derived_columns(sample.n, given.k) / 100)
    lift, last = _Lift(sample, given.k), None
    yield Step(0, lambda w: f"There are {counted(len(lift.monomials), 'monomial')} up to degree {given.k}.")

    def so_far() -> Concept | None:
        return (
            None if last is None or last.w is None else lift.polynomial(halfway(lift.sample.take(last.support), last.w))
        )

    for found in nearest_points(lift.sample.X, lift.sample, given.budget):
        if found.w is None:
            break
        last = found
        yield Step(4, lambda w: f"h separates {w.rows(found.support)}.", so_far, found.support)
        if len(found.intruders):
            yield Step(5, lambda w: f"Keep {w.rows(found.intruders)} too.", so_far, found.intruders)
    h = None if found.w is None else lift.polynomial(halfway(lift.sample, found.w))
    if h is None or len(first_mistake(sample, h)):
        output = _settle(sample, lift, found.support, given.budget.for_search())
        if output.hypothesis is None:
            rows = () if output.witness is None else output.witness
            yield Step(
                3, output.remark or (lambda w: f"No plane separates the monomials of {w.rows(rows)}."), so_far, rows
            )
            return output
        h = output.hypothesis
    yield all_agree(6, h)
    return LearnerOutput(h)


def _settle(sample: Sample, lift: _Lift, kept: Array, budget: Budget) -> LearnerOutput:
    """The same loop in exact arithmetic, for when floats have found no polynomial."""
    if lift.is_accurate and (rows := clear_meeting(lift.sample.take(kept), budget)) is not None:
        return LearnerOutput(witness=kept[rows], irreducible=True)
    while True:
        with decimal.localcontext(EXACT):
            exact = values_of(lift.monomials, lift.local.exactly(sample.X[kept]))
        answer = separate_exactly(exact, sample.y[kept], budget)
        if answer.meeting is not None:
            return LearnerOutput(witness=kept[answer.meeting], irreducible=True)
        assert answer.normal is not None
        h = lift.polynomial(halfway(lift.sample.take(kept), answer.normal))
        budget.spend(500 + lift.sample.cells / 50)
        wrong = kept if h is None else np.flatnonzero(h.predict(sample.X) != sample.y)
        if not len(wrong):
            return LearnerOutput(h)
        wrong = np.setdiff1d(wrong, kept)
        if len(wrong):
            kept = np.append(kept, wrong[: len(lift.monomials)])
        elif len(kept) < sample.m:
            kept = np.append(kept, more_rows(kept, sample.m))
        else:
            return LearnerOutput(
                remark=lambda w: "A polynomial may be consistent, but floating-point numbers cannot express it."
            )


def _search(problem: Problem) -> Members:
    if problem.k == 1:
        return (yield from best_half_space(problem))
    yield Constant(bool(problem.gains.sum() > 0))
    few = problem.thinned(500_000 // derived_columns(problem.sample.n, problem.k))
    lift = _Lift(few.sample, problem.k)
    few.sample = Sample(lift.sample.X, lift.sample.y, ("",) * len(lift.monomials))
    for plane in guesses(few):
        if h := isinstance(plane, HalfSpace) and lift.polynomial(plane):
            yield h
    return (yield from within_reason(problem))


def derived_columns(n: int, k: int) -> int:
    return math.comb(n + k, k) - 1


def _lifted(sample: Sample, k: int) -> Sample:
    wanted = monomials(sample.n, k)
    with np.errstate(over="ignore", invalid="ignore"):
        values = np.nan_to_num(values_of(wanted, sample.X))
    return Sample(values, sample.y, tuple(written(each, sample.names, UNICODE) for each in wanted))


def _explain(witness: Sample, k: int, words: Words) -> str:
    rows = words.rows(range(witness.m))
    return f"Over the monomials up to degree {k}, the hull of the + among {rows} meets that of the −."


def _random_target(n: int, k: int, random: Random) -> Concept:
    """A line, an ellipse, or from degree 3 on a wave."""
    if k == 2 or (k > 2 and n == 1):
        centre = np.round([random.uniform(0.4, 0.6) for _ in range(n)], 2)
        target = ellipse(centre, np.round([random.uniform(0.22, 0.4) * math.sqrt(n / 2) for _ in range(n)], 2))
        assert target
        return target
    slope = Fraction(random.randint(5, 14), 10) * random.choice([1, -1])
    terms = {(0,): slope, (): Fraction(random.randint(-8, 8), 100)} | ({(n - 1,): Fraction(1)} if n > 1 else {})
    wave = {(0, 0, 0): -slope * random.randint(6, 9)} if k > 2 else {}
    return Polynomial.of(rescaled(terms | wave, np.full(n, 0.5), np.ones(n)), n)


def _is_member(concept: Concept, k: int) -> bool:
    return concept.degree <= k if isinstance(concept, Polynomial) else isinstance(concept, HalfSpace | Constant)


def _lattice(n: int, k: int) -> Array | None:
    """The exponents of the monomials, as points. Some polynomial takes any values on them."""
    if derived_columns(n, k) > MOST_MONOMIALS:
        return None
    exponents = np.array([np.bincount(np.array(each, int), minlength=n) for each in [(), *monomials(n, k)]])
    return np.asarray(np.round(0.15 + 0.7 * exponents / k, 4))


LIFT_AND_PART = Learner("monomials", "Half-space over the monomials", PSEUDOCODE, lift_and_part)
POLYNOMIAL = ConceptClass(
    id="polynomial",
    name="Polynomials",
    noun="degree-{k} polynomial",
    summary="p(x) > 0, for a polynomial of degree at most k",
    learners=(LIFT_AND_PART, fewest_errors(LIFT_AND_PART, _search)),
    is_member=_is_member,
    random_target=_random_target,
    domains=("reals",),
    parameter=Parameter(2, "Degree", derived_columns, MOST_DEGREE, most_compared=8),
    capacity=Capacity(
        vc_dimension=lambda n, k: math.comb(n + k, k),
        why_no_more="The polynomials form a vector space with one dimension for each monomial, the constant included. "
        "The signs of such a space shatter no more points than it has dimensions.",
        shattered=_lattice,
    ),
    explain=_explain,
    family="Shapes",
    lifted=_lifted,
)
