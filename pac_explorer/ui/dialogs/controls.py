"""Choosing which controls a scene shows."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from pac_explorer.scene.scene import CONTROLS
from pac_explorer.ui.dialogs.asking import Dialog, main_button, run_dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import label, named


class ControlList(QListWidget):
    """A list of the controls that a teacher can take off the screen, with a tick for each that is on show."""

    def __init__(self) -> None:
        super().__init__()
        named(self, "Controls on show", "What is not ticked is left off the screen")
        for name in CONTROLS.values():
            QListWidgetItem(name, self)

    def display(self, hidden: frozenset[str]) -> None:
        self.blockSignals(True)
        for index, control in enumerate(CONTROLS):
            self.item(index).setCheckState(Qt.CheckState.Unchecked if control in hidden else Qt.CheckState.Checked)
        self.blockSignals(False)

    @property
    def unticked(self) -> frozenset[str]:
        return frozenset(
            c for index, c in enumerate(CONTROLS) if self.item(index).checkState() != Qt.CheckState.Checked
        )


def choose_controls(parent: QWidget, session: Session) -> None:
    dialog = Dialog(parent, "Controls on show")
    controls = ControlList()
    controls.display(session.scene.view.hidden)
    controls.itemChanged.connect(lambda: session.show(hidden=controls.unticked))
    note = label("The choice is saved with the scene. It is a teaching aid: anyone can undo it here.", wrap=True)
    px = session.theme.px
    dialog.fill(controls, note, buttons=[main_button("Done", dialog.accept)], width=px(340), height=px(440))
    run_dialog(dialog)
