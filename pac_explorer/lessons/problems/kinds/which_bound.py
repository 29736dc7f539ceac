"""Choose the bound that applies to a situation."""

from typing import NamedTuple

from pac_explorer.lessons.problems.exercise import RIGHT, Exercise, Feedback, Kind, Luck
from pac_explorer.lessons.problems.judging import picked_in
from pac_explorer.model.core.errors import InputError


class _Bound(NamedTuple):
    formula: str
    needs: tuple[str, ...]
    name: str


_BOUNDS = (
    _Bound(r"\frac{1}{\varepsilon} \ln \frac{|\mathcal H|}{\delta}", ("finite", "realizable"), "finite-class bound"),
    _Bound(r"\frac{4}{\varepsilon} \ln \frac{4}{\delta}", ("tightest", "realizable"), "bound by four strips"),
    _Bound(r"\frac{2}{\varepsilon^2} \ln \frac{2|\mathcal H|}{\delta}", ("finite",), "agnostic bound"),
    _Bound(
        r"\frac{1}{2\varepsilon^2} \ln \frac{2|\mathcal H|}{\delta}", ("finite", "gap"), "bound for uniform convergence"
    ),
    _Bound(
        r"\max(\frac{4}{\varepsilon} \log_2 \frac{2}{\delta}, \frac{8d}{\varepsilon} \log_2 \frac{13}{\varepsilon})",
        ("realizable",),
        "VC bound",
    ),
)
_LACKING = {
    "finite": "It needs a finite class, and this one is infinite.",
    "realizable": "It needs a hypothesis with true error 0, and nothing here promises one.",
    "tightest": "It is proved only for the tightest fit in the plane.",
    "gap": "It keeps each training error within ε of the true error, which brings ERM only within 2ε of the best.",
}
_GOOD = r"We want $\trueerr(h) \le \varepsilon$."
# Each situation, with what holds in it. Its place is that of the bound that suits it best.
_SITUATIONS = (
    (
        f"The target is one of the {{finite}}, and the learner returns a consistent one. {_GOOD}",
        ("finite", "realizable", "gap"),
    ),
    (
        f"The target is an axis-parallel rectangle in the plane, and the learner is the tightest fit. {_GOOD}",
        ("tightest", "realizable"),
    ),
    (
        r"Nothing is known about the labels. We want ERM over the {finite} to come within $\varepsilon$ of the best.",
        ("finite",),
    ),
    (
        r"Nothing is known about the labels. We want the training error of each of the {finite} to be within "
        r"$\varepsilon$ of its true error.",
        ("finite", "gap"),
    ),
    (f"The target is one of the {{infinite}}, and the learner returns some consistent one. {_GOOD}", ("realizable",)),
)
_FINITE = ("conjunctions of 20 variables", "monotone disjunctions of 50 variables", "parities of 30 variables")
_INFINITE = ("half-planes", "discs in the plane", "unions of three intervals")


def pose(level: int, luck: Luck) -> Exercise | None:
    offered = luck.shuffled(range(2 + level))
    best = luck.pick(offered)
    text, holds = _SITUATIONS[best]
    situation = text.replace("{finite}", luck.pick(_FINITE)).replace("{infinite}", luck.pick(_INFINITE))

    def judge(reply: str) -> Feedback:
        picked = picked_in(reply, len(offered))
        if len(picked) != 1:
            raise InputError("Pick one bound.")
        if offered[picked[0]] == best:
            return RIGHT
        bound = _BOUNDS[offered[picked[0]]]
        for need in bound.needs:
            if need not in holds:
                return Feedback(False, f"Not yet: the {bound.name} does not apply.", _LACKING[need])
        return Feedback(False, f"Nearly: the {bound.name} applies.", "Another applies too, and needs fewer examples.")

    return Exercise(
        "Choose the bound",
        rf"{situation} The failure probability may be $\delta$, and $\varepsilon$ is small. Of the bounds that apply, "
        "which needs the fewest examples?",
        "choice",
        judge,
        str(offered.index(best)),
        (
            "Ask first whether the class is finite, and whether some hypothesis is perfect.",
            r"Without a perfect hypothesis, a bound has $\varepsilon^2$ in place of $\varepsilon$.",
        ),
        f"It is the {_BOUNDS[best].name}, ${_BOUNDS[best].formula}$. "
        "Each of the others either needs an assumption that "
        "does not hold here, or needs more examples.",
        options=tuple(f"${_BOUNDS[each].formula}$" for each in offered),
        slips=tuple(str(place) for place, each in enumerate(offered) if each != best),
    )


_PAGES = (("13-uniform-convergence", "Choosing the right bound"),)
KIND = Kind("which-bound", "Choose the bound", "sample-size", _PAGES, pose)
