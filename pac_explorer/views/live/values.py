"""The live numbers: what each name comes to in a run, and formulas and conditions that are made of them."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, lru_cache, partial
from typing import TypeAlias

from pac_explorer.jobs.work import Work
from pac_explorer.model.core.arithmetic import NoValueError, as_decimal
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.expressions import evaluate
from pac_explorer.model.core.notation import latex_number, latex_text, percent, rounded, whole, whole_from_log
from pac_explorer.scene.scene import Scene
from pac_explorer.views.charts import open_chart
from pac_explorer.views.charts.trials import trials_of
from pac_explorer.views.facts import read
from pac_explorer.views.facts.catalog import FACTS
from pac_explorer.views.facts.fact import Certainty
from pac_explorer.views.live.for_proofs import PROOF_VALUES
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for

IN_A_FORMULA = re.compile(r"\\@|@\{([^{}]+)\}|(@[a-zA-Z][a-zA-Z0-9]*(?:-[a-zA-Z][a-zA-Z0-9]*)*)")
_NAME = re.compile(r"@([a-zA-Z][a-zA-Z0-9]*(?:-[a-zA-Z][a-zA-Z0-9]*)*)")
_SETTINGS = ("epsilon", "delta", "noise")  # written as they were typed
_COMPARISONS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_COMPARISON = re.compile(f"({'|'.join(_COMPARISONS)})")


@dataclass(frozen=True)
class Value:
    """What a live number comes to. A few are words, or a concept's formula, and have no number."""

    text: str
    latex: str
    number: Decimal | None = None
    certainty: Certainty = Certainty.EXACT
    is_formula: bool = False


PENDING = Value("…", r"\ldots ")
Values: TypeAlias = Callable[[str], Value | None]  # by name. None if the scene has no such number, or hides it


@cache
def live_names() -> frozenset[str]:
    return frozenset({*FACTS, *PROOF_VALUES})


def known_beginning(name: str) -> str:
    """The longest live name that it begins with: in @m-element, only m is one. Empty if there is none."""
    while name and name not in live_names():
        name = name.rpartition("-")[0]
    return name


def names_in(formula: str) -> list[str]:
    """Those that are unknown come as they were typed."""
    return [known_beginning(name) or name for name in _NAME.findall(formula)]


def _number(number: Decimal, text: str, certainty: Certainty = Certainty.EXACT) -> Value:
    short = text.replace(",", "") if number.copy_abs() < 10_000 else text
    latex = re.sub(r"10\^\((.*)\)", r"10^{\1}", latex_number(short)).replace("%", r"\%")
    return Value(text.replace("-", "−"), latex, number, certainty)


def number_text(number: Decimal) -> str:
    """Three digits; or as many more as show that it is not whole."""
    if number and abs(number.adjusted()) > 300:
        logarithm = float(number.copy_abs().ln())
        power = whole_from_log(logarithm) if abs(logarithm) < 1e12 else f"10^({rounded(logarithm / math.log(10))})"
        return "-" * (number < 0) + power
    value = float(number)
    if abs(value) >= 1e6 or value == round(value):
        return "-" * (value < 0) + whole(round(abs(value)))
    texts = [rounded(value, digits) for digits in range(3, 9)]
    return next((text for text in texts if not text.lstrip("-").isdecimal()), texts[0])


def value_in(run: Run, name: str) -> Value | None:
    if name in PROOF_VALUES:
        found = PROOF_VALUES[name](run)
        if isinstance(found, str):
            return Value(found, rf"\text{{{latex_text(found)}}}")
        return None if found is None else _number(Decimal(found), number_text(Decimal(found)))
    if name == "failure-rate" and run.view.chart == "trials" and open_chart(run.scene) and run.knows_truth:
        return _failure_rate_of_the_chart(run)
    return _of_a_fact(run, name) if name in FACTS else None


