import json
import subprocess
import sys

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QComboBox, QListWidget, QPlainTextEdit, QPushButton

from pac_explorer.files.chapters import course
from pac_explorer.files.preferences import Preferences, load_preferences
from pac_explorer.files.scene_file import open_scenes
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.ui.application import offer_recovery
from pac_explorer.ui.recovery import orphans
from pac_explorer.ui.window import Window
from tests.ui.driver import FIVE_ROWS, LEFT, PLAIN, find, pick, push, wait_until

FLOWERS = "length;width;mass;kind\n1,0;2,0;5;rose\n1,5;2,5;6;rose\n4,0;1,0;;tulip\n5,0;3,0;9;lily\n"


def test_save_and_open_bring_back_both_scenes(app, browse, tmp_path):
    app.click(0.5, 0.5)
    app.push("Table")
    app.type(FIVE_ROWS)
    assert "•" in app.window.windowTitle()
    browse(tmp_path / "work")
    app.keys("Ctrl+S")
    assert app.window.windowTitle() == "work – PAC Explorer"
    app.keys("Ctrl+N")
    assert app.scene.examples.m == 0
    assert app.window.files.recent == [tmp_path / "work.pac"]
    browse(tmp_path / "work.pac")
    app.keys("Ctrl+O")
    assert "h = z₂ ∧ z₅" in app.text and app.document.history.scenes.used[0].examples.m == 1


def test_closing_with_unsaved_work_asks_and_a_failed_save_keeps_the_window(app, browse, tmp_path):
    app.click(0.5, 0.5)
    with app.dialogs("Cancel"):
        assert not app.window.close()
    browse(tmp_path / "no such folder" / "work.pac")
    with app.dialogs("Save", "OK") as said:
        assert not app.window.close()
    assert "Cannot write" in said[1]
    browse(tmp_path / "work.pac")
    with app.dialogs("Save"):
        assert app.window.close()
    assert open_scenes(tmp_path / "work.pac").scene.examples.m == 1 and not list(orphans())


@pytest.mark.parametrize(
    "content, cause", [("{", "damaged"), (json.dumps({"format": "pac-explorer scene", "version": 99}), "newer")]
)
def test_a_refused_scene_leaves_the_open_one_alone(app, tmp_path, content, cause):
    app.click(0.5, 0.5)
    (path := tmp_path / "bad.pac").write_text(content)
    with app.dialogs("OK") as said:
        app.window.files.open(path)
    assert cause in said[0] and app.scene.examples.m == 1


def test_a_dropped_file_is_previewed_with_its_choices(app, tmp_path):
    (path := tmp_path / "flowers.csv").write_text(FLOWERS, encoding="utf-16")

    def choose(dialog):
        outcome = dialog.findChild(QPlainTextEdit)
        assert "rose" in outcome.toPlainText() and dialog.dataset is None
        pick(dialog, "Counts as +", "rose")
        assert "ine 4" in outcome.toPlainText() and dialog.dataset.sample.m == 3
        dialog.findChild(QListWidget).item(2).setCheckState(Qt.CheckState.Unchecked)
        push(dialog, "Open")

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    with app.dialogs(choose):
        app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    assert app.scene.planar and app.scene.names == ("length", "width")
    assert app.verdict == "✓ Consistent with all 4 examples" and "h = [1, 1.5] × [2, 2.5]" in app.text


def test_the_preview_overrules_row_names_and_declares_codes_categorical(app, browse, tmp_path):
    rows = "".join(f"{70 + 3 * i},{i * 4 % 11},{i % 2},{int(i % 11 < 3)}\n" for i in range(14))
    (path := tmp_path / "codes.csv").write_text("Customer ID,size,side,class\n" + rows)

    def choose(dialog):
        outcome, columns = dialog.findChild(QPlainTextEdit), find(dialog, QListWidget, "Learn from")
        assert "'Customer ID' as row names" in outcome.toPlainText()
        columns.item(0).setCheckState(Qt.CheckState.Checked)
        assert dialog.dataset.sample.names == ("Customer ID", "size", "side")
        columns.item(0).setCheckState(Qt.CheckState.Unchecked)
        push(dialog, "Numbers are categories")
        assert "under “Categorical columns”" in outcome.toPlainText() and dialog.dataset is None
        categorical = find(dialog, QListWidget, "Categorical columns")
        assert [categorical.item(index).text() for index in range(categorical.count())] == ["size"]
        categorical.item(0).setCheckState(Qt.CheckState.Checked)
        push(dialog, "Open")

    browse(path)
    with app.dialogs(choose):
        app.keys("Ctrl+O")
    assert app.scene.bits and app.scene.names == (*(f"size={code}" for code in range(11)), "side")
    assert app.scene.sample.row_names[:2] == ("70", "73")


def test_pasted_columns_beyond_two_go_to_the_table_with_a_strip_plot(app):
    QApplication.clipboard().setText("a\tb\tc\tlabel\n1.5\t2\t3\tyes\n2\t1\t4\tyes\n9\t9\t9\tno\n")
    with app.dialogs("Open"):
        app.keys("Ctrl+V")
    assert app.scene.n == 3 and app.table.isVisible() and "every interval" in app.text
    app.type("1.75 1.5 3.5 -")
    app.keys("Return")
    assert app.verdict == "✗ No rectangle is consistent"


def test_a_large_file_is_read_in_the_background(app, tmp_path):
    (path := tmp_path / "large.csv").write_text("".join(f"{i}.5,{i % 7}.25,{i % 2}\n" for i in range(40_000)))

    def wait_and_open(dialog):
        wait_until(lambda: dialog.dataset)
        push(dialog, "Open")

    with app.dialogs(wait_and_open):
        app.window.files.open(path)
    assert app.scene.examples.m == 40_000


