"""The glossary that ships with the product, and where its terms stand in a text."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from pac_explorer.markup.blocks import Blocks, Emphasised, Text, plain_text
from pac_explorer.resources import resource
from pac_explorer.views.live.context import Context
from pac_explorer.views.text import Paragraph, spoken

_ENTRY = re.compile(r"(?:Links: (.*?)\n)?(?:Also: (.*?)\n)?(.*)", re.DOTALL)


@dataclass(frozen=True)
class Term:
    """One entry of the glossary: a technical term and its meaning."""

    name: str
    forms: tuple[str, ...]  # those that become links. An everyday word has none
    meaning: str
    other_names: str = ""
    blocks: Blocks = ()  # of a lesson's term: the definition in which it is bold


@cache
def glossary() -> dict[str, Term]:
    """Each entry of the file is "## Name", perhaps "Links: form, form" and "Also: other names", and its meaning."""
    terms = []
    for entry in resource("glossary.md").read_text("utf-8").split("\n## ")[1:]:
        name, _, rest = entry.partition("\n")
        links, also, meaning = _ENTRY.fullmatch(rest.strip()).groups("")  # type: ignore[union-attr]
        terms.append(Term(name, tuple(filter(None, links.split(", "))), " ".join(meaning.split()), also))
    return {term.name: term for term in sorted(terms, key=lambda term: term.name.casefold())}


@cache
def _names() -> dict[str, Term]:
    terms = glossary().values()
    others = {name: term for term in terms for name in (*term.forms, *term.other_names.split(", ")) if name}
    return {
        name.casefold(): term for name, term in (others | {re.split(r", | \(", t.name)[0]: t for t in terms}).items()
    }


def term_called(words: str) -> Term | None:
    """By any of its names, in the singular or the plural."""
    wanted = words.casefold().removeprefix("the ")
    return _names().get(wanted) or _names().get(wanted.removesuffix("s"))


def search(words: str, own: tuple[Term, ...] = ()) -> list[Term]:
    """The terms that mention these words. Those that have them in their name come first."""
    wanted, terms = words.casefold().strip(), [*own, *glossary().values()]
    named = [
        term for term in terms if any(wanted in each.casefold() for each in (term.name, term.other_names, *term.forms))
    ]
    named.sort(key=lambda term: (term.name.casefold() != wanted, f" {wanted}" not in f" {term.name.casefold()}"))
    return named + [term for term in terms if wanted in term.meaning.casefold() and term not in named]


@lru_cache(maxsize=8)
def _forms(own: tuple[Term, ...]) -> dict[str, Term]:
    """Each term under each of its forms, the longest form first."""
    terms = {form.lower(): term for term in (*glossary().values(), *own) for form in term.forms}
    return dict(sorted(terms.items(), key=lambda item: -len(item[0])))


@lru_cache(maxsize=1_024)
def terms_in(text: str, own: tuple[Term, ...] = ()) -> list[tuple[int, int, Term]]:
    """The first mention of each term in the text, with where it starts and ends. A lesson's own terms prevail."""
    terms = _forms(own)
    lowered = text.lower()
    # One pattern of all the forms would be slow to compile, and the first screen would wait for it.
    likely = "|".join(re.escape(form) for form in terms if form in lowered)
    if not likely:
        return []
    found: dict[Term, tuple[int, int, Term]] = {}
    for match in re.finditer(rf"(?<![\w-])({likely})(?:e?s)?(?![\w-])", text, re.IGNORECASE):
        term = terms.get(match[1].lower())
        is_in_a_title = text.rfind("“", 0, match.start()) > text.rfind("”", 0, match.start())
        if term and not is_in_a_title:
            found.setdefault(term, (*match.span(), term))
    return list(found.values())


@lru_cache(maxsize=8)
def terms_of(context: Context) -> tuple[Term, ...]:
    """Those that are bold in a lesson's definitions."""
    from pac_explorer.views.live.composing import Composer  # the first screen has no lesson

    terms: dict[str, Term] = {}
    for label in context.definitions:
        blocks = Composer(context).prose(label.text)
        inlines = (inline for block in blocks if isinstance(block, Text) for inline in block.inlines)
        for bold in (each for each in inlines if isinstance(each, Emphasised) and each.emphasis == "strong"):
            name = plain_text(bold, spoken).strip(" .:")
            if len(name) > 1:
                terms.setdefault(name.lower(), Term(name, (name,), Paragraph.of(blocks).text, blocks=blocks))
    return tuple(terms.values())
