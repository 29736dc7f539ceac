"""What every form of the editor works on: the page on show."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from pac_explorer.lessons.lesson import Page
from pac_explorer.scene.history import History
from pac_explorer.scene.scene import Scene
from pac_explorer.ui.session import Session


@dataclass(frozen=True)
class Form:
    """What each of the editor's forms works through: the page on show, and the way to change it."""

    session: Session
    typed: Callable[[], None]  # the page follows when the typing pauses
    rebuild: Callable[[], None]  # for a change after which the form has other fields
    dropped_ids: dict[History, str] = field(default_factory=dict)  # a task that is built anew stays the same task

    @property
    def page(self) -> Page:
        assert self.session.document.page
        return self.session.document.page

    @property
    def scene(self) -> Scene:
        return self.session.scene

    def revise(self, **changes: Any) -> None:
        document = self.session.document
        if document.lesson is None:
            return
        page = replace(self.page, **changes)
        if page != self.page:
            document.revise(document.lesson.with_page(document.index, page), quietly=True)
            self.typed()
