"""Versioned JSON documents. A msgspec type describes each, and reading checks against it."""

import base64
import hashlib
import itertools
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import quote, unquote_to_bytes

import msgspec
import numpy as np

from pac_explorer.files.unknown_keys import unknown_in
from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import rounded
from pac_explorer.model.core.sample import Array

T = TypeVar("T")
Number = Annotated[float, msgspec.Meta(ge=-limits.MAGNITUDE, le=limits.MAGNITUDE)]

_KINDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "true or false",
    "array": "a list",
    "object": "an object",
}
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_ARRAY_OPENING = re.compile(rb'"count": \d+,\s*"X": "')  # as `StoredExamples` writes a large sample
_BYTES_AT_ONCE = 3_000_000
_MOST_NOTICES = 20

Notify = Callable[[str], None]  # is told of each thing in a file that has no effect


class TooNewError(InputError):
    """The file is from a later release, and must be left as it is."""


class Stored(msgspec.Struct, kw_only=True, omit_defaults=True):
    """The base of the types that describe what a JSON file holds. A field that has its default is not written."""


def document(kind: str, version: int, content: object, most: int | None = None) -> Iterator[bytes]:
    """The file in pieces. An array becomes base64, a little at a time."""
    arrays: list[Array] = []
    marker = os.urandom(16).hex()

    def set_aside(value: Array | np.generic) -> object:
        if isinstance(value, np.generic):
            return value.item()
        arrays.append(value)
        return marker

    fields = {"format": f"pac-explorer {kind}", "version": version} | msgspec.to_builtins(content, enc_hook=set_aside)
    try:
        text = msgspec.json.format(msgspec.json.encode(fields), indent=1) + b"\n"
    except UnicodeEncodeError:
        raise InputError("A name or text holds half of a Unicode character, and cannot be saved.") from None
    size = len(text) + sum(array.nbytes for array in arrays) * 4 // 3
    limits.require_at_most(size, most or limits.SAVED_FILE_BYTES, "bytes of file")
    *openings, ending = text.split(marker.encode())
    for opening, array in zip(openings, arrays, strict=True):
        yield opening
        rows = 3 * (_BYTES_AT_ONCE // (3 * array[0].nbytes))  # threes of bytes need no padding
        for start in range(0, len(array), rows):
            yield base64.b64encode(array[start : start + rows].tobytes())
    yield ending


def fingerprint(content: object) -> str:
    """Stored ids are made from it, so it must stay the same from one release to the next."""
    digest = hashlib.sha256()
    for piece in document("page", 1, {"page": content}):
        digest.update(piece)
    return digest.hexdigest()[:16]


def from_base64(text: object, size: int, key: str) -> bytearray:
    raw, step = bytearray(), _BYTES_AT_ONCE // 3 * 4
    try:
        if not isinstance(text, str | memoryview):
            raise ValueError
        for start in range(0, len(text), step):
            heartbeat(0.5 + start / len(text) / 2)
            raw += base64.b64decode(text[start : start + step], validate=True)
    except ValueError:
        raise InputError(f"“{key}” is {'missing' if text is None else 'not base64'}.") from None
    if len(raw) != size:
        raise InputError(f"“{key}” holds {len(raw):,} bytes, but the examples need {size:,}.")
    return raw


def _arrays_aside(data: bytes | bytearray) -> tuple[bytes, dict[str, memoryview]]:
    """The file with a marker in place of each array, and the base64 for each marker.

    The parser cannot be interrupted, and would hold the window for as long as it copies a large sample.
    """
    whole, done = memoryview(data), 0
    pieces: list[bytes | memoryview] = []
    arrays: dict[str, memoryview] = {}
    opening = _ARRAY_OPENING.search(data)
    while opening:
        start, end = opening.end(), data.find(b'"', opening.end())
        if end < 0 or data.find(b"\\", start, end) >= 0:  # escapes are the parser's work
            break
        marker = os.urandom(16).hex()
        arrays[marker] = whole[start:end]
        pieces += [whole[done:start], marker.encode()]
        done, opening = end, _ARRAY_OPENING.search(data, end)
    return b"".join([*pieces, whole[done:]]), arrays


def _parsed(data: bytes | bytearray, kind: str, name: str) -> tuple[object, list[str]]:
    """The JSON without its nulls, and the keys that stand twice in one object."""
    repeated: list[str] = []
    rest, arrays = _arrays_aside(data)

    def without_nulls(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        fields = dict(pairs)
        if len(fields) < len(pairs):
            repeated.extend(key for key, count in Counter(key for key, _ in pairs).items() if count > 1)
        if isinstance(fields.get("X"), str):
            fields["X"] = arrays.get(fields["X"], fields["X"])
        return {key: value for key, value in fields.items() if value is not None}

    try:
        text = rest.decode(json.detect_encoding(rest))
        heartbeat()
        parsed = json.loads(text, object_pairs_hook=without_nulls)
        heartbeat()
        if _SURROGATE_ESCAPE.search(text):
            msgspec.json.encode(parsed)  # half a surrogate pair could never be saved again
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"{name} is damaged or is no {kind}: it is not valid JSON{where}.") from None
    return parsed, repeated


@contextmanager
def reading(
    data: bytes | bytearray,
    kind: str,
    newest: int,
    name: str,
    shape: type[T],
    notify: Notify | None = None,
    older: Mapping[int, type] | None = None,
) -> Iterator[T]:
    """The content of a document. Any complaint about it is given the file's name.

    `older` has the shapes that it had before, each by the last version that had it.
    """
    parsed, repeated = _parsed(data, kind, name)
    if not isinstance(parsed, dict) or parsed.get("format") != f"pac-explorer {kind}":
        raise InputError(f"{name} is not a PAC Explorer {kind}.")
    version = parsed.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"{name} is damaged: it has no format version.")
    if version > newest:
        raise TooNewError(f"{name} is from a newer PAC Explorer (format {version}; this one reads up to {newest}).")
    shape = next((each for last, each in sorted((older or {}).items()) if version <= last), shape)
    try:
        content = checked(parsed, shape)
        if notify:
            twice = (f"The key “{key[:40]}” stands twice in one place, and only the last counts." for key in repeated)
            for notice in itertools.islice(itertools.chain(unknown_in(parsed, shape), twice), _MOST_NOTICES):
                notify(notice)
        yield content
    except InputError as error:
        raise InputError(f"{name} cannot be opened. {error}") from None


