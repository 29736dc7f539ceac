"""Every benchmark, as Markdown tables: `python -m benchmarks [PART ...]`."""

import os
import sys
import tempfile
from importlib import import_module

from pac_explorer.figures.system import require_qt
from pac_explorer.model.core.errors import InputError

PARTS = ("window", "lessons", "classes", "homework", "stalls", "learning")


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()!r}. The parts are: {', '.join(PARTS)}.")
    parts = sys.argv[1:] or PARTS
    if on_screen := [part for part in parts if part != "learning"]:
        try:
            require_qt(window=True)
        except InputError as error:
            print(f"Left out for want of a window: {', '.join(on_screen)}.\n{error}\n", file=sys.stderr)
            parts = [part for part in parts if part not in on_screen] or sys.exit(1)
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAC_EXPLORER_HOME"] = home
        for part in parts:
            print("| Work | Ours | Baseline | Result | Goal | Met |", "|---" * 6 + "|", sep="\n")
            for row in import_module(f"benchmarks.{part}").rows():
                met = {True: "yes", False: "**no**", None: ""}[row.met]
                print(f"| {row.work} | {row.ours} | {row.baseline} | {row.result} | {row.goal} | {met} |", flush=True)
            print()


if __name__ == "__main__":
    main()
