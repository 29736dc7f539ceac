"""A page played through beforehand, for a web page that cannot compute: its slides, its pictures and their sliders."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.beats import Beat, focus_for
from pac_explorer.lessons.lecture import slide_for, walk
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.script import scene_of
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.charts import open_chart
from pac_explorer.views.facts import on_show
from pac_explorer.views.focus import focus_of, place_in_run, within_run
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.slide import Slide, SlideScript, slide_of
from pac_explorer.views.stepping import transport
from pac_explorer.views.symbols import Symbols
from pac_explorer.views.transport import Transport

MOST_STOPS = 21
_STEPPED = {"algorithm": "step", "proof": "line"}
_LEAST_DRAWS = 20  # a page that starts with fewer is one on which to draw more


@dataclass(frozen=True)
class Slider:
    """The recorded stops of a slider on a web page: what it moves, and the value and the slide at each stop."""

    moves: str
    values: list[int]
    slides: list[Slide]  # without the script's words
    scripted: int  # the stop that those words speak of


@dataclass(frozen=True)
class RecordedSlide:
    """What one press of the button shows, recorded for a web page."""

    kind: str
    slide: Slide
    stepping: tuple[str, int, int] | None  # what is stepped through, the stop on show from 0, and how many there are
    slider: Slider | None


@dataclass(frozen=True)
class Pane:
    """One of the things that stand beside a page's text in the reading view: its picture, chart, steps or proof."""

    focus: str
    slide: Slide  # without any of the page's words
    slider: Slider | None


class PageRecorder:
    """Most slides of a page, and its reading view, have the same pictures, which are made only once."""

    def __init__(self, page: Page, work: Work, symbols: Symbols) -> None:
        self._page, self._work, self._symbols = page, work, symbols
        self._slides: dict[tuple[Scene, SlideScript], Slide] = {}

    def slides(self) -> Iterator[RecordedSlide]:
        lesson = Lesson("", pages=(self._page,), symbols=self._symbols)
        for document, run in walk(lesson, self._work):
            beat = document.beats[document.beat or 0]
            stop, stops = place_in_run(run)
            stepping = (_STEPPED.get(focus_of(run), ""), stop, stops) if stops > 1 else None
            yield RecordedSlide(beat.kind, slide_for(document, run), stepping, self._slider(run, beat))

    def panes(self, is_asking: bool) -> list[Pane]:
        """While the question is open, they show nothing that it hides."""
        page, panes = self._page, []
        for focus in filter(None, ["picture", "chart" * bool(page.scene.view.chart), page.scene.view.panel]):
            beat = Beat(focus, kind="question", veiled=page.veils, waits=True) if is_asking else Beat(focus)
            run = self._run(scene_of(page, beat))
            secret = {"picture": None, "chart": Secret.OPEN_CHART}.get(focus, Secret.OPEN_PANEL)
            if focus_of(run) == focus and (secret is None or run.reveals(secret)):
                slider = self._steps(run) if focus in _STEPPED else self._slider(run, beat)
                panes.append(Pane(focus, self._bare(run.scene, run, beat), slider))
        return panes

    def lit(self, lights: tuple[str, ...], is_asking: bool) -> Slide:
        """What a step of a proof points to."""
        beat = Beat(
            focus_for(self._page, lights), lights=lights, veiled=is_asking and self._page.veils, waits=is_asking
        )
        run = self._run(scene_of(self._page, beat))
        return self._bare(run.scene, run, beat)

    def _run(self, scene: Scene) -> Run:
        return run_for(scene, self._work, symbols=self._symbols)

    def _bare(self, scene: Scene, run: Run, beat: Beat, *more_facts: str) -> Slide:
        facts = on_show(scene, (*(each for each in beat.facts or run.usual_facts if each != "news"), *more_facts))
        key = scene, SlideScript(facts=facts, lights=beat.lights)
        if key not in self._slides:
            heartbeat()
            self._slides[key] = slide_of(self._run(scene), key[1])
        return self._slides[key]

    def _steps(self, run: Run) -> Slider | None:
        scenes, moves = [run.scene], _STEPPED[focus_of(run)]
        for _ in range(place_in_run(run)[1] - 1):
            scenes.append(within_run(self._run(scenes[-1]), 1) or scenes[-1])
        slides = [self._bare(scene, run, Beat()) for scene in scenes]
        return Slider(moves, list(range(1, len(slides) + 1)), slides, 0) if len(slides) > 1 else None

    def _slider(self, run: Run, beat: Beat) -> Slider | None:
        bar = transport(run)
        gives_the_answer = (beat.kind == "question" or beat.waits) and not beat.veiled
        if focus_of(run) not in ("picture", "chart") or run.scene.playing or gives_the_answer:
            return None
        if not run.scene.shows("adversary" if bar is None else "transport"):
            return None
        if bar is None:
            moves, scripted = "mistakes", 0
            scenes = dict(enumerate(_against_the_adversary(run)))
        elif _moves_what_is_on_show(bar, run, beat):
            moves, scripted = bar.moves, bar.position + bar.first
            scenes = {stop + bar.first: bar.moved(run.scene, stop) for stop in _stops(bar)}
        else:
            return None
        if len(scenes) < 2:
            return None
        news = ("news",) if moves == "draws" and not run.scene.on_canvas else ()  # a table then follows its newest row
        slides = [self._bare(scene, run, beat, *news) for scene in scenes.values()]
        return Slider(moves, list(scenes), slides, list(scenes).index(scripted))


def _moves_what_is_on_show(bar: Transport, run: Run, beat: Beat) -> bool:
    if bar.steps:
        return not beat.veiled
    if focus_of(run) == "picture":
        return True
    chart = open_chart(run.scene)
    return chart is not None and chart.follows_draws


def _against_the_adversary(run: Run) -> Iterator[Scene]:
    """The scene after each of the adversary's moves. It takes the place of a reader who would play the page."""
    for _ in range(MOST_STOPS):
        yield run.scene
        move = next((action.edit for action in run.adversary_actions()), None)
        if move is None:
            return
        run = run_for(move(run.scene), run.work)


def _stops(bar: Transport) -> list[int]:
    """The positions to record: all of them, or else closer together at the start, where one more changes most."""
    last = bar.end if bar.steps else min(max(bar.position, _LEAST_DRAWS), bar.most)
    growth = np.linspace(0, 1, MOST_STOPS) ** 3 * max(last + 1 - MOST_STOPS, 0)
    return sorted({*np.minimum(np.arange(MOST_STOPS) + growth.round().astype(int), last).tolist(), bar.position})
