"""The glossary, to search and read beside the scene."""

from itertools import chain

from PySide6.QtCore import Qt, QUrl
from PySide6.QtWidgets import QLineEdit, QWidget

from pac_explorer.files.glossary import Term, glossary, search, terms_in
from pac_explorer.markup.blocks import Block, Blocks, Boxed, Emphasised, Inline, LineBreak, Link, Text
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, named
from pac_explorer.ui.widgets.text_view import TextView
from pac_explorer.views.run import Run

_MOST_STATED = 4  # of the entries found, so many have their formal statement typeset


def _meaning(entry: Term) -> Text:
    """Its name, and below it its meaning with the other terms as links."""
    inlines: list[Inline] = [Emphasised("strong", (entry.name,)), LineBreak()]
    at = 0
    for start, end, term in terms_in(entry.meaning):
        if term != entry:
            inlines += [entry.meaning[at:start], Link(f"term:{term.name}", (entry.meaning[start:end],))]
            at = end
    return Text((*inlines, entry.meaning[at:]))


def _entry(entry: Term, in_full: bool, run: Run) -> Blocks:
    from pac_explorer.files.course_terms import introductions  # the first screen needs no lesson
    from pac_explorer.views.live.filling import filled

    blocks: list[Block] = [_meaning(entry)]
    found = introductions().get(entry)
    if found and in_full:
        blocks += filled(found.statement, run)  # which writes it in the chosen notation
    asides: list[Inline] = [f"Other names: {entry.other_names}. "] if entry.other_names else []
    if found:
        asides += ["See ", Link(f"page:{entry.name}", (found.where,)), "."]
    return (*blocks, Boxed("muted", (Text(tuple(asides)),))) if asides else tuple(blocks)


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
        self._entries.anchorClicked.connect(self._follow)
        px = session.theme.px
        self.fill(self._search, self._entries, buttons=[button("Close", "", self.close)], width=px(520), height=px(520))
        self.list_entries("")

    def list_entries(self, words: str) -> None:
        terms = search(words, self._session.own_terms)
        run = self._session.run
        entries = (_entry(term, bool(words) and place < _MOST_STATED, run) for place, term in enumerate(terms))
        self._entries.show_blocks(tuple(chain(*entries)) or (Text(("No entry has those words.",)),))

    def _follow(self, link: QUrl) -> None:
        from pac_explorer.files.course_terms import introductions

        if link.scheme() == "page":
            found = introductions()[glossary()[link.path()]]
            self._session.course_page_wanted.emit(found.path, found.index)
        elif link.scheme() == "term":
            self.look_up(link.path())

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
