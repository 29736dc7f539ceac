"""ANDs and ORs, of variables and of literals."""

from pac_explorer.model.classes.elimination.learner import elimination, explain_elimination
from pac_explorer.model.classes.elimination.online import online_elimination
from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.classes.elimination.search import best_clauses
from pac_explorer.model.classes.winnow import WINNOW
from pac_explorer.model.concepts.formulas import Junction, groups_of, random_group
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import BY_COUNTING, Capacity, ConceptClass
from pac_explorer.model.solvers import shattered_sets
from pac_explorer.model.solvers.listing import can_list, of_junctions
from pac_explorer.model.solvers.minimising import fewest_errors

_EACH_NEEDS_A_VARIABLE = (
    "For each shattered point, some {noun} says {label} to that point alone, and so has a literal that tells it from "
    "all the others. Of three or more points, no two can do that with the same variable."
)


def _junctions(noun: str, summary: str, negations: bool, is_and: bool) -> ConceptClass:
    def reduction(n: int, k: int) -> Reduction:
        return Reduction(n, negations=negations, flipped=not is_and)

    def is_member(concept: Concept, k: int) -> bool:
        groups = groups_of(concept, is_cnf=is_and)
        return groups is not None and all(len(g) <= 1 if negations else len(g) == 1 and g[0] > 0 for g in groups)

    learner = elimination(reduction)
    why_no_more = _EACH_NEEDS_A_VARIABLE.format(noun=noun, label="−" if is_and else "+") if negations else BY_COUNTING
    return ConceptClass(
        id=noun.replace(" ", "-"),
        name=f"{noun.capitalize()}s",
        noun=noun,
        summary=summary,
        learners=(learner, fewest_errors(learner, best_clauses(reduction), lambda n, k: can_list(n, negations))),
        is_member=is_member,
        random_target=lambda n, k, random: Junction(random_group(n, random.randint(2, 3), random, negations), is_and),
        explain=lambda witness, k, words: explain_elimination(witness, reduction(witness.n, k), words),
        online=(online_elimination(reduction), *[WINNOW] * (not negations and not is_and)),
        capacity=Capacity(
            log_size=lambda n, k: ln(3**n + 1 if negations else 2**n),
            size=lambda n, k: 3**n + 1 if negations else 2**n,
            vc_dimension=lambda n, k: max(n, 2) if negations else n,
            why_no_more=why_no_more,
            shattered=lambda n, k: shattered_sets.single_bits(n, not is_and, both_values=negations),
            littlestone=lambda n, k: n + negations,
            listing=lambda n, k: of_junctions(n, negations, is_and),
            loose_base=3 if negations else 2,
        ),
    )


MONOTONE_CONJUNCTION = _junctions("monotone conjunction", "an AND of variables", negations=False, is_and=True)
CONJUNCTION = _junctions("conjunction", "an AND of variables and their negations", negations=True, is_and=True)
MONOTONE_DISJUNCTION = _junctions("monotone disjunction", "an OR of variables", negations=False, is_and=False)
DISJUNCTION = _junctions("disjunction", "an OR of variables and their negations", negations=True, is_and=False)
