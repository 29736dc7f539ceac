"""The learners and the trials, each beside its baseline. `rows` ends with those of scaling.py."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import scaling, workloads
from benchmarks.measure import Row, best_of, duration, in_new_process, seconds_of
from pac_explorer import load
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.selection import Selection, errors_by_k
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits

TRIALS = 10_000
SVC_TRIALS = 500  # the whole loop would take a minute


def rows() -> Iterator[Row]:
    yield maximum_margin()
    yield rectangle_trials()
    yield half_plane_trials()
    yield planted_dnf()
    yield from map(fewest_errors, ("rectangle", "half-space"))
    yield from agnostic_minima()
    yield errors_against_k()
    yield greedy_tree()
    yield boosting()
    yield wide_cnf()
    yield million_point_csv()
    yield course_as_a_web_page()
    yield from scaling.rows()


def course_as_a_web_page() -> Row:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pac_explorer", "export", "--course", "-o", path := Path(folder, "all.html")]
        seconds = seconds_of(partial(subprocess.run, command, check=True, capture_output=True))
        size = path.stat().st_size / 1e6
    met = seconds <= 60 and size < 5
    return Row("The whole course as one web page", duration(seconds), "", f"{size:.2f} MB", "a minute, under 5 MB", met)


def _svc_errors(sample: Sample) -> int:
    from sklearn.svm import SVC  # type: ignore[import-untyped]

    svc = SVC(kernel="linear", C=1e10).fit(sample.X, sample.y)
    return int(np.count_nonzero((sample.X @ svc.coef_[0] + svc.intercept_[0] > 0) != sample.y))


def _faster(work: str, ours: float, name: str, baseline: float, right: bool = True) -> Row:
    ratio = baseline / ours
    result = f"{ratio:.0f}× faster" + ", but wrong" * (not right)
    return Row(work, duration(ours), f"{name}: {duration(baseline)}", result, "30× faster", ratio >= 30 and right)


def maximum_margin() -> Row:
    """SVC's time depends much on the gap that the points happen to leave, so take the median of several samples."""
    samples = [workloads.points("half-space", 10_000, seed=seed) for seed in range(5)]
    attempts = [Attempt(sample, LearnerSpec.of("half-space")) for sample in samples]
    _svc_errors(samples[0].first(50))
    ours = np.median([best_of(partial(fit, attempt)) for attempt in attempts])
    baseline = np.median([seconds_of(partial(_svc_errors, sample)) for sample in samples])
    right = all((h := fit(a).hypothesis) and np.array_equal(h.predict(a.sample.X), a.sample.y) for a in attempts)
    row = _faster("Maximum margin, 10,000 points", float(ours), "SVC", float(baseline), right)
    row.goal += ", no example misclassified"
    return row


def rectangle_trials() -> Row:
    experiment, generator = workloads.experiment("rectangle", 176), np.random.default_rng(0)
    ours = best_of(lambda: tally(experiment, TRIALS), 9)
    baseline = best_of(lambda: generator.random((TRIALS, 176, 2)), 9)
    ratio, name = ours / baseline, f"Generator.random: {duration(baseline)}"
    return Row("10,000 rectangle trials, m = 176", duration(ours), name, f"{ratio:.1f}×", "at most 5×", ratio <= 5)


def half_plane_trials() -> Row:
    experiment = workloads.experiment("half-space", 200)
    samples = [experiment.attempt(trial).sample for trial in range(SVC_TRIALS)]
    ours = best_of(lambda: tally(experiment, TRIALS), 3)
    baseline = seconds_of(lambda: [_svc_errors(sample) for sample in samples]) * TRIALS / SVC_TRIALS
    return _faster("10,000 half-plane trials, m = 200", ours, f"SVC loop (scaled from {SVC_TRIALS} fits)", baseline)


def planted_dnf() -> Row:
    attempts = [Attempt(workloads.planted_dnf(1_000, seed), LearnerSpec.of("k-term-dnf", k=3)) for seed in range(5)]
    times = [best_of(partial(fit, attempt), 2) for attempt in attempts]
    found = sum(fit(attempt).verdict == "consistent" for attempt in attempts)
    ours = f"{duration(float(np.median(times)))} (slowest {duration(max(times))})"
    work, goal = "Planted 3-term DNF, n = 50, m = 1,000", "found, within a second"
    return Row(work, ours, "", f"{found} of 5 found", goal, found == 5 and max(times) < 1)


