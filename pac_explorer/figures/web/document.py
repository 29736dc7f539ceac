"""The one file. Every beat's words are plain HTML; the pictures and the sliders' stops are packed for the player."""

import base64
import gzip
import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from itertools import groupby
from string import Template

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from pac_explorer.figures.deck import SIZE
from pac_explorer.figures.paint import needed_size, still_layout
from pac_explorer.figures.plane import mapping_of
from pac_explorer.figures.stage import diagram_height, lay_out, stage_theme
from pac_explorer.figures.theme import CARDS, PALETTES, Theme
from pac_explorer.figures.web.pictures import Album
from pac_explorer.figures.web.questions import question_form
from pac_explorer.figures.web.words import inlines_html, paragraphs_html
from pac_explorer.jobs.work import Work
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.printing import whole_text
from pac_explorer.lessons.recording import RecordedSlide, Slider, recorded_slides
from pac_explorer.markup.outline import divisions
from pac_explorer.model.core.notation import counted
from pac_explorer.resources import resource
from pac_explorer.scene.scene import RunKind
from pac_explorer.views.cards import Card
from pac_explorer.views.description import described
from pac_explorer.views.graphics import ExampleTable, Figure, Plane, Tiles
from pac_explorer.views.runs import run_for
from pac_explorer.views.slide import Slide
from pac_explorer.views.symbols import USUAL, Symbols
from pac_explorer.views.text import Paragraph

_DIAGRAM_WIDTH = 560
_PHONE = QSizeF(780, 580)  # a picture that a phone shows whole, at the player's least scale
_UNITS = {
    "draws": "example",
    "steps": "step",
    "rounds": "round",
    "mistakes": "forced mistake",
}  # by what a slider moves
_TO_DO = '<p class="note">This page is for doing, in the application.</p>'


