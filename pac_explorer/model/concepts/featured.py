"""A concept that is applied to new variables, its features, in place of the example's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from pac_explorer.model.concepts.combined import atoms_of
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.concepts.measuring import area_between, boxes_by_cells, cuts_of
from pac_explorer.model.concepts.point_set import PointSet
from pac_explorer.model.core.arrangement import Edges, curve_of
from pac_explorer.model.core.concept import Concept, joined
from pac_explorer.model.core.notation import TEXT, Notation
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.sample import Array, Names
from pac_explorer.model.core.terms import Term

# All are formulas, which give real variables, or all are tests, which give bits.
Features: TypeAlias = tuple[Term, ...] | tuple[Concept, ...]
_SIX_POINTS = np.array([[0.0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1]])  # they fix a polynomial of degree 2


def feature_names(count: int) -> Names:
    return ("u",) if count == 1 else tuple(f"u{place}" for place in range(1, count + 1))


def are_tests(features: Features) -> bool:
    return isinstance(features[0], Concept)


def feature_values(features: Features, X: Array) -> tuple[Array, Array]:
    """The rows of X at which every feature has a value, and those values."""
    columns = [each.predict(X) if isinstance(each, Concept) else each.values(X) for each in features]
    values = np.column_stack(columns)
    rows = np.flatnonzero(~np.isnan(values).any(axis=1))
    return rows, values[rows]


@dataclass(frozen=True)
class Featured(Concept):
    """`inner` applied to the features. It says − where a feature has no value. `model/classes/syntax.py` reads it."""

    inner: Concept
    features: Features

    relation = ":"
    readable = True

    @staticmethod
    def of(inner: Concept, features: Features) -> Concept:
        return NEVER if inner == NEVER else Featured(inner, features)

    @property
    def takes_reals(self) -> bool:  # type: ignore[override]
        return all(each.takes_reals for each in self.features if isinstance(each, Concept))

    def predict(self, X: Array) -> Array:
        rows, values = feature_values(self.features, X)
        said = np.zeros(len(X), bool)
        said[rows] = self.inner.predict(values)
        return said

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        new_names = feature_names(len(self.features))
        inner = self.inner.write(new_names, notation, most)
        if any(isinstance(atom, Featured) for atom in atoms_of(self.inner)):
            inner = f"({inner})"
        elif len(new_names) == 1 and self.inner.relation == " =" and self.inner.takes_reals and self.inner.variables():
            inner = f"u{notation.within}{inner}"
        definitions = []
        for place, name in enumerate(new_names[:most]):
            feature = self.features[place]
            text = feature.write(names, notation)
            definitions.append(f"{notation.name(name)} = {f'({text})' if isinstance(feature, Concept) else text}")
        return inner + notation.word(" where ") + joined(definitions, len(self.features), "; ", notation)

    def size(self) -> tuple[int, str]:
        return self.inner.size()

    def variables(self) -> frozenset[int] | None:
        known = [each for feature in self.features if (each := feature.variables()) is not None]
        return frozenset[int]().union(*known) if len(known) == len(self.features) else None

    def resembles(self, other: Concept) -> bool:
        return isinstance(other, Featured) and self.features == other.features and self.inner.resembles(other.inner)

    def boxes(self, n: int) -> Array | None:
        if are_tests(self.features):
            tests = [atom for each in self.features if isinstance(each, Concept) for atom in atoms_of(each)]
            return boxes_by_cells(self, tests, n)
        quadratics = self._quadratics(1) if n == 1 else None
        if quadratics is None:
            return None
        roots = [root.real for constant, x, _, xx, _, _ in quadratics for root in np.roots([xx, x, constant])]
        return boxes_by_cells(self, [PointSet.of(roots)], 1)

    def edges(self) -> Edges | None:
        if are_tests(self.features):
            return Edges.together(each.edges() for each in self.features if isinstance(each, Concept))
        quadratics = self._quadratics(2)
        return None if quadratics is None else Edges.together(map(curve_of, quadratics))

    def area_apart(self, other: Concept, frame: Extent) -> float | None:
        return area_between(self, other, frame)

    def _quadratics(self, n: int) -> list[Array] | None:
        """Polynomials in x and y that are 0 wherever its answer changes, by their weights of 1, x, y, x², y² and xy."""
        degrees = [each.degree() for each in self.features if isinstance(each, Term)]
        faces = _faces(self.inner, len(self.features))
        rows, values = feature_values(self.features, _SIX_POINTS[:, :n])
        if faces is None or len(rows) < 6 or not all(degree in (0, 1, 2) for degree in degrees):
            return None
        x, y = _SIX_POINTS.T
        monomials = np.column_stack([np.ones(6), x, y, x * x, y * y, x * y])
        return [np.linalg.solve(monomials, values @ w - b) for w, b in faces]


def _faces(concept: Concept, n: int) -> list[tuple[Array, float]] | None:
    """Planes w·x = b that hold all of its edge."""
    faces = []
    for atom in atoms_of(concept):
        if boundary := atom.boundary():
            faces.append(boundary)
        elif (cuts := cuts_of([atom], n)) is not None:
            faces += [(np.eye(n)[j], float(cut)) for j in range(n) for cut in cuts[j]]
        else:
            return None
    return faces
