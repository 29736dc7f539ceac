"""Edits of the learner, the draws and the goal."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.lookup import class_of
from pac_explorer.model.classes.ready import READY
from pac_explorer.model.classes.syntax import concept_text, parse_concept, shapes
from pac_explorer.model.concepts.constant import NEVER
from pac_explorer.model.core import limits
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import ConceptClass
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import FROM_SUBSCRIPTS, with_article
from pac_explorer.model.core.randomness import LARGEST_SEED
from pac_explorer.model.core.sample import Sample, Variables, default_names
from pac_explorer.model.core.tokens import Tokens
from pac_explorer.model.distributions.population import OwnExamples, Population
from pac_explorer.model.distributions.syntax import parse_distribution
from pac_explorer.model.experiments.learner_spec import LearnerSpec, whole_number
from pac_explorer.model.experiments.oracle import noise_rate, proper_fraction, real_number
from pac_explorer.model.experiments.own_bound import OwnBound
from pac_explorer.scene.scene import MOST_OWN_CLASSES, Game, Mode, Scene, default_target
from pac_explorer.scene.visibility import Secret

FIRST_DRAWS = 10
DEFAULT_DRAWS = 100
DEFAULT_BITS = 10
MOST_PINNED_PARTS = 5_000
# For what is meant to surprise: random targets, games and the spray. Draws never come from it.
LUCK = Random()


def with_spec(scene: Scene, class_id: str | None = None, learner_id: str | None = None, k: int | None = None) -> Scene:
    """What is not given stays, unless the class changes: then it takes its default. A learner ends online play."""
    old = scene.spec
    if learner_id and scene.online is not None:
        scene = replace(scene, online=None)
    if class_id in (None, old.class_id):
        class_id = old.class_id
        learner_id = learner_id or old.learner_id
        if k is None:
            k = old.k or None  # a class without a parameter has k = 0
    variables = scene.examples.variables
    spec = LearnerSpec.of(class_id, learner_id, k, variables).on(variables)
    if spec == old:
        return scene
    own_classes = tuple(text for text in scene.own_classes if text != spec.class_id)
    if old.concept_class.is_built and old.class_id not in (spec.class_id, *(each.text for each in READY)):
        own_classes = (*own_classes, old.class_id)[-MOST_OWN_CLASSES:]
    changed = replace(scene.with_the_game_over(), spec=spec, picks=(), own_classes=own_classes)
    return changed if spec.concept_class.scope == old.concept_class.scope else changed.showing(window=None)


def with_class(scene: Scene, class_id: str) -> Scene:
    """As the chooser does it: beside the steps, the chart that belongs to a class comes and goes with it."""
    changed = _still_realizable(with_spec(scene, class_id), scene.spec)
    is_wanted = bool(scene.view.chart) or scene.view.panel == "algorithm"
    chart_follows = is_wanted and scene.view.chart in ("", own_chart(scene)) and scene.shows("look")
    return changed.showing(chart=own_chart(changed)) if chart_follows else changed


def _still_realizable(scene: Scene, before: LearnerSpec) -> Scene:
    """Whoever builds a class wants to see it learned, so a target from the old class gives way to one from the new.

    A target that is out of sight stays, since nobody would see it go.
    """
    spec, target = scene.spec, scene.target if scene.uses_target else None
    if not (target and spec.concept_class.is_built and scene.shows("target") and scene.reveals(Secret.TARGET)):
        return scene
    if spec.concept_class.is_member(target, spec.k) and before.concept_class.is_built:
        return scene
    if spec.class_id == before.class_id or not (scene.numbered or before.concept_class.is_member(target, before.k)):
        return scene
    return replace(scene, target=default_target(spec, scene.n, scene.bits))


def target_notice(before: Scene, after: Scene) -> str:
    """What to tell the user if `with_class` has replaced a target that is in use."""
    if not (before.uses_target and after.uses_target) or before.target == after.target:
        return ""
    return f"The target has been replaced by {with_article(after.spec.noun)}."


def without_own_class(scene: Scene, text: str) -> Scene:
    return replace(scene, own_classes=tuple(each for each in scene.own_classes if each != text))


def with_own_bound(scene: Scene, text: str) -> Scene:
    """An empty text removes it."""
    changed = replace(scene, own_bound=text.strip())
    if changed.own_bound:
        own_bound_of(changed).sample_size(scene.delta)
    return changed


def own_bound_of(scene: Scene) -> OwnBound:
    return OwnBound.of(scene.own_bound, scene.spec, scene.n, scene.bits, scene.epsilon, scene.delta)


def own_chart(scene: Scene) -> str:
    """The id of the chart that shows the learner's hypothesis, or its state, best."""
    if scene.online is None:
        return scene.spec.concept_class.chart
    return scene.online_learner.keeps if scene.online_learner else ""