def fewest_errors(class_id: str) -> Row:
    spec = LearnerSpec.of(class_id, "fewest-errors")
    attempt = Attempt(workloads.points(class_id, 1_000, noise=0.1), spec)
    ours, proved = best_of(lambda: fit(attempt), 3), bool(fit(attempt).optimal)
    work, result = f"Fewest errors, {spec.noun}, 1,000 noisy points", "proved best" if proved else "not proved"
    return Row(work, duration(ours), "", result, "under 0.5 s", proved and ours < 0.5)


def agnostic_minima() -> Iterator[Row]:
    """On as many draws as the bound asks for at the default ε and δ, and under the budget that draws get."""
    for class_id, target, noise, m, limit in (
        ("rectangle", "disc(0.5, 0.5, 0.35)", 0.0, 12_607, 3),
        ("half-space", "disc(0.3, 0.3, 0.5)", 0.0, 10_242, 3),
        ("rectangle", workloads.TARGETS["rectangle"], 0.1, 20_496, 10),
    ):
        scene = setup_edits.for_trials(
            None, class_id=class_id, learner_id="fewest-errors", target=target, m=m, noise=noise
        )
        attempts = [scene.experiment.attempt(trial) for trial in range(5)]
        slowest = max(seconds_of(partial(fit, attempt)) for attempt in attempts)
        proved = sum(bool(fit(attempt).optimal) for attempt in attempts)
        labels = f"η = {noise}" if noise else "a disc as target"
        work = f"Fewest errors, {class_id}, {m:,} draws, {labels}, slowest of 5"
        yield Row(work, duration(slowest), "", f"{proved} proved best", f"{limit} s", proved == 5 and slowest <= limit)


def errors_against_k() -> Row:
    scene = setup_edits.for_trials(None, class_id="intervals", k=3, m=1_000, noise=0.1)
    selection = Selection.of(scene.oracle, scene.spec, scene.m, scene.view.test_size, scene.delta)
    ours = best_of(lambda: list(errors_by_k(selection, 0)))
    return Row("Errors against k = 1…20, intervals, 1,000 noisy draws", duration(ours), "", "", "0.2 s", ours < 0.2)


def greedy_tree() -> Row:
    from sklearn.tree import DecisionTreeClassifier  # type: ignore[import-untyped]

    sample, depth = workloads.points("half-space", 10_000, noise=0.1), 8
    ours = best_of(partial(fit, Attempt(sample, LearnerSpec.of("decision-tree", k=depth))))
    baseline = best_of(partial(DecisionTreeClassifier(criterion="entropy", max_depth=depth).fit, sample.X, sample.y))
    work, ratio = f"Greedy tree of depth {depth}, 10,000 noisy points", ours / baseline
    return Row(work, duration(ours), f"scikit-learn: {duration(baseline)}", f"{ratio:.1f}×", "at most 2×", ratio <= 2)


def boosting() -> Row:
    from sklearn.ensemble import AdaBoostClassifier  # type: ignore[import-untyped]

    sample = workloads.points("half-space", 10_000, noise=0.1)
    ours = best_of(partial(fit, Attempt(sample, LearnerSpec.of("boosted-stumps", k=200))))
    baseline = best_of(partial(AdaBoostClassifier(n_estimators=200).fit, sample.X, sample.y), 3)
    work, ratio = "AdaBoost, 200 rounds on 10,000 noisy points", baseline / ours
    return Row(
        work, duration(ours), f"scikit-learn: {duration(baseline)}", f"{ratio:.0f}× faster", "5× faster", ratio >= 5
    )


def wide_cnf() -> Row:
    seconds, megabytes = in_new_process(scaling.cost, scaling.learn_cnf, 8_000)
    met = seconds < 10 and not megabytes >= 500
    return Row("2-CNF, 8,000 × 120", duration(seconds), "", f"{megabytes:.0f} MB", "seconds, under 500 MB", met)


def million_point_csv() -> Row:
    sample = workloads.points("rectangle", 1_000_000)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "points.csv")
        np.savetxt(path, np.c_[sample.X, sample.y], ["%.6f", "%.6f", "%d"], ",", header="x,y,label", comments="")
        readers = partial(load, path), partial(np.loadtxt, path, delimiter=",", skiprows=1)
        ours, baseline = np.min([[seconds_of(read, time.process_time) for read in readers] for _ in range(7)], axis=0)
    name, ratio = f"`numpy.loadtxt`: {duration(baseline)}", ours / baseline
    work = "Import of a CSV of 1,000,000 points with six decimals, processor time"
    return Row(work, duration(ours), name, f"{ratio:.1f}×", "at most 2.5×", bool(ratio <= 2.5))
