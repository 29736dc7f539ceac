"""The proofs: a few lines of argument, each in symbols and then in the numbers of the scene."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pac_explorer.scene.scene import Scene
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.graphics import Shape
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, note

if TYPE_CHECKING:
    from pac_explorer.views.proofs.proof import Proof


def proof_ids() -> list[str]:
    from pac_explorer.views.proofs.catalog import PROOFS

    return [proof.id for proofs in PROOFS.values() for proof in proofs]


def proofs_for(scene: Scene) -> list[Proof]:
    """The proofs about the scene's learner. Those that can run now come first."""
    from pac_explorer.views.proofs.catalog import PROOFS  # the first screen needs none

    learner = scene.online_learner
    named = (f"online-{learner.id}",) if learner else scene.spec.learner.proofs
    found = [proof for proof in PROOFS.get(scene.run_kind, ()) if proof.id in named or proof.also_for(scene)]
    return sorted(found, key=lambda proof: proof.needs_draws and not scene.draws_on)


def chosen_proof(scene: Scene) -> Proof | None:
    proofs = proofs_for(scene)
    return next((proof for proof in proofs if proof.id == scene.view.proof), proofs[0] if proofs else None)


def opening(proof: Proof | None, scene: Scene) -> Scene:
    """The scene with a proof open, and with the chart that it speaks of."""
    chart = proof.chart if proof and proof.chart and scene.draws_on else scene.view.chart
    return scene.showing(panel="proof", chart=chart)


def marks_of_proof(run: Run) -> Iterator[tuple[Shape, str]]:
    proof = chosen_proof(run.scene) if run.panel == "proof" else None
    if proof:
        yield from proof.marks(run)


def next_line(run: Run, by: int = 1) -> Scene:
    proof = chosen_proof(run.scene)
    total = len(proof.steps) if proof else 1
    stage = max(1, min(run.view.proof_stage or total, total) + by)
    return run.scene.showing(proof_stage=stage if stage < total else None)


def without_a_proof(run: Run) -> str:
    """Why there is no proof to show."""
    if not run.built_in:
        return "The proofs are about the built-in learners."
    if run.scene.log_size is None and not run.scene.vc_at_most:
        return "No bound is known here for this class, so there is no proof to show."
    return "The bounds for this algorithm rest on results that are too long to prove here."


def proof_card(run: Run) -> Card:
    proof = chosen_proof(run.scene)
    if proof is None:
        return Card([note(without_a_proof(run))])
    stage = run.view.proof_stage
    paragraphs = [Paragraph(proof.title, "strong"), *proof.paragraphs(run, stage)]
    if stage is None:
        actions = [ActionSpec("Line by line", "Hide the proof, to reveal one line at a time", showing(proof_stage=1))]
    else:
        actions = [
            ActionSpec("◀", "Hide the last line", lambda _: next_line(run, -1), enabled=stage > 1),
            ActionSpec("Next line", "Reveal one more line", lambda _: next_line(run)),
            ActionSpec("All", "Show the whole proof", showing(proof_stage=None)),
        ]
    others = [_switch(other) for other in proofs_for(run.scene) if other is not proof]
    if others:
        actions.append(ActionSpec("Other proofs", "The other proofs about this learner", menu=others))
    return Card(paragraphs, actions, actions_first=True)


def _switch(proof: Proof) -> ActionSpec:
    return ActionSpec(proof.title, edit=lambda scene: opening(proof, scene.showing(proof=proof.id, proof_stage=None)))
