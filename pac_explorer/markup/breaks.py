"""Where a line may not break. Qt and browsers break the lines; this only marks what belongs together."""

import re
from collections.abc import Callable

NO_BREAK_SPACE, WORD_JOINER, BREAK_HERE = "\u00a0", "\u2060", "\u200b"
FROM_THE_LEFT, END_OF_THAT = "\u202a", "\u202c"  # around what keeps its order among letters that read from the right
UNSEEN_MARKS = WORD_JOINER + BREAK_HERE + FROM_THE_LEFT + END_OF_THAT
_UNSEEN = str.maketrans("", "", UNSEEN_MARKS)
_TOGETHER = re.compile(
    r"\[[^\[\]]{0,30}\]"  # an interval
    r"|\([^()]{0,18}\)"  # a short clause
    r"|\b(?:else )?if .{1,12}? then [+−]"  # a rule of a decision list
    r"|\b[εδηkmn] [=≤>] [0-9][0-9.,]*(?: × 10)?"  # ε = 0.1
    r"|[0-9][0-9.]* × 10(?=[⁻⁰¹²³⁴⁵⁶⁷⁸⁹])"
    r"|\b1 − [εδη]"
)
# In a teacher's sentence a formula is a phrase. The program's own, which can be very long, break at these signs.
_PHRASE = re.compile(r"[^ ]{1,30}(?:(?: = |(?<!\)) [∧∨] )[^ ]{1,30})+")
# Unicode would let a line break inside |H|, 1/δ, k-CNF and 1e+6.
_JOINT = re.compile(r"\|(?=\S)|(?<=[\w)|])[/–](?=\S)|(?<=\b\w)-(?=\w)|(?<=[0-9])e(?=[−+-][0-9])")
NUMBER = re.compile(
    r"(?<![0-9])[−-]?[0-9]{1,24}(?:[.,][0-9]{1,24}){0,8}(?:e[−+-]?[0-9]{1,9}|⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,9})?%?(?![0-9])"
)


def with_fixed_spaces(text: str, fits: Callable[[str], bool], phrases: bool = False) -> str:
    """What belongs together gets spaces that do not break, as long as it fits on a line."""

    def fixed(found: re.Match[str]) -> str:
        return found[0].replace(" ", NO_BREAK_SPACE) if fits(found[0]) else found[0]

    text = _TOGETHER.sub(fixed, text)
    return _PHRASE.sub(fixed, text) if phrases else text


def with_whole_words(text: str, fits: Callable[[str], bool]) -> str:
    """A word stays on one line. One that cannot is broken beside its numbers, since a broken number reads as two."""
    words = []
    for word in text.split(" "):
        if not fits(word):
            word = NUMBER.sub(rf"{BREAK_HERE}\g<0>{BREAK_HERE}", word).replace(NO_BREAK_SPACE, " ")
        words.append(word)
    return _JOINT.sub(rf"\g<0>{WORD_JOINER}", " ".join(words))


def without_marks(text: str) -> str:
    """The text as it was, for the clipboard and for search."""
    return text.replace(NO_BREAK_SPACE, " ").translate(_UNSEEN)
