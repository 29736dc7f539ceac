"""What a proof is made of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import exp, isinf, log

from pac_explorer.model.core.bounds import Event
from pac_explorer.model.core.notation import latex_number, rounded, whole, whole_from_log
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.fit import no_rows
from pac_explorer.model.experiments.guarantee import proviso
from pac_explorer.scene.scene import Scene
from pac_explorer.views.graphics import Shape
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, hint, math, note


@dataclass(frozen=True, eq=False)
class Claim:
    """One line of a proof, and what it speaks of in the figure."""

    brief: str  # what is left of it once it has folded away
    paragraphs: Sequence[Paragraph]
    roles: tuple[str, ...] = ()
    rows: Array = field(default_factory=no_rows)
    columns: bool = False  # those that h keeps
    shapes: Sequence[tuple[Shape, str]] = ()  # drawn for this line alone, each with its name


@dataclass(frozen=True)
class Proof:
    """One entry of the catalog of proofs: `argue` gives its lines for a run, and `marks` what it draws."""

    id: str
    title: str
    argue: Callable[[Run], Iterator[Claim]]
    needs_draws: bool = True
    chart: str = ""
    marks: Callable[[Run], Iterable[tuple[Shape, str]]] = lambda run: ()
    also_for: Callable[[Scene], bool] = lambda scene: False  # beyond the learners that name it

    def claims(self, run: Run) -> list[Claim]:
        first, *rest = self.argue(run)
        if self.needs_draws and not run.scene.draws_on:
            rest.append(Claim("", [hint("Switch the data to Random to see this proof with numbers.")]))
        elif self.needs_draws and run.unsound:
            warning = Paragraph("An assumption of this proof fails here.", "bad")
            first = replace(first, paragraphs=[warning, *first.paragraphs])
        elif self.needs_draws and not run.knows_truth:
            caveat = note("The target is hidden, so this proof's assumptions about it are not checked.")
            first = replace(first, paragraphs=[*first.paragraphs, caveat])
        return [first, *rest]


def in_numbers(run: Run, latex: str) -> list[Paragraph]:
    return [math(latex)] if run.scene.draws_on else []


def real(value: float) -> str:
    """As LaTeX, to three digits."""
    return latex_number(rounded(value))


def integer(count: int) -> str:
    """As LaTeX, however large it is."""
    return latex_number(whole(count))


def chance(log_chance: float) -> str:
    """e to this power as LaTeX, with a power of ten however far it is from 1."""
    if abs(log_chance) < 600:
        return real(exp(log_chance))
    if isinf(log_chance):
        return r"\text{over } 10^{10^{307}}"
    if abs(log_chance) < 1e6:
        return latex_number(whole_from_log(log_chance))
    return f"10^{{{real(log_chance / log(10))}}}"


def conclusion(run: Run, log_chance: float, event: Event = "error") -> list[Paragraph]:
    """What a bound on the chance of failure amounts to."""
    if not run.scene.draws_on:
        return []
    if run.unsound:
        return [Paragraph("An assumption fails, so this bound does not apply.", "bad")]
    if log_chance >= 0:
        return [note("That is not below 1, so the bound says nothing yet.")]
    if exp(log_chance) > run.scene.delta:
        return [note(f"That is still above δ = {rounded(run.scene.delta)}.")]
    reached = Paragraph(f"That is at most δ = {rounded(run.scene.delta)}.", "good")
    left_out = proviso(run.scene.spec, run.scene.n, event)
    return [reached, note(left_out)] if left_out else [reached]
