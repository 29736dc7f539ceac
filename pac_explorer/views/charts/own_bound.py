"""The bound that a user has typed, as Sample complexity shows it beside the measurement."""

from dataclasses import dataclass

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.notation import fraction_text, whole
from pac_explorer.model.experiments.own_bound import OwnBound
from pac_explorer.model.experiments.sweep import Rate, Sweep
from pac_explorer.scene.setup_edits import own_bound_of
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.run import Run, idle_job
from pac_explorer.views.text import RULE, Paragraph, note


@dataclass(frozen=True)
class Claim:
    """What a user's own bound promises."""

    bound: OwnBound
    sample_size: int
    curve: list[tuple[float, float]]

    @property
    def title(self) -> str:
        return f"{self.bound.name} (own bound)" if self.bound.name else "Your own bound"


def _claim(bound: OwnBound) -> Claim:
    needed = bound.sample_size(bound.delta)
    return Claim(bound, needed, bound.curve(2.0 * max(needed, 10)))


def claim_of(run: Run) -> Job[Claim]:
    if not (run.scene.own_bound and run.reveals(Secret.GUARANTEE)):
        return idle_job()
    return run.work.result("own-bound", _claim, own_bound_of(run.scene), patience=0.05)


def _refutation(bound: OwnBound, rates: tuple[Rate, ...]) -> Rate | None:
    """Of the rates that refute it, the one nearest to its own sample size."""
    needed = bound.sample_size(bound.delta)
    return min(filter(bound.is_refuted_by, rates), key=lambda rate: abs(rate.m - needed), default=None)


def lines(run: Run, sweep: Sweep | None) -> list[Paragraph]:
    job = claim_of(run)
    claim = job.value
    if claim is None:
        return [RULE, Paragraph(job.refusal, "bad")] if job.refusal else []
    left = "Pr[failure] ≤" if claim.bound.gives_a_probability else "m ≥"
    found = [
        RULE,
        Paragraph(claim.title, "strong", Paragraph(whole(claim.sample_size), "strong")),
        Paragraph(f"{left} {claim.bound.formula}", "formula"),
    ]
    rate = run.work.result("own-bound-test", _refutation, claim.bound, tuple(sweep.rates)).value if sweep else None
    if rate:
        fails = f"at m = {rate.m:,} the failure rate is {fraction_text(rate.value, 2)}"
        return [*found, Paragraph(f"The trials refute it here: {fails}, which is more than it promises.", "bad")]
    return [
        *found,
        note("It was typed into this scene, and is not proved here. Trials can refute a bound, but not prove it."),
    ]
