"""Seeded inputs for the benchmarks."""

import numpy as np

from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.trials import Experiment
from pac_explorer.scene import setup_edits

TARGETS = {"rectangle": "[0.2, 0.8] x [0.2, 0.8]", "half-space": "x + 2y > 1.4", "conjunction": "z1 & !z2 & z3"}


def experiment(class_id: str, m: int, noise: float = 0.0, seed: int = 0) -> Experiment:
    scene = setup_edits.for_trials(None, class_id=class_id, target=TARGETS[class_id], m=m, noise=noise, seed=seed)
    return scene.experiment


def points(class_id: str, m: int, noise: float = 0.0, seed: int = 0) -> Sample:
    """Uniform on the unit square, with no gap between the labels."""
    drawn = experiment(class_id, m, noise, seed).attempt(0).sample
    return Sample(np.ascontiguousarray(drawn.X), drawn.y, drawn.names)


def planted_dnf(m: int, seed: int) -> Sample:
    """Three terms of four literals, among 50 variables."""
    random = np.random.default_rng(seed)
    X = random.integers(2, size=(m, 50), dtype=bool)
    terms = [(random.choice(50, 4, replace=False), random.random(4) < 0.5) for _ in range(3)]
    return Sample.checked(X, np.any([(X[:, columns] == values).all(axis=1) for columns, values in terms], axis=0))


def wide_table(m: int) -> tuple[Sample, LearnerSpec]:
    """120 variables under a 2-CNF. Most bits are seldom 1, as in a table of categories, so many clauses live long."""
    random = np.random.default_rng(0)
    X = np.column_stack([random.random(m) < p for p in [0.5] * 4 + [*random.uniform(0.001, 0.3, 116)]])
    return Sample.checked(X, (X[:, 0] | X[:, 1]) & (X[:, 2] | ~X[:, 3])), LearnerSpec.of("k-cnf")
