"""Finding the mistakes in a lesson's text: in its formulas, live numbers, references and images, and on its slides."""

import re
from collections.abc import Iterator
from functools import lru_cache

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.beats import beats_of
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.markup.outline import NUMBERED, Division, Parts, Prose, all_parts, divisions
from pac_explorer.markup.parsing import MOST_CHARACTERS, mentions_in
from pac_explorer.markup.problems import Mention, Problem, quoted, suggestion, unknown
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.scene.scene import FOCUSES, RunKind
from pac_explorer.views.charts import chart_ids
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.live.composing import LABEL_IN_A_FORMULA, macro_table, with_labels, with_macros
from pac_explorer.views.live.derivation import lights_of
from pac_explorer.views.live.included import proof_resources
from pac_explorer.views.live.lights import LIGHTS
from pac_explorer.views.live.sheets import SHEETS
from pac_explorer.views.live.values import (
    IN_A_FORMULA,
    cause_against,
    formulas_of,
    live_names,
    names_in,
    values_of_scene,
)
from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.pieces import pieces_of
from pac_explorer.views.symbols import MACROS, USUAL

_COMMON_COMMANDS = (
    "alpha beta gamma delta epsilon varepsilon eta theta lambda mu pi sigma tau phi Delta Pi Sigma Omega frac sqrt sum "
    "prod binom text mathbb mathcal mathrm mathbf operatorname left right infty forall exists subseteq times cdot "
    "ldots approx leq geq neq land lor lnot setminus emptyset hat bar log exp min max Pr begin end quad"
)
PLACEHOLDER = re.compile(r"⟨[A-Za-z][^⟨⟩$]*[a-z]{3}[^⟨⟩$]*⟩")  # as the editor inserts them, unlike ⟨w, x⟩
_CODE = re.compile(r"(?ms)^\s*(```|~~~).*?^\s*\1|`[^`\n]*`")
# Lines that were meant to give a page its structure, and are shown as they stand.
_SLIPS = {
    re.compile(
        r"\s*[-*+]\s*\[ ?[xX] ?\](?!\()"
    ): "This option stands outside a question's own text, so its mark is shown.",
    re.compile(r"[>\s]*:{2,}\s*[{a-z]"): "This begins no block, so what follows is shown. Begin the line with “:::”.",
    re.compile(r"##[^\W\d]"): "A page begins with “##” and a space.",
}
_ONLY_INSIDE = {"step": "proof", "hint": "question", "feedback": "question"}


def problems_of(lesson: Lesson) -> list[Problem]:
    """All that shows without running a learner, in the order of the lines."""
    problems = set(lesson.problems)
    for page in lesson.pages:
        heartbeat()
        problems.update(problems_on(page))
    for note in lesson.context.footnotes.values():
        problems.update(_in_prose(note, lesson.pages[0], needs_scene=False))
    return sorted(problems)


def problems_on(page: Page) -> list[Problem]:
    if "problems" not in page.derived:
        page.derived["problems"] = list(_problems_on(page))
    problems: list[Problem] = page.derived["problems"]
    return problems


def _problems_on(page: Page) -> Iterator[Problem]:
    for prose in _texts(page):
        yield from _in_prose(prose, page)
    for part in all_parts(page.parts):
        if isinstance(part, Division):
            yield from _in_division(part, page)
    asking = {id(part) for question in divisions(page.parts, "question") for part in question.parts}
    for part in all_parts(page.parts, outside=("notes", "solution")):
        if isinstance(part, Prose):
            yield from _slips_in(part, has_options=id(part) in asking)
    if any(names_in(text) for _, kind, text in mentions_in(page.heading) if kind in ("live", "formula")):
        yield Problem(page.lines[0], "A title cannot hold a live number. Put it into the text.")
    yield from _out_of_place(page.parts, "")
    for beat in beats_of(page):
        if beat.is_too_full:
            advice = "Shorten it, or move some of it into a “reading” block."
            yield Problem(beat.line, f"This is too much for one slide, and cannot be split. {advice}")


def _slips_in(prose: Prose, has_options: bool) -> Iterator[Problem]:
    text = _CODE.sub(lambda code: "\n" * code[0].count("\n"), prose.text)
    for number, line in enumerate(text.split("\n"), prose.line):
        slips = list(_SLIPS.items())[has_options:]
        yield from (Problem(number, message) for pattern, message in slips if pattern.match(line))
    signs = [found for found in re.finditer(r"\\.|\$\$", text) if found[0] in ("$$", r"\[", r"\]")]
    if len(signs) % 2:
        yield Problem(
            prose.line + text.count("\n", 0, signs[-1].start()), "This formula is never closed.", signs[-1][0]
        )


