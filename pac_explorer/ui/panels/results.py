"""The column on the right: the verdict, the errors, the promise, and the Algorithm and Proof tabs."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QBoxLayout, QWidget

from pac_explorer.scene.visibility import Secret
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.actions import ActionRow
from pac_explorer.ui.widgets.basics import lay_out, row, set_shown, set_state
from pac_explorer.ui.widgets.card import CardView
from pac_explorer.ui.widgets.terms import TermLabel
from pac_explorer.views import scores
from pac_explorer.views.actions import ActionSpec, showing
from pac_explorer.views.cards import Card
from pac_explorer.views.proofs import chosen_proof, opening, proof_card
from pac_explorer.views.run import Run


def panel_actions(run: Run) -> dict[str, ActionSpec]:
    """The tabs, by the panel that each opens. A click on the open one closes it."""
    tabs = [
        ("algorithm", "Algorithm", "Watch the learner step by step", showing(panel="algorithm", moves_steps=True)),
        ("proof", "Proof", "Why the learner works, in live numbers", lambda s: opening(chosen_proof(s), s)),
    ]
    close = showing(panel="", step=None)
    return {
        panel: ActionSpec(name, tip, close if run.panel == panel else edit, checked=run.panel == panel)
        for panel, name, tip, edit in tabs
    }


class ResultsPanel(QWidget):
    """The column on the right: the verdict, the errors, the guarantee, and the Algorithm and Proof tabs."""

    def __init__(self, session: Session, covered: Callable[[], bool]) -> None:
        """While the stage covers it, only its verdict is kept up."""
        super().__init__()
        self._covered = covered
        self._verdict = TermLabel(session, kind="", wrap=True)
        self._verdict.setObjectName("verdict")
        self._verdict.setIndent(4)
        self._evidence = CardView(session, self._verdict)
        self._game, self._training, self._true, self._others, self._promise, self._tab = (
            CardView(session) for _ in range(6)
        )
        self._errors = row(self._training, self._true)
        self._tabs = ActionRow(session, "tab")
        self._errors.layout().setStretch(0, 4)  # type: ignore[union-attr]
        self._errors.layout().setStretch(1, 5)  # type: ignore[union-attr]
        self.chart_text = CardView(session)
        self._session = session
        self._own = CardView(session)
        cards = [self._game, self._evidence, self._own, self._errors, self.chart_text, self._others, self._promise]
        lay_out(self, *cards, self._tabs, self._tab, gap=5, margins=(10, 7, 10, 6))
        session.displays.append(self._display)

    def _display(self, run: Run) -> None:
        card = run.verdict_card(with_news=not self._covered())
        verdict, *evidence = card.paragraphs
        self._verdict.setText(verdict.text)
        if self._covered():
            return
        revealed = set_shown(self._verdict, run.reveals(Secret.ANSWER))
        wanted = run.scene.shows("verdict") and (revealed or not self._session.document.page)
        set_state(self._verdict, "kind", verdict.kind)
        self._evidence.display(replace(card, paragraphs=evidence) if wanted else None)
        self._own.display(run.learner_card())
        self._game.display(scores.game_card(run))
        training, true = scores.error_cards(run)
        if set_shown(self._errors, training or true):
            self._training.display(training)
            self._true.display(true)
        self._others.display(scores.comparison_card(run))
        self._promise.display(
            scores.promise_card(run, brief=bool(run.panel or (self._session.cramped and run.view.chart)))
        )
        self._tabs.display(list(panel_actions(run).values()) if run.scene.shows("panels") else [])
        self._place_chart_text(8 if run.panel else 4)  # an open tab comes before that text, which may be long
        self._tab.display(_panel_card(run))

    def _place_chart_text(self, place: int) -> None:
        column = self.layout()
        if isinstance(column, QBoxLayout) and column.indexOf(self.chart_text) != place:
            column.removeWidget(self.chart_text)
            column.insertWidget(place, self.chart_text)


def _panel_card(run: Run) -> Card | None:
    if not run.reveals(Secret.OPEN_PANEL):
        return None
    if run.panel == "algorithm":
        return run.algorithm_card()
    return proof_card(run) if run.panel == "proof" else None
