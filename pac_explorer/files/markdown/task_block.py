"""The YAML block of a `task`, which holds its conditions."""

import re
from functools import cache, lru_cache
from typing import Any

import msgspec
from msgspec import inspect, structs

from pac_explorer.files.markdown.questions import number_asked
from pac_explorer.files.markdown.settings import Loaded, SettingsError, comments_in, dump, load, with_keys
from pac_explorer.files.stored import checked
from pac_explorer.lessons.asks import Ask
from pac_explorer.lessons.conditions import Solved
from pac_explorer.lessons.tasks import NAMED, Task
from pac_explorer.markup.problems import Problem, quoted, suggestion
from pac_explorer.model.core.errors import InputError
from pac_explorer.views.live.values import cause_against, live_names, names_in


@cache
def _types() -> tuple[dict[str, inspect.Type], dict[str, inspect.Type]]:
    """Of a task's keys; and of its conditions, by their names."""
    task: Any = inspect.type_info(Task)
    keys = {each.encode_name: each.type for each in task.fields}
    return keys, {each.tag: each for each in keys["conditions"].item_type.types if each.cls is not Solved}


@lru_cache(maxsize=1_024)
def read_task(text: str) -> tuple[Task | None, tuple[Problem, ...]]:
    """The lines of the problems count from the fence. Any of them spoils the marks, since a key may be misspelt."""
    try:
        loaded = load(text)
        task = _task(loaded)
    except SettingsError as error:
        return None, (Problem(error.line, f"The task cannot be set. {error}", spoils_marks=True),)
    return task, tuple(Problem(each.line, each.message, each.word, spoils_marks=True) for each in loaded.problems)


def _task(loaded: Loaded) -> Task:
    types, _ = _types()
    values = loaded.known(loaded.values, types)
    conditions = values.pop("conditions", None)
    keys = {key: loaded.typed(value, types[key], key) for key, value in values.items()}
    if isinstance(conditions, str) and conditions in NAMED:
        keys = msgspec.to_builtins(NAMED[conditions]) | keys
    elif isinstance(conditions, list) and conditions:
        keys["conditions"] = [_condition(each, loaded, place) for place, each in enumerate(conditions)]
    elif conditions or not keys.get("problem"):
        raise SettingsError(loaded.line_of("conditions"), "It needs a list of “conditions”, or a “problem”.")
    try:
        task = checked(keys, Task)
    except InputError as error:
        key = re.search("“(\\w+)”", str(error))
        lines = [line for place, line in loaded.lines.items() if key and place[-1:] == (key[1],)]
        raise SettingsError(min(lines, default=0), str(error)) from None
    has_only_parts = "points" not in keys and any(each.points for each in task.computed) and not task.problem
    return structs.replace(task, points=0.0) if has_only_parts else task


def _condition(given: Any, loaded: Loaded, place: int) -> dict[str, Any]:
    _, types = _types()
    line = loaded.line_of("conditions", place)
    values = dict(given) if isinstance(given, dict) else {"type": given}
    kind = values.pop("type", "answer" if values.keys() & {"prompt", "answer", "kind"} else "")
    if not isinstance(kind, str) or kind not in types:
        meant = suggestion(str(kind), types) or f" There are: {', '.join(types)}."
        raise SettingsError(line, f"There is no condition of the type {quoted(str(kind))}.{meant}")
    answer = values.pop("answer", "") if kind == "answer" else ""
    keys: dict[str, Any] = loaded.typed(values, types[kind], "conditions", place) | {"type": kind}
    if kind != "answer":
        return keys
    try:
        keys = _with_answer(keys, answer)
    except InputError as error:
        raise SettingsError(loaded.line_of("conditions", place, "answer"), str(error)) from None
    return keys


def _with_answer(keys: dict[str, Any], answer: Any) -> dict[str, Any]:
    if not isinstance(answer, str):
        raise InputError("“answer” must be one value.")
    if keys.get("options"):
        if answer and keys["options"].count(answer) != 1:
            raise InputError(f"The answer {quoted(answer)} must be exactly one of the options.")
        return {"kind": "choice"} | keys | ({"right": [keys["options"].index(answer)]} if answer else {})
    ask = number_asked(answer) if answer else Ask()
    _require_formula(ask.formula or keys.get("formula", ""))
    is_number = answer or keys.keys() & {"value", "quantity", "formula"}
    return (
        ({"kind": "number"} if is_number else {})
        | keys
        | ({"value": ask.value, "quantity": ask.quantity, "formula": ask.formula} if answer else {})
    )


def _require_formula(formula: str) -> None:
    for name in names_in(formula):
        if name not in live_names():
            raise InputError(f"There is no live number {quoted('@' + name)}.{suggestion(name, live_names())}")
    if formula and cause_against(formula):
        raise InputError(f"The answer cannot be read. {cause_against(formula)}")


def task_text(task: Task) -> str:
    keys = msgspec.to_builtins(structs.replace(task, conditions=task.typed_conditions))
    conditions = [_as_written(each) for each in keys.pop("conditions", [])]
    if any(each.points for each in task.computed):
        keys["points"] = task.points  # or it would be read as 0
    if task.problem:
        keys.pop("free", None)  # that follows from the problem
    return dump(keys | ({"conditions": conditions} if conditions else {}))


def with_ids_written(text: str, task: Task) -> str:
    """The block, with the task's ids put in. The author's comments stay, and so do the lines where they can."""
    loaded, lines = load(text), text.split("\n")
    given = loaded.values.get("conditions")
    for place in reversed(range(len(given) if isinstance(given, list) else 0)):
        ask, number = task.conditions[place], loaded.line_of("conditions", place) - 1
        item = re.match(r"( *- +)(\{?)", lines[number])
        if item and isinstance(ask, Ask) and "id" not in loaded.values["conditions"][place]:
            gap = ", " if item[2] else "\n" + " " * len(item[1])
            lines[number] = f"{item[0]}{dump({'id': ask.id})}{gap}{lines[number][item.end() :]}"
    in_place = with_keys("\n".join(lines), {"id": task.id})
    return in_place if read_task(in_place) == (task, ()) else "\n".join([*comments_in(text), task_text(task)])


def _as_written(condition: dict[str, Any]) -> dict[str, Any] | str:
    if condition["type"] != "answer":
        condition = {key: value for key, value in condition.items() if (key, value) != ("points", 0)}
        return condition if len(condition) > 1 else str(condition["type"])
    keys = {key: value for key, value in condition.items() if key != "type" and value not in (None, "", 0.0)}
    options, right = list(keys.get("options", ())), keys.get("right", ())
    if keys.get("quantity"):
        keys["answer"] = f"@{keys.pop('quantity')}"
    elif keys.get("formula"):
        keys["answer"] = keys.pop("formula")
    elif condition.get("value") is not None:
        keys.pop("value", None)
        keys["answer"] = condition["value"]
    elif len(right) == 1 and options[right[0]] and options.count(options[right[0]]) == 1:
        keys["answer"] = options[keys.pop("right")[0]]
    return {"kind": "words"} | keys