def checked(parsed: dict[str, Any], shape: type[T]) -> T:
    try:
        return msgspec.convert(parsed, shape)
    except msgspec.ValidationError as error:
        raise InputError(_in_words(str(error))) from None


def _in_words(complaint: str) -> str:
    """From msgspec's "Expected `int`, got `str` - at `$.pages[1].scene.m`"."""
    problem, _, place = complaint.partition(" - at ")
    page = re.search(r"pages\[(\d+)\]", place)
    keys = re.findall(r"\.(\w+)", place) or ["file"]
    subject = f"Each of “{keys[-1]}”" if place.endswith("]`") else f"“{keys[-1]}”"
    missing = re.search(r"required field `(\w+)`", problem)
    wanted = re.match(r"Expected `(\w+)[^`]*`, got", problem)
    if missing:
        sentence = f"“{missing[1]}” is missing."
    elif re.search(r"`float` [<>]=|out of range", problem):
        sentence = f"{subject} must lie within ±{rounded(limits.MAGNITUDE)}."
    elif wanted and wanted[1] in _KINDS:
        sentence = f"{subject} must be {_KINDS[wanted[1]]}."
    else:
        sentence = f"{subject} is wrong: {problem}."
    return f"Page {int(page[1]) + 1}: {sentence}" if page else sentence


def path_text(path: Path) -> str:
    """A file's name need not be Unicode, and JSON must be."""
    text = str(path.absolute())
    return text if text.isprintable() else "file:" + quote(os.fsencode(text))


def path_from(text: str) -> Path:
    return Path(os.fsdecode(unquote_to_bytes(text[5:])) if text.startswith("file:") else text)
