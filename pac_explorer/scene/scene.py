"""The one value that holds every input. It is the saved file, the lesson page and the input of the command line."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cache, cached_property, lru_cache
from random import Random
from typing import Any, Literal, TypeAlias

from pac_explorer.model.classes import catalog
from pac_explorer.model.classes.elimination.learner import reduction_of
from pac_explorer.model.classes.elimination.reduction import Reduction
from pac_explorer.model.classes.lookup import class_of
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.core.budget import DEFAULT_SECONDS
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.concept_class import Capacity, ConceptClass
from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.core.learner import Pick
from pac_explorer.model.core.online import OnlineLearner
from pac_explorer.model.core.polygons import Extent
from pac_explorer.model.core.randomness import LearnerSeed
from pac_explorer.model.core.sample import Names, Sample
from pac_explorer.model.distributions.numbered import Numbered
from pac_explorer.model.distributions.population import OwnExamples, Population
from pac_explorer.model.distributions.spread import Spread
from pac_explorer.model.distributions.syntax import uniform
from pac_explorer.model.distributions.uniform import Uniform
from pac_explorer.model.experiments.fit import Attempt
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.online.rounds import learners_of
from pac_explorer.model.experiments.oracle import Draws, ExampleOracle
from pac_explorer.model.experiments.trials import Experiment
from pac_explorer.scene.prediction import Prediction
from pac_explorer.scene.visibility import Secret, Visibility, visibility_of

Domain: TypeAlias = Literal["plane", "line", "table"]
DOMAINS: tuple[Domain, ...] = ("plane", "line", "table")
MOST_RIVALS = 4
MOST_OWN_CLASSES = 12
YOU = "you"  # as the online learner
FOCUSES = ("picture", "algorithm", "proof", "chart", "text")
# What a teacher can take off the screen.
CONTROLS = {
    "domain": "The switch between Plane, Line and Table",
    "editing": "Editing the examples",
    "class": "Hypothesis class",
    "learner": "Algorithm",
    "look": "Online, and the charts of Analysis",
    "draws": "The switch between By hand and Random",
    "target": "Target concept",
    "hide": "Hide the target",
    "distribution": "Distribution",
    "noise": "Noise",
    "seed": "Resample, and the seed",
    "goal": "ε and δ",
    "transport": "Play, step and slider",
    "verdict": "The verdict and h as a formula",
    "training": "Training error",
    "true": "True error",
    "best": "The best in H",
    "validation": "The k that validation picks",
    "penalty": "The k that a penalty picks",
    "adversary": "Adversary's move",
    "promise": "Guarantee",
    "panels": "Steps and Proof",
    "charts": "The charts of Analysis",
}


@dataclass(frozen=True)
class View:
    """The part of a scene that says what is on show. It is saved, but changing it is no edit."""

    panel: str = ""  # "algorithm", "proof" or none
    chart: str = ""
    focus: str = "picture"  # which of FOCUSES takes the stage, or the middle of the window
    step: int | None = None  # None is the end of the run
    moves_steps: bool = False  # whether the transport bar moves steps when it could move draws
    proof: str = ""
    proof_stage: int | None = None  # None is the whole proof
    hide_target: bool = False
    veiled: bool = False  # the result waits for a prediction
    hulls: bool = True
    version_space: bool = False
    flipped: bool = False
    test_size: int = 200
    trials: int = 1_000
    rivals: tuple[LearnerSpec, ...] = ()
    probe: tuple[float, ...] | None = None  # the spot or row asked about
    window: Extent | None = None  # None fits the view to the scene
    equal_axes: bool | None = None  # None: unless the two variables seem to have different units
    hidden: frozenset[str] = frozenset()
    # These are no part of a scene file.
    moves_k: bool = True  # the transport bar does, beside a chart of k
    called: frozenset[int] = frozenset()  # the points that the room calls + in No free lunch
    all_bounds: bool = False  # Sample complexity lists the sharper bounds and the lower bound too
    checking: bool = False  # a user's own learner is tried on awkward samples
    unlocked: bool = False  # the hidden controls work too
    sealed: bool = False  # it is a student's task, so what is hidden stays out of exports too
    lights: tuple[str, ...] = ()  # what the step of a proof that the reader has chosen lights in the picture
    prediction: Prediction | None = None


class Mode(Enum):
    """Where the examples on show come from."""

    BY_HAND = auto()
    DRAWS = auto()
    EDITED_DRAWS = auto()  # the user has changed or given them, but the target and D stay on show


class Source(Enum):
    """The three ways to give a learner its examples, by the names that the window has for them."""

    BY_HAND = "By hand"
    RANDOM = "Random"
    ONLINE = "Online"


@dataclass(frozen=True)
class Aside:
    """What the sources that are not on show keep until the user comes back to them."""

    by_hand: Sample | None = None
    edited: Sample | None = None  # a random sample that the user has changed
    rounds: Sample | None = None  # the examples that the user has offered to an online learner
    online_learner: str = ""
    online_mode: Mode = Mode.BY_HAND

    def with_each(self, change: Callable[[Sample], Sample]) -> "Aside":
        """For a change of the variables, which all sources share."""
        by_hand, edited, rounds = (each and change(each) for each in (self.by_hand, self.edited, self.rounds))
        return replace(self, by_hand=by_hand, edited=edited, rounds=rounds)


class RunKind(Enum):
    """Who learns, and whether from all the examples at once. Each kind has its class in `views/runs`."""

    BATCH = auto()
    OWN_LEARNER = auto()
    ONLINE = auto()
    ADVERSARY = auto()  # the user is the online learner


@dataclass(frozen=True)
class Game:
    """The mode in which the user sees the draws too, and guesses the target against the learner."""

    guess: Concept


@dataclass(frozen=True)
class Scene:
    """The examples, the learner, the oracle for draws and what is on show."""

    examples: Sample  # those on show; beside random draws, those placed by hand
    spec: LearnerSpec
    distribution: Distribution | OwnExamples
    test_distribution: Distribution | OwnExamples | None = None
    target: Concept | None = None  # None until draws are first turned on
    mode: Mode | Game = Mode.BY_HAND
    noise: float = 0.0
    seed: int = 0
    trial: int = 0
    m: int = 0
    epsilon: float = 0.1
    delta: float = 0.05
    time_limit: float = DEFAULT_SECONDS
    order: int = 0
    picks: tuple[Pick, ...] = ()
    pinned: Concept | None = None
    # With the id of an online learner, the examples come one at a time. One that the class lacks means its default.
    online: str | None = None
    own_classes: tuple[str, ...] = ()  # the texts of the user's other classes, for coming back to them
    own_bound: str = ""  # a formula that the user has typed, to be drawn against the trials
    aside: Aside = Aside()
    view: View = field(default_factory=View)

    @staticmethod
    def of(examples: Sample, spec: LearnerSpec | None = None) -> "Scene":
        spec = spec or LearnerSpec.of(catalog.default_id(examples.bits))
        if examples.bits and not spec.concept_class.takes(bits=True):
            examples = examples.as_reals()
        return Scene(examples, spec.on(examples.variables), uniform(examples.n, examples.bits))

    @staticmethod
    @cache
    def blank(domain: Domain) -> "Scene":
        if domain == "plane":
            return Scene.of(Sample.empty(2, bits=False))
        if domain == "line":
            return Scene.of(Sample.empty(1, bits=False), LearnerSpec.of(catalog.FIRST_ON_THE_LINE))
        return Scene.of(Sample.empty(5, bits=True), LearnerSpec.of(catalog.for_domain(bits=True)[0].id))

    @property
    def names(self) -> Names:
        return self.examples.names

    @property
    def n(self) -> int:
        return self.examples.n

    @property
    def bits(self) -> bool:
        return self.examples.bits

    @property
    def planar(self) -> bool:
        return self.examples.planar

    @property
    def on_canvas(self) -> bool:
        return self.examples.as_points

    @property
    def domain(self) -> Domain:
        if self.planar:
            return "plane"
        return "line" if self.on_canvas else "table"

    @property
    def cells(self) -> int:
        return self.n * (self.m if self.draws_on else self.examples.m)

    @property
    def draws_on(self) -> bool:
        return self.mode not in (Mode.BY_HAND, Mode.EDITED_DRAWS)

    @property
    def source(self) -> Source:
        if self.online is not None:
            return Source.ONLINE
        return Source.BY_HAND if self.mode is Mode.BY_HAND else Source.RANDOM

    @property
    def holder(self) -> str:
        """The field of `aside` that `examples` goes to when another source is shown."""
        if self.draws_on or self.source is Source.BY_HAND:
            return "by_hand"
        return "rounds" if self.source is Source.ONLINE else "edited"

    @property
    def own_examples(self) -> Sample:
        """Those placed by hand, whichever source is on show."""
        if self.holder == "by_hand":
            return self.examples
        return self.aside.by_hand or self._no_examples()

    @property
    def kept_examples(self) -> dict[str, Sample]:
        """The examples of each source that has any, on show or not, by the name of their field in `aside`."""
        kept = {name: getattr(self.aside, name) for name in ("by_hand", "edited", "rounds")}
        kept[self.holder] = self.examples
        return {name: sample for name, sample in kept.items() if sample is not None and sample.m}

    def without_aside(self) -> "Scene":
        """Only with what the examples on show depend on."""
        is_drawn_from = OwnExamples() in (self.distribution, self.test_distribution)
        return replace(self, aside=Aside(by_hand=self.aside.by_hand if is_drawn_from else None))

    def _no_examples(self) -> Sample:
        return replace(Sample.empty(self.n, self.bits), names=self.names)

    def in_mode(self, mode: Mode, online: str | None) -> "Scene":
        """The scene with the examples that belong to this mode. Those that it had are set aside."""
        changed = replace(self, mode=mode, online=online, picks=())
        kept: dict[str, Any] = {}
        if self.online is not None and online is None:
            kept |= {"online_learner": self.online, "online_mode": self.mode}
        if changed.holder == self.holder:
            return replace(changed, aside=replace(self.aside, **kept))
        examples = getattr(self.aside, changed.holder) or self._no_examples()
        kept |= {self.holder: self.examples if self.examples.m else None, changed.holder: None}
        return replace(changed, examples=examples, aside=replace(self.aside, **kept))._able_to_draw()

    def with_examples(self, examples: Sample) -> "Scene":
        """These take the place of the examples on show. If those were drawn, they now count as edited."""
        scene = self.off_the_adversary()
        if scene.draws_on:
            scene = scene.in_mode(Mode.EDITED_DRAWS, scene.online)
        return replace(scene, examples=examples, picks=())._able_to_draw()

    @property
    def population(self) -> Sample:
        """What the distribution "My own examples" draws from."""
        return self.aside.by_hand or self.examples

    def _able_to_draw(self) -> "Scene":
        if not self.population.m and OwnExamples() in (self.distribution, self.test_distribution):
            return replace(self, distribution=uniform(self.n, self.bits), test_distribution=None)
        return self

    @property
    def guess(self) -> Concept | None:
        return self.mode.guess if isinstance(self.mode, Game) else None

    @property
    def unused(self) -> bool:
        """Whether it is still as a new window has it."""
        blank = Scene.blank(self.domain)
        if self is blank:
            return True
        alike = (self.names, self.bits, self.examples.m) == (blank.names, blank.bits, 0)
        return alike and replace(self, examples=blank.examples) == blank

    @property
    def uses_target(self) -> bool:
        """Whether a target gives the labels. Draws from the user's own examples bring theirs."""
        distributions = (self.distribution, self.test_distribution or self.distribution)
        return self.mode is not Mode.BY_HAND and not all(isinstance(d, OwnExamples) for d in distributions)

    @property
    def numbered(self) -> int:
        """If the class is a table, how many points it has. They are then the whole domain, and draws are among them."""
        return self.spec.concept_class.numbered

    @property
    def oracle(self) -> ExampleOracle:
        def resolved(choice: Distribution | OwnExamples) -> Distribution:
            if isinstance(choice, OwnExamples):
                return Population(self.population)
            if self.numbered:
                return Numbered(self.numbered)
            scope = self.spec.concept_class.scope
            return Spread(scope) if scope and isinstance(choice, Uniform) else choice

        tested = None if self.test_distribution is None else resolved(self.test_distribution)
        target = self.target or default_target(self.spec, self.n, self.bits)
        return ExampleOracle(self.names, resolved(self.distribution), target, self.noise, self.seed, tested)

    @property
    def draws(self) -> Draws:
        return _draws(self.oracle, self.m, self.trial)

    @property
    def sample(self) -> Sample:
        """The examples on show."""
        return self.draws.sample if self.draws_on else self.examples

    @property
    def attempt(self) -> Attempt:
        seconds = None if self.draws_on else self.time_limit
        return Attempt(self.sample, self.spec, seconds, self.order, self.picks, LearnerSeed(self.seed, self.trial))

    @property
    def experiment(self) -> Experiment:
        return Experiment(self.oracle, self.spec, self.m, self.epsilon)

    @property
    def run_kind(self) -> RunKind:
        if self.online is None:
            return RunKind.OWN_LEARNER if self.spec.own else RunKind.BATCH
        return RunKind.ADVERSARY if self.against_adversary else RunKind.ONLINE

    @property
    def against_adversary(self) -> bool:
        """The user is the online learner. The adversary contradicts them, so each example is a mistake of theirs."""
        return self.online == YOU and not self.draws_on

    @property
    def online_learner(self) -> OnlineLearner | None:
        if self.online is None or self.against_adversary:
            return None
        known = learners_of(self.spec.deciding())
        return known.get(self.online) or next(iter(known.values()))

    @property
    def has_steps(self) -> bool:
        """Whether the learner can be stepped now. Online, a step is a round."""
        if self.run_kind in (RunKind.OWN_LEARNER, RunKind.ADVERSARY):
            return False
        return self.view.panel == "algorithm" or (self.run_kind is RunKind.ONLINE and not self.draws_on)

    @property
    def moves_steps(self) -> bool:
        """Whether the transport bar moves the learner's steps, and not the draws."""
        return self.has_steps and (self.view.moves_steps or not self.draws_on)

    @property
    def playing(self) -> bool:
        """A game against the learner is on, and not yet revealed."""
        return isinstance(self.mode, Game) and self.view.hide_target

    @property
    def editable(self) -> bool:
        return self.shows("editing") and not (self.playing or self.pointing or self.against_adversary)

    @property
    def takes_edits(self) -> bool:
        """Whether a click or a key may change the examples on show. In a random sample it only asks about them."""
        return self.editable and not self.draws_on

    @property
    def pointing(self) -> bool:
        """A click in the picture is part of a prediction."""
        return self.asking is not None and self.asking.kind in ("columns", "points", "box", "line")

    @property
    def reduction(self) -> Reduction | None:
        """The columns that the learner sees, if it is elimination."""
        return reduction_of(self.spec.learner, self.n, self.spec.k)

    @property
    def log_size(self) -> Decimal | None:
        """At least ln|H|, if the learner's hypotheses are counted."""
        return self.capacity.capped_log_size(self.n, self.spec.k)

    @property
    def capacity(self) -> Capacity:
        return self.spec.output_class.capacity_on(self.bits)

    @property
    def vc_dimension(self) -> int | None:
        return self.capacity.vc_dimension(self.n, self.spec.k)

    @property
    def vc_at_most(self) -> int | None:
        """The VC dimension of H, or the upper bound on it that the sample-size bounds use."""
        return self.capacity.dimension_for_bounds(self.n, self.spec.k)

    @property
    def classes(self) -> list[ConceptClass]:
        """The concept classes that can take these variables: those of the catalog, and then the user's own."""
        texts = (*self.own_classes, self.spec.class_id) if self.spec.concept_class.is_built else self.own_classes
        own = [class_of(text, self.examples.variables) for text in texts]
        return [*catalog.for_domain(self.bits, self.n), *own]

    def spec_like(self, concept_class: ConceptClass, learner_id: str | None = None) -> LearnerSpec:
        """A learner of some class, with this scene's k where the two classes are alike in theirs."""
        own = self.spec.concept_class
        alike = (concept_class.default_k, concept_class.family) == (own.default_k, own.family)
        if concept_class.is_built:
            alike = concept_class.id == own.id
        return LearnerSpec.of(concept_class.id, learner_id, self.spec.k if alike else None, concept_class.variables)

    def off_the_adversary(self) -> "Scene":
        """For an edit after which the examples no longer tell of the user's own game."""
        return replace(self, online="") if self.online == YOU else self

    def with_the_game_over(self) -> "Scene":
        """For another class or other variables, which a game against the adversary was not played with."""
        scene = self.off_the_adversary()
        return (
            replace(scene, aside=replace(scene.aside, online_learner=""))
            if scene.aside.online_learner == YOU
            else scene
        )

    def showing(self, **changes: Any) -> "Scene":
        return replace(self, view=replace(self.view, **changes))

    def without_view(self) -> "Scene":
        """Only what the results depend on."""
        return replace(self, view=View())

    @cached_property
    def visibility(self) -> Visibility:
        view = self.view
        return visibility_of(
            view.hidden,
            self.asking.waits if self.asking else frozenset(),
            unlocked=view.unlocked,
            sealed=view.sealed,
            veiled=view.veiled,
            hide_target=view.hide_target,
            playing=self.playing,
        )

    def shows(self, control: str) -> bool:
        return self.visibility.shows(control)

    def reveals(self, secret: Secret) -> bool:
        return self.visibility.reveals(secret)

    def offers_panel(self, panel: str) -> bool:
        """Whether the Algorithm or Proof panel may be seen. A task can have one open, and hide the other."""
        return self.reveals(Secret.OPEN_PANEL if self.view.panel == panel else Secret.OTHER_PANELS)

    @property
    def asking(self) -> Prediction | None:
        """The prediction, while it can still be changed."""
        return self.view.prediction if self.view.prediction and self.view.prediction.open else None


# The same draws must be the same Sample, for the caches that follow.
_draws = lru_cache(maxsize=4)(ExampleOracle.draws)


def default_target(spec: LearnerSpec, n: int, bits: bool) -> Concept:
    """The centred box where the class holds it, else a fixed member of the class."""
    centred = Box((0.2,) * n, (0.8,) * n)
    if not (bits or spec.concept_class.is_built) and spec.concept_class.is_member(centred, spec.k):
        return centred
    return spec.concept_class.random_member(n, spec.k, Random(0), bits)
