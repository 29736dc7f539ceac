"""Decision lists, learned greedily (Rivest)."""

import math
from decimal import Decimal
from random import Random

import numpy as np

from pac_explorer.model.classes.decision_list.search import best_list, few_subcubes
from pac_explorer.model.concepts.formulas import DecisionList, Junction, is_narrow, random_groups
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Parameter
from pac_explorer.model.core.learner import Choice, Learner, LearnerInput, LearnerOutput, Pick, Step, Steps, Term
from pac_explorer.model.core.listing import CubeListing
from pac_explorer.model.core.notation import UNICODE, agree
from pac_explorer.model.core.packed import all_groups, coverage, group_count
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.words import Words
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.listing import by_growing, mask_of
from pac_explorer.model.solvers.minimising import fewest_errors

MOST_CHOICES_SHOWN = 60

PSEUDOCODE = (
    "while the examples left have both labels",
    "    find a test covering some, of one label",
    "    if there is none: no consistent h",
    "    append that rule; remove what it covers",
    "return the list, ending in the label left",
)


def greedy_list(given: LearnerInput) -> Steps:
    sample, tests = given.sample, all_groups(given.sample.n, given.k)
    rules: list[tuple[Term, bool]] = []
    remaining = np.arange(sample.m)

    def h() -> Concept:
        labels = sample.y[remaining]
        return DecisionList(tuple(rules), bool(2 * labels.sum() > len(labels)))

    def settled() -> Array:
        return np.setdiff1d(np.arange(sample.m), remaining)

    def term(index: int) -> Term:
        return tuple(filter(None, tests[index].tolist()))

    def choice(index: int) -> Choice:
        picks = (*(earlier for earlier, _ in rules), term(index))
        return Choice(Junction(term(index)), picks, bool(positives[index]), int(positives[index] + negatives[index]))

    while 0 < sample.y[remaining].sum() < len(remaining):
        positives, negatives = coverage(sample.take(remaining), tests, given.budget)
        legal = np.flatnonzero((positives > 0) != (negatives > 0))
        if not len(legal):
            stuck = "The learner is stuck on {}: each test covers both labels or none of these rows."
            yield Step(2, lambda w: stuck.format(w.rows(remaining)), h, remaining, settled=settled)
            return LearnerOutput(witness=remaining)
        legal = legal[np.argsort(-(positives + negatives)[legal], kind="stable")]
        yield Step(
            1,
            lambda w: (
                f"With {len(remaining):,} rows left, {len(legal):,} {agree(legal, 'rule is', 'rules are')} legal."
            ),
            h,
            settled=settled,
            choices=lambda: [choice(index) for index in legal[:MOST_CHOICES_SHOWN]],
        )

        rule = choice(taken := _picked(tests, legal, given.picks[len(rules) :]))
        fires = rule.test.predict(sample.X[remaining])
        covered, remaining = remaining[fires], remaining[~fires]
        rules.append((term(taken), rule.label))
        yield Step(
            3,
            lambda w: f"“If {w.concept(rule.test)} then {UNICODE.sign(rule.label)}” covers {w.rows(covered)}.",
            h,
            covered,
            lambda: sorted(rule.test.columns(sample.n)),
            settled,
        )
    ending = (
        "The remaining rows all have one label, which becomes the default." if sample.m else "With no rows, h says −."
    )
    yield Step(4, lambda w: ending, h, remaining, settled=settled)
    return LearnerOutput(h())


def _picked(tests: Array, legal: Array, picks: tuple[Pick, ...]) -> int:
    """The user's next pick if it is legal, else the rule that covers most."""
    if picks and isinstance(picks[0], tuple) and len(picks[0]) <= tests.shape[1]:
        wanted = (*picks[0], *[0] * (tests.shape[1] - len(picks[0])))
        return int(legal[(tests[legal] == wanted).all(axis=1).argmax()])
    return int(legal[0])


def _is_member(concept: Concept, k: int) -> bool:
    if isinstance(concept, DecisionList):
        return concept.width() <= k
    return is_narrow(concept, True, k) or is_narrow(concept, False, k)


def _random_target(n: int, k: int, random: Random) -> Concept:
    tests: list[Term]
    if k == 1:
        tests = [(random.choice([j, -j]),) for j in random.sample(range(1, n + 1), min(n, 3))]
    else:
        tests = list(random_groups(n, k, 3, random))
    start = random.random() < 0.5
    labels = [start == (i % 2 == 0) for i in range(len(tests) + 1)]
    return DecisionList(tuple(zip(tests, labels, strict=False)), labels[-1])


def _log_size(n: int, k: int) -> Decimal:
    if k == 1:
        return ln(math.factorial(n) * 4**n)
    terms = group_count(n, k)
    # Stirling's series where lgamma would overflow.
    log_factorial = Decimal(math.lgamma(terms + 1)) if terms < 1e100 else terms * (ln(terms) - 1)
    return ln(2) + terms * ln(3) + log_factorial


def _listing(n: int, k: int) -> CubeListing | None:
    if n > (5 if k == 1 else 4):
        return None
    tests = [tuple(filter(None, test)) for test in all_groups(n, k).tolist()]
    masks = [(mask_of(test, True, n), test) for test in tests]

    def grow(mask: int, h: DecisionList) -> list[tuple[int, DecisionList]]:
        grown = [(mask | part, (test, True)) for part, test in masks]
        grown += [(mask & ~part, (test, False)) for part, test in masks]
        return [(new, DecisionList((rule, *h.rules), h.default)) for new, rule in grown if new != mask]

    seeds = {mask_of((), default, n): DecisionList((), default) for default in (False, True)}
    return by_growing(n, seeds, grow, lambda h: h)


def _explain(witness: Sample, k: int, words: Words) -> str:
    return (
        f"Among {words.rows(range(witness.m))}, a test covers both labels or no row at all, so no rule can come first."
    )


GREEDY = Learner("greedy", "Greedy", PSEUDOCODE, greedy_list, offers_choices=True)

DECISION_LIST = ConceptClass(
    id="decision-list",
    family="Trees and votes",
    name="Decision lists",
    noun="{k}-decision list",
    summary="if test then label, else if …, else label; a test has at most k literals",
    learners=(GREEDY, fewest_errors(GREEDY, best_list, few_subcubes)),
    is_member=_is_member,
    random_target=_random_target,
    explain=_explain,
    parameter=Parameter(1, "Literals per test", group_count),
    capacity=Capacity(
        log_size=_log_size,
        counts_formulas=True,
        vc_dimension=lambda n, k: n + 1 if k == 1 else None,
        why_no_more="A list that tests single literals is a half-space, and half-spaces shatter no n + 2 points.",
        shattered=lambda n, k: shattered_sets.corner(n),
        listing=_listing,
    ),
)
