"""python-sat's solvers, compiled again with only the one that the program uses.

Its wheels hold a Lingeling whose licence allows only evaluation and research, and gives no right to pass it on.
"""

from importlib.metadata import distributions

from bundling.target import PYTHON_VERSION, Target, run

_UNPACK = """
import sys
sys.path.insert(0, "solvers")
import prepare
prepare.extract_archive("solvers/minisat22.tar.gz", "minisat22")
prepare.adapt_files("minisat22")
prepare.patch_solver("minisat22")
"""
_FLAGS = ("-shared", "-s", "-O3", "-std=c++11", "-fno-strict-aliasing", "-w", "-DNDEBUG", "-DWITH_MINISAT22")


def replace_solvers(target: Target) -> None:
    (wheel,) = distributions(name="python-sat", path=[str(target.site)])
    download = [target.builder, "-I", "-m", "pip", "download", "--no-deps", "--no-binary=python-sat"]
    run(*download, "--dest", target.work, f"python-sat=={wheel.version}")
    source = target.work / f"python_sat-{wheel.version}"
    run("tar", "xf", f"{source}.tar.gz", cwd=target.work)
    run(target.builder, "-I", "-c", _UNPACK, cwd=source)

    solvers, (module,) = source / "solvers", target.site.glob("pysolvers.*")
    code = ["pysolvers.cc", *(path.relative_to(solvers) for path in sorted(solvers.glob("minisat22/*/*.cc")))]
    python_dll = target.runtime / f"python{PYTHON_VERSION.replace('.', '')}.dll"
    linking = ["-DMS_WIN64", "-fpermissive", "-static", python_dll] if target.name == "windows" else ["-fPIC"]
    module.unlink()
    run(
        target.compiler,
        *_FLAGS,
        "-I.",
        f"-I{target.runtime / target.headers}",
        *code,
        *linking,
        "-o",
        module,
        cwd=solvers,
    )

    target.licences.mkdir(exist_ok=True)
    run("tar", "xf", solvers / "minisat22.tar.gz", "minisat/LICENSE", cwd=target.licences)
