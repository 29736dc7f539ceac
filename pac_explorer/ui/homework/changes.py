"""The teacher's choice, for each task that has changed since it was handed out, of the form in which it is marked."""

from PySide6.QtWidgets import QComboBox, QWidget

from pac_explorer.files.editions import ChangedTask
from pac_explorer.lessons.editions import ruling_on
from pac_explorer.lessons.lesson import Lesson
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.widgets.basics import button, column, label, named

_ABOUT = (
    "These tasks are no longer as they were handed out. Each student is marked against the version that they were "
    "given, unless you choose otherwise. Your choice is saved in the lesson."
)
_CHOICES = {
    "changed": {"given": "Mark it as each student was given it", "now": "Mark it as it is now, for everybody"},
    "added": {"given": "Count it only for those who were given it", "now": "Count it for everybody"},
    "removed": {"given": "Count it for those who were given it", "now": "Count it for nobody"},
}
_AS_CHOSEN_EARLIER = {"ruled": "Mark it as it was when I last chose that for everybody"}


class ChangesDialog(Dialog):
    """A dialog in which the teacher chooses, for each task changed since handing out, which form is marked."""

    def __init__(self, parent: QWidget, changed: list[ChangedTask], width: int) -> None:
        super().__init__(parent, "Changed tasks")
        self._boxes: list[tuple[ChangedTask, QComboBox]] = []
        rows = []
        for task in changed:
            choices = _CHOICES[task.change] | (_AS_CHOSEN_EARLIER if task.marked_as == "ruled" else {})
            box = named(QComboBox(), task.title)
            for key, text in choices.items():
                box.addItem(text, key)
            box.setCurrentIndex(box.findData(task.marked_as))
            self._boxes.append((task, box))
            rows.append(column(label(f"“{task.title}” has been {task.change}.", "strong", wrap=True), box))
        buttons = [button("Cancel", "", self.reject), main_button("Mark again", self.accept)]
        self.fill(label(_ABOUT, "", wrap=True), *rows, buttons=buttons, width=width)

    def applied_to(self, lesson: Lesson) -> Lesson:
        for task, box in self._boxes:
            if box.currentData() != task.marked_as:
                lesson = ruling_on(lesson, task.id, as_it_is_now=box.currentData() == "now")
        return lesson
