"""How names, numbers and connectives are written in plain text, Unicode and LaTeX."""

import json
import math
import re
from collections.abc import Sequence, Sized
from dataclasses import dataclass
from functools import lru_cache

KEYWORDS = frozenset({"and", "or", "not", "if", "then", "else", "true", "false", "polygon"})
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
FROM_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
FROM_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
EXPONENT = "⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+"
PLAIN_WORD = r"[^\W\d]\w*"
_INDEXED = re.compile(r"([A-Za-z])([0-9]+)")
# pdfLaTeX knows accented Latin letters, but these only as mathematics.
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma "
    "tau upsilon varphi chi psi omega"
)
_MATHEMATICS = (
    {chr(ord("α") + place): f"\\{name}" for place, name in enumerate(_GREEK.split())}
    | {
        chr(ord("Α") + place): f"\\{name.removeprefix('var').capitalize()}"
        for place, name in enumerate(_GREEK.split())
        if place != 17
    }
    | {greek: rf"\mathrm{{{latin}}}" for greek, latin in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True)}
    | {"ϵ": r"\epsilon", "ϕ": r"\phi", "ϑ": r"\vartheta", "≤": r"\le", "≥": r"\ge", "≠": r"\ne", "−": "-"}
    | {"∧": r"\land", "∨": r"\lor", "∞": r"\infty"}
    | {low: f"_{digit}" for digit, low in enumerate("₀₁₂₃₄₅₆₇₈₉")}
)
_MATHEMATICS |= {
    sign: rf"\acute{{{_MATHEMATICS[plain]}}}" if sign not in "ϊϋ" else rf"\ddot{{{_MATHEMATICS[plain]}}}"
    for sign, plain in zip("άέήίόύώϊϋΐΰΆΈΉΊΌΎΏ", "αεηιουωιυιυΑΕΗΙΟΥΩ", strict=True)
}
LATEX_ESCAPES = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"}
    | {sign: f"${command}$" for sign, command in _MATHEMATICS.items()}
    | dict.fromkeys(map(chr, range(32)), " ")  # a blank line would end the formula
)


@dataclass(frozen=True, eq=False)
class Notation:
    """A way to write formulas. This base is plain text, which keeps full precision and parses back."""

    and_: str = " & "
    or_: str = " | "
    not_: str = "!"
    times: str = " x "
    minus: str = "-"
    dots: str = "..."
    xor: str = " ^ "
    at_least: str = ">="
    at_most: str = "<="
    union: str = " | "
    product: str = "*"
    within: str = " in "

    def name(self, name: str) -> str:
        plain = re.fullmatch(PLAIN_WORD, name) and name.lower() not in KEYWORDS
        return name if plain else json.dumps(name, ensure_ascii=False)

    def number(self, value: float, digits: int = 3) -> str:
        return repr(float(value) + 0.0).removesuffix(".0")

    def word(self, text: str) -> str:
        return text

    def power(self, base: str, exponent: int) -> str:
        return base if exponent == 1 else f"{base}^{exponent}"

    def raised(self, base: str, exponent: str) -> str:
        return f"{base}^{exponent}"

    def set_of(self, elements: str) -> str:
        return f"{{{elements}}}"

    def literal(self, literal: int, names: Sequence[str]) -> str:
        return _literal(self, literal < 0, names[abs(literal) - 1])

    def sign(self, label: bool) -> str:
        return "+" if label else self.minus


@lru_cache(maxsize=4_096)
def _literal(notation: Notation, negated: bool, name: str) -> str:
    return notation.not_ + notation.name(name) if negated else notation.name(name)


class _Unicode(Notation):
    def name(self, name: str) -> str:
        return name.translate(SUBSCRIPTS) if _INDEXED.fullmatch(name) else super().name(name)

    def number(self, value: float, digits: int = 3) -> str:
        return rounded(value, digits).replace("-", "−")

    def power(self, base: str, exponent: int) -> str:
        return base if exponent == 1 else base + str(exponent).translate(SUPERSCRIPTS)


