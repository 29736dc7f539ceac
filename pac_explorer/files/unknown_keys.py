"""Finding what a stored file says that nothing reads, such as a mistyped key."""

from collections.abc import Collection, Iterator
from difflib import get_close_matches
from functools import cache

from msgspec import inspect

Place = tuple[str | int, ...]
_ENVELOPE = ("format", "version")
_LONGEST_SHOWN = 40


def unknown_in(parsed: dict[str, object], shape: type) -> Iterator[str]:
    """A sentence for each key, or name from a list, that the shape lacks. The document must fit the shape."""
    content = {key: value for key, value in parsed.items() if key not in _ENVELOPE}
    return _unknown(content, _description(shape), ())


@cache
def _description(shape: type) -> inspect.Type:
    return inspect.type_info(shape)


def _unknown(value: object, kind: inspect.Type, place: Place) -> Iterator[str]:
    match kind, value:
        case inspect.Metadata(extra={"among": names}), str() if value and value not in names():
            yield _sentence("name", value, names(), place)
        case inspect.Metadata(), _:
            yield from _unknown(value, kind.type, place)
        case inspect.UnionType(), _:
            for each in kind.types:
                yield from _unknown(value, each, place)
        case inspect.StructType(), dict() if value.get(kind.tag_field, kind.tag) == kind.tag:
            yield from _unknown_fields(value, kind, place)
        case inspect.CollectionType(), list() if not isinstance(kind.item_type, inspect.StrType):
            for number, item in enumerate(value, 1):
                yield from _unknown(item, kind.item_type, (*place, number))


def _unknown_fields(value: dict[str, object], kind: inspect.StructType, place: Place) -> Iterator[str]:
    fields = {field.encode_name: field.type for field in kind.fields}
    for key, item in value.items():
        if key in fields:
            yield from _unknown(item, fields[key], (*place, key))
        elif key != kind.tag_field:
            yield _sentence("key", key, fields, place)


def _sentence(what: str, word: str, known: Collection[str], place: Place) -> str:
    page = ""
    if place[:1] == ("pages",):
        page, place = f"Page {place[1]}: ", place[2:]
    path = "".join(f" {step}" if isinstance(step, int) else f" > {step}" for step in place).removeprefix(" > ")
    where = f" in “{path}”" if path else ""
    sentence = f"{page}The {what} “{word[:_LONGEST_SHOWN]}”{where} is unknown, and has no effect."
    for suggestion in get_close_matches(word.lower(), known, 1):
        sentence += f" Did you mean “{suggestion}”?"
    return sentence
