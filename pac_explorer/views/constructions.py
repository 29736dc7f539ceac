"""The ways to build a class, as the builder offers them."""

from typing import NamedTuple

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.built.form import Form, read_class
from pac_explorer.model.classes.half_space import HALF_SPACE
from pac_explorer.model.core.notation import TEXT
from pac_explorer.scene.scene import Scene


class Construction(NamedTuple):
    """One way to build a class, with the fields that it asks for."""

    name: str
    about: str
    fields: tuple[str, ...]
    lines: str = ""  # what its lines of text are


CONSTRUCTIONS = {
    "intersection": Construction(
        "Intersections",
        "A hypothesis says + where all of its members do. Choose k to set their number in the sidebar.",
        ("part", "count"),
    ),
    "union": Construction(
        "Unions",
        "A hypothesis says + where any of its members does. Choose k to set their number in the sidebar.",
        ("part", "count"),
    ),
    "complement": Construction("Complements", "A hypothesis says + where a member of the class says −.", ("part",)),
    "either": Construction("Either of two classes", "A hypothesis is a member of either class.", ("part", "second")),
    "features": Construction(
        "A class over new features",
        "The class sees these features in place of the variables. A feature is a formula such as x*y or abs(x - 0.5), "
        "or for a class on bits a test such as x > 0.5.",
        ("part", "lines"),
        "Features, one on each line",
    ),
    "listed": Construction(
        "A list of concepts",
        "The class holds exactly these concepts. Each is written as a target is.",
        ("lines",),
        "Concepts, one on each line",
    ),
    "grid": Construction(
        "A grid of parameters",
        "The class holds the concept for every value of its parameters. A range is written as first:last:step.",
        ("concept", "lines"),
        "Ranges, one on each line",
    ),
    "table": Construction(
        "A table of labels",
        "Type a line of 1s and 0s for each hypothesis, or paste a table. Its columns become the points 1, 2, 3, … of "
        "the line.",
        ("lines", "by_points"),
        "Hypotheses against points",
    ),
}


def first_try(head: str, part: Form, scene: Scene) -> Form:
    """What a construction starts from, so that there is always something to see."""
    if head in ("union", "intersection"):
        return Form(head, (part,), 2)
    if head == "complement":
        return Form(head, (part,))
    if head == "either":
        return Form(head, (part, Form("complement", (part,))))
    a, b = TEXT.name(scene.names[0]), TEXT.name(scene.names[-1])
    if scene.bits:
        texts = {
            "features": f"features({catalog.default_id(bits=True)}; {a} | {b}; !{a})",
            "listed": f"listed({a} & {b}; {a} | {b}; false)",
            "grid": f"grid({a} + {b} > least; least = -0.5:2.5:1)",
        }
    else:
        shape = "disc(0.5, 0.5, r)" if scene.planar else f"{a} >= r"
        texts = {
            "features": f"features({HALF_SPACE.id}; {a}^2; {b}^2)"
            if a != b
            else f"features({HALF_SPACE.id}; {a}; {a}^2)",
            "listed": f"listed({a} >= 0.3; {a} >= 0.6; {b} <= 0.5; false)",
            "grid": f"grid({shape}; r = 0:0.5:0.01)",
        }
    return read_class(texts.get(head, "table(0011; 0101; 1100)"))[0]
