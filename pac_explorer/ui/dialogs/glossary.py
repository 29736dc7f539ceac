"""The glossary, to search and read beside the scene."""

import html

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QTextBrowser, QWidget

from pac_explorer.files.glossary import glossary, search, terms_in
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, named


def _entry(name: str) -> str:
    meaning, pieces, at = glossary()[name].meaning, [], 0
    for start, end, term in terms_in(meaning):
        if term.name != name:
            pieces += [
                html.escape(meaning[at:start]),
                f'<a href="term:{term.name}">{html.escape(meaning[start:end])}</a>',
            ]
            at = end
    return f"<p><b>{html.escape(name)}</b><br>{''.join(pieces)}{html.escape(meaning[at:])}</p>"


class Glossary(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Glossary")
        self._search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the glossary")
        self._entries = named(QTextBrowser(openLinks=False), "Entries")
        # Tab would stop at each of hundreds of links. The search field leads to any entry.
        self._entries.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.LinksAccessibleByMouse
        )
        self._search.textChanged.connect(self._list)
        self._entries.anchorClicked.connect(lambda url: self.look_up(url.path()))
        px = session.theme.px
        self.fill(self._search, self._entries, buttons=[button("Close", "", self.close)], width=px(420), height=px(420))
        self._list("")

    def _list(self, words: str) -> None:
        self._entries.setHtml("".join(_entry(term.name) for term in search(words)) or "No entry has those words.")

    def look_up(self, name: str) -> None:
        self._search.setText(name)
        self._search.selectAll()
        self._search.setFocus()


def show_glossary(parent: QWidget, session: Session, name: str = "") -> None:
    dialog = parent.findChild(Glossary) or Glossary(parent, session)
    dialog.show()
    dialog.activateWindow()
    dialog.look_up(name)
