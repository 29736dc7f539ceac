"""Text with the things that can be done next. Panels draw these, and hold no logic of their own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pac_explorer.jobs.work import Job
from pac_explorer.scene.scene import Scene
from pac_explorer.views.text import Paragraph

Edit = Callable[[Scene], Scene]


@dataclass(frozen=True)
class Offer:
    """A button or a menu entry. It makes an edit and runs a command of the window, or opens a menu."""

    text: str
    tip: str = ""
    edit: Edit | None = None
    command: str = ""
    menu: Sequence["Offer"] = ()
    checked: bool | None = None
    enabled: bool = True


@dataclass(frozen=True)
class Card:
    """The content of a panel: some paragraphs, the buttons that go with them, and any work still under way."""

    paragraphs: Sequence[Paragraph] = ()
    offers: Sequence[Offer] = ()
    job: Job[Any] | None = None  # shown with its progress, and can be cancelled
    alarming: bool = False
    offers_first: bool = False  # above text that grows, so that a button stays under the pointer
    progress: float | None = None  # where the card knows it better than the job


def showing(**changes: Any) -> Edit:
    """An edit that changes these fields of the scene's view."""
    return lambda scene: scene.showing(**changes)
