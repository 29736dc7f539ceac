"""What the Export dialog starts on, and what it previews."""

from PySide6.QtWidgets import QComboBox

from tests.ui.driver import find


def in_export(app, look):
    seen = []
    with app.dialogs(lambda dialog: seen.append(look(dialog)) or dialog.reject()):
        app.keys("Ctrl+E")
    return seen[0]


def offered(dialog):
    what = find(dialog, QComboBox, "What")
    return what.currentText(), [what.itemText(place) for place in range(what.count())]


def open_text(app, tmp_path):
    (path := tmp_path / "words.md").write_text("## Words\n\nNothing but text.\n")
    app.window.files.open(path)
    app.settle()


def test_a_page_of_text_offers_no_picture(app, tmp_path):
    open_text(app, tmp_path)
    assert in_export(app, offered) == ("The lesson", ["The lesson", "The whole course"])


def test_it_starts_on_an_enlarged_chart(app):
    app.push("Random")
    app.analyse("Trials")
    assert in_export(app, offered)[0] == "The plane"
    app.command("enlarge-chart")
    assert in_export(app, offered)[0] == "Trials"
