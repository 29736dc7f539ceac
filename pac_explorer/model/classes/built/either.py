"""The members of any of several classes."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

import numpy as np

from pac_explorer.model.classes.built import parts
from pac_explorer.model.classes.built.tabulation import listing_of_members
from pac_explorer.model.core import limits
from pac_explorer.model.core.bounds import ln, most_shattered
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Limit
from pac_explorer.model.core.learner import Learner, LearnerInput, LearnerOutput, Step, Steps, all_agree
from pac_explorer.model.core.listing import Listing
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers.hitting_sets import by_hitting_sets
from pac_explorer.model.solvers.minimising import fewest_errors
from pac_explorer.model.solvers.problem import Members, Problem

PSEUDOCODE = (
    "for each of the classes",
    "    run its learner",
    "    if that finds a consistent h: return h",
    "there is no consistent h",
)


def try_each(classes: Sequence[ConceptClass], given: LearnerInput) -> Steps:
    witnesses = []
    for each in classes:
        noun = each.noun_at(given.k)
        yield Step(1, lambda w: f"Look for a consistent {noun}.")
        output = each.decider.output(given)
        if output.hypothesis is not None:
            yield all_agree(2, output.hypothesis)
            return LearnerOutput(output.hypothesis)
        if output.witness is None:
            yield Step(1, lambda w: f"It is undecided whether some {noun} is consistent.", lambda: output.candidate)
        else:
            witnesses.append(rows := np.unique(output.witness))
            yield Step(1, lambda w: f"No {noun} is consistent with {w.rows(rows)}.", lambda: output.candidate, rows)
    if len(witnesses) < len(classes):
        return LearnerOutput(remark=lambda w: "The learner of one of the classes could not decide.")
    witness = np.unique(np.concatenate(witnesses))
    yield Step(3, lambda w: "None of the classes has a consistent member.", rows=witness)
    return LearnerOutput(witness=witness)


def _minimisers(classes: Sequence[ConceptClass]) -> list[Learner]:
    return [learner for each in classes for learner in each.learners if learner.minimises_errors]


def _best_of_each(classes: Sequence[ConceptClass], problem: Problem) -> Members:
    minimisers, proved = _minimisers(classes), True
    sample = problem.sample.take(np.repeat(np.arange(problem.sample.m), problem.weights))
    for learner in minimisers:
        output = learner.output(LearnerInput(sample, problem.k, problem.budget.half()))
        assert output.hypothesis
        proved = proved and bool(output.optimal)
        yield output.hypothesis
    if len(minimisers) < len(classes):
        return (yield from by_hitting_sets(problem))
    return None if proved else "the search in one of the classes could not prove its minimum"


def either(classes: Sequence[ConceptClass]) -> ConceptClass:
    def like(concept: Concept, n: int, k: int) -> Concept | None:
        return next(filter(None, (parts.member_like(each, concept, n, k) for each in classes)), None)

    def explain(witness: Sample, k: int, words: Words) -> str:
        reasons = [f"For {parts.plural(each)}: {parts.reason_of(each, witness, k, words)}" for each in classes]
        return " ".join(reasons)

    gives_up = any(each.decider.gives_up for each in classes)
    learner = Learner("each", "Try each class", PSEUDOCODE, partial(try_each, classes), gives_up=gives_up)
    members = ", or ".join(map(parts.plural, classes))
    return parts.built(
        classes,
        partial(_capacity, classes),
        name=members[0].upper() + members[1:],
        summary=members,
        learners=(learner, fewest_errors(learner, partial(_best_of_each, classes))),
        is_member=lambda concept, k: any(each.is_member(concept, k) for each in classes),
        member_like=like,
        explain=explain,
        endless=next(filter(None, (each.endless for each in classes)), None),
        **parts.nouns(lambda *nouns: " or ".join(nouns), *classes),
        **parts.random_members(
            lambda n, k, random, bits: random.choice(classes).random_member(n, k, random, bits), classes
        ),
    )


def _capacity(classes: Sequence[ConceptClass], bits: bool) -> Capacity:
    inner = [each.capacity_on(bits) for each in classes]

    def log_size(n: int, k: int) -> Decimal:
        logs = [each.capped_log_size(n, k) or Decimal(0) for each in inner]
        return max(logs) + ln(sum((max(log - max(logs), Decimal(-200)).exp() for log in logs), Decimal(0)))

    def at_most(n: int, k: int) -> Limit | None:
        logs = [log for each in classes if (log := parts.log_labellings(each, bits, n, k))]
        if len(logs) < len(classes):
            return None
        most = most_shattered(lambda m: float(np.logaddexp.reduce([log(m) for log in logs])))
        reason = (
            "Sauer's lemma limits the number of labellings that each of the classes gives to m points. "
            f"At m = {most + 1:,}, these add up to less than 2ᵐ."
        )
        return Limit(most, reason)

    def shattered(n: int, k: int) -> Array | None:
        return max((X for each in inner if (X := each.shattered(n, k)) is not None), key=len, default=None)

    def listing(n: int, k: int) -> Listing | None:
        lists = [members for each in classes if (members := parts.members_of(each, bits, n, k))]
        if len(lists) < len(classes) or sum(map(len, lists)) > limits.MEMBERS:
            return None
        numbered = max(each.numbered for each in classes) * all(each.numbered for each in classes)
        return listing_of_members([member for members in lists for member in members], n, bits, numbered)

    def labellings(X: Array, k: int) -> set[int] | None:
        known = [masks for each in inner if (masks := each.labellings(X, k)) is not None]
        return set[int]().union(*known) if len(known) == len(inner) else None

    return Capacity(
        log_size=log_size if all(each.log_size for each in inner) else None,
        counts_formulas=True,
        vc_at_most=at_most,
        shattered=shattered,
        worth_trying=lambda n, k: [X for each in inner for X in each.worth_trying(n, k)],
        listing=listing,
        labellings=labellings,
        shatters=lambda X: any(each.shatters(X) for each in inner),
    )
