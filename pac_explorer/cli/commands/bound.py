"""`bound`: the sample-size bounds of a learner, or of any class of a given size or VC dimension."""

import json
from argparse import Namespace
from collections.abc import Iterator

from pac_explorer.api import functions
from pac_explorer.api.results import BoundValue, bound_values
from pac_explorer.cli.commands.outputs import public_fields
from pac_explorer.model.classes.lookup import class_of
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import rounded, whole
from pac_explorer.model.experiments.any_class import by_dimension, by_size, uniform_by_dimension, uniform_by_size
from pac_explorer.model.experiments.oracle import noise_rate


def bound(options: Namespace) -> Iterator[str]:
    delta = 0.05 if options.delta is None else options.delta
    about, values = _bounds_asked(options, delta)
    if options.json:
        yield json.dumps({"bounds": [public_fields(value) for value in values]})
        return
    if not values:
        if options.noise and options.learner != "fewest-errors":
            yield "No bound is available for this learner: with noisy labels, use ERM (--learner fewest-errors)."
        else:
            yield "No bound is available for this learner."
        return
    given = f"ε = {rounded(values[0].epsilon, 6)}" if options.m is None else f"m = {whole(options.m)}"
    yield f"{about}, {given}, δ = {rounded(delta, 6)}"
    width = 2 + max(24, *(len(value.name) for value in values))
    for value in values:
        answer = f"m = {whole(value.m)}" if options.m is None else f"ε = {rounded(value.epsilon)}"
        event = "" if value.event == "error" else f"  (on the {value.event})"
        if value.vacuous:
            answer += " (vacuous)"
        yield f"  {value.name:<{width}}{answer:<22}{value.formula}{event}"
    yield from dict.fromkeys(value.condition for value in values if value.condition)


def _bounds_asked(options: Namespace, delta: float) -> tuple[str, list[BoundValue]]:
    """What the bounds are about, in words, and their values."""
    if [options.class_id, options.size, options.vc].count(None) != 2:
        raise InputError("Give one of --class, --size and --vc.")
    if options.class_id is not None:
        given = {key: getattr(options, key) for key in ("k", "learner", "epsilon", "m", "uniform")}
        values = functions.bounds(options.class_id, options.n, delta=delta, noise=options.noise or 0.0, **given)
        count = functions.variables_bounded(options.class_id, options.n)
        return f"{class_of(options.class_id).short_id}, n = {count}", values
    if (options.n, options.k, options.learner) != (None, None, None):
        raise InputError("-n, -k and --learner belong to --class.")
    noise = noise_rate(options.noise or 0.0)
    found = by_dimension(options.vc, noise) if options.size is None else by_size(options.size, noise)
    if options.uniform and noise:
        raise InputError("Uniform convergence holds for any labels, so --uniform takes no --noise.")
    if options.uniform:
        found = uniform_by_dimension(options.vc) if options.size is None else uniform_by_size(options.size)
    about = f"d = {options.vc}" if options.size is None else f"|H| = {options.size}"
    return about, bound_values(found, options.epsilon, options.m, delta)
