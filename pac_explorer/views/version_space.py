"""The version space in the picture: its shading, and the words that go with it."""

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.version_space import Agreement, agreement_on, agreements
from pac_explorer.scene.plane_window import window_of
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.cards import Card
from pac_explorer.views.graphics import Wash
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, hint, note, spot_text

AREAS = {"all-plus": "all consistent h say +", "split": "consistent h disagree", "all-minus": "all consistent h say −"}
_HEIGHT_ON_THE_LINE = 0.52


def _is_known_by_a_formula(run: Run) -> bool:
    return run.scene.planar and run.scene.spec.concept_class.plane.version_space is not None


def _survey(run: Run) -> Job[Agreement]:
    return run.work.stream("version-space", agreements, run.sample, run.scene.spec.deciding(), window_of(run.scene))


def _is_empty(run: Run) -> bool:
    return run.fit is not None and run.fit.verdict == "impossible"


def shading(run: Run) -> Wash | None:
    sample, formula = run.sample, run.scene.spec.concept_class.plane.version_space
    if run.fit is None or _is_empty(run):
        return None
    if formula and _is_known_by_a_formula(run):

        def by_the_formula(points: Array) -> list[Array]:
            every, some = formula(sample, points)
            return [every, some & ~every, ~some]

        return Wash((sample, formula), tuple(AREAS), by_the_formula) if run.fit.verdict == "consistent" else None
    found = _survey(run).value
    if found is None:
        return None

    def on_the_grid(points: Array) -> list[Array]:
        band = True if sample.planar else np.abs(points[:, 1]) <= _HEIGHT_ON_THE_LINE
        return [area & band for area in found.areas_at(points)]

    return Wash(found, tuple(AREAS), on_the_grid)


def about_the_probe(run: Run) -> list[Paragraph]:
    """What the consistent hypotheses say about the point or the row that is asked about."""
    if run.probe is None or run.view.probe is None:
        return []
    found = run.work.result("agreement", agreement_on, run.sample, run.scene.spec.deciding(), run.view.probe).value
    if found is None:
        return []
    answer = f"all consistent hypotheses say {UNICODE.sign(found.first[0])}"
    if found.disputed[0] or found.undecided[0]:
        answer = "consistent hypotheses disagree" if found.disputed[0] else "it is undecided whether they all agree"
    return [Paragraph(f"At {spot_text(run.probe[0])}, {answer}.", "strong")]


def shading_card(run: Run) -> Card:
    if not run.reveals(Secret.ANSWER):
        return Card([note("This waits for your answer.")])
    noun = run.scene.spec.noun
    if _is_empty(run):
        return Card([Paragraph(f"The version space is empty, because no {noun} is consistent with these examples.")])
    definition = Paragraph(f"The version space is the set of every {noun} that is consistent with the examples.")
    if not run.scene.on_canvas:
        advice = hint("Choose Edit > Ask about a row, to see whether they all give that row the same label.")
        return Card([definition, *(about_the_probe(run) or [advice])])
    paragraphs = [
        definition,
        Paragraph(
            "In the blue area of the picture they all say +, and in the grey area they all say −. "
            "In the striped area they disagree, so the examples do not decide the label there."
        ),
        Paragraph("An example in the striped area makes the version space smaller, whichever label it has."),
        *about_the_probe(run),
    ]
    if _is_known_by_a_formula(run):
        return Card(paragraphs)
    job = _survey(run)
    if job.value is None and job.finished:
        paragraphs.append(note(job.refusal or "The search found no consistent hypothesis, so nothing is shaded."))
    elif job.value and not job.value.exact:
        paragraphs.append(note("The areas are found by testing a grid of points, so a thin part of one may be missed."))
    if job.value and job.value.undecided.any():
        paragraphs.append(note("Where nothing is shaded, the search ran out."))
    return Card(paragraphs, job=job)
