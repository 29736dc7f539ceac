"""The preview of a data file, with every choice filled in. A large file is read in the background."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QProgressBar,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from pac_explorer.files.importing import DataSource, Examined, could_be_categories, examine
from pac_explorer.files.tables import Choices, Dataset
from pac_explorer.jobs.background import Jobs
from pac_explorer.model.core.notation import counted
from pac_explorer.ui.dialogs.asking import Dialog, main_button
from pac_explorer.ui.session import Session
from pac_explorer.ui.widgets.basics import button, column, named, row, set_shown, titled

_BYTES_READ_AT_ONCE = 100_000
_MOST_VALUES, _MOST_PREVIEWED = 200, 60
_SAME_LABELS = {"none: all are +": True, "none: all are −": False}
_ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16-le": "Unicode",
    "utf-16-be": "Unicode",
    "cp1252": "Western",
    "mac-roman": "Western",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese",
    "big5": "Chinese",
    "cp932": "Japanese",
    "euc-jp": "Japanese",
    "cp949": "Korean",
}


class ImportDialog(Dialog):
    """Shows how a data file or pasted text will be read, and lets the user change that. It gives `dataset`."""

    def __init__(self, parent: QWidget, session: Session, content: Path | str, only_in_doubt: bool = False) -> None:
        super().__init__(parent, f"Open {content.name if isinstance(content, Path) else 'pasted examples'}")
        status = content.stat() if isinstance(content, Path) and content.is_file() else None
        self._small = (status.st_size if status else len(str(content))) < _BYTES_READ_AT_ONCE
        self._origin = DataSource(content, status.st_mtime if status else 0)
        self._choices = Choices()
        self._theme = session.theme
        self._jobs = Jobs(self, self._refresh)
        self._only_in_doubt = only_in_doubt
        self._for_plane = session.scene.planar and isinstance(content, str)
        self._examined: Examined | None = None
        self.dataset: Dataset | None = None

        self._sheet, self._label = named(QComboBox(), "Sheet"), named(QComboBox(), "Label column")
        self._positive, self._negative = named(QComboBox(), "Counts as +"), named(QComboBox(), "Counts as −")
        self._header = named(QCheckBox("Row 1 holds names"), "Row 1 holds names")
        tip = "For boolean classes: a column of at most 10 whole numbers gives one variable for each"
        self._boolean = named(QCheckBox("Numbers are categories"), "Numbers are categories", tip)
        self._columns = named(QListWidget(), "Learn from", "Two real columns go to the plane")
        tip = "Tick a column whose numbers are codes: it gives one bit for each value, however many there are"
        self._categorical = named(QListWidget(), "Categorical columns", tip)
        self._categorical_part = titled(self._categorical)
        self._preview = named(QTableWidget(), "The first rows")
        self._preview.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self._preview.setTabKeyNavigation(False)
        self._preview.setCornerButtonEnabled(False)
        self._outcome = named(QPlainTextEdit(readOnly=True), "What will be read")
        self._outcome.setFixedHeight(self._theme.px(84))
        self._reading = named(QProgressBar(textVisible=False, maximum=0), "Reading")
        self._open = main_button("Open", self.accept)
        self._encoding = named(QComboBox(), "Encoding", "Choose another if names look wrong")
        self._encoding.addItem("automatic", None)
        for encoding, script in _ENCODINGS.items():
            self._encoding.addItem(f"{script} ({encoding})", encoding)
        self._sheet_part, self._encoding_part = titled(self._sheet), titled(self._encoding)
        choosers = [titled(each) for each in (self._label, self._positive, self._negative, self._columns)]
        ticks = [self._categorical_part, self._boolean, self._header]
        side = column(self._sheet_part, *choosers, *ticks, self._encoding_part)
        side.setFixedWidth(self._theme.px(210))
        buttons = [button("Cancel", "", self.reject), self._open]
        self.fill(
            row(side, column(self._preview, self._outcome, self._reading)), buttons=buttons, width=860, height=540
        )
        self._sheet.activated.connect(self._choose_sheet)
        self._encoding.activated.connect(self._choose_encoding)
        self._label.activated.connect(self._choose_label)
        self._positive.activated.connect(lambda: self._choose_within(positive=self._positive.currentData()))
        self._negative.activated.connect(lambda: self._choose_within(negative=self._negative.currentData()))
        self._header.clicked.connect(self._choose_header)
        self._boolean.clicked.connect(lambda: self._choose(boolean=self._boolean.isChecked()))
        self._columns.itemChanged.connect(self._choose_columns)
        self._categorical.itemChanged.connect(lambda: self._choose_within(categorical=_ticked(self._categorical)))
        self.finished.connect(self._jobs.close)
        self._refresh()

    def _choose(self, **changes: Any) -> None:
        self._choices = replace(self._choices, **changes)
        self._refresh()

    def _choose_within(self, **changes: Any) -> None:
        """The label stays the one on show, whatever these changes would suggest."""
        label = self._examined.survey.label if self._examined else None
        self._choose(label=label, **changes)

    def _choose_label(self) -> None:
        chosen = self._label.currentData()
        label, same = (None, chosen) if isinstance(chosen, bool) else (chosen, None)
        self._choose(label=label, same_label=same, positive=None, negative=None, columns=None)

    def _choose_encoding(self) -> None:
        self._origin = replace(self._origin, encoding=self._encoding.currentData())
        self._choices = Choices()
        self._refresh()

    def _choose_sheet(self) -> None:
        self._origin = replace(self._origin, sheet=self._sheet.currentData())
        self._choices = Choices()
        self._refresh()

    def _choose_header(self) -> None:
        header = self._header.isChecked()
        self._choose(header=header, label=None, positive=None, negative=None, columns=None, categorical=())

    def _choose_columns(self) -> None:
        self._choose_within(columns=_ticked(self._columns))

    def _refresh(self) -> None:
        patience = 5.0 if self._small else 0.0
        with self._jobs.round():
            job = self._jobs.result("import", examine, self._origin, self._choices, self._for_plane, patience=patience)
        self.dataset = job.value.dataset if job.value else None
        self._open.setEnabled(self.dataset is not None)
        set_shown(self._reading, job.running)
        if self._only_in_doubt and not job.running:
            self._only_in_doubt = False
            if self.dataset and _beyond_doubt(self.dataset):
                self.accept()
                return
        if job.value and job.value is not self._examined:
            self._examined, self._choices = job.value, job.value.choices
            self._fill(job.value)
        elif not job.value and not job.running:
            self._examined = None
            self._preview.setRowCount(0)
        is_text = isinstance(self._origin.content, Path) and not self._sheet.count()
        set_shown(self._encoding_part, is_text)
        set_shown(self._categorical_part, self._categorical.count())
        set_shown(self._sheet_part, self._sheet.count() > 1)
        if self.dataset:
            outcome = _described(self.dataset)
        elif job.value:
            outcome = job.value.problem
        else:
            outcome = job.refusal or "Reading…"
        self._outcome.setPlainText(outcome)

    def _fill(self, examined: Examined) -> None:
        survey = examined.survey
        values = examined.survey.label_values[:_MOST_VALUES]
        _offer(self._sheet, examined.sheets, examined.sheet)
        _offer(self._label, survey.column_names, survey.label)
        for text, sign in _SAME_LABELS.items():
            self._label.addItem(text, sign)
            if sign is self._choices.same_label:
                self._label.setCurrentIndex(self._label.count() - 1)
        for chooser in (self._positive, self._negative):
            chooser.setEnabled(survey.label is not None)
        if not self._origin.encoding:
            self._encoding.setItemText(0, f"automatic ({examined.encoding})")
        _offer(self._positive, values, self._choices.positive or survey.positive, "choose…" if values else "")
        _offer(self._negative, values, self._choices.negative, "every other value" if values else "")
        self._header.setChecked(survey.header)
        names = [name for name in survey.column_names if name != survey.label]
        _offer_ticks(self._columns, names, survey.columns)
        _offer_ticks(self._categorical, survey.number_columns, self._choices.categorical)

        shown = [(i, name) for i, name in enumerate(survey.column_names) if i < _MOST_PREVIEWED or name == survey.label]
        self._preview.clear()
        self._preview.setRowCount(len(survey.preview))
        self._preview.setColumnCount(len(shown))
        self._preview.setVerticalHeaderLabels([str(line) for line in survey.preview_lines])
        self._preview.setHorizontalHeaderLabels(
            [name + (" (row names)" if name in survey.row_name_columns else "") for _, name in shown]
        )
        for place, (position, name) in enumerate(shown):
            if name == survey.label:
                colour = self._theme.colour("blue")
            else:
                colour = self._theme.colour("ink" if name in survey.columns else "faint")
            for line, cells in enumerate(survey.preview):
                item = QTableWidgetItem(cells[position][:80])
                item.setForeground(colour)
                self._preview.setItem(line, place, item)
        self._preview.resizeColumnsToContents()


def _described(dataset: Dataset) -> str:
    sample = dataset.sample
    variables = counted(sample.n, "bit" if sample.bits else "real variable")
    if sample.planar:
        where = "the plane"
    elif sample.as_points:
        where = "the line"
    else:
        where = "the table"
    lines = [f"{counted(sample.m, 'example')}, {len(sample.positives):,} positive, of {variables}, for {where}."]
    lines += dataset.notices
    if could_be_categories(sample):
        lines.append("For the boolean classes, tick “Numbers are categories”.")
    return "\n".join(lines)


def _beyond_doubt(dataset: Dataset) -> bool:
    if dataset.in_doubt or len(dataset.notices) > 4:
        return False
    return dataset.sample.planar or not could_be_categories(dataset.sample)


def _ticked(ticks: QListWidget) -> tuple[str, ...]:
    items = [ticks.item(index) for index in range(ticks.count())]
    return tuple(item.text() for item in items if item.checkState() == Qt.CheckState.Checked)


def _offer_ticks(ticks: QListWidget, names: Sequence[str], ticked: Sequence[str]) -> None:
    """The items stay if the names do, since one of them may be handling a click."""
    ticks.blockSignals(True)
    if list(names) != [ticks.item(index).text() for index in range(ticks.count())]:
        ticks.clear()
        for name in names:
            QListWidgetItem(name, ticks)
    for index, name in enumerate(names):
        ticks.item(index).setCheckState(Qt.CheckState.Checked if name in ticked else Qt.CheckState.Unchecked)
    ticks.blockSignals(False)


def _offer(box: QComboBox, values: Sequence[str], current: str | None, nothing: str = "") -> None:
    box.clear()
    if nothing:
        box.addItem(nothing, None)
    for value in values:
        box.addItem(value[:80], value)
    box.setCurrentIndex(max(0, box.findData(current)))
