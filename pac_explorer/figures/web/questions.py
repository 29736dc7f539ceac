"""A page's question as a form, which carries the truth for the player to compare a guess with."""

import json
from html import escape

from pac_explorer.figures.web.words import paragraphs_html
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared, number_wanted
from pac_explorer.lessons.lesson import Page
from pac_explorer.lessons.reading import worded
from pac_explorer.views.symbols import Symbols
from pac_explorer.views.text import Paragraph

_HOW = {"box": "Drag a rectangle in the picture, from corner to corner.", "line": "Drag a line across the picture."}


def question_form(page: Page, work: Work, symbols: Symbols) -> str:
    ask, choices = page.ask, page.ask.choices(page.scene)
    truth: dict[str, object] = {"kind": ask.kind, "text": compared(ask, "", page.scene, work).truth}
    if ask.kind == "number":
        accepted, _ = number_wanted(ask, page.scene, work)
        truth |= {
            "share": ask.is_share,
            "wanted": accepted and (accepted.low, accepted.high),
            "judged": not ask.is_simulated,
        }
        entry = '<label>Your guess <input name="guess" autocomplete="off"></label>'
    elif choices:
        truth["right"] = ask.right
        kind = "radio" if ask.kind == "choice" else "checkbox"
        options = (paragraphs_html([Paragraph.of(worded(page, each, work, symbols))]) for each in ask.options)
        names = options if ask.kind == "choice" else map(escape, choices)
        boxes = (f'<label dir="auto"><input type="{kind}" name="guess"> {name}</label>' for name in names)
        entry = f'<fieldset aria-label="Your guess" class="{kind}">{"".join(boxes)}</fieldset>'
    elif ask.kind in _HOW:
        entry = f'<p class="note">{_HOW[ask.kind]}</p>'
    else:
        entry = '<label>Your guess <textarea name="guess" rows="2"></textarea></label>'
    check = '<p class="bad" role="alert"></p><button class="main">Check</button>'
    return f'<form data-truth="{escape(json.dumps(truth))}">{entry}{check}</form>'