def web_page(lessons: Sequence[Lesson], title: str, work: Work, theme_name: str) -> tuple[str, int]:
    """The HTML of the lessons, and the number of its beats."""
    recorder = _Recorder(work, theme_name, (lessons[0].symbols or USUAL).labels)
    beats = [beat for number, lesson in enumerate(lessons, 1) for beat in recorder.beats(lesson, number)]
    template, style, script = (
        (resource("web") / name).read_text("utf-8") for name in ("page.html", "page.css", "player.js")
    )
    page = Template(template).substitute(
        title=escape(title),
        colours=_colours(theme_name),
        style=style + _formula_font([*beats, *recorder.results]),
        contents="".join(_contents(lesson, number, len(lessons) == 1) for number, lesson in enumerate(lessons, 1)),
        beats="\n".join(beats),
        packed=recorder.packed(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page, len(beats)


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


def _contents(lesson: Lesson, number: int, alone: bool) -> str:
    pages = "".join(
        f'<li><a href="#{number}.{index}.1">{escape(page.title or f"Page {index}")}</a></li>'
        for index, page in enumerate(lesson.pages, 1)
    )
    inside = f'<p class="note">{escape(lesson.summary)}</p><ol>{pages}</ol>'
    return inside if alone else f"<details><summary>{escape(lesson.title)}</summary>{inside}</details>"


class _Recorder:
    def __init__(self, work: Work, theme_name: str, labels: tuple[str, str]) -> None:
        self._work, self._album = work, Album(replace(stage_theme(theme_name, *SIZE), labels=labels))
        self._stops: dict[tuple[str, str], int] = {}  # a figure, and the results beside it

    @property
    def results(self) -> list[str]:
        """The HTML beside each stop of a slider."""
        return [html for _, html in self._stops]

    def packed(self) -> str:
        data = {"pictures": self._album.pictures, "shared": self._album.shared, "stops": list(self._stops)}
        text = json.dumps(data, separators=(",", ":"))
        return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()

    def beats(self, lesson: Lesson, number: int) -> Iterator[str]:
        symbols = lesson.symbols or USUAL
        for index, of_the_page in groupby(recorded_slides(lesson, self._work), lambda recorded: recorded.page):
            page, slides = lesson.pages[index], list(of_the_page)
            place = f"{lesson.title} · page {index + 1} of {len(lesson.pages)}"
            for count, recorded in enumerate(slides, 1):
                ending = self._reading(page, symbols) if count == len(slides) else ""
                asked = question_form(page, self._work, symbols) if recorded.kind == "question" else ""
                yield self._beat(recorded, page, f"{number}.{index + 1}.{count}", place, asked, ending)

    def _reading(self, page: Page, symbols: Symbols) -> str:
        """The whole page as a reader has it, if the slides have left some of it out."""
        if not divisions(page.parts, "reading"):
            return ""
        text = paragraphs_html([Paragraph.of(whole_text(page, run_for(page.scene, self._work, symbols=symbols)))])
        return f'<details class="reading"><summary>Read the whole page</summary>{text}</details>'

    def _beat(self, recorded: RecordedSlide, page: Page, name: str, place: str, asked: str, ending: str) -> str:
        slide = recorded.slide
        size = lay_out(slide, *SIZE, self._album.theme).figure.size()
        said = slide.script.cards
        attributes = {"id": name, "class": f"beat {recorded.kind}", "data-place": place}
        if slide.script.fullest:  # its own words give the answer
            attributes["data-told"] = "yes"
        if recorded.stepping:
            attributes["data-run"] = json.dumps(recorded.stepping)
        if recorded.slider:
            attributes["data-slider"] = json.dumps(self._slider(recorded.slider, size))
        if isinstance(slide.figure, Plane) and page.ask.kind in ("box", "line"):  # a drawn guess goes from beat to beat
            mapping = mapping_of(QRectF(0, 0, size.width(), size.height()), slide.figure, self._album.theme)
            attributes["data-unit"] = json.dumps(mapping.pixels(np.array([[0, 0], [1, 1]])).tolist())
        title = inlines_html(slide.script.heading[0].inlines) if slide.script.heading else escape(slide.title)  # type: ignore[union-attr]
        to_do = _TO_DO if page.task or page.scene.playing or page.scene.run_kind is RunKind.ADVERSARY else ""
        opening = " ".join(f'{key}="{escape(value)}"' for key, value in attributes.items())
        return (
            f'<section {opening}><h2 tabindex="-1" dir="auto">{title}</h2>'
            f"{self._figure(slide.figure, size)}"
            f'<div class="words">{"".join(map(self._card, said))}{asked}<div class="guess"></div>'
            f'<div class="results">{self._results(slide, bool(recorded.stepping))}</div>{to_do}{ending}</div></section>'
        )

    def _slider(self, slider: Slider, size: QSizeF) -> dict[str, object]:
        shown = [(self._figure(slide.figure, size), self._results(slide)) for slide in slider.slides]
        stops = [self._stops.setdefault(each, len(self._stops)) for each in shown]
        names = [_stop_name(slider.moves, value) for value in slider.values]
        return {"names": names, "stops": stops, "scripted": slider.scripted}

    def _figure(self, figure: Figure | None, size: QSizeF) -> str:
        if figure is None:
            return ""
        size = narrowed(figure, size, self._album.theme)
        filled = needed_size(figure, QRectF(0, 0, size.width(), size.height()), self._album.theme)
        number = self._album.add(figure, size, None if isinstance(figure, Plane) else filled.boundedTo(size))
        return f'<figure data-picture="{number}"><figcaption>{escape(described(figure))}</figcaption></figure>'

    def _results(self, slide: Slide, stepped: bool = False) -> str:
        numbers = "".join(
            f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in slide.numbers
        )
        cards = "".join(self._card(each, stepped) for each in slide.slide_texts[0][len(slide.script.cards) :])
        return cards + (f"<dl>{numbers}</dl>" if numbers else "")

    def _card(self, card: Card, choices: bool = False) -> str:
        """Its actions are listed only where they are the `choices` of a learner's step: none can be pressed."""
        if not card.paragraphs:
            return ""
        inside = paragraphs_html([each for each in card.paragraphs if each.kind != "hint"])
        inside += self._figure(card.diagram, QSizeF(_DIAGRAM_WIDTH, diagram_height(card, self._album.theme)))
        if choices and card.actions:
            inside += f'<ul class="actions">{"".join(f"<li>{escape(each.text)}</li>" for each in card.actions)}</ul>'
        return f'<div class="card" data-role="{card.role}">{inside}</div>'


def _stop_name(moves: str, value: int) -> str:
    return f"k = {value:,}" if moves == "k" else counted(value, _UNITS[moves])


def narrowed(figure: Figure, size: QSizeF, theme: Theme) -> QSizeF:
    """Tiles and tables are set to fit a phone, unless a column would be lost."""
    fits = isinstance(figure, ExampleTable) and still_layout(figure, QRectF(QPointF(), _PHONE), theme).whole
    return _PHONE if size.width() > _PHONE.width() and (fits or isinstance(figure, Tiles)) else size
