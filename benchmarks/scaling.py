"""Time and peak memory at the usual size and at ten times it, each in a process of its own."""

import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TypeAlias

from benchmarks import workloads
from benchmarks.measure import Row, best_of, duration, in_new_process, peak_megabytes
from pac_explorer.files.examples_csv import examples_csv
from pac_explorer.files.opening import open_examples
from pac_explorer.files.tables import Choices
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import Attempt, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import tally

Work: TypeAlias = Callable[[], object]


def cost(prepare: Callable[[int], Work], size: int) -> tuple[float, float]:
    """Seconds, and the peak megabytes of the whole process. Only the first run pays for imports."""
    return best_of(prepare(size), 2), peak_megabytes()


def learn_points(class_id: str, m: int) -> Work:
    return partial(fit, Attempt(workloads.points(class_id, m), LearnerSpec.of(class_id)))


def learn_noisy(class_id: str, m: int) -> Work:
    return partial(
        fit, Attempt(workloads.points(class_id, m, noise=0.1), LearnerSpec.of(class_id, "fewest-errors"), 60.0)
    )


def learn_cnf(m: int) -> Work:
    return partial(fit, Attempt(*workloads.wide_table(m)))


def learn_dnf(m: int) -> Work:
    return partial(fit, Attempt(workloads.planted_dnf(m, 0), LearnerSpec.of("k-term-dnf", k=3)))


def run_trials(class_id: str, m: int, count: int) -> Work:
    return partial(tally, workloads.experiment(class_id, m), count)


def read_csv(folder: Path, m: int) -> Work:
    return partial(open_examples, folder / f"{m}.csv", Choices())


def _row(work: str, prepare: Callable[[int], Work], size: int) -> Row:
    (usual, held), (tenfold, most) = (in_new_process(cost, prepare, count) for count in (size, 10 * size))
    return Row(
        work.format(f"{10 * size:,}"),
        f"{duration(tenfold)}, {most:.0f} MB",
        f"at {size:,}: {duration(usual)}, {held:.0f} MB",
        f"{tenfold / usual:.1f}× the time",
        "",
        None,
    )


def _import_row(work: str, sample: Sample) -> Row:
    with tempfile.TemporaryDirectory() as folder:
        for m in (sample.m // 10, sample.m):
            Path(folder, f"{m}.csv").write_text("".join(examples_csv(sample.first(m))), encoding="utf-8")
        return _row(work, partial(read_csv, Path(folder)), sample.m // 10)


def rows() -> Iterator[Row]:
    yield _row("Tightest fit, {} points", partial(learn_points, "rectangle"), 100_000)
    yield _row("Maximum margin, {} points", partial(learn_points, "half-space"), 100_000)
    yield _row("Fewest errors, rectangle, {} noisy points", partial(learn_noisy, "rectangle"), 1_000)
    yield _row("Fewest errors, half-space, {} noisy points", partial(learn_noisy, "half-space"), 1_000)
    yield _row("2-CNF, {} × 120", learn_cnf, 8_000)
    yield _row("Planted 3-term DNF, {} × 50", learn_dnf, 1_000)
    yield _import_row("Import of a CSV of {} points", workloads.points("rectangle", 1_000_000))
    yield _import_row("Import of a CSV of {} × 120 bits", workloads.wide_table(100_000)[0])
    yield _row("{} rectangle trials, m = 176", partial(run_trials, "rectangle", 176), 10_000)
    yield _row("{} half-plane trials, m = 200", partial(run_trials, "half-space", 200), 10_000)
    yield _row("{} conjunction trials, n = 10, m = 100", partial(run_trials, "conjunction", 100), 10_000)
