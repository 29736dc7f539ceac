"""A density painted on the unit square: constant on each cell of a grid."""

from dataclasses import dataclass

import numpy as np

from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.polygons import following
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array
from pac_explorer.model.distributions.planar import Planar

CELLS = 40
_BRUSH_RADIUS = 0.055
_MOST_COORDINATES_AT_ONCE = 4_000  # each edge is cut at every grid line, which takes memory


@dataclass(frozen=True)
class Painted(Planar):
    """A distribution on the unit square whose density the user has painted, constant on each cell of a grid."""

    levels: bytes  # CELLS × CELLS, row by row from the bottom

    def __post_init__(self) -> None:
        if len(self.levels) != CELLS**2:
            raise InputError(f"A painting needs {CELLS} × {CELLS} levels, two hexadecimal digits each.")
        if not any(self.levels):
            raise InputError("That would leave no paint, and so no distribution to sample from.")

    @staticmethod
    def from_hex(text: str) -> "Painted":
        try:
            levels = bytes.fromhex(text)
        except ValueError:
            levels = b""
        return Painted(levels)

    @staticmethod
    def wash() -> "Painted":
        """The thinnest even coat, to start from."""
        return Painted(bytes([2]) * CELLS**2)

    @property
    def grid(self) -> Array:
        return np.frombuffer(self.levels, np.uint8).reshape(CELLS, CELLS).astype(np.int64)

    def brushed(self, x: float, y: float, adding: bool) -> "Painted":
        centres = (np.arange(CELLS) + 0.5) / CELLS
        reach = np.hypot(centres - x, centres[:, None] - y) / _BRUSH_RADIUS
        stroke = np.rint(np.maximum(0, 1 - reach**2) * (40 if adding else -255))
        return Painted(np.clip(self.grid + stroke, 0, 255).astype(np.uint8).tobytes())

    def draw(self, dice: Dice) -> Array:
        ends = np.cumsum(self.grid)
        cells = np.searchsorted(ends, dice.uniform(range(2, 3))[:, 0] * ends[-1])
        points: Array = (np.stack([cells % CELLS, cells // CELLS], axis=1) + dice.uniform(range(2))) / CELLS
        return points

    def write(self) -> str:
        return f'painted("{self.levels.hex()}")'

    def masses(self, polygons: Array) -> Array:
        """Green's theorem: ∮ F dy, where F is the mass to the left. F is linear between two grid lines."""
        if len(polygons) > 1 and polygons.size > _MOST_COORDINATES_AT_ONCE:
            return np.concatenate([self.masses(half) for half in np.array_split(polygons, 2)])
        chances = self.grid / self.grid.sum()
        to_the_left = np.cumsum(chances, axis=1) - chances
        start = polygons * CELLS
        along = following(start) - start
        with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
            cuts = (np.arange(CELLS + 1) - start[..., None]) / along[..., None]
        cuts = np.clip(np.nan_to_num(cuts), 0, 1).reshape(*start.shape[:2], -1)
        cuts = np.sort(np.concatenate([cuts, np.zeros_like(cuts[..., :1]), np.ones_like(cuts[..., :1])], axis=2))
        middles = (cuts[..., 1:] + cuts[..., :-1]) / 2
        x, y = (start[..., axis, None] + middles * along[..., axis, None] for axis in (0, 1))
        column, row = _cell(x), _cell(y)
        left = to_the_left[row, column] + (x - column) * chances[row, column]
        masses: Array = (left * np.diff(cuts) * along[..., 1, None]).sum(axis=(1, 2))
        return masses

    def density(self, x: Array, y: Array) -> Array:
        inside = (x >= 0) & (x <= 1) & (y >= 0) & (y <= 1)
        return np.where(inside, self.grid[_cell(y * CELLS), _cell(x * CELLS)] * CELLS**2 / self.grid.sum(), 0.0)


def _cell(coordinate: Array) -> Array:
    return np.clip(coordinate, 0, CELLS - 1).astype(np.intp)
