"""All of a small class, laid out by true error, with those that the draws have ruled out."""

from math import exp

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.notation import counted, rounded
from pac_explorer.model.experiments.online.voting import can_be_listed
from pac_explorer.model.experiments.survivors import Census, census
from pac_explorer.model.solvers.listing import MOST_LISTED
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, caveats, saying, waiting
from pac_explorer.views.graphics import Axis, Level, Marks, Plot, Shape, points, spread
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, error_text, formula, headline, note


def census_of(run: Run) -> Job[Census | None]:
    return run.work.result("census", census, run.oracle, run.scene.spec, run.sample, run.scene.epsilon)


def _draw(run: Run) -> ChartContent:
    scene, job = run.scene, census_of(run)
    if not job.finished:
        return waiting(job)
    found = job.value
    if found is None:
        return saying(
            f"This class is too large to list: the limit is about {MOST_LISTED:,} hypotheses. Try fewer variables."
        )
    size = len(found.errors)
    places = points(found.errors, spread(size))
    groups = [
        (~found.alive & ~found.just_died, "dead", "ruled out"),
        (found.just_died, "just-died", "just ruled out"),
        (found.alive & found.bad, "bad-survivor", "bad, consistent"),
        (found.alive & ~found.bad, "good-survivor", "ε-good, consistent"),
    ]
    shapes: list[Shape] = [Marks(places[rows], role) for rows, role, _ in groups]
    shapes.append(Level("x", scene.epsilon, "limit", "ε"))
    paragraphs = [
        *caveats(run),
        headline(counted(found.bad_survivors, "bad survivor")),
        note(f"{found.alive.sum():,} of the |H| = {size:,} distinct hypotheses are still consistent."),
        Paragraph("Bad survivors, on average", "body", Paragraph(rounded(found.expected_bad), "strong")),
        Paragraph(
            r"\text{Bound } |\mathcal H|\, e^{-m\varepsilon}",
            "math",
            Paragraph(rounded(size * exp(-scene.m * scene.epsilon)), "strong"),
        ),
    ]
    if found.worst is not None:
        paragraphs.append(
            note(
                f"The worst survivor has error {error_text(found.worst_error)}: "
                f"{formula(found.worst, scene.names, most=4)}"
            )
        )
    x = Axis(
        -0.01,
        1.03 * max(float(found.errors.max()), scene.epsilon),
        "error against the target" + (", under the training D" if run.oracle.shifted else ""),
    )
    return ChartContent(
        Plot(x, Axis(-0.06, 1.06, ticks=()), shapes, [(role, name) for _, role, name in groups]), Card(paragraphs)
    )


HYPOTHESES = Chart(
    "hypotheses",
    "All hypotheses",
    "Which hypotheses are still consistent with the sample, and how large are their errors?",
    _draw,
    lambda scene: scene.bits or can_be_listed(scene.spec, bits=False),
    follows_draws=True,
    needs="Only a finite class can be listed, so this needs examples of bits, or a list, grid or table of your own.",
)
