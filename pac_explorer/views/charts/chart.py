"""What a chart is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from pac_explorer.jobs.work import Job
from pac_explorer.model.core import limits
from pac_explorer.scene.scene import RunKind, Scene
from pac_explorer.scene.setup_edits import with_m
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.cards import Card
from pac_explorer.views.graphics import Figure
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note

ALL_AT_ONCE = frozenset({RunKind.BATCH, RunKind.OWN_LEARNER})
BUILT_IN = frozenset({RunKind.BATCH})
ONLINE = frozenset({RunKind.ONLINE})


@dataclass(frozen=True)
class ChartContent:
    """A chart as it is drawn for one run: its figure, and the text beside it."""

    figure: Figure | None
    card: Card
    gist: Sequence[Paragraph] | None = None  # for the stage, where the card says too much


@dataclass(frozen=True)
class Chart:
    """One entry of the catalog of charts: how it is drawn, and when it is offered."""

    id: str
    name: str
    tip: str
    draw: Callable[[Run], ChartContent]
    suits: Callable[[Scene], bool] = lambda scene: True
    needs_draws: bool = True
    reveals_target: bool = True  # so it is not drawn while the target is hidden
    tab: str = ""  # its name in the analysis pane, if `name` is too long there
    needs: str = ""  # a sentence on the scenes that it suits
    runs: frozenset[RunKind] = ALL_AT_ONCE  # those that it is offered for
    long_text: bool = False  # its figure is lower in the pane, to leave room for that
    text_first: bool = False  # its figure grows and shrinks, which must not move its buttons
    stands_alone: bool = False  # it is not about the present h, so a slide shows no verdict or errors beside it
    over_k: bool = False  # the transport bar can move k beside it
    follows_draws: bool = False  # it changes from draw to draw, and is quick to work out


def span(scene: Scene) -> int:
    """A round sample size that covers m, and so changes seldom."""
    rounds = (digit * 10**power for power in range(2, 8) for digit in (2, 5, 10))
    return min(next(end for end in rounds if end >= scene.m), limits.most_examples(scene.n, scene.bits))


def caveats(run: Run) -> list[Paragraph]:
    """The warning that a chart of a bound, or of the numbers of its proof, needs when its assumptions fail."""
    if not run.unsound:
        return []
    why = "The assumptions of the bound fail here"
    return [Paragraph(f"{why}: h is tested on another distribution." if run.oracle.shifted else f"{why}.", "bad")]


def saying(text: str) -> ChartContent:
    """Content with this text in the place of a figure."""
    return ChartContent(None, Card([note(text)]))


def needing_few_examples(run: Run, what_it_shows: str, suitable: int) -> ChartContent:
    """Content that says how many examples there are instead, and offers a sample of the right size."""
    scene = run.scene
    text = (
        f"{what_it_shows} This scene has {run.sample.m:,}." if run.sample.m else f"{what_it_shows} There are none yet."
    )
    offer = ActionSpec(f"Set m to {suitable}", "Use the first examples of this sample", partial(with_m, m=suitable))
    may_resize = scene.draws_on and scene.shows("transport")
    return ChartContent(None, Card([note(text)], [offer] if may_resize else []))


def waiting(job: Job[Any]) -> ChartContent:
    """Content that says why the job has no result yet."""
    state = "Cancelled." if job.cancelled else "Working…"
    return ChartContent(None, Card([note(job.refusal or state)], job=job))
