"""The YAML of a lesson. A value is read as text and gets its type from its key, so `no` and `01101` stay as meant."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import yaml
from msgspec import inspect

from pac_explorer.markup.problems import Problem, quoted, unknown
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.numbers import read_number, read_whole

Place = tuple[str | int, ...]
_DEEPEST = 12
_TRUTHS = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)
# Text that people type without quotes, though YAML would take it for a list, a tag or a key.
_UNQUOTED = re.compile(
    r"^([ -]*(?:title|subtitle|summary|target|pinned|guess|prompt|answer|labels): +)(?![\"'|>])([\[!{@*&`%].*|.*: .*)$",
    re.MULTILINE,
)


class SettingsError(InputError):
    """A block that cannot be used, with the line of the cause: 1 is the first after its fence."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Loaded:
    """The keys of a block, the line of each, and the mistakes that do not keep it from being used."""

    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[Place, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def line_of(self, *place: str | int) -> int:
        return self.lines.get(place) or (self.line_of(*place[:-1]) if place else 0)

    def known(
        self, values: Mapping[str, Any], keys: Mapping[str, Any] | tuple[str, ...], *place: str | int
    ) -> dict[str, Any]:
        """Only these keys. The others are reported."""
        self.problems += [unknown(self.line_of(*place, key), "key", key, keys) for key in values if key not in keys]
        return {key: value for key, value in values.items() if key in keys}

    def typed(self, value: Any, kind: inspect.Type, *place: str | int) -> Any:
        """With the text turned into the numbers, truths and lists that the type calls for."""
        try:
            return self._typed(value, kind, place)
        except SettingsError:
            raise
        except InputError as error:
            raise SettingsError(self.line_of(*place), str(error)) from None

    def _typed(self, value: Any, kind: inspect.Type, place: Place) -> Any:
        name = quoted(next(key for key in reversed(place) if isinstance(key, str)))
        match kind, value:
            case inspect.Metadata(), _:
                return self._typed(value, kind.type, place)
            case inspect.UnionType(), "" | "null" if kind.includes_none:
                return None
            case inspect.UnionType(), _:
                is_list = isinstance(value, list)
                fitting = [each for each in kind.types if isinstance(each, inspect.CollectionType) == is_list]
                fitting = [each for each in fitting if not isinstance(each, inspect.NoneType)]
                return self._typed(value, (fitting or kind.types)[0], place)
            case inspect.StructType(), dict():
                fields = {each.encode_name: each.type for each in kind.fields}
                return {
                    key: self.typed(item, fields[key], *place, key)
                    for key, item in self.known(value, fields, *place).items()
                }
            case inspect.CollectionType(), list() | str():
                items = (
                    value if isinstance(value, list) else [each.strip() for each in value.split(",") if each.strip()]
                )
                return [self.typed(item, kind.item_type, *place, index) for index, item in enumerate(items)]
            case _, str():
                return _scalar(value, kind, name)
        raise InputError(f"{name} must be {'a list' if isinstance(kind, inspect.CollectionType) else 'one value'}.")


def _scalar(text: str, kind: inspect.Type, name: str) -> object:
    if isinstance(kind, inspect.BoolType):
        if text.lower() not in _TRUTHS:
            raise InputError(f"{name} must be true or false, not {quoted(text)}.")
        return _TRUTHS[text.lower()]
    if isinstance(kind, inspect.IntType):
        return read_whole(text, name)
    return read_number(text, name, percentages=True) if isinstance(kind, inspect.FloatType) else text


def load(text: str) -> Loaded:
    def in_quotes(found: re.Match[str]) -> str:
        return found[1] + json.dumps(re.sub(r"\s+#\s.*", "", found[2]).strip(), ensure_ascii=False)

    loaded = Loaded()
    text = re.sub(r"(?m)^[ \t\u00a0]+", lambda indent: indent[0].expandtabs(2).replace("\u00a0", " "), text)
    text = re.sub(r"(?m)(?<=: )[“”](.*)[“”][ ]*$", lambda found: json.dumps(found[1], ensure_ascii=False), text)
    try:
        events = (
            each
            for each in yaml.parse(_UNQUOTED.sub(in_quotes, text), yaml.CBaseLoader)
            if isinstance(each, yaml.NodeEvent | yaml.CollectionEndEvent)
        )
        first = next(events, None)
        values = {} if first is None else _node(first, events, (), loaded)
        if next(events, None):
            raise SettingsError(1, "A line of “---” cannot stand among settings.")
    except yaml.YAMLError as error:
        mark = (
            getattr(error, "context_mark", None) if "simple key" in str(error) else getattr(error, "problem_mark", None)
        )
        advice = "Each line is “key: value”, and a value with a colon or a bracket stands in quotes."
        cause = getattr(error, "problem", "") or "it holds a character that is not allowed"
        line = min(mark.line, text.count("\n")) + 1 if mark else 1
        raise SettingsError(line, f"This cannot be read: {cause}. {advice}") from None
    if not isinstance(values, dict):
        raise SettingsError(1, "Each line here must be “key: value”, with a space after the colon.")
    loaded.values = values
    return loaded


def _node(event: Any, events: Iterator[Any], place: Place, loaded: Loaded) -> Any:
    """From the parser's events, so that nothing is built but text, lists and keys, and none of them without end."""
    line = event.start_mark.line + 1
    loaded.lines.setdefault(place, line)
    if isinstance(event, yaml.AliasEvent) or event.tag or event.anchor:
        raise SettingsError(line, "A value that begins with !, & or * must stand in quotes.")
    if len(place) > _DEEPEST:
        raise SettingsError(line, f"Settings can be nested {_DEEPEST} deep at most.")
    if isinstance(event, yaml.ScalarEvent):
        return event.value
    children = iter(lambda: next(events), None)
    items: list[Any] = []
    keys: dict[str, Any] = {}
    for child in children:
        if isinstance(child, yaml.CollectionEndEvent):
            break
        if isinstance(event, yaml.SequenceStartEvent):
            items.append(_node(child, events, (*place, len(items)), loaded))
            continue
        key, line = getattr(child, "value", None), child.start_mark.line + 1
        if not isinstance(key, str):
            raise SettingsError(line, "A value that begins with a bracket must stand in quotes.")
        if key in keys:
            loaded.problems.append(Problem(line, f"The key {quoted(key)} stands twice, and only the last counts.", key))
        loaded.lines[*place, key] = line
        keys[key] = _node(next(events), events, (*place, key), loaded)
    return items if isinstance(event, yaml.SequenceStartEvent) else keys


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _list(dumper: _Dumper, items: list[Any] | tuple[Any, ...]) -> yaml.Node:
    """Words and numbers stand on one line, and rows or sentences each on their own."""
    in_line = not any(isinstance(item, dict) or (isinstance(item, str) and " " in item) for item in items)
    return dumper.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=in_line)


