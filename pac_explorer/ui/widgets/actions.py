"""The actions that views offer, as buttons and menus."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QMenuBar, QPushButton, QWidget

from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, literal, named, plain_tip, set_shown
from pac_explorer.ui.widgets.flow import Flow
from pac_explorer.views.actions import ActionSpec


def submenu(parent: QMenu | QMenuBar, title: str) -> QMenu:
    """Adds a submenu. It is made here, since PySide loses track of a menu that `addMenu(title)` makes."""
    menu = QMenu(title, parent)
    parent.addMenu(menu)
    return menu


def fill_menu(menu: QMenu, actions: Sequence[ActionSpec], session: Session) -> None:
    menu.setToolTipsVisible(True)
    for action in actions:
        if action.menu:
            fill_menu(submenu(menu, literal(action.text)), action.menu, session)
            continue
        item = menu.addAction(literal(action.text))
        item.setToolTip(plain_tip(action.tip))
        item.setEnabled(action.enabled)
        item.setCheckable(action.checked is not None)
        item.setChecked(bool(action.checked))
        item.triggered.connect(lambda *_, action=action: session.accept(action))


def new_menu(owner: QWidget) -> QMenu:
    """A menu that is deleted once it has closed."""
    menu = QMenu(owner)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def drop_down(below: QWidget, actions: Sequence[ActionSpec], session: Session) -> None:
    menu = new_menu(below.window())
    fill_menu(menu, actions, session)
    menu.popup(below.mapToGlobal(QPoint(0, below.height())))


class ActionRow(Flow):
    """A button for each of some actions. The buttons are reused, so that the keyboard's focus survives an edit."""

    def __init__(self, session: Session, kind: str = "") -> None:
        super().__init__()
        self._session, self._kind = session, kind
        self._actions: Sequence[ActionSpec] = ()
        self._buttons: list[QPushButton] = []
        self._looks: object = None

    def display(self, actions: Sequence[ActionSpec]) -> None:
        self._actions = actions
        while len(self._buttons) < len(actions):
            self._buttons.append(button("", "", partial(self._clicked, len(self._buttons)), self._kind))
            self.add(self._buttons[-1])
        looks = [(action.text, action.tip, action.checked, action.enabled) for action in actions]
        if looks != self._looks:
            self._looks = looks
            for index, each in enumerate(self._buttons):
                if set_shown(each, index < len(actions)):
                    action = actions[index]
                    named(each, action.text, action.tip).setText(literal(action.text) + (" ▾" if action.menu else ""))
                    each.setEnabled(action.enabled)
                    each.setCheckable(action.checked is not None)
                    each.setChecked(bool(action.checked))
            set_shown(self, actions)
            self.arrange()

    def _clicked(self, index: int) -> None:
        action = self._actions[index]
        self._looks = None
        if action.menu:
            drop_down(self._buttons[index], action.menu, self._session)
        else:
            self._session.accept(action)
