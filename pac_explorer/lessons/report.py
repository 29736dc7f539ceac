"""A student's homework as it is read on paper: as they hand it in, and as it comes back with its marks."""

from collections.abc import Iterator
from dataclasses import replace

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Ask, compared
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.marking import HandIn, Marked, PartMark, Solution, TaskMark
from pac_explorer.lessons.printing import printed
from pac_explorer.lessons.reading import filler_for, reading_of, reply_in_blocks, solution_of, worded
from pac_explorer.lessons.scores import Scores
from pac_explorer.lessons.status import points_text, scene_status, verdict_line
from pac_explorer.lessons.tasks import marked_scene
from pac_explorer.lessons.written import typeset
from pac_explorer.markup.blocks import Blocks, Boxed, Emphasised, Quote, opening_with
from pac_explorer.model.core.notation import counted
from pac_explorer.scene.prediction import Prediction
from pac_explorer.views.captions import captioned_figure, picture
from pac_explorer.views.graphics import Figure
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import USUAL, Symbols
from pac_explorer.views.text import RULE, Paragraph, headline, note

_SHORT = 400  # characters of a question that surely fit on a page with the first piece of its answer


def _titled(title: str, blocks: Blocks) -> Blocks:
    return opening_with((Emphasised("strong", (title,)), " "), blocks)


def _text_of(page: Page, work: Work, symbols: Symbols) -> list[Paragraph]:
    return printed(filler_for(page, page.scene, work, symbols).blocks(reading_of(page).before))


def _reply(page: Page, ask: Ask, reply: str, work: Work, symbols: Symbols) -> list[Paragraph]:
    """A student's words are set as a quotation, so that none can pass for the teacher's."""
    asked = _titled("Question.", worded(page, ask.prompt, work, symbols)) if ask.prompt else ()
    text = compared(ask.without_truth(), reply, page.scene, work).guess
    if not text:
        return [*printed(asked), note("No answer.")]
    is_written = ask.kind == "words" and ask.by_hand
    given = typeset(text, page, symbols) if is_written else reply_in_blocks(page, ask, text, work, symbols)
    question, answer = printed(asked), printed((Quote(given),))
    if len(question) == 1 and len(question[0].text) <= _SHORT and answer:  # so that no page ends between them
        return [Paragraph.of((*question[0].blocks, *answer[0].blocks)), *answer[1:]]
    return [*question, *answer]


def report_of(lesson: Lesson, hand_in: HandIn, work: Work) -> Iterator[Paragraph | Figure]:
    yield from (Paragraph(lesson.title, "banner"), Paragraph(hand_in.student.full_name, "strong"), note(hand_in.time))
    symbols = lesson.symbols or USUAL
    for page, task in lesson.tasks:
        solution = hand_in.solutions[task.id]
        run = run_for(solution.scene.showing(veiled=False, prediction=None, panel=""), work, symbols=symbols)
        yield from (RULE, headline(page.title), *_text_of(page, work, symbols))
        if task.on_scene:
            captioned = captioned_figure(run)
            yield from (captioned.figure, *captioned.text, *scene_status(run, page, solution.scene, solution.replies))
        for ask, reply in zip(task.asks, task.in_order(solution.replies), strict=True):
            yield from _reply(page, ask, reply, work, symbols)


def feedback_of(
    lesson: Lesson, student: Marked, scores: Scores, with_solutions: bool, work: Work
) -> Iterator[Paragraph | Figure]:
    """It has none of the student's flags, since those name other students' files."""
    symbols, unread = lesson.symbols or USUAL, student.unread(scores)
    yield Paragraph(f"Feedback on {lesson.title}", "banner")
    yield Paragraph(f"{student.name}: {student.score(scores):g} of {points_text(student.worth)}", "strong")
    if unread:
        yield Paragraph(f"That is without {counted(unread, 'written answer')} that your teacher has not scored yet.")
    for mark in student.tasks:
        page = mark.page
        yield headline(f"{page.title} ({mark.score(scores):g} of {points_text(mark.task.worth)})")
        yield from _text_of(page, work, symbols)
        solution = student.hand_in.solutions.get(mark.task.id)
        if solution and page.has_scene and (mark.task.on_scene or mark.task.quantities or page.has_generated_scene):
            yield _picture_of(mark, solution, work, symbols)
        for part in mark.parts:
            yield from _part(mark, part, scores, with_solutions, work, symbols)
        worked = solution_of(page, work, symbols) if with_solutions else ()
        if worked:
            yield from printed((Boxed("solution", _titled("Solution.", worked)),))


def _picture_of(mark: TaskMark, solution: Solution, work: Work, symbols: Symbols) -> Figure:
    """What the task hides stays hidden."""
    start, pointed = mark.page.scene, mark.task.pointed_ask
    scene = marked_scene(mark.task, solution.scene, start) if mark.task.on_scene else start
    view = replace(start.view, sealed=True, window=None, panel="", probe=None, rivals=())
    if pointed:
        view = replace(view, prediction=Prediction(pointed.kind, solution.replies.get(pointed.id, ""), open=False))
    return picture(run_for(replace(scene, view=view), work, symbols=symbols))


def _part(
    mark: TaskMark, part: PartMark, scores: Scores, with_solutions: bool, work: Work, symbols: Symbols
) -> Iterator[Paragraph]:
    yield from map(verdict_line, part.on_scene)
    for answer in part.answers:
        yield from _reply(mark.page, answer.ask, answer.reply, work, symbols)
        if answer.check and answer.reply.strip():
            yield verdict_line(answer.check)
        if with_solutions and answer.found.truth and not answer.found.right:
            truth = reply_in_blocks(mark.page, answer.ask, answer.found.truth, work, symbols)
            yield from printed(_titled("A right answer is:", truth))
    score = part.score(scores)
    for text in part.comments(scores):
        yield from printed(_titled("Comment.", typeset(text, mark.page, symbols)))
    if score is None:
        yield note(f"This answer is not scored yet. It is worth {points_text(part.points)}.")
    elif part.computed not in (None, score):
        given = f"{score:g} of {points_text(part.points)}"
        yield note(f"Your teacher gives this {given}, in place of the computed {part.computed:g}.")
    elif part.points and len(mark.parts) > 1:
        yield note(f"This part earns {score:g} of {points_text(part.points)}.")
