"""Text with the things that can be done next. Panels and slides draw these, and hold no logic of their own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pac_explorer.jobs.work import Job
from pac_explorer.views.actions import ActionSpec
from pac_explorer.views.graphics import Plot
from pac_explorer.views.text import Paragraph

CardRole = Literal["plain", "question", "answer", "proof"]


@dataclass(frozen=True)
class Card:
    """Paragraphs that stand together in a panel or on a slide, with their buttons and any work still under way."""

    paragraphs: Sequence[Paragraph] = ()
    actions: Sequence[ActionSpec] = ()
    job: Job[Any] | None = None  # shown with its progress, and can be cancelled
    alarming: bool = False
    actions_first: bool = False  # above text that grows, so that a button stays under the pointer
    progress: float | None = None  # where the card knows it better than the job
    role: CardRole = "plain"  # on a slide, any other is set on a coloured ground
    diagram: Plot | None = None  # on a slide, under its words


SlideText = list[Card]  # one version of the words beside a slide's figure
