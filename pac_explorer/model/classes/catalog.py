"""Every concept class. A new class is one file, and one line here."""

import difflib

from pac_explorer.model.classes import (
    boosted_stumps,
    conjunctions,
    convex_set,
    decision_list,
    decision_tree,
    disc,
    dnf,
    half_space,
    intervals,
    k_cnf,
    k_term_dnf,
    parity,
    polynomial,
    rectangle,
    sparse_conjunction,
    stump,
    threshold,
)
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.errors import InputError

CLASSES: tuple[ConceptClass, ...] = (
    rectangle.RECTANGLE,
    conjunctions.MONOTONE_CONJUNCTION,
    conjunctions.CONJUNCTION,
    conjunctions.MONOTONE_DISJUNCTION,
    conjunctions.DISJUNCTION,
    k_cnf.K_CNF,
    k_cnf.K_DNF,
    k_term_dnf.K_TERM_DNF,
    dnf.DNF,
    decision_list.DECISION_LIST,
    sparse_conjunction.SPARSE_CONJUNCTION,
    parity.PARITY,
    half_space.HALF_SPACE,
    disc.DISC,
    convex_set.CONVEX_SET,
    polynomial.POLYNOMIAL,
    threshold.THRESHOLD,
    intervals.INTERVALS,
    stump.STUMP,
    decision_tree.DECISION_TREE,
    boosted_stumps.BOOSTED_STUMPS,
)
FIRST_ON_THE_LINE = threshold.THRESHOLD.id


def by_id(class_id: str) -> ConceptClass:
    for concept_class in CLASSES:
        if concept_class.id == class_id:
            return concept_class
    raise InputError(unknown(class_id))


def unknown(class_id: str) -> str:
    near = difflib.get_close_matches(class_id[:60], [c.id for c in CLASSES], 1, 0.75)
    guess = f" Did you mean {near[0]}?" if near else ""
    return f"There is no class {class_id!r:.60}.{guess} The classes are: {', '.join(c.id for c in CLASSES)}."


def for_domain(bits: bool, n: int | None = None) -> list[ConceptClass]:
    return [concept_class for concept_class in CLASSES if concept_class.takes(bits, n)]


def default_id(bits: bool) -> str:
    return (conjunctions.CONJUNCTION if bits else rectangle.RECTANGLE).id
