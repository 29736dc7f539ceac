"""The parts of a lesson as Markdown again."""

import re

from pac_explorer.markup.outline import Division, Part, Parts, Pause, Prose

_SPECIAL = re.compile(
    r"[\\`*$~]|(?<!\w)[_@]|_(?!\w)|\[(?=\^|[^\]]*\][(\[:])|<(?=[a-zA-Z!/])|&(?=#?\w+;)|\{(?=\s*[#.-])"
)
# The place for a backslash in a text that would begin a block.
_OPENING = re.compile(r"^(?=[-+](?: |$)|[#>%]|:::|---|\. \. \.)|^[0-9]+(?=[.)](?: |$))|(?<= )(?=#+$)")


def as_markdown(parts: Parts) -> str:
    return "\n\n".join(map(_part, parts))


def _part(part: Part) -> str:
    if isinstance(part, Prose):
        return part.text
    if isinstance(part, Pause):
        return ". . ."
    if isinstance(part, Division):
        fence = ":" * (3 + _depth(part))
        return "\n".join(filter(None, [f"{fence} {_opening(part)}", as_markdown(part.parts), fence]))
    language = "scene" if part.language == "scene" else "yaml"
    return "\n".join(filter(None, [f"```{language}", part.text, "```"]))


def _depth(division: Division) -> int:
    return max((1 + _depth(part) for part in division.parts if isinstance(part, Division)), default=0)


def _opening(division: Division) -> str:
    if not division.attributes:
        return division.kind
    return "{" + " ".join([f".{division.kind}", *(_attribute(*each) for each in division.attributes)]) + "}"


def _attribute(key: str, value: str) -> str:
    if key == "id":
        return f"#{value}"
    if not value:
        return key
    if re.fullmatch(r"[\w.-]+", value):
        return f"{key}={value}"
    escaped_quotes = value.replace('"', '\\"')
    return f'{key}="{escaped_quotes}"'


def escaped(text: str, begins_a_line: bool = True) -> str:
    """One line of plain text as Markdown that shows it as it is. A bracket is an entity, since \\[ begins a formula."""
    text = _SPECIAL.sub(lambda found: "&#91;" if found[0] == "[" else "\\" + found[0], " ".join(text.split()))
    return _OPENING.sub(r"\g<0>\\", text) if begins_a_line else re.sub(r"(?<![^ ])(?=#+$)", r"\\", text)
