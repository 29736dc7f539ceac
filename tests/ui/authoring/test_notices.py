from pac_explorer.ui.widgets.banner import Banner


def test_a_notice_is_shown_once_beside_a_page_without_a_picture(app, tmp_path):
    (path := tmp_path / "words.md").write_text("## Words\n\nNothing but text.\n")
    app.window.files.open(path)
    app.keys("Ctrl+Shift+E")
    app.settle()
    app.session.tell("Something has happened.")
    assert sum(each.isVisible() for each in app.window.findChildren(Banner)) == 1