def _texts(page: Page) -> Iterator[Prose]:
    yield Prose(page.heading, page.lines[0])
    yield from (part for part in all_parts(page.parts) if isinstance(part, Prose))
    for task in divisions(page.parts, "task")[:1] if page.task else ():
        assert page.task
        for text in (text for ask in page.task.asks for text in (ask.prompt, *ask.options)):
            yield Prose(" ".join(text.split()), task.line)


def _in_prose(prose: Prose, page: Page, needs_scene: bool = True) -> Iterator[Problem]:
    if len(prose.text) > MOST_CHARACTERS:
        yield Problem(prose.line, f"Only the first {MOST_CHARACTERS:,} characters of this text are shown.")
    for number, line in enumerate(prose.text.split("\n") if "⟨" in prose.text else (), prose.line):
        for found in PLACEHOLDER.findall(line):
            yield Problem(number, f"Replace {quoted(found)} by your own words.", found)
    for mention in mentions_in(prose.text):
        for problem in _about(mention._replace(line=prose.line + mention.line), page):
            if needs_scene or problem.word != "@":
                yield problem


def _about(mention: Mention, page: Page) -> Iterator[Problem]:
    line, kind, text = mention
    context = page.around.context
    if kind == "formula":
        yield from _in_formula(line, text, page)
    elif kind == "live":
        yield from _in_live_formula(line, text, page)
    elif kind == "reference" and text not in context.labels:
        yield unknown(line, "reference", text, context.labels)
    elif kind == "footnote" and text not in context.footnotes:
        yield Problem(
            line, f"The footnote {quoted(text)} has no text. Add a line that begins “[^{text[:30]}]: ”.", text
        )
    elif kind == "image" and isinstance(context.images.get(text, ""), str):
        yield Problem(line, str(context.images.get(text, f"The image {quoted(text)} is missing.")), text)
    elif kind == "misplaced image":
        yield Problem(line, f"The image {quoted(text)} must stand in a paragraph, and not in a table, heading or link.")
    elif kind == "command":
        what = "environment" if text.startswith((r"\begin", r"\end")) else "command"
        yield Problem(line, f"The {what} {text[:60]} is unknown in text. Mathematics stands between $ signs.", text)


def _in_formula(line: int, latex: str, page: Page) -> Iterator[Problem]:
    def line_of(word: str) -> int:
        return line + latex[: max(0, latex.find(word))].count("\n")

    context = page.around.context
    for command, target in LABEL_IN_A_FORMULA.findall(latex):
        if command != "label" and target.strip() not in context.labels:
            yield unknown(line_of(target), "reference", target, context.labels)
    for found in IN_A_FORMULA.finditer(latex):
        if found[1] or found[2]:
            yield from _in_live_formula(line_of(found[0]), found[1] or found[2], page)
    cause = cause_against_formula(with_labels(latex, context), context.macros)
    command = re.match(r'Unknown command "(\\.[a-zA-Z]*)"', cause)
    if command:
        known = [*(f"\\{name}" for name in (*_COMMON_COMMANDS.split(), *MACROS)), *macro_table(context.macros)]
        yield Problem(
            line_of(command[1]), f"The command {command[1]} is unknown.{suggestion(command[1], known)}", command[1]
        )
    elif cause:
        yield Problem(line, f"This formula cannot be typeset. {cause}", latex.strip().partition("\n")[0])


@lru_cache(maxsize=8_192)
def cause_against_formula(latex: str, macros: tuple[str, ...]) -> str:
    try:
        latex = IN_A_FORMULA.sub("{1}", with_macros(latex, macros))
        if latex.strip():
            pieces_of(USUAL.in_latex(latex), False)
    except FormulaError as error:
        return str(error)
    return ""


def _in_live_formula(line: int, formula: str, page: Page) -> Iterator[Problem]:
    names = names_in(formula)
    strangers = [name for name in names if name not in live_names()]
    for name in strangers:
        meant = suggestion(f"@{name}", [f"@{each}" for each in sorted(live_names())]) or r" A plain sign is written \@."
        yield Problem(line, f"The live number @{name[:60]} is unknown.{meant}", f"@{name}")
    if strangers:
        return
    if names and not page.has_scene:
        yield Problem(line, f"The live number @{names[0]} needs a scene, and this page has none.", "@")
    cause = "" if re.fullmatch(r"@[\w-]+", formula) else cause_against(formula)
    if cause:
        yield Problem(line, f"The formula {quoted(formula)} cannot be worked out. {cause}", formula)


