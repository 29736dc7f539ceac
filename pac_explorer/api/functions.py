"""The public functions. Bad input raises InputError, which is a ValueError."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from pac_explorer.api.arrays import column_names, labels_of, rows_of, split_label
from pac_explorer.api.learners import code_of, id_for, running
from pac_explorer.api.pictures import open_window
from pac_explorer.api.results import (
    BoundValue,
    Check,
    Dimensions,
    Learned,
    Loaded,
    Trials,
    TrueError,
    bound_values,
    check_of,
    dimensions_of,
    learned,
    trials_of,
)
from pac_explorer.files.opening import open_examples
from pac_explorer.files.tables import Choices
from pac_explorer.model.core.budget import DEFAULT_SECONDS
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.own import FunctionLearner, OwnFunction
from pac_explorer.model.core.randomness import LearnerSeed
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.seeding import seed_for_rows
from pac_explorer.model.experiments import checking
from pac_explorer.model.experiments.dimension import searches
from pac_explorer.model.experiments.guarantee import bounds_for, uniform_bounds
from pac_explorer.model.experiments.judging import fit_or_refuse
from pac_explorer.model.experiments.learner_spec import LearnerSpec, whole_number
from pac_explorer.model.experiments.oracle import noise_rate
from pac_explorer.model.experiments.own_learner import asked
from pac_explorer.model.experiments.trials import tally
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene


def load(
    path: str | os.PathLike[str],
    concept_class: str | None = None,
    *,
    label: str | int | None = None,
    positive: str | None = None,
    negative: str | None = None,
    columns: Sequence[str | int] | None = None,
    categorical: Sequence[str | int] | None = None,
    row_names: Sequence[str | int] | None = None,
    encoding: str | None = None,
) -> Loaded:
    """Read a data file or a scene, to pass to `learn` or `run_trials`.

    A column is a name or a number from 1. Give a boolean class to have whole numbers read as categories.
    The `categorical` columns give one bit for each value, however many there are. The `row_names` columns only
    identify the rows; they are guessed by default, and `[]` says that there are none.
    """
    label_, positive_, negative_ = (None if value is None else str(value) for value in (label, positive, negative))
    choices = Choices(
        label_,
        positive_,
        negative_,
        _columns(columns),
        categorical=_columns(categorical) or (),
        row_names=_columns(row_names),
    )
    opened = open_examples(Path(path), choices, concept_class, encoding)
    scene = setup_edits.with_spec(opened.scene, concept_class)
    return Loaded(scene.sample.X, scene.sample.y, list(scene.names), list(opened.dataset.notices), scene)


def _columns(given: Sequence[str | int] | None) -> tuple[str, ...] | None:
    if given is None:
        return None
    if isinstance(given, str | int):
        given = str(given).split(",")
    return tuple(map(str, given))


def learn(
    X: Any,
    y: Any = None,
    concept_class: str | None = None,
    *,
    k: int | None = None,
    learner: Any = None,
    time_limit: float | None = None,
    variables: Sequence[str] | None = None,
    seed: int | None = None,
) -> Learned:
    """Learn from the rows X with the labels y; or from what `load` gave, without y.

    The seed decides the random choices of a learner of your own.

    >>> learn(["01101", "11011", "11001", "00101", "11000"], "+++--", "monotone-conjunction").hypothesis
    'z2 & z5'
    >>> learn([[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, 0, 0], "half-space").witness
    [1, 2, 3, 4]
    """
    scene = _scene_of(X, y, concept_class, k, learner, time_limit, variables)
    if seed is not None:
        scene = setup_edits.with_seed(scene, seed)
    return learned(scene, fit_or_refuse(scene.attempt))


def _scene_of(
    X: Any,
    y: Any,
    class_id: str | None,
    k: int | None,
    learner: Any,
    seconds: float | None,
    names: Sequence[str] | None,
) -> Scene:
    spec = LearnerSpec.of(class_id) if class_id else None
    code = code_of(learner)
    if isinstance(X, Loaded):
        if y is not None or names is not None:
            raise InputError("Loaded examples have their labels and names already. Name the class as concept_class=….")
        scene = X._scene
        if spec and scene.bits and not spec.concept_class.takes(bits=True):
            scene = Scene.of(scene.sample, spec)
    else:
        X, y = split_label(X, y)
        names = column_names(X) if names is None else names
        domains = [bits for bits in (True, False) if spec and spec.concept_class.takes(bits)]
        rows = rows_of(X, domains[0] if len(domains) == 1 else None, None if names is None else len(names))
        scene = Scene.of(Sample.checked(rows, labels_of(y), names), spec)
        if code:  # a loop over samples must not give a random learner the same choices each time
            scene = replace(scene, seed=seed_for_rows(seed_for_rows(0, scene.examples.y), scene.examples.X))
    scene = replace(scene, online=None)
    return running(setup_edits.for_learning(scene, class_id, id_for(learner, code), k, seconds), code)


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
    uniform: bool = False,
) -> list[BoundValue]:
    """Every bound that holds for the learner: m for a given ε (0.1 by default), or ε for a given m.

    With `uniform`, they are the bounds on the gap between training error and true error, for the whole class.

    >>> [(bound.id, bound.m) for bound in bounds("rectangle")]
    [('strips', 176), ('sharp', 76), ('vc', 2248)]
    """
    spec = LearnerSpec.of(concept_class, learner, k)
    spec, (names, bits) = setup_edits.without_examples(spec, n, _is_bounded_on_bits(spec))
    count = len(names)
    if uniform and (noise or learner):
        raise InputError(
            "Uniform convergence holds for the whole class and any labels, so it takes no learner or noise."
        )
    # A sparse class has no parameter, so there k is the length of the hypothesis, for Occam's razor.
    length = whole_number(k, "k", 0, count) if k is not None and spec.learner.razor else None
    found = bounds_for(spec, count, noise_rate(noise), length, bits)
    if uniform:
        found = tuple(uniform_bounds(spec.concept_class.capacity_on(bits), count, spec.k))
    if _is_bounded_on_bits(spec):
        found = tuple(
            replace(each, condition=f"This is for {count:,} bits. {each.condition}".strip()) for each in found
        )
    return bound_values(found, epsilon, m, delta)


def _is_bounded_on_bits(spec: LearnerSpec) -> bool:
    """Whether the class takes real numbers too, but has a size only on bits."""
    sized = spec.concept_class.bits_capacity
    return bool(sized and sized.log_size)


def variables_bounded(class_id: str, n: int | None) -> int:
    return setup_edits.variable_count(class_id, n, _is_bounded_on_bits(LearnerSpec.of(class_id)))


def dimension(
    concept_class: str, n: int | None = None, *, k: int | None = None, time_limit: float = DEFAULT_SECONDS
) -> Dimensions:
    """Search for a large shattered set, and bound the VC dimension from above. It is known if the two meet.

    >>> found = dimension("intersection(half-space, 3)")
    >>> found.vc_at_least, found.vc_at_most
    (7, 7)
    """
    spec, variables = setup_edits.without_examples(LearnerSpec.of(concept_class, None, k), n)
    *_, found = searches(spec, variables, setup_edits.checked_time_limit(time_limit), None)
    return dimensions_of(found)


def run_trials(
    concept_class: str | Loaded | None = None,
    n: int | None = None,
    *,
    k: int | None = None,
    learner: Any = None,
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
    _require_text(target, distribution)
    code = code_of(learner)
    scene = setup_edits.for_trials(
        concept_class._scene if isinstance(concept_class, Loaded) else None,
        class_id=None if isinstance(concept_class, Loaded) else concept_class,
        n=n,
        k=k,
        learner_id=id_for(learner, code),
        target=target,
        distribution=distribution,
        noise=noise,
        m=m,
        epsilon=epsilon,
        delta=delta,
        seed=seed,
    )
    scene = running(scene, code)
    return trials_of(scene, tally(scene.experiment, trials))


def _require_text(target: object, distribution: object) -> None:
    if not all(isinstance(text, str | None) for text in (target, distribution)):
        raise InputError("Give the target and the distribution as text, such as 'z1 & !z2' and 'bits(0.8)'.")


def draw(
    target: str, m: int, *, n: int | None = None, distribution: str | None = None, noise: float = 0.0, seed: int = 0
) -> tuple[Array, Array]:
    """m random examples as (X, y): those of the first trial of `run_trials`, and of the window, for that seed.

    >>> X, y = draw("z1 & !z2", 50, n=4)
    >>> X.shape, bool((y == X[:, 0] & ~X[:, 1]).all())
    ((50, 4), True)
    """
    _require_text(target or 0, distribution)
    scene = setup_edits.for_trials(None, n=n, target=target, distribution=distribution, noise=noise, m=m, seed=seed)
    return np.array(scene.sample.X, order="C"), scene.sample.y.copy()


def true_error(hypothesis: Any, target: str, *, n: int | None = None, distribution: str | None = None) -> TrueError:
    """The probability that they disagree.

    A hypothesis is a result of `learn`, text, a function or an object with predict.

    >>> true_error("z1 & z2", "z1")
    TrueError(value=0.25, exact=True, interval=None)
    """
    _require_text(target or 0, distribution)
    if isinstance(hypothesis, Learned):
        h = hypothesis._concept
        if h is None:
            raise InputError(f"There is no hypothesis to measure: the verdict is {hypothesis.verdict}.")
        start = Scene.of(hypothesis._scene.sample.first(0))
    else:
        texts = [target, hypothesis] if isinstance(hypothesis, str) else [target]
        start = setup_edits.blank_for(None, n, texts, distribution or "")
        h = _concept_of(hypothesis, start)
    error = setup_edits.for_trials(start, n=n, target=target, distribution=distribution, m=0).oracle.target_error(h)
    return TrueError(error.value, error.exact, error.interval)


def _concept_of(hypothesis: Any, scene: Scene) -> Concept:
    is_placeholder = isinstance(hypothesis, str) and hypothesis == OwnFunction.WRITTEN
    if hypothesis is None or is_placeholder:
        raise InputError("That is no hypothesis to measure. Pass the result of learn itself.")
    h = asked(FunctionLearner("h", "", lambda X, y: hypothesis), scene.examples, None, LearnerSeed())[0]
    assert h is not None
    return h


def check(learner: Any, concept_class: str, n: int | None = None, *, k: int | None = None) -> Check:
    """Try a learner of your own on seeded samples, and give a smallest one on which it fails.

    >>> check(lambda X, y: "false", "monotone-disjunction", 3).sample
    ['111 +']
    """
    spec, (names, bits) = setup_edits.without_examples(LearnerSpec.of(concept_class, None, k), n)
    code = code_of(learner)
    if code is None:
        raise InputError(f"The learner to check is a function or a .py file, not {learner!r:.40}.")
    spec = spec.running(code)
    return check_of(spec, checking.check(spec, len(names), bits))


def show(X: Any, y: Any = None, concept_class: str | None = None, *, k: int | None = None, learner: Any = None) -> None:
    """Open a window on a result, or on what `learn` takes. It returns at once, and the window lives on by itself."""
    if isinstance(X, Learned | Trials | Check):
        if any(each is not None for each in (y, concept_class, k, learner)):
            raise InputError("A result has its labels, class and learner already.")
        if X._scene is None:
            raise InputError("The check passed, so there is no sample to show.")
        open_window(X._scene)
    else:
        open_window(_scene_of(X, y, concept_class, k, learner, None, None))
