"""Versioned JSON documents, read with every field checked."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from pac_explorer.model import limits
from pac_explorer.model.errors import InputError

T = TypeVar("T")
_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def checked(value: Any, kind: type[T], name: str) -> T:
    if kind is float and type(value) in (int, float):
        if not abs(value) <= limits.MAGNITUDE:
            raise InputError(f"“{name}” must lie within ±{limits.MAGNITUDE:g}.")
        value = float(value)
    if type(value) is not kind:
        raise InputError(f"“{name}” must be {_KINDS[kind]}.")
    return value


class Fields:
    def __init__(self, value: object, name: str) -> None:
        self._values = checked(value, dict, name)

    def maybe(self, key: str, kind: type[T]) -> T | None:
        value = self._values.get(key)
        return None if value is None else checked(value, kind, key)

    def get(self, key: str, kind: type[T], default: T | None = None) -> T:
        value = self.maybe(key, kind)
        if value is not None:
            return value
        if default is None:
            raise InputError(f"“{key}” is missing.")
        return default

    def items(self, key: str, kind: type[T]) -> list[T]:
        return [checked(item, kind, f"each of {key}") for item in self.get(key, list, [])]

    def part(self, key: str) -> "Fields":
        return Fields(self.get(key, dict, {}), key)


def document(kind: str, version: int, content: dict[str, Any]) -> str:
    text = json.dumps({"format": f"pac-explorer {kind}", "version": version, **content}, indent=1, ensure_ascii=False)
    try:
        size = len(text.encode()) + 1
    except UnicodeEncodeError:
        raise InputError("A name or text holds half of a Unicode character, and cannot be saved.") from None
    limits.require_at_most(size, limits.FILE_BYTES, "bytes of file")
    return text + "\n"


@contextmanager
def reading(data: bytes, kind: str, newest: int, name: str) -> Iterator[Fields]:
    """The fields of a document. Any complaint about them is given the file's name."""
    try:
        text = data.decode(json.detect_encoding(data))
        parsed = json.loads(text)
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(parsed, ensure_ascii=False).encode()  # half a surrogate pair could never be saved again
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"{name} is damaged or is no {kind}: it is not valid JSON{where}.") from None
    if not isinstance(parsed, dict) or parsed.get("format") != f"pac-explorer {kind}":
        raise InputError(f"{name} is not a PAC Explorer {kind}.")
    version = parsed.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"{name} is damaged: it has no format version.")
    if version > newest:
        raise InputError(f"{name} is from a newer PAC Explorer (format {version}; this one reads up to {newest}).")
    try:
        yield Fields(parsed, kind)
    except InputError as error:
        raise InputError(f"{name} cannot be opened. {error}") from None
