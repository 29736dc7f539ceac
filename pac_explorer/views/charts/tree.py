"""A decision tree drawn as a tree."""

from collections import deque
from dataclasses import dataclass, field

from pac_explorer.model.concepts.constant import ALWAYS, NEVER
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.sample import Names
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, Sheet, saying
from pac_explorer.views.graphics import Axis, Line, Node, Plot, Shape, points
from pac_explorer.views.run import Situation
from pac_explorer.views.text import note

_MOST_LEAVES, _MOST_DEPTH = 16, 5


@dataclass(eq=False)
class _Place:
    concept: Concept
    depth: int
    text: str = "…"
    branches: list["_Place"] = field(default_factory=list)  # no, and then yes
    x: float = 0.0


def tree_diagram(h: Concept | None, names: Names, most_leaves: int) -> Plot | None:
    """Level by level, as far as there is room."""
    if h is None or h.branches(names) is None:
        return None
    root = _Place(h, 0)
    waiting, places = deque([root]), [root]
    while waiting:
        place = waiting.popleft()
        if place.concept in (ALWAYS, NEVER):
            place.text = UNICODE.sign(place.concept == ALWAYS)
        elif (
            (split := place.concept.branches(names)) and len(places) < 2 * most_leaves - 1 and place.depth < _MOST_DEPTH
        ):
            place.text, place.branches = split[0], [_Place(each, place.depth + 1) for each in (split[2], split[1])]
            waiting += place.branches
            places += place.branches
    leaves = _spread(root, 0)
    shapes: list[Shape] = []
    for place in places:
        for branch, role in zip(place.branches, ("branch-no", "branch"), strict=False):
            shapes.append(Line(points([place.x, branch.x], [-place.depth, -branch.depth]), role))
    for place in places:
        others = [each for each in places if each.depth == place.depth and each is not place]
        # A leaf is narrow, and leaves more room to a test beside it.
        beside = [abs(each.x - place.x) * (1 if each.branches else 1.5) for each in others]
        role = {"+": "node-plus", "−": "node-minus"}.get(place.text, "node")
        shapes.append(Node(place.x, -place.depth, place.text, role, min([leaves, *beside])))
    depth = max(place.depth for place in places)
    return Plot(Axis(-0.6, leaves - 0.4, ticks=()), Axis(-depth - 0.4, 0.4, ticks=()), shapes, diagram=True)


def _spread(place: _Place, first: int) -> int:
    """Gives each leaf the next whole x, and returns the one after the last."""
    end = first + (not place.branches)
    for branch in place.branches:
        end = _spread(branch, end)
    place.x = sum(each.x for each in place.branches) / 2 if place.branches else first
    return end


def _draw(now: Situation) -> Sheet:
    if (h := now.shown) is None or (plot := tree_diagram(h, now.scene.names, _MOST_LEAVES)) is None:
        if h not in (ALWAYS, NEVER):
            return saying("There is no tree to draw.")
        leaf = Node(0, 0, UNICODE.sign(h == ALWAYS), "node-plus" if h == ALWAYS else "node-minus")
        return Sheet(
            Plot(Axis(-1, 1, ticks=()), Axis(-1, 1, ticks=()), [leaf], diagram=True), Card([note("One leaf.")])
        )
    return Sheet(plot, Card([note(f"{counted(*h.size())}. Go right where a test holds, and left where it fails.")]))


TREE = Chart(
    "tree",
    "Tree",
    "h as a tree",
    _draw,
    lambda scene: scene.method.concept_class.chart == "tree",
    needs_draws=False,
    reveals_target=False,
)
