"""Any DNF, learned by memorising."""

import numpy as np

from pac_explorer.model.boolean.cube import all_rows
from pac_explorer.model.boolean.formulas import Memory, NormalForm
from pac_explorer.model.boolean.listing import Listing, from_tables
from pac_explorer.model.boolean.random_parts import random_groups
from pac_explorer.model.bounds import ln
from pac_explorer.model.concept_class import ConceptClass
from pac_explorer.model.duplicates import row_keys
from pac_explorer.model.erm.learner import fewest_errors
from pac_explorer.model.erm.majority import by_majority
from pac_explorer.model.learner import Learner, Outcome, Run, Step, Task, all_agree, check_negatives, stops

PSEUDOCODE = (
    "h ← false",
    "for each positive example x",
    "    OR into h the term that only x satisfies",
    "for each negative example x",
    "    if h(x) = + : nothing fits",
    "return h",
)


def memorize(task: Task) -> Run:
    sample = task.sample
    keys = row_keys(sample.X)
    new = np.sort(sample.positives[np.unique(keys[sample.positives], return_index=True)[1]])

    yield Step(0, lambda w: "Start with the empty OR, which is false.", lambda: Memory(sample.X[:0]))
    for row in stops(sample, sample.positives, new):
        yield Step(
            2,
            lambda w: f"{w.Rows(row)} is positive and {'gets a term of its own' if row in new else 'already known'}.",
            lambda: Memory(sample.X[new[new <= row]]),
            [row],
        )
    h = Memory(sample.X[new])
    twin = yield from check_negatives(sample, h, 4, "equals a positive")
    if twin is not None:
        return Outcome(witness=[*new[keys[new] == keys[twin]], twin], irreducible=True)
    yield all_agree(5, h)
    return Outcome(h, remark=lambda w: "One term for each positive: h says − on every row it has not seen.")


def _listing(n: int, k: int) -> Listing | None:
    if n > 4:
        return None
    tables = all_rows(2**n)
    return from_tables(tables, lambda index: Memory(all_rows(n)[tables[index]]))


MEMORIZE = Learner("memorize", "Memorise", PSEUDOCODE, memorize)

DNF = ConceptClass(
    id="dnf",
    name="Any DNF",
    noun="DNF",
    summary="an OR of any number of terms, so any function of the bits",
    learners=(MEMORIZE, fewest_errors(MEMORIZE, by_majority, exhaustive=lambda n, k: True)),
    is_member=lambda concept, k: True,
    random_target=lambda n, k, random: NormalForm.of(random_groups(n, 3, 4, random), is_cnf=False),
    log_size=lambda n, k: 2**n * ln(2),
    vc_dimension=lambda n, k: 1 << n,
    listing=_listing,
)
