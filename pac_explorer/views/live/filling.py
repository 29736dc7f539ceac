"""Filling a text with the live numbers of a scene, in a chosen notation."""

import re
from collections.abc import Iterable

from pac_explorer.markup.blocks import (
    Block,
    Blocks,
    Boxed,
    Conclusion,
    Conditional,
    Inline,
    Inlines,
    Live,
    Math,
    Text,
    joined,
)
from pac_explorer.markup.rewriting import TextRewriter
from pac_explorer.model.core.notation import rounded
from pac_explorer.model.experiments.guarantee import proviso
from pac_explorer.views.facts.fact import Certainty
from pac_explorer.views.live.values import (
    IN_A_FORMULA,
    PENDING,
    Value,
    Values,
    computed,
    holds,
    known_beginning,
    values_of_run,
)
from pac_explorer.views.run import Run
from pac_explorer.views.symbols import Symbols

_MISSING = Value("?", r"\text{?}")
# A number that is no index, exponent or argument, so that another one beside it multiplies it.
_ENDS_IN_A_FACTOR = re.compile(r"(?<![\^_\d.])(?<!frac)(?<!binom)(?:\d[\d.]*|@\{[^{}]+\}|@[\w-]+)\s*$")
_HEDGED = re.compile(r"(?:about|roughly|around|approximately|≈|at least)\s*$", re.IGNORECASE)


def filled(blocks: Blocks, run: Run) -> Blocks:
    return Filler(values_of_run(run), run.symbols, run).blocks(blocks)


class Filler(TextRewriter):
    """Puts in the values. One that the scene lacks, or hides for now, is a question mark."""

    def __init__(self, values: Values, symbols: Symbols, run: Run | None = None) -> None:
        self._values, self._symbols, self._run = values, symbols, run
        self._lacks_a_value = False

    def _value(self, formula: str) -> tuple[Value, str]:
        """With what follows a name, and is no part of it."""
        rest = ""
        if re.fullmatch(r"@[\w-]+", formula):
            name = known_beginning(formula[1:])
            if not name:
                return Value(formula, rf"\text{{{formula}}}"), ""
            formula, rest = f"@{name}", formula[1 + len(name) :]
        value = computed(formula, self._values)
        self._lacks_a_value |= value is None
        return value or _MISSING, rest

    def formula(self, latex: str) -> str:
        def written(found: re.Match[str]) -> str:
            if found[0] == r"\@":
                return "@"
            value, rest = self._value(found[1] or found[2])
            is_compound = value.number is not None and re.search(r"^-|\^|\\cdot", value.latex)
            binds_closely = latex[found.end() :].startswith(("^", "!")) or latex[: found.start()].endswith("/")
            number = f"({value.latex})" if is_compound and binds_closely else f"{{{value.latex}}}"
            if value.number is not None and _ENDS_IN_A_FACTOR.search(
                latex[max(0, found.start() - 200) : found.start()]
            ):
                number = rf"\cdot {number}"  # or 2@m would read as 250
            return number + rest

        return self._symbols.in_latex(IN_A_FORMULA.sub(written, latex) if "@" in latex else latex)

    def inlines(self, inlines: Inlines) -> Inlines:
        written: list[Inline] = []
        for inline in inlines:
            if isinstance(inline, Live):
                is_hedged = bool(written and isinstance(written[-1], str) and _HEDGED.search(written[-1]))
                written += self._live(inline, is_hedged)
            else:
                written += self.inline(inline)
        return joined(written)

    def _live(self, live: Live, is_hedged: bool) -> Inlines:
        value, rest = self._value(live.formula)
        if value.is_formula:
            return Math(value.latex), rest
        certainty = Certainty.EXACT if is_hedged else value.certainty
        return (certainty.value[2] + value.text + rest,)

    def block(self, block: Block) -> Iterable[Block]:
        if isinstance(block, Conclusion):
            return self._conclusion(block)
        if not isinstance(block, Conditional):
            return super().block(block)
        if not holds(block.condition, self._values):
            return []
        inner = Filler(self._values, self._symbols, self._run)
        blocks = inner.blocks(block.blocks)
        return [] if inner._lacks_a_value or not blocks else [Boxed("muted", blocks)]

    def _conclusion(self, conclusion: Conclusion) -> list[Block]:
        def said(kind: str, sentence: str) -> Block:
            return Boxed(kind, (Text((sentence,)),))

        run = self._run
        if run is None or not run.scene.draws_on:
            return []
        if run.unsound:
            return [said("bad", "An assumption fails, so this bound does not apply.")]
        bound, delta = computed(conclusion.bound, self._values), run.scene.delta
        if bound is None or bound == PENDING or bound.number is None:
            return []
        if bound.number >= 1:
            return [said("muted", "That is not below 1, so the bound says nothing yet.")]
        if float(bound.number) > delta:
            return [said("muted", f"That is still above δ = {rounded(delta)}.")]
        left_out = proviso(run.scene.spec, run.scene.n, "excess" if conclusion.is_about_excess else "error")
        reached = said("good", f"That is at most δ = {rounded(delta)}.")
        return [reached, said("muted", left_out)] if left_out else [reached]
