"""What the learner has found: the verdict and the errors above the picture, and the remarks beside it."""

import math
from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from pac_explorer.figures.ink import font_of
from pac_explorer.figures.prose import GAP, STYLES, paragraph_height
from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.panels.sidebar import MARGIN
from pac_explorer.ui.panels.welcome import PURPOSE, Welcome, is_first_screen, shows_starters
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import column, lay_out, set_shown, set_state
from pac_explorer.ui.widgets.card import BLEED, CardView, Prose
from pac_explorer.ui.widgets.fitting_scroll import FittingScroll
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.ui.widgets.terms import TermLabel
from pac_explorer.views import scores
from pac_explorer.views.cards import Card
from pac_explorer.views.run import Run
from pac_explorer.views.text import Paragraph

_HEIGHT, _HEIGHT_OVER_A_TABLE = 68, 86
_MARGINS = 16, 8, 8, 0
_GAP = 4
_RISE = 4  # The errors start higher than the words and lie closer, so that an estimate's interval fits below.


class Headline(QWidget):
    """The verdict, the first lines of its evidence, and the errors.

    Its height is fixed, so that the picture never moves under the pointer. What has no room goes to the remarks.
    """

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._verdict = TermLabel(session, kind="", wrap=True)
        self._verdict.setObjectName("verdict")
        self._evidence = Prose(session)
        self._errors = Prose(session, gap=0), Prose(session, gap=0)
        self._unlock = IconButton(session, session.actions["unlock"], "sliders-horizontal", kind="tool")
        self._unlock_part = column(self._unlock, None)
        indented = lay_out(QWidget(), self._verdict, margins=(BLEED, 0, 0, 0))  # a label's own indent lowers it too
        words = column(indented, self._evidence, None, gap=1)
        words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for part in (words, self._unlock_part):
            part.setContentsMargins(0, _RISE, 0, 0)
        margins = _MARGINS[0], _MARGINS[1] - _RISE, *_MARGINS[2:]
        lay_out(self, words, *self._errors, self._unlock_part, across=True, gap=_GAP, margins=margins)
        for each in self._errors:
            self.layout().setAlignment(each, Qt.AlignmentFlag.AlignTop)  # type: ignore[union-attr]
        self.layout().setStretch(0, 1)  # type: ignore[union-attr]

    def show_verdict_alone(self, run: Run) -> None:
        """While a presentation covers the window, nothing else is kept up."""
        self._verdict.setText(run.verdict_card(with_news=False).paragraphs[0].text)

    def display(self, run: Run, width: int) -> Card | None:
        """Returns what is left of the verdict's card."""
        session, px = self._session, self._session.theme.px
        card = run.verdict_card()
        verdict, *evidence = card.paragraphs
        self._verdict.setText(verdict.text)
        set_state(self._verdict, "kind", verdict.kind)
        revealed = run.reveals(Secret.ANSWER)
        wanted = run.scene.shows("verdict") and (revealed or not session.document.page)
        introduces = is_first_screen(session)
        if introduces:  # there is nothing to judge yet
            set_shown(self._verdict, False)
            self._set_height(px(_HEIGHT if run.scene.on_canvas else _HEIGHT_OVER_A_TABLE))
            self._show_errors(run)
            set_shown(self._unlock_part, False)
            self._evidence.write(PURPOSE[: self._how_many_fit(PURPOSE, width - px(24), self.maximumHeight() - 2)])
            return None
        room = width - _MARGINS[0] - _MARGINS[2] - self._show_errors(run)
        if set_shown(self._unlock_part, session.actions["unlock"].isEnabled()):
            room -= self._unlock.sizeHint().width() + _GAP
        has_room = self._longest_word() <= room - BLEED
        set_shown(self._verdict, wanted and revealed and has_room)
        for_verdict = self._verdict.heightForWidth(room - BLEED) if revealed and has_room else 0
        height = max(px(_HEIGHT if run.scene.on_canvas else _HEIGHT_OVER_A_TABLE), for_verdict + _MARGINS[1])
        self._set_height(height)
        if revealed and not has_room:
            self._evidence.write([])
            return card if wanted else None
        here, rest = self._divided(evidence, room, height - _MARGINS[1] - for_verdict)
        self._evidence.write(here if wanted else [])
        has_more = rest or card.actions or (card.job and not card.job.finished)
        return replace(card, paragraphs=rest) if wanted and has_more else None

    def _divided(self, evidence: list[Paragraph], width: int, height: int) -> tuple[list[Paragraph], list[Paragraph]]:
        """What stands here, and what is left over. A formula that is too long leaves its place to the words."""
        count = self._how_many_fit(evidence, width, height)
        if count or not evidence or evidence[0].kind != "formula":
            return evidence[:count], evidence[count:]
        formula, *words = evidence
        count = self._how_many_fit(words, width, height)
        return words[:count], [formula, *words[count:]]

    def _set_height(self, height: int) -> None:
        if height != self.maximumHeight():
            self.setFixedHeight(height)

    def _longest_word(self) -> int:
        """The width below which the label would cut a word off."""
        self._verdict.ensurePolished()
        return max(map(self._verdict.fontMetrics().horizontalAdvance, self._verdict.text().split()), default=0)

    def _how_many_fit(self, paragraphs: Sequence[Paragraph], width: int, height: float) -> int:
        theme = self._session.theme
        for count, paragraph in enumerate(paragraphs):
            height -= paragraph_height(paragraph, width - 2 * BLEED, theme) + theme.px(GAP)
            if height < 0 or paragraph.aside:  # a number would stand far from its name
                return count
        return len(paragraphs)

    def _show_errors(self, run: Run) -> int:
        """Returns the width that they take."""
        taken = 0
        for prose, card in zip(self._errors, scores.error_cards(run), strict=True):
            if card:
                is_estimate = len(card.paragraphs) > 2
                is_long = len(card.paragraphs[1].text) > len("0.123")
                wide = self._session.theme.px(136 if is_estimate or is_long else 94)
                if is_long:  # such as 3.4 × 10⁻⁶, whose power of ten would be cut off on a second line
                    face = font_of(self._session.theme, STYLES["large"].size, bold=True)
                    wide = max(wide, math.ceil(face.width(card.paragraphs[1].text)) + 3 * BLEED)
                taken += wide + _GAP
                if wide != prose.maximumWidth():
                    prose.setFixedWidth(wide)
            prose.write(card.paragraphs if card else [])
        return taken


