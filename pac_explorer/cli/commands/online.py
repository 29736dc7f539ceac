"""`online`: play an online learner through the examples of a file."""

import json
import textwrap
from argparse import Namespace
from collections.abc import Iterator

from pac_explorer.cli.commands.inputs import (
    read_examples,
)
from pac_explorer.cli.commands.outputs import notes
from pac_explorer.model.core.notation import TEXT, counted
from pac_explorer.model.core.words import Words
from pac_explorer.model.experiments.online.rounds import Match, bound_status, learner_of, play
from pac_explorer.scene import setup_edits
from pac_explorer.views.text import bound_text


def online(options: Namespace) -> Iterator[str]:
    opened = read_examples(options)
    scene = setup_edits.with_spec(opened.scene, options.class_id, None, options.k)
    stored = scene.online_learner.id if scene.online_learner else None
    match = Match(scene.sample, scene.spec.deciding(), learner_of(scene.spec, options.learner or stored).id)
    record, found = play(match), bound_status(match)
    if options.json:
        answer = {"mistakes": len(record.mistakes), "predictions": [TEXT.sign(each) for each in record.said.tolist()]}
        rest = {"bound": found.bound and found.bound.value, "witness": (found.fit.witness + 1).tolist() or None}
        yield json.dumps(answer | rest | {"notices": list(opened.dataset.notices)})
        return
    yield from notes(opened.dataset.notices)
    yield f"{match.learner.name}: {counted(len(record.mistakes), 'mistake')} in {counted(scene.sample.m, 'round')}"
    if len(record.mistakes):
        yield f"Wrong on {Words.about(scene.sample).rows(record.mistakes)}"
    if found.contradicted:
        yield textwrap.fill(f"No {scene.spec.noun} is consistent. {found.fit.reason}", 100)
    if found.bound:
        yield f"Bound: {found.bound.formula} = {bound_text(found.bound)}. {found.bound.remark}".strip()
    else:
        yield "The bound is withdrawn." if found.withdrawn else "No mistake bound is available."
