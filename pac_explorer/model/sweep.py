"""The failure rate against m, and the m that really suffices."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pac_explorer.model import limits
from pac_explorer.model.bounds import Event
from pac_explorer.model.setting import setting_of
from pac_explorer.model.trials import Experiment, tally

MOST_DRAWS = 16_384


@dataclass(frozen=True)
class Rate:
    m: int
    value: float
    interval: tuple[float, float]


@dataclass(frozen=True)
class Sweep:
    trials: int
    event: Event
    rates: tuple[Rate, ...]
    suffices: int | None = None  # where the observed rate crosses δ
    finished: bool = False


def sweeps(experiment: Experiment, delta: float, trials: int) -> Iterator[Sweep]:
    """Double m until few enough runs fail, bisect, then fill in the curve. Every m sees the same draws."""
    source = experiment.source
    event = setting_of(source, experiment.method).event
    most = min(MOST_DRAWS, limits.most_examples(source.n, source.bits))
    rates: dict[int, Rate] = {}

    def measure(m: int, suffices: int | None = None) -> Sweep:
        if m not in rates:
            result = tally(replace(experiment, m=m), trials)
            rates[m] = Rate(m, result.failure_rate, result.interval)
        return Sweep(trials, event, tuple(rates[size] for size in sorted(rates)), suffices)

    too_few, enough = 0, 1
    while True:
        yield (sweep := measure(enough))
        if rates[enough].value <= delta:
            break
        if 2 * enough > most:
            yield replace(sweep, finished=True)
            return
        too_few, enough = enough, 2 * enough
    while enough - too_few > max(1, enough // 200):
        middle = (too_few + enough) // 2
        yield measure(middle)
        too_few, enough = (too_few, middle) if rates[middle].value <= delta else (middle, enough)
    for tenths in (3, 6, 8, 12, 15, 20):
        yield measure(min(most, max(1, enough * tenths // 10)), enough)
    yield replace(measure(enough, enough), finished=True)
