"""The teacher's look at any student's version of a homework, with its solution."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSizePolicy, QWidget

from pac_explorer.jobs.work import Work
from pac_explorer.lessons.asks import compared
from pac_explorer.lessons.lesson import Lesson, Page
from pac_explorer.lessons.posing import ticket_of
from pac_explorer.lessons.printing import whole_text
from pac_explorer.lessons.reading import reply_in_blocks, solution_of
from pac_explorer.lessons.solving import search
from pac_explorer.lessons.students import Student, checked_name
from pac_explorer.lessons.trying import named as student_named
from pac_explorer.lessons.versions import student_version
from pac_explorer.markup.blocks import Block, Blocks, Boxed, Emphasised, Text, opening_with
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.dialogs import asking
from pac_explorer.ui.dialogs.waiting import with_progress
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, named, row, set_shown, titled
from pac_explorer.ui.widgets.figure_view import FigureView
from pac_explorer.ui.widgets.text_view import TextView
from pac_explorer.views.captions import picture
from pac_explorer.views.runs import run_for

_SECONDS = 5


def _solved_scene(page: Page, student: Student) -> tuple[Scene | None, str]:
    """One that meets the task, with a sentence about it."""
    assert page.task
    if page.task.problem:
        answer = ticket_of(page.task, student.seed).exercise.answer
        assert isinstance(answer, Sample)
        return replace(page.scene, examples=answer), ""
    found = search(page.task, page.scene, _SECONDS)
    if found.scene is None:
        return None, f"It cannot be met. {found.obstacle}" if found.obstacle else "A search found no way to meet it."
    scene = found.scene
    settings = {"m": f"m = {scene.m}", "distribution": f"the distribution {scene.distribution.write()}"}
    settings |= {
        "noise": f"noise {scene.noise:g}",
        "class": f"the class {scene.spec.class_id}",
        "seed": f"seed {scene.seed}",
    }
    changed = ", ".join(settings[part] for part in page.task.free if part in settings)
    return scene, f"A search found a scene that meets it{f', with {changed}' * bool(changed)}."


class PreviewDialog(asking.Dialog):
    """The name decides the numbers, so any student's version can be seen before they have begun."""

    def __init__(self, parent: QWidget, session: Session, lesson: Lesson, page_id: str, name: str) -> None:
        super().__init__(parent, "A student's version")
        self._session, self._lesson = session, lesson
        self._name, self._task = named(QLineEdit(name), "The student's name"), named(QComboBox(), "Task")
        for page, _ in lesson.tasks:
            self._task.addItem(page.title, page.id)
        self._task.setCurrentIndex(max(self._task.findData(page_id), 0))
        self._shows_solved = named(QCheckBox("Show the scene that meets it"), "Show the scene that meets it")
        self._text, self._figure = (
            named(TextView(session, 14), "The task and its solution"),
            named(FigureView(session), "Its picture"),
        )
        self._scenes: dict[bool, Scene] = {}
        both = row(self._text, self._figure)
        for place, each in enumerate((self._text, self._figure)):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
            both.layout().setStretch(place, 1)  # type: ignore[union-attr]
        px = session.theme.px
        parts = row(titled(self._name), titled(self._task)), both, row(None, self._shows_solved)
        buttons = [button("Close", "", self.reject), asking.main_button("Show", self._show)]
        self.fill(*parts, buttons=buttons, width=px(900), height=px(580))
        self._task.activated.connect(self._show)
        self._shows_solved.toggled.connect(self._show_picture)
        self._show()

    def _show(self) -> None:
        with asking.refusals_shown(self), with_progress(self, self._session, "Working it out…"):
            student = student_named(checked_name(self._name.text()))
            page, task = student_version(self._lesson, student).tasks[self._task.currentIndex()]
            solved, remark = _solved_scene(page, student) if task.on_scene else (None, "")
            run = run_for(page.scene, symbols=self._session.document.symbols)
            self._text.show_blocks((*whole_text(page, run), *self._solution(page, remark)))
            self._scenes = {False: page.opening_scene, True: solved or page.opening_scene}
            set_shown(self._shows_solved, solved)
            set_shown(self._figure, page.has_scene)
            self._show_picture()

    def _solution(self, page: Page, remark: str) -> Blocks:
        assert page.task
        blocks: list[Block] = [Text((remark,))] if remark else []
        for number, ask in enumerate(page.task.asks, 1):
            found = compared(ask, "", page.scene, Work())
            if not ask.by_hand:
                which = f" to question {number}" * (len(page.task.asks) > 1)
                truth = reply_in_blocks(page, ask, found.truth or found.remark, Work(), self._session.document.symbols)
                blocks += opening_with((f"The answer{which}: ",), truth)
        blocks += solution_of(page, Work(), self._session.document.symbols)
        title = (Emphasised("strong", ("Solution.",)), " ")
        return (Boxed("solution", opening_with(title, tuple(blocks))),) if blocks else ()

    def _show_picture(self) -> None:
        scene = self._scenes[self._shows_solved.isChecked()]
        self._figure.display(picture(run_for(scene, symbols=self._session.document.symbols)))
