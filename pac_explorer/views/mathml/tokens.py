"""LaTeX as TeX reads it: a command or one character at a time."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Sequence

from pac_explorer.views.mathml import FormulaError

MOST_CHARACTERS = 2_000
TOO_DEEP = "The formula is nested too deeply."
_MOST_BRACES = 40
# math-core may call itself once for each command, and a full stack would end the whole process.
_MOST_OPEN_COMMANDS = 300
_TOKEN = re.compile(r"%[^\n]*\s*|(\\[a-zA-Z]+)\s*|(\\.|.)", re.DOTALL)
_NO_CHARACTERS = ("Cc", "Cn", "Co", "Cs")


def tokens_of(latex: str) -> list[str]:
    """Without comments, and without the spaces that follow the name of a command."""
    if len(latex) > MOST_CHARACTERS:
        raise FormulaError(f"The formula is too long: it has more than {MOST_CHARACTERS:,} characters.")
    for character in set(latex):
        if unicodedata.category(character) in _NO_CHARACTERS and not character.isspace():
            raise FormulaError(f"The formula holds U+{ord(character):04X}, which is not a printable character.")
    tokens = []
    for command, other in _TOKEN.findall(latex):
        if command or other:
            tokens.append(command or re.sub(r"\s", " ", other))
    return tokens


def joined(tokens: Iterable[str]) -> str:
    return "".join(f"{token} " if is_word(token) else token for token in tokens)


def is_word(token: str) -> bool:
    r"""True of \alpha, and false of \{ and of x."""
    return token[1:].isalpha() and token.isascii()


def check_nesting(tokens: Iterable[str]) -> None:
    commands = [0]  # for each open brace, how many have come before
    for token in tokens:
        if token == "{":
            commands.append(commands[-1])
        elif token == "}":
            commands.pop()
        elif is_word(token):
            commands[-1] += 1
        if not commands:
            raise FormulaError("The braces are unbalanced: a } has no { before it.")
        if len(commands) > _MOST_BRACES:
            raise FormulaError(TOO_DEEP)
        if commands[-1] > _MOST_OPEN_COMMANDS:
            raise FormulaError(f"The formula is too long: it has more than {_MOST_OPEN_COMMANDS} commands in a row.")
    if len(commands) > 1:
        raise FormulaError("The braces are unbalanced: a { is never closed.")


class Reader:
    """Hands out tokens from the left, singly or as the arguments of a command."""

    def __init__(self, tokens: Iterable[str]) -> None:
        self._tokens = deque(tokens)

    def __bool__(self) -> bool:
        return bool(self._tokens)

    def take(self) -> str:
        return self._tokens.popleft()

    def put_back(self, tokens: Sequence[str]) -> None:
        self._tokens.extendleft(reversed(tokens))

    def takes(self, token: str) -> bool:
        """Takes this token if it comes next, and says whether it did."""
        if not self._tokens or self._tokens[0] != token:
            return False
        self.take()
        return True

    def skip_spaces(self) -> None:
        while self.takes(" "):
            pass

    def argument(self, command: str) -> list[str]:
        """One token, or all that stands between two braces."""
        self.skip_spaces()
        if not self._tokens or self._tokens[0] == "}":
            raise FormulaError(f"{command} lacks an argument.")
        if self.takes("{"):
            return self.until("}")
        return [self.take()]

    def option(self) -> list[str] | None:
        """What stands between square brackets, if they come next."""
        self.skip_spaces()
        return self.until("]") if self.takes("[") else None

    def until(self, closing: str) -> list[str]:
        """Up to the first such token that is in no inner braces. That token is dropped."""
        inside: list[str] = []
        depth = 0
        while self._tokens and depth >= 0:
            token = self.take()
            if token == closing and depth == 0:
                return inside
            depth += {"{": 1, "}": -1}.get(token, 0)
            inside.append(token)
        raise FormulaError(f"A closing {closing} is missing.")