def test_the_export_dialog_writes_figures_and_text_and_copies(app, browse, tmp_path):
    app.push("Random")
    app.analyse("Trials")

    def export(what, button, size=None, kind=None):
        def answer(dialog):
            pick(dialog, "What", what)
            if size:
                pick(dialog, "Size in pixels", size)
            if kind:
                pick(dialog, "Format", kind)
            push(dialog, button)

        with app.dialogs(answer):
            app.keys("Ctrl+E")

    browse(tmp_path / "trials")
    export("Trials", "Save…", "1024x768")
    assert QImage(str(tmp_path / "trials.png")).size().toTuple() == (1024, 768)
    export("Trials as CSV", "Save…")
    assert len((tmp_path / "trials.csv").read_text().splitlines()) == 1001
    export("Hypothesis as LaTeX", "Copy")
    assert r"\times" in QApplication.clipboard().text()
    export("The plane", "Copy")
    assert QApplication.clipboard().image().width() < 1200
    browse(tmp_path / "typed.svg")
    export("The proof", "Save…")
    assert "union bound" in (tmp_path / "typed.svg").read_text("utf-8") and not list(tmp_path.glob("typed.svg.*"))
    app.window.files.open(course()[2])
    browse(tmp_path / "deck")
    export("The lesson", "Save…", kind="PDF slides")
    assert len(PdfReader(tmp_path / "deck.pdf").pages) > 10
    browse(tmp_path / "page")
    export("The lesson", "Save…", kind="Web page")
    assert (tmp_path / "page.html").read_text("utf-8").count("<article") == len(app.document.pages)


def test_settings_last_and_a_damaged_file_is_no_obstacle(app, home):
    app.session.actions["dark"].trigger()
    app.keys("Ctrl+]")
    assert load_preferences(home / "settings.json") == Preferences("dark", 1.1)
    (home / "settings.json").write_text('{"format": "pac-explorer settings", "version": 1, "theme": "projector"}')
    assert Window().session.theme.name == "projector"
    (home / "settings.json").write_text("[[[")
    assert Window().session.theme.name == "light"


TWO_WINDOWS = """
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from pac_explorer.ui.application import prepare
from pac_explorer.ui.window import Window

application, windows = prepare(), [Window(), Window()]
for count, window in zip((2, 3), windows):
    window.show()
    for i in range(count):
        QTest.mouseClick(window.pictures.canvas.viewport(), Qt.LeftButton, pos=QPoint(50 + 40 * i, 100))
timer = QTimer(interval=50)
timer.timeout.connect(lambda: all(each.recovery.path.exists() for each in windows) and print("kept", flush=True))
timer.start()
application.exec()
"""


def test_two_killed_windows_are_both_recovered_but_living_ones_are_left_alone(app):
    with subprocess.Popen([sys.executable, "-c", TWO_WINDOWS], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "kept\n"
            assert not list(orphans())
        finally:
            process.kill()
    with app.dialogs("Later", "Later"):
        offer_recovery(app.window)
    with app.dialogs("Recover", "Recover"):
        offer_recovery(app.window)
    documents = [window.session.document for window in Window.open_windows]
    assert sorted(each.scene.examples.m for each in documents) == [2, 3]
    assert all(each.scratch.modified for each in documents) and not list(orphans())


def test_reopening_the_open_file_and_saving_keeps_the_newer_work(app, browse, tmp_path):
    browse(tmp_path / "work.pac")
    app.click(0.2, 0.2)
    app.keys("Ctrl+S")
    app.click(0.6, 0.6)
    with app.dialogs("Save"):
        app.keys("Ctrl+O")
    assert app.scene.examples.m == open_scenes(tmp_path / "work.pac").scene.examples.m == 2


def test_pasted_points_are_added_and_a_doubtful_comma_is_not_guessed(app):
    app.click(0.5, 0.5)
    QApplication.clipboard().setText("0,1,+\n1,0,-\n")
    app.keys("Ctrl+V")
    assert app.scene.planar and app.scene.examples.X[1:].tolist() == [[0, 1], [1, 0]]
    QApplication.clipboard().setText("1,000\t2\t+\n")
    with app.dialogs("Cancel"):
        app.keys("Ctrl+V")
    assert app.scene.examples.m == 3


def test_two_bare_columns_are_pasted_as_points_and_come_into_view(app):
    app.click(0.5, 0.5)
    app.session.show(window=UNIT_SQUARE)
    QApplication.clipboard().setText("10.1\t20.2\n10.4\t20.7\n10.9\t20.3\n")

    def as_negatives(dialog):
        assert find(dialog, QComboBox, "Label column").currentText() == "none: all are +"
        pick(dialog, "Label column", "none: all are −")
        push(dialog, "Open")

    with app.dialogs(as_negatives):
        app.keys("Ctrl+V")
    assert app.scene.examples.y.tolist() == [True, False, False, False]
    assert all(app.canvas.viewport().rect().contains(app.pixel(*point)) for point in app.scene.examples.X)


def test_the_preview_can_read_a_file_in_another_encoding(app, tmp_path):
    (path := tmp_path / "years.csv").write_bytes("año,b,label\n0.5,1,+\n".encode("utf-16-be"))

    def choose(dialog):
        pick(dialog, "Encoding", "Unicode (utf-8)")
        assert not find(dialog, QPushButton, "Open").isEnabled()
        pick(dialog, "Encoding", "Unicode (utf-16-be)")
        push(dialog, "Open")

    with app.dialogs(choose):
        app.window.files.open(path)
    assert app.scene.names == ("año", "b")
