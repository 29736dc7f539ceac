"""Reading a lesson's source line by line, for all that gives it its structure."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Literal, NamedTuple

from pac_explorer.markup.outline import ATTRIBUTES, NUMBERED, Prose, Settings
from pac_explorer.markup.problems import Problem, quoted, unknown

_FENCE = re.compile(r"(\s*)(`{3,}(?=[^`]*$)|~{3,})\s*\{?\.?([\w-]*)")
_COLONS = re.compile(r"\s*(:{3,})\s*(.*?)[\s:]*$")
_HEADING = re.compile(r" {0,3}(#{1,2})(?:\s+(.*))?$")
_LATEX_HEADING = re.compile(
    r"\s*\\(section|subsection|subsubsection|paragraph)\*?\{(.*?)\}\s*(?:\\label\{([^{}]*)\})?\s*$"
)
_UNDERLINE = re.compile(r"(={3,}|-{3,})\s*$")
_BEGIN = re.compile(r"\s*\\begin\{([A-Za-z]+)\*?\}(?:\s*\[((?:[^\[\]$]|\$[^$]*\$)*)\])?(?:\s*\\label\{([^{}]*)\})?")
_END = re.compile(r"\\end\{([A-Za-z]+)\*?\}\s*(?:%.*)?$")
_DEFINING = r"\\(?:(?:re)?newcommand|providecommand|g?def|let|Declare(?:MathOperator|PairedDelimiter))(?![a-zA-Z])"
_DEFINITION = re.compile(rf"[\s$]*{_DEFINING}")
_PREAMBLE = re.compile(r"\s*\\(?:usepackage|documentclass|newtheorem|theoremstyle|(?:begin|end)\{document\})")
_CENTRING = re.compile(r"\\(?:begin|end)\{center\}\s*")
HEADING_ATTRIBUTES = re.compile(r"(?<![\\^_])\{\s*([#.][^{}]*|-(?:\s[^{}]*)?)\}\s*$")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]:\s*(.*)")
_CODE_OR_COMMENT = re.compile(r"(`+).*?\1|\\.|<!--")
_QUARTO_LABEL = re.compile(r"\$\$\s*\{#(eq-[^{}\s]+)\}\s*$")
_ATTRIBUTE = re.compile(
    r"""([^\s={}]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|[“”‘]([^“”’]*)[“”’]|'([^']*)'|((?:\{[^{}]*\}|[^\s{}])*)))?"""
)
_MOST_LINES_OF_A_MACRO, _DEEPEST_BRACES = 30, 10
_FOR_THE_TEACHER = ("notes", "solution", "feedback")
# Short names of LaTeX's environments, and the beginnings of Quarto's ids.
_ALIASES = {
    **dict.fromkeys(("thm", "theo"), "theorem"),
    **dict.fromkeys(("def", "defn", "dfn"), "definition"),
    **dict.fromkeys(("prop", "prp"), "proposition"),
    **dict.fromkeys(("exm", "ex"), "example"),
    **dict.fromkeys(("rem", "rmk"), "remark"),
    "lem": "lemma",
    "cor": "corollary",
    "exr": "exercise",
    "sol": "solution",
}
_MARKERS = {"itemize": "-  ", "enumerate": "1. "}


class Event(NamedTuple):
    """A line of the source, or a part of one, by what it does."""

    kind: Literal["text", "heading", "open", "close", "pause", "settings"]
    line: int
    text: str = ""  # of "open", the kind of division
    level: int = 0  # of a heading; or the number of colons, which is 0 for a LaTeX environment
    attributes: tuple[tuple[str, str], ...] = ()
    end: int = 0


