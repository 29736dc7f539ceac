"""A lesson as lecture notes: the reading view, with each page's picture."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared
from pac_explorer.lessons.lesson import Lesson, Page, Question
from pac_explorer.lessons.reading import heading_of, live_text, reading_of, worded
from pac_explorer.markup.blocks import Block, Blocks, Boxed, Emphasised, ItemList, Text, opening_with
from pac_explorer.markup.cutting import Column
from pac_explorer.markup.outline import divisions
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.captions import picture
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.graphics import Examples, Figure, Label, Plane
from pac_explorer.views.live.derivation import lights_of
from pac_explorer.views.live.included import with_included
from pac_explorer.views.live.lights import light_of
from pac_explorer.views.number_line import at_height
from pac_explorer.views.pointing import named_in_place, without
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import Symbols
from pac_explorer.views.text import Paragraph

_PART_OF_A_PAGE = Column(80, 22)  # no piece is longer, so none leaves much of a page empty
_MOST_NUMBERED = 30


def printed(blocks: Blocks) -> list[Paragraph]:
    return [Paragraph.of((part,)) for block in blocks for part in _PART_OF_A_PAGE.parts(block)]


def lecture_notes(lesson: Lesson, work: Work, symbols: Symbols) -> Iterator[Paragraph | Figure]:
    opening = lesson.pages[0].around.title_slide
    yield Paragraph(lesson.title, "large")
    for line in opening.lines if opening else ():
        yield from printed((Boxed("muted", worded(lesson.pages[0], line, work, symbols)),))
    for index, page in enumerate(lesson.pages):
        heartbeat(index / len(lesson.pages))
        run = run_for(page.opening_scene if page.has_generated_scene else page.scene, work, symbols=symbols)
        yield Paragraph(page.title, "banner", blocks=live_text(page, heading_of(page), run))
        if page.has_scene:
            yield from figures_of(run, page)
        yield from printed(whole_text(page, run))
        proof = chosen_proof(run.scene) if run.panel == "proof" else None
        if proof:
            yield from (each for each in proof.paragraphs(run) if each.kind != "hint")


def whole_text(page: Page, run: Run) -> Blocks:
    """With the question and its solution, and with what a task asks."""
    reading = reading_of(page)
    blocks = [*live_text(page, reading.before, run)]
    if page.question:
        blocks += _question(page, page.question, run)
    return *blocks, *live_text(page, reading.after, run), *asked_in_task(page, run)


def asked_in_task(page: Page, run: Run) -> Blocks:
    blocks: list[Block] = []
    for ask in page.task.asks if page.task else ():
        blocks += (*worded(page, ask.prompt, run.work, run.symbols), *_options(page, ask.options, run))
    return tuple(blocks)


def figures_of(run: Run, page: Page) -> Iterator[Figure]:
    """Nothing can be clicked on paper, so the picture has what the page's proof and question point at."""
    figure = without(picture(run), "newest")
    if isinstance(figure, Plane):
        figure = _with_numbers(_with_lights(named_in_place(figure), page, run), page, run)
    yield figure
    chart = open_chart(run.scene)
    charted = content_of(chart, run).figure if chart else None
    if charted:
        yield charted


def _with_lights(plane: Plane, page: Page, run: Run) -> Plane:
    """With what the first step that draws something adds, such as the strips. Later ones would draw over it."""
    steps = divisions(with_included(page.parts), "step", outside=("notes",))
    added = next(filter(None, (light_of(lights_of(step), run).shapes for step in steps)), ())
    place = next((place for place, shape in enumerate(plane.shapes) if isinstance(shape, Examples)), len(plane.shapes))
    shapes = [*plane.shapes[:place], *(shape for shape, _ in added), *plane.shapes[place:]]
    names = [(getattr(shape, "role", ""), name) for shape, name in added if name]
    return replace(plane, shapes=shapes, legend=list(dict.fromkeys([*plane.legend, *names])))


def _with_numbers(plane: Plane, page: Page, run: Run) -> Plane:
    """Where examples are to be picked, each has its number. In a crowd, only those of the answer have."""
    asks = [page.question.ask] if page.question else []
    asks += page.task.asks if page.task else ()
    picking = next((ask for ask in asks if ask.kind == "points"), None)
    if picking is None:
        return plane
    names, X = picking.choices(run.scene), at_height(run.sample.X)
    answer = () if page.task else picking.right or ()
    on_spot: dict[tuple[float, float], list[str]] = {}
    for row, name in enumerate(names):
        if len(names) <= _MOST_NUMBERED or row in answer:
            on_spot.setdefault((X[row, 0], X[row, 1]), []).append(name)
    shapes = [each for each in plane.shapes if not (isinstance(each, Label) and (each.x, each.y) in on_spot)]
    labels = [Label(x, y, ", ".join(texts), "probe", gap=8) for (x, y), texts in on_spot.items()]
    return replace(plane, shapes=[*shapes, *labels])


def _options(page: Page, options: tuple[str, ...], run: Run) -> list[Block]:
    items = tuple(worded(page, option, run.work, run.symbols) for option in options)
    count_themselves = all(re.match(rf"\w+ {number}\. ", option) for number, option in enumerate(options, 1))
    start = None if count_themselves else 1
    return [ItemList(items, start)] if items else []


def _question(page: Page, question: Question, run: Run) -> list[Block]:
    def titled(title: str, blocks: Blocks) -> Blocks:
        return opening_with((Emphasised("strong", (title,)), " "), blocks)

    ask = question.ask
    prompt = titled("Question.", worded(page, question.prompt, run.work, run.symbols))
    answer = worded(page, question.solution, run.work, run.symbols)
    truth = compared(ask, "", page.scene, run.work).truth
    if ask.kind == "choice" and ask.right:
        right = (worded(page, ask.options[place], run.work, run.symbols) for place in ask.right)
        answer = (*(block for option in right for block in option), *answer)
    elif truth:
        answer = (Text((truth,)), *answer)
    asked: list[Block] = [Boxed("question", (*prompt, *_options(page, ask.options, run)))]
    return [*asked, Boxed("solution", titled("Answer.", answer))] if answer else asked
