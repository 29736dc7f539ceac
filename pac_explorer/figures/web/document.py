"""The one file. Each page's reading view is plain HTML; its pictures and its slides are packed for the player."""

import base64
import gzip
import hashlib
import json
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from string import Template

from pac_explorer.figures.deck import SIZE
from pac_explorer.figures.stage import stage_theme
from pac_explorer.figures.theme import CARDS, PALETTES
from pac_explorer.figures.web.links import Linker, Notes, own_terms_of
from pac_explorer.figures.web.pictures import Album
from pac_explorer.figures.web.questions import question_form
from pac_explorer.figures.web.results import Results
from pac_explorer.figures.web.words import blocks_html, inlines_html
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.printing import asked_in_task
from pac_explorer.lessons.reading import heading_of, live_text, reading_of, worded
from pac_explorer.lessons.recording import PageRecorder, RecordedSlide
from pac_explorer.markup.blocks import Blocks, Text
from pac_explorer.markup.outline import Parts
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.resources import resource
from pac_explorer.scene.scene import RunKind
from pac_explorer.views.runs import run_for
from pac_explorer.views.symbols import USUAL

_SCRIPTS = ("storage.js", "numbers.js", "pictures.js", "questions.js", "lookup.js", "player.js")
_PANES = {"picture": "Picture", "chart": "Chart", "algorithm": "Steps", "proof": "Proof"}
_TO_DO = '<p class="note">This exercise needs the PAC Explorer application.</p>'


