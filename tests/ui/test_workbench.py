"""The sidebar, the picture and the analysis pane, as a newcomer meets them."""

import math

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider, QWidget

from pac_explorer.figures.theme import PALETTES
from pac_explorer.files.glossary import glossary
from pac_explorer.scene import starters
from pac_explorer.ui.widgets.fitting_scroll import FittingScroll
from pac_explorer.ui.widgets.icons import IconButton
from pac_explorer.views.analyses.catalog import ANALYSES
from tests.course import go_to
from tests.ui.driver import FIVE_ROWS, RIGHT, find


def on_screen(widget):
    return QRect(widget.mapToGlobal(QPoint(0, 0)), widget.size())


def is_whole(widget):
    return widget.visibleRegion().boundingRect().size() == widget.size()


def test_the_first_screen_says_what_pac_means_and_each_example_opens(app):
    assert "Probably approximately correct" in app.text and "h = false" not in app.text
    verdicts = []
    with app.dialogs():
        for starter in starters.STARTERS:
            app.push(starter.name)
            verdicts.append(app.verdict[0])
        app.push("The five-row table")
    assert verdicts == list("✓✓✓✗✗") and "h = z₂ ∧ z₅" in app.text and not app.document.scratch.modified


def test_an_example_can_be_undone_if_it_replaces_work(app):
    app.place(plus=[(0.3, 0.3)])
    app.command("example-xor")
    assert app.scene.examples.m == 4 and "Undo brings it back" in app.text
    app.keys("Ctrl+Z")
    assert app.scene.examples.m == 1


def test_the_sample_complexity_and_the_vc_dimension_of_half_planes_need_no_examples(app):
    app.pick("Hypothesis class H", "Half-spaces")
    app.analyse("VC dimension")
    assert "The VC dimension is 3" in app.text
    app.analyse("Sample complexity")
    assert f"VC bound, d = 3 {math.ceil(240 * math.log2(130)):,}" in app.text
    app.fill("Error ε", "1/20")
    assert f"VC bound, d = 3 {math.ceil(480 * math.log2(260)):,}" in app.text
    app.session.show(trials=100)
    app.push("Measure with random examples")
    assert app.scene.draws_on and "only for this target" in app.text


def test_a_conjunction_is_chosen_from_the_plane_and_learned_from_typed_rows(app):
    app.pick("Hypothesis class H", "Conjunctions")
    app.type(FIVE_ROWS)
    assert app.scene.domain == "table" and "h = z₂ ∧ z₅" in app.text


def test_the_tool_for_minus_needs_no_second_button(app):
    app.push("Add −")
    app.click(0.3, 0.3)
    app.click(0.6, 0.6, RIGHT)
    assert app.scene.examples.y.tolist() == [False, True]


def test_a_click_in_a_random_sample_only_asks(app):
    app.place(plus=[(0.1, 0.1)])
    app.push("Random")
    drawn = app.scene.without_view()
    for spot in ((0.5, 0.5), (0.8, 0.8), tuple(drawn.sample.X[0])):  # the second is on a handle of the target
        app.click(*spot)
        assert app.scene.view.probe == pytest.approx(spot, abs=0.005) and ", h says" in app.text
    app.type("+")
    app.keys("Ctrl+A", "Up", "F", "Del")
    assert app.scene.without_view() == drawn and "Choose Edit this sample" in app.text
    app.push("Edit this sample")
    app.click(0.05, 0.95)
    app.push("By hand")
    assert app.scene.sample.m == 1
    app.push("Random")
    assert app.scene.sample.m == 11


@pytest.mark.parametrize("analysis", ANALYSES.values(), ids=lambda each: each.id)
def test_beside_each_analysis_the_unit_square_has_480_pixels(app, analysis):
    app.load(starters.rectangles().showing(trials=20))
    app.analyse(analysis.name)
    assert analysis.question_in(app.session.run) in app.text
    side = app.pixel(1, 1) - app.pixel(0, 0)
    assert min(side.x(), -side.y()) >= 480


def test_the_picture_does_not_move_when_the_verdict_changes(app):
    corners = set()
    for plus, minus in (([], []), ([(0.2, 0.2), (0.8, 0.8)], []), ([], [(0.5, 0.5)])):
        app.place(plus, minus)
        app.settle()
        corners.add(app.canvas.mapToGlobal(app.pixel(0, 1)).toTuple())
    assert app.verdict.startswith("✗") and len(corners) == 1


