"""Sample-size bounds, readable both ways. Decimal arithmetic keeps 2^(2^n) from overflowing."""

import math
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from string import Template
from typing import Literal, TypeAlias

from pac_explorer.model.core.notation import latex_number, rounded

# What the bound keeps below ε: the true error, the error against clean labels, the excess over the best in H,
# or the gap between training error and true error of every hypothesis.
Event: TypeAlias = Literal["error", "target error", "excess", "gap"]
_LN2 = Decimal(2).ln()


def ln(value: int | float | Decimal) -> Decimal:
    return Decimal(value).ln()


def _decimal(value: float) -> Decimal:
    return Decimal(repr(float(value)))


@dataclass(frozen=True, eq=False)
class Bound:
    """A sample-size bound, which can be read both ways: the m that suffices for ε and δ, or the ε for m and δ."""

    id: str
    name: str
    formula: str
    latex: str  # the formula as a template over $epsilon, $delta and the keys of `values`
    values: dict[str, tuple[str, int | Decimal]]  # each one's LaTeX symbol and number
    draws: Callable[[Decimal, Decimal], Decimal | int]  # by ε and δ
    error: Callable[[int, Decimal], Decimal | float]  # by m and δ
    event: Event = "error"
    condition: str = ""  # a sentence on which runs it speaks of, if not of all
    short_name: str = ""  # for a chart's axis, if the name is too long there

    @property
    def is_refinement(self) -> bool:
        """It sharpens or restates another bound, which is the one that textbooks give."""
        return self.id in ("sharp", "finite-loose") or self.id.endswith("-capped")

    def m_for(self, epsilon: float, delta: float) -> int:
        return math.ceil(self.draws(_decimal(epsilon), _decimal(delta)))

    def epsilon_for(self, m: int, delta: float) -> float:
        """1 or more is vacuous."""
        return min(float(self.error(m, _decimal(delta))), sys.float_info.max)

    def typeset(self, epsilon: float | None = None, delta: float | None = None) -> str:
        """LaTeX, in symbols or, given ε and δ, in numbers."""
        if epsilon is None or delta is None:
            symbols = {key: symbol for key, (symbol, _) in self.values.items()}
            return Template(self.latex).substitute(symbols, epsilon=r"\varepsilon ", delta=r"\delta ", dot=" ")
        numbers = {key: number for key, (_, number) in self.values.items()}
        numbers |= {"epsilon": _decimal(epsilon), "delta": _decimal(delta)}
        return Template(self.latex).substitute({k: _latex_number(v) for k, v in numbers.items()}, dot=r" \cdot ")


def _latex_number(value: int | Decimal) -> str:
    number = Decimal(value)
    if number < 10**12:
        text = latex_number(rounded(float(number), 4))
        return f"({text})" if "^" in text else text
    mantissa, _, exponent = f"{number:.3e}".partition("e+")
    return rf"({mantissa} \cdot 10^{{{exponent}}})"


def least_whole(suffices: Callable[[int], bool], low: int) -> int:
    """The least m ≥ low that suffices, to 17 digits, where every larger one does too."""
    high = low
    while not suffices(high):
        low, high = high + 1, 2 * high
    while (high - low) * 10**17 > high:
        middle = (low + high) // 2
        low, high = (low, middle) if suffices(middle) else (middle + 1, high)
    return high


def _over_epsilon(
    id: str,
    name: str,
    formula: str,
    latex: str,
    values: dict[str, tuple[str, int | Decimal]],
    cost: Callable[[Decimal], Decimal],
) -> Bound:
    """A bound of the form m ≥ cost(δ)/ε."""
    return Bound(id, name, formula, latex, values, lambda e, d: cost(d) / e, lambda m, d: cost(d) / m)


def _union(id: str, name: str, symbol: str, count: int) -> Bound:
    latex = r"m \ge \frac{$L}{$epsilon} \ln\frac{$L}{$delta}"
    formula = f"m ≥ ({symbol}/ε) ln({symbol}/δ)"
    return _over_epsilon(id, name, formula, latex, {"L": (symbol, count)}, lambda d: count * ln(count / d))


def strips(n: int) -> Bound:
    if n <= 2:
        return _union("strips", f"{'Two' if n == 1 else 'Four'} strips", str(2 * n), 2 * n)
    return _union("strips", f"{2 * n} strips", "2n", 2 * n)


