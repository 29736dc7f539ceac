"""`classes` and `--version`, which describe the program itself."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.built.form import CONSTRUCTIONS
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.rounds import offered_ids


def classes(options: Namespace) -> Iterator[str]:
    entries: list[dict[str, Any]] = [
        {
            "id": c.id,
            "name": c.name,
            "summary": c.summary,
            "domains": list(c.domains),
            "k": c.default_k or None,
            "learners": [learner.id for learner in c.learners],
            "online_learners": offered_ids(LearnerSpec.of(c.id), c.takes(bits=True)),
        }
        for c in catalog.CLASSES
    ]
    if options.json:
        yield json.dumps({"classes": entries})
        return
    for entry in entries:
        yield f"{entry['id']:<22}{entry['summary']}" + (f" (default k = {entry['k']})" if entry["k"] else "")
        yield f"{'':<22}learners: {', '.join(entry['learners'])}"
        yield f"{'':<22}online: {', '.join(entry['online_learners'])}"
    yield "A class can also be built from these, or listed, as in:"
    yield from (f"  {example}" for example in CONSTRUCTIONS.values())


def version(options: Namespace) -> Iterator[str]:
    from importlib.metadata import version as installed

    yield f"pac-explorer {installed('pac-explorer')}"
