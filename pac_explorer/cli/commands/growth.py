"""`growth`: count the labellings that a class gives to some points."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pac_explorer.cli.commands.inputs import (
    read_examples,
    reading_choices,
)
from pac_explorer.cli.commands.outputs import notes
from pac_explorer.files.opening import Opened, open_examples
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted, fraction_text, rounded, whole
from pac_explorer.model.experiments.growth import Points, sauer_bound
from pac_explorer.model.experiments.growth import growth as count_labellings
from pac_explorer.model.experiments.rademacher import coin_fits, exact_rademacher
from pac_explorer.scene import setup_edits

_FLIPS, _MOST_FLIPPED = 40, 500


def growth(options: Namespace) -> Iterator[str]:
    opened = _points_read(options)
    notices = opened.dataset.notices
    scene = setup_edits.with_spec(opened.scene, options.class_id, None, options.k)
    points, spec, m = Points.of(scene.sample), scene.spec.deciding(), scene.sample.m
    found = count_labellings(points, spec)
    all_counted = m == len(points.X)
    exact = found.exact and all_counted
    complexity = exact_rademacher(points, spec, found) if exact else None
    answer: dict[str, Any] = {
        "examples": m,
        "labellings": found.count,
        "exact": exact,
        # That the first points are shattered says nothing of them all.
        "shattered": None if found.shattered and not all_counted else found.shattered,
        "sauer": sauer_bound(spec, scene.sample),
        "rademacher": complexity,
    }
    if complexity is None and m <= _MOST_FLIPPED:
        *_, fits = coin_fits(points, spec, _FLIPS)
        answer["rademacher_estimate" if exact else "rademacher"] = fits.complexity
        answer["rademacher_is_lower_bound"] = not fits.proved
    if options.json:
        yield json.dumps(answer | {"notices": list(notices)})
        return
    yield from notes(notices)
    count = f"{'' if exact else 'at least '}{whole(found.count)} of {whole(2**m)} labellings"
    yield f"{spec.title} on {counted(m, 'example')}: {count}"
    if answer["shattered"]:
        yield "The class shatters them."
    if answer["sauer"]:
        yield f"Sauer's bound: {whole(answer['sauer'])}"
    if complexity is not None:
        yield f"Rademacher complexity: {fraction_text(complexity, 6)}"
    elif m <= _MOST_FLIPPED:
        least = "" if fits.proved else "at least "
        yield f"Rademacher complexity: {least}about {rounded(fits.complexity, 2)}, from {_FLIPS} random labellings"
        if not fits.proved:
            yield "That is a lower bound, since not every minimum training error is proved."


def _points_read(options: Namespace) -> Opened:
    """The examples of the file, or else its bare points, since counting needs no labels."""
    try:
        return read_examples(options)
    except InputError as refusal:
        choices = replace(reading_choices(options), same_label=True)
        try:
            open_examples(options.file, choices, None, options.encoding)
        except InputError:
            raise refusal from None
        # They are points, so any error from here on is about the class.
        return open_examples(options.file, choices, options.class_id, options.encoding)
