"""The checkout's own .venv, for run.py and test.py. Standard library only, since nothing is installed yet.

`python3 tools/environment.py [EXTRA ...]` prepares it and runs nothing.
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "pac-explorer-installed.txt"
OLDEST_PYTHON = (3, 11)
_ALL_INSTALLED = "import sys, importlib.metadata as m; [m.distribution(name) for name in sys.argv[1:]]"


def succeeds(*command):
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def prepare(*extras):
    """Make .venv if need be, and install the project with these extras unless that is done already."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"PAC Explorer needs Python 3.11 or newer, but this is {sys.version.split()[0]}.")
    import tomllib

    source = (ROOT / "pyproject.toml").read_bytes()
    project = tomllib.loads(source.decode())["project"]
    required = project["dependencies"] + [line for extra in extras for line in project["optional-dependencies"][extra]]
    names = [project["name"], *(re.match(r"[\w.-]+", line)[0] for line in required)]
    # An editable install points at its folder, so a checkout that has moved needs a new one.
    state = hashlib.sha256(source + os.fsencode(ROOT)).hexdigest()
    stamp = STAMP.read_text().split() if STAMP.is_file() else []
    done = set(stamp[1:]) if stamp[:1] == [state] else None
    if done is not None and done >= set(extras) and succeeds(PYTHON, "-I", "-c", _ALL_INSTALLED, *names):
        return

    print(f"Installing PAC Explorer and its libraries into {VENV}", file=sys.stderr, flush=True)
    STAMP.unlink(missing_ok=True)
    wanted = f".[{','.join(extras)}]" if extras else "."
    # Standard output is kept for the program, whose JSON a script may be reading.
    install = [*_pip(), "install", "--quiet", "--disable-pip-version-check", "--editable", wanted]
    if subprocess.run(install, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit("The installation failed; pip's reason is above. Run this again to retry.")
    STAMP.write_text(" ".join([state, *sorted({*(done or ()), *extras})]))


def _pip():
    """A pip that installs into .venv, which is made here if it is missing or no longer runs."""
    own, outer = [PYTHON, "-m", "pip"], [sys.executable, "-m", "pip", "--python", PYTHON]
    if not succeeds(PYTHON, "-c", f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"):
        succeeds(sys.executable, "-m", "venv", "--clear", VENV)  # judged below, by whether a pip works
    if succeeds(*own, "--version") or succeeds(PYTHON, "-m", "ensurepip"):
        return own
    # Debian ships ensurepip apart from Python, and then an environment has no pip of its own.
    if succeeds(sys.executable, "-m", "venv", "--without-pip", VENV) and succeeds(*outer, "--version"):
        return outer
    sys.exit(
        f"Cannot make a virtual environment with pip in {VENV}. Check that the folder can be written to.\n"
        "On Debian or Ubuntu, install what Python needs with:\n  sudo apt-get install python3-venv"
    )


def hand_over(*arguments):
    """Become .venv's Python, so that signals and the exit code are the program's own."""
    if os.name != "nt":
        os.execv(PYTHON, [PYTHON, *arguments])
    try:
        sys.exit(subprocess.call([PYTHON, *arguments]))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    prepare(*sys.argv[1:])
