"""The words beside a figure on a slide."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pac_explorer.views.cards import Offer
from pac_explorer.views.graphics import Plot
from pac_explorer.views.text import Paragraph

PassageRole = Literal["plain", "question", "answer", "proof"]


@dataclass(frozen=True)
class Passage:
    """Paragraphs that stand together on a slide. Unless its `role` is plain, the theme puts a card behind them."""

    paragraphs: Sequence[Paragraph] = ()
    role: PassageRole = "plain"
    offers: Sequence[Offer] = ()
    diagram: Plot | None = None  # under its words


Wording = list[Passage]
