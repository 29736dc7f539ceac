"""Explore, Learn and Teach each keep what is open in them."""

from pac_explorer.files.chapters import course
from pac_explorer.files.kinds import lessons_at
from pac_explorer.files.recovery import read_copy
from pac_explorer.lessons.document import Document, Place
from pac_explorer.resources import resource
from tests.ui.driver import push


def use_all_three(app):
    app.place(plus=[(0.3, 0.3), (0.6, 0.6)])
    app.push("Learn")
    app.push("1.2 Conjunctions and their relatives")
    app.document.turn_to(4)
    app.push("No")
    app.push("Teach")
    app.push("New lesson")
    app.append("My own words")


def test_the_chapters_hold_each_built_in_lesson_once():
    assert sorted(course()) == lessons_at(resource("lessons"))


def test_each_place_is_found_as_it_was_left(app):
    use_all_three(app)
    app.push("Explore")
    assert app.verdict == "✓ Consistent with all 2 examples"
    app.keys("Ctrl+Z")
    assert app.scene.examples.m == 1
    app.push("Learn")
    assert app.document.page.title == "Land animals" and app.document.page_scene.asking is None
    app.push("Teach")
    assert "My own words" in app.source.toPlainText() and app.scene.examples.m == 2


def test_a_scene_of_explore_becomes_a_page_of_the_lesson_in_teach(app):
    use_all_three(app)
    app.push("Explore")
    app.push("Random")
    app.keys("Ctrl+Shift+A")
    assert app.document.place is Place.TEACH
    assert [page.scene.draws_on for page in app.document.lesson.pages] == [False, True]


def test_quitting_shows_each_unsaved_thing_while_it_asks_about_it(app):
    use_all_three(app)
    app.push("Learn")
    on_show = []

    def discard(dialog):
        on_show.append((app.document.place, app.canvas.isVisible() or app.source.isVisible()))
        push(dialog, "Discard")

    with app.dialogs(discard, discard) as said:
        assert app.window.close()
    assert on_show == [(Place.TEACH, True), (Place.EXPLORE, True)]
    assert "the lesson" in said[0] and "in Explore" in said[1]


def test_quitting_from_a_lesson_asks_nothing_if_explore_is_untouched(app):
    app.push("Start or continue the course")
    app.keys("PgDown")
    app.push("Show the solution")
    with app.dialogs():
        assert app.window.close()


def test_editing_a_lesson_of_learn_asks_before_it_replaces_unsaved_work_in_teach(app):
    use_all_three(app)
    app.push("Learn")
    with app.dialogs("Cancel"):
        app.keys("Ctrl+Shift+E")
    assert app.document.place is Place.LEARN and not app.document.editing
    assert app.document.seen_from(Place.TEACH).page.text == "My own words"
    with app.dialogs("Discard"):
        app.keys("Ctrl+Shift+E")
    assert (app.document.place, app.document.editing, app.document.page.title) == (Place.TEACH, True, "Land animals")


def test_the_recovery_copy_holds_the_work_of_a_place_that_is_not_on_show(app):
    use_all_three(app)
    app.push("Learn")
    assert app.window.recovery.write()
    recovered = Document()
    read_copy(app.window.recovery.path).restore(recovered)
    teach = recovered.seen_from(Place.TEACH)
    assert (recovered.place, recovered.page.title) == (Place.LEARN, "Land animals")
    assert (teach.page.text, teach.lesson_unsaved, recovered.scratch.scene.examples.m) == ("My own words", True, 2)


def test_keys_on_the_first_page_of_a_place_do_not_reach_the_unseen_scene(app):
    app.place(plus=[(0.3, 0.3)])
    before = app.scene
    app.push("Learn")
    app.keys("Ctrl+Z", "Ctrl+D", "Ctrl+2", "Del", "F5")
    assert app.document.scratch.scene is before and not app.session.presenting


def test_a_lesson_of_the_course_is_adapted_in_teach(app):
    app.push("Teach")
    app.menu("Adapt a lesson of the course…", "9. Boosting")
    assert (app.document.place, app.document.editing, app.document.lesson.title) == (Place.TEACH, True, "9. Boosting")
    assert app.document.seen_from(Place.LEARN).lesson is None and not app.session.preferences.lesson


def test_a_change_on_disk_is_noticed_in_teach_though_learn_has_read_the_file(app, browse, tmp_path):
    use_all_three(app)
    browse(path := tmp_path / "mine.paclesson")
    app.keys("Ctrl+S")
    path.write_text(path.read_text("utf-8").replace("My own words", "A colleague's words"), "utf-8")
    app.push("Learn")
    app.window.files.open(path)
    app.push("Teach")
    with app.dialogs("Cancel") as said:
        app.keys("Ctrl+S")
    assert "changed on disk" in said[0]


def test_the_room_never_sees_the_unsaved_lesson_that_quitting_asks_about(app):
    use_all_three(app)
    app.push("Learn")
    app.keys("F5")
    with app.dialogs("Cancel"):
        assert not app.window.close()
    assert app.document.place is Place.TEACH and app.document.editing and not app.session.presenting


def test_in_the_editor_a_switch_of_the_domain_outlasts_a_turn_of_the_page_and_a_presentation(app):
    app.keys("Ctrl+Shift+A", "Ctrl+Shift+A")
    app.push("Scene")
    app.keys("Ctrl+2")
    app.type("110+011-")
    app.keys("Alt+Left", "Alt+Right")
    app.push("Explore")
    app.push("Teach")
    assert (app.scene.domain, app.scene.examples.m) == ("table", 2)
    app.keys("F5")
    assert app.document.page.scene.domain == app.scene.domain == "table"
