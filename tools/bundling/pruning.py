"""Taking out what the program never loads. The rest of numpy, scipy and Python stays, for users' learners."""

import json
import re
import shutil
from pathlib import Path

from bundling.target import Target, files_in, run

# pip comes back as a wheel. The system has its own ucrt or libgcc. readline would bring the GPL with it.
_CONDA_PACKAGES = {"pip", "setuptools", "wheel", "packaging", "tk", "ucrt", "vcomp14", "readline", "ncurses"}
_CONDA_PACKAGES |= {"ld_impl_linux-64", "zstd", "libgcc", "libgomp", "_openmp_mutex", "libpython"}
_CONDA_PACKAGES |= {"libnsl", "libxcrypt"}
_OF_PYTHON = ("test", "idlelib", "tkinter", "turtle*", "lib2to3", "ensurepip", "curses", "config-*", "**/__pycache__")
_EXTENSIONS = ("_test*", "_ctypes_test*", "xx*", "_tkinter*", "_curses*", "readline*", "nis.*", "_crypt.*")
_OF_LIBRARIES = ("bin", "*.whl", "*/direct_url.json", "**/tests", "**/*.lib", "**/*.a", "pyqtgraph/examples")
_OF_QT = ("*.pyi", "*.exe", "doc", "glue", "include", "scripts", "typesystems", "opengl32sw.dll", "*pyside6qml*")
_OF_QT += ("**/qml", "**/metatypes", "**/translations", "**/resources", "**/libexec")
# Python's own copies of these are newer.
_OF_MICROSOFT = ("msvcp140*.dll", "vc*140*.dll", "concrt140.dll")
# pyqtgraph imports the last three.
_QT_MODULES = {"QtCore", "QtGui", "QtWidgets", "QtSvg", "QtOpenGL", "QtOpenGLWidgets", "QtTest"}
_QT_PLUGINS = re.compile(
    r"platforms/(lib)?q(windows|xcb|wayland|offscreen)|(imageformats|iconengines)/(lib)?q(svg|jpeg|gif)"
    r"|platformthemes/|platforminputcontexts/lib(compose|ibus)|wayland-(decoration-client/|shell-integration/libxdg)"
)


def remove(folder: Path, *patterns: str) -> None:
    for pattern in patterns:
        for path in list(folder.glob(pattern)):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)


def drop_conda_packages(target: Target) -> None:
    for record in list(target.runtime.glob("conda-meta/*.json")):
        package = json.loads(record.read_text("utf-8"))
        if package["name"] in _CONDA_PACKAGES:
            for name in package["files"]:
                (target.runtime / name).unlink(missing_ok=True)
            record.unlink()
    remove(target.site, "*")


def prune(target: Target) -> None:
    remove(target.runtime, "conda-meta", "etc", "man", "**/*.pdb")
    remove(target.site.parent, *_OF_PYTHON)
    for extensions in (target.runtime / "DLLs", target.site.parent / "lib-dynload"):
        remove(extensions, *_EXTENSIONS)
    remove(target.site, *_OF_LIBRARIES)
    remove(target.site / "shiboken6", *_OF_MICROSOFT)
    _prune_qt(target.site / "PySide6")


def _prune_qt(folder: Path) -> None:
    remove(folder, *_OF_QT, *_OF_MICROSOFT)
    libraries = {path.name: path for path in files_in(folder) if re.match("(lib)?Qt6", path.name)}
    modules = [*folder.glob("Qt*.pyd"), *folder.glob("Qt*.so")]
    plugins = [path for each in folder.glob("**/plugins") for path in files_in(each)]
    tools = [path for path in folder.iterdir() if path.is_file() and not path.suffix]
    kept = [path for path in modules if path.name.partition(".")[0] in _QT_MODULES]
    kept += [path for path in plugins if _QT_PLUGINS.match(f"{path.parent.name}/{path.name}")]
    for path in kept:  # which grows by what each one needs
        kept += [libraries[name] for name in needed_by(path) if name in libraries and libraries[name] not in kept]
    for path in {*libraries.values(), *modules, *plugins, *tools} - set(kept):
        path.unlink()


def needed_by(binary: Path) -> set[str]:
    return set(re.findall(r"(?:NEEDED|DLL Name:)\s+(\S+)", run("objdump", "--private-headers", binary)))


def remove_empty_folders(folder: Path) -> None:
    for path in sorted(folder.rglob("*"), reverse=True):
        if path.is_symlink() and not path.exists():
            path.unlink()
        elif path.is_dir() and not path.is_symlink() and not any(path.iterdir()):
            path.rmdir()
