"""A built-in proof. Its text is Markdown in `resources/proofs`, in the format of a lesson."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from pac_explorer.markup.blocks import Blocks, Boxed, Chain, DisplayMath, Text
from pac_explorer.markup.outline import Division
from pac_explorer.scene.scene import Scene
from pac_explorer.views.graphics import Shape
from pac_explorer.views.live.composing import Composer
from pac_explorer.views.live.context import Context
from pac_explorer.views.live.derivation import Step, derivation, lights_of, steps_in
from pac_explorer.views.live.filling import Filler
from pac_explorer.views.live.included import built_in_proof
from pac_explorer.views.live.values import values_of_run
from pac_explorer.views.run import Run
from pac_explorer.views.text import RULE, Kind, Paragraph, hint, math, note

_KINDS: dict[str, Kind] = {"muted": "note", "good": "good", "bad": "bad"}


@dataclass(frozen=True)
class Proof:
    """One entry of the catalog of proofs: the id of its text, when it is offered, and what it draws."""

    id: str
    needs_draws: bool = True
    chart: str = ""
    marks: Callable[[Run], Iterable[tuple[Shape, str]]] = lambda run: ()
    also_for: Callable[[Scene], bool] = lambda scene: False  # beyond the learners that name it

    @property
    def title(self) -> str:
        return built_in_proof(self.id).heading

    @property
    def statement(self) -> Blocks:
        return _composed(self.id)[0]

    @property
    def steps(self) -> list[Step]:
        return _composed(self.id)[1]

    def caveats(self, run: Run) -> list[Paragraph]:
        if self.needs_draws and run.unsound:
            return [Paragraph("An assumption of this proof fails here.", "bad")]
        if self.needs_draws and run.scene.draws_on and not run.knows_truth:
            return [note("The target is hidden, so this proof's assumptions about it are not checked.")]
        return []

    def paragraphs(self, run: Run, steps: int | None = None) -> list[Paragraph]:
        """As a panel has it, up to so many steps."""
        filler = Filler(values_of_run(run), run.symbols, run)
        paragraphs = [*self.caveats(run), *_paragraphs(filler.blocks(self.statement), "body")]
        for index, step in enumerate(self.steps[:steps]):
            if index:  # a formula comes before its reason, and would seem to follow from the step above
                paragraphs.append(RULE)
            paragraphs += _paragraphs(filler.blocks(step.blocks), "body")
        if self.needs_draws and not run.scene.draws_on and steps is None:
            paragraphs.append(hint("Switch the data to Random to see this proof with numbers."))
        return paragraphs


@cache
def _composed(proof_id: str) -> tuple[Blocks, list[Step]]:
    statement, proof = built_in_proof(proof_id).parts
    assert isinstance(proof, Division)
    composer = Composer(Context())
    steps = [(composer.parts(step.parts), lights_of(step)) for step in steps_in(proof)]
    return composer.part(statement), derivation(steps)


def _paragraphs(blocks: Blocks, kind: Kind) -> Iterator[Paragraph]:
    """One for each block, so that only those whose numbers change are laid out again."""
    for block in blocks:
        if isinstance(block, Boxed) and block.kind in _KINDS:
            yield from _paragraphs(block.blocks, _KINDS[block.kind])
        elif isinstance(block, DisplayMath):
            yield math(block.latex)
        elif isinstance(block, Chain):
            yield from (math(f"{left} {right}".strip()) for left, right in block.shown)
        elif isinstance(block, Text) and len(block.inlines) == 1 and isinstance(block.inlines[0], str):
            yield Paragraph(block.inlines[0], kind)
        else:
            yield Paragraph.of((block,), kind)
