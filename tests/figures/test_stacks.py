"""Examples on one spot."""

import numpy as np
import pytest

from pac_explorer.figures.ink import Ink
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core.polygons import UNIT_SQUARE
from pac_explorer.views.captions import CaptionedFigure
from pac_explorer.views.graphics import Examples, Plane
from tests.figures.test_figures import pixels

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.fixture
def export(tmp_path, monkeypatch):
    """The counts that an image of these examples has, and how many pixels of + and of −."""
    written, write = [], Ink.text
    monkeypatch.setattr(Ink, "text", lambda *args: (written.append(args[3:6:2]), write(*args)))

    def paint(X, y):
        image = pixels(tmp_path, CaptionedFigure(Plane(UNIT_SQUARE, [Examples(X, y)]), []))
        colours = (Theme().colour(name).getRgb()[:3] for name in ("blue", "orange"))
        areas = [int((np.abs(image - colour).sum(axis=2) < 60).sum()) for colour in colours]
        return [each for each in written if each[0].startswith("×")], areas

    return paint


@pytest.mark.parametrize("minus", [2, 5_000, 999_990])
def test_both_labels_show_with_their_counts(export, minus):
    X = np.array([(0.2, 0.2), (9.0, 9.0), (0.5, 0.5)]).repeat([1, 1, 1 + minus], axis=0)
    counts, areas = export(X, np.arange(len(X)) < 3)
    assert counts == [("×1", "blue"), (f"×{minus:,}", "orange")] and min(areas) > 30


def test_a_crowd_too_dense_to_count_still_shows_both_labels(export):
    X = np.tile(np.random.default_rng(0).random((5_000, 2)), (20, 1))
    counts, (plus, minus) = export(X, np.arange(len(X)) >= 5_000)
    assert not counts and minus > 0.7 * plus > 1_000


@pytest.mark.parametrize("m", [2_000, 100_000])
def test_points_that_are_only_close_get_no_counts(export, m):
    X = 0.5 + 0.05 * np.random.default_rng(0).random((m, 2))
    assert not export(X, X[:, 0] > 0.52)[0]