class _Latex(Notation):
    def power(self, base: str, exponent: int) -> str:
        return base if exponent == 1 else f"{base}^{{{exponent}}}"

    def raised(self, base: str, exponent: str) -> str:
        return f"{base}^{{{exponent}}}"

    def set_of(self, elements: str) -> str:
        return rf"\{{{elements}\}}"

    def name(self, name: str) -> str:
        if indexed := _INDEXED.fullmatch(name):
            return f"{indexed[1]}_{{{indexed[2]}}}"
        return name if re.fullmatch("[A-Za-z]", name) else self.word(name)

    def number(self, value: float, digits: int = 3) -> str:
        """A power of ten always has its factor, since an exported table is read back in that form."""
        return re.sub(r"^(-?)10\^", r"\g<1>1 \\cdot 10^", latex_number(rounded(value, digits)))

    def word(self, text: str) -> str:
        return rf"\text{{{latex_text(text)}}}"


TEXT = Notation()
UNICODE: Notation = _Unicode(" ∧ ", " ∨ ", "¬", " × ", "−", "…", " ⊕ ", "≥", "≤", " ∪ ", "·", " ∈ ")
LATEX: Notation = _Latex(
    r" \land ",
    r" \lor ",
    r"\lnot ",
    r" \times ",
    "-",
    r"\dots",
    r" \oplus ",
    r"\ge",
    r"\le",
    r" \cup ",
    r" \cdot ",
    r" \in ",
)


def latex_text(text: str) -> str:
    return text.translate(LATEX_ESCAPES)


def latex_number(written: str) -> str:
    """A number as rounded() or whole() writes it, or with commas between its thousands, as LaTeX."""
    raised = re.sub(EXPONENT, lambda found: f"^{{{found[0].translate(FROM_SUPERSCRIPTS)}}}", written)
    return raised.replace("×", r"\cdot").replace("inf", r"\infty ").replace(",", "{,}")


def heading(name: str) -> str:
    """A name standing alone, where it needs no quotes."""
    return UNICODE.name(name) if _INDEXED.fullmatch(name) else name


def rounded(value: float, digits: int = 3) -> str:
    """`digits` significant digits; whole numbers of up to twelve digits keep them all.

    It is for people to read, so a very large or small number has a power of ten: 7.06 × 10⁻¹⁰.
    """
    if 10 ** min(digits, 12) <= abs(value) + 0.5 < 1e12:
        return f"{value:.0f}"
    shortest = repr(float(f"{value:.{digits}g}") + 0.0).removesuffix(".0")
    mantissa, _, exponent = shortest.partition("e")
    if not exponent:
        return shortest
    power = f"10{str(int(exponent)).translate(SUPERSCRIPTS)}"
    return mantissa[:-1] + power if mantissa in ("1", "-1") else f"{mantissa} × {power}"


def digits_to_tell_apart(low: float, high: float) -> int:
    if low == high:
        return min(17, 3 + int(math.log10(max(abs(low), 1))) + (abs(low) >= 1))
    return min(17, 3 + max(0, int(math.log10(max(abs(low), abs(high)) / abs(high - low)))))


def whole(count: int) -> str:
    """A count of any size: 1,686 or 7.43 × 10³⁰¹."""
    if count < 10**12:
        return f"{count:,}"
    exponent = int(math.log10(count))
    return _scientific(count / 10**exponent, exponent)


def whole_from_log(log_count: float) -> str:
    """As whole() writes it, for a count of which only ln is at hand. It serves a tiny probability too."""
    exponent, fraction = divmod(log_count / math.log(10), 1)
    return _scientific(10**fraction, int(exponent))


def _scientific(mantissa: float, exponent: int) -> str:
    if round(mantissa, 2) >= 10:
        mantissa, exponent = mantissa / 10, exponent + 1
    return f"{mantissa:.2f} × 10{str(exponent).translate(SUPERSCRIPTS)}"


def fraction_text(value: float, digits: int = 3) -> str:
    """For a quantity whose most is 1, which only 1 itself is written as."""
    while value < 1 - 1e-12 and rounded(value, digits) == "1":
        digits += 1
    return rounded(value, digits)


def percent(share: float) -> str:
    return f"{rounded(100 * share, digits_to_tell_apart(share, 1) if share > 0.99 else 3)}%"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if re.match('[aeio]|un(?!i)|8|1[18][^0-9]', noun) else 'a'} {noun}"


def listed(items: Sequence[str], most: int = 8, total: int | None = None) -> str:
    """'a, b and c', cut short after `most` of `total` items."""
    total = len(items) if total is None else total
    if total > most:
        return f"{', '.join(items[: most - 1])} and {total - most + 1:,} more"
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def agree(items: Sized, one: str, many: str) -> str:
    return one if len(items) == 1 else many
