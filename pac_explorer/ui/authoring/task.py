"""The form for a task of homework: its conditions, its points, and what differs between students."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, get_args

from msgspec import structs
from PySide6.QtWidgets import QWidget

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.conditions import (
    AtMost,
    Fits,
    Forced,
    GeneralPosition,
    Kept,
    LeastDraws,
    Measured,
    Separable,
    Share,
    Shattered,
)
from pac_explorer.lessons.handout import hiding_numbers
from pac_explorer.lessons.ids import new_id
from pac_explorer.lessons.tasks import FREEDOMS, VARIATIONS, Part, Task
from pac_explorer.model.classes import catalog
from pac_explorer.model.core import limits
from pac_explorer.model.experiments.growth import ALWAYS_COUNTED
from pac_explorer.ui.authoring import fields
from pac_explorer.ui.authoring.asks import truth_fields
from pac_explorer.ui.authoring.form import Form
from pac_explorer.ui.widgets.basics import button, label, named, row
from pac_explorer.views.facts.catalog import ASKABLE

_ON_SCENE = (Fits(), AtMost(), Kept(), Shattered(), Measured(), GeneralPosition(), LeastDraws(), Separable(), Forced())
_ANSWERS = {"number": "A number", "choice": "A choice", "words": "A written answer", "file": "An attached file"}
_NEW: dict[Part, str] = {each: each.name for each in _ON_SCENE} | {
    Ask("number"): _ANSWERS["number"],
    Ask("choice"): _ANSWERS["choice"],
    Ask("words", points=1): _ANSWERS["words"],
    Ask("file", points=1): _ANSWERS["file"],
}
_MEASURES = {key: ASKABLE[key].name for key in get_args(Share)}
_MOST_POINTS = 1_000


def _change_task(form: Form, **changes: Any) -> None:
    drawing = form.scene.draws_on
    new = Task(
        id=form.dropped_ids.get(form.session.document.history, new_id()),
        free=("m",) if drawing else ("examples",),
        varies=("draws",) if drawing else ("examples",),
    )
    task = structs.replace(form.page.task or new, **changes)
    form.dropped_ids[form.session.document.history] = task.id
    form.revise(task=task if task.conditions else None)


def _conditions(form: Form) -> list[Part]:
    return list(form.page.task.conditions) if form.page.task else []


def task_form(form: Form) -> Iterator[QWidget]:
    def add(part: Part) -> None:
        if isinstance(part, Ask):
            part = structs.replace(part, id=new_id())
        _change_task(form, conditions=(*_conditions(form), part))
        form.rebuild()

    def remove(place: int) -> None:
        _change_task(form, conditions=tuple(each for index, each in enumerate(_conditions(form)) if index != place))
        form.rebuild()

    def change(place: int, **changes: Any) -> None:
        conditions = _conditions(form)
        conditions[place] = structs.replace(conditions[place], **changes)
        _change_task(form, conditions=tuple(conditions))
        if changes.get("quantity") and form.page.task:
            form.session.document.history.edit(hiding_numbers(form.scene, form.page.task))

    for place, part in enumerate(_conditions(form)):
        name = _ANSWERS[part.kind] if isinstance(part, Ask) else part.name
        title = row(
            label(name, "strong", wrap=True), named(button("✕", "", partial(remove, place), "tab"), f"Remove: {name}")
        )
        title.layout().setStretch(0, 1)  # type: ignore[union-attr]
        yield fields.framed(title, *_fields_of(form, part, partial(change, place)))
    yield fields.menu("Add a condition", _NEW, add)
    task = form.page.task
    if task is None:
        yield label("With a condition, the page is a task of homework. All its conditions must hold.", wrap=True)
        return
    yield fields.number(
        "Points, written answers aside",
        task.points,
        lambda points: _change_task(form, points=points),
        (0, _MOST_POINTS),
    )
    yield fields.ticks("What the student changes", FREEDOMS, task.free, lambda free: _change_task(form, free=free))
    yield fields.ticks(
        "What differs between students", VARIATIONS, task.varies, lambda varies: _change_task(form, varies=varies)
    )
    yield label(
        "Write @epsilon, @delta, @m, @n or @noise for a student's own number. "
        "A number or a choice that you give must be right in every version.",
        wrap=True,
    )


def _class_fields(form: Form, part: Fits, change: Callable[..., None]) -> Iterator[QWidget]:
    def set_class(class_id: str) -> None:
        change(class_id=class_id, k=None)
        form.rebuild()

    classes = {"": "The page's class"} | {each.id: each.name for each in form.scene.classes}
    yield fields.choice("Hypothesis class", classes, part.class_id, set_class)
    usual_k = catalog.by_id(part.class_id).default_k if part.class_id else None
    if usual_k:
        yield fields.number(
            "k", part.k, lambda k: change(k=k), (1, limits.VARIABLES), whole=True, if_empty=str(usual_k)
        )


def _fields_of(form: Form, part: Part, change: Callable[..., None]) -> Iterator[QWidget]:
    def setter(key: str) -> Callable[[object], None]:
        return lambda value: change(**{key: value})

    match part:
        case Fits():
            yield from _class_fields(form, part, change)
            yield fields.choice(
                "It must", {True: "be consistent", False: "not be consistent"}, part.fits, setter("fits")
            )
        case AtMost():
            yield fields.number("Examples", part.examples, setter("examples"), (0, limits.POINTS), whole=True)
            yield fields.tick("Count only those that are added", part.added, setter("added"))
        case Shattered():
            yield fields.number(
                "At least", part.examples, setter("examples"), (0, ALWAYS_COUNTED), True, "as many as the class can"
            )
        case Forced():
            yield fields.number(
                "At least", part.mistakes, setter("mistakes"), (0, limits.POINTS), True, "all that its bound allows"
            )
        case Measured():
            yield fields.choice("What", _MEASURES, part.quantity, setter("quantity"))
            yield fields.choice("Must be", {False: "at most", True: "above"}, part.above, setter("above"))
            yield fields.number("Value", part.value, setter("value"), (0, 1), if_empty="ε, or δ for a failure rate")
        case Ask():
            yield fields.lines("What is asked", part.prompt, setter("prompt"), 2)
            yield from truth_fields(form, part, change)
            if part.by_hand:
                yield fields.number("Points, which you give by hand", part.points, setter("points"), (0, _MOST_POINTS))