def with_lenient_k(scene: Scene, k: int) -> Scene:
    """Sets k, and switches to a learner that has an h at every k, if the class has one."""
    lenient = scene.spec.always_answering()
    return with_spec(scene, learner_id=lenient.learner_id if lenient else None, k=k)


def checked_time_limit(seconds: object) -> float:
    limit = real_number(seconds)
    if not 0 < limit <= limits.MAGNITUDE:
        raise InputError(f"The time limit must be a finite number of seconds above 0, not {seconds!r:.30}.")
    return limit


def with_time_limit(scene: Scene, seconds: object) -> Scene:
    return replace(scene, time_limit=checked_time_limit(seconds))


def for_learning(
    scene: Scene, class_id: str | None, learner_id: str | None, k: int | None, seconds: float | None
) -> Scene:
    """A time limit replaces the budget of work that draws have, so the draws become plain examples."""
    scene = with_spec(scene, class_id, learner_id, k)
    if seconds is None:
        return scene
    return with_time_limit(replace(scene, examples=scene.sample, mode=Mode.BY_HAND), seconds)


def start_draws(scene: Scene) -> Scene:
    mode = scene.mode if scene.draws_on else Mode.DRAWS
    return with_m(replace(scene.off_the_adversary(), mode=mode, target=scene.oracle.target), scene.m or FIRST_DRAWS)


def stop_draws(scene: Scene) -> Scene:
    return replace(scene, mode=Mode.BY_HAND, picks=())


def with_m(scene: Scene, m: object) -> Scene:
    count = whole_number(m, "The sample size m", 0, limits.most_examples(scene.n, scene.bits))
    return scene if count == scene.m else replace(scene, m=count, picks=())


def with_seed(scene: Scene, seed: object) -> Scene:
    return replace(scene, seed=whole_number(seed, "The seed", 0, LARGEST_SEED), trial=0, picks=())


def new_sample(scene: Scene) -> Scene:
    return with_seed(scene, (scene.seed + 1) % (LARGEST_SEED + 1))


def replay(scene: Scene, trial: int) -> Scene:
    """One run of the trials, exactly as it was run."""
    return replace(scene, trial=trial, order=0, picks=())


def with_distribution(scene: Scene, distribution: Distribution | OwnExamples | None, testing: bool = False) -> Scene:
    if isinstance(distribution, OwnExamples):
        Population(scene.population)  # refuses an empty one
    if testing:
        return replace(scene, test_distribution=distribution)
    return replace(scene, distribution=distribution or scene.distribution)


def without_population(scene: Scene) -> Scene:
    """For examples that are no longer those that were drawn from."""
    even = Scene.of(scene.examples).distribution
    tested = scene.test_distribution
    return replace(
        scene,
        distribution=even if isinstance(scene.distribution, OwnExamples) else scene.distribution,
        test_distribution=None if isinstance(tested, OwnExamples) else tested,
    )


def with_random_target(scene: Scene, random: Random, class_id: str | None = None) -> Scene:
    spec = with_spec(scene, class_id).spec
    return _with_target(scene, spec.concept_class.random_member(scene.n, spec.k, random, scene.bits))


