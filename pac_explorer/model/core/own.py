"""A user's own learner: what it is given, what it may return, and how its faults are put into words."""

import linecache
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any, TypeAlias

import numpy as np

from pac_explorer.model.core.budget import heartbeat
from pac_explorer.model.core.concept import Concept
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.notation import TEXT, Notation, counted
from pac_explorer.model.core.sample import Array, Sample
from pac_explorer.model.core.seeding import seed_for_rows, seeded

Predictor: TypeAlias = Callable[[Array], Any]

SUFFIX = ".py"
# A learner that compares each row with each example would take all the memory for many rows at once.
_PAIRS_AT_ONCE, _LEAST_ROWS_AT_ONCE = 10_000_000, 64


class LearnerFault(InputError):
    """A user's learner went wrong."""

    def __init__(self, message: str, line: int | None = None, fatal: bool = False, printed: str = "") -> None:
        super().__init__(message)
        self.line, self.printed = line, printed
        self.fatal = fatal  # it cost a process or a time limit, so it is not to be tried again and again


class Overdue(LearnerFault):
    """A user's learner was stopped at its time limit. It may be slow, or it may never have ended."""

    def __init__(self, message: str, line: int | None = None, printed: str = "") -> None:
        super().__init__(message, line, True, printed)


@dataclass(frozen=True)
class OwnOutput:
    """What a user's learner returned, as a concept, as text or as None, and what it printed meanwhile."""

    hypothesis: Concept | str | None
    printed: str = ""
    remark: str = ""


class OwnLearner(ABC):
    """A learner whose code the user has written. Immutable and hashable."""

    name: str
    source: str

    @abstractmethod
    def learn(self, sample: Sample, seconds: float, seed: int) -> OwnOutput:
        """The seed decides its random choices, and those of its h. Raises LearnerFault."""


class OwnFunction(Concept):
    """A hypothesis that is a user's code. Asking it can fail, or take long."""

    WRITTEN = "your function"
    relation = ":"
    foreign = True

    @property
    def printed(self) -> str:
        """When it was last asked."""
        return ""

    def write(self, names: Sequence[str], notation: Notation = TEXT, most: int | None = None) -> str:
        return notation.word(self.WRITTEN)

    def size(self) -> tuple[int, str]:
        return 1, "function"


def rows_at_once(cells_learned: int) -> int:
    return max(_LEAST_ROWS_AT_ONCE, _PAIRS_AT_ONCE // max(cells_learned, 1))


@dataclass(frozen=True)
class OwnCode:
    """Calls a user's code in this process, and points to its own line when it fails."""

    filename: str

    def learned(self, learn: Callable[[Array, Array], Any], X: Array, y: Array) -> tuple[Predictor | str | None, str]:
        """What it returns, and a remark."""
        with self.faults_named():
            try:
                result = learn(np.array(X, order="C"), y.copy())
            except ValueError as error:
                if (y.any() and not y.all()) or "sklearn" not in _packages_in(error):
                    raise
                said = "true" if y.any() else "false"
                return said, f"scikit-learn needs both labels, so h says {'+' if y.any() else '−'} everywhere."
            if result is None or isinstance(result, str):
                return result, ""
            predict = getattr(result, "predict", result)
        if not callable(predict):
            raise LearnerFault(
                f"Your learner returns {_described(result)}. It must return a function, an object with predict, "
                "a concept as text, or None."
            )
        return predict, ""

    def labels(self, predict: Predictor, Z: Array) -> Array:
        with self.faults_named():
            said = predict(np.array(Z, order="C"))
        try:
            values = np.asarray(said)
            if values.dtype.kind not in "biufO" or said is None:
                raise TypeError
            numbers = values.astype(float)
        except (TypeError, ValueError, OverflowError):
            raise LearnerFault(
                f"Your h returns {_described(said)}. It must return True or False for each row."
            ) from None
        if numbers.shape not in ((len(Z),), (len(Z), 1)):
            given = "a single answer" if not numbers.shape else f"an array of the shape {numbers.shape}"
            raise LearnerFault(f"Your h returns {given} for {counted(len(Z), 'row')}. It must return one for each row.")
        if np.isnan(numbers).any():
            raise LearnerFault("Your h returns NaN or None for a row, which is neither + nor −.")
        return numbers.ravel() > 0

    @contextmanager
    def faults_named(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            line = next((number for frame, number in _frames(error) if frame.f_code.co_filename == self.filename), None)
            what = f"raises {type(error).__name__}: {error}".removesuffix(": ")
            if isinstance(error, SyntaxError) and error.filename == self.filename:
                line, what = error.lineno, f"is not valid Python: {error.msg}"
            elif isinstance(error, SystemExit):
                what = "calls exit(). It must return its answer instead"
            elif isinstance(error, MemoryError):
                what = "asks for more memory than there is"
            elif isinstance(error, LearnerFault):
                what = str(error)
            raise fault_at(what, line, linecache.getline(self.filename, line or 0)) from error


def fault_at(what: str, line: int | None, text: str, fatal: bool = False) -> LearnerFault:
    what = " ".join(what.split())
    what = f"{what[:300]}…" if len(what) > 300 else what if what.endswith((".", "?", "!")) else f"{what}."
    place = f"\nLine {line}: {text.strip()[:200]}".removesuffix(": ") if line else ""
    return LearnerFault(f"Your learner {what}{place}", line, fatal)


def _frames(error: BaseException) -> list[tuple[FrameType, int]]:
    """The innermost first."""
    return list(traceback.walk_tb(error.__traceback__))[::-1]


def _packages_in(error: BaseException) -> set[str]:
    return {str(frame.f_globals.get("__name__")).partition(".")[0] for frame, _ in _frames(error)}


def _described(value: object) -> str:
    if np.ndim(value if isinstance(value, np.ndarray) else 0):
        return f"an array of {'text' if np.asarray(value).dtype.kind in 'US' else np.asarray(value).dtype}"
    return "None" if value is None else f"a value of the type {type(value).__name__}"


@dataclass(frozen=True, eq=False)
class _LocalFunction(OwnFunction):
    code: OwnCode
    function: Predictor
    step: int
    seed: int

    def predict(self, X: Array) -> Array:
        said = np.zeros(len(X), bool)
        with seeded(seed_for_rows(self.seed, X), self.function):
            for start in range(0, len(X), self.step):
                heartbeat()
                said[start : start + self.step] = self.code.labels(self.function, X[start : start + self.step])
        return said


@dataclass(frozen=True, eq=False)
class FunctionLearner(OwnLearner):
    """A user's learner that a Python program has handed over. It runs there, where a debugger can follow it."""

    name: str
    source: str
    function: Callable[[Array, Array], Any]

    def learn(self, sample: Sample, seconds: float, seed: int) -> OwnOutput:
        code = OwnCode(filename_of(self.function))
        with seeded(seed, self.function):
            found, remark = code.learned(self.function, sample.X, sample.y)
        h = _LocalFunction(code, found, rows_at_once(sample.cells), seed) if callable(found) else found
        return OwnOutput(h, remark=remark)


def filename_of(function: object) -> str:
    return str(getattr(getattr(function, "__code__", None), "co_filename", ""))
