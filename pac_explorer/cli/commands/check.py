"""`check`: try a user's learner on awkward samples."""

import json
from argparse import Namespace
from collections.abc import Iterator

from pac_explorer.api import functions
from pac_explorer.cli.commands.outputs import public_fields


def check(options: Namespace) -> Iterator[str]:
    result = functions.check(options.learner, options.class_id, options.n, k=options.k)
    if options.json:
        yield json.dumps(public_fields(result))
    elif result.sample is None:
        yield f"Right on all {result.tried:,} samples. That is a test, not a proof."
    elif result.slow:
        yield str(result.fault)
    else:
        yield f"It fails on {'this sample:' if result.sample else 'the empty sample.'}"
        yield from (f"  {row}" for row in result.sample)
        yield str(result.fault)
