"""A lesson played through beforehand, for a page that cannot compute: every beat, and what its slider would show."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.beats import Beat
from pac_explorer.lessons.lecture import slide_for, walk
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.scene.scene import Scene
from pac_explorer.views.charts import open_chart
from pac_explorer.views.focus import focus_of, place_in_run
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.slide import Slide, SlideScript, slide_of
from pac_explorer.views.stepping import transport
from pac_explorer.views.transport import Transport

MOST_STOPS = 21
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

    page: int
    kind: str
    slide: Slide
    stepping: tuple[str, int, int] | None  # what is stepped through, the stop on show from 0, and how many there are
    slider: Slider | None


def recorded_slides(lesson: Lesson, work: Work) -> Iterator[RecordedSlide]:
    for document, run in walk(lesson, work):
        beat = document.beats[document.beat or 0]
        stop, stops = place_in_run(run)
        unit = "step" if focus_of(run) == "algorithm" else "line"
        stepping = (unit, stop, stops) if stops > 1 else None
        yield RecordedSlide(document.index, beat.kind, slide_for(document, run), stepping, _slider(run, beat))


def _slider(run: Run, beat: Beat) -> Slider | None:
    focus = focus_of(run)
    bar = transport(run)
    # At a question that hides nothing, sliding would show the answer.
    if (
        focus not in ("picture", "chart")
        or run.scene.playing
        or ((beat.kind == "question" or beat.waits) and not beat.veiled)
    ):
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
    script = SlideScript(facts=(*(beat.facts or run.usual_facts), *news), lights=beat.lights)
    slides = []
    for scene in scenes.values():
        heartbeat()
        slides.append(slide_of(run_for(scene, run.work, symbols=run.symbols), script))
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
