"""Exports, read back by other programs' parsers and by their pixels."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pac_explorer.cli.main import main
from pac_explorer.figures.export import write_figure
from pac_explorer.figures.ink import Ink, font_of
from pac_explorer.figures.mapping import still_mapping
from pac_explorer.figures.page import as_bytes
from pac_explorer.figures.plane import room_in
from pac_explorer.figures.prose import paint_prose
from pac_explorer.figures.theme import PALETTES, Theme
from pac_explorer.files.scene_file import save_scenes
from pac_explorer.model.concepts.box import Box
from pac_explorer.model.concepts.constant import Constant
from pac_explorer.model.concepts.formulas import Junction
from pac_explorer.model.core.errors import InputError
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.model.core.sample import Sample
from pac_explorer.scene import setup_edits
from pac_explorer.scene.history import Scenes
from pac_explorer.scene.scene import Scene
from pac_explorer.views.captions import CaptionedFigure, captioned_figure
from pac_explorer.views.charts.catalog import CHARTS
from pac_explorer.views.charts.curve import CURVE
from pac_explorer.views.graphics import Examples, Plane, Region
from pac_explorer.views.runs import run_for
from pac_explorer.views.text import Paragraph
from tests.figures.painted import written_by
from tests.views.charted import scene_with

pytestmark = pytest.mark.usefixtures("qapp")

SIZE = 800, 450
FIVE_ROWS = "01101 +\n11011 +\n11001 +\n00101 -\n11000 -\n"


def pixels(tmp_path, captioned):
    (path := tmp_path / "figure.png").write_bytes(as_bytes(captioned, Theme(), SIZE, ".png"))
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def colour_at(image, x, y):
    mapping = still_mapping(
        room_in(QRectF(14, 14, 772, 422), Plane(UNIT_SQUARE, ()), Theme(), True)[0], UNIT_SQUARE, True
    )
    return tuple(image[int(mapping.y(y)), int(mapping.x(x))])


def test_the_shading_is_where_the_two_concepts_disagree(tmp_path):
    none = Examples(np.zeros((0, 2)), np.zeros(0, bool))
    region = Region(Box((0.1, 0.1), (0.6, 0.6)), "error", Box((0.4, 0.4), (0.9, 0.9)))
    image = pixels(tmp_path, CaptionedFigure(Plane(UNIT_SQUARE, [region, none]), []))
    shaded = [colour_at(image, at, at)[1] < 230 for at in (0.05, 0.25, 0.5, 0.75, 0.95)]
    assert shaded == [False, True, False, True, False]


@pytest.mark.parametrize("count", [400, 100_000])
def test_examples_are_drawn_where_they_lie_however_many(tmp_path, count):
    X = np.random.default_rng(0).random((count, 2))
    image = pixels(tmp_path, CaptionedFigure(Plane(UNIT_SQUARE, [Examples(X, X[:, 1] > 0.5)]), []))
    blueness = image[..., 2] - image[..., 0]
    assert blueness[50:210, 220:580].mean() > 5 and blueness[240:400, 220:580].mean() < -5


@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart.id)
def test_every_chart_exports_as_vectors_and_as_pixels(tmp_path, chart):
    run = run_for(scene_with(chart))
    for suffix in (".svg", ".pdf", ".png"):
        write_figure(run, tmp_path / f"chart{suffix}", SIZE, partial(captioned_figure, what="chart"), Theme())
    tags = [element.tag.partition("}")[2] for element in ElementTree.parse(tmp_path / "chart.svg").iter()]
    assert tags.count("path") + tags.count("polyline") > 10 and "image" not in tags
    pdf = (tmp_path / "chart.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Subtype /Image" not in pdf
    image = Image.open(tmp_path / "chart.png")
    assert image.size == SIZE and np.asarray(image.convert("L"))[:, :500].std() > 8


@pytest.mark.parametrize("chart", [None, *CHARTS], ids=lambda chart: chart.id if chart else "picture")
def test_a_hidden_target_leaves_no_trace(chart):
    """Two targets that label all the draws alike must give the same bytes, or the same refusal."""
    scene = scene_with(chart or CURVE).showing(hide_target=True, panel="proof")
    scene = replace(scene, m=1, target=Constant(False))
    other = Box((0.0,) * scene.n, (0.01,) * scene.n) if not scene.bits else Junction(tuple(range(1, scene.n + 1)))

    def exported(scene):
        try:
            return as_bytes(captioned_figure(run_for(scene), "chart" if chart else "picture"), Theme(), SIZE, ".svg")
        except InputError as refusal:
            return str(refusal)

    assert exported(scene) == exported(replace(scene, target=other))
    if chart is None:
        assert exported(scene.showing(hide_target=False)) != exported(
            replace(scene, target=other).showing(hide_target=False)
        )


def test_awkward_names_stay_text_in_svg():
    names = ["=A1", "<b>x</b>", "a_b%"]
    scene = Scene.of(Sample.checked(np.ones((1, 3), bool), np.ones(1, bool), names))
    svg = ElementTree.fromstring(as_bytes(captioned_figure(run_for(scene)), Theme(), SIZE, ".svg"))
    assert all(name in svg.findtext("{*}desc") for name in names) and svg.find(".//{*}b") is None


def test_a_gif_has_a_frame_for_each_step_or_draw(tmp_path):
    (data := tmp_path / "five.txt").write_text(FIVE_ROWS)
    assert main(["figure", str(data), "--class", "monotone-conjunction", "-o", str(tmp_path / "steps.gif")]) == 0
    assert Image.open(tmp_path / "steps.gif").n_frames == 7
    save_scenes(tmp_path / "draws.pac", Scenes.of(setup_edits.for_trials(None, m=12)))
    assert main(["figure", str(tmp_path / "draws.pac"), "-o", str(tmp_path / "draws.gif"), "--size", "400x300"]) == 0
    assert (Image.open(tmp_path / "draws.gif").n_frames, Image.open(tmp_path / "draws.gif").size) == (13, (400, 300))


@pytest.mark.parametrize(
    "flags, cause",
    [
        (["-o", "a.bmp"], ".pdf, .svg"),
        (["--size", "9x9"], "1920x1080"),
        (["--size", ""], "1920x1080"),
        (["--chart", "pie"], "compare"),
    ],
)
def test_a_bad_figure_flag_names_its_cause(tmp_path, capsys, monkeypatch, flags, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "five.txt").write_text(FIVE_ROWS)
    assert main(["figure", "five.txt", "-o", "a.png", *flags]) == 2
    assert cause in capsys.readouterr().err and os.listdir() == ["five.txt"]


def test_a_figure_needs_no_display(tmp_path):
    (tmp_path / "five.txt").write_text(FIVE_ROWS)
    bare = {key: value for key, value in os.environ.items() if key not in ("DISPLAY", "QT_QPA_PLATFORM")}
    # Wine's desktop settings would crash Qt.
    start = "from PySide6.QtGui import QGuiApplication as A; A.setDesktopSettingsAware(False); import runpy; "
    command = [
        sys.executable,
        "-c",
        start + "runpy.run_module('pac_explorer', run_name='__main__')",
        "figure",
        "five.txt",
        "-o",
        "five.png",
    ]
    subprocess.run(command, cwd=tmp_path, env=bare, check=True)
    assert Image.open(tmp_path / "five.png").size == (1600, 900)


@pytest.mark.parametrize("name", PALETTES)
def test_text_colours_have_the_contrast_that_wcag_asks_for(name):
    def luminance(colour):
        channels = np.array(Theme(name).colour(colour).getRgbF()[:3])
        return np.where(channels <= 0.03928, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4) @ [
            0.2126,
            0.7152,
            0.0722,
        ]

    for colour in ("ink", "muted", "green", "orange", "blue"):
        darker, lighter = sorted([luminance(colour), luminance("paper")])
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, colour


@pytest.mark.parametrize("paragraph", [Paragraph("0.162", "large"), Paragraph("h = [0.123456, 12,345.678] × [1, 2]")])
@pytest.mark.parametrize("width", [70, 95, 130])
def test_a_number_is_never_broken_over_lines(qapp, paragraph, width):
    runs = written_by(lambda painter: paint_prose(Ink(painter, Theme(scale=2.0)), 0, 0, width, [paragraph]))
    numbers = [number for run in runs for number in re.findall(r"\d(?:[.,]?\d)*", run.text)]
    assert numbers == re.findall(r"\d(?:[.,]?\d)*", paragraph.text)


@pytest.mark.parametrize("flags", ["", "--no-caption --no-legend", "--chart labellings"])
@pytest.mark.parametrize("rows", ["0.2,0.3,+\n0.7,0.6,+\n0.9,0.1,-\n", "011 +\n001 -\n"])
def test_a_cropped_figure_has_no_wide_margin(rows, flags, tmp_path):
    (tmp_path / "a.txt").write_text(rows)
    assert main(["figure", str(tmp_path / "a.txt"), "-o", str(tmp_path / "a.png"), "--crop", *flags.split()]) == 0
    inked = np.argwhere(np.array(Image.open(tmp_path / "a.png").convert("L")) < 250)
    height, width = np.array(Image.open(tmp_path / "a.png")).shape[:2]
    assert inked.min(axis=0).max() < 80 and (np.array([height, width]) - inked.max(axis=0)).max() < 0.25 * width
    assert width * height < 1600 * 900


def test_a_figure_leaves_out_the_news_and_may_leave_out_its_caption_and_legend():
    run = run_for(setup_edits.for_trials(None, m=50))
    full, bare = captioned_figure(run), captioned_figure(run, caption=False, legend=False)
    assert "Consistent" in full.description and "Example 50" not in full.description
    assert ("target", "target c") in full.figure.legend and not (bare.text or bare.figure.legend)


def test_an_export_does_not_depend_on_what_was_painted_before(qapp):
    captioned = captioned_figure(run_for(setup_edits.for_trials(None, m=30)))
    first = as_bytes(captioned, Theme(), (400, 300), ".svg")
    image = QImage(200, 50, QImage.Format.Format_RGB32)
    for size in (10, 11, 12):
        with QPainter(image) as painter:
            Ink(painter, Theme()).text(10, 30, "0.2 x", font_of(Theme(), size))
        assert as_bytes(captioned, Theme(), (400, 300), ".svg") == first