def web_page(lessons: Sequence[Lesson], title: str, work: Work, theme_name: str) -> tuple[str, int]:
    """The HTML of the lessons, and the number of their slides."""
    album = Album(replace(stage_theme(theme_name, *SIZE), labels=(lessons[0].symbols or USUAL).labels))
    notes, results = Notes(lessons), Results(album)
    articles, pages, contents = [], [], []
    for count, (lesson, addresses) in enumerate(zip(lessons, notes.addresses, strict=True)):
        contents.append(_contents(lesson, addresses, len(lessons) == 1))
        own_terms = own_terms_of(lesson)
        for index, address in enumerate(addresses):
            heartbeat((count + index / len(addresses)) / len(lessons))
            writer = _PageWriter(lesson, index, work, results, Linker(notes, lesson, addresses, own_terms))
            articles.append(writer.article(address))
            pages.append(writer.recording())
    data = {"pages": pages, "notes": notes.listed, "stops": results.stops, "pictures": album.pictures}
    recording = json.dumps(data | {"shared": album.shared}, separators=(",", ":"))
    script = "\n".join(map(_resource, _SCRIPTS))
    page = Template(_resource("page.html")).substitute(
        title=escape(title),
        colours=_colours(theme_name),
        style=_resource("page.css") + _formula_font([*articles, recording]),
        contents="".join(contents),
        articles="\n".join(articles),
        packed=base64.b64encode(gzip.compress(recording.encode(), 6, mtime=0)).decode(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page, sum(len(each["slides"]) for each in pages)  # type: ignore[arg-type, misc]


def _resource(name: str) -> str:
    return (resource("web") / name).read_text("utf-8")


def _formula_font(html: Sequence[str]) -> str:
    """CSS, if there is a formula. Many devices have no font for mathematics, and without one no bracket grows."""
    if not any("<math" in each for each in html):
        return ""
    font = base64.b64encode((resource("web") / "STIXTwoMath.woff2").read_bytes()).decode()
    return f'@font-face {{ font-family: "Formulas"; src: url(data:font/woff2;base64,{font}); }}\n'


def _colours(theme_name: str) -> str:
    """As variables of the style sheet: the palette, and the colour of each role's card."""
    palette = PALETTES[theme_name]
    cards = {role: palette[look.colour] for role, look in CARDS.items()}
    return "".join(f"--{name}:{colour};" for name, colour in (palette | cards).items())


def _contents(lesson: Lesson, addresses: list[str], alone: bool) -> str:
    numbered = enumerate(zip(lesson.pages, addresses, strict=True), 1)
    pages = "".join(
        f'<li><a href="#{address}">{escape(page.title or f"Page {number}")}</a></li>'
        for number, (page, address) in numbered
    )
    about = f'<span class="note">{escape(lesson.summary)}</span> <span class="note tally"></span>'
    heading = f"<b>{escape(lesson.title)}</b> {about}"
    return f"<details{' open' * alone}><summary>{heading}</summary><ol>{pages}</ol></details>"


def _title_html(heading: Blocks, title: str) -> str:
    return inlines_html(heading[0].inlines) if heading and isinstance(heading[0], Text) else escape(title)


class _PageWriter:
    """`article` comes first, since it finds what the page's proof can light."""

    def __init__(self, lesson: Lesson, index: int, work: Work, results: Results, linker: Linker) -> None:
        self._lesson, self._index, self._work, self._results, self._linker = lesson, index, work, results, linker
        self._page, self._symbols = lesson.pages[index], lesson.symbols or USUAL
        self._recorder = PageRecorder(self._page, work, self._symbols)
        self._lit_before_the_answer: set[str] = set()
        results.forget_slides()

    def _linked(self, blocks: Blocks) -> str:
        return blocks_html(self._linker.blocks(blocks))

    def _written(self, parts: Parts | str) -> str:
        return self._linked(worded(self._page, parts, self._work, self._symbols))

    def _plain(self, parts: Parts | str) -> str:
        return blocks_html(worded(self._page, parts, self._work, self._symbols))

    def article(self, address: str) -> str:
        page, reading = self._page, reading_of(self._page, with_links=True)
        run = run_for(page.scene, self._work, symbols=self._symbols)
        asking = run_for(page.opening_scene, self._work, symbols=self._symbols)
        before = self._linked(live_text(page, reading.before, run))
        if page.question:  # a live number may wait for the answer
            hidden = blocks_html(live_text(page, reading.before, asking))
            if hidden != blocks_html(live_text(page, reading.before, run)):
                before = f'<div class="unanswered">{hidden}</div><div class="answered">{before}</div>'
        self._lit_before_the_answer = set(self._linker.lights)
        after = self._linked((*live_text(page, reading.after, run), *asked_in_task(page, run)))
        if page.question:
            form = question_form(page, page.question, self._work, self._written, self._plain)
            solution = f'<div class="solution answered">{self._written(page.question.solution)}</div>'
            prompt = f'<div class="prompt">{self._written(page.question.prompt)}</div>'
            after = f'<div class="question">{prompt}{form}{solution}</div><div class="answered">{after}</div>'
        place = f"{self._lesson.title} · page {self._index + 1} of {len(self._lesson.pages)}"
        title = _title_html(live_text(page, heading_of(page), run), page.title)
        return (
            f'<article id="{address}" data-place="{escape(place)}"><h2 tabindex="-1" dir="auto">{title}</h2>'
            f'<div class="text">{before}{after}{_to_do(page)}</div></article>'
        )

    def recording(self) -> dict[str, object]:
        page, recorder = self._page, self._recorder
        recorded: dict[str, object] = {"slides": list(map(self._slide, recorder.slides()))}
        for state, is_asking in (("answered", False), ("asking", True))[: page.has_scene * (1 + bool(page.question))]:
            lights = sorted(self._lit_before_the_answer if is_asking else self._linker.lights)
            recorded[state] = {
                "panes": [
                    {
                        "name": _PANES[pane.focus],
                        "stop": self._results.stop(pane.slide, pane.focus == "algorithm"),
                        "slider": self._results.slider(pane.slider),
                    }
                    for pane in recorder.panes(is_asking)
                ],
                "lights": {name: self._results.stop(recorder.lit(tuple(name.split()), is_asking)) for name in lights},
            }
        return recorded

    def _slide(self, recorded: RecordedSlide) -> dict[str, object]:
        slide, results = recorded.slide, self._results
        title = self._lesson.title if slide.script.is_title else slide.title
        return {
            "kind": recorded.kind,
            "title": _title_html(slide.script.heading, title),
            "words": "".join(map(results.card, slide.script.cards)) + _to_do(self._page),
            "stop": results.stop(slide, bool(recorded.stepping)),
            "run": recorded.stepping,
            "slider": results.slider(recorded.slider),
        }


def _to_do(page: Page) -> str:
    return _TO_DO if page.task or page.scene.playing or page.scene.run_kind is RunKind.ADVERSARY else ""