class Remarks(FittingScroll):
    """The cards beside the picture: the rest of the verdict with its buttons, the guarantee, a game, and so on."""

    def __init__(self, session: Session) -> None:
        cards = [CardView(session) for _ in range(5)]
        welcome = Welcome(session)
        super().__init__(lay_out(QWidget(), *cards, welcome, None, gap=8, margins=(MARGIN, 8, MARGIN, 8)))
        self.setObjectName("remarks")
        self._session, self._cards, self._welcome = session, cards, welcome

    def display(self, run: Run, verdict: Card | None, beside_an_analysis: bool) -> None:
        session = self._session
        comparison, guarantee = scores.comparison_card(run), scores.promise_card(run, brief=beside_an_analysis)
        # An open analysis has the column to itself, except for buttons and for an assumption that fails.
        if beside_an_analysis and not session.plain:
            if not run.unsound or run.view.chart == "sweep":
                guarantee = None
            if comparison and not comparison.actions and not session.document.page:
                comparison = None
            if verdict and _only_hints(verdict):
                verdict = None
        if verdict and beside_an_analysis:  # there is room for a few lines only
            paragraphs = [each for each in verdict.paragraphs if each.kind != "hint" or session.plain]
            verdict = replace(verdict, paragraphs=paragraphs, actions_first=True)
        cards = scores.game_card(run), verdict, run.learner_card(), comparison, guarantee
        for view, card in zip(self._cards, cards, strict=True):
            view.display(card)
        welcomes = set_shown(self._welcome, shows_starters(session) and not beside_an_analysis)
        set_shown(self, welcomes or any(cards))


def _only_hints(card: Card) -> bool:
    is_busy = card.job is not None and not card.job.finished
    return not (card.actions or is_busy) and all(each.kind == "hint" for each in card.paragraphs)
