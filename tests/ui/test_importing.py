"""What the preview of a data file says, and what is left to say after it."""

from PySide6.QtWidgets import QPlainTextEdit, QTableWidget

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
