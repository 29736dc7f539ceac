"""What is common to the runs that go in rounds, in each of which a label is predicted before it is told."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import partial

from pac_explorer.model.core.notation import UNICODE
from pac_explorer.model.experiments.online.rounds import learners_of, offered_ids
from pac_explorer.scene import online_edits
from pac_explorer.scene.scene import YOU
from pac_explorer.views.actions import ActionSpec, Edit
from pac_explorer.views.cards import Card, SlideText
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph

START_AGAIN = ActionSpec("Start again", "Remove every round. Undo brings them back", online_edits.restart)


class RunInRounds(Run):
    """A run whose result is a count of mistakes."""

    answers_title = "said"
    mistake_name = "a mistake"
    obvious_roles = frozenset({"mistake"})
    offers_examples = True

    @property
    def usual_facts(self) -> tuple[str, ...]:
        return "news", "survivors", "mistakes", "mistake-bound-formula"

    def learner_actions(self) -> dict[str, ActionSpec]:
        offered = {*offered_ids(self.spec, self.scene.bits), self.learner_id}
        actions = {
            learner.id: ActionSpec(learner.name, edit=partial(online_edits.with_learner, learner_id=learner.id))
            for learner in learners_of(self.spec.deciding()).values()
            if learner.id in offered
        }
        return actions | {YOU: ActionSpec("You, against an adversary", edit=online_edits.against_adversary)}

    def _next_round(self, label: bool) -> Edit | None:
        if self.probe is None:
            return None
        return partial(online_edits.with_round, x=tuple(self.probe[0].astype(float).tolist()), label=label)

    def _label_actions(self, verb: str, tip: str) -> list[ActionSpec]:
        actions = []
        truth = self.asking_the_target()
        if truth:
            actions.append(ActionSpec("Ask the target", "Let the target give the label", truth))
        for sign in (True, False):
            edit = self.labelling(sign)
            if edit:
                actions.append(ActionSpec(f"{verb} {UNICODE.sign(sign)}", f"{tip}. So does the key", edit))
        return actions

    @abstractmethod
    def _code(self) -> list[Paragraph]: ...

    def algorithm_card(self) -> Card:
        return Card(self._code())

    def step_texts(self) -> Iterator[SlideText]:
        code = self._code()
        for rest in self.result_texts(("news",)):
            for lines in (code, [each for each in code if each.kind == "lit"], []):
                yield [Card(lines), *rest]
