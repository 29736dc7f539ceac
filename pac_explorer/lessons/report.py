"""A student's homework as it is read on paper."""

import textwrap
from collections.abc import Iterator

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.lessons.marking import HandIn
from pac_explorer.lessons.printing import printed
from pac_explorer.lessons.reading import live_text, reading_of, worded
from pac_explorer.lessons.status import scene_status
from pac_explorer.views.captions import captioned_figure
from pac_explorer.views.graphics import Figure
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import USUAL
from pac_explorer.views.text import RULE, Paragraph, headline, note

_LONGEST = 1_500  # characters in a paragraph, so that any of them fits on a page


def report_of(lesson: Lesson, hand_in: HandIn, work: Work) -> Iterator[Paragraph | Figure]:
    yield from (Paragraph(lesson.title, "banner"), Paragraph(hand_in.student.full_name, "strong"), note(hand_in.time))
    symbols = lesson.symbols or USUAL
    for page, task in lesson.tasks:
        solution = hand_in.solutions[task.id]
        run = run_for(solution.scene.showing(veiled=False, prediction=None, panel=""), work, symbols=symbols)
        yield from (RULE, headline(page.title))
        yield from printed(live_text(page, reading_of(page).before, run))
        if task.on_scene:
            captioned = captioned_figure(run)
            yield from (captioned.figure, *captioned.text, *scene_status(run, page, solution.scene))
        for ask, reply in zip(task.asks, task.in_order(solution.replies), strict=True):
            if ask.prompt:
                yield from printed(worded(page, ask.prompt, work, symbols))
            text = compared(ask.without_truth(), reply, page.scene, work).guess
            lines = [piece for line in text.splitlines() for piece in textwrap.wrap(line, _LONGEST)]
            if lines:
                yield from (Paragraph(line, "lit") for line in lines)
            else:
                yield note("No answer.")