def _with_target(scene: Scene, target: Concept) -> Scene:
    """Online, a target labels what the user offers, even without draws."""
    if scene.online is not None and not scene.draws_on:
        scene = replace(without_population(scene), mode=Mode.EDITED_DRAWS)
    return replace(scene, target=target)


def pin(scene: Scene, hypothesis: Concept | None) -> Scene:
    if hypothesis is not None:
        count, part = hypothesis.size()
        limits.require_at_most(count, MOST_PINNED_PARTS, f"pinned {part}s")
        parse_concept(concept_text(hypothesis, scene.names), scene.names, scene.bits)  # refuses what no file could hold
    return replace(scene, pinned=hypothesis)


def start_game(scene: Scene, random: Random) -> Scene:
    """Beat the learner: a hidden target, a few draws, and a first guess to move."""
    distribution = scene.distribution if scene.uses_target else Scene.of(scene.examples).distribution
    scene = replace(scene.in_mode(Mode.DRAWS, online=None), distribution=distribution, test_distribution=None)
    scene = replace(scene, m=0, pinned=None)
    scene = start_draws(with_seed(with_random_target(scene, random), random.randrange(10**6)))
    return start_guessing(scene)


def start_guessing(scene: Scene) -> Scene:
    """The first guess is a shape of the class if it has one, and else a rectangle."""
    spec = scene.spec
    guess = None
    if scene.on_canvas:
        guesses = [*filter(None, (kind.first_guess(scene.n) for kind in shapes(scene.n)))]
        guess = next((each for each in guesses if spec.concept_class.is_member(each, spec.k)), guesses[0])
    game = replace(scene, mode=Game(guess or NEVER), online=None)
    return game.showing(hide_target=True, panel="", chart="", version_space=False)


def with_shape(scene: Scene, concept: Concept | None) -> Scene:
    """During a game or a prediction, what the user shapes is the guess. None leaves the scene as it is."""
    if concept is None:
        return scene
    if scene.pointing and scene.asking:
        return scene.showing(prediction=scene.asking.shaped(concept))
    return replace(scene, mode=Game(concept)) if scene.playing else _with_target(scene, concept)


def with_pick(scene: Scene, place: int) -> Scene:
    """An option, a column or an example joins the prediction, or leaves it."""
    asking = scene.asking
    if asking is None or (asking.kind != "choice" and place >= asking.offered):
        return scene
    return scene.showing(prediction=asking.toggling(place))


def for_trials(
    scene: Scene | None,
    *,
    class_id: str | None = None,
    n: int | None = None,
    k: int | None = None,
    learner_id: str | None = None,
    target: str | None = None,
    distribution: str | None = None,
    noise: float | None = None,
    m: int | None = None,
    epsilon: float | None = None,
    delta: float | None = None,
    seed: int | None = None,
) -> Scene:
    """A scene with draws on: the given one or a new one, with whatever else is given put in."""
    if scene is None:
        scene = blank_for(class_id, n, [target or ""], distribution or "")
    elif n not in (None, scene.n):
        raise InputError(f"The scene has {scene.n} variables, so n cannot be {n}.")
    elif scene.target is None and target is None and distribution is None and scene.examples.m:
        scene = with_distribution(scene, OwnExamples())
    scene = with_spec(replace(scene, online=None), class_id, learner_id, k)
    if target is not None:
        scene = replace(scene, target=parse_concept(target, scene.names, scene.bits))
    if distribution is not None:
        scene = with_distribution(scene, parse_distribution(distribution, scene.n, scene.bits))
    if target is not None and not replace(scene, mode=Mode.DRAWS).uses_target:
        raise InputError("The examples bring their own labels, so a target needs another distribution.")
    if seed is not None:
        scene = with_seed(scene, seed)
    scene = replace(
        scene,
        noise=noise_rate(scene.noise if noise is None else noise),
        epsilon=proper_fraction(scene.epsilon if epsilon is None else epsilon, "ε"),
        delta=proper_fraction(scene.delta if delta is None else delta, "δ"),
    )
    if m is None:
        m = scene.m or DEFAULT_DRAWS
    return with_m(start_draws(scene), m)


