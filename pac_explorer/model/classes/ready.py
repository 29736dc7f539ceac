"""Classes that many courses use, each written as a user would write it."""

from typing import NamedTuple


class ReadyClass(NamedTuple):
    """An example of a built class, for the chooser and the builder."""

    name: str
    form: str
    about: str
    variables: int  # how many real ones it is meant for

    @property
    def text(self) -> str:
        return f'{self.form} as "{self.name}"'


_SINGLETONS = "; ".join(f"{1 << place:08b}" for place in reversed(range(8)))

READY = (
    ReadyClass(
        "Triangles", "intersection(half-space, 3)", "An intersection of three half-planes, which may be unbounded", 2
    ),
    ReadyClass("Convex k-gons", "intersection(half-space, k)", "Convex polygons with at most k sides", 2),
    ReadyClass("Two rectangles", "union(rectangle, 2)", "The union of at most two axis-parallel rectangles", 2),
    ReadyClass("The outside of a rectangle", "complement(rectangle)", "All but one axis-parallel rectangle", 2),
    ReadyClass("Concentric circles", "features(threshold; -(x^2 + y^2))", "Discs whose centre is the origin", 2),
    ReadyClass("Rings", "features(intervals(1); (x - 0.5)^2 + (y - 0.5)^2)", "Rings around the point (0.5, 0.5)", 2),
    ReadyClass(
        "Signed intervals", "either(intervals(1), complement(intervals(1)))", "One interval, or all but one interval", 1
    ),
    ReadyClass("Singletons", f"table({_SINGLETONS})", "One of the points 1 to 8, and no other", 1),
)
