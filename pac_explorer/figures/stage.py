"""One beat laid out on a screen of any size. The projector and the slides both show this drawing."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF

from pac_explorer.figures.ink import PAPER, SMALL, Ink, font_of
from pac_explorer.figures.paint import least_height, paint_figure, still_layout
from pac_explorer.figures.plot import Spots
from pac_explorer.figures.prose import paint_prose, prose_height
from pac_explorer.figures.theme import CARDS, Look, Theme
from pac_explorer.markup.blocks import reads_right_to_left
from pac_explorer.views.board import Board
from pac_explorer.views.graphics import ExampleTable, Plane
from pac_explorer.views.passages import Passage, Wording
from pac_explorer.views.text import Paragraph

LEAST_TEXT = 1 / 30  # of the screen's height: what can be read from 15 metres
_LEAST_FOCUS = 0.34  # of its area
_MARGIN, _TITLE, _GAP, _PADDING, _CHIP_PADDING, _NUMBER = 16, 42, 9, 9, 6, 42
_NUMBER_GAP = 18
_MOST_DOTS = 14
_DIAGRAM_ROW = 31


def stage_theme(name: str, width: float, height: float) -> Theme:
    """Its smallest type is just large enough. A screen narrower than 4:3 counts as lower than it is."""
    return Theme(name, max(4, math.ceil(LEAST_TEXT * min(height, 0.8 * width) - 1e-9)) / SMALL, stage=True)


@dataclass(frozen=True)
class Layout:
    """Where the parts of a board go on one screen, and the wording and size of type that were chosen for it."""

    screen: QRectF
    theme: Theme
    figure: QRectF
    text: QRectF
    numbers: QRectF
    wording: Wording
    text_theme: Theme


def lay_out(board: Board, width: float, height: float, theme: Theme) -> Layout:
    """Of the arrangements and wordings that lose least, the first that fits. Text shrinks only if none does."""
    screen = QRectF(0, 0, width, height)
    ranked = []
    for place in _arrangements(board, screen, theme):
        hidden, cramped = _shortfall(board, place[0], theme)
        ranked += [((hidden, _cuts_a_formula(each), cramped), place, each) for each in board.wordings]
    ranked.sort(key=lambda choice: choice[0])
    scales = [0.92**step for step in range(16)]
    if board.figure is None:  # text that stands alone may grow
        scales = [1.35, 1.2, 1.1, *scales]
    for scale in scales:
        text_theme = replace(theme, scale=theme.scale * scale)
        for _, (figure, text, numbers), wording in ranked:
            spare = text.height() - _wording_height(wording, text.width(), text_theme)
            if spare >= 0:
                if board.figure is None:
                    text = text.translated(0, spare / 3)
                return Layout(screen, theme, figure, text, numbers, wording, text_theme)
    return Layout(screen, theme, *ranked[0][1], board.wordings[-1], text_theme)


def _cuts_a_formula(wording: Wording) -> bool:
    return any(each.leaves_out_parts for passage in wording for each in passage.paragraphs)


def _arrangements(board: Board, screen: QRectF, theme: Theme) -> Iterator[tuple[QRectF, QRectF, QRectF]]:
    """Places for the figure, the text and the numbers."""
    px, least = theme.px, _LEAST_FOCUS * screen.width() * screen.height()
    body = screen.adjusted(px(_MARGIN), px(_TITLE), -px(_MARGIN), -px(18 if board.footnote else 12))

    def beside(width: float) -> tuple[QRectF, QRectF, QRectF]:
        side = body.adjusted(width + px(14) if width else 0, 0, 0, 0)
        tall = px(_NUMBER) * len(_number_lines(board.numbers, side.width(), theme))
        figure = QRectF(body.left(), body.top(), width, body.height())
        return figure, side.adjusted(0, 0, 0, -tall), side.adjusted(0, side.height() - tall, 0, 0)

    def below(share: float) -> tuple[QRectF, QRectF, QRectF]:
        figure = QRectF(body.left(), body.top(), body.width(), max(share * body.height(), least / body.width()))
        rest = body.adjusted(0, figure.height() + px(6), 0, 0)
        wide = min(sum(_number_width(*each, theme) for each in board.numbers), 0.4 * rest.width())
        return (
            figure,
            rest.adjusted(0, 0, -wide - px(14 if wide else 0), 0),
            rest.adjusted(rest.width() - wide, 0, 0, 0),
        )

    narrowest = max(least / body.height(), min(body.height(), 0.5 * body.width()))
    if board.figure is None:
        figure, text, numbers = beside(0)
        yield figure, text.adjusted(px(24), 0, -px(24), 0), numbers
    elif not board.numbers and not any(any(passage.paragraphs for passage in each) for each in board.wordings):
        yield body, QRectF(body.bottomLeft(), body.bottomRight()), QRectF()
    elif isinstance(board.figure, Plane) and not board.figure.is_line:
        yield beside(max(narrowest, math.sqrt(least) + px(12)))  # the square itself is to be that large
    else:
        widths = [narrowest, max(narrowest, min(0.62 * body.width(), body.width() - px(175)))]
        yield from map(beside, widths if _argues(board) or isinstance(board.figure, ExampleTable) else widths[::-1])
        yield from map(below, (0.72, 0.62, 0.5))


def _argues(board: Board) -> bool:
    """Whether the slide has a proof or code, which needs a wide column more than the figure does."""
    return any(
        each.kind in ("lit", "failed") or passage.role == "proof"
        for passage in board.wordings[0]
        for each in passage.paragraphs
    )


def _shortfall(board: Board, rect: QRectF, theme: Theme) -> tuple[tuple[int, ...], tuple[bool, ...]]:
    """What of the figure would be out of sight here, and what would be cramped. The worst comes first."""
    if not isinstance(board.figure, ExampleTable):
        return (least_height(board.figure, rect.width(), theme) > rect.height(),), ()
    table = still_layout(board.figure, rect, theme)
    hidden = table.n - len(table.columns), table.m - len(table.rows) if table.m <= 10 else 0
    return hidden, (table.upright, table.tight and not _argues(board))


def _number_width(name: str, value: str, theme: Theme) -> float:
    return max(font_of(theme, SMALL).width(name), font_of(theme, 20, True).width(value)) + theme.px(_NUMBER_GAP)


def _number_lines(numbers: Sequence[tuple[str, str]], width: float, theme: Theme) -> list[list[tuple[str, str]]]:
    lines: list[list[tuple[str, str]]] = []
    for number in numbers:
        if lines and sum(_number_width(*each, theme) for each in (*lines[-1], number)) - theme.px(_NUMBER_GAP) <= width:
            lines[-1].append(number)
        else:
            lines.append([number])
    return lines


def _chips(passage: Passage, width: float, theme: Theme) -> list[QRectF]:
    """The places of a passage's buttons, side by side. One that is wider than the column wraps."""
    px = theme.px
    chips: list[QRectF] = []
    for offer in passage.offers:
        wide = min(width, font_of(theme).width(offer.text) + 2 * px(_CHIP_PADDING) + 2)
        chip = QRectF(
            0, px(4), wide, prose_height([Paragraph(offer.text)], wide - 2 * px(_CHIP_PADDING), theme) + px(3)
        )
        if chips:
            chip.moveTo(chips[-1].right() + px(4), chips[-1].top())
        if chips and chip.right() > width:
            chip.moveTo(0, chips[-1].bottom() + px(4))
        chips.append(chip)
    return chips


