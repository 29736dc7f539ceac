"""A learner's file runs in a process of its own, and whatever goes wrong there ends in a sentence."""

import json

import numpy as np
import psutil
import pytest

import pac_explorer as pac
from pac_explorer.cli.main import main
from pac_explorer.files.learner_file import template
from pac_explorer.files.scene_file import save_scenes
from pac_explorer.jobs import learner_process
from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.syntax import parse_concept
from pac_explorer.resources import resource
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from tests.jobs.learners import BOX, BOX_AS_TEXT, doing, function

X, y = [[0.2, 0.2], [0.6, 0.7], [0.9, 0.1]], "++-"


@pytest.mark.parametrize(
    "source, words",
    [
        (doing("n = 1", "return n / 0"), "raises ZeroDivisionError: division by zero.\nLine 3: return n / 0"),
        (doing("return lambda Z: Z[:, 7]"), "Line 2: return lambda Z: Z[:, 7]"),
        (doing("while True: pass"), "after 0.5 s, and is stopped. Is there an endless loop?\nLine 2: while True"),
        (doing("return sum(range(10**15))"), "still running"),
        (doing("while True: from os import path"), "still running"),
        (doing("input('n? ')"), "calls input()"),
        (doing("import sys", "sys.exit(3)"), "calls exit()"),
        (doing("import os", "os._exit(1)"), "ends its process"),
        (doing("import faulthandler", "faulthandler._sigsegv()"), "ends its process"),
        (doing("return learn(X, y)"), "RecursionError"),
        (doing("return y"), "returns an array of bool"),
        (doing("return X.min(), X.max()"), "type tuple"),
        (doing("return 'box'"), "“box”, which is not a concept"),
        (doing("return lambda Z: Z > 0"), "shape (3, 2) for 3 rows"),
        (doing("return lambda Z: True"), "a single answer for 3 rows"),
        (doing("return lambda Z: None"), "returns None"),
        (doing("return lambda Z: ['+'] * len(Z)"), "must return True or False"),
        (doing("return lambda Z: Z[:, 0] * float('nan')"), "NaN"),
        (doing("rows = (x for x in X)", "return lambda Z: rows"), "cannot be copied"),
        ("def learn(X, y)\n    pass\n", "is not valid Python: expected ':'.\nLine 1: def learn(X, y)"),
        ("def fit(X, y): pass", "mine.py has no function learn(X, y)"),
        ("", "has no function"),
        ("import no_such_thing", "ModuleNotFoundError"),
    ],
)
def test_a_fault_gets_a_plain_message(saved, source, words):
    with pytest.raises(pac.InputError) as refusal:
        pac.learn(X, y, learner=saved(source), time_limit=0.5 if "stopped" in words or "still" in words else 60)
    assert words in str(refusal.value)


def test_loading_has_a_time_limit_of_its_own(saved):
    slow_to_load = "import time\ntime.sleep(0.6)\n" + BOX_AS_TEXT
    assert pac.learn(X, y, learner=saved(slow_to_load), time_limit=0.3).hypothesis


def test_a_file_that_loads_too_long_is_not_blamed_for_a_loop(saved, monkeypatch):
    monkeypatch.setattr(learner_process, "SECONDS_TO_LOAD", 0.5)
    with pytest.raises(pac.InputError, match=r"still loading after 0\.5 s.*save the file to try again") as refusal:
        pac.learn(X, y, learner=saved("import time\ntime.sleep(60)\n"))
    assert "loop" not in str(refusal.value)


def test_a_memory_hog_is_stopped_and_no_process_is_left(saved, monkeypatch):
    monkeypatch.setattr(learner_process, "MOST_BYTES", 200_000_000)
    before = set(psutil.Process().children(recursive=True))
    hog = doing("import time", "kept = b'x' * 300_000_000", "time.sleep(30)")
    with pytest.raises(pac.InputError, match="too much memory"):
        pac.learn(X, y, learner=saved(hog), time_limit=60)
    learner_process.close_host()
    assert set(psutil.Process().children(recursive=True)) <= before


def test_it_goes_on_after_a_crash_with_the_very_same_random_h(saved):
    lines = "import os, numpy as np", "cut = np.random.default_rng().random()"
    crashing = saved(doing(*lines, "return lambda Z: os._exit(1) if len(Z) == 7 else Z[:, 0] > cut"))
    result, line = pac.learn(X, y, learner=crashing), np.linspace([0, 0], [1, 1], 300)
    before = result.predict(line)
    with pytest.raises(pac.InputError):
        result.predict(line[:7])
    assert (result.predict(line) == before).all()


