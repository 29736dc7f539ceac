"""What a proof is made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import exp, isinf

from pac_explorer.model.core.bounds import Event
from pac_explorer.model.core.notation import rounded
from pac_explorer.model.experiments.guarantee import proviso
from pac_explorer.scene.scene import Scene
from pac_explorer.views.graphics import Shape
from pac_explorer.views.situation import Situation
from pac_explorer.views.text import Paragraph, math, note

Stage = Sequence[Paragraph]


@dataclass(frozen=True)
class Proof:
    id: str
    title: str
    argue: Callable[[Situation], Iterator[Stage]]
    needs_draws: bool = True
    chart: str = ""
    marks: Callable[[Situation], Iterable[tuple[Shape, str]]] = lambda now: ()
    also_for: Callable[[Scene], bool] = lambda scene: False  # beyond the learners that name it

    def stages(self, now: Situation) -> list[Stage]:
        stages = [stage for stage in self.argue(now) if stage]
        if self.needs_draws and not now.scene.draws_on:
            stages.append([note("Turn on random draws to see it in numbers.")])
        elif self.needs_draws and now.unsound:
            stages[0] = [Paragraph("An assumption of this proof fails here.", "bad"), *stages[0]]
        return stages


def in_numbers(now: Situation, text: str) -> Stage:
    return [math(text)] if now.scene.draws_on else []


def chance(log_chance: float) -> str:
    """e to this power, however far it is from 1."""
    if abs(log_chance) < 600:
        return rounded(exp(log_chance))
    if isinf(log_chance):
        return "over e^{1e308}"
    return f"e^{{{rounded(log_chance).replace('-', '−')}}}"


def conclusion(now: Situation, log_chance: float, event: Event = "error") -> Stage:
    """What a bound on the chance of failure amounts to."""
    if not now.scene.draws_on:
        return []
    if now.unsound:
        return [Paragraph("With an assumption broken, this bounds nothing.", "bad")]
    if log_chance >= 0:
        return [note("That is not below 1, so it says nothing yet.")]
    if exp(log_chance) > now.scene.delta:
        return [note(f"That is still above δ = {rounded(now.scene.delta)}.")]
    reached = Paragraph(f"That is at most δ = {rounded(now.scene.delta)}.", "good")
    left_out = proviso(now.scene.method, now.scene.n, event)
    return [reached, note(left_out)] if left_out else [reached]
