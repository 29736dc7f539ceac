"""The manual, from the files that ship with the product."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from pac_explorer.files.manual import Section, anchor_of, manual_pages, title_of
from pac_explorer.markup.breaks import without_marks
from pac_explorer.markup.parsing import parse
from pac_explorer.ui.dialogs.asking import Dialog
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, named, row
from pac_explorer.ui.widgets.text_view import TextView


class Manual(Dialog):
    """The pages of the manual, with a list of them and a search. Links lead only from one page to another."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Manual")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._texts = manual_pages()
        self._pages = named(QListWidget(), "Pages")
        self._view = named(TextView(session, links=True), "The manual")
        self._pages.addItems([title_of(page) for page in self._texts])
        self._pages.currentRowChanged.connect(self._show)
        self._view.anchorClicked.connect(self._follow)
        self._search = named(QLineEdit(placeholderText="Find on this page"), "Find on this page")
        self._search.returnPressed.connect(self._find)
        side = column(self._pages, self._search)
        side.setFixedWidth(session.theme.px(210))
        self.fill(row(side, self._view), buttons=[button("Close", "", self.close)], width=1_000, height=660)
        self._pages.setCurrentRow(0)

    def _show(self, index: int) -> None:
        self._view.show_blocks(parse(list(self._texts.values())[index]))

    def _find(self) -> None:
        if not self._view.find_words(self._search.text()):
            self._view.moveCursor(QTextCursor.MoveOperation.Start)
            self._view.find_words(self._search.text())

    def _follow(self, url: QUrl) -> None:
        self.turn_to(url.fileName(), url.fragment())

    def turn_to(self, page: str, anchor: str) -> None:
        if page in self._texts:
            self._pages.setCurrentRow(list(self._texts).index(page))
        document = self._view.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            if block.blockFormat().headingLevel() and anchor_of(without_marks(block.text())) == anchor:
                top = document.documentLayout().blockBoundingRect(block).top()
                self._view.verticalScrollBar().setValue(round(top))


def show_manual(window: QWidget, session: Session, section: Section | None = None) -> None:
    manual = window.findChild(Manual) or Manual(window, session)
    manual.show()
    manual.activateWindow()
    if section:
        manual.turn_to(section.page, anchor_of(section.heading))