def one_strip() -> Bound:
    latex = r"m \ge \frac{1}{$epsilon} \ln\frac{1}{$delta}"
    return _over_epsilon("strips", "One strip", "m ≥ (1/ε) ln(1/δ)", latex, {}, lambda d: -ln(d))


def elimination(columns: int) -> Bound:
    return _union("elimination", "Elimination", "L", columns)


def finite_class(log_size: Decimal) -> Bound:
    latex = r"m \ge \frac{$H + \ln(1/$delta)}{$epsilon}"
    values: dict[str, tuple[str, int | Decimal]] = {"H": (r"\ln|\mathcal H|", log_size)}
    return _over_epsilon("finite", "Finite class", "m ≥ (ln|H| + ln(1/δ))/ε", latex, values, lambda d: log_size - ln(d))


def capped(bound: Bound) -> Bound:
    """A bound that was given ln 2^(2ⁿ) for ln|H|, under a name of its own."""
    return replace(
        bound, id=f"{bound.id}-capped", name=f"{bound.name}, capped", formula=f"{bound.formula}, |H| ≤ 2^(2ⁿ)"
    )


def loose_finite_class(n: int, base: int) -> Bound:
    latex = rf"m \ge \frac{{$n}}{{$epsilon}} \ln\frac{{{base}}}{{$delta}}"
    name, formula = "Finite class, loose form", f"m ≥ (n/ε) ln({base}/δ)"
    return _over_epsilon("finite-loose", name, formula, latex, {"n": ("n", n)}, lambda d: n * ln(base / d))


def occam(n: int, length: int) -> Bound:
    """For a consistent conjunction of `length` of n variables. The empty one joins those of length 1."""
    k = max(length, 1)
    log_size = ln(n + 1 if k == 1 else math.comb(n, k))
    latex = r"m \ge \frac{$H + \ln($k$dot($k + 1)/$delta)}{$epsilon}"
    values: dict[str, tuple[str, int | Decimal]] = {"H": (r"\ln|\mathcal H_k|", log_size), "k": ("k", k)}
    name, formula = f"Occam's razor, k = {length}", "m ≥ ln(|H_k|·k(k+1)/δ)/ε"
    bound = _over_epsilon("occam", name, formula, latex, values, lambda d: log_size + ln(k * (k + 1) / d))
    # Past n/2, a shorter conjunction belongs to a larger class.
    lengths = f"at most {k}" if 2 * k <= n or k == 1 else f"exactly {k}"
    return replace(bound, condition=f"Occam's bound holds only when the length found is {lengths}.")


def vc(d: int) -> Bound:
    def by_dimension(epsilon: Decimal) -> Decimal:
        return 8 * d / epsilon * ln(13 / epsilon) / _LN2

    def error(m: int, delta: Decimal) -> Decimal:
        from scipy.special import wrightomega

        # With u = ln(13/ε) the equation is u + ln u = ln(13 m ln 2 / 8d).
        u = float(wrightomega(float(ln(13 * m * _LN2 / (8 * d)))))
        return max(4 * ln(2 / delta) / _LN2 / m, 13 * Decimal(-u).exp())

    return Bound(
        "vc",
        "VC bound",
        "m ≥ max{(4/ε) log₂(2/δ), (8d/ε) log₂(13/ε)}",
        r"m \ge \max\left(\frac{4}{$epsilon}\log_2\frac{2}{$delta},"
        r" \frac{8$dot$d}{$epsilon}\log_2\frac{13}{$epsilon}\right)",
        {"d": ("d", d)},
        lambda e, delta: max(4 / e * ln(2 / delta) / _LN2, by_dimension(e)),
        error,
    )


def log_compression_risk(d: int, m: int, epsilon: float) -> float:
    """ln of C(m, d)(1 − ε)^(m − d), which bounds the chance of a bad h that d draws fix; 0 while m ≤ d."""
    if m <= d:
        return 0.0
    return math.fsum(math.log(m - i) - math.log(i + 1) for i in range(d)) + float(
        (m - d) * Decimal(math.log1p(-epsilon))
    )


def compression_draws(d: int, epsilon: float, delta: float) -> int:
    """The risk rises from 1 and then falls for good, so it crosses δ once."""
    return least_whole(lambda m: log_compression_risk(d, m, epsilon) <= math.log(delta), d)