def variable_count(class_id: str, n: object, bits: bool | None = None) -> int:
    concept_class = class_of(class_id)
    if n is None:
        usual = DEFAULT_BITS if bits or not concept_class.takes(bits=False) else 2
        return concept_class.dimension or usual
    count = whole_number(n, "The number of variables n", 1, limits.VARIABLES)
    LearnerSpec.of(class_id).on(_variables_for(concept_class, count))
    return count


def _variables_for(concept_class: ConceptClass, count: int, bits: bool = False) -> Variables:
    if concept_class.variables and concept_class.dimension == count:
        return concept_class.variables
    bits = bits or not concept_class.takes(bits=False)
    return Variables(default_names(count, bits), bits)


def without_examples(spec: LearnerSpec, n: object, bits: bool = False) -> tuple[LearnerSpec, Variables]:
    """For a question about a class alone: its n variables, which are real numbers unless they must be bits."""
    variables = _variables_for(spec.concept_class, variable_count(spec.class_id, n, bits), bits)
    return spec.on(variables), variables


def blank_for(class_id: str | None, n: int | None, concepts: Sequence[str], distribution: str) -> Scene:
    """The domain and n are what the class, some concepts and the distribution imply."""
    words = [token.text.translate(FROM_SUBSCRIPTS) for token in Tokens(" ".join(concepts)).all if token.kind == "word"]
    indices = [int(word[1:]) for word in words if re.fullmatch("[xz][0-9]{1,9}", word)]
    on_bits = distribution.strip().lower().startswith("bits") or any(word[0] == "z" for word in words)
    concept_class = class_of(class_id or catalog.default_id(on_bits))
    bits = concept_class.takes(bits=True) and (on_bits or not concept_class.takes(bits=False))
    if n is None and bits:
        n = _listed_chances(distribution) or max([concept_class.dimension or DEFAULT_BITS, *indices])
    elif n is None:
        n = concept_class.dimension or _real_variables(concepts, words, indices)
    empty, own = Sample.empty(variable_count(concept_class.id, n), bits), concept_class.variables
    spec = LearnerSpec.of(concept_class.id)
    if own and spec.suiting(empty.variables) is None:  # its text has names of its own
        empty = replace(empty, names=own.names)
    return Scene.of(empty, spec)


def _real_variables(concepts: Sequence[str], words: list[str], indices: list[int]) -> int:
    """How many real variables some concepts imply, given their words and the indices of the variables they name."""
    if {"x", "x1"} <= set(words):
        return 1
    telling = [text for text in concepts if text.strip().lower() not in ("true", "false")]
    dimensions = [n for n in map(_dimension, telling) if n]
    if dimensions:
        return max(dimensions)
    return max(3, *indices) if indices else 2


def _dimension(target: str) -> int | None:
    """The number of real variables with which a target reads, where it names none."""
    first = re.split("[|&∪∩]| or | and ", target)[0]
    for n in dict.fromkeys([first.count("[") or 2, first.count(","), first.count("{")]):
        with suppress(InputError):
            if 0 < n <= limits.VARIABLES and parse_concept(target, default_names(n, False), bits=False):
                return n
    return first.count("[") or None


def _listed_chances(distribution: str) -> int | None:
    """How many probabilities bits(…) lists, if it lists several."""
    tokens = [token.text for token in Tokens(distribution).all]
    pairs = itertools.pairwise(tokens)
    repeats = [int(count) for sign, count in pairs if sign in ("*", "x") and re.fullmatch("[0-9]{1,9}", count)]
    total = 1 + tokens.count(",") + sum(repeats) - len(repeats)
    return total if total > 1 else None
