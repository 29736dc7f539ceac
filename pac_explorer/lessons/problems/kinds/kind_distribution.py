"""Find the distributions under which a wrong hypothesis is still good enough."""

from pac_explorer.lessons.problems.exercise import Exercise, Kind, Luck
from pac_explorer.lessons.problems.judging import THREE_DIGITS, a_real
from pac_explorer.lessons.problems.making import variables
from pac_explorer.model.core.notation import rounded


def pose(level: int, luck: Luck) -> Exercise | None:
    positive, epsilon = luck.whole(6, 18) / 20, luck.whole(2, 20) / 100
    extra, noise = 2 if level == 2 else 1, luck.pick((0.05, 0.1)) if level == 3 else 0.0
    allowed = (epsilon - noise) / (1 - 2 * noise)
    if not 0.08 * positive < allowed < 0.7 * positive:
        return None
    least = (1 - allowed / positive) ** (1 / extra)

    def error_at(p: float) -> str:
        if not 0 <= p <= 1:
            return "A probability lies between 0 and 1."
        error = noise + (1 - 2 * noise) * positive * (1 - p**extra)
        return f"With it, the true error is {rounded(error)}, which is {'above' if error > epsilon else 'below'} ε."

    others = "z₂ and z₃ are each" if extra == 2 else "z₂ is"
    noisy = f" Each label is flipped with probability {noise}, and the true error is measured against such labels."
    slips = [
        (1 - least, "That is the largest probability of a 0. The question is about the probability of a 1."),
        ((1 - epsilon) ** (1 / extra), "The hypothesis errs only on positive examples, and not every example is one."),
    ]
    formula = f"{positive} (1 - p{'^2' * (extra == 2)})"
    return Exercise(
        "A favourable distribution",
        f"The target is z₁, and the hypothesis is {variables(range(extra + 1))}. "
        "The bits are independent: z₁ is 1 with "
        f"probability {positive}, and {others} 1 with probability $p$.{noisy * (level == 3)} What is the least $p$ for "
        rf"which the true error is at most $\varepsilon = {epsilon}$? {THREE_DIGITS}",
        hints=(
            "Write down the probability that the hypothesis differs from the target, as a formula in $p$.",
            f"They differ with probability ${formula}$."
            + r" With noise of rate $\eta$, a difference $q$ gives the true error $\eta + (1 - 2\eta) q$."
            * (level == 3),
        ),
        solution=f"The hypothesis differs from the target with probability ${formula}$. That may be at most "
        f"{rounded(allowed, 4)}{' before the noise is added' * (level == 3)}. Solving for $p$ gives {rounded(least)}.",
        **a_real(least, slips, error_at),
    )


_PAGES = (("07-counting-hypotheses", "A bit that is nearly always 1"),)
KIND = Kind("kind-distribution", "Choose a distribution", "true-error", _PAGES, pose)
