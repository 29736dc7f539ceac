"""What a fact is, and what is read off a run for one."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.notation import LATEX, latex_text
from pac_explorer.model.core.sample import Names
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.run import Run
from pac_explorer.views.text import error_text


class Certainty(Enum):
    """Whether a number is exact, an estimate or a lower bound. A value is its prefix as a sign, LaTeX and words."""

    EXACT = "", "", ""
    ESTIMATE = "≈ ", r"\approx ", "about "
    LOWER_BOUND = "≥ ", r"\ge ", "at least "


@dataclass(frozen=True)
class Reading:
    """The value of one fact in one run."""

    value: float | Concept | str | None  # None while it is not known
    shown: str  # the value as it is shown, or what stands in its place
    certainty: Certainty = Certainty.EXACT
    interval: tuple[float, float] | None = None  # of an estimate
    reason: str = ""  # why there is no value, once it is clear that none will come
    names: Names = ()  # of a concept's variables

    @property
    def number(self) -> float | None:
        return None if isinstance(self.value, Concept | str) else self.value

    @property
    def text(self) -> str:
        return self.certainty.value[0] + self.shown

    @property
    def in_words(self) -> str:
        words = self.certainty.value[2] + self.shown
        return f"{words} ({self.interval_text})" if self.interval else words

    @property
    def interval_text(self) -> str:
        return " to ".join(map(error_text, self.interval or ()))

    @property
    def latex(self) -> str:
        if isinstance(self.value, Concept):
            return self.value.write(self.names, LATEX)
        if self.number is None:
            return rf"\text{{{latex_text(self.shown)}}}"
        return self.certainty.value[1] + LATEX.number(self.number)


class Precision(Enum):
    """How exactly a student can know a number."""

    COUNT = auto()
    SAMPLE_SIZE = auto()  # a count that is rounded up from a formula
    ROUNDED = auto()
    SIMULATED = auto()


@dataclass(frozen=True)
class Askable:
    """What a question or a task has to know of a number in order to ask for it."""

    name: str  # as the editor lists it
    precision: Precision
    inputs: frozenset[str]  # the fields of the scene on which it depends
    shown_by: frozenset[str]  # the controls that would give it away
    is_share: bool = False  # it may be given in per cent


@dataclass(frozen=True)
class Fact:
    """A named result of a run. The window, slides, exports, questions and homework all read it from here."""

    id: str
    label: str
    measure: Callable[[Run], Reading | None]  # None where the run has no such thing
    secret: Secret | None = Secret.ANSWER  # None for what the user has set
    of_the_target: bool = False  # it would give a hidden target away
    is_number: bool = True  # a slide shows it as a number under its label, and not as a line of text
    askable: Askable | None = None
    needs: str = "This scene has no such number."  # said where it is asked of a run that lacks it
