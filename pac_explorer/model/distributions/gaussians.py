"""A correlated Gaussian, or a mixture of them."""

import math
from dataclasses import astuple, dataclass

import numpy as np

from pac_explorer.model.core import limits
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT
from pac_explorer.model.core.polygons import Extent, following
from pac_explorer.model.core.randomness import Dice
from pac_explorer.model.core.sample import Array
from pac_explorer.model.distributions.planar import Planar

MOST_BELLS = 50


@dataclass(frozen=True)
class Bell:
    """One Gaussian of a mixture in the plane: its weight, its means, its deviations and its correlation."""

    weight: float
    mx: float
    my: float
    sx: float
    sy: float
    rho: float = 0.0

    def __post_init__(self) -> None:
        if not (1e-50 < self.sx < 1e50 and 1e-50 < self.sy < 1e50):
            raise InputError("A Gaussian's standard deviations must be above 0 (from 10⁻⁵⁰ to 10⁵⁰).")
        if max(abs(self.mx) / self.sx, abs(self.my) / self.sy) > 1e12:
            raise InputError("A Gaussian that narrow is lost in the rounding of its mean.")
        if not -1 < self.rho < 1:
            raise InputError(f"A Gaussian's correlation must lie strictly between −1 and 1, not {self.rho:g}.")
        if not self.weight > 0:
            raise InputError("The weights of a mixture must be above 0.")

    def standardised(self, x: Array, y: Array) -> tuple[Array, Array]:
        u = (x - self.mx) / self.sx
        return u, ((y - self.my) / self.sy - self.rho * u) / math.sqrt(1 - self.rho**2)

    def masses(self, polygons: Array) -> Array:
        """Sum the signed triangles between the mean and each edge: a wedge, less Owen's T beyond the edge."""
        from scipy.special import owens_t

        u, v = self.standardised(polygons[..., 0], polygons[..., 1])
        du, dv = following(u) - u, following(v) - v
        length = np.hypot(du, dv)
        turn = u * dv - v * du
        counts = np.abs(turn) > 1e-100
        length = np.where(counts, length, 1.0)
        height = np.where(counts, np.abs(turn) / length, 1.0)
        start = (u * du + v * dv) / length
        ends = np.stack([start, start + length]) / height
        wedges = np.arctan(ends) / (2 * np.pi) - owens_t(height, ends)
        masses: Array = (np.sign(turn) * counts * (wedges[1] - wedges[0])).sum(axis=1)
        return masses


@dataclass(frozen=True)
class Gaussians(Planar):
    """A mixture of one or more Gaussians in the plane."""

    bells: tuple[Bell, ...]

    def __post_init__(self) -> None:
        limits.require_at_most(len(self.bells), MOST_BELLS, "Gaussians")

    @property
    def shares(self) -> Array:
        total = math.fsum(bell.weight for bell in self.bells)
        return np.array([bell.weight / total for bell in self.bells])

    @property
    def frame(self) -> Extent:
        return self._within(9)

    @property
    def bulk(self) -> Extent:
        return self._within(3.3)

    def _within(self, deviations: float) -> Extent:
        ends = [(b.mx + side * b.sx, b.my + side * b.sy) for b in self.bells for side in (-deviations, deviations)]
        return Extent.around(np.array(ends))

    def draw(self, dice: Dice) -> Array:
        from scipy.special import ndtri

        u, v = np.moveaxis(ndtri(dice.uniform(range(2))), 1, 0)
        which = np.searchsorted(np.cumsum(self.shares)[:-1], dice.uniform(range(2, 3))[:, 0]) if self.bells[1:] else 0
        _, mx, my, sx, sy, rho = np.array([astuple(bell) for bell in self.bells]).T[:, which]
        return np.stack([mx + sx * u, my + sy * (rho * u + np.sqrt(1 - rho * rho) * v)], axis=1)

    def write(self) -> str:
        parts = [f"gaussian({', '.join(map(TEXT.number, astuple(bell)[1:]))})" for bell in self.bells]
        if len(parts) == 1:
            return parts[0]
        return f"mixture({', '.join(f'{TEXT.number(b.weight)} {p}' for b, p in zip(self.bells, parts, strict=True))})"

    def masses(self, polygons: Array) -> Array:
        return np.asarray(sum(share * b.masses(polygons) for share, b in zip(self.shares, self.bells, strict=True)))

    def density(self, x: Array, y: Array) -> Array:
        total = np.zeros(np.broadcast(x, y).shape)
        for share, bell in zip(self.shares, self.bells, strict=True):
            u, v = bell.standardised(x, y)
            spread = 2 * np.pi * bell.sx * bell.sy * math.sqrt(1 - bell.rho**2)
            total += share / spread * np.exp(-(u * u + v * v) / 2)
        return total
