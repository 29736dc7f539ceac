"""What may be revealed of a scene. Nothing else interprets the flags of a view that hide something."""

from dataclasses import dataclass
from enum import Enum
from functools import lru_cache


class Secret(Enum):
    """Something that a teacher can keep from the viewer. Its value is the control that shows it, if there is one."""

    ANSWER = "h"  # all that the learner finds, and so every secret below the target
    TARGET = "the target"  # and all that depends on it, beyond the labels of the examples
    VERDICT = "verdict"  # in words, with h as a formula
    TRAINING_ERROR = "training"
    TRUE_ERROR = "true"
    BEST = "best"
    GUARANTEE = "promise"
    VALIDATION_K = "validation"
    PENALTY_K = "penalty"
    SHATTERED_SET = "a shattered set"  # that a search has found, which would do a student's task for them
    OPEN_CHART = "the open chart"
    OPEN_PANEL = "the open panel"  # the text of the steps or of the proof
    OTHER_CHARTS = "look"
    OTHER_PANELS = "panels"


_OF_THE_ANSWER = frozenset(Secret) - {
    Secret.TARGET,
    Secret.OPEN_CHART,
    Secret.SHATTERED_SET,
}  # a chart stays, to say that it waits
# For each word of a question's `waits`, what stays hidden until it is answered.
_AWAITED = {
    "true": {Secret.TRUE_ERROR, Secret.BEST},
    "promise": {Secret.GUARANTEE},
    "panels": {Secret.OPEN_PANEL, Secret.OTHER_PANELS},
    "charts": {Secret.OPEN_CHART, Secret.OTHER_CHARTS},
}


@dataclass(frozen=True)
class Visibility:
    """What may be revealed of a scene, and which of its controls are on screen.

    A secret may be revealed nowhere. A control that is merely off the screen hides nothing from an export.
    """

    secrets: frozenset[Secret]
    off_screen: frozenset[str]  # the controls that are not on show now
    left_out: frozenset[str]  # those that the page leaves out, even if they have been brought back for the moment
    awaits_prediction: bool  # the answer comes at a key press, and not at the end of a game

    @property
    def is_worked_by_hand(self) -> bool:
        """Whether the learner's result is left out for good, as in a generated problem."""
        return Secret.ANSWER.value in self.left_out

    def reveals(self, secret: Secret) -> bool:
        return secret not in self.secrets

    def shows(self, control: str) -> bool:
        return control not in self.off_screen

    def features(self, control: str) -> bool:
        """Whether the page itself deals with it. A chart draws no result that a later page introduces."""
        return control not in self.off_screen and control not in self.left_out


@lru_cache(maxsize=64)
def visibility_of(
    hidden: frozenset[str],
    awaited: frozenset[str],
    *,
    unlocked: bool,
    sealed: bool,
    veiled: bool,
    hide_target: bool,
    playing: bool,
) -> Visibility:
    secrets: set[Secret] = set()
    off_screen = set(awaited)
    if not unlocked:
        off_screen |= hidden
    for word in awaited:
        secrets |= _AWAITED.get(word, set())
    if sealed:
        secrets |= {secret for secret in Secret if secret.value in hidden} | {Secret.SHATTERED_SET}
    if hide_target:
        secrets.add(Secret.TARGET)
    if veiled or playing or Secret.ANSWER.value in hidden:
        secrets |= _OF_THE_ANSWER
        off_screen.add("panels")
    if playing:
        off_screen.add("charts")
    return Visibility(frozenset(secrets), frozenset(off_screen), hidden, veiled)
