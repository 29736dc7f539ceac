"""The glossary that ships with the product, and where its terms stand in a text."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from pac_explorer.files.resources import resource


@dataclass(frozen=True)
class Term:
    """One entry of the glossary: a technical term and its meaning."""

    name: str
    forms: tuple[str, ...]  # those that become links. An everyday word has none
    meaning: str


@cache
def glossary() -> dict[str, Term]:
    """Each entry of the file is "## Name", an optional "Links: form, form", and its meaning."""
    terms = []
    for entry in resource("glossary.md").read_text("utf-8").split("\n## ")[1:]:
        name, _, rest = entry.partition("\n")
        links, meaning = re.fullmatch(r"(?:Links: (.*?)\n)?(.*)", rest.strip(), re.DOTALL).groups("")  # type: ignore[union-attr]
        terms.append(Term(name, tuple(filter(None, links.split(", "))), " ".join(meaning.split())))
    return {term.name: term for term in sorted(terms, key=lambda term: term.name.casefold())}


def search(words: str) -> list[Term]:
    """The terms that mention these words. Those that have them in their name come first."""
    wanted, terms = words.casefold().strip(), glossary().values()
    named = [term for term in terms if any(wanted in each.casefold() for each in (term.name, *term.forms))]
    named.sort(key=lambda term: term.name.casefold() != wanted)
    return named + [term for term in terms if wanted in term.meaning.casefold() and term not in named]


@cache
def _forms() -> dict[str, Term]:
    """Each term under each of its forms, the longest form first."""
    terms = {form.lower(): term for term in glossary().values() for form in term.forms}
    return dict(sorted(terms.items(), key=lambda item: -len(item[0])))


@lru_cache(maxsize=1_024)
def terms_in(text: str) -> list[tuple[int, int, Term]]:
    """The first mention of each term in the text, with where it starts and ends."""
    terms = _forms()
    lowered = text.lower()
    # One pattern of all the forms would be slow to compile, and the first screen would wait for it.
    likely = "|".join(re.escape(form) for form in terms if form in lowered)
    if not likely:
        return []
    found: dict[Term, tuple[int, int, Term]] = {}
    for match in re.finditer(rf"(?<![\w-])({likely})(?:e?s)?(?![\w-])", text, re.IGNORECASE):
        term = terms.get(match[1].lower())
        if term:
            found.setdefault(term, (*match.span(), term))
    return list(found.values())
