"""Frames as an animated GIF."""

import io
from collections.abc import Iterable, Sequence

from PySide6.QtGui import QImage

from pac_explorer.figures.page import Size, as_image
from pac_explorer.figures.theme import Theme
from pac_explorer.model.core import limits
from pac_explorer.model.core.budget import heartbeat
from pac_explorer.views.captions import CaptionedFigure

DEFAULT_SIZE = (960, 540)
_MOST_PIXELS = 1920 * 1200
_LAST_FRAME_MS = 2_500


def animate(frames: Sequence[CaptionedFigure], theme: Theme, size: Size, milliseconds: int) -> bytes:
    limits.require_at_most(size[0] * size[1], _MOST_PIXELS, "pixels in each frame of a GIF")

    def images() -> Iterable[QImage]:
        for index, captioned in enumerate(frames):
            heartbeat(index / len(frames))
            yield as_image(captioned, theme, size, frames)

    return gif(list(images()), milliseconds)


def gif(images: Sequence[QImage], milliseconds: int) -> bytes:
    """An animated GIF. One palette for all frames and no dithering: twenty times faster, and nothing flickers."""
    from PIL import Image

    def converted(image: QImage) -> Image.Image:
        rgb = image.convertToFormat(QImage.Format.Format_RGB888)
        return Image.frombytes(
            "RGB", (rgb.width(), rgb.height()), bytes(rgb.constBits()), "raw", "RGB", rgb.bytesPerLine()
        )

    width, height = images[0].width(), images[0].height()
    samples = [*images[:: max(1, len(images) // 4)], images[-1]]
    together = Image.new("RGB", (width, height * len(samples)))
    for index, image in enumerate(samples):
        together.paste(converted(image), (0, index * height))
    palette = together.quantize(255, Image.Quantize.MEDIANCUT)
    first, *rest = (converted(image).quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    output = io.BytesIO()
    durations = [milliseconds] * len(rest) + [_LAST_FRAME_MS]
    first.save(output, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=False)
    return output.getvalue()
