"""The flags of every subcommand."""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_number, read_whole

COMMANDS = (
    "learn",
    "bound",
    "trials",
    "figure",
    "export",
    "lint",
    "mark",
    "check",
    "growth",
    "dimension",
    "online",
    "classes",
)
_VARIABLES = "how many variables (default 2 for geometry, 10 for bits)"


def _flag_reader(read: Callable[[str, str], float]) -> Callable[[str], float]:
    def reader(text: str) -> float:
        try:
            return read(text, "the value")
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return reader


_WHOLE, _NUMBER = _flag_reader(read_whole), _flag_reader(read_number)
_SAMPLE_SIZE = _flag_reader(partial(read_whole, round_up=True))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parser() -> argparse.ArgumentParser:
    main = _Parser(
        prog="pac-explorer",
        usage="pac-explorer [FILE] | pac-explorer COMMAND ...",
        description="Without a command, open the window on a scene, a lesson or a data file.",
        allow_abbrev=False,
    )
    main.add_argument("--version", action="store_true", help="print the version")
    commands = main.add_subparsers(dest="command", metavar="COMMAND", prog="pac-explorer")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.add_argument("--json", action="store_true", help="print one JSON object")
        return sub

    _learning(command("learn", "find a hypothesis that is consistent with the examples of a data file or a scene"))

    bound = command("bound", "print every sample complexity bound that holds for a learner")
    _spec(bound)
    bound.add_argument("--size", metavar="N", help="in place of a class: its |H|, such as 973 or 2^100")
    bound.add_argument("--vc", metavar="D", help="in place of a class: its VC dimension")
    bound.add_argument("--uniform", action="store_true", help="bound the gap between training error and true error")
    _goal(bound)

    trials = command("trials", "run many trials, each on a new random sample, and count the failures")
    trials.add_argument(
        "scene", nargs="?", type=Path, metavar="SCENE", help="a data file, or a scene that flags override"
    )
    _spec(trials)
    _goal(trials)
    trials.add_argument("--target", metavar="TEXT", help="such as '[0.2, 0.8] x [0.2, 0.8]' or 'z1 & !z2'")
    trials.add_argument(
        "--distribution", metavar="TEXT", help="such as uniform, 'gaussian(0, 0, 1, 1, 0)', 'bits(0.8)'"
    )
    trials.add_argument("--trials", type=_WHOLE, default=1_000, metavar="T", help="the number of trials (default 1000)")
    trials.add_argument("--seed", type=_WHOLE, metavar="S", help="default 0")
    trials.add_argument("--csv", type=Path, metavar="OUT", help="write one row for each trial")
    _reading(trials)

    figure = command("figure", "draw the plane, the table or a chart into a file, without a display")
    _learning(figure)
    figure.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="a .pdf, .svg, .png or .gif")
    figure.add_argument("--size", metavar="WxH", help="in pixels, such as 1920x1080")
    figure.add_argument("--crop", action="store_true", help="crop a PNG to its content, as a PDF or SVG is")
    subject = figure.add_mutually_exclusive_group()
    subject.add_argument("--chart", metavar="ID", help="a chart in place of the picture, such as curve or trials")
    subject.add_argument("--proof", action="store_true", help="the learner's proof beside its picture")
    figure.add_argument("--no-caption", action="store_true", help="leave out the text")
    figure.add_argument("--no-legend", action="store_true", help="leave out the legend")

    export = command("export", "write lessons as one web page, as slides or as lecture notes")
    export.add_argument(
        "lessons", type=Path, nargs="*", metavar="LESSON", help="a .md or .paclesson file, or a folder of them"
    )
    export.add_argument("--course", action="store_true", help="the whole built-in course")
    export.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="a .html or a .pdf")
    export.add_argument("--size", metavar="WxH", help="of slides; default 1280x720")
    export.add_argument("--notes", action="store_true", help="lecture notes on A4 pages, instead of slides")

    lint = command("lint", "list the mistakes in a lesson, each with its line")
    lint.add_argument("lesson", type=Path, metavar="LESSON", help="a .md or .paclesson file")

    problems = command("problems", "write a sheet of generated problems, as a lesson or for printing")
    problems.add_argument("-o", "--output", type=Path, required=True, metavar="OUT", help="a .md or a .pdf")
    problems.add_argument("--topic", action="append", metavar="ID", help="such as shattering; default: all of them")
    problems.add_argument("--count", type=_WHOLE, default=8, metavar="N", help="the number of problems (default 8)")
    problems.add_argument("--seed", type=_WHOLE, default=0, metavar="S", help="default 0")
    problems.add_argument("--solutions", action="store_true", help="add the worked solutions at the end")

    mark = command("mark", "mark the hand-ins of a homework, by checking every task again")
    mark.add_argument("lesson", type=Path, metavar="LESSON", help="the teacher's own lesson")
    mark.add_argument("folder", type=Path, metavar="FOLDER", help="a folder or a zip")
    mark.add_argument("late", type=Path, nargs="*", metavar="MORE", help="further hand-ins, folders or zips")
    mark.add_argument("--gradebook", type=Path, metavar="SHEET", help="the platform's exported sheet, or a roster")
    mark.add_argument("--column", metavar="TITLE", help="the sheet's assignment, if it is not called as the lesson is")
    mark.add_argument(
        "--csv", type=Path, metavar="OUT", help="write that sheet filled in, or else a row for each student"
    )
    mark.add_argument("--feedback", type=Path, metavar="OUT.zip", help="write a PDF for each student")
    mark.add_argument("--solutions", action="store_true", help="put the solutions into the feedback")
    mark.add_argument("--current", action="store_true", help="mark on the tasks as they are now, not as handed out")

    check = command("check", "try a learner of your own on awkward samples, and show a smallest one on which it fails")
    check.add_argument("learner", type=Path, metavar="LEARNER.py", help="a file with a function learn(X, y)")
    _class(check, required=True)
    check.add_argument("-n", type=_WHOLE, help=_VARIABLES)

    growth = command("growth", "count the labellings that a class gives to the points of a file")
    growth.add_argument("file", type=Path, metavar="FILE", help="a data file or a scene; its labels do not matter")
    _class(growth, required=False)
    _reading(growth)

    dimension = command("dimension", "find a class's VC dimension and, if it is finite, its Littlestone dimension")
    _class(dimension, required=True)
    dimension.add_argument("-n", type=_WHOLE, help=_VARIABLES)
    dimension.add_argument("--time-limit", type=_NUMBER, metavar="S", help="seconds for the search (default 10)")

    online = command("online", "predict each example before its label is told, in one pass, and count the mistakes")
    online.add_argument("file", type=Path, metavar="FILE", help="a data file or a scene; flags override the scene")
    _class(online, required=False)
    online.add_argument("--learner", metavar="ID", help="an online learner; default: the class's first")
    _reading(online)

    command("classes", "list the hypothesis classes and their learners")
    return main


