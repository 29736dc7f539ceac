"""From the text of a class to the class, for some variables. Nothing in the text is ever executed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.built import members
from pac_explorer.model.classes.built.complement import complement
from pac_explorer.model.classes.built.either import either
from pac_explorer.model.classes.built.features import over_features
from pac_explorer.model.classes.built.finite import finite
from pac_explorer.model.classes.built.form import Form, class_text, read_class
from pac_explorer.model.classes.built.joined import HOW_MANY, joined
from pac_explorer.model.classes.built.parts import sharing_k, with_k
from pac_explorer.model.classes.built.settling import settled
from pac_explorer.model.classes.syntax import read_features
from pac_explorer.model.concepts.featured import are_tests, feature_names
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept_class import OWN, ConceptClass
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.model.core.sample import Names, Variables, default_names
from pac_explorer.model.core.tokens import Tokens

_LONGEST_WORDS = 70  # past this, a name that is made of those of the parts is no help


@lru_cache(maxsize=64)
def built_class(text: str, variables: Variables | None) -> ConceptClass:
    """Without `variables`, it is for those that the text implies. Its id is the text, in their names."""
    form, name = read_class(text)
    if not any(form.in_own_variables()):
        made = _made(form, None)
    elif variables is None:
        form, made = _first_that_reads(form, [(each, each.names) for each in _implied(form)])
    else:
        form, made = _first_that_reads(form, _spellings(variables))
    if form.write() == made.id and not name:
        return made
    made = replace(made, id=class_text(form, name), family=OWN, also_called=())
    if name:
        return replace(made, name=name, noun=f"member of “{name}”", noun_at_one="")
    if max(len(made.noun), len(made.name)) > _LONGEST_WORDS:
        return replace(made, name="Your own class", noun="member of the class", noun_at_one="")
    return made


def renamed(text: str, old: Names, new: Names) -> str:
    form, name = read_class(text)
    return class_text(form.renamed(old, new), name)


def _spellings(variables: Variables, *others: Names) -> list[tuple[Variables, Names]]:
    """Whatever the variables are called, x and y, x1, x2, … or z1, z2, … mean them by their place."""
    n, bits = len(variables.names), variables.bits
    numbered = tuple(f"x{place}" for place in range(1, n + 1))
    return [(variables, names) for names in dict.fromkeys([variables.names, default_names(n, bits), numbered, *others])]


def _first_that_reads(form: Form, tries: list[tuple[Variables, Names]]) -> tuple[Form, ConceptClass]:
    """Each try is some variables, and the names by which the text may call them. The first try's slip is reported."""
    slips, tried = [], set()
    for variables, called in tries:
        in_their_names = form.renamed(called, variables.names)
        if (in_their_names, variables) not in tried:
            tried.add((in_their_names, variables))
            try:
                return in_their_names, _made(in_their_names, variables)
            except InputError as slip:
                slips.append(slip)
    raise slips[0]


def _implied(form: Form) -> Iterator[Variables]:
    """The variables that a text may be meant for, the likeliest first."""
    words = form.words()
    for letter in "zx":
        places = [int(word[1:]) for word in words if re.fullmatch(f"{letter}[1-9][0-9]{{0,8}}", word)]
        if words and len(places) == len(words):
            limits.require_at_most(max(places), limits.VARIABLES, "variables")
            yield Variables(tuple(f"{letter}{place}" for place in range(1, max(places) + 1)), letter == "z")
            return
    first = next(form.in_own_variables())
    text = first.formulas[0]
    if not all(re.fullmatch("[xy]+", word) for word in words):
        on_bits = first.head != "features" and not re.search("[<>≤≥[]", text)
        yield from (Variables(tuple(words), bits) for bits in (on_bits, not on_bits))
        return
    shapes = re.split("[|&∪]| or | and ", text)[0]
    likeliest = shapes.count("[") or (shapes.count(",") if "disc" in shapes.lower() else 0)
    on_the_line = "y" not in "".join(words) and not re.search("polygon|hull", text, re.IGNORECASE)
    for n in dict.fromkeys([likeliest or (1 if on_the_line else 2), 1, 2]):
        yield Variables(default_names(min(n, limits.VARIABLES), bits=False), bits=False)


@lru_cache(maxsize=64)
def _made(form: Form, variables: Variables | None) -> ConceptClass:
    if form.formulas:
        assert variables
        return settled(_with_formulas(form, variables))
    parts = [_made(part, variables) for part in form.parts]
    if not parts:
        return with_k(catalog.by_id(form.head), form.count) if form.count else catalog.by_id(form.head)
    if form.head == "complement":
        return complement(parts[0])
    if form.head == "either":
        return settled(either(sharing_k(parts, HOW_MANY)))
    return settled(joined(parts[0], form.count, label=form.head == "union"))


def _with_formulas(form: Form, variables: Variables) -> ConceptClass:
    if form.head == "features":
        return _over_features(form, variables)
    if form.head == "listed":
        return finite(members.of_a_list(form.formulas, variables), variables, "list")
    if form.head == "grid":
        return finite(members.of_a_grid(form.formulas[0], form.ranges, variables), variables, "grid")
    concepts, points = members.of_a_table(form.formulas)
    if variables.bits or len(variables.names) != 1:
        has = counted(len(variables.names), "bit" if variables.bits else "real variable")
        raise InputError(
            f"A table is about the points 1, 2, 3, … of the line, so it needs one real variable, not {has}."
        )
    return finite(concepts, variables, "table", points)


def _over_features(form: Form, variables: Variables) -> ConceptClass:
    (inner,), count = form.parts, len(form.formulas)
    limits.require_at_most(count, limits.VARIABLES, "features")
    wants_bits = not built_class(inner.write(), None).takes(bits=False)
    with members.within("; ".join(form.formulas)):
        features = read_features(Tokens("; ".join(form.formulas)).split(";"), *variables, tests_first=wants_bits)
    new = Variables(default_names(count, are_tests(features)), are_tests(features))
    part = _first_that_reads(inner, _spellings(new, feature_names(count)))[1]
    if wants_bits and not new.bits:
        raise InputError(f"The class {inner.write()[:60]} needs bits, so each feature must be a test, such as x > 0.5.")
    if part.dimension not in (None, count):
        needs = counted(part.dimension or 0, "feature")
        raise InputError(f"The class {inner.write()[:60]} needs exactly {needs}, not {count:,}.")
    return over_features(part, features, variables)
