"""The check passes what is right, and finds each kind of fault on a smallest sample."""

import json

import numpy as np
import pytest
from scipy.optimize import linprog

import pac_explorer as pac
from pac_explorer.api import functions
from pac_explorer.cli.main import main
from pac_explorer.model.classes import catalog
from pac_explorer.model.core.own import FunctionLearner, Overdue
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments import checking
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.resources import resource
from tests.jobs.learners import BOX, BOX_AS_TEXT, ELIMINATION, ENDLESS_PERCEPTRON, OPEN_BOX, doing, function


def by_linear_programme(X, y):
    if not len(X):
        return "false"
    rows = np.where(y, -1, 1)[:, None] * np.column_stack([X, np.ones(len(X))])
    w = linprog(np.zeros(rows.shape[1]), rows, -np.ones(len(X)), bounds=(None, None)).x
    return None if w is None else lambda Z: Z @ w[:-1] + w[-1]


@pytest.mark.parametrize(
    "learner, class_id, n",
    [
        (function(BOX), "rectangle", 2),
        (function(BOX), "rectangle", 3),
        (function(BOX_AS_TEXT), "rectangle", 1),
        (function(ELIMINATION), "monotone-conjunction", 5),
        (function(ELIMINATION), "monotone-conjunction", 30),
        (by_linear_programme, "half-space", 2),
    ],
)
def test_a_right_learner_passes(learner, class_id, n):
    result = pac.check(learner, class_id, n)
    assert (result.passed, result.fault, result.sample) == (True, None, None) and result.tried > 200


@pytest.mark.parametrize("entry", catalog.CLASSES, ids=lambda each: each.id)
def test_our_own_learner_passes_when_it_hides_behind_a_function(entry, monkeypatch):
    monkeypatch.setattr(checking, "_OF_EACH_SIZE", 8)  # which still has one sample of each kind

    def learner(X, y):
        result = pac.learn(X, y, entry.id, learner=entry.decider.id)
        return result.predict if result.verdict == "consistent" else None

    assert pac.check(learner, entry.id, None if entry.takes(bits=False) else 4).fault is None


@pytest.mark.parametrize(
    "source, words, size",
    [
        (OPEN_BOX, "gets point 1 wrong", 1),
        (BOX.replace("None if h(X[~y]).any() else h", "h"), "returns a hypothesis that gets", 2),
        (BOX.replace('"false"', "None"), "no hypothesis is consistent, but this one is", 0),
        (BOX.replace("if not y.any()", "if not len(y)"), "raises ValueError", 1),
        (BOX.replace("low, high =", "X = abs(X); low, high ="), "wrong", 1),
        (BOX.replace("low, high =", "assert len(np.unique(X, axis=0)) == len(X); low, high ="), "AssertionError", 2),
        (
            BOX.replace("h(X[~y]).any()", "((low < X[~y]) & (X[~y] < high)).all(axis=1).any()"),
            "returns a hypothesis that gets",
            2,
        ),
        (BOX.replace("((low <= Z) & (Z <= high)).all(axis=1)", "(Z[:, None] == X[y]).all(2).any(1)"), "outside", 2),
        (doing("return 'disc(0, 0, 1)'"), "outside the class", 0),
        (doing("raise SystemExit"), "calls exit()", 0),
    ],
)
def test_a_fault_is_found_on_a_smallest_sample(source, words, size):
    result = pac.check(function(source), "rectangle")
    assert not result.passed and words in result.fault and len(result.sample) == size


def test_on_bits_a_negation_is_outside_the_monotone_class():
    source = ELIMINATION.replace("Z[:, kept].all(axis=1)", "Z[:, kept].all(1) & ~Z[:, ~X[y].any(0)].any(1)")
    assert "outside the class" in pac.check(function(source), "monotone-conjunction", 4).fault
    assert pac.check(function(source), "conjunction", 4).passed


def test_the_samples_hold_every_awkward_kind():
    samples = list(checking.awkward_samples(LearnerSpec.of("rectangle"), 2, False))
    large = [each for each in samples if each.m > 3]
    assert samples[0].m == 0 and any(each.y.all() for each in large) and any(not each.y.any() for each in large)
    assert any(each.X.max() < 0 for each in large) and any(len(np.unique(each.X, axis=0)) < each.m for each in large)
    assert sum(pac.learn(each.X, each.y, "rectangle").verdict == "impossible" for each in large) > 20


def test_the_command_gives_the_shipped_bug_as_rows_that_show_it_again(saved, capsys):
    buggy = resource("learners") / "tightest_fit_with_a_bug.py"
    assert main(["check", str(buggy), "--class", "rectangle", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert set(answer) == {"passed", "tried", "fault", "sample", "slow"}
    assert not answer["passed"] and not answer["slow"] and len(answer["sample"]) == 2
    rows = saved("\n".join(answer["sample"]), "rows.txt")
    assert main(["learn", str(rows), "--class", "rectangle", "--learner", str(buggy)]) == 0
    assert "says that no hypothesis is consistent, but this one is" in capsys.readouterr().out
    mended = saved(buggy.read_text().replace("np.zeros(X.shape[1])", "np.full(X.shape[1], -np.inf)"))
    assert main(["check", str(mended), "--class", "rectangle"]) == 0
    assert "Right on all" in capsys.readouterr().out


@pytest.fixture
def late_at(monkeypatch):
    """Makes a right learner that needs this long from some size on. It does not wait: it is overdue at once."""

    def make(size, needs):
        class Late(FunctionLearner):
            def learn(self, sample, seconds, seed):
                if sample.m >= size and seconds < needs:
                    raise Overdue("Your learner is still running. Is there an endless loop?")
                return super().learn(sample, seconds, seed)

        monkeypatch.setattr(functions, "code_of", lambda _: Late("late", "", function(BOX_AS_TEXT)))

    return make


def test_a_slow_learner_is_called_slow_with_what_was_verified(late_at, capsys):
    late_at(20, needs=6)
    assert main(["check", "slow.py", "--class", "rectangle"]) == 0
    # The empty sample, 24 of each of eight smaller sizes, and the slow one.
    assert capsys.readouterr().out == (
        "Your learner is slow: it needs more than 5 s for a sample of 20 examples. It is right on 194 samples of up "
        "to 20 examples. The check stopped there, so the other 47 are not verified.\n"
    )


def test_no_answer_on_a_large_sample_is_neither_a_pass_nor_called_wrong(late_at):
    late_at(12, needs=1_000)
    result = pac.check("slow.py", "rectangle")
    assert (result.passed, result.slow, len(result.sample)) == (False, True, 12)
    assert "slow, or never ends" in result.fault and "right on 169 samples of up to 8 examples" in result.fault


def test_an_endless_perceptron_is_told_that_nothing_is_consistent(saved, monkeypatch):
    monkeypatch.setattr(checking, "SECONDS_FOR_A_SAMPLE", 0.3)
    monkeypatch.setattr(checking, "SECONDS_FOR_A_SECOND_TRY", 0.3)
    X, y = np.array([[0.0, 0.0], [1, 1], [0, 1], [1, 0]]), np.array([True, True, False, False])
    monkeypatch.setattr(checking, "awkward_samples", lambda *_: [Sample.checked(X, y)])
    result = pac.check(saved(ENDLESS_PERCEPTRON), "half-space")
    assert by_linear_programme(X, y) is None and not result.slow
    assert "Is there an endless loop? No half-space is consistent with this sample" in result.fault
