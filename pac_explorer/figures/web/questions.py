"""A page's question as a form, with all that the player needs to answer a reply as the window would."""

import json
import zlib
from collections.abc import Callable, Iterator
from html import escape

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.answering import picks_named
from pac_explorer.lessons.asks import CLOSE_OVERLAP, compared, grid_over, number_wanted, value_of_formula
from pac_explorer.lessons.lesson import Page, Question
from pac_explorer.lessons.numeric import Accepted
from pac_explorer.markup.outline import Parts
from pac_explorer.model.experiments.fit import hypothesis_of
from pac_explorer.scene.plane_window import window_of

Writer = Callable[[Parts | str], str]  # from a part of the page's Markdown to HTML
_HOW = {"box": "Drag a rectangle in the picture, from corner to corner.", "line": "Drag a line across the picture."}
_GRID = 80


def question_form(page: Page, question: Question, work: Work, written: Writer, plain: Writer) -> str:
    """`plain` makes no links, since a click on an option is to pick it."""
    entry = _entry(page, plain)
    truth = _truth(page, work)
    truth["form"] = zlib.crc32(f"{entry}{truth}".encode())  # an answer that was kept holds only for the same question
    feedback = "".join(
        f'<div class="feedback" data-when="{escape(json.dumps(when))}" hidden>{written(parts)}</div>'
        for when, parts in _feedback(page, question, work)
    )
    hints = "".join(f'<div class="hint" hidden><b>Hint.</b> {written(hint)}</div>' for hint in question.hints)
    buttons = (
        '<button class="main" value="check">Check</button><button type="button" value="hint">Hint</button>'
        '<button type="button" value="reveal" class="quiet">Show the solution</button>'
        '<button type="button" value="again" class="quiet">Ask me again</button>'
    )
    return (
        f'<form data-truth="{escape(json.dumps(truth))}">{entry}'
        f'<div class="outcome" role="status" tabindex="-1"><p class="verdict"></p>{feedback}{hints}</div>'
        f'<div class="buttons">{buttons}</div></form>'
    )


def _entry(page: Page, plain: Writer) -> str:
    ask = page.ask
    if ask.kind == "number":
        return '<input name="reply" autocomplete="off" aria-label="Your answer" placeholder="A number or a formula">'
    if ask.kind == "choice":
        options = (
            f'<button type="button" data-place="{place}">{plain(each)}</button>'
            for place, each in enumerate(ask.options)
        )
        return f'<div class="options" role="group" aria-label="Your answer">{"".join(options)}</div>'
    if ask.kind in _HOW:
        return f'<p class="note">{_HOW[ask.kind]}</p>'
    if ask.kind == "words":
        return '<textarea name="reply" rows="2" aria-label="Your answer"></textarea>'
    chips = (
        f'<button type="button" data-place="{place}">{escape(name)}</button>'
        for place, name in enumerate(ask.choices(page.scene))
    )
    return f'<div class="chips" role="group" aria-label="Your answer">{"".join(chips)}</div>'


def _truth(page: Page, work: Work) -> dict[str, object]:
    ask, scene = page.ask, page.scene
    truth: dict[str, object] = {"kind": ask.kind, "text": compared(ask, "", scene, work).truth, "right": ask.right}
    if ask.kind == "number":
        accepted, _ = number_wanted(ask, scene, work)
        is_judged = accepted and not ask.is_simulated
        truth |= {"share": ask.is_share, "right": (accepted.low, accepted.high) if accepted and is_judged else None}
    h = hypothesis_of(scene.attempt) if ask.kind in _HOW else None
    if h:
        window, region = window_of(scene), "".join("01"[each] for each in h.predict(grid_over(scene, _GRID)).tolist())
        truth |= {"right": region, "window": [*window.low, *window.sides], "close": CLOSE_OVERLAP[ask.kind]}
    return truth


def _feedback(page: Page, question: Question, work: Work) -> Iterator[tuple[object, Parts | str]]:
    """Each with the reply that it is for: the picked places, or a range of numbers. None is for any wrong one."""
    yield from (([place], text) for place, text in enumerate(question.option_feedback) if text)
    for each in sorted(question.feedback, key=lambda feedback: not feedback.get("if")):
        if not each.get("if"):
            yield None, each.parts
        elif page.ask.kind != "number":
            yield picks_named(each.get("if"), page.ask.choices(page.scene)), each.parts
        else:
            value, _ = value_of_formula(each.get("if"), page.scene, work)
            if value is not None:
                meant = Accepted.around(value, 0.0, None)
                yield (meant.low, meant.high), each.parts