def _class(sub: argparse.ArgumentParser, required: bool) -> None:
    sub.add_argument(
        "--class",
        dest="class_id",
        metavar="CLASS",
        required=required,
        help="an id or a text; see: pac-explorer classes",
    )
    sub.add_argument("-k", type=_WHOLE, help="the class's parameter, if it has one")


def _spec(sub: argparse.ArgumentParser) -> None:
    _class(sub, required=False)
    sub.add_argument("--learner", metavar="ID", help="or a .py file of your own; default: the class's first")


def _goal(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("-n", type=_WHOLE, help=_VARIABLES)
    sub.add_argument("-m", type=_SAMPLE_SIZE, help="the sample size")
    sub.add_argument("--epsilon", type=_NUMBER, metavar="E", help="the error ε that is allowed (default 0.1)")
    sub.add_argument(
        "--delta", type=_NUMBER, metavar="D", help="the failure probability δ that is allowed (default 0.05)"
    )
    sub.add_argument("--noise", type=_NUMBER, metavar="ETA", help="the probability that a label is flipped (default 0)")


def _learning(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("file", type=Path, metavar="FILE", help="a data file or a scene; flags override the scene")
    _spec(sub)
    sub.add_argument("--time-limit", type=_NUMBER, metavar="S", help="seconds for a search (default 10)")
    sub.add_argument("--test", type=Path, metavar="FILE", help="also predict the rows of this file")
    sub.add_argument("--steps", action="store_true", help="show each step of the learner")
    _reading(sub)


def _reading(sub: argparse.ArgumentParser) -> None:
    sub.add_argument("--label", metavar="COLUMN", help="the label column: a name, or a number from 1")
    sub.add_argument("--positive", metavar="VALUE", help="the label that counts as +")
    sub.add_argument("--negative", metavar="VALUE", help="the label that counts as −; other rows are left out")
    sub.add_argument("--columns", metavar="A,B,...", help="the columns to learn from")
    sub.add_argument("--categorical", metavar="A,B,...", help="columns of codes, which give one bit for each value")
    sub.add_argument(
        "--row-names", metavar="A,B,...", help="the columns that only identify the rows, or none; guessed by default"
    )
    sub.add_argument("--encoding", metavar="NAME", help="of the data files, such as cp1252; guessed by default")