def sharp(d: int) -> Bound:
    def draws(epsilon: Decimal, delta: Decimal) -> Decimal | int:
        from scipy.special import betaincc, gammainccinv

        if epsilon < Decimal("1e-15"):  # the binomial is Poisson here to every digit of a float
            return Decimal(float(gammainccinv(d, float(delta)))) / epsilon
        return least_whole(lambda m: bool(betaincc(d, float(m - d + 1), float(epsilon)) <= float(delta)), d)

    def error(m: int, delta: Decimal) -> float:
        from scipy.special import betainccinv

        return 1.0 if m < d else float(betainccinv(d, float(m - d + 1), float(delta)))

    formula = "Pr[Binomial(m, ε) ≤ d − 1] ≤ δ"
    latex = r"\Pr[\mathrm{Binomial}(m, $epsilon) \le $d - 1] \le $delta"
    return Bound("sharp", "Sharp (Campi–Garatti)", formula, latex, {"d": ("d", d)}, draws, error, short_name="Sharp")


def agnostic_finite(log_size: Decimal, noise: float | None = None) -> Bound:
    """With `noise`, the bound of Angluin and Laird on the error against clean labels."""
    signal = 1 - 2 * _decimal(noise or 0.0)
    values: dict[str, tuple[str, int | Decimal]] = {"H": (r"\ln|\mathcal H|", log_size)}
    id, name, formula, below = "agnostic-finite", "Agnostic, finite", "m ≥ 2 ln(2|H|/δ)/ε²", "{$epsilon}^2"
    if noise is not None:
        values["eta"] = (r"\eta ", _decimal(noise))
        id, name, formula = "noise", "Label noise", "m ≥ 2 ln(2|H|/δ)/(ε²(1 − 2η)²)"
        below += " (1 - 2$dot$eta)^2"
    return Bound(
        id,
        name,
        formula,
        r"m \ge \frac{2 ($H + \ln(2/$delta))}{" + below + "}",
        values,
        lambda e, d: 2 * (log_size + ln(2 / d)) / (e * signal) ** 2,
        lambda m, d: (2 * (log_size + ln(2 / d)) / m).sqrt() / signal,
        "excess" if noise is None else "target error",
    )


def agnostic_vc(d: int, noise: float | None = None) -> Bound:
    """With `noise`, the same bound at ε(1 − 2η), which holds for the error against clean labels."""
    signal = 1 - 2 * _decimal(noise or 0.0)

    def error(m: int, delta: Decimal) -> Decimal:
        shattered = min(d, m)
        growth = 2 * shattered * (1 + ln(Decimal(m) / shattered)) / m
        return (growth.sqrt() + 2 * (ln(2 / delta) / (2 * m)).sqrt()) / signal

    values: dict[str, tuple[str, int | Decimal]] = {"d": ("d", d)}
    id, name, formula = "agnostic-vc", "Agnostic, VC", "√(2d ln(em/d)/m) + 2√(ln(2/δ)/(2m)) ≤ ε"
    latex = r"\sqrt{\frac{2$dot$d \ln(em/$d)}{m}} + 2\sqrt{\frac{\ln(2/$delta)}{2m}} \le $epsilon"
    if noise is not None:
        values["eta"] = (r"\eta ", _decimal(noise))
        id, name, formula, latex = "noise-vc", "Label noise, VC", formula + "(1 − 2η)", latex + "(1 - 2$dot$eta)"
    return Bound(
        id,
        name,
        formula,
        latex,
        values,
        lambda e, delta: least_whole(lambda m: error(m, delta) <= e, d),
        error,
        "excess" if noise is None else "target error",
    )


def sauer(d: int, m: int) -> int:
    """The most labellings that a class of VC dimension d gives to m points."""
    total = term = 1
    for i in range(min(d, m)):
        term = term * (m - i) // (i + 1)
        total += term
    return total


def log_sauer(d: int, m: int) -> Decimal:
    """ln of sauer(d, m), to about 15 digits. The sum itself is out of reach for a class like DNF, where d = 2ⁿ."""
    if d >= m:
        return m * _LN2
    if d <= 100:
        return Decimal(math.log(sauer(d, m)))
    if 2 * d >= m:  # all labellings, less those of the other tail
        return m * _LN2 + Decimal(math.log1p(-math.exp(log_sauer(m - d - 1, m) - m * _LN2)))
    total = term = 1.0  # in units of the last and largest term
    for i in range(d, 0, -1):
        term *= i / (m - i + 1)
        total += term
        if term < 1e-19:
            break
    return _log_choose(m, d) + Decimal(math.log(total))


