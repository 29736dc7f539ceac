"""A bound that a teacher types. Nothing proves it, so it is only ever held against the trials."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from pac_explorer.model.core.arithmetic import NoValueError, as_decimal, ceil
from pac_explorer.model.core.bounds import least_whole
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.expressions import evaluate
from pac_explorer.model.experiments.learner_spec import LearnerSpec
from pac_explorer.model.experiments.sweep import Rate

_LONGEST_NAME, _MOST_DRAWS, _LARGEST_LOG_SIZE = 40, 10**15, 10**12
_SCANNED = [2**power for power in range(31)]
# Where a product is written without its sign. After a / or a ^ it could mean two things, and is refused.
_PRODUCTS = re.compile(
    r"(\)|(?<![/^])[εδ]|(?<![\w/^])m(?= *[εδ(])|(?<![\w./^])[0-9][0-9.]*(?![0-9.]|[eE][-+]?[0-9])) *(?=[A-Za-zεδ(√])"
)
_NAMES = {"epsilon": ("epsilon", "eps", "ε"), "delta": ("delta", "δ")}


@dataclass(frozen=True)
class OwnBound:
    """A formula for the sample size that suffices; or, if it mentions m, for the probability that a trial fails."""

    name: str  # empty if it has none
    formula: str
    values: tuple[tuple[str, Decimal], ...]
    delta: float

    @staticmethod
    def of(text: str, spec: LearnerSpec, n: int, bits: bool, epsilon: float, delta: float) -> "OwnBound":
        """The text may start with a name and a colon. It may use n and, where the class has them, k, d and |H|."""
        name, _, formula = (" ".join(each.split()) for each in text.rpartition(":"))
        capacity = spec.output_class.capacity_on(bits)
        log_size = capacity.capped_log_size(n, spec.k)
        values: dict[str, float | Decimal | None] = dict.fromkeys(_NAMES["epsilon"], epsilon)
        values |= {"n": n, "k": spec.k or None, "d": capacity.dimension_for_bounds(n, spec.k)}
        if log_size is not None and log_size < _LARGEST_LOG_SIZE:
            values["H"] = capacity.size(n, spec.k) or _from_its_logarithm(log_size)
        known = tuple((key, Decimal(str(value))) for key, value in values.items() if value is not None)
        return OwnBound(name[:_LONGEST_NAME], re.sub("^m *(>=|≥|=|>) *", "", formula), known, delta)

    @cached_property
    def _explicit(self) -> str:
        """With a * in each product, and H for |H|."""
        return _PRODUCTS.sub(r"\1*", self.formula.replace("|H|", "(H)"))

    def _mentions(self, *names: str) -> bool:
        return any(re.search(rf"(?<![^\W\d]){name}(?![A-Za-z])", self._explicit) for name in names)

    @property
    def gives_a_probability(self) -> bool:
        return self._mentions("m")

    def _value(self, delta: float, m: int | None = None) -> Decimal:
        values = dict(self.values) | dict.fromkeys(_NAMES["delta"], Decimal(repr(delta)))
        try:
            value = evaluate(self._explicit, values if m is None else values | {"m": Decimal(m)})
            return as_decimal(value if m is not None else ceil(value))
        except NoValueError as cause:
            why = re.sub("A formula may use .*", "It may use m, n, k, d, |H|, epsilon and delta.", str(cause))
            raise InputError(f"The bound has no value here. {why}".strip()) from None

    def _as_a_probability(self, m: int) -> float:
        return float(min(max(self._value(self.delta, m), Decimal(0)), Decimal(1)))

    @cached_property
    def _peak(self) -> int:
        """A formula such as (em/d)^d·2^(−εm/2) is small for tiny m too, where it is not meant to hold."""
        peak, highest = 1, self._as_a_probability(1)
        with suppress(InputError):
            for m in _SCANNED:
                value = self._as_a_probability(m)
                if value > highest:
                    peak, highest = m, value
        return peak

    def probability(self, m: int) -> float:
        return self._as_a_probability(m) if m >= self._peak else 1.0

    def sample_size(self, delta: float) -> int:
        if not self.gives_a_probability:
            return max(1, int(self._value(delta)))
        m = least_whole(lambda m: m > _MOST_DRAWS or self.probability(m) <= delta, 1)
        if m > _MOST_DRAWS:
            raise InputError(
                f"A formula in m bounds the probability of failure, but this one never falls to {delta:g}."
            )
        return m

    def curve(self, end: float) -> list[tuple[float, float]]:
        """The probability of failure that it promises at some sample sizes, up to about `end`."""
        if self.gives_a_probability:
            sizes = {round(each) for step in range(61) for each in (end ** (step / 60), 1 + (end - 1) * step / 60)}
            return [(m, self.probability(m)) for m in sorted(sizes)]
        if not self._mentions(*_NAMES["delta"]):
            return [(self.sample_size(self.delta), self.delta)]
        deltas = {self.delta, *(0.999 * math.exp(-step * step / 130) for step in range(30))}
        return [(self.sample_size(delta), delta) for delta in sorted(deltas, reverse=True)]

    def is_refuted_by(self, rate: Rate) -> bool:
        """Whether the trials at one m surely fail more often than it promises."""
        surely = rate.sure_interval[0]
        if self.gives_a_probability:
            return surely > self.probability(rate.m)
        if not self._mentions(*_NAMES["delta"]):
            return surely > self.delta and self.sample_size(self.delta) <= rate.m
        return surely > 0 and self.sample_size(surely) <= rate.m


def _from_its_logarithm(log_size: Decimal) -> Decimal:
    """In two parts, since the usual context of decimals has no room for 2^(2ⁿ)."""
    exponent, rest = divmod(log_size / Decimal(10).ln(), 1)
    return Decimal(f"{10**rest:.20f}e{exponent}")
