"""The subcommands. Each yields lines for people, or one JSON object. Their flags are in `cli/arguments.py`."""

from argparse import Namespace
from collections.abc import Callable, Iterator

from pac_explorer.cli.commands import (
    about,
    bound,
    check,
    dimension,
    drawing,
    growth,
    learn,
    lint,
    mark,
    online,
    problems,
    trials,
)

RUN: dict[str, Callable[[Namespace], Iterator[str]]] = {
    "learn": learn.learn,
    "bound": bound.bound,
    "trials": trials.trials,
    "figure": drawing.figure,
    "export": drawing.export,
    "lint": lint.lint,
    "problems": problems.problems,
    "mark": mark.mark,
    "check": check.check,
    "growth": growth.growth,
    "dimension": dimension.dimension,
    "online": online.online,
    "classes": about.classes,
    "version": about.version,
}