def test_in_a_narrow_window_the_pane_is_a_tab_and_the_goal_stays_in_sight(app):
    app.window.resize(800, 560)
    app.load(starters.noise().showing(trials=20))
    app.command("analysis-trials")
    app.settle()
    app.settle()
    assert app.chart.isVisible() and not app.canvas.isVisible()
    assert all(is_whole(find(app.window, QLineEdit, name)) for name in ("Error ε", "Failure probability δ"))
    app.push("Picture")
    assert app.canvas.isVisible() and not app.chart.isVisible()
    app.window.resize(1_000, 560)
    app.settle()
    assert app.canvas.isVisible() and app.chart.isVisible()


def test_a_drag_of_the_slider_for_epsilon_is_one_undo_step(app):
    app.push("Random")
    slider = find(app.window, QSlider, "Error ε")
    slider.setSliderDown(True)
    for stop in (5, 3):
        slider.setValue(stop)
    slider.setSliderDown(False)
    assert app.scene.epsilon == 0.01
    app.keys("Ctrl+Z")
    assert app.scene.epsilon == 0.1 and app.scene.draws_on


@pytest.mark.parametrize("size", [(1280, 720), (800, 560)])
def test_a_popover_never_covers_the_picture(app, size):
    app.window.resize(*size)
    app.settle()
    for name in ("True error", max(glossary(), key=lambda name: len(glossary()[name].meaning))):
        app.session.term_wanted.emit(name)
        popover = QApplication.activePopupWidget()
        assert not on_screen(popover).intersects(on_screen(app.canvas))
        assert on_screen(app.window).contains(on_screen(popover))
    popover.close()


def test_the_theme_follows_the_system_until_one_is_chosen(app):
    def system_turns(scheme):
        QGuiApplication.styleHints().colorSchemeChanged.emit(scheme)
        return app.window.grab().toImage().pixelColor(640, 5).name()

    assert system_turns(Qt.ColorScheme.Dark) == PALETTES["dark"]["paper"]
    assert system_turns(Qt.ColorScheme.Light) == PALETTES["light"]["paper"]
    app.command("light")
    assert system_turns(Qt.ColorScheme.Dark) == PALETTES["light"]["paper"]


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("palette", PALETTES.values(), ids=list(PALETTES))
def test_explanations_and_links_have_the_contrast_that_wcag_asks_for(palette):
    for text, ground in (("muted", "paper"), ("muted", "panel"), ("blue", "paper"), ("blue", "panel")):
        darker, lighter = sorted(luminance(palette[each]) for each in (text, ground))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (text, ground)


def test_every_icon_on_show_is_drawn_and_has_a_tooltip(app):
    seen = set()
    for scene in (starters.xor(), starters.five_rows(), starters.rectangles().showing(chart="curve")):
        app.load(scene)
        for each in filter(QWidget.isVisible, app.window.findChildren(IconButton)):
            image = each.icon().pixmap(17, 17).toImage()
            assert any(image.pixelColor(x, y).alpha() for x in range(17) for y in range(17)), each.accessibleName()
            assert each.toolTip()
            seen.add(each.accessibleName())
    assert {"Add +", "Add a row", "Play or pause", "Enlarge"} <= seen
    assert find(app.window, QAbstractButton, "Resample").text() == "Resample"


def test_whatever_replaces_examples_out_of_sight_says_so(app):
    app.place(plus=[(0.3, 0.3)])
    app.push("Random")
    app.push("Edit this sample")
    assert "That replaced" not in app.text
    app.push("Copy to By hand")
    assert "That replaced your examples by hand. Undo" in app.text
    app.push("Random")
    app.session.show(trials=20)
    app.analyse("Trials")
    app.push("Switch to Random")
    assert "That replaced your edited sample. Undo" in app.text


def test_a_choice_that_is_too_long_for_the_sidebar_ends_with_an_ellipsis(app):
    box = find(app.window, QComboBox, "Algorithm")
    assert box.shown_text() == "Tightest fit"
    box.setItemText(box.currentIndex(), "A learner with a name that no sidebar could hold whole")
    assert box.shown_text().startswith("A learner") and box.shown_text().endswith("…")
    assert box.fontMetrics().horizontalAdvance(box.shown_text()) < box.width()


@pytest.mark.parametrize(
    ("lesson", "title"), [("vocabulary", "Beat the learner"), ("mistake", "The Halving algorithm")]
)
def test_a_side_column_with_room_to_spare_has_no_scroll_bar(app, lesson, title):
    app.window.resize(1280, 900)
    go_to(app, lesson, title)
    for chart in ("", "compare", ""):  # the remarks get a border beside an analysis, and lose it again
        app.session.show(chart=chart)
        for _ in range(5):
            app.settle()
        assert not any(each.verticalScrollBar().isVisible() for each in app.window.findChildren(FittingScroll))
