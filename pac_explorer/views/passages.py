"""The words beside a figure on a slide."""

from collections.abc import Sequence
from dataclasses import dataclass

from pac_explorer.views.cards import Offer
from pac_explorer.views.graphics import Plot
from pac_explorer.views.text import Paragraph


@dataclass(frozen=True)
class Passage:
    """A few paragraphs that stand together on a slide, with their buttons."""

    paragraphs: Sequence[Paragraph] = ()
    colour: str = ""  # of the card that it stands on
    offers: Sequence[Offer] = ()
    diagram: Plot | None = None  # under its words


Wording = list[Passage]
