"""The steps of a proof, whose formulas join into chains that stay in view."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec import structs

from pac_explorer.markup.blocks import Block, Blocks, Chain, DisplayMath
from pac_explorer.markup.outline import Division, Part, Parts, Pause

_RELATIONS = (
    "le leq leqslant ge geq geqslant lt gt ne neq approx equiv sim simeq ll gg lesssim gtrsim coloneqq propto "
    "subset subseteq supset supseteq implies iff Rightarrow Leftrightarrow Longrightarrow overset stackrel underset"
)
_RELATION = re.compile(rf"\\(?:{_RELATIONS.replace(' ', '|')})(?![a-zA-Z])|:?=|[<>≤≥≠≈≡⊆⊂]")
_TOKEN = re.compile(r"\\(?:left|right)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.)|\\[a-zA-Z]+|\\.|:=|.", re.DOTALL)
_OPENING = re.compile(r"[(\[{]|\\[{]|\\left[^a-zA-Z]|\\(?:begin|langle|lceil|lfloor)$")
_CLOSING = re.compile(r"[)\]}]|\\[}]|\\right[^a-zA-Z]|\\(?:end|rangle|rceil|rfloor)$")


@dataclass(frozen=True)
class Step:
    """One step of a proof, with the names of what it lights in the picture."""

    blocks: Blocks  # for a reader, who has the earlier steps above it
    earlier: Blocks  # the formulas so far, but for the chain that it continues
    on_a_slide: Blocks  # that chain whole, and its own words
    lights: tuple[str, ...] = ()


def has_steps(proof: Division) -> bool:
    return any(isinstance(part, Division) and part.kind == "step" for part in proof.parts)


def steps_in(proof: Division) -> list[Division]:
    """What stands between the steps is a step too."""
    steps: list[Division] = []
    loose: list[Part] = []
    for part in (*proof.parts, Pause()):
        is_step = isinstance(part, Division) and part.kind == "step"
        if not (is_step or isinstance(part, Pause)):
            loose.append(part)
            continue
        steps += _as_a_step(tuple(loose))
        loose = []
        if isinstance(part, Division):
            steps.append(part)
    return steps


def _as_a_step(parts: Parts) -> list[Division]:
    return [Division("step", (), parts)] if parts else []


def lights_of(step: Division) -> tuple[str, ...]:
    return tuple(step.get("light").replace(",", " ").split())


def at_its_relation(latex: str) -> tuple[str, str] | None:
    """What stands before the first relation outside all brackets, and the rest. None if there is no such relation."""
    depth = 0
    for token in _TOKEN.finditer(latex):
        if depth == 0 and _RELATION.fullmatch(token[0]):
            return latex[: token.start()].strip().removesuffix("&").strip(), latex[token.start() :].strip()
        depth += bool(_OPENING.match(token[0])) - bool(_CLOSING.match(token[0]))
    return None


def _chains(formulas: Sequence[str]) -> list[Block]:
    """Each formula by itself, or as one row of the chain that it belongs to."""
    groups: list[list[tuple[str, str]]] = []
    for latex in formulas:
        row = at_its_relation(latex) or (latex, "")
        if groups and not row[0]:
            groups[-1].append(row)
        else:
            groups.append([row])
    blocks: list[Block] = []
    for rows in groups:
        if len(rows) == 1:
            blocks.append(DisplayMath(formulas[len(blocks)]))
        else:
            blocks += [Chain(tuple(rows), place, place + 1) for place in range(len(rows))]
    return blocks


def derivation(steps: Sequence[tuple[Blocks, tuple[str, ...]]]) -> list[Step]:
    """From the blocks and the lights of each step."""
    rows = iter(_chains([block.latex for blocks, _ in steps for block in blocks if isinstance(block, DisplayMath)]))
    so_far: list[Block] = []
    derived = []
    for blocks, lights in steps:
        own = tuple(next(rows) if isinstance(block, DisplayMath) else block for block in blocks)
        formulas = [block for block in own if isinstance(block, DisplayMath | Chain)]
        earlier, on_a_slide = tuple(so_far), own
        continued = [each for each in formulas if isinstance(each, Chain) and _continues(each, so_far)]
        if continued:
            whole = structs.replace(continued[-1], start=0, lights_last=True)
            earlier, on_a_slide = earlier[:-1], (whole, *(block for block in own if block not in continued))
        derived.append(Step(own, earlier, on_a_slide, lights))
        for formula in formulas:
            if isinstance(formula, Chain) and formula.start:
                so_far[-1] = structs.replace(formula, start=0)
            else:
                so_far.append(formula)
    return derived


def _continues(row: Chain, so_far: list[Block]) -> bool:
    return bool(row.start and so_far) and isinstance(so_far[-1], Chain) and so_far[-1].rows == row.rows
