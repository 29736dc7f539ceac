"""What the Export dialog starts on, and what it previews."""

from PySide6.QtWidgets import QComboBox, QLabel

from tests.ui.driver import find, pick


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


def test_lecture_notes_are_previewed_as_an_upright_page(app, tmp_path):
    def preview(dialog):
        pick(dialog, "Format", "PDF lecture notes")
        app.settle()
        return dialog.findChild(QLabel, "card").pixmap().size()

    open_text(app, tmp_path)
    size = in_export(app, preview)
    assert size.height() > size.width() > 0


def test_a_text_without_a_preview_is_described_once(app):
    def texts(dialog):
        pick(dialog, "What", "Trials as CSV")
        app.settle()
        return [each.text() for each in dialog.findChildren(QLabel)]

    app.push("Random")
    app.analyse("Trials")
    assert sum("One row for each trial" in each for each in in_export(app, texts)) == 1
