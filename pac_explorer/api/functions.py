"""learn, bounds, run_trials and load. Bad input raises InputError, which is a ValueError."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pac_explorer.api.arrays import labels_of, rows_of
from pac_explorer.api.results import BoundValue, Learned, Loaded, Trials, learned, trials_of
from pac_explorer.files.opening import open_examples
from pac_explorer.files.tables import Choices
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.sample import Sample
from pac_explorer.model.experiments.fit import fit
from pac_explorer.model.experiments.guarantee import bounds_for
from pac_explorer.model.experiments.method import Method, whole_number
from pac_explorer.model.experiments.source import noise_rate, proper_fraction
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene

_MOST_DRAWS = 10**300


def load(
    path: str | os.PathLike[str],
    concept_class: str | None = None,
    *,
    label: str | int | None = None,
    positive: str | None = None,
    negative: str | None = None,
    columns: Sequence[str | int] | None = None,
    encoding: str | None = None,
) -> Loaded:
    """Read a data file or a scene, to pass to `learn` or `run_trials`.

    A column is a name or a number from 1. Give a boolean class to have whole numbers read as categories.
    """
    label_, positive_, negative_ = (None if value is None else str(value) for value in (label, positive, negative))
    wanted = None if columns is None else tuple(map(str, columns.split(",") if isinstance(columns, str) else columns))
    opened = open_examples(Path(path), Choices(label_, positive_, negative_, wanted), concept_class, encoding)
    scene = setup_edits.with_method(opened.scene, concept_class)
    return Loaded(scene.sample.X, scene.sample.y, list(scene.names), list(opened.dataset.notices), scene)


def learn(
    X: Any,
    y: Any = None,
    concept_class: str | None = None,
    *,
    k: int | None = None,
    learner: str | None = None,
    time_limit: float | None = None,
    variables: Sequence[str] | None = None,
) -> Learned:
    """Fit the rows X with the labels y; or fit what `load` gave, without y.

    >>> learn(["01101", "11011", "11001", "00101", "11000"], "+++--", "monotone-conjunction").hypothesis
    'z2 & z5'
    >>> learn([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, 0, 0], "half-space").witness
    [1, 2, 3, 4]
    """
    method = Method.of(concept_class) if concept_class else None
    if isinstance(X, Loaded):
        if y is not None or variables is not None:
            raise InputError("Loaded examples have their labels and names already. Name the class as concept_class=….")
        scene = X._scene
        if method and scene.bits and not method.concept_class.takes(bits=True):
            scene = Scene.of(scene.sample, method)
    else:
        domains = [bits for bits in (True, False) if method and method.concept_class.takes(bits)]
        bits = domains[0] if len(domains) == 1 else None
        rows = rows_of(X, bits, None if variables is None else len(variables))
        scene = Scene.of(Sample.checked(rows, labels_of(y), variables), method)
    scene = setup_edits.for_learning(scene, concept_class, learner, k, time_limit)
    return learned(scene.sample, fit(scene.attempt))


def bounds(
    concept_class: str,
    n: int | None = None,
    *,
    k: int | None = None,
    learner: str | None = None,
    epsilon: float | None = None,
    m: int | None = None,
    delta: float = 0.05,
    noise: float = 0.0,
) -> list[BoundValue]:
    """Every bound that holds for the learner: m for a given ε (0.1 by default), or ε for a given m.

    >>> [(bound.id, bound.m) for bound in bounds("rectangle")]
    [('strips', 176), ('sharp', 76), ('vc', 2248)]
    """
    method, count = Method.of(concept_class, learner, k), setup_edits.variable_count(concept_class, n)
    if epsilon is not None and m is not None:
        raise InputError("Give ε or m, not both: the bound gives the other.")
    delta, epsilon = proper_fraction(delta, "δ"), proper_fraction(0.1 if epsilon is None else epsilon, "ε")
    draws = None if m is None else whole_number(m, "The number of draws m", 1, _MOST_DRAWS)
    # A sparse class has no parameter, so there k is the length of the hypothesis, for Occam's razor.
    length = whole_number(k, "k", 0, count) if k is not None and method.learner.razor else None
    values = []
    for bound in bounds_for(method, count, noise_rate(noise), length):
        error = epsilon if draws is None else bound.epsilon_for(draws, delta)
        size = draws or bound.m_for(epsilon, delta)
        values.append(
            BoundValue(
                bound.id, bound.name, bound.formula, size, error, error >= 1, bound.event, bound.condition or None
            )
        )
    return values


def run_trials(
    concept_class: str | Loaded | None = None,
    n: int | None = None,
    *,
    k: int | None = None,
    learner: str | None = None,
    target: str | None = None,
    distribution: str | None = None,
    noise: float | None = None,
    m: int | None = None,
    epsilon: float | None = None,
    delta: float | None = None,
    trials: int = 1_000,
    seed: int | None = None,
) -> Trials:
    """Draw, learn and score many times. The first argument is a class id, or a scene from `load`.

    >>> run_trials("rectangle", target="[0.2, 0.8] x [0.2, 0.8]", m=176).failures
    0
    """
    if not all(isinstance(text, str | None) for text in (target, distribution)):
        raise InputError("Give the target and the distribution as text, such as 'z1 & !z2' and 'bits(0.8)'.")
    scene = setup_edits.for_trials(
        concept_class._scene if isinstance(concept_class, Loaded) else None,
        class_id=None if isinstance(concept_class, Loaded) else concept_class,
        n=n,
        k=k,
        learner_id=learner,
        target=target,
        distribution=distribution,
        noise=noise,
        m=m,
        epsilon=epsilon,
        delta=delta,
        seed=seed,
    )
    return trials_of(tally(scene.experiment, trials))
