"""The forms for a page's question, and for an answer inside a task."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import structs
from PySide6.QtWidgets import QWidget

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.ids import ids_of_options
from pac_explorer.lessons.lesson import WAITING
from pac_explorer.model.core import limits
from pac_explorer.scene.prediction import AskKind
from pac_explorer.ui.authoring import fields
from pac_explorer.ui.authoring.form import Form
from pac_explorer.ui.widgets.basics import label
from pac_explorer.views.facts.catalog import ASKABLE

_KINDS: dict[AskKind, str] = {
    "words": "A few words",
    "choice": "A choice",
    "number": "A number",
    "columns": "Some columns",
    "points": "Some examples",
    "box": "A drawn rectangle",
    "line": "A drawn line",
}


def question_form(form: Form) -> Iterator[QWidget]:
    def change_kind(kind: AskKind) -> None:
        form.session.document.keep_scenes()  # the kind suits the scene on show
        form.revise(ask=Ask(kind, options=form.page.ask.options, option_ids=form.page.ask.option_ids))
        form.rebuild()

    def change(**changes: Any) -> None:
        form.revise(ask=structs.replace(form.page.ask, **changes))

    page, scene = form.page, form.scene
    unsuited = []
    if scene.on_canvas:
        unsuited.append("columns")
    if not scene.planar:
        unsuited += ["box", "line"]
    hint = "None, if this is left empty"
    yield fields.lines("Question", page.question, lambda text: form.revise(question=text), 2, hint)
    yield fields.choice(
        "The guess is", {key: text for key, text in _KINDS.items() if key not in unsuited}, page.ask.kind, change_kind
    )
    yield from truth_fields(form, page.ask, change)
    yield fields.lines("Answer, and why", page.answer, lambda text: form.revise(answer=text))
    yield fields.ticks("Hidden until it is answered", WAITING, page.waits, lambda waits: form.revise(waits=waits))
    yield label("A guess is not handed in or marked. What is to be marked goes on the Task tab.", wrap=True)


def truth_fields(form: Form, ask: Ask, change: Callable[..., None]) -> Iterator[QWidget]:
    def set_options(text: str) -> None:
        written = [each.strip() for each in text.splitlines() if each.strip()]
        right = tuple(place for place, each in enumerate(written) if each.startswith("* "))
        options = tuple(each.removeprefix("* ") for each in written)
        earlier = dict(zip(ask.option_keys, ask.options, strict=True))  # as they were before this typing
        change(options=options, option_ids=ids_of_options(options, earlier), right=right[:1] or None)

    def set_quantity(quantity: str) -> None:
        change(quantity=quantity)
        form.rebuild()

    if ask.kind == "choice":
        starred = ask.right or ()
        text = "\n".join(f"* {option}" if place in starred else option for place, option in enumerate(ask.options))
        yield fields.lines("Options, one a line", text, set_options, 4, "No\n* Yes")
        yield label("Put a star and a space before the right one.", wrap=True)
    elif ask.kind == "number":
        sources = {"": "A number that I give"} | {key: quantity.name for key, quantity in ASKABLE.items()}
        yield fields.choice("The right answer is", sources, ask.quantity, set_quantity)
        if not ask.quantity:
            anything = -limits.MAGNITUDE, limits.MAGNITUDE
            yield fields.number(
                "The number", ask.value, lambda value: change(value=value), anything, if_empty="none yet"
            )
        if ask.quantity and ask.id:
            yield label("The controls that would show this number are hidden. The Controls tab lists them.", wrap=True)
        elif ask.quantity:
            yield label("A panel may show this number. Tick it below to hide it until the guess is made.", wrap=True)
        yield fields.number("Tolerance", ask.tolerance, lambda tolerance: change(tolerance=tolerance))
    elif ask.kind in ("columns", "points"):
        yield fields.ticks(
            "The right ones",
            dict(enumerate(ask.choices(form.scene))),
            ask.right or (),
            lambda right: change(right=right),
        )
    elif ask.kind in ("box", "line"):
        yield label("It is compared with the learner's h.", wrap=True)