def _log_choose(m: int, d: int) -> Decimal:
    """ln C(m, d) for 100 < d < m/2, by Stirling's series. A difference of lgammas would cancel its own digits."""
    odds = max(d / (m - d), 1e-300)
    leading = d * (ln(Decimal(m) / d) + Decimal(math.log1p(odds) / odds))
    whole, chosen, rest = (math.log(n) / 2 + 1 / (12 * n) - 1 / (360 * n**3) for n in (m, d, m - d))
    return leading + Decimal(whole - chosen - rest - math.log(2 * math.pi) / 2)


def log_growth_risk(d: int, m: int, epsilon: float) -> float:
    """ln of 2·Π(2m)·2^(−εm/2) with Sauer's Π. From m = 8/ε on, it bounds the chance that a bad h fits."""
    return float(_LN2 + log_sauer(d, 2 * m) - _decimal(epsilon) * m / 2 * _LN2)


def growth_draws(d: int, epsilon: float, delta: float) -> int:
    least = max(math.ceil(8 / _decimal(epsilon)), 2 * d)  # up to 2d draws, the bound is above 1
    return least_whole(lambda m: log_growth_risk(d, m, epsilon) <= math.log(delta), least)


def lower_bound(d: int, epsilon: float, delta: float) -> int | None:
    """What every deterministic learner needs on some target and D (Ehrenfeucht, Haussler, Kearns and Valiant)."""
    if epsilon > 1 / 8 or delta > 1 / 100 or d < 2:
        return None
    accuracy = _decimal(epsilon)
    by_dimension = (d - 1) / (32 * accuracy)
    by_confidence = (1 - accuracy) / accuracy * -ln(_decimal(delta))
    return math.ceil(max(by_dimension, by_confidence))


def hoeffding_gap(log_count: float, m: int, delta: float) -> float:
    """For all of e^log_count hypotheses that are fixed beforehand, training and true error lie within this."""
    return math.sqrt((log_count + math.log(2) - math.log(delta)) / (2 * m))


def vc_gap(d: int, m: int, delta: float) -> float:
    """For all of a class, the true error lies at most this far above the training error."""
    d = min(d, m)
    return math.sqrt(2 * d * math.log(math.e * m / d) / m) + math.sqrt(-math.log(delta) / (2 * m))


def rademacher_gap(complexity: float, m: int, delta: float) -> float:
    return complexity + 3 * hoeffding_gap(0, m, delta)


def hoeffding(log_size: Decimal) -> Bound:
    """Uniform convergence for a finite class, by Hoeffding's inequality and a union bound."""
    return Bound(
        "hoeffding",
        "Uniform convergence, finite",
        "m ≥ ln(2|H|/δ)/(2ε²)",
        r"m \ge \frac{$H + \ln(2/$delta)}{2$dot{$epsilon}^2}",
        {"H": (r"\ln|\mathcal H|", log_size)},
        lambda e, d: (log_size + ln(2 / d)) / (2 * e**2),
        lambda m, d: ((log_size + ln(2 / d)) / (2 * m)).sqrt(),
        "gap",
    )


def uniform_vc(d: int) -> Bound:
    """Uniform convergence in the form of Abu-Mostafa, Magdon-Ismail and Lin, with Π(m) ≤ mᵈ + 1."""

    def error(m: int, delta: Decimal) -> Decimal:
        log_power = d * ln(2 * m)
        log_growth = log_power + ln(1 + (-min(log_power, Decimal(200))).exp())
        return (8 * (log_growth + ln(4 / delta)) / m).sqrt()

    return Bound(
        "uniform-vc",
        "Uniform convergence, VC",
        "√((8/m) ln(4((2m)ᵈ + 1)/δ)) ≤ ε",
        r"\sqrt{\frac{8}{m} \ln\frac{4((2m)^{$d} + 1)}{$delta}} \le $epsilon",
        {"d": ("d", d)},
        lambda e, delta: least_whole(lambda m: error(m, delta) <= e, 1),
        error,
        "gap",
    )


def most_shattered(log_labellings: Callable[[int], float]) -> int:
    """An upper bound on a VC dimension, from one on ln of the number of labellings of m points."""
    return least_whole(lambda m: log_labellings(m) < m * math.log(2) * (1 - 1e-12), 1) - 1
