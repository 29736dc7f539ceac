"""The command pac-explorer-pip: pip, for the libraries that a user's own learner imports."""

import os
import subprocess
import sys

from sitecustomize import libraries_folder


def main() -> int:
    words = sys.argv[1:]
    if words[:1] == ["install"]:
        words += ["--user", "--no-warn-script-location", "--constraint", os.path.join(sys.prefix, "bundled.txt")]
    variables = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    variables |= {"PYTHONUSERBASE": libraries_folder(), "PIP_DISABLE_PIP_VERSION_CHECK": "1"}
    variables["PYTHONUTF8"] = "1"  # or pip crashes on writing a path with other letters to a pipe
    try:
        return subprocess.call([sys.executable, "-P", "-m", "pip", *words], env=variables)
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