def _in_division(division: Division, page: Page) -> Iterator[Problem]:
    line, kind = division.line, division.kind
    formulas = {
        "live": formulas_of(division.get("if")) if division.get("if") else [],
        "conclusion": [division.get("bound")],
        "question": [division.get("answer")] if "@" in division.get("answer") else [],
        "feedback": [division.get("if")] if division.get("if") and page.ask.kind == "number" else [],
    }
    for formula in formulas.get(kind, ()):
        yield from _in_live_formula(line, formula, page)
    if division.get("name"):
        yield from _in_prose(Prose(division.get("name"), line), page)
    if kind == "restate":
        yield from _in_restate(line, division.get("ref").removeprefix("#"), page)
    if kind == "computed" and division.get("table") not in SHEETS:
        yield unknown(line, "table", division.get("table"), SHEETS)
    if kind == "include" and division.get("proof") not in proof_resources():
        yield unknown(line, "built-in proof", division.get("proof"), proof_resources())
    elif (kind == "include" or lights_of(division)) and not page.has_scene:
        yield Problem(line, "This needs a scene to show, and the page has none.")
    yield from (unknown(line, "light", name, LIGHTS) for name in lights_of(division) if name not in LIGHTS)
    if kind == "slides":
        yield from _in_own_slide(division)


def _in_restate(line: int, target: str, page: Page) -> Iterator[Problem]:
    context = page.around.context
    if target not in context.labels:
        yield unknown(line, "reference", target, context.labels)
    elif context.labels[target].kind not in NUMBERED:
        yield Problem(line, f"Only a theorem or its like can be restated, and {quoted(target)} is none.", target)
    elif not page.has_scene and live_names() & set(names_in(context.labels[target].text)):
        yield Problem(line, f"{quoted(target)} has live numbers, and this page has no scene to take them from.", target)


def _in_own_slide(slide: Division) -> Iterator[Problem]:
    if not slide.has("focus") and any(key != "id" for key, _ in slide.attributes):
        yield Problem(slide.line, "These attributes have an effect only together with “focus”.")
    known = {"focus": FOCUSES, "role": ("question", "answer"), "chart": chart_ids(), "numbers": list(FACTS)}
    for key, values in known.items():
        for value in set(slide.get(key).replace(",", " ").split()) - set(values):
            yield unknown(slide.line, key.removesuffix("s"), value, values)
    if slide.has("m") and not re.fullmatch("[0-9]{1,7}", slide.get("m")):
        yield Problem(slide.line, "The sample size m must be a whole number.", slide.get("m"))


def _out_of_place(parts: Parts, outer: str) -> Iterator[Problem]:
    for part in parts:
        if not isinstance(part, Division):
            continue
        if _ONLY_INSIDE.get(part.kind, outer) != outer:
            yield Problem(part.line, f"A “{part.kind}” block belongs inside a “{_ONLY_INSIDE[part.kind]}” block.")
        elif part.kind == "question" and outer not in ("", "reading", "slides", "text"):
            yield Problem(part.line, f"A question cannot stand inside a “{outer}” block.")
        yield from _out_of_place(part.parts, part.kind)


def missing_numbers(lesson: Lesson, work: Work) -> list[Problem]:
    """Live numbers that their page's scene does not have. Finding them takes the work of each page."""
    problems = set()
    for page in lesson.pages:
        heartbeat()
        if not page.has_scene or page.scene.run_kind is RunKind.OWN_LEARNER:
            continue
        values = values_of_scene(page.scene, work)
        for line, name in _live_names_on(page):
            if name in live_names() and values(name) is None:
                needs = FACTS[name].needs if name in FACTS and FACTS[name].askable else ""
                problems.add(Problem(line, f"This page's scene has no @{name}. {needs}".strip(), f"@{name}"))
    return sorted(problems)


def _live_names_on(page: Page) -> Iterator[tuple[int, str]]:
    """Outside the blocks that may do without them, or that have another scene."""
    for part in all_parts(page.parts, outside=("live", "slides")):
        if isinstance(part, Division) and part.kind == "question":
            yield from ((part.line, name) for name in names_in(part.get("answer")))
        elif isinstance(part, Prose):
            for line, kind, text in mentions_in(part.text):
                if kind in ("live", "formula"):
                    yield from ((part.line + line, name) for name in names_in(text.replace(r"\@", "")))


def unchosen_learners(lesson: Lesson, chosen: str) -> list[Problem]:
    """The pages whose learner is a file other than the one that has been chosen."""
    problems = []
    for page in lesson.pages:
        file = page.scene.spec.learner_id
        if page.scene.run_kind is RunKind.OWN_LEARNER and file != chosen:
            message = f"The page {quoted(page.title)} runs the learner {file}, and that file has not been chosen."
            problems.append(Problem(page.lines[0], message))
    return problems
