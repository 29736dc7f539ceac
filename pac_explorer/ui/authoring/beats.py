"""The form for a page's beats, with the chosen one as the room will see it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QListWidget, QWidget

from pac_explorer.figures.deck import SIZE, slide_image
from pac_explorer.lessons.lecture import slide_of_beat
from pac_explorer.lessons.lesson import Beat
from pac_explorer.lessons.script import beat_showing, beats_of, words_of
from pac_explorer.model.core import limits
from pac_explorer.scene.scene import FOCUSES
from pac_explorer.ui.authoring import fields
from pac_explorer.ui.authoring.form import Form
from pac_explorer.ui.widgets.basics import button, label, named
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.views.charts import charts_for
from pac_explorer.views.facts.catalog import FACTS

_KINDS = {"say": "Words", "question": "The question", "answer": "The answer"}
_NUMBER_NAMES = {fact.id: fact.label for fact in FACTS.values()}


class BeatsForm:
    """The editor's form for a page's beats: their list, the fields of the chosen one, and its preview."""

    def __init__(self, form: Form) -> None:
        self._form, self._chosen = form, 0
        self.preview = named(QLabel(), "The slide as it is presented")
        self.preview.setMinimumWidth(1)

    def __call__(self, form: Form) -> Iterator[QWidget]:
        page, beats = form.page, beats_of(form.page)
        self._chosen = min(self._chosen, len(beats) - 1)
        beat = beats[self._chosen]
        listing = named(QListWidget(), "Slides")
        listing.addItems([f"{each.focus}: {' '.join(words_of(page, each).split())[:60]}" for each in beats])
        listing.setCurrentRow(self._chosen)
        listing.setFixedHeight(form.session.theme.px(96))
        listing.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        listing.currentRowChanged.connect(self._choose)
        yield listing
        tip = "Add a slide after this one, which shows what the window shows now. The page's own scene then comes back"
        remove = button("Remove", "Remove this slide", self._remove)
        remove.setEnabled(len(beats) > 1)
        moves = [
            named(button(sign, "", partial(self._move, by)), f"Move the slide {way}")
            for sign, by, way in (("↑", -1, "up"), ("↓", 1, "down"))
        ]
        yield Flow(button("Add from the screen", tip, self._add), *moves, remove)
        yield fields.lines(
            "Words", beat.text, lambda text: self._change(text=text), 2, words_of(page, replace(beat, text=""))
        )
        yield fields.choice(
            "Focus", {each: each.capitalize() for each in FOCUSES}, beat.focus, lambda focus: self._change(focus=focus)
        )
        yield fields.choice("It is", _KINDS, beat.kind, lambda kind: self._change(kind=kind))
        scene = beat.scene or page.scene
        charts = {"": "The page's"} | {each.id: each.name for each in charts_for(scene)}
        yield fields.choice("Chart", charts, beat.chart, lambda chart: self._change(chart=chart))
        if scene.draws_on:
            most = limits.most_examples(scene.n, scene.bits)
            yield fields.number("Sample size m", beat.m, lambda m: self._change(m=m), (0, most), True, "the page's")
        yield fields.tick("Hide what the learner finds", beat.veiled, lambda on: self._change(veiled=on))
        yield fields.ticks("Numbers shown", _NUMBER_NAMES, beat.facts, lambda facts: self._change(facts=facts))
        yield label("Until you change one, the slides follow the page's text automatically.", wrap=True)
        yield button("Let them follow the text again", "This discards the page's own slides", partial(self._put, [], 0))

    def show_preview(self, width: int) -> None:
        session = self._form.session
        page = self._form.page
        density = self.preview.devicePixelRatioF()
        with session.jobs.ahead() as work:
            slide = slide_of_beat(page, min(self._chosen, len(beats_of(page)) - 1), work)
        image = slide_image(slide, session.theme.name, scale=density * width / SIZE[0])
        image.setDevicePixelRatio(density)
        self.preview.setPixmap(QPixmap.fromImage(image))

    def _choose(self, place: int) -> None:
        self._chosen = max(place, 0)
        self._form.rebuild()

    def _put(self, beats: list[Beat], chosen: int) -> None:
        self._form.revise(beats=tuple(beats))
        self._choose(chosen)

    def _change(self, **changes: Any) -> None:
        beats = list(beats_of(self._form.page))
        beats[self._chosen] = replace(beats[self._chosen], **changes)
        self._form.revise(beats=tuple(beats))

    def _add(self) -> None:
        form, beats = self._form, list(beats_of(self._form.page))
        beats.insert(self._chosen + 1, beat_showing(form.page, form.session.document.page_scene))
        form.session.document.reset_page()
        self._put(beats, self._chosen + 1)

    def _move(self, by: int) -> None:
        beats = list(beats_of(self._form.page))
        to = self._chosen + by
        if 0 <= to < len(beats):
            beats.insert(to, beats.pop(self._chosen))
            self._put(beats, to)

    def _remove(self) -> None:
        self._put([beat for place, beat in enumerate(beats_of(self._form.page)) if place != self._chosen], self._chosen)
