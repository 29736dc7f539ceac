"""Parts of a lesson as blocks, with macros, numbering, references, footnotes and images put in."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache

from msgspec import structs

from pac_explorer.markup.blocks import (
    Block,
    Blocks,
    Boxed,
    Conclusion,
    Conditional,
    Emphasised,
    Footnote,
    Image,
    ImageFile,
    Inline,
    Inlines,
    Link,
    Reference,
    Text,
    opening_with,
)
from pac_explorer.markup.outline import NUMBERED, Division, Part, Parts, Prose
from pac_explorer.markup.parsing import parse_prose
from pac_explorer.markup.rewriting import TextRewriter
from pac_explorer.model.core.notation import SUPERSCRIPTS
from pac_explorer.views.live.context import Context, Labelled
from pac_explorer.views.live.sheets import SHEETS
from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.macros import Macro, expanded
from pac_explorer.views.mathml.tokens import joined, tokens_of

LABEL_IN_A_FORMULA = re.compile(r"\\(label|ref|eqref)\s*\{([^{}]*)\}")
_COMMAND = re.compile(r"\\[a-zA-Z]+")
# What has a place of its own on the page, or none at all.
_SET_ELSEWHERE = ("notes", "question", "hint", "feedback")


@lru_cache(maxsize=32)
def macro_table(definitions: tuple[str, ...]) -> Mapping[str, Macro]:
    table: dict[str, Macro] = {}
    for definition in definitions:
        with suppress(FormulaError):  # it is reported with its line
            expanded(tokens_of(definition), table)
    return table


@lru_cache(maxsize=4_096)
def with_macros(latex: str, definitions: tuple[str, ...]) -> str:
    """Raises FormulaError."""
    table = macro_table(definitions)
    if table.keys().isdisjoint(_COMMAND.findall(latex)):
        return latex
    return joined(expanded(tokens_of(latex), dict(table)))


def with_labels(latex: str, context: Context) -> str:
    def number(found: re.Match[str]) -> str:
        label = context.labels.get(found[2].strip(), Labelled("", "?"))
        if found[1] == "label":
            return rf"\tag{{{label.number}}}" if label.kind == "equation" and r"\tag" not in latex else ""
        return f"({label.number})" if found[1] == "eqref" else label.number

    return LABEL_IN_A_FORMULA.sub(number, latex)


class Composer(TextRewriter):
    """Composes the parts of one page, for a reader or for the slides. Its footnotes are numbered as they come."""

    def __init__(self, context: Context, for_slides: bool = False) -> None:
        self._context = context
        self._left_out = (*_SET_ELSEWHERE, "reading" if for_slides else "slides")
        self._marks: dict[Footnote, str] = {}
        self._unset: list[Footnote] = []

    def prose(self, markdown: str) -> Blocks:
        return self.blocks(parse_prose(markdown))

    def line(self, markdown: str) -> Inlines:
        """The first paragraph alone, as of a name."""
        blocks = self.prose(f"&#32;{markdown}")  # or "1. Basics" would begin a list
        return blocks[0].inlines if blocks and isinstance(blocks[0], Text) else (markdown,)

    def parts(self, parts: Parts) -> Blocks:
        return tuple(block for part in parts for block in self.part(part))

    def part(self, part: Part) -> Blocks:
        if isinstance(part, Prose):
            return self.prose(part.text)
        if not isinstance(part, Division) or part.kind in self._left_out:
            return ()
        if part.kind == "restate":
            return self.restated(part.get("ref").removeprefix("#"))
        if part.kind == "computed":
            return self.prose(SHEETS.get(part.get("table"), str)())
        if part.kind == "conclusion":
            return (Conclusion(part.get("bound"), part.has("excess")),)
        inside = self.parts(part.parts)
        if part.kind in NUMBERED:
            number = self._context.numbers.get(part.line, "")
            return self._statement(Labelled(part.kind, number, part.get("name")), inside)
        if part.kind == "live":
            return (Conditional(part.get("if"), inside),)
        if part.kind in ("proof", "solution"):
            return opening_with((Emphasised("em", (f"{part.kind.capitalize()}.",)), " "), inside)
        return inside

    def restated(self, label_id: str) -> Blocks:
        label = self._context.labels.get(label_id)
        if label is None or label.kind not in NUMBERED:
            return ()
        composer = Composer(Context(label.macros)) if label.lesson else self
        return composer._statement(label, composer.prose(label.text))

    def _statement(self, label: Labelled, inside: Blocks) -> Blocks:
        title = Emphasised("strong", (f"{label.kind.capitalize()} {label.number}".strip(),))
        where = (f" of “{label.lesson}”",) if label.lesson else ()
        is_in_title = bool(label.lesson) and f" {label.name} ".casefold() in f" {label.lesson} ".casefold()
        name = (" (", *self.line(label.name), ")") if label.name and not is_in_title else ()
        opening = (
            (title, *where, *name, ". ") if where or name else (Emphasised("strong", (f"{title.inlines[0]}.",)), " ")
        )
        return (Boxed(label.kind, opening_with(opening, inside)),)

    def footnotes(self) -> Blocks:
        """Those that have been mentioned since this was last called."""
        notes: list[Block] = []
        while self._unset:
            note = self._unset.pop(0)
            text = note.text or self._context.footnotes.get(note.label, Prose("?")).text
            notes += opening_with((self._marks[note], " "), self.prose(text))
        return (Boxed("muted", tuple(notes)),) if notes else ()

    def formula(self, latex: str) -> str:
        try:
            return with_macros(with_labels(latex, self._context), self._context.macros)
        except FormulaError:
            return latex  # which is then shown as typed

    def block(self, block: Block) -> Iterable[Block]:
        if not isinstance(block, Image):
            return super().block(block)
        file = self._context.images.get(block.source)
        return [structs.replace(block, file=file if isinstance(file, ImageFile) else None)]

    def inline(self, inline: Inline) -> Iterable[Inline]:
        if isinstance(inline, Reference):
            return self._reference(inline)
        if isinstance(inline, Footnote):
            if inline not in self._marks:
                self._marks[inline] = str(len(self._marks) + 1).translate(SUPERSCRIPTS)
                self._unset.append(inline)
            return [self._marks[inline]]
        if isinstance(inline, Link):
            is_ours = inline.target.startswith("#") and inline.target[1:] in self._context.labels
            inside = self.inlines(inline.inlines)
            return [Link(f"label:{inline.target[1:]}", inside)] if is_ours else inside
        return super().inline(inline)

    def _reference(self, reference: Reference) -> Inlines:
        label = self._context.labels.get(reference.target)
        if label is None:
            return ("??",)
        if label.kind == "equation":
            return (label.number if reference.bare else f"({label.number})",)
        words = label.number if reference.bare else f"{label.kind.capitalize()}\u00a0{label.number}"
        inside: Inlines = (words,)
        if label.kind == "page" and not reference.bare:
            inside = ("“", *Composer(Context(self._context.macros)).line(label.name), "”")
        return Link(f"label:{reference.target}", inside), *([f" of “{label.lesson}”"] if label.lesson else [])
