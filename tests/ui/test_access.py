"""The window for someone without a mouse, or with a screen reader."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from pac_explorer.files.chapters import built_in_homework, course
from pac_explorer.scene import setup_edits
from pac_explorer.ui.widgets.focus_ring import FocusRing
from tests.course import go_to
from tests.scene.online import played_online
from tests.ui.driver import FIVE_ROWS, access_faults, controls_of, spoken_name


def test_the_check_finds_a_control_without_a_name_and_one_out_of_reach(app):
    app.canvas.setAccessibleName("")
    next(each for each in controls_of(app.window) if spoken_name(each) == "Line").setFocusPolicy(Qt.FocusPolicy.NoFocus)
    assert [each.partition(":")[0] for each in access_faults(app.window)] == ["no name", "out of reach"]


def test_every_control_of_a_scene_has_a_name_and_is_reached_by_tab(app):
    bits = setup_edits.for_trials(None, class_id="monotone-disjunction", n=4, m=5)
    for scene in (
        app.scene,
        setup_edits.for_trials(None, noise=0.1, m=20).showing(panel="proof", chart="trials", trials=20),
        setup_edits.for_trials(None, class_id="decision-list", n=4, m=8).showing(panel="algorithm", chart="reduction"),
        played_online(bits).showing(chart="mistakes"),
    ):
        app.load(scene)
        app.unfold()
        app.settle()
        assert access_faults(app.window) == []
    app.keys("F5", "W")
    assert access_faults(app.window) == []


def test_so_has_a_chart_that_is_a_table_on_the_stage(app):
    app.load(setup_edits.for_trials(None, class_id="monotone-disjunction", n=4, m=8).showing(chart="test-rows"))
    app.keys("F5")
    app.settle()
    assert [spoken_name(each) for each in controls_of(app.window)] == ["The chart's table"]


def test_so_has_every_control_of_a_lesson_and_of_its_editor(app):
    seen = set()
    for path in (course()[1], course()[3], course()[5], built_in_homework()):
        app.window.files.open(path)
        if app.document.needs_name:
            app.give_name("Ann")
        for index, page in enumerate(app.document.lesson.pages):
            kinds = page.ask.kind, *(ask.kind for ask in (page.task.asks if page.task else ()))
            if not seen.issuperset(kinds):
                seen.update(kinds)
                app.document.turn_to(index)
                app.settle()
                assert access_faults(app.window) == [], page.title
    app.keys("Ctrl+Shift+E")
    for preview in ("Slides", "Reading", "Scene"):
        app.push(preview)
        assert access_faults(app.window) == [], preview


@pytest.mark.parametrize("command", ["export", "shortcuts", "controls", "time-limit", "own-learner", "paste"])
def test_so_has_every_control_of_a_dialog(app, command):
    found = []
    QApplication.clipboard().setText("a,b,c,label\n1.5,2,3,yes\n")
    with app.dialogs(lambda dialog: (found.extend(access_faults(dialog)), dialog.reject())):
        app.session.actions[command].trigger()
    assert found == []


@pytest.mark.parametrize("command", ["manual", "glossary"])
def test_so_has_every_control_of_the_help(app, command):
    app.session.actions[command].trigger()
    assert access_faults(app.window.findChild(QDialog)) == []


def test_every_stop_of_tab_can_be_seen(app):
    app.load(setup_edits.for_trials(None, m=20).showing(chart="curve"))
    assert access_faults(app.window) == []
    for _ in controls_of(app.window):
        QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Tab)
        focused = app.window.focusWidget()
        edge = focused.mapTo(app.window, QPoint(focused.width() // 2, focused.mask().boundingRect().top()))
        assert app.window.grab(QRect(edge, edge)).toImage().pixelColor(0, 0) == app.session.theme.colour("blue")
        assert [each.parent() for each in app.window.findChildren(FocusRing) if each.isVisible()] == [focused]


def test_a_lesson_and_its_editor_bring_back_a_hidden_left_panel(app):
    app.keys("F9")
    go_to(app, "vocabulary", "A spam filter")
    assert "Which words occur in every spam message?" in app.text
    app.keys("F9")
    assert "Which words" not in app.text
    app.keys("Ctrl+Shift+E")
    assert app.source.isVisible()


def test_after_the_stage_the_picture_is_back_above_its_chart(app):
    app.load(setup_edits.for_trials(None, m=20).showing(chart="curve"))
    app.keys("F5", "F5")
    assert app.canvas.isVisible() and app.chart.isVisible()


@pytest.mark.parametrize("keys", [(), ("F5",)])
def test_keys_draw_with_the_pen_and_then_go_back_to_the_picture(app, keys):
    app.keys(*keys, "D")
    pictures = app.window.pictures
    for key, held in (("Right", "No"), ("Up", "Shift"), ("Up", "Shift"), ("Left", "No"), ("Return", "No")):
        QTest.keyClick(
            app.window.focusWidget(), getattr(Qt.Key, f"Key_{key}"), getattr(Qt.KeyboardModifier, f"{held}Modifier")
        )
        app.session.refresh()
    line, ring = pictures.pen.strokes
    assert len(line) == 3 and line[0].x() == line[2].x() and line[2].y() < line[0].y() and len(ring) > 20
    assert app.scene.examples.m == 0
    QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Escape)
    assert not pictures.pen.active and app.window.focusWidget() is pictures.current and len(pictures.pen.strokes) == 2


def test_a_rule_can_be_picked_on_the_stage_without_a_mouse(app):
    app.keys("Ctrl+2")
    app.type(FIVE_ROWS)
    app.session.edit(lambda scene: setup_edits.with_spec(scene, "decision-list"))
    app.keys("F5", "PgDown", "W")
    while not app.session.run.frame.choices:
        app.keys("PgDown")
    rule = app.session.run.frame.choices[-1]
    app.push("Pick the next")
    menu = QApplication.activePopupWidget()
    menu.actions()[-1].trigger()
    menu.close()
    assert app.scene.picks == rule.picks


def test_a_screen_reader_is_told_what_the_picture_and_the_chart_show(app, monkeypatch):
    monkeypatch.setattr("pac_explorer.ui.widgets.basics.QAccessible.isActive", lambda: True)
    app.place(plus=[(0.3, 0.3)], minus=[(0.8, 0.8)])
    assert "2 examples, 1 + and 1 −" in app.canvas.accessibleDescription()
    app.load(setup_edits.for_trials(None, class_id="conjunction", n=3, m=9).showing(chart="curve"))
    assert "A table with 9 examples" in app.table.accessibleDescription()
    assert "true error" in app.chart.accessibleDescription()


def test_the_menus_always_have_the_same_entries_and_grey_those_that_do_not_apply(app):
    def listed(menu):
        menu.aboutToShow.emit()
        return [each for action in menu.actions() for each in (listed(action.menu()) if action.menu() else [action])]

    def commands():
        found = [each for title in app.window.menuBar().actions() for each in listed(title.menu())]
        return {each.objectName(): each.isEnabled() for each in found if each.objectName()}

    assert [each.text() for each in app.window.menuBar().actions()] == ["&File", "&Edit", "&View", "&Help"]
    first = commands()
    assert set(first) == {f"{name}-action" for name in app.session.actions}
    assert not first["add-row-action"] and not first["next-page-action"] and first["snap-action"]
    go_to(app, "conjunctions", "Birds")
    app.keys("PgDown")
    in_a_lesson = commands()
    assert list(in_a_lesson) == list(first) and app.document.page.title == "Mammals"
    assert in_a_lesson["next-marked-action"] and in_a_lesson["next-page-action"] and not in_a_lesson["snap-action"]
    app.keys("Ctrl+L")
    at_home = commands()
    assert list(at_home) == list(first) and at_home["open-action"] and not at_home["clear-action"]


@pytest.mark.parametrize("place", ["Learn", "Teach"])
def test_so_has_every_control_of_the_first_page_of_a_place(app, place):
    app.push(place)
    assert access_faults(app.window) == []
