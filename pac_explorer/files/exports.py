"""Results as CSV and LaTeX."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.bounds import Bound
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import LATEX, latex_text
from pac_explorer.model.core.sample import Array, Names, Sample
from pac_explorer.model.experiments.trials import Tally

MOST_LATEX_CELLS = 20_000


def trials_csv(tally: Tally) -> Iterator[str]:
    """One row a run. The errors are blank where a run has no hypothesis."""
    realizability = tally.realizability
    scored = realizability.event != "error"
    score_heading = realizability.event.replace(" ", "_")
    yield f"run,true_error,{score_heading},failed\n" if scored else "run,true_error,failed\n"
    runs = zip(tally.true_errors.tolist(), tally.scores.tolist(), tally.failed.tolist(), strict=True)
    for number, (error, score, failed) in enumerate(runs, 1):
        values = (error, score) if scored else (error,)
        cells = ["" if math.isnan(value) else repr(value) for value in values]
        yield f"{number},{','.join(cells)},{'yes' if failed else 'no'}\n"
        if number % 2_000 == 0:
            heartbeat(number / tally.count)


def hypothesis_latex(h: Concept, names: Names) -> str:
    relation = h.relation.replace(":", r"\colon")
    return rf"\[ h{relation} {h.write(names, LATEX)} \]"


def table_latex(sample: Sample, says: Callable[[Array], Array] | None) -> str:
    limits.require_at_most(sample.X.size, MOST_LATEX_CELLS, "cells of LaTeX")
    labels = {"label": sample.y}
    if says is not None:
        labels["$h$ says"] = says(np.arange(sample.m))
    rows = [[f"${LATEX.name(name)}$" for name in sample.names] + list(labels)]
    for i, x in enumerate(sample.X.tolist()):
        rows.append([f"${LATEX.number(v, 6)}$" for v in x] + [f"${LATEX.sign(y[i])}$" for y in labels.values()])
    columns = f"{'c' * sample.n}|{'c' * len(labels)}"
    if sample.row_names:
        # The braces keep a leading [ or * from being read as an option of \\.
        rows = [[f"{{{latex_text(name)}}}", *row] for name, row in zip(("", *sample.row_names), rows, strict=True)]
        columns = "l|" + columns
    header, *body = (" & ".join(row) + r" \\" for row in rows)
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *body, r"\end{tabular}"])


def bounds_latex(bounds: Sequence[Bound], epsilon: float, delta: float) -> str:
    return "\n".join(
        f"% {bound.name}. {bound.condition}".rstrip(". ") + "\n" + rf"\[ {bound.typeset()} \]" + "\n"
        rf"\[ {bound.typeset(epsilon, delta)}, \quad m = {bound.m_for(epsilon, delta)} \]"
        for bound in bounds
    )
