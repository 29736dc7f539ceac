"""What reaches a paint device: each run of text and each formula, with its place and size.

It listens below the painter, so it measures the same whichever code lays the text out.
"""

from dataclasses import dataclass
from unittest.mock import patch

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QImage, QPaintDevice, QPaintEngine, QPainter, QTextItem

from pac_explorer.figures.latex import TypesetFormula

FORMULA = "\ufffc"  # stands for a typeset formula among the texts
_FORMULA_SIZE = 16  # what a formula counts as, at a theme's scale of 1, unless the painter shrinks it


@dataclass
class Written:
    """A run of text in one font, or a formula. `box` is around the letters, in the device's pixels."""

    text: str
    box: QRectF
    pixels: float
    clip: QRectF | None
    baseline: float
    font: QFont | None = None


class _Listener(QPaintEngine):
    def __init__(self):
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.written = []
        self._run = None  # the last text: where it starts and ends, its letters, and its baseline, size and weight

    def drawTextItem(self, start, item):
        """Qt paints a run in items, one for each script and fallback font. They are joined again here."""
        font, text, left = item.font(), item.text().replace("\u00a0", " "), start.x()
        text = text.replace("\u2060", "").replace("\u200b", "")
        right, line = left + item.width(), (start.y(), font.pixelSize(), font.weight(), font.family())
        if self._run and self._run[3] == line and abs(self._run[1] - left) < 0.5:
            left, text = self._run[0], self._run[2] + text
            self.written.pop()
        self._run = left, right, text, line
        metrics, pixels = QFontMetricsF(font), font.pixelSize()
        spaces = [text[: len(text) - len(text.lstrip())], text[len(text.rstrip()) :]]
        if item.renderFlags() & QTextItem.RenderFlag.RightToLeft:
            spaces.reverse()
        left += metrics.horizontalAdvance(spaces[0])
        right -= metrics.horizontalAdvance(spaces[1])
        middle = start.y() - metrics.capHeight() / 2
        self.note(
            text.strip(), QRectF(left, middle - 0.45 * pixels, right - left, 0.9 * pixels), pixels, start.y(), font
        )

    def note_formula(self, formula, x, baseline, pixels):
        self._run = None
        box = QRectF(x, baseline - formula.ascent, formula.width, formula.ascent + formula.descent)
        self.note(FORMULA, box, pixels * self.painter().transform().m11(), baseline)

    def note(self, text, box, pixels, baseline, font=None):
        painter = self.painter()
        transform = painter.transform()
        clip = transform.mapRect(painter.clipBoundingRect()) if painter.hasClipping() else None
        self.written.append(Written(text, transform.mapRect(box), pixels, clip, transform.map(0.0, baseline)[1], font))

    def type(self):
        return QPaintEngine.Type.User

    def _ignore(self, *_):
        return True

    begin = end = _ignore

    def _skip(self, *_):
        pass

    updateState = drawPath = drawPolygon = drawLines = drawRects = drawEllipse = drawPoints = _skip
    drawImage = drawPixmap = drawTiledPixmap = _skip


class _Device(QPaintDevice):
    def __init__(self):
        super().__init__()
        self.listener, self._like = _Listener(), QImage(8, 8, QImage.Format.Format_RGB32)

    def paintEngine(self):
        return self.listener

    def metric(self, metric):
        return self._like.metric(metric)


def written_by(paint, formula_scale=1.0):
    """All that `paint` writes with the painter that it is given."""
    device = _Device()

    def note_formula(formula, painter, x, baseline):
        device.listener.note_formula(formula, x, baseline, round(_FORMULA_SIZE * formula_scale))

    with patch.object(TypesetFormula, "paint", note_formula), QPainter(device) as painter:
        paint(painter)
    return [each for each in device.listener.written if each.text]
