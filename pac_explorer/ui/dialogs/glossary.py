"""The glossary, to search and read beside the scene."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from pac_explorer.files.glossary import Term, search, terms_in
from pac_explorer.markup.blocks import Emphasised, Inline, LineBreak, Link, Text
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, named
from pac_explorer.ui.widgets.text_view import TextView


def _entry(entry: Term) -> Text:
    """Its name, and below it its meaning with the other terms as links."""
    inlines: list[Inline] = [Emphasised("strong", (entry.name,)), LineBreak()]
    at = 0
    for start, end, term in terms_in(entry.meaning):
        if term != entry:
            inlines += [entry.meaning[at:start], Link(f"term:{term.name}", (entry.meaning[start:end],))]
            at = end
    return Text((*inlines, entry.meaning[at:]))


class Glossary(Dialog):
    """The glossary's entries under a search field. It stays open beside the window."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Glossary")
        self._session = session
        self._search = named(QLineEdit(placeholderText="Search", clearButtonEnabled=True), "Search the glossary")
        self._entries = named(TextView(session, links=True), "Entries")
        # Tab would stop at each of hundreds of links. The search field leads to any entry.
        self._entries.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.LinksAccessibleByMouse
        )
        self._search.textChanged.connect(self.list_entries)
        self._entries.anchorClicked.connect(lambda url: self.look_up(url.path()))
        px = session.theme.px
        self.fill(self._search, self._entries, buttons=[button("Close", "", self.close)], width=px(420), height=px(420))
        self.list_entries("")

    def list_entries(self, words: str) -> None:
        self._entries.show_blocks(
            tuple(map(_entry, search(words, self._session.own_terms))) or (Text(("No entry has those words.",)),)
        )

    def look_up(self, name: str) -> None:
        self._search.setText(name)
        self._search.selectAll()
        self._search.setFocus()


def show_glossary(parent: QWidget, session: Session, name: str = "") -> None:
    dialog = parent.findChild(Glossary) or Glossary(parent, session)
    dialog.show()
    dialog.activateWindow()
    dialog.look_up(name)
    dialog.list_entries(name)
