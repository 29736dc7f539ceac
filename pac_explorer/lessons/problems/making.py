"""The samples, scenes and tables that problems are made of."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from pac_explorer.lessons.problems.exercise import Luck
from pac_explorer.model.core.notation import UNICODE, listed, rounded
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Attempt, Fit, fit
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.scene.scene import CONTROLS, Scene
from pac_explorer.scene.visibility import Secret


def random_rows(luck: Luck, m: int, n: int, ones: float = 0.6) -> Array:
    """No two are the same."""
    rows: dict[tuple[bool, ...], None] = {}
    while len(rows) < m:
        rows[tuple(luck.chance(ones) for _ in range(n))] = None
    return np.array(list(rows))


def random_points(luck: Luck, m: int) -> Array:
    """On the tenths of the unit square, so that they can be worked with by hand."""
    points: Array = np.array(luck.some(list(itertools.product(range(1, 10), repeat=2)), m)) / 10
    return points


def scattered_points(luck: Luck, m: int) -> Array:
    """No two share a coordinate and no three are in a line, so that no verdict is a near thing."""
    points: list[tuple[int, int]] = []
    while len(points) < m:
        points = []
        for x, y in luck.shuffled(list(itertools.product(range(1, 10), repeat=2))):
            pairs = itertools.combinations(points, 2)
            is_in_line = any(abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) <= 1 for (ax, ay), (bx, by) in pairs)
            if not is_in_line and all(x != ax and y != ay for ax, ay in points):
                points.append((x, y))
    return np.divide(luck.some(points, m), 10)


def labelled(X: Array, y: Array | Sequence[bool]) -> Sample:
    return Sample.checked(X.copy(), np.array(y, bool))


def fit_of(sample: Sample, class_id: str, k: int | None = None) -> Fit:
    return fit(Attempt(sample, LearnerSpec.of(class_id, k=k), None))


def scene_of(sample: Sample, class_id: str, *controls: str, k: int | None = None) -> Scene:
    """It has only these controls, and does not show what the learner finds."""
    scene = Scene.of(sample, LearnerSpec.of(class_id, k=k))
    return scene.showing(hidden=frozenset({*CONTROLS, Secret.ANSWER.value}) - set(controls), hulls=False)


def unveiled(scene: Scene, examples: Sample | None = None) -> Scene:
    """With what the learner makes of these examples."""
    scene = replace(scene, examples=examples or scene.examples)
    return scene.showing(hidden=scene.view.hidden - {Secret.ANSWER.value})


def noun_in(scene: Scene) -> str:
    return scene.spec.noun.replace("space", "plane") if scene.planar else scene.spec.noun


def picks(places: Iterable[int]) -> str:
    """The reply that picks these columns or examples."""
    return " ".join(map(str, sorted(places)))


def variable(column: int) -> str:
    return UNICODE.name(f"z{column + 1}")


def variables(columns: Iterable[int], sign: str = "∧") -> str:
    return f" {sign} ".join(map(variable, sorted(columns)))


def numbered(noun: str, places: Iterable[int]) -> str:
    """Such as "rows 1 and 4"."""
    numbers = [str(place + 1) for place in sorted(places)]
    return f"{noun}{'s' * (len(numbers) > 1)} {listed(numbers, 12)}"


def spot(x: Array) -> str:
    if x.dtype == bool:
        return "".join("01"[int(bit)] for bit in x)
    return rounded(x[0]) if len(x) == 1 else f"({', '.join(map(rounded, x))})"


def table(*rows: Sequence[object]) -> str:
    heading, *body = (f"| {' | '.join(map(str, cells))} |" for cells in rows)
    return "\n".join([heading, "|" + ":-:|" * len(rows[0]), *body])
