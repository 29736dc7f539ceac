"""What is built, for which system, and where."""

import subprocess
import tomllib
from dataclasses import dataclass
from importlib.metadata import Distribution
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
DIST = ROOT / "dist"
ICON = ROOT / "resources/icons/application.svg"
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHON_VERSION = "3.12"


@dataclass(frozen=True)
class Target:
    """An operating system and processor for which an installer is built."""

    name: str
    conda_flags: tuple[str, ...]
    wheel_platforms: tuple[str, ...]
    versions: dict[str, str]  # of the libraries that differ from the checkout's
    standard_library: str  # inside the runtime
    headers: str
    compiler: str

    @property
    def work(self) -> Path:
        return ROOT / "build" / self.name

    @property
    def builder(self) -> Path:
        """A Python of the bundled version that runs here, since byte code differs between versions."""
        return self.work / "builder/bin/python"

    @property
    def stage(self) -> Path:
        """Becomes the installation's folder."""
        return self.work / "stage"

    @property
    def runtime(self) -> Path:
        return self.stage / "runtime"

    @property
    def site(self) -> Path:
        return self.runtime / self.standard_library / "site-packages"

    @property
    def licences(self) -> Path:
        return self.stage / "licences"


def run(*command: str | Path, cwd: Path = ROOT) -> str:
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True, errors="replace").stdout


def plain_name(wheel: Distribution) -> str:
    return wheel.name.lower().replace("_", "-")


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())


def kibibytes_in(folder: Path) -> int:
    return sum(path.stat().st_size for path in files_in(folder)) // 1024


def draw_icon(pixels: int, path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    run("rsvg-convert", "--width", str(pixels), "--height", str(pixels), "--output", path, ICON)
    return path
