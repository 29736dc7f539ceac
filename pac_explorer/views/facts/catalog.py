"""Every fact. A new one is an entry here, with the function that measures it."""

from collections.abc import Callable
from functools import partial

from pac_explorer.model.core.notation import percent, rounded, whole
from pac_explorer.scene.scene import Scene
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.facts import from_scene, of_run
from pac_explorer.views.facts.fact import Askable, Certainty, Fact, Precision, Reading
from pac_explorer.views.facts.of_run import count, sentence
from pac_explorer.views.run import Run

# The fields of a scene on which a number depends.
_CLASS = frozenset({"spec"})
_BOUND = _CLASS | {"epsilon", "delta", "noise"}
_SAMPLE = frozenset({"examples", "mode", "m", "seed", "trial", "target", "distribution", "test_distribution", "noise"})
_RUN = _CLASS | _SAMPLE | {"order", "picks", "online"}
# The controls that lead to every chart, step and proof.
_ANALYSES = frozenset({"look", "charts", "panels"})
_NEEDS_ONLINE = "This needs an online learner."


def _asked(name: str, precision: Precision, *shown_by: str, is_share: bool = False) -> Askable:
    """For a number that depends on the whole run."""
    return Askable(name, precision, _RUN, _ANALYSES | set(shown_by), is_share)


def _by_job(fact_id: str, label: str, compute: Callable[[Scene], float], askable: Askable, secret: Secret) -> Fact:
    """A number that takes work of its own, beyond that of the run."""

    def measure(run: Run) -> Reading:
        job = run.work.result(f"fact-{fact_id}", compute, run.scene.without_view())
        if job.value is None:
            return Reading(None, "…", reason=job.refusal)
        if askable.precision is Precision.SIMULATED:
            return Reading(job.value, percent(job.value), Certainty.ESTIMATE)
        if askable.precision is Precision.ROUNDED:
            return Reading(job.value, rounded(job.value))
        return Reading(job.value, whole(int(job.value)))

    of_the_target = askable.precision is Precision.SIMULATED or "hide" in askable.shown_by
    return Fact(fact_id, label, measure, secret, of_the_target, askable=askable)


def _sample_size(fact_id: str, name: str, bound_id: str | None) -> Fact:
    shown_by = _ANALYSES | {"promise", "transport"}  # the transport bar has To the bound
    askable = Askable(name, Precision.SAMPLE_SIZE, _BOUND, shown_by)
    return _by_job(
        fact_id, name[0].lower() + name[1:], partial(from_scene.sample_size, bound_id), askable, Secret.GUARANTEE
    )


def _choice_of_k(fact_id: str, label: str, name: str, way: str, shown_by: str, secret: Secret) -> Fact:
    """The student reads it off the chart, and may move k to do so."""
    askable = Askable(name, Precision.COUNT, _SAMPLE | {"delta"}, frozenset({shown_by}))
    return _by_job(fact_id, label, partial(from_scene.chosen_k, way), askable, secret)


def _of_boosting(fact_id: str, label: str, name: str, compute: Callable[[Scene], float]) -> Fact:
    return _by_job(fact_id, label, compute, _asked(name, Precision.ROUNDED, "verdict"), Secret.VERDICT)