def _padding(passage: Passage, theme: Theme) -> int:
    return theme.px(_PADDING) if passage.role in CARDS else 0


def _passage_height(passage: Passage, width: float, theme: Theme) -> float:
    padding = _padding(passage, theme)
    return prose_height(passage.paragraphs, width - 2.3 * padding, theme) + 2 * padding + diagram_height(passage, theme)


def diagram_height(passage: Passage, theme: Theme) -> float:
    plot = passage.diagram
    if plot is None:
        return 0
    return theme.px(_DIAGRAM_ROW) * (plot.y.high - plot.y.low if plot.diagram else 4)


def _chips_height(passage: Passage, width: float, theme: Theme) -> float:
    return max((chip.bottom() for chip in _chips(passage, width, theme)), default=0)


def _wording_height(wording: Wording, width: float, theme: Theme) -> float:
    heights = [
        _passage_height(each, width, theme) + _chips_height(each, width, theme) for each in wording if each.paragraphs
    ]
    return sum(heights) + theme.px(_GAP) * max(len(heights) - 1, 0)


def paint_board(ink: Ink, layout: Layout, board: Board) -> None:
    paint_surroundings(ink, layout, board)
    if board.figure is not None:
        paint_figure(ink, layout.figure, board.figure)


def paint_surroundings(ink: Ink, layout: Layout, board: Board) -> Spots:
    """Paints all of a slide but its figure. Returns what can be clicked."""
    px, screen, small = ink.theme.px, layout.screen, font_of(ink.theme, SMALL)
    ink.box(screen, PAPER)
    room = screen.width() - 2 * px(_MARGIN) - _paint_progress(ink, screen, board.progress) - px(10)
    faces = [font_of(ink.theme, size, True) for size in (19, 17, 15, 13)]
    face = next((each for each in faces if each.width(board.title) <= room), faces[-1])
    anchor = 1 if reads_right_to_left(board.title) else 0
    ink.text(px(_MARGIN) + anchor * room, px(22), face.elided(board.title, room), face, anchor=anchor)
    ink.text(screen.right() - px(_MARGIN), screen.bottom() - px(9), board.footnote, small, "gold", 1)
    for index, line in enumerate(_number_lines(board.numbers, layout.numbers.width() + 1, ink.theme)):
        x, y = layout.numbers.left(), layout.numbers.top() + index * px(_NUMBER)
        spare = (layout.numbers.width() - sum(_number_width(*each, ink.theme) for each in line)) / len(line)
        for name, value in line:
            ink.text(x, y + px(11), name, small, "muted")
            ink.text(x, y + px(30), value, font_of(ink.theme, 20, True))
            x += _number_width(name, value, ink.theme) + min(max(spare, 0), px(24))
    ink.theme = layout.text_theme
    spots = _paint_wording(ink, layout.text, layout.wording)
    ink.theme = layout.theme
    return spots