class Scanner:
    """Goes through the lines once. It takes out comments, macros and footnotes, which hold for the whole lesson."""

    def __init__(self, source: str) -> None:
        self._lines = source.split("\n")
        self._read = 0  # which is also the number of the line that was taken last
        self._lists: list[str] = []  # the markers of LaTeX's open lists
        self.problems: list[Problem] = []
        self.macros: list[Prose] = []
        self.footnotes: dict[str, Prose] = {}

    def _take(self) -> str:
        self._read += 1
        return self._lines[self._read - 1]

    def _ahead(self) -> str:
        return self._lines[self._read] if self._read < len(self._lines) else ""

    def _find(self, pattern: re.Pattern[str], start: int) -> int | None:
        """The index of the first line from `start` on that the pattern matches."""
        return next((index for index in range(start, len(self._lines)) if pattern.match(self._lines[index])), None)

    def front_matter(self) -> Settings | None:
        start = self._find(re.compile(r"\s*\S"), 0)
        if start is None or self._lines[start].rstrip() != "---":
            return None
        end = self._find(re.compile(r"(?:---|\.\.\.)\s*$|## "), start + 1)
        if end is None or self._lines[end].startswith("#"):
            self.problems.append(Problem(start + 1, "The settings that begin here must end with a line of “---”."))
            return None
        self._read = end + 1
        return Settings("front matter", "\n".join(self._lines[start + 1 : end]), start + 1, end + 1)

    def events(self) -> Iterator[Event]:
        while self._read < len(self._lines):
            text = self._take()
            fence = _FENCE.match(text)
            if not text:
                yield Event("text", self._read)
            elif fence:
                yield from self._fenced(text, fence)
            elif "<!--" in text:
                line, rest = self._read, self._without_comments(text)
                if rest.strip():  # a line that is all comment does not end a paragraph
                    yield from self._line(self._read if text.lstrip().startswith("<!--") else line, rest)
            else:
                yield from self._line(self._read, text)

    def _fenced(self, opening: str, fence: re.Match[str]) -> Iterator[Event]:
        line, language = self._read, fence[3].lower()
        end = self._find(re.compile(rf"\s*{fence[2]}{fence[2][0]}*\s*$"), line)
        holds_settings = language in ("scene", "yaml", "yml", "task")
        if not holds_settings and get_close_matches(language, ["scene"], 1, 0.8):
            self.problems.append(unknown(line, "block", language, ["scene"]))
        if holds_settings:  # which never hold a page, so a forgotten fence costs only this block
            stop = self._find(re.compile(r"## .*\{#|\s*```scene|:::"), line) or len(self._lines)
            end = end if end is not None and end < stop else None
        if end is None:
            self.problems.append(
                Problem(line, f"This block is never closed by {fence[2]}.", spoils_marks=holds_settings)
            )
            end = (self._find(re.compile(r"\s*$|:::|## "), line) or len(self._lines)) - 1
            inside = self._lines[line : end + 1]
        else:
            inside = self._lines[line:end]
        self._read = end + 1
        if holds_settings:
            yield Event("settings", line, "\n".join(inside), attributes=(("language", language),), end=self._read)
        else:
            for number, text in enumerate([opening, *inside, fence[1] + fence[2]], line):
                yield Event("text", number, text)

    def _without_comments(self, text: str) -> str:
        kept = ""
        while True:
            start = next((each for each in _CODE_OR_COMMENT.finditer(text) if each[0] == "<!--"), None)
            if start is None:
                return kept + text
            kept, text = kept + text[: start.start()], text[start.end() :]
            if "-->" not in text and self._find(re.compile(".*-->"), self._read) is None:
                self.problems.append(Problem(self._read, "This comment is never closed by “-->”.", "<!--"))
                self._read = self._find(re.compile("## "), self._read) or len(self._lines)
                return kept
            while "-->" not in text:
                text = self._take()
            text = text.partition("-->")[2]

    def _line(self, line: int, text: str) -> Iterator[Event]:
        start = text.lstrip()[:1]
        if start.isalpha() and not (self._lists or "\\" in text or "$$" in text or _UNDERLINE.match(self._ahead())):
            yield Event("text", line, text)  # as most lines are
            return
        colons = _COLONS.match(text) if start == ":" else None
        footnote = _FOOTNOTE.match(text) if start == "[" else None
        heading = self._heading(line, text)
        if colons and colons[2]:
            yield self._opening(line, len(colons[1]), colons[2])
        elif colons:
            yield Event("close", line, level=len(colons[1]))
        elif heading:
            yield heading
        elif text.strip() in (". . .", r"\pause"):
            yield Event("pause", line)
        elif footnote:
            self._footnote(line, footnote[1], footnote[2])
        elif _DEFINITION.match(text) and not _is_a_formula(text):
            self._macro(line, text)
        elif not (self._is_a_comment(line, start) or _PREAMBLE.match(text)):
            yield from self._text(line, _QUARTO_LABEL.sub(r"\\label{\1}$$", _CENTRING.sub("", text)))

    def _is_a_comment(self, line: int, start: str) -> bool:
        """Unless the line before it ends in a number, whose per cent sign has been wrapped."""
        before = self._lines[line - 2] if line > 1 else ""
        return start == "%" and not re.match(r"[^%]* [a-z]{2,} [0-9.]*[0-9] ?$", before)

    def _heading(self, line: int, text: str) -> Event | None:
        found = _HEADING.match(text)
        if found:
            return _heading_event(line, len(found[1]), found[2] or "", line)
        found = _LATEX_HEADING.match(text)
        if found and found[1] == "section":
            return Event("heading", line, found[2], 2, (("id", found[3] or ""),), line)
        if found:
            return Event("text", line, f"### {found[2]}")
        stands_alone = text[:1].isalnum() and (line < 2 or not self._lines[line - 2].strip("-. \t"))
        if stands_alone and _UNDERLINE.match(self._ahead()):
            return _heading_event(line, 1 if self._take().startswith("=") else 2, text, self._read)
        return None

    def _footnote(self, line: int, label: str, text: str) -> None:
        while self._ahead().startswith(("  ", "\t")) and self._ahead().strip():
            text += "\n" + self._take().strip()
        if label in self.footnotes:
            self.problems.append(Problem(line, f"The footnote {quoted(label)} has a text already.", label))
        self.footnotes[label] = Prose(self._without_comments(text), line)

    def _macro(self, line: int, text: str) -> None:
        def is_open(latex: str) -> bool:
            braces = re.sub(r"\\.", "", latex)
            return braces.count("{") > braces.count("}")

        while is_open(text) and self._ahead().strip() and self._read - line < _MOST_LINES_OF_A_MACRO:
            text += "\n" + self._take()
        if text.count("$") % 2 or text.count("$$") % 2:  # it shares its line with the start or the end of a formula
            self.problems.append(Problem(line, "Put this definition on a line of its own, without dollar signs."))
        self.macros.append(Prose(text.strip("$ \t"), line))

    def _text(self, line: int, text: str) -> Iterator[Event]:
        """With the environments that begin or end on this line."""
        begin = _BEGIN.match(text)
        if begin and begin[1] in _MARKERS:
            self._lists.append(_MARKERS[begin[1]])
            text = text[begin.end() :]
        elif begin and _environment(begin[1]):
            attributes = tuple((key, value) for key, value in (("name", begin[2]), ("id", begin[3])) if value)
            yield Event("open", line, _environment(begin[1]), 0, attributes)
            text = text[begin.end() :].lstrip()
        end = _END.search(text) if r"\end" in text else None
        if end and (_environment(end[1]) or (end[1] in _MARKERS and self._lists)):
            yield Event("text", line, self._in_list(text[: end.start()]))
            if end[1] in _MARKERS:
                self._lists.pop()
            else:
                yield Event("close", line, _environment(end[1]))
        else:
            yield Event("text", line, self._in_list(text))

    def _in_list(self, text: str) -> str:
        if not self._lists:
            return text
        indent, text = "   " * (len(self._lists) - 1), text.strip()
        if re.match(r"\\item\b", text):
            return indent + self._lists[-1] + text.removeprefix(r"\item").lstrip()
        return f"{indent}   {text}"

    def _opening(self, line: int, colons: int, text: str) -> Event:
        classes, attributes = _attributes(text)
        id_prefix = attributes.get("id", "").partition("-")[0]
        if not classes and id_prefix in _ALIASES:
            classes = [_ALIASES[id_prefix]]
        kind = self._kind(line, classes)
        allowed = ATTRIBUTES[kind]
        attributes |= dict.fromkeys((each for each in classes if each in allowed and each != kind), "")
        if kind == "question" and "kind" in attributes:
            attributes.setdefault(attributes.pop("kind"), "")
        if "name" in allowed and "title" in attributes:
            attributes["name"] = attributes.pop("title")
        for key in attributes.keys() - {"id", *allowed} if kind != "text" else ():
            self.problems.append(unknown(line, "attribute", key, allowed))
        stray = [each for each in classes[1:] if each not in allowed and f".{each}" not in text]
        if stray and kind != "text":
            message = f"{quoted(stray[0])} is not understood here. A value that has spaces stands between quotes."
            self.problems.append(Problem(line, message, stray[0]))
            attributes |= {"answer": ""} if "answer" in attributes else {}  # its first word would be judged by
        return Event("open", line, kind, colons, tuple(attributes.items()))

    def _kind(self, line: int, classes: list[str]) -> str:
        named = [_ALIASES.get(name.lower(), name.lower()) for name in classes]
        for kind in sorted(named, key=lambda each: each not in _FOR_THE_TEACHER):
            if kind in ATTRIBUTES:
                return kind
        if not classes:
            return "text"
        # Guessing is safer than showing to the room what was meant to be hidden from it.
        for kind in get_close_matches(classes[0].lower(), _FOR_THE_TEACHER, 1, 0.75):
            message = f"The block {quoted(classes[0])} is unknown, and is taken for “{kind}”."
            self.problems.append(Problem(line, message, classes[0]))
            return kind
        problem = unknown(line, "block", classes[0], ATTRIBUTES)
        self.problems.append(problem)
        return next(iter(get_close_matches(classes[0].lower(), ["question", "task"], 1, 0.7)), "text")


