"""Why each online learner's mistakes come to an end, and why that makes a PAC learner."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from pac_explorer.model.core.notation import counted
from pac_explorer.model.experiments.online.conversion import streak_needed
from pac_explorer.views import text
from pac_explorer.views.charts.mistakes import NOT_PROMISED, converts, promised
from pac_explorer.views.proofs.proof import Claim, Proof, chance, integer, real
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph, bound_text

_ROLES = ("mistake", "node-left", "node-out", "good-survivor", "struck", "passed", "kept", "limit", "probe")


def _line(brief: str, words: str, symbols: str, numbers: str | None = None) -> Claim:
    paragraphs = [Paragraph(words), text.math(symbols)]
    if numbers:
        paragraphs.append(text.math(numbers))
    return Claim(brief, paragraphs)


def _lit(argue: Callable[[Run], Iterator[Claim]], run: Run) -> Iterator[Claim]:
    """Every line speaks of the mistakes, and of all that the learner keeps."""
    return (replace(claim, roles=_ROLES, rows=run.mistakes) for claim in argue(run))


def _ending(run: Run, words: str, symbols: str) -> Claim:
    bound, rows = run.mistake_bound, run.mistakes
    if bound:
        last = [Paragraph(f"{len(rows):,} ≤ {bound_text(bound)}", "good")]
    elif run.contradicted:
        last = [
            Paragraph(f"No {run.scene.spec.noun} is consistent with these labels, so the bound does not apply.", "bad")
        ]
    else:
        last = [text.note("No mistake bound is available here.")]
    return Claim("", [Paragraph(words), text.math(symbols), *last])


def _elimination(run: Run) -> Iterator[Claim]:
    bound, made = run.mistake_bound, len(run.mistakes)
    kept = run.record.belief.weights if run.record and bound else None
    first = int(bound.terms["first"]) if bound else 1
    yield Claim(
        "The target's parts are never dropped.",
        [
            Paragraph(
                "No example contradicts a part of the target, so h keeps them all. It can err only by keeping more."
            )
        ],
    )
    words = "So each of the M mistakes drops at least one part"
    symbols = r"\text{dropped} \ge M"
    if first > 1:
        words += ", and the first drops one of each variable's two"
        symbols += r" + n - 1, \text{ once } M > 0"
    numbers = None
    if kept is not None:
        least_dropped = made + first - 1 if made else 0
        numbers = rf"{integer(int((kept == 0).sum()))} \ge {integer(least_dropped)}"
    yield _line("Each mistake drops a part.", f"{words}:", symbols, numbers)
    most = bound.latex if bound else r"\text{parts}"
    yield _ending(run, "There are only so many to drop:", rf"M \le {most}")


def _halving(run: Run) -> Iterator[Claim]:
    faults = run.record.belief.faults if run.record and run.mistake_bound else None
    made = len(run.mistakes)
    left = 0 if faults is None else int((faults == 0).sum())
    halved = None
    if faults is not None:
        halved = rf"{integer(left)} \le {integer(len(faults))} / 2^{{{made}}} = {real(len(faults) / 2**made)}"
    yield _line(
        "Each mistake halves the survivors.",
        "On a mistake, at least half of the survivors were wrong, and are eliminated. After M mistakes:",
        r"\text{survivors} \le |H| / 2^M",
        halved,
    )
    yield _line(
        "The target survives.",
        "The target is never wrong, so it stays:",
        r"1 \le \text{survivors}",
        None if faults is None else rf"1 \le {integer(left)}",
    )
    yield _ending(run, "Put the two together, and take logarithms:", r"M \le \log_2 |H|")


def _weighted_majority(run: Run) -> Iterator[Claim]:
    faults = run.record.belief.faults if run.record else None
    made = len(run.mistakes)
    above = below = None
    if faults is not None:
        best = int(faults.min())
        total = chance(math.log((0.5 ** (faults - best)).sum()) - best * math.log(2))
        most = chance(math.log(len(faults)) + made * math.log(0.75))
        above = rf"{total} \le {integer(len(faults))} \times (3/4)^{{{made}}} = {most}"
        below = rf"(1/2)^{{{best}}} = {chance(-best * math.log(2))} \le {total}"
    yield _line(
        "Each mistake costs a quarter of the weight.",
        "On a mistake, at least half of all the weight W is halved. After M mistakes:",
        r"W \le |H|\, (3/4)^M",
        above,
    )
    yield _line(
        "The best h keeps some weight.",
        "The best hypothesis was wrong m* times, and its weight is part of W:",
        r"(1/2)^{m^*} \le W",
        below,
    )
    yield _ending(
        run,
        "Put the two together. No hypothesis needs to be consistent:",
        r"M \le \frac{m^* + \log_2 |H|}{\log_2(4/3)}",
    )


def _winnow(run: Run) -> Iterator[Claim]:
    bound, n = run.mistake_bound, run.scene.n
    missed = int(run.sample.y[run.mistakes].sum())
    false = len(run.mistakes) - missed
    r = int(bound.terms["r"]) if bound else 0
    most_missed = rf"{integer(r)} (1 + \log_2 {integer(n)}) = {real(r * (1 + math.log2(n)))}"
    yield _line(
        "Few positives are missed.",
        "Each of the P missed + doubles one of the target's r weights. Those are never halved, and stop once past n:",
        r"P \le r (1 + \log_2 n)",
        rf"{integer(missed)} \le {most_missed}" if bound else None,
    )
    yield _line(
        "False positives need missed ones.",
        "The weights add up to n at first. A missed + adds less than n, and each of the N false + takes n/2 or more:",
        r"N \le 2 + 2P",
        rf"{integer(false)} \le 2 + 2 \times {integer(missed)} = {integer(2 + 2 * missed)}" if bound else None,
    )
    yield _ending(run, "Add the two kinds of mistake:", r"M = P + N \le 2 + 3r (1 + \log_2 n)")


def _perceptron(run: Run) -> Iterator[Claim]:
    bound, made = run.mistake_bound, len(run.mistakes)
    below = above = None
    if bound and bound.terms and run.record and run.record.belief.weights is not None:
        length = float(np.linalg.norm(run.record.belief.weights))
        reach, margin = bound.terms["R"], bound.terms["γ"]
        below = rf"{integer(made)} \times {real(margin)} = {real(made * margin)} \le {real(length)}"
        above = rf"{real(length)} \le {real(reach)} \sqrt{{{integer(made)}}} = {real(reach * math.sqrt(made))}"
    yield _line(
        "w grows steadily along the best direction.",
        "With a constant 1 appended to each, some direction separates the examples with margin γ. "
        "Each of the M mistakes moves w at least γ along it:",
        r"M \gamma \le \|w\|",
        below,
    )
    yield _line(
        "w grows slowly in length.",
        "With its 1, no example is longer than R, and a mistake adds one that does not point along w:",
        r"\|w\| \le R \sqrt{M}",
        above,
    )
    yield _ending(run, "A linear function of M cannot stay under a square root for long:", r"M \le (R/\gamma)^2")


def _refit(run: Run) -> Iterator[Claim]:
    words = "Each h is consistent with every earlier example, so one that has been wrong never comes back."
    yield Claim("No h is wrong twice.", [Paragraph(words)])
    yield _ending(run, "The target is never wrong. So if the class is finite:", r"M \le |H| - 1")


def _conversion(run: Run) -> Iterator[Claim]:
    scene, most = run.scene, promised(run)
    epsilon = scene.epsilon
    needed = streak_needed(most or 0, epsilon, scene.delta)
    lucky = -epsilon * needed

    def numbers(line: str) -> str | None:
        return None if most is None else line

    yield _line(
        "There are at most M + 1 hypotheses.",
        "The learner changes h only on a mistake. Keep the first h that is right L times in a row.",
        r"\text{hypotheses} \le M + 1",
        numbers(f"M + 1 = {integer((most or 0) + 1)}"),
    )
    yield _line(
        "A bad h rarely lasts.",
        "An h with true error above ε is right on L new examples with probability at most",
        r"(1 - \varepsilon)^L \le e^{-\varepsilon L}",
        numbers(rf"e^{{-{real(epsilon)} \times {integer(needed)}}} = {chance(lucky)}"),
    )
    yield _line(
        "A bad h is kept with probability at most δ.",
        "Take the union bound over them, with L = (1/ε) ln((M + 1)/δ):",
        r"(M + 1) e^{-\varepsilon L} \le \delta",
        numbers(rf"{chance(math.log((most or 0) + 1) + lucky)} \le {real(scene.delta)}"),
    )
    ending = [Paragraph("No h uses more than L examples, so in all:"), text.math(r"m \le (M + 1) L")]
    if most is not None:
        ending.append(Paragraph(f"{counted((most + 1) * needed, 'example')} suffice.", "good"))
    elif scene.draws_on:
        ending.append(Paragraph(NOT_PROMISED, "bad"))
    yield Claim("", ending)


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
            ("refit", "Why relearning stops erring", _refit, ""),
        )
    ),
    Proof("streaks", "From mistakes to PAC", partial(_lit, _conversion), chart="streaks", also_for=converts),
)
