"""An ordinary Python with the program in it. Nothing is frozen, so workers and users' learners start as usual."""

import shutil
from importlib.metadata import distributions

import environment

from bundling import licences, minisat, pruning
from bundling.target import HERE, PROJECT, PYTHON_VERSION, ROOT, Target, plain_name, run

_CREATE = ("micromamba", "create", "--quiet", "--yes", "--always-copy", "--override-channels", "-c", "conda-forge")


def assemble(target: Target) -> None:
    shutil.rmtree(target.work, ignore_errors=True)
    print("Fetching Python", flush=True)
    _fetch_python(target)
    print("Fetching the libraries", flush=True)
    _install_wheels(target)
    print("Compiling MiniSat", flush=True)
    minisat.replace_solvers(target)
    licences.collect(target)
    pruning.prune(target)
    shutil.copytree(HERE / "shipped", target.site, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__"))
    print("Compiling byte code", flush=True)
    _compile(target)


def _fetch_python(target: Target) -> None:
    python = f"python={PYTHON_VERSION}"
    run(*_CREATE, "--prefix", target.work / "builder", python, "pip")
    run(target.builder, "-I", "-m", "pip", "install", "fonttools")
    # The solver would look for Windows' version on this machine.
    run("env", "CONDA_OVERRIDE_WIN=10", *_CREATE, "--prefix", target.runtime, *target.conda_flags, python)
    pruning.drop_conda_packages(target)


def _install_wheels(target: Target) -> None:
    platforms = [f"--platform={platform}" for platform in target.wheel_platforms]
    install = [target.builder, "-I", "-m", "pip", "install", "--no-compile", "--only-binary=:all:", *platforms]
    (constraints := target.work / "constraints.txt").write_text("\n".join(_tested_versions(target)))
    run(*install, "--constraint", constraints, "--target", target.site, ROOT, "pip")
    # A library that the user adds must suit these versions.
    versions = sorted(f"{each.name}=={each.version}\n" for each in distributions(path=[str(target.site)]))
    (target.runtime / "bundled.txt").write_text("".join(versions))


def _tested_versions(target: Target) -> list[str]:
    """Those in the checkout's .venv, with which its tests run."""
    environment.prepare()
    paths = [str(path) for path in environment.VENV.glob("lib/*/site-packages")]
    versions = {plain_name(each): each.version for each in distributions(path=paths)} | target.versions
    return [f"{name}=={version}" for name, version in versions.items() if name not in (PROJECT["name"], "pip")]


def _compile(target: Target) -> None:
    """Checked by no date, since installing may change the dates, and the folder may be read-only afterwards."""
    flags = ["-q", "-f", "-j0", "--invalidation-mode=unchecked-hash", "-s", str(target.stage)]
    run(target.builder, "-I", "-m", "compileall", *flags, target.site.parent)
