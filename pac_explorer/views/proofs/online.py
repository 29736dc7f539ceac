"""Why each online learner's mistakes come to an end, and why that makes a PAC learner."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pac_explorer.model.core.notation import counted, rounded
from pac_explorer.model.experiments.online.conversion import streak_needed
from pac_explorer.views import text
from pac_explorer.views.charts.mistakes import NOT_PROMISED, converts, promised
from pac_explorer.views.proofs.proof import Claim, Proof, chance
from pac_explorer.views.run import Situation
from pac_explorer.views.text import Paragraph, bound_text

_ROLES = ("mistake", "node-left", "node-out", "good-survivor", "struck", "passed", "kept", "limit", "probe")


def _line(brief: str, words: str, symbols: str, numbers: str | None = None) -> Claim:
    return Claim(brief, [Paragraph(words), text.math(symbols), *([text.math(numbers)] if numbers else [])])


def _lit(argue: Callable[[Situation], Iterator[Claim]], now: Situation) -> Iterator[Claim]:
    """Every line speaks of the mistakes, and of all that the learner keeps."""
    return (replace(claim, roles=_ROLES, rows=now.mistakes) for claim in argue(now))


def _ending(now: Situation, words: str, symbols: str) -> Claim:
    bound, rows = now.mistake_bound, now.mistakes
    if bound:
        last = [Paragraph(f"{len(rows):,} ≤ {bound_text(bound)}", "good")]
    elif now.contradicted:
        last = [Paragraph(f"No {now.scene.method.noun} fits these labels, so this bounds nothing.", "bad")]
    else:
        last = [text.note("No bound is offered here.")]
    return Claim("", [Paragraph(words), text.math(symbols), *last])


def _elimination(now: Situation) -> Iterator[Claim]:
    bound, made = now.mistake_bound, len(now.mistakes)
    kept = now.record.belief.weights if now.record and bound else None
    first = int(bound.terms["first"]) if bound else 1
    yield Claim(
        "The target's parts are never dropped.",
        [
            Paragraph(
                "No example contradicts a part of the target, so h keeps them all. It can err only by keeping more."
            )
        ],
    )
    yield _line(
        "Each mistake drops a part.",
        "So each of the M mistakes drops at least one part"
        + ", and the first drops one of each variable's two" * (first > 1)
        + ":",
        "dropped ≥ M" + " + n − 1, once M > 0" * (first > 1),
        None if kept is None else f"{int((kept == 0).sum()):,} ≥ {made and made + first - 1:,}",
    )
    yield _ending(now, "There are only so many to drop:", f"M ≤ {bound.formula if bound else 'parts'}")


def _halving(now: Situation) -> Iterator[Claim]:
    faults, made = now.record.belief.faults if now.record and now.mistake_bound else None, len(now.mistakes)
    left = 0 if faults is None else int((faults == 0).sum())
    yield _line(
        "Each mistake halves the survivors.",
        "On a mistake, at least half of the survivors were wrong, and go. After M mistakes:",
        "survivors ≤ |H| / 2^{M}",
        None if faults is None else f"{left:,} ≤ {len(faults):,} / 2^{{{made}}} = {rounded(len(faults) / 2**made)}",
    )
    yield _line(
        "The target survives.",
        "The target is never wrong, so it stays:",
        "1 ≤ survivors",
        None if faults is None else f"1 ≤ {left:,}",
    )
    yield _ending(now, "Put the two together, and take logarithms:", "M ≤ log_{2}|H|")


def _weighted_majority(now: Situation) -> Iterator[Claim]:
    faults, made = now.record.belief.faults if now.record else None, len(now.mistakes)
    above = below = None
    if faults is not None:
        best = int(faults.min())
        total = chance(math.log((0.5 ** (faults - best)).sum()) - best * math.log(2))
        above = (
            f"{total} ≤ {len(faults):,} × (3/4)^{{{made}}} = {chance(math.log(len(faults)) + made * math.log(0.75))}"
        )
        below = f"(1/2)^{{{best}}} = {chance(-best * math.log(2))} ≤ {total}"
    yield _line(
        "Each mistake costs a quarter of the weight.",
        "On a mistake, at least half of all the weight W is halved. After M mistakes:",
        "W ≤ |H| (3/4)^{M}",
        above,
    )
    yield _line(
        "The best h keeps its share.",
        "The best hypothesis was wrong m* times, and still has its weight:",
        "(1/2)^{m*} ≤ W",
        below,
    )
    yield _ending(now, "Put the two together. Nothing needs to fit:", "M ≤ (m* + log_{2}|H|) / log_{2}(4/3)")


def _winnow(now: Situation) -> Iterator[Claim]:
    bound, n = now.mistake_bound, now.scene.n
    missed = int(now.sample.y[now.mistakes].sum())
    false, r = len(now.mistakes) - missed, bound.terms["r"] if bound else 0
    yield _line(
        "Few positives are missed.",
        "Each of the P missed + doubles one of the target's r weights. Those are never halved, and stop once past n:",
        "P ≤ r (1 + log_{2} n)",
        f"{missed:,} ≤ {r:,} (1 + log_{{2}} {n:,}) = {rounded(r * (1 + math.log2(n)))}" if bound else None,
    )
    yield _line(
        "False positives need missed ones.",
        "The weights add up to n at first. A missed + adds less than n, and each of the N false + takes n/2 or more:",
        "N ≤ 2 + 2P",
        f"{false:,} ≤ 2 + 2 × {missed:,} = {2 + 2 * missed:,}" if bound else None,
    )
    yield _ending(now, "Add the two kinds of mistake:", "M = P + N ≤ 2 + 3r (1 + log_{2} n)")


def _perceptron(now: Situation) -> Iterator[Claim]:
    bound, made, below, above = now.mistake_bound, len(now.mistakes), None, None
    if bound and bound.terms and now.record and now.record.belief.weights is not None:
        length, reach, margin = float(np.linalg.norm(now.record.belief.weights)), bound.terms["R"], bound.terms["γ"]
        below = f"{made:,} × {rounded(margin)} = {rounded(made * margin)} ≤ {rounded(length)}"
        above = f"{rounded(length)} ≤ {rounded(reach)} √{made:,} = {rounded(reach * math.sqrt(made))}"
    yield _line(
        "w grows steadily along the best direction.",
        "With a constant 1 appended to each, some direction parts the examples with margin γ. "
        "Each of the M mistakes moves w at least γ along it:",
        "M γ ≤ |w|",
        below,
    )
    yield _line(
        "w grows slowly in length.",
        "With its 1, no example is longer than R, and a mistake adds one that does not point along w:",
        "|w| ≤ R √M",
        above,
    )
    yield _ending(now, "A line cannot stay under a square root for long:", "M ≤ (R/γ)^{2}")


def _refit(now: Situation) -> Iterator[Claim]:
    words = "Each h fits every earlier example, so one that has been wrong never comes back."
    yield Claim("No h is wrong twice.", [Paragraph(words)])
    yield _ending(now, "The target is never wrong. So if the class is finite:", "M ≤ |H| − 1")


def _conversion(now: Situation) -> Iterator[Claim]:
    scene, most = now.scene, promised(now)
    epsilon, needed = scene.epsilon, streak_needed(most or 0, scene.epsilon, scene.delta)
    lucky = -epsilon * needed

    def numbers(line: str) -> str | None:
        return None if most is None else line

    yield _line(
        "There are at most M + 1 hypotheses.",
        "The learner changes h only on a mistake. Keep the first h that is right L times in a row.",
        "hypotheses ≤ M + 1",
        numbers(f"M + 1 = {(most or 0) + 1:,}"),
    )
    yield _line(
        "A bad h rarely lasts.",
        "An h of true error above ε lasts L new draws with chance at most",
        "(1 − ε)^{L} ≤ e^{−εL}",
        numbers(f"e^{{−{rounded(epsilon)} × {needed:,}}} = {chance(lucky)}"),
    )
    yield _line(
        "A bad h is kept with chance at most δ.",
        "Take the union over them, with L = (1/ε) ln((M + 1)/δ):",
        "(M + 1) e^{−εL} ≤ δ",
        numbers(f"{chance(math.log((most or 0) + 1) + lucky)} ≤ {rounded(scene.delta)}"),
    )
    ending = _line("", "No h takes more than L draws, so in all:", "m ≤ (M + 1) L")
    if most is not None:
        yield Claim("", [*ending.paragraphs, Paragraph(f"{counted((most + 1) * needed, 'draw')} suffice.", "good")])
    else:
        lacking = Paragraph(NOT_PROMISED, "bad")
        yield Claim("", [*ending.paragraphs, *[lacking] * scene.draws_on])


# Each has the id of its learner, after "online-".
PROOFS = (
    *(
        Proof(f"online-{learner}", title, partial(_lit, argue), needs_draws=False, chart=chart)
        for learner, title, argue, chart in (
            ("elimination", "Why elimination stops erring", _elimination, "survivors"),
            ("halving", "Why Halving stops erring", _halving, "survivors"),
            ("weighted-majority", "Why it keeps up with the best", _weighted_majority, "weights"),
            ("winnow", "Why Winnow stops erring", _winnow, "weights"),
            ("perceptron", "Why the perceptron stops erring", _perceptron, ""),
            ("refit", "Why refitting stops erring", _refit, ""),
        )
    ),
    Proof("streaks", "From mistakes to PAC", partial(_lit, _conversion), chart="streaks", also_for=converts),
)