def _text(dumper: _Dumper, text: str) -> yaml.Node:
    style = "|" if "\n" in text else None
    if style is None and re.search(r"^[\[!{@*&`%]|: ", text) and "\\" not in text:
        style = '"'
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(list, _list)
_Dumper.add_representer(tuple, _list)
_Dumper.add_representer(str, _text)
_Dumper.add_representer(
    float,
    lambda dumper, number: (
        dumper.represent_data(int(number))
        if number.is_integer() and abs(number) < 1e15
        else dumper.represent_float(number)
    ),
)


_COMMENTED = re.compile(r"""(?:[^"'#]|"[^"]*"|'[^']*'|(?<!\s)#)*?(\s+#.*)""")


def comments_in(text: str) -> list[str]:
    found = (_COMMENTED.match(f" {line}") for line in text.split("\n"))
    return [each[1].strip() for each in found if each]


def dump(values: Mapping[str, Any]) -> str:
    if not values:
        return ""
    text = yaml.dump(dict(values), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10**9)
    return text.removesuffix("...\n").removesuffix("\n")


def with_keys(text: str, changes: Mapping[str, Any], removed: tuple[str, ...] = ()) -> str:
    """The block with these keys set, and with every other line as it was."""
    lines = text.split("\n") if text else []
    for key in (*changes, *removed):
        starts = [index for index, line in enumerate(lines) if re.match(rf"{re.escape(key)}\s*:", line)]
        new = dump({key: changes[key]}).split("\n") if key in changes else []
        if not starts:
            lines += new
        for start in reversed(starts):
            end = next(
                (index for index in range(start + 1, len(lines)) if re.match(r"[^\s-]", lines[index])), len(lines)
            )
            while not lines[end - 1].strip():
                end -= 1
            comment = _COMMENTED.match(lines[start])
            if comment and new:
                new[0] += comment[1]
            new += [line for line in lines[start + 1 : end] if line.lstrip().startswith("#")]
            lines[start:end], new = new, []
    return "\n".join(lines)
