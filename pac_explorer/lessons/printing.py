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
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.captions import picture
from pac_explorer.views.charts import content_of, open_chart
from pac_explorer.views.graphics import Figure, Plane
from pac_explorer.views.pointing import named_in_place, without
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import Symbols
from pac_explorer.views.text import Paragraph

_PART_OF_A_PAGE = Column(80, 22)  # no piece is longer, so none leaves much of a page empty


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
            yield from figures_of(run)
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


def figures_of(run: Run) -> Iterator[Figure]:
    figure = without(picture(run), "newest")
    yield named_in_place(figure) if isinstance(figure, Plane) else figure
    chart = open_chart(run.scene)
    charted = content_of(chart, run).figure if chart else None
    if charted:
        yield charted


def _options(page: Page, options: tuple[str, ...], run: Run) -> list[Block]:
    items = tuple(worded(page, option, run.work, run.symbols) for option in options)
    count_themselves = all(re.match(rf"\w+ {number}\. ", option) for number, option in enumerate(options, 1))
    return [ItemList(items, None if count_themselves else 1)] if items else []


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
