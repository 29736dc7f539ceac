"""The kinds of run. A new one is a file here, with its line below and its `RunKind`."""

from pac_explorer.jobs.work import Work
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene.scene import RunKind, Scene
from pac_explorer.views.run import Run
from pac_explorer.views.runs.adversary import AdversaryRun
from pac_explorer.views.runs.batch import BatchRun
from pac_explorer.views.runs.online import OnlineRun
from pac_explorer.views.runs.own_learner import OwnLearnerRun
from pac_explorer.views.symbols import USUAL, Symbols

_RUNS: dict[RunKind, type[Run]] = {
    RunKind.BATCH: BatchRun,
    RunKind.OWN_LEARNER: OwnLearnerRun,
    RunKind.ONLINE: OnlineRun,
    RunKind.ADVERSARY: AdversaryRun,
}


def run_for(
    scene: Scene,
    work: Work | None = None,
    test: Sample | None = None,
    test_labelled: bool = True,
    symbols: Symbols = USUAL,
) -> Run:
    """Without `work`, each result is worked out on the spot."""
    return _RUNS[scene.run_kind](scene, work or Work(), test, test_labelled, symbols)
