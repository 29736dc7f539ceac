"""The four strips of the proof, under the actual distribution."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.polygons import rectangles
from pac_explorer.model.core.sample import Array
from pac_explorer.model.distributions.planar import Planar
from pac_explorer.model.distributions.population import Population

SIDES = {"Top": (1, True), "Bottom": (1, False), "Left": (0, False), "Right": (0, True)}


@dataclass(frozen=True)
class Strip:
    """The part of the target rectangle along one of its sides that the proof uses, with its probability."""

    side: str
    box: Box
    mass: float


@lru_cache(maxsize=4)
def strips(target: Box, distribution: Distribution, epsilon: float) -> tuple[Strip, ...]:
    """Along each side, the thinnest closed strip of probability at least ε/4. A lighter target is its own strip."""
    found = []
    for side, (axis, upper) in SIDES.items():
        if isinstance(distribution, Population):
            edge, mass = _edge_among_atoms(target, axis, upper, distribution, epsilon / 4)
        elif isinstance(distribution, Planar):
            edge, mass = _edge_by_search(target, axis, upper, distribution, epsilon / 4)
        else:
            edge, mass = _edge_by_halving(target, axis, upper, distribution, epsilon / 4)
        low, high = _cut(target, axis, upper, np.array([edge]))
        found.append(Strip(side, Box.around(np.vstack([low, high])), mass))
    return tuple(found)


def _cut(target: Box, axis: int, upper: bool, edges: Array) -> tuple[Array, Array]:
    low, high = (np.tile(np.array(end, float), (len(edges), 1)) for end in (target.low, target.high))
    (low if upper else high)[:, axis] = edges
    return low, high


def _edge_among_atoms(target: Box, axis: int, upper: bool, atoms: Population, mass: float) -> tuple[float, float]:
    X, sign = atoms.members.X, -1 if upper else 1
    depths = np.sort(sign * X[target.predict(X), axis])
    needed = max(1, math.ceil(mass * len(X) - 1e-9))
    edge = depths[needed - 1] if needed <= len(depths) else sign * (target.low if upper else target.high)[axis]
    return float(sign * edge), np.count_nonzero(depths <= edge) / len(X)


def _edge_by_search(target: Box, axis: int, upper: bool, planar: Planar, mass: float) -> tuple[float, float]:
    frame = planar.frame
    visible = np.clip([target.low[axis], target.high[axis]], frame.low[axis], frame.high[axis])
    thin, thick = visible[::-1] if upper else visible
    whole = float(planar.disagreement(target, NEVER).value)
    if whole < mass:
        return (target.low if upper else target.high)[axis], max(whole, 0.0)
    for _ in range(9):
        edges = np.linspace(thin, thick, 65)
        masses = planar.masses(rectangles(*np.clip(_cut(target, axis, upper, edges), frame.low, frame.high)))
        first = int(np.clip(np.count_nonzero(masses < mass), 1, 64))
        thin, thick = edges[first - 1], edges[first]
    return float(thick), float(masses[first])


def _edge_by_halving(target: Box, axis: int, upper: bool, spread: Distribution, mass: float) -> tuple[float, float]:
    """For a distribution that measures one region at a time, such as a circle's edge."""

    def mass_to(edge: float) -> float:
        strip = Box.around(np.vstack(_cut(target, axis, upper, np.array([edge]))))
        return float(spread.disagreement(strip, NEVER).value)

    ends = target.low[axis], target.high[axis]
    thin, thick = ends[::-1] if upper else ends
    for _ in range(50):
        middle = (thin + thick) / 2
        thin, thick = (middle, thick) if mass_to(middle) < mass else (thin, middle)
    return thick, mass_to(thick)
