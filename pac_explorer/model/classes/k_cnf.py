"""k-CNF and its dual k-DNF: elimination over one column per clause."""

from pac_explorer.model.classes.elimination.learner import elimination, explain_elimination
from pac_explorer.model.classes.elimination.online import online_elimination
from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.classes.elimination.search import best_clauses
from pac_explorer.model.concepts.formulas import NormalForm, groups_of, is_narrow, random_groups
from pac_explorer.model.core.bounds import ln
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Parameter
from pac_explorer.model.core.learner import Term
from pac_explorer.model.core.listing import CubeListing
from pac_explorer.model.core.packed import all_groups, group_count
from pac_explorer.model.solvers.listing import by_growing, mask_of
from pac_explorer.model.solvers.minimising import fewest_errors


def list_normal_forms(n: int, width: int, is_cnf: bool, most_groups: int | None = None) -> CubeListing | None:
    groups = [tuple(filter(None, group)) for group in all_groups(n, width).tolist()]
    masks = [(mask_of(group, not is_cnf, n), group) for group in [*groups, ()]]

    def grow(mask: int, recipe: tuple[Term, ...]) -> list[tuple[int, tuple[Term, ...]]]:
        if len(recipe) == most_groups:
            return []
        return [(mask & part if is_cnf else mask | part, (*recipe, group)) for part, group in masks]

    seeds: dict[int, tuple[Term, ...]] = {mask_of((), is_cnf, n): ()}
    return by_growing(n, seeds, grow, lambda recipe: NormalForm.of(recipe, is_cnf))


def _normal_forms(is_cnf: bool) -> ConceptClass:
    form, outer, part = ("CNF", "AND", "clause") if is_cnf else ("DNF", "OR", "term")

    def reduction(n: int, k: int) -> Reduction:
        return Reduction(n, width=k, flipped=not is_cnf)

    def is_member(concept: Concept, k: int) -> bool:
        if is_narrow(concept, is_cnf, k):
            return True
        # At most k groups of the other form multiply out to this one.
        dual = groups_of(concept, not is_cnf)
        return dual is not None and len(dual) <= k

    learner = elimination(reduction)
    return ConceptClass(
        id=f"k-{form.lower()}",
        name=f"k-{form}",
        noun=f"{{k}}-{form}",
        summary=f"an {outer} of {part}s of at most k literals",
        learners=(learner, fewest_errors(learner, best_clauses(reduction))),
        is_member=is_member,
        random_target=lambda n, k, random: NormalForm.of(random_groups(n, k, min(n, k + 1), random), is_cnf),
        explain=lambda witness, k, words: explain_elimination(witness, reduction(witness.n, k), words),
        parameter=Parameter(2, f"Literals per {part}", group_count),
        online=(online_elimination(reduction),),
        capacity=Capacity(
            log_size=lambda n, k: group_count(n, k) * ln(2),
            counts_formulas=True,
            listing=lambda n, k: list_normal_forms(n, k, is_cnf) if n <= 4 or (k == 1 and n <= 7) else None,
        ),
    )


K_CNF = _normal_forms(is_cnf=True)
K_DNF = _normal_forms(is_cnf=False)
