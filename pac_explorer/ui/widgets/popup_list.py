"""A list that drops down, perhaps under a search field. The class chooser, the analyses and the search all use it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from pac_explorer.figures.ink import BODY, SMALL, Ink, font_of
from pac_explorer.figures.theme import Look, Theme
from pac_explorer.ui.platform import COMMANDING
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import lay_out, named
from pac_explorer.ui.widgets.narrow_box import NarrowBox

_PADDING, _PICTURE, _TITLE_LINE, _MARGIN = 8, 36, 19, 6
_MOST_HEIGHT = 560
_MOVING_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
_ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    """One entry of a popup list. Without `choose` it is greyed, and with nothing but a title it is a heading."""

    title: str
    detail: str = ""
    aside: str = ""
    choose: Callable[[], object] | None = None
    picture: Callable[[Ink, QRectF], None] | None = None
    current: bool = False

    @property
    def is_heading(self) -> bool:
        return not (self.choose or self.detail or self.aside)


class _RowPainter(QStyledItemDelegate):
    def __init__(self, parent: QObject, theme: Theme, width: int) -> None:
        super().__init__(parent)
        self._theme, self._width = theme, width
        self.rows: Sequence[Row] = ()

    def _indent(self, row: Row) -> int:
        return self._theme.px(2 * _PADDING + _PICTURE if row.picture else _PADDING)

    def height_of(self, row: Row) -> int:
        px = self._theme.px
        height = px(_TITLE_LINE)
        if row.detail:
            room = QRect(0, 0, self._width - self._indent(row) - px(_PADDING), 0)
            metrics = QFontMetrics(font_of(self._theme, SMALL).font)
            wrapped = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, row.detail).height()
            height += min(wrapped, 2 * metrics.lineSpacing())
        return max(height, px(_PICTURE) if row.picture else 0) + px(_PADDING)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(self._width, self.height_of(self.rows[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, theme, px = self.rows[index.row()], self._theme, self._theme.px
        rect = QRectF(option.rect)
        painter.save()
        ink = Ink(painter, theme)
        if option.state & QStyle.StateFlag.State_Selected:
            ink.box(rect, Look("blue", 0, 0.12), 6)
        left, right = rect.left() + self._indent(row), rect.right() - px(_PADDING)
        top = rect.top() + px(_PADDING) / 2
        if row.picture:
            side = px(_PICTURE)
            row.picture(ink, QRectF(rect.left() + px(_PADDING), round(rect.center().y() - side / 2), side, side))
        small = font_of(theme, SMALL)
        face = font_of(theme, SMALL if row.is_heading else BODY, bold=row.is_heading or row.current)
        middle = top + px(_TITLE_LINE) / 2
        aside = small.elided(row.aside, 0.55 * (right - left))
        ink.text(right, middle, aside, small, "muted", 1)
        title = face.elided(row.title, right - left - small.width(aside) - px(_PADDING))
        ink.text(left, middle, title, face, "ink" if row.choose else "muted")
        painter.setFont(small.font)
        painter.setPen(theme.colour("muted"))
        below = QRectF(left, top + px(_TITLE_LINE), right - left, rect.height() - px(_TITLE_LINE + _PADDING))
        painter.drawText(below, Qt.TextFlag.TextWordWrap, row.detail)
        painter.restore()


class PopupList(QFrame):
    """Shows the rows that `rows_for` gives for what is typed. With no `prompt` there is nothing to type in."""

    def __init__(
        self, session: Session, anchor: QWidget, rows_for: Callable[[str], Sequence[Row]], width: int, prompt: str = ""
    ) -> None:
        window = anchor.window()
        super().__init__(window, Qt.WindowType.Popup)
        self.setObjectName("popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)  # or a click on the anchor would open it again
        self._session, self._rows_for, self._anchor = session, rows_for, anchor
        self.setFixedWidth(min(session.theme.px(width), window.width() - 2 * _MARGIN))
        self._list = named(QListWidget(), anchor.accessibleName())
        self._list.setMouseTracking(True)
        self._list.setToolTip("")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self._painter = _RowPainter(self, session.theme, self.width() - 2 * _MARGIN - 14)
        self._list.setItemDelegate(self._painter)
        self._list.itemEntered.connect(self._point_at)
        self._list.itemClicked.connect(lambda item: self.choose(self._list.row(item)))
        self.field = named(QLineEdit(placeholderText=prompt), prompt)
        self.field.setToolTip("")
        lay_out(self, self.field, self._list, gap=_MARGIN, margins=(_MARGIN,))
        self.field.setVisible(bool(prompt))
        self.field.textChanged.connect(self._fill)
        for each in (self.field, self._list):
            each.installEventFilter(self)
        self._fill("")
        self.show()
        (self.field if prompt else self._list).setFocus()

    @property
    def rows(self) -> Sequence[Row]:
        return self._painter.rows

    def _fill(self, typed: str) -> None:
        self._list.clear()
        self._painter.rows = rows = self._rows_for(typed) or [Row("Nothing has those words.")]
        for row in rows:
            item = QListWidgetItem(". ".join(filter(None, (row.title, row.aside, row.detail))), self._list)
            if row.choose is None:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        usable = [index for index, row in enumerate(rows) if row.choose]
        current = [index for index in usable if rows[index].current and not typed]
        self._take_place(sum(map(self._painter.height_of, rows)))
        self._list.setCurrentRow([*current, *usable, -1][0])

    def _take_place(self, rows_height: int) -> None:
        """Below the anchor, or as far up as it must go to stay within the window."""
        window = self._anchor.window()
        room = QRect(window.mapToGlobal(QPoint(0, 0)), window.size()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        for_field = 0 if self.field.isHidden() else self.field.sizeHint().height() + _MARGIN
        most = min(self._session.theme.px(_MOST_HEIGHT), room.height())
        corner = self._anchor.mapToGlobal(QPoint(0, self._anchor.height() + 2))
        height = min(rows_height + for_field + 2 * _MARGIN + 4, most)
        if self.isVisible():  # the field stays where it is while the list changes
            self.resize(self.width(), min(height, room.bottom() - self.y()))
            return
        x = max(room.left(), min(corner.x(), room.right() - self.width()))
        self.setGeometry(x, min(corner.y(), room.bottom() - height), self.width(), height)

    def _point_at(self, item: QListWidgetItem) -> None:
        if self.rows[self._list.row(item)].choose:
            self._list.setCurrentItem(item)

    def choose(self, index: int) -> None:
        choose = self.rows[index].choose if index >= 0 else None
        if choose is None:
            return
        # A choice may show progress or a dialog. That would delete a closed list while Qt is still handling its click.
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self.close()
        try:
            choose()
        finally:
            self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in _ENTER_KEYS:
            self.choose(self._list.currentRow())
            return True
        if watched is self.field and event.key() in _MOVING_KEYS:
            QApplication.sendEvent(self._list, event)
            return True
        return False


def _is_typing(event: QKeyEvent) -> bool:
    return event.text().isalnum() and not event.modifiers() & COMMANDING


class PopupField(NarrowBox):
    """A field that looks like a drop-down list, and opens a `PopupList`."""

    def __init__(self, name: str, tip: str, open_list: Callable[[], PopupList]) -> None:
        super().__init__(name, tip)
        self._open_list = open_list
        self.addItem("")

    def display(self, text: str) -> None:
        if text != self.currentText():
            self.setItemText(0, text)

    def showPopup(self) -> None:
        self._open_list()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and _is_typing(event):
            event.accept()  # or a letter would choose a tool
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*_MOVING_KEYS[:2], *_ENTER_KEYS):
            self.showPopup()
        elif _is_typing(event):
            self._open_list().field.setText(event.text())
        else:
            super().keyPressEvent(event)