_SETTINGS = (
    Fact("m", "examples", lambda run: count(run.scene.m if run.scene.draws_on else run.scene.examples.m), None),
    Fact("draws", "sample size", lambda run: count(run.scene.m) if run.scene.draws_on else None, None),
    Fact("rounds", "rounds", lambda run: count(run.sample.m) if run.offers_examples else None, None),
    Fact("n", "variables", lambda run: count(run.scene.n), None),
    Fact("k", "k", lambda run: count(run.scene.spec.k or None), None),
    Fact("noise", "noise η", lambda run: Reading(run.scene.noise, rounded(run.scene.noise)), None),
    Fact("epsilon", "goal ε", lambda run: Reading(run.scene.epsilon, rounded(run.scene.epsilon)), None),
    Fact("delta", "goal δ", lambda run: Reading(run.scene.delta, percent(run.scene.delta)), None),
)
_LINES = (
    Fact("verdict", "verdict", of_run.verdict, Secret.VERDICT, is_number=False),
    Fact("hypothesis", "h", lambda run: of_run.concept(run, run.hypothesis, "h"), Secret.VERDICT, is_number=False),
    Fact("target", "target c", lambda run: of_run.concept(run, run.target, "c"), None, is_number=False),
    Fact("news", "newest example or round", lambda run: sentence(run.news()), Secret.VERDICT, is_number=False),
    Fact(
        "guarantee",
        "guarantee",
        lambda run: sentence(run.guarantee.headline) if run.guarantee else None,
        Secret.GUARANTEE,
        is_number=False,
    ),
)
_ERRORS = (
    Fact(
        "training-error",
        "training error",
        of_run.training_error,
        Secret.TRAINING_ERROR,
        askable=_asked("The training error", Precision.ROUNDED, "training", "verdict", is_share=True),
        needs="An online learner has mistakes, and no training error.",
    ),
    Fact(
        "true-error",
        "true error",
        of_run.true_error,
        Secret.TRUE_ERROR,
        of_the_target=True,
        askable=_asked("The true error", Precision.ROUNDED, "true", "best", is_share=True),
        needs="A true error needs a random sample from a distribution.",
    ),
    Fact("least-error", "best in H", of_run.least_error, Secret.BEST, of_the_target=True),
    Fact("excess-error", "excess", of_run.excess_error, Secret.BEST, of_the_target=True),
    _by_job(
        "failure-rate",
        "failure rate",
        from_scene.failure_rate,
        Askable("The failure rate over many trials", Precision.SIMULATED, _RUN | {"epsilon"}, _ANALYSES, is_share=True),
        Secret.OTHER_CHARTS,
    ),
)
_SAMPLE_SIZES = (
    _sample_size("draws-by-proof", "Sample size, by the learner's own proof", None),
    _sample_size("draws-finite", "Sample size, by the finite-class bound", "finite"),
    _sample_size("draws-sharp", "Sample size, by the sharp bound", "sharp"),
    _sample_size("draws-vc", "Sample size, by the VC bound", "vc"),
    _sample_size("draws-agnostic", "Sample size, by the agnostic finite-class bound", "agnostic-finite"),
)
_RICHNESS = (
    Fact(
        "labellings",
        "labellings",
        of_run.labellings,
        askable=_asked("The number of labellings that the class gives", Precision.COUNT),
        needs="Counting labellings needs at least one example.",
    ),
    _by_job("sauer", "Sauer's bound", from_scene.sauer, _asked("Sauer's bound", Precision.COUNT), Secret.OTHER_CHARTS),
    _by_job(
        "rademacher",
        "Rademacher complexity",
        from_scene.rademacher,
        _asked("The Rademacher complexity", Precision.ROUNDED),
        Secret.OTHER_CHARTS,
    ),
    _by_job(
        "columns",
        "derived columns",
        from_scene.derived_columns,
        Askable(
            "The number of columns that elimination sees",
            Precision.COUNT,
            _CLASS,
            _ANALYSES | {"class", "learner", "promise"},
        ),
        Secret.OTHER_CHARTS,
    ),
    _by_job(
        "vc-dimension",
        "VC dimension",
        from_scene.vc_dimension,
        Askable("The VC dimension", Precision.COUNT, _CLASS, _ANALYSES | {"promise"}),
        Secret.GUARANTEE,
    ),
    _by_job(
        "littlestone-dimension",
        "Littlestone dimension",
        from_scene.littlestone_dimension,
        Askable("The Littlestone dimension", Precision.COUNT, _CLASS, _ANALYSES | {"promise"}),
        Secret.GUARANTEE,
    ),
)
_CHOICES_OF_K = (
    _choice_of_k(
        "k-validation",
        "k by validation",
        "The k that validation on 200 examples selects",
        "validation",
        "validation",
        Secret.VALIDATION_K,
    ),
    _choice_of_k(
        "k-penalty", "k by SRM", "The k that the penalty (SRM) selects", "penalty", "penalty", Secret.PENALTY_K
    ),
    _choice_of_k("k-best", "best k", "The k with the least true error", "true", "hide", Secret.ANSWER),
)
_ONLINE = (
    Fact(
        "mistakes",
        "mistakes",
        lambda run: count(run.mistake_count),
        Secret.VERDICT,
        askable=_asked("The online learner's mistakes", Precision.COUNT, "verdict", "transport"),
        needs=_NEEDS_ONLINE,
    ),
    Fact(
        "mistake-bound",
        "most mistakes",
        of_run.most_mistakes,
        Secret.GUARANTEE,
        askable=_asked("The most mistakes that the mistake bound allows", Precision.COUNT, "promise"),
        needs=_NEEDS_ONLINE,
    ),
    Fact("mistake-bound-formula", "bound", of_run.mistake_bound_formula, Secret.GUARANTEE),
    Fact("survivors", "survivors", of_run.survivors, Secret.VERDICT),
)
_BOOSTING = (
    _of_boosting(
        "stump-error", "weighted error", "The weighted error of AdaBoost's last stump", from_scene.stump_error
    ),
    _of_boosting("stump-vote", "vote α", "The vote of AdaBoost's last stump", from_scene.stump_vote),
    _of_boosting(
        "boosting-bound",
        "bound on the training error",
        "AdaBoost's bound on the training error",
        from_scene.boosting_bound,
    ),
)

FACTS: dict[str, Fact] = {
    fact.id: fact
    for fact in (*_SETTINGS, *_LINES, *_ERRORS, *_SAMPLE_SIZES, *_RICHNESS, *_CHOICES_OF_K, *_ONLINE, *_BOOSTING)
}
ASKABLE: dict[str, Askable] = {fact.id: fact.askable for fact in FACTS.values() if fact.askable}
