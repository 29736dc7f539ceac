"""The dialog in which an item of the rubric is written."""

from PySide6.QtWidgets import QLineEdit, QWidget

from pac_explorer.lessons.numeric import number_in
from pac_explorer.lessons.scores import RubricItem
from pac_explorer.model.core.errors import InputError
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.widgets.basics import button, label, named, titled

_ABOUT = (
    "The points of an answer's items are added up. If all of them are negative, they are taken from the full points. "
    "For a computed answer, they change the computed mark. A change here holds for every answer that has this item."
)


class RubricDialog(Dialog):
    """Once it is accepted, `item` is the item as it is now, or None if it has been deleted."""

    def __init__(self, parent: QWidget, item: RubricItem, most: float, is_new: bool, width: int) -> None:
        super().__init__(parent, "Rubric")
        self._before, self._most = item, most
        self.item: RubricItem | None = item
        self._text = named(QLineEdit(item.text), "Comment")
        self._points = named(QLineEdit(f"{item.points:g}" if item.points else ""), "Points, such as 1 or -0.5")
        self._problem = label(" ", wrap=True)
        self._problem.setProperty("state", "wrong")
        buttons = [button("Cancel", "", self.reject), main_button("OK", self._finish)]
        if not is_new:
            buttons.insert(0, button("Delete", "Take it off every answer.", self._delete))
        parts = titled(self._text), titled(self._points), label(_ABOUT, wrap=True), self._problem
        self.fill(*parts, buttons=buttons, width=width)
        (self._points if item.text and is_new else self._text).setFocus()

    def _finish(self) -> None:
        text = self._text.text().strip()
        try:
            points = number_in(self._points.text().strip().removeprefix("+") or "0")
            if not text or abs(points) > self._most:
                raise InputError(f"An item needs a comment, and points between −{self._most:g} and {self._most:g}.")
        except InputError as error:
            self._problem.setText(str(error))
            return
        self.item = RubricItem(self._before.task, self._before.part, text, points)
        self.accept()

    def _delete(self) -> None:
        self.item = None
        self.accept()
