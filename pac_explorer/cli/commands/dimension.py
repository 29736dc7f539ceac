"""`dimension`: a class's VC dimension with a shattered set, and what more is known of a finite class."""

import json
import textwrap
from argparse import Namespace
from collections.abc import Iterator

from pac_explorer.api import functions
from pac_explorer.cli.commands.outputs import public_fields
from pac_explorer.model.core.budget import DEFAULT_SECONDS
from pac_explorer.model.core.notation import TEXT, counted, whole
from pac_explorer.views.charts.dimension import finding, growth_text

_MOST_PRINTED = 20


def dimension(options: Namespace) -> Iterator[str]:
    seconds = DEFAULT_SECONDS if options.time_limit is None else options.time_limit
    result = functions.dimension(options.class_id, options.n, k=options.k, time_limit=seconds)
    if options.json:
        yield json.dumps(public_fields(result))
        return
    found = result._found
    undecided = found.known is None and not found.infinite
    yield f"{finding(found)}." + " The exact value is undecided." * undecided
    if result.shattered:
        yield f"A shattered set of {counted(result.vc_at_least, 'point')}:"
        glue = "" if found.shattered.dtype == bool else " "
        yield from (f"  {glue.join(map(TEXT.number, x))}" for x in result.shattered[:_MOST_PRINTED])
    if result.vc_at_least > _MOST_PRINTED:
        yield "  … (--json lists them all)"
    if result.reason:
        limit = "" if result.vc_at_most is None else f"At most {whole(result.vc_at_most)}: "
        yield textwrap.fill(limit + result.reason, 100)
    if found.finite:
        for name, value in (("Size |H|", result.size), ("Littlestone dimension", result.littlestone)):
            yield f"{name}: {'undecided' if value is None else whole(value)}"
    if found.growth and found.growth.values:
        yield f"Growth function, from m = 1: {growth_text(found.growth)}"
