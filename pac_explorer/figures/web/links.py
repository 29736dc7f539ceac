"""The addresses of a web page's pages, and the links of its text: to pages, terms, theorems and a proof's pictures."""

from collections.abc import Iterable, Sequence
from html import escape

from pac_explorer.figures.web.words import blocks_html
from pac_explorer.files.chapters import course, course_lesson
from pac_explorer.files.course_terms import introductions
from pac_explorer.files.glossary import Term, glossary, terms_in, terms_of
from pac_explorer.files.markdown.reading import free_id, slug
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.markup.blocks import Blocks, Emphasised, Inline, Link
from pac_explorer.markup.rewriting import TextRewriter
from pac_explorer.views.live.composing import Composer
from pac_explorer.views.live.context import Context
from pac_explorer.views.live.filling import Filler
from pac_explorer.views.symbols import USUAL, Symbols


def addresses_of(lessons: Sequence[Lesson]) -> list[list[str]]:
    """Of each page. They follow from the ids, so a link that has been shared outlasts a new export."""
    taken, addresses = set[str](), list[list[str]]()
    for lesson in lessons:
        name = free_id(slug(lesson.id), taken)
        taken.add(name)
        addresses.append([])
        for page in lesson.pages:
            addresses[-1].append(free_id(f"{name}/{slug(page.id)}", taken))
            taken.add(addresses[-1][-1])
    return addresses


class Notes:
    """What the popovers say: each term of the glossary, and the terms and theorems that the lessons mention."""

    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._numbers: dict[tuple[str, str, str], int] = {}
        self.addresses = addresses_of(lessons)
        self._pages = {
            (lesson.id, page.id): address
            for lesson, addresses in zip(lessons, self.addresses, strict=True)
            for page, address in zip(lesson.pages, addresses, strict=True)
        }
        self._of_terms = {term: self._of_the_glossary(term) for term in glossary().values()}

    @property
    def listed(self) -> list[tuple[str, str, str]]:
        """The name of each, the words by which the search finds it, and its HTML."""
        return list(self._numbers)

    def add(self, name: str, words: str, html: str) -> int:
        return self._numbers.setdefault((name, words, html), len(self._numbers))

    def _of_the_glossary(self, term: Term) -> int:
        html = f"<p>{escape(term.meaning)}</p>"
        if term.other_names:
            html += f'<p class="note">It is also called: {escape(term.other_names)}.</p>'
        first = introductions().get(term)
        address = first and self._pages.get((course_lesson(first.path).id, first.page.id))
        if first and address:
            html += f'<p><a href="#{address}">Read “{escape(first.page.title)}”</a></p>'
        return self.add(term.name, f"{term.other_names} {term.meaning}", html)

    def of_term(self, term: Term, symbols: Symbols) -> int:
        if term in self._of_terms:
            return self._of_terms[term]
        return self.add(term.name, term.meaning, _stated(term.blocks, symbols))


def _stated(blocks: Blocks, symbols: Symbols) -> str:
    return blocks_html(Filler(lambda name: None, symbols).blocks(blocks))


class Linker(TextRewriter):
    """For one page. It links the first mention of each term, unless that is bold and so being explained."""

    def __init__(self, notes: Notes, lesson: Lesson, addresses: list[str], own_terms: tuple[Term, ...]) -> None:
        self._notes, self._lesson, self._addresses, self._own_terms = notes, lesson, addresses, own_terms
        self._linked: set[Term] = set()
        self.lights: set[str] = set()

    def inline(self, inline: Inline) -> Iterable[Inline]:
        if isinstance(inline, str):
            return self._with_terms(inline)
        if isinstance(inline, Link):
            return [Link(self._target(inline.target), inline.inlines)]
        if isinstance(inline, Emphasised) and inline.emphasis == "strong":
            words = (each for each in inline.inlines if isinstance(each, str))
            self._linked.update(term for each in words for _, _, term in terms_in(each, self._own_terms))
            return [inline]
        return super().inline(inline)

    def _with_terms(self, text: str) -> Iterable[Inline]:
        done = 0
        for start, end, term in sorted(terms_in(text, self._own_terms), key=lambda mention: mention[0]):
            if term not in self._linked:
                self._linked.add(term)
                number = self._notes.of_term(term, self._lesson.symbols or USUAL)
                yield from (text[done:start], Link(f"note {number}", (text[start:end],)))
                done = end
        yield text[done:]

    def _target(self, target: str) -> str:
        kind, _, name = target.partition(":")
        if kind == "light":
            self.lights.add(name)
            return f"light {name}"
        context = self._lesson.context
        label = context.labels.get(name) if kind == "label" else None
        if label and label.kind == "page" and not label.lesson:
            return f"page {self._addresses[int(label.number) - 1]}"
        if label and label.text:
            blocks = Composer(Context(label.macros) if label.lesson else context).prose(label.text)
            html = _stated(blocks, self._lesson.symbols or USUAL)
            return f"note {self._notes.add(f'{label.kind.capitalize()} {label.number}', '', html)}"
        return ""


def own_terms_of(lesson: Lesson) -> tuple[Term, ...]:
    """The course's own are in the glossary."""
    is_built_in = any(lesson.id == course_lesson(path).id for path in course())
    return () if is_built_in else terms_of(lesson.context)
