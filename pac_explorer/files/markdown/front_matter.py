"""The settings at the top of a lesson: its title, its id, its macros and its notation."""

from dataclasses import dataclass, field, replace
from typing import Any

from pac_explorer.files.markdown.settings import Loaded, SettingsError, load
from pac_explorer.lessons.checking import cause_against_formula
from pac_explorer.markup.outline import Outline, Prose
from pac_explorer.markup.problems import Problem, quoted, unknown
from pac_explorer.markup.scanning import Scanner
from pac_explorer.views.live.composing import macro_table, with_macros
from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.macros import expanded
from pac_explorer.views.mathml.tokens import tokens_of
from pac_explorer.views.symbols import LABELS, MACROS, PRESETS, USUAL, Symbols

MOST_MACROS = 1_000
BELOW_THE_TITLE = ("subtitle", "summary", "author", "date")
_KEYS = ("title", "id", *BELOW_THE_TITLE, "macros", "notation")
# What Jekyll, Pandoc and Quarto put there for their own use.
_OF_OTHER_PROGRAMS = ("layout", "permalink", "tags", "categories", "format", "output", "toc", "lang", "math", "mathjax")


@dataclass
class FrontMatter:
    """A lesson's settings, with the macros that stand in its text."""

    values: dict[str, Any] = field(default_factory=dict)
    macros: tuple[str, ...] = ()
    symbols: Symbols | None = None

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if isinstance(value, list):
            return ", ".join(each for each in value if isinstance(each, str))
        return value.strip() if isinstance(value, str) else ""


def front_matter_of(outline: Outline, problems: list[Problem]) -> FrontMatter:
    block = outline.front_matter
    offset = block.line if block else 0
    try:
        loaded = load(block.text if block else "")
    except SettingsError as error:  # its id may be among what is lost
        problems.append(Problem(offset + error.line, str(error), spoils_marks=True))
        loaded = Loaded()
    own = {key: value for key, value in loaded.values.items() if key not in _OF_OTHER_PROGRAMS}
    front = FrontMatter(loaded.known(own, _KEYS))
    front.macros = _sound([*_macros_in(loaded, offset), *outline.macros], problems)
    front.symbols = _symbols(front.values["notation"], loaded, front.macros) if front.values.get("notation") else None
    problems += [replace(each, line=offset + each.line) for each in loaded.problems]
    return front


def _macros_in(loaded: Loaded, offset: int) -> list[Prose]:
    given, line = loaded.values.get("macros", ""), offset + loaded.line_of("macros")
    if isinstance(given, dict):  # as KaTeX and MathJax have them
        bodies = {name.lstrip("\\"): str(body) for name, body in given.items()}
        counts = {name: max((n for n in range(1, 10) if f"#{n}" in body), default=0) for name, body in bodies.items()}
        given = [rf"\newcommand{{\{name}}}[{counts[name]}]{{{body}}}" for name, body in bodies.items()]
    scanner = Scanner("\n".join(map(str, given)) if isinstance(given, list) else given)
    for event in scanner.events():
        if event.text.strip():
            message = rf"{quoted(event.text.strip())} is no definition, such as \newcommand{{\eps}}{{\varepsilon}}."
            loaded.problems.append(Problem(line - offset + event.line, message))
    return [Prose(each.text, line + each.line) for each in scanner.macros]


def _sound(definitions: list[Prose], problems: list[Problem]) -> tuple[str, ...]:
    if len(definitions) > MOST_MACROS:
        problems.append(Problem(definitions[MOST_MACROS].line, f"A lesson can define {MOST_MACROS:,} macros at most."))
    sound = []
    meanings: dict[str, object] = {}
    for definition in definitions[:MOST_MACROS]:
        try:
            if "".join(expanded(tokens_of(definition.text), {})).strip():
                raise FormulaError("Only definitions can stand on its line.")
            sound.append(definition.text)
            for name, meaning in macro_table((definition.text,)).items():
                if meanings.setdefault(name, meaning) != meaning:
                    message = (
                        f"{name} is defined twice. A macro holds for the whole lesson, so give this one another name."
                    )
                    problems.append(Problem(definition.line, message, name))
        except FormulaError as error:
            problems.append(Problem(definition.line, f"This macro cannot be defined. {error}"))
    return tuple(sound)


def _symbols(notation: Any, loaded: Loaded, macros: tuple[str, ...]) -> Symbols:
    given = notation if isinstance(notation, dict) else {"preset": notation}
    given = loaded.known(
        {key.lstrip("\\"): str(value) for key, value in given.items()}, ("preset", "labels", *MACROS), "notation"
    )
    preset = given.pop("preset", "default").lower()
    if preset not in PRESETS:
        loaded.problems.append(unknown(loaded.line_of("notation", "preset"), "notation", preset, PRESETS))
    symbols = PRESETS.get(preset, USUAL)
    for key, value in given.items():
        line = loaded.line_of("notation", key)
        if key == "labels":
            symbols = _with_labels(symbols, value, line, loaded)
            continue
        cause = cause_against_formula(value.strip("$"), macros) if value.strip("$ ") else "It is empty."
        if cause:
            loaded.problems.append(Problem(line, f"The symbol for \\{key} cannot be typeset. {cause}"))
        else:
            change: dict[str, Any] = {key: USUAL.in_latex(with_macros(value.strip("$"), macros)).strip()}
            symbols = replace(symbols, **change)
    return symbols


def _with_labels(symbols: Symbols, given: str, line: int, loaded: Loaded) -> Symbols:
    name = "/".join(sorted(given.replace("−", "-").replace(" ", "").split("/"), key=lambda label: label[:1] in "0-"))
    if name not in LABELS:
        loaded.problems.append(Problem(line, f"The labels can be {', '.join(LABELS)}, but not {quoted(given)}."))
    return replace(symbols, labels=LABELS.get(name, symbols.labels))
