"""Every proof, with what the two about rectangles draw in the picture."""

from collections.abc import Iterator

from pac_explorer.model.classes.rectangle.tightest_fit import outermost
from pac_explorer.scene.scene import RunKind
from pac_explorer.views.charts.mistakes import converts
from pac_explorer.views.graphics import Marks, Region, Shape
from pac_explorer.views.live.for_proofs import strips_with_hits, target_box
from pac_explorer.views.proofs.proof import Proof
from pac_explorer.views.run import Run


def _strip_marks(run: Run) -> Iterator[tuple[Shape, str]]:
    box = target_box(run)
    if box and run.target is None:
        yield Region(box, "target"), "c, consistent with them all"
    counting = run.view.proof_stage not in (1, 2)  # the third step counts the hits
    for strip, hits in strips_with_hits(run):
        if counting and not hits:
            yield Region(strip.box, "strip-empty"), "empty strip"
        else:
            yield Region(strip.box, "strip"), "strip, probability ε/4"


def _box_marks(run: Run) -> Iterator[tuple[Shape, str]]:
    edges = outermost(run.sample)
    if len(edges):
        yield Marks(run.sample.X[edges], "support"), "sets a side of h"


_OF_BATCH_LEARNERS = (
    Proof("strips", marks=_strip_marks),
    Proof("compression"),
    Proof("bounding-box", needs_draws=False, marks=_box_marks),
    Proof("elimination-error", chart="chances"),
    Proof("elimination-fits", needs_draws=False),
    Proof("occam", chart="occam"),
    Proof(
        "finite-class",
        chart="hypotheses",
        also_for=lambda scene: scene.log_size is not None and not scene.spec.learner.minimises_errors,
    ),
    Proof(
        "agnostic",
        chart="curve",
        also_for=lambda scene: scene.log_size is not None and scene.spec.learner.minimises_errors,
    ),
    Proof("growth", also_for=lambda scene: bool(scene.vc_dimension) and not scene.spec.learner.minimises_errors),
    Proof("boosting", needs_draws=False),
)
# Each has the id of its learner, after "online-".
_OF_ONLINE_LEARNERS = (
    Proof("online-elimination", needs_draws=False, chart="survivors"),
    Proof("online-halving", needs_draws=False, chart="survivors"),
    Proof("online-soa", needs_draws=False, chart="survivors"),
    Proof("online-weighted-majority", needs_draws=False, chart="weights"),
    Proof("online-winnow", needs_draws=False, chart="weights"),
    Proof("online-perceptron", needs_draws=False),
    Proof("online-refit", needs_draws=False),
    Proof("streaks", chart="streaks", also_for=converts),
)
PROOFS = {RunKind.BATCH: _OF_BATCH_LEARNERS, RunKind.ONLINE: _OF_ONLINE_LEARNERS}
