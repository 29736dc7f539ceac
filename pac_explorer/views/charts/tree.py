"""A decision tree drawn as a tree."""

from collections import deque
from dataclasses import dataclass, field

from pac_explorer.model.concepts.constant import ALWAYS, NEVER
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.sample import Names
from pac_explorer.views.cards import Card
from pac_explorer.views.charts.chart import Chart, ChartContent, saying
from pac_explorer.views.graphics import Axis, Line, Node, Plot, Shape, points
from pac_explorer.views.run import Run
from pac_explorer.views.text import note

_MOST_LEAVES, _MOST_DEPTH = 16, 5


@dataclass(eq=False)
class _Place:
    concept: Concept
    depth: int
    text: str = "…"
    role: str = "node"
    branches: list["_Place"] = field(default_factory=list)  # no, and then yes
    x: float = 0.0


def _leaf_role(leaf: Concept) -> str:
    return "node-plus" if leaf == ALWAYS else "node-minus"


def _unfolded(h: Concept, names: Names, most_leaves: int) -> list[_Place]:
    """The nodes from the root, level by level, as far as there is room."""
    root = _Place(h, 0)
    places = [root]
    waiting = deque([root])
    while waiting:
        place = waiting.popleft()
        if place.concept in (ALWAYS, NEVER):
            place.text = UNICODE.sign(place.concept == ALWAYS)
            place.role = _leaf_role(place.concept)
            continue
        split = place.concept.branches(names)
        has_room = len(places) < 2 * most_leaves - 1 and place.depth < _MOST_DEPTH
        if split and has_room:
            place.text, if_yes, if_no = split
            place.branches = [_Place(if_no, place.depth + 1), _Place(if_yes, place.depth + 1)]
            waiting += place.branches
            places += place.branches
    return places


def tree_diagram(h: Concept | None, names: Names, most_leaves: int) -> Plot | None:
    """A drawing of h, if it is a tree. Dots stand for the subtrees that there is no room for."""
    if h is None or h.branches(names) is None:
        return None
    places = _unfolded(h, names, most_leaves)
    leaves = _spread(places[0], 0)
    shapes: list[Shape] = []
    for place in places:
        for branch, role in zip(place.branches, ("branch-no", "branch"), strict=False):
            shapes.append(Line(points([place.x, branch.x], [-place.depth, -branch.depth]), role))
    for place in places:
        others = [each for each in places if each.depth == place.depth and each is not place]
        # A leaf is narrow, and leaves more room to a test beside it.
        beside = [abs(each.x - place.x) * (1 if each.branches else 1.5) for each in others]
        shapes.append(Node(place.x, -place.depth, place.text, place.role, min([leaves, *beside])))
    depth = max(place.depth for place in places)
    return Plot(Axis(-0.6, leaves - 0.4, ticks=()), Axis(-depth - 0.4, 0.4, ticks=()), shapes, diagram=True)


def _spread(place: _Place, first: int) -> int:
    """Gives each leaf the next whole x, and returns the one after the last."""
    if not place.branches:
        place.x = first
        return first + 1
    end = first
    for branch in place.branches:
        end = _spread(branch, end)
    place.x = sum(each.x for each in place.branches) / 2
    return end


def _draw(run: Run) -> ChartContent:
    h = run.shown
    plot = tree_diagram(h, run.scene.names, _MOST_LEAVES)
    if h and plot:
        return ChartContent(
            plot, Card([note(f"{counted(*h.size())}. Go right where a test holds, and left where it fails.")])
        )
    if h and h in (ALWAYS, NEVER):
        leaf = Node(0, 0, UNICODE.sign(h == ALWAYS), _leaf_role(h))
        plot = Plot(Axis(-1, 1, ticks=()), Axis(-1, 1, ticks=()), [leaf], diagram=True)
        return ChartContent(plot, Card([note("The tree is a single leaf.")]))
    return saying("There is no tree to draw.")


TREE = Chart(
    "tree",
    "Decision tree",
    "Which tests does h make, and in which order?",
    _draw,
    lambda scene: scene.spec.concept_class.chart == "tree",
    needs_draws=False,
    reveals_target=False,
    needs="This needs the class of decision trees.",
)
