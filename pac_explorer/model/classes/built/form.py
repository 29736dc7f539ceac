"""The text of a built class, taken apart. Its formulas stay text until the variables are known."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pac_explorer.model.classes import catalog
from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import FROM_SUBSCRIPTS, TEXT, listed
from pac_explorer.model.core.numbers import read_whole
from pac_explorer.model.core.sample import Names
from pac_explorer.model.core.terms import RESERVED, split_power
from pac_explorer.model.core.tokens import Token, Tokens

# Each construction, with an example of it.
CONSTRUCTIONS = {
    "complement": "complement(rectangle)",
    "union": "union(rectangle, 2)",
    "intersection": "intersection(half-space, 3)",
    "either": "either(intervals, complement(intervals))",
    "features": "features(half-space; x^2; y^2)",
    "listed": "listed(z1 & z2; z1 | z3; false)",
    "grid": "grid(disc(0.5, 0.5, r); r = 0:0.5:0.01)",
    "table": "table(0011; 0101; 1100)",
}
MOST_JOINED = 20
_MOST_DEPTH, _MOST_CLASSES, _MOST_CHARACTERS, _LONGEST_NAME = 8, 20, 1_000_000, 60
_CALLED = RESERVED | {"disc", "hull", "vote"}


@dataclass(frozen=True)
class Form:
    """A construction with what stands in its brackets, or a class of the catalog."""

    head: str
    parts: tuple["Form", ...] = ()
    count: int | None = None  # how many are joined, or the k of a class of the catalog. None leaves k open
    formulas: tuple[str, ...] = ()  # features, concepts or the rows of a table
    ranges: tuple[str, ...] = ()  # of a grid's parameters

    def write(self) -> str:
        parts = [part.write() for part in self.parts]
        if self.head in ("union", "intersection"):
            return f"{self.head}({parts[0]}, {self.count or 'k'})"
        if self.head in CONSTRUCTIONS:
            return f"{self.head}({('; ' if self.formulas else ', ').join([*parts, *self.formulas, *self.ranges])})"
        return f"{self.head}({self.count})" if self.count else self.head

    @property
    def parameters(self) -> list[str]:
        return [each.partition("=")[0].strip() for each in self.ranges]

    def in_own_variables(self) -> Iterator["Form"]:
        """The forms in it that speak of the example's variables. The class inside `features` speaks of others."""
        if self.formulas:
            yield self
        else:
            for part in self.parts:
                yield from part.in_own_variables()

    def words(self) -> list[str]:
        """All that it could mean as variables, in their order."""
        found = [
            _variable_in(token)
            for form in self.in_own_variables()
            for formula in (form.formulas if form.head != "table" else ())
            for token, end in words_in(formula)
            if token.text not in (*form.parameters, *_defined_in(formula))
            and not re.match(r"[^\W\d]\w+\(", formula[token.place - 1 : end + 1])
        ]
        return list(dict.fromkeys(found))

    def renamed(self, old: Names, new: Names) -> "Form":
        if old == new or self.head == "table":
            return self
        if not self.formulas:
            return replace(self, parts=tuple(part.renamed(old, new) for part in self.parts))
        names = {"x": new[0]} if old == ("x1",) else {}
        names |= dict(zip(old, new, strict=True))
        names = {word: name for word, name in names.items() if word not in self.parameters}
        return replace(self, formulas=tuple(_renamed(formula, names) for formula in self.formulas))


def _defined_in(formula: str) -> list[str]:
    """The word `where`, and the names that it introduces."""
    _, where, definitions = formula.partition(" where ")
    return [where.strip(), *re.findall(r"(\w+) *=", definitions)]


def words_in(formula: str) -> Iterator[tuple[Token, int]]:
    """Each token that could be a variable or a parameter, with the index at which it ends."""
    tokens = Tokens(formula).all
    for before, token, after in zip([tokens[-1], *tokens], tokens, tokens[1:], strict=False):
        is_times = (before.text, after.text) == ("]", "[")
        is_called = token.text.lower() in _CALLED and (after.text == "(" or token.text.lower() in ("pi", "π"))
        if token.kind == "quoted" or (token.kind == "word" and _variable_in(token) and not (is_times or is_called)):
            yield token, len(formula[: after.place - 1].rstrip())


def _variable_in(token: Token) -> str:
    return token.text if token.kind == "quoted" else split_power(token.text)[0].translate(FROM_SUBSCRIPTS)


def _renamed(formula: str, names: dict[str, str]) -> str:
    for token, end in reversed(list(words_in(formula))):
        word = token.text if token.text in names else _variable_in(token)
        power = "" if token.text in names else split_power(token.text)[1]
        letters = [word] if word in names else list(word)  # xy is x times y
        if all(letter in names for letter in letters):
            space = " " if formula[: token.place - 1][-1:].isdigit() else ""  # or 2x could become the number 2e1
            written = "*".join(TEXT.name(names[letter]) for letter in letters)
            formula = f"{formula[: token.place - 1]}{space}{written}{power}{formula[end:]}"
    return formula


