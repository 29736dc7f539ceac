"""Which labellings of a few examples the class can realise."""

from dataclasses import dataclass

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.cube import all_rows
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.experiments.fit import Attempt, hypothesis_of
from pac_explorer.model.experiments.method import Method

MOST_EXAMPLES = 8


@dataclass(frozen=True, eq=False)
class Labelling:
    labels: Array
    hypothesis: Concept | None  # None: no member of the class gives these labels


def labellings(sample: Sample, method: Method) -> tuple[Labelling, ...]:
    found = []
    for index, labels in enumerate(all_rows(sample.m).copy()):
        heartbeat(index / 2**sample.m)
        found.append(Labelling(labels, hypothesis_of(Attempt(sample.relabelled(labels), method.deciding(), None))))
    return tuple(found)
