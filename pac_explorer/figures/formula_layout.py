"""ziamath, made safe for any formula that a teacher types. Importing it takes a while, so nothing else does."""

from typing import Any
from xml.etree.ElementTree import Element

import ziamath
from ziamath.nodes.mrow import Mrow

ziamath.config.svg2 = False  # QtSvg would drop the glyphs

MOST_CHARACTERS = 2_000
_PLACED_WITH_CARE, _MOST_SYMBOLS_PLACED = 500, 3_000


class _Row(Mrow, tag="mrow"):  # type: ignore[misc, call-arg]
    """A row is laid out twice, first to size its brackets. Rows inside it did the same, which took exponential time."""

    placed = 0

    def _get_height_nostretch(self, line: list[Element], **options: Any) -> Any:
        _Row.placed += len(line)
        if _Row.placed > _MOST_SYMBOLS_PLACED:
            raise OverflowError
        # Inside a first pass, the size of a bracket moves only its exponent, and a deep formula can do without that.
        return (
            (0, 0)
            if options.get("nostretch") and _Row.placed > _PLACED_WITH_CARE
            else super()._get_height_nostretch(line, **options)
        )


def laid_out(latex: str, pixels: float, colour: str, inline: bool) -> Element | None:
    """SVG, or None for LaTeX that cannot be read or is too large for a page."""
    _Row.placed = 0
    if len(latex) > MOST_CHARACTERS:
        return None
    try:
        svg: Element = ziamath.Latex(latex, size=pixels, color=colour, inline=inline).svgxml()
    except Exception:  # its parser raises whatever comes to hand
        return None
    return svg
