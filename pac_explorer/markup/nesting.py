"""From the lines of a lesson's source to its outline: fences are paired, and headings begin pages."""

import re
import textwrap
from dataclasses import dataclass, field

from pac_explorer.markup.outline import NUMBERED, Division, Outline, Part, Parts, Pause, Prose, Section, Settings
from pac_explorer.markup.problems import Problem
from pac_explorer.markup.scanning import Event, Scanner

_DEEPEST = 12
_OPENING_LABEL = re.compile(r"\s*\\label\{([^{}]*)\}")


def outline_of(source: str) -> Outline:
    scanner = Scanner(source)
    front_matter = scanner.front_matter()
    events = list(scanner.events())
    outline = Outline(front_matter, macros=scanner.macros, footnotes=scanner.footnotes, problems=scanner.problems)
    closings = _paired(events, outline.problems)
    builder = _Builder(outline, front_matter.end + 1 if front_matter else 1)
    for place, event in enumerate(events):
        builder.add(event, place, closings.get(place))
    builder.end_section(source.count("\n") + 1)
    return outline


def _paired(events: list[Event], problems: list[Problem]) -> dict[int, int]:
    """The place of the event that closes each opening. As in Pandoc, the fences need not be equally long."""
    closings: dict[int, int] = {}
    opened: list[int] = []
    for place, event in enumerate(events):
        if event.kind == "open":
            opened.append(place)
        elif event.kind == "heading" and dict(event.attributes)["id"]:
            opened.clear()  # a heading with an id is a page, whatever has been left open
        elif event.kind == "close":
            own = _closed_by(event, [events[each] for each in opened[-_DEEPEST:]])
            if own is None:
                problems.append(Problem(event.line, "This closes no block."))
            else:
                closings[opened[own]] = place
                del opened[own:]
    return closings


def _closed_by(closing: Event, opened: list[Event]) -> int | None:
    """Its place among the open divisions, counted from the end."""
    places = range(-1, -len(opened) - 1, -1)
    if closing.level == 0:
        return next((place for place in places if opened[place][2:4] == (closing.text, 0)), None)
    fenced = [place for place in places if opened[place].level]
    if fenced and closing.level > opened[fenced[0]].level:
        return next((place for place in fenced if opened[place].level == closing.level), fenced[0])
    return fenced[0] if fenced else None


@dataclass
class _Open:
    """A division or a page whose parts are being collected."""

    event: Event
    closing: int | None = None  # the place of the event that closes it
    parts: list[Part] = field(default_factory=list)
    lines: list[Event] = field(default_factory=list)  # of the prose that is being collected

    def end_prose(self) -> None:
        lines = [each for each in self.lines if each.text.strip()]
        if lines:
            text = _joined([each for each in self.lines if lines[0].line <= each.line <= lines[-1].line])
            is_in_division = self.event.kind == "open"
            self.parts.append(Prose(textwrap.dedent(text) if is_in_division else text, lines[0].line))
        self.lines = []

    def add(self, part: Part) -> None:
        self.end_prose()
        self.parts.append(part)


def _joined(lines: list[Event]) -> str:
    """Comments and macros have been taken out. Blank lines after its paragraph make up for each, to keep the count."""
    texts: list[str] = []
    for line, text in {each.line: each.text for each in lines}.items():
        if not text.strip():
            texts += [""] * (line - lines[0].line - len(texts))
        texts.append(text)
    return "\n".join(texts)


class _Builder:
    def __init__(self, outline: Outline, first_line: int) -> None:
        self._outline = outline
        self._stack = [_Open(Event("text", first_line))]
        self._title: Event | None = None

    def add(self, event: Event, place: int, closing: int | None) -> None:
        top = self._stack[-1]
        if event.kind == "text":
            top.lines.append(event)
        elif event.kind == "pause":
            top.add(Pause(event.line))
        elif event.kind == "settings":
            self._settings(event)
        elif event.kind == "heading":
            self._heading(event)
        elif event.kind == "open" and len(self._stack) > _DEEPEST:
            self._outline.problems.append(Problem(event.line, f"Blocks can be nested {_DEEPEST} deep at most."))
        elif event.kind == "open":
            self._stack.append(_Open(event, closing))
        else:
            while any(each.closing == place for each in self._stack):
                self._close(event.line)

    def _settings(self, event: Event) -> None:
        top, language = self._stack[-1], dict(event.attributes)["language"]
        if language in ("scene", "task") or top.event[::2][:2] == ("open", "task"):
            language = "scene" if language == "scene" else "task"
            top.add(Settings(language, textwrap.dedent(event.text), event.line, event.end))
        else:
            lines = [f"```{language}", *event.text.split("\n"), "```"]
            top.lines += [Event("text", line, text) for line, text in enumerate(lines, event.line)]

    def _heading(self, event: Event) -> None:
        top = self._stack[-1]
        if all(each.closing is None for each in self._stack):
            self.end_section(event.line - 1)
            self._stack = [_Open(event)]
            if not self._outline.first_heading:
                self._outline.first_heading = event.text
                self._title = event if event.level == 1 else None
        elif top.event.text in NUMBERED and not top.parts and not any(each.text.strip() for each in top.lines):
            top.event = top.event._replace(attributes=(*top.event.attributes, ("name", event.text)))  # as in Quarto
        else:
            top.lines.append(Event("text", event.line, f"### {event.text}"))

    def _close(self, line: int) -> None:
        inner = self._stack.pop()
        inner.end_prose()
        event = inner.event
        if inner.closing is None:
            how = "“:::”" if event.level else rf"\end{{{event.text}}}"
            self._outline.problems.append(Problem(event.line, f"This block is never closed by {how}."))
        attributes = _with_label(event.attributes, tuple(inner.parts))
        self._stack[-1].add(Division(event.text, attributes, tuple(inner.parts), event.line, line))

    def end_section(self, end: int) -> None:
        while len(self._stack) > 1:
            self._close(end)
        (page,) = self._stack
        page.end_prose()
        event, has_heading = page.event, page.event.kind == "heading"
        page_id = dict(event.attributes).get("id", "")
        if page.parts or (has_heading and event is not self._title):
            self._outline.sections.append(Section(event.text, page_id, tuple(page.parts), event.line, end, has_heading))


def _with_label(attributes: tuple[tuple[str, str], ...], parts: Parts) -> tuple[tuple[str, str], ...]:
    found = _OPENING_LABEL.match(parts[0].text) if parts and isinstance(parts[0], Prose) else None
    if found is None or "id" in dict(attributes):
        return attributes
    return (*attributes, ("id", found[1]))
