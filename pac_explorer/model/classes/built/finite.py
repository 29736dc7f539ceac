"""A class that is a list of concepts."""

from collections.abc import Sequence
from functools import cache, partial
from random import Random

import numpy as np

from pac_explorer.model.classes.built.tabulation import listing_of_members
from pac_explorer.model.concepts.combined import atoms_of
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.measuring import around, cuts_of
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import OWN, Capacity, ConceptClass
from pac_explorer.model.core.learner import FastPaths, Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.listing import as_masks, labels_by, mistakes_of
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Sample, Variables
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem

PSEUDOCODE = (
    "V ← all of H",
    "for each example x",
    "    remove from V each h that gets x wrong",
    "    if V is empty: no consistent h",
    "return the first h in V",
)
_MOST_CELLS = 20_000_000


def _first_mistakes(members: Sequence[Concept], given: LearnerInput) -> Array:
    """For each member, the first row that it gets wrong; m if there is none. Most go out in the first few rows."""
    sample, first = given.sample, np.full(len(members), given.sample.m)
    for rows in filter(len, np.split(np.arange(sample.m), [256, 4_096, 65_536])):
        X, y = sample.X[rows], sample.y[rows]
        for place in np.flatnonzero(first == sample.m).tolist():
            given.budget.spend(10 + len(rows) / 100)
            wrong = members[place].predict(X) != y
            if wrong.any():
                first[place] = rows[wrong.argmax()]
    return first


def list_then_eliminate(members: Sequence[Concept], given: LearnerInput) -> Steps:
    sample, first_mistakes = given.sample, _first_mistakes(members, given)
    left = np.arange(len(members))

    def h() -> Concept | None:
        return members[left[0]] if len(left) else None

    yield Step(0, lambda w: f"Start with {counted(len(members), 'hypothesis', 'hypotheses')}.", h)
    for row in range(sample.m):
        before, left = len(left), left[first_mistakes[left] > row]
        yield Step(
            2, lambda w: f"{w.capital_rows(row)} removes {before - len(left):,}, and leaves {len(left):,}.", h, [row]
        )
        if not len(left):
            yield Step(3, lambda w: "No hypothesis is left.", rows=np.unique(first_mistakes))
            return LearnerOutput(witness=np.unique(first_mistakes))
    yield all_agree(4, members[left[0]])
    return LearnerOutput(members[left[0]])


def _at_once(members: Sequence[Concept], given: LearnerInput) -> LearnerOutput:
    first_mistakes = _first_mistakes(members, given)
    if first_mistakes.max() < given.sample.m:
        return LearnerOutput(witness=np.unique(first_mistakes))
    return LearnerOutput(members[int(first_mistakes.argmax())])


def _eventful(members: Sequence[Concept], given: LearnerInput) -> Array:
    return np.setdiff1d(_first_mistakes(members, given), given.sample.m)


def _try_all(members: Sequence[Concept], problem: Problem) -> Members:
    sample = problem.sample.take(np.repeat(np.arange(problem.sample.m), problem.weights))
    yield members[int(mistakes_of(members, sample).argmin())]
    return None


def _scope(members: Sequence[Concept], variables: Variables) -> Extent | None:
    """Around the sides of boxes that reach well beyond the unit square."""
    n = len(variables.names)
    atoms = [atom for member in members for atom in atoms_of(member)]
    cuts = cuts_of(atoms, n) if n <= 2 and not variables.bits else None
    if cuts is None or np.abs(np.concatenate([[0.5], *cuts]) - 0.5).max() <= 1:
        return None
    return Extent.around(np.array([around(each)[[0, -1]] if len(each) else [0, 1] for each in cuts]).T)


def finite(concepts: Sequence[Concept], variables: Variables, kind: str, numbered: int = 0) -> ConceptClass:
    """`kind` is what the list is called: a list, a grid or a table."""
    known = dict.fromkeys(concepts)
    members, n = tuple(known), len(variables.names)

    def random_member(n: int, k: int, random: Random) -> Concept:
        return random.choice([each for each in members if not isinstance(each, Constant)] or members)

    def labellings(X: Array, k: int) -> set[int] | None:
        return set(as_masks(labels_by(members, X).T)) if len(X) * len(members) <= _MOST_CELLS else None

    def explain(witness: Sample, k: int, words: Words) -> str:
        rows = words.rows(range(witness.m))
        if numbered and witness.m == 1 and witness.X[0, 0] not in range(1, numbered + 1):
            return (
                f"This class is about the whole numbers from 1 to {numbered:,}. "
                f"{rows.capitalize()} lies on none of them, so every hypothesis says − to it."
            )
        return f"Each hypothesis in the {kind} gets {'one of ' * (witness.m > 1)}{rows} wrong."

    listing = cache(lambda: listing_of_members(members, n, variables.bits, numbered))
    learner = Learner(
        "list",
        "List, then eliminate",
        PSEUDOCODE,
        partial(list_then_eliminate, members),
        FastPaths(partial(_at_once, members), partial(_eventful, members)),
    )
    size = counted(len(members), "hypothesis", "hypotheses")
    return ConceptClass(
        id="",
        name=f"A {kind} of {size}",
        noun=f"hypothesis in the {kind}",
        summary=f"a {kind} of {size}" + f" on the points 1 to {numbered:,}" * bool(numbered),
        learners=(learner, fewest_errors(learner, partial(_try_all, members), lambda n, k: True)),
        is_member=lambda concept, k: concept in known,
        member_like=lambda concept, n, k: next((form for form in concept.alike() if form in known), None),
        random_target=random_member,
        domains=("bits" if variables.bits else "reals",),
        capacity=Capacity(
            # On bits two formulas are often one function, and the table that shows it is quick to make.
            log_size=lambda n, k: ln(listing().count if variables.bits else len(members)),
            counts_formulas=not numbered,
            on_reals=not variables.bits,
            listing=lambda n, k: listing(),
            labellings=labellings,
        ),
        explain=explain,
        family=OWN,
        dimension=n,
        variables=variables,
        numbered=numbered,
        scope=Extent((0.5,), (numbered + 0.5,)) if numbered else _scope(members, variables),
    )
