"""`problems`: write a sheet of generated problems."""

import json
from argparse import Namespace
from collections.abc import Iterator

from pac_explorer.cli.commands.outputs import require_writable, start_painting
from pac_explorer.model.core.notation import counted


def problems(options: Namespace) -> Iterator[str]:
    from pac_explorer.figures.problem_sheet import write_sheet  # the other commands need no problem
    from pac_explorer.lessons.problems.catalog import tickets_for
    from pac_explorer.lessons.problems.exercise import TOPICS

    tickets = tickets_for(list(dict.fromkeys(options.topic or TOPICS)), options.count, options.seed)
    require_writable(options.output)
    if options.output.suffix.lower() == ".pdf":
        start_painting()
    write_sheet(options.output, tickets, options.solutions)
    if options.json:
        listed = [{"kind": each.kind_id, "topic": each.kind.topic, "level": each.level} for each in tickets]
        yield json.dumps({"output": str(options.output), "problems": listed})
    else:
        yield f"Wrote {options.output}: {counted(len(tickets), 'problem')}"