def _of_a_fact(run: Run, name: str) -> Value | None:
    reading = read(run, name)
    if reading is None or reading.value is None:
        return None if reading is None or reading.reason else PENDING
    if reading.number is None:
        return Value(reading.shown, reading.latex, is_formula=isinstance(reading.value, Concept))
    text = rounded(reading.number, 12) if name in _SETTINGS else reading.shown
    return _number(Decimal(str(reading.number)), text, reading.certainty)


def _failure_rate_of_the_chart(run: Run) -> Value | None:
    """The text must agree with the histogram beside it. The chart says how many trials that is."""
    job = trials_of(run)
    if job.value is None:
        return None if job.refusal else PENDING
    rate = job.value[0].failures / job.value[0].count
    return _number(Decimal(str(rate)), percent(rate))


def _all_values(names: tuple[str, ...], scene: Scene) -> Mapping[str, Value | None]:
    run = run_for(scene)
    return {name: value_in(run, name) for name in names}


def values_of_scene(scene: Scene, work: Work) -> Values:
    """For a scene that need not be on show, such as a task's. Nothing in it is secret."""

    def value(name: str) -> Value | None:
        if name in FACTS and FACTS[name].secret is None:
            return value_in(run_for(scene), name)
        bare = scene.without_view()
        if name == "failure-rate" and scene.view.chart == "trials":
            bare = bare.showing(chart="trials", trials=scene.view.trials)
        job = work.result(f"live-{name}", _all_values, (name,), bare)
        if job.value is None:
            return None if job.refusal else PENDING
        return job.value[name]

    return value


def values_of_run(run: Run) -> Values:
    return cache(partial(value_in, run))


def computed(formula: str, values: Values) -> Value | None:
    """One name is written as the window writes it. A formula is an estimate if any of its numbers is."""
    names = names_in(formula)
    if len(names) == 1 and formula.strip() == f"@{names[0]}":
        return values(names[0])
    numbers, certainty = {}, Certainty.EXACT
    for name in names:
        value = values(name)
        if value is None or value.number is None:
            return PENDING if value == PENDING else None
        numbers[name] = value.number
        if value.certainty is not Certainty.EXACT:
            certainty = Certainty.ESTIMATE
    return _evaluated(formula, tuple(numbers.items()), certainty)


@lru_cache(maxsize=512)
def _evaluated(formula: str, numbers: tuple[tuple[str, Decimal], ...], certainty: Certainty) -> Value | None:
    try:
        number = as_decimal(evaluate(formula, dict(numbers), percentages=True))
    except NoValueError:
        return None
    return _number(number, number_text(number), certainty)


def formulas_of(condition: str) -> list[str]:
    clauses = (clause.strip().removeprefix("not ") for clause in condition.split(" and "))
    return [side for clause in clauses for side in _COMPARISON.split(clause)[::2]]


def holds(condition: str, values: Values) -> bool:
    """Clauses joined by "and". Each is a comparison, or a formula that has a value other than 0; or "not" and one."""
    return all(_clause_holds(clause.strip(), values) for clause in condition.split(" and ") if clause.strip())


def _clause_holds(clause: str, values: Values) -> bool:
    if clause.startswith("not "):
        return not _clause_holds(clause.removeprefix("not "), values)
    left, *rest = _COMPARISON.split(clause, maxsplit=1)
    first = computed(left, values)
    if first is None or first == PENDING:
        return False
    if not rest:
        return first.number != 0
    second = computed(rest[1], values)
    if second is None or first.number is None or second.number is None:
        return False
    return bool(_COMPARISONS[rest[0]](first.number, second.number))


def cause_against(formula: str) -> str:
    """Why a formula of known names cannot be read, whatever the scene. Empty if it can."""
    causes = []
    for stand_in in (3, 0.4):  # each function takes one of these
        try:
            evaluate(formula, dict.fromkeys(names_in(formula), stand_in), percentages=True)
            return ""
        except NoValueError as cause:
            causes.append(str(cause) or "It is empty.")
    is_about_values = names_in(formula) and re.search("0|negative|large|whole|positive", causes[0].partition("“")[0])
    return "" if is_about_values else causes[0]
