"""A class whose members are applied to new variables."""

from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from pac_explorer.model.classes.built import parts
from pac_explorer.model.classes.built.tabulation import listing_of_members
from pac_explorer.model.classes.built.translated import Translation, carried_over
from pac_explorer.model.concepts.combined import Combined
from pac_explorer.model.concepts.constant import NEVER, Constant
from pac_explorer.model.concepts.featured import Featured, Features, are_tests, feature_names, feature_values
from pac_explorer.model.concepts.half_space import HalfSpace
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass, Limit
from pac_explorer.model.core.equal_rows import first_conflict
from pac_explorer.model.core.listing import Listing
from pac_explorer.model.core.notation import UNICODE, listed
from pac_explorer.model.core.sample import Array, Sample, Variables
from pac_explorer.model.core.words import Words

_NO_MORE = "If some points are shattered, then the inner class shatters their features."
_PROBES, _MEMBERS_TRIED = 200, 12


def _inward(features: Features, as_bits: bool, sample: Sample) -> tuple[Sample, Array]:
    rows, values = feature_values(features, sample.X)
    return Sample(values.astype(bool if as_bits else float), sample.y[rows], feature_names(len(features))), rows


def over_features(part: ConceptClass, features: Features, variables: Variables) -> ConceptClass:
    count, as_bits = len(features), are_tests(features) and part.takes(bits=True)
    inward = partial(_inward, features, as_bits)
    formulas = [each.write(variables.names, UNICODE) for each in features]
    named = [f"{UNICODE.name(name)} = {text}" for name, text in zip(feature_names(count), formulas, strict=True)]
    translation = Translation(
        inward,
        partial(Featured.of, features=features),
        lambda n, k: (count, k),
        lines=("work out the features of each example", "apply that to the features"),
        sentences=(
            f"Work out {listed(named, 4)} for each example.",
            "The answer applies what the inner learner returns to the features.",
        ),
    )

    def is_member(concept: Concept, k: int) -> bool:
        if concept == NEVER:
            return part.is_member(NEVER, k)
        return isinstance(concept, Featured) and concept.features == features and part.is_member(concept.inner, k)

    def like(concept: Concept, n: int, k: int) -> Concept | None:
        inner = _of_the_features(concept, features, variables)
        member = inner and parts.member_like(part, inner, count, k)
        return member and Featured.of(member, features)

    def explain(witness: Sample, k: int, words: Words) -> str:
        inner, rows = inward(witness)
        if len(lost := np.setdiff1d(witness.positives, rows)):
            return f"A feature has no value at {words.rows(lost)}, so every hypothesis says − there."
        words = replace(words, names=inner.names).within(rows)
        if conflict := first_conflict(inner):
            return f"{words.capital_rows(conflict)} have the same features, but opposite labels."
        return f"Place each example at its features, {listed(named, 3)}. {part.explain(inner, k, words)}"

    return parts.built(
        [part],
        lambda bits: _capacity(part, features, as_bits, bits),
        name=f"{part.name} over {listed(formulas, 3)}",
        summary=f"{parts.plural(part)}, applied to {listed(formulas, 4)}",
        learners=carried_over(part, translation),
        is_member=is_member,
        member_like=like,
        explain=explain,
        random_target=partial(_random_member, part, features, as_bits, variables),
        domains=("bits" if variables.bits else "reals",),
        dimension=len(variables.names),
        variables=variables,
        numbered=0,
        scope=None,
        parameter=part.parameter and replace(part.parameter, derived_columns=None),
        **parts.nouns(lambda noun: f"{noun} over {listed(formulas, 3)}", part),
    )


def _probes(variables: Variables, random: Random) -> Array:
    X = np.array([[random.random() for _ in variables.names] for _ in range(_PROBES)])
    return X < 0.5 if variables.bits else X


def _random_member(
    part: ConceptClass, features: Features, as_bits: bool, variables: Variables, n: int, k: int, random: Random
) -> Concept:
    """The inner class makes its members for the unit cube, so each is fitted anew to where the features really lie."""
    _, values = feature_values(features, _probes(variables, random))
    tried = [part.random_member(len(features), k, random, as_bits) for _ in range(_MEMBERS_TRIED)]
    if not (as_bits or part.capacity.log_size) and len(values):
        ranks = (values.argsort(axis=0, kind="stable").argsort(axis=0, kind="stable") + 0.5) / len(values)
        low, high = values.min(axis=0) * 1.0, values.max(axis=0) * 1.0
        places = ranks if len(features) == 1 else (values - low) / np.where(high > low, high - low, 1)
        for member in tried:
            plus = member.predict(places)
            if 0.15 < plus.mean() < 0.85 and (h := parts.learned(part, k, 1.0 * values[plus], 1.0 * values[~plus])):
                return Featured.of(h, features)
    balanced = (member for member in tried if len(values) and 0.1 < member.predict(values).mean() < 0.9)
    return Featured.of(next(balanced, tried[0]), features)


def _of_the_features(concept: Concept, features: Features, variables: Variables) -> Concept | None:
    """The concept in terms of the features, if each of its inequalities is linear in them."""
    if isinstance(concept, Constant):
        return concept
    if isinstance(concept, Featured) and concept.features == features:
        return concept.inner
    if isinstance(concept, Combined):
        inner = [each for part in concept.parts if (each := _of_the_features(part, features, variables))]
        return concept.of_parts(inner) if len(inner) == len(concept.parts) else None
    X = _probes(variables, Random(0))
    rows, values = feature_values(features, X)
    columns = np.column_stack([values, np.ones(len(rows))])
    for form in (concept, *concept.alike()):
        scores = form.scores(X[rows])
        if scores is not None and len(rows) > 2 * len(features):
            weights = np.linalg.lstsq(columns, scores[1])[0]
            if np.abs(columns @ weights - scores[1]).max() < 1e-10 * np.abs(scores[1]).max():
                *w, constant = np.round(weights / np.abs(weights).max(), 11)
                return HalfSpace.of(np.array(w), -constant) if any(w) else None
    return None


def _capacity(part: ConceptClass, features: Features, as_bits: bool, bits: bool) -> Capacity:
    inner, count = part.capacity_on(as_bits), len(features)

    def at_most(n: int, k: int) -> Limit | None:
        limit = inner.vc_limit(count, k)
        return limit and Limit(limit.value, f"{_NO_MORE} {limit.reason}")

    def listing(n: int, k: int) -> Listing | None:
        members = parts.members_of(part, as_bits, count, k)
        return None if members is None else listing_of_members([Featured.of(h, features) for h in members], n, bits)

    def labellings(X: Array, k: int) -> set[int] | None:
        rows, values = feature_values(features, X)
        return inner.labellings(values.astype(bool if as_bits else float), k) if len(rows) == len(X) else None

    return Capacity(
        log_size=inner.log_size and (lambda n, k: inner.capped_log_size(count, k)),  # type: ignore[arg-type,return-value]
        counts_formulas=True,
        vc_at_most=at_most,
        listing=listing,
        labellings=labellings,
    )
