"""The entries of the analysis pane. Each answers one question, on one or more pages."""

from dataclasses import dataclass

from pac_explorer.model.core.notation import rounded
from pac_explorer.model.experiments.guarantee import share_lost
from pac_explorer.scene.scene import Scene

# The pages that are no charts.
STEPS, PROOF, SHADING = "algorithm", "proof", "shading"


@dataclass(frozen=True)
class Analysis:
    """One entry of the analysis pane. `views/charts/catalog.py` says which charts it has."""

    id: str
    name: str
    question: str  # may hold {epsilon} and {confidence}
    own_page: str = ""  # one that is no chart, and comes first
    keys: str = ""

    def question_in(self, scene: Scene) -> str:
        confidence = (1 - share_lost(scene.delta) / 100).normalize()
        return self.question.format(epsilon=rounded(scene.epsilon), confidence=f"{confidence:f}")


ANALYSES = {
    analysis.id: analysis
    for analysis in (
        Analysis("steps", "Steps", "How does the algorithm find its hypothesis?", STEPS, "Ctrl+3"),
        Analysis("proof", "Proof", "Why does the algorithm work?", PROOF, "Ctrl+4"),
        Analysis("curve", "Learning curve", "How do the errors change as the sample grows?"),
        Analysis("trials", "Trials", "Over many samples, how often does the true error exceed {epsilon}?"),
        Analysis(
            "sample-complexity",
            "Sample complexity",
            "How many examples give a true error of at most {epsilon}, with probability at least {confidence}?",
        ),
        Analysis("version-space", "Version space", "Which other hypotheses are consistent with the examples?", SHADING),
        Analysis("vc-dimension", "VC dimension", "How many points can the class label in every possible way?"),
        Analysis("overfitting", "Overfitting", "When is a low training error misleading?"),
        Analysis("mistakes", "Mistakes", "How many mistakes does an online learner make?"),
        Analysis("compare", "Compare classes", "Which classes have a hypothesis that is consistent with the examples?"),
    )
}
