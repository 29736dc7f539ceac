"""The dialog in which the teacher settles where two markers differ."""

from PySide6.QtWidgets import QComboBox, QWidget

from pac_explorer.files.grades import Grades
from pac_explorer.lessons.marking import PartMark
from pac_explorer.lessons.scores import Conflict, Note, RubricItem, Scores
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.widgets.basics import button, column, label, named, row


def _in_words(said: Note | RubricItem, scores: Scores, part: PartMark | None) -> str:
    if isinstance(said, RubricItem):
        return said.with_its_points
    score = part.score(scores) if part else said.score
    texts = [item.with_its_points for item in scores.items_in(said)] + [said.comment]
    return "; ".join(filter(None, ["no score" if score is None else f"score {score:g}", *texts]))


class MergeDialog(Dialog):
    """Whatever only one of them has said is taken without asking."""

    def __init__(
        self, parent: QWidget, grades: Grades, mine: Scores, theirs: Scores, conflicts: list[Conflict], width: int
    ) -> None:
        super().__init__(parent, "Merge scores")
        places = {
            key: (f"{student.name_and_id}: {mark.page.title}", part)
            for student in grades.students
            for mark in student.tasks
            for part in mark.parts
            for key in (part.shared_key, part.key)
        }
        self._boxes: dict[str, QComboBox] = {}
        rows = []
        for each in conflicts:
            unknown = (
                "An answer that is not among these hand-ins" if isinstance(each.mine, Note) else "An item of the rubric"
            )
            title, part = places.get(each.key, (unknown, None))
            box = self._boxes[each.key] = named(QComboBox(), title)
            box.addItems(["Keep yours", "Take theirs"])
            both = f"Yours: {_in_words(each.mine, mine, part)}\nTheirs: {_in_words(each.theirs, theirs, part)}"
            rows.append(row(column(label(title, "strong", wrap=True), label(both, "", wrap=True), gap=2), box))
            rows[-1].layout().setStretch(0, 1)  # type: ignore[union-attr]
        about = f"You and the other marker differ in {counted(len(conflicts), 'place')}. All else is merged as it is."
        buttons = [button("Cancel", "", self.reject), main_button("Merge", self.accept)]
        self.fill(label(about, "", wrap=True), *rows, buttons=buttons, width=width)

    @property
    def yielded(self) -> frozenset[str]:
        return frozenset(key for key, box in self._boxes.items() if box.currentIndex())
