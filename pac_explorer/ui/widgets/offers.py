"""Offers as buttons and menus."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QMenuBar, QPushButton, QWidget

from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, literal, named, plain_tip, set_shown
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.views.cards import Offer


def submenu(parent: QMenu | QMenuBar, title: str) -> QMenu:
    """Adds a submenu. It is made here, since PySide loses track of a menu that `addMenu(title)` makes."""
    menu = QMenu(title, parent)
    parent.addMenu(menu)
    return menu


def fill_menu(menu: QMenu, offers: Sequence[Offer], session: Session) -> None:
    menu.setToolTipsVisible(True)
    for offer in offers:
        if offer.menu:
            fill_menu(submenu(menu, literal(offer.text)), offer.menu, session)
            continue
        action = menu.addAction(literal(offer.text))
        action.setToolTip(plain_tip(offer.tip))
        action.setEnabled(offer.enabled)
        action.setCheckable(offer.checked is not None)
        action.setChecked(bool(offer.checked))
        action.triggered.connect(lambda *_, offer=offer: session.accept(offer))


def new_menu(owner: QWidget) -> QMenu:
    """A menu that is deleted once it has closed."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def drop_down(below: QWidget, offers: Sequence[Offer], session: Session) -> None:
    menu = new_menu(below.window())
    fill_menu(menu, offers, session)
    menu.popup(below.mapToGlobal(QPoint(0, below.height())))


class OfferRow(Flow):
    """A button for each of some offers. The buttons are reused, so that the keyboard's focus survives an edit."""

    def __init__(self, session: Session, kind: str = "") -> None:
        super().__init__()
        self._session, self._kind = session, kind
        self._offers: Sequence[Offer] = ()
        self._buttons: list[QPushButton] = []
        self._looks: object = None

    def offer(self, offers: Sequence[Offer]) -> None:
        self._offers = offers
        while len(self._buttons) < len(offers):
            self._buttons.append(button("", "", partial(self._clicked, len(self._buttons)), self._kind))
            self.add(self._buttons[-1])
        looks = [(offer.text, offer.tip, offer.checked, offer.enabled) for offer in offers]
        if looks != self._looks:
            self._looks = looks
            for index, each in enumerate(self._buttons):
                if set_shown(each, index < len(offers)):
                    offer = offers[index]
                    named(each, offer.text, offer.tip).setText(literal(offer.text) + (" ▾" if offer.menu else ""))
                    each.setEnabled(offer.enabled)
                    each.setCheckable(offer.checked is not None)
                    each.setChecked(bool(offer.checked))
            set_shown(self, offers)
            self.arrange()

    def _clicked(self, index: int) -> None:
        offer = self._offers[index]
        self._looks = None
        if offer.menu:
            drop_down(self._buttons[index], offer.menu, self._session)
        else:
            self._session.accept(offer)
