"""Python as a notebook uses it."""

import base64
import os
import subprocess
import sys

import nbformat
import numpy as np
import pandas as pd
import pytest
from nbclient import NotebookClient
from pypdf import PdfReader
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import pac_explorer as pac
from pac_explorer.api import pictures
from pac_explorer.resources import resource
from tests.jobs.learners import BOX, ELIMINATION, doing, function
from tests.ui.driver import wait_until

TARGET = "[0.2, 0.8] x [0.2, 0.8]"


def test_draws_are_those_of_the_trials_and_their_error_is_the_area():
    X, y = pac.draw(TARGET, 60, seed=4)
    assert (y == (abs(X - 0.5) <= 0.3).all(axis=1)).all() and (pac.draw(TARGET, 9, seed=4)[0] == X[:9]).all()
    area, error = 0.36 - np.ptp(X[y], axis=0).prod(), pac.true_error(pac.learn(X, y), TARGET)
    assert error.exact and error.interval is None and error.value == pytest.approx(area)
    assert pac.run_trials(target=TARGET, m=60, seed=4, trials=1).errors[0] == pytest.approx(area)
    for h in (function(BOX)(X, y), pac.learn(X, y, learner=function(BOX))):
        estimate = pac.true_error(h, TARGET)
        assert not estimate.exact and estimate.interval[0] < area < estimate.interval[1]
    assert (pac.draw(TARGET, 20_000, noise=0.2)[1] != pac.draw(TARGET, 20_000)[1]).mean() == pytest.approx(
        0.2, abs=0.01
    )


def test_on_few_bits_the_error_of_a_function_is_exact():
    error = pac.true_error(lambda Z: Z[:, 0], "z1 & z2", n=3, distribution="bits(0.8)")
    assert error.exact and error.value == pytest.approx(0.8 * 0.2)
    assert (
        pac.true_error("z12", "true").value == 0.5
        and pac.true_error("[0, 0.5] x [0, 1] x [0, 1]", "false").value == 0.5
    )
    ours, theirs = (
        pac.run_trials("monotone-conjunction", 5, learner=each, target="z1 & z2", m=20, trials=60).errors
        for each in (None, function(ELIMINATION))
    )
    assert ours == pytest.approx(theirs) and ours.any()


@pytest.mark.parametrize("kind", [SVC, LogisticRegression])
@pytest.mark.parametrize("labels", ["++++", "----", "++--"])
def test_any_classifier_is_a_learner_whatever_the_labels(kind, labels):
    for learner in (kind(), lambda X, y: kind().fit(X, y)):
        result = pac.learn([[0, 0], [0, 1], [9, 9], [9, 8]], labels, "half-space", learner=learner)
        assert result.predict([[0, 0.5], [9, 8.5]]).tolist() == [labels[0] == "+", labels[-1] == "+"]


def test_the_verdict_stays_ours():
    def said(source, labels):
        result = pac.learn([[0, 0], [1, 1], [2, 2]], labels, "rectangle", learner=function(doing(source)))
        return result.verdict, result.training_errors, result.witness, result.explanation

    assert said("return None", "++-") == (
        "consistent",
        None,
        None,
        "Your learner says that no hypothesis is consistent, but this one is.",
    )
    assert said("return 'true'", "++-") == ("consistent", 1, None, "Your learner gets point 3 wrong.")
    assert said("return lambda Z: Z[:, 0] != 1", "+-+")[:3] == ("impossible", 0, [1, 2, 3])
    with pytest.raises(pac.InputError, match="In trial 1, with 5 examples") as refusal:
        pac.run_trials(learner=lambda X, y: 1 / 0, m=5)
    assert isinstance(refusal.value.__cause__.__cause__, ZeroDivisionError)


def test_data_frames_keep_their_names():
    frame = pd.DataFrame({"has wings": [True, True, False], "eggs": [1, 1, 1], "milk": [0, 0, 1], "bird": list("++-")})
    features = frame.drop(columns="bird")
    for X, y in ((frame, "bird"), (features, frame["bird"]), (features, frame[["bird"]])):
        result = pac.learn(X, y)
        assert result.hypothesis == '"has wings" & eggs & !milk'
    assert result.predict(frame[["milk", "bird", "eggs", "has wings"]]).tolist() == [True, True, False]
    assert pac.true_error(result, "eggs & !milk").value == 1 / 8
    assert pac.learn(pd.DataFrame([[0.5, 2.0]]), "+").variables == ["x", "y"]
    with pytest.raises(pac.InputError, match="column 'bird'"):
        pac.learn(frame, "++-")


def test_a_picture_is_of_the_run_itself_and_is_saved(qapp, tmp_path):
    calls = []
    result = pac.learn(*pac.draw(TARGET, 20), learner=lambda X, y: calls.append(1) or function(BOX)(X, y))
    runs = pac.run_trials(trials=50)
    for each in (result, runs):
        assert each._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")
    result.save(tmp_path / "h.svg")
    runs.save(tmp_path / "runs.pdf", (800, 400))
    assert "Your learner gets every example right" in (tmp_path / "h.svg").read_text("utf-8") and len(calls) == 1
    assert PdfReader(tmp_path / "runs.pdf").pages[0].mediabox.width == 400
    with pytest.raises(pac.InputError, match="must end in"):
        runs.save(tmp_path / "runs.docx")


def test_nothing_but_a_picture_loads_qt():
    script = f"""import sys, pac_explorer as pac
pac.true_error(pac.learn(*pac.draw({TARGET!r}, 9), learner=lambda X, y: "true"), {TARGET!r})
pac.check(lambda X, y: None, "rectangle"), pac.show
sys.exit(any(name.startswith(("PySide", "pyqtgraph", "sklearn", "pandas")) for name in sys.modules))"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_show_hands_a_function_to_a_window_that_lives_on(qapp, tmp_path):
    def learner(X, y):
        (tmp_path / f"saw {len(X)}").touch()

    try:
        pac.show(*pac.draw(TARGET, 17), learner=learner)
        assert not (tmp_path / "saw 17").exists()
        wait_until((tmp_path / "saw 17").exists)
        assert pictures._windows[-1].poll() is None
    finally:
        pictures._windows[-1].kill()
        pictures._windows.pop().wait()


@pytest.mark.filterwarnings("ignore:Proactor event loop")  # zmq says so on Windows, and goes on
def test_the_starter_notebook_runs_without_a_display(tmp_path):
    notebook = nbformat.read(resource("learners") / "starter.ipynb", as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell("import os; os.environ.get('QT_QPA_PLATFORM', 'unset')"))
    unwanted = ("DISPLAY", "QT_QPA_PLATFORM") if sys.platform == "linux" else ()
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    NotebookClient(notebook, timeout=200, resources={"metadata": {"path": tmp_path}}).execute(env=environment)
    shown = [output["data"] for cell in notebook.cells for output in cell.get("outputs", ()) if "data" in output]
    assert [base64.b64decode(each["image/png"])[:4] for each in shown if "image/png" in each] == [b"\x89PNG"] * 3
    text = " ".join(each["text/plain"] for each in shown)
    assert "passed=False" in text and "passed=True" in text and (tmp_path / "trials.png").exists()
    assert not unwanted or "'unset'" in text
