r"""\newcommand and its relatives.

They are expanded here and not by math-core, which has no limit on how large an expansion grows, takes no optional
argument, and refuses to define names such as \argmin that LaTeX leaves free.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from pac_explorer.views.mathml import FormulaError
from pac_explorer.views.mathml.tokens import MOST_CHARACTERS, Reader, tokens_of

_MOST_EXPANDED_TOKENS = 20_000
_DIGITS = tuple("0123456789")
# Commands of LaTeX and its common packages that math-core lacks, or sets otherwise.
_STANDARD = r"""
\def\mathds{\mathbb} \def\mathbbm{\mathbb} \def\pmb{\boldsymbol} \def\bm{\boldsymbol} \def\mathnormal#1{{#1}}
\def\mbox{\text} \def\hbox{\text} \def\textnormal{\textrm} \def\textup{\textrm} \def\textsl{\textit}
\def\substack#1{\begin{subarray}{c}#1\end{subarray}} \def\nicefrac#1#2{{}^{#1}\!/_{#2}} \def\sfrac{\nicefrac}
\def\colon{\mkern2mu\mathord{:}\mkern6mu} \def\strut{\mathstrut} \def\newline{\\}
\def\dotsc{\ldots} \def\dotso{\ldots} \def\hdots{\ldots} \def\dotsb{\cdots} \def\dotsm{\cdots} \def\dotsi{\cdots}
\def\ensuremath#1{#1} \def\smash#1{{#1}} \def\mathclap#1{{#1}}
\def\allowbreak{} \def\nobreak{} \def\xspace{} \def\qedhere{} \def\nonumber{} \def\notag{}
"""


@dataclass(frozen=True)
class Macro:
    """A command that stands for other tokens, in which #1, #2… are its arguments."""

    body: Sequence[str]
    arguments: int = 0
    default: Sequence[str] | None = None  # of the first argument, if that is optional
    starred: "Macro | None" = None  # what it means with a * after its name


@cache
def standard_macros() -> Mapping[str, Macro]:
    macros: dict[str, Macro] = {}
    expanded(tokens_of(_STANDARD), macros)
    return macros


def expanded(tokens: Sequence[str], macros: dict[str, Macro]) -> list[str]:
    """The tokens with every macro replaced. Definitions among them are moved into `macros`."""
    reader = Reader(tokens)
    result = []
    budget = _MOST_EXPANDED_TOKENS
    while reader:
        token = reader.take()
        if token in _DEFINERS:
            name, macro = _DEFINERS[token](reader, token)
            if token != r"\providecommand" or name not in macros:
                macros[name] = macro
        elif token in macros:
            replacement = _replacement(token, macros[token], reader)
            budget -= 1 + len(replacement)
            if budget < 0:
                raise FormulaError(f"The macro {token} expands without end, or to too much.")
            reader.put_back(replacement)
        else:
            result.append(token)
    if len(result) > MOST_CHARACTERS:
        raise FormulaError(f"The formula is too long: its macros expand to more than {MOST_CHARACTERS:,} symbols.")
    return result


def _replacement(name: str, macro: Macro, reader: Reader) -> list[str]:
    if macro.starred and reader.takes("*"):
        macro = macro.starred
    arguments: list[Sequence[str]] = []
    if macro.default is not None:
        option = reader.option()
        arguments.append(macro.default if option is None else option)
    while len(arguments) < macro.arguments:
        arguments.append(reader.argument(name))
    body = Reader(macro.body)
    result: list[str] = []
    while body and len(result) <= _MOST_EXPANDED_TOKENS:
        token = body.take()
        if token != "#" or body.takes("#"):
            result.append(token)
            continue
        number = body.take() if body else ""
        if number not in _DIGITS[1 : len(arguments) + 1]:
            raise FormulaError(f"The macro {name} has no argument #{number}.")
        result += arguments[int(number) - 1]
    return result


def _name(reader: Reader, definer: str) -> str:
    name = [token for token in reader.argument(definer) if token != " "]
    if len(name) != 1 or not name[0].startswith("\\"):
        raise FormulaError(f"{definer} must be followed by the name of a command.")
    return name[0]


def _new_command(reader: Reader, definer: str) -> tuple[str, Macro]:
    reader.takes("*")
    name = _name(reader, definer)
    count = "".join(reader.option() or "0").strip()
    if count not in _DIGITS:
        raise FormulaError(f"The macro {name} must have between 0 and 9 arguments.")
    default = reader.option()
    return name, Macro(reader.argument(definer), int(count), default)


def _def(reader: Reader, definer: str) -> tuple[str, Macro]:
    name = _name(reader, definer)
    count = 0
    while count < 9 and reader.takes("#") and reader.takes(str(count + 1)):
        count += 1
    if not reader.takes("{"):
        raise FormulaError(rf"\def{name} must be followed by #1#2… and then by a body in braces.")
    return name, Macro(reader.until("}"), count)


def _let(reader: Reader, definer: str) -> tuple[str, Macro]:
    name = _name(reader, definer)
    reader.takes("=")
    return name, Macro(reader.argument(definer))


def _paired_delimiter(reader: Reader, definer: str) -> tuple[str, Macro]:
    name = _name(reader, definer)
    left, right = reader.argument(definer), reader.argument(definer)
    growing = Macro([r"\left", *left, "#", "1", r"\right", *right], 1)
    sized = ["#", "1", *left, "#", "2", "#", "1", *right]  # its option is \big or the like
    return name, Macro(sized, 2, default=[], starred=growing)


def _math_operator(reader: Reader, definer: str) -> tuple[str, Macro]:
    star = ["*"] if reader.takes("*") else []
    name = _name(reader, definer)
    return name, Macro([r"\operatorname", *star, "{", *reader.argument(definer), "}"])


# Among them are all that math-core knows, so that no definition reaches it.
_DEFINERS = {
    r"\newcommand": _new_command,
    r"\renewcommand": _new_command,
    r"\providecommand": _new_command,
    r"\def": _def,
    r"\gdef": _def,
    r"\let": _let,
    r"\DeclarePairedDelimiter": _paired_delimiter,
    r"\DeclareMathOperator": _math_operator,
}
