"""Reading a `question` block: what kind of reply it takes, what is right, and what it keeps hidden."""

import re
import textwrap
from dataclasses import dataclass, field

from msgspec import structs

from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.lesson import WAITING, Question
from pac_explorer.markup.outline import Division, Part, Prose, divisions
from pac_explorer.markup.problems import Problem, quoted, unknown
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_number
from pac_explorer.scene.prediction import MOST_TO_PICK_FROM, AskKind
from pac_explorer.scene.scene import Scene
from pac_explorer.views.facts.catalog import ASKABLE
from pac_explorer.views.live.values import names_in

_KINDS: tuple[AskKind, ...] = ("number", "points", "box", "line", "columns", "words")
_OPTION = re.compile(r"(\s*)(?:[-*+]|[0-9]+[.)])\s+\[ ?([xX]?) ?\](?!\()\s*(.*)")
_NESTED = re.compile(r"\s+(?:[-*+]|[0-9]+[.)])\s+(.*)")


@dataclass
class _Option:
    text: str
    is_right: bool
    feedback: list[str] = field(default_factory=list)


def number_asked(answer: str) -> Ask:
    answer = re.sub(r"^\s*@\{([^{}]*)\}\s*$", r"\1", answer)  # as a formula is written in the text
    if answer.strip().removeprefix("@") in ASKABLE:
        return Ask("number", quantity=answer.strip().removeprefix("@"))
    if "@" in answer:
        return Ask("number", formula=answer)
    value = read_number(answer, "The answer", percentages=True)
    if not abs(value) <= limits.MAGNITUDE:
        raise InputError(f"The answer must lie within ±{limits.MAGNITUDE:g}.")
    return Ask("number", value=value)


def question_of(division: Division, scene: Scene | None, problems: list[Problem]) -> Question:
    """A question with a mistake is still asked, but no reply to it is judged."""
    prompt: list[Part] = []
    options: list[_Option] = []
    for part in division.parts:
        if isinstance(part, Prose):
            prompt += _without_options(part, options)
        elif not (isinstance(part, Division) and part.kind in ("hint", "feedback", "solution", "notes")):
            prompt.append(part)
    try:
        ask = _ask(division, options, scene)
    except InputError as error:
        problems.append(Problem(division.line, str(error)))
        ask = Ask("number" if division.has("answer") else "words")
    return Question(
        tuple(prompt),
        ask,
        _waits(division, ask, scene, problems),
        tuple(textwrap.dedent("\n".join(each.feedback)).strip() for each in options),
        tuple(divisions(division.parts, "feedback", outside=("notes",))),
        tuple(each.parts for each in divisions(division.parts, "hint", outside=("notes", "solution", "feedback"))),
        tuple(
            part for each in divisions(division.parts, "solution", outside=("notes", "solution")) for part in each.parts
        ),
    )


def _without_options(prose: Prose, options: list[_Option]) -> list[Prose]:
    kept: list[str] = []
    in_list = after_blank = False
    for line in prose.text.split("\n"):
        option, nested = _OPTION.match(line), _NESTED.match(line)
        in_list = bool(option) or (in_list and not (after_blank and line[:1].strip()))
        is_a_paragraph = after_blank and bool(line.strip())
        after_blank = not line.strip()
        if option:
            options.append(_Option(option[3], option[2] in ("x", "X")))
        elif not in_list:
            kept.append(line)
        elif nested or is_a_paragraph or options[-1].feedback:
            options[-1].feedback.append(nested[1] if nested else line.strip())
        elif line.strip():
            options[-1].text += f" {line.strip()}"
    text = "\n".join(kept).strip("\n")
    return [Prose(text, prose.line)] if text.strip() else []


def _ask(division: Division, options: list[_Option], scene: Scene | None) -> Ask:
    kinds = [kind for kind in _KINDS if division.has(kind) or (kind == "number" and division.has("answer"))]
    if len(kinds) + bool(options) > 1:
        raise InputError("A question takes one kind of reply: a choice, a number, or one of the other kinds.")
    if options:
        right = tuple(place for place, option in enumerate(options) if option.is_right)
        return Ask("choice", options=tuple(option.text.strip() for option in options), right=right or None)
    kind = kinds[0] if kinds else "words"
    if kind == "number":
        return _number(division, scene)
    if kind != "words" and (scene is None or (kind in ("box", "line") and not scene.planar)):
        raise InputError(f"A guess of the kind “{kind}” needs a scene{' in the plane' * (kind in ('box', 'line'))}.")
    if scene and kind in ("points", "columns"):
        return Ask(kind, right=_places(division.get(kind), Ask(kind).choices(scene), scene.names * (kind == "columns")))
    return Ask(kind)


def _number(division: Division, scene: Scene | None) -> Ask:
    ask = number_asked(division.get("answer")) if division.get("answer") else Ask("number")
    if scene is None and (ask.quantity or names_in(ask.formula)):
        return Ask("number")
    tolerance = read_number(division.get("tolerance") or "0", "The tolerance")
    if not 0 <= tolerance <= limits.MAGNITUDE:
        raise InputError("The tolerance must be a number of at least 0.")
    return structs.replace(ask, tolerance=tolerance)


def _places(text: str, shown: list[str], names: tuple[str, ...]) -> tuple[int, ...] | None:
    """From numbers that count from 1, as the picture's do, or from names."""
    if text in ("", "true"):
        return None
    places = []
    for word in text.replace(",", " ").split() if text != "none" else ():
        if re.fullmatch("[0-9]{1,3}", word) and 0 < int(word) <= len(shown):
            places.append(int(word) - 1)
        elif word in (*shown, *names[:MOST_TO_PICK_FROM]):
            places.append(shown.index(word) if word in shown else names.index(word))
        else:
            raise InputError(f"The scene has no {quoted(word)} to pick. Its {len(shown)} count from 1.")
    return tuple(places)


def _waits(division: Division, ask: Ask, scene: Scene | None, problems: list[Problem]) -> tuple[str, ...]:
    if not division.has("hide"):
        return _usual_waits(ask, scene)
    names = [name for name in division.get("hide").replace(",", " ").split() if name != "nothing"]
    strangers = [name for name in names if name not in WAITING]
    problems += [unknown(division.line, "thing to hide", name, WAITING) for name in strangers]
    return ("h",) if strangers else tuple(WAITING[name] for name in names)


def _usual_waits(ask: Ask, scene: Scene | None) -> tuple[str, ...]:
    """Whatever could give the answer away. Beside a random sample, the hypothesis itself seldom does."""
    if scene is None:
        return ()
    if not scene.draws_on or ask.kind in ("box", "line", "points", "columns"):
        return ("h",)
    asked = [ask.quantity] if ask.quantity else names_in(ask.formula)
    shown_by = {control for name in asked if name in ASKABLE for control in ASKABLE[name].shown_by}
    if shown_by & {"verdict", "training"}:
        return ("h",)
    is_typed_number = ask.kind == "number" and not asked
    return ("charts", "panels", "promise", *["true"] * ("true" in shown_by or is_typed_number))
