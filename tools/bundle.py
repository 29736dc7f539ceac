"""Build an installer into dist/: `python3 tools/bundle.py windows|linux`. Both are built on Debian, on x86-64."""

import argparse
import shutil
import subprocess
import sys
import time

from bundling import linux, windows

# Each program that a build calls, with its Debian package.
FOR_BOTH = {"objdump": "binutils", "patch": "patch", "rsvg-convert": "librsvg2-bin"}
NEEDED = {
    "windows": {"makensis": "nsis", "icotool": "icoutils", windows.TARGET.compiler: "g++-mingw-w64-x86-64-win32"},
    "linux": {"dpkg-deb": "dpkg", linux.TARGET.compiler: "g++"},
}


def require_programs(system: str) -> None:
    if sys.platform != "linux" or not shutil.which("micromamba"):
        sys.exit("An installer is built on Linux, with micromamba on the path to fetch its Python.")
    if missing := [package for program, package in (FOR_BOTH | NEEDED[system]).items() if not shutil.which(program)]:
        sys.exit(f"Install what the build needs with:\n  sudo apt-get install {' '.join(missing)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system", choices=list(NEEDED))
    parser.add_argument("--quick", action="store_true", help="compress less, for trying a change")
    options = parser.parse_args()
    require_programs(options.system)
    start = time.monotonic()
    try:
        installer = {"windows": windows, "linux": linux}[options.system].build(options.quick)
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stdout}{error.stderr}\nThe build failed in: {' '.join(map(str, error.cmd))}")
    print(f"{installer}: {installer.stat().st_size / 1e6:.0f} MB, in {time.monotonic() - start:.0f} s")


if __name__ == "__main__":
    main()