def _paint_progress(ink: Ink, screen: QRectF, progress: tuple[int, int] | None) -> float:
    """Paints the place in the lesson, as dots or as a fraction, and returns its width."""
    place, count = progress or (0, 0)
    px = ink.theme.px
    right, small = screen.right() - px(_MARGIN), font_of(ink.theme, SMALL)
    if count > _MOST_DOTS:
        ink.text(right, px(22), f"{place + 1}/{count}", small, "muted", 1)
        return small.width(f"{count}/{count}")
    for index in range(count if count > 1 else 0):
        dot = QRectF(right - px(9) * (count - index) + px(4), px(20), px(5), px(5))
        ink.box(dot, Look("ink" if index == place else "line", 0, 1), px(5) / 2)
    return px(9) * count


def _paint_wording(ink: Ink, rect: QRectF, wording: Wording) -> Spots:
    px = ink.theme.px
    top = rect.top()
    spots = []
    for passage in filter(lambda each: each.paragraphs, wording):
        height, padding = _passage_height(passage, rect.width(), ink.theme), _padding(passage, ink.theme)
        card = CARDS.get(passage.role)
        if card:
            ink.box(QRectF(rect.left(), top, rect.width(), height), card, px(4))
            ink.box(QRectF(rect.left(), top, px(3.5), height), Look(card.colour, 0, 1))
        paint_prose(ink, rect.left() + 1.4 * padding, top + padding, rect.width() - 2.3 * padding, passage.paragraphs)
        if passage.diagram:
            tall = diagram_height(passage, ink.theme)
            paint_figure(ink, QRectF(rect.left(), top + height - tall, rect.width(), tall), passage.diagram)
        for chip, offer in zip(_chips(passage, rect.width(), ink.theme), passage.offers, strict=True):
            place = chip.translated(rect.left(), top + height)
            ink.box(place, Look("gold", 2, 0.25) if offer.checked else Look("blue", 0.8, 0.07), px(5))
            inside = place.adjusted(px(_CHIP_PADDING), px(1.5), -px(_CHIP_PADDING), 0)
            paint_prose(ink, inside.left(), inside.top(), inside.width(), [Paragraph(offer.text)])
            spots.append((place, offer))
        top += height + _chips_height(passage, rect.width(), ink.theme) + px(_GAP)
    return spots
