"""Run the tests, installing what they need first. Arguments go to pytest, which runs in the checkout's top folder."""

import os
import subprocess
import sys

from environment import PYTHON, ROOT, hand_over, prepare

if __name__ == "__main__":
    prepare("test")
    os.chdir(ROOT)
    # pytest-qt loads Qt before any test, and would end in a traceback without the system's libraries.
    if status := subprocess.call([PYTHON, "-m", "pac_explorer.figures.system"]):
        sys.exit(status)
    hand_over("-m", "pytest", *(sys.argv[1:] or ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]))
