"""The user as the online learner, against an adversary who says the opposite for as long as the class allows."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from pac_explorer.jobs.work import Job
from pac_explorer.model.core.notation import UNICODE, counted
from pac_explorer.model.core.sample import Array
from pac_explorer.model.experiments.online.adversary import challenge
from pac_explorer.model.experiments.online.voting import listing_for
from pac_explorer.scene.scene import YOU
from pac_explorer.scene.visibility import Secret
from pac_explorer.views.actions import ActionSpec, Edit
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.runs.rounds import START_AGAIN, RunInRounds
from pac_explorer.views.text import Paragraph, hint, note, spot_text


class AdversaryRun(RunInRounds):
    """A run in which the user predicts and an adversary labels. Every round is a mistake, and there is no h."""

    takes_new_examples = False
    built_in = False

    @cached_property
    def job(self) -> Job[tuple[float, ...] | None]:
        """Finds the example that the adversary offers next, which is no secret."""
        return self.work.result("challenge", challenge, self.sample, self.spec.deciding(), None)

    @cached_property
    def probe(self) -> Array | None:
        return self._as_row(self.job.value)

    @property
    def is_over(self) -> bool:
        return self.job.finished and self.probe is None

    @property
    def mistakes(self) -> Array:
        return np.arange(self.sample.m)

    @property
    def mistake_count(self) -> int:
        return self.sample.m

    @property
    def learner_name(self) -> str:
        return "You, against an adversary"

    @property
    def learner_id(self) -> str:
        return YOU

    def hints(self, tool: str) -> tuple[str, ...]:
        if self.is_over:
            return ("The game is over",)
        return "Press Say + or Say −", "In the picture, the keys + and − do the same"

    def labelling(self, sign: bool) -> Edit | None:
        """The key is the user's prediction, so the label is the other."""
        return self._next_round(not sign) if self.reveals(Secret.ANSWER) else None

    def _predictions(self) -> list[ActionSpec]:
        return self._label_actions("Say", "Your prediction")

    def news(self) -> str:
        if not self.sample.m:
            return ""
        said, label = UNICODE.sign(not self.sample.y[-1]), UNICODE.sign(self.sample.y[-1])
        move = f"You said {said}, so the adversary said {label}."
        return move if self.is_over else f"{move} Some {self.spec.noun} is still consistent."

    def _lines(self) -> list[Paragraph]:
        lines = [Paragraph(self.news())] if self.sample.m else []
        if self.probe is not None:
            return [
                *lines,
                Paragraph(f"The adversary offers {spot_text(self.probe[0])}. What do you predict?", "strong"),
            ]
        if not self.job.finished:
            return [*lines, note(self.job.refusal or "The adversary is thinking.")]
        ending = "The adversary finds no more examples that could have either label"
        if listing_for(self.spec, self.sample):
            ending = f"Only one consistent {self.spec.noun} is left"
        elif self.scene.domain == "line":
            ending = "The computer has run out of digits, as the real numbers never would"
        return [*lines, Paragraph(f"{ending}, so the game is over.", "good")]

    def _verdict_card(self, with_news: bool) -> Card:
        m, dimension = self.sample.m, self.scene.vc_dimension
        paragraphs = [Paragraph(f"You have made {counted(m, 'mistake')}", "strong"), *self._lines()]
        actions = self._predictions()
        if m:
            actions.append(START_AGAIN)
        else:
            advice = "The adversary contradicts you for as long as the class allows. End the game as soon as you can."
            paragraphs.append(hint(advice))
        if m and dimension and self.scene.bits and self.probe is None:
            paragraphs.append(
                note(f"No deterministic learner has a mistake bound below the VC dimension, {dimension:,}.")
            )
        return Card(paragraphs, actions, job=self.job, actions_first=True)

    def _code(self) -> list[Paragraph]:
        return [note("You are the learner.")]

    def result_texts(self, facts: tuple[str, ...]) -> Iterator[SlideText]:
        live = "news" in facts and self.reveals(Secret.ANSWER)
        for lines in (self._lines(), self._lines()[-1:]):
            yield [Card(lines, actions=self._predictions())] if live else []
