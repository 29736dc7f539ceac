"""Tables for a lesson that the model works out, so that they always agree with the window."""

import math
from collections.abc import Callable
from functools import cache

from pac_explorer.model.classes import catalog
from pac_explorer.model.core import bounds
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.notation import whole, whole_from_log
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.views.dimensions import dimension_text

_EPSILON, _DELTA, _BITS, _DIMENSION = 0.1, 0.05, 10, 4
_GOAL = rf"$\varepsilon = {_EPSILON}$ and $\delta = {_DELTA}$"


def _table(heading: tuple[str, ...], rows: list[tuple[str, ...]], about: str) -> str:
    lines = [f"| {' | '.join(cells)} |" for cells in (heading, ("---",) * len(heading), *rows)]
    return "\n".join([about, "", *lines])


def _formulas(listed: list[bounds.Bound], *more_values: str) -> str:
    *values, last = rf"$|\mathcal H| = 2^{{{_BITS}}}$", f"$d = {_DIMENSION}$", *more_values
    about = f"The sample sizes below are for {_GOAL}, with {', '.join(values)} and {last}."
    entries = [
        f"*{each.name}.* This requires {whole(each.m_for(_EPSILON, _DELTA))} examples:\n$${each.typeset()}$$"
        for each in listed
    ]
    return "\n\n".join([about, *entries])


@cache
def _realizable() -> str:
    finite, vc = bounds.finite_class(bounds.ln(2**_BITS)), bounds.vc(_DIMENSION)
    return _formulas([bounds.strips(2), bounds.elimination(_BITS), finite, vc], f"$L = {_BITS}$")


@cache
def _agnostic() -> str:
    log_size = bounds.ln(2**_BITS)
    return _formulas([bounds.hoeffding(log_size), bounds.agnostic_finite(log_size), bounds.agnostic_vc(_DIMENSION)])


def _class_row(concept_class: ConceptClass, bits: bool) -> tuple[str, ...]:
    spec, n = LearnerSpec.of(concept_class.id), _BITS if bits else concept_class.dimension or 2
    capacity = concept_class.capacity_on(bits)
    log_size, d = capacity.capped_log_size(n, spec.k), capacity.dimension_for_bounds(n, spec.k)
    sizes = [bounds.vc(d).m_for(_EPSILON, _DELTA)] if d else []
    size = "infinite"
    if log_size is not None:
        sizes.append(bounds.finite_class(log_size).m_for(_EPSILON, _DELTA))
        size = whole(round(math.exp(log_size))) if log_size < 20 else whole_from_log(float(log_size))
        size = f"≤ {size}" if capacity.counts_formulas else size
    name = concept_class.name + f", k = {spec.k}" * bool(spec.k)
    dimension = dimension_text(spec, n, bits).replace("at most", "≤")
    no_size = "none suffices" if concept_class.endless else "not worked out"
    return name, size, dimension or "unknown", whole(min(sizes)) if sizes else no_size


@cache
def _classes(bits: bool) -> str:
    # On bits, a class that is made for real numbers is finite, but the model does not count it.
    classes = [each for each in catalog.for_domain(bits) if not bits or each.capacity_on(bits).log_size]
    rows = [_class_row(each, bits) for each in classes]
    where = f"on {_BITS} bits" if bits else "in the plane, or on the line"
    source = "the smaller of the finite-class and VC bounds" if bits else "that of the VC bound"
    about = f"These classes are {where}. Each sample size is {source}, at {_GOAL}."
    return _table(("Class", "Size", "VC dimension", "Sample size"), rows, about)


SHEETS: dict[str, Callable[[], str]] = {
    "realizable-bounds": _realizable,
    "agnostic-bounds": _agnostic,
    "classes-on-bits": lambda: _classes(bits=True),
    "classes-on-reals": lambda: _classes(bits=False),
}
