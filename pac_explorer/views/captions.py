"""What goes into an exported figure or animation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import counted
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.charts import charts_for, content_of, open_chart
from pac_explorer.views.charts.chart import ChartContent
from pac_explorer.views.description import described
from pac_explorer.views.facts import read
from pac_explorer.views.graphics import ExampleTable, Figure, Plane, Plot
from pac_explorer.views.plane import plane_picture
from pac_explorer.views.pointing import without
from pac_explorer.views.proofs import chosen_proof
from pac_explorer.views.run import Run
from pac_explorer.views.runs import run_for
from pac_explorer.views.stepping import transport
from pac_explorer.views.table import table_picture
from pac_explorer.views.text import Paragraph, formula, note

MOST_FRAMES = 100
Subject = Literal["picture", "chart", "proof"]


@dataclass(frozen=True)
class CaptionedFigure:
    """A figure with its caption, as it is exported to a file or becomes one frame of an animation."""

    figure: Figure
    text: Sequence[Paragraph]
    text_beside: bool = False  # else below

    @property
    def description(self) -> str:
        """For those who cannot see the figure."""
        return " ".join([*(each.plain for each in self.text), described(self.figure)])


def picture(run: Run) -> Plane | ExampleTable:
    return plane_picture(run) if run.scene.on_canvas else table_picture(run)


def captioned_figure(run: Run, what: Subject = "picture", caption: bool = True, legend: bool = True) -> CaptionedFigure:
    if what == "picture":
        captioned = CaptionedFigure(without(picture(run), "newest"), _caption(run))
    elif what == "chart":
        captioned = _open_chart(run)
    else:
        captioned = _open_proof(run)
    if not legend and isinstance(captioned.figure, Plane | Plot | ExampleTable):
        captioned = replace(captioned, figure=replace(captioned.figure, legend=()))
    return captioned if caption else replace(captioned, text=())


def _open_chart(run: Run) -> CaptionedFigure:
    found = open_chart(run.scene)
    if found is None:
        known = ", ".join(each.id for each in charts_for(run.scene))
        raise InputError(f"This scene has no chart {run.view.chart!r}. It has: {known}.")
    return captioned_chart(content_of(found, run), found.name)


def captioned_chart(content: ChartContent, name: str) -> CaptionedFigure:
    text = [paragraph for paragraph in content.card.paragraphs if paragraph.kind != "hint"]
    if content.figure is None:
        raise InputError(f"{name} has nothing to draw. {' '.join(paragraph.plain for paragraph in text)}")
    return CaptionedFigure(content.figure, text, text_beside=True)


def _open_proof(run: Run) -> CaptionedFigure:
    if not run.scene.offers_panel("proof"):
        raise InputError("The proof is hidden until the answer is shown.")
    proof = chosen_proof(run.scene)
    if proof is None:
        raise InputError("This learner has no proof to show.")
    run = run_for(run.scene.showing(panel="proof", proof_stage=None), run.work, symbols=run.symbols)
    lines = [line for line in proof.paragraphs(run) if line.kind != "hint"]
    figure = chart_of_proof(proof.chart, run) or without(picture(run), "newest")
    return CaptionedFigure(figure, [Paragraph(proof.title, "strong"), *lines], text_beside=True)


def chart_of_proof(chart_id: str, run: Run) -> Figure | None:
    chart = next((each for each in charts_for(run.scene) if each.id == chart_id), None)
    return content_of(chart, run).figure if chart else None


def _caption(run: Run) -> list[Paragraph]:
    if not run.reveals(Secret.ANSWER):
        return []
    if run.frame and run.midway:
        so_far = [Paragraph(formula(run.shown, run.scene.names), "good")] if run.shown else []
        return [*so_far, Paragraph(f"Step {(run.view.step or 0) + 1}. {run.frame.sentence}")]
    verdict, *rest = (each for each in run.verdict_card().paragraphs if each.kind != "hint")
    if not run.reveals(Secret.VERDICT):
        verdict, rest = Paragraph(run.scene.spec.title, "strong"), []
    true_error = read(run, "true-error")
    error = f"true error {true_error.in_words}" if true_error and true_error.number is not None else ""
    aside = Paragraph(", ".join(filter(None, [counted(run.scene.m, "example"), error]))) if run.scene.draws_on else None
    if run.test is not None and not run.test_labelled:
        rest.append(note(f"h says + for {len(run.test.positives):,} of {counted(run.test.m, 'test example')}."))
    elif run.test is not None and run.hypothesis is not None:
        wrong = np.count_nonzero(run.hypothesis.predict(run.test.X.astype(run.sample.X.dtype)) != run.test.y)
        rest.append(note(f"Test errors: {wrong:,} of {run.test.m:,}."))
    caption = [replace(verdict, aside=aside), *(each for each in rest if each.kind != "note")]
    notes = " ".join(paragraph.text for paragraph in rest if paragraph.kind == "note")
    if notes:
        caption.append(note(notes))
    return caption


def animation_of(run: Run, draw: Callable[[Run], CaptionedFigure]) -> tuple[list[CaptionedFigure], int]:
    """The frames of an animation, of the draws up to m or else of the learner's steps; and the milliseconds of each."""
    scene, work = run.scene, run.work
    if not (scene.draws_on or scene.has_steps):
        scene = scene.showing(panel="algorithm")
    bar = transport(run_for(scene, work))
    if bar is None:
        until = "" if scene.reveals(Secret.ANSWER) else " until the answer is shown"
        raise InputError(f"There are no steps to run through{until}.")
    frames = []
    last = bar.end if bar.steps else scene.m
    positions = np.unique(np.linspace(0, last, MOST_FRAMES).round().astype(int)).tolist()
    for index, position in enumerate(positions):
        heartbeat(index / len(positions))
        try:
            frames.append(draw(run_for(bar.moved(scene, position), work, symbols=run.symbols)))
        except InputError:
            if position == last:  # early on, a chart may have nothing to draw
                raise
    return frames, 1_200 if bar.steps and last < 30 else 250