def _is_a_formula(text: str) -> bool:
    """Whether a line that begins with a definition goes on to use it, between the same dollar signs."""
    for _ in range(_DEEPEST_BRACES):
        text = re.sub(r"(?<!\\)\{(?:[^{}\\]|\\.)*\}", "", text)
    rest = re.sub(rf"{_DEFINING}\*?(?:\\[a-zA-Z]+){{0,2}}(?:\[[^\]]*\]|#[0-9])*", "", text)
    return text.lstrip().startswith("$") and "{" not in rest and bool(rest.strip("$ \t"))


def _environment(name: str) -> str:
    kind = _ALIASES.get(name, name)
    return kind if kind in (*NUMBERED, "proof", "solution") else ""


def _attributes(text: str) -> tuple[list[str], dict[str, str]]:
    """The classes, among which are words that stand alone, and the keys with their values."""
    classes, attributes = [], {}
    for found in _ATTRIBUTE.finditer(text):
        key, *values = found.groups()
        value = next((each for each in values if each is not None), None)
        if value is not None:
            attributes[key] = value.replace('\\"', '"')
        elif key.startswith("#"):
            attributes["id"] = key[1:]
        else:
            classes.append(key.removeprefix("."))
    return classes, attributes


def _heading_event(line: int, level: int, text: str, end: int) -> Event:
    found = HEADING_ATTRIBUTES.search(text)
    page_id = _attributes(found[1])[1].get("id", "") if found else ""
    text = re.sub(r"(?:^|\s)#+\s*$", "", text[: found.start()] if found else text)
    return Event("heading", line, text.strip(), level, (("id", page_id),), end)
