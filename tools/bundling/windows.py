"""The setup file for Windows."""

import zipfile
from pathlib import Path

from bundling import licences, pruning, runtime
from bundling.target import DIST, HERE, PROJECT, PYTHON_VERSION, Target, draw_icon, files_in, kibibytes_in, run

TARGET = Target(
    name="windows",
    conda_flags=("--platform", "win-64"),
    wheel_platforms=("win_amd64",),
    # From 6.10 on, Qt needs the system's ICU. Wine 8 lacks it, so that could not be tried.
    versions={"pyside6-essentials": "6.8.3", "shiboken6": "6.8.3"},
    standard_library="Lib",
    headers="include",
    compiler="x86_64-w64-mingw32-g++",
)
_PARTS = HERE / "windows_parts"
_PYTHON_DLL = f"python{PYTHON_VERSION.replace('.', '')}.dll"
_COMMANDS = {"pac-explorer": "pac_explorer.__main__", "pac-explorer-pip": "pac_explorer_pip"}
# These end up inside the setup file, the window's program and pysolvers.
_BUILT_IN = {"nsis": "nsis", "mingw-w64": "mingw-w64-common", "gcc-runtime": "gcc-mingw-w64-base"}


def build(quick: bool) -> Path:
    runtime.assemble(TARGET)
    _gather_dlls()
    _make_window_program()
    for name, module in _COMMANDS.items():
        _make_command(name, module)
    licences.copy(_PARTS / "user_path.py", TARGET.runtime / "user_path.py")
    for name, package in _BUILT_IN.items():
        licences.copy(Path("/usr/share/doc", package, "copyright"), TARGET.licences / name / "copyright.txt")
    pruning.remove(TARGET.runtime, "include", "libs", "lib", "bin", "share", "Library", "Scripts", "Tools")
    pruning.remove_empty_folders(TARGET.stage)
    print("Packing", flush=True)
    return _pack(quick)


def _gather_dlls() -> None:
    """Beside python.exe, where Windows looks before it looks on the PATH."""
    for dll in TARGET.runtime.glob("Library/bin/*.dll"):
        dll.replace(TARGET.runtime / dll.name)


def _make_window_program() -> None:
    pictures = [draw_icon(pixels, TARGET.work / f"icon-{pixels}.png") for pixels in (16, 24, 32, 48, 64)]
    large = draw_icon(256, TARGET.work / "icon-256.png")
    run("icotool", "--create", "--output", TARGET.work / "icon.ico", *pictures, f"--raw={large}")
    resources = TARGET.work / "window.o"
    run("x86_64-w64-mingw32-windres", "-I", _PARTS, _PARTS / "window.rc", resources, cwd=TARGET.work)
    flags = ["-O2", "-s", "-municode", "-mwindows", "-DMS_WIN64", f"-I{TARGET.runtime / TARGET.headers}"]
    parts = [_PARTS / "window.c", resources, TARGET.runtime / _PYTHON_DLL]
    run("x86_64-w64-mingw32-gcc", *flags, *parts, "-o", TARGET.runtime / "PAC Explorer.exe")


def _make_command(name: str, module: str) -> None:
    """As pip makes one, but with a relative path. In a folder of their own, so that our python.exe is on no PATH."""
    path = TARGET.stage / "bin" / f"{name}.exe"
    path.parent.mkdir(exist_ok=True)
    launcher = (TARGET.site / "pip/_vendor/distlib/t64.exe").read_bytes()
    script = TARGET.work / f"{name}.zip"
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", f"import sys\nfrom {module} import main\nsys.exit(main())\n")
    path.write_bytes(launcher + b"#!<launcher_dir>\\..\\runtime\\python.exe -I\n" + script.read_bytes())


def removal_script(stage: Path) -> str:
    """Each file by its name, and each folder only if it is empty, since the user may have saved work in there."""

    def installed(path: Path) -> str:
        return '"$INSTDIR\\' + "\\".join(path.relative_to(stage).parts).replace("$", "$$") + '"'

    folders = sorted((path for path in stage.rglob("*") if path.is_dir()), reverse=True)
    lines = [f"Delete {installed(path)}" for path in files_in(stage) if path.suffix != ".pyc"]
    lines += [f"Delete {installed(path / '*.pyc')}" for path in folders if path.name == "__pycache__"]
    lines += [f"RMDir {installed(path)}" for path in folders]
    return "\n".join(lines) + "\n"


def _pack(quick: bool) -> Path:
    DIST.mkdir(exist_ok=True)
    setup = DIST / f"pac-explorer-{PROJECT['version']}-setup.exe"
    (TARGET.work / "removal.nsh").write_text(removal_script(TARGET.stage), "utf-8")
    values = {
        "VERSION": PROJECT["version"],
        "WORK": TARGET.work,
        "SETUP": setup,
        "KIBIBYTES": kibibytes_in(TARGET.stage),
        "PYTHON_DLL": _PYTHON_DLL,
        "COMPRESSOR": "zlib" if quick else "/SOLID lzma",
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    run("makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, _PARTS / "setup.nsi")
    return setup
