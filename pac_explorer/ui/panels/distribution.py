"""The field that chooses a distribution."""

from PySide6.QtWidgets import QWidget

from pac_explorer.model.core.distribution import Distribution
from pac_explorer.model.distributions.painted import Painted
from pac_explorer.model.distributions.population import OwnExamples
from pac_explorer.model.distributions.syntax import parse_distribution, typed_chances
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import label, lay_out, named, set_shown
from pac_explorer.ui.widgets.fields import ChoiceField, TextField
from pac_explorer.ui.widgets.terms import explained
from pac_explorer.views import choices


class DistributionField(QWidget):
    """Chooses the distribution for training or for testing: its kind from a list, and its numbers as text."""

    def __init__(self, session: Session, testing: bool) -> None:
        super().__init__()
        self._session, self._testing = session, testing
        if testing:
            name, tip = "Test distribution", "The distribution under which the true error is measured"
        else:
            name, tip = "Distribution D", "The distribution that the examples are drawn from"
        self._kind = ChoiceField(session, name, tip, self._with_kind)
        self._text = TextField(session, f"{name}, as text", "", self._with_text)
        self._form = label(wrap=True)
        lay_out(self, explained(session, self._kind), self._text, self._form)

    def _with(self, scene: Scene, distribution: Distribution | OwnExamples) -> Scene:
        scene = setup_edits.with_distribution(scene, distribution, self._testing)
        return scene if self._testing else scene.showing(window=None)

    def _with_kind(self, scene: Scene, index: int) -> Scene:
        example = choices.distribution_kinds(scene)[index].example
        if isinstance(example, Painted):
            self._session.prefer_tool("paint")
        return self._with(scene, example)

    def _with_text(self, scene: Scene, text: str) -> Scene:
        return self._with(scene, parse_distribution(typed_chances(text) if scene.bits else text, scene.n, scene.bits))

    def display(self, scene: Scene, distribution: Distribution | OwnExamples) -> None:
        kinds = choices.distribution_kinds(scene)
        index = choices.kind_index(scene, distribution)
        self._kind.display([kind.name for kind in kinds], index)
        self._form.setText(kinds[index].form)
        set_shown(self._form, kinds[index].form and not self._testing)
        if set_shown(self._text, kinds[index].form):
            named(self._text, self._text.accessibleName(), kinds[index].form).display(distribution.write())