@pytest.mark.parametrize("hosted", [True, False])
def test_changing_the_arrays_in_place_does_no_harm(saved, hosted):
    source = BOX.replace("    return None if", "    X[:], y[:] = 0, True\n    return None if").replace(
        "        return ((low", "        Z, old = Z.copy(), Z\n        old[:] = 0\n        return ((low"
    )
    points = np.array(X)
    result = pac.learn(points, y, learner=saved(source) if hosted else function(source))
    assert (result.training_errors, result.positives) == (0, 2) and points.tolist() == X


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_an_editor_saves_it_may_import_its_neighbour(saved, encoding):
    saved(BOX_AS_TEXT, "helper.py")
    source = "# Zoë Müller, Übung für Anfänger\r\nfrom helper import learn\r\n"
    assert pac.learn(X, y, learner=saved(source, "Übung 1.py", encoding)).hypothesis == "[0.2, 0.6] x [0.2, 0.7]"


def test_what_it_prints_stays_out_of_the_json(saved, capsys):
    noisy = saved("print('loading')\n" + BOX.replace("    low, high", "    print('ε' * 10**6)\n    low, high"))
    assert main(["learn", str(saved("0.2 0.2 +\n0.9 0.1 -\n", "rows.txt")), "--learner", str(noisy), "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["training_errors"] == 0 and err.startswith("loading\nεεε") and len(err) < 30_000


def test_trials_of_a_box_as_text_are_ours_to_the_last_digit(saved, capsys):
    answers = []
    for flags in ([], ["--learner", str(saved(BOX_AS_TEXT))]):
        assert main(["trials", "-m", "30", "--trials", "50", "--json", *flags]) == 0
        answers.append(json.loads(capsys.readouterr().out))
    assert answers[0]["failures"] == answers[1]["failures"] > 0
    assert answers[0]["mean_error"] == pytest.approx(answers[1]["mean_error"], abs=1e-12)


def test_a_scene_names_its_learner_and_never_runs_it(saved, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved("open('ran', 'w')\n" + BOX)
    save_scenes(tmp_path / "a.pac", Scenes.of(setup_edits.for_trials(None, learner_id="mine.py")))
    for command in (["learn"], ["trials"], ["figure", "-o", "a.png"]):
        assert main([*command, "a.pac"]) == 2 and "mine.py" in capsys.readouterr().err
    with pytest.raises(pac.InputError, match="never runs code"):
        pac.learn(pac.load("a.pac"))
    for kind in ("_HostedFunction", "_LocalFunction", "Tracing"):
        with pytest.raises(pac.InputError, match="Expected"):
            parse_concept(f'{kind}("{{}}", 2)', ("x", "y"), False)
    assert not (tmp_path / "ran").exists()
    assert main(["figure", "a.pac", "--learner", "mine.py", "-o", "a.png"]) == 0 and (tmp_path / "ran").exists()


def test_every_template_runs():
    for entry in catalog.CLASSES:
        scene = setup_edits.for_trials(None, class_id=entry.id)
        result = pac.learn(scene.sample.X, scene.sample.y, entry.id, learner=function(template(scene)))
        assert result.training_errors == result.positives


@pytest.mark.parametrize("name", ["nearest_neighbour.py", "sklearn_tree.py"])
def test_the_examples_learn_on_reals_and_bits_and_from_nothing(saved, name):
    path = resource("learners") / name
    for target, class_id in (("x > 0.5", "half-space"), ("z1 & z2", "conjunction")):
        result = pac.learn(*pac.draw(target, 200, n=2), class_id, learner=path)
        assert result.training_errors == 0 and pac.true_error(result, target).value < 0.05
    assert pac.learn([], [], "rectangle", learner=path).training_errors == 0


def test_a_slow_import_inside_learn_does_not_count_as_its_time(saved, monkeypatch):
    monkeypatch.setattr(learner_process, "_SECONDS_OVERDUE", 0.1)
    saved("import time\ntime.sleep(0.7)\n", "large_library.py")
    source = BOX_AS_TEXT.replace("    low, high =", "    import large_library\n    low, high =")
    assert pac.learn(X, y, learner=saved(source), time_limit=0.4).hypothesis == "[0.2, 0.6] x [0.2, 0.7]"


SPAWNING = """import functools, multiprocessing

def remember(rows):
    global ROWS
    ROWS = rows

@functools.cache
def side(column):
    return f"[{ROWS[:, column].min()}, {ROWS[:, column].max()}]"

def learn(X, y):
    with multiprocessing.get_context("spawn").Pool(1, remember, [X[y]]) as pool:
        return " x ".join(pool.map(side, [0, 1]))
"""


def test_a_learner_may_spawn_processes(saved):
    result = pac.learn(X, y, learner=saved(SPAWNING, "Übung 1.py", "utf-16"), time_limit=30)
    assert result.hypothesis == "[0.2, 0.6] x [0.2, 0.7]"
