"""Figures as SVG, small enough for thousands to share one file. Qt writes the strokes, and this module shrinks them."""

import html
import re
from collections.abc import Callable, Hashable, Iterator
from itertools import groupby
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from PySide6.QtCore import QBuffer, QIODevice, QPointF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from pac_explorer.figures.ink import Ink, MeasuredFont, PaintMark
from pac_explorer.figures.paint import paint_figure
from pac_explorer.figures.theme import Look, Theme
from pac_explorer.model.core.sample import Array
from pac_explorer.views.graphics import Figure

_GEOMETRY = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d", "points")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]+(?:e-?[0-9]+)?")
_UNTURNED = "matrix(1,0,0,1,0,0)"


class Album:
    """The SVG pictures of one web page, and what they share: styles, marks, clips and images."""

    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self._pictures: dict[str, int] = {}
        self._styles: dict[str, int] = {}
        self._shared: dict[tuple[str, str], int] = {}  # by the tag, and all that follows its id
        self._marks: dict[Look, str] = {}
        self._images: dict[Hashable, str] = {}

    def add(self, figure: Figure, size: QSizeF, shown: QSizeF | None = None) -> int:
        """Records a figure, laid out in `size` and cropped to `shown`, and returns the number of its picture."""
        strokes = self._record(lambda ink: paint_figure(ink, QRectF(QPointF(), size), figure))
        shown = shown or size
        svg = f'<svg viewBox="0 0 {shown.width():.0f} {shown.height():.0f}">{strokes}</svg>'
        return self._pictures.setdefault(svg, len(self._pictures))

    @property
    def pictures(self) -> list[str]:
        return list(self._pictures)

    @property
    def shared(self) -> str:
        styles = "".join(f".s{number}{{{style}}}" for style, number in self._styles.items())
        parts = "".join(f'<{tag} id="d{number}"{rest}</{tag}>' for (tag, rest), number in self._shared.items())
        return f"<style>{styles}</style><defs>{parts}</defs>"

    def styled(self, style: dict[str, str]) -> str:
        rules = ";".join(f"{key}:{value}" for key, value in style.items())
        return f'class="s{self._styles.setdefault(rules, len(self._styles))}"'

    def mark(self, look: Look, paint: PaintMark) -> str:
        if look not in self._marks:
            self._marks[look] = self._share("g", f">{self._record(lambda ink: paint(ink, 0, 0, look))}")
        return self._marks[look]

    def image(self, rect: QRectF, image: QImage) -> str:
        """Qt would encode it as a PNG anew for each picture."""
        key = rect.getRect(), image.cacheKey()
        if key not in self._images:
            self._images[key] = self._record(lambda ink: ink.painter.drawImage(rect, image))
        return self._images[key]

    def _share(self, tag: str, rest: str) -> str:
        return f"d{self._shared.setdefault((tag, rest), len(self._shared))}"

    def _record(self, paint: Callable[[Ink], object]) -> str:
        buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        generator.setOutputDevice(buffer)
        with QPainter(generator) as painter:
            ink = _WebInk(painter, self)
            paint(ink)
        root = ElementTree.fromstring(bytes(buffer.data().data()))
        clips = {
            f"url(#{clip.get('id')})": self._share("clipPath", f"><path {_geometry(clip[0])}/>")
            for clip in root.iterfind(".//{*}clipPath")
        }
        groups = []
        for (clip, place), strokes in groupby(self._strokes(root[-1], {}, ink.written), lambda stroke: stroke[:2]):
            inner = "".join(markup for *_, markup in strokes)
            if place:
                inner = f"<g {place}>{inner}</g>"
            groups.append(f'<g clip-path="url(#{clips[clip]})">{inner}</g>' if clip else inner)
        return "".join(groups)

    def _strokes(self, node: Element, state: dict[str, str], written: list[str]) -> Iterator[tuple[str, str, str]]:
        """Each with its clip, and with its transform and opacity. Qt repeats its whole state at every change."""
        tag = node.tag.partition("}")[2]
        state = state | node.attrib
        if tag == "g":
            for child in node:
                yield from self._strokes(child, state, written)
            return
        place = [f'{key}="{state[key]}"' for key in ("transform", "opacity") if state.get(key, _UNTURNED) != _UNTURNED]
        if tag == "text":
            markup = written[int(node.text or "")]
        elif tag == "image":
            source = node.get("{http://www.w3.org/1999/xlink}href")
            image = self._share(tag, f' {_geometry(node)} preserveAspectRatio="none" href="{source}">')
            markup = f'<use href="#{image}"/>'
        else:
            style = {key: value for key, value in state.items() if key.startswith(("fill", "stroke"))}
            markup = f"<{tag} {self.styled(style)} {_geometry(node)}/>"
        yield state.get("clip-path", ""), " ".join(place), markup


def _geometry(node: Element) -> str:
    text = " ".join(f'{key}="{node.attrib[key].strip()}"' for key in _GEOMETRY if key in node.attrib)
    return _DECIMAL.sub(lambda number: f"{round(float(number[0]), 1):g}", text)


class _WebInk(Ink):
    """Text, images and marks are written here. Qt only keeps their place in the order, with a number."""

    def __init__(self, painter: QPainter, album: Album) -> None:
        super().__init__(painter, album.theme, page=True)
        self._album, self.written = album, list[str]()

    def _write(self, markup: str) -> None:
        self.painter.setPen(self.theme.colour("ink"))
        self.painter.drawText(QPointF(), str(len(self.written)))
        self.written.append(markup)

    def text(self, x: float, y: float, text: str, face: MeasuredFont, colour: str = "ink", anchor: float = 0.0) -> None:
        """Its length is given, since the reader's font is not the one that it was laid out in."""
        if text:
            style = {"fill": self.theme.hex(colour), "font-size": f"{face.pixels}px"}
            style["font-weight"] = str(face.font.weight().value)
            width = face.width(text)
            place = f'x="{x - anchor * width:.0f}" y="{y + face.rise:.0f}" textLength="{width:.0f}"'
            fitted = place if len(text) == 1 else f'{place} lengthAdjust="spacingAndGlyphs"'
            self._write(f"<text {self._album.styled(style)} {fitted}>{html.escape(text)}</text>")

    def image(self, rect: QRectF, image: QImage) -> None:
        self._write(self._album.image(rect, image))

    def marks(self, places: Array, look: Look, paint: PaintMark) -> None:
        """The player sets a copy at each place."""
        if len(places):
            at = " ".join(map(str, places.round().astype(int).ravel().tolist()))
            self._write(f'<g data-mark="{self._album.mark(look, paint)}" data-at="{at}"></g>')
