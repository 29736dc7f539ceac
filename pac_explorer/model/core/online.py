"""What an online learner is: a generator that yields what it believes, and is sent one labelled example at a time."""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.learner import Sentence
from pac_explorer.model.core.notation import heading
from pac_explorer.model.core.sample import Array, Sample


@dataclass(frozen=True, eq=False)
class Belief:
    """An online learner's state between rounds. It predicts what h says. No array in it is changed afterwards."""

    h: Concept
    weights: Array | None = None  # of its columns
    faults: Array | None = None  # how often each hypothesis of the class's listing has been wrong
    news: Sentence | None = None  # what the last example did to it


Beliefs: TypeAlias = Generator[Belief, tuple[Array, bool], None]


@dataclass(frozen=True)
class MistakeBound:
    """The most mistakes that an online learner can make, with the formula that gives that number."""

    value: float
    formula: str
    terms: dict[str, float] = field(default_factory=dict)  # those that its proof speaks of
    remark: str = ""
    latex: str = ""  # the formula again, where its proof takes it from here


def _variable_or_constant(sample: Sample, k: int, column: int) -> str:
    return heading(sample.names[column]) if column < sample.n else "constant"


@dataclass(frozen=True, eq=False)
class OnlineLearner:
    """A learning algorithm that predicts each label before it is told, with its mistake bound.

    Its callables take a sample, which `run` may ask only about its variables, and the class's k.
    """

    id: str
    name: str
    pseudocode: tuple[str, ...]  # the prediction is the third line, and the rest is the update
    run: Callable[[Sample, int], Beliefs]
    # On these examples, which the concept fits if there is one. None where no bound is offered.
    bound: Callable[[Sample, int, Concept | None], MistakeBound | None]
    conservative: bool = True  # it changes only on a mistake, and so need be sent nothing else
    remembers: bool = False  # but this one wants the others too, for later
    agnostic: bool = False  # its bound holds also where nothing fits
    lists: bool = False  # it needs a list of the whole class
    # Before any example, given the target. Only for those that change h on mistakes alone.
    for_target: Callable[[Sample, int, Concept], MistakeBound | None] | None = None
    keeps: Literal["", "survivors", "weights"] = ""  # the chart of its state
    column_name: Callable[[Sample, int, int], str] = _variable_or_constant  # by the place of a weight
