"""Every benchmark, as Markdown tables: `python -m benchmarks [window] [stalls] [learning]`."""

import os
import sys
import tempfile
from importlib import import_module

PARTS = ("window", "stalls", "learning")


def main() -> None:
    if unknown := set(sys.argv[1:]) - set(PARTS):
        sys.exit(f"There is no part {unknown.pop()!r}. The parts are: {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory() as home:
        os.environ["PAC_EXPLORER_HOME"] = home
        for part in sys.argv[1:] or PARTS:
            print("| Work | Ours | Baseline | Result | Goal | Met |", "|---" * 6 + "|", sep="\n")
            for row in import_module(f"benchmarks.{part}").rows():
                met = {True: "yes", False: "**no**", None: ""}[row.met]
                print(f"| {row.work} | {row.ours} | {row.baseline} | {row.result} | {row.goal} | {met} |", flush=True)
            print()


if __name__ == "__main__":
    main()