def class_text(form: Form, name: str) -> str:
    return f"{form.write()} as {json.dumps(name, ensure_ascii=False)}" if name else form.write()


def read_class(text: str) -> tuple[Form, str]:
    """Its form, and the name that follows `as`, if any."""
    limits.require_at_most(len(text), _MOST_CHARACTERS, "characters for a class")
    tokens, name = Tokens(text), ""
    if places := tokens.outermost("as"):
        rest = tokens.part(places[0] + 1, len(tokens.all) - 1)
        quoted = len(rest.all) == 2 and rest.next.kind == "quoted"
        name = checked_name(rest.next.text if quoted else _text_of(rest, text).strip("“”„'‘’"))
        tokens = tokens.part(0, places[0])
    form = _form(tokens, text, 0)
    limits.require_at_most(_classes_in(form), _MOST_CLASSES, "classes in one")
    return form, name


def checked_name(name: str) -> str:
    name = " ".join("".join(sign if sign.isprintable() else " " for sign in name).split())
    limits.require_at_most(len(name), _LONGEST_NAME, "characters for the name of a class")
    return name


def _classes_in(form: Form) -> int:
    return sum(map(_classes_in, form.parts)) or 1


def _text_of(tokens: Tokens, text: str) -> str:
    return text[tokens.all[0].place - 1 : tokens.all[-1].place - 1].strip()


def _form(tokens: Tokens, text: str, depth: int) -> Form:
    limits.require_at_most(depth, _MOST_DEPTH, "levels of classes inside classes")
    end = len(tokens.all) - 1
    opening = next((place for place, token in enumerate(tokens.all) if (token.kind, token.text) == ("sign", "(")), end)
    head = _head(_text_of(tokens.part(0, opening), text))
    if opening == end:
        if head in CONSTRUCTIONS:
            raise InputError(f"“{head}” needs brackets, as in {CONSTRUCTIONS[head]}.")
        return Form(head)
    closing = tokens.outermost(")")
    if not closing:
        raise InputError(f"A bracket in “{head}(…” is never closed.")
    tokens.taken = closing[0] + 1
    tokens.expect_end()
    inside = tokens.part(opening + 1, closing[0])
    if head in CONSTRUCTIONS:
        return _construction(head, inside, text, depth + 1)
    parameter = catalog.by_id(head).parameter
    if parameter is None:
        raise InputError(f"The class {head} has no parameter k, so it takes no brackets.")
    return Form(head, count=_count(_text_of(inside, text), f"The k of {head}", parameter.most))


def _head(typed: str) -> str:
    """A construction or an id. A plural, or another name of the class, will do."""
    word = re.sub(r"[\s_–−-]+", "-", typed.lower())
    known = {head: head for head in CONSTRUCTIONS}
    for each in catalog.CLASSES:
        known |= {name.replace(" ", "-"): each.id for name in (each.id, *each.also_called)}
    for spelling in (word, word.removesuffix("s"), word.removesuffix("es"), f"{word}s"):
        if spelling in known:
            return known[spelling]
    if not word:
        raise InputError(f"A class is missing, such as the rectangle in {CONSTRUCTIONS['union']}.")
    raise InputError(f"{catalog.unknown(typed)} Others are built with {listed([*CONSTRUCTIONS])}.")


def _count(typed: str, name: str, most: int) -> int | None:
    if typed == "k":
        return None
    count = read_whole(typed, name)
    if not 1 <= count <= most:
        raise InputError(f"{name} must be from 1 to {most:,}, or the letter k.")
    return count


def _construction(head: str, inside: Tokens, text: str, depth: int) -> Form:
    has_formulas = head in ("features", "listed", "grid", "table")
    by_commas = not (has_formulas and inside.outermost(";"))
    arguments = [each for each in inside.split(";", *[","] * by_commas) if len(each.all) > 1]
    texts = tuple(" ".join(_text_of(each, text).splitlines()) for each in arguments)
    if head == "complement" and len(arguments) == 1:
        return Form(head, (_form(arguments[0], text, depth),))
    if head in ("union", "intersection") and len(arguments) == 2:
        count = _count(texts[1], f"The number of members in the {head}", MOST_JOINED)
        return Form(head, (_form(arguments[0], text, depth),), count)
    if head == "either" and len(arguments) >= 2:
        return Form(head, tuple(_form(each, text, depth) for each in arguments))
    if head == "features" and len(arguments) >= 2:
        return Form(head, (_form(arguments[0], text, depth),), formulas=texts[1:])
    if head == "grid" and len(arguments) >= 2:
        return Form(head, formulas=texts[:1], ranges=texts[1:])
    if head in ("listed", "table") and arguments:
        return Form(head, formulas=texts)
    raise InputError(f"“{head}” has the wrong number of parts. It is written as in {CONSTRUCTIONS[head]}.")
