"""What a legend tells apart must differ on a black and white printer too."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtGui import QImage, QPainter

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.legend import legend_lines
from pac_explorer.figures.theme import LOOKS, PALETTES, Look, Theme
from pac_explorer.files.chapters import course
from pac_explorer.files.lesson_file import open_lesson
from pac_explorer.scene import setup_edits
from pac_explorer.scene.scene import MOST_RIVALS
from pac_explorer.views.captions import captioned_figure, picture
from pac_explorer.views.charts.catalog import CHARTS
from pac_explorer.views.charts.curve import CURVE
from pac_explorer.views.runs import run_for
from tests.views.charted import scene_with

pytestmark = pytest.mark.usefixtures("qapp")


def swatch(role, theme):
    image = QImage(60, 44, QImage.Format.Format_RGBA8888)
    image.fill(theme.colour("paper"))
    with QPainter(image) as painter:
        legend_lines(Ink(painter, theme, page=True), 0, 2, 200, [(role, "")])
    return np.frombuffer(bytes(image.bits()), np.uint8).reshape(44, 60, 4)[..., :3] @ [0.299, 0.587, 0.114]


def alike(one, other, theme):
    """Unless a fifth of what either inks differs by a step of grey that is easy to see."""
    first, second = swatch(one, theme), swatch(other, theme)
    inked = (abs(first - first[0, 0]) > 4) | (abs(second - second[0, 0]) > 4)
    return (abs(first - second) > 24).sum() < 0.2 * inked.sum()


@cache
def pairs():
    figures = [captioned_figure(run_for(scene_with(chart)), "chart").figure for chart in CHARTS]
    scenes = [page.scene for path in course() for page in open_lesson(path).pages]
    scenes.append(
        setup_edits.pin(scene_with(CURVE), scene_with(CURVE).target).showing(flipped=True, version_space=True)
    )
    figures += [picture(run_for(scene)) for scene in scenes if scene.m <= 200]
    legends = [{role for role, _ in getattr(figure, "legend", ())} for figure in figures]
    legends += [{f"series-{number}" for number in range(MOST_RIVALS + 2)}, {"passed", "failed", "unsure", "unanswered"}]
    # D is a smooth shading under all else, which any area darkens and edges. Only the other D could be taken for it.
    found = {pair for roles in legends for pair in combinations(sorted(roles - {"density"}), 2)}
    return found | {("density", "test-density")}


def test_the_measure_finds_two_lines_that_differ_only_in_hue(monkeypatch):
    monkeypatch.setitem(LOOKS, "one", Look("blue", 2))
    monkeypatch.setitem(LOOKS, "other", Look("green", 2))
    assert alike("one", "other", Theme("light", 2))


@pytest.mark.parametrize("name", PALETTES)
def test_no_two_entries_of_a_legend_look_alike_in_grey(name):
    assert len(pairs()) > 100
    assert sorted(pair for pair in pairs() if alike(*pair, Theme(name, 2))) == []
