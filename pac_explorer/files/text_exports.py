"""The results on screen that can be exported as text."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from pac_explorer.files import exports
from pac_explorer.files.examples_csv import examples_csv
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.charts.bounds import bounds_of
from pac_explorer.views.charts.trials import trials_of
from pac_explorer.views.facts import read
from pac_explorer.views.run import Run
from pac_explorer.views.table import table_picture

_MOST_COPIED, _MOST_PREVIEWED = 10_000_000, 2_000


@dataclass(frozen=True)
class TextExport:
    """One kind of result that can be copied or saved as text: how it is written, and when a run has it."""

    name: str
    stem: str  # of the suggested name of its file
    suffix: str
    about: str
    pieces: Callable[[Run], Iterable[str]]
    possible: Callable[[Run], object] = lambda run: True

    opening: bytes = b""

    def write(self, run: Run) -> str:
        """The whole text, for the clipboard."""
        pieces, size = [], 0
        for piece in self.pieces(run):
            size += len(piece)
            if size > _MOST_COPIED:
                raise InputError(
                    f"That is more than the {_MOST_COPIED:,} characters that the clipboard takes. Save it."
                )
            pieces.append(piece)
        return "".join(pieces)

    def file(self, run: Run) -> Iterator[bytes]:
        yield self.opening
        yield from (piece.encode() for piece in self.pieces(run))

    def preview(self, run: Run) -> str:
        """Its first lines, where they are quick to make."""
        parts = run.hypothesis.size()[0] if run.hypothesis else 0
        if max(run.sample.X.size, parts) > _MOST_PREVIEWED or self.pieces is _trials:
            return self.about
        lines = self.write(run).splitlines()
        shown = [f"{line[:60]}…" if len(line) > 60 else line for line in lines[:10]]
        if len(lines) > 10:
            shown.append("…")
        return "\n".join(shown)


def _trials(run: Run) -> Iterator[str]:
    """As many runs as the chart has counted, which after Cancel are fewer than were asked for."""
    shown = trials_of(run).value if run.view.chart == "trials" else None
    job = run.work.result("export", tally, run.experiment, shown[0].count if shown else run.view.trials)
    if job.value is None:
        raise InputError(job.refusal)
    return exports.trials_csv(job.value)


def _has_formula(run: Run) -> bool:
    return read(run, "hypothesis") is not None


def _has_trials(run: Run) -> bool:
    on_show = run.view.chart == "trials" and run.reveals(Secret.OPEN_CHART) and run.reveals(Secret.ANSWER)
    return run.knows_truth and (on_show or run.reveals(Secret.OTHER_CHARTS))


TEXT_EXPORTS = (
    TextExport(
        "Hypothesis as LaTeX",
        "hypothesis",
        ".tex",
        "A displayed formula. Names that are words need the package amsmath.",
        lambda run: [exports.hypothesis_latex(run.hypothesis or NEVER, run.scene.names)],
        _has_formula,
    ),
    TextExport(
        "Hypothesis as text",
        "hypothesis",
        ".txt",
        "In full precision, in the form that the Target field reads.",
        lambda run: [(run.hypothesis or NEVER).write(run.scene.names)],
        _has_formula,
    ),
    TextExport(
        "Table as LaTeX",
        "table",
        ".tex",
        "A tabular of the examples, with what h says.",
        lambda run: [exports.table_latex(run.sample, table_picture(run).says)],
    ),
    TextExport(
        "Bounds as LaTeX",
        "bounds",
        ".tex",
        "Each bound of this learner, in symbols and in numbers.",
        lambda run: [exports.bounds_latex(bounds_of(run), run.scene.epsilon, run.scene.delta)],
        lambda run: run.reveals(Secret.GUARANTEE) and bounds_of(run),
    ),
    TextExport(
        "Examples as CSV",
        "examples",
        ".csv",
        "One row for each example on show.",
        lambda run: examples_csv(run.sample),
        opening=codecs.BOM_UTF8,  # without it, Excel reads the names in a code page
    ),
    TextExport(
        "Trials as CSV",
        "trials",
        ".csv",
        "One row for each trial, with its true error and whether it failed.",
        _trials,
        _has_trials,
    ),
)
