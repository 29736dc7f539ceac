"""The program as the system starts it: its pipes, its signals, its workers and its real window."""

import os
import pickle
import shutil
import signal
import subprocess
import sys
import textwrap
import threading
import time
from pathlib import Path

import numpy as np
import pytest

from pac_explorer.jobs import worker
from pac_explorer.model.core.distribution import clopper_pearson

PROGRAM = [sys.executable, "-m", "pac_explorer"]
PIPES = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
posix = pytest.mark.skipif(os.name != "posix", reason="needs signals or /dev/full")


def run(script, *arguments, **variables):
    command = [sys.executable, "-c", script, *map(str, arguments)]
    return subprocess.run(command, **PIPES, encoding="utf-8", timeout=120, env=os.environ | variables)


def test_a_fresh_worker_does_a_job_that_needs_scipy():
    with subprocess.Popen(worker.command(), **PIPES | {"stdin": subprocess.PIPE}) as process:
        (watchdog := threading.Timer(60, process.kill)).start()
        worker.send(process.stdin, (clopper_pearson, (0, 10), False))
        answer = pickle.loads(worker.receive(process.stdout))
        watchdog.cancel()
    assert answer == ("done", (0, pytest.approx(1 - 0.025**0.1))) and process.returncode == 0


def test_the_workers_of_an_isolated_python_are_isolated(tmp_path):
    (tmp_path / "numpy.py").write_text("raise SystemExit('from the PYTHONPATH')")
    script = "import subprocess; from pac_explorer.jobs import worker; subprocess.run(worker.program('classes'))"
    done = subprocess.run([sys.executable, "-I", "-c", script], **PIPES, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert b"rectangle" in done.stdout, done.stderr


def test_a_worker_runs_its_owners_copy_and_prefers_the_standard_library(tmp_path):
    package = tmp_path / "site-packages" / "pac_explorer"
    # Wine 8 lacks the system call behind copytree's usual way to copy.
    shutil.copytree(Path(worker.__file__).parent, package / "jobs", copy_function=shutil.copy)
    (package / "__init__.py").touch()
    (package / "__main__.py").write_text("import colorsys, library\nprint(colorsys.rgb_to_hsv(1, 0, 0))")
    (package.parent / "colorsys.py").write_text("raise SystemExit('an old backport')")
    (package.parent / "library.py").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(worker, "__file__", str(package / "jobs" / "worker.py"))
        done = subprocess.run(worker.program(), **PIPES, env=os.environ | worker.variables(), text=True)
    assert (done.stdout, done.stderr) == ("(0.0, 1.0, 1)\n", "")


def test_redirected_output_is_utf_8_whatever_the_code_page():
    variables = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    done = subprocess.run([*PROGRAM, "bound", "--class", "rectangle"], **PIPES, env=variables)
    assert "m ≥ (4/ε) ln(4/δ)" in done.stdout.decode()


@pytest.mark.parametrize("words", [["classes"], ["--help"]])
def test_a_closed_pipe_ends_it_quietly(words):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*PROGRAM, *words], **PIPES | {"stdout": writing})
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_gets_a_message():
    with open("/dev/full", "w") as full:
        done = subprocess.run([*PROGRAM, "classes"], **PIPES | {"stdout": full}, text=True)
    assert (done.returncode, done.stderr) == (2, "pac-explorer: Cannot write the output: No space left on device.\n")


START = "\nfrom pac_explorer.__main__ import main\nsys.exit(main())"
ON_IMPORT = """
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name == {!r}:
            {}
sys.meta_path.insert(0, Finder())
"""


def test_ctrl_c_while_numpy_loads_exits_with_130():
    done = run(ON_IMPORT.format("numpy", "signal.raise_signal(signal.SIGINT)") + START, "classes")
    assert (done.returncode, done.stderr) == (130, "")


def test_a_qt_that_cannot_load_gets_advice():
    broken = ON_IMPORT.format("PySide6.QtWidgets", "raise ImportError('DLL load failed')")
    done = run(broken + START)
    assert done.returncode == 2 and "DLL load failed" in done.stderr and "virtual environment" in done.stderr
    assert "Traceback" not in done.stderr


WITHOUT_A_CONSOLE = """
import ctypes, os, types
import pac_explorer.cli.main
def box(owner, text, title, icon):
    os.write(1, text.encode())
ctypes.windll = types.SimpleNamespace(user32=types.SimpleNamespace(MessageBoxW=box))
sys.platform, sys.stdout, sys.stderr = "win32", None, None
"""


