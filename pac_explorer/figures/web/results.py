"""A slide's figure, and the results beside it, as HTML."""

import json
from html import escape

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from pac_explorer.figures.paint import needed_size, still_layout
from pac_explorer.figures.plane import mapping_of
from pac_explorer.figures.stage import diagram_height
from pac_explorer.figures.theme import Theme
from pac_explorer.figures.web.pictures import Album
from pac_explorer.figures.web.words import paragraphs_html
from pac_explorer.lessons.recording import Slider
from pac_explorer.model.core.notation import counted
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.description import described
from pac_explorer.views.graphics import ExampleTable, Figure, Plane, TextTable
from pac_explorer.views.slide import Slide

_DIAGRAM_WIDTH = 560
_LONGEST_FORMULA = 600  # characters
_USUAL, _WIDE = QSizeF(740, 580), QSizeF(1_100, 580)  # a phone shows the first whole, at the player's least scale
_UNITS = {
    "draws": "example",
    "steps": "step",
    "rounds": "round",
    "mistakes": "forced mistake",
}  # by what a slider moves


def size_for(figure: Figure, theme: Theme) -> QSizeF:
    """A table is wider if only that lets it keep every column."""
    if isinstance(figure, ExampleTable):
        fitting = (size for size in (_USUAL, _WIDE) if still_layout(figure, QRectF(QPointF(), size), theme).whole)
        return next(fitting, _USUAL)
    return _WIDE if isinstance(figure, TextTable) and len(figure.headings) > 4 else _USUAL


def _stop_name(slider: Slider, value: int) -> str:
    if slider.moves in ("step", "line"):
        return f"{slider.moves} {value} of {len(slider.values)}"
    return f"k = {value:,}" if slider.moves == "k" else counted(value, _UNITS[slider.moves])


def _text_of(slide: Slide) -> SlideText:
    """The fullest in which no hypothesis fills the screen."""
    for text in slide.slide_texts:
        formulas = [each.text for card in text for each in card.paragraphs if each.kind == "formula"]
        if all(len(formula) <= _LONGEST_FORMULA for formula in formulas):
            return text
    return slide.slide_texts[-1]


class Results:
    """The stops of all sliders of a web page. Each is a figure with its results, and is kept only once."""

    def __init__(self, album: Album) -> None:
        self._album = album
        self._stops: dict[tuple[str, str], int] = {}
        self._of_slides: dict[Slide, int] = {}

    @property
    def stops(self) -> list[tuple[str, str]]:
        return list(self._stops)

    def forget_slides(self) -> None:
        self._of_slides.clear()

    def stop(self, slide: Slide, is_stepped: bool = False) -> int:
        if slide not in self._of_slides:
            shown = self.figure(slide.figure), self._results(slide, is_stepped)
            self._of_slides[slide] = self._stops.setdefault(shown, len(self._stops))
        return self._of_slides[slide]

    def slider(self, slider: Slider | None) -> dict[str, object] | None:
        if slider is None:
            return None
        stops = [self.stop(slide, slider.moves == "step") for slide in slider.slides]
        names = [_stop_name(slider, value) for value in slider.values]
        return {"names": names, "stops": stops, "scripted": slider.scripted}

    def figure(self, figure: Figure | None, size: QSizeF | None = None) -> str:
        if figure is None:
            return ""
        theme = self._album.theme
        room, unit = QRectF(QPointF(), size or size_for(figure, theme)), ""
        filled = needed_size(figure, room, theme).boundedTo(room.size())
        if isinstance(figure, Plane):  # where 0 and 1 lie in it, for a guess that is drawn
            corners = mapping_of(room, figure, theme).pixels(np.array([[0, 0], [1, 1]]))
            filled, unit = room.size(), f' data-unit="{json.dumps(corners.round(2).tolist())}"'
        number = self._album.add(figure, room.size(), filled)
        return f'<figure data-picture="{number}"{unit}><figcaption>{escape(described(figure))}</figcaption></figure>'

    def _results(self, slide: Slide, is_stepped: bool) -> str:
        numbers = "".join(
            f"<div><dt>{escape(name)}</dt><dd>{escape(value)}</dd></div>" for name, value in slide.numbers
        )
        cards = "".join(self.card(each, is_stepped) for each in _text_of(slide)[len(slide.script.cards) :])
        return cards + (f"<dl>{numbers}</dl>" if numbers else "")

    def card(self, card: Card, choices: bool = False) -> str:
        """Its actions are listed only where they are the `choices` of a learner's step: none can be pressed."""
        if not card.paragraphs:
            return ""
        inside = paragraphs_html([each for each in card.paragraphs if each.kind != "hint"])
        inside += self.figure(card.diagram, QSizeF(_DIAGRAM_WIDTH, diagram_height(card, self._album.theme)))
        if choices and card.actions:
            inside += f'<ul class="actions">{"".join(f"<li>{escape(each.text)}</li>" for each in card.actions)}</ul>'
        return f'<div class="card" data-role="{card.role}">{inside}</div>'
