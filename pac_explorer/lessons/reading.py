"""A page as a reader has it: in the window, in printed notes and on the web."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.lesson import Page
from pac_explorer.markup.blocks import (
    Block,
    Blocks,
    Conclusion,
    Conditional,
    Emphasised,
    Inlines,
    Link,
    Math,
    Text,
    joined,
    opening_with,
)
from pac_explorer.markup.outline import Division, Part, Parts, Prose, divisions, is_own_slide
from pac_explorer.scene.scene import Scene
from pac_explorer.views.live.composing import Composer
from pac_explorer.views.live.derivation import Step, derivation, has_steps, lights_of, steps_in
from pac_explorer.views.live.filling import Filler, filled
from pac_explorer.views.live.included import with_included
from pac_explorer.views.live.values import values_of_scene
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import USUAL, Symbols
from pac_explorer.views.text import words_of


@dataclass(frozen=True)
class Reading:
    """A page's text, with its live numbers still to be filled in."""

    before: Blocks  # the question, if there is one
    after: Blocks = ()


def in_order(parts: Parts, medium: str) -> Iterator[Part]:
    """The parts for "reading" or for "slides", with the fences around them taken away."""
    for part in with_included(parts):
        if isinstance(part, Division) and part.kind in (medium, "text", "task") and not part.has("focus"):
            yield from in_order(part.parts, medium)
        elif not (isinstance(part, Division) and part.kind in {"reading", "slides", "notes"} - {medium}):
            yield part


def steps_of(proof: Division, page: Page, composer: Composer, is_first: bool) -> list[Step]:
    """The first proof of a page may continue a chain of the page before."""
    earlier = page.around.earlier_steps if is_first else ()
    silent = Composer(page.around.context)  # for their footnotes are not this page's
    steps = [(silent.parts(step.parts), ()) for step in earlier]
    own = [(composer.parts(step.parts), lights_of(step)) for step in steps_in(proof)]
    return derivation([*steps, *own])[len(steps) :]


def reading_of(page: Page, with_links: bool = False) -> Reading:
    """With links, a step of a proof offers to light what it speaks of."""
    key = f"reading {with_links}"
    if key not in page.derived:
        page.derived[key] = _reading(page, with_links and page.has_scene)
    reading: Reading = page.derived[key]
    return reading


def _reading(page: Page, with_links: bool) -> Reading:
    composer = Composer(page.around.context)
    parts = [part for part in in_order(page.parts, "reading") if not is_own_slide(part)]
    proofs = [part for part in parts if isinstance(part, Division) and part.kind == "proof"]
    halves: list[list[Block]] = [[]]
    for part in parts:
        if isinstance(part, Division) and part.kind == "question" and len(halves) == 1:
            halves[-1] += composer.footnotes()
            halves.append([])
        elif isinstance(part, Division) and part.kind == "proof":
            halves[-1] += _proof(part, page, composer, proofs, with_links)
        elif not (page.task and isinstance(part, Division) and part.kind == "solution"):
            halves[-1] += composer.part(part)
    halves[-1] += composer.footnotes()
    return Reading(*map(tuple, halves))


def _proof(proof: Division, page: Page, composer: Composer, proofs: list[Division], with_links: bool) -> Blocks:
    is_first = proof is proofs[0]
    blocks: Blocks = ()
    for step in steps_of(proof, page, composer, is_first) if has_steps(proof) else ():
        link = Link(f"light:{' '.join(step.lights)}", ("Show\u00a0it.",))
        blocks += _closing_with((" ", link), step.blocks) if with_links and step.lights else step.blocks
    name = ("Proof, continued",) if is_first and page.around.earlier_steps else ("Proof",)
    title = Emphasised("em", joined([*(composer.line(proof.get("name")) if proof.get("name") else name), "."]))
    blocks = opening_with((title, " "), blocks or composer.parts(proof.parts))
    goes_on = proof is proofs[-1] and page.around.proof_goes_on
    return blocks if goes_on else _closing_with((" ", Math(r"\square")), blocks)


def _closing_with(ending: Inlines, blocks: Blocks) -> Blocks:
    """At the end of the last paragraph, before any remarks about the scene."""
    for place in reversed(range(len(blocks))):
        block = blocks[place]
        if isinstance(block, Text):
            return (*blocks[:place], Text(joined([*block.inlines, *ending])), *blocks[place + 1 :])
        if not isinstance(block, Conditional | Conclusion):
            break
    return (*blocks, Text(ending[1:]))


def composed(page: Page, parts: Parts | str) -> Blocks:
    """Some of a page's text by itself, such as a hint or an option."""
    composer = Composer(page.around.context)
    return (*composer.parts((Prose(parts),) if isinstance(parts, str) else with_included(parts)), *composer.footnotes())


def worded(page: Page, parts: Parts | str, work: Work, symbols: Symbols = USUAL, scene: Scene | None = None) -> Blocks:
    """A question or a task speaks of the scene as it was set, whatever the student has done to it since."""
    return filler_for(page, scene or page.scene, work, symbols).blocks(composed(page, parts))


def filler_for(page: Page, scene: Scene, work: Work, symbols: Symbols) -> Filler:
    return Filler(values_of_scene(scene, work) if page.has_scene else lambda name: None, symbols)


def live_text(page: Page, blocks: Blocks, run: Run) -> Blocks:
    """The numbers are those of the scene on show; but in a task, those of the student's own version of it."""
    if page.task or not page.has_scene:
        return filler_for(page, page.scene, run.work, run.symbols).blocks(blocks)
    return filled(blocks, run)


def notes_of(page: Page, with_solution: bool = True) -> Blocks:
    """For the teacher alone: the notes, and the solution."""
    notes = [composed(page, each.parts) for each in divisions(page.parts, "notes")]
    answer = (Emphasised("strong", ("Answer.",)), " ")
    if with_solution:
        notes += [opening_with(answer, composed(page, each.parts)) for each in divisions(page.parts, "solution")]
    return tuple(block for blocks in notes for block in blocks)


def reply_in_blocks(page: Page, ask: Ask, text: str, work: Work, symbols: Symbols = USUAL) -> Blocks:
    """A reply or a truth in words. An option is typeset as it was offered."""
    option = next((each for each in ask.options if words_of(each) == text), "")
    if option:
        return worded(page, option, work, symbols)
    return (Text((text,)),) if text else ()


def solution_of(page: Page, work: Work, symbols: Symbols = USUAL) -> Blocks:
    """Of a task, in the numbers of this version of its page."""
    solutions = divisions(page.parts, "solution", outside=("question", "notes"))
    return tuple(block for each in solutions for block in worded(page, each.parts, work, symbols))


def heading_of(page: Page) -> Blocks:
    """Nothing, unless the title holds a formula."""
    has_formula = re.search(r"\$|\\\(", page.heading)
    return (Text(Composer(page.around.context).line(page.heading)),) if has_formula else ()
