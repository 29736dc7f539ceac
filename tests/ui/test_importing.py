"""What the preview of a data file says, and what is left to say after it."""

from PySide6.QtWidgets import QPlainTextEdit, QTableWidget

from pac_explorer.ui.data_commands import open_data
from tests.ui.driver import push

FRUIT = "weight,sugar,ripe\n120,8.5,yes\n\n150,9.1,yes\n170,,no\n90,4.2,no\n"


def test_the_preview_numbers_its_rows_as_its_notices_do(app, tmp_path):
    (path := tmp_path / "fruit.csv").write_text(FRUIT)

    def look(dialog):
        table = dialog.findChild(QTableWidget)
        assert "missing number: line 5" in dialog.findChild(QPlainTextEdit).toPlainText()
        assert [table.model().headerData(row, table.verticalHeader().orientation()) for row in range(4)] == list("2456")
        push(dialog, "Open")

    with app.dialogs(look):
        app.window.files.open(path)


def test_a_notice_comes_after_opening_only_if_there_was_no_preview(app, tmp_path):
    (path := tmp_path / "fruit.csv").write_text(FRUIT)
    with app.dialogs("Open"):
        app.window.files.open(path)
    assert app.scene.examples.m == 3 and "Left out" not in app.text
    open_data(app.window, app.session, path, preview=False, may_replace=lambda: True)
    assert "Left out" in app.text
