"""A notice leaves the foot of a slide free."""

import pytest

from tests.course import go_to


@pytest.mark.parametrize("command", ["present", "edit-lesson"])
def test_a_notice_keeps_clear_of_the_numbers_and_the_footer(app, command):
    go_to(app, "06-pac", "Which examples matter?")
    app.command(command)
    app.settle()
    app.session.tell("Wrote the file.")
    banner = app.window.pictures.banner
    assert banner.isVisible() and banner.geometry().bottom() < banner.parent().height() / 3
