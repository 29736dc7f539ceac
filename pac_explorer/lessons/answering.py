"""How a page's question answers a student: what is wrong with a reply, and how the page then counts."""

from enum import Enum

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import Comparison, compared, value_of_formula
from pac_explorer.lessons.document import Document
from pac_explorer.lessons.lesson import Page, Question
from pac_explorer.lessons.numeric import Accepted, number_in
from pac_explorer.markup.outline import Parts, Prose
from pac_explorer.model.core.errors import InputError
from pac_explorer.scene.scene import Scene


class Standing(Enum):
    """How far a student has got with one page. The value is said to a screen reader."""

    UNSEEN = "not done"
    DONE = "done"
    RIGHT = "answered correctly"
    WRONG = "answered wrongly"
    SKIPPED = "skipped"


def judged(page: Page, reply: str, work: Work, lane: str = "ask", scene: Scene | None = None) -> Comparison:
    """A guess at the result of a simulation is only shown beside it."""
    found = compared(page.ask, reply, scene or page.scene, work, lane)
    return Comparison(found.guess, found.truth, None, found.remark) if page.ask.is_simulated else found


def feedback_on(question: Question, reply: str, scene: Scene, work: Work) -> Parts:
    """What the author has written for this very reply, or else for any wrong one."""
    ask = question.ask
    for place in sorted(ask.places_in(reply)) if ask.kind == "choice" else ():
        if question.option_feedback[place]:
            return (Prose(question.option_feedback[place]),)
    for feedback in question.feedback:
        if feedback.get("if") and _is_meant(feedback.get("if"), question, reply, scene, work):
            return feedback.parts
    return next((feedback.parts for feedback in question.feedback if not feedback.get("if")), ())


def picks_named(mistake: str, names: list[str]) -> list[int]:
    """The places of the columns or examples that a feedback's `if` names."""
    return [place for place, name in enumerate(names) if _words(name) <= _words(mistake)]


def _is_meant(mistake: str, question: Question, reply: str, scene: Scene, work: Work) -> bool:
    if question.ask.kind != "number":
        named = compared(question.ask, reply, scene, work).guess
        return _words(named) == _words(mistake)
    value, _ = value_of_formula(mistake, scene, work)
    try:
        return value is not None and number_in(reply) in Accepted.around(value, 0.0, None)
    except InputError:
        return False


def _words(text: str) -> set[str]:
    return set(text.casefold().replace(",", " ").split()) - {"and"}


def standing_of(document: Document, index: int, work: Work) -> Standing:
    """A question counts as skipped if the student went on, or asked for the solution, without a try."""
    assert document.lesson
    page, prediction = document.lesson.pages[index], document.prediction_on(index)
    if prediction is None or page.task:
        return Standing.DONE if document.is_done(index) else Standing.UNSEEN
    if not prediction.open and prediction.reply.strip():
        right = judged(page, prediction.reply, work, f"ask-{index}").right
        return {True: Standing.RIGHT, False: Standing.WRONG, None: Standing.DONE}[right]
    if prediction.misses:
        return Standing.WRONG
    was_left = document.pages[index] in document.seen and index != document.index
    return Standing.SKIPPED if was_left or not prediction.open else Standing.UNSEEN
