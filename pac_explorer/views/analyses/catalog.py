"""The entries of the analysis pane. Each answers one question, on one or more pages."""

from dataclasses import dataclass

from pac_explorer.model.core.notation import rounded
from pac_explorer.model.experiments.guarantee import EVENT_NAMES, confidence_text
from pac_explorer.views.run import Run

# The pages that are no charts.
STEPS, PROOF, SHADING = "algorithm", "proof", "shading"


@dataclass(frozen=True)
class Analysis:
    """One entry of the analysis pane. `views/charts/catalog.py` says which charts it has."""

    id: str
    name: str
    question: str  # may hold {error}, {epsilon} and {confidence}
    own_page: str = ""  # one that is no chart, and comes first
    keys: str = ""

    def question_in(self, run: Run) -> str:
        """With noise, or a target outside the class, ε is a limit on something else than the true error."""
        scene = run.scene
        event = run.realizability.event if run.realizability else "error"
        if run.realizability is None and scene.draws_on and scene.noise:
            event = "target error"
        numbers = {"epsilon": rounded(scene.epsilon), "confidence": confidence_text(scene.delta)}
        return self.question.format(error=EVENT_NAMES[event], **numbers)


ANALYSES = {
    analysis.id: analysis
    for analysis in (
        Analysis("steps", "Steps", "How does the algorithm find its hypothesis?", STEPS, "Ctrl+3"),
        Analysis("proof", "Proof", "Why does the algorithm work?", PROOF, "Ctrl+4"),
        Analysis("curve", "Learning curve", "How do the errors change as the sample grows?"),
        Analysis("trials", "Trials", "Over many samples, how often does the {error} exceed {epsilon}?"),
        Analysis(
            "sample-complexity",
            "Sample complexity",
            "How many examples bring the {error} down to {epsilon}, with probability at least {confidence}?",
        ),
        Analysis("version-space", "Version space", "Which other hypotheses are consistent with the examples?", SHADING),
        Analysis("vc-dimension", "VC dimension", "How many points can the class label in every possible way?"),
        Analysis("overfitting", "Overfitting", "When is a low training error misleading?"),
        Analysis("mistakes", "Mistakes", "How many mistakes does an online learner make?"),
        Analysis("compare", "Compare classes", "Which classes have a hypothesis that is consistent with the examples?"),
    )
}
