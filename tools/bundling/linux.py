"""The .deb for Debian, Ubuntu and their kin."""

import shutil
from pathlib import Path

from bundling import licences, pruning, runtime
from bundling.target import DIST, HERE, ICON, PROJECT, PYTHON_VERSION, Target, draw_icon, kibibytes_in, run

_FOLDER = Path("/opt/pac-explorer")
_GLIBC = 34  # 2.34, which Qt's wheels ask for
TARGET = Target(
    name="linux",
    conda_flags=("--platform", "linux-64", "--relocate-prefix", str(_FOLDER / "runtime")),
    wheel_platforms=(*(f"manylinux_2_{minor}_x86_64" for minor in range(_GLIBC, 16, -1)), "manylinux2014_x86_64"),
    versions={},
    standard_library=f"lib/python{PYTHON_VERSION}",
    headers=f"include/python{PYTHON_VERSION}",
    compiler="g++",
)
_PARTS = HERE / "linux_parts"
_COMMANDS = {"pac-explorer": "pac_explorer", "pac-explorer-pip": "pac_explorer_pip"}


def build(quick: bool) -> Path:
    runtime.assemble(TARGET)
    _keep_only_python()
    root = TARGET.work / "package"
    (root / "opt").mkdir(parents=True)
    TARGET.stage.rename(root / _FOLDER.relative_to("/"))
    _add_commands(root / "usr/bin")
    _add_to_desktop(root / "usr/share")
    _describe(root)
    print("Packing", flush=True)
    DIST.mkdir(exist_ok=True)
    package = DIST / f"pac-explorer_{PROJECT['version']}_amd64.deb"
    run("chmod", "-R", "u+rwX,go=rX", root)
    run("dpkg-deb", "--root-owner-group", "-Zgzip" if quick else "-Zxz", "--build", root, package)
    return package


def _keep_only_python() -> None:
    # Under the program's name, by which a desktop on Wayland finds a window's icon.
    python = (TARGET.runtime / f"bin/python{PYTHON_VERSION}").rename(TARGET.work / "pac-explorer")
    pruning.remove(TARGET.runtime, "bin/*", "include", "sbin", "*compiler_compat", "x86_64-*")
    pruning.remove(TARGET.runtime / "share", "man", "doc", "info")
    pruning.remove(TARGET.runtime / "lib", "*.a", "cmake", "pkgconfig", "python3.1", "libpython*")
    shutil.move(python, TARGET.runtime / "bin")
    pruning.remove_empty_folders(TARGET.stage)


def _add_commands(folder: Path) -> None:
    folder.mkdir(parents=True)
    for name, module in _COMMANDS.items():
        (folder / name).write_text((_PARTS / "command").read_text().format(folder=_FOLDER, module=module))
        (folder / name).chmod(0o755)


def _add_to_desktop(share: Path) -> None:
    """The desktop's own packages notice these files, and refresh their caches."""
    licences.copy(_PARTS / "pac-explorer.desktop", share / "applications/pac-explorer.desktop")
    licences.copy(_PARTS / "pac-explorer.xml", share / "mime/packages/pac-explorer.xml")
    licences.copy(ICON, share / "icons/hicolor/scalable/apps/pac-explorer.svg")
    for pixels in (48, 256):
        draw_icon(pixels, share / f"icons/hicolor/{pixels}x{pixels}/apps/pac-explorer.png")


def _describe(root: Path) -> None:
    (documents := root / "usr/share/doc/pac-explorer").mkdir(parents=True)
    (documents / "licences").symlink_to(_FOLDER / "licences")
    values = {"version": PROJECT["version"], "description": PROJECT["description"], "glibc": _GLIBC}
    control = (_PARTS / "control").read_text().format(kibibytes=kibibytes_in(root), **values)
    (root / "DEBIAN").mkdir()
    (root / "DEBIAN/control").write_text(control)