@pytest.mark.parametrize("error, words", [("ImportError", "Qt cannot be loaded"), ("KeyError", "Traceback")])
def test_a_start_that_fails_without_a_console_shows_a_box(error, words):
    done = run(ON_IMPORT.format("PySide6", f"raise {error}") + WITHOUT_A_CONSOLE + START)
    assert done.returncode and words in done.stdout


IN_THE_SOLVER = """
import sys
from pysat.solvers import Minisat22
from pac_explorer.model.solvers import sat
sat._CONFLICTS_PER_SLICE, sat._PROPAGATIONS_PER_SLICE, solve = 20_000, 10**9, Minisat22.solve_limited
def announced(solver, *given, **more):
    if solver.accum_stats()["conflicts"] > 20_000:
        print("solving", flush=True)
    return solve(solver, *given, **more)
Minisat22.solve_limited = announced
"""


@pytest.fixture
def hard_table(tmp_path):
    bits = np.random.default_rng(0).integers(2, size=(160, 31))
    np.savetxt(tmp_path / "hard.csv", bits, "%d", ",")
    return tmp_path / "hard.csv"


@posix
def test_ctrl_c_in_the_sat_solver_exits_with_130(hard_table):
    words = ["learn", hard_table, "--class", "k-term-dnf", "-k", "8", "--time-limit", "100"]
    with subprocess.Popen([sys.executable, "-c", IN_THE_SOLVER + START, *words], **PIPES, text=True) as process:
        assert process.stdout.readline() == "solving\n"
        time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("", 130)


IN_THE_WINDOW = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QDialog
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.ui.application import prepare
from pac_explorer.ui.window import Window
from tests.ui.driver import Driver, push, wait_until
QApplication.setDesktopSettingsAware(False)  # Wine's would crash Qt
prepare()
def use():
    app = Driver(Window.open_windows[0])
{}
    app.document.scratch.mark_saved()
    app.window.close()
QTimer.singleShot(300, use)
"""


def in_the_window(steps, *arguments, **variables):
    done = run(IN_THE_WINDOW.format(textwrap.indent(textwrap.dedent(steps), "    ")) + START, *arguments, **variables)
    assert done.returncode == 0 and "Traceback" not in done.stderr, done.stderr
    return done.stdout


def test_the_window_takes_clicks_and_runs_trials_in_a_fresh_worker():
    steps = """
        assert app.window.screen().availableGeometry().contains(app.window.frameGeometry())
        app.place([(0.3, 0.3), (0.6, 0.6)], [(0.9, 0.1)])
        print(ascii(app.verdict))
        scene = setup_edits.for_trials(None, m=72).showing(chart="trials", trials=100_000)
        app.document.open_scenes(Scenes.of(scene))
        print(ascii(app.text))
    """
    said = in_the_window(steps)
    assert "Consistent with all 3 examples" in said and "5,022 of 100,000" in said


def test_quitting_while_a_copy_waits_for_a_search_ends_the_process(hard_table):
    steps = """
        wait_until(lambda: app.scene.examples.m)
        app.session.edit(lambda s: setup_edits.with_time_limit(setup_edits.with_spec(s, "k-term-dnf", k=8), 3600))
        app.document.scratch.mark_saved()
        QTimer.singleShot(50, app.session.actions["quit"].trigger)
        app.session.actions["copy-figure"].trigger()
        print("unwound")
    """
    assert in_the_window(steps, hard_table) == "unwound\n"


def test_the_first_screen_waits_for_none_of_the_late_parts():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from pac_explorer.ui.application import LATE_PARTS, Window, prepare
QApplication.setDesktopSettingsAware(False)  # Wine's would crash Qt
application, window = prepare(), Window()
window.grab()
late = *LATE_PARTS, "scipy", "ziamath", "math_core", "pac_explorer.files.tables"
print([name for name in late if name in sys.modules], len(LATE_PARTS))
window.shut()
"""
    done = run(script)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("[] ") and int(done.stdout[3:]) > 5


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere there is always a display")
@pytest.mark.parametrize("display", ["", "no-display"])
def test_without_a_display_the_window_and_the_benchmark_say_so(display, monkeypatch):
    for name in ("QT_QPA_PLATFORM", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DISPLAY", display)
    for words, code in ((["pac_explorer"], 2), (["benchmarks", "window"], 1)):
        ended = subprocess.run([sys.executable, "-m", *words], capture_output=True, text=True)
        assert ended.returncode == code and ("no display" in ended.stderr or "apt-get install" in ended.stderr)
