"""A deepest mistake tree of a finite class. Its depth is the Littlestone dimension."""

from collections.abc import Iterator

from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.sample import Names
from pac_explorer.model.experiments.dimension import MistakeTree, mistake_tree
from pac_explorer.model.experiments.online.voting import can_be_listed
from pac_explorer.scene.scene import RunKind
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying, waiting
from pac_explorer.views.dimensions import may_search_dimensions
from pac_explorer.views.graphics import Axis, Line, Node, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, headline, note, spot_text

_LEVELS = 4


def _shapes(tree: MistakeTree, names: Names, level: int, top: float, height: float) -> Iterator[Shape]:
    """It grows from left to right, which leaves each leaf a line for its formula."""
    y = top - height / 2
    if tree.point is None:
        text = f"… {tree.depth} more" if tree.depth else tree.hypothesis.write(names, UNICODE, 4)
        yield Node(level + 0.5, y, text, "node-left", 1.9)
        return
    yield Node(level, y, spot_text(tree.point), "node", 0.95)
    for branch, role, start in zip(tree.branches, ("branch-no", "branch"), (y, top), strict=True):
        end = start - height / 4
        yield Line(points([level, level, level + 1.2 - 0.2 * bool(branch.branches)], [y, end, end]), role)
        yield from _shapes(branch, names, level + 1, start, height / 2)


def _draw(run: Run) -> ChartContent:
    scene = run.scene
    question = scene.spec.deciding(), scene.examples.variables, _LEVELS, scene.time_limit
    job = run.work.result("mistake-tree", mistake_tree, *question)
    if not job.finished or job.refusal:
        return waiting(job)
    tree = job.value
    if tree is None:
        return saying("This class is too large to list, so its mistake tree cannot be worked out.")
    levels = min(tree.depth, _LEVELS)
    shapes = sorted(_shapes(tree, scene.names, 0, 1, 1), key=lambda shape: isinstance(shape, Node))
    plot = Plot(Axis(-0.55, levels + 1.5, ticks=()), Axis(0, 1, ticks=()), shapes, diagram=True)
    title = headline(f"The Littlestone dimension is {tree.depth:,}")
    if not tree.depth:
        return ChartContent(
            plot, Card([title, Paragraph("The class has one hypothesis, so no mistake can be forced.")])
        )
    mistakes = counted(tree.depth, "mistake")
    paragraphs = [
        title,
        Paragraph(
            "An adversary starts at the left, asks about each point, and gives the label that the learner did not "
            f"predict: + along the solid line, or − along the dashed one. "
            f"Every path ends in a hypothesis that is consistent with it, so this forces {mistakes}."
        ),
        note(f"No such tree is deeper. The Standard Optimal Algorithm never makes more than {mistakes}."),
    ]
    key = Paragraph("The adversary answers + along a solid line, and − along a dashed one.")
    return ChartContent(plot, Card(paragraphs), [title, key, paragraphs[-1]])


MISTAKE_TREE = Chart(
    "mistake-tree",
    "Mistake tree",
    "How many mistakes can an adversary force from every online learner?",
    _draw,
    lambda scene: may_search_dimensions(scene) and can_be_listed(scene.spec, scene.bits),
    needs_draws=False,
    reveals_target=False,
    stands_alone=True,
    needs="This needs a finite class that can be listed, on a page that does not keep its dimensions back.",
    runs=frozenset(RunKind),
)
