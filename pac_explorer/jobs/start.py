"""The script that starts one more process of this very copy of the program, wherever that copy lies.

Its folder cannot simply lead the path. That folder is often site-packages, where an old backport such as enum34 would
then hide a part of the standard library.
"""

import importlib.machinery
import importlib.util
import runpy
import sys
from pathlib import Path


def _import_this_copy() -> None:
    folder = str(Path(__file__).parents[2])
    if folder not in sys.path:
        sys.path.append(folder)  # the libraries may lie beside it
    spec = importlib.machinery.PathFinder.find_spec("pac_explorer", [folder])
    assert spec and spec.loader
    sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[spec.name])


# The second name is the one under which multiprocessing runs this script again, in a process that a learner starts.
if __name__ in ("__main__", "__mp_main__"):
    _import_this_copy()
if __name__ == "__main__":
    runpy.run_module("pac_explorer", run_name="__main__")
